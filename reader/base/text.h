/* A string that grows in an arena. */
#ifndef HASA_BASE_TEXT_H
#define HASA_BASE_TEXT_H

#include "base/arena.h"

/* Start one as (Text){.arena = arena}. */
typedef struct Text {
    Arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void hasa_text_append(Text *text, const char *bytes, size_t length);
void hasa_text_add(Text *text, const char *string);
void hasa_text_add_char(Text *text, char character);
/* The text so far, NUL-terminated. Adding more may change it. */
const char *hasa_text_string(const Text *text);

#endif
