/* Questions about entities and about the schema's names, and the slow paths of the accessors. */
#include "core/addon.h"

bool hasa_alive(const HasaWorld *world, HasaEntity entity)
{
    HasaIndexEntry entry;
    return hasa_living_entry(world, entity, &entry);
}

HasaType hasa_type(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_find_readable(world, entity);
    return row.chunk ? row.chunk->table->type : 0;
}

size_t hasa_count(const HasaWorld *world, HasaType type)
{
    if (type == 0)
        return world->living;
    size_t count = 0;
    const HasaTable *table = hasa_is_type(world, type) ? world->tables[type] : NULL;
    for (; table; table = world->head.schema->types[type].base ? NULL : table->next_variant)
        count += table->living;
    return count;
}

static bool is_departing(const HasaWorld *world, uint32_t index)
{
    for (const HasaDeparture *departure = world->head.departure; departure; departure = departure->outer)
        if (departure->index == index)
            return true;
    const HasaAddonState *state = world->head.entries[index] & HASA_ENTRY_TIED ? world->first_addon : NULL;
    for (; state; state = state->next)
        if (state->addon->is_readable && state->addon->is_readable(world, index))
            return true;
    return false;
}

HasaRow hasa_search_readable(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_find_present(world, entity);
    bool readable = row.chunk && (hasa_is_living(world, hasa_index(entity)) || is_departing(world, hasa_index(entity)));
    return readable ? row : (HasaRow){NULL, 0};
}

void *hasa_search_component(const HasaWorld *world, HasaEntity entity, HasaTrait component)
{
    HasaRow row = hasa_find_readable(world, entity);
    const HasaGroup *group = row.chunk ? hasa_find_group(row.chunk, component) : NULL;
    for (size_t i = 0; group && i < group->count; i++)
        if (hasa_has_trait(world->head.schema, hasa_component_of(row, group->parts[i]), component))
            return hasa_cell(row, group->parts[i]);
    return NULL;
}

void *hasa_component_at(const HasaWorld *world, HasaEntity entity, HasaPart part, HasaTrait component)
{
    HasaRow row = hasa_find_readable(world, entity);
    uint32_t position = row.chunk ? hasa_part_position(row.chunk->table, part) : HASA_NOT_FOUND;
    bool fits =
        position != HASA_NOT_FOUND && hasa_has_trait(world->head.schema, hasa_component_of(row, position), component);
    return fits ? hasa_cell(row, position) : NULL;
}

HasaReason hasa_hook_reason(const HasaWorld *world)
{
    return world->reason;
}

bool hasa_is_restoring(const HasaWorld *world)
{
    return world->reason >= HASA_REASON_COMPACT;
}

/* The schema */

const void *hasa_common_defaults(const HasaWorld *world, HasaType type)
{
    return hasa_is_type(world, type) ? hasa_type_defaults(world, type) : world->head.schema->common.defaults;
}

HasaType hasa_base_type(const HasaWorld *world, HasaType type)
{
    if (!hasa_is_type(world, type))
        return 0;
    HasaType base = world->head.schema->types[type].base;
    return base ? base : type;
}

static const char *name_in(HasaNames names, uint16_t number)
{
    return number < names.count ? names.items[number] : NULL;
}

HasaType hasa_type_find(const HasaWorld *world, const char *name)
{
    const HasaSchema *schema = world->head.schema;
    for (uint32_t type = 1; name && type < schema->type_count; type++)
        if (strcmp(schema->types[type].name, name) == 0)
            return (HasaType)type;
    return 0;
}

const char *hasa_type_name(const HasaWorld *world, HasaType type)
{
    const HasaSchema *schema = world->head.schema;
    return type < schema->type_count ? schema->types[type].name : NULL;
}

const char *hasa_state_name(const HasaWorld *world, HasaState state)
{
    return name_in(world->head.schema->states, state);
}

const char *hasa_part_name(const HasaWorld *world, HasaPart part)
{
    return name_in(world->head.schema->parts, part);
}

const char *hasa_condition_name(const HasaWorld *world, HasaCondition condition)
{
    return name_in(world->head.schema->conditions, condition);
}

const char *hasa_trait_name(const HasaSchema *schema, HasaTrait trait)
{
    if (trait < schema->component_count)
        return schema->components[trait].name;
    return schema->interfaces.items[trait - schema->component_count + 1];
}
