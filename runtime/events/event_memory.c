#include "events/event_memory.h"

#include "core/world.h"

enum { SMALLEST_EVENT_BLOCK = 8192 };

struct HasaEventBlock {
    HasaEventBlock *next_spare;
    size_t size_class;
    size_t used;
    size_t events; /* that have not been returned */
    uint64_t words[];
};

static size_t event_block_size(size_t size_class)
{
    return (size_t)SMALLEST_EVENT_BLOCK << size_class;
}

static void spare_event_block(HasaEventMemory *memory, HasaEventBlock *block)
{
    block->next_spare = memory->spare[block->size_class];
    memory->spare[block->size_class] = block;
}

static bool start_event_block(HasaWorld *world, HasaEventMemory *memory, size_t size)
{
    size_t size_class = 0;
    while (event_block_size(size_class) < size)
        size_class++;
    assert(size_class < HASA_EVENT_BLOCK_SIZES);
    HasaEventBlock *block = memory->spare[size_class];
    if (block)
        memory->spare[size_class] = block->next_spare;
    else
        block = hasa_allocate(world, sizeof *block + event_block_size(size_class));
    if (!block)
        return false;
    *block = (HasaEventBlock){.size_class = size_class};
    if (memory->current && !memory->current->events)
        spare_event_block(memory, memory->current);
    memory->current = block;
    return true;
}

void *hasa_take_event_memory(HasaWorld *world, HasaEventMemory *memory, size_t size, HasaEventBlock **block)
{
    size = hasa_align_up(size, sizeof(uint64_t));
    bool fits = memory->current && size <= event_block_size(memory->current->size_class) - memory->current->used;
    if (!fits && !start_event_block(world, memory, size))
        return NULL;
    HasaEventBlock *current = *block = memory->current;
    void *bytes = (unsigned char *)current->words + current->used;
    current->used += size;
    current->events++;
    return bytes;
}

void hasa_return_event_memory(HasaEventMemory *memory, HasaEventBlock *block)
{
    if (--block->events)
        return;
    block->used = 0;
    if (block != memory->current)
        spare_event_block(memory, block);
}

void hasa_free_event_memory(HasaWorld *world, HasaEventMemory *memory)
{
    if (memory->current)
        spare_event_block(memory, memory->current);
    for (size_t size_class = 0; size_class < HASA_EVENT_BLOCK_SIZES; size_class++) {
        for (HasaEventBlock *block = memory->spare[size_class], *next; block; block = next) {
            next = block->next_spare;
            hasa_release(world, block, sizeof *block + event_block_size(size_class));
        }
    }
}
