/* A scene is a set of entity types, with the contenders that implement it. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "contender.h"

#include <stdio.h>

typedef enum { SWARM, STRATEGY, SNAPSHOT, PARALLEL } Scene;

enum { MAX_CONTENDERS = 5, STRATEGY_ENTITIES = 2000 };

typedef struct {
    const Contender *items[MAX_CONTENDERS];
    uint32_t count;
} Contenders;

/* Those that this build has. The one that ratios are taken for, `hasa`, comes first. */
Contenders contenders_of(Scene scene);

/* Says what this build lacks, and how to get it. */
void print_missing_contenders(FILE *out);

#endif
