/* `_all` calls: a stretch of rows at a time, one part after another. */
#ifndef HASA_STRETCH_H
#define HASA_STRETCH_H

#include "core/rows.h"

/* Runs a method on the group's parts in at most `row_count` rows, which start at the start of a page. */
void hasa_run_stretch(HasaWorld *world, const HasaGroup *group, HasaRow first, size_t row_count, HasaPassRunner run,
                      const void *arguments);

#endif
