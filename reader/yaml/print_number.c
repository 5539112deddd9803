/* Scales a number, and the two ends of the interval that rounds to it, by a power of ten in exact arithmetic. Then
 * drops digits for as long as the interval still holds an integer. */
#include "yaml/scalar.h"

#include "yaml/big_number.h"

#include <float.h>
#include <string.h>

enum { LOWEST_PLAIN = -4, HIGHEST_PLAIN = 15 };

/* `digits` times ten to the `exponent`. */
typedef struct Scientific {
    uint64_t digits;
    int32_t exponent;
} Scientific;

/* value * 2^twos * 10^tens, which must fit in 64 bits. */
static Floor scale(uint64_t value, int32_t twos, int32_t tens)
{
    Big big;
    big.limbs[0] = (uint32_t)value;
    big.limbs[1] = (uint32_t)(value >> LIMB_BITS);
    big.count = 2;
    return hasa_big_scale(&big, twos, tens);
}

/* floor(log10(2^twos)), for any exponent that a double has. */
static int32_t decimal_exponent(int32_t twos)
{
    enum { UNIT = 1 << 20, LOG10_OF_2 = 315653, OFFSET = 400 };
    return (twos * LOG10_OF_2 + OFFSET * UNIT) / UNIT - OFFSET;
}

/* For mantissa * 2^twos. Below a power of two the neighbour is half as far away: `narrow`. */
static Scientific shortest(uint64_t mantissa, int32_t twos, bool narrow)
{
    int32_t tens = 1 - decimal_exponent(twos - 2);
    Floor below = scale(4 * mantissa - (narrow ? 1 : 2), twos - 2, tens);
    Floor above = scale(4 * mantissa + 2, twos - 2, tens);
    Floor middle = scale(4 * mantissa, twos - 2, tens);
    bool owns_ends = mantissa % 2 == 0;
    uint64_t low = below.value + (below.inexact || !owns_ends);
    uint64_t high = above.value - (!above.inexact && !owns_ends);
    uint64_t dropped = 0;
    for (; (low + 9) / 10 <= high / 10; tens--) {
        low = (low + 9) / 10;
        high /= 10;
        middle.inexact = middle.inexact || dropped;
        dropped = middle.value % 10;
        middle.value /= 10;
    }
    uint64_t digits = middle.value + (dropped > 5 || (dropped == 5 && (middle.inexact || middle.value % 2)));
    if (digits > high)
        digits = high;
    return (Scientific){digits < low ? low : digits, -tens};
}

static int32_t count_digits(uint64_t value)
{
    int32_t count = 1;
    for (uint64_t limit = 10; value >= limit; limit *= 10)
        count++;
    return count;
}

/* Writes `count` digits, with zeros in front if need be, and a point before the last `decimals` of them. */
static char *put_digits(char *text, uint64_t digits, int32_t count, int32_t decimals)
{
    char *end = text + count + (decimals > 0);
    for (char *next = end; next > text; digits /= 10) {
        *--next = (char)('0' + digits % 10);
        if (--decimals == 0)
            *--next = '.';
    }
    return end;
}

static char *put_scientific(char *text, Scientific number)
{
    int32_t count = count_digits(number.digits);
    int32_t leading = number.exponent + count - 1;
    if (leading < LOWEST_PLAIN || leading > HIGHEST_PLAIN) {
        uint64_t size = (uint64_t)(leading < 0 ? -leading : leading);
        text = put_digits(text, number.digits, count, count - 1);
        *text++ = 'e';
        *text++ = leading < 0 ? '-' : '+';
        return put_digits(text, size, count_digits(size), 0);
    }
    if (number.exponent < 0)
        return put_digits(text, number.digits, leading < 0 ? count - leading : count, -number.exponent);
    return put_digits(put_digits(text, number.digits, count, 0), 0, number.exponent, 0);
}

static Scientific to_scientific(uint64_t fraction, int32_t biased, int32_t precision, int32_t max_exponent)
{
    if (biased == 0 && fraction == 0)
        return (Scientific){0, 0};
    uint64_t mantissa = biased ? fraction | UINT64_C(1) << (precision - 1) : fraction;
    int32_t twos = (biased ? biased : 1) + 2 - max_exponent - precision;
    bool whole = twos <= 0 && twos > -precision && (mantissa & ((UINT64_C(1) << -twos) - 1)) == 0;
    return whole ? (Scientific){mantissa >> -twos, 0} : shortest(mantissa, twos, fraction == 0 && biased > 1);
}

/* `precision` and `max_exponent` describe the format as <float.h> does. */
static size_t print_bits(char *text, uint64_t bits, int32_t precision, int32_t max_exponent)
{
    uint64_t fraction = bits & ((UINT64_C(1) << (precision - 1)) - 1);
    int32_t upper = (int32_t)(bits >> (precision - 1));
    int32_t biased = upper % (2 * max_exponent);
    bool finite = biased != 2 * max_exponent - 1;
    char *end = text;
    if (upper != biased && (finite || fraction == 0))
        *end++ = '-';
    if (finite) {
        end = put_scientific(end, to_scientific(fraction, biased, precision, max_exponent));
        *end = '\0';
        return (size_t)(end - text);
    }
    memcpy(end, fraction ? ".nan" : ".inf", sizeof ".inf");
    return strlen(text);
}

size_t hasa_print_float(char text[NUMBER_TEXT_SIZE], float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return print_bits(text, bits, FLT_MANT_DIG, FLT_MAX_EXP);
}

size_t hasa_print_double(char text[NUMBER_TEXT_SIZE], double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return print_bits(text, bits, DBL_MANT_DIG, DBL_MAX_EXP);
}
