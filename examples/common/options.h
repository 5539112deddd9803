/* The command line that all the games take. */
#ifndef EXAMPLES_COMMON_OPTIONS_H
#define EXAMPLES_COMMON_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct Options {
    bool help, headless, watch;
    uint32_t frames; /* 0 if not given */
    uint32_t seed;
    const char *screenshot; /* NULL if not given */
} Options;

/* False after a message. */
bool options_read(Options *options, const char *game, int count, char **arguments);
void options_print_usage(FILE *out, const char *game);

#endif
