/* Follows docs/testing.md: its files are saved under the names that they give, and its commands are run. */
/* build: plain */
#include "project.h"

static const char split[] = "awk '/^```$/ { file = \"\"; next }"
                            "     /^```yaml/ { file = \"game.yaml\"; next }"
                            "     /^```sh/ { file = \"commands\"; next }"
                            "     /^```text/ { file = \"quoted\"; next }"
                            "     /^```c/ { getline; file = $2 }"
                            "     file { print > file }' \"$root/docs/testing.md\"";

/* The page's commands, with the checkout in place of an installed hasa. */
#define SHIMS                                                                                           \
    "hasa() { \"$hasa\" \"$@\"; }; "                                                                    \
    "cc() { command ${CC:-cc} -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror $CFLAGS $LDFLAGS " \
    "-I\"$root/runtime/include\" \"$@\" \"$library\"; }; "                                              \
    "sed 's/$(pkg-config[^)]*)//' commands > script; "

static void the_page_works_as_written(void **state)
{
    project_do(*state, split);
    TestRun run = project_try(*state, SHIMS "set -e; . ./script 2>&1; "
                                            "sed 's/hp = 3/hp = 4/' gen/game.gen.c > gen/edited.c; "
                                            "cc gen/game.test.c gen/game.mocks.c gen/edited.c -lcmocka -o suite; "
                                            "! ./suite 2>&1");
    assert_string_equal(run.err, "");
    assert_contains(run.out, "OK ] a_dying_ship_takes_no_damage");
    assert_int_equal(run.status, 0);
    test_write_file(test_path(*state, "log").text, run.out);
    test_run_free(&run);
    project_do(*state, "test -s quoted && while read -r line; do grep -qF \"$line\" log || exit 1; done < quoted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {test_in_folder(the_page_works_as_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
