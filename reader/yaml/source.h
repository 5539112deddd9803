/* A file's text, and places in it. */
#ifndef HASA_YAML_SOURCE_H
#define HASA_YAML_SOURCE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Source {
    const char *path; /* as messages print it */
    const char *text; /* lines end in \n; a byte that is not UTF-8, which is an error, counts as one column */
    size_t length;
} Source;

/* Lines and columns start at 1 and count code points. Line 0 means the whole file; a NULL source, no file. */
typedef struct Location {
    const Source *source;
    uint32_t line;
    uint32_t column;
    uint32_t width; /* columns to underline */
} Location;

/* Finds places in a source, in time that grows with the distance from the last one. Start one as
 * (Cursor){.source = source}. Its own line and column start at 0. */
typedef struct Cursor {
    const Source *source;
    size_t line;
    size_t column;
    size_t offset;
} Cursor;

/* The offset of the byte at a place, or of the end of its line if the line is shorter. */
size_t hasa_cursor_seek(Cursor *cursor, Location at);
/* The place of the byte at `offset`, which is not before the cursor. */
Location hasa_cursor_locate(Cursor *cursor, size_t offset);

#endif
