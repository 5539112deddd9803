/* Compares values, and copies the state or the local fields of a record. */
#include "core/world.h"
#include "values/fields.h"

static bool equal_within(HasaValues a, HasaValues b, unsigned filter, size_t depth);

static bool records_equal(const HasaShape *shape, const void *a, const void *b, unsigned filter, size_t depth)
{
    if (shape->kind == HASA_KIND_ONE_OF && memcmp(a, b, sizeof(int32_t)) != 0)
        return false;
    for (HasaFieldIter it = hasa_fields(shape, a, filter); hasa_field_next(&it);)
        if (!equal_within(it.values, hasa_reflect_values(it.field, b), filter, depth + it.field->list))
            return false;
    return true;
}

static bool equal_within(HasaValues a, HasaValues b, unsigned filter, size_t depth)
{
    if (a.count != b.count || !a.count || a.address == b.address)
        return a.count == b.count;
    bool is_string = a.shape->kind == HASA_KIND_STRING || a.shape->kind == HASA_KIND_TEXT;
    if (!is_string && !hasa_has_fields(a.shape))
        return memcmp(a.address, b.address, a.count * a.shape->size) == 0;
    if (depth > HASA_MAX_LIST_DEPTH)
        return false;
    for (size_t i = 0; i < a.count; i++)
        if (is_string ? strcmp(hasa_load_string(hasa_item(a, i)), hasa_load_string(hasa_item(b, i))) != 0
                      : !records_equal(a.shape, hasa_item(a, i), hasa_item(b, i), filter, depth))
            return false;
    return true;
}

bool hasa_same_contents(HasaValues a, HasaValues b, unsigned filter)
{
    return equal_within(a, b, filter, 0);
}

bool hasa_field_equal(const HasaField *field, const void *a_record, const void *b_record)
{
    return equal_within(hasa_reflect_values(field, a_record), hasa_reflect_values(field, b_record), HASA_STATE_ONLY, 0);
}

/* Whether the field's own bytes hold structs, of which only some fields are local. */
static bool is_partly_local(const HasaField *field)
{
    return !field->local && !field->list && !field->buffer && field->shape->kind == HASA_KIND_STRUCT &&
           field->shape->holds & HASA_HOLDS_LOCAL;
}

static const unsigned char *same_place(const void *place, const void *in_record, const void *other_record)
{
    return (const unsigned char *)other_record + ((const unsigned char *)place - (const unsigned char *)in_record);
}

static void copy_at_positions(unsigned char *to, const unsigned char *from, size_t size, size_t stride,
                              uint64_t positions)
{
    for (; positions; positions &= positions - 1) {
        size_t offset = hasa_lowest_bit(positions) * stride;
        hasa_copy_bytes(to + offset, from + offset, size);
    }
}

void hasa_copy_states(const HasaShape *shape, void *to, const void *from, size_t stride, uint64_t positions)
{
    for (HasaFieldIter it = hasa_fields(shape, to, HASA_STATE_ONLY); hasa_field_next(&it);) {
        if (is_partly_local(it.field)) {
            for (size_t i = 0; i < it.values.count; i++)
                hasa_copy_states(it.field->shape, hasa_item(it.values, i),
                                 same_place(hasa_item(it.values, i), to, from), stride, positions);
        } else if (!hasa_is_container(it.field)) {
            copy_at_positions(it.address, same_place(it.address, to, from), hasa_field_size(it.field), stride,
                              positions);
        }
    }
}

void hasa_copy_state(const HasaShape *shape, void *to, const void *from)
{
    hasa_copy_states(shape, to, from, 0, 1);
}

void hasa_copy_local(const HasaShape *shape, void *to, const void *from)
{
    for (HasaFieldIter it = hasa_fields(shape, to, HASA_HOLDS_LOCAL); hasa_field_next(&it);) {
        if (it.field->local && from)
            memcpy(it.address, same_place(it.address, to, from), hasa_field_size(it.field));
        else if (it.field->local)
            memset(it.address, 0, hasa_field_size(it.field));
        for (size_t i = 0; is_partly_local(it.field) && i < it.values.count; i++)
            hasa_copy_local(it.field->shape, hasa_item(it.values, i),
                            from ? same_place(hasa_item(it.values, i), to, from) : NULL);
    }
}

void hasa_zero_opaque(const HasaShape *shape, void *record)
{
    for (HasaFieldIter it = hasa_fields(shape, record, HASA_HOLDS_OPAQUE); hasa_field_next(&it);) {
        if (it.field->shape->kind == HASA_KIND_OPAQUE && !it.field->buffer)
            memset(it.address, 0, hasa_field_size(it.field));
        else if (!it.field->list && !it.field->buffer)
            for (size_t i = 0; i < it.values.count; i++)
                hasa_zero_opaque(it.field->shape, hasa_item(it.values, i));
    }
}
