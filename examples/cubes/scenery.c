/* Scenery, which hangs in the air until physics is plugged into its slot. */
#include "game.h"

void scenery_toggle_physics(HasaWorld *world)
{
    for (CubesSceneryIter it = cubes_scenery_iter(world); cubes_scenery_next(&it);) {
        if (cubes_physics_get(world, it.entity))
            hasa_unplug(world, it.entity, CUBES_PART_PHYSICS);
        else
            cubes_physics_plug(world, it.entity, CUBES_PART_PHYSICS, NULL);
    }
}

int scenery_with_physics(const HasaWorld *world)
{
    int count = 0;
    for (CubesSceneryIter it = cubes_scenery_iter(world); cubes_scenery_next(&it);)
        count += hasa_is_active(world, it.entity, CUBES_PART_PHYSICS);
    return count;
}
