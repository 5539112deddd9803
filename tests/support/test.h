/* Include this in place of <cmocka.h>. It works with cmocka 1.1.5 and 2.0, and adds assertions that they lack. */
#ifndef HASA_TESTS_SUPPORT_TEST_H
#define HASA_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* A failed assertion never returns, which the static analyser cannot see in cmocka's own definitions. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_false
#undef assert_non_null
#undef assert_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_false(condition) ((condition) ? abort() : (void)0)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_null(pointer) assert_true((pointer) == NULL)
#define fail() abort()
#endif

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
/* Compares as doubles, and fails on NaN. */
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)

static inline void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    print_error("%s \"%s\" in:\n%s\n", wanted ? "expected" : "did not expect", part, text ? text : "(null)");
    _fail(file, line);
}

static inline void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (actual - expected <= tolerance && expected - actual <= tolerance)
        return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
}

#endif
