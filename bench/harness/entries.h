/* The workloads and contenders that this program was linked with. */
#ifndef BENCH_ENTRIES_H
#define BENCH_ENTRIES_H

#include "bench.h"

enum { MAX_WORKLOADS = 128, MAX_ENTRIES = 24 };

typedef struct {
    const char *name;
    uint32_t sizes[2]; /* 0 and 0 take the command line's */
    Entry entries[MAX_ENTRIES];
    uint32_t count;
} Workload;

/* In the order in which they were first entered. */
extern Workload workloads[MAX_WORKLOADS];
extern uint32_t workload_count;

/* NULL if there is none. */
Workload *find_workload(const char *name);

#endif
