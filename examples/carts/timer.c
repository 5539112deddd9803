/* A timer, which starts when it is activated and ends in a change of state. */
#include "game.h"

void carts_timer_on_activate(CartsTimer *timer, const CartsSelf *self)
{
    if (!hasa_is_restoring(self->world))
        timer->left = carts_timer_props(self)->seconds;
}

void carts_timer_on_tick(CartsTimer *timer, const CartsSelf *self, double dt)
{
    timer->left -= dt;
    if (timer->left > 0)
        return;
    HasaState then = carts_timer_props(self)->then;
    if (then)
        hasa_set_state(self->world, self->entity, then);
    else
        hasa_destroy(self->world, self->entity);
}

/* It owns nothing. Having the hook lets its entity stay through a restore. */
void carts_timer_on_restore(CartsTimer *timer, const CartsSelf *self)
{
    (void)timer;
    (void)self;
}
