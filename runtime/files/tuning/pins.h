/* What a value's pin is measured against: its record's own defaults. */
#ifndef HASA_FILES_PINS_H
#define HASA_FILES_PINS_H

#include "pins/pins.h"

/* follow.c. In these, `record` gives the entity, part and component. */

/* A record's own defaults. A slot's component has the type's values if it is the one that the slot starts with. */
const void *hasa_defaults_of(const HasaWorld *world, const HasaSchema *schema, Pin record);
/* Whether a field has a pinned value that equals its default, and so would look untouched without the pin. */
bool hasa_needs_pin(const HasaWorld *world, Pin record, const HasaField *field, const void *values);

#endif
