/* A file's text, and places in it. */
#ifndef HASA_YAML_SOURCE_H
#define HASA_YAML_SOURCE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Source {
    const char *path; /* as messages print it */
    const char *text; /* UTF-8 */
    size_t length;
} Source;

/* Lines and columns start at 1 and count code points. Line 0 means the whole file; a NULL source, no file. */
typedef struct Location {
    const Source *source;
    uint32_t line;
    uint32_t column;
    uint32_t width; /* columns to underline */
} Location;

#endif
