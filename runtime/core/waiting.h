/* What waits until the outermost call ends. Entities settle first, in the order in which they were first changed.
 * Whenever none waits, the next plug, unplug or morph happens. */
#ifndef HASA_WAITING_H
#define HASA_WAITING_H

#include "core/rows.h"

/* Outside a parallel method, the same as hasa_enqueue. */
HASA_ALWAYS_INLINE void hasa_push_waiting(HasaWorld *world, uint32_t index)
{
    HasaQueue *queue = &world->queue;
    if (world->head.entries[index] & HASA_ENTRY_QUEUED)
        return;
    world->head.entries[index] |= HASA_ENTRY_QUEUED;
    world->head.unsettled = true;
    if (HASA_LIKELY(queue->tail - queue->head < queue->capacity))
        queue->items[queue->tail++ & (queue->capacity - 1)] = index;
    else
        queue->overflowed = true;
}

/* Has an entity settled later. It needs no memory. */
void hasa_enqueue(HasaWorld *world, uint32_t index);

/* A plug, an unplug or a morph. A plug's value follows it. */
typedef struct HasaCommand {
    /* Carries out and pops this command, which is first in line, and perhaps others after it, up to `most` in all. It
     * gives how many. The caller has entered the world. */
    size_t (*run)(HasaWorld *world, size_t most);
    HasaEntity entity;
    uint32_t size;       /* with the value, and padding to a multiple of 8 */
    HasaTrait component; /* a plug's; otherwise 0 */
    uint8_t slot;
    union {
        uint32_t value_size;
        struct {
            uint32_t location; /* of the row that it has reserved */
            uint32_t children; /* from HasaChildOps */
        } morph;
    };
} HasaCommand;

bool hasa_grow_commands(HasaWorld *world, size_t size);

/* Gives the place for one more command and its value, with `size` set; or NULL, with no report. Any other command can
 * move it. It waits only from hasa_push_command on. */
HASA_ALWAYS_INLINE HasaCommand *hasa_reserve_command(HasaWorld *world, size_t value_size)
{
    HasaCommands *commands = &world->commands;
    size_t size = hasa_align_up(sizeof(HasaCommand) + value_size, 8);
    if (HASA_UNLIKELY(commands->capacity - commands->end < size) && !hasa_grow_commands(world, size))
        return NULL;
    HasaCommand *command = (HasaCommand *)(void *)(commands->bytes + commands->end);
    command->size = (uint32_t)size;
    return command;
}

static inline void hasa_push_command(HasaWorld *world, const HasaCommand *reserved)
{
    world->commands.end += reserved->size;
    world->commands.count++;
    world->head.unsettled = true;
}

static inline HasaCommand *hasa_first_command(const HasaWorld *world)
{
    return (HasaCommand *)(void *)(world->commands.bytes + world->commands.head);
}

static inline void hasa_pop_command(HasaWorld *world)
{
    HasaCommands *commands = &world->commands;
    commands->head += hasa_first_command(world)->size;
    if (--commands->count == 0)
        commands->head = commands->end = 0;
}

/* A row that a morph has reserved takes the changes that are made to its entity meanwhile. It has no owner yet, and
 * keeps the position of its state in that place instead, with these flags. */
enum {
    HASA_PENDING_STATE = 63,
    HASA_PENDING_STATE_SET = 64,    /* by hasa_set_state, so hasa_state gives it already */
    HASA_PENDING_ENABLED_SET = 128, /* for some part, by hasa_set_enabled; the part's `active` bit says which */
};

static inline uint32_t *hasa_pending(HasaRow reserved)
{
    return &reserved.chunk->owners[reserved.number];
}

/* Destroying an entity drops its morphs, and the changes that follow them. */
static inline bool hasa_is_morphing(const HasaWorld *world, HasaEntity entity)
{
    return (world->head.entries[hasa_index(entity)] & (HASA_ENTRY_MORPHING | HASA_ENTRY_STALE)) == HASA_ENTRY_MORPHING;
}

static inline HasaRow hasa_row_to_change(const HasaWorld *world, HasaEntity entity, HasaRow row)
{
    return hasa_is_morphing(world, entity) ? hasa_latest_row(world, hasa_index(entity)) : row;
}

#endif
