/* Memory for events. Each stays where it is until it is released, and a block is used again once all of its are. */
#ifndef HASA_EVENTS_EVENT_MEMORY_H
#define HASA_EVENTS_EVENT_MEMORY_H

#include "hasa.h"

typedef struct HasaEventBlock HasaEventBlock;

enum { HASA_EVENT_BLOCK_SIZES = 16 };

typedef struct HasaEventMemory {
    HasaEventBlock *current;
    HasaEventBlock *spare[HASA_EVENT_BLOCK_SIZES]; /* each size is twice the one before */
} HasaEventMemory;

/* Gives bytes that are aligned for a uint64_t and a pointer, and the block that they lie in; or NULL. */
void *hasa_take_event_memory(HasaWorld *world, HasaEventMemory *memory, size_t size, HasaEventBlock **block);
void hasa_return_event_memory(HasaEventMemory *memory, HasaEventBlock *block);
/* All that was taken has been returned. */
void hasa_free_event_memory(HasaWorld *world, HasaEventMemory *memory);

#endif
