/* A library's type either compiles without a warning or is refused in words that name it. */
/* build: plain */
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#define WARNINGS "-Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -Iruntime/include"

static const char library[] = "typedef float vec3[3];\n"
                              "typedef unsigned count_t;\n"
                              "typedef enum { OFF, ON } Switch;\n"
                              "typedef struct { float x, y; } Vector;\n"
                              "typedef struct { Vector offset; float zoom; } Camera;\n"
                              "typedef struct { Vector corners[2]; } Line;\n"
                              "typedef struct { unsigned char level; _Bool on; } Lamp;\n"
                              "typedef struct { Switch first, second; } Panel;\n";

static void the_types_of_cglm_and_sdl_compile(void **state)
{
    const char *folder = *state;
    test_run_ok("'%s' gen tests/generator/c/libraries.yaml -o '%s'", test_built("hasa").text, folder);
    test_run_ok("gcc -std=c11 " WARNINGS " '%s/libraries.gen.c'", folder);
    test_run_ok("clang -std=c11 " WARNINGS " '%s/libraries.gen.c'", folder);
    test_run_ok("g++ -std=c++11 " WARNINGS " -x c++ '%s/libraries.gen.h'", folder);
}

static TestRun compile(const char *folder, const char *schema)
{
    test_write_file(test_path(folder, "lib.h").text, library);
    test_write_file(test_path(folder, "game.yaml").text, schema);
    return test_run("'%s' gen '%s/game.yaml' -o '%s' && ${CC:-cc} -std=c11 " WARNINGS
                    " -include '%s/lib.h' '%s/game.gen.c'",
                    test_built("hasa").text, folder, folder, folder, folder);
}

static void each_mismatch_is_named(void **state)
{
    static const char *const messages[] = {
        "Count in the schema does not match count_t, which is not int",
        "Real in the schema does not match count_t, which is not float",
        "Narrow in the schema does not match count_t, which is not uint16_t",
        "Short in the schema does not match vec3, which is not float[2]",
        "Whole in the schema does not match vec3, which is not int[3]",
        "Flat in the schema does not match Vector, which is not float[2]",
        "of Eye in the schema does not match Camera, which has no int there",
        "corners[0].y",
        "of Light in the schema does not match Lamp, which has no int8_t there",
        "of Light in the schema does not match Lamp, which has no uint8_t there",
        "vec3 is an array, which C cannot pass by value",
    };
    TestRun run = compile(*state, "types:\n"
                                  "  Count: {c: count_t, as: int}\n"
                                  "  Real: {c: count_t, as: float}\n"
                                  "  Narrow: {c: count_t, as: uint16_t}\n"
                                  "  Short: {c: vec3, as: float, array: 2}\n"
                                  "  Whole: {c: vec3, as: int, array: 3}\n"
                                  "  Flat: {c: Vector, as: float, array: 2}\n"
                                  "  Cell: {fields: {x: float, y: int}}\n"
                                  "  Eye: {c: Camera, fields: {offset: Cell, zoom: float}}\n"
                                  "  Edge: {c: Line, fields: {corners: {type: Cell, array: 2}}}\n"
                                  "  Light: {c: Lamp, fields: {level: int8_t, on: uint8_t}}\n"
                                  "  Handle: {c: vec3, local: true}\n"
                                  "interfaces: {Held: {methods: {hold: {args: {handle: Handle}}}}}\n");
    assert_int_not_equal(run.status, 0);
    for (size_t i = 0; i < sizeof messages / sizeof messages[0]; i++)
        assert_contains(run.err, messages[i]);
    assert_lacks(run.err, "offset.x");
    test_run_free(&run);
}

static void an_enum_member_may_have_either_sign(void **state)
{
    TestRun run =
        compile(*state, "types: {Board: {c: Panel, fields: {first: {type: int, default: 1}, second: uint32_t}}}");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    test_run_free(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_types_of_cglm_and_sdl_compile),
        test_in_folder(each_mismatch_is_named),
        test_in_folder(an_enum_member_may_have_either_sign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
