#include "fixture.h"
#include "support/arena.h"

static const char *strict(void **state, const char *text, const char *yaml)
{
    return render_text(*state, text, data_from_yaml(*state, yaml), &(RenderOptions){0});
}

static const char *with_partials(void **state, const char *text, const char *outer, const char *inner)
{
    TemplateFile files[] = {template_file("outer", outer), template_file("inner.mustache", inner)};
    RenderOptions options = {.partials = files, .partial_count = COUNT_OF(files)};
    return render_text(*state, text, data_from_yaml(*state, "{xs: [a, b], two: \"1\\n2\", off: false}"), &options);
}

static const char *repeat(void **state, const char *piece, size_t times)
{
    Text text = {.arena = *state};
    for (size_t i = 0; i < times; i++)
        hasa_text_add(&text, piece);
    return hasa_text_string(&text);
}

static size_t count_errors(const char *messages)
{
    size_t count = 0;
    for (; (messages = strstr(messages, "error:")) != NULL; messages++)
        count++;
    return count;
}

static void scalars_print_as_in_json_and_null_as_nothing(void **state)
{
    assert_string_equal(strict(state, "{{s}} {{i}} {{n}} {{b}} [{{z}}{{z.deeper}}]",
                               "{s: <&>, i: -9223372036854775808, n: 0.5, b: true, z: null}"),
                        "<&> -9223372036854775808 0.5 true []");
}

static void measuring_gives_the_length_that_rendering_writes(void **state)
{
    TemplateFile file = template_file("t", "{{#xs}}\n  {{>row}}\n{{/xs}}"), row = template_file("row", "{{.}};\n");
    const Data *data = data_from_yaml(*state, "xs: [<, -12, true]");
    RenderOptions options = {.partials = &row, .partial_count = 1, .escape = ESCAPE_HTML};
    Diagnostics diagnostics = {.arena = *state};
    size_t length = 0;
    assert_true(hasa_measure(&diagnostics, &file, data, &options, &length));
    assert_int_equal(length, strlen("  &lt;;\n  -12;\n  true;\n"));
    options.max_output = length - 1;
    assert_false(hasa_measure(&diagnostics, &file, data, &options, &length));
}

static void html_escaping_covers_both_quotes(void **state)
{
    const Data *data = hasa_data_string(*state, "<a b='c'>\"&");
    assert_string_equal(render_text(*state, "{{.}}|{{{.}}}|{{&.}}", data, &(RenderOptions){.escape = ESCAPE_HTML}),
                        "&lt;a b=&#39;c&#39;&gt;&quot;&amp;|<a b='c'>\"&|<a b='c'>\"&");
}

static void only_empty_and_zero_values_are_false(void **state)
{
    static const char *const falsy[] = {"x: false", "x: null", "x: 0", "x: -0.0", "x: ''", "x: []"};
    static const char *const truthy[] = {"x: true", "x: -1", "x: 0.01", "x: '0'", "x: [a]", "x: {}"};
    for (size_t i = 0; i < COUNT_OF(falsy); i++) {
        assert_string_equal(strict(state, "{{#x}}yes{{/x}}{{^x}}no{{/x}}", falsy[i]), "no");
        assert_string_equal(strict(state, "{{#x}}yes{{/x}}{{^x}}no{{/x}}", truthy[i]), "yes");
    }
}

static void first_and_last_belong_to_the_innermost_list(void **state)
{
    assert_string_equal(strict(state,
                               "{{#rows}}{{#.}}{{#first}}({{.}}{{/first}}{{^first}},{{.}}{{/first}}{{/.}})"
                               "{{^last}};{{/last}}{{/rows}}",
                               "rows: [[a, b], [c]]"),
                        "(a,b);(c)");
    assert_string_equal(strict(state, "{{#xs}}{{last}} {{/xs}}", "xs: [{last: own}, {}]"), "own true ");
}

static void items_may_differ_in_their_keys(void **state)
{
    assert_string_equal(strict(state, "{{#xs}}{{a}}{{/xs}}", "{a: 0, xs: [{b: 9, a: 1}, {a: 2, b: 9}, {b: 9}, {}]}"),
                        "1200");
}

static void tags_alone_on_a_line_leave_no_line(void **state)
{
    assert_string_equal(strict(state, "\xEF\xBB\xBF {{#x}}\r\na\r\n\t{{! no }} \n{{=< >=}}\n<x>\n </x>", "x: b"),
                        "a\r\nb\n");
}

static void indentation_adds_up_and_spares_empty_lines_and_values(void **state)
{
    assert_string_equal(
        with_partials(state, "  {{>outer}}\n", "{\n\n\t{{>inner}}\n}\n", "{{#xs}}\n{{.}};\n{{/xs}}\n{{two}}\n"),
        "  {\n\n  \ta;\n  \tb;\n  \t1\n2\n  }\n");
}

static void a_missing_name_is_reported_once_at_its_tag(void **state)
{
    const char *messages = strict(state, "x\n\xC3\xA9{{#xs}}{{nmae}}{{/xs}}\n{{#o.sise}}{{/o.sise}}{{^gone}}{{/gone}}",
                                  "{xs: [{name: a}, {name: b}], o: {size: 1}}");
    assert_contains(messages, "t:2:9: error: nothing is named 'nmae' here; did you mean 'name'?");
    assert_contains(messages, "t:3:1: error: 'o' has no key 'sise'; did you mean 'size'?");
    assert_contains(messages, "error: nothing is named 'gone' here");
    assert_int_equal(count_errors(messages), 3);
}

static void a_list_or_an_object_has_no_text(void **state)
{
    assert_contains(strict(state, "{{x}}", "x: []"), "t:1:1: error: 'x' is a list, which has no text");
    assert_contains(strict(state, "{{x}}", "x: {}"), "t:1:1: error: 'x' is an object, which has no text");
}

static void a_missing_partial_is_an_error_even_where_it_is_not_reached(void **state)
{
    assert_contains(with_partials(state, "{{>outer}}", "\n{{#off}}{{>iner}}{{/off}}", ""),
                    "outer:2:9: error: there is no partial 'iner'; did you mean 'inner'?");
}

static void an_error_in_a_partial_names_its_file(void **state)
{
    assert_contains(with_partials(state, "{{>inner}}", "", "\n\n{{zzz}}"), "inner.mustache:3:1: error:");
    assert_int_equal(count_errors(with_partials(state, "{{>inner}}{{>inner}}", "", "{{#xs}}")), 1);
}

static void each_syntax_error_says_what_is_wrong(void **state)
{
    static const char *const cases[][2] = {
        {"a\n{{x", "t:2:1: error: this tag has no closing '}}'"},
        {"{{{x}}", "this tag has no closing '}}}'"},
        {"{{", "this tag has no closing '}}'"},
        {"{{ }}", "this tag has no name"},
        {"{{x} and {{x}}", "this tag goes on after the name 'x}'; is its closing '}}' missing?"},
        {"{{x..y}}", "'x..y' needs a name on each side of every dot"},
        {"\n{{#x}}", "t:2:1: error: section 'x' is never closed"},
        {"{{/x}}", "section 'x' is closed, but is not open"},
        {"{{#x}}\n{{/y}}", "t:2:1: error: section 'y' is closed while 'x' is open"},
        {"{{#x}}\n{{/y}}", "t:1:1: note: 'x' opens here"},
        {"{{=a=}}", "expected two delimiters"},
        {"{{=a b c=}}", "expected two delimiters"},
        {"{{=a 123456789012345678901234567890123=}}", "expected two delimiters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(strict(state, cases[i][0], "x: 1"), cases[i][1]);
}

static void no_cut_of_a_template_reads_past_its_end(void **state)
{
    static const char whole[] = " {{#x}}\r\n{{{x}}}{{! c }}{{=<% %>=}}<%/x%> \r\n";
    const Data *data = data_from_yaml(*state, "x: 1");
    for (size_t length = 1; length < sizeof whole; length++) {
        char *text = malloc(length);
        assert_non_null(text);
        TemplateFile file = {.name = "t", .text = memcpy(text, whole, length), .length = length};
        Diagnostics diagnostics = {.arena = *state};
        bool rendered = hasa_render(&diagnostics, &file, data, &(RenderOptions){0}, &(Text){.arena = *state});
        free(text);
        assert_int_equal(rendered, length <= strlen(" {") || length >= strlen(whole) - strlen(" \r\n"));
    }
}

static void sections_nest_to_the_limit_and_no_further(void **state)
{
    const char *deepest = hasa_arena_format(*state, "%sx%s", repeat(state, "{{#x}}", TEMPLATE_MAX_DEPTH),
                                            repeat(state, "{{/x}}", TEMPLATE_MAX_DEPTH));
    assert_string_equal(strict(state, deepest, "x: 1"), "x");
    assert_contains(strict(state, hasa_arena_format(*state, "{{#x}}%s{{/x}}", deepest), "x: 1"),
                    "section 'x' is nested more than 256 deep");
}

static void a_partial_that_always_includes_itself_is_stopped(void **state)
{
    const char *messages = with_partials(state, "{{>outer}}", " {{>outer}}\n{{>outer}}", "");
    assert_contains(messages, "outer:1:2: error: 'outer' is nested more than 256 deep");
    assert_int_equal(count_errors(messages), 1);
}

static void work_that_writes_nothing_is_bounded(void **state)
{
    const char *text = hasa_arena_format(*state, "%s%s", repeat(state, "{{#xs}}", 99), repeat(state, "{{/xs}}", 99));
    assert_contains(render_text(*state, text, data_from_yaml(*state, "xs: [a, b]"), &(RenderOptions){.max_steps = 999}),
                    "the template takes more than 999 steps");
}

static void output_may_reach_its_limit_and_no_more(void **state)
{
    const Data *data = hasa_data_string(*state, "1234");
    RenderOptions options = {.max_output = 8};
    assert_string_equal(render_text(*state, "{{.}}{{.}}", data, &options), "12341234");
    assert_contains(render_text(*state, "{{.}}{{.}}!", data, &options), "the template writes more than 8 bytes");
}

static void a_flood_of_errors_is_cut_short(void **state)
{
    assert_int_equal(count_errors(strict(state, repeat(state, "{{y}}\n", 1000), "x: 1")), 50);
    assert_int_equal(count_errors(strict(state, repeat(state, "{{>y}}\n", 1000), "x: 1")), 50);
}

static void a_failed_render_leaves_earlier_text_alone(void **state)
{
    Diagnostics diagnostics = {.arena = *state};
    Text out = {.arena = *state};
    hasa_text_add(&out, "before");
    TemplateFile file = template_file("t", "text {{missing}}");
    assert_false(hasa_render(&diagnostics, &file, hasa_data_object(*state), &(RenderOptions){0}, &out));
    assert_string_equal(hasa_text_string(&out), "before");
}

static void json_keeps_the_order_of_keys_and_escapes_text(void **state)
{
    Data *root = hasa_data_object(*state);
    hasa_data_set_string(root, "z\"", "a\\\n\x01\xC3\xA9");
    hasa_data_set_string(root, "none", NULL);
    hasa_data_set_object(root, "empty");
    Data *list = hasa_data_set_list(root, "list");
    hasa_data_set_number(hasa_data_push_object(list), "n", "1e+30");
    Data *larger = hasa_data_push_object(list);
    hasa_data_set_integer(larger, "i", -7);
    hasa_data_set_bool(larger, "b", false);
    hasa_data_push_string(list, "");
    assert_int_equal(hasa_data_count(list), 3);
    Text out = {.arena = *state};
    hasa_data_write_json(root, &out);
    assert_string_equal(hasa_text_string(&out), "{\n"
                                                "  \"z\\\"\": \"a\\\\\\n\\u0001\xC3\xA9\",\n"
                                                "  \"none\": null,\n"
                                                "  \"empty\": {},\n"
                                                "  \"list\": [\n"
                                                "    {\n      \"n\": 1e+30\n    },\n"
                                                "    {\n      \"i\": -7,\n      \"b\": false\n    },\n"
                                                "    \"\"\n"
                                                "  ]\n"
                                                "}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_arena(scalars_print_as_in_json_and_null_as_nothing),
        test_in_arena(html_escaping_covers_both_quotes),
        test_in_arena(only_empty_and_zero_values_are_false),
        test_in_arena(first_and_last_belong_to_the_innermost_list),
        test_in_arena(items_may_differ_in_their_keys),
        test_in_arena(tags_alone_on_a_line_leave_no_line),
        test_in_arena(indentation_adds_up_and_spares_empty_lines_and_values),
        test_in_arena(a_missing_name_is_reported_once_at_its_tag),
        test_in_arena(a_list_or_an_object_has_no_text),
        test_in_arena(a_missing_partial_is_an_error_even_where_it_is_not_reached),
        test_in_arena(an_error_in_a_partial_names_its_file),
        test_in_arena(each_syntax_error_says_what_is_wrong),
        test_in_arena(no_cut_of_a_template_reads_past_its_end),
        test_in_arena(sections_nest_to_the_limit_and_no_further),
        test_in_arena(a_partial_that_always_includes_itself_is_stopped),
        test_in_arena(work_that_writes_nothing_is_bounded),
        test_in_arena(output_may_reach_its_limit_and_no_more),
        test_in_arena(a_flood_of_errors_is_cut_short),
        test_in_arena(measuring_gives_the_length_that_rendering_writes),
        test_in_arena(a_failed_render_leaves_earlier_text_alone),
        test_in_arena(json_keeps_the_order_of_keys_and_escapes_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
