/* Finds the props of an entity's parts. */
#include "hasa_content.h"

#include "core/rows.h"

/* What a part holds if it is or extends `wanted`, which may be 0 for any component; else 0. */
static HasaTrait fitting_component(const HasaWorld *world, HasaRow row, uint32_t position, HasaTrait wanted)
{
    HasaTrait held = position == HASA_NOT_FOUND ? 0 : hasa_component_of(row, position);
    return !wanted || hasa_has_trait(world->head.schema, held, wanted) ? held : 0;
}

static const void *props_in_row(const HasaWorld *world, HasaRow row, uint32_t position, HasaTrait held)
{
    return hasa_part_props(world->head.schema, row.chunk->props, &row.chunk->table->info->parts[position], held);
}

static uint32_t position_in_row(HasaRow row, HasaPart part)
{
    return row.chunk ? hasa_part_position(row.chunk->table, part) : HASA_NOT_FOUND;
}

const void *hasa_props_at(const HasaWorld *world, HasaEntity entity, HasaPart part, HasaTrait component)
{
    HasaRow row = hasa_find_readable(world, entity);
    uint32_t position = position_in_row(row, part);
    if (HASA_LIKELY(position != HASA_NOT_FOUND && hasa_column(row.chunk, position)->component == component))
        return hasa_column(row.chunk, position)->props;
    HasaTrait held = fitting_component(world, row, position, component);
    return held ? props_in_row(world, row, position, held) : NULL;
}

const void *hasa_props_near(const HasaWorld *world, HasaEntity entity, HasaPart part, HasaTrait component)
{
    const void *props = hasa_props_at(world, entity, part, component);
    HasaRow row = hasa_find_readable(world, entity);
    if (props || !row.chunk)
        return props;
    const HasaGroup *group = hasa_find_group(row.chunk, component);
    for (size_t i = 0; i < group->count; i++) {
        HasaTrait held = fitting_component(world, row, group->parts[i], component);
        if (held)
            return props_in_row(world, row, group->parts[i], held);
    }
    return NULL;
}

HasaValues hasa_reflect_part_props(const HasaWorld *world, HasaEntity entity, HasaPart part)
{
    HasaRow row = hasa_find_readable(world, entity);
    uint32_t position = position_in_row(row, part);
    HasaTrait held = fitting_component(world, row, position, 0);
    const HasaShape *shape = hasa_component_info(world, held)->props_shape;
    if (!shape)
        return (HasaValues){NULL, NULL, 0};
    return (HasaValues){shape, (void *)props_in_row(world, row, position, held), 1};
}
