/* The swarm in hasa, through the public API. BENCH_APART leaves the generated file to be compiled on its own. */
#include "hasa_support.h"
#include "swarm.gen.h"
#include "swarm/rules.h"

#ifndef BENCH_APART
#include "swarm.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */
#endif

static const HasaType types[] = {SWARM_TYPE_ANT, SWARM_TYPE_BEE, SWARM_TYPE_FLY, SWARM_TYPE_WASP};
static const HasaState states[] = {SWARM_STATE_BUSY, SWARM_STATE_IDLE, SWARM_STATE_MOVING, SWARM_STATE_WAITING};

void swarm_mover_on_tick(SwarmMover *mover, const SwarmSelf *self, float dt)
{
    move(&self->common->position, mover->direction, mover->speed, dt);
}

void swarm_mover_on_activate(SwarmMover *mover, const SwarmSelf *self)
{
    (void)mover;
    swarm_globals(self->world)->hooks += MOVER_ACTIVATED;
}

void swarm_mover_on_deactivate(SwarmMover *mover, const SwarmSelf *self)
{
    (void)mover;
    swarm_globals(self->world)->hooks += MOVER_DEACTIVATED;
}

void swarm_timer_on_tick(SwarmTimer *timer, const SwarmSelf *self, float dt)
{
    (void)self;
    count_time(&timer->time, timer->period, &timer->fired, dt);
}

void swarm_timer_on_activate(SwarmTimer *timer, const SwarmSelf *self)
{
    (void)timer;
    swarm_globals(self->world)->hooks += TIMER_ACTIVATED;
}

void swarm_timer_on_deactivate(SwarmTimer *timer, const SwarmSelf *self)
{
    (void)timer;
    swarm_globals(self->world)->hooks += TIMER_DEACTIVATED;
}

uint32_t swarm_hunter_on_think(SwarmHunter *hunter, const SwarmSelf *self, uint32_t stimulus)
{
    (void)self;
    return hunt(&hunter->mind, stimulus);
}

uint32_t swarm_grazer_on_think(SwarmGrazer *grazer, const SwarmSelf *self, uint32_t stimulus)
{
    (void)self;
    return graze(&grazer->mind, stimulus);
}

static World *open_world(uint32_t capacity)
{
    (void)capacity;
    return checked(swarm_world_new(NULL));
}

/* The four types have the same parts, but each has a def and a factory of its own. */
#define SPAWNER(name, Def)                                                      \
    static inline HasaEntity spawn_##name(HasaWorld *world, const Order *order) \
    {                                                                           \
        Def def = swarm_##name##_defaults(world);                               \
        Mover mover = first_mover(order->id);                                   \
        Timer timer = first_timer(order->id);                                   \
        def.state = states[order->state];                                       \
        def.common.position = first_position(order->id);                        \
        def.mover = (SwarmMover){mover.direction, mover.speed};                 \
        def.timer = (SwarmTimer){timer.time, timer.period, timer.fired};        \
        def.brain.mind = first_mind(order->id);                                 \
        return swarm_##name##_new(world, &def);                                 \
    }

SPAWNER(ant, SwarmAntDef)
SPAWNER(bee, SwarmBeeDef)
SPAWNER(fly, SwarmFlyDef)
SPAWNER(wasp, SwarmWaspDef)

static inline HasaEntity spawn_one(HasaWorld *world, const Order *order)
{
    switch (order->type) {
    case 0:
        return spawn_ant(world, order);
    case 1:
        return spawn_bee(world, order);
    case 2:
        return spawn_fly(world, order);
    default:
        return spawn_wasp(world, order);
    }
}

static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++)
        order->handle = spawn_one(world_of(world), order).bits;
}

static void set_state(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        hasa_set_state(world_of(world), entity_of(order->handle), states[order->state]);
}

static void tick(World *world, float dt)
{
    swarm_ticking_tick_all(world_of(world), dt);
}

static uint64_t lookup(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const SwarmMover *mover = swarm_mover_get(world_of(world), entity_of(order->handle));
        if (mover)
            sum += float_bits(mover->speed);
    }
    return sum;
}

static uint64_t slot_call(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        sum += swarm_brain_think(world_of(world), entity_of(order->handle), order->id);
    return sum;
}

static void slot_swap(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        HasaEntity entity = entity_of(order->handle);
        if (order->brain == HUNTER)
            swarm_hunter_plug(world_of(world), entity, SWARM_PART_BRAIN, &(SwarmHunter){first_mind(order->id)});
        else
            swarm_grazer_plug(world_of(world), entity, SWARM_PART_BRAIN, &(SwarmGrazer){first_mind(order->id)});
    }
}

static void morph(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        swarm_morph(world_of(world), entity_of(order->handle), types[order->type]);
}

static void compact(World *world, Orders everyone)
{
    (void)everyone;
    hasa_compact(world_of(world));
}

static void put_to_sleep(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        hasa_set_asleep(world_of(world), entity_of(order->handle), true);
}

static uint64_t entity_digest(World *opaque, Handle handle)
{
    HasaWorld *world = world_of(opaque);
    HasaEntity entity = entity_of(handle);
    const SwarmCommon *common = swarm_common(world, entity);
    const SwarmMover *mover = swarm_mover_get(world, entity);
    const SwarmTimer *timer = swarm_timer_get(world, entity);
    const SwarmHunter *hunter = swarm_hunter_get(world, entity);
    const SwarmGrazer *grazer = swarm_grazer_get(world, entity);
    if (!common || !mover || !timer || (!hunter && !grazer))
        return 0;
    Specimen specimen = {
        .type = place_of(hasa_type(world, entity), types, SWARM_TYPES),
        .state = place_of(hasa_state(world, entity), states, sizeof states / sizeof states[0]),
        .brain = hunter ? HUNTER : GRAZER,
        .position = common->position,
        .mover = {mover->direction, mover->speed},
        .timer = {timer->time, timer->period, timer->fired},
        .mind = hunter ? hunter->mind : grazer->mind,
    };
    return digest_specimen(&specimen);
}

static uint64_t hooks(World *world)
{
    return swarm_globals(world_of(world))->hooks;
}

const Contender swarm_by_hasa = {
    .name = "hasa",
    .open = open_world,
    .close = free_world,
    .spawn = spawn,
    .destroy = destroy_entities,
    .set_state = set_state,
    .tick = tick,
    .lookup = lookup,
    .slot_call = slot_call,
    .slot_swap = slot_swap,
    .morph = morph,
    .compact = compact,
    .put_to_sleep = put_to_sleep,
    .entity_digest = entity_digest,
    .hooks = hooks,
    .population = count_entities,
};
