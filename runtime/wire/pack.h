/* The frame of a packed snapshot: a byte that says whether it is a delta, the fingerprint, a delta's digest of its
 * base, the columns, any zeros that its weight needs, and a checksum of all that. Numbers here have their lowest byte
 * first. */
#ifndef HASA_PACK_H
#define HASA_PACK_H

#include "values/hash_values.h"

enum { HASA_PACKED_WHOLE = 0xb0, HASA_PACKED_DELTA = 0xb1, HASA_PACK_CHECKSUM_SIZE = 4 };

/* It finds accidents. Nothing that unpacking does relies on it. */
static inline void hasa_pack_checksum(const void *bytes, size_t size, unsigned char checksum[HASA_PACK_CHECKSUM_SIZE])
{
    uint64_t hash = hasa_hash_bytes(bytes, size);
    for (size_t i = 0; i < HASA_PACK_CHECKSUM_SIZE; i++)
        checksum[i] = (unsigned char)(hash >> 8 * i);
}

#endif
