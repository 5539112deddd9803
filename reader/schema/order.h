/* Puts definitions after those that they depend on, and reports cycles and chains that are too long. */
#ifndef HASA_SCHEMA_ORDER_H
#define HASA_SCHEMA_ORDER_H

#include "schema/syntax.h"

typedef struct Edge {
    size_t target;
    Location at;
    bool cut; /* it closes a cycle, or lies beyond MAX_DEPTH */
} Edge;

typedef struct Vertex {
    const char *name;
    Edge *edges;
    size_t edge_count;
    bool broken; /* an edge of it, or of one that it depends on, was cut */
} Vertex;

typedef struct Graph {
    Vertex *vertices;
    size_t count;
    const char *verb;     /* "extends" */
    const char *relation; /* "inheritance" */
    const char *advice;   /* ends the message about a cycle */
} Graph;

void hasa_add_edge(Arena *arena, Vertex *vertex, size_t target, Location at);
/* The positions of all vertices, each after the targets of its uncut edges, and otherwise in their own order. */
const size_t *hasa_order(Reader *reader, const Graph *graph);

#endif
