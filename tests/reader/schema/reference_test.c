/* Every example in docs/schema.md is a schema that hasa accepts. */
#include "fixture.h"
#include "support/files.h"

static void the_examples_of_the_reference_are_accepted(void **state)
{
    Fixture *fixture = *state;
    const char fence[] = "```yaml\n";
    char *page = test_read_file("docs/schema.md", NULL);
    size_t examples = 0;
    for (const char *start = strstr(page, fence); start; start = strstr(start, fence), examples++) {
        start += strlen(fence);
        const char *end = strstr(start, "```");
        assert_non_null(end);
        load_text(fixture, hasa_arena_copy(&fixture->arena, start, (size_t)(end - start)));
    }
    free(page);
    assert_true(examples > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {schema_test(the_examples_of_the_reference_are_accepted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
