/* Loops and calls: what iterators point to, and which loops `_all` calls get. */
#ifndef HASA_VIEW_LOOPS_H
#define HASA_VIEW_LOOPS_H

#include "view/context.h"

typedef struct Implementer {
    const Component *component;
    const Implementation *implementation;
} Implementer;

typedef struct Neighbours {
    Implementer first, second;
    size_t uses;
} Neighbours;

/* The components that implement one interface. */
typedef struct Implementers {
    Implementer *items;
    size_t count;
    Neighbours *pairs; /* those worth fusing */
    size_t pair_count;
    bool in_slots; /* some slot can hold one of them */
} Implementers;

/* By the interface's id. */
const Implementers *hasa_view_implementers(const View *view);
/* Sets the keys of a method's `_all` call, and `providers`: each function that answers it, with its components. */
void hasa_view_set_loops(const View *view, Data *object, const Method *method, const Implementers *implementers);

/* Each sets `loop`, the keys of a definition's iterator. */
void hasa_view_set_component_loop(const View *view, Data *object, const Component *component);
void hasa_view_set_type_loop(const View *view, Data *object, const EntityType *type);

#endif
