/* How a Data tree is stored. Only the template engine includes this. */
#ifndef HASA_TEMPLATE_TREE_H
#define HASA_TEMPLATE_TREE_H

#include "template/data.h"

typedef enum DatumKind {
    DATUM_NULL,
    DATUM_BOOL,
    DATUM_INTEGER,
    DATUM_NUMBER,
    DATUM_STRING,
    DATUM_LIST,
    DATUM_OBJECT,
} DatumKind;

/* A scalar lies in its parent, and takes no node of its own. */
typedef struct Datum {
    DatumKind kind;
    union {
        bool boolean;
        int64_t integer;
        const char *text;
        const Data *node;
    };
} Datum;

typedef struct DataEntry {
    const char *key; /* NULL in a list */
    Datum value;
} DataEntry;

struct Data {
    Datum self;
    Arena *arena;
    DataEntry *entries;
    uint32_t count;
    uint32_t capacity;
};

#endif
