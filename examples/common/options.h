/* The command line that all the games take. */
#ifndef EXAMPLES_COMMON_OPTIONS_H
#define EXAMPLES_COMMON_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct NetworkOptions {
    const char *host, *join; /* "ADDRESS:PORT"; at most one is given, and a host's may be only the port */
    uint32_t delay;          /* in frames */
    uint32_t loss;           /* in percent */
} NetworkOptions;

typedef struct Options {
    bool help, headless, watch, inspect;
    uint32_t frames; /* 0 if not given */
    uint32_t seed;
    const char *screenshot; /* NULL if not given */
    NetworkOptions network;
} Options;

/* False after a message. */
bool options_read(Options *options, const char *game, bool has_network, int count, char **arguments);
void options_print_usage(FILE *out, const char *game, bool has_network);

#endif
