#include "inspect/json_schema.h"

#include "cli/pipeline.h"
#include "inspect/values.h"
#include "schema/lookup.h"

/* `description` is a JSON string, or null. */
static Data *push_name(Arena *arena, Data *list, const char *name, const char *doc)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", name);
    hasa_data_set_string(item, "description", doc ? hasa_quoted(arena, doc) : NULL);
    return item;
}

static Data *push_header(Arena *arena, Data *list, const Header *header)
{
    return push_name(arena, list, header->name, header->doc);
}

static const char *bound_text(Arena *arena, const Field *field, const Value *bound)
{
    return bound && !hasa_is_infinite(field->type, bound) ? hasa_item_text(arena, field->type, bound) : NULL;
}

static const char *describe_field(Arena *arena, const Field *field)
{
    const char *shape = field->list ? "list of " : "";
    if (field->array)
        shape = hasa_arena_format(arena, "array of %lu ", (unsigned long)field->array);
    const char *doc = field->header.doc;
    return hasa_arena_format(arena, "%s%s(%s%s)", doc ? doc : "", doc ? " " : "", shape, field->type->header.name);
}

static void set_fields(Arena *arena, Data *owner, const char *key, const Fields *fields)
{
    Data *list = hasa_data_set_list(owner, key);
    for (size_t i = 0; i < hasa_field_count(fields); i++) {
        const Field *field = hasa_field_at(fields, i);
        Data *item = push_name(arena, list, field->header.name, describe_field(arena, field));
        hasa_data_set_string(item, "type", field->type->header.name);
        hasa_data_set_bool(item, "list", field->list);
        hasa_data_set_bool(item, "array", field->array != 0);
        hasa_data_set_string(item, "min", bound_text(arena, field, field->min));
        hasa_data_set_string(item, "max", bound_text(arena, field, field->max));
    }
}

static void set_types(Arena *arena, Data *view, const Model *model)
{
    Data *list = hasa_data_set_list(view, "types");
    for (size_t i = 0; i < model->type_count; i++) {
        const Type *type = model->types[i];
        Data *item = push_header(arena, list, &type->header);
        hasa_data_set_bool(item, "is_enum", type->kind == HASA_KIND_ENUM);
        hasa_data_set_bool(item, "is_flags", type->kind == HASA_KIND_FLAGS);
        hasa_data_set_bool(item, "is_struct", type->kind == HASA_KIND_STRUCT);
        set_fields(arena, item, "fields", &type->fields);
        Data *constants = hasa_data_set_list(item, "constants");
        for (size_t c = 0; c < type->constant_count; c++)
            push_header(arena, constants, &type->constants[c].header);
    }
}

static void set_interfaces(Arena *arena, Data *view, const Model *model)
{
    Data *list = hasa_data_set_list(view, "interfaces");
    Data *methods = hasa_data_set_list(view, "methods");
    for (size_t i = 0; i < model->interface_count; i++) {
        const Interface *interface = model->interfaces[i];
        push_header(arena, list, &interface->header);
        for (size_t m = 0; m < interface->method_count; m++)
            push_header(arena, methods, &interface->methods[m].header);
    }
}

static void set_components(Arena *arena, Data *view, const Model *model)
{
    Data *list = hasa_data_set_list(view, "components");
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        Data *item = push_header(arena, list, &component->header);
        set_fields(arena, item, "fields", &component->fields);
        Data *links = hasa_data_set_list(item, "links");
        for (size_t l = 0; l < component->link_count; l++)
            push_header(arena, links, &component->links[l]->header);
    }
}

static void set_entity_types(Arena *arena, Data *view, const Model *model)
{
    Data *list = hasa_data_set_list(view, "entity_types");
    for (size_t i = 0; i < model->entity_type_count; i++) {
        Data *item = push_header(arena, list, &model->entity_types[i]->header);
        hasa_data_set_bool(item, "abstract", model->entity_types[i]->abstract);
    }
}

/* A part that gives no `type` inherits it, so its name is all that tells which fields to suggest. */
static void set_parts(Arena *arena, Data *view, const Model *model)
{
    Data *list = hasa_data_set_list(view, "parts");
    Data **components = ARENA_ARRAY(arena, Data *, model->parts.count);
    for (size_t i = 0; i < model->parts.count; i++)
        components[i] = hasa_data_set_list(push_name(arena, list, model->parts.items[i]->name, NULL), "components");

    NameMap seen = {0};
    for (size_t t = 0; t < model->entity_type_count; t++) {
        const EntityType *type = model->entity_types[t];
        for (const Part *part = type->parts; part && part < type->parts + type->part_count; part++) {
            if (!part->component)
                continue;
            const char *component = part->component->header.name;
            const char *pair = hasa_arena_format(arena, "%s %s", part->symbol->name, component);
            size_t fresh = seen.count;
            if (hasa_name_map_add(arena, &seen, pair, fresh) == fresh)
                hasa_data_push_string(components[part->symbol->id - 1], component);
        }
    }
}

static void set_symbols(Arena *arena, Data *view, const char *key, const Symbols *symbols)
{
    Data *list = hasa_data_set_list(view, key);
    for (size_t i = 0; i < symbols->count; i++)
        push_name(arena, list, symbols->items[i]->name, symbols->items[i]->doc);
}

bool hasa_render_json_schema(Diagnostics *diagnostics, const Model *model, Text *out)
{
    static const Model empty = {0};
    model = model ? model : &empty;
    Arena *arena = diagnostics->arena;
    Data *view = hasa_data_object(arena);
    set_types(arena, view, model);
    set_fields(arena, view, "common", &model->common.fields);
    set_fields(arena, view, "props", &model->props.fields);
    set_interfaces(arena, view, model);
    set_components(arena, view, model);
    set_entity_types(arena, view, model);
    set_parts(arena, view, model);
    set_symbols(arena, view, "states", &model->states);
    set_symbols(arena, view, "conditions", &model->conditions);
    set_symbols(arena, view, "children", &model->children);
    return hasa_render_embedded(diagnostics, "json_schema", view, out);
}
