/* The end of a restore: `create` for all entities, then `activate`, each with parents before their children. */
#ifndef HASA_ARRIVAL_H
#define HASA_ARRIVAL_H

#include "core/world.h"

/* The world is settled, and its bitmaps say that the parts which should be active are. An entity whose `create`
 * refuses is reported, as a failure of `call`, and destroyed with its descendants. */
HasaResult hasa_arrive(HasaWorld *world, const char *call);

#endif
