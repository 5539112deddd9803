/* The benchmark. Exits 1 if checksums differ, and 2 if it is called wrongly. */
#include "harness/race.h"
#include "heap.h"

#include <stdio.h>

typedef struct {
    uint32_t races;
    bool agreed;
} Tally;

static void print_what_is_missing(void)
{
#ifndef BENCH_ENTT
    fputs("bench: built without entt, which needs a C++ compiler and EnTT 3.16: run ./bootstrap bench, or set "
          "ENTT_INCLUDE\n",
          stderr);
#endif
#ifndef BENCH_OPENMP
    fputs("bench: built without the parallel workload, which needs a compiler with OpenMP\n", stderr);
#endif
    if (!can_measure_heap())
        fputs("bench: memory is not measured, since that needs the allocator of glibc 2.33 or later\n", stderr);
}

/* Figures are reported only for work that agrees. */
static void run_workload(Tally *tally, const Options *options, const Workload *workload)
{
    bool own = workload->sizes[0] != 0, brief = options->format == AS_CHECKSUMS || options->format == AS_OPERATIONS;
    const uint32_t *sizes = own ? workload->sizes : options->sizes;
    uint32_t count = own ? 1U + (workload->sizes[1] && !brief) : options->size_count;
    Race race = {0};
    for (uint32_t i = 0; i < count; i++) {
        race = run_race(options, workload, sizes[i], i > 0 && hurries(options, sizes[i]) ? &race : NULL);
        if (race.count > 0 && race.agreed)
            report_race(options->format, &race, tally->races++ == 0);
        tally->agreed = tally->agreed && race.agreed;
    }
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
    print_what_is_missing();
    Tally tally = {.agreed = true};
    for (const Workload *workload = workloads; workload < workloads + workload_count; workload++)
        if (wants_workload(&options, workload->name) && (can_measure_heap() || !is_memory(workload->name)))
            run_workload(&tally, &options, workload);
    if (tally.agreed && tally.races == 0) {
        fputs("bench: no contender that was asked for, and is in this build, runs those workloads\n", stderr);
        return 2;
    }
    return tally.agreed ? 0 : 1;
}
