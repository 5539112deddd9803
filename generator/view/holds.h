/* Works out what each type, component and entity type holds at any depth, so that the runtime's walks can skip those
 * that lack what they look for. */
#ifndef HASA_VIEW_HOLDS_H
#define HASA_VIEW_HOLDS_H

#include "view/context.h"

/* The HASA_HOLDS_ flags of hasa_reflect.h. */
typedef enum Holds {
    HOLDS_OWNED = 1,
    HOLDS_SHARED = 2,
    HOLDS_LOCAL = 4,
    HOLDS_OPAQUE = 8,
    HOLDS_ENTITY = 16,
    HOLDS_ONE_OF = 32,
} Holds;

const Holdings *hasa_find_holdings(Arena *arena, const Model *model);

/* Each gives a set of Holds. Fields count without those that they inherit. */
unsigned hasa_type_holds(const View *view, const Type *type);
unsigned hasa_fields_hold(const View *view, const Fields *fields);
/* In its fields, or in its props, with those that it inherits. */
unsigned hasa_component_holds(const View *view, const Component *component);
unsigned hasa_props_hold(const View *view, const Component *component);
/* In its common fields and parts, and in every component that its slots accept. */
unsigned hasa_entity_type_holds(const View *view, const EntityType *type);
/* "HASA_HOLDS_OWNED | HASA_HOLDS_ENTITY", or NULL if the set has no such flag. */
const char *hasa_holds_text(const View *view, unsigned holds);

#endif
