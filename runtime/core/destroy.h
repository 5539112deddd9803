/* The end of an entity: it is doomed at once, and buried when it settles. */
#ifndef HASA_DESTROY_H
#define HASA_DESTROY_H

#include "core/rows.h"

/* Makes a living entity's handle stale, tells the add-ons, and has it buried on settling. The caller has entered the
 * world. One that stays through a restore is left alone. */
void hasa_doom(HasaWorld *world, uint32_t index);
/* The same for one that the caller will bury, as a parent does its children. */
void hasa_doom_along(HasaWorld *world, uint32_t index);
/* After a parallel call: does the rest of hasa_doom or of a change of state for a row that has HASA_WORD_TOUCHED, and
 * clears that bit. Call it in the order of the rows, and read the word again each time. */
void hasa_finish_touched(HasaWorld *world, HasaRow row);

/* These run hooks, so the caller has entered the world. */

/* Tears down a doomed entity and frees it. The first lets the add-ons put others before it. */
void hasa_bury(HasaWorld *world, uint32_t index);
void hasa_bury_alone(HasaWorld *world, uint32_t index);
/* Runs the `destroy` hooks of a part that holds `component`, or has been created as far as that ancestor. */
void hasa_destroy_part(HasaWorld *world, HasaRow row, size_t part, HasaTrait component);
/* Deactivates and destroys all of a doomed entity's parts, unless it is hollow already. */
void hasa_hollow_out(HasaWorld *world, HasaRow row);

/* Frees an entity that was placed and never born, as if it had not been. */
void hasa_unplace(HasaWorld *world, uint32_t index);
/* Destroys the entities in the order of types and rows, outside any method or hook. Those that stay through a restore
 * are left out, and with `only_with_hooks` so are those whose going nothing would notice. */
HasaResult hasa_destroy_entities(HasaWorld *world, HasaReason reason, bool only_with_hooks);

#endif
