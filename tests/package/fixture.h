/* What the tests of packaging share. Their commands find things through the environment:
 *
 *     $ROOT     the checkout
 *     $WORK     a temporary folder for the whole group of tests
 *     $PREFIX   an installed hasa that has since been moved, after package_install
 *
 * The last two have spaces in them. */
#ifndef HASA_TESTS_PACKAGE_FIXTURE_H
#define HASA_TESTS_PACKAGE_FIXTURE_H

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

int package_setup(void **state);
int package_install(void **state);
int package_teardown(void **state);

/* Makes a new folder in $WORK the current one. */
void enter_new_folder(const char *name);
/* The same, with a copy of tests/package/project in it. */
void enter_new_project(const char *name);

/* The command succeeds, and its standard output holds the text. */
void expect_output(const char *command, const char *text);
/* It succeeds, and its standard output lacks the text. */
void expect_no_output(const char *command, const char *text);
/* It fails, and its standard error holds the text, wherever its lines were broken. */
void expect_refusal(const char *command, const char *text);

/* Writes the block of code in docs/integration.md that starts with these characters. */
void copy_from_docs(const char *start, const char *path);
/* Replaces a word in a file, late enough for a build to see it as newer than its outputs. */
void edit_file(const char *path, const char *from, const char *to);
/* Takes a built project through the edits of a working day. `build` prints `generating` when it runs hasa, and ".o"
 * when it compiles. */
void expect_the_build_to_follow(const char *build, const char *generating, const char *program);

#endif
