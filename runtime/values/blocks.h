/* The memory of text, buffers and maps. It comes in blocks whose sizes are powers of two. A block that is given back
 * waits in a pool until the next compaction, so a steady frame allocates none. */
#ifndef HASA_BLOCKS_H
#define HASA_BLOCKS_H

#include "values/containers.h"

typedef struct HasaBlock HasaBlock;

enum { HASA_BLOCK_ALIGNMENTS = 3, HASA_BLOCK_SIZES = 48 };

typedef struct HasaBlockPool {
    HasaBlock *first[HASA_BLOCK_ALIGNMENTS * HASA_BLOCK_SIZES];
} HasaBlockPool;

/* `item` is the shape of a buffer's or map's items. For a text it is the text's own, and the items are chars. */
static inline size_t hasa_item_size(const HasaShape *item)
{
    return item->kind == HASA_KIND_TEXT ? 1 : item->size;
}

static inline HasaBuffer hasa_load_buffer(const void *container)
{
    HasaBuffer buffer;
    memcpy(&buffer, container, sizeof buffer);
    return buffer;
}

/* How many items fit. `items` are those of an intact container, or were just taken. */
static inline size_t hasa_capacity(const void *items)
{
    return ((const HasaBlockHead *)items - 1)->capacity;
}

/* Gives room for `count` items, which is not 0; or NULL, with no report. */
void *hasa_take_items(HasaWorld *world, const HasaShape *item, size_t count);
/* Takes back what was taken, or what an intact container held. */
void hasa_return_items(HasaWorld *world, void *items);
/* Makes the container at `address` the owner of `items`, or empty for NULL. Its old contents are not looked at. */
void hasa_give_items(HasaWorld *world, void *address, void *items, size_t count);

/* Replaces a container's contents, in the same place if they fit. It may have been assigned, and `contents` may lie in
 * it. With a `reserve` that has been given room for them it cannot fail; otherwise false means no memory. */
bool hasa_put_contents(HasaWorld *world, void *address, const HasaShape *item, HasaList contents,
                       HasaBlockPool *reserve);
/* A reserve starts as all zero. The first adds room for one container's contents to it, and the second returns what is
 * left. */
bool hasa_add_to_reserve(HasaWorld *world, HasaBlockPool *reserve, const HasaShape *item, size_t count);
void hasa_return_reserve(HasaWorld *world, HasaBlockPool *reserve);

/* The items of a container, whatever owns them. A text is measured up to its NUL. */
static inline HasaList hasa_container_contents(const HasaShape *item, const void *address)
{
    HasaBuffer buffer = hasa_load_buffer(address);
    if (item->kind == HASA_KIND_TEXT)
        buffer.count = buffer.items ? strlen(buffer.items) : 0;
    return (HasaList){buffer.items, buffer.count};
}

#endif
