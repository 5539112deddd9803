/* Gives the entities of a world that is being built, or of a scene that is being placed, their relations. To
 * read those, use hasa_source_iter on each target.
 *
 * Nothing that is passed needs to be trusted. No hook runs and nothing is reported: a failure is HASA_NO_MEMORY, or
 * HASA_BAD_ARGUMENT with the reason in *problem, for the caller to give a location. */
#ifndef HASA_RELATIONS_REBUILD_H
#define HASA_RELATIONS_REBUILD_H

#include "hasa_relations.h"

/* Call it once the rows are reserved. Then hasa_rebuild_relation cannot fail for memory. */
bool hasa_relation_reserve(HasaWorld *world, HasaRelation relation);
/* Makes `source` the last source of `target`, and gives it the relation's condition. Call it before the source's parts
 * are activated. A source that already has a target is an error. */
HasaResult hasa_rebuild_relation(HasaWorld *world, HasaEntity source, HasaRelation relation, HasaEntity target,
                                 const char **problem);

#endif
