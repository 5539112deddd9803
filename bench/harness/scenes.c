/* BENCH_SWARM_ONLY makes a benchmark that links with the swarm's contenders alone. */
#include "harness/scenes.h"

static const struct {
    Scene scene;
    const Contender *contender;
} cast[] = {
    {SWARM, &swarm_by_hasa},
#ifdef BENCH_ENTT
    {SWARM, &swarm_by_entt_views},
    {SWARM, &swarm_by_entt_groups},
#endif
    {SWARM, &swarm_by_vtable},
    {SWARM, &swarm_by_arrays},
#ifndef BENCH_SWARM_ONLY
    {STRATEGY, &strategy_by_hasa},
#ifdef BENCH_ENTT
    {STRATEGY, &strategy_by_entt_views},
    {STRATEGY, &strategy_by_entt_groups},
#endif
    {STRATEGY, &strategy_by_vtable},
    {SNAPSHOT, &snapshot_by_hasa},
    {SNAPSHOT, &snapshot_by_memcpy},
#ifdef BENCH_OPENMP
    {PARALLEL, &parallel_by_two_threads},
    {PARALLEL, &parallel_by_one_thread},
#endif
#endif
};

#ifdef BENCH_SWARM_ONLY
const uint32_t strategy_types = 1;
#endif

Contenders contenders_of(Scene scene)
{
    Contenders found = {0};
    for (size_t i = 0; i < sizeof cast / sizeof cast[0]; i++)
        if (cast[i].scene == scene)
            found.items[found.count++] = cast[i].contender;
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
