/* The strategy game in hasa, through the public API. BENCH_PROPS takes the schema that has its constants as props. */
#include "hasa_support.h"
#include "strategy_game.h"

#ifdef BENCH_PROPS
#include "tactics.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */
#define NAME "hasa_props"
#define game(name) tactics_##name
#define Game(Name) Tactics##Name
#define GAME(NAME) TACTICS_##NAME
#define RATE(n, trait, self) tactics_trait##n##_props(self)->rate
#define RATE_OF(n, trait, world, entity) tactics_trait##n##_props_at(world, entity, TACTICS_PART_TRAIT##n)->rate
#else
#include "strategy.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */
#define NAME "hasa"
#define game(name) strategy_##name
#define Game(Name) Strategy##Name
#define GAME(NAME) STRATEGY_##NAME
#define RATE(n, trait, self) (trait)->rate
#define RATE_OF(n, trait, world, entity) (trait)->rate
#endif

#define TYPE_ENTRY(n) GAME(TYPE_UNIT##n),

static const HasaType types[UNIT_TYPES] = {EACH_TYPE(TYPE_ENTRY)};
static const HasaState states[STRATEGY_STATES] = {
    GAME(STATE_RESTING), GAME(STATE_MARCHING), GAME(STATE_FIGHTING), GAME(STATE_BUILDING), GAME(STATE_DYING),
};

#define DEFINE_TICK(n)                                                                       \
    void game(trait##n##_on_tick)(Game(Trait##n) * trait, const Game(Self) * self, float dt) \
    {                                                                                        \
        tick_trait(n, &trait->value, RATE(n, trait, self));                                  \
        if (TRAIT_MOVES(n))                                                                  \
            move_unit(&self->common->position, RATE(n, trait, self), dt);                    \
    }

#define DEFINE_HOOKS(n)                                                                  \
    void game(trait##n##_on_activate)(Game(Trait##n) * trait, const Game(Self) * self)   \
    {                                                                                    \
        (void)trait;                                                                     \
        game(globals)(self->world)->hooks += trait_activated(n, RATE(n, trait, self));   \
    }                                                                                    \
    void game(trait##n##_on_deactivate)(Game(Trait##n) * trait, const Game(Self) * self) \
    {                                                                                    \
        (void)trait;                                                                     \
        game(globals)(self->world)->hooks += trait_deactivated(n, RATE(n, trait, self)); \
    }

EACH_TICKING_TRAIT(DEFINE_TICK)
EACH_HOOKED_TRAIT(DEFINE_HOOKS)

static World *open_world(uint32_t capacity)
{
    (void)capacity;
    return checked(game(world_new)(NULL));
}

/* Units are always spawned in their first state. */
static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        Game(Common) common = {first_position(order->id)};
        order->handle = game(new)(world_of(world), types[order->type], &common).bits;
    }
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
        const Game(Trait0) *health = game(trait0_get)(world_of(world), entity_of(order->handle));
        if (health)
            sum += health->value;
    }
    return sum;
}

#define ADD_TRAIT(n)                                                      \
    const Game(Trait##n) *trait##n = game(trait##n##_get)(world, entity); \
    sum += trait##n ? digest_trait(n, trait##n->value, RATE_OF(n, trait##n, world, entity)) : 0;

#define ADD_TAG(n) sum += game(trait##n##_get)(world, entity) ? digest_trait(n, 0, 0) : 0;

static uint64_t entity_digest(World *opaque, Handle handle)
{
    HasaWorld *world = world_of(opaque);
    HasaEntity entity = entity_of(handle);
    const Game(Common) *common = game(common)(world, entity);
    if (!common)
        return 0;
    uint64_t sum = digest_unit(place_of(hasa_type(world, entity), types, UNIT_TYPES),
                               place_of(hasa_state(world, entity), states, STRATEGY_STATES), common->position);
    EACH_TRAIT_WITH_DATA(ADD_TRAIT)
    EACH_TAG(ADD_TAG)
    return sum;
}

static uint64_t hooks(World *world)
{
    return game(globals)(world_of(world))->hooks;
}

static const Contender strategy_by_hasa = {
    .name = NAME,
    .type_count = UNIT_TYPES,
    .open = open_world,
    .close = free_world,
    .spawn = spawn,
    .destroy = destroy_entities,
    .set_state = set_state,
    .tick = tick,
    .lookup = lookup,
    .entity_digest = entity_digest,
    .hooks = hooks,
    .population = count_entities,
};

ENTRIES
{
    enter_contender(&strategy_by_hasa, "strategy bytes_strategy");
}
