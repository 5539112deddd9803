/* Memory for the strings and lists that values point to. It starts small, aligns for any item and is freed at once. */
#ifndef HASA_YAML_REGION_H
#define HASA_YAML_REGION_H

#include "hasa.h"

/* Its bytes follow it. */
typedef struct RegionBlock {
    struct RegionBlock *previous;
    size_t size; /* with this header */
    size_t used;
} RegionBlock;

/* Start one as (Region){.def = world->def}. It may outlive the world. */
typedef struct Region {
    HasaWorldDef def;
    RegionBlock *blocks;
    size_t size;
} Region;

/* A copy of `size` bytes that is aligned for items of `item_size`, or NULL if there is no memory. */
void *hasa_region_copy(Region *region, const void *bytes, size_t size, size_t item_size);
void hasa_region_free(Region *region);

/* A type's alignment divides its size. */
static inline size_t hasa_alignment_for(size_t item_size)
{
    enum { STRICTEST = 4096 };
    size_t sizes = item_size | STRICTEST;
    return sizes & (0 - sizes);
}

#endif
