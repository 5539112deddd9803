/* UTF-8, and what messages need to know about characters. */
#ifndef HASA_BASE_UNICODE_H
#define HASA_BASE_UNICODE_H

#include "base/arena.h"

#include <stdint.h>

enum { UTF8_LONGEST = 4, UTF16_HIGH = 0xD800, UTF16_LOW = 0xDC00 };

/* A code point, or a stray byte: one that starts no valid sequence, whose value is then the code. */
typedef struct Character {
    uint32_t code;
    uint8_t size; /* in bytes */
    bool stray;
} Character;

/* The first character of `length` bytes, which is at least 1. */
Character hasa_utf8_decode(const char *bytes, size_t length);
/* Gives the number of bytes written. */
size_t hasa_utf8_encode(char *bytes, uint32_t code);
/* The code point of a surrogate pair, or 0 if the units are no such pair. */
uint32_t hasa_utf16_join(uint32_t high, uint32_t low);

/* A space other than ASCII's. */
bool hasa_character_is_odd_space(Character character);
/* One that a terminal would obey, or show as nothing. */
bool hasa_character_is_hidden(Character character);
/* Terminal cells: 0, 1 or 2. */
size_t hasa_character_width(Character character);
/* Such as "a non-breaking space (U+00A0)" or "'$'". */
const char *hasa_character_name(Arena *arena, Character character);

static inline bool is_ascii_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline char ascii_lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static inline bool is_name_byte(char byte)
{
    return is_ascii_digit(byte) || byte == '_' || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z');
}

/* 0 to 15, or 16 for what is no hexadecimal digit. */
static inline uint32_t hex_digit_value(char byte)
{
    char lower = ascii_lower(byte);
    if (lower >= 'a' && lower <= 'f')
        return (uint32_t)(lower - 'a') + 10;
    return is_ascii_digit(byte) ? (uint32_t)(byte - '0') : 16;
}

static inline bool equals_ignoring_case(const char *text, const char *lower)
{
    for (; *lower; text++, lower++)
        if (ascii_lower(*text) != *lower)
            return false;
    return *text == '\0';
}

#endif
