/* The text, buffers and maps of a record, by reflection: the one place that copies and releases them. A record here is
 * a component, the common fields or the globals. Failures are reported to the world, as those of `call`.
 *
 * To copy a record, copy its bytes and call hasa_own_record. Its strings and lists stay shared. */
#ifndef HASA_CONTAINERS_H
#define HASA_CONTAINERS_H

#include "values/fields.h"

/* The record's bytes were just copied from a def, a default or another record: gives it copies of its own. After a
 * failure all its containers are empty. */
HasaResult hasa_own_record(HasaWorld *world, const HasaShape *shape, void *record, const char *call);
/* Leaves them all empty. The record may be lifted. */
void hasa_release_record(HasaWorld *world, const HasaShape *shape, void *record);
/* Between these two, a record's bytes may be moved any number of times. */
void hasa_lift_record(HasaWorld *world, const HasaShape *shape, void *record);
void hasa_land_record(HasaWorld *world, const HasaShape *shape, void *record);

/* Replaces what one field of a record holds with a copy of `contents`, which for a text are chars without their NUL. A
 * map's items are sorted; of two with one key the later is kept, and one whose key is a null entity is dropped. So pass
 * a map its own items after renumbering their keys. The field may have been assigned, and need not be in the world. On
 * failure nothing changes. */
HasaResult hasa_assign_field(HasaWorld *world, const HasaField *field, void *record, HasaList contents,
                             const char *call);
/* Exchanges one container between two records, and cannot fail. */
void hasa_swap_field(HasaWorld *world, const HasaField *field, void *a_record, void *b_record);

/* Whether the container at this address still owns its items. If not, C code has assigned to it, and nothing may read
 * through it. */
bool hasa_is_intact(const HasaWorld *world, const void *container);
/* HASA_BAD_CALL, reported by name, for the first of a record's containers that is not intact. `entity` is null for the
 * globals. */
HasaResult hasa_check_record(const HasaWorld *world, HasaEntity entity, const HasaShape *shape, const void *record,
                             const char *call);
/* The same for the globals and every living entity. Free in a schema without containers. */
HasaResult hasa_check_containers(const HasaWorld *world, const char *call);

#endif
