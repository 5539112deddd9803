#include "testgen/values.h"

#include "c/scalars.h"

#include <string.h>

enum { MOST_FIELDS_IN_PLACE = 4 };

/* HASA_TEST_KIND(text) */
typedef struct Expectation {
    const char *kind;
    const char *text;
} Expectation;

static const char *value_key(const ValueTables *tables, const Header *shape, const Value *value)
{
    return hasa_arena_format(tables->view->arena, "%p %p", (const void *)shape, (const void *)value);
}

static const char *known_table(const ValueTables *tables, const char *key)
{
    size_t position = hasa_name_map_find(&tables->by_value, key);
    return position == NAME_NOT_FOUND ? NULL : tables->names[position];
}

static const char *add_table(ValueTables *tables, const char *key, const char *place, const Data *rows,
                             const char *otherwise)
{
    Arena *arena = tables->view->arena;
    const char *name = hasa_view_join(tables->view, "hasa_values_of", place);
    while (hasa_name_map_add(arena, &tables->by_name, name, tables->count) != tables->count)
        name = hasa_arena_format(arena, "%s_%lu", name, (unsigned long)tables->count);
    hasa_name_map_add(arena, &tables->by_value, key, tables->count);
    *ARENA_PUSH(arena, const char *, tables->names, tables->count) = name;
    Data *table = hasa_data_push_object(tables->list);
    hasa_data_set_string(table, "table", name);
    hasa_data_set(table, "rows", rows);
    hasa_data_set_string(table, "otherwise", otherwise ? otherwise : "NULL");
    return name;
}

static const char *scalar_kind(HasaKind kind)
{
    if (kind == HASA_KIND_FLOAT || kind == HASA_KIND_DOUBLE)
        return "REAL";
    return kind == HASA_KIND_ENUM || (kind >= HASA_KIND_INT && kind <= HASA_KIND_INT64) ? "INT" : "UNSIGNED";
}

static Expectation expect_one(ValueTables *tables, const Type *type, const Value *value, const char *place)
{
    View *view = tables->view;
    if (type->kind == HASA_KIND_OPAQUE)
        return (Expectation){"OPAQUE", "0"};
    if (type->kind == HASA_KIND_ENTITY)
        return (Expectation){"UNSIGNED", "0"};
    if (type->kind == HASA_KIND_STRING)
        return (Expectation){"STRING", hasa_c_text(&view->literals, value->string, place)};
    if (type->kind == HASA_KIND_STRUCT) {
        const char *table = hasa_struct_table(tables, type, value, place);
        return (Expectation){"NESTED", table ? table : "NULL"};
    }
    Text text = {.arena = view->arena};
    hasa_c_add_scalar(&text, view->spelling, type, value);
    return (Expectation){scalar_kind(type->kind), hasa_text_string(&text)};
}

/* `member` is NULL for a run of items. */
static Data *push_row(Data *rows, const char *c_type, const char *member, Expectation expected)
{
    Data *row = hasa_data_push_object(rows);
    hasa_data_set_string(row, "c_type", c_type);
    hasa_data_set_string(row, "member", member);
    hasa_data_set_string(row, "kind", expected.kind);
    hasa_data_set_string(row, "expected", expected.text);
    return row;
}

static void push_run(const ValueTables *tables, Data *rows, const Type *type, Expectation expected, size_t start,
                     size_t end)
{
    Data *row = push_row(rows, hasa_c_type(tables->view->spelling, type), NULL, expected);
    hasa_data_set_integer(row, "start", (int64_t)start);
    hasa_data_set_integer(row, "count", (int64_t)(end - start));
}

/* An array, or a list that is not empty. */
static const char *items_table(ValueTables *tables, const Field *field, const Value *value, const char *owner)
{
    const char *key = value_key(tables, &field->header, value), *known = known_table(tables, key);
    if (known)
        return known;
    const View *view = tables->view;
    const char *place = hasa_view_join(view, owner, hasa_snake_case(view->arena, field->header.name));
    const char *item_place = hasa_snake_case(view->arena, field->type->header.name);
    size_t length = field->list ? value->count : field->array, start = 0;
    Data *rows = hasa_data_list(view->arena);
    Expectation run = {0};
    /* Beyond its items, an array is one run of the type's default. */
    for (size_t i = 0; i < length && i <= value->count; i++) {
        const Value *item = i < value->count ? value->items[i] : field->type->initial;
        Expectation next = expect_one(tables, field->type, item, item_place);
        if (run.text && strcmp(next.text, run.text) != 0) {
            push_run(tables, rows, field->type, run, start, i);
            start = i;
        }
        run = next;
    }
    push_run(tables, rows, field->type, run, start, length);
    return add_table(tables, key, place, rows, NULL);
}

static Expectation expect_field(ValueTables *tables, const Field *field, const Value *value, const char *owner)
{
    Arena *arena = tables->view->arena;
    if (field->array)
        return (Expectation){"NESTED", items_table(tables, field, value, owner)};
    if (!field->list)
        return expect_one(tables, field->type, value, hasa_snake_case(arena, field->type->header.name));
    const char *items = value->count ? items_table(tables, field, value, owner) : "NULL";
    return (Expectation){"LIST", hasa_arena_format(arena, "%lu, %s", (unsigned long)value->count, items)};
}

/* A struct as small as a vector reads best with its fields in its owner's table. */
static bool is_spelled_in_place(const Field *field)
{
    const Fields *fields = &field->type->fields;
    return !field->array && !field->list && fields->count > 0 && fields->count <= MOST_FIELDS_IN_PLACE;
}

/* Adds the fields that differ from `base`, which may be NULL. Both are the items of records, from these fields on. */
static void push_fields(ValueTables *tables, Data *rows, const char *c_type, const Fields *fields,
                        const Value *const *values, const Value *const *base, const char *place)
{
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        if (base && base[i] == values[i])
            continue;
        if (!is_spelled_in_place(field)) {
            push_row(rows, c_type, field->header.name, expect_field(tables, field, values[i], place));
            continue;
        }
        for (size_t j = 0; j < field->type->fields.count; j++) {
            const Field *inner = &field->type->fields.items[j];
            if (base && base[i]->items[j] == values[i]->items[j])
                continue;
            const char *member =
                hasa_arena_format(tables->view->arena, "%s.%s", field->header.name, inner->header.name);
            push_row(rows, c_type, member, expect_field(tables, inner, values[i]->items[j], place));
        }
    }
}

const char *hasa_struct_table(ValueTables *tables, const Type *type, const Value *value, const char *place)
{
    const View *view = tables->view;
    const char *key = value_key(tables, &type->header, value), *known = known_table(tables, key);
    if (known || type->fields.count == 0)
        return known;
    const char *own_place = hasa_snake_case(view->arena, type->header.name);
    bool is_default = value == type->initial;
    const char *defaults = is_default ? NULL : hasa_struct_table(tables, type, type->initial, own_place);
    Data *rows = hasa_data_list(view->arena);
    place = is_default ? own_place : place;
    push_fields(tables, rows, hasa_c_type(view->spelling, type), &type->fields, value->items,
                is_default ? NULL : type->initial->items, place);
    return hasa_data_count(rows) ? add_table(tables, key, place, rows, defaults) : defaults;
}

/* A component starts with its parent, so each level's fields are found through that level's own struct. */
static void push_levels(ValueTables *tables, Data *rows, const Component *level, const Value *record, const Value *base,
                        const char *place)
{
    if (level->parent)
        push_levels(tables, rows, level->parent, record, base, place);
    size_t first = level->inherited_fields;
    if (level->fields.count > 0)
        push_fields(tables, rows, tables->view->components[level->id].c_type, &level->fields, record->items + first,
                    base && first < base->count ? base->items + first : NULL, place);
}

const char *hasa_component_table(ValueTables *tables, const Component *component, const Value *record,
                                 const char *place)
{
    const ComponentNames *names = &tables->view->components[component->id];
    const char *key = value_key(tables, &component->header, record), *known = known_table(tables, key);
    if (known || !names->has_fields)
        return known;
    bool is_default = record == component->initial;
    const Component *base = is_default ? component->parent : component;
    const char *otherwise = base ? hasa_component_table(tables, base, base->initial, place) : NULL;
    Data *rows = hasa_data_list(tables->view->arena);
    place = is_default ? names->snake : place;
    push_levels(tables, rows, component, record, base ? base->initial : NULL, place);
    return hasa_data_count(rows) ? add_table(tables, key, place, rows, otherwise) : otherwise;
}

const char *hasa_single_table(ValueTables *tables, const Type *type, const Value *value, const char *place)
{
    Data *rows = hasa_data_list(tables->view->arena);
    push_run(tables, rows, type, expect_one(tables, type, value, place), 0, 1);
    return add_table(tables, place, place, rows, NULL);
}
