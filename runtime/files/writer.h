/* The state of one save, shared by the files that write it. */
#ifndef HASA_FILES_WRITER_H
#define HASA_FILES_WRITER_H

#include "base/name_map.h"
#include "core/rows.h"
#include "files/job.h"
#include "os/system.h"
#include "values/list_map.h"

typedef enum Subject {
    SUBJECT_WORLD,
    SUBJECT_SCENE,
    SUBJECT_TREE, /* an entity and its descendants */
} Subject;

/* A long string or list, and how many fields have the same. */
typedef struct Content {
    HasaValues values;
    bool is_string;
    bool is_counted; /* and so is all that it holds */
    size_t uses;
    size_t number;   /* in the save's `shared`, if it has several uses */
    size_t namesake; /* one more than the position of another with the same hash, or 0 */
} Content;

typedef struct SharedContents {
    Content *items;
    size_t count;
    size_t *order; /* positions, each after those of the contents inside it */
    size_t order_count;
    NameMap by_hash;
    HasaListMap by_address, hashes;
} SharedContents;

/* An entity that has an id of the world's. */
typedef struct OutsideId {
    uint32_t index;
    const char *id;
} OutsideId;

typedef struct Writer Writer;

/* Writes one value. `depth` counts the lists and maps around it. */
typedef void ItemWriter(Writer *writer, const HasaShape *shape, const void *address, size_t depth);

enum { SHORT_TEXT = 32, SHAPE_BUCKETS = 256 };

typedef struct SavedField {
    const HasaField *field;
    const char *key; /* with the comma before it, and padded for put_padded */
    size_t key_length;
    ItemWriter *put_item;
} SavedField;

typedef struct SavedFields {
    const HasaShape *shape;
    SavedField *items;
    size_t count;
    const struct SavedFields *next; /* in its bucket */
} SavedFields;

/* It must not move. After a failure, which has been reported, nothing more is written. */
struct Writer {
    FileJob job;
    HasaResult result;

    char *bytes; /* from the world's allocator */
    size_t length;
    size_t capacity;
    Replacement *file; /* that takes the bytes whenever they fill up; without one they grow */
    size_t flushed;
    uint64_t checksum; /* of what was flushed */

    Subject subject;
    bool as_scene; /* and not as a save */
    HasaScene scene;
    uint32_t root;
    uint32_t *entities; /* their indices, parents first */
    size_t entity_count;
    bool *is_listed; /* by index; NULL for the whole world */
    /* By index, each entity's place in an order, or NULL. */
    uint32_t *born, *joined;
    uint32_t **related; /* per relation */
    OutsideId *outside; /* by index */
    size_t outside_count;
    size_t cut_references;
    SharedContents shared;
    const SavedFields *saved_fields[SHAPE_BUCKETS]; /* a hash table, by shape */

    const HasaTypeInfo *type; /* whose values are being written; NULL for the globals */
    const HasaField *field;   /* whose items are being written; NULL for a key, and for a list under `shared` */
    bool is_in_shared;
    /* In a scene, what the record that is being written may start from, whose maps a scene adds to. Any may be NULL. */
    HasaValues starts[2];
};

/* The lists and maps around each kind of record. */
enum { GLOBALS_DEPTH = 1, COMMON_DEPTH = 3, PART_DEPTH = 5 };

/* writer.c */

void hasa_put_slowly(Writer *writer, const char *bytes, size_t length);
/* Ends the text, a save's with its checksum. With a file it is all flushed; without, a NUL follows it. */
void hasa_end_text(Writer *writer);
/* Reports an error of the system, if it is one. */
void hasa_check_os(Writer *writer, OsError error);

static inline void put_bytes(Writer *writer, const char *bytes, size_t length)
{
    if (HASA_UNLIKELY(writer->capacity - writer->length <= length)) {
        hasa_put_slowly(writer, bytes, length);
        return;
    }
    memcpy(writer->bytes + writer->length, bytes, length);
    writer->length += length;
}

static inline void put(Writer *writer, const char *text)
{
    put_bytes(writer, text, strlen(text));
}

/* For text at which SHORT_TEXT bytes can be read, however short it is. A copy of a fixed size needs no call. */
static inline void put_padded(Writer *writer, const char *text, size_t length)
{
    if (HASA_UNLIKELY(length > SHORT_TEXT || writer->capacity - writer->length <= SHORT_TEXT)) {
        put_bytes(writer, text, length);
        return;
    }
    size_t start = writer->length;
    writer->length += length;
    memcpy(writer->bytes + start, text, SHORT_TEXT);
}

/* write_keys.c */

const SavedFields *hasa_list_saved_fields(Writer *writer, const HasaShape *shape, const SavedFields **bucket);

/* Of a struct or component; `shape` may be NULL. There are none after a failure. */
static inline const SavedFields *saved_fields(Writer *writer, const HasaShape *shape)
{
    const SavedFields **bucket = &writer->saved_fields[(uintptr_t)shape / sizeof *shape % SHAPE_BUCKETS];
    for (const SavedFields *fields = *bucket; fields; fields = fields->next)
        if (fields->shape == shape)
            return fields;
    return hasa_list_saved_fields(writer, shape, bucket);
}

/* write_values.c */

void hasa_put_number(Writer *writer, uint64_t number);
/* Its id, or none. */
void hasa_put_handle(Writer *writer, HasaEntity entity);
/* The same for a field's, which may lead out of what is being written. */
void hasa_put_reference(Writer *writer, HasaEntity entity);
/* Whether an entity is living, and among those that are being written. */
bool hasa_is_inside(const Writer *writer, HasaEntity entity);
void hasa_put_string(Writer *writer, const char *string);
ItemWriter *hasa_item_writer(const HasaShape *shape);
/* `depth` counts the lists and maps around it. */
void hasa_put_record(Writer *writer, const HasaShape *shape, const void *record, size_t depth);
void hasa_put_items(Writer *writer, HasaValues items, size_t depth);
void hasa_refuse_depth(Writer *writer, const HasaShape *owner, const HasaField *field);

/* write_entity.c */

void hasa_put_entities(Writer *writer);
/* The globals' `pinned`, if it has any. */
void hasa_put_pinned_globals(Writer *writer);

/* write_shared.c */

/* Counts the uses of long strings and lists in a record. It may fail as the job's arena does. */
void hasa_count_contents(Writer *writer, const HasaShape *shape, const void *record, size_t depth);
/* Writes those that have several. It follows all the counting. */
void hasa_put_shared(Writer *writer);
/* Writes a reference to one of those, or gives false. */
bool hasa_put_shared_list(Writer *writer, HasaValues items);
bool hasa_put_shared_string(Writer *writer, const char *string);

#endif
