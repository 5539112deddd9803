/* Lists that hold handles differ each time a scene is spawned, so they cannot be kept once each. Those of one file are
 * a batch, which the world holds while any of its values points into it. */
#ifndef HASA_YAML_BATCHES_H
#define HASA_YAML_BATCHES_H

#include "base/arena.h"
#include "hasa.h"

typedef struct Batch Batch;

/* Copies a list's items into *batch, which is made if it is NULL. Out of memory, it fails as `arena` does. */
void *hasa_batch_copy(HasaWorld *world, const Arena *arena, Batch **batch, const void *items, size_t size,
                      size_t item_size);
/* Lets go of the batches that nothing points into, if enough have gathered to be worth a search. Out of memory, it
 * fails as `arena` does. */
void hasa_sweep_batches(HasaWorld *world, Arena *arena);
/* After a load. `batch` may be NULL. */
void hasa_keep_only_batch(HasaWorld *world, const Batch *batch);

#endif
