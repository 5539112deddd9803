#include "yaml/source.h"

#include "base/unicode.h"

#include <string.h>

static void step(Cursor *cursor)
{
    const char *next = cursor->source->text + cursor->offset;
    bool ascii = (unsigned char)*next < 0x80;
    cursor->offset += ascii ? 1 : hasa_utf8_decode(next, cursor->source->length - cursor->offset).size;
    cursor->column++;
}

/* Moves to the start of the next line, if there is one at or before `limit`. */
static bool next_line(Cursor *cursor, size_t limit)
{
    const char *text = cursor->source->text;
    const char *end = cursor->offset < limit ? memchr(text + cursor->offset, '\n', limit - cursor->offset) : NULL;
    if (!end)
        return false;
    cursor->offset = (size_t)(end - text) + 1;
    cursor->line++;
    cursor->column = 0;
    return true;
}

size_t hasa_cursor_seek(Cursor *cursor, Location at)
{
    const Source *source = cursor->source;
    if (at.line <= cursor->line || (at.line == cursor->line + 1 && at.column <= cursor->column))
        *cursor = (Cursor){.source = source};
    while (cursor->line + 1 < at.line)
        if (!next_line(cursor, source->length))
            return source->length;
    while (cursor->column + 1 < at.column && cursor->offset < source->length && source->text[cursor->offset] != '\n')
        step(cursor);
    return cursor->offset;
}

Location hasa_cursor_locate(Cursor *cursor, size_t offset)
{
    while (cursor->offset < offset)
        if (!next_line(cursor, offset))
            break;
    while (cursor->offset < offset)
        step(cursor);
    return (Location){cursor->source, (uint32_t)cursor->line + 1, (uint32_t)cursor->column + 1, 1};
}
