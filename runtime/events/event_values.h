/* What an event needs of its fields: a copy that depends on no other memory, and a hash to match it by. */
#ifndef HASA_EVENTS_EVENT_VALUES_H
#define HASA_EVENTS_EVENT_VALUES_H

#include "values/fields.h"

enum { HASA_MAX_EVENT_SIZE = 64 << 20 };

/* Adds to *size enough bytes for the strings and lists in a record. False if that passes HASA_MAX_EVENT_SIZE, or the
 * lists lie too deep in each other. The other two functions take only a record that has passed this. */
bool hasa_measure_event_values(const HasaShape *shape, const void *record, size_t *size);
/* Copies a record's strings and lists to `memory`, and points the record at the copies. */
void hasa_copy_event_values(const HasaShape *shape, void *record, unsigned char *memory);
/* Equal for records that are equal but for their local fields. */
uint64_t hasa_hash_event(const HasaShape *shape, const void *record, uint64_t seed);

#endif
