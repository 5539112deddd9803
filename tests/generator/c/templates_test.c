/* Holds the name check against what the real templates write. */
#include "c/file_names.h"
#include "fixture.h"
#include "support/arena.h"
#include "support/command.h"
#include "support/files.h"

#define SCHEMA "tests/generator/c/awkward.yaml"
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
    test_run_ok("! command -v c++ || echo '#include \"awkward.gen.h\"' | c++ -std=c++11 " WARNINGS " -I'%s' -x c++ -",
                folder.text);
    test_folder_remove(folder.text);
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
                           "grep -v -E '^(key_world_|KEY_WORLD_|KeyWorld[A-Z])' | sort -u",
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
        test_in_arena(every_generated_identifier_has_a_pattern_or_is_reserved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
