#ifndef HASA_TESTS_RUNTIME_FLOCK_H
#define HASA_TESTS_RUNTIME_FLOCK_H

#include "flock.gen.h"

/* If it is set, a Wing's `fly` calls this after it has moved. */
extern void (*flock_after_flying)(FlockWing *wing, const FlockSelf *self);

/* What plugin.c, a shared library, offers under the name `plugin`. */
typedef struct Plugin {
    HasaWorld *(*world_new)(const HasaWorldDef *def);
    HasaResult (*destroy)(HasaWorld *world, HasaEntity entity);
    /* Plugs a Glider into `bird`, flies everything once, and makes a Gull. */
    HasaEntity (*play)(HasaWorld *world, HasaEntity bird);
} Plugin;

#endif
