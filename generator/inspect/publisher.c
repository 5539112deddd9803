#include "inspect/publisher.h"

#include "inspect/values.h"
#include "os/system.h"
#include "schema/lookup.h"
#include "schema/value.h"

#include <string.h>

enum { BUILTIN_COUNT = HASA_KIND_ENTITY_TYPE + 1 };

static const char *const kind_names[] = {"bool", "integer",     "real", "string", "entity", "state", "condition",
                                         "part", "entity_type", "enum", "flags",  "struct", "opaque"};

const char *hasa_kind_name(const Type *type)
{
    switch (type->kind) {
    case HASA_KIND_FLOAT:
    case HASA_KIND_DOUBLE:
        return "real";
    case HASA_KIND_ENUM:
        return "enum";
    case HASA_KIND_FLAGS:
        return "flags";
    case HASA_KIND_STRUCT:
        return "struct";
    case HASA_KIND_OPAQUE:
        return "opaque";
    default:
        return hasa_is_number(type) ? "integer" : type->header.name;
    }
}

Publisher hasa_publisher(const Spelling *spelling)
{
    return (Publisher){
        .arena = spelling->arena,
        .spelling = spelling,
        .model = spelling->model,
        .references = ARENA_ARRAY(spelling->arena, const Data *, BUILTIN_COUNT + spelling->model->type_count),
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
    for (size_t i = 0; i < names.count && !is_overdrawn(publisher->arena); i++)
        hasa_data_push_string(list, names.items[i].text);
    return list;
}

const Data *hasa_publish_reference(const Publisher *publisher, const Type *type)
{
    if (!type)
        return NULL;
    size_t position = type->kind <= HASA_KIND_ENTITY_TYPE ? (size_t)type->kind : BUILTIN_COUNT + (size_t)type->index;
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
    const char *text = hasa_item_text(arena, type, value);
    bool wide = type->kind == HASA_KIND_INT64 || type->kind == HASA_KIND_UINT64;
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
    for (size_t i = 0; i < fields->count && !is_overdrawn(arena); i++)
        hasa_data_set(object, fields->items[i].header.name, field_json(arena, &fields->items[i], record->items[i]));
    return object;
}

static const Data *item_json(Arena *arena, const Type *type, const Value *value)
{
    switch (type->kind) {
    case HASA_KIND_BOOL:
        return hasa_data_bool(arena, value->boolean);
    case HASA_KIND_STRING:
        return hasa_data_string(arena, value->string);
    case HASA_KIND_FLAGS:
        return flags_json(arena, type, value);
    case HASA_KIND_STRUCT:
        return record_json(arena, &type->fields, value);
    default:
        return hasa_is_number(type) ? number_json(arena, type, value)
                                    : hasa_data_string(arena, hasa_value_name(type, value));
    }
}

static const Data *field_json(Arena *arena, const Field *field, const Value *value)
{
    if (!field->list && !field->array)
        return item_json(arena, field->type, value);
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < value->count && !is_overdrawn(arena); i++)
        hasa_data_push(list, item_json(arena, field->type, value->items[i]));
    return list;
}

static void set_value(const Publisher *publisher, Data *data, const Setting *setting)
{
    hasa_data_set(data, "value", field_json(publisher->arena, setting->field, setting->value));
    hasa_data_set_string(data, "text", setting->text);
    hasa_data_set(data, "at", publish_location(publisher, setting->value->at));
}

const Data *hasa_publish_value(const Publisher *publisher, const Field *field, const Value *value)
{
    if (!value || field->type->kind == HASA_KIND_OPAQUE)
        return NULL;
    Data *data = hasa_data_object(publisher->arena);
    set_value(publisher, data,
              &(Setting){.field = field, .value = value, .text = hasa_field_text(publisher->arena, field, value)});
    return data;
}

const Data *hasa_publish_settings(const Publisher *publisher, const Fields *fields, const Value *record)
{
    Data *list = hasa_data_list(publisher->arena);
    Settings settings = record ? hasa_settings(publisher->arena, fields, record) : (Settings){0};
    for (size_t i = 0; i < settings.count && !is_overdrawn(publisher->arena); i++) {
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "path", settings.items[i].path);
        set_value(publisher, item, &settings.items[i]);
    }
    return list;
}
