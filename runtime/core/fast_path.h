/* The entry points in express.c take the commonest changes to small types to their generated lifecycles
 * (hasa_lifecycle.h). All else they pass on to these. */
#ifndef HASA_EXPRESS_H
#define HASA_EXPRESS_H

#include "core/world.h"

HasaEntity hasa_spawn_in_general(HasaWorld *world, HasaType type, const void *def, const void *common);
HasaResult hasa_destroy_in_general(HasaWorld *world, HasaEntity entity);
HasaResult hasa_set_state_in_general(HasaWorld *world, HasaEntity entity, HasaState state);

#endif
