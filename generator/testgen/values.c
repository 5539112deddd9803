#include "testgen/values.h"

#include "c/scalars.h"
#include "testgen/functions.h"

#include <string.h>

enum { MOST_FIELDS_IN_PLACE = 4 };

/* HASA_TEST_KIND(text) */
typedef struct Expectation {
    const char *kind;
    const char *text;
    Location at; /* where the value was set, if it was */
} Expectation;

static const char *value_key(const ValueTables *tables, const void *shape, const Value *value)
{
    return hasa_arena_format(tables->view->arena, "%p %p", shape, (const void *)value);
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

static Expectation expect_field(ValueTables *tables, const Field *field, const Value *value, const char *owner);

static Expectation expect_scalar(const View *view, const Type *type, const Value *value)
{
    Text text = {.arena = view->arena};
    hasa_c_add_scalar(&text, view->spelling, type, value);
    const char *kind = "UNSIGNED";
    if (type->kind == HASA_KIND_ENUM || type->kind == HASA_KIND_FLAGS) {
        kind = type->kind == HASA_KIND_ENUM ? "ENUM" : "FLAGS";
        hasa_text_add(&text, hasa_arena_format(view->arena, ", %s", hasa_c_string(view->arena, type->header.name)));
    } else if (hasa_number_form(type->kind) == HASA_REAL) {
        kind = "REAL";
    } else if (hasa_number_form(type->kind) == HASA_SIGNED) {
        kind = "INT";
    }
    return (Expectation){kind, hasa_text_string(&text), value->at};
}

/* `member` is NULL for a run of items. `declared` is cited for a value that nothing has set. */
static Data *push_row(const ValueTables *tables, Data *rows, const char *c_type, const char *member,
                      Expectation expected, Location declared)
{
    Data *row = hasa_data_push_object(rows);
    hasa_data_set_string(row, "c_type", c_type);
    hasa_data_set_string(row, "member", member);
    hasa_data_set_string(row, "kind", expected.kind);
    hasa_data_set_string(row, "expected", expected.text);
    hasa_data_set_string(row, "at", hasa_citation(tables->view, expected.at.source ? expected.at : declared));
    return row;
}

static const char *choice_table(ValueTables *tables, const Type *type, const Value *value, const char *place)
{
    const char *key = value_key(tables, type, value), *known = known_table(tables, key);
    if (known)
        return known;
    const View *view = tables->view;
    const Field *field = &type->fields.items[value->choice];
    const char *c_type = hasa_c_type(view->spelling, type);
    const char *kind =
        hasa_arena_format(view->arena, "%s, %s", hasa_c_constant(view->spelling, type->header.name, field->header.name),
                          hasa_c_string(view->arena, type->header.name));
    Data *rows = hasa_data_list(view->arena);
    push_row(tables, rows, c_type, "kind", (Expectation){"ENUM", kind, value->at}, type->header.at);
    push_row(tables, rows, c_type, hasa_arena_format(view->arena, "as.%s", field->header.name),
             expect_field(tables, field, value->chosen, place), field->header.at);
    return add_table(tables, key, place, rows, NULL);
}

static Expectation expect_one(ValueTables *tables, const Type *type, const Value *value, const char *place)
{
    View *view = tables->view;
    const char *table = NULL;
    switch (type->kind) {
    case HASA_KIND_OPAQUE:
        return (Expectation){"OPAQUE", "0", value->at};
    case HASA_KIND_ENTITY:
        return (Expectation){"UNSIGNED", "0", value->at};
    case HASA_KIND_STRING:
    case HASA_KIND_TEXT:
        return (Expectation){type->kind == HASA_KIND_TEXT ? "TEXT" : "STRING",
                             hasa_c_text(&view->literals, value->string, place), value->at};
    case HASA_KIND_ONE_OF:
        return (Expectation){"NESTED", choice_table(tables, type, value, place), value->at};
    case HASA_KIND_STRUCT:
        if (hasa_c_is_array(type))
            return expect_field(tables, &type->fields.items[0], value->items[0], place);
        table = hasa_struct_table(tables, type, value, place);
        return (Expectation){"NESTED", table ? table : "NULL", value->at};
    default:
        return expect_scalar(view, type, value);
    }
}

static Expectation expect_map_item(ValueTables *tables, const Field *field, const Value *item, const char *place)
{
    const char *key = value_key(tables, field, item), *table = known_table(tables, key);
    if (!table) {
        const char *c_type = hasa_c_item_type(tables->view->spelling, field);
        Data *rows = hasa_data_list(tables->view->arena);
        push_row(tables, rows, c_type, "key", expect_one(tables, field->key, item->items[MAP_KEY], place),
                 field->header.at);
        push_row(tables, rows, c_type, "value", expect_one(tables, field->type, item->items[MAP_VALUE], place),
                 field->header.at);
        table = add_table(tables, key,
                          hasa_arena_format(tables->view->arena, "%s_%lu", place, (unsigned long)tables->count), rows,
                          NULL);
    }
    return (Expectation){"NESTED", table, item->at};
}

static void push_run(const ValueTables *tables, Data *rows, const Field *field, Expectation expected, size_t start,
                     size_t end)
{
    Data *row =
        push_row(tables, rows, hasa_c_item_type(tables->view->spelling, field), NULL, expected, field->header.at);
    hasa_data_set_integer(row, "start", (int64_t)start);
    hasa_data_set_integer(row, "count", (int64_t)(end - start));
}

/* An array, or a list, buffer or map that is not empty. */
static const char *items_table(ValueTables *tables, const Field *field, const Value *value, const char *owner)
{
    const char *key = value_key(tables, field, value), *known = known_table(tables, key);
    if (known)
        return known;
    const View *view = tables->view;
    const char *place = hasa_view_join(view, owner, hasa_snake_case(view->arena, field->header.name));
    const char *item_place = hasa_snake_case(view->arena, field->type->header.name);
    size_t length = field->array ? field->array : value->count, start = 0;
    Data *rows = hasa_data_list(view->arena);
    Expectation run = {0};
    /* Beyond its items, an array is one run of the type's default. */
    for (size_t i = 0; i < length && i <= value->count; i++) {
        const Value *item = i < value->count ? value->items[i] : field->type->initial;
        Expectation next = field->key ? expect_map_item(tables, field, item, place)
                                      : expect_one(tables, field->type, item, item_place);
        if (run.text && strcmp(next.text, run.text) == 0)
            continue;
        if (run.text)
            push_run(tables, rows, field, run, start, i);
        start = i;
        run = next;
    }
    push_run(tables, rows, field, run, start, length);
    return add_table(tables, key, place, rows, NULL);
}

static Expectation expect_field(ValueTables *tables, const Field *field, const Value *value, const char *owner)
{
    Arena *arena = tables->view->arena;
    if (field->array)
        return (Expectation){"NESTED", items_table(tables, field, value, owner), value->at};
    if (!hasa_has_items(field))
        return expect_one(tables, field->type, value, hasa_snake_case(arena, field->type->header.name));
    const char *items = value->count ? items_table(tables, field, value, owner) : "NULL";
    return (Expectation){"LIST", hasa_arena_format(arena, "%lu, %s", (unsigned long)value->count, items), value->at};
}

/* A struct as small as a vector reads best with its fields in its owner's table. */
static bool is_spelled_in_place(const Field *field)
{
    const Type *type = field->type;
    return !hasa_has_items(field) && type->kind == HASA_KIND_STRUCT && !hasa_c_is_array(type) &&
           type->fields.count > 0 && type->fields.count <= MOST_FIELDS_IN_PLACE;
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
            push_row(tables, rows, c_type, field->header.name, expect_field(tables, field, values[i], place),
                     field->header.at);
            continue;
        }
        for (size_t j = 0; j < field->type->fields.count; j++) {
            const Field *inner = &field->type->fields.items[j];
            if (base && base[i]->items[j] == values[i]->items[j])
                continue;
            const char *member =
                hasa_arena_format(tables->view->arena, "%s.%s", field->header.name, inner->header.name);
            push_row(tables, rows, c_type, member, expect_field(tables, inner, values[i]->items[j], place),
                     inner->header.at);
        }
    }
}

const char *hasa_struct_table(ValueTables *tables, const Type *type, const Value *value, const char *place)
{
    const View *view = tables->view;
    const char *key = value_key(tables, type, value), *known = known_table(tables, key);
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

/* A component's fields, or its props. */
typedef struct Side {
    const Fields *fields;
    const Value *initial;
    const char *c_type;
} Side;

static Side side_of(const View *view, const Component *component, bool props)
{
    const ComponentNames *names = &view->components[component->id];
    if (props)
        return (Side){&component->props, component->initial_props, names->props_type};
    return (Side){&component->fields, component->initial, names->c_type};
}

/* A component starts with its parent, so each level's fields are found through that level's own struct. */
static void push_levels(ValueTables *tables, Data *rows, const Component *level, bool props, const Value *record,
                        const Value *base, const char *place)
{
    if (level->parent)
        push_levels(tables, rows, level->parent, props, record, base, place);
    Side side = side_of(tables->view, level, props);
    size_t first = side.fields->first;
    if (side.fields->count > 0)
        push_fields(tables, rows, side.c_type, side.fields, record->items + first,
                    base && first < base->count ? base->items + first : NULL, place);
}

static const char *side_table(ValueTables *tables, const Component *component, bool props, const Value *record,
                              const char *place)
{
    const View *view = tables->view;
    Side side = side_of(view, component, props);
    const char *key = value_key(tables, side.fields, record), *known = known_table(tables, key);
    if (known || hasa_field_count(side.fields) == 0)
        return known;
    bool is_default = record == side.initial;
    const Component *base = is_default ? component->parent : component;
    const Value *inherited = base ? side_of(view, base, props).initial : NULL;
    const char *otherwise = base ? side_table(tables, base, props, inherited, place) : NULL;
    Data *rows = hasa_data_list(view->arena);
    place = is_default ? view->components[component->id].snake : place;
    place = props ? hasa_view_join(view, place, "props") : place;
    push_levels(tables, rows, component, props, record, inherited, place);
    return hasa_data_count(rows) ? add_table(tables, key, place, rows, otherwise) : otherwise;
}

const char *hasa_component_table(ValueTables *tables, const Component *component, const Value *record,
                                 const char *place)
{
    return side_table(tables, component, false, record, place);
}

const char *hasa_props_table(ValueTables *tables, const Component *component, const Value *record, const char *place)
{
    return side_table(tables, component, true, record, place);
}

const char *hasa_result_table(ValueTables *tables, const Method *method, const char *place)
{
    Field result = {.header = method->header, .type = method->returns};
    Data *rows = hasa_data_list(tables->view->arena);
    push_run(tables, rows, &result, expect_one(tables, method->returns, method->fallback, place), 0, 1);
    return add_table(tables, place, place, rows, NULL);
}
