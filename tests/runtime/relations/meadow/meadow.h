/* A world of meadow.yaml whose hooks and methods are written to a log, as "create 2" for the entity whose `id` is 2.
 * A hook that is no event of the game has its reason too: "destroy 2 (close)". A test fails if it leaks, or causes an
 * error that it does not expect. */
#ifndef HASA_TESTS_RUNTIME_MEADOW_H
#define HASA_TESTS_RUNTIME_MEADOW_H

#include "meadow.gen.h"
#include "support/allocator.h"
#include "support/test.h"

extern HasaWorld *world;
extern TestAllocator memory;
extern const HasaEntity nobody;

int meadow_setup(void **state);
int meadow_teardown(void **state);
/* Another world with the same allocator, for the caller to free. */
HasaWorld *another_meadow(void);

#define RULE(name) static void name(void **state __attribute__((unused)))
#define rule(name) cmocka_unit_test_setup_teardown(name, meadow_setup, meadow_teardown)

#define assert_ok(call) assert_int_equal(call, HASA_OK)
#define assert_same(a, b) assert_int_equal((a).bits, (b).bits)

/* Makes an entity, and empties the log. */
HasaEntity make(HasaType type, int id);
int id_of(HasaEntity entity);
/* The ids of a target's sources, as digits. */
const char *sources_of(HasaEntity target, HasaRelation relation);

/* The entries since it was last taken, joined by ", ". A very long log is cut short. */
const char *take_log(void);
#define assert_log(expected) assert_string_equal(take_log(), expected)

/* Runs `action` the next time that this entry is written. A `create` hook refuses if `action` is NULL. */
void once(const char *entry, void (*action)(const MeadowSelf *self));
/* What `flock` does, which writes nothing to the log. */
extern void (*on_flock)(const MeadowSelf *self);

/* Checks that there has been just this one error since the last check. */
#define assert_error(result, words) check_error(result, words, __FILE__, __LINE__)
#define assert_fails(call, result, words) (assert_int_equal(call, result), assert_error(result, words))
void check_error(HasaResult result, const char *words, const char *file, int line);

#endif
