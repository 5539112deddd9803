/* Ordered lists of entities, kept by handle index so that moving an entity does not disturb them. One HasaEdges holds
 * the world's parents, one holds each relation, and one the members of scenes. */
#ifndef HASA_RELATIONS_EDGES_H
#define HASA_RELATIONS_EDGES_H

#include "hasa_relations.h"

/* One entity's two ends. The numbers are handle indices, with 0 for none. */
typedef struct HasaEdge {
    uint32_t target;
    uint32_t next, previous; /* among the target's sources; the first one's `previous` is the last one */
    uint32_t first_source;
    uint64_t rank; /* rises from each source to the next, which lets a loop find its place again */
} HasaEdge;

typedef struct HasaEdges {
    HasaEdge *items; /* an index past the end has no target and no source */
    size_t capacity;
    size_t used;      /* so has one from here on */
    uint64_t changes; /* never goes down, and no rank is above it */
} HasaEdges;

/* Makes room for the indices below `count`. */
bool hasa_edges_reserve(HasaWorld *world, HasaEdges *edges, size_t count);
void hasa_edges_free(HasaWorld *world, HasaEdges *edges);

static inline const HasaEdge *hasa_edge(const HasaEdges *edges, uint32_t index)
{
    static const HasaEdge none;
    return index < edges->used ? &edges->items[index] : &none;
}

/* Adds `source`, which has no target, to the end of the list that starts at *first. */
static inline void hasa_edge_append(HasaEdges *edges, uint32_t *first, uint32_t source, uint32_t target)
{
    HasaEdge *items = edges->items, *edge = &items[source];
    edge->target = target;
    edge->rank = ++edges->changes;
    if (*first) {
        edge->previous = items[*first].previous;
        items[edge->previous].next = items[*first].previous = source;
    } else {
        edge->previous = *first = source;
    }
}

/* Takes `source` out of the list that starts at *first. */
static inline void hasa_edge_remove(HasaEdges *edges, uint32_t *first, uint32_t source)
{
    HasaEdge *items = edges->items, *edge = &items[source];
    items[edge->next ? edge->next : *first].previous = edge->previous;
    if (*first == source)
        *first = edge->next;
    else
        items[edge->previous].next = edge->next;
    edge->target = edge->next = edge->previous = 0;
    edges->changes++;
}

#endif
