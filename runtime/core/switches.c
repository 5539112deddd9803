/* What decides whether a part should be active: the state, its enabled flag and conditions. And sleep.
 * While a morph waits, changes go to the row that it has reserved. */
#include "core/activation.h"
#include "core/fast_path.h"

static bool is_same_row(HasaRow a, HasaRow b)
{
    return a.chunk == b.chunk && a.number == b.number;
}

static void put_state(HasaRow row, uint32_t position)
{
    *hasa_tag(row) = (*hasa_tag(row) & ~HASA_TAG_STATE_MASK) | (uint64_t)position << HASA_STATE_SHIFT;
}

/* Destroying an entity drops its morphs, and the changes that follow them. */
static HasaRow row_to_read(const HasaWorld *world, HasaRow row)
{
    return *hasa_tag(row) & HASA_TAG_LIVE ? hasa_latest_row(world, row) : row;
}

HasaState hasa_state(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_find_readable(world, entity);
    if (!row.chunk)
        return 0;
    HasaRow latest = row_to_read(world, row);
    if (*hasa_tag(latest) & HASA_TAG_STATE_SET)
        row = latest;
    return row.chunk->table->info->states[hasa_state_position(*hasa_tag(row))];
}

HasaResult hasa_set_state_in_general(HasaWorld *world, HasaEntity entity, HasaState state)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_STATE, "hasa_set_state", &row);
    if (result != HASA_OK)
        return result;
    HasaRow latest = hasa_latest_row(world, row);
    const HasaTable *table = latest.chunk->table;
    const HasaTypeInfo *type = table->info;
    uint32_t from = hasa_state_position(*hasa_tag(latest)), to = hasa_position(type->states, type->state_count, state);
    if (HASA_UNLIKELY(to == HASA_NOT_FOUND))
        return hasa_fail_unknown(world, "hasa_set_state", table->info, "state", world->head.schema->states, state);
    if (HASA_UNLIKELY(type->transitions) && from != to && !(type->transitions[from] >> to & 1))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_set_state: %s has no transition from '%s' to '%s'", type->name,
                         hasa_state_name(world, type->states[from]), hasa_state_name(world, state));
    put_state(latest, to);
    if (HASA_UNLIKELY(!is_same_row(latest, row))) {
        *hasa_tag(latest) |= HASA_TAG_STATE_SET;
        return HASA_OK;
    }
    return from == to ? HASA_OK : hasa_follow_change(world, row, table->switched);
}

HasaResult hasa_restart_state(HasaWorld *world, HasaEntity entity)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, "hasa_restart_state", &row);
    if (result != HASA_OK || *hasa_tag(row) & HASA_TAG_MORPHING) /* the morph will activate every part anew */
        return result;
    *hasa_tag(row) |= HASA_TAG_RESTART;
    return hasa_follow_change(world, row, row.chunk->table->switched);
}

bool hasa_is_active(const HasaWorld *world, HasaEntity entity, HasaPart part)
{
    HasaRow row = hasa_find_living(world, entity);
    uint32_t position = row.chunk ? hasa_part_position(row.chunk->table, part) : HASA_NOT_FOUND;
    return position != HASA_NOT_FOUND && hasa_active_words(row)[position] & hasa_bit(row);
}

bool hasa_is_enabled(const HasaWorld *world, HasaEntity entity, HasaPart part)
{
    HasaRow row = hasa_find_readable(world, entity);
    if (!row.chunk)
        return false;
    HasaRow latest = row_to_read(world, row);
    uint32_t position = hasa_part_position(latest.chunk->table, part);
    if (position != HASA_NOT_FOUND && hasa_leaving_words(latest)[position] & hasa_bit(latest))
        row = latest;
    position = hasa_part_position(row.chunk->table, part);
    return position != HASA_NOT_FOUND && !(hasa_disabled_words(row)[position] & hasa_bit(row));
}

HasaResult hasa_set_enabled(HasaWorld *world, HasaEntity entity, HasaPart part, bool enabled)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, "hasa_set_enabled", &row);
    if (result != HASA_OK)
        return result;
    HasaRow latest = hasa_latest_row(world, row);
    const HasaTable *table = latest.chunk->table;
    uint32_t position = hasa_part_position(table, part);
    if (position == HASA_NOT_FOUND)
        return hasa_fail_unknown(world, "hasa_set_enabled", table->info, "part", world->head.schema->parts, part);
    uint64_t *disabled = &hasa_disabled_words(latest)[position];
    bool was_enabled = !(*disabled & hasa_bit(latest));
    hasa_put_bit(disabled, hasa_bit(latest), !enabled);
    if (!is_same_row(latest, row)) {
        hasa_leaving_words(latest)[position] |= hasa_bit(latest);
        return HASA_OK;
    }
    HasaPartList only = {&table->all.items[position], 1};
    return was_enabled == enabled ? HASA_OK : hasa_follow_change(world, row, only);
}

bool hasa_has_condition(const HasaWorld *world, HasaEntity entity, HasaCondition condition)
{
    HasaRow row = hasa_find_readable(world, entity);
    if (!row.chunk)
        return false;
    row = row_to_read(world, row);
    const HasaTypeInfo *type = row.chunk->table->info;
    uint32_t position = hasa_position(type->conditions, type->condition_count, condition);
    return position != HASA_NOT_FOUND && hasa_conditions(row)->grants[position] > 0;
}

static HasaResult count_grant(HasaWorld *world, HasaEntity entity, HasaCondition condition, bool grant)
{
    const char *call = grant ? "hasa_grant" : "hasa_revoke";
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, call, &row);
    if (result != HASA_OK)
        return result;
    HasaRow latest = hasa_latest_row(world, row);
    const HasaTable *table = latest.chunk->table;
    uint32_t position = hasa_position(table->info->conditions, table->info->condition_count, condition);
    if (position == HASA_NOT_FOUND)
        return hasa_fail_unknown(world, call, table->info, "condition", world->head.schema->conditions, condition);
    HasaConditions *conditions = hasa_conditions(latest);
    uint16_t before = conditions->grants[position];
    if (grant && before == UINT16_MAX)
        return hasa_fail(world, HASA_LIMIT, "%s: this %s already holds '%s' %u times", call, table->info->name,
                         hasa_condition_name(world, condition), (unsigned)before);
    if (!grant && before == 0)
        return hasa_fail(world, HASA_BAD_CALL, "%s: this %s does not hold '%s'", call, table->info->name,
                         hasa_condition_name(world, condition));
    uint16_t after = (uint16_t)(grant ? before + 1 : before - 1);
    conditions->grants[position] = after;
    hasa_put_bit(&conditions->held, UINT64_C(1) << position, after > 0);
    if ((before > 0 && after > 0) || !is_same_row(latest, row))
        return HASA_OK;
    return hasa_follow_change(world, row, table->switched);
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
    return row.chunk && hasa_words(row)[HASA_WORD_ASLEEP] & hasa_bit(row);
}

HasaResult hasa_set_asleep(HasaWorld *world, HasaEntity entity, bool asleep)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, "hasa_set_asleep", &row);
    if (result == HASA_OK)
        hasa_put_bit(&hasa_words(row)[HASA_WORD_ASLEEP], hasa_bit(row), asleep);
    return result;
}
