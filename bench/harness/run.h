/* One contender's turn at one workload: its world, the random picks, and the stopwatch. */
#ifndef BENCH_RUN_H
#define BENCH_RUN_H

#include "contender.h"
#include "harness/scenes.h"
#include "mix.h"

#include <stdbool.h>

enum { MAX_SAMPLES = 200 };

typedef struct {
    const Contender *contender;
    Scene scene;
    uint32_t entities;
    uint32_t effort;
    bool cpu_time;
    bool hurried; /* takes fewer samples, and fewer entities into a sample or the checksum */
} RunDef;

typedef struct {
    RunDef def;
    World *world;
    Order *roster;  /* every entity as it now is, by id */
    uint32_t *deck; /* the ids, shuffled further by each pick */
    Order *batch;   /* what the last pick returned */
    Random random;  /* has the same seed for every contender */
    uint64_t checksum;
    uint64_t hooks_not_counted; /* compaction may run as many as it needs */
    double samples[MAX_SAMPLES];
    uint32_t sample_count;
} Run;

/* The operations that can be timed. A step does those that it has orders for, in this order, and then its ticks. */
typedef struct {
    Orders destroy, spawn, set_state, lookup, slot_call, slot_swap, morph;
    bool take_snapshot, restore_snapshot;
    uint32_t ticks;
} Step;

/* Prepares the roster. There is no world until open_world. */
void begin_run(Run *run, RunDef def);
void end_run(Run *run);

void open_world(Run *run);
/* Adds all that the world holds to the checksum, which no visiting order affects, and frees it. */
void close_world(Run *run);

/* The roster itself, in the order of the ids. */
Orders everyone(Run *run);
/* Copies of different entities' orders, in a random order. They last until the next pick. */
Orders pick(Run *run, uint32_t count);
/* Writes changed copies back to the roster. */
void remember(Run *run, Orders orders);

/* Both do a step and add what it read to the checksum. `measure` returns the nanoseconds that it took. */
void prepare(Run *run, const Step *step);
double measure(Run *run, const Step *step);
/* Adds a sample. The run's figure is the median of its samples. */
void record(Run *run, double nanoseconds, uint64_t operations);

/* How often to repeat a pass over all entities so that the run makes `weight` times its effort: at least once. */
uint32_t passes(const Run *run, uint32_t weight);

/* Sorts the values, of which there is at least one. */
double median(double *values, uint32_t count);

#endif
