/* A quick test that lets the hash and the wire pass over an attribute that no row of many has. */
#ifndef HASA_UNSET_H
#define HASA_UNSET_H

#include "builder/attributes.h"

/* True only if the attribute is 0 in all of `count` rows from `first` on, some of which may be free. */
static inline bool hasa_is_attribute_unset(const HasaAttribute *attribute, HasaRow first, size_t count)
{
    if (attribute->place == HASA_IN_BITS || attribute->place == HASA_IN_ARRAY) {
        const unsigned char *bytes = hasa_array_item(first, attribute->where);
        return !bytes[0] && !memcmp(bytes, bytes + 1, count * first.chunk->table->arrays[attribute->where].size - 1);
    }
    if (attribute->place != HASA_IN_WORD)
        return false;
    for (size_t run = first.number / HASA_WORD_ROWS; run * HASA_WORD_ROWS < first.number + count; run++)
        if (first.chunk->words[run * first.chunk->stride + attribute->where])
            return false;
    return true;
}

#endif
