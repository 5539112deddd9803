#include "relations/edges.h"

HasaEdgeCursor hasa_edge_cursor(const HasaWorld *world, const HasaAddonState *state, HasaEntity target)
{
    if (!state)
        return (HasaEdgeCursor){.world = NULL};
    return (HasaEdgeCursor){
        .world = world, .target = target, .last_rank = ((const HasaEdgeState *)state)->changes, .epoch = world->epoch};
}

/* Whether an entity that the loop has seen is still where it was. One that left and came back has a higher rank. */
static bool edge_is_in_place(const HasaEdgeCursor *cursor, HasaEdges edges, uint32_t index)
{
    const HasaEdge *edge = hasa_edge(edges, index);
    return index && edge->target == hasa_index(cursor->target) && edge->rank <= cursor->last_rank;
}

/* A source that is no later than the next one to visit. */
static uint32_t edge_to_resume_from(const HasaEdgeCursor *cursor, HasaEdges edges)
{
    if (edge_is_in_place(cursor, edges, cursor->ahead))
        return cursor->ahead;
    if (edge_is_in_place(cursor, edges, cursor->current))
        return cursor->current;
    if (edge_is_in_place(cursor, edges, cursor->behind))
        return cursor->behind;
    return hasa_edge(edges, hasa_index(cursor->target))->first_source;
}

bool hasa_edge_next(HasaEdgeCursor *cursor, HasaEdges edges, HasaEntity *source)
{
    const HasaWorld *world = cursor->world;
    HasaIndexEntry entry;
    bool going = world->epoch == cursor->epoch && hasa_living_entry(world, cursor->target, &entry);
    for (uint32_t index = going ? edge_to_resume_from(cursor, edges) : 0; index;) {
        const HasaEdge *edge = hasa_edge(edges, index);
        if (edge->rank > cursor->last_rank)
            break;
        if (edge->rank > cursor->rank && hasa_is_living(world, index)) {
            cursor->rank = edge->rank;
            cursor->behind = hasa_edge(edges, edge->previous)->next ? edge->previous : 0;
            cursor->current = index;
            cursor->ahead = edge->next;
            *source = hasa_entity_at(world, index);
            return true;
        }
        index = edge->next;
    }
    cursor->world = NULL;
    return false;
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
