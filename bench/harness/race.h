/* One workload at one size, run by each contender in interleaved rounds. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "harness/options.h"
#include "harness/workloads.h"

typedef struct {
    const Contender *contender;
    double least, median; /* over the rounds, in nanoseconds per operation */
    uint64_t checksum;
} Result;

typedef struct {
    const Workload *workload;
    uint32_t entities;
    Result results[MAX_CONTENDERS]; /* of each name, only the fastest variant */
    uint32_t count;
    bool agreed; /* every round of every variant gave one checksum */
} Race;

/* Names on standard error each contender whose checksum differs from the first one's. */
Race run_race(const Options *options, const Workload *workload, Contenders contenders, uint32_t entities);

#endif
