/* A crate, and the home that it and other cubes go back to. */
#include "game.h"

bool cubes_home_on_create(CubesHome *home, const CubesSelf *self)
{
    if (!hasa_is_restoring(self->world))
        *home = (CubesHome){self->common->pos, self->common->rot, cubes_globals(self->world)->frame > 0};
    return true;
}

void cubes_home_on_place(CubesHome *home, const CubesSelf *self, CubesVec3 pos)
{
    (void)home;
    self->common->pos = pos;
    self->common->velocity = (CubesVec3){0, 0, 0};
}

void cubes_home_on_reset(CubesHome *home, const CubesSelf *self)
{
    cubes_home_on_place(home, self, home->pos);
    self->common->rot = home->rot;
    if (home->visitor)
        hasa_destroy(self->world, self->entity);
}

void crate_drop(HasaWorld *world, CubesVec3 floor)
{
    uint32_t *seed = &cubes_globals(world)->seed;
    float reach = box_size(world) - 1;
    CubesCrateDef def = cubes_crate_defaults(world);
    def.common.pos = (CubesVec3){clamp(floor.x, -reach, reach), 8, clamp(floor.z, -reach, reach)};
    def.physics.spin.x = random_between(seed, -4, 4);
    def.physics.spin.z = random_between(seed, -4, 4);
    cubes_crate_new(world, &def);
}

void crates_teleport(HasaWorld *world)
{
    uint32_t *seed = &cubes_globals(world)->seed;
    float reach = box_size(world) - 1;
    for (CubesCrateIter it = cubes_crate_iter(world); cubes_crate_next(&it);) {
        CubesVec3 pos;
        pos.x = random_between(seed, -reach, reach);
        pos.y = random_between(seed, 4, 9);
        pos.z = random_between(seed, -reach, reach);
        cubes_placeable_place(world, it.entity, pos);
    }
}

int crates_at_rest(const HasaWorld *world)
{
    float size = box_size(world);
    int count = 0;
    for (CubesCrateIter it = cubes_crate_iter(world); cubes_crate_next(&it);) {
        CubesVec3 pos = it.common->pos;
        CubesVec3 v = it.common->velocity;
        bool inside = fabsf(pos.x) < size && fabsf(pos.z) < size && fabsf(pos.y - size) < size;
        count += inside && fabsf(v.x) + fabsf(v.y) + fabsf(v.z) < 0.02F;
    }
    return count;
}
