/* A cube that chases another entity: by force if it has a body, and otherwise by floating. */
#include "game.h"

void cubes_chase_on_update(CubesChase *chase, const CubesSelf *self, float dt)
{
    const CubesCommon *target = cubes_common(self->world, chase->target);
    if (!target)
        return;
    CubesVec3 *pos = &self->common->pos;
    CubesVec3 to = {target->pos.x - pos->x, target->pos.y - pos->y, target->pos.z - pos->z};
    float distance = sqrtf(to.x * to.x + to.y * to.y + to.z * to.z);
    float pace = cubes_chase_props(self)->speed * clamp(distance - 1, 0, 1) / fmaxf(distance, 1);
    if (chase->physics) {
        CubesVec3 velocity = self->common->velocity;
        chase->physics->push = (CubesVec3){(to.x * pace - velocity.x) * 4, 0, (to.z * pace - velocity.z) * 4};
    } else {
        *pos = (CubesVec3){pos->x + to.x * pace * dt, pos->y + to.y * pace * dt, pos->z + to.z * pace * dt};
    }
}
