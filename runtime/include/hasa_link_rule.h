/* For the schema's reader and the runtime only: the one rule for where a link goes, and whether it may. The reader
 * applies it to parts, and the runtime to whatever is plugged into a slot. It includes nothing of either. */
#ifndef HASA_LINK_RULE_H
#define HASA_LINK_RULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In place of a part's position. */
enum { HASA_LINK_NONE = -1, HASA_LINK_AUTOMATIC = -2 };

typedef enum HasaLinkFault {
    HASA_LINK_OK,
    /* These three have no target. */
    HASA_LINK_NO_TARGET,  /* it is required, and no part fits */
    HASA_LINK_AMBIGUOUS,  /* several parts fit */
    HASA_LINK_NAMED_NONE, /* it is required, and `link` says none */
    HASA_LINK_TO_ITSELF,
    HASA_LINK_MISFIT,  /* `link` names a part that does not fit */
    HASA_LINK_TO_SLOT, /* it is required */
    /* The rest break the promise of `active: true`, in the key that they are named after. */
    HASA_LINK_OTHER_STATES,
    HASA_LINK_OTHER_WHEN,
    HASA_LINK_OTHER_ANY,
    HASA_LINK_OTHER_UNLESS,
    HASA_LINK_LATER
} HasaLinkFault;

typedef struct HasaLinkTarget {
    int16_t part; /* a position among the type's parts, or HASA_LINK_NONE */
    HasaLinkFault fault;
} HasaLinkTarget;

/* A part, as one link sees it. */
typedef struct HasaLinkPart {
    uint64_t inactive_in, when, when_any, unless;
    bool is_slot;
    bool fits;          /* it is or extends the link's component, or as a slot could */
    bool has_link_name; /* read only if it fits */
} HasaLinkPart;

typedef struct HasaLinkQuestion {
    HasaLinkPart (*describe)(const void *context, size_t position);
    const void *context;
    size_t part_count;
    size_t from;
    int16_t named; /* by the part's `link` key; HASA_LINK_AUTOMATIC if that has no entry for this link */
    bool optional;
    bool active;
} HasaLinkQuestion;

/* Whether the target is sure to be active, and activated earlier, whenever the part is. */
static inline HasaLinkFault hasa_judge_activity(HasaLinkPart part, HasaLinkPart target, bool target_is_later)
{
    bool any_holds = !target.when_any || target.when_any & part.when ||
                     (part.when_any && !(part.when_any & ~part.unless & ~target.when_any));
    if (target.inactive_in & ~part.inactive_in)
        return HASA_LINK_OTHER_STATES;
    if (target.when & ~part.when)
        return HASA_LINK_OTHER_WHEN;
    if (!any_holds)
        return HASA_LINK_OTHER_ANY;
    if (target.unless & ~part.unless)
        return HASA_LINK_OTHER_UNLESS;
    return target_is_later ? HASA_LINK_LATER : HASA_LINK_OK;
}

static inline HasaLinkFault hasa_judge_target(const HasaLinkQuestion *link, int16_t position)
{
    if (position == HASA_LINK_NONE)
        return link->optional ? HASA_LINK_OK : link->named == position ? HASA_LINK_NAMED_NONE : HASA_LINK_NO_TARGET;
    if ((size_t)position == link->from)
        return HASA_LINK_TO_ITSELF;
    HasaLinkPart target = link->describe(link->context, (size_t)position);
    if (!target.fits)
        return HASA_LINK_MISFIT;
    if (!link->optional && target.is_slot)
        return HASA_LINK_TO_SLOT;
    if (!link->active)
        return HASA_LINK_OK;
    return hasa_judge_activity(link->describe(link->context, link->from), target, (size_t)position > link->from);
}

/* The part that the `link` key names, else a fitting part with the link's own name, else the only part that fits. */
static inline HasaLinkTarget hasa_decide_link(const HasaLinkQuestion *link)
{
    HasaLinkTarget target = {link->named, HASA_LINK_OK};
    size_t fitting = 0;
    for (size_t position = 0; link->named == HASA_LINK_AUTOMATIC && position < link->part_count; position++) {
        HasaLinkPart part = link->describe(link->context, position);
        if (position == link->from || !part.fits)
            continue;
        target.part = (int16_t)position;
        fitting = part.has_link_name ? 1 : fitting + 1;
        if (part.has_link_name)
            break;
    }
    if (link->named == HASA_LINK_AUTOMATIC && fitting != 1)
        target.part = HASA_LINK_NONE;
    target.fault = fitting > 1 ? HASA_LINK_AMBIGUOUS : hasa_judge_target(link, target.part);
    return target;
}

/* Why a component cannot be plugged, as a clause that follows "for its link 'x', ". */
static inline const char *hasa_explain_link_fault(HasaLinkFault fault)
{
    switch (fault) {
    case HASA_LINK_NO_TARGET:
    case HASA_LINK_NAMED_NONE:
        return "no part fits";
    case HASA_LINK_AMBIGUOUS:
        return "more than one part could fit";
    case HASA_LINK_TO_ITSELF:
    case HASA_LINK_MISFIT:
        return "the part that the slot names for it does not fit";
    case HASA_LINK_TO_SLOT:
        return "it is required, and the part that fits is a slot";
    default:
        return "its target is not active before the slot, and whenever the slot is";
    }
}

#endif
