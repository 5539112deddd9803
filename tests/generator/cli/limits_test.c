/* The limits through the whole command: what is at a limit gives C, and what is beyond is refused. */
#include "invoke.h"

#include <stdio.h>

static FILE *start_schema(const char *head)
{
    FILE *file = fopen("game.yaml", "w");
    assert_non_null(file);
    fputs(head, file);
    return file;
}

/* In `line`, # is its number, from 1, and < the one before. */
static void add_lines(FILE *file, const char *line, int count)
{
    for (int number = 1; number <= count; number++)
        for (const char *c = line; *c; c++)
            if (*c == '#' || *c == '<')
                fprintf(file, "%d", number - (*c == '<'));
            else
                fputc(*c, file);
}

static void expect_generated(FILE *file)
{
    assert_int_equal(fclose(file), 0);
    const TestRun *run = HASA("gen", "game.yaml", "-o", ".");
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
}

static void expect_both_to_refuse(FILE *file, const char *message)
{
    assert_int_equal(fclose(file), 0);
    const TestRun *run = HASA("check", "game.yaml");
    assert_contains(run->err, message);
    assert_int_equal(run->status, 1);
    run = HASA("gen", "game.yaml", "-o", ".");
    assert_contains(run->err, message);
    assert_int_equal(run->status, 1);
    assert_string_equal(names_in("."), "game.yaml ");
}

static void the_last_of_16000_types_states_and_parts_is_generated(void **state)
{
    (void)state;
    FILE *file = start_schema("components: {Tag: {}}\nentities:\n");
    add_lines(file, " E#: {states: s#, parts: {p#: Tag}}\n", 16000);
    expect_generated(file);
    assert_contains(contents_of("game.gen.h"), "game_e16000_new(");
    assert_contains(contents_of("game.gen.c"), ".name = GAME_PART_P16000,");
}

static void four_thousand_types_of_forty_parts_are_generated(void **state)
{
    (void)state;
    FILE *file = start_schema("components:\n");
    add_lines(file, " C#: {fields: {a: int, b: float}}\n", 300);
    fputs("entities:\n", file);
    for (int type = 1; type <= 4000; type++) {
        fprintf(file, " E%d:\n  parts:\n", type);
        for (int part = 0; part < 40; part++)
            fprintf(file, "   p%d: {type: C%d, set: {a: %d}}\n", (type + 7 * part) % 300, (type + 7 * part) % 300 + 1,
                    type);
    }
    expect_generated(file);
    assert_contains(contents_of("game.gen.h"), "game_e4000_new(");
}

/* For each body without braces, gcc's -Wmisleading-indentation searches the file, so -Wall takes quadratic time. */
static void every_generated_body_has_braces(void **state)
{
    (void)state;
    expect_generated(start_schema("interfaces: {Moving: {methods: {move: {}}}}\n"
                                  "components: {Legs: {implements: Moving}}\n"
                                  "entities: {Ant: {parts: {a: Legs, b: Legs, c: {slot: Moving}}}}\n"
                                  "queries: {Walkers: {all: Legs}}\n"));
    assert_contains(contents_of("game.gen.h"), "    if (");
    TestRun bare = test_run("grep -E '^ +(if|for|while) .*[^{]$' game.gen.h game.gen.c");
    assert_string_equal(bare.out, "");
    assert_int_equal(bare.status, 1);
    test_run_free(&bare);
}

static void a_long_doc_that_many_types_inherit_is_refused(void **state)
{
    (void)state;
    FILE *file = start_schema("components: {Tag: {}}\nentities:\n Base: {parts: {tag: {type: Tag, doc: ");
    add_lines(file, "word ", 50000);
    fputs("}}}\n", file);
    add_lines(file, " E#: {extends: Base}\n", 2000);
    expect_both_to_refuse(file, "with inheritance and arrays multiplied out, it gives over 96 MB of C");
}

static void a_long_default_that_many_types_repeat_is_refused(void **state)
{
    (void)state;
    FILE *file = start_schema("types:\n Note: {fields: {text: {type: string, default: ");
    add_lines(file, "word", 1000);
    fputs("}}}\ncommon: {notes: {type: Note, array: 250}}\nentities:\n", file);
    add_lines(file, " E#: {}\n", 2000);
    expect_both_to_refuse(file, "with inheritance and arrays multiplied out, it takes over 352 MB");
}

static void a_struct_of_pointers_that_doubles_is_searched_once(void **state)
{
    (void)state;
    FILE *file = start_schema("types:\n T0: {c: void *}\n");
    add_lines(file, " T#: {fields: {a: T<, b: T<}}\n", 16);
    fputs("components:\n", file);
    add_lines(file, " C#: {fields: {t: T16, n: int}}\n", 500);
    expect_generated(file);
    assert_contains(contents_of("game.gen.c"), "game_world_defaults_of_c500 = {.n = 0};");
}

static void a_list_that_many_types_inherit_counts_once(void **state)
{
    (void)state;
    FILE *file = start_schema("props:\n path: {type: int, list: true, default: [");
    add_lines(file, "#,", 100000);
    fputs("]}\nentities:\n", file);
    add_lines(file, " E#: {}\n", 1000);
    expect_generated(file);
    assert_contains(contents_of("game.gen.c"), ".count = 100000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_project(the_last_of_16000_types_states_and_parts_is_generated),
        in_project(four_thousand_types_of_forty_parts_are_generated),
        in_project(every_generated_body_has_braces),
        in_project(a_long_doc_that_many_types_inherit_is_refused),
        in_project(a_long_default_that_many_types_repeat_is_refused),
        in_project(a_struct_of_pointers_that_doubles_is_searched_once),
        in_project(a_list_that_many_types_inherit_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
