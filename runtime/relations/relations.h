/* What the rest of the runtime needs of relations. An entity's record has one edge for each. */
#ifndef HASA_RELATIONS_RELATIONS_H
#define HASA_RELATIONS_RELATIONS_H

#include "relations/edges.h"

typedef struct HasaRelations {
    HasaEdgeState state;
    bool is_sparing; /* a scene is closing, so a lost target destroys no source */
} HasaRelations;

/* NULL in a schema without relations. */
static inline HasaRelations *hasa_relations(const HasaWorld *world)
{
    return (HasaRelations *)world->head.addons[HASA_ADDON_RELATIONS];
}

/* `relation` is one of the schema's. */
static inline HasaEdges hasa_relation_edges(const HasaWorld *world, size_t relation)
{
    return hasa_edges(world->head.addons[HASA_ADDON_RELATIONS], relation - 1);
}

/* For a source that a builder or a birth has placed and not finished: makes it the last source of `target`. Nothing
 * that is passed needs to be trusted. No hook runs and nothing is reported: a failure is HASA_BAD_ARGUMENT, with the
 * reason in *problem, for the caller to give a location. */
HasaResult hasa_rebuild_relation(HasaWorld *world, HasaEntity source, HasaRelation relation, HasaEntity target,
                                 const char **problem);

#endif
