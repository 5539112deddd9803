#include "base/unicode.h"

typedef struct CodeRange {
    uint32_t first;
    uint32_t last;
} CodeRange;

static const CodeRange odd_spaces[] = {
    {0xA0, 0xA0}, {0x2000, 0x200B}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}};
static const CodeRange hidden[] = {{0, 0x1F},        {0x7F, 0x9F},     {0xAD, 0xAD},      {0x61C, 0x61C},
                                   {0x200B, 0x200F}, {0x2028, 0x202E}, {0x2060, 0x206F},  {0xFEFF, 0xFEFF},
                                   {0xFFF9, 0xFFFB}, {0xFFFE, 0xFFFF}, {0xE0000, 0xE007F}};
static const CodeRange combining[] = {{0x300, 0x36F},   {0x483, 0x489},   {0x591, 0x5BD},   {0x64B, 0x65F},
                                      {0xE31, 0xE31},   {0xE34, 0xE3A},   {0xE47, 0xE4E},   {0x1160, 0x11FF},
                                      {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x20D0, 0x20FF}, {0x3099, 0x309A},
                                      {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}};
static const CodeRange wide[] = {{0x1100, 0x115F},   {0x2614, 0x2615},   {0x26A1, 0x26A1},   {0x2705, 0x2705},
                                 {0x2728, 0x2728},   {0x274C, 0x274C},   {0x2B50, 0x2B50},   {0x2E80, 0x303E},
                                 {0x3041, 0xA4CF},   {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},
                                 {0xFF01, 0xFF60},   {0xFFE0, 0xFFE6},   {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF},
                                 {0x1F7E0, 0x1F7EB}, {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};

static const struct {
    CodeRange range;
    const char *name;
} names[] = {
    {{0, 0}, "a NUL character"},
    {{'\t', '\t'}, "a tab"},
    {{'\n', '\n'}, "a line break"},
    {{0, 0x1F}, "a control character"},
    {{0x7F, 0x9F}, "a control character"},
    {{0xA0, 0xA0}, "a non-breaking space"},
    {{0xAD, 0xAD}, "a soft hyphen"},
    {{0x2000, 0x200A}, "a typographic space"},
    {{0x200B, 0x200B}, "a zero-width space"},
    {{0x2010, 0x2015}, "a typographic dash"},
    {{0x2018, 0x201F}, "a smart quote"},
    {{0x2028, 0x2028}, "a line separator"},
    {{0x2029, 0x2029}, "a paragraph separator"},
    {{0x202F, 0x202F}, "a narrow non-breaking space"},
    {{0x205F, 0x205F}, "a typographic space"},
    {{0x2212, 0x2212}, "a Unicode minus sign"},
    {{0x3000, 0x3000}, "an ideographic space"},
    {{0xFEFF, 0xFEFF}, "a byte order mark"},
    {{0xFF01, 0xFF5E}, "a full-width character"},
};

static bool in_ranges(uint32_t code, const CodeRange *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return true;
    return false;
}

Character hasa_utf8_decode(const char *bytes, size_t length)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t first = (unsigned char)bytes[0];
    Character single = {.code = first, .size = 1, .stray = first >= 0x80};
    if (first < 0xC0 || first >= 0xF8)
        return single;
    uint8_t size = (uint8_t)(2 + (first >= 0xE0) + (first >= 0xF0));
    uint32_t code = first & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (i >= length || ((unsigned char)bytes[i] & 0xC0U) != 0x80)
            return single;
        code = code << 6 | ((unsigned char)bytes[i] & 0x3FU);
    }
    if (code < smallest[size] || code > 0x10FFFF || (code & ~0x7FFU) == UTF16_HIGH)
        return single;
    return (Character){.code = code, .size = size};
}

size_t hasa_utf8_encode(char *bytes, uint32_t code)
{
    static const uint32_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80U | (code & 0x3FU));
    bytes[0] = (char)(lead[size] | code);
    return size;
}

uint32_t hasa_utf16_join(uint32_t high, uint32_t low)
{
    if ((high & ~0x3FFU) != UTF16_HIGH || (low & ~0x3FFU) != UTF16_LOW)
        return 0;
    return 0x10000 + ((high & 0x3FFU) << 10 | (low & 0x3FFU));
}

bool hasa_character_is_odd_space(Character character)
{
    return !character.stray && in_ranges(character.code, odd_spaces, COUNT_OF(odd_spaces));
}

bool hasa_character_is_hidden(Character character)
{
    return character.stray || in_ranges(character.code, hidden, COUNT_OF(hidden));
}

size_t hasa_character_width(Character character)
{
    if (in_ranges(character.code, combining, COUNT_OF(combining)))
        return 0;
    return in_ranges(character.code, wide, COUNT_OF(wide)) ? 2 : 1;
}

const char *hasa_character_name(Arena *arena, Character character)
{
    unsigned code = character.code;
    if (character.stray)
        return hasa_arena_format(arena, "the byte 0x%02X", code);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (in_ranges(code, &names[i].range, 1))
            return hasa_arena_format(arena, "%s (U+%04X)", names[i].name, code);
    if (hasa_character_is_hidden(character))
        return hasa_arena_format(arena, "an invisible character (U+%04X)", code);
    if (code < 0x80)
        return code == ' ' ? "a space" : hasa_arena_format(arena, "'%c'", (char)code);
    char bytes[UTF8_LONGEST + 1] = {0};
    hasa_utf8_encode(bytes, code);
    return hasa_arena_format(arena, "'%s' (U+%04X)", bytes, code);
}
