/* Times a restore of 2,000 Chipmunk bodies, which stay through it, against one step of their space. */
#include "carts/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { BODIES = 2000, PER_ROW = 50, ROUNDS = 200, ROLLBACK_FRAMES = 2 };

static double seconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Steps differ in their work, by how many bodies have left their boxes in Chipmunk's tree, so the median stands for
 * them. */
static double report_median(const char *name, double times[static ROUNDS])
{
    qsort(times, ROUNDS, sizeof *times, compare_times);
    printf("%-12s least %4.0f us, median %4.0f us\n", name, times[0] * 1e6, times[ROUNDS / 2] * 1e6);
    return times[ROUNDS / 2];
}

typedef struct StepTimes {
    double space, whole;
} StepTimes;

/* The space has no handler, and keeps the contacts that it remembers. It leaves moving the bodies to `follow`. */
static StepTimes time_step(HasaWorld *world)
{
    double start = seconds();
    cpSpaceStep(carts_globals(world)->space, 1.0 / 60);
    double space = seconds() - start;
    carts_simulated_follow_all(world, 1.0 / 60);
    return (StepTimes){space, seconds() - start};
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

    double space_steps[ROUNDS], steps[ROUNDS], restores[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        HasaSnapshot *snapshot = hasa_snapshot_take(world);
        for (int frame = 0; frame < ROLLBACK_FRAMES; frame++) {
            StepTimes step = time_step(world);
            space_steps[round] = step.space;
            steps[round] = step.whole;
        }
        double start = seconds();
        if (hasa_snapshot_restore(world, snapshot) != HASA_OK)
            return 1;
        restores[round] = seconds() - start;
        hasa_snapshot_free(snapshot);
        time_step(world);
    }
    double space_step = report_median("cpSpaceStep", space_steps), step = report_median("whole step", steps);
    double restore = report_median("restore", restores);
    printf("A restore of %d bodies takes %.2f steps, or %.2f of cpSpaceStep alone.\n", BODIES, restore / step,
           restore / space_step);
    hasa_world_free(world);
    cpSpaceFree(space);
    renderer_free(&renderer);
    return 0;
}
