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

/* Loops. `state` may be NULL, and then the loop is empty. */

HasaEdgeCursor hasa_edge_cursor(const HasaWorld *world, const HasaAddonState *state, HasaEntity target);
/* Goes on to the next living source. The cursor's world is not NULL. */
bool hasa_edge_next(HasaEdgeCursor *cursor, HasaEdges edges, HasaEntity *source);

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
