/* Making, clearing and freeing a world. */
#ifndef HASA_MAKE_WORLD_H
#define HASA_MAKE_WORLD_H

#include "core/world.h"

/* A world that has started no add-on, and whose globals are all zero. `def` has all its functions. NULL, with no
 * report, if there is no memory. */
HasaWorld *hasa_make_world(const HasaSchema *schema, const HasaWorldDef *def);
/* Gives the globals their defaults, once the add-ons are started. It reports a failure. */
bool hasa_start_globals(HasaWorld *world);
/* Frees a world without running a hook. */
void hasa_unmake_world(HasaWorld *world);

#endif
