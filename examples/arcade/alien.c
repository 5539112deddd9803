/* An alien that sways as it comes down. */
#include "game.h"

void arcade_zig_zag_mover_on_move(ArcadeZigZagMover *zigzag, const ArcadeSelf *self, float dt)
{
    arcade_mover_on_move(&zigzag->mover, self, dt);
    self->common->pos.x += zigzag->sway * dt;
}
