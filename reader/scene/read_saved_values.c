/* A save's structs, arrays and lists. Unlike a scene's they go by old names too, and `min` and `max` do not apply. */
#include "scene/reading.h"

#include <inttypes.h>

static const Value *read_item(Reading *reading, const Node *node, const Type *type, const Value *base,
                              const Place *place)
{
    if (type->kind == HASA_KIND_STRUCT)
        return hasa_read_saved_record(reading, node, &type->header, &type->fields, (Names){0}, base, place);
    return hasa_read_saved_leaf(reading, node, type, base, place);
}

/* An array that has grown keeps the rest of its default. */
static const Value *read_field(Reading *reading, const Node *node, const Field *field, const Value *base,
                               const Place *place)
{
    Reader *reader = &reading->reader;
    if (!field->list && !field->array)
        return read_item(reading, node, field->type, base, place);
    if (node->kind != NODE_LIST) {
        hasa_wrong_shape(reader, node, place, "a list");
        return base;
    }
    if (field->array && node->count > field->array) {
        hasa_fault(reader, node->items[field->array]->at, place, "has %" PRIu32 " items, but its array holds %" PRIu32,
                   node->count, field->array);
        return base;
    }
    size_t kept = field->array ? base->count : 0, count = kept > node->count ? kept : node->count;
    const Value **items = ARENA_ARRAY(reader->arena, const Value *, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = i < kept ? base->items[i] : field->type->initial;
        if (i < node->count)
            items[i] = read_item(reading, node->items[i], field->type, items[i], &(Place){"an item", NULL, place});
    }
    return hasa_compound_value(reader->arena, field, items, count, node->at);
}

/* Most fields are where they were. */
static size_t find_field(const Fields *fields, const Node *key, size_t guess)
{
    size_t count = hasa_field_count(fields);
    if (guess < count && hasa_is_word(key, hasa_field_at(fields, guess)->header.name))
        return guess;
    size_t position = hasa_field_position(fields, key->text);
    for (size_t i = 0; position == NAME_NOT_FOUND && i < count; i++)
        if (hasa_lists_name(hasa_field_at(fields, i)->header.was, key->text))
            position = i;
    return position;
}

const Value *hasa_read_saved_record(Reading *reading, const Node *node, const Header *owner, const Fields *fields,
                                    Names retired, const Value *base, const Place *place)
{
    Reader *reader = &reading->reader;
    if (node->kind != NODE_MAP) {
        hasa_wrong_shape(reader, node, place,
                         hasa_arena_format(reader->arena, "a map of the fields of %s", owner->name));
        return base;
    }
    const Value **items = ARENA_ARRAY(reader->arena, const Value *, base->count);
    for (size_t i = 0; i < node->count; i++) {
        const Node *key = node->pairs[i].key;
        size_t position = find_field(fields, key, i);
        if (position == NAME_NOT_FOUND) {
            if (!hasa_lists_name(owner->retired, key->text) && !hasa_lists_name(retired, key->text))
                hasa_fault(reader, key->at, place, "has no field '%s'%s", key->text, hasa_advise(reading, NULL));
            continue;
        }
        const Field *field = hasa_field_at(fields, position);
        const Place inner = {"field", field->header.name, place};
        if (items[position])
            hasa_fault(reader, key->at, &inner, "is there as '%s' and under another of its names", key->text);
        items[position] = read_field(reading, node->pairs[i].value, field, base->items[position], &inner);
    }
    for (size_t i = 0; i < base->count; i++)
        if (!items[i])
            items[i] = base->items[i];
    return hasa_compound_value(reader->arena, NULL, items, base->count, node->at);
}
