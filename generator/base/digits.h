/* Integers in decimal, for paths where printf would take most of the time. */
#ifndef HASA_BASE_DIGITS_H
#define HASA_BASE_DIGITS_H

#include "base/text.h"

#include <stdint.h>

static inline void hasa_text_add_unsigned(Text *text, uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    hasa_text_append(text, digits + start, sizeof digits - start);
}

static inline void hasa_text_add_signed(Text *text, int64_t number)
{
    if (number < 0)
        hasa_text_add_char(text, '-');
    hasa_text_add_unsigned(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

#endif
