#include "yaml/input.h"

#include <string.h>

/* A size of 1 means UTF-8. */
typedef struct Encoding {
    size_t unit_size;
    bool big_endian;
} Encoding;

/* Without a byte order mark, the zeros around a first character in ASCII tell. */
static Encoding detect(const char *bytes, size_t length)
{
    if (length >= 4 && !bytes[2] && !bytes[3] && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])))
        return (Encoding){4, false};
    if (length >= 4 && !bytes[0] && !bytes[1] && bytes[3])
        return (Encoding){4, true};
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])))
        return (Encoding){2, false};
    if (length >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1])))
        return (Encoding){2, true};
    return (Encoding){1, false};
}

static uint32_t unit_at(const char *bytes, Encoding encoding)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.unit_size; i++)
        unit = unit << 8 | (unsigned char)bytes[encoding.big_endian ? i : encoding.unit_size - 1 - i];
    return unit;
}

/* Converts up to the first fault, and gives whether there was none. */
static bool convert(Text *out, const char *bytes, size_t length, Encoding encoding)
{
    size_t size = encoding.unit_size;
    size_t at = 0;
    for (; at + size <= length; at += size) {
        uint32_t code = unit_at(bytes + at, encoding);
        if ((code & ~0x7FFU) == UTF16_HIGH) {
            at += size;
            code = at + size <= length ? hasa_utf16_join(code, unit_at(bytes + at, encoding)) : 0;
            if (!code)
                return false;
        }
        if (code > 0x10FFFF)
            return false;
        out->length += hasa_utf8_encode(out->bytes + out->length, code);
    }
    return at == length;
}

static size_t unify_line_breaks(char *text, size_t length)
{
    char *to = memchr(text, '\r', length);
    if (!to)
        return length;
    for (const char *from = to; from < text + length; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from + 1 == text + length || from[1] != '\n')
            *to++ = '\n';
    }
    return (size_t)(to - text);
}

bool hasa_decode(Diagnostics *diagnostics, Arena *arena, Source *source, char *bytes, size_t length)
{
    Encoding encoding = detect(bytes, length);
    bool whole = true;
    if (encoding.unit_size > 1) {
        Text converted = {.bytes = ARENA_ARRAY(arena, char, length + length / 2 + 1)};
        whole = convert(&converted, bytes, length, encoding);
        bytes = converted.bytes;
        length = converted.length;
    }
    for (; length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0; length -= 3)
        bytes += 3;
    source->text = bytes;
    source->length = unify_line_breaks(bytes, length);
    bytes[source->length] = '\0';
    if (!whole)
        hasa_error(diagnostics, hasa_cursor_locate(&(Cursor){.source = source}, source->length),
                   "the file starts as UTF-%d, but is cut short or damaged here; save it as UTF-8",
                   encoding.unit_size == 2 ? 16 : 32);
    return whole;
}
