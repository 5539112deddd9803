/* Snapshots of a world whose types have no hooks. */
#include "hasa_support.h"
#include "quiet.gen.h"
#include "swarm/rules.h"

#include "quiet.gen.c" /* NOLINT(bugprone-suspicious-include): as the other contenders are built */

struct World {
    HasaWorld *hasa;
    HasaSnapshot *snapshot;
};

static const HasaType types[] = {QUIET_TYPE_ANT, QUIET_TYPE_BEE, QUIET_TYPE_FLY, QUIET_TYPE_WASP};

static World *open_world(uint32_t capacity)
{
    (void)capacity;
    World *world = allocate_zeroed(1, sizeof *world);
    world->hasa = checked(quiet_world_new(NULL));
    return world;
}

static void close_world(World *world)
{
    if (world->snapshot)
        hasa_snapshot_free(world->snapshot);
    hasa_world_free(world->hasa);
    free(world);
}

static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        Mover mover = first_mover(order->id);
        Timer timer = first_timer(order->id);
        HasaEntity entity = quiet_new(world->hasa, types[order->type], &(QuietCommon){first_position(order->id)});
        if (hasa_is_null(entity))
            give_up("out of memory");
        *quiet_mover_get(world->hasa, entity) = (QuietMover){mover.direction, mover.speed};
        *quiet_timer_get(world->hasa, entity) = (QuietTimer){timer.time, timer.period, timer.fired};
        quiet_brain_get(world->hasa, entity)->mind = first_mind(order->id);
        order->handle = entity.bits;
    }
}

static void tick(World *world, float dt)
{
    for (QuietMoverIter it = quiet_mover_iter(world->hasa); quiet_mover_next(&it);)
        move(&it.common->position, it.mover->direction, it.mover->speed, dt);
    for (QuietTimerIter it = quiet_timer_iter(world->hasa); quiet_timer_next(&it);)
        count_time(&it.timer->time, it.timer->period, &it.timer->fired, dt);
    for (QuietBrainIter it = quiet_brain_iter(world->hasa); quiet_brain_next(&it);)
        hunt(&it.brain->mind, 1);
}

static void take_snapshot(World *world)
{
    if (world->snapshot)
        hasa_snapshot_retake(world->hasa, world->snapshot);
    else
        world->snapshot = checked(hasa_snapshot_take(world->hasa));
}

static void restore_snapshot(World *world)
{
    hasa_snapshot_restore(world->hasa, world->snapshot);
}

static uint64_t entity_digest(World *world, Handle handle)
{
    const QuietCommon *common = quiet_common(world->hasa, entity_of(handle));
    const QuietMover *mover = quiet_mover_get(world->hasa, entity_of(handle));
    const QuietTimer *timer = quiet_timer_get(world->hasa, entity_of(handle));
    const QuietBrain *brain = quiet_brain_get(world->hasa, entity_of(handle));
    if (!common || !mover || !timer || !brain)
        return 0;
    return digest_specimen(&(Specimen){
        .position = common->position,
        .mover = {mover->direction, mover->speed},
        .timer = {timer->time, timer->period, timer->fired},
        .mind = brain->mind,
    });
}

static uint32_t population(World *world)
{
    return (uint32_t)hasa_count(world->hasa, 0);
}

static const Contender snapshot_by_hasa = {
    .name = "hasa",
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
    enter_contender(&snapshot_by_hasa, "snapshot_take snapshot_restore");
}
