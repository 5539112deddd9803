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

typedef struct LinkContext {
    const EntityType *type;
    const Link *link;
} LinkContext;

static HasaLinkPart describe(const void *context, size_t position)
{
    const LinkContext *asked = context;
    const Part *part = &asked->type->parts[position];
    bool fits = hasa_part_could_be(part, asked->link->target);
    return (HasaLinkPart){.inactive_in = ~part->states,
                          .when = part->when,
                          .when_any = part->when_any,
                          .unless = part->unless,
                          .is_slot = hasa_part_is_slot(part),
                          .fits = fits,
                          .has_link_name = fits && strcmp(part->header.name, asked->link->header.name) == 0};
}

HasaLinkTarget hasa_judge_link(const EntityType *type, const Part *from, const Link *link, int16_t target)
{
    return hasa_decide_link(&(HasaLinkQuestion){.describe = describe,
                                                .context = &(LinkContext){type, link},
                                                .part_count = type->part_count,
                                                .from = (size_t)(from - type->parts),
                                                .named = target,
                                                .optional = link->optional,
                                                .active = link->active});
}

HasaLinkTarget hasa_link_target(const EntityType *type, const Part *from, const Link *link)
{
    const Wire *wire = hasa_find_wire(from, link->header.name);
    return hasa_judge_link(type, from, link, (int16_t)(wire ? wire->part : HASA_LINK_AUTOMATIC));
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
        HasaLinkFault fault = link->target ? hasa_link_target(type, slot, link).fault : HASA_LINK_OK;
        if (fault != HASA_LINK_OK)
            return hasa_arena_format(arena, "for its link '%s', %s", link->header.name, hasa_explain_link_fault(fault));
    }
    return NULL;
}
