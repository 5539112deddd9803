/* The text, buffers and maps of a record, by reflection: the one place that copies and releases them. A record here is
 * a component, the common fields or the globals. Failures are reported to the world, as those of `call`.
 *
 * To copy a record, copy its bytes and call hasa_own_record. Its strings and lists stay shared. */
#ifndef HASA_CONTAINERS_H
#define HASA_CONTAINERS_H

#include "core/addon.h"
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

/* Whether a container still owns its items, if it was last put at `home`. */
static inline bool hasa_is_intact_at(const HasaWorld *world, const void *container, const void *home)
{
    HasaBuffer buffer;
    memcpy(&buffer, container, sizeof buffer);
    uintptr_t world_key = hasa_is_parallel(world) ? ~world->head.container_key : world->head.container_key;
    if (buffer.key != (uintptr_t)home + (uintptr_t)buffer.items + world_key)
        return false;
    const HasaBlockHead *head = (const HasaBlockHead *)buffer.items - 1;
    return buffer.count <= head->capacity && (!head->capacity || head->field == home);
}

/* If a container is not intact, C code has assigned to it, and nothing may read through it. */
static inline bool hasa_is_intact(const HasaWorld *world, const void *container)
{
    return hasa_is_intact_at(world, container, container);
}

/* Where a container that owns its items was last put, or NULL. For a lifted one that is the add-on's state. */
static inline const void *hasa_home_of_container(const HasaWorld *world, const void *container)
{
    const void *lifted = world->head.addons[HASA_ADDON_CONTAINERS];
    if (hasa_is_intact(world, container))
        return container;
    return hasa_is_intact_at(world, container, lifted) ? lifted : NULL;
}

/* Reports by name that a container is not intact, and gives HASA_BAD_CALL. */
HasaResult hasa_fail_assigned(const HasaWorld *world, const void *container, const char *call);
/* Does so for the first of a record's containers that is not intact. `entity` is null for the globals. */
HasaResult hasa_check_record(const HasaWorld *world, HasaEntity entity, const HasaShape *shape, const void *record,
                             const char *call);
/* The same for the globals and every entity of a settled world. */
HasaResult hasa_check_containers(const HasaWorld *world, const char *call);
/* Frees the contents that assignments have cut off from their fields. */
void hasa_free_lost_contents(HasaWorld *world);

#endif
