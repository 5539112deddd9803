#include "core/fast_path.h"

#include "core/spawn.h"

/* The state's position, or HASA_NOT_FOUND, which it can also be for a state that the type has. */
static inline uint32_t guess_state(const HasaTable *table, HasaState state)
{
    HasaStateGuess guess = table->state_guesses[state % HASA_STATE_GUESSES];
    return guess.state == state ? guess.position : HASA_NOT_FOUND;
}

HasaEntity hasa_spawn(HasaWorld *world, HasaType type, const void *def, const void *common)
{
    HasaTable *table = type < world->head.schema->type_count ? world->tables[type] : NULL;
    if (HASA_UNLIKELY(!table || !table->has_plain_birth || !table->room || !hasa_may_spawn(world)))
        return hasa_spawn_in_general(world, type, def, common);
    if (!def)
        def = table->info->defaults;
    uint32_t state = guess_state(table, hasa_state_in_def(table->info, def));
    if (HASA_UNLIKELY(state == HASA_NOT_FOUND))
        return hasa_spawn_in_general(world, type, def, common);

    HasaRow row = hasa_take_place(world, table, (uint64_t)state << HASA_STATE_SHIFT);
    HasaEntity entity = hasa_handle(*hasa_tag(row));
    hasa_begin_birth(world);
    table->lifecycle->start(world, row, def, common ? common : def);
    hasa_end_birth(world, row);
    return entity;
}

/* Outside any scope, nothing waits for an entity and nothing forbids a change but to make more. */
HASA_ALWAYS_INLINE bool find_small(const HasaWorld *world, HasaEntity entity, HasaRow *row)
{
    return HASA_LIKELY(world->head.depth == 0) && hasa_find_at_home(world, entity, row) &&
           HASA_LIKELY(row->chunk->table->lifecycle);
}

HasaResult hasa_destroy(HasaWorld *world, HasaEntity entity)
{
    HasaRow row;
    if (!find_small(world, entity, &row) || HASA_UNLIKELY(world->has_kin))
        return hasa_destroy_in_general(world, entity);
    *hasa_tag(row) ^= HASA_TAG_LIVE | HASA_TAG_DOOMED;
    world->head.changes++;
    world->living--;
    row.chunk->table->living--;
    hasa_enter(world);
    row.chunk->table->lifecycle->end(world, row);
    hasa_free_cleared_entity(world, row);
    return hasa_leave(world);
}

HasaResult hasa_set_state(HasaWorld *world, HasaEntity entity, HasaState state)
{
    HasaRow row;
    if (!find_small(world, entity, &row))
        return hasa_set_state_in_general(world, entity, state);
    const HasaTable *table = row.chunk->table;
    const uint64_t *transitions = table->info->transitions;
    uint32_t from = hasa_state_position(*hasa_tag(row)), to = guess_state(table, state);
    if (HASA_UNLIKELY(to == HASA_NOT_FOUND || (transitions && !(transitions[from] >> to & 1))))
        return hasa_set_state_in_general(world, entity, state);
    *hasa_tag(row) ^= (uint64_t)(from ^ to) << HASA_STATE_SHIFT;
    world->head.changes++;
    hasa_enter(world);
    return table->lifecycle->change(world, row, from);
}
