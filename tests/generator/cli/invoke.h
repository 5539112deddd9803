/* Runs the command in this process, from inside a temporary folder. */
#ifndef HASA_TESTS_CLI_INVOKE_H
#define HASA_TESTS_CLI_INVOKE_H

#include "cli/cli.h"
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#define SCHEMA \
    "components:\n  Living: {fields: {hp: {type: int, default: 3}}}\nentities:\n  Ship: {parts: {living: Living}}\n"
#define OTHER_SCHEMA "components:\n  Armour: {fields: {plates: int}}\nentities:\n  Tank: {parts: {armour: Armour}}\n"

/* The result lasts until the next call. */
#define HASA(...) invoke(NULL, (const char *[]){"hasa", __VA_ARGS__, NULL})
/* `words` end with NULL. `arena` may be NULL. */
const TestRun *invoke(Arena *arena, const char *const *words);

/* The test runs in a new folder that holds SCHEMA as game.yaml. */
#define in_project(test) cmocka_unit_test_setup_teardown(test, enter_project, leave_project)
int enter_project(void **state);
int leave_project(void **state);

/* Both results last until the next call of either. The names, hidden ones too, are sorted and end in a space. */
const char *contents_of(const char *path);
const char *names_in(const char *folder);

#endif
