#include "yaml/number.h"

#include "base/unicode.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* No rounding depends on more than 768 digits, beyond whether any later one is not zero. */
enum { MOST_DIGITS = 800, EXPONENT_ROOM = 24, EXACT_DIGITS = 15, EXACT_POWER = 22 };

#define HUGE_EXPONENT INT64_C(100000000000)

/* The integer that `digits` spell, times ten to the `exponent`. They neither start nor end with a zero. */
typedef struct Decimal {
    bool negative;
    bool infinite;
    bool grouped;
    size_t count;
    int64_t exponent;
    char digits[MOST_DIGITS + EXPONENT_ROOM];
} Decimal;

/* Steps over a digit, and over an underscore between it and the next. */
static const char *after_digit(const char *text, uint32_t base)
{
    return text + (text[1] == '_' && hex_digit_value(text[2]) < base ? 2 : 1);
}

static const char *scan_digits(const char *text, bool fraction, Decimal *number)
{
    for (; is_ascii_digit(*text); text = after_digit(text, 10)) {
        number->exponent -= fraction;
        if (number->count == MOST_DIGITS) {
            number->exponent++;
            if (*text != '0')
                number->digits[MOST_DIGITS - 1] = '1';
        } else if (number->count || *text != '0') {
            number->digits[number->count++] = *text;
        }
    }
    return text;
}

/* Gives `text` back if no exponent is there. */
static const char *scan_exponent(const char *text, Decimal *number)
{
    if (ascii_lower(*text) != 'e')
        return text;
    const char *next = text + (text[1] == '-' || text[1] == '+' ? 2 : 1);
    if (!is_ascii_digit(*next))
        return text;
    int64_t exponent = 0;
    for (; is_ascii_digit(*next); next++)
        if (exponent < HUGE_EXPONENT)
            exponent = exponent * 10 + (*next - '0');
    number->exponent += text[1] == '-' ? -exponent : exponent;
    return next;
}

static bool is_integer_suffix(const char *text)
{
    static const char *const suffixes[] = {"", "u", "l", "ul", "ll", "ull"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (equals_ignoring_case(text, suffixes[i]))
            return true;
    return false;
}

static NumberStatus scan_decimal(const char *text, Decimal *number)
{
    const char *point = scan_digits(text, false, number);
    const char *end = *point == '.' ? scan_digits(point + 1, true, number) : point;
    if (point == text && end - point < 2)
        return NUMBER_MALFORMED;
    number->grouped = end - point == 4 && !*end && point - text <= 3 && *text != '0' && point != text;
    end = scan_exponent(end, number);
    if (!equals_ignoring_case(end, "f") && !is_integer_suffix(end))
        return NUMBER_MALFORMED;
    return end == point && *text == '0' && point - text > 1 && number->count ? NUMBER_LEADING_ZERO : NUMBER_OK;
}

static NumberStatus scan_in_base(const char *text, uint32_t base, Decimal *number)
{
    if (hex_digit_value(*text) >= base)
        return NUMBER_MALFORMED;
    uint64_t value = 0;
    bool overflow = false;
    for (; hex_digit_value(*text) < base; text = after_digit(text, base)) {
        overflow = overflow || value > (UINT64_MAX - hex_digit_value(*text)) / base;
        value = value * base + hex_digit_value(*text);
    }
    if (!is_integer_suffix(text))
        return NUMBER_MALFORMED;
    for (uint64_t rest = value; rest; rest /= 10)
        number->count++;
    for (size_t i = number->count; i-- > 0; value /= 10)
        number->digits[i] = (char)('0' + value % 10);
    return overflow ? NUMBER_TOO_LARGE : NUMBER_OK;
}

static NumberStatus scan_word(const char *text, Decimal *number)
{
    if (equals_ignoring_case(text, "nan"))
        return NUMBER_NAN;
    number->infinite = equals_ignoring_case(text, "inf") || equals_ignoring_case(text, "infinity");
    return number->infinite ? NUMBER_OK : NUMBER_MALFORMED;
}

static uint32_t base_of(const char *text)
{
    switch (text[0] == '0' ? ascii_lower(text[1]) : 0) {
    case 'x':
        return 16;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 10;
    }
}

static NumberStatus scan(const char *text, Decimal *number)
{
    number->negative = *text == '-';
    number->infinite = number->grouped = false;
    number->count = 0;
    number->exponent = 0;
    text += *text == '-' || *text == '+';
    if (!is_ascii_digit(text[*text == '.']))
        return scan_word(text + (*text == '.'), number);
    uint32_t base = base_of(text);
    NumberStatus status = base == 10 ? scan_decimal(text, number) : scan_in_base(text + 2, base, number);
    for (; number->count && number->digits[number->count - 1] == '0'; number->count--)
        number->exponent++;
    return status;
}

NumberStatus hasa_parse_integer(const char *text, Integer *value)
{
    Decimal number;
    NumberStatus status = scan(text, &number);
    *value = (Integer){.negative = number.negative};
    if (status != NUMBER_OK || number.infinite)
        return number.infinite ? NUMBER_TOO_LARGE : status;
    if (number.count == 0)
        return NUMBER_OK;
    if (number.exponent < 0 || number.grouped)
        return number.exponent < 0 ? NUMBER_FRACTION : NUMBER_GROUPED;
    for (uint64_t i = 0; i < number.count + (uint64_t)number.exponent; i++) {
        uint64_t digit = i < number.count ? (uint64_t)(number.digits[i] - '0') : 0;
        if (value->magnitude > (UINT64_MAX - digit) / 10)
            return NUMBER_TOO_LARGE;
        value->magnitude = value->magnitude * 10 + digit;
    }
    return NUMBER_OK;
}

/* Where the digits and the power of ten are both exact as doubles, one operation rounds correctly. */
static bool convert_quickly(const Decimal *number, double *magnitude)
{
    static const double powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number->count == 0) {
        *magnitude = number->infinite ? HUGE_VAL : 0;
        return true;
    }
    if (FLT_EVAL_METHOD != 0 || number->count > EXACT_DIGITS || number->exponent < -EXACT_POWER ||
        number->exponent > EXACT_POWER)
        return false;
    int64_t whole = 0;
    for (size_t i = 0; i < number->count; i++)
        whole = whole * 10 + (number->digits[i] - '0');
    *magnitude =
        number->exponent < 0 ? (double)whole / powers[-number->exponent] : (double)whole * powers[number->exponent];
    return true;
}

/* The magnitude for strtod, with no decimal point, which is all that a locale changes. */
static const char *without_point(Decimal *number)
{
    enum { FAR_EXPONENT = 9999 };
    int64_t exponent = number->exponent < 0 ? -number->exponent : number->exponent;
    if (exponent > FAR_EXPONENT)
        exponent = FAR_EXPONENT;
    char *next = number->digits + number->count;
    *next++ = 'e';
    *next++ = number->exponent < 0 ? '-' : '+';
    for (int64_t unit = 1000; unit; unit /= 10)
        *next++ = (char)('0' + exponent / unit % 10);
    *next = '\0';
    return number->digits;
}

static NumberStatus check_range(const Decimal *number, double magnitude)
{
    if (number->count && magnitude == 0)
        return NUMBER_TOO_SMALL;
    return number->count && magnitude > DBL_MAX ? NUMBER_TOO_LARGE : NUMBER_OK;
}

NumberStatus hasa_parse_double(const char *text, double *value)
{
    Decimal number;
    NumberStatus status = scan(text, &number);
    if (status != NUMBER_OK)
        return status;
    double magnitude = 0;
    if (!convert_quickly(&number, &magnitude))
        magnitude = strtod(without_point(&number), NULL);
    *value = number.negative ? -magnitude : magnitude;
    return check_range(&number, magnitude);
}

/* Rounding twice goes wrong only where the first rounding lands midway between two floats. */
static bool is_between_floats(double value)
{
    const uint64_t half = UINT64_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits & (2 * half - 1)) == half;
}

NumberStatus hasa_parse_float(const char *text, float *value)
{
    Decimal number;
    NumberStatus status = scan(text, &number);
    if (status != NUMBER_OK)
        return status;
    double wide = 0;
    bool quick = convert_quickly(&number, &wide) && !is_between_floats(wide);
    float magnitude = quick ? (float)wide : strtof(without_point(&number), NULL);
    *value = number.negative ? -magnitude : magnitude;
    return check_range(&number, magnitude);
}
