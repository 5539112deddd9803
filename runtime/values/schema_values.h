/* Every value that a schema gives, and so all that tuning or a mod can change. */
#ifndef HASA_SCHEMA_VALUES_H
#define HASA_SCHEMA_VALUES_H

#include "hasa_tables.h"

/* `value` is NULL where the schema leaves one out. */
typedef void HasaSchemaValueFn(void *user, const HasaShape *shape, const void *value);

/* Visits defaults, ranges, props, entries, and how each type and declared child starts, in an order that is the same on
 * every platform. */
void hasa_visit_schema_values(const HasaSchema *schema, HasaSchemaValueFn *visit, void *user);

#endif
