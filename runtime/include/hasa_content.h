/* For generated code only: the props of parts, the entries of data tables, and the check on defs. */
#ifndef HASA_CONTENT_H
#define HASA_CONTENT_H

#include "hasa_generated.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gives a new world its own copy of the props and entries. */
extern const HasaAddon hasa_content_addon;

/* Props. Each gives NULL for a stale handle, or if no part that it looks at is or extends `component`. */

HASA_PURE const void *hasa_props_at(const HasaWorld *world, HasaEntity entity, HasaPart part, HasaTrait component);
/* Those of `part` if it fits, and else of the entity's first part that does. */
HASA_PURE const void *hasa_props_near(const HasaWorld *world, HasaEntity entity, HasaPart part, HasaTrait component);

/* Entries */

/* For an id that is no compiled entry's: what a mod added, or NULL. */
static inline const void *hasa_added_entry(const HasaWorld *world, uint16_t table, uint16_t id)
{
    const HasaDataInfo *info = &hasa_head(world)->schema->data[table];
    return id <= info->count ? info->entries[id].values : NULL;
}

static inline const char *hasa_name_of_entry(const HasaWorld *world, uint16_t table, uint16_t id)
{
    const HasaDataInfo *info = &hasa_head(world)->schema->data[table];
    return id <= info->count ? info->entries[id].name : NULL;
}

/* 0 if there is none, or for NULL. */
HASA_PURE uint16_t hasa_entry_named(const HasaWorld *world, uint16_t table, const char *name);

/* Defs. C zeroes what an initialiser leaves out, so a def that did not come from `_defaults` may have lost a default by
 * accident. These refuse one that has a zero where the compiled def has none, and else the last two make their call.
 * `name` is that function's. */

#define HASA_IS_HAND_MADE(def) HASA_UNLIKELY((def) && !(def)->hasa_from_defaults)

HasaResult hasa_check_def(HasaWorld *world, HasaType type, const void *def, const char *name);
HasaEntity hasa_spawn_checked(HasaWorld *world, HasaType type, const void *def, const char *name);
HasaResult hasa_morph_checked(HasaWorld *world, HasaEntity entity, HasaType type, const void *def, const char *name);

#ifdef __cplusplus
}
#endif

#endif
