/* The benchmark. Exits 1 if checksums differ, and 2 if it is called wrongly. */
#include "harness/memory.h"
#include "harness/report.h"

#include <stdlib.h>

void give_up(const char *reason)
{
    fprintf(stderr, "bench: %s\n", reason);
    exit(1);
}

static Contenders winners_of(const Race *race)
{
    Contenders winners = {.count = race->count};
    for (uint32_t i = 0; i < race->count; i++)
        winners.items[i] = race->results[i].contender;
    return winners;
}

/* False if the checksums differ. Times are reported only for work that agrees. */
static bool run_workload(Report *report, const Options *options, const Workload *workload)
{
    bool agreed = true;
    bool one_size = workload->scene == STRATEGY;
    bool headline = strcmp(workload->name, "frame") == 0;
    Race race = {0};
    for (uint32_t i = 0; i < (one_size ? 1 : options->size_count); i++) {
        uint32_t entities = one_size ? STRATEGY_ENTITIES : options->sizes[i];
        bool only_winners = i > 0 && hurries(options, entities) && !headline;
        race = run_race(options, workload, only_winners ? winners_of(&race) : contenders_of(workload->scene), entities);
        if (race.count > 0 && race.agreed)
            report_race(report, &race);
        agreed = agreed && race.agreed;
    }
    return agreed;
}

int main(int argc, char **argv)
{
    Options options;
    if (!parse_options(&options, argc, argv))
        return 2;
    if (options.help) {
        print_help();
        return 0;
    }
    print_missing_contenders(stderr);
    Report report = {.format = options.format};
    bool agreed = true;
    for (size_t i = 0; i < workload_count; i++)
        if (wants_workload(&options, workloads[i].name) && !run_workload(&report, &options, &workloads[i]))
            agreed = false;
    if (options.format == AS_TABLE && wants_workload(&options, "memory")) {
        report_memory(&report, &options);
    } else if (agreed && report.races == 0) {
        fputs("bench: no contender that was asked for, and is in this build, runs those workloads\n", stderr);
        return 2;
    }
    report_totals(&report);
    return agreed ? 0 : 1;
}
