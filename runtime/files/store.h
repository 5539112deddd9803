/* Writes Values into C memory. Their strings and lists become the world's; opaque fields and links are left alone. */
#ifndef HASA_YAML_STORE_H
#define HASA_YAML_STORE_H

#include "files/batches.h"
#include "schema/model.h"

/* A HasaEntity that is null for now, and the number that its Value held. */
typedef struct Reference {
    unsigned char *address;
    uint64_t label;
} Reference;

/* Start one as (Store){.world = world, .arena = arena, .scratch = arena}. Out of memory, it fails as `arena` does. */
typedef struct Store {
    HasaWorld *world;
    Arena *arena;   /* for `references` */
    Arena *scratch; /* for what one call needs */
    Reference *references;
    size_t reference_count;
    Batch *batch; /* of the lists that hold any of them */
} Store;

/* `fields` and `shape` describe the same record, in a model and by reflection. `base` is what the memory holds already,
 * or NULL: any part of `value` that is the very same node as there is skipped. */
void hasa_store_record(Store *store, const Fields *fields, const HasaShape *shape, const Value *value,
                       const Value *base, void *record);
/* The same for one field of the record. */
void hasa_store_field(Store *store, const Field *field, const HasaField *place, const Value *value, const Value *base,
                      void *record);

#endif
