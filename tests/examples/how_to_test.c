/* Every snippet in docs/how-to.md stands, line for line, in the file that the last link before it names. */
#include "support/files.h"
#include "support/test.h"

#include <stdio.h>

/* Takes the indentation off every line, so that a snippet may start at the margin. */
static void unindent(char *text)
{
    char *to = text;
    bool at_start = true;
    for (const char *from = text; *from; from++) {
        if (at_start && *from == ' ')
            continue;
        at_start = *from == '\n';
        *to++ = *from;
    }
    *to = '\0';
}

static void every_snippet_is_code_from_the_games(void **state)
{
    (void)state;
    char *page = test_read_file("docs/how-to.md", NULL);
    unindent(page);
    char path[256] = "";
    int snippets = 0;
    for (char *at = page; *at; at++) {
        if (strncmp(at, "](../", 5) == 0) {
            snprintf(path, sizeof path, "%.*s", (int)strcspn(at + 5, ")"), at + 5);
        } else if (strncmp(at, "\n```c\n", 6) == 0 || strncmp(at, "\n```yaml\n", 9) == 0) {
            char *snippet = strchr(at + 1, '\n');
            at = strstr(snippet, "\n```");
            assert_non_null(at);
            *++at = '\0';
            char *source = test_read_file(path, NULL);
            unindent(source);
            assert_contains(source, snippet);
            free(source);
            snippets++;
        }
    }
    free(page);
    assert_true(snippets >= 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_snippet_is_code_from_the_games)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
