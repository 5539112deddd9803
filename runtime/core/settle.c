/* Carries out what waits, within a budget that ends hooks which keep setting each other off. */
#include "core/activation.h"
#include "core/destroy.h"

enum {
    /* Settling is cut short after this many rounds, plus some for each entity that it started with... */
    BASE_ROUNDS = 10000,
    ROUNDS_PER_ENTITY = 4,
    /* ...or after this many steps, plus some for each entity that there has been. */
    BASE_STEPS = 100000,
    STEPS_PER_ENTITY = 64,
};

static HASA_NEVER_INLINE void settle_unusual(HasaWorld *world, uint32_t index, HasaIndexEntry entry)
{
    if (!(entry & HASA_ENTRY_STALE)) {
        hasa_row_put(hasa_row_at(world, entry), HASA_WORD_LISTED, true);
        hasa_reconcile(world, hasa_row_at(world, entry));
    } else if (entry != HASA_ENTRY_RETIRED) {
        hasa_free_index(world, index);
    }
}

/* Settles the first `count` in the queue. After an overflow, one may be there that has settled already. */
static HASA_NEVER_INLINE void settle_entities(HasaWorld *world, size_t count)
{
    HasaQueue *queue = &world->queue;
    for (; count; count--) {
        uint32_t index = queue->items[queue->head++ & (queue->capacity - 1)];
        HasaIndexEntry entry = world->head.entries[index] ^ HASA_ENTRY_QUEUED;
        if (HASA_UNLIKELY(entry & HASA_ENTRY_QUEUED))
            continue;
        world->head.entries[index] = entry;
        if (!(entry & (HASA_ENTRY_STALE | HASA_ENTRY_RESTART))) {
            HasaChunk *chunk = hasa_row_at(world, entry).chunk;
            chunk->table->lifecycle.reconcile(world, chunk, entry, index, true);
        } else if (HASA_LIKELY(entry & HASA_ENTRY_DOOMED)) {
            hasa_bury(world, index);
        } else {
            settle_unusual(world, index, entry);
        }
    }
}

/* Fills the empty queue from the entries that are flagged. */
static void refill_queue(HasaWorld *world, size_t *scan)
{
    HasaQueue *queue = &world->queue;
    if (*scan == 0)
        queue->overflowed = false;
    for (; *scan < world->head.entry_count; ++*scan) {
        if (queue->tail - queue->head == queue->capacity)
            return;
        if (world->head.entries[*scan] & HASA_ENTRY_QUEUED)
            queue->items[queue->tail++ & (queue->capacity - 1)] = (uint32_t)*scan;
    }
    *scan = 0;
}

static size_t waiting_count(const HasaWorld *world)
{
    return world->queue.tail - world->queue.head + world->commands.count;
}

/* A round is as many steps as were waiting when it began. Once the world is frozen, hooks can only destroy, so what
 * waits comes to an end and every rule still holds. */
HasaResult hasa_settle(HasaWorld *world)
{
    HasaQueue *queue = &world->queue;
    const size_t commands = world->commands.count;
    size_t peak = world->living + waiting_count(world), scan = 0;
    uint64_t rounds_left = BASE_ROUNDS + (uint64_t)ROUNDS_PER_ENTITY * peak, steps = 0;
    world->head.depth++;
    world->head.changes++;
    for (size_t left; (left = waiting_count(world)) || queue->overflowed || scan;) {
        left += left == 0;
        steps += left;
        for (size_t done; left; left -= done) {
            size_t queued = queue->tail - queue->head;
            if (queued) {
                done = queued < left ? queued : left;
                settle_entities(world, done);
            } else if (HASA_UNLIKELY(queue->overflowed || scan)) {
                refill_queue(world, &scan);
                peak = peak > world->head.entry_count ? peak : world->head.entry_count;
                break;
            } else if (!world->commands.count) {
                break;
            } else {
                done = hasa_first_command(world)->run(world, left);
            }
        }
        peak = peak > world->living + commands ? peak : world->living + commands;
        if (rounds_left-- == 0 || steps > BASE_STEPS + (uint64_t)STEPS_PER_ENTITY * peak)
            world->modes |= HASA_MODE_FROZEN;
    }
    world->head.depth--;
    world->head.unsettled = false;
    world->modes &= ~(uint32_t)HASA_MODE_FROZEN;
    bool ran_away = world->ran_away;
    world->ran_away = false;
    return ran_away ? HASA_RUNAWAY : HASA_OK;
}

HasaResult hasa_defer_begin(HasaWorld *world)
{
    if (hasa_is_parallel(world))
        return hasa_permit(world, NULL, HASA_CHANGE_SWITCH, "hasa_defer_begin");
    world->scopes++;
    hasa_enter(world);
    return HASA_OK;
}

HasaResult hasa_defer_end(HasaWorld *world)
{
    if (hasa_is_parallel(world))
        return hasa_permit(world, NULL, HASA_CHANGE_SWITCH, "hasa_defer_end");
    if (world->scopes == 0)
        return hasa_fail(world, HASA_BAD_CALL, "hasa_defer_end: no defer scope is open");
    world->scopes--;
    return hasa_leave(world);
}
