/* What a template is rendered against: a tree like JSON's, in an arena. It borrows its keys and strings, and one
 * node may have several parents. */
#ifndef HASA_TEMPLATE_DATA_H
#define HASA_TEMPLATE_DATA_H

#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Data Data;

Data *hasa_data_object(Arena *arena);
Data *hasa_data_list(Arena *arena);
/* A NULL string is null, which is false in a section. So are "", 0 and an empty list. */
Data *hasa_data_string(Arena *arena, const char *string);
Data *hasa_data_bool(Arena *arena, bool value);
/* `text` is a number as JSON spells one. */
Data *hasa_data_number(Arena *arena, const char *text);

/* Each adds a key that the object does not have yet. A NULL value is null. */
void hasa_data_set(Data *object, const char *key, const Data *value);
void hasa_data_set_string(Data *object, const char *key, const char *string);
void hasa_data_set_bool(Data *object, const char *key, bool value);
void hasa_data_set_integer(Data *object, const char *key, int64_t value);
/* `text` is a number as JSON spells one, such as 0.5 or 18446744073709551615. */
void hasa_data_set_number(Data *object, const char *key, const char *text);
void hasa_data_set_null(Data *object, const char *key);
/* These two give the new, empty child. */
Data *hasa_data_set_object(Data *object, const char *key);
Data *hasa_data_set_list(Data *object, const char *key);

/* Makes room in an empty list or object for this many items or keys, so that it does not grow by steps. */
void hasa_data_reserve(Data *data, size_t count);
/* In a section over a list, every item also answers `first` and `last`. */
void hasa_data_push(Data *list, const Data *item);
void hasa_data_push_string(Data *list, const char *string);
Data *hasa_data_push_object(Data *list);
size_t hasa_data_count(const Data *list);

/* Appends the tree as indented JSON and a newline, with keys in the order they were set. */
void hasa_data_write_json(const Data *data, Text *out);
/* Appends a list or object as a JSON array that holds each distinct list and object once, the root last, and no '<'.
 * An entry is [KEYS, VALUE...]. [N] stands for entry N; KEYS is the list of an object's keys, or null for a list. */
void hasa_data_write_packed(const Data *data, Text *out);

#endif
