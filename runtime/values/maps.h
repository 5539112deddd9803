/* The order of a map's items. `item` is the shape of the struct that has their key and value. */
#ifndef HASA_MAPS_H
#define HASA_MAPS_H

#include "values/fields.h"

/* A number that sorts as the key does. The key is at the start of its item. */
static inline uint64_t hasa_key_rank(const HasaShape *item, const void *key)
{
    const HasaShape *shape = item->own_fields[HASA_MAP_KEY].shape;
    return hasa_load_integer(shape, key) ^ (uint64_t)hasa_kind_is_signed(shape->kind) << 63;
}

static inline bool hasa_is_null_key(const HasaShape *item, const void *key)
{
    return item->own_fields[HASA_MAP_KEY].shape->kind == HASA_KIND_ENTITY && hasa_key_rank(item, key) == 0;
}

/* Whether the keys ascend, and none is a null entity. */
static inline bool hasa_is_valid_map(HasaValues items)
{
    for (size_t i = 1; i < items.count; i++)
        if (hasa_key_rank(items.shape, hasa_item(items, i - 1)) >= hasa_key_rank(items.shape, hasa_item(items, i)))
            return false;
    return !items.count || !hasa_is_null_key(items.shape, items.address);
}

/* hasa_put_contents for items in any order. Of two with one key the later is kept, and null keys are dropped. */
bool hasa_put_map_contents(HasaWorld *world, void *address, HasaValues items);

#endif
