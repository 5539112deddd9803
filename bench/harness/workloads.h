/* What is timed, and how fast hasa means to be. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "harness/run.h"

#include <stddef.h>

/* The most that hasa's time, divided by the peer's, may be at 10,000 and at 1,000,000 entities. */
typedef struct {
    const char *peer;
    double small, large;
} Target;

enum { MAX_TARGETS = 3 };

typedef struct {
    const char *name;
    Scene scene;
    void (*play)(Run *run); /* given an open world, which it leaves open; records at least one sample */
    Target targets[MAX_TARGETS];
    bool (*suits)(const Contender *contender); /* NULL: every contender of the scene takes part */
} Workload;

extern const Workload workloads[];
extern const size_t workload_count;

/* 0 where there is none. */
double target_of(const Workload *workload, const char *peer, uint32_t entities);

#endif
