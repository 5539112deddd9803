/* The public face of the generated tables. */
#include "core/world.h"
#include "values/fields.h"

#define BUILTIN(KIND, text, Type, HOLDS)            \
    [HASA_KIND_##KIND] = {.name = (text),           \
                          .kind = HASA_KIND_##KIND, \
                          .size = sizeof(Type),     \
                          .align = _Alignof(Type),  \
                          .is_builtin = true,       \
                          .holds = (HOLDS)}

const HasaShape hasa_builtin_shapes[HASA_KIND_TEXT + 1] = {
    BUILTIN(BOOL, "bool", bool, 0),
    BUILTIN(INT, "int", int, 0),
    BUILTIN(INT8, "int8_t", int8_t, 0),
    BUILTIN(INT16, "int16_t", int16_t, 0),
    BUILTIN(INT32, "int32_t", int32_t, 0),
    BUILTIN(INT64, "int64_t", int64_t, 0),
    BUILTIN(UINT8, "uint8_t", uint8_t, 0),
    BUILTIN(UINT16, "uint16_t", uint16_t, 0),
    BUILTIN(UINT32, "uint32_t", uint32_t, 0),
    BUILTIN(UINT64, "uint64_t", uint64_t, 0),
    BUILTIN(FLOAT, "float", float, 0),
    BUILTIN(DOUBLE, "double", double, 0),
    BUILTIN(STRING, "string", const char *, HASA_HOLDS_SHARED),
    BUILTIN(ENTITY, "entity", HasaEntity, HASA_HOLDS_ENTITY),
    BUILTIN(STATE, "state", HasaState, 0),
    BUILTIN(CONDITION, "condition", HasaCondition, 0),
    BUILTIN(PART, "part", HasaPart, 0),
    BUILTIN(ENTITY_TYPE, "entity_type", HasaType, 0),
    BUILTIN(TEXT, "text", HasaText, HASA_HOLDS_OWNED),
};

/* For a number that is no type, the entry for none, which has nothing. */
static const HasaTypeInfo *type_info(const HasaWorld *world, HasaType type)
{
    return &world->head.schema->types[hasa_is_type(world, type) ? type : 0];
}

static HasaEntry entry_in(HasaNames names, uint16_t id)
{
    return (HasaEntry){.name = names.items[id], .doc = names.docs ? names.docs[id] : NULL, .id = id};
}

HasaEntry hasa_reflect_type(const HasaWorld *world, size_t position)
{
    if (position >= world->head.schema->type_count - 1)
        return (HasaEntry){.name = NULL};
    const HasaTypeInfo *info = &world->head.schema->types[position + 1];
    return (HasaEntry){.name = info->name, .doc = info->doc, .id = (HasaType)(position + 1)};
}

HasaEntry hasa_reflect_state(const HasaWorld *world, HasaType type, size_t position)
{
    const HasaTypeInfo *info = type_info(world, type);
    if (position >= info->state_count)
        return (HasaEntry){.name = NULL};
    return entry_in(world->head.schema->states, info->states[position]);
}

HasaEntry hasa_reflect_condition(const HasaWorld *world, HasaType type, size_t position)
{
    const HasaTypeInfo *info = type_info(world, type);
    if (position >= info->condition_count)
        return (HasaEntry){.name = NULL};
    return entry_in(world->head.schema->conditions, info->conditions[position]);
}

HasaEntry hasa_reflect_part(const HasaWorld *world, HasaType type, size_t position)
{
    const HasaSchema *schema = world->head.schema;
    const HasaTypeInfo *info = type_info(world, type);
    if (position >= info->part_count)
        return (HasaEntry){.name = NULL};
    const HasaPartInfo *part = &info->parts[position];
    HasaEntry entry = entry_in(schema->parts, part->name);
    entry.doc = part->doc;
    entry.component = schema->components[part->component].shape;
    entry.shape = schema->components[part->component].props_shape;
    entry.slot = part->slot ? hasa_trait_name(schema, part->slot) : NULL;
    return entry;
}

HasaEntry hasa_reflect_child(const HasaWorld *world, HasaType type, size_t position)
{
    const HasaTypeInfo *info = type_info(world, type);
    if (position >= info->child_count)
        return (HasaEntry){.name = NULL};
    const HasaChildInfo *child = &info->children[position];
    HasaEntry entry = entry_in(world->head.schema->children, child->name);
    entry.doc = child->doc;
    entry.child_type = child->type;
    return entry;
}

const HasaField *hasa_reflect_field(const HasaShape *shape, size_t position)
{
    size_t first = 0;
    for (const HasaShape *level = shape; level; level = level->parent)
        first += level->own_field_count;
    for (const HasaShape *level = position < first ? shape : NULL; level; level = level->parent) {
        first -= level->own_field_count;
        if (position >= first)
            return &level->own_fields[position - first];
    }
    return NULL;
}

static HasaValues one_value(const HasaShape *shape, const void *address)
{
    return shape && address ? (HasaValues){shape, (void *)address, 1} : (HasaValues){NULL, NULL, 0};
}

HasaValues hasa_reflect_globals(const HasaWorld *world)
{
    return one_value(world->head.schema->globals.shape, world->head.globals);
}

HasaValues hasa_reflect_props(const HasaWorld *world, HasaType type)
{
    return one_value(world->head.schema->props.shape, type_info(world, type)->props);
}

HasaValues hasa_reflect_common(const HasaWorld *world, HasaEntity entity)
{
    const HasaStructInfo *common = &world->head.schema->common;
    return one_value(common->shape, hasa_common(world, entity, common->size));
}

HasaValues hasa_reflect_component(const HasaWorld *world, HasaEntity entity, HasaPart part)
{
    HasaRow row = hasa_find_readable(world, entity);
    uint32_t position = row.chunk ? hasa_part_position(row.chunk->table, part) : HASA_NOT_FOUND;
    if (position == HASA_NOT_FOUND)
        return one_value(NULL, NULL);
    return one_value(hasa_component_info(world, hasa_component_of(row, position))->shape, hasa_cell(row, position));
}

HasaValues hasa_reflect_values(const HasaField *field, const void *record)
{
    if (!field || !record)
        return one_value(NULL, NULL);
    HasaList list = {(const unsigned char *)record + field->offset, field->array ? field->array : 1};
    if (field->list || field->buffer)
        memcpy(&list, (const unsigned char *)record + field->offset, sizeof list);
    return (HasaValues){field->shape, (void *)list.items, list.items ? list.count : 0};
}

const HasaField *hasa_reflect_choice(const HasaShape *shape, const void *address)
{
    int32_t kind;
    if (!shape || !address || shape->kind != HASA_KIND_ONE_OF)
        return NULL;
    memcpy(&kind, address, sizeof kind);
    return (uint32_t)kind < shape->own_field_count ? &shape->own_fields[kind] : NULL;
}
