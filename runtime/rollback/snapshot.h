/* A snapshot is a copy of a world's chunks, with a list of them in the order of their locations. */
#ifndef HASA_SNAPSHOT_H
#define HASA_SNAPSHOT_H

#include "values/shared_memory.h"

typedef struct HasaChunkImage {
    HasaType type;
    uint32_t ordinal;
    uint32_t used;                       /* rows up to the last one that is not free */
    size_t living, taken;                /* its whole table's entities, and rows that are not free */
    uintptr_t columns;                   /* where they were, and so where its links point */
    HasaRowSet free_rows, spare_indices; /* without their words */
} HasaChunkImage;

/* The buffer holds the images, the keepsakes, the globals and then each chunk's bytes. */
struct HasaSnapshot {
    const HasaSchema *compiled;
    HasaWorldDef def;
    HasaChunkImage *images;
    size_t image_count;
    HasaKeepsake **keepsakes;
    size_t keepsake_count;
    unsigned char *globals;
    unsigned char *bytes;
    size_t capacity; /* of the buffer, which starts at `images` */
    bool has_kin;
};

typedef enum HasaDirection { HASA_MEASURE, HASA_TO_SNAPSHOT, HASA_TO_WORLD } HasaDirection;

typedef struct HasaTransfer {
    HasaDirection direction;
    bool has_kin;
    unsigned char *bytes;
    size_t offset;
} HasaTransfer;

/* The rows up to the last one that is not free. */
uint32_t hasa_used_rows(const HasaChunk *chunk);
/* Copies the first `used` rows, and all that the chunk keeps by index or in bitmaps. */
void hasa_transfer_chunk(HasaTransfer *transfer, const HasaChunk *chunk, size_t used);

/* Takes into a snapshot, or into a new one for NULL. It reports nothing; NULL means that there is no memory. */
HasaSnapshot *hasa_take_into(HasaWorld *world, HasaSnapshot *snapshot);
/* hasa_snapshot_restore after its checks, with failures reported as those of `call`. */
HasaResult hasa_restore(HasaWorld *world, const HasaSnapshot *snapshot, const char *call);

#endif
