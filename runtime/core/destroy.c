#include "core/destroy.h"

#include "core/activation.h"
#include "core/addon.h"

/* Dooming */

HASA_ALWAYS_INLINE void mark_doomed(HasaWorld *world, uint32_t index)
{
    world->head.entries[index] |= HASA_ENTRY_STALE | HASA_ENTRY_DOOMED;
    world->head.changes++;
}

HASA_ALWAYS_INLINE void uncount(HasaWorld *world, HasaRow row)
{
    world->living--;
    row.chunk->table->living--;
}

/* Only the outermost call goes through the list; one that an add-on makes meanwhile only adds to it. */
static void tell_of_doom(HasaWorld *world, uint32_t index)
{
    HasaDoomList *list = &world->doomed;
    if (!(world->head.entries[index] & HASA_ENTRY_TIED) || !list->next)
        return;
    bool is_outermost = list->first == 0;
    *(is_outermost ? &list->first : &list->next[list->last]) = index;
    list->next[index] = 0;
    list->last = index;
    for (; is_outermost && list->first; list->first = list->next[list->first])
        for (const HasaAddonState *state = world->first_addon; state; state = state->next)
            if (state->addon->doomed)
                state->addon->doomed(world, list->first);
}

/* A row that a parallel method has changed would otherwise be taken for one that it has destroyed. */
static void doom_without_telling(HasaWorld *world, uint32_t index)
{
    HasaRow row = hasa_row_of_index(world, index);
    mark_doomed(world, index);
    hasa_row_put(row, HASA_WORD_LISTED, false);
    hasa_row_put(row, HASA_WORD_TOUCHED, false);
    if (!hasa_is_parallel(world))
        uncount(world, row);
}

void hasa_doom_along(HasaWorld *world, uint32_t index)
{
    doom_without_telling(world, index);
    tell_of_doom(world, index);
}

void hasa_doom(HasaWorld *world, uint32_t index)
{
    if (hasa_stays(world, index))
        return;
    doom_without_telling(world, index);
    hasa_enqueue(world, index);
    if (!hasa_is_parallel(world))
        tell_of_doom(world, index);
}

void hasa_finish_touched(HasaWorld *world, HasaRow row)
{
    uint32_t index = hasa_owner(row);
    hasa_row_put(row, HASA_WORD_TOUCHED, false);
    hasa_enqueue(world, index);
    if (hasa_is_doomed(world, index)) {
        uncount(world, row);
        tell_of_doom(world, index);
    }
}

/* Burying */

void hasa_destroy_part(HasaWorld *world, HasaRow row, size_t part, HasaTrait component)
{
    hasa_run_exit_hook(world, row, part, hasa_component_info(world, component)->destroy);
}

static HasaResult keep_row(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index)
{
    (void)world;
    (void)chunk;
    (void)entry;
    (void)index;
    return HASA_OK;
}

void hasa_hollow_out(HasaWorld *world, HasaRow row)
{
    if (hasa_row_has(row, HASA_WORD_HOLLOW))
        return;
    bool asleep = hasa_row_has(row, HASA_WORD_ASLEEP);
    hasa_row_put(row, HASA_WORD_HOLLOW, true);
    row.chunk->table->lifecycle.end(world, row.chunk, *hasa_row_entry(world, row), hasa_owner(row), keep_row);
    hasa_row_put(row, HASA_WORD_ASLEEP, asleep);
}

static void untie(HasaWorld *world, uint32_t index)
{
    if (!(world->head.entries[index] & HASA_ENTRY_TIED))
        return;
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (state->addon->freed)
            state->addon->freed(world, index);
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (state->record_size)
            memset(hasa_record(state, index), 0, state->record_size);
}

/* An index that is still in the queue is freed when it comes out, so that it is never there twice. */
HASA_ALWAYS_INLINE void end_generation(HasaWorld *world, uint32_t index, HasaIndexEntry entry)
{
    HasaIndexEntry next = (entry & HASA_GENERATION_MASK) + (UINT64_C(1) << HASA_GENERATION_SHIFT);
    bool is_spent = next > HASA_GENERATION_MASK;
    if (HASA_UNLIKELY(is_spent || entry & HASA_ENTRY_QUEUED)) {
        world->head.entries[index] =
            (is_spent ? HASA_ENTRY_RETIRED : HASA_ENTRY_STALE | next) | (entry & HASA_ENTRY_QUEUED);
        return;
    }
    world->head.entries[index] = HASA_ENTRY_STALE | next;
    hasa_free_index(world, index);
}

/* For one that is not tied and has no containers. */
static inline HasaResult free_plain(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry, uint32_t index)
{
    hasa_free_cleared_row((HasaRow){chunk, hasa_number_in_chunk(entry)});
    end_generation(world, index, entry);
    return HASA_OK;
}

static HASA_FLATTEN HasaResult free_plain_and_leave(HasaWorld *world, HasaChunk *chunk, HasaIndexEntry entry,
                                                    uint32_t index)
{
    free_plain(world, chunk, entry, index);
    return hasa_leave(world);
}

void hasa_bury_alone(HasaWorld *world, uint32_t index)
{
    HasaRow row = hasa_row_of_index(world, index);
    hasa_hollow_out(world, row);
    untie(world, index);
    hasa_discard_row(world, row);
    end_generation(world, index, world->head.entries[index]);
}

static HASA_NEVER_INLINE void bury_slow(HasaWorld *world, uint32_t index)
{
    const HasaAddonState *state = world->head.entries[index] & HASA_ENTRY_TIED ? world->first_addon : NULL;
    for (; state; state = state->next)
        if (state->addon->bury && state->addon->bury(world, index))
            return;
    hasa_bury_alone(world, index);
}

void hasa_bury(HasaWorld *world, uint32_t index)
{
    HasaIndexEntry entry = world->head.entries[index];
    HasaRow row = hasa_row_at(world, entry);
    const HasaTable *table = row.chunk->table;
    if (HASA_UNLIKELY(entry & HASA_ENTRY_TIED || table->has_containers || hasa_row_has(row, HASA_WORD_HOLLOW)))
        bury_slow(world, index);
    else
        table->lifecycle.end(world, row.chunk, entry, index, free_plain);
}

void hasa_unplace(HasaWorld *world, uint32_t index)
{
    HasaRow row = hasa_row_of_index(world, index);
    untie(world, index);
    uncount(world, row);
    hasa_discard_row(world, row);
    HasaIndexEntry *entry = &world->head.entries[index];
    *entry = HASA_ENTRY_STALE | (*entry & (HASA_GENERATION_MASK | HASA_ENTRY_QUEUED));
    if (!(*entry & HASA_ENTRY_QUEUED))
        hasa_free_index(world, index);
}

/* Calls */

static HASA_NEVER_INLINE HasaResult destroy_slow(HasaWorld *world, HasaEntity entity)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_DESTROY, "hasa_destroy", &row);
    if (result != HASA_OK)
        return result;
    if (world->head.depth) {
        hasa_doom(world, hasa_index(entity));
        return HASA_OK;
    }
    hasa_enter(world);
    hasa_doom_along(world, hasa_index(entity));
    hasa_bury(world, hasa_index(entity));
    return hasa_leave(world);
}

static HASA_NEVER_INLINE HasaResult destroy_later(HasaWorld *world, HasaEntity entity, HasaIndexEntry entry)
{
    if (hasa_may_refuse(world))
        return destroy_slow(world, entity);
    HasaRow row = hasa_row_at(world, entry);
    mark_doomed(world, hasa_index(entity));
    hasa_push_waiting(world, hasa_index(entity));
    uncount(world, row);
    hasa_row_put(row, HASA_WORD_LISTED, false);
    return HASA_OK;
}

HasaResult hasa_destroy(HasaWorld *world, HasaEntity entity)
{
    HasaIndexEntry entry;
    if (!hasa_living_entry(world, entity, &entry) || HASA_UNLIKELY(entry & HASA_ENTRY_TIED))
        return destroy_slow(world, entity);
    if (world->head.depth)
        return destroy_later(world, entity, entry);
    HasaRow row = hasa_row_at(world, entry);
    const HasaTable *table = row.chunk->table;
    if (HASA_UNLIKELY(table->has_containers))
        return destroy_slow(world, entity);
    mark_doomed(world, hasa_index(entity));
    uncount(world, row);
    world->head.depth = 1;
    return table->lifecycle.end(world, row.chunk, entry, hasa_index(entity), free_plain_and_leave);
}

/* Ends the defer scopes that are open, or that a hook has left open. */
static HasaResult close_scopes(HasaWorld *world)
{
    world->scopes = world->head.depth = 0;
    return hasa_settle(world);
}

/* Open defer scopes stay open, though what waits in them settles first. */
HasaResult hasa_destroy_entities(HasaWorld *world, HasaReason reason, bool only_with_hooks)
{
    uint32_t scopes = world->scopes;
    HasaReason outer = world->reason;
    world->modes |= HASA_MODE_CLOSING;
    HasaResult result = close_scopes(world);
    world->reason = reason;
    for (size_t type = 1; type < world->table_capacity; type++) {
        const HasaTable *table = world->tables[type];
        if (!table || (only_with_hooks && !table->has_exit_hooks))
            continue;
        for (HasaRow row = {NULL, 0}; hasa_next_except(table, &row, world->staying, HASA_WORD_STAYS);) {
            if (hasa_destroy(world, hasa_row_entity(world, row)) == HASA_RUNAWAY)
                result = HASA_RUNAWAY;
            if (world->scopes)
                close_scopes(world);
        }
    }
    world->reason = outer;
    world->modes &= ~(uint32_t)HASA_MODE_CLOSING;
    world->scopes = world->head.depth = scopes;
    return result;
}
