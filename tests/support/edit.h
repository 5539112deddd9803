/* Makes edited versions of a schema. */
#ifndef HASA_TESTS_SNAPSHOT_EDIT_H
#define HASA_TESTS_SNAPSHOT_EDIT_H

#include "support/files.h"
#include "support/test.h"

#include <stdio.h>

/* Frees `text`, and gives it with each `from` replaced. There must be one. */
static inline char *replaced(char *text, const char *from, const char *to)
{
    size_t size = strlen(text) * (strlen(to) + 1) + 1, length = 0;
    char *result = malloc(size);
    assert_non_null(result);
    assert_contains(text, from);
    const char *rest = text;
    for (const char *found; (found = strstr(rest, from)); rest = found + strlen(from))
        length += (size_t)snprintf(result + length, size - length, "%.*s%s", (int)(found - rest), rest, to);
    snprintf(result + length, size - length, "%s", rest);
    free(text);
    return result;
}

static inline void edit_file(const char *path, const char *from, const char *to)
{
    char *text = replaced(test_read_file(path, NULL), from, to);
    test_write_file(path, text);
    free(text);
}

#endif
