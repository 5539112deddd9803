/* Random numbers and checksums that are the same on every run. */
#ifndef EXAMPLES_COMMON_NUMBERS_H
#define EXAMPLES_COMMON_NUMBERS_H

#include <math.h>
#include <stdint.h>

#define FULL_TURN 6.2831853F

/* Turns each number into a different, unrelated one. */
static inline uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ (bits >> 16)) * UINT32_C(0x85ebca6b);
    bits = (bits ^ (bits >> 13)) * UINT32_C(0xc2b2ae35);
    return bits ^ (bits >> 16);
}

/* The next number from `low` up to `high`. Any value of `*state` is a good seed. */
static inline float random_between(uint32_t *state, float low, float high)
{
    *state += UINT32_C(0x9e3779b9);
    return low + (high - low) * (float)(scramble(*state) >> 8) / 16777216.0F;
}

static inline float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

/* Adds a number, to the nearest 1/1024, to a checksum. */
static inline uint64_t checksum_add(uint64_t checksum, double value)
{
    checksum = (checksum ^ (uint64_t)llround(value * 1024)) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return checksum ^ (checksum >> 29);
}

#endif
