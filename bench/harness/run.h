/* A contender's world during one script, and the random picks that every contender gets alike. */
#ifndef BENCH_RUN_H
#define BENCH_RUN_H

#include "contender.h"
#include "mix.h"

typedef struct {
    Trial *trial;
    const Contender *contender;
    uint32_t entities;
    World *world;
    Order *roster;              /* every entity as it now is, by id */
    uint32_t *deck;             /* the ids, shuffled further by each pick */
    Order *batch;               /* what the last pick returned */
    Random random;              /* has the same seed for every contender */
    uint64_t hooks_not_counted; /* compaction may run as many as it needs */
} Run;

/* The operations that can be timed. A step does those that it has orders for, in this order, and then its ticks. */
typedef struct {
    Orders destroy, spawn, set_state, lookup, slot_call, slot_swap, morph;
    bool take_snapshot, restore_snapshot;
    uint32_t ticks;
} Step;

/* Prepares the roster. There is no world until open_world. */
void begin_run(Run *run, Trial *trial);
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

/* Both do a step and add what it read to the checksum. `measure_step` returns the nanoseconds that it took. */
void prepare(Run *run, const Step *step);
double measure_step(Run *run, const Step *step);

#endif
