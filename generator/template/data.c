#include "template/tree.h"

#include <assert.h>
#include <string.h>

enum { FIRST_CAPACITY = 4 };

static Data *new_container(Arena *arena, DatumKind kind)
{
    Data *data = ARENA_NEW(arena, Data);
    *data = (Data){.self = {.kind = kind, .node = data}, .arena = arena};
    return data;
}

static Datum string_datum(const char *string)
{
    return (Datum){.kind = string ? DATUM_STRING : DATUM_NULL, .text = string};
}

static Datum node_datum(const Data *data)
{
    return data ? data->self : (Datum){.kind = DATUM_NULL};
}

static void reserve(Data *data, uint32_t capacity)
{
    DataEntry *entries = ARENA_ARRAY(data->arena, DataEntry, capacity);
    if (data->count)
        memcpy(entries, data->entries, data->count * sizeof *entries);
    data->entries = entries;
    data->capacity = capacity;
}

static void add(Data *data, const char *key, Datum value)
{
    assert(data->self.kind == (key ? DATUM_OBJECT : DATUM_LIST));
    if (data->count == data->capacity)
        reserve(data, data->count < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * data->count);
    data->entries[data->count++] = (DataEntry){.key = key, .value = value};
}

static Data *add_container(Data *parent, const char *key, DatumKind kind)
{
    Data *child = new_container(parent->arena, kind);
    add(parent, key, child->self);
    return child;
}

Data *hasa_data_object(Arena *arena)
{
    return new_container(arena, DATUM_OBJECT);
}

Data *hasa_data_list(Arena *arena)
{
    return new_container(arena, DATUM_LIST);
}

Data *hasa_data_string(Arena *arena, const char *string)
{
    Data *data = ARENA_NEW(arena, Data);
    data->self = string_datum(string);
    return data;
}

Data *hasa_data_bool(Arena *arena, bool value)
{
    Data *data = ARENA_NEW(arena, Data);
    data->self = (Datum){.kind = DATUM_BOOL, .boolean = value};
    return data;
}

Data *hasa_data_number(Arena *arena, const char *text)
{
    Data *data = ARENA_NEW(arena, Data);
    data->self = (Datum){.kind = DATUM_NUMBER, .text = text};
    return data;
}

void hasa_data_set(Data *object, const char *key, const Data *value)
{
    add(object, key, node_datum(value));
}

void hasa_data_set_string(Data *object, const char *key, const char *string)
{
    add(object, key, string_datum(string));
}

void hasa_data_set_bool(Data *object, const char *key, bool value)
{
    add(object, key, (Datum){.kind = DATUM_BOOL, .boolean = value});
}

void hasa_data_set_integer(Data *object, const char *key, int64_t value)
{
    add(object, key, (Datum){.kind = DATUM_INTEGER, .integer = value});
}

void hasa_data_set_number(Data *object, const char *key, const char *text)
{
    add(object, key, (Datum){.kind = DATUM_NUMBER, .text = text});
}

void hasa_data_set_null(Data *object, const char *key)
{
    add(object, key, (Datum){.kind = DATUM_NULL});
}

Data *hasa_data_set_object(Data *object, const char *key)
{
    return add_container(object, key, DATUM_OBJECT);
}

Data *hasa_data_set_list(Data *object, const char *key)
{
    return add_container(object, key, DATUM_LIST);
}

void hasa_data_reserve(Data *data, size_t count)
{
    assert(data->count == 0);
    reserve(data, (uint32_t)count);
}

void hasa_data_push(Data *list, const Data *item)
{
    add(list, NULL, node_datum(item));
}

void hasa_data_push_string(Data *list, const char *string)
{
    add(list, NULL, string_datum(string));
}

Data *hasa_data_push_object(Data *list)
{
    Data *item = add_container(list, NULL, DATUM_OBJECT);
    /* The items of a list nearly always have the same keys, so the one before tells how much room this one needs. */
    const Datum *previous = list->count > 1 ? &list->entries[list->count - 2].value : NULL;
    if (previous && previous->kind == DATUM_OBJECT)
        reserve(item, previous->node->count);
    return item;
}

size_t hasa_data_count(const Data *list)
{
    return list->count;
}
