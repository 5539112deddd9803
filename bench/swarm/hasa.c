/* The swarm at its simplest, and in the situations that need no other schema. */
#include "swarm.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#define game(name) swarm_##name
#define Game(Name) Swarm##Name
#define GAME(NAME) SWARM_##NAME
#include "swarm/by_hasa.h"

static void defer(World *world, Orders orders, Operation *operation)
{
    hasa_defer_begin(world_of(world));
    operation(world, orders);
    hasa_defer_end(world_of(world));
}

IN_BATCHES(spawn_deferred, defer, spawn)
IN_BATCHES(destroy_deferred, defer, destroy_entities)
IN_BATCHES(set_state_deferred, defer, set_state)
IN_BATCHES(slot_swap_deferred, defer, slot_swap)

static bool in_random_half(const Order *order)
{
    return mix(mix(7, order->id), 1) % 2;
}

/* A compaction groups entities by state, so it moves about half of them if half are idle. */
static void move_by_compaction(World *world, Orders everyone)
{
    for (const Order *order = everyone.items; order < everyone.items + everyone.count; order++)
        if (in_random_half(order))
            hasa_set_state(world_of(world), entity_of(order->handle), SWARM_STATE_IDLE);
    hasa_compact(world_of(world));
    set_state(world, everyone);
}

static void move_by_morphs(World *opaque, Orders everyone)
{
    HasaWorld *world = world_of(opaque);
    for (const Order *order = everyone.items; order < everyone.items + everyone.count; order++) {
        HasaEntity entity = entity_of(order->handle);
        if (!in_random_half(order))
            continue;
        SwarmMover mover = *swarm_mover_get(world, entity);
        SwarmTimer timer = *swarm_timer_get(world, entity);
        SwarmHunter hunter = *swarm_hunter_get(world, entity);
        swarm_morph(world, entity, types[order->type]);
        *swarm_mover_get(world, entity) = mover;
        *swarm_timer_get(world, entity) = timer;
        *swarm_hunter_get(world, entity) = hunter;
    }
}

/* The two are idle, so they run no hook and no tick. */
static World *open_with_family(uint32_t capacity)
{
    World *world = open_world(capacity);
    SwarmAntDef def = swarm_ant_defaults(world_of(world));
    def.state = SWARM_STATE_IDLE;
    HasaEntity parent = swarm_ant_new(world_of(world), &def);
    if (hasa_set_parent(world_of(world), swarm_ant_new(world_of(world), &def), parent) != HASA_OK)
        give_up("the world refused a parent");
    return world;
}

static uint32_t count_outside_family(World *world)
{
    return count_entities(world) - 2;
}

ENTRIES
{
    static Contender best, deferred, compacted, morphed, family;
    best = swarm_contender("hasa");
    enter_contender(&best, SWARM_WORKLOADS " tick_compact tick_asleep");

    deferred = swarm_contender("hasa_deferred");
    deferred.spawn = spawn_deferred;
    deferred.destroy = destroy_deferred;
    deferred.set_state = set_state_deferred;
    deferred.slot_swap = slot_swap_deferred;
    enter_contender(&deferred, "frame spawn_warm destroy state slot_swap");

    compacted = swarm_contender("hasa_compacted");
    compacted.disturb = move_by_compaction;
    enter_contender(&compacted, "frame destroy state lookup slot_call slot_swap");

    morphed = swarm_contender("hasa_morphed");
    morphed.disturb = move_by_morphs;
    enter_contender(&morphed, "frame destroy state lookup slot_call slot_swap");

    family = swarm_contender("hasa_family");
    family.open = open_with_family;
    family.population = count_outside_family;
    enter_contender(&family, "frame spawn_warm destroy state");
}
