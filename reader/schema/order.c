#include "schema/order.h"

typedef enum Progress { UNSEEN, OPEN, DONE } Progress;

typedef struct Visit {
    Progress progress;
    bool in_cycle;
    bool too_deep;
    size_t next_edge;
    size_t depth;
} Visit;

/* The stack is explicit, because a chain may be as long as the schema. */
typedef struct Search {
    Reader *reader;
    const Graph *graph;
    Visit *visits;
    size_t *stack;
    size_t height;
} Search;

void hasa_add_edge(Arena *arena, Vertex *vertex, size_t target, Location at)
{
    *ARENA_PUSH(arena, Edge, vertex->edges, vertex->edge_count) = (Edge){.target = target, .at = at};
}

/* A cycle that shares a vertex with a reported one may go when that is mended, so it is not reported. */
static void report_cycle(Search *search, const Edge *edge)
{
    const Graph *graph = search->graph;
    size_t start = search->height;
    do {
        Visit *visit = &search->visits[search->stack[--start]];
        if (visit->in_cycle)
            return;
        visit->in_cycle = true;
    } while (search->stack[start] != edge->target);

    Text path = {.arena = search->reader->arena};
    for (size_t i = start; i < search->height; i++) {
        hasa_text_add(&path, graph->vertices[search->stack[i]].name);
        hasa_text_add(&path, " -> ");
    }
    const Vertex *first = &graph->vertices[edge->target];
    hasa_error(search->reader->diagnostics, first->edges[search->visits[edge->target].next_edge - 1].at,
               "'%s' %s itself: %s%s%s", first->name, graph->verb, hasa_text_string(&path), first->name, graph->advice);
}

static void finish(Search *search, size_t position)
{
    Vertex *vertex = &search->graph->vertices[position];
    Visit *visit = &search->visits[position];
    for (size_t i = 0; i < vertex->edge_count; i++)
        visit->too_deep |= search->visits[vertex->edges[i].target].too_deep;
    for (size_t i = 0; i < vertex->edge_count; i++) {
        Edge *edge = &vertex->edges[i];
        size_t depth = search->visits[edge->target].depth + 1;
        /* Nothing builds on what is too deep, so that a refusal costs no more than the limit itself. */
        if (!edge->cut && (depth > MAX_DEPTH || search->visits[edge->target].too_deep)) {
            if (!visit->too_deep)
                hasa_error(search->reader->diagnostics, edge->at,
                           "'%s' %s '%s', which makes %s more than %d levels deep", vertex->name, search->graph->verb,
                           search->graph->vertices[edge->target].name, search->graph->relation, MAX_DEPTH);
            edge->cut = visit->too_deep = true;
        }
        vertex->broken |= edge->cut || search->graph->vertices[edge->target].broken;
        if (!edge->cut && depth > visit->depth)
            visit->depth = depth;
    }
    visit->progress = DONE;
}

static void enter(Search *search, size_t position)
{
    search->visits[position].progress = OPEN;
    search->stack[search->height++] = position;
}

static void follow(Search *search, Edge *edge)
{
    Progress progress = search->visits[edge->target].progress;
    if (progress == UNSEEN) {
        enter(search, edge->target);
    } else if (progress == OPEN) {
        edge->cut = true;
        report_cycle(search, edge);
    }
}

const size_t *hasa_order(Reader *reader, const Graph *graph)
{
    Search search = {.reader = reader,
                     .graph = graph,
                     .visits = ARENA_ARRAY(reader->arena, Visit, graph->count),
                     .stack = ARENA_ARRAY(reader->arena, size_t, graph->count)};
    size_t *order = ARENA_ARRAY(reader->arena, size_t, graph->count);
    size_t done = 0;
    for (size_t root = 0; root < graph->count; root++) {
        if (search.visits[root].progress == UNSEEN)
            enter(&search, root);
        while (search.height > 0) {
            size_t top = search.stack[search.height - 1];
            if (search.visits[top].next_edge < graph->vertices[top].edge_count) {
                follow(&search, &graph->vertices[top].edges[search.visits[top].next_edge++]);
                continue;
            }
            finish(&search, top);
            order[done++] = top;
            search.height--;
        }
    }
    return order;
}
