#include "reflect/values.h"

#include <string.h>

size_t hasa_trail_find(const HasaTrail *trail, HasaValues list)
{
    for (size_t distance = 1; trail; trail = trail->outer, distance++)
        if (trail->list.address == list.address && trail->list.count == list.count && trail->list.shape == list.shape)
            return distance;
    return 0;
}

static bool is_partly_opaque(const HasaField *field)
{
    return field->shape->kind == HASA_KIND_STRUCT && field->shape->has_opaque && !field->list;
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
