/* Copies an event's strings and lists, so that it depends on no other memory. */
#ifndef HASA_EVENTS_EVENT_VALUES_H
#define HASA_EVENTS_EVENT_VALUES_H

#include "values/fields.h"

enum { HASA_MAX_EVENT_SIZE = 64 << 20 };

/* Adds to *size enough bytes for the strings and lists in a record. False if that passes HASA_MAX_EVENT_SIZE, or the
 * lists lie too deep in each other. The other function takes only a record that has passed this. */
bool hasa_measure_event_values(const HasaShape *shape, const void *record, size_t *size);
/* Copies a record's strings and lists to `memory`, and points the record at the copies. */
void hasa_copy_event_values(const HasaShape *shape, void *record, unsigned char *memory);

#endif
