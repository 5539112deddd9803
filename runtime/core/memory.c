/* The world's allocator. */
#include "core/world.h"

/* What hasa asks of an allocator. It aligns anything stricter by itself. */
enum { ALLOCATION_ALIGN = 8 };

void *hasa_allocate(HasaWorld *world, size_t size)
{
    return world->def.allocate(world->def.user, size, ALLOCATION_ALIGN);
}

void *hasa_allocate_zeroed(HasaWorld *world, size_t size)
{
    void *memory = hasa_allocate(world, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void hasa_release(HasaWorld *world, void *memory, size_t size)
{
    if (memory)
        world->def.release(world->def.user, memory, size);
}

void *hasa_grow(HasaWorld *world, void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return items;
    if (wanted > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t larger = *capacity ? *capacity : 4;
    while (larger < wanted)
        larger *= 2;
    void *grown = hasa_allocate(world, larger * item_size);
    if (!grown)
        return NULL;
    if (items)
        memcpy(grown, items, *capacity * item_size);
    hasa_release(world, items, *capacity * item_size);
    *capacity = larger;
    return grown;
}
