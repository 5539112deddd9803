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

/* An interval's two ends and its middle. */
typedef struct Interval {
    Floor below, middle, above;
} Interval;

/* value * factor / 2^shift, which must fit in 64 bits, for a shift from 1 to 63. */
static inline Floor scale_in_two_words(uint64_t value, uint64_t factor, int32_t shift)
{
    const uint64_t half = UINT32_MAX;
    uint64_t low = value * factor;
    uint64_t cross = (value >> 32) * (factor & half) + ((value & half) * (factor & half) >> 32);
    uint64_t high =
        (value >> 32) * (factor >> 32) + (cross >> 32) + (((value & half) * (factor >> 32) + (cross & half)) >> 32);
    return (Floor){high << (64 - shift) | low >> shift, low << (64 - shift) != 0};
}

static uint64_t power_of_five(int32_t exponent)
{
    uint64_t power = 1;
    for (uint64_t square = 5; exponent; exponent >>= 1, square *= square)
        power *= exponent & 1 ? square : 1;
    return power;
}

/* Numbers of everyday size need no Big. */
static Interval scale_interval(uint64_t below, uint64_t middle, uint64_t above, int32_t twos, int32_t tens)
{
    enum { MOST_FIVES = 27 };
    int32_t shift = -twos - tens;
    if (tens < 0 || tens > MOST_FIVES || shift < 1 || shift > 63)
        return (Interval){scale(below, twos, tens), scale(middle, twos, tens), scale(above, twos, tens)};
    uint64_t factor = power_of_five(tens);
    return (Interval){scale_in_two_words(below, factor, shift), scale_in_two_words(middle, factor, shift),
                      scale_in_two_words(above, factor, shift)};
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
    Interval interval = scale_interval(4 * mantissa - (narrow ? 1 : 2), 4 * mantissa, 4 * mantissa + 2, twos - 2, tens);
    Floor below = interval.below, middle = interval.middle, above = interval.above;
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
    char *end = text + count + (decimals > 0), *next = end;
    for (; decimals > 0 && next > end - decimals; digits /= 10)
        *--next = (char)('0' + digits % 10);
    if (decimals > 0)
        *--next = '.';
    for (; next > text; digits /= 10)
        *--next = (char)('0' + digits % 10);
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
