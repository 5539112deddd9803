/* Changes an entity's type. The call reserves and fills a row of the new type, and the entity moves in on settling. */
#ifndef HASA_MORPH_H
#define HASA_MORPH_H

#include "core/rows.h"

/* Moves the entity in `from` to its reserved row; or, with no `from`, only gives that row back.
 * The caller has entered the world. */
HasaResult hasa_finish_morph(HasaWorld *world, HasaRow from, HasaRow to);

#endif
