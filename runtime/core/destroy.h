/* The end of an entity: it is doomed at once, and buried when it settles. */
#ifndef HASA_DESTROY_H
#define HASA_DESTROY_H

#include "core/rows.h"

/* Makes a living entity's handle stale, and its descendants', and has them buried on settling. */
void hasa_doom(HasaWorld *world, HasaRow row);
/* Does the rest of that for an entity that a parallel method has destroyed. */
void hasa_finish_doom(HasaWorld *world, HasaRow row);

/* These run hooks, so the caller has entered the world. */

/* Tears down a doomed entity's descendants, youngest first, then the entity, and frees them. */
void hasa_bury(HasaWorld *world, HasaRow row);
/* Runs the `destroy` hooks of a part that holds `component`, or has been created as far as that ancestor. */
void hasa_destroy_part(HasaWorld *world, HasaRow row, size_t part, HasaTrait component);
/* Deactivates and destroys all of an entity's parts, unless it is hollow already. */
void hasa_hollow_out(HasaWorld *world, HasaRow row);

#endif
