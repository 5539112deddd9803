/* An entity's state. While a morph waits, a change goes to the row that it has reserved. */
#include "core/activation.h"

HasaState hasa_state(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_find_readable(world, entity);
    if (!row.chunk)
        return 0;
    HasaRow latest = hasa_row_to_change(world, entity, row);
    if (hasa_is_morphing(world, entity) && *hasa_pending(latest) & HASA_PENDING_STATE_SET)
        return latest.chunk->table->info->states[*hasa_pending(latest) & HASA_PENDING_STATE];
    return row.chunk->table->info->states[hasa_state_position(world->head.entries[hasa_index(entity)])];
}

HASA_ALWAYS_INLINE HasaIndexEntry replace_state(HasaWorld *world, uint32_t index, HasaIndexEntry entry, uint64_t state)
{
    world->head.changes++;
    return world->head.entries[index] = (entry & ~HASA_STATE_MASK) | state << HASA_STATE_SHIFT;
}

/* For a change whose hooks wait: the activated parts of one bank that it rules out, or back in, follow at once. */
HASA_ALWAYS_INLINE void follow_state(HasaRow row, size_t bank, uint32_t from, uint32_t to)
{
    HasaActor actor = hasa_any_actor(NULL, row, 0, bank);
    const uint32_t *suits = hasa_bank(&actor)->suits;
    hasa_flip_active(&actor, (suits[from] ^ suits[to]) & actor.activated & ~actor.blocked);
}

static HASA_NEVER_INLINE HasaResult set_state_slow(HasaWorld *world, HasaEntity entity, HasaState state)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_STATE, "hasa_set_state", &row);
    if (result != HASA_OK)
        return result;
    bool morphing = hasa_is_morphing(world, entity);
    row = hasa_row_to_change(world, entity, row);
    const HasaTable *table = row.chunk->table;
    const HasaTypeInfo *type = table->info;
    uint32_t from =
        morphing ? *hasa_pending(row) & HASA_PENDING_STATE : hasa_state_position(*hasa_row_entry(world, row));
    uint32_t to = hasa_state_in_table(table, state);
    if (to == HASA_NOT_FOUND)
        return hasa_fail_unknown(world, "hasa_set_state", type, "state", world->head.schema->states, state);
    if (from != to && type->transitions && !(type->transitions[from] >> to & 1))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_set_state: %s has no transition from '%s' to '%s'", type->name,
                         hasa_state_name(world, type->states[from]), hasa_state_name(world, state));
    if (morphing)
        *hasa_pending(row) = (*hasa_pending(row) ^ from ^ to) | HASA_PENDING_STATE_SET;
    if (morphing || from == to)
        return HASA_OK;
    HasaIndexEntry entry = replace_state(world, hasa_index(entity), *hasa_row_entry(world, row), to);
    if (!world->head.depth)
        return table->lifecycle.change(world, row.chunk, entry, hasa_index(entity));
    for (size_t bank = 0; bank < table->bank_count; bank++)
        follow_state(row, bank, from, to);
    hasa_enqueue(world, hasa_index(entity));
    return HASA_OK;
}

static HASA_NEVER_INLINE HasaResult set_state_later(HasaWorld *world, HasaEntity entity, const HasaStateGuess *to,
                                                    HasaChunk *chunk, HasaIndexEntry entry)
{
    if (hasa_may_refuse(world) || HASA_UNLIKELY(entry & HASA_ENTRY_MORPHING || chunk->bank_count != 1))
        return set_state_slow(world, entity, to->state);
    replace_state(world, hasa_index(entity), entry, to->position);
    hasa_push_waiting(world, hasa_index(entity));
    HASA_ASSUME(chunk->bank_count == 1);
    follow_state((HasaRow){chunk, hasa_number_in_chunk(entry)}, 0, hasa_state_position(entry), to->position);
    return HASA_OK;
}

/* Outside any method, hook or defer scope, nothing waits for an entity and nothing forbids the change. */
HasaResult hasa_set_state(HasaWorld *world, HasaEntity entity, HasaState state)
{
    HasaIndexEntry entry;
    if (!hasa_living_entry(world, entity, &entry))
        return set_state_slow(world, entity, state);
    HasaChunk *chunk = hasa_row_at(world, entry).chunk;
    const HasaTable *table = chunk->table;
    const HasaStateGuess *to = &table->state_guesses[state % HASA_STATE_GUESSES];
    if (HASA_UNLIKELY(to->state != state))
        return set_state_slow(world, entity, state);
    if (HASA_UNLIKELY(!(to->follows >> hasa_state_position(entry) & 1))) {
        bool is_so = to->position == hasa_state_position(entry) && !world->modes && !(entry & HASA_ENTRY_MORPHING);
        return is_so ? HASA_OK : set_state_slow(world, entity, state);
    }
    if (world->head.depth)
        return set_state_later(world, entity, to, chunk, entry);
    entry = replace_state(world, hasa_index(entity), entry, to->position);
    return table->lifecycle.change(world, chunk, entry, hasa_index(entity));
}
