/* A record's values as the page's rows, each with the path by which hasa_set_field knows it. */
#include "inspector/inspector.h"

#include "reflect/print.h"
#include "values/containers.h"
#include "values/fields.h"

#include <stdlib.h>

enum { PAGE_ITEMS = 50, ITEMS_IN_TEXT = 16, TEXT_SIZE = 4096, MOST_ROWS = 2000 };

typedef struct Rows {
    HasaJson *json;
    const HasaWorld *world;
    const char *open; /* the collections whose items are wanted: "PATH:FIRST,PATH:FIRST" */
    size_t left;
    bool in_local;             /* the value at hand lies in a local field */
    char path[HASA_PATH_SIZE]; /* of the value at hand */
} Rows;

static HasaPrinter printer_into(const HasaWorld *world, HasaTextSink *sink)
{
    return (HasaPrinter){
        .schema = world->head.schema, .write = hasa_write_to_sink, .user = sink, .item_limit = ITEMS_IN_TEXT};
}

static void mark_if_cut(const HasaTextSink *sink)
{
    if (sink->length >= sink->size)
        memcpy(sink->chars + sink->size - sizeof "...", "...", sizeof "...");
}

/* Whether setting the printed text would lose nothing. The printer marks items that it leaves out as "... 12 more". */
static bool is_whole(const HasaTextSink *sink, bool may_have_items)
{
    return sink->length < sink->size && !(may_have_items && strstr(sink->chars, "... "));
}

static bool is_readable(const HasaWorld *world, const HasaFieldIter *it)
{
    return !hasa_is_container(it->field) || hasa_is_intact(world, it->address);
}

static bool has_items(const HasaField *field)
{
    return field->array || field->list || field->buffer;
}

void hasa_inspect_summary(const HasaWorld *world, HasaValues record, char *text, size_t size)
{
    *text = '\0';
    HasaTextSink sink = {text, size, 0};
    HasaPrinter printer = printer_into(world, &sink);
    printer.world = world;
    for (HasaFieldIter it = hasa_fields(record.shape, record.address, HASA_ALL_FIELDS);
         sink.length < size && hasa_field_next(&it);) {
        if (!is_readable(world, &it))
            continue;
        hasa_write_to_sink(&sink, ", ", sink.length ? 2 : 0);
        hasa_write_to_sink(&sink, it.field->name, strlen(it.field->name));
        hasa_write_to_sink(&sink, ": ", 2);
        hasa_print_field(&printer, it.field, record.address);
    }
    mark_if_cut(&sink);
}

/* What the page goes by to choose an editor. */
static const char *editor_for(const HasaShape *shape)
{
    switch (shape->kind) {
    case HASA_KIND_BOOL:
        return "bool";
    case HASA_KIND_STRING:
    case HASA_KIND_TEXT:
        return "string";
    case HASA_KIND_ENTITY:
        return "entity";
    case HASA_KIND_FLAGS:
        return "flags";
    case HASA_KIND_STRUCT:
    case HASA_KIND_ONE_OF:
        return "yaml";
    case HASA_KIND_OPAQUE:
        return "none";
    default:
        return !hasa_number_form(shape->kind)               ? "name"
               : hasa_number_form(shape->kind) == HASA_REAL ? "real"
                                                            : "integer";
    }
}

/* Gives whether it is all there. A string is not quoted. */
static bool write_text(const Rows *rows, const char *key, const HasaShape *shape, const void *address)
{
    char text[TEXT_SIZE];
    *text = '\0';
    HasaTextSink sink = {text, sizeof text, 0};
    HasaPrinter printer = printer_into(rows->world, &sink);
    if (shape->kind == HASA_KIND_STRING || shape->kind == HASA_KIND_TEXT)
        hasa_write_to_sink(&sink, hasa_load_string(address), strlen(hasa_load_string(address)));
    else
        hasa_print_value(&printer, shape, address);
    mark_if_cut(&sink);
    hasa_json_string(rows->json, key, text);
    return is_whole(&sink, hasa_has_fields(shape));
}

static void open_row(Rows *rows, const HasaField *field, const HasaShape *shape)
{
    rows->left -= rows->left > 0;
    hasa_json_open(rows->json, NULL, '{');
    hasa_json_string(rows->json, "path", rows->path);
    hasa_json_string(rows->json, "type", shape->name);
    hasa_json_string(rows->json, "doc", field->doc);
    hasa_json_bool(rows->json, "local", rows->in_local);
}

static void close_row(const Rows *rows, const char *editor)
{
    hasa_json_string(rows->json, "editor", editor);
    hasa_json_close(rows->json, '}');
}

static void finish_value(const Rows *rows, const HasaField *field, const HasaShape *shape, const void *address)
{
    bool whole = write_text(rows, "text", shape, address);
    if (field->min)
        write_text(rows, "min", shape, field->min);
    if (field->max)
        write_text(rows, "max", shape, field->max);
    close_row(rows, whole ? editor_for(shape) : "none");
}

static void write_record(Rows *rows, const HasaShape *shape, const void *record);

static void write_value(Rows *rows, const HasaField *field, const HasaShape *shape, const void *address)
{
    if (shape->kind == HASA_KIND_STRUCT) {
        write_record(rows, shape, address);
        return;
    }
    open_row(rows, field, shape);
    finish_value(rows, field, shape, address);
}

/* An item of a map is set through the map itself, by its key. */
static void write_map_item(Rows *rows, const HasaField *field, const HasaShape *item, const unsigned char *address)
{
    const HasaField *key = &item->own_fields[HASA_MAP_KEY], *value = &item->own_fields[HASA_MAP_VALUE];
    open_row(rows, field, value->shape);
    write_text(rows, "key", key->shape, address + key->offset);
    finish_value(rows, field, value->shape, address + value->offset);
}

/* The first item that the page wants of the collection at hand, or SIZE_MAX for none. */
static size_t first_wanted(const Rows *rows)
{
    size_t length = strlen(rows->path);
    for (const char *at = rows->open; *at; at += strcspn(at, ",")) {
        at += *at == ',';
        if (strncmp(at, rows->path, length) == 0 && at[length] == ':')
            return (size_t)strtoull(at + length + 1, NULL, 10);
    }
    return SIZE_MAX;
}

static void write_collection(Rows *rows, const HasaFieldIter *it, const void *record)
{
    const HasaField *field = it->field;
    char text[TEXT_SIZE];
    *text = '\0';
    HasaTextSink sink = {text, sizeof text, 0};
    HasaPrinter printer = printer_into(rows->world, &sink);
    hasa_print_field(&printer, field, record);
    mark_if_cut(&sink);
    open_row(rows, field, field->map ? field->shape->own_fields[HASA_MAP_VALUE].shape : field->shape);
    hasa_json_string(rows->json, "text", text);
    hasa_json_count(rows->json, "count", it->values.count);
    hasa_json_count(rows->json, "page_size", PAGE_ITEMS);
    close_row(rows, field->map ? "map" : is_whole(&sink, true) ? "yaml" : "none");

    size_t first = first_wanted(rows), length = strlen(rows->path);
    for (size_t i = first; i < it->values.count && i - first < PAGE_ITEMS && rows->left; i++) {
        size_t room = sizeof rows->path - length;
        if (field->map)
            write_map_item(rows, field, it->values.shape, hasa_item(it->values, i));
        else if ((size_t)snprintf(rows->path + length, room, "[%lu]", (unsigned long)i) < room)
            write_value(rows, field, it->values.shape, hasa_item(it->values, i));
        rows->path[length] = '\0';
    }
}

static void write_remark(Rows *rows, const HasaField *field, const char *remark)
{
    open_row(rows, field, field->shape);
    hasa_json_string(rows->json, "text", remark);
    close_row(rows, "none");
}

static void write_record(Rows *rows, const HasaShape *shape, const void *record)
{
    size_t length = strlen(rows->path), room = sizeof rows->path - length;
    bool in_local = rows->in_local;
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_ALL_FIELDS); rows->left && hasa_field_next(&it);) {
        rows->in_local = in_local || it.field->local;
        if (rows->left == 1)
            write_remark(rows, it.field, "(there are more values than can be shown)");
        else if (!shape->is_array && (size_t)snprintf(rows->path + length, room, ".%s", it.field->name) >= room)
            write_remark(rows, it.field, "(its path is too long to show)");
        else if (!is_readable(rows->world, &it))
            write_remark(rows, it.field, "(C assignment overwrote it, which cannot copy a text, buffer or map)");
        else if (has_items(it.field))
            write_collection(rows, &it, record);
        else
            write_value(rows, it.field, it.values.shape, it.values.address);
        rows->path[length] = '\0';
    }
    rows->in_local = in_local;
}

void hasa_inspect_record(HasaRequest *request, const char *key, const char *name, HasaValues record)
{
    Rows rows = {.json = &request->json,
                 .world = request->inspector->world,
                 .open = hasa_request_argument(request, "open"),
                 .left = MOST_ROWS};
    snprintf(rows.path, sizeof rows.path, "%s", name);
    hasa_json_open(rows.json, key, '[');
    if (record.address)
        write_record(&rows, record.shape, record.address);
    hasa_json_close(rows.json, ']');
}

/* Whether *path starts with the whole of `name`. If so, it moves past it. */
static bool skip_name(const char **path, const char *name)
{
    size_t length = strcspn(*path, ".[");
    if (strlen(name) != length || strncmp(*path, name, length) != 0)
        return false;
    *path += length;
    return true;
}

static HasaValues find_record(const HasaWorld *world, HasaEntity entity, const char **path)
{
    if (hasa_is_null(entity))
        return skip_name(path, "globals") ? hasa_reflect_globals(world) : (HasaValues){0};
    if (skip_name(path, "common"))
        return hasa_reflect_common(world, entity);
    HasaEntry part;
    for (size_t i = 0; (part = hasa_reflect_part(world, hasa_type(world, entity), i)).name; i++)
        if (skip_name(path, part.name))
            return hasa_reflect_component(world, entity, part.id);
    return (HasaValues){0};
}

/* Follows ".field" or ".field[2]" from a struct. */
static HasaValues find_member(const HasaWorld *world, HasaValues record, const char **path)
{
    if (record.shape->kind != HASA_KIND_STRUCT || **path != (record.shape->is_array ? '[' : '.'))
        return (HasaValues){0};
    *path += !record.shape->is_array;
    for (HasaFieldIter it = hasa_fields(record.shape, record.address, HASA_ALL_FIELDS); hasa_field_next(&it);) {
        if (!record.shape->is_array && !skip_name(path, it.field->name))
            continue;
        if (!has_items(it.field))
            return it.values;
        char *end = NULL;
        unsigned long long position = **path == '[' ? strtoull(*path + 1, &end, 10) : 0;
        if (!end || *end != ']' || !is_readable(world, &it) || position >= it.values.count)
            break;
        *path = end + 1;
        return (HasaValues){it.values.shape, hasa_item(it.values, (size_t)position), 1};
    }
    return (HasaValues){0};
}

bool hasa_inspect_number(const HasaWorld *world, HasaEntity entity, const char *path, double *number)
{
    HasaValues value = find_record(world, entity, &path);
    while (value.address && *path)
        value = find_member(world, value, &path);
    HasaNumberForm form = value.address ? hasa_number_form(value.shape->kind) : HASA_NOT_A_NUMBER;
    if (form == HASA_REAL)
        *number = hasa_load_real(value.shape, value.address);
    else if (form == HASA_SIGNED)
        *number = (double)(int64_t)hasa_load_integer(value.shape, value.address);
    else if (form == HASA_UNSIGNED)
        *number = (double)hasa_load_integer(value.shape, value.address);
    return form != HASA_NOT_A_NUMBER;
}
