/* What files leave with a world until it, and every snapshot of it, is freed. */
#ifndef HASA_YAML_BELONGINGS_H
#define HASA_YAML_BELONGINGS_H

#include "files/region.h"
#include "schema/model.h"
#include "values/shared_memory.h"

typedef struct Interned Interned;

/* An id from a scene. */
typedef struct KeptId {
    const char *name;
    HasaEntity entity;
} KeptId;

typedef struct Belongings {
    HasaKeepsake keepsake;

    Region region; /* strings, and lists without handles: each is there once */
    Interned *interned;
    size_t interned_count;
    size_t interned_capacity;
    size_t live_batch_size; /* at the latest sweep; see batches.h */

    Arena id_arena;
    NameMap ids_by_name;
    KeptId *ids; /* they move, but keep their positions */
    size_t id_count;

    Arena model_arena;
    const Model *model;
    const HasaSchema *model_schema; /* that it was made from */
} Belongings;

/* NULL if no file has left anything. */
Belongings *hasa_find_belongings(const HasaWorld *world);

/* Out of memory, these fail as `arena` does. */

Belongings *hasa_belongings(HasaWorld *world, const Arena *arena);
/* The world's one copy of these bytes. */
const void *hasa_keep_once(Belongings *belongings, const Arena *arena, const void *bytes, size_t size,
                           size_t item_size);
/* The position of an id, which is added with the null entity if it is new. */
size_t hasa_keep_id(Belongings *belongings, const Arena *arena, const char *name);

#endif
