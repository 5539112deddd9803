/* The workloads that drive a Contender. */
#include "harness/run.h"
#include "heap.h"

enum { ACTIVE = 0, IDLE = 1, SWARM_STATES = 4, STRATEGY_ENTITIES = 2000 };

static uint32_t percent(const Run *run, uint32_t share)
{
    return run->entities * share / 100;
}

static void rearrange(Run *run, void (*operation)(World *world, Orders everyone))
{
    uint64_t before = run->contender->hooks(run->world);
    operation(run->world, everyone(run));
    run->hooks_not_counted += run->contender->hooks(run->world) - before;
}

static void populate(Run *run)
{
    prepare(run, &(Step){.spawn = everyone(run)});
    if (run->contender->disturb)
        rearrange(run, run->contender->disturb);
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
    prepare(run, &(Step){.set_state = pick_for_state(run, run->entities - active, IDLE)});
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
    record(run->trial, measure_step(run, step), run->entities);
}

/* How many entities a pass through handles visits. */
static uint32_t visited(const Run *run)
{
    return percent(run, run->trial->hurried ? 25 : 100);
}

static void time_visits(Run *run, const Step *step)
{
    record(run->trial, measure_step(run, step), visited(run));
}

static void renew_world(Run *run)
{
    close_world(run);
    open_world(run);
}

static void play_spawn_fresh(Run *run)
{
    for (uint32_t pass = 0; pass < passes(run->trial, 1); pass++) {
        if (pass > 0)
            renew_world(run);
        time_each_entity(run, &(Step){.spawn = everyone(run)});
    }
}

static void play_spawn_warm(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass < passes(run->trial, 1); pass++) {
        prepare(run, &(Step){.destroy = pick(run, run->entities)});
        time_each_entity(run, &(Step){.spawn = everyone(run)});
    }
}

static void play_destroy(Run *run)
{
    for (uint32_t pass = 0; pass < passes(run->trial, 1); pass++) {
        if (pass > 0)
            renew_world(run);
        populate(run);
        time_each_entity(run, &(Step){.destroy = pick(run, run->entities)});
    }
}

/* A sample is as many ticks as make it long beside the clock's own cost. */
static void time_ticks(Run *run, uint32_t active)
{
    uint32_t ticks = passes(run->trial, 1);
    prepare(run, &(Step){.ticks = 1});
    for (uint32_t sample = 0; sample < (run->trial->hurried ? 3 : 7); sample++)
        record(run->trial, measure_step(run, &(Step){.ticks = ticks}), (uint64_t)ticks * active);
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
    uint32_t active = populate_partly_active(run, 10);
    rearrange(run, run->contender->compact);
    time_ticks(run, active);
}

static void play_tick_asleep(Run *run)
{
    uint32_t awake = percent(run, 10);
    populate(run);
    run->contender->put_to_sleep(run->world, pick(run, run->entities - awake));
    time_ticks(run, awake);
}

static void play_state(Run *run)
{
    uint32_t count = run->entities;
    populate(run);
    for (uint32_t pass = 0; pass < passes(run->trial, 1); pass++) {
        double leaving = measure_step(run, &(Step){.set_state = pick_for_state(run, count, IDLE)});
        double returning = measure_step(run, &(Step){.set_state = pick_for_state(run, count, ACTIVE)});
        record(run->trial, leaving + returning, 2 * (uint64_t)count);
    }
    /* The checksum also holds each contender to the states that are not timed. */
    for (uint32_t change = 0; change < 2; change++) {
        scatter_states(run, count < 10000 ? count : 10000, SWARM_STATES);
        prepare(run, &(Step){.ticks = 1});
    }
}

static void play_lookup(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass < passes(run->trial, 2); pass++)
        time_visits(run, &(Step){.lookup = pick(run, visited(run))});
}

static void play_slot_call(Run *run)
{
    populate(run);
    prepare(run, &(Step){.slot_swap = pick_for_other_brain(run, percent(run, 50))});
    for (uint32_t pass = 0; pass < passes(run->trial, 2); pass++)
        time_visits(run, &(Step){.slot_call = pick(run, visited(run))});
}

static void play_slot_swap(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass < passes(run->trial, 1); pass++)
        time_visits(run, &(Step){.slot_swap = pick_for_other_brain(run, visited(run))});
    prepare(run, &(Step){.slot_call = pick(run, percent(run, 1))});
}

/* Even types hunt and odd ones graze, so each morph drops one brain and adds the other. */
static void play_morph_real(Run *run)
{
    for (uint32_t id = 0; id < run->entities; id++)
        run->roster[id].type &= 2;
    populate(run);
    for (uint32_t pass = 0; pass < passes(run->trial, 1); pass++) {
        Orders picked = pick(run, visited(run));
        for (uint32_t i = 0; i < picked.count; i++)
            picked.items[i].type ^= 1;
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
    for (uint32_t i = 0; run->contender->type_count && i < replaced.count; i++)
        replaced.items[i].state = 0;
    time_each_entity(run,
                     &(Step){.destroy = replaced, .spawn = replaced, .set_state = changed, .lookup = read, .ticks = 1});
    remember(run, replaced);
    remember(run, changed);
}

static void play_frame(Run *run)
{
    populate_partly_active(run, 50);
    for (uint32_t frame = 0; frame < passes(run->trial, 40); frame++)
        time_frame(run, IDLE + 1);
}

static void play_strategy(Run *run)
{
    populate(run);
    scatter_states(run, run->entities, STRATEGY_STATES);
    for (uint32_t frame = 0; frame < passes(run->trial, 10); frame++)
        time_frame(run, STRATEGY_STATES);
}

static void play_parallel(Run *run)
{
    populate(run);
    for (uint32_t pass = 0; pass <= passes(run->trial, 2); pass++)
        time_each_entity(run, &(Step){.ticks = 1});
}

/* The first snapshot allocates and is not timed. Ticks change the world between the copies, so each copy counts. */
static void play_snapshot_take(Run *run)
{
    populate(run);
    prepare(run, &(Step){.take_snapshot = true, .ticks = 1});
    for (uint32_t pass = 0; pass < passes(run->trial, 25); pass++) {
        time_each_entity(run, &(Step){.take_snapshot = true});
        prepare(run, &(Step){.ticks = 1});
    }
    prepare(run, &(Step){.restore_snapshot = true});
}

static void play_snapshot_restore(Run *run)
{
    populate(run);
    prepare(run, &(Step){.take_snapshot = true, .ticks = 1});
    for (uint32_t pass = 0; pass < passes(run->trial, 25); pass++) {
        time_each_entity(run, &(Step){.restore_snapshot = true});
        prepare(run, &(Step){.ticks = 1});
    }
}

/* The world is opened again, since a contender that cannot grow takes its memory then. */
static double bytes_of_everyone(Run *run)
{
    close_world(run);
    double before = heap_in_use();
    open_world(run);
    populate(run);
    prepare(run, &(Step){.ticks = 1});
    return heap_in_use() - before;
}

static void play_bytes_entity(Run *run)
{
    record(run->trial, bytes_of_everyone(run) - (double)SWARM_PAYLOAD * run->entities, run->entities);
}

static void play_bytes_strategy(Run *run)
{
    record(run->trial, bytes_of_everyone(run), run->entities);
}

/* Over many worlds, because malloc keeps a few small blocks at hand and counts them as in use. */
static void play_bytes_world(Run *run)
{
    enum { WORLDS = 256 };
    World *worlds[WORLDS];
    double before = heap_in_use();
    for (uint32_t i = 0; i < WORLDS; i++)
        worlds[i] = run->contender->open(0);
    record(run->trial, heap_in_use() - before, WORLDS);
    for (uint32_t i = 0; i < WORLDS; i++)
        run->contender->close(worlds[i]);
}

typedef struct {
    const char *workload;
    void (*play)(Run *run); /* given an open world, which it leaves open */
    uint32_t size;          /* 0 takes the command line's */
} Script;

static const Script scripts[] = {
    {"frame", play_frame, 0},
    {"frame_typical", play_frame, 0},
    {"tick", play_tick, 0},
    {"tick_half", play_tick_half, 0},
    {"tick_tenth", play_tick_tenth, 0},
    {"tick_compact", play_tick_compact, 0},
    {"tick_asleep", play_tick_asleep, 0},
    {"spawn_fresh", play_spawn_fresh, 0},
    {"spawn_warm", play_spawn_warm, 0},
    {"destroy", play_destroy, 0},
    {"state", play_state, 0},
    {"lookup", play_lookup, 0},
    {"slot_call", play_slot_call, 0},
    {"slot_swap", play_slot_swap, 0},
    {"morph_real", play_morph_real, 0},
    {"parallel", play_parallel, 0},
    {"snapshot_take", play_snapshot_take, 0},
    {"snapshot_restore", play_snapshot_restore, 0},
    {"strategy", play_strategy, STRATEGY_ENTITIES},
    {"bytes_entity", play_bytes_entity, 0},
    {"bytes_world", play_bytes_world, 1},
    {"bytes_strategy", play_bytes_strategy, STRATEGY_ENTITIES},
};

static const Script *find_script(const char *name, size_t length)
{
    for (const Script *script = scripts; script < scripts + sizeof scripts / sizeof scripts[0]; script++)
        if (strlen(script->workload) == length && memcmp(script->workload, name, length) == 0)
            return script;
    give_up("a contender names a workload that has no script");
}

static void play_script(Trial *trial)
{
    Run run;
    begin_run(&run, trial);
    open_world(&run);
    find_script(trial->entry->workload, strlen(trial->entry->workload))->play(&run);
    close_world(&run);
    end_run(&run);
}

void enter_contender(const Contender *contender, const char *workloads)
{
    for (const char *name = workloads; *name; name += strspn(name, " ")) {
        const Script *script = find_script(name, strcspn(name, " "));
        Entry *entry = enter(script->workload, contender->name, play_script);
        entry->variant = contender->variant;
        entry->small_only = contender->small_only;
        entry->slow = contender->slow && script->play != play_frame && script->play != play_tick;
        entry->threaded = script->play == play_parallel;
        entry->detail = contender;
        set_sizes(script->workload, script->size, 0);
        name += strlen(script->workload);
    }
}
