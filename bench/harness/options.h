/* The command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "bench.h"

/* EnTT's default handle has room for little more than a million. */
enum { MIN_ENTITIES = 100, MAX_ENTITIES = 1000000, MAX_SIZES = 8, MAX_ROUNDS = 99 };

typedef enum { AS_TABLE, AS_TSV, AS_CHECKSUMS, AS_OPERATIONS } Format;

typedef struct {
    const char *workloads; /* names between commas, or NULL for all */
    const char *contenders;
    uint32_t sizes[MAX_SIZES];
    uint32_t size_count;
    uint32_t rounds; /* 0 leaves it to the size */
    uint32_t effort; /* a run repeats its workload until it has touched about this many entities */
    Format format;
    bool quick;
    bool cpu_time;
    bool help;
} Options;

/* False, after a message on standard error, if the arguments are wrong. The options borrow from argv. */
bool parse_options(Options *options, int argc, char **argv);
void print_help(void);

bool is_large(uint32_t size);
bool is_memory(const char *workload);
uint32_t rounds_at(const Options *options, uint32_t size);
/* Whether --quick cuts this size short. */
bool hurries(const Options *options, uint32_t size);
bool wants_workload(const Options *options, const char *name);
bool wants_contender(const Options *options, const Entry *entry);

#endif
