/* A world of park.yaml that checks its hooks, its errors and its memory. */
#ifndef HASA_TESTS_SNAPSHOT_FIXTURE_H
#define HASA_TESTS_SNAPSHOT_FIXTURE_H

#include "park.gen.h"
#include "support/allocator.h"
#include "support/test.h"

typedef struct Park Park;

/* `hook` is 'c', 'a', 'e' or 'd', for create, activate, deactivate and destroy.
 * It is 'm' in a method. Only create's result counts. */
typedef bool (*Meddler)(Park *park, char hook, const ParkSelf *self);

struct Park {
    TestAllocator allocator; /* first, so that the world's `user` is both */
    HasaWorld *world;
    size_t created, active; /* hearts */
    size_t error_count;
    HasaResult last_result;
    char error[2048]; /* the latest */
    char trace[256];  /* the first hooks since it was emptied; in capitals while restoring */
    Meddler meddler;
};

Park *park_open(void);
/* Frees the world, unless it is NULL, and fails if a hook is unpaired or memory is left. */
void park_close(Park *park);
int park_setup(void **state);
int park_teardown(void **state);
#define park_test(test) cmocka_unit_test_setup_teardown(test, park_setup, park_teardown)

/* Makes `steps` random calls of every kind. The same seed on the same contents makes the same calls. Gives a digest of
 * the handles that they gave, the order of loops, what is active, the families and the world's hash. */
uint64_t park_play(Park *park, uint64_t seed, size_t steps);
/* What hasa_dump prints, for the caller to free. */
char *park_dump(const HasaWorld *world, HasaEntity entity);

#endif
