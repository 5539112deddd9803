/* One parallel method, on two of OpenMP's threads and on the caller's alone. */
#include "crunch.gen.h"
#include "hasa_openmp.h"
#include "hasa_support.h"
#include "mix.h"

#include "crunch.gen.c" /* NOLINT(bugprone-suspicious-include): lets the method inline */

/* Each step waits for the one before, so the whole takes some hundreds of cycles. */
void crunch_planner_on_plan(CrunchPlanner *planner, const CrunchSelf *self)
{
    (void)self;
    for (uint32_t step = 0; step < 64; step++)
        planner->guess = mix(planner->guess, step);
}

#ifdef _OPENMP

#include <omp.h>

static World *open_serial(uint32_t capacity)
{
    (void)capacity;
    return checked(crunch_world_new(NULL));
}

static World *open_parallel(uint32_t capacity)
{
    omp_set_num_threads(2);
    World *world = open_serial(capacity);
    HasaJobs jobs = hasa_openmp_jobs();
    if (hasa_set_jobs(world_of(world), &jobs) != HASA_OK)
        give_up("the world refused OpenMP's jobs");
    return world;
}

static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        CrunchAgentDef def = crunch_agent_defaults(world_of(world));
        def.planner.guess = order->id;
        order->handle = crunch_agent_new(world_of(world), &def).bits;
    }
}

static void tick(World *world, float dt)
{
    (void)dt;
    crunch_planning_plan_all(world_of(world));
}

static uint64_t entity_digest(World *world, Handle handle)
{
    const CrunchPlanner *planner = crunch_planner_get(world_of(world), entity_of(handle));
    return planner ? planner->guess : 0;
}

static const Contender parallel_by_two_threads = {
    .name = "hasa",
    .open = open_parallel,
    .close = free_world,
    .spawn = spawn,
    .tick = tick,
    .entity_digest = entity_digest,
    .population = count_entities,
};

static const Contender parallel_by_one_thread = {
    .name = "serial",
    .open = open_serial,
    .close = free_world,
    .spawn = spawn,
    .tick = tick,
    .entity_digest = entity_digest,
    .population = count_entities,
};

ENTRIES
{
    enter_contender(&parallel_by_two_threads, "parallel");
    enter_contender(&parallel_by_one_thread, "parallel");
}

#endif
