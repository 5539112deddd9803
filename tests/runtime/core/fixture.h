/* A world of zoo.yaml whose hooks and ticks are written to a trace, and can be given things to do.
 *
 * An event reads "activate a", or "activate 2.a" on an entity whose `id` is 2. A SubProbe's own hooks end in "+".
 * A test fails if it leaks, leaves a hook unpaired, or causes an error that it does not expect. */
#ifndef HASA_TESTS_RUNTIME_FIXTURE_H
#define HASA_TESTS_RUNTIME_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"
#include "zoo.gen.h"

extern HasaWorld *world;
extern TestAllocator memory;
/* The entity that a test and its actions are about. */
extern HasaEntity subject;

int zoo_setup(void **state);
int zoo_teardown(void **state);
/* Starts the running test again, in a new world. */
void start_again(void);

#define RULE(name) static void name(void **state __attribute__((unused)))
#define rule(name) cmocka_unit_test_setup_teardown(name, zoo_setup, zoo_teardown)

#define assert_ok(call) assert_int_equal(call, HASA_OK)
#define assert_same(a, b) assert_int_equal((a).bits, (b).bits)
#define assert_no_entity(entity) assert_true(hasa_is_null(entity))

/* The events since the trace was last taken, joined by ", ". A very long trace is cut short. */
const char *take_trace(void);
#define assert_trace(expected) assert_string_equal(take_trace(), expected)

/* Gives the number of errors since the last call, and forgets them. */
size_t take_errors(void);
extern HasaResult last_error;
extern char last_message[512];
#define assert_error(result, words) \
    (assert_int_equal(take_errors(), 1), assert_int_equal(last_error, result), assert_contains(last_message, words))
#define assert_fails(call, result, words) (assert_int_equal(call, result), assert_error(result, words))

typedef void (*Action)(const ZooSelf *self);
void once(const char *event, Action action);
void always(const char *event, Action action);
/* Makes one `create` return false. */
void refuse(const char *event);
void forget_actions(void);

void destroy_self(const ZooSelf *self);
void destroy_subject(const ZooSelf *self);
void go_idle(const ZooSelf *self);
void go_busy(const ZooSelf *self);

/* The ways in which code can run with its changes deferred. */
typedef enum Context { IN_SCOPE, IN_METHOD, IN_TICK, IN_HOOK, CONTEXT_COUNT } Context;
void run_in(Context context, void (*body)(void));

/* Makes an entity, and empties the trace. */
HasaEntity make(HasaType type);
HasaEntity make_with_id(HasaType type, int id);
size_t count_probe_loop(void);

#endif
