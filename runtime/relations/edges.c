#include "relations/edges.h"

uint32_t hasa_edge_find_place(const HasaEdgeCursor *cursor, HasaEdges edges)
{
    uint32_t index = hasa_edge(edges, hasa_index(cursor->target))->first_source;
    if (hasa_edge_is_in_place(cursor, edges, cursor->current))
        index = cursor->current;
    else if (hasa_edge_is_in_place(cursor, edges, cursor->behind))
        index = cursor->behind;
    while (index && hasa_edge(edges, index)->rank <= cursor->rank)
        index = hasa_edge(edges, index)->next;
    return index;
}

void hasa_edges_copied(HasaWorld *to, const HasaWorld *from, HasaAddonSlot slot)
{
    HasaEdgeState *state = (HasaEdgeState *)to->head.addons[slot];
    const HasaEdgeState *other = (const HasaEdgeState *)from->head.addons[slot];
    if (other && other->changes > state->changes)
        state->changes = other->changes;
    state->changes++;
}

uint32_t *hasa_sources_of_entity(HasaWorld *world, HasaEdges edges, uint32_t target)
{
    hasa_tie(world, target);
    return &hasa_edge(edges, target)->first_source;
}

/* Sets `previous` for all but the first of each list, and counts the sources. */
static bool link_edges_back(const HasaWorld *world, HasaEdges edges, size_t *count)
{
    for (uint32_t index = 1; index < world->head.entry_count; index++) {
        const HasaEdge *edge = hasa_edge(edges, index);
        *count += edge->target != 0;
        if (!edge->next)
            continue;
        HasaEdge *next = hasa_edge(edges, edge->next);
        if (!edge->target || next->target != edge->target || next->previous)
            return false;
        next->previous = index;
    }
    return true;
}

bool hasa_edges_finish(HasaWorld *world, HasaEdges edges, HasaListFinder *find_list)
{
    size_t unlisted = 0;
    if (!link_edges_back(world, edges, &unlisted))
        return false;
    for (uint32_t index = 1; unlisted && index < world->head.entry_count; index++) {
        HasaEdge *head = hasa_edge(edges, index);
        if (!head->target || head->previous)
            continue;
        uint32_t *first = find_list(world, edges, head->target);
        if (!first || *first)
            return false;
        *first = index;
        for (uint32_t source = index; source; source = hasa_edge(edges, source)->next) {
            hasa_edge(edges, source)->rank = ++*edges.changes;
            head->previous = source;
            unlisted--;
        }
    }
    return unlisted == 0; /* any others lie in a ring */
}
