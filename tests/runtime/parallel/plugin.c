/* A shared library with its own copies of the runtime, the generated code and the behaviour. */
/* build: custom */
#include "flock.h"

static HasaEntity play(HasaWorld *world, HasaEntity bird)
{
    flock_glider_plug(world, bird, FLOCK_PART_RIGHT, NULL);
    flock_flying_fly_all(world, 1);
    return flock_gull_new(world, NULL);
}

const Plugin plugin = {flock_world_new, hasa_destroy, play};
