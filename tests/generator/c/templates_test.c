/* Holds the name check against what the real templates write. */
/* build: plain */
#include "c/file_names.h"
#include "fixture.h"
#include "support/arena.h"
#include "support/command.h"
#include "support/files.h"

#include <stdio.h>

#define SCHEMA "tests/generator/c/awkward.yaml"
/* The names that are left out if the schema gives them. */
#define GIVE_WAY "(key_globals_reset|key_.*_new_many|key_parents_first|KeyParentsFirstFn)"
#define WARNINGS "-Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -Iruntime/include"

static TestPath generate(void)
{
    TestPath folder = test_folder_new();
    test_run_ok("'%s' gen " SCHEMA " -o '%s'", test_built("hasa").text, folder.text);
    return folder;
}

static void awkward_names_that_are_accepted_compile(void **state)
{
    (void)state;
    TestPath folder = generate();
    test_run_ok("${CC:-cc} -std=c11 " WARNINGS " '%s/awkward.gen.c'", folder.text);
    test_run_ok("echo '#include \"awkward.gen.h\"' | c++ -std=c++11 " WARNINGS " -I'%s' -x c++ -", folder.text);
    test_folder_remove(folder.text);
}

/* Alone, and beside a table that has values. */
static void entries_that_hold_only_an_opaque_struct_compile(void **state)
{
    const char *folder = *state;
    static const char *const others[] = {"", "  Tool: {fields: {cost: int}, entries: {twig: {}, axe: {cost: 3}}}\n"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        char schema[256];
        snprintf(schema, sizeof schema,
                 "types: {Pair: {c: div_t, header: stdlib.h, local: true}}\n"
                 "data:\n  Skin: {fields: {pair: Pair}, entries: {pale: {}, dark: {}}}\n%s",
                 others[i]);
        test_write_file(test_path(folder, "skins.yaml").text, schema);
        test_run_ok("'%s' gen '%s/skins.yaml' -o '%s'", test_built("hasa").text, folder, folder);
        test_run_ok("${CC:-cc} -std=c11 " WARNINGS " '%s/skins.gen.c'", folder);
    }
}

/* The smaller headers of split output go with the full one in any order, and with nothing else. */
static void split_headers_compile_alone_and_together(void **state)
{
    const char *folder = *state;
    static const char *const orders[] = {"components.gen.h", "states.gen.h", "components.gen.h states.gen.h gen.c",
                                         "gen.h components.gen.h states.gen.h"};
    test_run_ok("'%s' gen " SCHEMA " --split -o '%s'", test_built("hasa").text, folder);
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        test_run_ok("printf '#include \"awkward.%%s\"\\n' %s | ${CC:-cc} -std=c11 " WARNINGS " -I'%s' -x c -",
                    orders[i], folder);
}

static void the_sources_and_mocks_of_two_schemas_compile_as_one_file(void **state)
{
    const char *folder = *state;
    test_run_ok("for command in gen tests; do for schema in " SCHEMA " tests/generator/testgen/depot.yaml; do "
                "'%s' $command $schema -o '%s' || exit; done; done",
                test_built("hasa").text, folder);
    test_run_ok("printf '#include \"%%s\"\\n' awkward.gen.c awkward.mocks.c depot.mocks.c depot.gen.c | "
                "${CC:-cc} -std=c11 -Wmissing-prototypes " WARNINGS " -I'%s' -x c -",
                folder);
}

static void every_generated_identifier_has_a_pattern_or_is_reserved(void **state)
{
    Spelling spelling;
    assert_string_equal(check_schema(*state, SCHEMA, file_text(*state, SCHEMA), &spelling), "");
    Diagnostics diagnostics = {.arena = *state};
    NameChecker checker = hasa_name_checker(&diagnostics, &spelling);
    hasa_declare_file_names(&checker);

    TestPath folder = generate();
    TestRun run = test_run("cat '%s'/awkward.gen.[ch] | tr -cs 'A-Za-z0-9_' '\\n' | grep -E '^(key_|KEY_|Key[A-Z])' | "
                           "grep -v -E '^(key_world_|KEY_WORLD_|KeyWorld[A-Z])' | "
                           "grep -v -E '^" GIVE_WAY "$' | sort -u",
                           folder.text);
    assert_contains(run.out, "key_value_on_stop\n");
    for (const char *identifier = strtok(run.out, "\n"); identifier; identifier = strtok(NULL, "\n"))
        if (!hasa_source_of_identifier(&checker.file, identifier))
            fail_msg("generator/c/patterns.h has no pattern that gives %s", identifier);
    test_run_free(&run);
    test_folder_remove(folder.text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_names_that_are_accepted_compile),
        test_in_folder(entries_that_hold_only_an_opaque_struct_compile),
        test_in_folder(split_headers_compile_alone_and_together),
        test_in_folder(the_sources_and_mocks_of_two_schemas_compile_as_one_file),
        test_in_arena(every_generated_identifier_has_a_pattern_or_is_reserved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
