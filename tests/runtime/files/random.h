/* A seeded sequence that is the same everywhere. */
#ifndef HASA_TESTS_DATA_RANDOM_H
#define HASA_TESTS_DATA_RANDOM_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t next_random(uint64_t *seed)
{
    *seed = *seed * UINT64_C(6364136223846793005) + 1;
    uint64_t mixed = (*seed ^ *seed >> 29) * UINT64_C(0x9E3779B97F4A7C15);
    return mixed ^ mixed >> 32;
}

static inline size_t random_below(uint64_t *seed, size_t limit)
{
    return (size_t)(next_random(seed) % limit);
}

#endif
