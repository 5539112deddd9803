/* Builds, compares and walks values. */
#include "schema/lookup.h"
#include "schema/value.h"

#include <string.h>

static uint64_t absorb(Value *whole, const Value *item)
{
    whole->is_zero &= item->is_zero;
    whole->has_switches |= item->has_switches;
    if (item->depth >= whole->depth)
        whole->depth = (uint16_t)(item->depth + 1);
    if (!whole->dispute)
        whole->dispute = item->dispute;
    return (uint64_t)item->weight + 1;
}

Value *hasa_compound_value(Arena *arena, const Field *field, const Value *const *items, size_t count, Location at)
{
    Value *value = ARENA_NEW(arena, Value);
    value->at = at;
    value->is_zero = !field || field->array || count == 0;
    value->items = items;
    value->count = count;
    uint64_t weight = 0;
    for (size_t i = 0; i < count; i++)
        weight += absorb(value, items[i]);
    if (field && field->array > count && !field->type->initial->is_zero)
        weight += (field->array - count) * absorb(value, field->type->initial);
    value->weight = weight > MAX_VALUE_WEIGHT ? MAX_VALUE_WEIGHT + 1 : (uint32_t)weight;
    return value;
}

const Value *hasa_item_value(const Field *field, const Value *item)
{
    return field->key ? item->items[MAP_VALUE] : item;
}

const Value *hasa_map_item(Arena *arena, const Value *key, const Value *value)
{
    const Value **both = ARENA_ARRAY(arena, const Value *, 2);
    both[MAP_KEY] = key;
    both[MAP_VALUE] = value;
    return hasa_compound_value(arena, NULL, both, 2, key->at);
}

Value *hasa_choice_value(Arena *arena, size_t choice, const Value *chosen, Location at)
{
    Value *value = ARENA_NEW(arena, Value);
    *value = (Value){.at = at, .is_zero = choice == 0, .chosen = chosen, .choice = choice};
    value->weight = (uint32_t)absorb(value, chosen);
    return value;
}

bool hasa_is_record(const Field *field)
{
    return field->type && field->type->kind == HASA_KIND_STRUCT && !hasa_has_items(field);
}

bool hasa_is_number(const Type *type)
{
    return hasa_number_form(type->kind) != HASA_NOT_A_NUMBER;
}

#define SIGN_BIT (UINT64_C(1) << 63)

/* A number that rises with the value of a leaf that is no string, and is the same only for the same value. */
static uint64_t rank_of(const Type *type, const Value *value)
{
    switch (type->kind) {
    case HASA_KIND_BOOL:
        return value->boolean;
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
        return value->symbol ? value->symbol->id : 0;
    case HASA_KIND_ENTITY_TYPE:
        return value->entity_type ? value->entity_type->id : 0;
    case HASA_KIND_ENTRY:
        return value->entry ? value->entry->id : 0;
    default:
        break;
    }
    HasaNumberForm form = type->kind == HASA_KIND_ENUM ? HASA_SIGNED : hasa_number_form(type->kind);
    if (form == HASA_REAL && value->natural & SIGN_BIT)
        return ~value->natural;
    return form == HASA_REAL || form == HASA_SIGNED ? value->natural ^ SIGN_BIT : value->natural;
}

/* Reals are compared by their bits, since a program may treat denormals as zero. */
bool hasa_is_at_most(const Type *type, const Value *left, const Value *right)
{
    if (hasa_number_form(type->kind) == HASA_REAL) {
        const uint64_t infinity = UINT64_C(0x7ff) << 52;
        uint64_t left_size = left->natural & ~SIGN_BIT, right_size = right->natural & ~SIGN_BIT;
        if (left_size > infinity || right_size > infinity)
            return false;
        if (left_size == 0 && right_size == 0)
            return true;
    }
    return rank_of(type, left) <= rank_of(type, right);
}

static int compare_numbers(uint64_t left, uint64_t right)
{
    return (left > right) - (left < right);
}

static int compare_fields(const Field *field, const Value *left, const Value *right);

int hasa_compare_items(const Type *type, const Value *left, const Value *right)
{
    if (left == right || (left->is_zero && right->is_zero))
        return 0;
    int order = 0;
    switch (type->kind) {
    case HASA_KIND_STRING:
    case HASA_KIND_TEXT:
        return strcmp(left->string, right->string);
    case HASA_KIND_STRUCT:
        for (size_t i = 0; i < left->count && order == 0; i++)
            order = compare_fields(&type->fields.items[i], left->items[i], right->items[i]);
        return order;
    case HASA_KIND_ONE_OF:
        order = compare_numbers(left->choice, right->choice);
        return order ? order : compare_fields(&type->fields.items[left->choice], left->chosen, right->chosen);
    default:
        return compare_numbers(rank_of(type, left), rank_of(type, right));
    }
}

static int compare_fields(const Field *field, const Value *left, const Value *right)
{
    if (left == right || !field->type)
        return 0;
    if (!hasa_has_items(field))
        return hasa_compare_items(field->type, left, right);
    int order = field->array ? 0 : compare_numbers(left->count, right->count);
    for (size_t i = 0; order == 0 && (i < left->count || i < right->count); i++) {
        const Value *one = i < left->count ? left->items[i] : field->type->initial;
        const Value *other = i < right->count ? right->items[i] : field->type->initial;
        if (field->key)
            order = hasa_compare_items(field->key, one->items[MAP_KEY], other->items[MAP_KEY]);
        if (order == 0)
            order = hasa_compare_items(field->type, hasa_item_value(field, one), hasa_item_value(field, other));
    }
    return order;
}

bool hasa_values_equal(const Field *field, const Value *left, const Value *right)
{
    return compare_fields(field, left, right) == 0;
}

const Value *hasa_lowest_key(const Type *type, const MapCursor *cursors, size_t count)
{
    const Value *lowest = NULL;
    for (const MapCursor *at = cursors; at < cursors + count; at++) {
        const Value *key = at->next < at->map->count ? at->map->items[at->next]->items[MAP_KEY] : NULL;
        if (key && (!lowest || hasa_compare_items(type, key, lowest) < 0))
            lowest = key;
    }
    return lowest;
}

const Value *hasa_take_value(const Type *type, MapCursor *at, const Value *key)
{
    if (at->next == at->map->count || hasa_compare_items(type, at->map->items[at->next]->items[MAP_KEY], key) != 0)
        return NULL;
    return at->map->items[at->next++]->items[MAP_VALUE];
}

static void visit_field(SwitchVisitor *visitor, const Field *field, const Value *value, const Place *owner);

static void visit_item(SwitchVisitor *visitor, const Type *type, const Value *value, const Place *place)
{
    if (!value->has_switches)
        return;
    if (type->kind == HASA_KIND_STRUCT)
        hasa_visit_switches(visitor, &type->fields, value, place);
    else if (type->kind == HASA_KIND_ONE_OF)
        visit_field(visitor, &type->fields.items[value->choice], value->chosen, place);
    else
        visitor->visit(visitor, type, value, place);
}

static void visit_field(SwitchVisitor *visitor, const Field *field, const Value *value, const Place *owner)
{
    const Place place = {"field", field->header.name, owner};
    if (field->of_any)
        return;
    if (!hasa_has_items(field)) {
        visit_item(visitor, field->type, value, &place);
        return;
    }
    for (size_t i = 0; i < value->count; i++)
        visit_item(visitor, field->type, hasa_item_value(field, value->items[i]), &place);
    if (field->array > value->count)
        visit_item(visitor, field->type, field->type->initial, &place);
}

void hasa_visit_switches(SwitchVisitor *visitor, const Fields *fields, const Value *record, const Place *place)
{
    for (size_t i = 0; record->has_switches && i < record->count; i++)
        if (record->items[i]->has_switches)
            visit_field(visitor, hasa_field_at(fields, i), record->items[i], place);
}

static void visit_unset(UnsetVisitor *visitor, const Field *field, const Value *value, const Place *owner)
{
    const Place place = {"field", field->header.name, owner};
    if (field->type && field->required && !value->at.source)
        visitor->visit(visitor, field, &place);
    else if (field->type && !hasa_has_items(field) && !field->has_default)
        hasa_visit_unset_item(visitor, field->type, value, &place);
}

void hasa_visit_unset_item(UnsetVisitor *visitor, const Type *type, const Value *value, const Place *place)
{
    if (type->needs_no_values)
        return;
    if (type->kind == HASA_KIND_STRUCT)
        hasa_visit_unset(visitor, &type->fields, value, place);
    else if (type->kind == HASA_KIND_ONE_OF)
        visit_unset(visitor, &type->fields.items[value->choice], value->chosen, place);
}

void hasa_visit_unset(UnsetVisitor *visitor, const Fields *fields, const Value *record, const Place *place)
{
    for (size_t i = 0; i < record->count; i++)
        visit_unset(visitor, hasa_field_at(fields, i), record->items[i], place);
}
