/* Runs shell commands, worded as for printf, with no input. */
#ifndef HASA_TESTS_SUPPORT_COMMAND_H
#define HASA_TESTS_SUPPORT_COMMAND_H

#include "base/compiler.h"

typedef struct TestRun {
    int status; /* the exit status, or 128 plus the signal that ended it */
    char *out;
    char *err;
} TestRun;

TestRun test_run(const char *format, ...) PRINTF_LIKE(1, 2);
void test_run_free(TestRun *run);
/* Fails the test, and shows the command's output, unless it exits 0. */
void test_run_ok(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
