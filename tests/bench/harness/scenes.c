#include "harness/scenes.h"

static const Contender *const casts[][MAX_CONTENDERS + 1] = {
    [SWARM] =
        {
#ifdef BENCH_HASA
            &swarm_by_hasa,
#endif
#ifdef BENCH_ENTT
            &swarm_by_entt_views,
            &swarm_by_entt_groups,
#endif
            &swarm_by_vtable,
            &swarm_by_arrays,
        },
#ifndef BENCH_SWARM_ONLY
    [STRATEGY] =
        {
#ifdef BENCH_HASA
            &strategy_by_hasa,
#endif
#ifdef BENCH_ENTT
            &strategy_by_entt_views,
            &strategy_by_entt_groups,
#endif
            &strategy_by_vtable,
        },
#endif
#ifdef BENCH_SNAPSHOT
    [SNAPSHOT] = {&snapshot_by_hasa, &snapshot_by_memcpy},
#endif
#if defined(BENCH_PARALLEL) && defined(BENCH_OPENMP)
    [PARALLEL] = {&parallel_by_two_threads, &parallel_by_one_thread},
#endif
};

#ifdef BENCH_SWARM_ONLY
const uint32_t strategy_types = 1;
#endif

Contenders contenders_of(Scene scene)
{
    Contenders found = {0};
    if (scene >= sizeof casts / sizeof casts[0])
        return found;
    for (; casts[scene][found.count]; found.count++)
        found.items[found.count] = casts[scene][found.count];
    return found;
}

void print_missing_contenders(FILE *out)
{
    (void)out;
#ifndef BENCH_ENTT
    fputs("bench: built without entt, which needs a C++ compiler and EnTT 3.16: run ./bootstrap bench, or set "
          "ENTT_INCLUDE\n",
          out);
#endif
#ifndef BENCH_OPENMP
    fputs("bench: built without the parallel workload, which needs a compiler with OpenMP\n", out);
#endif
}
