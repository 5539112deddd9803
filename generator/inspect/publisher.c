#include "inspect/publisher.h"

#include "inspect/values.h"
#include "os/system.h"
#include "schema/lookup.h"
#include "schema/value.h"

#include <string.h>

enum { BUILTIN_COUNT = HASA_KIND_TEXT + 1 };

static const char *const kind_names[] = {"bool",      "integer", "real",        "string", "entity", "state",
                                         "condition", "part",    "entity_type", "enum",   "flags",  "struct",
                                         "opaque",    "text",    "entry",       "one_of", "array"};

Publisher hasa_publisher(const Spelling *spelling)
{
    return (Publisher){
        .arena = spelling->arena,
        .spelling = spelling,
        .model = spelling->model,
        .references = ARENA_ARRAY(spelling->arena, const Data *,
                                  BUILTIN_COUNT + spelling->model->type_count + spelling->model->table_count),
    };
}

const char *hasa_publish_path(const Publisher *publisher, const char *path)
{
    const char *root = publisher->model->files[0];
    size_t folder = (size_t)(hasa_os_file_name(root) - root);
    return hasa_valid_utf8(publisher->arena, strncmp(path, root, folder) == 0 ? path + folder : path);
}

static const Data *publish_location(const Publisher *publisher, Location at)
{
    if (!at.source)
        return NULL;
    Data *data = hasa_data_object(publisher->arena);
    hasa_data_set_string(data, "file", hasa_publish_path(publisher, at.source->path));
    hasa_data_set_integer(data, "line", at.line);
    return data;
}

Data *hasa_publish_header(const Publisher *publisher, const Header *header)
{
    Data *data = hasa_data_object(publisher->arena);
    hasa_data_set_string(data, "name", header->name);
    hasa_data_set_string(data, "doc", header->doc);
    hasa_data_set(data, "at", publish_location(publisher, header->at));
    return data;
}

const Data *hasa_publish_names(const Publisher *publisher, Names names)
{
    Data *list = hasa_data_list(publisher->arena);
    for (size_t i = 0; i < names.count; i++)
        hasa_data_push_string(list, names.items[i].text);
    return list;
}

const Data *hasa_publish_reference(const Publisher *publisher, const Type *type)
{
    if (!type)
        return NULL;
    size_t position = hasa_is_builtin(type) ? (size_t)type->kind : BUILTIN_COUNT + (size_t)type->index;
    if (type->kind == HASA_KIND_ENTRY)
        position = BUILTIN_COUNT + publisher->model->type_count + type->table->id - 1;
    if (!publisher->references[position]) {
        Data *data = hasa_data_object(publisher->arena);
        hasa_data_set_string(data, "name", type->header.name);
        hasa_data_set_string(data, "c_type", hasa_c_type(publisher->spelling, type));
        hasa_data_set_string(data, "kind", hasa_kind_name(type));
        Data *is = hasa_data_set_object(data, "is");
        for (size_t i = 0; i < COUNT_OF(kind_names); i++)
            hasa_data_set_bool(is, kind_names[i], strcmp(kind_names[i], hasa_kind_name(type)) == 0);
        publisher->references[position] = data;
    }
    return publisher->references[position];
}

static const Data *field_json(Arena *arena, const Field *field, const Value *value);

/* JSON has no infinity, and many of its readers round integers of over 53 bits. */
static const Data *number_json(Arena *arena, const Type *type, const Value *value)
{
    if (hasa_is_infinite(type, value))
        return hasa_data_string(arena, value->real < 0 ? "-Infinity" : "Infinity");
    const char *text = hasa_item_text(arena, type, value, NUMBERS_IN_DECIMAL);
    bool wide = hasa_number_form(type->kind) != HASA_REAL && type->size == sizeof(int64_t);
    return wide ? hasa_data_string(arena, text) : hasa_data_number(arena, text);
}

static const Data *flags_json(Arena *arena, const Type *type, const Value *value)
{
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < type->constant_count; i++)
        if (value->natural & (uint64_t)type->constants[i].number)
            hasa_data_push_string(list, type->constants[i].header.name);
    return list;
}

static const Data *record_json(Arena *arena, const Fields *fields, const Value *record)
{
    Data *object = hasa_data_object(arena);
    for (size_t i = 0; i < fields->count; i++)
        hasa_data_set(object, fields->items[i].header.name, field_json(arena, &fields->items[i], record->items[i]));
    return object;
}

static const Data *choice_json(Arena *arena, const Field *kind, const Value *value)
{
    Data *object = hasa_data_object(arena);
    hasa_data_set(object, kind->header.name, field_json(arena, kind, value));
    return object;
}

static const Data *item_json(Arena *arena, const Type *type, const Value *value)
{
    switch (type->kind) {
    case HASA_KIND_BOOL:
        return hasa_data_bool(arena, value->boolean);
    case HASA_KIND_STRING:
    case HASA_KIND_TEXT:
        return hasa_data_string(arena, value->string);
    case HASA_KIND_FLAGS:
        return flags_json(arena, type, value);
    case HASA_KIND_STRUCT:
        return type->array ? field_json(arena, &type->fields.items[0], value->items[0])
                           : record_json(arena, &type->fields, value);
    case HASA_KIND_ONE_OF:
        return choice_json(arena, &type->fields.items[value->choice], value->chosen);
    default:
        return hasa_is_number(type) ? number_json(arena, type, value)
                                    : hasa_data_string(arena, hasa_name_of_value(type, value));
    }
}

static const Data *map_item_json(Arena *arena, const Field *field, const Value *item)
{
    Data *object = hasa_data_object(arena);
    hasa_data_set(object, "key", item_json(arena, field->key, item->items[MAP_KEY]));
    hasa_data_set(object, "value", item_json(arena, field->type, item->items[MAP_VALUE]));
    return object;
}

static const Data *field_json(Arena *arena, const Field *field, const Value *value)
{
    if (!hasa_has_items(field))
        return item_json(arena, field->type, value);
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < value->count; i++)
        hasa_data_push(list, field->key ? map_item_json(arena, field, value->items[i])
                                        : item_json(arena, field->type, value->items[i]));
    return list;
}

static void set_value(const Publisher *publisher, Data *data, const Field *field, const Value *value)
{
    Arena *arena = publisher->arena;
    hasa_data_set(data, "value", field_json(arena, field, value));
    hasa_data_set_string(data, "text", hasa_field_text(arena, field, value, NUMBERS_IN_DECIMAL));
    hasa_data_set_string(data, "written", hasa_field_text(arena, field, value, NUMBERS_AS_WRITTEN));
    hasa_data_set(data, "at", publish_location(publisher, value->at));
    hasa_data_set_string(data, "set_by", value->setter ? value->setter->name : NULL);
}

const Data *hasa_publish_value(const Publisher *publisher, const Field *field, const Value *value)
{
    if (!value || field->type->kind == HASA_KIND_OPAQUE)
        return NULL;
    Data *data = hasa_data_object(publisher->arena);
    set_value(publisher, data, field, value);
    return data;
}

const Data *hasa_publish_settings(const Publisher *publisher, const Fields *fields, const Value *record)
{
    Data *list = hasa_data_list(publisher->arena);
    Settings settings = hasa_settings(publisher->arena, fields, record);
    for (size_t i = 0; i < settings.count; i++) {
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "path", settings.items[i].path);
        set_value(publisher, item, settings.items[i].field, settings.items[i].value);
    }
    return list;
}

Data *hasa_publish_history(const Publisher *publisher, const Header *header)
{
    Data *data = hasa_publish_header(publisher, header);
    hasa_data_set(data, "was", hasa_publish_names(publisher, header->was));
    hasa_data_set(data, "retired", hasa_publish_names(publisher, header->retired));
    return data;
}

void hasa_publish_c_names(const Publisher *publisher, Data *data, const char *name, const char *type_suffix)
{
    const char *type = hasa_c_type_name(publisher->spelling, name);
    hasa_data_set_string(data, "c_type", hasa_arena_format(publisher->arena, "%s%s", type, type_suffix));
    hasa_data_set_string(data, "c_prefix", hasa_c_function_name(publisher->spelling, name));
}

Data *hasa_publish_variable(const Publisher *publisher, const Field *field)
{
    Data *data = hasa_publish_header(publisher, &field->header);
    const Field item = {.type = field->type};
    hasa_data_set(data, "type", hasa_publish_reference(publisher, field->type));
    hasa_data_set_integer(data, "array", field->array);
    hasa_data_set_bool(data, "list", field->list);
    hasa_data_set_bool(data, "buffer", field->buffer);
    hasa_data_set(data, "map", hasa_publish_reference(publisher, field->key));
    hasa_data_set_string(data, "of", hasa_field_of(field));
    hasa_data_set(data, "default", hasa_publish_value(publisher, field, field->initial));
    hasa_data_set(data, "min", hasa_publish_value(publisher, &item, field->min));
    hasa_data_set(data, "max", hasa_publish_value(publisher, &item, field->max));
    hasa_data_set_string(data, "c_declaration", hasa_c_member(publisher->spelling, field));
    return data;
}

void hasa_publish_ownership(const Publisher *publisher, Data *data, const char *owner, const char *route,
                            const Header *member)
{
    hasa_data_set_string(data, "owner", owner);
    hasa_data_set_string(data, "c_member", hasa_arena_format(publisher->arena, "%s%s", route, member->name));
}

void hasa_publish_fields(const Publisher *publisher, Data *list, const Fields *fields, const char *owner,
                         const char *route)
{
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        Data *data = hasa_publish_variable(publisher, field);
        hasa_data_set_bool(data, "local", hasa_is_local(field));
        hasa_data_set_bool(data, "required", field->required);
        hasa_data_set(data, "was", hasa_publish_names(publisher, field->header.was));
        hasa_publish_ownership(publisher, data, owner, route, &field->header);
        hasa_data_push(list, data);
    }
}
