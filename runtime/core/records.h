/* Goes through the records of a row or a world. A record is a component, the common fields or the globals. */
#ifndef HASA_RECORDS_H
#define HASA_RECORDS_H

#include "core/addon.h"

typedef void HasaRecordVisitor(HasaWorld *world, const HasaShape *shape, void *record);

/* Calls `visit`, one of world->containers, if the record has text, a buffer or a map. `shape` may be NULL. */
static inline bool hasa_has_containers(const HasaShape *shape)
{
    return shape && shape->holds & HASA_HOLDS_OWNED;
}

/* Visits those of a row's records that have text, a buffer or a map. */
void hasa_visit_containers(HasaWorld *world, HasaRow row, HasaRecordVisitor *visit);

#endif
