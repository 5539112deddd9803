#include "harness/workloads.h"

#include "harness/options.h"

enum { ACTIVE = 0, IDLE = 1, SWARM_STATES = 4 };

static uint32_t percent(const Run *run, uint32_t share)
{
    return run->def.entities * share / 100;
}

static void populate(Run *run)
{
    prepare(run, &(Step){.spawn = everyone(run)});
}

static Orders pick_for_state(Run *run, uint32_t count, uint8_t state)
{
    Orders picked = pick(run, count);
    for (uint32_t i = 0; i < count; i++)
        picked.items[i].state = state;
    remember(run, picked);
    return picked;
}

/* Returns how many are left active. */
static uint32_t populate_partly_active(Run *run, uint32_t share)
{
    uint32_t active = percent(run, share);
    populate(run);
    prepare(run, &(Step){.set_state = pick_for_state(run, run->def.entities - active, IDLE)});
    return active;
}

static void scatter_states(Run *run, uint32_t count, uint32_t states)
{
    Orders picked = pick(run, count);
    for (uint32_t i = 0; i < count; i++)
        picked.items[i].state = (uint8_t)random_below(&run->random, states);
    remember(run, picked);
    prepare(run, &(Step){.set_state = picked});
}

static Orders pick_for_other_brain(Run *run, uint32_t count)
{
    Orders picked = pick(run, count);
    for (uint32_t i = 0; i < count; i++)
        picked.items[i].brain ^= 1;
    remember(run, picked);
    return picked;
}

static void time_each_entity(Run *run, const Step *step)
{
    record(run, measure(run, step), run->def.entities);
}

/* How many entities a pass through handles visits. */
static uint32_t visited(const Run *run)
{
    return percent(run, run->def.hurried ? 25 : 100);
}

static void time_visits(Run *run, const Step *step)
{
    record(run, measure(run, step), visited(run));
}

static void renew_world(Run *run)
{
    close_world(run);
    open_world(run);
}

static void play_spawn_fresh(Run *run)
{
    for (uint32_t pass = 0; pass < passes(run, 1); pass++) {
        if (pass > 0)
            renew_world(run);
        time_each_entity(run, &(Step){.spawn = everyone(run)});
    }
}

static void play_spawn_warm(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass < passes(run, 1); pass++) {
        prepare(run, &(Step){.destroy = pick(run, run->def.entities)});
        time_each_entity(run, &(Step){.spawn = everyone(run)});
    }
}

static void play_destroy(Run *run)
{
    for (uint32_t pass = 0; pass < passes(run, 1); pass++) {
        if (pass > 0)
            renew_world(run);
        populate(run);
        time_each_entity(run, &(Step){.destroy = pick(run, run->def.entities)});
    }
}

/* A sample is as many ticks as make it long beside the clock's own cost. */
static void time_ticks(Run *run, uint32_t active)
{
    uint32_t ticks = passes(run, 1);
    prepare(run, &(Step){.ticks = 1});
    for (uint32_t sample = 0; sample < (run->def.hurried ? 3 : 7); sample++)
        record(run, measure(run, &(Step){.ticks = ticks}), (uint64_t)ticks * active);
}

static void play_tick(Run *run)
{
    time_ticks(run, populate_partly_active(run, 100));
}

static void play_tick_half(Run *run)
{
    time_ticks(run, populate_partly_active(run, 50));
}

static void play_tick_tenth(Run *run)
{
    time_ticks(run, populate_partly_active(run, 10));
}

static void play_tick_compact(Run *run)
{
    const Contender *contender = run->def.contender;
    uint32_t active = populate_partly_active(run, 10);
    uint64_t before = contender->hooks(run->world);
    contender->compact(run->world, everyone(run));
    run->hooks_not_counted = contender->hooks(run->world) - before;
    time_ticks(run, active);
}

static void play_tick_asleep(Run *run)
{
    uint32_t awake = percent(run, 10);
    populate(run);
    run->def.contender->put_to_sleep(run->world, pick(run, run->def.entities - awake));
    time_ticks(run, awake);
}

static void play_state(Run *run)
{
    uint32_t count = run->def.entities;
    populate(run);
    for (uint32_t pass = 0; pass < passes(run, 1); pass++) {
        double leaving = measure(run, &(Step){.set_state = pick_for_state(run, count, IDLE)});
        double returning = measure(run, &(Step){.set_state = pick_for_state(run, count, ACTIVE)});
        record(run, leaving + returning, 2 * (uint64_t)count);
    }
    /* The checksum also holds each contender to the states that are not timed. */
    for (uint32_t change = 0; change < 2; change++) {
        scatter_states(run, count < SMALL ? count : SMALL, SWARM_STATES);
        prepare(run, &(Step){.ticks = 1});
    }
}

static void play_lookup(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass < passes(run, 2); pass++)
        time_visits(run, &(Step){.lookup = pick(run, visited(run))});
}

static void play_slot_call(Run *run)
{
    populate(run);
    prepare(run, &(Step){.slot_swap = pick_for_other_brain(run, percent(run, 50))});
    for (uint32_t pass = 0; pass < passes(run, 2); pass++)
        time_visits(run, &(Step){.slot_call = pick(run, visited(run))});
}

static void play_slot_swap(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass < passes(run, 1); pass++)
        time_visits(run, &(Step){.slot_swap = pick_for_other_brain(run, visited(run))});
    prepare(run, &(Step){.slot_call = pick(run, percent(run, 1))});
}

static void play_morph(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass < passes(run, 1); pass++) {
        Orders picked = pick(run, visited(run));
        for (uint32_t i = 0; i < picked.count; i++)
            picked.items[i].type = (uint16_t)((picked.items[i].type + 1) % SWARM_TYPES);
        remember(run, picked);
        time_visits(run, &(Step){.morph = picked});
    }
    prepare(run, &(Step){.ticks = 1});
}

/* Each entity that is destroyed is replaced by one of its type, and each change of state is to another one. */
static void time_frame(Run *run, uint32_t states)
{
    Orders picked = pick(run, percent(run, 1) + percent(run, 5) + percent(run, 10));
    Orders replaced = {picked.items, percent(run, 1)};
    Orders changed = {replaced.items + replaced.count, percent(run, 5)};
    Orders read = {changed.items + changed.count, percent(run, 10)};
    for (uint32_t i = 0; i < changed.count; i++) {
        uint32_t onward = 1 + random_below(&run->random, states - 1);
        changed.items[i].state = (uint8_t)((changed.items[i].state + onward) % states);
    }
    for (uint32_t i = 0; run->def.scene == STRATEGY && i < replaced.count; i++)
        replaced.items[i].state = 0;
    time_each_entity(run,
                     &(Step){.destroy = replaced, .spawn = replaced, .set_state = changed, .lookup = read, .ticks = 1});
    remember(run, replaced);
    remember(run, changed);
}

static void play_frame(Run *run)
{
    populate_partly_active(run, 50);
    for (uint32_t frame = 0; frame < passes(run, 40); frame++)
        time_frame(run, IDLE + 1);
}

static void play_strategy(Run *run)
{
    populate(run);
    scatter_states(run, run->def.entities, STRATEGY_STATES);
    for (uint32_t frame = 0; frame < passes(run, 10); frame++)
        time_frame(run, STRATEGY_STATES);
}

static void play_parallel(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass <= passes(run, 2); pass++)
        time_each_entity(run, &(Step){.ticks = 1});
}

/* The first snapshot allocates and is not timed. Ticks change the world between the copies, so each copy counts. */
static void play_snapshot_take(Run *run)
{
    populate(run);
    prepare(run, &(Step){.take_snapshot = true, .ticks = 1});
    for (uint32_t pass = 0; pass < passes(run, 25); pass++) {
        time_each_entity(run, &(Step){.take_snapshot = true});
        prepare(run, &(Step){.ticks = 1});
    }
    prepare(run, &(Step){.restore_snapshot = true});
}

static void play_snapshot_restore(Run *run)
{
    populate(run);
    prepare(run, &(Step){.take_snapshot = true, .ticks = 1});
    for (uint32_t pass = 0; pass < passes(run, 25); pass++) {
        time_each_entity(run, &(Step){.restore_snapshot = true});
        prepare(run, &(Step){.ticks = 1});
    }
}

static bool can_compact(const Contender *contender)
{
    return contender->compact != NULL;
}

static bool can_sleep(const Contender *contender)
{
    return contender->put_to_sleep != NULL;
}

const Workload workloads[] = {
    {"frame", SWARM, play_frame, {{"entt", 0.5, 0.3}, {"vtable", 0.2, 0.33}, {"arrays", 1.8, 4}}, NULL},
    {"tick", SWARM, play_tick, {{"entt", 0.9, 0.6}, {"vtable", 0.4, 0.25}, {"arrays", 1.2, 1.25}}, NULL},
    {"tick_half", SWARM, play_tick_half, {{"entt", 1.1, 1}, {"vtable", 0.15, 0.15}}, NULL},
    {"tick_tenth", SWARM, play_tick_tenth, {{"vtable", 0.2, 0.2}}, NULL},
    {"tick_compact", SWARM, play_tick_compact, {{"entt", 1, 1}, {"arrays", 1.3, 1.3}}, can_compact},
    {"tick_asleep", SWARM, play_tick_asleep, {{0}}, can_sleep},
    {"spawn_fresh", SWARM, play_spawn_fresh, {{"entt", 0.45, 0.45}, {"vtable", 0.35, 0.35}}, NULL},
    {"spawn_warm", SWARM, play_spawn_warm, {{"entt", 0.25, 0.25}, {"vtable", 0.25, 0.25}}, NULL},
    {"destroy", SWARM, play_destroy, {{"entt", 0.15, 0.15}, {"vtable", 0.2, 0.2}}, NULL},
    {"state", SWARM, play_state, {{"entt", 0.6, 1}, {"vtable", 0.35, 0.35}}, NULL},
    {"lookup", SWARM, play_lookup, {{"entt", 1, 1}, {"vtable", 0.75, 0.75}}, NULL},
    {"slot_call", SWARM, play_slot_call, {{"entt", 1, 1}, {"vtable", 0.75, 0.75}}, NULL},
    {"slot_swap", SWARM, play_slot_swap, {{"entt", 1, 1.2}, {"vtable", 0.25, 0.25}}, NULL},
    {"morph", SWARM, play_morph, {{"entt", 1, 1.2}, {"vtable", 1.1, 1.1}}, NULL},
    {"parallel", PARALLEL, play_parallel, {{"serial", 1 / 1.7, 1 / 1.7}}, NULL},
    {"snapshot_take", SNAPSHOT, play_snapshot_take, {{"memcpy", 2, 2}}, NULL},
    {"snapshot_restore", SNAPSHOT, play_snapshot_restore, {{"memcpy", 2, 2}}, NULL},
    {"strategy", STRATEGY, play_strategy, {{"entt", 1, 1}, {"vtable", 1, 1}}, NULL},
};

const size_t workload_count = sizeof workloads / sizeof workloads[0];

double target_of(const Workload *workload, const char *peer, uint32_t entities)
{
    for (const Target *target = workload->targets; target < workload->targets + MAX_TARGETS; target++) {
        if (!target->peer || strcmp(target->peer, peer) != 0)
            continue;
        if (entities == SMALL || workload->scene == STRATEGY)
            return target->small;
        if (entities == LARGE)
            return target->large;
    }
    return 0;
}
