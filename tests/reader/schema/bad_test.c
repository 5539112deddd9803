/* Each schema or mod in bad/ gives exactly the messages in the .expected file beside it. HASA_UPDATE=1 rewrites
 * those. */
#define _POSIX_C_SOURCE 200809L

#include "fixture.h"
#include "support/files.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

static bool gives_expected_messages(Fixture *fixture, const char *path)
{
    if (strncmp(path, "mod_", strlen("mod_")) == 0) {
        char *text = test_read_file(path, NULL);
        assert_null(try_mod(fixture, load_file(fixture, "../modded.yaml"), path, text));
        free(text);
    } else {
        assert_non_null(try_file(fixture, path));
    }
    const char *actual = messages(fixture);
    bool only_warns = strncmp(path, "warning_", strlen("warning_")) == 0;
    if ((fixture->diagnostics.error_count == 0) != only_warns)
        fail_msg("%s has %zu errors:\n%s", path, fixture->diagnostics.error_count, actual);

    const char *expected_path = hasa_arena_format(&fixture->arena, "%.*s.expected", (int)strcspn(path, "."), path);
    if (getenv("HASA_UPDATE"))
        test_write_file(test_path(".", expected_path).text, actual);
    char *expected = test_read_file(expected_path, NULL);
    bool same = strcmp(actual, expected) == 0;
    if (!same)
        fprintf(stderr, "%s should give\n%sbut gives\n%s", path, expected, actual);
    free(expected);
    return same;
}

static void each_bad_schema_gives_its_messages(void **state)
{
    glob_t schemas;
    assert_int_equal(chdir("tests/reader/schema/bad"), 0);
    assert_int_equal(glob("*.yaml", 0, NULL, &schemas), 0);
    size_t failures = 0;
    for (size_t i = 0; i < schemas.gl_pathc; i++)
        failures += !gives_expected_messages(*state, schemas.gl_pathv[i]);
    globfree(&schemas);
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {schema_test(each_bad_schema_gives_its_messages)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
