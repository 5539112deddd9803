/* A timer, which starts when it is activated and ends in a change of state. */
#include "game.h"

void carts_timer_on_activate(CartsTimer *timer, const CartsSelf *self)
{
    if (!hasa_is_restoring(self->world))
        timer->left = timer->seconds;
}

void carts_timer_on_tick(CartsTimer *timer, const CartsSelf *self, double dt)
{
    timer->left -= dt;
    if (timer->left > 0)
        return;
    if (timer->then)
        hasa_set_state(self->world, self->entity, timer->then);
    else
        hasa_destroy(self->world, self->entity);
}
