/* Reads structs, one_ofs and checked leaves on top of the values that they change. */
#include "schema/value.h"

#include "schema/lookup.h"
#include "yaml/number.h"
#include "yaml/scalar.h"
#include "yaml/words.h"

#include <inttypes.h>
#include <string.h>

static const char *print_number(Arena *arena, const Type *type, const Value *value)
{
    char text[NUMBER_TEXT_SIZE];
    HasaNumberForm form = hasa_number_form(type->kind);
    if (form == HASA_REAL && type->size == sizeof(float))
        return hasa_arena_copy(arena, text, hasa_print_float(text, hasa_narrow_float(value->real)));
    if (form == HASA_REAL)
        return hasa_arena_copy(arena, text, hasa_print_double(text, value->real));
    if (form == HASA_UNSIGNED)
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

bool hasa_check_of(Reader *reader, const Field *field, const Value *value, const Place *place)
{
    const EntityType *type = value->entity_type;
    if (hasa_has_fitting_part(type, field->of))
        return true;
    hasa_fault(reader, value->at, place, "is '%s', which has no part that %s %s", type->header.name,
               field->of.component ? "is or extends" : "implements", hasa_term_name(field->of));
    if (field->of.at.source)
        hasa_note(reader->diagnostics, field->of.at, "the field asks for it here");
    return false;
}

/* Reading and printing a double exactly takes time with the square of its exponent. */
static uint64_t steps_for_double(const Value *value)
{
    enum { FRACTION_BITS = 52, EXPONENT_MASK = 0x7FF, BIAS = 1023, SQUARE_PER_STEP = 2048 };
    int64_t exponent = value->real == 0 ? 0 : (int64_t)(value->natural >> FRACTION_BITS & EXPONENT_MASK) - BIAS;
    return (uint64_t)(exponent * exponent) / SQUARE_PER_STEP;
}

static const Value *read_checked_leaf(ValueReader *values, const Node *node, const Field *field, const Place *place)
{
    bool is_counted = values->spend && field->type->kind == HASA_KIND_DOUBLE;
    if (is_counted && !values->spend(values, 1))
        return NULL;
    const Value *value = hasa_read_own_leaf(values, node, field->type, place);
    if (is_counted && value)
        values->spend(values, steps_for_double(value));
    if (values->is_save)
        return value;
    if (!value || !check_range(values->reader, node, field, value, place))
        return NULL;
    if (!hasa_term_name(field->of) || !value->entity_type)
        return value;
    if (values->defer_of)
        values->defer_of(values, field, value, place);
    return values->defer_of || hasa_check_of(values->reader, field, value, place) ? value : NULL;
}

typedef struct Completeness {
    Reader *reader;
    Location at;
} Completeness;

static void report_unset(UnsetVisitor *visitor, const Field *field, const Place *place)
{
    const Completeness *check = visitor->user;
    hasa_fault(check->reader, check->at, place, "is required, but has no value");
    if (field->header.at.source)
        hasa_note(check->reader->diagnostics, field->header.at, "the field is defined here");
}

void hasa_check_complete(Reader *reader, const Type *type, const Value *value, Location at, const Place *place)
{
    if (!hasa_diagnostics_full(reader->diagnostics))
        hasa_visit_unset_item(&(UnsetVisitor){report_unset, &(Completeness){reader, at}}, type, value, place);
}

const Value *hasa_finish_value(ValueReader *values, Value *value, const Value *base, const Place *place)
{
    value->setter = values->setter;
    if ((value->weight <= MAX_VALUE_WEIGHT || values->is_save) && value->depth <= MAX_VALUE_DEPTH)
        return value;
    hasa_fault(values->reader, value->at, place,
               "is too large: with its defaults it may hold %d values, nested %d deep", MAX_VALUE_WEIGHT,
               MAX_VALUE_DEPTH);
    return base;
}

const char *hasa_comma_hint(const Node *list)
{
    for (size_t i = 1; i < list->count; i++)
        if (hasa_scalar_split_by_comma(list->items[i - 1], list->items[i]))
            return "; a comma parts two values, so write a fraction with a point";
    return "";
}

/* `others` are the props that go with a component's fields, or NULL. */
static void report_unknown_field(Reader *reader, const Node *key, const Header *owner, const Fields *fields,
                                 const Fields *others, const char *noun, const Place *place)
{
    if (!hasa_read_name(reader, key, &(Place){hasa_arena_format(reader->arena, "a %s", noun), NULL, place}) ||
        fields->incomplete || (others && others->incomplete))
        return;
    Choices choices = {.suggestion.typed = key->text};
    for (size_t i = 0; i < hasa_field_count(fields) && hasa_wants_hints(reader); i++)
        hasa_offer(&choices, hasa_field_at(fields, i)->header.name);
    for (size_t i = 0; others && i < hasa_field_count(others) && hasa_wants_hints(reader); i++)
        hasa_offer(&choices, hasa_field_at(others, i)->header.name);
    hasa_fault(reader, key->at, place, "has no %s '%s'%s", noun, key->text,
               hasa_did_you_mean(reader->arena, &choices.suggestion));
    hasa_note_choices(reader, owner->at, owner->name, noun, &choices);
}

/* FIELD_SKIPPED if the key gives no field a value, which has been reported if it is a mistake. */
static size_t find_field(ValueReader *values, const Pair *pair, const Header *owner, const Fields *fields,
                         const char *noun, const Place *place)
{
    size_t position = values->find_field ? values->find_field(values, pair, owner, fields, place)
                                         : hasa_field_position(fields, pair->key->text);
    if (position == NAME_NOT_FOUND)
        report_unknown_field(values->reader, pair->key, owner, fields, NULL, noun, place);
    return position == NAME_NOT_FOUND ? FIELD_SKIPPED : position;
}

/* `{kind: value}`, or the kind's name alone, which gives it its default. */
static const Value *read_one_of(ValueReader *values, const Node *node, const Type *type, const Value *base,
                                const Place *place)
{
    Reader *reader = values->reader;
    bool has_value = node->kind == NODE_MAP && node->count == 1;
    if (!has_value && (node->kind != NODE_SCALAR || values->is_save)) {
        hasa_wrong_shape(reader, node, place,
                         hasa_arena_format(reader->arena, "one kind of %s with its value, such as {%s: ...}",
                                           type->header.name, type->fields.items[0].header.name));
        return base;
    }
    const Node *key = has_value ? node->pairs[0].key : node;
    size_t choice = find_field(values, &(Pair){key, node}, &type->header, &type->fields, "kind", place);
    if (choice == FIELD_SKIPPED) {
        values->retired_count++;
        return base;
    }
    const Field *field = &type->fields.items[choice];
    bool is_new = choice != base->choice || !has_value || base->dispute;
    const Value *chosen = is_new ? field->initial : base->chosen;
    if (has_value)
        chosen = hasa_read_value(values, node->pairs[0].value, field, chosen, &(Place){"kind", key->text, place});
    Value *value = hasa_choice_value(reader->arena, choice, chosen, node->at);
    if (is_new && !values->is_save)
        hasa_check_complete(reader, type, value, node->at, place);
    return hasa_finish_value(values, value, base, place);
}

/* A C array is a record of one field, which files leave out. */
static const Value *read_c_array(ValueReader *values, const Node *node, const Type *type, const Value *base,
                                 const Place *place)
{
    const Value **items = ARENA_NEW(values->reader->arena, const Value *);
    items[0] = hasa_read_value(values, node, &type->fields.items[0], base->items[0], place);
    if (items[0] == base->items[0])
        return base;
    return hasa_finish_value(values, hasa_compound_value(values->reader->arena, NULL, items, 1, node->at), base, place);
}

const Value *hasa_read_item(ValueReader *values, const Node *node, const Field *field, const Value *base,
                            const Place *place)
{
    const Type *type = field->type;
    if (type->kind == HASA_KIND_ONE_OF)
        return read_one_of(values, node, type, base, place);
    if (type->kind == HASA_KIND_FLAGS && node->kind == NODE_MAP && !values->is_save)
        return hasa_read_flag_edits(values, node, type, base, place);
    if (type->kind != HASA_KIND_STRUCT) {
        const Value *value = read_checked_leaf(values, node, field, place);
        return value ? value : base;
    }
    if (type->array)
        return read_c_array(values, node, type, base, place);
    node = hasa_unpack_words(values->reader->arena, node);
    if (node->kind == NODE_MAP || node->kind == NODE_LIST)
        return hasa_read_record(values, node, &type->header, &type->fields, base, place);
    hasa_wrong_shape(values->reader, node, place,
                     hasa_arena_format(values->reader->arena, "a map or list of the fields of %s", type->header.name));
    return base;
}

const Value *hasa_read_value(ValueReader *values, const Node *node, const Field *field, const Value *base,
                             const Place *place)
{
    if (!field->type)
        return base;
    const Value *value = values->read_field ? values->read_field(values, node, field, base, place) : NULL;
    if (value)
        return value;
    if (hasa_has_items(field))
        return hasa_read_items(values, node, field, base, place);
    return hasa_read_item(values, node, field, base, place);
}

const Value *hasa_read_record(ValueReader *values, const Node *node, const Header *owner, const Fields *fields,
                              const Value *base, const Place *place)
{
    Reader *reader = values->reader;
    bool in_order = node->kind == NODE_LIST && !values->is_save;
    size_t count = in_order ? node->count : hasa_read_pairs(reader, node, place).count;
    if (count == 0 || (in_order && fields->incomplete))
        return base;
    if (in_order && count > base->count) {
        hasa_fault(reader, node->items[base->count]->at, place, "has %" PRIu32 " values, but %s has %lu field%s%s",
                   node->count, owner->name, (unsigned long)base->count, base->count == 1 ? "" : "s",
                   hasa_comma_hint(node));
        count = base->count;
    }
    const Value **items = ARENA_ARRAY(reader->arena, const Value *, base->count);
    for (size_t i = 0; i < base->count; i++)
        items[i] = base->items[i];
    for (size_t i = 0; i < count; i++) {
        size_t position = in_order ? i : find_field(values, &node->pairs[i], owner, fields, "field", place);
        if (position >= base->count)
            continue;
        const Field *field = hasa_field_at(fields, position);
        if (items[position] != base->items[position])
            hasa_fault(reader, node->pairs[i].key->at, &(Place){"field", field->header.name, place},
                       "is there as '%s' and under another of its names", node->pairs[i].key->text);
        items[position] = hasa_read_value(values, in_order ? node->items[i] : node->pairs[i].value, field,
                                          items[position], &(Place){"field", field->header.name, place});
    }
    return hasa_finish_value(values, hasa_compound_value(reader->arena, NULL, items, base->count, node->at), base,
                             place);
}

/* The pairs of a map whose keys are among these fields, as a map. */
static Node pairs_among(Arena *arena, const Node *map, const Fields *fields)
{
    Pair *pairs = ARENA_ARRAY(arena, Pair, map->count);
    Node some = {.at = map->at, .kind = NODE_MAP, .pairs = pairs};
    for (size_t i = 0; i < map->count; i++)
        if (hasa_field_position(fields, map->pairs[i].key->text) != NAME_NOT_FOUND)
            pairs[some.count++] = map->pairs[i];
    return some;
}

void hasa_read_set(ValueReader *values, const Node *node, const Component *component, const Value **fields,
                   const Value **props, const Place *place)
{
    Reader *reader = values->reader;
    const Header *owner = &component->header;
    if (node->kind == NODE_LIST) {
        hasa_wrong_shape(reader, node, place, "a map from fields to values");
        return;
    }
    if (node->kind != NODE_MAP || (hasa_field_count(&component->props) == 0 && !component->props.incomplete)) {
        *fields = hasa_read_record(values, node, owner, &component->fields, *fields, place);
        return;
    }
    for (const Pair *pair = node->pairs; pair < node->pairs + node->count; pair++)
        if (hasa_field_position(&component->fields, pair->key->text) == NAME_NOT_FOUND &&
            hasa_field_position(&component->props, pair->key->text) == NAME_NOT_FOUND)
            report_unknown_field(reader, pair->key, owner, &component->fields, &component->props, "field", place);
    Node some = pairs_among(reader->arena, node, &component->fields);
    *fields = hasa_read_record(values, &some, owner, &component->fields, *fields, place);
    some = pairs_among(reader->arena, node, &component->props);
    *props = hasa_read_record(values, &some, owner, &component->props, *props, place);
}
