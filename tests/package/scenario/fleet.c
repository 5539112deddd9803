/* usage: fleet SEED
 * One seeded game, in what C and C++ have in common. What it prints must not depend on the compiler or the platform.
 * Handles and the order of every call go into the checksum. */
#include "fleet.gen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHIPS = 1500, FRAMES = 24, CHANGES_PER_FRAME = 300 };

typedef enum Change { STATE, PLUG, UNPLUG, MORPH, ADOPT, STUN, SLEEP, DESTROY, CHANGE_COUNT } Change;

/* All that a rollback must rewind besides the world. */
typedef struct Script {
    uint64_t random;
    HasaEntity ships[SHIPS];
    unsigned done[CHANGE_COUNT];
} Script;

static void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "fleet: expected %s\n", what);
    exit(EXIT_FAILURE);
}

static void on_error(void *user, HasaResult result, const char *message)
{
    (void)user;
    fprintf(stderr, "fleet: error %d: %s\n", (int)result, message);
    exit(EXIT_FAILURE);
}

static void trace(HasaWorld *world, uint64_t value)
{
    uint64_t *sum = &fleet_globals(world)->trace;
    *sum = (*sum ^ value ^ (*sum >> 29)) * UINT64_C(0x100000001b3);
}

static void trace_float(HasaWorld *world, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    trace(world, bits);
}

static uint32_t pick(Script *script, uint32_t count)
{
    script->random = script->random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(script->random >> 33) % count;
}

void fleet_mover_on_move(FleetMover *mover, const FleetSelf *self, float dt)
{
    self->common->pos.x += mover->speed * dt;
    mover->travelled += (double)dt;
    trace(self->world, self->entity.bits);
}

void fleet_orbiter_on_move(FleetOrbiter *orbiter, const FleetSelf *self, float dt)
{
    fleet_mover_on_move(&orbiter->mover, self, dt);
    self->common->pos.y += (float)orbiter->steps.items[orbiter->turn++ % orbiter->steps.count];
    if (orbiter->turn % 5 == 0)
        hasa_set_state(self->world, self->entity, FLEET_STATE_DOCKED);
}

static void trace_hook(const FleetLiving *living, const FleetSelf *self, unsigned hook)
{
    if (hasa_is_restoring(self->world))
        return;
    fleet_globals(self->world)->hooks++;
    trace(self->world, self->entity.bits);
    trace(self->world, hook * 2 + (living->engine != NULL));
}

bool fleet_living_on_create(FleetLiving *living, const FleetSelf *self)
{
    trace_hook(living, self, 0);
    return true;
}

void fleet_living_on_destroy(FleetLiving *living, const FleetSelf *self)
{
    trace_hook(living, self, 1);
}

void fleet_living_on_activate(FleetLiving *living, const FleetSelf *self)
{
    trace_hook(living, self, 2);
}

void fleet_living_on_deactivate(FleetLiving *living, const FleetSelf *self)
{
    trace_hook(living, self, 3);
}

static HasaEntity launch(HasaWorld *world, Script *script)
{
    if (pick(script, 4) == 0)
        return fleet_carrier_new(world, NULL);
    FleetScoutDef def = fleet_scout_defaults(world);
    def.common.pos.y = (float)pick(script, 100);
    def.living.foe = script->ships[pick(script, SHIPS)];
    return fleet_scout_new(world, &def);
}

static HasaResult apply(HasaWorld *world, HasaEntity ship, Change change, bool either)
{
    switch (change) {
    case STATE:
        return hasa_set_state(world, ship, (HasaState)(either ? FLEET_STATE_FLYING : FLEET_STATE_DOCKED));
    case PLUG:
        return fleet_orbiter_plug(world, ship, FLEET_PART_ENGINE, NULL);
    case UNPLUG:
        return hasa_unplug(world, ship, FLEET_PART_ENGINE);
    case MORPH:
        return either ? fleet_carrier_morph(world, ship, NULL) : fleet_scout_morph(world, ship, NULL);
    case ADOPT:
        return hasa_set_parent(world, fleet_gun_new(world, NULL), ship);
    case STUN:
        return (hasa_has_condition(world, ship, FLEET_CONDITION_STUNNED) ? hasa_revoke : hasa_grant)(
            world, ship, FLEET_CONDITION_STUNNED);
    case SLEEP:
        return hasa_set_asleep(world, ship, either);
    default:
        return hasa_destroy(world, ship);
    }
}

static void change_ships(HasaWorld *world, Script *script)
{
    for (int i = 0; i < CHANGES_PER_FRAME; i++) {
        HasaEntity *ship = &script->ships[pick(script, SHIPS)];
        Change change = (Change)pick(script, CHANGE_COUNT);
        if (!hasa_alive(world, *ship))
            *ship = launch(world, script);
        else if (apply(world, *ship, change, pick(script, 2) == 0) == HASA_OK)
            script->done[change]++;
    }
}

static void visit_all(HasaWorld *world)
{
    for (FleetIter it = fleet_iter(world); fleet_next(&it);) {
        trace(world, it.entity.bits);
        trace(world, hasa_state(world, it.entity) + strlen(it.props->label));
        trace_float(world, it.common->pos.x + it.common->pos.y);
    }
    for (FleetCarrierIter it = fleet_carrier_iter(world); fleet_carrier_next(&it);) {
        trace(world, hasa_child(world, it.entity, FLEET_CHILD_REAR).bits);
        for (HasaChildIter child = hasa_child_iter(world, it.entity); hasa_child_next(&child);)
            trace(world, child.entity.bits);
    }
    for (FleetMoverIter it = fleet_mover_iter(world); fleet_mover_next(&it);)
        trace_float(world, (float)it.mover->travelled);
    for (FleetExposedIter it = fleet_exposed_iter(world); fleet_exposed_next(&it);)
        trace(world, (uint64_t)it.living->hp++ + it.living->foe.bits);
}

/* Gives the world's hash, which covers the trace. */
static uint64_t play(HasaWorld *world, Script *script)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 2)
            hasa_defer_begin(world);
        change_ships(world, script);
        if (frame % 2)
            hasa_defer_end(world);
        fleet_moving_move_all(world, 0.125F);
        if (frame % 10 == 9)
            hasa_compact(world);
        visit_all(world);
    }
    return hasa_world_hash(world);
}

static uint64_t play_twice(HasaWorld *world, Script *script)
{
    Script before = *script;
    HasaSnapshot *snapshot = hasa_snapshot_take(world);
    uint64_t hash = play(world, script);
    hasa_snapshot_restore(world, snapshot);
    hasa_snapshot_free(snapshot);
    require(play(world, &before) == hash, "the same game after a rollback");
    return hash;
}

static void print_hex(const char *name, uint64_t value)
{
    printf("%s %08x%08x\n", name, (unsigned)(value >> 32), (unsigned)value);
}

int main(int argc, char **argv)
{
    require(argc == 2, "a seed");
    Script script;
    memset(&script, 0, sizeof script);
    script.random = strtoul(argv[1], NULL, 10);
    HasaWorldDef def = {NULL, NULL, on_error, NULL};
    HasaWorld *world = fleet_world_new(&def);
    for (int i = 0; i < SHIPS; i++)
        script.ships[i] = launch(world, &script);

    print_hex("first hash", play(world, &script));
    print_hex("second hash", play_twice(world, &script));
    for (int i = 0; i < CHANGE_COUNT; i++)
        require(script.done[i] > 100, "many changes of each kind");
    printf("entities %u\nhooks %u\n", (unsigned)hasa_count(world, 0), (unsigned)fleet_globals(world)->hooks);
    hasa_world_clear(world);
    print_hex("checksum", fleet_globals(world)->trace);
    hasa_world_free(world);
    return EXIT_SUCCESS;
}
