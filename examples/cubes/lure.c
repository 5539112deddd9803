/* The lure, which circles the box for the hunters to chase. */
#include "game.h"

void cubes_orbit_on_update(CubesOrbit *orbit, const CubesSelf *self, float dt)
{
    (void)orbit;
    CubesVec3 *pos = &self->common->pos;
    float radius = hypotf(pos->x, pos->z);
    float angle = atan2f(pos->z, pos->x) + cubes_orbit_props(self)->rate * dt;
    *pos = (CubesVec3){radius * cosf(angle), pos->y, radius * sinf(angle)};
    self->common->rot = (CubesQuat){0, sinf(angle * 2), 0, cosf(angle * 2)};
}
