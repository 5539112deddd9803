/* Every relative link in the README and the manual leads to a file, and to a heading if it names one. */
/* build: plain */
#define _POSIX_C_SOURCE 200809L
#include "markdown.h"
#include "support/files.h"
#include "support/test.h"

#include <ctype.h>
#include <glob.h>
#include <stdio.h>

/* A heading's anchor is its words in lower case, joined by hyphens, without punctuation. */
static bool is_anchor_of(const char *anchor, const char *heading)
{
    for (heading += strspn(heading, "# "); *heading; heading++) {
        int letter = *heading == ' ' ? '-' : tolower((unsigned char)*heading);
        if ((isalnum(letter) || letter == '-' || letter == '_') && letter != *anchor++)
            return false;
    }
    return *anchor == '\0';
}

static bool has_heading(const char *page, const char *anchor)
{
    char *text = test_read_file(page, NULL), *rest = text;
    bool found = false;
    for (Block block; next_block(&rest, &block);)
        for (const char *line; !block.language && (line = next_line(&block.text));)
            found |= line[0] == '#' && is_anchor_of(anchor, line);
    free(text);
    return found;
}

static bool resolves(const char *folder, const char *page, const char *link)
{
    char file[256];
    size_t length = strcspn(link, "#");
    snprintf(file, sizeof file, "%.*s", (int)length, link);
    TestPath target = length ? test_path(folder, file) : test_path(".", page);
    return test_file_exists(target.text) && (!link[length] || has_heading(target.text, link + length + 1));
}

typedef struct Tally {
    size_t links, broken;
} Tally;

static void check_prose(const char *folder, const char *page, const char *text, Tally *tally)
{
    bool in_code = false;
    for (; *text; text++) {
        char link[256];
        in_code ^= *text == '`';
        if (in_code || strncmp(text, "](", 2) != 0 || sscanf(text + 2, "%255[^) \n]", link) != 1 || strchr(link, ':'))
            continue;
        tally->links++;
        if (!resolves(folder, page, link)) {
            print_error("%s links to %s, which is not there\n", page, link);
            tally->broken++;
        }
    }
}

static void check_page(const char *folder, const char *page, Tally *tally)
{
    char *text = test_read_file(page, NULL), *rest = text;
    for (Block block; next_block(&rest, &block);)
        if (!block.language)
            check_prose(folder, page, block.text, tally);
    free(text);
}

static void every_relative_link_resolves(void **state)
{
    (void)state;
    Tally tally = {0, 0};
    glob_t pages;
    assert_int_equal(glob("docs/*.md", 0, NULL, &pages), 0);
    check_page(".", "README.md", &tally);
    for (size_t i = 0; i < pages.gl_pathc; i++)
        check_page("docs", pages.gl_pathv[i], &tally);
    globfree(&pages);
    assert_true(tally.links > 0);
    assert_int_equal(tally.broken, 0);
}

static void the_readme_lists_every_page(void **state)
{
    (void)state;
    glob_t pages;
    assert_int_equal(glob("docs/*.md", 0, NULL, &pages), 0);
    char *readme = test_read_file("README.md", NULL);
    for (size_t i = 0; i < pages.gl_pathc; i++)
        if (!strstr(readme, pages.gl_pathv[i]))
            fail_msg("README.md does not list %s", pages.gl_pathv[i]);
    free(readme);
    globfree(&pages);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_relative_link_resolves),
        cmocka_unit_test(the_readme_lists_every_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
