#include "files/table_edit.h"

#include "core/layout.h"
#include "schema/lookup.h"

struct TableWrite {
    void *address;
    const void *bytes;
    size_t size;
};

/* Memory */

static void *copy_in(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = hasa_arena_allocate(arena, count, size);
    return items && count ? memcpy(copy, items, count * size) : copy;
}

void *hasa_keep_for_tables(const TableEdit *edit, const void *bytes, size_t size)
{
    enum { STRICTEST = 4096 };
    size_t align = (size | STRICTEST) & (0 - (size | STRICTEST)); /* a type's alignment divides its size */
    unsigned char *copy = hasa_align_pointer(hasa_arena_allocate(&edit->files->arena, 1, size + align), align);
    return bytes ? memcpy(copy, bytes, size) : copy;
}

void hasa_write_later(TableEdit *edit, const void *address, const void *bytes, size_t size)
{
    *ARENA_PUSH(&edit->job->arena, TableWrite, edit->writes, edit->write_count) =
        (TableWrite){(void *)address, bytes, size};
    edit->changes = true;
}

static void point_later(TableEdit *edit, const void *const *address, const void *pointer)
{
    if (*address != pointer)
        hasa_write_later(edit, address, copy_in(&edit->job->arena, (const void *)&pointer, 1, sizeof pointer),
                         sizeof pointer);
}

/* The world's own copy */

static const HasaShape *own_shape(const HasaSchema *from, const HasaShape *shapes, const HasaShape *shape)
{
    return shape && !shape->is_builtin ? &shapes[shape - from->shapes] : shape;
}

static void copy_tables(Arena *arena, const HasaSchema *from, OwnTables *own)
{
    HasaSchema *copy = &own->schema;
    *copy = *from;
    HasaShape *shapes = copy_in(arena, from->shapes, from->shape_count, sizeof *shapes);
    for (HasaShape *shape = shapes; shape < shapes + from->shape_count; shape++) {
        HasaField *fields = copy_in(arena, shape->own_fields, shape->own_field_count, sizeof *fields);
        for (size_t i = 0; i < shape->own_field_count; i++)
            fields[i].shape = own_shape(from, shapes, fields[i].shape);
        shape->own_fields = fields;
        shape->parent = own_shape(from, shapes, shape->parent);
    }
    copy->shapes = shapes;
    copy->globals.shape = own_shape(from, shapes, from->globals.shape);
    copy->common.shape = own_shape(from, shapes, from->common.shape);
    copy->props.shape = own_shape(from, shapes, from->props.shape);

    HasaComponentInfo *components = copy_in(arena, from->components, from->component_count, sizeof *components);
    for (size_t i = 1; i < from->component_count; i++) {
        components[i].shape = own_shape(from, shapes, components[i].shape);
        components[i].props_shape = own_shape(from, shapes, components[i].props_shape);
    }
    copy->components = components;
    HasaDataInfo *data = copy_in(arena, from->data, from->data_count, sizeof *data);
    for (size_t i = 1; i < from->data_count; i++) {
        data[i].shape = own_shape(from, shapes, data[i].shape);
        data[i].id_shape = own_shape(from, shapes, data[i].id_shape);
    }
    copy->data = from->data ? data : NULL;
    copy->types = copy_in(arena, from->types, from->type_count, sizeof(HasaTypeInfo));
    own->type_capacity = from->type_count;
    own->entry_capacities = ARENA_ARRAY(arena, size_t, from->data_count);
    own->original = from;
}

void hasa_begin_edit(TableEdit *edit, FileJob *job)
{
    WorldFiles *files = hasa_world_files(job->world, &job->arena);
    const HasaSchema *schema = &files->own.schema;
    if (!files->own.original)
        copy_tables(&files->arena, job->world->head.schema, &files->own);
    *edit = (TableEdit){
        .job = job,
        .files = files,
        .store = {.job = job, .scratch = &job->arena, .lifetime = HASA_AS_THE_WORLD},
        .next = *schema,
        .types = copy_in(&job->arena, schema->types, schema->type_count, sizeof(HasaTypeInfo)),
        .components = copy_in(&job->arena, schema->components, schema->component_count, sizeof(HasaComponentInfo)),
    };
    edit->next.types = edit->types;
    edit->next.components = edit->components;
}

/* Records */

/* The bytes of a record, or NULL if `old` has the same contents. NULL for `old` stands for all zero. */
static void *changed_record(TableEdit *edit, const Fields *fields, const HasaShape *shape, const Value *value,
                            const void *old)
{
    if (!shape || hasa_field_count(fields) == 0)
        return NULL;
    Arena *arena = &edit->job->arena;
    void *bytes = copy_in(arena, old, 1, shape->size);
    hasa_store_item(&edit->store, &(Type){.kind = shape->kind, .fields = *fields}, shape, value, NULL, bytes);
    const HasaValues before = {shape, old ? (void *)old : hasa_arena_allocate(arena, 1, shape->size), 1};
    if (hasa_same_contents(before, (HasaValues){shape, bytes, 1}, HASA_ALL_FIELDS))
        return NULL;
    edit->changes = true;
    return bytes;
}

/* Gives `old`, or new defaults that last. */
static const void *new_defaults(TableEdit *edit, const Fields *fields, const HasaShape *shape, const Value *value,
                                const void *old)
{
    const void *bytes = changed_record(edit, fields, shape, value, old);
    return bytes ? hasa_keep_for_tables(edit, bytes, shape->size) : old;
}

static void edit_in_place(TableEdit *edit, const Fields *fields, const HasaShape *shape, const Value *value,
                          const void *address)
{
    const void *bytes = changed_record(edit, fields, shape, value, address);
    if (bytes)
        hasa_write_later(edit, address, bytes, shape->size);
}

/* Shapes */

/* Points a field's `min`, `max` or `initial` to a value that is laid out as `place`, or to nothing for NULL. */
static void edit_pointer(TableEdit *edit, const void *const *pointer, const Field *field, HasaField place,
                         const Value *value)
{
    if (!value) {
        point_later(edit, pointer, NULL);
        return;
    }
    place.offset = 0;
    void *bytes = hasa_arena_allocate(&edit->job->arena, 1, hasa_field_size(&place));
    hasa_store_field(&edit->store, field, &place, value, NULL, bytes);
    if (!*pointer || !hasa_field_equal(&place, bytes, *pointer))
        point_later(edit, pointer, hasa_keep_for_tables(edit, bytes, hasa_field_size(&place)));
}

/* Gives the shape's new defaults. */
static const void *edit_shape(TableEdit *edit, const HasaShape *shape, const Fields *fields, const Value *initial)
{
    for (size_t i = 0; i < fields->count; i++) {
        const HasaField *place = &shape->own_fields[i];
        const Field *field = &fields->items[i];
        const HasaField item = {.shape = place->map ? place->shape->own_fields[HASA_MAP_VALUE].shape : place->shape};
        edit_pointer(edit, &place->min, &(Field){.type = field->type}, item, field->min);
        edit_pointer(edit, &place->max, &(Field){.type = field->type}, item, field->max);
        if (shape->kind == HASA_KIND_ONE_OF)
            edit_pointer(edit, &place->initial, field, *place, field->has_default ? field->initial : NULL);
    }
    const void *defaults = new_defaults(edit, fields, shape, initial, shape->defaults);
    point_later(edit, &shape->defaults, defaults);
    return defaults;
}

static void edit_section(TableEdit *edit, HasaStructInfo *info, const Type *type)
{
    const void *defaults = edit_shape(edit, info->shape, &type->fields, type->initial);
    if (defaults != info->shape->defaults)
        info->defaults = defaults;
}

static void edit_component(TableEdit *edit, const Component *component)
{
    HasaComponentInfo *info = &edit->components[component->id];
    const void *defaults = edit_shape(edit, info->shape, &component->fields, component->initial);
    if (defaults != info->shape->defaults)
        info->defaults = defaults;
    if (!info->props_shape)
        return;
    edit_shape(edit, info->props_shape, &component->props, component->initial_props);
    edit_in_place(edit, &component->props, info->props_shape, component->initial_props, info->props);
}

/* Entity types */

static void edit_def(TableEdit *edit, const Model *model, const EntityType *type, HasaTypeInfo *info)
{
    const HasaSchema *schema = &edit->next;
    unsigned char *def = copy_in(&edit->job->arena, info->defaults, 1, info->def_size);
    const void *bytes = changed_record(edit, &model->common.fields, schema->common.shape, type->common, def);
    if (bytes)
        memcpy(def, bytes, schema->common.shape->size);
    memcpy(def + info->state_offset, &info->states[type->initial_state], sizeof(HasaState));
    for (size_t i = 0; i < info->part_count; i++) {
        const HasaShape *shape = schema->components[info->parts[i].component].shape;
        unsigned char *member = def + info->parts[i].def_offset;
        bytes = member != def
                    ? changed_record(edit, &type->parts[i].component->fields, shape, type->parts[i].values, member)
                    : NULL;
        if (bytes)
            memcpy(member, bytes, shape->size);
    }
    if (memcmp(def, info->defaults, info->def_size) != 0) {
        info->defaults = hasa_keep_for_tables(edit, def, info->def_size);
        edit->changes = true;
    }
}

/* Each of these gives `old` if it says the same. That is NULL where a declaration had nothing of its own. */

static const HasaChildPart *declared_parts(TableEdit *edit, const Child *child, const HasaChildPart *old)
{
    size_t count = child->type->part_count;
    HasaChildPart *parts = ARENA_ARRAY(&edit->job->arena, HasaChildPart, count);
    bool differs = !old;
    for (size_t i = 0; i < count; i++) {
        const Component *component = child->parts[i].component;
        const HasaComponentInfo *info = &edit->components[component ? component->id : 0];
        parts[i] = (HasaChildPart){component ? component->id : 0, !child->parts[i].enabled, NULL};
        if (component)
            parts[i].values = new_defaults(edit, &component->fields, info->shape, child->parts[i].values,
                                           old && old[i].component == component->id ? old[i].values : info->defaults);
        differs = differs || parts[i].component != old[i].component || parts[i].disabled != old[i].disabled ||
                  parts[i].values != old[i].values;
    }
    return differs ? copy_in(&edit->files->arena, parts, count, sizeof *parts) : old;
}

/* `own` are the type's own declarations, which have the names. */
static const HasaChildInfo *declared_children(TableEdit *edit, const Model *model, const Child *children,
                                              const HasaTypeInfo *own, const HasaChildInfo *old)
{
    HasaChildInfo *infos = copy_in(&edit->job->arena, old ? old : own->children, own->child_count, sizeof *infos);
    bool differs = !old;
    for (size_t i = 0; i < own->child_count; i++) {
        const Child *child = &children[i];
        const EntityType *type = child->type;
        const HasaChildInfo before = infos[i];
        HasaChildInfo *info = &infos[i];
        *info = (HasaChildInfo){.name = before.name, .type = type ? type->id : 0, .doc = before.doc, .was = before.was};
        const HasaTypeInfo *type_info = &edit->types[info->type];
        if (type && child->state != type->initial_state)
            info->state = type_info->states[child->state];
        if (type && child->common != type->common)
            info->common = new_defaults(edit, &model->common.fields, edit->next.common.shape, child->common,
                                        before.common ? before.common : type_info->defaults);
        if (type && child->parts != type->parts)
            info->parts = declared_parts(edit, child, before.parts);
        if (type && child->children != type->children)
            info->children = declared_children(edit, model, child->children, type_info, before.children);
        differs = differs || info->type != before.type || info->state != before.state ||
                  info->common != before.common || info->parts != before.parts || info->children != before.children;
    }
    edit->changes |= differs;
    return differs ? copy_in(&edit->files->arena, infos, own->child_count, sizeof *infos) : old;
}

void hasa_edit_type(TableEdit *edit, const Model *model, const EntityType *type)
{
    HasaTypeInfo *info = &edit->types[type->id];
    HasaPartInfo *parts = NULL;
    edit_def(edit, model, type, info);
    edit_in_place(edit, &model->props.fields, edit->next.props.shape, type->props, info->props);
    for (size_t i = 0; i < info->part_count; i++) {
        const Part *part = &type->parts[i];
        if (part->component && edit->components[part->component->id].props_shape)
            edit_in_place(edit, &part->component->props, edit->components[part->component->id].props_shape, part->props,
                          (const unsigned char *)info->props + info->parts[i].props_offset);
        if (info->parts[i].disabled != part->enabled)
            continue;
        if (!parts)
            info->parts = parts = copy_in(&edit->files->arena, info->parts, info->part_count, sizeof *parts);
        parts[i].disabled = !part->enabled;
    }
    if (type->child_count)
        info->children = declared_children(edit, model, type->children, info, info->children);
}

void hasa_edit_entry(TableEdit *edit, const DataTable *table, const DataEntry *entry)
{
    const HasaDataInfo *info = &edit->next.data[table->id];
    edit_in_place(edit, &table->record.fields, info->shape, entry->values,
                  hasa_entry_values(&edit->next, info, entry->id));
}

void hasa_edit_all(TableEdit *edit, const Model *model)
{
    for (size_t i = 0; i < model->type_count; i++)
        edit_shape(edit, &edit->next.shapes[i], &model->types[i]->fields, model->types[i]->initial);
    edit_section(edit, &edit->next.globals, &model->globals);
    edit_section(edit, &edit->next.common, &model->common);
    edit_section(edit, &edit->next.props, &model->props);
    for (size_t i = 0; i < model->component_count; i++)
        edit_component(edit, model->components[i]);
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (!model->entity_types[i]->abstract)
            hasa_edit_type(edit, model, model->entity_types[i]);
    for (size_t i = 0; i < model->table_count; i++) {
        const DataTable *table = model->tables[i];
        edit_shape(edit, edit->next.data[table->id].shape, &table->record.fields, table->record.initial);
        for (size_t n = 0; n < table->entry_count; n++)
            hasa_edit_entry(edit, table, table->entries[n]);
    }
}

void hasa_commit_edit(TableEdit *edit)
{
    HasaWorld *world = edit->job->world;
    HasaSchema *schema = &edit->files->own.schema;
    HasaTypeInfo *types = (HasaTypeInfo *)schema->types;
    HasaComponentInfo *components = (HasaComponentInfo *)schema->components;
    uint32_t old_count = schema->type_count;
    memcpy(types + old_count, edit->types + old_count, (edit->next.type_count - old_count) * sizeof *types);
    schema->type_count = edit->next.type_count;
    if (!hasa_use_schema(world, schema)) {
        schema->type_count = old_count;
        hasa_arena_fail(&edit->job->arena);
    }
    for (size_t i = 0; i < edit->write_count; i++)
        memcpy(edit->writes[i].address, edit->writes[i].bytes, edit->writes[i].size);
    *schema = edit->next;
    schema->types = memcpy(types, edit->types, schema->type_count * sizeof *types);
    schema->components = memcpy(components, edit->components, schema->component_count * sizeof *components);
    hasa_use_schema(world, schema);
    edit->files->model = (ModdedModel){0};
}
