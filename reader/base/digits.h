/* Integers in decimal, for paths where printf would take most of the time. */
#ifndef HASA_BASE_DIGITS_H
#define HASA_BASE_DIGITS_H

#include "base/text.h"

#include <stdint.h>

enum { MOST_DECIMAL_DIGITS = 20 };

/* Fills the end of `digits`, with no NUL, and gives the position of the first. */
static inline size_t hasa_spell_unsigned(char digits[MOST_DECIMAL_DIGITS], uint64_t number)
{
    size_t start = MOST_DECIMAL_DIGITS;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return start;
}

static inline void hasa_text_add_unsigned(Text *text, uint64_t number)
{
    char digits[MOST_DECIMAL_DIGITS];
    size_t start = hasa_spell_unsigned(digits, number);
    hasa_text_append(text, digits + start, sizeof digits - start);
}

static inline void hasa_text_add_signed(Text *text, int64_t number)
{
    if (number < 0)
        hasa_text_add_char(text, '-');
    hasa_text_add_unsigned(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

#endif
