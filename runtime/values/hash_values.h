/* Hashes values by their contents, so that nothing depends on how a platform stores them. Local fields do not count. */
#ifndef HASA_HASH_VALUES_H
#define HASA_HASH_VALUES_H

#include "values/fields.h"
#include "values/list_map.h"

/* The first goes before a short loop over many rows, and the second before one of at most 8 turns. */
#if defined(__GNUC__) && !defined(HASA_NO_EXTENSIONS)
#define HASA_UNROLLED _Pragma("GCC unroll 4")
#define HASA_WHOLLY_UNROLLED _Pragma("GCC unroll 8")
#else
#define HASA_UNROLLED
#define HASA_WHOLLY_UNROLLED
#endif

/* Any member may be zero. */
typedef struct HasaHasher {
    bool is_exact;       /* it tells NaNs apart, and a NULL string from "" */
    HasaListMap *walked; /* keeps the hashes of lists, so that each is walked once */
    /* Gives the hash of a list that is known already. */
    bool (*recall)(void *user, HasaValues list, uint64_t *hash);
    void *user;
} HasaHasher;

/* `hasher` may be NULL. The second is for the items of a list, which others may share. */
uint64_t hasa_hash_values(HasaValues values, const HasaHasher *hasher);
uint64_t hasa_hash_list(HasaValues list, const HasaHasher *hasher);
uint64_t hasa_hash_bytes(const void *bytes, size_t size);

/* The same as hasa_hash_string, but a long one is walked once. The hasher has it as a list without a shape. */
uint64_t hasa_hash_shared_string(const char *string, const HasaHasher *hasher);

static inline uint64_t hasa_hash_string(const char *string)
{
    return hasa_hash_bytes(string, strlen(string));
}

/* One link of a chain, which must end in hasa_mix. */
HASA_ALWAYS_INLINE uint64_t hasa_hash_step(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0xbf58476d1ce4e5b9);
    return hash ^ hash >> 29;
}

/* Every bit of the result depends on every bit of both. */
HASA_ALWAYS_INLINE uint64_t hasa_mix(uint64_t hash, uint64_t value)
{
    hash = hasa_hash_step(hash, value) * UINT64_C(0x94d049bb133111eb);
    return (hash ^ hash >> 32) + UINT64_C(0x9e3779b97f4a7c15);
}

/* The bits of a float or a double, with all NaNs as one: processors disagree on theirs. */
static inline uint64_t hasa_unify_nan(uint64_t bits, size_t size)
{
    if (size == sizeof(float))
        return (bits & UINT32_MAX >> 1) > UINT32_C(0x7f800000) ? UINT32_MAX : bits;
    return (bits & UINT64_MAX >> 1) > UINT64_C(0x7ff0000000000000) ? UINT64_MAX : bits;
}

/* Eight bytes as a number, the first lowest. Compilers make this one load. */
HASA_ALWAYS_INLINE uint64_t hasa_load_little_endian(const unsigned char *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24 |
           (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 | (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

HASA_ALWAYS_INLINE bool hasa_is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 1;
}

#endif
