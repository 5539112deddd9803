/* Reads fields, wherever they are declared, and the arguments of methods. */
#include "schema/loader.h"

#include <string.h>

enum { LIST_SIZE = 16, BUFFER_SIZE = 24 };

typedef struct FieldKeys {
    const Node *array, *list, *buffer, *pass, *local, *required;
    HeaderNodes header;
} FieldKeys;

Place hasa_field_place(const FieldList *list, const Field *field)
{
    const char *noun = list->home == HOME_ARGUMENTS ? "argument" : list->home == HOME_ONE_OF ? "kind" : "field";
    return (Place){noun, field->header.name, list->owner};
}

static void read_pass(Loader *loader, const FieldList *list, Field *field, const Node *node, const Place *place)
{
    if (list->home != HOME_ARGUMENTS)
        hasa_fault(loader->reader, node->at, place, "cannot have 'pass', which is for the arguments of methods");
    else if (hasa_is_word(node, "in"))
        field->pass = PASS_IN;
    else if (hasa_is_word(node, "out"))
        field->pass = PASS_OUT;
    else
        hasa_wrong_shape(loader->reader, node, KEY_OF("pass", place), "'in' or 'out'");
}

/* The keys that give a field items. False after an error. */
static bool read_container(Loader *loader, Field *field, const FieldKeys *keys, const Node *map, const Place *place)
{
    Reader *reader = loader->reader;
    size_t errors = loader->diagnostics->error_count;
    field->list = hasa_read_bool(reader, keys->list, KEY_OF("list", place), false);
    field->buffer = hasa_read_bool(reader, keys->buffer, KEY_OF("buffer", place), false);
    const struct {
        const char *noun;
        const Node *node;
    } forms[] = {{"an array", keys->array},
                 {"a list", field->list ? keys->list : NULL},
                 {"a buffer", field->buffer ? keys->buffer : NULL},
                 {"a map", map}};
    for (size_t first = 0; first < COUNT_OF(forms); first++) {
        for (size_t second = first + 1; forms[first].node && second < COUNT_OF(forms); second++) {
            if (forms[second].node) {
                hasa_fault(reader, forms[first].node->at, place, "cannot be both %s and %s", forms[first].noun,
                           forms[second].noun);
                return false;
            }
        }
    }
    int64_t length = 0;
    if (keys->array && hasa_read_integer(reader, keys->array, KEY_OF("array", place), 1, MAX_RECORD_SIZE, &length))
        field->array = (uint32_t)length;
    if (map)
        field->key = hasa_resolve_type(loader, map, KEY_OF("map", place));
    return loader->diagnostics->error_count == errors && (!map || field->key);
}

static void read_field_keys(Loader *loader, const FieldList *list, Field *field, const Node *map, FieldNodes *nodes)
{
    Reader *reader = loader->reader;
    const Place place = hasa_field_place(list, field);
    FieldKeys more = {0};
    const Key keys[] = {{"type", &nodes->type},       {"default", &nodes->initial}, {"min", &nodes->min},
                        {"max", &nodes->max},         {"array", &more.array},       {"list", &more.list},
                        {"buffer", &more.buffer},     {"map", &nodes->map},         {"local", &more.local},
                        {"required", &more.required}, {"of", &nodes->of},           {"pass", &more.pass},
                        {"doc", &more.header.doc},    {"was", &more.header.was}};
    if (hasa_read_keys(reader, map, &place, keys, COUNT_OF(keys)) && !nodes->type)
        hasa_fault(reader, field->header.at, &place, "has no 'type'");
    more.header.may_have_moved = list->home == HOME_COMPONENT || list->home == HOME_COMMON;
    hasa_read_header(reader, &more.header, &place, &field->header);
    for (size_t i = 0; i < field->header.was.count; i++)
        loader->has_moved_fields |= strchr(field->header.was.items[i].text, '.') != NULL;
    if (more.pass)
        read_pass(loader, list, field, more.pass, &place);
    if (nodes->type)
        field->type = hasa_resolve_type(loader, nodes->type, &place);
    field->has_default = nodes->initial != NULL;
    field->local = hasa_read_bool(reader, more.local, KEY_OF("local", &place), false);
    field->required = hasa_read_bool(reader, more.required, KEY_OF("required", &place), false);
    loader->has_required |= field->required;
    if (!read_container(loader, field, &more, nodes->map, &place))
        field->type = NULL;
}

static bool is_free(Loader *loader, const FieldList *list, const Node *key)
{
    size_t position = hasa_field_position(list->fields, key->text);
    if (position != NAME_NOT_FOUND) {
        hasa_fault(loader->reader, key->at, list->owner, "already %s a field '%s'",
                   position < list->fields->first ? "inherits" : "has", key->text);
        hasa_note(loader->diagnostics, hasa_field_at(list->fields, position)->header.at, "it is defined here");
        return false;
    }
    if (hasa_field_count(list->fields) < MAX_NAMES)
        return true;
    if (!list->fields->incomplete)
        hasa_fault(loader->reader, key->at, list->owner, "may have %d fields, and '%s' is one too many", MAX_NAMES,
                   key->text);
    list->fields->incomplete = true;
    return false;
}

void hasa_read_field_shapes(Loader *loader, FieldList *list, const Node *map, const Place *place)
{
    Fields *fields = list->fields;
    Pairs pairs = hasa_read_pairs(loader->reader, map, place);
    fields->incomplete |= pairs.failed;
    for (size_t i = 0; i < pairs.count; i++) {
        const Pair *pair = &pairs.items[i];
        const char *name = hasa_read_name(loader->reader, pair->key, &(Place){"a key", NULL, place});
        fields->incomplete |= !name;
        if (!name || !is_free(loader, list, pair->key))
            continue;
        hasa_name_map_add(loader->arena, &fields->by_name, name, fields->count);
        Field *field = ARENA_PUSH(loader->arena, Field, list->items, fields->count);
        FieldNodes *nodes = ARENA_PUSH(loader->arena, FieldNodes, list->nodes, list->node_count);
        fields->items = list->items;
        field->header = (Header){.name = name, .at = pair->key->at};
        field->constant = list->home == HOME_PROPS || list->home == HOME_TABLE;
        if (pair->value->kind == NODE_MAP) {
            read_field_keys(loader, list, field, pair->value, nodes);
        } else {
            const Place field_place = hasa_field_place(list, field);
            nodes->type = pair->value;
            field->type = hasa_resolve_type(loader, pair->value, &field_place);
        }
    }
}

static uint64_t size_of(const Field *field)
{
    if (field->list || field->buffer || field->key)
        return hasa_owns_memory(field) ? BUFFER_SIZE : LIST_SIZE;
    return (uint64_t)field->type->size * (field->array ? field->array : 1);
}

size_t hasa_measure_fields(Loader *loader, FieldList *list, size_t inherited)
{
    size_t total = inherited;
    bool reported = false;
    for (size_t i = 0; i < list->fields->count; i++) {
        Field *field = &list->items[i];
        if (!field->type)
            continue;
        uint64_t size = size_of(field) + (list->home == HOME_ONE_OF ? inherited : total);
        if (size <= MAX_RECORD_SIZE) {
            total = size > total ? (size_t)size : total;
            continue;
        }
        if (!reported)
            hasa_fault(loader->reader, field->header.at, list->owner,
                       "is too large to store: '%s' takes it past the limit of %d bytes", field->header.name,
                       MAX_RECORD_SIZE);
        reported = true;
        field->type = NULL;
    }
    return total;
}

static const Value *read_bound(Loader *loader, const Field *field, const Node *node, const Place *place)
{
    if (!node)
        return NULL;
    if (!hasa_is_number(field->type)) {
        hasa_fault(loader->reader, node->at, place, "needs a number, but the type is '%s'", field->type->header.name);
        return NULL;
    }
    const Value *bound = hasa_read_leaf(&loader->values, node, field->type, place);
    if (!bound || hasa_is_at_most(field->type, bound, bound))
        return bound;
    hasa_wrong_shape(loader->reader, node, place, "a number");
    return NULL;
}

/* What the field holds when nothing is said, or NULL after an error. */
static const Value *blank_value(Loader *loader, const Field *field)
{
    const Type *type = field->type;
    bool starts_empty = hasa_has_items(field) && !field->array;
    if (!starts_empty && !type->initial && !loader->values.find_initial(&loader->values, type, field->header.at))
        return NULL;
    if (hasa_has_items(field))
        return hasa_compound_value(loader->arena, field, NULL, 0, (Location){0});
    return type->initial;
}

static void read_of(Loader *loader, Field *field, const Node *node, const Place *place)
{
    HasaKind kind = field->type->kind;
    if (kind == HASA_KIND_ENTITY_TYPE)
        field->of = hasa_resolve_term(loader, node, KEY_OF("of", place));
    else if (kind != HASA_KIND_STATE && kind != HASA_KIND_CONDITION)
        hasa_fault(loader->reader, node->at, place,
                   "cannot have 'of', which is for an entity_type, state or condition");
    else if (hasa_is_word(node, "any"))
        field->of_any = true;
    else
        hasa_wrong_shape(loader->reader, node, KEY_OF("of", place), "'any'");
}

static void read_field_value(Loader *loader, Field *field, const FieldNodes *nodes, const Place *place)
{
    field->initial = field->type && hasa_spend(loader, 1) ? blank_value(loader, field) : NULL;
    if (!field->initial) {
        field->type = NULL;
        field->initial = hasa_builtin_type(HASA_KIND_INT)->initial;
        return;
    }
    if (nodes->of)
        read_of(loader, field, nodes->of, place);
    field->min = read_bound(loader, field, nodes->min, KEY_OF("min", place));
    field->max = read_bound(loader, field, nodes->max, KEY_OF("max", place));
    if (field->min && field->max && !hasa_is_at_most(field->type, field->min, field->max)) {
        hasa_fault(loader->reader, field->max->at, place, "has a maximum of %s, below its minimum of %s",
                   nodes->max->text, nodes->min->text);
        field->min = field->max = NULL;
    }
    if (!nodes->initial)
        return;
    size_t errors = loader->diagnostics->error_count;
    field->initial = hasa_read_value(&loader->values, nodes->initial, field, field->initial, place);
    if (loader->has_required && !hasa_has_items(field) && loader->diagnostics->error_count == errors &&
        hasa_spend(loader, field->initial->weight))
        hasa_check_complete(loader->reader, field->type, field->initial, nodes->initial->at, KEY_OF("default", place));
}

const Value *hasa_read_field_values(Loader *loader, FieldList *list, const Value *inherited)
{
    const Fields *fields = list->fields;
    if (inherited && fields->count == 0)
        return inherited;
    const Value **items = ARENA_ARRAY(loader->arena, const Value *, hasa_field_count(fields));
    uint64_t weight = inherited ? inherited->weight : 0;
    for (size_t i = 0; inherited && i < fields->first; i++)
        items[i] = inherited->items[i];
    for (size_t i = 0; i < fields->count; i++) {
        Field *field = &list->items[i];
        const Place place = hasa_field_place(list, field);
        if (field->type && !hasa_check_field(loader, list, field, &list->nodes[i]))
            field->type = NULL;
        read_field_value(loader, field, &list->nodes[i], &place);
        if (weight + field->initial->weight >= MAX_VALUE_WEIGHT || field->initial->depth >= MAX_VALUE_DEPTH) {
            hasa_fault(loader->reader, field->header.at, list->owner,
                       "has defaults that are too large: with '%s' they pass %d values, or nest more than %d deep",
                       field->header.name, MAX_VALUE_WEIGHT, MAX_VALUE_DEPTH);
            field->type = NULL;
            field->initial = hasa_builtin_type(HASA_KIND_INT)->initial;
            weight = 0;
        }
        weight += field->initial->weight + 1;
        items[fields->first + i] = field->initial;
    }
    return hasa_compound_value(loader->arena, NULL, items, hasa_field_count(fields), (Location){0});
}

void hasa_read_record_type(Loader *loader, Type *type, FieldList *list)
{
    loader->current = &type->header;
    type->kind = HASA_KIND_STRUCT;
    type->size = hasa_measure_fields(loader, list, 0);
    type->initial = hasa_read_field_values(loader, list, NULL);
    for (size_t i = 0; i < type->fields.count; i++)
        type->has_local |= list->items[i].type && (list->items[i].local || list->items[i].type->has_local);
}
