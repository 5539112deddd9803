/* Follows a page as its reader would. A listing whose first line is a comment with a file's name is written to that
 * file, or added to it after ", continued". A `console` block's commands are run, and must print what it shows. */
/* build: plain */
#include "markdown.h"
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#include <stdio.h>

/* The pages' `cc` is the build's compiler, with every warning an error. */
static const char COMPILER[] = "#!/bin/sh\nPATH=${PATH#*:}\n"
                               "exec ${CC:-cc} -std=c11 -Wall -Wextra -Wpedantic -Werror $CFLAGS $LDFLAGS \"$@\"\n";

static bool save_listing(const char *folder, const char *text)
{
    char name[64], after[2];
    if (sscanf(text, "%*[#/*] %63[a-z_.]%1[, \n]", name, after) != 2 || !strchr(name, '.'))
        return false;
    FILE *file = fopen(test_path(folder, name).text, after[0] == ',' ? "a" : "w");
    assert_non_null(file);
    fprintf(file, "%s\n", text);
    assert_int_equal(fclose(file), 0);
    return true;
}

static void run_transcript(const char *folder, const char *text)
{
    char *shown = test_malloc(strlen(text) + 2), *commands = test_malloc(strlen(text) + 2);
    size_t shown_length = 0, commands_length = 0;
    shown[0] = commands[0] = '\0';
    for (const char *line = text; *line;) {
        int length = (int)strcspn(line, "\n");
        if (strncmp(line, "$ ", 2) == 0)
            commands_length += (size_t)sprintf(commands + commands_length, "%.*s\n", length - 2, line + 2);
        else
            shown_length += (size_t)sprintf(shown + shown_length, "%.*s\n", length, line);
        line += length + (line[length] != '\0');
    }
    test_write_file(test_path(folder, "transcript").text, commands);
    TestRun run = test_run("root=$PWD && cd '%s' && PATH=\"$PWD/bin:$root/build:$PATH\" sh -e transcript 2>&1", folder);
    assert_string_equal(run.out, shown);
    assert_int_equal(run.status != 0, strstr(shown, "error: ") != NULL);
    test_run_free(&run);
    test_free(shown);
    test_free(commands);
}

/* Gives the number of transcripts that it ran. */
static size_t follow(const char *page, const char *folder)
{
    test_write_file(test_path(folder, "bin/cc").text, COMPILER);
    test_run_ok("chmod +x '%s/bin/cc'", folder);
    char *text = test_read_file(page, NULL), *rest = text;
    size_t transcripts = 0;
    for (Block block; next_block(&rest, &block);) {
        if (!block.language)
            continue;
        if (strcmp(block.language, "console") == 0) {
            run_transcript(folder, block.text);
            transcripts++;
        } else if (!save_listing(folder, block.text) && strcmp(block.language, "sh") != 0) {
            fail_msg("%s has a listing that names no file:\n%s", page, block.text);
        }
    }
    free(text);
    return transcripts;
}

static void the_readmes_program_prints_what_it_shows(void **state)
{
    test_run_ok("ln -s \"$PWD/build\" \"$PWD/runtime\" '%s'", (char *)*state);
    assert_true(follow("README.md", *state) >= 1);
}

/* The limit is for the default compiler and flags. */
static void the_readmes_program_has_at_most_64_kb_of_code(void **state)
{
    the_readmes_program_prints_what_it_shows(state);
    const char *flags = getenv("CFLAGS");
    if ((flags && *flags) || getenv("CC"))
        skip();
    TestRun run = test_run("size '%s/game' | awk 'NR == 2 { print $1 }'", (char *)*state);
    long size = strtol(run.out, NULL, 10);
    print_message("%ld bytes\n", size);
    assert_true(size > 0 && size <= 64L * 1024);
    test_run_free(&run);
}

static void the_tutorials_programs_print_what_it_shows(void **state)
{
    assert_true(follow("docs/tutorial.md", *state) >= 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_readmes_program_prints_what_it_shows),
        test_in_folder(the_readmes_program_has_at_most_64_kb_of_code),
        test_in_folder(the_tutorials_programs_print_what_it_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
