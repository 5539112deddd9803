#include "c/reserved.h"
#include "c/spelling.h"
#include "schema/lookup.h"
#include "support/arena.h"

static const char *joined(void **state, Lines lines)
{
    Text text = {.arena = *state};
    for (size_t i = 0; i < lines.count; i++) {
        hasa_text_add(&text, i ? "\n" : "");
        hasa_text_add(&text, lines.items[i]);
    }
    return hasa_text_string(&text);
}

static const char *comment(void **state, const char *text, size_t width)
{
    return joined(state, hasa_c_comment(*state, text, width));
}

static void words_split_at_underscores_and_before_capitals(void **state)
{
    static const char *const cases[][4] = {
        {"ZigZagMover", "zig_zag_mover", "ZigZagMover", "ZIG_ZAG_MOVER"},
        {"zig_zag", "zig_zag", "ZigZag", "ZIG_ZAG"},
        {"Vec2List", "vec2_list", "Vec2List", "VEC2_LIST"},
        {"HTTPServer", "httpserver", "HTTPServer", "HTTPSERVER"},
        {"_a__b_", "a_b", "AB", "A_B"},
        {"aB1C", "a_b1_c", "AB1C", "A_B1_C"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(hasa_snake_case(*state, cases[i][0]), cases[i][1]);
        assert_string_equal(hasa_pascal_case(*state, cases[i][0]), cases[i][2]);
        assert_string_equal(hasa_upper_case(*state, cases[i][0]), cases[i][3]);
    }
}

static void the_prefix_takes_the_case_of_each_identifier(void **state)
{
    Model model = {.prefix = {.text = "myGame"}};
    Spelling spelling = hasa_spelling(*state, &model);
    assert_string_equal(hasa_c_type_name(&spelling, "zig_zag"), "MyGameZigZag");
    assert_string_equal(hasa_c_function_name(&spelling, "ZigZag"), "my_game_zig_zag");
    assert_string_equal(hasa_c_constant(&spelling, "State", "goingUp"), "MY_GAME_STATE_GOING_UP");
}

static void const_guards_what_is_passed_in_whatever_its_type(void **state)
{
    const Type *string = hasa_builtin_type(HASA_KIND_STRING);
    static const Type body = {.header = {.name = "Body"}, .kind = HASA_KIND_OPAQUE, .c_type = "cpBody *"};
    const struct {
        Field field;
        const char *expected;
    } cases[] = {
        {{.type = string}, "const char *x"},
        {{.type = string, .pass = PASS_IN}, "const char *const *x"},
        {{.type = string, .pass = PASS_OUT}, "const char **x"},
        {{.type = string, .array = 2}, "const char *const x[2]"},
        {{.type = string, .list = true}, "GStringList x"},
        {{.type = string, .list = true, .pass = PASS_IN}, "const GStringList *x"},
        {{.type = &body, .pass = PASS_IN}, "const GBody *x"},
        {{.type = &body, .list = true, .pass = PASS_OUT}, "GBodyList *x"},
        {{.type = &body, .array = 3, .pass = PASS_IN}, "const GBody x[3]"},
        {{.type = &body, .array = 3, .pass = PASS_OUT}, "GBody x[3]"},
    };
    Model model = {.prefix = {.text = "g"}};
    Spelling spelling = hasa_spelling(*state, &model);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Field field = cases[i].field;
        field.header.name = "x";
        assert_string_equal(hasa_c_parameter(&spelling, &field), cases[i].expected);
    }
    assert_string_equal(hasa_c_declare_const(&spelling, string, "*items"), "const char *const *items");
    assert_string_equal(hasa_c_declare_const(&spelling, &body, "*items"), "const GBody *items");
}

static void a_free_name_avoids_arguments_and_keywords(void **state)
{
    const Field items[] = {{.header = {.name = "world"}}, {.header = {.name = "world_"}}, {.header = {.name = "part"}}};
    const Fields arguments = {.items = items, .count = COUNT_OF(items)};
    assert_string_equal(hasa_c_free_name(*state, "entity", &arguments), "entity");
    assert_string_equal(hasa_c_free_name(*state, "part", &arguments), "part_");
    assert_string_equal(hasa_c_free_name(*state, "world", &arguments), "world_2");
    assert_string_equal(hasa_c_free_name(*state, "class", NULL), "class_");
}

static void every_listed_name_is_found(void **state)
{
    (void)state;
    size_t count = 0;
    const ReservedNames *groups = hasa_reserved_names(&count);
    for (const ReservedNames *group = groups; group < groups + count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            assert_true(i == 0 || strcmp(group->names[i - 1], group->names[i]) < 0);
            assert_non_null(hasa_why_reserved(group->names[i], SCOPE_FILE));
            assert_int_equal(hasa_why_reserved(group->names[i], SCOPE_MEMBER) != NULL, group->breaks_members);
        }
    }
}

static void strings_have_no_trigraph_and_no_escape_that_runs_on(void **state)
{
    assert_string_equal(hasa_c_string(*state, "a\"\\'\n?\?\?!\0011\xE2\x80\xAA\xE2\x80\xAC"),
                        "\"a\\\"\\\\'\\n?\\?\\?!\\0011\\342\\200\\252\\342\\200\\254\"");
}

static void comments_wrap_and_keep_their_line_breaks(void **state)
{
    assert_string_equal(comment(state, NULL, 20), "");
    assert_string_equal(comment(state, " \n", 20), "");
    assert_string_equal(comment(state, "one two caf\xC3\xA9\n", 18), "/* one two caf\xC3\xA9 */");
    assert_string_equal(comment(state, "one two four", 17), "/* one two\n * four */");
    assert_string_equal(comment(state, "a\r\n\r\nb", 20), "/* a\n *\n * b */");
}

static void text_cannot_leave_its_comment(void **state)
{
    assert_string_equal(comment(state, "a */ b /*/", 40), "/* a * / b / * / */");
    assert_string_equal(comment(state, "a\\\nb ?\?/\nc", 40), "/* a\\ */\n/* b ?\?/ */\n/* c */");
    assert_string_equal(comment(state, "\xE2\x80\xAE\xE2\x80\xAC\x1B\xFF\xE2", 60),
                        "/* <U+202E><U+202C><U+001B><U+FFFD><U+FFFD> */");
}

static void a_long_initialiser_breaks_between_items_only(void **state)
{
    const char *initialiser = "{.a = \"}, \\\"{\", .b = {.x = 1}, .c = {1000, 2000, 3000, 4000, 5000}}";
    assert_string_equal(joined(state, hasa_c_wrap_items(*state, initialiser, 21)), ".a = \"}, \\\"{\",\n"
                                                                                   ".b = {.x = 1},\n"
                                                                                   ".c = {\n"
                                                                                   "    1000, 2000, 3000,\n"
                                                                                   "    4000, 5000,\n"
                                                                                   "},");
    assert_string_equal(joined(state, hasa_c_wrap_items(*state, "{\"a, {long} string\"}", 5)), "\"a, {long} string\",");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_arena(words_split_at_underscores_and_before_capitals),
        test_in_arena(the_prefix_takes_the_case_of_each_identifier),
        test_in_arena(const_guards_what_is_passed_in_whatever_its_type),
        test_in_arena(a_free_name_avoids_arguments_and_keywords),
        test_in_arena(every_listed_name_is_found),
        test_in_arena(strings_have_no_trigraph_and_no_escape_that_runs_on),
        test_in_arena(comments_wrap_and_keep_their_line_breaks),
        test_in_arena(text_cannot_leave_its_comment),
        test_in_arena(a_long_initialiser_breaks_between_items_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
