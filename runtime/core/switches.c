/* Restarts, enabled flags, conditions and sleep.
 * While a morph waits, changes go to the row that it has reserved. */
#include "core/activation.h"

HASA_ALWAYS_INLINE HasaResult settle_change(HasaWorld *world, HasaRow row, uint32_t index)
{
    world->head.changes++;
    if (world->head.depth) {
        hasa_enqueue(world, index);
        return HASA_OK;
    }
    hasa_enter(world);
    if (HASA_UNLIKELY(world->head.entries[index] & HASA_ENTRY_RESTART))
        hasa_reconcile(world, row);
    else
        row.chunk->table->lifecycle.reconcile(world, row.chunk, world->head.entries[index], index, false);
    return hasa_leave(world);
}

static HasaResult follow_switch(HasaWorld *world, HasaRow row)
{
    hasa_update_blocked(world, row);
    return settle_change(world, row, hasa_owner(row));
}

HasaResult hasa_refresh_conditions(HasaWorld *world, uint32_t index)
{
    if (!hasa_is_living(world, index) || hasa_stays(world, index))
        return HASA_OK;
    const HasaRow row = hasa_row_of_index(world, index);
    if (HASA_UNLIKELY(row.chunk->bank_count != 1))
        return follow_switch(world, row);
    const uint64_t held = hasa_held_conditions(world, index, row);
    HASA_ASSUME(row.chunk->bank_count == 1);
    HasaActor actor = hasa_any_actor(world, row, world->head.entries[index], 0);
    hasa_reblock(&actor, row.chunk->banks->conditional, held);
    return settle_change(world, row, index);
}

HasaResult hasa_restart_state(HasaWorld *world, HasaEntity entity)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, "hasa_restart_state", &row);
    if (result != HASA_OK || hasa_is_morphing(world, entity)) /* the morph will activate every part anew */
        return result;
    *hasa_row_entry(world, row) |= HASA_ENTRY_RESTART;
    return follow_switch(world, row);
}

bool hasa_is_active(const HasaWorld *world, HasaEntity entity, HasaPart part)
{
    HasaRow row = hasa_find_living(world, entity);
    uint32_t position = row.chunk ? hasa_part_position(row.chunk->table, part) : HASA_NOT_FOUND;
    return position != HASA_NOT_FOUND && hasa_row_has(row, HASA_WORD_ACTIVE + position);
}

bool hasa_is_enabled(const HasaWorld *world, HasaEntity entity, HasaPart part)
{
    HasaRow row = hasa_find_readable(world, entity);
    if (!row.chunk)
        return false;
    HasaRow latest = hasa_row_to_change(world, entity, row);
    uint32_t position = hasa_part_position(latest.chunk->table, part);
    if (position != HASA_NOT_FOUND && hasa_row_has(latest, HASA_WORD_ACTIVE + position))
        row = latest;
    position = hasa_part_position(row.chunk->table, part);
    return position != HASA_NOT_FOUND && !hasa_is_disabled(row, position);
}

HasaResult hasa_set_enabled(HasaWorld *world, HasaEntity entity, HasaPart part, bool enabled)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, "hasa_set_enabled", &row);
    if (result != HASA_OK)
        return result;
    row = hasa_row_to_change(world, entity, row);
    const HasaTable *table = row.chunk->table;
    uint32_t position = hasa_part_position(table, part);
    if (position == HASA_NOT_FOUND)
        return hasa_fail_unknown(world, "hasa_set_enabled", table->info, "part", world->head.schema->parts, part);
    bool was_enabled = !hasa_is_disabled(row, position);
    hasa_put_disabled(row, position, !enabled);
    if (!hasa_is_morphing(world, entity))
        return was_enabled == enabled ? HASA_OK : follow_switch(world, row);
    *hasa_pending(row) |= HASA_PENDING_ENABLED_SET;
    hasa_row_put(row, HASA_WORD_ACTIVE + position, true);
    return HASA_OK;
}

bool hasa_has_condition(const HasaWorld *world, HasaEntity entity, HasaCondition condition)
{
    HasaRow row = hasa_find_readable(world, entity);
    if (!row.chunk)
        return false;
    row = hasa_row_to_change(world, entity, row);
    const HasaTypeInfo *type = row.chunk->table->info;
    uint32_t position = hasa_position(type->conditions, type->condition_count, condition);
    return position != HASA_NOT_FOUND && hasa_held_conditions(world, hasa_index(entity), row) >> position & 1;
}

static HasaResult count_grant(HasaWorld *world, HasaEntity entity, HasaCondition condition, bool grant)
{
    const char *call = grant ? "hasa_grant" : "hasa_revoke";
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, call, &row);
    if (result != HASA_OK)
        return result;
    row = hasa_row_to_change(world, entity, row);
    const HasaTypeInfo *type = row.chunk->table->info;
    uint32_t position = hasa_position(type->conditions, type->condition_count, condition);
    if (position == HASA_NOT_FOUND)
        return hasa_fail_unknown(world, call, type, "condition", world->head.schema->conditions, condition);
    uint16_t *grants = &hasa_grants(row)[position], before = *grants;
    if (grant && before == UINT16_MAX)
        return hasa_fail(world, HASA_LIMIT, "%s: this %s already holds '%s' %u times", call, type->name,
                         hasa_condition_name(world, condition), (unsigned)before);
    if (!grant && before == 0)
        return hasa_fail(world, HASA_BAD_CALL, "%s: this %s does not hold '%s'%s", call, type->name,
                         hasa_condition_name(world, condition),
                         hasa_has_condition(world, entity, condition) ? " by a grant, only through a relation" : "");
    *grants = (uint16_t)(grant ? before + 1 : before - 1);
    return (before && *grants) || hasa_is_morphing(world, entity) ? HASA_OK
                                                                  : hasa_refresh_conditions(world, hasa_index(entity));
}

HasaResult hasa_grant(HasaWorld *world, HasaEntity entity, HasaCondition condition)
{
    return count_grant(world, entity, condition, true);
}

HasaResult hasa_revoke(HasaWorld *world, HasaEntity entity, HasaCondition condition)
{
    return count_grant(world, entity, condition, false);
}

bool hasa_is_asleep(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_find_readable(world, entity);
    return row.chunk && hasa_row_has(row, HASA_WORD_ASLEEP);
}

HasaResult hasa_set_asleep(HasaWorld *world, HasaEntity entity, bool asleep)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, "hasa_set_asleep", &row);
    if (result == HASA_OK && hasa_row_has(row, HASA_WORD_ASLEEP) != asleep) {
        hasa_row_put(row, HASA_WORD_ASLEEP, asleep);
        world->head.changes++;
    }
    return result;
}
