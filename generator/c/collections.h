/* Finds the list, buffer and map types that a schema's fields need. */
#ifndef HASA_C_COLLECTIONS_H
#define HASA_C_COLLECTIONS_H

#include "c/spelling.h"

typedef struct Collection {
    const Field *field; /* the first that has this type */
    const char *name;   /* as hasa_c_collection_name gives it */
    bool changes;       /* it is a buffer, or a map of which some field is not constant */
} Collection;

typedef struct Collections {
    Collection *items;
    size_t count;
} Collections;

/* One for each item type, or key and value type, in the order of their first use. The model may have errors. */
Collections hasa_c_collections(const Spelling *spelling);

#endif
