/* A snapshot is a world beside the one that it was taken of, in which no hook runs.
 *
 * Its strings and lists are the schema's, or are pinned in its world's store. Its text, buffers and maps own nothing,
 * as in a def: their contents lie in one block of the snapshot's. Its local fields mean nothing. */
#ifndef HASA_SNAPSHOT_H
#define HASA_SNAPSHOT_H

#include "values/shared_store.h"

/* The compiled schema, with the names of what mods have added. It depends on no world's memory. */
typedef struct HasaSnapshotSchema {
    const HasaSchema *schema;
    void *memory; /* NULL without mods */
    size_t size;
} HasaSnapshotSchema;

struct HasaSnapshot {
    HasaWorldDef def; /* that this struct came from; the rest came from that of `world` */
    HasaWorld *world;
    HasaSnapshotSchema schema;
    uint64_t fingerprint;
    HasaSharedStore *store; /* NULL if it has no string or list */
    HasaShared **pins;
    size_t pin_count;
    size_t pin_capacity;
    unsigned char *contents;
    size_t contents_capacity;
};

/* Takes `from` into *snapshot, or into a new one if that is NULL. `from` is `world`, which is settled, or a world
 * beside it; its strings and lists are shared in `world`. A failure is reported, and leaves the snapshot as it was. */
HasaResult hasa_take_from(HasaWorld *world, const HasaWorld *from, HasaSnapshot **snapshot, const char *call);
/* The same for a builder's finished world, which becomes the new snapshot's or is freed. Its containers own nothing. */
HasaSnapshot *hasa_snapshot_of_built(HasaWorld *world, HasaWorld *built, const char *call);

/* About how many bytes a snapshot holds, without the strings and lists that it shares. */
size_t hasa_snapshot_size(const HasaSnapshot *snapshot);

/* False if there is no memory. */
bool hasa_copy_snapshot_schema(const HasaWorld *world, HasaSnapshotSchema *copy);
/* How many mods two schemas start with alike. */
size_t hasa_mods_in_common(const HasaSchema *a, const HasaSchema *b);

/* What the add-ons keep for the world as a whole. `to` has started those of `from`. */
bool hasa_reserve_sections(HasaWorld *to, const HasaWorld *from);
void hasa_copy_sections(HasaWorld *to, const HasaWorld *from);

#endif
