/* Holds the generated text to expected/, so that a change to it is seen and reviewed. */
/* build: plain */
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#define GEN "'%s' gen tests/generator/golden/every_key.yaml --split -o '%s'"
#define EXPECTED "tests/generator/golden/expected"

static void a_schema_with_every_key_gives_the_expected_text(void **state)
{
    const char *folder = *state;
    if (getenv("HASA_UPDATE_GOLDEN"))
        test_run_ok(GEN, test_built("hasa").text, EXPECTED);
    test_run_ok(GEN, test_built("hasa").text, folder);
    TestRun run = test_run("diff -ru " EXPECTED " '%s'", folder);
    int status = run.status;
    print_message("%.1000s%s", run.out, run.err);
    test_run_free(&run);
    if (status != 0)
        fail_msg("the output has changed. If that is meant, run `HASA_UPDATE_GOLDEN=1 ninja "
                 "build/test-generator-golden` and commit");
}

static void the_expected_text_compiles_without_a_warning(void **state)
{
    (void)state;
    test_run_ok("${CC:-cc} -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only "
                "-Iruntime/include -Itests/generator/golden " EXPECTED "/every_key.gen.c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_schema_with_every_key_gives_the_expected_text),
        cmocka_unit_test(the_expected_text_compiles_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
