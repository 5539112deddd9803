/* A world of yard.yaml. A test fails if it leaks, or causes an error that it does not take. */
#ifndef HASA_TESTS_RUNTIME_LOOPS_YARD_H
#define HASA_TESTS_RUNTIME_LOOPS_YARD_H

#include "support/allocator.h"
#include "support/test.h"
#include "yard.gen.h"

extern HasaWorld *yard;
extern TestAllocator yard_memory;

int yard_setup(void **state);
int yard_teardown(void **state);

#define YARD_RULE(name) static void name(void **state __attribute__((unused)))
#define yard_rule(name) cmocka_unit_test_setup_teardown(name, yard_setup, yard_teardown)

HasaEntity yard_make(HasaType type, int id);
/* Gives the last error, or HASA_OK, and forgets it. */
HasaResult yard_take_error(void);

/* Adds a word to the log. `act` and `idle` log "id.part". */
void yard_log(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The words since it was last taken, joined by spaces. */
const char *yard_take_log(void);
#define assert_log(expected) assert_string_equal(yard_take_log(), expected)

/* If set, every method of an Actor ends by calling this. */
extern void (*yard_action)(const YardSelf *self);

#endif
