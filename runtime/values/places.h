/* Finds which field of a world lies at an address, so that a message can name it. */
#ifndef HASA_PLACES_H
#define HASA_PLACES_H

#include "core/world.h"
#include "values/fields.h"

typedef struct HasaFieldPlace {
    const HasaField *field;
    const HasaShape *shape; /* of the component, the common fields or the globals */
    HasaEntity entity;      /* null for the globals */
} HasaFieldPlace;

/* The field of the globals, of an entity's common fields or of one of its components whose bytes include `address`.
 * Without one, all is zero. It takes time in proportion to the world's chunks. */
HasaFieldPlace hasa_find_place(const HasaWorld *world, const void *address);
/* Reports "CALL: field 'label' of Bag, in Hero 0x1, PROBLEM", and gives `result` back. */
HasaResult hasa_fail_at(const HasaWorld *world, HasaResult result, HasaFieldPlace place, const char *call,
                        const char *problem);

#endif
