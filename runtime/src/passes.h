/* `_all` calls: a page at a time, one part after another. */
#ifndef HASA_PASSES_H
#define HASA_PASSES_H

#include "rows.h"

/* Runs a method on the group's parts in the page that starts at `first`. */
void hasa_run_page(HasaWorld *world, const HasaGroup *group, HasaRow first, HasaPassRunner run, const void *arguments);

#endif
