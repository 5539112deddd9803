/* Copies of a schema's tables whose values can be written. What cannot be tuned is shared with the original. */
#include "files/tuning/tuning.h"

#include "core/world.h"
#include "schema/lookup.h"

typedef struct Copier {
    Arena *arena;
    const HasaSchema *from;
    const Model *model;
    Tables *tables;
    HasaShape *shapes;
    size_t align; /* enough for any of the schema's structs */
} Copier;

static const Written nothing_written = {NULL, NULL};

static void *copy_array(const Copier *copier, const void *items, size_t count, size_t size)
{
    return count ? memcpy(hasa_arena_allocate(copier->arena, count, size), items, count * size) : NULL;
}

/* NULL gives zeros. */
static unsigned char *copy_struct(const Copier *copier, const void *value, size_t size)
{
    unsigned char *copy =
        hasa_align_pointer(hasa_arena_allocate(copier->arena, 1, size + copier->align), copier->align);
    return value ? memcpy(copy, value, size) : copy;
}

static const HasaShape *own_shape(const Copier *copier, const HasaShape *shape)
{
    return shape && shape->kind >= HASA_KIND_ENUM ? &copier->shapes[shape - copier->from->shapes] : shape;
}

static void add_tunable(const Copier *copier, const HasaShape *shape, void *address, Written written)
{
    Tables *tables = copier->tables;
    *ARENA_PUSH(copier->arena, Tunable, tables->tunables, tables->tunable_count) = (Tunable){shape, address, written};
}

static void *copy_tunable(const Copier *copier, const HasaShape *shape, const void *old, Written written)
{
    void *copy = copy_struct(copier, old, shape->size);
    add_tunable(copier, shape, copy, written);
    return copy;
}

static void copy_range(const Copier *copier, HasaField *field, const Field *written)
{
    Range range = {field, ARENA_ARRAY(copier->arena, uint64_t, 2)};
    const void **bounds[] = {&field->min, &field->max};
    const Value *values[] = {written ? written->min : NULL, written ? written->max : NULL};
    for (size_t i = 0; i < 2; i++) {
        if (!written && *bounds[i])
            memcpy(&range.bounds[i], *bounds[i], field->shape->size);
        *bounds[i] = (written ? values[i] != NULL : *bounds[i] != NULL) ? &range.bounds[i] : NULL;
        add_tunable(copier, field->shape, &range.bounds[i], (Written){values[i], NULL});
    }
    *ARENA_PUSH(copier->arena, Range, copier->tables->ranges, copier->tables->range_count) = range;
}

static Written written_for(const Model *model, size_t position)
{
    if (!model)
        return nothing_written;
    const Type *records[] = {&model->globals, &model->common, &model->props};
    size_t first_component = model->type_count + sizeof records / sizeof records[0];
    if (position >= first_component) {
        const Component *component = model->components[position - first_component];
        return (Written){component->initial, &component->fields};
    }
    const Type *type = position < model->type_count ? model->types[position] : records[position - model->type_count];
    return (Written){type->initial, &type->fields};
}

static void copy_shape(const Copier *copier, size_t position)
{
    HasaShape *shape = &copier->shapes[position];
    Written written = written_for(copier->model, position);
    HasaField *fields = copy_array(copier, shape->own_fields, shape->own_field_count, sizeof *fields);
    shape->own_fields = fields;
    shape->parent = own_shape(copier, shape->parent);
    for (size_t i = 0; i < shape->own_field_count; i++) {
        fields[i].shape = own_shape(copier, fields[i].shape);
        if (fields[i].shape->kind >= HASA_KIND_INT && fields[i].shape->kind <= HASA_KIND_DOUBLE)
            copy_range(copier, &fields[i], written.fields ? &written.fields->items[i] : NULL);
    }
    if (hasa_reflect_field(shape, 0))
        shape->defaults = copy_tunable(copier, shape, shape->defaults, written);
}

static Written written_common(const Copier *copier, const Value *value)
{
    return (Written){value, &copier->model->common.fields};
}

static void copy_def(const Copier *copier, HasaTypeInfo *info, const EntityType *written)
{
    const HasaSchema *schema = &copier->tables->schema;
    unsigned char *def = copy_struct(copier, info->defaults, info->def_size);
    info->defaults = def;
    add_tunable(copier, schema->common.shape, def, written ? written_common(copier, written->common) : nothing_written);
    add_tunable(copier, HASA_BUILTIN(STATE), def + info->state_offset, nothing_written);
    if (written)
        memcpy(def + info->state_offset, &info->states[written->initial_state], sizeof(HasaState));
    for (size_t i = 0; i < info->part_count; i++)
        if (info->parts[i].def_offset)
            add_tunable(copier, schema->components[info->parts[i].component].shape, def + info->parts[i].def_offset,
                        written ? (Written){written->parts[i].values, &written->parts[i].component->fields}
                                : nothing_written);
}

static void copy_type(const Copier *copier, HasaTypeInfo *info)
{
    const HasaSchema *schema = &copier->tables->schema;
    const EntityType *written = copier->model ? hasa_find_entity_type(copier->model, info->name) : NULL;
    copy_def(copier, info, written);
    info->props = copy_tunable(copier, schema->props.shape, info->props,
                               written ? (Written){written->props, &copier->model->props.fields} : nothing_written);
    HasaChildInfo *children = copy_array(copier, info->children, info->child_count, sizeof *children);
    info->children = children;
    for (size_t i = 0; i < info->child_count; i++) {
        const void *common = children[i].common ? children[i].common : copier->from->types[children[i].type].defaults;
        children[i].common =
            copy_tunable(copier, schema->common.shape, common,
                         written ? written_common(copier, written->children[i].common) : nothing_written);
    }
}

static void point_record(const Copier *copier, HasaStructInfo *record)
{
    record->shape = own_shape(copier, record->shape);
    record->defaults = record->shape->defaults;
}

static size_t strictest_align(const HasaSchema *schema)
{
    const HasaStructInfo *records[] = {&schema->globals, &schema->common, &schema->props};
    size_t align = _Alignof(max_align_t);
    for (size_t i = 0; i < sizeof records / sizeof records[0]; i++)
        align = records[i]->align > align ? records[i]->align : align;
    for (size_t i = 1; i < schema->component_count; i++)
        align = schema->components[i].align > align ? schema->components[i].align : align;
    return align;
}

Tables *hasa_copy_tables(Arena *arena, const HasaSchema *schema, const Model *model)
{
    Tables *tables = ARENA_NEW(arena, Tables);
    Copier copier = {arena, schema, model, tables, NULL, strictest_align(schema)};
    HasaSchema *copy = &tables->schema;
    *copy = *schema;
    copy->shapes = copier.shapes = copy_array(&copier, schema->shapes, schema->shape_count, sizeof(HasaShape));
    for (size_t i = 0; i < schema->shape_count; i++)
        copy_shape(&copier, i);
    point_record(&copier, &copy->globals);
    point_record(&copier, &copy->common);
    point_record(&copier, &copy->props);

    HasaComponentInfo *components =
        copy_array(&copier, schema->components, schema->component_count, sizeof *components);
    copy->components = components;
    for (size_t i = 1; i < schema->component_count; i++) {
        components[i].shape = own_shape(&copier, components[i].shape);
        components[i].defaults = components[i].shape->defaults;
    }
    HasaTypeInfo *types = copy_array(&copier, schema->types, schema->type_count, sizeof *types);
    copy->types = types;
    for (size_t i = 1; i < schema->type_count; i++)
        copy_type(&copier, &types[i]);
    return tables;
}

static bool overwrite_bound(const void **bound, const uint64_t *place, const void *next)
{
    bool changed = (*bound == NULL) != (next == NULL);
    *bound = next ? place : NULL;
    return changed;
}

bool hasa_overwrite_tables(Tables *to, const Tables *from)
{
    bool changed = false;
    for (size_t i = 0; i < to->tunable_count; i++) {
        const Tunable *tunable = &to->tunables[i];
        if (!hasa_same_value(tunable->shape, tunable->address, from->tunables[i].address)) {
            memcpy(tunable->address, from->tunables[i].address, tunable->shape->size);
            changed = true;
        }
    }
    for (size_t i = 0; i < to->range_count; i++) {
        const Range *range = &to->ranges[i];
        changed |= overwrite_bound(&range->field->min, &range->bounds[0], from->ranges[i].field->min);
        changed |= overwrite_bound(&range->field->max, &range->bounds[1], from->ranges[i].field->max);
    }
    return changed;
}
