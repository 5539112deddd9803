/* Times a restore of 2,000 Chipmunk bodies, which stay through it, against one step of their space. */
#include "carts/game.h"

#include <stdio.h>
#include <time.h>

enum { BODIES = 2000, PER_ROW = 50, ROUNDS = 200, ROLLBACK_FRAMES = 2 };

static double seconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(void)
{
    HasaWorld *world = carts_world_new(NULL);
    Renderer renderer = {0};
    cpSpace *space = cpSpaceNew();
    *carts_globals(world) = (CartsGlobals){.space = space, .renderer = &renderer};
    uint32_t seed = 1;
    CartsGroceryDef def = carts_grocery_defaults(world);
    for (int i = 0; i < BODIES; i++) {
        div_t place = div(i, PER_ROW);
        def.common.pos = cpv(place.rem * 0.6, place.quot * 0.6);
        def.body.velocity = cpvmult(cpvforangle(random_between(&seed, 0, FULL_TURN)), 2);
        carts_grocery_new(world, &def);
    }

    /* The step is Chipmunk's alone, with no handler and with the contacts that it remembers. */
    double step = INFINITY;
    double restore = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        HasaSnapshot *snapshot = hasa_snapshot_take(world);
        for (int frame = 0; frame < ROLLBACK_FRAMES; frame++) {
            double start = seconds();
            cpSpaceStep(space, 1.0 / 60);
            step = fmin(step, seconds() - start);
            carts_simulated_follow_all(world, 1.0 / 60);
        }
        double start = seconds();
        if (hasa_snapshot_restore(world, snapshot) != HASA_OK)
            return 1;
        restore = fmin(restore, seconds() - start);
        hasa_snapshot_free(snapshot);
        cpSpaceStep(space, 1.0 / 60);
        carts_simulated_follow_all(world, 1.0 / 60);
    }
    printf("%d bodies: a restore takes %.0f us and a step %.0f us, so a restore is %.2f steps\n", BODIES, restore * 1e6,
           step * 1e6, restore / step);
    hasa_world_free(world);
    cpSpaceFree(space);
    renderer_free(&renderer);
    return 0;
}
