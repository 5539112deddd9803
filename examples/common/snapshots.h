/* The latest moments of a world, to go back to. */
#ifndef EXAMPLES_COMMON_SNAPSHOTS_H
#define EXAMPLES_COMMON_SNAPSHOTS_H

#include "hasa.h"

enum { HISTORY_LENGTH = 300 };

/* A ring. All zero is an empty one. */
typedef struct History {
    HasaSnapshot *moments[HISTORY_LENGTH];
    int next, count;
} History;

/* Takes a snapshot into `*snapshot`, which may be NULL at first. False after a message. */
bool snapshot_keep(HasaWorld *world, HasaSnapshot **snapshot);

void history_remember(History *history, HasaWorld *world);
/* Puts the world back to the latest moment, and forgets that one. False if there is none. */
bool history_rewind(History *history, HasaWorld *world);
void history_free(History *history);

#endif
