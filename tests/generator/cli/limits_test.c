/* The limits through the whole command: what is at a limit gives C, and what is beyond is refused early. */
#include "invoke.h"

#include <stdio.h>

enum { MEGABYTE = 1 << 20, REFUSAL_MEMORY = 64 * MEGABYTE };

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

/* `check` and `gen` agree, and neither spends much memory on finding out. */
static void expect_too_large(FILE *file, const char *place)
{
    assert_int_equal(fclose(file), 0);
    const char *const commands[][6] = {{"hasa", "check", "game.yaml"}, {"hasa", "gen", "game.yaml", "-o", "."}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Arena arena = {0};
        const TestRun *run = invoke(&arena, commands[i]);
        assert_contains(run->err, place);
        assert_contains(run->err, "error: the schema is too large once inheritance and arrays are multiplied out");
        assert_int_equal(run->status, 1);
        assert_true(arena.total > 0 && arena.total < REFUSAL_MEMORY);
        hasa_arena_free(&arena);
    }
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

static void an_array_that_many_types_fill_is_refused_at_one_of_them(void **state)
{
    (void)state;
    FILE *file = start_schema("types: {Cell: {fields: {open: {type: bool, default: true}}}}\n"
                              "components: {Grid: {fields: {cells: {type: Cell, array: 1000000}}}}\nentities:\n");
    add_lines(file, " E#: {parts: {grid: Grid}}\n", 200);
    expect_too_large(file, "note: the part 'grid' is");
}

static void a_long_doc_that_many_types_inherit_is_refused(void **state)
{
    (void)state;
    FILE *file = start_schema("components: {Tag: {}}\nentities:\n Base: {parts: {tag: {type: Tag, doc: ");
    add_lines(file, "word ", 50000);
    fputs("}}}\n", file);
    add_lines(file, " E#: {extends: Base}\n", 2000);
    expect_too_large(file, "game.yaml:3:17: note: the part 'tag' is");
}

static void many_methods_of_many_components_are_refused_at_their_interface(void **state)
{
    (void)state;
    FILE *file = start_schema("interfaces:\n Wide:\n  methods:\n");
    add_lines(file, "   m#: {}\n", 4000);
    fputs("components:\n Base: {implements: Wide}\n", file);
    add_lines(file, " C#: {extends: Base}\n", 2000);
    expect_too_large(file, "game.yaml:2:2: error");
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
        in_project(every_generated_body_has_braces),
        in_project(an_array_that_many_types_fill_is_refused_at_one_of_them),
        in_project(a_long_doc_that_many_types_inherit_is_refused),
        in_project(many_methods_of_many_components_are_refused_at_their_interface),
        in_project(a_list_that_many_types_inherit_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
