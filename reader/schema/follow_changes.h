/* Carries a mod's changes to an entity type on to the declared children of that type. */
#ifndef HASA_SCHEMA_FOLLOW_CHANGES_H
#define HASA_SCHEMA_FOLLOW_CHANGES_H

#include "schema/model.h"

/* The child as it is once `type`, whose own children are up to date, has taken the place of child->type. A running game
 * does not know what a declaration wrote, so whatever differs from the old type counts as the declaration's own. */
Child hasa_follow_type(Arena *arena, const Model *model, const Child *child, const EntityType *type);

#endif
