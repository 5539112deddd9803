/* Merges the values that several ancestors give: structs field by field, and maps key by key. */
#include "schema/heirs.h"

/* Within the merge of a map, a value that is NULL stands for a key that is not there. */

static bool are_equal(const Field *field, const Value *left, const Value *right)
{
    return left && right ? hasa_values_equal(field, left, right) : left == right;
}

static bool sets_value(const Field *field, const Change *change)
{
    return change->before != change->after &&
           (!change->setter->is_compiled || !are_equal(field, change->before, change->after));
}

static Location place_of(const Change *change)
{
    return change->after ? change->after->at : change->setter->header->at;
}

static const Value *dispute(Loader *loader, const Change *first, const Change *second)
{
    Dispute *dispute = ARENA_NEW(loader->arena, Dispute);
    *dispute = (Dispute){{first->setter, second->setter}, {place_of(first), place_of(second)}};
    Value *value = ARENA_NEW(loader->arena, Value);
    *value = first->after ? *first->after : *second->after;
    value->dispute = dispute;
    return value;
}

/* The changes that no descendant overrides must agree. They are moved to the end. */
static const Value *merge_leaf(Loader *loader, const Field *field, Change *changes, size_t count)
{
    const Change *latest = &changes[count - 1];
    size_t first_winner = count - 1;
    for (size_t i = count - 1; i-- > 0 && hasa_spend(loader, count - first_winner);) {
        size_t winner = first_winner;
        while (winner < count && !hasa_descends(loader, changes[winner].setter, changes[i].setter))
            winner++;
        if (winner < count)
            continue;
        if (hasa_spend(loader, latest->after ? latest->after->weight : 0) &&
            !are_equal(field, changes[i].after, latest->after))
            return dispute(loader, &changes[i], latest);
        changes[--first_winner] = changes[i];
    }
    return changes[first_winner].after;
}

static const Value *put_together(Loader *loader, const Field *field, const Value **items, size_t count,
                                 const Change *latest)
{
    Value *value = hasa_compound_value(loader->arena, field, items, count, latest->after->at);
    value->setter = latest->after->setter;
    return value;
}

static const Value *merge_key(Loader *loader, const Field *field, const Value *base, Change *changes, size_t count)
{
    bool is_removed = false;
    for (size_t i = 0; i < count; i++)
        is_removed |= !changes[i].after;
    if (count == 0 || is_removed || !hasa_is_record(field))
        return count ? merge_leaf(loader, field, changes, count) : base;
    for (size_t i = 0; i < count; i++)
        changes[i].before = changes[i].before ? changes[i].before : field->type->initial;
    return hasa_merge_record(loader, &field->type->fields, base ? base : field->type->initial, changes, count);
}

static const Value *merge_map(Loader *loader, const Field *field, const Value *base, const Change *changes,
                              size_t count)
{
    const Field one_value = {.type = field->type};
    MapCursor *cursors = ARENA_ARRAY(loader->arena, MapCursor, 2 * count + 1);
    for (size_t i = 0; i < count; i++) {
        cursors[2 * i].map = changes[i].before;
        cursors[2 * i + 1].map = changes[i].after;
    }
    cursors[2 * count].map = base;
    Change *inner = ARENA_ARRAY(loader->arena, Change, count);
    const Value **items = NULL;
    size_t item_count = 0;
    while (hasa_spend(loader, 8 * count)) {
        const Value *key = hasa_lowest_key(field->key, cursors, 2 * count + 1);
        if (!key)
            break;
        size_t given = 0;
        for (size_t i = 0; i < count; i++) {
            inner[given] = (Change){changes[i].setter, hasa_take_value(field->key, &cursors[2 * i], key),
                                    hasa_take_value(field->key, &cursors[2 * i + 1], key)};
            given += sets_value(&one_value, &inner[given]);
        }
        const Value *value =
            merge_key(loader, &one_value, hasa_take_value(field->key, &cursors[2 * count], key), inner, given);
        if (value)
            *ARENA_PUSH(loader->arena, const Value *, items, item_count) = hasa_map_item(loader->arena, key, value);
    }
    return put_together(loader, field, items, item_count, &changes[count - 1]);
}

const Value *hasa_merge_record(Loader *loader, const Fields *fields, const Value *base, const Change *changes,
                               size_t count)
{
    if (count == 1 && changes[0].before == base)
        return changes[0].after;
    if (count == 0 || !hasa_spend(loader, (uint64_t)base->count * count))
        return base;
    const Value **items = ARENA_ARRAY(loader->arena, const Value *, base->count);
    Change *inner = ARENA_ARRAY(loader->arena, Change, count);
    for (size_t i = 0; i < base->count; i++) {
        const Field *field = hasa_field_at(fields, i);
        size_t given = 0;
        for (const Change *change = changes; change < changes + count; change++) {
            if (i >= change->after->count)
                continue; /* it was written for an ancestor of the component */
            inner[given] = (Change){change->setter, change->before->items[i], change->after->items[i]};
            given += sets_value(field, &inner[given]);
        }
        if (given == 0)
            items[i] = base->items[i];
        else if (hasa_is_record(field))
            items[i] = hasa_merge_record(loader, &field->type->fields, base->items[i], inner, given);
        else if (field->key)
            items[i] = merge_map(loader, field, base->items[i], inner, given);
        else
            items[i] = merge_leaf(loader, field, inner, given);
    }
    return put_together(loader, NULL, items, base->count, &changes[count - 1]);
}
