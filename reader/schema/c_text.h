/* Checks the two pieces of a schema that are pasted into C as they stand. */
#ifndef HASA_SCHEMA_C_TEXT_H
#define HASA_SCHEMA_C_TEXT_H

#include "base/arena.h"

#include <stdbool.h>

/* Whether the text names a type that can be assigned: `cpVect`, `unsigned long`, `const struct Sprite *`. */
bool hasa_is_c_type(Arena *arena, const char *text);
/* Whether the text can stand between the quotes or angle brackets of an #include. */
bool hasa_is_include_path(const char *text);

#endif
