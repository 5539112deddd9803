/* hasa in a user's Ninja and Make builds. Copying stands in for compiling, and each step writes its name to a log. */
/* build: plain */
#define _XOPEN_SOURCE 700

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#include <stdio.h>
#include <unistd.h>

typedef struct Tool {
    const char *build;
    const char *clean;
} Tool;

static const Tool ninja = {"ninja", "ninja -t clean"};
static const Tool make = {"make", "make clean"};

static const char ninja_file[] = "rule hasa\n"
                                 "  command = \"$$HASA\" gen $in -o gen --depfile gen/game.d && echo gen >> log\n"
                                 "  depfile = gen/game.d\n"
                                 "  restat = 1\n"
                                 "rule compile\n"
                                 "  command = cat $in > $out && echo compile >> log\n"
                                 "build gen/game.gen.h gen/game.gen.c: hasa game.yaml\n"
                                 "build game.o: compile gen/game.gen.h gen/game.gen.c\n";

static const char makefile[] = "game.o: gen/game.gen.h gen/game.gen.c\n"
                               "\tcat $^ > $@ && echo compile >> log\n"
                               "gen/%.gen.h gen/%.gen.c: %.yaml\n"
                               "\t\"$$HASA\" gen $< -o gen --depfile gen/$*.d && echo gen >> log\n"
                               "clean:\n"
                               "\trm -rf gen game.o\n"
                               "-include gen/game.d\n";

static void write_in(const char *project, const char *name, const char *text)
{
    test_write_file(test_path(project, name).text, text);
}

/* Then waits for the clock to tick, so that the next edit is newer than all that was built. */
static void expect_steps(const char *project, const Tool *tool, const char *steps)
{
    test_run_ok("cd '%s' && : > log && MAKEFLAGS= %s", project, tool->build);
    char *log = test_read_file(test_path(project, "log").text, NULL);
    assert_string_equal(log, steps);
    free(log);
    test_run_ok("cd '%s' && until touch later && [ \"$(find later -newer log)\" ]; do :; done", project);
}

static int set_up_project(void **state)
{
    if (test_folder_setup(state) != 0)
        return -1;
    write_in(*state, "build.ninja", ninja_file);
    write_in(*state, "Makefile", makefile);
    write_in(*state, "game.yaml", "components: {Living: {fields: {hp: int}}}\n");
    return 0;
}

static void survive_clean_and_rest(const char *project, const Tool *tool)
{
    expect_steps(project, tool, "gen\ncompile\n");
    expect_steps(project, tool, "");
    test_run_ok("cd '%s' && %s", project, tool->clean);
    expect_steps(project, tool, "gen\ncompile\n");
    expect_steps(project, tool, "");
    write_in(project, "game.yaml", "# A comment.\ncomponents: {Living: {fields: {hp: int}}}\n");
    expect_steps(project, tool, "gen\n");
}

static void ninja_survives_a_clean_and_repeats_no_work(void **state)
{
    survive_clean_and_rest(*state, &ninja);
}

static void make_survives_a_clean_and_repeats_no_work(void **state)
{
    survive_clean_and_rest(*state, &make);
}

/* `idle` is what a build does when nothing has changed. */
static void follow_import(const char *project, const Tool *tool, const char *name, const char *idle)
{
    char schema[256];
    snprintf(schema, sizeof schema, "import: \"%s\"\n", name);
    write_in(project, "game.yaml", schema);
    write_in(project, name, "components: {Before: {}}\n");
    expect_steps(project, tool, "gen\ncompile\n");
    expect_steps(project, tool, idle);
    write_in(project, name, "components: {After: {}}\n");
    expect_steps(project, tool, "gen\ncompile\n");
    test_run_ok("grep -q game_after '%s/game.o'", project);
}

static void drop_import(const char *project, const Tool *tool, const char *name)
{
    follow_import(project, tool, name, "");
    write_in(project, "game.yaml", "components: {Alone: {}}\n");
    assert_int_equal(unlink(test_path(project, name).text), 0);
    expect_steps(project, tool, "gen\ncompile\n");
}

static const char *const awkward_names[] = {"plain.yaml", "my parts/#1 $5 café.yaml", "a:b,c+(d)@~{e}![f].yaml"};
/* Ninja's depfiles cannot spell these. */
static const char *const unspellable_names[] = {"it's & more.yaml", "a;b.yaml", "a|b.yaml"};

static void ninja_follows_an_import_of_any_name_in_one_build(void **state)
{
    for (size_t i = 0; i < COUNT_OF(awkward_names); i++)
        drop_import(*state, &ninja, awkward_names[i]);
    follow_import(*state, &ninja, "a=b.yaml", "");
    for (size_t i = 0; i < COUNT_OF(unspellable_names); i++)
        follow_import(*state, &ninja, unspellable_names[i], "gen\n");
}

static void make_follows_an_import_of_any_name_in_one_build(void **state)
{
    for (size_t i = 0; i < COUNT_OF(awkward_names); i++)
        drop_import(*state, &make, awkward_names[i]);
    follow_import(*state, &make, "a=b.yaml", "");
    for (size_t i = 0; i < COUNT_OF(unspellable_names); i++)
        follow_import(*state, &make, unspellable_names[i], "");
}

#define in_project(test) cmocka_unit_test_setup_teardown(test, set_up_project, test_folder_teardown)

int main(void)
{
    setenv("HASA", test_built("hasa").text, 1);
    const struct CMUnitTest tests[] = {
        in_project(ninja_survives_a_clean_and_repeats_no_work),
        in_project(make_survives_a_clean_and_repeats_no_work),
        in_project(ninja_follows_an_import_of_any_name_in_one_build),
        in_project(make_follows_an_import_of_any_name_in_one_build),
    };
    return cmocka_run_group_tests_name("a user's build", tests, NULL, NULL);
}
