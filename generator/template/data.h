/* What a template is rendered against: a tree like JSON's, in an arena. It borrows its keys and strings, and one
 * node may have several parents. */
#ifndef HASA_TEMPLATE_DATA_H
#define HASA_TEMPLATE_DATA_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Data Data;

Data *hasa_data_object(Arena *arena);
Data *hasa_data_list(Arena *arena);
/* A NULL string is null, which is false in a section. So is "". */
Data *hasa_data_string(Arena *arena, const char *string);

/* Each adds a key that the object does not have yet. */
void hasa_data_set(Data *object, const char *key, const Data *value);
void hasa_data_set_string(Data *object, const char *key, const char *string);
void hasa_data_set_bool(Data *object, const char *key, bool value);
void hasa_data_set_integer(Data *object, const char *key, int64_t value);
/* These two give the new, empty child. */
Data *hasa_data_set_object(Data *object, const char *key);
Data *hasa_data_set_list(Data *object, const char *key);

/* In a section over a list, every item also answers `first` and `last`. */
void hasa_data_push(Data *list, const Data *item);
Data *hasa_data_push_object(Data *list);
size_t hasa_data_count(const Data *list);

#endif
