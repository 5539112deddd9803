/* The one rule for where a link goes and whether it may, for parts and for whatever is plugged into a slot. */
#ifndef HASA_SCHEMA_LINK_RULE_H
#define HASA_SCHEMA_LINK_RULE_H

#include "schema/model.h"

typedef enum LinkFault {
    LINK_OK,
    /* These three have no target. */
    LINK_NO_TARGET,  /* it is required, and no part fits */
    LINK_AMBIGUOUS,  /* several parts fit */
    LINK_NAMED_NONE, /* it is required, and `link` says none */
    LINK_TO_ITSELF,
    LINK_MISFIT,  /* `link` names a part that does not fit */
    LINK_TO_SLOT, /* it is required */
    /* The rest break the promise of `active: true`, in the key that they are named after. */
    LINK_OTHER_STATES,
    LINK_OTHER_WHEN,
    LINK_OTHER_ANY,
    LINK_OTHER_UNLESS,
    LINK_LATER,
} LinkFault;

typedef struct LinkTarget {
    int16_t part; /* a position among the type's parts, or LINK_NONE */
    LinkFault fault;
} LinkTarget;

/* In all of these, `from` and `slot` point into type->parts. */

/* The part that the `link` key names, else a fitting part with the link's own name, else the only part that fits. */
LinkTarget hasa_link_target(const EntityType *type, const Part *from, const Link *link);
/* The same for a target that has been named. */
LinkTarget hasa_judge_link(const EntityType *type, const Part *from, const Link *link, int16_t target);
/* The entry of the part's `link` key, or NULL. */
const Wire *hasa_find_wire(const Part *from, const char *link);
/* Why a component that the slot accepts cannot be plugged into it after all, as a clause; or NULL if it can. */
const char *hasa_plug_problem(Arena *arena, const EntityType *type, const Part *slot, const Component *component);

#endif
