/* A puddle, which stuns the carts that run into it. */
#include "game.h"

void carts_slippery_on_bump(CartsSlippery *slippery, const CartsSelf *self, HasaEntity other, double speed)
{
    (void)slippery;
    (void)speed;
    if (!carts_effect_at(self->world, other, CARTS_PART_STUN))
        return;
    hasa_grant(self->world, other, CARTS_CONDITION_STUNNED);
    carts_globals(self->world)->tally.stuns++;
}
