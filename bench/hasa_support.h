/* What the `hasa` contenders share. A World is a HasaWorld, and a Handle is a HasaEntity's bits. */
#ifndef BENCH_HASA_SUPPORT_H
#define BENCH_HASA_SUPPORT_H

#include "allocate.h"
#include "contender.h"
#include "hasa.h"

static inline HasaWorld *world_of(World *world)
{
    return (HasaWorld *)world;
}

static inline HasaEntity entity_of(Handle handle)
{
    return (HasaEntity){handle};
}

static inline void free_world(World *world)
{
    hasa_world_free(world_of(world));
}

static inline void destroy_entities(World *world, Orders orders)
{
    for (const Order *order = orders.items; order < orders.items + orders.count; order++)
        hasa_destroy(world_of(world), entity_of(order->handle));
}

static inline uint32_t count_entities(World *world)
{
    return (uint32_t)hasa_count(world_of(world), 0);
}

/* The benchmark's number for a type or a state: its place in `names`. */
static inline uint32_t place_of(uint16_t name, const uint16_t *names, uint32_t count)
{
    uint32_t place = 0;
    while (place < count && names[place] != name)
        place++;
    return place;
}

#endif
