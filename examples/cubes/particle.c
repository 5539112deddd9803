/* A particle, which is too small and too numerous to have a body. */
#include "game.h"

void cubes_drift_on_update(CubesDrift *drift, const CubesSelf *self, float dt)
{
    CubesVec3 *pos = &self->common->pos;
    CubesVec3 *velocity = &self->common->velocity;
    velocity->y -= cubes_drift_props(self)->gravity * dt;
    *pos = (CubesVec3){pos->x + velocity->x * dt, pos->y + velocity->y * dt, pos->z + velocity->z * dt};
    if (pos->y < 0 && velocity->y < 0)
        velocity->y *= -0.2F;
    drift->seconds -= dt;
    if (drift->seconds <= 0)
        hasa_destroy(self->world, self->entity);
}

size_t particle_count(const HasaWorld *world)
{
    return hasa_count(world, CUBES_TYPE_SHARD_PARTICLE) + hasa_count(world, CUBES_TYPE_CUBE_PARTICLE);
}
