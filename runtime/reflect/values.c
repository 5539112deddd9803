#include "reflect/values.h"

#include <string.h>

size_t hasa_trail_find(const HasaTrail *trail, HasaValues list)
{
    for (size_t distance = 1; trail; trail = trail->outer, distance++)
        if (trail->list.address == list.address && trail->list.count == list.count && trail->list.shape == list.shape)
            return distance;
    return 0;
}

bool hasa_kind_is_signed(HasaKind kind)
{
    return (kind >= HASA_KIND_INT && kind <= HASA_KIND_INT64) || kind == HASA_KIND_ENUM;
}

uint64_t hasa_load_integer(const HasaShape *shape, const void *address)
{
    union {
        uint8_t byte;
        uint16_t half;
        uint32_t word;
        uint64_t whole;
    } bits;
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

double hasa_load_real(const HasaShape *shape, const void *address)
{
    if (shape->kind == HASA_KIND_FLOAT) {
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

size_t hasa_field_size(const HasaField *field)
{
    return field->list ? sizeof(HasaList) : (size_t)field->shape->size * (field->array ? field->array : 1);
}

static bool is_partly_opaque(const HasaField *field)
{
    return field->shape->kind == HASA_KIND_STRUCT && field->shape->has_opaque && !field->list;
}

void hasa_zero_opaque(const HasaShape *shape, void *record)
{
    for (; shape && shape->has_opaque; shape = shape->parent) {
        for (size_t i = 0; i < shape->own_field_count; i++) {
            const HasaField *field = &shape->own_fields[i];
            unsigned char *start = (unsigned char *)record + field->offset;
            if (field->shape->kind == HASA_KIND_OPAQUE)
                memset(start, 0, hasa_field_size(field));
            for (size_t at = 0; is_partly_opaque(field) && at < hasa_field_size(field); at += field->shape->size)
                hasa_zero_opaque(field->shape, start + at);
        }
    }
}

void hasa_copy_all_but_opaque(const HasaShape *shape, void *to, const void *from)
{
    if (!shape->has_opaque) {
        memcpy(to, from, shape->size);
        return;
    }
    const HasaField *field;
    for (size_t i = 0; (field = hasa_reflect_field(shape, i)); i++) {
        unsigned char *out = (unsigned char *)to + field->offset;
        const unsigned char *in = (const unsigned char *)from + field->offset;
        if (is_partly_opaque(field)) {
            for (size_t at = 0; at < hasa_field_size(field); at += field->shape->size)
                hasa_copy_all_but_opaque(field->shape, out + at, in + at);
        } else if (field->shape->kind != HASA_KIND_OPAQUE) {
            memcpy(out, in, hasa_field_size(field));
        }
    }
}
