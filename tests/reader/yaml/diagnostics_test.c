#include "fixture.h"

static const Source *source_of(Fixture *fixture, const char *path, const char *text)
{
    Source *source = ARENA_NEW(&fixture->arena, Source);
    *source = (Source){path, text, strlen(text)};
    return source;
}

/* What follows the first line of an error at a place in line 1. */
static const char *excerpt(Fixture *fixture, const char *text, uint32_t column, uint32_t width)
{
    fixture->diagnostics = (Diagnostics){.arena = &fixture->arena};
    hasa_error(&fixture->diagnostics, (Location){source_of(fixture, "t.yaml", text), 1, column, width}, "bad");
    return strchr(messages(fixture), '\n') + 1;
}

static void messages_look_like_a_compilers(void **state)
{
    Fixture *fixture = *state;
    const Source *source = source_of(fixture, "t.yaml", "a: 1\nset: {hitpoints: 3}\n");
    hasa_error(&fixture->diagnostics, (Location){source, 2, 7, 9}, "no field '%s'", "hitpoints");
    hasa_note(&fixture->diagnostics, (Location){source, 1, 1, 1}, "defined here");
    hasa_warning(&fixture->diagnostics, (Location){.source = source}, "whole file");
    hasa_error(&fixture->diagnostics, (Location){0}, "no file");
    assert_string_equal(messages(fixture), "t.yaml: warning: whole file\n"
                                           "t.yaml:2:7: error: no field 'hitpoints'\n"
                                           "    2 | set: {hitpoints: 3}\n"
                                           "      |       ^~~~~~~~~\n"
                                           "t.yaml:1:1: note: defined here\n"
                                           "hasa: error: no file\n");
    Text coloured = {.arena = &fixture->arena};
    hasa_diagnostics_write(&fixture->diagnostics, true, &coloured);
    assert_contains(coloured.bytes, "\033[1;31merror:\033[0m no field");
}

static void the_caret_lines_up_on_a_terminal(void **state)
{
    assert_string_equal(excerpt(*state, "a:\tbc", 4, 2), "    1 | a:  bc\n      |     ^~\n");
    assert_string_equal(excerpt(*state, "é日: 本x", 5, 1), "    1 | é日: 本x\n      |      ^~\n");
    assert_string_equal(excerpt(*state, "e\xCC\x81: x", 5, 1), "    1 | e\xCC\x81: x\n      |    ^\n");
    assert_string_equal(excerpt(*state, "\xE9: x\ny", 4, 999), "    1 | <E9>: x\n      |       ^\n");
    assert_string_equal(excerpt(*state, "a:", 3, 0), "    1 | a:\n      |   ^\n");
}

static void a_long_line_shows_a_window(void **state)
{
    Fixture *fixture = *state;
    const char *line =
        hasa_arena_format(&fixture->arena, "%sX%s", repeat(fixture, "é", 5000), repeat(fixture, "b", 5000));
    assert_string_equal(excerpt(fixture, line, 5001, 1),
                        hasa_arena_format(&fixture->arena, "    1 | ...%sX%s...\n      | %s^\n",
                                          repeat(fixture, "é", 60), repeat(fixture, "b", 59),
                                          repeat(fixture, " ", 63)));
}

static void control_characters_never_reach_the_terminal(void **state)
{
    Fixture *fixture = *state;
    const char *text = "\033[2J\xC2\x9B\xE2\x80\xAE\x9B\r";
    hasa_error(&fixture->diagnostics, (Location){source_of(fixture, text, text), 1, 1, 1}, "%s\n", text);
    const char *shown = "<U+001B>[2J<U+009B><U+202E><9B><U+000D>";
    assert_string_equal(messages(fixture),
                        hasa_arena_format(&fixture->arena, "%s:1:1: error: %s\\n\n    1 | %s\n      | ^~~~~~~~\n",
                                          shown, shown, shown));
}

static void a_huge_message_keeps_its_ends(void **state)
{
    Fixture *fixture = *state;
    hasa_error(&fixture->diagnostics, (Location){0}, "name '%s' is bad", repeat(fixture, "日", 100000));
    const char *text = messages(fixture);
    assert_true(strlen(text) < 1000);
    assert_contains(text, "日...日");
    assert_contains(text, "日' is bad\n");
}

static void messages_come_once_and_in_source_order(void **state)
{
    Fixture *fixture = *state;
    const Source first = {.path = "z"};
    const Source second = {.path = "a"};
    hasa_error(&fixture->diagnostics, (Location){&first, 2, 5, 1}, "three");
    hasa_error(&fixture->diagnostics, (Location){&second, 1, 1, 1}, "five");
    hasa_error(&fixture->diagnostics, (Location){&first, 2, 5, 1}, "four");
    hasa_error(&fixture->diagnostics, (Location){&first, 2, 5, 1}, "three");
    hasa_error(&fixture->diagnostics, (Location){&first, 2, 1, 1}, "two");
    hasa_error(&fixture->diagnostics, (Location){&first, 1, 9, 1}, "one");
    assert_string_equal(
        messages(fixture),
        "z:1:9: error: one\nz:2:1: error: two\nz:2:5: error: three\nz:2:5: error: four\na:1:1: error: five\n");
}

static void a_flood_is_counted_and_not_kept(void **state)
{
    Fixture *fixture = *state;
    fixture->diagnostics.print_limit = 2;
    assert_false(hasa_diagnostics_full(&fixture->diagnostics));
    for (unsigned i = 0; i < 100000; i++) {
        hasa_error(&fixture->diagnostics, (Location){0}, "e%u", i);
        hasa_note(&fixture->diagnostics, (Location){0}, "n%u", i);
    }
    assert_true(hasa_diagnostics_full(&fixture->diagnostics));
    assert_true(fixture->arena.total < 1000000);
    assert_string_equal(messages(fixture), "hasa: error: e0\nhasa: note: n0\nhasa: error: e1\nhasa: note: n1\nhasa: "
                                           "note: 99998 more errors are not shown\n");
}

static void warnings_do_not_crowd_out_an_error(void **state)
{
    Fixture *fixture = *state;
    for (unsigned i = 0; i < 5000; i++)
        hasa_warning(&fixture->diagnostics, (Location){0}, "w%u", i);
    hasa_error(&fixture->diagnostics, (Location){0}, "the error");
    assert_contains(messages(fixture), "w99\nhasa: error: the error\nhasa: note: 4900 more warnings are not shown\n");
}

static void a_suggestion_is_the_closest_name(void **state)
{
    Fixture *fixture = *state;
    static const char *const names[] = {"speeds", "speed", "hp", "x", "ZigZagMover", "Mover", "components"};
    static const char *const cases[][2] = {
        {"sped", "speed"},  {"SPEED", "speed"},
        {"pseed", "speed"}, {"ph", "hp"},
        {"X", "x"},         {"zig_zag_mover", "ZigZagMover"},
        {"Mvoer", "Mover"}, {"compnoent", "components"},
        {"y", NULL},        {"mp", NULL},
        {"velocity", NULL}, {"", NULL},
        {"Mover", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Suggestion suggestion = {.typed = cases[i][0]};
        for (size_t name = 0; name < COUNT_OF(names); name++)
            hasa_suggest(&suggestion, names[name]);
        assert_string_equal(hasa_did_you_mean(&fixture->arena, &suggestion),
                            cases[i][1] ? hasa_arena_format(&fixture->arena, "; did you mean '%s'?", cases[i][1]) : "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        reader_test(messages_look_like_a_compilers),   reader_test(the_caret_lines_up_on_a_terminal),
        reader_test(a_long_line_shows_a_window),       reader_test(control_characters_never_reach_the_terminal),
        reader_test(a_huge_message_keeps_its_ends),    reader_test(messages_come_once_and_in_source_order),
        reader_test(a_flood_is_counted_and_not_kept),  reader_test(warnings_do_not_crowd_out_an_error),
        reader_test(a_suggestion_is_the_closest_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
