#define _XOPEN_SOURCE 700

#include "invoke.h"

#include "hasa.h"

#include <fcntl.h>
#include <unistd.h>

static void expect_misuse(const TestRun *run, const char *message)
{
    assert_contains(run->err, message);
    assert_int_equal(run->status, 2);
    assert_string_equal(run->out, "");
    assert_string_equal(names_in("."), "game.yaml ");
}

static void expect_output(const TestRun *run, const char *part)
{
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
    assert_contains(run->out, part);
}

static void version_is_the_runtimes(void **state)
{
    (void)state;
    expect_output(HASA("--version"), "hasa " HASA_VERSION "\n");
}

static void help_goes_to_standard_output(void **state)
{
    (void)state;
    expect_output(HASA("--help"), "\n  gen ");
    expect_output(HASA("-h"), "\n  check ");
    expect_output(HASA("help"), "usage: hasa COMMAND");
    expect_output(HASA("help", "check"), "usage: hasa check SCHEMA");
    expect_output(HASA("check", "-h"), "usage: hasa check SCHEMA");
    expect_output(HASA("gen", "--help"), "usage: hasa gen SCHEMA -o DIR [--depfile FILE] [--check]");
    expect_output(HASA("gen", "--wrong", "--help"), "-o, --output DIR");
}

static void a_wrong_call_exits_2_and_names_the_mistake(void **state)
{
    (void)state;
    expect_misuse(invoke(NULL, (const char *[]){"hasa", NULL}), "usage: hasa COMMAND");
    expect_misuse(HASA("chekc"), "hasa: error: there is no command 'chekc'; did you mean 'check'?");
    expect_misuse(HASA("--verison"), "there is no option '--verison'; did you mean '--version'?");
    expect_misuse(HASA("help", "nothing"), "there is no command 'nothing'");
    expect_misuse(HASA("check"), "'check' needs SCHEMA\nusage: hasa check SCHEMA");
    expect_misuse(HASA("check", ""), "an argument is empty");
    expect_misuse(HASA("check", "game.yaml", "more.yaml"), "unexpected argument 'more.yaml'");
    expect_misuse(HASA("check", "game.yaml", "-o", "out"), "'check' has no option '-o'");
    expect_misuse(HASA("gen", "game.yaml"), "'gen' needs -o DIR");
    expect_misuse(HASA("gen", "game.yaml", "-o"), "'-o' needs a DIR");
    expect_misuse(HASA("gen", "game.yaml", "-o", ""), "'-o' needs a DIR");
    expect_misuse(HASA("gen", "game.yaml", "-o", "--check"), "'-o' needs a DIR");
    expect_misuse(HASA("gen", "game.yaml", "-o", "a", "--output=b"), "'--output' is given twice");
    expect_misuse(HASA("gen", "game.yaml", "-o", "a", "--check=yes"), "'--check' takes no value");
    expect_misuse(HASA("gen", "game.yaml", "-o", "a", "--depfle", "d"), "did you mean '--depfile'?");
}

static void options_take_each_usual_form_in_any_order(void **state)
{
    (void)state;
    test_write_file("-dash.yaml", "prefix: dash\n");
    assert_int_equal(HASA("gen", "-o", "a", "game.yaml")->status, 0);
    assert_int_equal(HASA("gen", "game.yaml", "-ob")->status, 0);
    assert_int_equal(HASA("gen", "game.yaml", "--output", "c")->status, 0);
    assert_int_equal(HASA("gen", "--output=d", "game.yaml")->status, 0);
    assert_int_equal(HASA("gen", "-o", "e", "--", "-dash.yaml")->status, 0);
    assert_string_equal(names_in("."), "-dash.yaml a b c d e game.yaml ");
}

static void check_is_silent_on_a_good_schema(void **state)
{
    (void)state;
    const TestRun *run = HASA("check", "game.yaml");
    assert_int_equal(run->status, 0);
    assert_string_equal(run->out, "");
    assert_string_equal(run->err, "");
    assert_string_equal(names_in("."), "game.yaml ");
}

static void check_reports_schema_and_c_name_errors_in_one_run(void **state)
{
    (void)state;
    test_write_file("bad.yaml", "components:\n  A:\n    fields:\n      x: flaot\n      while: int\n");
    const TestRun *run = HASA("check", "bad.yaml");
    assert_int_equal(run->status, 1);
    assert_string_equal(run->out, "");
    assert_contains(run->err, "bad.yaml:4:10: error: ");
    assert_contains(run->err, "bad.yaml:5:7: error: ");
}

static void a_missing_schema_exits_1_with_the_reason(void **state)
{
    (void)state;
    const TestRun *run = HASA("check", "absent.yaml");
    assert_int_equal(run->status, 1);
    assert_contains(run->err, "absent.yaml");
    assert_contains(run->err, "No such file or directory");
}

static bool colours_a_terminal(void)
{
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    FILE *terminal = fdopen(open(ptsname(master), O_WRONLY | O_NOCTTY), "w");
    assert_non_null(terminal);
    assert_int_equal(hasa_main(3, (const char *[]){"hasa", "check", "absent.yaml"}, stdout, terminal), 1);
    fflush(terminal);
    char text[1024] = "";
    assert_true(read(master, text, sizeof text - 1) > 0);
    fclose(terminal);
    close(master);
    return strchr(text, '\033') != NULL;
}

static void errors_are_coloured_on_a_terminal_unless_no_color_is_set(void **state)
{
    (void)state;
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    assert_lacks(HASA("check", "absent.yaml")->err, "\033");
    assert_true(colours_a_terminal());
    setenv("NO_COLOR", "1", 1);
    assert_false(colours_a_terminal());
    setenv("NO_COLOR", "", 1);
    assert_true(colours_a_terminal());
    setenv("TERM", "dumb", 1);
    assert_false(colours_a_terminal());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_project(version_is_the_runtimes),
        in_project(help_goes_to_standard_output),
        in_project(a_wrong_call_exits_2_and_names_the_mistake),
        in_project(options_take_each_usual_form_in_any_order),
        in_project(check_is_silent_on_a_good_schema),
        in_project(check_reports_schema_and_c_name_errors_in_one_run),
        in_project(a_missing_schema_exits_1_with_the_reason),
        in_project(errors_are_coloured_on_a_terminal_unless_no_color_is_set),
    };
    return cmocka_run_group_tests_name("usage", tests, NULL, NULL);
}
