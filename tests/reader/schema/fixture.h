/* Loads schemas in process. What a function gives lasts until the test ends. */
#ifndef HASA_TESTS_SCHEMA_FIXTURE_H
#define HASA_TESTS_SCHEMA_FIXTURE_H

#include "schema/lookup.h"
#include "schema/mod.h"
#include "schema/schema.h"
#include "support/test.h"

typedef struct Fixture {
    Arena arena;
    Diagnostics diagnostics; /* of the latest load */
    Reader reader;
} Fixture;

int fixture_setup(void **state);
int fixture_teardown(void **state);
#define schema_test(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

/* Loads text as game.yaml, whatever its errors. */
const Model *try_text(Fixture *fixture, const char *text);
const Model *try_file(Fixture *fixture, const char *path);
const Mod *try_mod(Fixture *fixture, const Model *model, const char *path, const char *text);
const char *messages(Fixture *fixture);
/* These fail the test on any error or warning. */
const Model *load_text(Fixture *fixture, const char *text);
const Model *load_file(Fixture *fixture, const char *path);
/* Fails the test unless the text has exactly one error, with `message` in it. */
void assert_refused(Fixture *fixture, const char *text, const char *message);

/* These fail the test if there is no such thing. */
const EntityType *type_named(const Model *model, const char *name);
const Part *part_named(const Model *model, const char *type, const char *part);
/* `path` is a field's name, or names with dots between them. */
const Value *value_in(const Fields *fields, const Value *record, const char *path);
/* A field's value as a schema would spell it. */
const char *field_text(Fixture *fixture, const Fields *fields, const Value *record, const char *name);
/* A field or a prop. */
const Value *part_value(const Model *model, const char *type, const char *part, const char *path);
/* The type's parts in order, with a space between their names. */
const char *part_names(Fixture *fixture, const EntityType *type);
/* The name of the part that a link goes to, or "none". */
const char *link_target(const Model *model, const char *type, const char *part, const char *link);

#endif
