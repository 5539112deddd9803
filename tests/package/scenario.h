/* Compares builds of scenario/fleet.c with the one that hasa's own build made. */
#ifndef HASA_TESTS_PACKAGE_SCENARIO_H
#define HASA_TESTS_PACKAGE_SCENARIO_H

#include "fixture.h"

#define STRICT_FLAGS " -Wall -Wextra -Wpedantic -Wconversion -Werror "
#define NATIVE_FLEET "\"$ROOT/build/tests/package/scenario/fleet\""

/* The new folder holds fleet.c, its generated code and the one-file runtime. */
static inline void enter_new_scenario(const char *name)
{
    enter_new_folder(name);
    test_run_ok(
        "cp \"$ROOT\"/tests/package/scenario/fleet.c \"$ROOT\"/build/objects/tests/package/scenario/fleet.gen.[ch] "
        "\"$ROOT\"/build/amalgamation/hasa.[ch] .");
}

static inline void expect_the_native_game(const char *program)
{
    test_run_ok(NATIVE_FLEET
                " 7 > native && grep checksum native && %s 7 > other && tr -d '\\r' < other | diff native -",
                program);
}

/* Generated headers and hasa's own compile, as C and as C++, in a file that starts with these lines. */
static inline void expect_headers_to_compile_after(const char *lines, const char *c, const char *cxx)
{
    test_write_file("after.c", lines);
    test_run_ok(
        "for header in \"$ROOT\"/runtime/include/*.h \"$ROOT\"/build/objects/tests/package/scenario/fleet.gen.h "
        "\"$ROOT\"/generated/arcade.gen.h; do echo \"#include \\\"$header\\\"\"; done >> after.c");
    const char *rest = STRICT_FLAGS "-I\"$ROOT/runtime/include\" -fsyntax-only after.c";
    test_run_ok("%s -std=c11 %s && %s -std=c++11 -x c++ %s", c, rest, cxx, rest);
}

#endif
