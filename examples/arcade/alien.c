/* An alien that sways as it comes down. */
#include "game.h"

void arcade_zig_zag_mover_on_move(ArcadeZigZagMover *zig_zag_mover, const ArcadeSelf *self, float dt)
{
    arcade_mover_on_move(&zig_zag_mover->mover, self, dt);
    self->common->pos.x += zig_zag_mover->sway * dt;
}
