/* What the hash and the restore need besides values/fields.h. */
#ifndef HASA_REFLECT_VALUES_H
#define HASA_REFLECT_VALUES_H

#include "values/fields.h"

/* The lists that a walk is inside, on the C stack. A program can make one that holds itself. */
typedef struct HasaTrail {
    HasaValues list;
    const struct HasaTrail *outer;
} HasaTrail;

/* How many lists out the walk has already met this one, or 0. */
size_t hasa_trail_find(const HasaTrail *trail, HasaValues list);
void hasa_copy_all_but_opaque(const HasaShape *shape, void *to, const void *from);

#endif
