/* Applies the link rule, which the runtime shares, to the parts of a model. */
#ifndef HASA_SCHEMA_LINK_RULE_H
#define HASA_SCHEMA_LINK_RULE_H

#include "schema/model.h"

/* In all of these, `from` and `slot` point into type->parts. */

HasaLinkTarget hasa_link_target(const EntityType *type, const Part *from, const Link *link);
/* The same, as if the part's `link` key named this target, or with HASA_LINK_AUTOMATIC did not name the link. */
HasaLinkTarget hasa_judge_link(const EntityType *type, const Part *from, const Link *link, int16_t target);
/* The entry of the part's `link` key, or NULL. */
const Wire *hasa_find_wire(const Part *from, const char *link);
/* Why a component that the slot accepts cannot be plugged into it after all, as a clause; or NULL if it can. */
const char *hasa_plug_problem(Arena *arena, const EntityType *type, const Part *slot, const Component *component);

#endif
