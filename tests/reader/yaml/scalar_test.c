#include "fixture.h"

#include <math.h>

static const Node *value(Fixture *fixture, const char *text)
{
    return hasa_node_find(read_text(fixture, hasa_arena_format(&fixture->arena, "v: %s", text)), "v");
}

static void booleans_are_read_as_meant(void **state)
{
    Fixture *fixture = *state;
    static const char *const words[] = {"false", "true", "FALSE", "True", "no", "Yes", "Off", "on", "0", "1"};
    bool result = true;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        assert_true(hasa_scalar_bool(&fixture->diagnostics, value(fixture, words[i]), "v", &result));
        assert_int_equal(result, i % 2);
    }
    assert_false(hasa_scalar_bool(&fixture->diagnostics, value(fixture, "truer"), "v", &result));
    assert_one_error(fixture, "1:4", "v must be true or false, not 'truer'");
}

static void integers_are_read_as_meant(void **state)
{
    Fixture *fixture = *state;
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"0", 0},
        {"-0", 0},
        {"+7", 7},
        {"'7'", 7},
        {"0x1F", 31},
        {"-0X1f", -31},
        {"0o17", 15},
        {"0b1010_0000", 160},
        {"1_000", 1000},
        {"1e3", 1000},
        {"1.5E+3", 1500},
        {"3.0", 3},
        {"250e-1", 25},
        {"10u", 10},
        {"0xFFul", 255},
        {"0e99999999999999999999", 0},
        {"9223372036854775807", INT64_MAX},
        {"-9223372036854775808", INT64_MIN},
        {"9.007199254740993e15", 9007199254740993},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t result = 1;
        assert_true(hasa_scalar_signed(&fixture->diagnostics, value(fixture, cases[i].text), "v", INT64_MIN, INT64_MAX,
                                       &result));
        assert_int_equal(result, cases[i].value);
    }
}

typedef struct Refusal {
    const char *text;
    const char *message;
} Refusal;

static void a_doubtful_integer_names_the_doubt(void **state)
{
    Fixture *fixture = *state;
    static const Refusal cases[] = {
        {"010", "'010'; a leading zero could mean octal"},
        {"08", "leading zero"},
        {"1,5", "'1,5'; a comma could mark decimals or thousands"},
        {"1.000", "decimals or thousands"},
        {"1.5", "a whole number, not '1.5'"},
        {"1e-3", "a whole number"},
        {"128", "'128' is out of range for v, which takes -128 to 127"},
        {"-129", "-128 to 127"},
        {"1e99999999999999999999", "-128 to 127"},
        {"0x10000000000000000", "-128 to 127"},
        {"18446744073709551617", "-128 to 127"},
        {".inf", "-128 to 127"},
        {"\xE2\x88\x92"
         "1",
         "a Unicode minus sign (U+2212)"},
        {"1\xE2\x80\x8B", "a zero-width space (U+200B)"},
        {"1 2", "put a comma"},
        {"1__0", "not '1__0'"},
        {"0x", "not '0x'"},
        {"1e", "not '1e'"},
        {".", "not '.'"},
        {"''", "not ''"},
        {"[1]", "not a list"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t result = 5;
        assert_false(hasa_scalar_signed(&fixture->diagnostics, value(fixture, cases[i].text), "v", -128, 127, &result));
        assert_one_error(fixture, "1:4", cases[i].message);
        assert_int_equal(result, 5);
    }
}

static void unsigned_integers_use_all_64_bits(void **state)
{
    Fixture *fixture = *state;
    uint64_t result = 0;
    assert_true(
        hasa_scalar_unsigned(&fixture->diagnostics, value(fixture, "0xFFFFFFFFFFFFFFFF"), "v", UINT64_MAX, &result));
    assert_true(result == UINT64_MAX);
    assert_false(
        hasa_scalar_unsigned(&fixture->diagnostics, value(fixture, "18446744073709551616"), "v", UINT64_MAX, &result));
    assert_one_error(fixture, "1:4", "0 to 18446744073709551615");
    assert_false(hasa_scalar_unsigned(&fixture->diagnostics, value(fixture, "-1"), "v", 255, &result));
    assert_one_error(fixture, "1:4", "'-1' is out of range for v, which takes 0 to 255");
}

static void floats_are_read_as_meant(void **state)
{
    Fixture *fixture = *state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1.5f", 1.5},
        {"1F", 1},
        {"2.f", 2},
        {".5", 0.5},
        {"-5.", -5},
        {"1e3", 1000},
        {"1_000.25", 1000.25},
        {"0x1F", 31},
        {"1.000", 1},
        {".inf", INFINITY},
        {"-.Inf", -INFINITY},
        {"INFINITY", INFINITY},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float narrow = 0;
        double wide = 0;
        assert_true(hasa_scalar_float(&fixture->diagnostics, value(fixture, cases[i].text), "v", &narrow));
        assert_true(hasa_scalar_double(&fixture->diagnostics, value(fixture, cases[i].text), "v", &wide));
        assert_true(narrow == cases[i].value && wide == cases[i].value);
    }
}

static void a_float_that_would_change_is_refused(void **state)
{
    Fixture *fixture = *state;
    static const Refusal cases[] = {
        {"1e39", "'1e39' is out of range for v, which takes -3.4028235e+38 to"},
        {"-1e-50", "closer to it than 1e-45"},
        {".nan", "a number, not '.nan'"},
        {"010", "leading zero"},
        {"0,5", "write 1.5 for a decimal comma"},
        {"1.5.2", "not '1.5.2'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float result = 0;
        assert_false(hasa_scalar_float(&fixture->diagnostics, value(fixture, cases[i].text), "v", &result));
        assert_one_error(fixture, "1:4", cases[i].message);
    }
    double result = 0;
    assert_false(hasa_scalar_double(&fixture->diagnostics, value(fixture, "1.8e308"), "v", &result));
    assert_one_error(fixture, "1:4", "to 1.7976931348623157e+308");
}

static void a_string_stays_as_typed(void **state)
{
    Fixture *fixture = *state;
    const char *result = NULL;
    assert_true(hasa_scalar_string(&fixture->diagnostics, value(fixture, "no"), "v", &result));
    assert_string_equal(result, "no");
    assert_false(hasa_scalar_string(&fixture->diagnostics, value(fixture, ""), "v", &result));
    assert_one_error(fixture, "1:3", "v has no value");
    assert_false(hasa_scalar_string(&fixture->diagnostics, value(fixture, "{name}"), "v", &result));
    assert_one_error(fixture, "1:4", "not a map; if this is text, put it in quotes");
    assert_false(hasa_scalar_string(&fixture->diagnostics, value(fixture, "*gone"), "v", &result));
    assert_one_error(fixture, "1:4", "no anchor");
}

static void a_bad_name_names_its_fault(void **state)
{
    Fixture *fixture = *state;
    static const Refusal cases[] = {
        {"\xE2\x80\x9CShip\xE2\x80\x9D", "a smart quote (U+201C)"},
        {"Ship\xE2\x80\x8B", "a zero-width space"},
        {"café", "'é' (U+00E9)"},
        {"hit-points", "it holds '-'"},
        {"2d", "cannot start with a digit"},
        {"a b", "put a comma"},
        {"a, b", "[brackets]"},
        {"x:1", "put a space after ':'"},
        {"a - b", "line it up"},
        {"-a", "put a space after '-'"},
        {"''", "must be a name"},
    };
    const char *result = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(hasa_scalar_name(&fixture->diagnostics, value(fixture, cases[i].text), "v", &result));
        assert_one_error(fixture, "1:4", cases[i].message);
    }
    assert_true(hasa_scalar_name(&fixture->diagnostics, value(fixture, "_Zig2"), "v", &result));
    assert_string_equal(result, "_Zig2");
}

static void only_touching_digits_may_be_a_decimal_comma(void **state)
{
    const Node *list = read_text(*state, "[-1,5, 2.5,5,x,1]");
    for (size_t i = 0; i + 1 < list->count; i++)
        assert_int_equal(hasa_scalar_split_by_comma(list->items[i], list->items[i + 1]), i == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        reader_test(booleans_are_read_as_meant),
        reader_test(integers_are_read_as_meant),
        reader_test(a_doubtful_integer_names_the_doubt),
        reader_test(unsigned_integers_use_all_64_bits),
        reader_test(floats_are_read_as_meant),
        reader_test(a_float_that_would_change_is_refused),
        reader_test(a_string_stays_as_typed),
        reader_test(a_bad_name_names_its_fault),
        reader_test(only_touching_digits_may_be_a_decimal_comma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
