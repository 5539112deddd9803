/* Packed snapshots of a camp, and a trial for bytes that a stranger may have sent. A broken promise aborts. */
#ifndef HASA_TESTS_WIRE_PACKS_H
#define HASA_TESTS_WIRE_PACKS_H

#include "runtime/values/camp.h"

typedef struct Pack {
    unsigned char *bytes; /* for the caller to free; there are exactly `size` */
    size_t size;
} Pack;

Pack pack_of(const HasaSnapshot *snapshot, const HasaSnapshot *base);
/* Mends the checksum after a change. */
void seal(Pack pack);

/* Unpacks, with memory in proportion to the bytes. If they are accepted, it restores the result, checks the rules,
 * plays on, and checks that what it has then can be sent again. Gives whether they were. */
bool try_pack(Camp *camp, const HasaSnapshot *base, Pack pack);

#endif
