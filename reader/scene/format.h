/* What the writer and the reader of saves agree on. docs/saves.md describes the format. */
#ifndef HASA_SCENE_FORMAT_H
#define HASA_SCENE_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SCENE_VERSION = 1,
    SAVE_VERSION = 2,
    MEGABYTE = 1024 * 1024,
    FILE_SIZE_LIMIT = 512 * MEGABYTE,
    ALIAS_SIZE_LIMIT = 64 * MEGABYTE, /* what expanding aliases may add */
    FILE_ENTITY_LIMIT = 10000000,
    ID_LENGTH_LIMIT = 128,
    ID_INDEX_BITS = 28, /* a handle's low bits are the first number in its id, and the rest the second */
    CHECKSUM_DIGITS = 16,
};

/* {$shared: 3} stands for an item of the save's `shared`. No field can have this name. */
#define SHARED_KEY "$shared"
/* {$unchecked: Rock} is a name that the program had assigned although its field does not allow it. */
#define UNCHECKED_KEY "$unchecked"
/* A key cannot be a map, so there a reference to the outside is the text "{outside: player}". */
#define OUTSIDE_KEY_START "{outside: "

#define CHECKSUM_KEY "checksum: "
#define CHECKSUM_START UINT64_C(0xCBF29CE484222325)

/* Goes on with an FNV-1a hash. */
static inline uint64_t hasa_checksum(uint64_t sum, const void *bytes, size_t length)
{
    const unsigned char *next = bytes;
    for (size_t i = 0; i < length; i++)
        sum = (sum ^ next[i]) * UINT64_C(0x100000001B3);
    return sum;
}

/* A Value holds a float as a double. These convert the bits of a NaN, which a cast may change. */

static inline uint64_t hasa_widen_nan(uint32_t bits)
{
    return (uint64_t)(bits >> 31) << 63 | UINT64_C(0x7FF) << 52 | (uint64_t)(bits & 0x7FFFFFU) << 29;
}

static inline uint32_t hasa_narrow_nan(uint64_t bits)
{
    return (uint32_t)(bits >> 63) << 31 | 0x7F800000U | (uint32_t)(bits >> 29 & 0x7FFFFFU);
}

static inline bool hasa_is_nan_bits(uint64_t bits)
{
    return bits << 1 > UINT64_C(0x7FF) << 53;
}

static inline bool hasa_is_float_nan_bits(uint32_t bits)
{
    return (bits & 0x7FFFFFFFU) > 0x7F800000U;
}

#endif
