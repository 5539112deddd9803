/* A cmocka fixture whose *state is an empty Arena. */
#ifndef HASA_TESTS_SUPPORT_ARENA_H
#define HASA_TESTS_SUPPORT_ARENA_H

#include "base/arena.h"
#include "support/test.h"

static inline int test_arena_setup(void **state)
{
    *state = calloc(1, sizeof(Arena));
    return *state == NULL;
}

static inline int test_arena_teardown(void **state)
{
    hasa_arena_free(*state);
    free(*state);
    return 0;
}

#define test_in_arena(test) cmocka_unit_test_setup_teardown(test, test_arena_setup, test_arena_teardown)

#endif
