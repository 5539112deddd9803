#define _XOPEN_SOURCE 700

#include "fixture.h"

#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    assert_non_null(value);
    return value;
}

int package_setup(void **state)
{
    TestPath root;
    if (!getcwd(root.text, sizeof root.text) || test_folder_setup(state) != 0)
        return -1;
    TestPath work = test_path(*state, "my work");
    setenv("ROOT", root.text, 1);
    setenv("WORK", work.text, 1);
    setenv("PREFIX", test_path(work.text, "moved here").text, 1);
    unsetenv("DESTDIR");
    unsetenv("MAKEFLAGS");
    return mkdir(work.text, 0700);
}

int package_install(void **state)
{
    if (package_setup(state) != 0)
        return -1;
    test_run_ok("PREFIX=\"$WORK/first\" sh tools/install inspector && mv \"$WORK/first\" \"$PREFIX\"");
    return 0;
}

int package_teardown(void **state)
{
    return chdir(variable("ROOT")) == 0 ? test_folder_teardown(state) : -1;
}

void enter_new_folder(const char *name)
{
    TestPath folder = test_path(variable("WORK"), name);
    assert_int_equal(mkdir(folder.text, 0700), 0);
    assert_int_equal(chdir(folder.text), 0);
}

void enter_new_project(const char *name)
{
    enter_new_folder(name);
    test_run_ok("cp -R \"$ROOT/tests/package/project/.\" .");
}

static TestRun run_to_success(const char *command)
{
    TestRun run = test_run("%s", command);
    if (run.status != 0)
        fail_msg("$ %s\n%s%s", command, run.out, run.err);
    return run;
}

void expect_output(const char *command, const char *text)
{
    TestRun run = run_to_success(command);
    assert_contains(run.out, text);
    test_run_free(&run);
}

void expect_no_output(const char *command, const char *text)
{
    TestRun run = run_to_success(command);
    assert_lacks(run.out, text);
    test_run_free(&run);
}

static void join_lines(char *text)
{
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (!isspace((unsigned char)*at))
            *end++ = *at;
        else if (end > text && end[-1] != ' ')
            *end++ = ' ';
    }
    *end = '\0';
}

void expect_refusal(const char *command, const char *text)
{
    TestRun run = test_run("%s", command);
    join_lines(run.err);
    assert_contains(run.err, text);
    assert_int_not_equal(run.status, 0);
    test_run_free(&run);
}

void copy_from_docs(const char *start, const char *path)
{
    char *page = test_read_file(test_path(variable("ROOT"), "docs/integration.md").text, NULL);
    const char *block = strstr(page, start);
    assert_non_null(block);
    const char *end = strstr(block, "```");
    assert_non_null(end);
    test_write_bytes(path, block, (size_t)(end - block));
    free(page);
}

void edit_file(const char *path, const char *from, const char *to)
{
    test_run_ok("sleep 0.05 && grep -q '%s' '%s' && sed 's|%s|%s|' '%s' > .edited && cat .edited > '%s'", from, path,
                from, to, path, path);
}

void expect_the_build_to_follow(const char *build, const char *generating, const char *program)
{
    expect_output(program, "hp 3\n");
    expect_no_output(build, generating);

    edit_file("parts/living.yaml", "default: 3", "default: 4");
    expect_no_output(build, "main.c");
    expect_output(program, "hp 4\n");
    expect_no_output(build, generating);

    edit_file("parts/living.yaml", "^components:", "components: # a comment");
    expect_no_output(build, ".o\n");
    expect_no_output(build, generating);

    edit_file("parts/living.yaml", "default: 4", "default: many");
    for (int i = 0; i < 2; i++)
        test_run_ok("! %s > log 2>&1 && grep 'living.yaml:4:32: error: ' log", build);

    test_run_ok("mv parts/living.yaml parts/renamed.yaml");
    edit_file("game.yaml", "living.yaml", "renamed.yaml");
    edit_file("parts/renamed.yaml", "default: many", "default: 5");
    expect_output(build, generating);
    expect_output(program, "hp 5\n");

    test_run_ok("%s && find . -name 'game.gen.[ch]' -exec rm {} + && %s && %s clean && ! (%s) && %s", build, build,
                build, program, build);
    expect_output(program, "hp 5\n");
}
