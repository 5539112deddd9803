/* A spinning crate that boosts the cart that takes it. */
#include "game.h"

void carts_rotate_on_tick(CartsRotate *rotate, const CartsSelf *self, double dt)
{
    (void)rotate;
    self->common->angle += carts_rotate_props(self)->rate * dt;
}

void carts_prize_on_bump(CartsPrize *prize, const CartsSelf *self, HasaEntity other, double speed)
{
    (void)prize;
    (void)speed;
    if (!carts_effect_at(self->world, other, CARTS_PART_BOOST))
        return;
    hasa_grant(self->world, other, CARTS_CONDITION_BOOSTED);
    hasa_set_state(self->world, self->entity, CARTS_STATE_TAKEN);
    carts_globals(self->world)->tally.boosts++;
}
