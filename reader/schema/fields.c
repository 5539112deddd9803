/* Reads the fields of structs and components, and the arguments of methods. */
#include "schema/loader.h"

enum { LIST_SIZE = 16 };

static Place place_of(const FieldList *list, const Field *field)
{
    return (Place){list->arguments ? "argument" : "field", field->header.name, list->owner};
}

static void read_pass(Loader *loader, const FieldList *list, Field *field, const Node *node, const Place *place)
{
    if (!list->arguments)
        hasa_fault(loader->reader, node->at, place, "cannot have 'pass', which is for the arguments of methods");
    else if (hasa_is_word(node, "in"))
        field->pass = PASS_IN;
    else if (hasa_is_word(node, "out"))
        field->pass = PASS_OUT;
    else
        hasa_wrong_shape(loader->reader, node, KEY_OF("pass", place), "'in' or 'out'");
}

static void read_field_keys(Loader *loader, const FieldList *list, Field *field, const Node *map, FieldNodes *nodes)
{
    Reader *reader = loader->reader;
    const Place place = place_of(list, field);
    const Node *array = NULL;
    const Node *is_list = NULL;
    const Node *pass = NULL;
    HeaderNodes header = {0};
    const Key keys[] = {
        {"type", &nodes->type}, {"default", &nodes->initial}, {"min", &nodes->min}, {"max", &nodes->max},
        {"array", &array},      {"list", &is_list},           {"pass", &pass},      {"doc", &header.doc},
        {"was", &header.was}};
    if (hasa_read_keys(reader, map, &place, keys, COUNT_OF(keys)) && !nodes->type)
        hasa_fault(reader, field->header.at, &place, "has no 'type'");
    hasa_read_header(reader, &header, &place, &field->header);
    if (pass)
        read_pass(loader, list, field, pass, &place);
    if (nodes->type)
        field->type = hasa_resolve_type(loader, nodes->type, &place);

    size_t errors = loader->diagnostics->error_count;
    int64_t length = 0;
    field->list = hasa_read_bool(reader, is_list, KEY_OF("list", &place), false);
    if (array && field->list)
        hasa_fault(reader, array->at, &place, "cannot be both an array and a list");
    else if (array && hasa_read_integer(reader, array, KEY_OF("array", &place), 1, MAX_RECORD_SIZE, &length))
        field->array = (uint32_t)length;
    if (loader->diagnostics->error_count > errors)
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
        if (pair->value->kind == NODE_MAP) {
            read_field_keys(loader, list, field, pair->value, nodes);
        } else {
            const Place field_place = place_of(list, field);
            nodes->type = pair->value;
            field->type = hasa_resolve_type(loader, pair->value, &field_place);
        }
    }
}

size_t hasa_measure_fields(Loader *loader, FieldList *list, size_t inherited)
{
    size_t total = inherited;
    bool reported = false;
    for (size_t i = 0; i < list->fields->count; i++) {
        Field *field = &list->items[i];
        if (!field->type)
            continue;
        uint64_t size = field->list ? LIST_SIZE : (uint64_t)field->type->size * (field->array ? field->array : 1);
        if (total + size <= MAX_RECORD_SIZE) {
            total += (size_t)size;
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
    if (!field->list && !type->initial && !loader->values.find_initial(&loader->values, type, field->header.at))
        return NULL;
    if (field->list || field->array)
        return hasa_compound_value(loader->arena, field, NULL, 0, (Location){0});
    return type->initial;
}

static void read_field_value(Loader *loader, Field *field, const FieldNodes *nodes, const Place *place)
{
    field->initial = field->type && hasa_spend(loader, 1) ? blank_value(loader, field) : NULL;
    if (!field->initial) {
        field->type = NULL;
        field->initial = hasa_builtin_type(HASA_KIND_INT)->initial;
        return;
    }
    field->min = read_bound(loader, field, nodes->min, KEY_OF("min", place));
    field->max = read_bound(loader, field, nodes->max, KEY_OF("max", place));
    if (field->min && field->max && !hasa_is_at_most(field->type, field->min, field->max)) {
        hasa_fault(loader->reader, field->max->at, place, "has a maximum of %s, below its minimum of %s",
                   nodes->max->text, nodes->min->text);
        field->min = field->max = NULL;
    }
    if (nodes->initial)
        field->initial = hasa_read_value(&loader->values, nodes->initial, field, field->initial, place);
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
        const Place place = place_of(list, field);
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
