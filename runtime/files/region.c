#include "files/region.h"

#include "core/world.h"

enum { BLOCK_ALIGN = 8, LARGEST_STEP = 1024 * 1024 };

static unsigned char *next_in(RegionBlock *block, size_t align)
{
    return (unsigned char *)block + block->used + (align - ((uintptr_t)block + block->used) % align) % align;
}

void *hasa_region_copy(Region *region, const void *bytes, size_t size, size_t item_size)
{
    size_t align = hasa_alignment_for(item_size);
    RegionBlock *block = region->blocks;
    if (!block || block->size - block->used < size + align) {
        size_t block_size = sizeof *block + size + align + (region->size < LARGEST_STEP ? region->size : LARGEST_STEP);
        block = region->def.allocate(region->def.user, block_size, BLOCK_ALIGN);
        if (!block)
            return NULL;
        *block = (RegionBlock){region->blocks, block_size, sizeof *block};
        region->blocks = block;
        region->size += block_size;
    }
    unsigned char *copy = next_in(block, align);
    block->used = (size_t)(copy - (unsigned char *)block) + size;
    return memcpy(copy, bytes, size);
}

void hasa_region_free(Region *region)
{
    while (region->blocks) {
        RegionBlock *block = region->blocks;
        region->blocks = block->previous;
        region->def.release(region->def.user, block, block->size);
    }
}
