/* A cart: its rockets, its way round the track, its crashes, and how stuns and boosts wear off. */
#include "game.h"

void carts_thruster_on_tick(CartsThruster *thruster, const CartsSelf *self, double dt)
{
    (void)dt;
    const CartsThrusterProps *props = carts_thruster_props(self);
    cpBodyApplyForceAtLocalPoint(thruster->body->body, cpv(props->force * thruster->throttle, 0), props->offset);
    thruster->flame->glow = props->force * thruster->throttle / 125;
}

void carts_racer_on_tick(CartsRacer *racer, const CartsSelf *self, double dt)
{
    HasaState state = hasa_state(self->world, self->entity);
    if (state != CARTS_STATE_WAITING && state != CARTS_STATE_FINISHED)
        racer->time += dt;
    const CartsRoute *route = carts_route_get(self->world, racer->goal);
    if (!route || !cpvnear(self->common->pos, carts_common(self->world, racer->goal)->pos, route->reach))
        return;
    racer->round_done = racer->round_done || route->last;
    racer->markers++;
    racer->goal = route->next;
}

/* Greater for a cart that is further on. */
static double progress(const HasaWorld *world, HasaEntity cart)
{
    const CartsRacer *racer = carts_racer_get(world, cart);
    const CartsCommon *goal = carts_common(world, racer->goal);
    if (racer->place)
        return 1e9 - racer->place;
    return racer->markers * 1000.0 - (goal ? cpvdist(carts_common(world, cart)->pos, goal->pos) : 0);
}

int cart_position(const HasaWorld *world, HasaEntity cart)
{
    int position = 1;
    for (CartsRacerIter it = carts_racer_iter(world); carts_racer_next(&it);)
        position += progress(world, it.entity) > progress(world, cart);
    return position;
}

void carts_bumper_on_bump(CartsBumper *bumper, const CartsSelf *self, HasaEntity other, double speed)
{
    (void)bumper;
    const CartsBodyProps *body = carts_body_props_at(self->world, other, CARTS_PART_BODY);
    if (speed < carts_bumper_props(self)->limit || !body || body->sensor ||
        hasa_type(self->world, other) == CARTS_TYPE_GROCERY)
        return;
    hasa_set_state(self->world, self->entity, CARTS_STATE_CRASHED);
    carts_globals(self->world)->tally.crashes++;
}

void carts_load_on_activate(CartsLoad *load, const CartsSelf *self)
{
    (void)load;
    if (hasa_is_restoring(self->world))
        return;
    static const uint32_t colors[] = {0xf0443a, 0xffc933, 0x46b85c, 0x3d8bf2};
    CartsGlobals *globals = carts_globals(self->world);
    for (int i = 0; i < carts_load_props(self)->groceries; i++) {
        cpVect way = cpvforangle(random_between(&globals->seed, 0, FULL_TURN));
        CartsGroceryDef def = carts_grocery_defaults(self->world);
        def.common.pos = cpvadd(self->common->pos, cpvmult(way, 0.7));
        def.common.color = colors[i % 4];
        def.body.velocity = cpvmult(way, random_between(&globals->seed, 2, 6));
        def.body.spin = random_between(&globals->seed, -12, 12);
        globals->tally.groceries += !hasa_is_null(carts_grocery_new(self->world, &def));
    }
}

/* It owns nothing. Having the hook lets its entity stay through a restore. */
void carts_load_on_restore(CartsLoad *load, const CartsSelf *self)
{
    (void)load;
    (void)self;
}

void carts_effect_on_tick(CartsEffect *effect, const CartsSelf *self, double dt)
{
    effect->used += dt;
    if (effect->used < carts_effect_props(self)->seconds)
        return;
    effect->used = 0;
    hasa_revoke(self->world, self->entity, carts_effect_props(self)->revokes);
}
