/* A reader for each test, and ways to see what it made. */
#ifndef HASA_TESTS_YAML_FIXTURE_H
#define HASA_TESTS_YAML_FIXTURE_H

#include "support/test.h"
#include "yaml/scalar.h"

typedef struct Fixture {
    Arena arena;
    Diagnostics diagnostics;
    Reader reader;
} Fixture;

int fixture_setup(void **state);
int fixture_teardown(void **state);
#define reader_test(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

/* Both read t.yaml, after forgetting earlier reports and sizes. */
const Node *read_bytes(Fixture *fixture, const char *bytes, size_t length);
const Node *read_text(Fixture *fixture, const char *text);
const char *messages(Fixture *fixture);
/* The tree in flow style: quoted scalars in double quotes, ~ for an empty node and ? for an invalid one. */
const char *show(Fixture *fixture, const Node *node);
const char *repeat(Fixture *fixture, const char *text, size_t count);

/* It reads as `tree`, with no message. */
void assert_reads(Fixture *fixture, const char *text, const char *tree);
/* There has been exactly one error, at "line:column", and the messages hold `part`. */
void assert_one_error(Fixture *fixture, const char *place, const char *part);
void assert_refused(Fixture *fixture, const char *text, const char *place, const char *part);

#endif
