/* A Camp for cmocka. */
#ifndef HASA_TESTS_VALUES_FIXTURE_H
#define HASA_TESTS_VALUES_FIXTURE_H

#include "camp.h"
#include "support/test.h"

static inline int camp_setup(void **state)
{
    *state = malloc(sizeof(Camp));
    camp_open(*state);
    return 0;
}

static inline void close_and_check(Camp *camp)
{
    camp_close(camp);
    assert_int_equal(camp->live_bytes, 0);
}

static inline int camp_teardown(void **state)
{
    close_and_check(*state);
    free(*state);
    return 0;
}

#define camp_test(test) cmocka_unit_test_setup_teardown(test, camp_setup, camp_teardown)
#define assert_ok(call) assert_int_equal(call, HASA_OK)
/* The call fails so, and the latest message has these words. */
#define assert_refused(camp, call, result, words) \
    do {                                          \
        (camp)->error[0] = '\0';                  \
        assert_int_equal(call, result);           \
        assert_contains((camp)->error, words);    \
    } while (0)

static inline HasaSnapshot *camp_take(const Camp *camp)
{
    HasaSnapshot *snapshot = hasa_snapshot_take(camp->world);
    assert_non_null(snapshot);
    return snapshot;
}

static inline void camp_restore(Camp *camp, const HasaSnapshot *snapshot)
{
    camp->trace[0] = '\0';
    assert_ok(hasa_snapshot_restore(camp->world, snapshot));
}

#endif
