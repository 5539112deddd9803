/* Plugs and unplugs. */
#ifndef HASA_SLOTS_H
#define HASA_SLOTS_H

#include "core/world.h"

/* Reports, as a failure of `call`, unless the part at this position is a slot that can take the component, or 0. */
HasaResult hasa_check_plug(HasaWorld *world, const HasaTable *table, size_t slot, HasaTrait component,
                           const char *call);
/* Carries out the command that is first in line. The caller has entered the world. */
HasaResult hasa_finish_plug(HasaWorld *world);
/* Carries out the commands that are first in line while they are plain copies, up to `most`. Gives how many. */
size_t hasa_finish_swaps(HasaWorld *world, size_t most);

#endif
