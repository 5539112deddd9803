/* Writes Values into C memory. Their strings and lists become the world's; opaque fields and links are left alone.
 * A text, buffer or map is left as in a def: it borrows its contents, and whoever puts it in the world copies them. */
#ifndef HASA_FILES_STORE_H
#define HASA_FILES_STORE_H

#include "files/job.h"
#include "values/shared.h"

typedef struct Reference Reference;
typedef struct WaitingList WaitingList;

/* Start one as (Store){.job = job, .scratch = &job->arena}. Out of memory, it fails as the job's arena does. */
typedef struct Store {
    FileJob *job;
    Arena *scratch;        /* for what one call needs */
    HasaLifetime lifetime; /* with HASA_AS_THE_WORLD, what containers borrow lasts as long too */
    Reference *references;
    size_t reference_count;
    WaitingList *lists; /* those that hold handles, each after the lists inside it */
    size_t list_count;
} Store;

/* `fields` and `shape` describe the same record, in a model and by reflection. `base` is what the memory holds already,
 * or NULL: any part of `value` that is the very same node as there is skipped. */
void hasa_store_record(Store *store, const Fields *fields, const HasaShape *shape, const Value *value,
                       const Value *base, void *record);
/* The same for one field of a record, and for one value. */
void hasa_store_field(Store *store, const Field *field, const HasaField *place, const Value *value, const Value *base,
                      void *record);
void hasa_store_item(Store *store, const Type *type, const HasaShape *shape, const Value *value, const Value *base,
                     void *address);

/* Gives the labels their handles, which are by label, from 0, and then shares the lists that hold any. */
void hasa_store_handles(Store *store, const HasaEntity *handles);

/* A text, buffer or map that lies outside the world, and owns its contents until they are swapped with a field's. */
typedef struct SpareContainer {
    HasaField field; /* its offset is 0 */
    HasaBuffer contents;
} SpareContainer;

/* Gives it a copy of what a container in `record` holds or borrows. It must not move afterwards. A failure is reported,
 * and leaves it needing no release. */
HasaResult hasa_fill_spare(HasaWorld *world, SpareContainer *spare, const HasaField *field, const void *record,
                           const char *call);
void hasa_swap_spare(HasaWorld *world, SpareContainer *spare, void *container);
/* It does nothing to one that is all zero. */
void hasa_release_spare(HasaWorld *world, SpareContainer *spare);

#endif
