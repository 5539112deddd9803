/* Reads structs, arrays and lists on top of the values that they change. */
#include "schema/value.h"

#include "schema/lookup.h"
#include "yaml/scalar.h"

#include <inttypes.h>
#include <string.h>

static const char *print_number(Arena *arena, const Type *type, const Value *value)
{
    char text[NUMBER_TEXT_SIZE];
    if (type->kind == HASA_KIND_FLOAT)
        return hasa_arena_copy(arena, text, hasa_print_float(text, (float)value->real));
    if (type->kind == HASA_KIND_DOUBLE)
        return hasa_arena_copy(arena, text, hasa_print_double(text, value->real));
    if (type->kind >= HASA_KIND_UINT8)
        return hasa_arena_format(arena, "%" PRIu64, value->natural);
    return hasa_arena_format(arena, "%" PRId64, value->integer);
}

static bool check_range(Reader *reader, const Node *node, const Field *field, const Value *value, const Place *place)
{
    bool low = field->min && !hasa_is_at_most(field->type, field->min, value);
    if (!low && (!field->max || hasa_is_at_most(field->type, value, field->max)))
        return true;
    const Value *bound = low ? field->min : field->max;
    hasa_fault(reader, node->at, place, "is %s, but must be at %s %s", node->text, low ? "least" : "most",
               print_number(reader->arena, field->type, bound));
    if (bound->at.source)
        hasa_note(reader->diagnostics, bound->at, "the %s is set here", low ? "minimum" : "maximum");
    return false;
}

/* One value of the field's type, on top of `base`. */
static const Value *read_item(ValueReader *values, const Node *node, const Field *field, const Value *base,
                              const Place *place)
{
    const Type *type = field->type;
    if (type->kind != HASA_KIND_STRUCT) {
        const Value *value = hasa_read_leaf(values, node, type, place);
        return value && check_range(values->reader, node, field, value, place) ? value : base;
    }
    if (node->kind == NODE_MAP || node->kind == NODE_LIST)
        return hasa_read_record(values, node, &type->header, &type->fields, base, place);
    hasa_wrong_shape(values->reader, node, place,
                     hasa_arena_format(values->reader->arena, "a map or list of the fields of %s", type->header.name));
    return base;
}

static const Value *refuse_size(Reader *reader, const Node *node, const Value *base, const Place *place)
{
    hasa_fault(reader, node->at, place, "is too large: with its defaults it may hold %d values, nested %d deep",
               MAX_VALUE_WEIGHT, MAX_VALUE_DEPTH);
    return base;
}

static const Value *check_size(Reader *reader, const Node *node, const Value *value, const Value *base,
                               const Place *place)
{
    bool fits = value->weight <= MAX_VALUE_WEIGHT && value->depth <= MAX_VALUE_DEPTH;
    return fits ? value : refuse_size(reader, node, base, place);
}

static const char *comma_hint(const Node *list)
{
    for (size_t i = 1; i < list->count; i++)
        if (hasa_scalar_split_by_comma(list->items[i - 1], list->items[i]))
            return "; a comma parts two values, so write a fraction with a point";
    return "";
}

static bool holds_names(const Type *type)
{
    return type->kind >= HASA_KIND_ENTITY && type->kind <= HASA_KIND_FLAGS;
}

/* An array or list of the node's items, after the first `kept` of `base`. */
static const Value *read_items(ValueReader *values, const Node *node, const Field *field, const Value *base,
                               size_t kept, const Place *place)
{
    Reader *reader = values->reader;
    if (node->kind != NODE_LIST && !(node->kind == NODE_SCALAR && field->list && holds_names(field->type))) {
        hasa_wrong_shape(reader, node, place, "a list");
        return base;
    }
    Items nodes = node->kind == NODE_LIST ? (Items){node->items, node->count} : (Items){&node, 1};
    if (field->array && nodes.count > field->array) {
        hasa_fault(reader, nodes.items[field->array]->at, place,
                   "has %" PRIu32 " items, but its array holds %" PRIu32 "%s", node->count, field->array,
                   comma_hint(node));
        return base;
    }
    const Value *initial = field->type->initial;
    if (!initial && nodes.count > 0) {
        initial = values->find_initial(values, field->type, node->at);
        if (!initial)
            return base;
    }
    const Value **items = ARENA_ARRAY(reader->arena, const Value *, kept + nodes.count);
    for (size_t i = 0; i < kept; i++)
        items[i] = base->items[i];
    size_t weight = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        items[kept + i] = read_item(values, nodes.items[i], field, initial, &(Place){"an item", NULL, place});
        weight += items[kept + i]->weight + 1;
        if (weight > MAX_VALUE_WEIGHT)
            return refuse_size(reader, node, base, place);
    }
    return check_size(reader, node, hasa_compound_value(reader->arena, field, items, kept + nodes.count, node->at),
                      base, place);
}

static const Value *read_append(ValueReader *values, const Node *node, const Field *field, const Value *base,
                                const Place *place)
{
    const Node *more = NULL;
    const Key keys[] = {{"append", &more}};
    if (node->count != 1 || !hasa_node_find(node, "append")) {
        if (node->count == 1 && field->type->kind != HASA_KIND_STRUCT)
            hasa_read_keys(values->reader, node, place, keys, COUNT_OF(keys));
        else
            hasa_wrong_shape(values->reader, node, place, "a list or {append: [...]}");
        return base;
    }
    const Value *longer = read_items(values, node->pairs[0].value, field, base, base->count, place);
    if (longer == base || !base->dispute)
        return longer;
    Value *disputed = ARENA_NEW(values->reader->arena, Value);
    *disputed = *longer;
    disputed->dispute = base->dispute;
    return disputed;
}

const Value *hasa_read_value(ValueReader *values, const Node *node, const Field *field, const Value *base,
                             const Place *place)
{
    if (!field->type)
        return base;
    if (field->list && node->kind == NODE_MAP)
        return read_append(values, node, field, base, place);
    bool is_whole = field->array || field->type->kind == HASA_KIND_FLAGS;
    if (is_whole && hasa_refuse_append(values->reader, node, place, "it is replaced whole, so write all of its items"))
        return base;
    if (field->list || field->array)
        return read_items(values, node, field, base, 0, place);
    return read_item(values, node, field, base, place);
}

static void report_unknown_field(Reader *reader, const Node *key, const Header *owner, const Fields *fields,
                                 const Place *place)
{
    if (!hasa_read_name(reader, key, &(Place){"a field", NULL, place}) || fields->incomplete)
        return;
    Choices choices = {.suggestion.typed = key->text};
    for (size_t i = 0; i < hasa_field_count(fields) && hasa_wants_hints(reader); i++)
        hasa_offer(&choices, hasa_field_at(fields, i)->header.name);
    hasa_fault(reader, key->at, place, "has no field '%s'%s", key->text,
               hasa_did_you_mean(reader->arena, &choices.suggestion));
    hasa_note_choices(reader, owner->at, owner->name, "field", &choices);
}

const Value *hasa_read_record(ValueReader *values, const Node *node, const Header *owner, const Fields *fields,
                              const Value *base, const Place *place)
{
    Reader *reader = values->reader;
    bool in_order = node->kind == NODE_LIST;
    size_t count = in_order ? node->count : hasa_read_pairs(reader, node, place).count;
    if (count == 0 || (in_order && fields->incomplete))
        return base;
    if (in_order && count > base->count) {
        hasa_fault(reader, node->items[base->count]->at, place, "has %" PRIu32 " values, but %s has %lu field%s%s",
                   node->count, owner->name, (unsigned long)base->count, base->count == 1 ? "" : "s", comma_hint(node));
        count = base->count;
    }
    const Value **items = ARENA_ARRAY(reader->arena, const Value *, base->count);
    for (size_t i = 0; i < base->count; i++)
        items[i] = base->items[i];
    for (size_t i = 0; i < count; i++) {
        size_t position = in_order ? i : hasa_field_position(fields, node->pairs[i].key->text);
        if (position >= base->count) {
            report_unknown_field(reader, node->pairs[i].key, owner, fields, place);
            continue;
        }
        const Field *field = hasa_field_at(fields, position);
        items[position] = hasa_read_value(values, in_order ? node->items[i] : node->pairs[i].value, field,
                                          items[position], &(Place){"field", field->header.name, place});
    }
    return check_size(reader, node, hasa_compound_value(reader->arena, NULL, items, base->count, node->at), base,
                      place);
}
