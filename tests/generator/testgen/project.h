/* Builds a generated suite in a temporary folder, as a user would. */
#ifndef HASA_TESTS_TESTGEN_PROJECT_H
#define HASA_TESTS_TESTGEN_PROJECT_H

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#define OWN_COMPILER "${CC:-cc}"

/* Each runs a command in the folder and fails the test unless it succeeds. The command may use $hasa, $root for the
 * repository, `compile FILE...`, which makes objects and allows no warning, and `link_suite OBJECT...`, which makes
 * ./suite. */
void project_do(const char *folder, const char *command);
void project_do_with(const char *folder, const char *compiler, const char *command);
/* Gives the outcome instead. */
TestRun project_try(const char *folder, const char *command);

#endif
