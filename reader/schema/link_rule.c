#include "schema/link_rule.h"

#include "schema/lookup.h"

#include <string.h>

const Wire *hasa_find_wire(const Part *from, const char *link)
{
    for (size_t i = 0; i < from->wire_count; i++)
        if (strcmp(from->wires[i].link.text, link) == 0)
            return &from->wires[i];
    return NULL;
}

/* Whether one of the target's `any` holds whenever the part is active. */
static bool implies_any(const Part *part, const Part *target)
{
    return !target->when_any || target->when_any & part->when ||
           (part->when_any && !(part->when_any & ~part->unless & ~target->when_any));
}

static LinkFault judge_activity(const Part *part, const Part *target)
{
    if (part->states & ~target->states)
        return LINK_OTHER_STATES;
    if (target->when & ~part->when)
        return LINK_OTHER_WHEN;
    if (!implies_any(part, target))
        return LINK_OTHER_ANY;
    if (target->unless & ~part->unless)
        return LINK_OTHER_UNLESS;
    return target > part ? LINK_LATER : LINK_OK;
}

LinkTarget hasa_judge_link(const EntityType *type, const Part *from, const Link *link, int16_t target)
{
    if (target == LINK_NONE)
        return (LinkTarget){target, link->optional ? LINK_OK : LINK_NAMED_NONE};
    const Part *part = &type->parts[target];
    if (part == from)
        return (LinkTarget){target, LINK_TO_ITSELF};
    if (!hasa_part_could_be(part, link->target))
        return (LinkTarget){target, LINK_MISFIT};
    if (!link->optional && hasa_part_is_slot(part))
        return (LinkTarget){target, LINK_TO_SLOT};
    return (LinkTarget){target, link->active ? judge_activity(from, part) : LINK_OK};
}

LinkTarget hasa_link_target(const EntityType *type, const Part *from, const Link *link)
{
    const Wire *wire = hasa_find_wire(from, link->header.name);
    if (wire)
        return hasa_judge_link(type, from, link, wire->part);
    int16_t found = LINK_NONE;
    size_t count = 0;
    for (size_t i = 0; i < type->part_count; i++) {
        const Part *part = &type->parts[i];
        if (part == from || !hasa_part_could_be(part, link->target))
            continue;
        if (strcmp(part->header.name, link->header.name) == 0)
            return hasa_judge_link(type, from, link, (int16_t)i);
        found = (int16_t)i;
        count++;
    }
    if (count == 1)
        return hasa_judge_link(type, from, link, found);
    return (LinkTarget){LINK_NONE, count > 1 ? LINK_AMBIGUOUS : link->optional ? LINK_OK : LINK_NO_TARGET};
}

static const char *explain(LinkFault fault)
{
    switch (fault) {
    case LINK_NO_TARGET:
    case LINK_NAMED_NONE:
        return "no part fits";
    case LINK_AMBIGUOUS:
        return "more than one part could fit";
    case LINK_TO_ITSELF:
    case LINK_MISFIT:
        return "the part that the slot names for it does not fit";
    case LINK_TO_SLOT:
        return "it is required, and the part that fits is a slot";
    default:
        return "its target is not active before the slot, and whenever the slot is";
    }
}

const char *hasa_plug_problem(Arena *arena, const EntityType *type, const Part *slot, const Component *component)
{
    for (size_t i = 0; i < component->sets_states.count; i++) {
        const char *state = component->sets_states.items[i]->name;
        if (!hasa_find_state(type, state))
            return hasa_arena_format(arena, "it sets the state '%s', which %s lacks", state, type->header.name);
    }
    for (size_t i = 0; i < component->link_count; i++) {
        const Link *link = component->links[i];
        LinkFault fault = link->target ? hasa_link_target(type, slot, link).fault : LINK_OK;
        if (fault != LINK_OK)
            return hasa_arena_format(arena, "for its link '%s', %s", link->header.name, explain(fault));
    }
    return NULL;
}
