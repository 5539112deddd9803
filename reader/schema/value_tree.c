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
    return type->kind >= HASA_KIND_INT && type->kind <= HASA_KIND_DOUBLE;
}

bool hasa_is_at_most(const Type *type, const Value *left, const Value *right)
{
    if (type->kind >= HASA_KIND_FLOAT)
        return left->real <= right->real;
    return type->kind >= HASA_KIND_UINT8 ? left->natural <= right->natural : left->integer <= right->integer;
}

static bool items_equal(const Type *type, const Value *left, const Value *right)
{
    if (left == right || (left->is_zero && right->is_zero))
        return true;
    switch (type->kind) {
    case HASA_KIND_BOOL:
        return left->boolean == right->boolean;
    case HASA_KIND_STRING:
        return strcmp(left->string, right->string) == 0;
    case HASA_KIND_STATE:
    case HASA_KIND_CONDITION:
    case HASA_KIND_PART:
        return left->symbol == right->symbol;
    case HASA_KIND_ENTITY_TYPE:
        return left->entity_type == right->entity_type;
    case HASA_KIND_STRUCT:
        for (size_t i = 0; i < left->count; i++)
            if (!hasa_values_equal(&type->fields.items[i], left->items[i], right->items[i]))
                return false;
        return true;
    default:
        return left->natural == right->natural; /* for a real, its bits */
    }
}

bool hasa_values_equal(const Field *field, const Value *left, const Value *right)
{
    if (left == right)
        return true;
    if (!field->list && !field->array)
        return items_equal(field->type, left, right);
    if (field->list && left->count != right->count)
        return false;
    const Value *rest = field->type->initial;
    for (size_t i = 0; i < left->count || i < right->count; i++)
        if (!items_equal(field->type, i < left->count ? left->items[i] : rest,
                         i < right->count ? right->items[i] : rest))
            return false;
    return true;
}

static void visit_item(SwitchVisitor *visitor, const Type *type, const Value *value, const Place *place)
{
    if (value->has_switches && type->kind == HASA_KIND_STRUCT)
        hasa_visit_switches(visitor, &type->fields, value, place);
    else if (value->has_switches)
        visitor->visit(visitor, type, value, place);
}

void hasa_visit_switches(SwitchVisitor *visitor, const Fields *fields, const Value *record, const Place *place)
{
    for (size_t i = 0; record->has_switches && i < record->count; i++) {
        const Value *value = record->items[i];
        if (!value->has_switches)
            continue;
        const Field *field = hasa_field_at(fields, i);
        const Place inner = {"field", field->header.name, place};
        if (!field->list && !field->array) {
            visit_item(visitor, field->type, value, &inner);
            continue;
        }
        for (size_t item = 0; item < value->count; item++)
            visit_item(visitor, field->type, value->items[item], &inner);
        if (field->array > value->count)
            visit_item(visitor, field->type, field->type->initial, &inner);
    }
}
