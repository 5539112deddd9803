#include "base/text.h"

#include <string.h>

enum { FIRST_CAPACITY = 32 };

static void append_many(Text *text, const char *bytes, size_t length)
{
    if (text->capacity - text->length <= length) {
        size_t capacity = 2 * text->capacity + length + FIRST_CAPACITY;
        char *grown = ARENA_ARRAY(text->arena, char, capacity);
        if (text->length)
            memcpy(grown, text->bytes, text->length);
        text->bytes = grown;
        text->capacity = capacity;
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

/* Most calls add one byte for which there is room. */
void hasa_text_append(Text *text, const char *bytes, size_t length)
{
    if (length == 1 && text->capacity - text->length > 1) {
        char *end = text->bytes + text->length++;
        end[0] = *bytes;
        end[1] = '\0';
    } else if (length > 0) {
        append_many(text, bytes, length);
    }
}

void hasa_text_add(Text *text, const char *string)
{
    hasa_text_append(text, string, strlen(string));
}

void hasa_text_add_char(Text *text, char character)
{
    hasa_text_append(text, &character, 1);
}

const char *hasa_text_string(const Text *text)
{
    return text->length ? text->bytes : "";
}
