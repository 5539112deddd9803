/* Answers from a model what a plug finds out at run time: whether a component's links and states can be satisfied. */
#include "scene/reading.h"

#include <string.h>

static const Wire *wire_named(const Part *slot, const char *link)
{
    for (size_t i = 0; i < slot->wire_count; i++)
        if (strcmp(slot->wires[i].link.text, link) == 0)
            return &slot->wires[i];
    return NULL;
}

static const char *doubt_target(const Part *slot, const Link *link, const Part *target)
{
    if (!target)
        return link->optional ? NULL : "no part fits";
    if (!link->optional && hasa_part_is_slot(target))
        return "it is required, and the part that fits is a slot";
    bool covers = target < slot && !(slot->states & ~target->states) && !(target->when & ~slot->when) &&
                  !(target->unless & ~slot->unless);
    return !link->active || covers ? NULL : "its target is not active before the slot, and whenever the slot is";
}

static const char *doubt_link(const EntityType *type, const Part *slot, const Link *link)
{
    const Wire *wire = wire_named(slot, link->header.name);
    if (wire) {
        const Part *named = wire->part == LINK_NONE ? NULL : &type->parts[wire->part];
        if (named && !hasa_part_could_be(named, link->target))
            return "the part that the slot names for it does not fit";
        return doubt_target(slot, link, named);
    }
    const Part *found = NULL;
    size_t count = 0;
    for (const Part *part = type->parts; part < type->parts + type->part_count; part++) {
        if (part == slot || !hasa_part_could_be(part, link->target))
            continue;
        if (strcmp(part->header.name, link->header.name) == 0)
            return doubt_target(slot, link, part);
        found = part;
        count++;
    }
    return count > 1 ? "more than one part could fit" : doubt_target(slot, link, found);
}

const char *hasa_unmet_need(Arena *arena, const EntityType *type, const Part *slot, const Component *component)
{
    for (size_t i = 0; i < component->sets_states.count; i++) {
        const char *state = component->sets_states.items[i]->name;
        if (!hasa_find_state(type, state))
            return hasa_arena_format(arena, "it sets the state '%s', which %s lacks", state, type->header.name);
    }
    for (size_t i = 0; i < component->link_count; i++) {
        const char *doubt = doubt_link(type, slot, component->links[i]);
        if (doubt)
            return hasa_arena_format(arena, "for its link '%s', %s", component->links[i]->header.name, doubt);
    }
    return NULL;
}
