/* The behaviour of camp.yaml, random play in it, and a check of its rules. It needs only libc, so that it also builds
 * for other platforms and for the fuzzer. A broken rule aborts. */
#ifndef HASA_TESTS_VALUES_CAMP_H
#define HASA_TESTS_VALUES_CAMP_H

#include "camp.gen.h"
#include "hasa_wire.h"

typedef struct Camp Camp;

/* `hook` is the letter that the trace gets, or 'm' in Bag's methods. */
typedef void CampMeddler(Camp *camp, char hook, const CampSelf *self);

struct Camp {
    HasaWorld *world;
    size_t bodies, lamps; /* created and not destroyed */
    /* The first hooks since it was emptied. A Body's are c, a, e, d and r, for create, activate, deactivate, destroy
     * and restore; a Lamp's are C and D. */
    char trace[64];
    CampMeddler *meddler;
    size_t error_count;
    HasaResult last_result;
    char error[1024]; /* the latest */

    size_t requests, live_bytes, peak_bytes;
    size_t fail_at; /* the allocator refuses the request that brings `requests` to this */
};

/* It must not move until it is closed, which checks that the hooks have paired up. Snapshots may be freed later. */
void camp_open(Camp *camp);
void camp_close(Camp *camp);

/* Makes random calls of every kind. The same seed on the same contents makes the same calls, on every platform. Gives a
 * digest of the handles that they gave, the order of loops and the world's hash. */
uint64_t camp_play(Camp *camp, uint64_t seed, size_t steps);
/* Checks the world's rules, and gives such a digest. */
uint64_t camp_survey(const Camp *camp);

uint32_t camp_random(uint64_t *state, size_t limit);

#endif
