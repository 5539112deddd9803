/* The swarm in hasa, through the public API. Several schemas differ only in their types' extra parts, so a source file
 * includes one's generated code, defines game(name), Game(Name) and GAME(NAME) to add its prefix, and includes this. */
#ifndef BENCH_SWARM_BY_HASA_H
#define BENCH_SWARM_BY_HASA_H

#include "hasa_support.h"
#include "swarm/rules.h"

static const HasaType types[] = {GAME(TYPE_ANT), GAME(TYPE_BEE), GAME(TYPE_FLY), GAME(TYPE_WASP)};
static const HasaState states[] = {GAME(STATE_BUSY), GAME(STATE_IDLE), GAME(STATE_MOVING), GAME(STATE_WAITING)};

void game(mover_on_tick)(Game(Mover) * mover, const Game(Self) * self, float dt)
{
    move(&self->common->position, mover->direction, mover->speed, dt);
}

void game(mover_on_activate)(Game(Mover) * mover, const Game(Self) * self)
{
    (void)mover;
    game(globals)(self->world)->hooks += MOVER_ACTIVATED;
}

void game(mover_on_deactivate)(Game(Mover) * mover, const Game(Self) * self)
{
    (void)mover;
    game(globals)(self->world)->hooks += MOVER_DEACTIVATED;
}

void game(timer_on_tick)(Game(Timer) * timer, const Game(Self) * self, float dt)
{
    (void)self;
    count_time(&timer->time, timer->period, &timer->fired, dt);
}

void game(timer_on_activate)(Game(Timer) * timer, const Game(Self) * self)
{
    (void)timer;
    game(globals)(self->world)->hooks += TIMER_ACTIVATED;
}

void game(timer_on_deactivate)(Game(Timer) * timer, const Game(Self) * self)
{
    (void)timer;
    game(globals)(self->world)->hooks += TIMER_DEACTIVATED;
}

uint32_t game(hunter_on_think)(Game(Hunter) * hunter, const Game(Self) * self, uint32_t stimulus)
{
    (void)self;
    return hunt(&hunter->mind, stimulus);
}

uint32_t game(grazer_on_think)(Game(Grazer) * grazer, const Game(Self) * self, uint32_t stimulus)
{
    (void)self;
    return graze(&grazer->mind, stimulus);
}

static World *open_world(uint32_t capacity)
{
    (void)capacity;
    return checked(game(world_new)(NULL));
}

/* The four types have the same parts, but each has a def and a factory of its own. */
#define SPAWNER(name, Def)                                                      \
    static inline HasaEntity spawn_##name(HasaWorld *world, const Order *order) \
    {                                                                           \
        Def def = game(name##_defaults)(world);                                 \
        Mover mover = first_mover(order->id);                                   \
        Timer timer = first_timer(order->id);                                   \
        def.state = states[order->state];                                       \
        def.common.position = first_position(order->id);                        \
        def.mover = (Game(Mover)){mover.direction, mover.speed};                \
        def.timer = (Game(Timer)){timer.time, timer.period, timer.fired};       \
        def.brain.mind = first_mind(order->id);                                 \
        return game(name##_new)(world, &def);                                   \
    }

SPAWNER(ant, Game(AntDef))
SPAWNER(bee, Game(BeeDef))
SPAWNER(fly, Game(FlyDef))
SPAWNER(wasp, Game(WaspDef))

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
    game(ticking_tick_all)(world_of(world), dt);
}

static uint64_t lookup(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const Game(Mover) *mover = game(mover_get)(world_of(world), entity_of(order->handle));
        if (mover)
            sum += float_bits(mover->speed);
    }
    return sum;
}

static uint64_t slot_call(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        sum += game(brain_think)(world_of(world), entity_of(order->handle), order->id);
    return sum;
}

static void slot_swap(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        HasaEntity entity = entity_of(order->handle);
        if (order->brain == HUNTER)
            game(hunter_plug)(world_of(world), entity, GAME(PART_BRAIN), &(Game(Hunter)){first_mind(order->id)});
        else
            game(grazer_plug)(world_of(world), entity, GAME(PART_BRAIN), &(Game(Grazer)){first_mind(order->id)});
    }
}

static void morph(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        game(morph)(world_of(world), entity_of(order->handle), types[order->type]);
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
    const Game(Common) *common = game(common)(world, entity);
    const Game(Mover) *mover = game(mover_get)(world, entity);
    const Game(Timer) *timer = game(timer_get)(world, entity);
    const Game(Hunter) *hunter = game(hunter_get)(world, entity);
    const Game(Grazer) *grazer = game(grazer_get)(world, entity);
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
    return game(globals)(world_of(world))->hooks;
}

typedef void Operation(World *world, Orders orders);

/* Defines an operation that has `scope` run another on 256 orders at a time. */
#define IN_BATCHES(name, scope, operation)                                                                     \
    static void name(World *world, Orders orders)                                                              \
    {                                                                                                          \
        for (uint32_t done = 0; done < orders.count; done += 256)                                              \
            scope(world, (Orders){orders.items + done, orders.count - done < 256 ? orders.count - done : 256}, \
                  operation);                                                                                  \
    }

static Contender swarm_contender(const char *name)
{
    return (Contender){
        .name = name,
        .small_only = strcmp(name, "hasa") != 0,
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
}

#endif
