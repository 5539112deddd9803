/* One workload at one size, run by each contender in interleaved rounds. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "harness/entries.h"
#include "harness/options.h"

typedef struct {
    const Entry *entry;
    double least, median; /* over the rounds, for each operation */
    uint64_t operations;  /* in one round */
    uint64_t checksum;
} Result;

typedef struct {
    const Workload *workload;
    uint32_t size;
    Result results[MAX_ENTRIES]; /* hasa first; of each contender, only the fastest variant */
    uint32_t count;
    bool agreed; /* every round of every variant gave one checksum */
} Race;

/* Names on standard error each contender whose checksum differs from the first one's. With `heat`, only the variants
 * that won that earlier race take part. */
Race run_race(const Options *options, const Workload *workload, uint32_t size, const Race *heat);

/* Prints a race. `first` says that no other has been printed. */
void report_race(Format format, const Race *race, bool first);

#endif
