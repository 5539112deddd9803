/* The strategy game in hasa, through the public API. */
#include "hasa_support.h"
#include "strategy.gen.h"
#include "strategy_game.h"

#include "strategy.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#define TYPE_ENTRY(n) STRATEGY_TYPE_UNIT##n,

static const HasaType types[UNIT_TYPES] = {EACH_TYPE(TYPE_ENTRY)};
static const HasaState states[STRATEGY_STATES] = {
    STRATEGY_STATE_RESTING,  STRATEGY_STATE_MARCHING, STRATEGY_STATE_FIGHTING,
    STRATEGY_STATE_BUILDING, STRATEGY_STATE_DYING,
};

#define DEFINE_TICK(n)                                                                            \
    void strategy_trait##n##_on_tick(StrategyTrait##n *trait, const StrategySelf *self, float dt) \
    {                                                                                             \
        tick_trait(n, &trait->value, trait->rate);                                                \
        if (TRAIT_MOVES(n))                                                                       \
            move_unit(&self->common->position, trait->rate, dt);                                  \
    }

#define DEFINE_HOOKS(n)                                                                       \
    void strategy_trait##n##_on_activate(StrategyTrait##n *trait, const StrategySelf *self)   \
    {                                                                                         \
        strategy_globals(self->world)->hooks += trait_activated(n, trait->rate);              \
    }                                                                                         \
    void strategy_trait##n##_on_deactivate(StrategyTrait##n *trait, const StrategySelf *self) \
    {                                                                                         \
        strategy_globals(self->world)->hooks += trait_deactivated(n, trait->rate);            \
    }

EACH_TICKING_TRAIT(DEFINE_TICK)
EACH_HOOKED_TRAIT(DEFINE_HOOKS)

static World *open_world(uint32_t capacity)
{
    (void)capacity;
    return checked(strategy_world_new(NULL));
}

/* Units are always spawned in their first state. */
static void spawn(World *world, Orders orders)
{
    for (Order *order = orders.items; order < orders.items + orders.count; order++) {
        StrategyCommon common = {first_position(order->id)};
        order->handle = strategy_new(world_of(world), types[order->type], &common).bits;
    }
}

static void set_state(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        hasa_set_state(world_of(world), entity_of(order->handle), states[order->state]);
}

static void tick(World *world, float dt)
{
    strategy_ticking_tick_all(world_of(world), dt);
}

static uint64_t lookup(World *world, Orders orders)
{
    uint64_t sum = 0;
    for (const Order *order = orders.items; order < orders.items + orders.count; order++) {
        const StrategyTrait0 *health = strategy_trait0_get(world_of(world), entity_of(order->handle));
        if (health)
            sum += health->value;
    }
    return sum;
}

#define ADD_TRAIT(n)                                                           \
    const StrategyTrait##n *trait##n = strategy_trait##n##_get(world, entity); \
    sum += trait##n ? digest_trait(n, trait##n->value, trait##n->rate) : 0;

#define ADD_TAG(n) sum += strategy_trait##n##_get(world, entity) ? digest_trait(n, 0, 0) : 0;

static uint64_t entity_digest(World *opaque, Handle handle)
{
    HasaWorld *world = world_of(opaque);
    HasaEntity entity = entity_of(handle);
    const StrategyCommon *common = strategy_common(world, entity);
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
    return strategy_globals(world_of(world))->hooks;
}

static const Contender strategy_by_hasa = {
    .name = "hasa",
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
