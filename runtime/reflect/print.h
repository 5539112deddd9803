/* The one printer of values: YAML on one line, as a scene would give them. */
#ifndef HASA_PRINT_H
#define HASA_PRINT_H

#include "builder/attributes.h"

typedef struct HasaPrinter {
    const HasaSchema *schema;
    /* With a world, a handle prints as "Fox 0x1" or "entity 0x1 (stale)". Without one it is "0x1". Null is "none". */
    const HasaWorld *world;
    void (*write)(void *user, const char *bytes, size_t length);
    void *user;
    /* 0, or how many items one array, list, buffer or map shows before "... 12 more". Such a printer also cuts one
     * field short after 1,000 values. */
    size_t item_limit;
} HasaPrinter;

/* An opaque value is its type's name in angle brackets, and a number that has no name is that number. These read
 * through containers, so check first that those of a world's record are intact. */

void hasa_print_value(const HasaPrinter *printer, const HasaShape *shape, const void *address);
/* The field's value, without its name. */
void hasa_print_field(const HasaPrinter *printer, const HasaField *field, const void *record);
/* An attribute of an entity in `world`, which need not be the printer's. */
void hasa_print_attribute(const HasaPrinter *printer, const HasaWorld *world, const HasaAttribute *attribute,
                          HasaRow row);

/* A `write` whose `user` is a HasaTextSink. Like snprintf, it keeps what fits and a NUL, and counts all. */
typedef struct HasaTextSink {
    char *chars;
    size_t size;
    size_t length;
} HasaTextSink;

void hasa_write_to_sink(void *sink, const char *bytes, size_t length);

/* The name of a bool, enum, state, condition, part, entity type or entry; NULL for another kind or number. */
const char *hasa_value_name(const HasaSchema *schema, const HasaShape *shape, uint64_t value);

#endif
