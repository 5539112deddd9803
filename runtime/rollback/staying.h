/* Which entities stay through a restore, and so keep their local fields and what their hooks have acquired. */
#ifndef HASA_STAYING_H
#define HASA_STAYING_H

#include "core/world.h"

/* `world` has the chunks that the contents of `from` need. The words last until its next restore or compaction. False
 * if there is no memory. */
bool hasa_find_staying(HasaWorld *world, const HasaWorld *from, HasaStaying *staying);

#endif
