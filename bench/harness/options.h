/* The command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "contender.h"

#include <stdbool.h>

/* EnTT's default handle has room for little more than a million. */
enum { SMALL = 10000, LARGE = 1000000, MIN_ENTITIES = 100, MAX_ENTITIES = LARGE, MAX_SIZES = 8, MAX_ROUNDS = 99 };

typedef enum { AS_TABLE, AS_TSV, AS_CHECKSUMS } Format;

typedef struct {
    const char *workloads; /* names between commas, or NULL for all */
    const char *contenders;
    uint32_t sizes[MAX_SIZES];
    uint32_t size_count;
    uint32_t rounds;
    uint32_t effort; /* a run repeats its workload until it has touched about this many entities */
    Format format;
    bool quick;
    bool cpu_time;
    bool help;
} Options;

/* False, after a message on standard error, if the arguments are wrong. The options borrow from argv. */
bool parse_options(Options *options, int argc, char **argv);
void print_help(void);

/* Whether --quick cuts this size short. */
bool hurries(const Options *options, uint32_t entities);
bool wants_workload(const Options *options, const char *name);
bool wants_contender(const Options *options, const Contender *contender);

#endif
