/* The position that every entity in the benchmark has. */
#ifndef BENCH_VEC3_H
#define BENCH_VEC3_H

#include "mix.h"

typedef struct {
    float x, y, z;
} Vec3;

static inline Vec3 first_position(uint32_t id)
{
    Vec3 position = {(float)(id & 255), (float)((id >> 8) & 255), (float)((id >> 16) & 255)};
    return position;
}

static inline uint64_t mix_vec3(uint64_t hash, Vec3 value)
{
    return mix(mix(mix(hash, float_bits(value.x)), float_bits(value.y)), float_bits(value.z));
}

#endif
