/* Parents and children, by index, with 0 for none. A child is a source of its parent, as in a relation. Destroyed
 * entities stay in their family until they are buried. */
#ifndef HASA_RELATIONS_FAMILY_H
#define HASA_RELATIONS_FAMILY_H

#include "relations/edges.h"

extern const HasaAddon hasa_family_addon;

typedef struct HasaFamilyRecord {
    HasaEdge edge;
    uint32_t name; /* the HasaChild under which the parent's type declares it, or 0 */
    /* The declared children are in a list of their own too, so that finding one does not pass the others. */
    uint32_t first_named, next_named;
    bool is_being_buried; /* its descendants' hooks are running */
} HasaFamilyRecord;

/* The start of the scenes' state, through which they hear of a new parent without being linked for it. */
typedef struct HasaParentListener {
    HasaEdgeState state;
    /* `child` is about to get `parent`, which may be 0. */
    void (*reparenting)(HasaWorld *world, uint32_t child, uint32_t parent);
} HasaParentListener;

/* These two need the add-on started. */

static inline HasaFamilyRecord *hasa_family_record(const HasaWorld *world, uint32_t index)
{
    return (HasaFamilyRecord *)(void *)world->head.addons[HASA_ADDON_FAMILY]->records + index;
}

/* Makes `child` the last child of `parent`, or detaches it for 0. It checks nothing. */
void hasa_attach(HasaWorld *world, uint32_t child, uint32_t parent, HasaChild name);

/* The rest do not. */

static inline uint32_t hasa_parent_index(const HasaWorld *world, uint32_t index)
{
    return world->head.addons[HASA_ADDON_FAMILY] ? hasa_family_record(world, index)->edge.target : 0;
}

static inline uint32_t hasa_first_child_index(const HasaWorld *world, uint32_t index)
{
    return world->head.addons[HASA_ADDON_FAMILY] ? hasa_family_record(world, index)->edge.first_source : 0;
}

static inline uint32_t hasa_next_sibling_index(const HasaWorld *world, uint32_t index)
{
    return world->head.addons[HASA_ADDON_FAMILY] ? hasa_family_record(world, index)->edge.next : 0;
}

static inline HasaChild hasa_child_name(const HasaWorld *world, uint32_t index)
{
    return world->head.addons[HASA_ADDON_FAMILY] ? (HasaChild)hasa_family_record(world, index)->name : 0;
}

/* Goes up whenever an entity gains or loses a parent, and when one that has a parent or a child is destroyed or moved.
 */
static inline uint64_t hasa_family_changes(const HasaWorld *world)
{
    const HasaEdgeState *state = (const HasaEdgeState *)world->head.addons[HASA_ADDON_FAMILY];
    return state ? state->changes : 0;
}

/* Starts the add-on. False, with no report, if there is no memory. */
static inline bool hasa_family_reserve(HasaWorld *world)
{
    return world->head.addons[HASA_ADDON_FAMILY] || hasa_start_addon(world, &hasa_family_addon);
}

/* The living child of this name, or 0. */
uint32_t hasa_named_child(const HasaWorld *world, uint32_t parent, HasaChild name);
/* Walks the tree under `root`, parents first. Gives the index after `index`, or 0 at the end. Unless `descend` is
 * true it passes over the descendants of `index`. */
uint32_t hasa_walk_tree(const HasaWorld *world, uint32_t root, uint32_t index, bool descend);
/* Whether `index` is `root` or one of its descendants, which would make a cycle if it became the parent of `root`. */
bool hasa_is_in_tree(const HasaWorld *world, uint32_t root, uint32_t index);

#endif
