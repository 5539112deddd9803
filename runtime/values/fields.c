/* The walk, and single values. */
#include "values/fields.h"

unsigned hasa_field_holds(const HasaField *field)
{
    HasaKind kind = field->shape->kind;
    unsigned holds = field->shape->holds;
    holds |= hasa_is_container(field) ? HASA_HOLDS_OWNED : 0U;
    holds |= field->list || kind == HASA_KIND_STRING ? HASA_HOLDS_SHARED : 0U;
    holds |= field->local ? HASA_HOLDS_LOCAL : 0U;
    holds |= kind == HASA_KIND_OPAQUE ? HASA_HOLDS_LOCAL | HASA_HOLDS_OPAQUE : 0U;
    holds |= kind == HASA_KIND_ENTITY ? HASA_HOLDS_ENTITY : 0U;
    return holds;
}

size_t hasa_field_size(const HasaField *field)
{
    if (field->list || field->buffer)
        return field->list ? sizeof(HasaList) : sizeof(HasaBuffer);
    return (size_t)field->shape->size * (field->array ? field->array : 1);
}

HasaFieldIter hasa_fields(const HasaShape *shape, const void *record, unsigned filter)
{
    HasaFieldIter it = {.shape = shape, .record = (unsigned char *)record, .filter = filter};
    if (shape && shape->kind == HASA_KIND_ONE_OF) {
        it.level = shape;
        it.next = record ? hasa_reflect_choice(shape, record) : NULL;
        it.end = it.next ? it.next + 1 : NULL;
    }
    return it;
}

static bool passes_filter(const HasaField *field, unsigned filter)
{
    if (filter & HASA_STATE_ONLY && (field->local || field->shape->kind == HASA_KIND_OPAQUE))
        return false;
    unsigned wanted = filter & (HASA_STATE_ONLY - 1);
    return !wanted || hasa_field_holds(field) & wanted;
}

bool hasa_field_next(HasaFieldIter *it)
{
    do {
        while (it->next == it->end) {
            if (it->level == it->shape)
                return false;
            const HasaShape *heir = it->shape;
            while (heir->parent != it->level)
                heir = heir->parent;
            it->level = heir;
            it->next = heir->own_fields;
            it->end = heir->own_field_count ? heir->own_fields + heir->own_field_count : it->next;
        }
        it->field = it->next++;
    } while (!passes_filter(it->field, it->filter));
    if (it->record) {
        it->address = it->record + it->field->offset;
        it->values = hasa_reflect_values(it->field, it->record);
    }
    return true;
}

typedef union AnyInteger {
    uint8_t byte;
    uint16_t half;
    uint32_t word;
    uint64_t whole;
} AnyInteger;

uint64_t hasa_load_integer(const HasaShape *shape, const void *address)
{
    AnyInteger bits;
    uint64_t value;
    if (shape->size == sizeof bits.word) {
        memcpy(&bits.word, address, sizeof bits.word);
        value = bits.word;
    } else if (shape->size == sizeof bits.whole) {
        memcpy(&bits.whole, address, sizeof bits.whole);
        return bits.whole;
    } else if (shape->size == sizeof bits.half) {
        memcpy(&bits.half, address, sizeof bits.half);
        value = bits.half;
    } else {
        memcpy(&bits.byte, address, sizeof bits.byte);
        value = bits.byte;
    }
    if (shape->kind == HASA_KIND_BOOL)
        return value != 0;
    uint64_t sign = hasa_kind_is_signed(shape->kind) ? UINT64_C(1) << (8 * shape->size - 1) : 0;
    return (value ^ sign) - sign;
}

void hasa_store_integer(const HasaShape *shape, void *address, uint64_t value)
{
    AnyInteger bits = {.whole = value};
    if (shape->size == sizeof bits.byte)
        bits.byte = (uint8_t)value;
    else if (shape->size == sizeof bits.half)
        bits.half = (uint16_t)value;
    else if (shape->size == sizeof bits.word)
        bits.word = (uint32_t)value;
    memcpy(address, &bits, shape->size);
}

double hasa_load_real(const HasaShape *shape, const void *address)
{
    if (shape->size == sizeof(float)) {
        float narrow;
        memcpy(&narrow, address, sizeof narrow);
        return narrow;
    }
    double wide;
    memcpy(&wide, address, sizeof wide);
    return wide;
}

const char *hasa_load_string(const void *address)
{
    const char *string;
    memcpy(&string, address, sizeof string);
    return string ? string : "";
}
