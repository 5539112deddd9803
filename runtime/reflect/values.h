/* Reads and writes values whose types are known only through reflection. */
#ifndef HASA_REFLECT_VALUES_H
#define HASA_REFLECT_VALUES_H

#include "hasa.h"

/* Every generated list has this layout. Copy one in or out with memcpy. */
typedef struct HasaList {
    const void *items;
    size_t count;
} HasaList;

/* The lists that a walk is inside, on the C stack. A program can make one that holds itself. */
typedef struct HasaTrail {
    HasaValues list;
    const struct HasaTrail *outer;
} HasaTrail;

/* How many lists out the walk has already met this one, or 0. */
size_t hasa_trail_find(const HasaTrail *trail, HasaValues list);

bool hasa_kind_is_signed(HasaKind kind);
/* For any kind but reals, strings, structs and opaque ones. A signed value is extended, and a bool is 0 or 1. */
uint64_t hasa_load_integer(const HasaShape *shape, const void *address);
/* For a float or a double. */
double hasa_load_real(const HasaShape *shape, const void *address);
/* NULL reads as "". */
const char *hasa_load_string(const void *address);
/* The bytes that a field takes in its struct. */
size_t hasa_field_size(const HasaField *field);

/* For a struct or a component. */
void hasa_zero_opaque(const HasaShape *shape, void *record);
void hasa_copy_all_but_opaque(const HasaShape *shape, void *to, const void *from);

#endif
