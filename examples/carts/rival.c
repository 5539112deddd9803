/* A rival, which drives its two thrusters through links. */
#include "game.h"

/* From 0 for a clear way to 1 for something solid at the cart's nose. */
static double blockage(const HasaWorld *world, const CartsCommon *cart, double bearing)
{
    cpVect way = cpvforangle(cart->angle + bearing);
    cpVect nose = cpvadd(cart->pos, cpvmult(way, cart->size.x / 2 + 0.4));
    cpSegmentQueryInfo hit;
    cpSpaceSegmentQueryFirst(carts_globals(world)->space, nose, cpvadd(nose, cpvmult(way, 4)), 0.3, CP_SHAPE_FILTER_ALL,
                             &hit);
    return hit.shape && cpBodyGetType(cpShapeGetBody(hit.shape)) == CP_BODY_TYPE_STATIC ? 1 - hit.alpha : 0;
}

double steering(const HasaWorld *world, const CartsCommon *cart, const CartsBody *body, cpVect goal)
{
    double bearing = cpvtoangle(cpvunrotate(cpvsub(goal, cart->pos), cpvforangle(cart->angle)));
    double swerve = blockage(world, cart, -0.25) - blockage(world, cart, 0.25);
    return cpfclamp(bearing * 1.8 + swerve * 2 - body->spin * 0.2, -1, 1);
}

bool carts_ai_on_create(CartsAi *ai, const CartsSelf *self)
{
    if (hasa_is_restoring(self->world))
        return true;
    uint32_t *seed = &carts_globals(self->world)->seed;
    ai->line.x = random_between(seed, -1.5F, 1.5F);
    ai->line.y = random_between(seed, -1.5F, 1.5F);
    return true;
}

void carts_ai_on_tick(CartsAi *ai, const CartsSelf *self, double dt)
{
    (void)dt;
    const CartsCommon *goal = carts_common(self->world, ai->racer->goal);
    double turn = goal ? steering(self->world, self->common, ai->body, cpvadd(goal->pos, ai->line)) : 0;
    ai->left->throttle = carts_ai_props(self)->nerve * cpfclamp01(1 + turn);
    ai->right->throttle = carts_ai_props(self)->nerve * cpfclamp01(1 - turn);
}

/* It owns nothing. Having the hook lets its entity stay through a restore. */
void carts_ai_on_restore(CartsAi *ai, const CartsSelf *self)
{
    (void)ai;
    (void)self;
}
