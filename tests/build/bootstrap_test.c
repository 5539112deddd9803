/* Runs ./bootstrap on a pretend machine, whose programs are scripts that write their calls to a log. */
/* build: plain */
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#include <stdio.h>

static void add_program(const char *machine, const char *name, const char *body)
{
    char script[1024];
    snprintf(script, sizeof script, "#!/bin/sh\n%s\n", body);
    TestPath path = test_path(test_path(machine, "bin").text, name);
    test_write_file(path.text, script);
    test_run_ok("chmod +x '%s'", path.text);
}

/* It has Ninja, and a compiler that lacks only libyaml's and Chipmunk's headers. */
static int set_up_machine(void **state)
{
    if (test_folder_setup(state) != 0)
        return -1;
    add_program(*state, "ninja", "echo \"ninja $*\" >> log");
    add_program(*state, "id", "echo 0");
    add_program(*state, "cc", "read -r line; case $line in *yaml.h* | *chipmunk.h*) exit 1; esac");
    test_write_file(test_path(*state, "log").text, "");
    test_run_ok("cp bootstrap '%s' && cd '%s' && for name in basename cat dirname env; do "
                "ln -s \"$(command -v $name)\" bin; done",
                (char *)*state, (char *)*state);
    return 0;
}

static void add_apt(const char *machine)
{
    add_program(machine, "apt-get", "echo \"apt-get $*\" >> log");
}

static void expect(const char *machine, const char *arguments, int status, const char *log, const char *message)
{
    TestRun run = test_run("unset CC CFLAGS; PATH='%s/bin' '%s/bootstrap' %s", machine, machine, arguments);
    char *calls = test_read_file(test_path(machine, "log").text, NULL);
    assert_contains(run.err, message);
    assert_string_equal(calls, log);
    assert_int_equal(run.status, status);
    free(calls);
    test_run_free(&run);
}

#define UPDATE "apt-get -qq update\n"
#define INSTALL "apt-get -qq install --no-install-recommends "

static void root_installs_only_what_the_job_lacks_and_calls_ninja(void **state)
{
    add_apt(*state);
    expect(*state, "demo", 0, UPDATE INSTALL "libyaml-dev\nninja demo\n", "");
}

static void a_user_installs_through_sudo(void **state)
{
    add_apt(*state);
    add_program(*state, "id", "echo 1000");
    expect(*state, "demo", 1, "", "as root, run: apt-get install libyaml-dev\n");
    add_program(*state, "sudo", "printf 'sudo ' >> log; exec \"$@\"");
    expect(*state, "demo", 0, "sudo " UPDATE "sudo " INSTALL "libyaml-dev\nninja demo\n", "");
}

static void other_systems_are_told_what_is_missing(void **state)
{
    expect(*state, "test", 1, "", "run this again: libyaml-dev ");
}

static void a_machine_that_has_it_all_needs_no_package_manager(void **state)
{
    add_program(*state, "cc", "true");
    add_program(*state, "id", "echo 1000");
    expect(*state, "demo", 0, "ninja demo\n", "");
}

static void a_failed_install_stops_the_job(void **state)
{
    add_program(*state, "apt-get", "exit 100");
    expect(*state, "demo", 1, "", "could not install libyaml-dev");
}

static void play_installs_one_games_libraries_and_passes_arguments_on(void **state)
{
    add_apt(*state);
    add_program(*state, "../build/examples/carts", "echo \"carts $*\" >> log");
    test_write_file(test_path(*state, "schemas/carts.yaml").text, "");
    test_write_file(test_path(*state, "examples/carts/main.c").text, "");
    expect(*state, "play chess", 2, "", "name one of the games: carts\n");
    expect(*state, "play carts --seed 2", 0,
           UPDATE INSTALL "libyaml-dev libchipmunk-dev\nninja build/examples/carts\ncarts --seed 2\n", "");
}

static void a_wrong_call_exits_2(void **state)
{
    expect(*state, "", 2, "", "usage: ./bootstrap JOB");
    expect(*state, "dance", 2, "", "there is no job 'dance'");
}

#define on_machine(test) cmocka_unit_test_setup_teardown(test, set_up_machine, test_folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        on_machine(root_installs_only_what_the_job_lacks_and_calls_ninja),
        on_machine(a_user_installs_through_sudo),
        on_machine(other_systems_are_told_what_is_missing),
        on_machine(a_machine_that_has_it_all_needs_no_package_manager),
        on_machine(a_failed_install_stops_the_job),
        on_machine(play_installs_one_games_libraries_and_passes_arguments_on),
        on_machine(a_wrong_call_exits_2),
    };
    return cmocka_run_group_tests_name("bootstrap", tests, NULL, NULL);
}
