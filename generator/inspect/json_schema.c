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
    return bound && !hasa_is_infinite(field->type, bound)
               ? hasa_item_text(arena, field->type, bound, NUMBERS_IN_DECIMAL)
               : NULL;
}

static const char *describe_field(Arena *arena, const Field *field)
{
    const char *doc = field->header.doc;
    return hasa_arena_format(arena, "%s%s(%s)", doc ? doc : "", doc ? " " : "", hasa_field_shape(arena, field));
}

/* The NAME in the definition "value.NAME". A schema's own type may be called `text`, as the built-in one is. */
static const char *value_key(const Type *type)
{
    return type->kind == HASA_KIND_TEXT ? "string" : type->header.name;
}

static void push_fields(Arena *arena, Data *list, const Fields *fields)
{
    for (size_t i = 0; i < hasa_field_count(fields); i++) {
        const Field *field = hasa_field_at(fields, i);
        Data *item = push_name(arena, list, field->header.name, describe_field(arena, field));
        hasa_data_set_string(item, "type", value_key(field->type));
        hasa_data_set_bool(item, "single", !hasa_has_items(field));
        hasa_data_set_bool(item, "list", field->list || field->buffer);
        hasa_data_set_bool(item, "array", field->array != 0);
        hasa_data_set_bool(item, "map", field->key != NULL);
        hasa_data_set_string(item, "min", bound_text(arena, field, field->min));
        hasa_data_set_string(item, "max", bound_text(arena, field, field->max));
    }
}

static void set_fields(Arena *arena, Data *owner, const char *key, const Fields *fields)
{
    push_fields(arena, hasa_data_set_list(owner, key), fields);
}

static void set_types(Arena *arena, Data *view, const Model *model)
{
    Data *list = hasa_data_set_list(view, "types");
    for (size_t i = 0; i < model->type_count; i++) {
        const Type *type = model->types[i];
        Data *item = push_header(arena, list, &type->header);
        hasa_data_set_bool(item, "is_enum", type->kind == HASA_KIND_ENUM);
        hasa_data_set_bool(item, "is_flags", type->kind == HASA_KIND_FLAGS);
        hasa_data_set_bool(item, "is_struct", type->kind == HASA_KIND_STRUCT && !type->array);
        hasa_data_set_bool(item, "is_one_of", type->kind == HASA_KIND_ONE_OF);
        hasa_data_set_bool(item, "is_opaque", type->kind == HASA_KIND_OPAQUE);
        hasa_data_set_string(item, "as", type->as && !type->array ? type->as->header.name : NULL);
        hasa_data_set_string(item, "array_of", type->array ? type->as->header.name : NULL);
        set_fields(arena, item, "fields", &type->fields);
        Data *constants = hasa_data_set_list(item, "constants");
        for (size_t c = 0; c < type->constant_count; c++)
            push_header(arena, constants, &type->constants[c].header);
    }
}

static void set_tables(Arena *arena, Data *view, const Model *model)
{
    Data *list = hasa_data_set_list(view, "tables");
    for (size_t i = 0; i < model->table_count; i++) {
        const DataTable *table = model->tables[i];
        Data *item = push_header(arena, list, &table->record.header);
        hasa_data_set_string(item, "table", table->record.header.name);
        set_fields(arena, item, "fields", &table->record.fields);
        Data *entries = hasa_data_set_list(item, "entries");
        for (size_t e = 0; e < table->entry_count; e++)
            push_header(arena, entries, &table->entries[e]->header);
        Data *abstracts = hasa_data_set_list(item, "abstract_entries");
        for (size_t e = 0; e < table->abstract_count; e++)
            push_header(arena, abstracts, &table->abstract_entries[e]->header);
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

static void set_components(Arena *arena, Data *view, const Model *model, FileKind kind)
{
    Data *list = hasa_data_set_list(view, "components");
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        Data *item = push_header(arena, list, &component->header);
        Data *fields = hasa_data_set_list(item, "fields");
        push_fields(arena, fields, &component->fields);
        if (kind != FILE_SCENE)
            push_fields(arena, fields, &component->props);
        Data *links = hasa_data_set_list(item, "links");
        for (size_t l = 0; l < component->link_count; l++)
            push_header(arena, links, &component->links[l]->header);
    }
}

/* Scenes and mods name a type's members, and cannot add any. */
static void set_members(Arena *arena, Data *owner, const EntityType *type)
{
    Data *parts = hasa_data_set_list(owner, "parts");
    for (size_t i = 0; i < type->part_count; i++) {
        const Component *component = type->parts[i].component;
        hasa_data_set_string(push_header(arena, parts, &type->parts[i].header), "component",
                             component ? component->header.name : NULL);
    }
    Data *children = hasa_data_set_list(owner, "children");
    for (size_t i = 0; i < type->child_count; i++)
        hasa_data_set_string(push_header(arena, children, &type->children[i].header), "type",
                             type->children[i].type->header.name);
    Data *states = hasa_data_set_list(owner, "states");
    for (size_t i = 0; i < type->state_count; i++)
        push_name(arena, states, type->states[i].symbol->name, type->states[i].symbol->doc);
}

static void set_entity_types(Arena *arena, Data *view, const Model *model, FileKind kind)
{
    Data *list = hasa_data_set_list(view, "entity_types");
    for (size_t i = 0; i < model->entity_type_count; i++) {
        const EntityType *type = model->entity_types[i];
        if (kind != FILE_SCHEMA && type->abstract)
            continue;
        Data *item = push_header(arena, list, &type->header);
        hasa_data_set_bool(item, "abstract", type->abstract);
        if (kind != FILE_SCHEMA)
            set_members(arena, item, type);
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

const char *hasa_file_kind_name(FileKind kind)
{
    static const char *const names[] = {[FILE_SCHEMA] = "schema", [FILE_SCENE] = "scene", [FILE_MOD] = "mod"};
    return names[kind];
}

bool hasa_write_json_schema(Diagnostics *diagnostics, const Model *model, FileKind kind, Text *out)
{
    static const Model empty = {0};
    model = model ? model : &empty;
    Arena *arena = diagnostics->arena;
    Data *view = hasa_data_object(arena);
    Data *is = hasa_data_set_object(view, "is");
    for (FileKind other = 0; other < FILE_KIND_COUNT; other++)
        hasa_data_set_bool(is, hasa_file_kind_name(other), other == kind);
    set_types(arena, view, model);
    set_tables(arena, view, model);
    set_fields(arena, view, "globals", &model->globals.fields);
    set_fields(arena, view, "common", &model->common.fields);
    set_fields(arena, view, "props", &model->props.fields);
    set_interfaces(arena, view, model);
    set_components(arena, view, model, kind);
    set_entity_types(arena, view, model, kind);
    set_parts(arena, view, model);
    set_symbols(arena, view, "states", &model->states);
    set_symbols(arena, view, "conditions", &model->conditions);
    set_symbols(arena, view, "children", &model->children);
    Data *relations = hasa_data_set_list(view, "relations");
    for (size_t i = 0; i < model->relation_count; i++)
        push_header(arena, relations, &model->relations[i].header);
    return hasa_render_embedded(diagnostics, "json_root", view, out);
}
