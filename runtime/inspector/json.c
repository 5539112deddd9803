#include "inspector/json.h"

#include "base/unicode.h"
#include "yaml/scalar.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4096 };

static void append(HasaJson *json, const char *bytes, size_t length)
{
    if (!json->failed && json->capacity - json->length <= length) {
        size_t capacity = FIRST_CAPACITY + 2 * (json->length + length);
        char *grown = realloc(json->bytes, capacity);
        json->failed = !grown;
        if (grown) {
            json->bytes = grown;
            json->capacity = capacity;
        }
    }
    if (json->failed)
        return;
    memcpy(json->bytes + json->length, bytes, length);
    json->length += length;
}

static void add(HasaJson *json, const char *text)
{
    append(json, text, strlen(text));
}

static void start_value(HasaJson *json, const char *key, const char *text)
{
    add(json, json->wants_comma ? "," : "");
    if (key) {
        add(json, "\"");
        add(json, key);
        add(json, "\":");
    }
    add(json, text);
    json->wants_comma = true;
}

void hasa_json_open(HasaJson *json, const char *key, char bracket)
{
    start_value(json, key, (char[]){bracket, '\0'});
    json->wants_comma = false;
}

void hasa_json_close(HasaJson *json, char bracket)
{
    append(json, &bracket, 1);
    json->wants_comma = true;
}

void hasa_json_string(HasaJson *json, const char *key, const char *text)
{
    start_value(json, key, text ? "\"" : "null");
    if (!text)
        return;
    const char *end = text + strlen(text), *plain = text;
    while (text < end) {
        Character character = hasa_utf8_decode(text, (size_t)(end - text));
        if (character.stray || character.code < ' ' || *text == '"' || *text == '\\') {
            char escape[NUMBER_TEXT_SIZE];
            snprintf(escape, sizeof escape, "\\u%04x", character.stray ? 0xFFFDU : (unsigned)character.code);
            append(json, plain, (size_t)(text - plain));
            add(json, escape);
            plain = text + character.size;
        }
        text += character.size;
    }
    append(json, plain, (size_t)(end - plain));
    add(json, "\"");
}

void hasa_json_count(HasaJson *json, const char *key, uint64_t count)
{
    char text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%" PRIu64, count);
    start_value(json, key, text);
}

void hasa_json_real(HasaJson *json, const char *key, double value)
{
    char text[NUMBER_TEXT_SIZE] = "null";
    if (isfinite(value))
        hasa_print_double(text, value);
    start_value(json, key, text);
}

void hasa_json_bool(HasaJson *json, const char *key, bool value)
{
    start_value(json, key, value ? "true" : "false");
}

void hasa_json_handle(HasaJson *json, const char *key, HasaEntity entity)
{
    char text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "\"0x%" PRIx64 "\"", entity.bits);
    start_value(json, key, hasa_is_null(entity) ? "null" : text);
}
