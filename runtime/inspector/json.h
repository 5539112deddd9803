/* Writes the inspector's replies. */
#ifndef HASA_INSPECTOR_JSON_H
#define HASA_INSPECTOR_JSON_H

#include "hasa.h"

/* Start one as all zero. `bytes` comes from malloc. Once memory has run out, `failed` is set and nothing is added. */
typedef struct HasaJson {
    char *bytes;
    size_t length, capacity;
    bool wants_comma;
    bool failed;
} HasaJson;

/* `key` is a literal that needs no escapes, or NULL for an item of a list. */

/* `bracket` is '{' or '[', and then '}' or ']'. */
void hasa_json_open(HasaJson *json, const char *key, char bracket);
void hasa_json_close(HasaJson *json, char bracket);
/* NULL is null. A byte that is not UTF-8 becomes U+FFFD. */
void hasa_json_string(HasaJson *json, const char *key, const char *text);
void hasa_json_count(HasaJson *json, const char *key, uint64_t count);
/* One that is not finite is null. */
void hasa_json_real(HasaJson *json, const char *key, double value);
void hasa_json_bool(HasaJson *json, const char *key, bool value);
/* A string such as "0x1f", as hasa_dump prints it; or null. */
void hasa_json_handle(HasaJson *json, const char *key, HasaEntity entity);

#endif
