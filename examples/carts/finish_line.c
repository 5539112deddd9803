/* The invisible line, which counts the laps of carts that have been all the way round. */
#include "game.h"

void carts_lap_counter_on_bump(CartsLapCounter *counter, const CartsSelf *self, HasaEntity other, double speed)
{
    (void)counter;
    (void)speed;
    CartsRacer *racer = carts_racer_get(self->world, other);
    if (!racer || !racer->round_done || racer->place)
        return;
    racer->round_done = false;
    if (++racer->laps < carts_lap_counter_props(self)->laps)
        return;
    racer->place = ++carts_globals(self->world)->finishers;
    hasa_set_state(self->world, other, CARTS_STATE_FINISHED);
}
