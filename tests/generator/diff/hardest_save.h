/* Writes, from a model alone, the saves that between them hold all that a game of that schema could save. */
#ifndef HASA_TESTS_DIFF_HARDEST_SAVE_H
#define HASA_TESTS_DIFF_HARDEST_SAVE_H

#include "schema/model.h"

/* That is enough for a schema with up to this many names of each kind, two slots in a type and no children. */
enum { HARDEST_SAVE_COUNT = 8 };

/* `variant` is below HARDEST_SAVE_COUNT. */
const char *hardest_save(Arena *arena, const Model *model, size_t variant);

#endif
