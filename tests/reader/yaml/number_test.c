/* The C library is the reference for rounding. HASA_LONG=1 makes the random rounds a thousand times longer. */
#define _POSIX_C_SOURCE 200809L

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"
#include "yaml/number.h"
#include "yaml/scalar.h"

#include <fenv.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

static size_t rounds(void)
{
    return getenv("HASA_LONG") ? 20000000 : 20000;
}

static uint64_t next_random(uint64_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return *state;
}

static int significant_digits(const char *text)
{
    int count = 0;
    int seen = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
        seen += *text != '.';
        count = *text > '0' ? seen : count;
    }
    return count;
}

static double read_reference(const char *text, bool narrow)
{
    return narrow ? strtof(text, NULL) : strtod(text, NULL);
}

/* The text reads back, no text with a digit fewer does, and it is the nearest of its length that does. */
static void assert_shortest(const char *text, double value, bool narrow)
{
    assert_true(read_reference(text, narrow) == value);
    int digits = significant_digits(text);
    char other[64];
    snprintf(other, sizeof other, "%.*e", digits - 2, value);
    assert_true(digits < 2 || read_reference(other, narrow) != value);
    snprintf(other, sizeof other, "%.*e", digits - 1, value);
    assert_true(read_reference(other, narrow) != value || strtold(other, NULL) == strtold(text, NULL));
}

static void assert_double_returns(double value)
{
    char text[NUMBER_TEXT_SIZE];
    double back = 1;
    size_t length = hasa_print_double(text, value);
    assert_int_equal(length, strlen(text));
    assert_int_equal(hasa_parse_double(text, &back), NUMBER_OK);
    assert_memory_equal(&back, &value, sizeof value);
    assert_shortest(text, value, false);
}

static void assert_float_returns(float value)
{
    char text[NUMBER_TEXT_SIZE];
    float back = 1;
    size_t length = hasa_print_float(text, value);
    assert_int_equal(length, strlen(text));
    assert_int_equal(hasa_parse_float(text, &back), NUMBER_OK);
    assert_memory_equal(&back, &value, sizeof value);
    assert_shortest(text, value, true);
}

static void numbers_print_as_people_write_them(void **state)
{
    (void)state;
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "-0"},
        {0.1, "0.1"},
        {40, "40"},
        {-12.5, "-12.5"},
        {0.00025, "0.00025"},
        {1e-5, "1e-5"},
        {1e15, "1000000000000000"},
        {1.5e16, "1.5e+16"},
        {1e23, "1e+23"},
        {1e30, "1e+30"},
        {INFINITY, ".inf"},
        {-INFINITY, "-.inf"},
        {NAN, ".nan"},
    };
    char text[NUMBER_TEXT_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hasa_print_double(text, cases[i].value);
        assert_string_equal(text, cases[i].text);
        hasa_print_float(text, (float)cases[i].value);
        assert_string_equal(text, cases[i].text);
    }
}

static void powers_of_two_and_their_neighbours_return(void **state)
{
    (void)state;
    for (int exponent = DBL_MIN_EXP - DBL_MANT_DIG; exponent < DBL_MAX_EXP; exponent++) {
        double power = ldexp(1, exponent);
        assert_double_returns(power);
        assert_double_returns(nextafter(power, 0));
        assert_double_returns(-nextafter(power, INFINITY));
    }
    for (int exponent = FLT_MIN_EXP - FLT_MANT_DIG; exponent < FLT_MAX_EXP; exponent++) {
        float power = ldexpf(1, exponent);
        assert_float_returns(power);
        assert_float_returns(nextafterf(power, 0));
        assert_float_returns(-nextafterf(power, INFINITY));
    }
    assert_double_returns(DBL_MAX);
    assert_float_returns(FLT_MAX);
}

static void random_bits_return(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (size_t i = rounds(); i > 0; i--) {
        uint64_t bits = next_random(&seed);
        double wide = 0;
        float narrow = 0;
        memcpy(&wide, &bits, sizeof wide);
        memcpy(&narrow, &bits, sizeof narrow);
        if (isfinite(wide))
            assert_double_returns(wide);
        if (isfinite(narrow))
            assert_float_returns(narrow);
        assert_double_returns((double)(bits >> bits % 64) / 1000);
    }
}

static void assert_rounds_correctly(const char *text)
{
    double wide = 0;
    float narrow = 0;
    assert_int_equal(hasa_parse_double(text, &wide), NUMBER_OK);
    assert_true(wide == strtod(text, NULL));
    float expected = strtof(text, NULL);
    if (hasa_parse_float(text, &narrow) == NUMBER_OK)
        assert_true(narrow == expected);
    else
        assert_true(expected == 0 || isinf(expected));
}

static void parsing_rounds_once_and_correctly(void **state)
{
    (void)state;
    char text[2048];
    uint64_t seed = 2;
    for (size_t i = rounds(); i > 0; i--) {
        uint64_t bits = next_random(&seed);
        snprintf(text, sizeof text, "%llue%d", (unsigned long long)(bits >> bits % 64),
                 (int)(next_random(&seed) % 80) - 50);
        assert_rounds_correctly(text);
        float below = (float)(bits >> 40) / 1024;
        snprintf(text, sizeof text, "%.14e", ((double)below + nextafterf(below, INFINITY)) / 2);
        assert_rounds_correctly(text);
    }
    assert_rounds_correctly("7.038531e-26");
    for (int last = 0; last < 2; last++) {
        snprintf(text, sizeof text, "9007199254740993.%01500d", last);
        assert_rounds_correctly(text);
        snprintf(text, sizeof text, "16777217%01500de-1500", last);
        assert_rounds_correctly(text);
    }
}

static void a_decimal_comma_locale_changes_nothing(void **state)
{
    test_run_ok("localedef -i de_DE -f ISO-8859-1 '%s/comma'", (const char *)*state);
    assert_int_equal(setenv("LOCPATH", *state, 1), 0);
    assert_non_null(setlocale(LC_ALL, "comma"));
    char text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%.1f", 1.5);
    assert_string_equal(text, "1,5");

    double wide = 0;
    float narrow = 0;
    assert_int_equal(hasa_parse_double("1.2345678901234567e-100", &wide), NUMBER_OK);
    assert_int_equal(hasa_parse_float("1.5e-30", &narrow), NUMBER_OK);
    assert_true(wide == 1.2345678901234567e-100 && narrow == 1.5e-30F);
    assert_int_equal(hasa_parse_double("1,5", &wide), NUMBER_MALFORMED);
    hasa_print_float(text, narrow);
    assert_string_equal(text, "1.5e-30");
    assert_non_null(setlocale(LC_ALL, "C"));
}

static void the_floating_point_mode_changes_nothing(void **state)
{
    (void)state;
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        fenv_t usual;
        fegetenv(&usual);
        fesetround(modes[i]);
#ifdef __SSE__
        _mm_setcsr(_mm_getcsr() | 0x8040); /* flush denormals to zero, as -ffast-math does */
#endif
        double doubles[3] = {0};
        float floats[3] = {0};
        bool all_read = !hasa_parse_double("0.1", &doubles[0]) && !hasa_parse_double("-5e-324", &doubles[1]) &&
                        !hasa_parse_float("0.7", &floats[0]) && !hasa_parse_float("-4e-45", &floats[1]);
        doubles[2] = hasa_widen_float(floats[1]);
        floats[2] = hasa_narrow_float(doubles[2]);
        fesetenv(&usual);
        assert_true(all_read);
        assert_memory_equal(doubles, ((const double[]){0.1, -5e-324, -0x3p-149}), sizeof doubles);
        assert_memory_equal(floats, ((const float[]){0.7F, -0x3p-149F, -0x3p-149F}), sizeof floats);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_print_as_people_write_them),
        cmocka_unit_test(powers_of_two_and_their_neighbours_return),
        cmocka_unit_test(random_bits_return),
        cmocka_unit_test(parsing_rounds_once_and_correctly),
        cmocka_unit_test(the_floating_point_mode_changes_nothing),
        test_in_folder(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
