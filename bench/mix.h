/* Hashing and seeded random numbers that are the same on every platform. */
#ifndef BENCH_MIX_H
#define BENCH_MIX_H

#include <stdint.h>
#include <string.h>

/* Folds a value into a hash. */
static inline uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return hash ^ (hash >> 29);
}

static inline uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

typedef struct {
    uint64_t state;
} Random;

static inline uint32_t random_below(Random *random, uint32_t limit)
{
    random->state = random->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(((random->state >> 32) * limit) >> 32);
}

#endif
