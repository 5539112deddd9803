/* The slow paths of the accessors. */
#include "core/rows.h"
#include "relations/family.h"

bool hasa_alive(const HasaWorld *world, HasaEntity entity)
{
    return hasa_find_living(world, entity).chunk != NULL;
}

HasaType hasa_type(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_find_readable(world, entity);
    return row.chunk ? row.chunk->table->type : 0;
}

HasaRow hasa_search_living(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_search_present(world, entity);
    return row.chunk && *hasa_tag(row) & HASA_TAG_LIVE ? row : (HasaRow){NULL, 0};
}

static bool is_departing(const HasaWorld *world, HasaEntity entity)
{
    for (const HasaDeparture *departure = world->head.departure; departure; departure = departure->outer)
        for (uint32_t index = hasa_index(departure->entity.bits); index; index = hasa_parent_index(world, index))
            if (index == hasa_index(entity.bits))
                return true;
    return false;
}

HasaRow hasa_search_readable(const HasaWorld *world, HasaEntity entity)
{
    HasaRow row = hasa_search_present(world, entity);
    return row.chunk && (*hasa_tag(row) & (HASA_TAG_LIVE | HASA_TAG_MOURNING) || is_departing(world, entity))
               ? row
               : (HasaRow){NULL, 0};
}

/* `among` is a word per part, or NULL for all parts. */
static void *first_holding(const HasaWorld *world, HasaRow row, const HasaGroup *group, const uint64_t *among)
{
    for (size_t i = 0; i < group->count; i++) {
        const HasaMember *member = &row.chunk->members[group->parts[i]];
        if (among && !(among[group->parts[i]] & hasa_bit(row)))
            continue;
        if (member->component || hasa_has_trait(world->head.schema, *hasa_occupant(row, member), group->trait))
            return hasa_cell(row, member->column);
    }
    return NULL;
}

void *hasa_search_component(const HasaWorld *world, HasaEntity entity, HasaTrait component)
{
    HasaRow row = hasa_find_readable(world, entity);
    return row.chunk ? first_holding(world, row, hasa_find_group(row.chunk, component), NULL) : NULL;
}

void *hasa_search_active(const HasaWorld *world, HasaRow row, const HasaGroup *group)
{
    return first_holding(world, row, group, hasa_active_words(row));
}

void *hasa_component_at(const HasaWorld *world, HasaEntity entity, HasaPart part, HasaTrait component)
{
    HasaRow row = hasa_find_readable(world, entity);
    uint32_t position = row.chunk ? hasa_part_position(row.chunk->table, part) : HASA_NOT_FOUND;
    if (position == HASA_NOT_FOUND)
        return NULL;
    const HasaMember *member = &row.chunk->members[position];
    bool fits = hasa_has_trait(world->head.schema, hasa_component_of(row, member), component);
    return fits ? hasa_cell(row, member->column) : NULL;
}
