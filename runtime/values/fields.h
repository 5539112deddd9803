/* The one walk over a record's fields, and what can be done with a value whose type is known only by its shape.
 *
 *     for (HasaFieldIter it = hasa_fields(shape, record, HASA_STATE_ONLY); hasa_field_next(&it);)
 *         for (size_t i = 0; i < it.values.count; i++)
 *             use(it.values.shape, hasa_item(it.values, i));
 *
 * The walk goes down one level. For a value that hasa_has_fields, start another. */
#ifndef HASA_FIELDS_H
#define HASA_FIELDS_H

#include "hasa_values.h"

/* The layout of every list, and of the start of every text, buffer and map. Copy one in or out with memcpy. */
typedef struct HasaList {
    const void *items;
    size_t count;
} HasaList;

/* How many lists may lie inside each other. Only a program can build more, or a list that holds itself. */
enum { HASA_MAX_LIST_DEPTH = 256 };

/* A filter may also have HASA_HOLDS_... bits. It then passes only the fields that are or hold one of those. */
enum { HASA_ALL_FIELDS = 0, HASA_STATE_ONLY = 0x100 /* not the local ones */ };

typedef struct HasaFieldIter {
    const HasaField *field;
    void *address;     /* of the field */
    HasaValues values; /* its one value, or the items of its array, list, buffer or map */

    const HasaShape *shape, *level; /* from here on, the walk's own */
    const HasaField *next, *end;
    unsigned char *record;
    unsigned filter;
} HasaFieldIter;

/* Walks a struct's or component's fields, the inherited ones first, or the one field that a one_of has in use. `shape`
 * may be NULL. With a NULL `record`, only `field` is set. The walk itself never reads through a pointer. */
HasaFieldIter hasa_fields(const HasaShape *shape, const void *record, unsigned filter);
bool hasa_field_next(HasaFieldIter *it);

static inline void *hasa_item(HasaValues values, size_t position)
{
    return (unsigned char *)values.address + position * values.shape->size;
}

static inline bool hasa_has_fields(const HasaShape *shape)
{
    return shape->kind == HASA_KIND_STRUCT || shape->kind == HASA_KIND_ONE_OF;
}

/* Whether the field is a text, a buffer or a map that is not constant. */
static inline bool hasa_is_container(const HasaField *field)
{
    return field->buffer || field->shape->kind == HASA_KIND_TEXT;
}

/* What a field is or holds at any depth, as HASA_HOLDS_... bits. */
unsigned hasa_field_holds(const HasaField *field);
/* The bytes that a field takes in its struct. */
size_t hasa_field_size(const HasaField *field);

/* Single values */

static inline bool hasa_kind_is_signed(HasaKind kind)
{
    return hasa_number_form(kind) == HASA_SIGNED || kind == HASA_KIND_ENUM;
}

/* For a number, bool, enum, flags, name or handle. A signed value is extended, a bool is 0 or 1, and a real gives its
 * bits. */
uint64_t hasa_load_integer(const HasaShape *shape, const void *address);
void hasa_store_integer(const HasaShape *shape, void *address, uint64_t value);
/* For a float or a double. */
double hasa_load_real(const HasaShape *shape, const void *address);
/* For a string or a text. NULL reads as "". */
const char *hasa_load_string(const void *address);

/* Whether two values have the same contents: numbers bit for bit; strings, lists and containers by what they hold, with
 * NULL the same as ""; and local fields only if `filter` passes them. */
bool hasa_same_contents(HasaValues a, HasaValues b, unsigned filter);
/* The same for the state in one field of two records. */
bool hasa_field_equal(const HasaField *field, const void *a_record, const void *b_record);

/* Records. Links are not fields, and are never touched. */

/* Copies the bytes of every field that is neither local nor a container. */
void hasa_copy_state(const HasaShape *shape, void *to, const void *from);
/* The same for the records at some of 64 positions, `stride` bytes apart, with one walk over the fields. */
void hasa_copy_states(const HasaShape *shape, void *to, const void *from, size_t stride, uint64_t positions);
/* Copies the bytes of every local field, at any depth; or zeroes them if `from` is NULL. A container that is copied so
 * owns nothing, as in a def. */
void hasa_copy_local(const HasaShape *shape, void *to, const void *from);
/* Zeroes the fields whose types are opaque, at any depth. */
void hasa_zero_opaque(const HasaShape *shape, void *record);

#endif
