/* Files as editors save them and as people mistype them. */
#include "fixture.h"

#define NBSP "\xC2\xA0"
#define FACE "\xF0\x9F\x98\x80"

static void byte_order_marks_and_line_ends_change_nothing(void **state)
{
    const char *tree = "{a: 1, b: \"x\ny\n\"}";
    assert_reads(*state,
                 "\xEF\xBB\xBF"
                 "a: 1\r\nb: |\r\n  x\r\n  y\r\n",
                 tree);
    assert_reads(*state, "a: 1\rb: |\r  x\r  y\r", tree);
    assert_refused(*state,
                   "\xEF\xBB\xBF"
                   "a: 1\r\nb: 2\ra: 3\r\n",
                   "3:1", "    3 | a: 3\n");
}

/* The comment makes the text longer than libyaml's buffers. */
static const char *encode(Fixture *fixture, size_t size, bool has_mark, bool is_big_endian, size_t *length)
{
    enum { COMMENT = 40000 };
    static const uint32_t units[] = {0xFEFF, '#', 0x20AC, '\n', 'a', ':', ' ', 0xE9, 0xD83D, 0xDE00, '\r', '\n'};
    Text text = {.arena = &fixture->arena};
    for (size_t i = !has_mark; i < COUNT_OF(units); i++)
        for (size_t n = 0; n < (units[i] == 0x20AC ? COMMENT : 1) * size; n++)
            hasa_text_add_char(&text, (char)(units[i] >> 8 * (is_big_endian ? size - 1 - n % size : n % size)));
    *length = text.length;
    return text.bytes;
}

static void utf16_with_its_mark_reads_as_utf8_does(void **state)
{
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        size_t length = 0;
        const char *bytes = encode(*state, 2, true, is_big_endian, &length);
        assert_string_equal(show(*state, read_bytes(*state, bytes, length)), "{a: é" FACE "}");
        assert_null(read_bytes(*state, bytes, length - 1));
        assert_one_error(*state, "1:1", "save it as UTF-8");
    }
}

static void utf16_keeps_its_lines_and_their_white_space(void **state)
{
    static const char text[] = "\n---\r\t\r\na: |\n   x\r\n\n    y \rb: #f00";
    char bytes[2 * sizeof text] = "\xFF\xFE";
    for (size_t i = 0; text[i]; i++)
        bytes[2 + 2 * i] = text[i];
    assert_string_equal(show(*state, hasa_node_find(read_bytes(*state, bytes, sizeof bytes), "a")), "\"x\n\n y \n\"");
    assert_one_error(*state, "8:4", "b: #f00");
}

static void any_other_encoding_is_told_to_be_utf8(void **state)
{
    for (int variant = 0; variant < 6; variant++) {
        size_t length = 0;
        const char *bytes = encode(*state, variant < 2 ? 2 : 4, variant >= 4, variant & 1, &length);
        assert_null(read_bytes(*state, bytes, length));
        assert_one_error(*state, variant == 0 || variant == 2 ? "1:2" : "1:1", "as UTF-8");
    }
}

static void a_comment_may_hold_any_character(void **state)
{
    assert_reads(*state, "# café\na: x # \x1B \xC2\x85 z: 1\nb: | # é\n  y\nc: '#' # \xE2\x80\xA8 d",
                 "{a: x, b: \"y\n\", c: \"#\"}");
}

static void a_byte_that_is_not_utf8_is_named_at_its_place(void **state)
{
    assert_refused(*state, "a: 1 # \xE9", "1:8", "not UTF-8");
    assert_refused(*state, "# é\na: caf\xE9 \xE9", "2:7", "the byte 0xE9 is not UTF-8");
    assert_refused(*state, "a: 'x # \xE9'", "1:9", "not UTF-8");
    assert_refused(*state, "a: |\n  # \xE9\n", "2:5", "not UTF-8");
    assert_refused(*state, "caf\xE9: 1", "1:4", "not UTF-8");
    assert_refused(*state, "a: &caf\xE9 1", "1:8", "not UTF-8");
    assert_refused(*state, "a: \xED\xA0\x80", "1:4", "not UTF-8");
    assert_refused(*state, "a: x\x1B[0m", "1:5", "a control character (U+001B)");
    assert_refused(*state, "a: x\xE2\x80\xA8y", "1:5", "a line separator (U+2028)");
}

static void tabs_that_indent_nothing_are_fine(void **state)
{
    assert_reads(*state, "\t\na:\t1\n\t\n \t# c\nb:\n\t# c\n  -\tx\t# c\n\t", "{a: 1, b: [x]}");
    assert_reads(*state, "a: |\n  x\n\t\n  \t#define\n  \t\n\t# c\nb: 1", "{a: \"x\n\n\t#define\n\t\n\", b: 1}");
}

static void indenting_with_a_tab_names_the_tab(void **state)
{
    assert_refused(*state, "a:\n\tb: 1", "2:1", "a tab cannot indent");
    assert_refused(*state, "a:\n  b: 1\n\tc: 1", "3:1", "a tab cannot indent");
    assert_refused(*state, "a: |\n\tb", "2:1", "a tab cannot indent");
}

static void indenting_with_an_odd_space_names_it(void **state)
{
    assert_string_equal(show(*state, read_text(*state, "a:\n  b: 1\n" NBSP NBSP "c: 2")), "{a: {b: 1, c: 2}}");
    assert_one_error(*state, "3:1", "indented with a non-breaking space (U+00A0)");
    assert_reads(*state, NBSP "\n" NBSP "# c\na: x" NBSP "y\nb: |\n  " NBSP "z", "{a: x" NBSP "y, b: \"" NBSP "z\"}");
    assert_refused(*state, "a:" NBSP "1\n\nb: 2", "3:2", "t.yaml:1:3: note: this is a non-breaking space");
    assert_refused(*state, "a: 1\nb:" NBSP "2\nc: 3", "2:1", "t.yaml:2:3: note: this is a non-breaking space");
}

static void json_is_valid(void **state)
{
    assert_reads(*state, "\t{\n\t\"a\":[\n\t\t1,\n\t\ttrue\n\t],\n\t\"b\\/\":{\"c\":\"\\u00e9\"}\n}\n",
                 "{a: [1, true], b/: {c: \"é\"}}");
    assert_reads(*state, "[\"\\ud83d\\uDE00x\\ud83d\\ude00\", 1]", "[\"" FACE "x" FACE "\", 1]");
    assert_refused(*state, "[\"\\ud83d\\ude00\", *a]", "1:18", "no anchor");
    assert_refused(*state, "\"\\ud83d\"", "1:4", "surrogate pair");
}

static void escapes_stay_text_outside_double_quotes(void **state)
{
    assert_reads(*state, "[\\ud83d\\ude00, '\\uD83D\\ude00\\ud83d\\ude00']",
                 "[\\ud83d\\ude00, \"\\uD83D\\ude00\\ud83d\\ude00\"]");
    assert_reads(*state, "\"\\\\ud83d\\\\ude00\"", "\"\\ud83d\\ude00\"");
}

static void a_nul_is_an_error(void **state)
{
    assert_refused(*state, "a: \"a\\0b\"", "1:4", "NUL");
    assert_refused(*state, "a: \"\\ud83d\\ude00\\0\"", "1:4", "NUL");
    read_bytes(*state, "a: b\0c", 6);
    assert_one_error(*state, "1:5", "the byte 0x00 is not UTF-8 text");
}

static void a_missing_value_says_why(void **state)
{
    assert_refused(*state, "color: #ff0000\nb: 1", "1:8", "the value is missing, because '#ff0000' starts a comment");
    assert_refused(*state, "- #fff", "1:3", "'#fff' starts a comment");
    assert_refused(*state, "a: {color: #fff}\nb: 1", "1:4", "note: '#' starts a comment here");
    assert_refused(*state, "when: !dead", "1:7", "'!dead' as a tag, so the value is missing");
    assert_refused(*state, "when: [!dead]", "1:8", "tag, so the value is missing");
    assert_refused(*state, "a: !Vec [1]", "1:4", "'!Vec' as a tag");
    assert_reads(*state, "a: # none\nb: #list\n  - 1", "{a: ~, b: [1]}");
}

static void a_missing_space_or_a_decimal_comma_gets_a_hint(void **state)
{
    assert_string_equal(show(*state, read_text(*state, "{x:1, y: 2}")), "{x: ?, y: 2}");
    assert_one_error(*state, "1:2", "put a space after ':'");
    assert_string_equal(show(*state, read_text(*state, "{x: -1,5, y: 2}")), "{x: ?, y: 2}");
    assert_one_error(*state, "1:5", "if it is a decimal comma, write -1.5");
    assert_reads(*state, "{x: 1,5: 2, y: 1, 6}", "{x: 1, 5: 2, y: 1, 6: ~}");
}

static void an_item_indented_too_far_gets_a_hint(void **state)
{
    assert_refused(*state, "- a\n  - b\n", "2:3", "'a - b'; line it up");
    assert_reads(*state, "- a - b\n  c\n", "[a - b c]");
}

static void syntax_errors_point_at_their_cause(void **state)
{
    assert_refused(*state, "a: \"x\nb: 1\n", "1:4", "quote is never closed");
    assert_refused(*state, "a: [1, 2\nb: 1\nc: 2\n", "1:4", "'[' is not closed");
    assert_refused(*state, "a: {x: 1,\n", "1:4", "'{' is never closed");
    assert_refused(*state, "a: 1\nb:2\nc: 3", "2:1", "the space after it");
    assert_refused(*state, "doc: Note: this", "1:10", "in quotes");
    assert_refused(*state, "a: \"C:\\games\"", "1:7", "backslash");
    assert_refused(*state, "a: *.png", "1:4", "in quotes");
    assert_refused(*state, "a: @b", "1:4", "in quotes");
    assert_refused(*state, "a:\n    b: [1]\n  c: 2", "3:3", "indentation");
    assert_refused(*state, "a: 1\n<<<<<<< HEAD\nb: 2", "2:1", "merge conflict");
    assert_refused(*state, "```yaml\na: 1\n```", "1:1", "Markdown code fence");
    assert_refused(*state, "{\n  // c\n  \"a\": 1\n}", "2:3", "not with '//'");
    assert_refused(*state, "a: 1\n/* c */\nb: 2", "2:1", "not with '/*'");
    assert_refused(*state, "// c\n{\n  \"a\": 1\n}", "1:1", "not with '//'");
    assert_refused(*state, "%YAML 9.9\n---\n", "1:1", "not valid YAML");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        reader_test(byte_order_marks_and_line_ends_change_nothing),
        reader_test(utf16_with_its_mark_reads_as_utf8_does),
        reader_test(utf16_keeps_its_lines_and_their_white_space),
        reader_test(any_other_encoding_is_told_to_be_utf8),
        reader_test(a_comment_may_hold_any_character),
        reader_test(a_byte_that_is_not_utf8_is_named_at_its_place),
        reader_test(tabs_that_indent_nothing_are_fine),
        reader_test(indenting_with_a_tab_names_the_tab),
        reader_test(indenting_with_an_odd_space_names_it),
        reader_test(json_is_valid),
        reader_test(escapes_stay_text_outside_double_quotes),
        reader_test(a_nul_is_an_error),
        reader_test(a_missing_value_says_why),
        reader_test(a_missing_space_or_a_decimal_comma_gets_a_hint),
        reader_test(an_item_indented_too_far_gets_a_hint),
        reader_test(syntax_errors_point_at_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
