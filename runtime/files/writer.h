/* The state of one save, shared by the files that write it. */
#ifndef HASA_YAML_WRITER_H
#define HASA_YAML_WRITER_H

#include "core/rows.h"
#include "os/system.h"

/* After a failure, which has been reported, nothing more is written. */
typedef struct Writer {
    HasaWorld *world;
    const char *call;
    HasaResult result;

    char *bytes; /* from the world's allocator */
    size_t length;
    size_t capacity;
    Replacement *file; /* that takes the bytes whenever they fill up; without one they grow */
    const char *path;
    size_t flushed;
    uint64_t checksum; /* of what was flushed */

    const HasaTypeInfo *type; /* whose values are being written; NULL for the globals */
} Writer;

/* writer.c */

void hasa_put_slowly(Writer *writer, const char *bytes, size_t length);
/* Ends the text with its checksum. With a file it is all flushed; without, a NUL follows it. */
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

/* write_values.c */

void hasa_put_number(Writer *writer, uint64_t number);
/* Its id, or none. */
void hasa_put_handle(Writer *writer, HasaEntity entity);
void hasa_put_string(Writer *writer, const char *string);
/* Whether a record has any field that is not opaque. */
bool hasa_has_saved_fields(const HasaShape *shape);
/* `depth` counts the lists and maps around it. */
void hasa_put_record(Writer *writer, const HasaShape *shape, const void *record, size_t depth);

#endif
