/* The hasa command, as a function. */
#ifndef HASA_CLI_CLI_H
#define HASA_CLI_CLI_H

#include "base/arena.h"

#include <stdio.h>

typedef enum ExitStatus {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, /* the input is wrong, or the system refused something */
    STATUS_MISUSED = 2,
} ExitStatus;

ExitStatus hasa_main(int argc, const char *const *argv, FILE *out, FILE *err);
/* The same, with its memory from an arena that the caller frees. */
ExitStatus hasa_main_in(Arena *arena, int argc, const char *const *argv, FILE *out, FILE *err);

#endif
