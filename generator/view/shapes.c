/* The tables of reflection: the fields and constants of every type, record, component, entry, event and map item. */
#include "view/holds.h"

#include <inttypes.h>
#include <string.h>

/* What the tables say of one C type. All but a declared type stands here as a struct, or as an entry's id. */
typedef struct Shape {
    const char *group; /* see hasa_view_shape */
    const char *name;
    const char *c_type;
    const Type *type;
    const char *parent;   /* the address of its shape */
    const char *defaults; /* an address */
    unsigned holds;
} Shape;

static const char *address_of_field(View *view, const Field *field, const Value *value, const char *place)
{
    const char *length = field->array ? hasa_arena_format(view->arena, "[%" PRIu32 "]", field->array) : "";
    const char *c_type = hasa_c_field_type(view->spelling, field),
               *text = hasa_c_field_value(&view->literals, field, value, place);
    const char *constant = strchr(c_type, '*') ? "" : "const ";
    if (text[0] == '{')
        return hasa_arena_format(view->arena, "&(%s%s%s)%s", constant, c_type, length, text);
    return hasa_arena_format(view->arena, "&(%s%s){%s}", constant, c_type, text);
}

static const char *address_of_value(View *view, const Type *type, const Value *value, const char *place)
{
    return address_of_field(view, &(Field){.type = type}, value, place);
}

static const char *address_of_private(const View *view, const char *kind, const char *name)
{
    return hasa_arena_format(view->arena, "&%s", hasa_view_private_name(view, kind, name));
}

const char *hasa_view_item_shape(const View *view, const Field *field)
{
    if (field->key)
        return hasa_view_shape(view, "ItemShape", hasa_c_collection_name(view->arena, field));
    if (hasa_is_builtin(field->type))
        return hasa_arena_format(view->arena, "HASA_BUILTIN(%s)", hasa_view_kind_name(view, field->type));
    return hasa_view_shape(view, field->type->kind == HASA_KIND_ENTRY ? "IdShape" : "Shape", field->type->header.name);
}

static const char *offset_of(const View *view, const Shape *shape, const Field *field)
{
    if (hasa_c_is_array(shape->type))
        return "0";
    const char *within = shape->type->kind == HASA_KIND_ONE_OF ? "as." : "";
    return hasa_arena_format(view->arena, "offsetof(%s, %s%s)", shape->c_type, within, field->header.name);
}

static void push_flag(const View *view, Data *notes, const char *member, bool value)
{
    hasa_view_push_note(view, notes, member, value ? "true" : NULL);
}

static void add_field(View *view, Data *list, const Shape *shape, const Field *field)
{
    const char *name = field->header.name, *of = field->of_any ? "any" : hasa_term_name(field->of);
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, name, "name"));
    hasa_data_set_string(item, "offset", offset_of(view, shape, field));
    hasa_data_set_string(item, "shape", hasa_view_item_shape(view, field));
    Data *notes = hasa_data_set_list(item, "notes");
    if (field->array)
        hasa_view_push_note(view, notes, "array", hasa_arena_format(view->arena, "%" PRIu32, field->array));
    push_flag(view, notes, "list", field->list || (field->key && field->constant));
    push_flag(view, notes, "buffer", field->buffer || (field->key && !field->constant));
    push_flag(view, notes, "map", field->key != NULL);
    push_flag(view, notes, "local", hasa_is_local(field));
    push_flag(view, notes, "required", field->required);
    push_flag(view, notes, "has_default", field->has_default);
    hasa_view_push_note(view, notes, "min", field->min ? address_of_value(view, field->type, field->min, name) : NULL);
    hasa_view_push_note(view, notes, "max", field->max ? address_of_value(view, field->type, field->max, name) : NULL);
    if (shape->type->kind == HASA_KIND_ONE_OF && field->has_default)
        hasa_view_push_note(view, notes, "initial", address_of_field(view, field, field->initial, name));
    hasa_view_push_note(view, notes, "of", of ? hasa_c_text(&view->literals, of, "name") : NULL);
    hasa_view_push_notes(view, notes, &(Header){.doc = field->header.doc, .was = field->header.was});
}

static void add_constant(View *view, Data *list, const Type *type, const Header *constant)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, constant->name, "name"));
    hasa_data_set_string(item, "constant", hasa_c_constant(view->spelling, type->header.name, constant->name));
    hasa_view_set_notes(view, item, &(Header){.doc = constant->doc, .was = constant->was});
}

static void add_shape(View *view, Data *list, Shape shape)
{
    const Type *type = shape.type;
    hasa_name_map_add(view->arena, &view->shape_positions, hasa_view_shape(view, shape.group, shape.name),
                      hasa_data_count(list));
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "id",
                         hasa_c_constant(view->spelling, hasa_view_join(view, "World", shape.group), shape.name));
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, shape.name, "name"));
    hasa_data_set_string(item, "kind", hasa_view_kind_name(view, type));
    hasa_data_set_string(item, "c_type", shape.c_type);
    Data *notes = hasa_data_set_list(item, "notes");
    hasa_view_push_note(view, notes, "parent", shape.parent);
    hasa_view_push_note(view, notes, "defaults", shape.defaults);
    if (type->kind == HASA_KIND_ENTRY)
        hasa_view_push_note(view, notes, "table", hasa_c_constant(view->spelling, "WorldTable", shape.name));
    hasa_view_push_note(view, notes, "holds", hasa_holds_text(view, shape.holds));
    push_flag(view, notes, "is_array", hasa_c_is_array(type));
    hasa_view_push_notes(view, notes, &type->header);
    Data *fields = hasa_data_set_list(item, "fields"), *constants = hasa_data_set_list(item, "constants");
    for (size_t i = 0; i < type->fields.count; i++)
        add_field(view, fields, &shape, &type->fields.items[i]);
    for (size_t i = 0; i < type->constant_count; i++)
        add_constant(view, constants, type, &type->constants[i].header);
    hasa_data_set_integer(item, "field_count", (int64_t)type->fields.count);
    hasa_data_set_integer(item, "constant_count", (int64_t)type->constant_count);
}

static Shape struct_shape(const View *view, const char *name, const Type *type)
{
    return (Shape){.group = "Shape",
                   .name = name,
                   .c_type = hasa_c_type_name(view->spelling, name),
                   .type = type,
                   .holds = hasa_fields_hold(view, &type->fields)};
}

/* A declared type, a table's entry or an event. */
static void add_type(View *view, Data *list, const Type *type, unsigned holds)
{
    Shape shape = struct_shape(view, type->header.name, type);
    shape.holds |= holds;
    if (type->fields.count && !type->initial->is_zero)
        shape.defaults = address_of_value(view, type, type->initial, shape.name);
    add_shape(view, list, shape);
}

static void add_record(View *view, Data *list, const Type *type, const char *name)
{
    Shape shape = struct_shape(view, name, type);
    shape.defaults = address_of_private(view, "initial", name);
    add_shape(view, list, shape);
}

static void add_component(View *view, Data *list, const Component *component)
{
    const ComponentNames *names = &view->components[component->id];
    Type type = {.header = component->header, .kind = HASA_KIND_STRUCT, .fields = component->fields};
    Shape shape = struct_shape(view, component->header.name, &type);
    shape.holds = hasa_component_holds(view, component);
    shape.parent = component->parent ? hasa_view_shape(view, "Shape", component->parent->header.name) : NULL;
    shape.defaults = names->has_fields ? address_of_private(view, "defaults_of", names->snake) : NULL;
    add_shape(view, list, shape);
}

static void add_props(View *view, Data *list, const Component *component)
{
    const ComponentNames *names = &view->components[component->id];
    Type type = {.kind = HASA_KIND_STRUCT, .fields = component->props};
    Shape shape = struct_shape(view, component->header.name, &type);
    shape.group = "PropsShape";
    shape.c_type = names->props_type;
    shape.holds = hasa_props_hold(view, component);
    shape.parent = component->props.first ? hasa_view_shape(view, "PropsShape", component->parent->header.name) : NULL;
    shape.defaults = address_of_private(view, "default_props_of", names->snake);
    add_shape(view, list, shape);
}

static void add_table(View *view, Data *list, const DataTable *table)
{
    const Type *id = &table->reference;
    add_type(view, list, &table->record, 0);
    Type bare = {.kind = HASA_KIND_ENTRY};
    add_shape(
        view, list,
        (Shape){.group = "IdShape", .name = id->header.name, .c_type = hasa_c_type(view->spelling, id), .type = &bare});
}

static void add_map_item(View *view, Data *list, const Collection *map)
{
    const Field pair[] = {[MAP_KEY] = {.header.name = "key", .type = map->field->key},
                          [MAP_VALUE] = {.header.name = "value", .type = map->field->type}};
    Type type = {.kind = HASA_KIND_STRUCT, .fields = {.items = pair, .count = COUNT_OF(pair)}};
    Shape shape = struct_shape(view, map->name, &type);
    shape.group = "ItemShape";
    shape.c_type = hasa_c_item_type(view->spelling, map->field);
    add_shape(view, list, shape);
}

/* The order is the one that hasa_tables.h states. */
void hasa_view_shapes(View *view)
{
    const Model *model = view->model;
    Data *list = hasa_data_set_list(view->root, "shapes");
    for (size_t i = 0; i < model->type_count; i++)
        add_type(view, list, model->types[i], hasa_type_holds(view, model->types[i]));
    add_record(view, list, &model->globals, "globals");
    add_record(view, list, &model->common, "common");
    add_record(view, list, &model->props, "props");
    for (size_t i = 0; i < model->component_count; i++)
        add_component(view, list, model->components[i]);
    for (size_t i = 0; i < model->component_count; i++)
        if (view->components[i + 1].props_type)
            add_props(view, list, model->components[i]);
    for (size_t i = 0; i < model->table_count; i++)
        add_table(view, list, model->tables[i]);
    for (size_t i = 0; i < model->event_count; i++)
        add_type(view, list, &model->events[i].record, 0);
    for (size_t i = 0; i < view->collections.count; i++)
        if (view->collections.items[i].field->key)
            add_map_item(view, list, &view->collections.items[i]);
    hasa_data_set_integer(view->root, "shape_count", (int64_t)hasa_data_count(list));
    hasa_data_set_integer(view->root, "declared_type_count", (int64_t)model->type_count);
}
