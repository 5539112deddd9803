/* Resolves the links of an entity type's parts by link_rule.h, and words what is wrong with them. */
#include "schema/draft.h"
#include "schema/link_rule.h"

/* One link of one part. */
typedef struct Wiring {
    Assembly *assembly;
    size_t from;
    const Link *link;
    Place place;
    Location at; /* the part, or the entry of its `link` */
} Wiring;

static LinksOfName links_named(const Loader *loader, const char *name)
{
    size_t position = hasa_name_map_find(&loader->link_names, name);
    return position == NAME_NOT_FOUND ? (LinksOfName){0} : loader->links_of_name[position];
}

static bool could_have_link(Loader *loader, const Part *part, const char *name)
{
    if (!hasa_part_is_slot(part))
        return !part->component || part->component->incomplete || hasa_find_link(part->component, name);
    LinksOfName named = links_named(loader, name);
    for (size_t i = 0; i < named.count; i++)
        if (!hasa_spend(loader, 2) || hasa_slot_could_hold(part, named.links[i]->owner))
            return true;
    return loader->model->incomplete ||
           (part->component && (part->component->incomplete || hasa_find_link(part->component, name)));
}

void hasa_check_link_name(Loader *loader, const Part *part, Name link, const Place *place)
{
    if (could_have_link(loader, part, link.text))
        return;
    Choices choices = {.suggestion.typed = link.text};
    for (size_t i = 0; i < loader->link_names.count && hasa_wants_hints(loader->reader); i++)
        if (could_have_link(loader, part, loader->links_of_name[i].links[0]->header.name))
            hasa_offer(&choices, loader->links_of_name[i].links[0]->header.name);
    const char *hint = hasa_did_you_mean(loader->arena, &choices.suggestion);
    if (hasa_part_is_slot(part)) {
        hasa_fault(loader->reader, link.at, place, "is a slot, and nothing that it accepts has a link '%s'%s",
                   link.text, hint);
    } else if (part->component) {
        hasa_fault(loader->reader, link.at, place, "has no link '%s'%s", link.text, hint);
        hasa_note_choices(loader->reader, part->component->header.at, part->component->header.name, "link", &choices);
    }
}

static bool should_report(const Wiring *wiring)
{
    Assembly *assembly = wiring->assembly;
    const Setting *type = hasa_setting_of(assembly->members[wiring->from], SETTING_TYPE);
    return !assembly->draft->broken && !assembly->unsure[wiring->from] &&
           hasa_new_to_family(assembly->loader, &assembly->draft->heir, type ? type->at : wiring->at,
                              wiring->place.name, wiring->place.owner->name);
}

static void note_link(const Wiring *wiring)
{
    hasa_note(wiring->assembly->loader->diagnostics, wiring->link->header.at, "%s declares the link here",
              wiring->link->owner->header.name);
}

static const char *first_name_in(const Switches *switches, uint64_t bits)
{
    size_t position = 0;
    while (!(bits >> position & 1))
        position++;
    return switches->items[position].header.name;
}

static const char *list_candidates(const Wiring *wiring)
{
    const Assembly *assembly = wiring->assembly;
    Choices choices = {.suggestion.typed = ""};
    for (size_t i = 0; i < assembly->draft->type.part_count; i++)
        if (i != wiring->from && hasa_part_could_be(&assembly->parts[i], wiring->link->target))
            hasa_offer(&choices, hasa_arena_format(assembly->loader->arena, "'%s'", assembly->parts[i].header.name));
    return hasa_list_choices(assembly->loader->arena, &choices);
}

/* Why the target might not be active when the part is. */
static const char *explain_inactive(const Wiring *wiring, HasaLinkTarget found)
{
    Arena *arena = wiring->assembly->loader->arena;
    const Draft *draft = wiring->assembly->draft;
    const Part *part = &wiring->assembly->parts[wiring->from], *target = &wiring->assembly->parts[found.part];
    switch (found.fault) {
    case HASA_LINK_OTHER_STATES:
        return hasa_arena_format(arena, "is not active in the state '%s'",
                                 first_name_in(&draft->states, part->states & ~target->states));
    case HASA_LINK_OTHER_WHEN:
        return hasa_arena_format(arena, "is active only when '%s'",
                                 first_name_in(&draft->conditions, target->when & ~part->when));
    case HASA_LINK_OTHER_ANY:
        return hasa_arena_format(arena, "is active only when '%s' or another of its 'any' holds",
                                 first_name_in(&draft->conditions, target->when_any));
    case HASA_LINK_OTHER_UNLESS:
        return hasa_arena_format(arena, "is not active when '%s'",
                                 first_name_in(&draft->conditions, target->unless & ~part->unless));
    default:
        return hasa_arena_format(arena, "comes later; give it 'before: %s'", part->header.name);
    }
}

static const char *explain(const Wiring *wiring, HasaLinkTarget found)
{
    Arena *arena = wiring->assembly->loader->arena;
    const Link *link = wiring->link;
    if (found.fault == HASA_LINK_NAMED_NONE)
        return "is required, so it cannot be 'none'";
    if (found.fault == HASA_LINK_NO_TARGET)
        return hasa_arena_format(arena, "has no target: no other part is or extends '%s'", link->target->header.name);
    if (found.fault == HASA_LINK_AMBIGUOUS)
        return hasa_arena_format(arena, "is ambiguous: it could go to %s; choose with link: {%s: ...}",
                                 list_candidates(wiring), link->header.name);
    const Part *target = &wiring->assembly->parts[found.part];
    const char *name = target->header.name;
    if (found.fault == HASA_LINK_TO_ITSELF)
        return hasa_arena_format(arena, "cannot go to '%s', its own part", name);
    if (found.fault == HASA_LINK_MISFIT)
        return hasa_arena_format(arena, "cannot go to '%s', which %s %s", name,
                                 hasa_part_is_slot(target) ? "is a slot that holds no" : "neither is nor extends",
                                 link->target->header.name);
    if (found.fault == HASA_LINK_TO_SLOT)
        return hasa_arena_format(arena, "is required, so it cannot go to the slot '%s', which may be emptied", name);
    return hasa_arena_format(arena, "needs an active target, but '%s' %s", name, explain_inactive(wiring, found));
}

/* Whether there is a fault that does not merely follow from another error. */
static bool is_at_fault(const Wiring *wiring, HasaLinkTarget found)
{
    const Assembly *assembly = wiring->assembly;
    if (found.fault == HASA_LINK_NO_TARGET || found.fault == HASA_LINK_AMBIGUOUS)
        return !assembly->any_unsure;
    if (found.fault == HASA_LINK_NAMED_NONE || found.fault == HASA_LINK_TO_ITSELF)
        return true;
    return found.fault != HASA_LINK_OK && !assembly->unsure[found.part] &&
           (found.fault != HASA_LINK_LATER || !assembly->order_unsure);
}

static HasaLinkTarget judge(const Wiring *wiring, int16_t target)
{
    const EntityType *type = &wiring->assembly->draft->type;
    return hasa_judge_link(type, &type->parts[wiring->from], wiring->link, target);
}

static int16_t check_target(const Wiring *wiring, HasaLinkTarget found)
{
    if (is_at_fault(wiring, found) && should_report(wiring)) {
        Loader *loader = wiring->assembly->loader;
        hasa_fault(loader->reader, wiring->at, &wiring->place, "%s", explain(wiring, found));
        note_link(wiring);
        if (found.part != LINK_NONE && (size_t)found.part != wiring->from)
            hasa_note(loader->diagnostics, wiring->assembly->parts[found.part].header.at, "the target is here");
    }
    return found.part;
}

/* A slot's wire for components that are plugged later must suit at least one of them. */
static void check_spare_wire(Wiring wiring, int16_t target)
{
    Loader *loader = wiring.assembly->loader;
    const Part *part = &wiring.assembly->parts[wiring.from];
    LinksOfName named = links_named(loader, wiring.place.name);
    for (size_t i = 0; i < named.count && hasa_spend(loader, 4); i++) {
        if (!hasa_slot_could_hold(part, named.links[i]->owner))
            continue;
        wiring.link = named.links[i];
        if (!wiring.link->target || !is_at_fault(&wiring, judge(&wiring, target)))
            return;
    }
    if (wiring.link)
        check_target(&wiring, judge(&wiring, target));
}

static void resolve_wire(Assembly *assembly, size_t from, const Setting *setting, Wire *wire, const Place *owner)
{
    const Part *part = &assembly->parts[from];
    Wiring wiring = {assembly, from, NULL, {"link", setting->key, owner}, setting->at};
    *wire = (Wire){{setting->key, setting->at}, LINK_NONE};
    if (setting->names.count > 0) {
        size_t position = hasa_part_position(assembly, setting->names.items[0].text);
        if (position == NAME_NOT_FOUND) {
            hasa_report_unknown_part(assembly, setting->names.items[0], &wiring.place);
            return;
        }
        wire->part = (int16_t)position;
        wiring.at = setting->names.items[0].at;
    }
    wiring.link = part->component ? hasa_find_link(part->component, setting->key) : NULL;
    if (!wiring.link)
        check_spare_wire(wiring, wire->part);
    else if (wiring.link->target)
        check_target(&wiring, judge(&wiring, wire->part));
}

static void resolve_wires(Assembly *assembly, size_t from, const Place *place)
{
    Loader *loader = assembly->loader;
    const Member *member = assembly->members[from];
    Part *part = &assembly->parts[from];
    Wire *wires = NULL;
    for (size_t i = 0; i < member->count; i++) {
        const Setting *setting = member->settings[i];
        if (setting->kind != SETTING_WIRE || !hasa_spend(loader, 2 * member->count) ||
            !hasa_setting_applies(loader, setting, hasa_type_of(member)) || hasa_find_wire(part, setting->key))
            continue;
        resolve_wire(assembly, from, setting, ARENA_PUSH(loader->arena, Wire, wires, part->wire_count), place);
        part->wires = wires;
    }
}

static void resolve_targets(Assembly *assembly, size_t from, const Place *place)
{
    Part *part = &assembly->parts[from];
    size_t count = part->component ? part->component->link_count : 0;
    int16_t *targets = ARENA_ARRAY(assembly->loader->arena, int16_t, count);
    for (size_t i = 0; i < count; i++) {
        const Link *link = part->component->links[i];
        const Wire *wire = hasa_find_wire(part, link->header.name);
        targets[i] = LINK_NONE;
        if (wire)
            targets[i] = wire->part;
        else if (link->target && hasa_spend(assembly->loader, part->wire_count + 2 * assembly->draft->type.part_count))
            targets[i] =
                check_target(&(Wiring){assembly, from, link, {"link", link->header.name, place}, part->header.at},
                             hasa_link_target(&assembly->draft->type, part, link));
    }
    part->targets = targets;
}

void hasa_resolve_links(Assembly *assembly)
{
    for (size_t i = 0; i < assembly->draft->type.part_count; i++) {
        const Place place = {"part", assembly->parts[i].header.name, &assembly->draft->place};
        resolve_wires(assembly, i, &place);
        resolve_targets(assembly, i, &place);
    }
}
