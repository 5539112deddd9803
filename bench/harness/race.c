#include "harness/race.h"

#include <inttypes.h>

static Contenders entrants(const Options *options, const Workload *workload, Contenders all)
{
    Contenders chosen = {0};
    for (uint32_t i = 0; i < all.count; i++)
        if (wants_contender(options, all.items[i]) && (!workload->suits || workload->suits(all.items[i])))
            chosen.items[chosen.count++] = all.items[i];
    return chosen;
}

static double run_once(const Workload *workload, RunDef def, uint64_t *checksum)
{
    Run run;
    begin_run(&run, def);
    open_world(&run);
    workload->play(&run);
    close_world(&run);
    end_run(&run);
    *checksum = run.checksum;
    return median(run.samples, run.sample_count);
}

static void report_mismatch(const Race *race, const Result *found, const Result *expected)
{
    const Contender *culprit = found->contender;
    fprintf(stderr,
            "bench: %s with %" PRIu32 " entities: the checksum of %s%s%s is %016" PRIx64 ", but %s had %016" PRIx64
            "\n",
            race->workload->name, race->entities, culprit->name, culprit->variant ? " with " : "",
            culprit->variant ? culprit->variant : "", found->checksum, expected->contender->name, expected->checksum);
}

/* Variants of one name are neighbours. */
static void keep_if_fastest(Race *race, Result result)
{
    Result *last = race->count ? &race->results[race->count - 1] : NULL;
    if (!last || strcmp(last->contender->name, result.contender->name) != 0)
        race->results[race->count++] = result;
    else if (result.least < last->least)
        *last = result;
}

Race run_race(const Options *options, const Workload *workload, Contenders contenders, uint32_t entities)
{
    Race race = {.workload = workload, .entities = entities, .agreed = true};
    Contenders field = entrants(options, workload, contenders);
    uint32_t rounds = hurries(options, entities) ? 1 : options->rounds;
    /* A second thread's work shows only on the wall clock. */
    bool cpu_time = options->cpu_time && workload->scene != PARALLEL;
    double times[MAX_CONTENDERS][MAX_ROUNDS];
    Result first = {0};
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i < field.count; i++) {
            Result result = {.contender = field.items[i]};
            RunDef def = {result.contender, workload->scene, entities,
                          options->effort,  cpu_time,        hurries(options, entities)};
            times[i][round] = run_once(workload, def, &result.checksum);
            if (round == 0 && i == 0)
                first = result;
            if (result.checksum != first.checksum) {
                report_mismatch(&race, &result, &first);
                race.agreed = false;
            }
        }
    }
    for (uint32_t i = 0; i < field.count; i++) {
        double middle = median(times[i], rounds);
        keep_if_fastest(&race, (Result){field.items[i], times[i][0], middle, first.checksum});
    }
    return race;
}
