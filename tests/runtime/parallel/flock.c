#include "flock.h"

#include "flock.gen.c" /* NOLINT(bugprone-suspicious-include) */

void (*flock_after_flying)(FlockWing *wing, const FlockSelf *self);

void flock_wing_on_fly(FlockWing *wing, const FlockSelf *self, double dt)
{
    wing->flaps++;
    wing->speed = wing->speed * 0.99 + self->common->id * 1e-3;
    self->common->x += wing->speed * dt;
    if (flock_after_flying)
        flock_after_flying(wing, self);
}

void flock_glider_on_fly(FlockGlider *glider, const FlockSelf *self, double dt)
{
    (void)glider;
    self->common->x += 100 * dt;
}

/* The history depends on the order of every hook. */
static void record(const FlockSelf *self, uint64_t event)
{
    uint64_t *history = &flock_globals(self->world)->history;
    *history = *history * 1099511628211U + self->entity.bits * 8 + (uint64_t)self->part * 2 + event;
}

void flock_wing_on_deactivate(FlockWing *wing, const FlockSelf *self)
{
    (void)wing;
    record(self, 0);
}

void flock_wing_on_destroy(FlockWing *wing, const FlockSelf *self)
{
    (void)wing;
    record(self, 1);
}
