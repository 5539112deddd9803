#include "yaml/number.h"

#include "base/unicode.h"
#include "yaml/big_number.h"

#include <float.h>
#include <string.h>

/* No rounding depends on more than 768 digits, beyond whether any later one is not zero. */
enum { MOST_DIGITS = 800 };

#define HUGE_EXPONENT INT64_C(100000000000)

/* The integer that `digits` spell, times ten to the `exponent`. They neither start nor end with a zero. */
typedef struct Decimal {
    bool negative;
    bool infinite;
    bool grouped;
    size_t count;
    int64_t exponent;
    char digits[MOST_DIGITS];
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

static int32_t bit_length(uint64_t value)
{
    int32_t length = 0;
    for (int32_t step = 32; step > 0; step /= 2) {
        if (value >> step) {
            value >>= step;
            length += step;
        }
    }
    return length + (int32_t)value;
}

/* The magnitude times 2^*twos, which has about 60 bits. */
static Floor scale_to_fit(const Decimal *number, int32_t *twos)
{
    enum { WANTED_BITS = 60, LOG2_OF_10 = 217706, UNIT = 1 << 16 };
    Big big;
    big.count = 0;
    for (size_t i = 0; i < number->count; i++)
        hasa_big_multiply(&big, 10, (uint32_t)(number->digits[i] - '0'));
    int32_t bits = (int32_t)(big.count - 1) * LIMB_BITS + bit_length(big.limbs[big.count - 1]);
    *twos = WANTED_BITS - bits - (int32_t)(number->exponent * LOG2_OF_10 / UNIT);
    return hasa_big_scale(&big, *twos, (int32_t)number->exponent);
}

/* The bits of the nearest real, without its sign. Ties go to the even one. `precision` and `max_exponent` describe the
 * format as <float.h> does. */
static NumberStatus round_to_format(const Decimal *number, int32_t precision, int32_t max_exponent, uint64_t *bits)
{
    enum { MOST_PLACES = 310, FEWEST_PLACES = -325, WORD_BITS = 64 };
    const uint64_t infinity = (uint64_t)(2 * max_exponent - 1) << (precision - 1);
    *bits = number->infinite ? infinity : 0;
    if (number->count == 0)
        return NUMBER_OK;
    int64_t places = (int64_t)number->count + number->exponent;
    if (places > MOST_PLACES || places < FEWEST_PLACES)
        return places > 0 ? NUMBER_TOO_LARGE : NUMBER_TOO_SMALL;

    int32_t twos = 0;
    Floor scaled = scale_to_fit(number, &twos);
    int32_t length = bit_length(scaled.value);
    int32_t biased = length - twos + max_exponent - 2;
    int32_t dropped = length - precision + (biased < 1 ? 1 - biased : 0);
    if (dropped >= WORD_BITS || biased >= 2 * max_exponent)
        return biased < 1 ? NUMBER_TOO_SMALL : NUMBER_TOO_LARGE;
    uint64_t mantissa = scaled.value >> dropped;
    uint64_t half = UINT64_C(1) << (dropped - 1);
    uint64_t rest = scaled.value & (2 * half - 1);
    mantissa += rest > half || (rest == half && (scaled.inexact || mantissa % 2));
    /* The mantissa's leading bit, and any carry out of it, add to the exponent. */
    *bits = ((uint64_t)(biased < 1 ? 0 : biased - 1) << (precision - 1)) + mantissa;
    return *bits == 0 ? NUMBER_TOO_SMALL : *bits >= infinity ? NUMBER_TOO_LARGE : NUMBER_OK;
}

static NumberStatus parse_real(const char *text, int32_t precision, int32_t max_exponent, uint64_t *bits)
{
    Decimal number;
    NumberStatus status = scan(text, &number);
    if (status == NUMBER_OK)
        status = round_to_format(&number, precision, max_exponent, bits);
    if (number.negative)
        *bits |= (uint64_t)(2 * max_exponent) << (precision - 1);
    return status;
}

NumberStatus hasa_parse_double(const char *text, double *value)
{
    uint64_t bits = 0;
    NumberStatus status = parse_real(text, DBL_MANT_DIG, DBL_MAX_EXP, &bits);
    memcpy(value, &bits, sizeof *value);
    return status;
}

NumberStatus hasa_parse_float(const char *text, float *value)
{
    uint64_t bits = 0;
    NumberStatus status = parse_real(text, FLT_MANT_DIG, FLT_MAX_EXP, &bits);
    memcpy(value, &(uint32_t){(uint32_t)bits}, sizeof *value);
    return status;
}

/* A denormal float is a whole number of these, and as a double it is normal: so it is scaled exactly in any mode. */
#define SMALLEST_FLOAT 0x1p-149

double hasa_widen_float(float value)
{
    const uint32_t sign = UINT32_C(1) << 31, first_normal = UINT32_C(1) << (FLT_MANT_DIG - 1);
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    uint32_t units = bits & ~sign;
    if (units == 0 || units >= first_normal)
        return value;
    return (bits & sign ? -SMALLEST_FLOAT : SMALLEST_FLOAT) * units;
}

float hasa_narrow_float(double value)
{
    bool is_denormal = value != 0 && value > -0x1p-126 && value < 0x1p-126;
    if (!is_denormal)
        return (float)value;
    uint32_t bits = (uint32_t)((value < 0 ? -value : value) / SMALLEST_FLOAT) | (uint32_t)(value < 0) << 31;
    float narrow = 0;
    memcpy(&narrow, &bits, sizeof narrow);
    return narrow;
}
