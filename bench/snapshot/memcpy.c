/* The least that a snapshot can cost: one copy of the payload. */
#include "allocate.h"
#include "swarm/rules.h"

typedef struct {
    Vec3 position;
    Mover mover;
    Timer timer;
    Mind mind;
} Payload;

_Static_assert(sizeof(Payload) == SWARM_PAYLOAD, "the copy is of the payload and nothing else");

struct World {
    Payload *live, *saved;
    uint32_t count;
};

static World *open_world(uint32_t capacity)
{
    World *world = allocate_zeroed(1, sizeof *world);
    world->live = allocate_zeroed(capacity, sizeof(Payload));
    world->saved = allocate_zeroed(capacity, sizeof(Payload));
    return world;
}

static void close_world(World *world)
{
    free(world->live);
    free(world->saved);
    free(world);
}

static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        uint32_t id = order->id;
        order->handle = world->count++;
        world->live[order->handle] = (Payload){first_position(id), first_mover(id), first_timer(id), first_mind(id)};
    }
}

static void tick(World *world, float dt)
{
    for (Payload *it = world->live; it < world->live + world->count; it++) {
        move(&it->position, it->mover.direction, it->mover.speed, dt);
        count_time(&it->timer.time, it->timer.period, &it->timer.fired, dt);
        hunt(&it->mind, 1);
    }
}

static void take_snapshot(World *world)
{
    memcpy(world->saved, world->live, world->count * sizeof(Payload));
}

static void restore_snapshot(World *world)
{
    memcpy(world->live, world->saved, world->count * sizeof(Payload));
}

static uint64_t entity_digest(World *world, Handle handle)
{
    const Payload *it = &world->live[handle];
    return digest_specimen(
        &(Specimen){.position = it->position, .mover = it->mover, .timer = it->timer, .mind = it->mind});
}

static uint32_t population(World *world)
{
    return world->count;
}

static const Contender snapshot_by_memcpy = {
    .name = "memcpy",
    .open = open_world,
    .close = close_world,
    .spawn = spawn,
    .tick = tick,
    .take_snapshot = take_snapshot,
    .restore_snapshot = restore_snapshot,
    .entity_digest = entity_digest,
    .population = population,
};

ENTRIES
{
    enter_contender(&snapshot_by_memcpy, "snapshot_take snapshot_restore");
}
