/* Plain loops over three small components, and over trees. All the floats are small multiples of a power of two, so
 * the arithmetic is exact and a fused multiply-add changes no checksum. */
#ifndef BENCH_LOOPS_RULES_H
#define BENCH_LOOPS_RULES_H

#include "mix.h"

#include <stdbool.h>

#define DT (1.0F / 8)

/* A tree has a root, four children and sixteen grandchildren. */
enum { BODY_TYPES = 4, TREE_SIZE = 21 };

typedef struct {
    float x, y;
} Vec2;

static inline Vec2 first_place(uint32_t id)
{
    Vec2 place = {(float)(id & 255), (float)((id >> 8) & 255)};
    return place;
}

static inline Vec2 first_velocity(uint32_t id)
{
    Vec2 velocity = {(float)(id & 7) * 0.25F, 0.5F};
    return velocity;
}

static inline Vec2 first_acceleration(uint32_t id)
{
    Vec2 acceleration = {0.25F, (float)(id & 1)};
    return acceleration;
}

/* In `query2_half`, the others have no velocity. */
static inline bool is_moving(uint32_t id)
{
    return mix(mix(3, id), 1) % 2;
}

/* Of a node that is no root. A parent's id is below its children's. */
static inline uint32_t parent_of(uint32_t id)
{
    uint32_t place = id % TREE_SIZE;
    return id - place + (place - 1) / 4;
}

/* A checksum is the sum of these, so the order of visits does not matter. */
static inline uint64_t digest_place(float x, float y)
{
    return mix(mix(0, float_bits(x)), float_bits(y));
}

#endif
