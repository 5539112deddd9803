#include "yaml/excerpt.h"

#include "base/unicode.h"

#include <string.h>

/* The first three count characters. */
enum { WINDOW = 120, CONTEXT = 60, LEAST_AFTER = 20, TAB_STOP = 4 };

/* Gives the cells that it took. */
static size_t add_character(Text *out, const char *bytes, Character character)
{
    if (!hasa_character_is_hidden(character)) {
        hasa_text_append(out, bytes, character.size);
        return hasa_character_width(character);
    }
    const char *spelled = "\\n";
    if (character.code != '\n')
        spelled = hasa_arena_format(out->arena, character.stray ? "<%02X>" : "<U+%04X>", (unsigned)character.code);
    hasa_text_add(out, spelled);
    return strlen(spelled);
}

void hasa_add_visibly(Text *out, const char *string)
{
    for (const char *end = string + strlen(string); string < end;) {
        Character character = hasa_utf8_decode(string, (size_t)(end - string));
        add_character(out, string, character);
        string += character.size;
    }
}

static size_t add_repeated(Text *out, char character, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hasa_text_add_char(out, character);
    return count;
}

/* The cells before the caret, and those under it and its tail. */
typedef struct Underline {
    size_t indent;
    size_t length;
} Underline;

static Underline add_window(Text *out, Cursor *cursor, Location at)
{
    Location first = at;
    first.column = at.column > WINDOW - LEAST_AFTER ? at.column - CONTEXT : 1;
    if (cursor->source != at.source)
        *cursor = (Cursor){.source = at.source};
    const char *next = at.source->text + hasa_cursor_seek(cursor, first);
    const char *end = at.source->text + at.source->length;
    Underline underline = {.indent = first.column > 1 ? add_repeated(out, '.', 3) : 0};
    size_t cells = underline.indent;
    for (uint32_t column = first.column; next < end && *next != '\n'; column++) {
        if (column - first.column == WINDOW) {
            hasa_text_add(out, "...");
            break;
        }
        Character character = hasa_utf8_decode(next, (size_t)(end - next));
        size_t width =
            *next == '\t' ? add_repeated(out, ' ', TAB_STOP - cells % TAB_STOP) : add_character(out, next, character);
        if (column < at.column)
            underline.indent += width;
        else if (column - at.column < at.width)
            underline.length += width;
        cells += width;
        next += character.size;
    }
    return underline;
}

void hasa_add_excerpt(Text *out, Cursor *cursor, Location at, const char *paint, const char *reset)
{
    const char *number = hasa_arena_format(out->arena, "%5lu", (unsigned long)at.line);
    hasa_text_add(out, number);
    hasa_text_add(out, " | ");
    Underline underline = add_window(out, cursor, at);
    hasa_text_add_char(out, '\n');
    add_repeated(out, ' ', strlen(number));
    hasa_text_add(out, " | ");
    add_repeated(out, ' ', underline.indent);
    hasa_text_add(out, paint);
    hasa_text_add_char(out, '^');
    add_repeated(out, '~', underline.length ? underline.length - 1 : 0);
    hasa_text_add(out, reset);
    hasa_text_add_char(out, '\n');
}
