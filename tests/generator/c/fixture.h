/* What the tests of C's spelling share. */
#ifndef HASA_TESTS_C_FIXTURE_H
#define HASA_TESTS_C_FIXTURE_H

#include "c/spelling.h"

/* Loads a schema and checks its C names. `spelling` may be NULL. Gives all messages, or "". */
const char *check_schema(Arena *arena, const char *path, const char *yaml, Spelling *spelling);
/* A file's text, in the arena. */
const char *file_text(Arena *arena, const char *path);

#endif
