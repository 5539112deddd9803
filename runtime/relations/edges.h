/* Ordered lists of entities, kept in add-ons' records so that moving an entity does not disturb them. Parents, each
 * relation, and the members of scenes are all such lists. */
#ifndef HASA_RELATIONS_EDGES_H
#define HASA_RELATIONS_EDGES_H

#include "core/addon.h"

/* One entity as a source and as a target. The numbers are indices, with 0 for none. `target` and `next` are its
 * attributes, and the rest follows from those. */
typedef struct HasaEdge {
    uint32_t target;
    uint32_t next;     /* among the target's sources */
    uint32_t previous; /* the first source's is the last one */
    uint32_t first_source;
    uint64_t rank; /* rises from each source to the next, which lets a loop find its place again */
} HasaEdge;

/* The start of the state of an add-on whose records hold edges. */
typedef struct HasaEdgeState {
    HasaAddonState addon;
    uint64_t changes; /* never goes down, and no rank is above it */
} HasaEdgeState;

/* The edges of one kind, for every index. It lasts until an entity is made. */
typedef struct HasaEdges {
    unsigned char *first;
    size_t stride;
    uint64_t *changes;
} HasaEdges;

/* The edges at a position in the records. */
static inline HasaEdges hasa_edges(HasaAddonState *state, size_t position)
{
    return (HasaEdges){state->records + position * sizeof(HasaEdge), state->record_size,
                       &((HasaEdgeState *)state)->changes};
}

static inline HasaEdge *hasa_edge(HasaEdges edges, uint32_t index)
{
    return (HasaEdge *)(void *)(edges.first + index * edges.stride);
}

/* Adds `source`, which has no target, to the end of the list that starts at *first. */
HASA_ALWAYS_INLINE void hasa_edge_append(HasaEdges edges, uint32_t *first, uint32_t source, uint32_t target)
{
    HasaEdge *edge = hasa_edge(edges, source);
    edge->target = target;
    edge->rank = ++*edges.changes;
    if (*first) {
        HasaEdge *head = hasa_edge(edges, *first);
        edge->previous = head->previous;
        hasa_edge(edges, head->previous)->next = source;
        head->previous = source;
    } else {
        edge->previous = *first = source;
    }
}

/* Takes `source` out of the list that starts at *first. */
HASA_ALWAYS_INLINE void hasa_edge_remove(HasaEdges edges, uint32_t *first, uint32_t source)
{
    HasaEdge *edge = hasa_edge(edges, source);
    hasa_edge(edges, edge->next ? edge->next : *first)->previous = edge->previous;
    if (*first == source)
        *first = edge->next;
    else
        hasa_edge(edges, edge->previous)->next = edge->next;
    edge->target = edge->next = edge->previous = 0;
    ++*edges.changes;
}

/* Gives `source` an entity as its target, or none for 0, in place of any that it had. */
HASA_ALWAYS_INLINE void hasa_edge_retarget(HasaWorld *world, HasaEdges edges, uint32_t source, uint32_t target)
{
    HasaEdge *edge = hasa_edge(edges, source);
    if (edge->target)
        hasa_edge_remove(edges, &hasa_edge(edges, edge->target)->first_source, source);
    if (target) {
        hasa_tie(world, source);
        hasa_tie(world, target);
        hasa_edge_append(edges, &hasa_edge(edges, target)->first_source, source, target);
    }
}

/* Loops */

/* The cursor is all zero. `state` may be NULL, and then the loop is empty. */
HASA_ALWAYS_INLINE void hasa_edge_start(HasaEdgeCursor *cursor, const HasaWorld *world, HasaAddonState *state,
                                        size_t position, HasaEntity target)
{
    HasaIndexEntry entry;
    if (!state || !hasa_living_entry(world, target, &entry))
        return;
    HasaEdges edges = hasa_edges(state, position);
    cursor->world = world;
    cursor->target = target;
    cursor->last_rank = *edges.changes;
    cursor->ahead = hasa_edge(edges, hasa_index(target))->first_source;
    cursor->epoch = world->epoch;
}

/* Whether an entity that the loop has seen is still where it was. One that left and came back has a higher rank. */
HASA_ALWAYS_INLINE bool hasa_edge_is_in_place(const HasaEdgeCursor *cursor, HasaEdges edges, uint32_t index)
{
    const HasaEdge *edge = hasa_edge(edges, index);
    return edge->target == hasa_index(cursor->target) && edge->rank <= cursor->last_rank;
}

/* The first source after those visited, for when the one that was to come next has gone. */
uint32_t hasa_edge_find_place(const HasaEdgeCursor *cursor, HasaEdges edges);

/* Goes on to the next living source. The cursor's `ahead` is not 0. */
HASA_ALWAYS_INLINE bool hasa_edge_next(HasaEdgeCursor *cursor, HasaEdges edges, HasaEntity *source)
{
    const HasaWorld *world = cursor->world;
    HasaIndexEntry entry;
    uint32_t index = cursor->ahead;
    cursor->ahead = 0;
    if (HASA_UNLIKELY(world->epoch != cursor->epoch) || !hasa_living_entry(world, cursor->target, &entry))
        return false;
    if (HASA_UNLIKELY(!hasa_edge_is_in_place(cursor, edges, index)))
        index = hasa_edge_find_place(cursor, edges);
    while (index && HASA_UNLIKELY(!hasa_is_living(world, index)))
        index = hasa_edge(edges, index)->next;
    const HasaEdge *edge = hasa_edge(edges, index);
    if (!index || edge->rank > cursor->last_rank)
        return false;
    cursor->rank = edge->rank;
    cursor->behind = hasa_edge(edges, edge->previous)->next ? edge->previous : 0;
    cursor->current = index;
    cursor->ahead = edge->next;
    *source = hasa_entity_at(world, index);
    return true;
}

/* For an add-on's section */

/* Follows a copy of the records of the add-on in this slot. */
void hasa_edges_copied(HasaWorld *to, const HasaWorld *from, HasaAddonSlot slot);
/* Where the list of a target starts, or NULL if there can be no such target. */
typedef uint32_t *HasaListFinder(HasaWorld *world, HasaEdges edges, uint32_t target);
/* The finder for targets that are entities. */
uint32_t *hasa_sources_of_entity(HasaWorld *world, HasaEdges edges, uint32_t target);
/* Works out the rest of each edge from `target` and `next`, in a builder's world. False if those do not make one list
 * for each target. */
bool hasa_edges_finish(HasaWorld *world, HasaEdges edges, HasaListFinder *find_list);

#endif
