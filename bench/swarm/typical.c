/* The swarm as a game would have it: nine parts, a condition, and every change made from a method. */
#include "typical.gen.c" /* NOLINT(bugprone-suspicious-include): lets the methods inline */

#define game(name) typical_##name
#define Game(Name) Typical##Name
#define GAME(NAME) TYPICAL_##NAME
#include "swarm/by_hasa.h"

static HasaEntity director;
static Operation *next_operation;
static Orders next_orders;

void typical_script_on_direct(TypicalScript *script, const TypicalSelf *self)
{
    (void)script;
    next_operation((World *)self->world, next_orders);
}

static void call_director(World *world, Orders orders, Operation *operation)
{
    next_operation = operation;
    next_orders = orders;
    typical_directing_direct(world_of(world), director);
}

static World *open_with_director(uint32_t capacity)
{
    World *world = open_world(capacity);
    director = typical_director_new(world_of(world), NULL);
    return world;
}

static uint32_t count_creatures(World *world)
{
    return count_entities(world) - 1;
}

IN_BATCHES(spawn_from_method, call_director, spawn)
IN_BATCHES(destroy_from_method, call_director, destroy_entities)
IN_BATCHES(set_state_from_method, call_director, set_state)

ENTRIES
{
    static Contender typical, beside_best;
    typical = swarm_contender("hasa");
    typical.open = open_with_director;
    typical.spawn = spawn_from_method;
    typical.destroy = destroy_from_method;
    typical.set_state = set_state_from_method;
    typical.population = count_creatures;
    enter_contender(&typical, "frame_typical");

    beside_best = typical;
    beside_best.name = "hasa_typical";
    beside_best.small_only = true;
    enter_contender(&beside_best, "frame");
}
