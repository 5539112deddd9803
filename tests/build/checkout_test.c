/* hasa's own build, in one unoptimised copy of the tree that the tests share. Each leaves it built and unchanged. */
/* build: plain; needs build/schemas/sources */
#define _XOPEN_SOURCE 700

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#include <unistd.h>

static TestPath home;

static int copy_and_build(void **state)
{
    if (!getcwd(home.text, sizeof home.text) || test_folder_setup(state) != 0)
        return -1;
    TestPath copy = test_path(*state, "a checkout");
    test_run_ok("mkdir '%s' && cp -R build.ninja ninja tools reader generator runtime schemas generated '%s'",
                copy.text, copy.text);
    if (chdir(copy.text) != 0 || setenv("CFLAGS", "-O0", 1) != 0)
        return -1;
    test_run_ok("sh tools/derive-edges && ninja && cp -R generated ../generated");
    return 0;
}

static int remove_copy(void **state)
{
    return chdir(home.text) == 0 ? test_folder_teardown(state) : -1;
}

/* Builds, and says whether Ninja printed `step`. */
static bool build_does(const char *step)
{
    TestRun run = test_run("ninja");
    if (run.status != 0)
        fail_msg("%s%s", run.out, run.err);
    bool found = strstr(run.out, step) != NULL;
    test_run_free(&run);
    return found;
}

static void expect_the_first_output_again(void)
{
    test_run_ok("ninja && diff -r generated ../generated");
}

static void plain_ninja_builds_the_products_and_output_that_needs_no_library(void **state)
{
    (void)state;
    test_run_ok("build/hasa --version");
    assert_true(test_file_exists("build/libhasa.a"));
    assert_true(test_file_exists("build/schemas/arcade.gen.o"));
    assert_true(test_file_exists("generated/carts.gen.c"));
    assert_false(test_file_exists("build/schemas/carts.gen.o"));
    test_run_ok("ninja -t commands > ../commands && ! grep -e -Werror -e cmocka ../commands");
}

static void a_second_build_compiles_nothing(void **state)
{
    (void)state;
    assert_false(build_does("] CC "));
    assert_false(build_does("] LINK "));
}

static void a_comment_in_a_schema_compiles_nothing(void **state)
{
    (void)state;
    test_run_ok("echo '# A comment.' >> schemas/arcade.yaml");
    assert_false(build_does("] CC "));
}

static void a_new_schema_and_its_import_are_followed_without_editing_the_build(void **state)
{
    (void)state;
    test_write_file("schemas/extra.yaml", "import: part.yaml\ntypes: {Size: {enum: [small]}}\n");
    test_write_file("schemas/part.yaml", "components: {Before: {fields: {size: Size}}}\n");
    test_run_ok("ninja && grep -q ExtraBefore generated/extra.gen.h && test -f build/schemas/extra.gen.o");

    test_run_ok("touch -t 209901010000 schemas/extra.yaml && ninja");
    test_write_file("schemas/part.yaml", "components: {After: {fields: {size: Size}}}\n");
    assert_true(build_does("CC generated/"));
    test_run_ok("grep -q ExtraAfter generated/extra.gen.h");

    test_run_ok("rm schemas/extra.yaml schemas/part.yaml");
    expect_the_first_output_again();
}

static void a_new_source_joins_its_library_without_editing_the_build(void **state)
{
    (void)state;
    test_write_file("runtime/weather/rain.c", "int hasa_rain = 1;\n");
    test_run_ok("ninja && nm build/libhasa.a | grep hasa_rain");
    test_run_ok("rm -r runtime/weather && ninja && nm build/libhasa.a > ../symbols && ! grep hasa_rain ../symbols");
}

static void a_wrong_schema_fails_every_build_until_it_is_mended(void **state)
{
    (void)state;
    test_write_file("schemas/bad.yaml", "wrong: 1\n");
    for (int i = 0; i < 2; i++) {
        TestRun run = test_run("ninja");
        assert_int_equal(run.status, 1);
        assert_contains(run.out, "schemas/bad.yaml:1:1: error: ");
        test_run_free(&run);
    }
    test_run_ok("rm schemas/bad.yaml");
    expect_the_first_output_again();
}

static void a_template_edit_and_a_new_partial_take_one_build(void **state)
{
    (void)state;
    test_write_file("generator/templates/footer.mustache", "/* A footer, with ?\?! \\ \" and é. */\n");
    test_run_ok("cp generator/templates/gen.c.mustache .. && echo '{{>footer}}' >> generator/templates/gen.c.mustache");
    test_run_ok("ninja build/schemas/sources && tail -n 1 generated/cubes.gen.c | cmp - generator/templates/footer.*");
    test_run_ok("mv ../gen.c.mustache generator/templates && rm generator/templates/footer.mustache");
    expect_the_first_output_again();
}

static void hand_edits_of_generated_files_are_mended_and_other_files_kept(void **state)
{
    (void)state;
    test_run_ok("echo '#error' >> generated/arcade.gen.c && echo '#error' > generated/cubes.gen.h && "
                "rm generated/carts.gen.c && echo mine > generated/mine.gen.h");
    test_run_ok("ninja && rm generated/mine.gen.h");
    expect_the_first_output_again();
}

/* This one and the next leave the copy unbuilt, so they come last. */
static void a_change_of_compiler_or_flags_rebuilds(void **state)
{
    (void)state;
    test_write_file("../spy", "echo \"$*\" >> ../calls; exec cc \"$@\"\n");
    const char *const settings[][2] = {
        {"CC='sh ../spy'", "-c tools/embed.c"},
        {"CC='sh ../spy' CFLAGS=-DNEW", "-DNEW.*-c tools/embed.c"},
        {"CC='sh ../spy' CFLAGS=-DNEW LDFLAGS=-Lnew", "-Lnew.*-o build/tools/embed"},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        test_run_ok(": > ../calls && %s ninja build/tools/embed && grep -e '%s' ../calls", settings[i][0],
                    settings[i][1]);
}

static void cleaning_keeps_committed_files(void **state)
{
    (void)state;
    test_run_ok("ninja -t clean && diff -r generated ../generated && test -f build.ninja");
    assert_false(test_file_exists("build/hasa"));
    test_run_ok("ninja build/tools/embed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_ninja_builds_the_products_and_output_that_needs_no_library),
        cmocka_unit_test(a_second_build_compiles_nothing),
        cmocka_unit_test(a_comment_in_a_schema_compiles_nothing),
        cmocka_unit_test(a_new_schema_and_its_import_are_followed_without_editing_the_build),
        cmocka_unit_test(a_new_source_joins_its_library_without_editing_the_build),
        cmocka_unit_test(a_wrong_schema_fails_every_build_until_it_is_mended),
        cmocka_unit_test(a_template_edit_and_a_new_partial_take_one_build),
        cmocka_unit_test(hand_edits_of_generated_files_are_mended_and_other_files_kept),
        cmocka_unit_test(a_change_of_compiler_or_flags_rebuilds),
        cmocka_unit_test(cleaning_keeps_committed_files),
    };
    return cmocka_run_group_tests_name("the checkout's build", tests, copy_and_build, remove_copy);
}
