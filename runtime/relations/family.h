/* Parents and children. They are kept by index, so moving an entity does not disturb them. */
#ifndef HASA_FAMILY_H
#define HASA_FAMILY_H

#include "core/rows.h"

/* Indices, with 0 for none. */
struct HasaKin {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next;
    uint32_t previous; /* the first child's is the last child */
    uint32_t rank;     /* rises from each child to the next, which lets a loop find its place again */
    HasaChild name;    /* under which the parent's type declares it, or 0 */
};

/* The world has kin. */
static inline HasaKin *hasa_kin(const HasaWorld *world, uint32_t index)
{
    HasaRow home = hasa_row_at(world, index);
    return &home.chunk->kin[home.number];
}

static inline uint32_t hasa_parent_index(const HasaWorld *world, uint32_t index)
{
    return world->has_kin ? hasa_kin(world, index)->parent : 0;
}

static inline uint32_t hasa_first_child_index(const HasaWorld *world, uint32_t index)
{
    return world->has_kin ? hasa_kin(world, index)->first_child : 0;
}

/* The world has kin. `child` has no parent, and becomes the last child. */
void hasa_attach(HasaWorld *world, uint32_t child, uint32_t parent, HasaChild name);
void hasa_detach(HasaWorld *world, uint32_t child);
/* The living child of this name, or 0. */
uint32_t hasa_named_child(const HasaWorld *world, uint32_t parent, HasaChild name);
/* Walks the tree under `root`, parents first. Gives the index after `index`, or 0 at the end. Unless `descend` is
 * true it passes over the descendants of `index`. */
uint32_t hasa_walk_tree(const HasaWorld *world, uint32_t root, uint32_t index, bool descend);

#endif
