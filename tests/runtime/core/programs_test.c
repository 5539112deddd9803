/* Whole programs, generated, compiled and run as a user would. */
/* build: plain; needs build/schemas/sources */
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#define STRICT "-Wall -Wextra -Wpedantic -Wconversion -Werror"

static void generate(const char *folder, const char *schema)
{
    TestPath path = test_path(folder, "game.yaml");
    test_write_file(path.text, schema);
    test_run_ok("'%s' gen '%s' -o '%s'", test_built("hasa").text, path.text, folder);
}

static TestRun build_and_run(const char *folder, const char *program)
{
    test_write_file(test_path(folder, "main.c").text, program);
    test_run_ok("${CC:-cc} -std=c11 " STRICT " $CFLAGS $LDFLAGS -Iruntime/include '%s/main.c' '%s' -o '%s/main'",
                folder, test_built("libhasa.a").text, folder);
    return test_run("'%s/main'", folder);
}

static void assert_prints(const char *folder, const char *program, const char *out, const char *err)
{
    TestRun run = build_and_run(folder, program);
    assert_string_equal(run.err, err);
    assert_string_equal(run.out, out);
    assert_int_equal(run.status, 0);
    test_run_free(&run);
}

static void two_schemas_with_one_file_name_share_a_c_file(void **state)
{
    generate(test_path(*state, "a").text, "prefix: red\ncommon: {n: {type: int, default: 1}}\nentities: {Thing: {}}\n");
    generate(test_path(*state, "b").text, "prefix: tan\ncommon: {n: {type: int, default: 2}}\nentities: {Thing: {}}\n");
    assert_prints(*state,
                  "#include \"a/game.gen.c\"\n#include \"b/game.gen.c\"\n#include <stdio.h>\n"
                  "int main(void) {\n"
                  "    HasaWorld *a = red_world_new(NULL), *b = tan_world_new(NULL);\n"
                  "    HasaEntity x = red_thing_new(a, NULL), y = tan_thing_new(b, NULL);\n"
                  "    printf(\"%d %d\", red_common(a, x)->n, tan_common(b, y)->n);\n"
                  "    return hasa_world_free(a) || hasa_world_free(b);\n"
                  "}\n",
                  "1 2", "");
}

static void an_empty_schema_gives_a_working_world(void **state)
{
    generate(*state, "");
    assert_prints(*state,
                  "#include \"game.gen.c\"\n"
                  "int main(void) {\n"
                  "    HasaWorld *world = game_world_new(NULL);\n"
                  "    GameIter it = game_iter(world);\n"
                  "    return game_next(&it) || hasa_compact(world) || hasa_world_free(world);\n"
                  "}\n",
                  "", "");
}

static void empty_definitions_compile_and_run(void **state)
{
    generate(*state, "types: {Void: {fields: {}}, Bits: {flags: []}}\n"
                     "interfaces: {Mute: {}}\n"
                     "components: {Tag: {implements: Mute}, Unused: {}, Box: {fields: {nothing: Void}}}\n"
                     "entities: {Bare: {}, Marked: {parts: {tag: Tag, box: {type: Box, active_in: []}}}}\n"
                     "queries: {Unmarked: {none: Tag}}\n");
    assert_prints(*state,
                  "#include \"game.gen.c\"\n#include <stdio.h>\n"
                  "int main(void) {\n"
                  "    HasaWorld *world = game_world_new(NULL);\n"
                  "    GameBareDef def = game_bare_defaults(world);\n"
                  "    game_marked_morph(world, game_bare_new(world, &def), NULL);\n"
                  "    game_bare_new(world, NULL);\n"
                  "    for (GameUnmarkedIter it = game_unmarked_iter(world); game_unmarked_next(&it);)\n"
                  "        printf(\"%s\", hasa_type_name(world, hasa_type(world, it.entity)));\n"
                  "    return hasa_world_free(world) != HASA_OK;\n"
                  "}\n",
                  "Bare", "");
    test_run_ok("echo '#include \"game.gen.h\"' | c++ -std=c++11 " STRICT
                " -fsyntax-only -Iruntime/include -I'%s' -x c++ -",
                (const char *)*state);
}

static void errors_go_to_standard_error_by_default_even_in_a_release_build(void **state)
{
    generate(*state, "entities: {Door: {states: [open]}, Wall: {}}\n");
    assert_prints(*state,
                  "#define NDEBUG\n#include \"game.gen.c\"\n"
                  "int main(void) {\n"
                  "    HasaWorld *world = game_world_new(NULL);\n"
                  "    hasa_set_state(world, game_wall_new(world, NULL), GAME_STATE_OPEN);\n"
                  "    return hasa_world_free(world) != HASA_OK;\n"
                  "}\n",
                  "", "hasa: hasa_set_state: Wall has no state 'open'\n");
}

/* Copies the runtime's headers into `folder`, as those of a later release. */
static void copy_later_headers(const char *folder)
{
    test_run_ok("cp runtime/include/*.h '%s' && sed 's/^#define HASA_GENERATED_VERSION .*/& + 1/' "
                "runtime/include/hasa_generated.h > '%s/hasa_generated.h'",
                folder, folder);
}

static void generated_code_gives_one_message_with_another_releases_headers(void **state)
{
    copy_later_headers(*state);
    TestRun run = test_run("${CC:-cc} -std=c11 -fsyntax-only -I'%s' generated/arcade.gen.c", (const char *)*state);
    assert_int_not_equal(run.status, 0);
    const char *message = strstr(run.err, "error: ");
    assert_contains(message, "another release of hasa");
    assert_lacks(message + 1, "error: ");
    assert_lacks(run.err, "warning: ");
    test_run_free(&run);
}

static void generated_code_gets_no_world_from_another_releases_library(void **state)
{
    const char *folder = *state;
    generate(folder, "");
    copy_later_headers(folder);
    test_run_ok("cd '%s' && for file in game.gen.h game.gen.c; do "
                "sed 's/^\\(#if HASA_GENERATED_VERSION .= [0-9]*\\)/\\1 + 1/' $file > later && mv later $file; done",
                folder);
    TestRun run = build_and_run(folder, "#include \"game.gen.c\"\nint main(void) { return !game_world_new(NULL); }\n");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "another release of hasa");
    test_run_free(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(two_schemas_with_one_file_name_share_a_c_file),
        test_in_folder(an_empty_schema_gives_a_working_world),
        test_in_folder(empty_definitions_compile_and_run),
        test_in_folder(errors_go_to_standard_error_by_default_even_in_a_release_build),
        test_in_folder(generated_code_gives_one_message_with_another_releases_headers),
        test_in_folder(generated_code_gets_no_world_from_another_releases_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
