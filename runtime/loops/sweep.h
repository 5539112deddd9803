/* What `_all` calls share with their parallel form and with traces. */
#ifndef HASA_LOOPS_SWEEP_H
#define HASA_LOOPS_SWEEP_H

#include "core/addon.h"
#include "hasa_passes.h"

typedef struct HasaTraceState {
    HasaAddonState base;
    HasaTrace trace;
} HasaTraceState;

/* Runs a method on the group's parts in some rows of `pass->chunk`. `from` is the first row of a word. */
void hasa_run_rows(HasaPass *pass, const HasaGroup *group, size_t from, size_t to, HasaPassRunner *run);

#endif
