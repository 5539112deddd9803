/* What files leave with a world: the model that they are read against, the world's own copy of its tables, its mods,
 * and what tuning needs to remember. None of it is part of the world's contents. */
#ifndef HASA_FILES_WORLD_FILES_H
#define HASA_FILES_WORLD_FILES_H

#include "core/addon.h"
#include "files/tuning/watch.h"
#include "scene/scene.h"

/* The tables that tuning and mods write to. A default is never overwritten: a table is pointed to a new one. */
typedef struct OwnTables {
    const HasaSchema *original; /* what the world had before; NULL until the copy is whole */
    HasaSchema schema;
    size_t type_capacity;
    size_t mod_capacity;
    size_t *entry_capacities; /* per data table */
} OwnTables;

/* The defaults that a tuning replaced, of the entity type or component that has this id, or with neither the globals.
 */
typedef struct OldDefaults {
    uint32_t epoch; /* the last in which they held; see pins.h */
    HasaType type;
    HasaTrait component;
    const void *values;
    const HasaChildInfo *children;
} OldDefaults;

typedef struct WorldFiles {
    HasaAddonState addon;
    Arena arena; /* for what lasts as long as the world */

    Arena model_arena;
    ModdedModel model; /* all zero when the tables have changed */

    OwnTables own;
    SceneSource *mods; /* their texts, as many as the schema lists */
    OldDefaults *history;
    size_t history_count;

    Watch polled; /* empty until hasa_tune_if_edited is called */
    Watch asked;  /* of the latest hasa_tune whose file is not the one that is polled */
} WorldFiles;

/* Out of memory, it fails as `arena` does, and from now on so do its `arena` and `model_arena`. */
WorldFiles *hasa_world_files(HasaWorld *world, const Arena *arena);

#endif
