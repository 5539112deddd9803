/* Decides where each link goes, and proves what `active: true` promises. */
#include "schema/draft.h"

#include <string.h>

/* One link of one part. */
typedef struct Wiring {
    Assembly *assembly;
    size_t from;
    const Link *link;
    Place place;
    Location at; /* the part, or the entry of its `link` */
} Wiring;

static Namesakes links_named(const Loader *loader, const char *name)
{
    size_t position = hasa_name_map_find(&loader->namesakes_by_name, name);
    return position == NAME_NOT_FOUND ? (Namesakes){0} : loader->namesakes[position];
}

static bool could_have_link(Loader *loader, const Part *part, const char *name)
{
    if (!hasa_part_is_slot(part))
        return !part->component || part->component->incomplete || hasa_find_link(part->component, name);
    Namesakes namesakes = links_named(loader, name);
    for (size_t i = 0; i < namesakes.count; i++)
        if (!hasa_spend(loader, 2) || hasa_slot_could_hold(part, namesakes.links[i]->owner))
            return true;
    return loader->model->incomplete ||
           (part->component && (part->component->incomplete || hasa_find_link(part->component, name)));
}

void hasa_check_link_name(Loader *loader, const Part *part, Name link, const Place *place)
{
    if (could_have_link(loader, part, link.text))
        return;
    Choices choices = {.suggestion.typed = link.text};
    for (size_t i = 0; i < loader->namesakes_by_name.count && hasa_wants_hints(loader->reader); i++)
        if (could_have_link(loader, part, loader->namesakes[i].links[0]->header.name))
            hasa_offer(&choices, loader->namesakes[i].links[0]->header.name);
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
    const Claim *type = hasa_claim_of(assembly->members[wiring->from], CLAIM_TYPE);
    return !assembly->draft->broken && !assembly->unsure[wiring->from] &&
           hasa_first_in_line(assembly->loader, assembly->draft, type ? type->at : wiring->at, wiring->place.name,
                              wiring->place.owner->name);
}

static void note_link(const Wiring *wiring)
{
    hasa_note(wiring->assembly->loader->diagnostics, wiring->link->header.at, "%s declares the link here",
              wiring->link->owner->header.name);
}

static const char *first_name_in(const Entries *entries, uint64_t bits)
{
    size_t position = 0;
    while (!(bits >> position & 1))
        position++;
    return entries->items[position].header.name;
}

/* Why the target might not be active when the part is, or NULL. */
static const char *doubt_activity(const Assembly *assembly, const Part *part, const Part *target)
{
    Arena *arena = assembly->loader->arena;
    const Draft *draft = assembly->draft;
    if (part->states & ~target->states)
        return hasa_arena_format(arena, "is not active in the state '%s'",
                                 first_name_in(&draft->states, part->states & ~target->states));
    if (target->when & ~part->when)
        return hasa_arena_format(arena, "is active only when '%s'",
                                 first_name_in(&draft->conditions, target->when & ~part->when));
    if (target->unless & ~part->unless)
        return hasa_arena_format(arena, "is not active when '%s'",
                                 first_name_in(&draft->conditions, target->unless & ~part->unless));
    if (target > part && !assembly->order_unsure)
        return hasa_arena_format(arena, "comes later; give it 'before: %s'", part->header.name);
    return NULL;
}

/* Why the link cannot go to this part, or NULL. */
static const char *doubt_target(const Wiring *wiring, size_t position)
{
    const Assembly *assembly = wiring->assembly;
    Arena *arena = assembly->loader->arena;
    const Link *link = wiring->link;
    const Part *target = &assembly->parts[position];
    const char *name = target->header.name;
    if (position == wiring->from)
        return hasa_arena_format(arena, "cannot go to '%s', its own part", name);
    if (assembly->unsure[position])
        return NULL;
    if (!hasa_part_could_be(target, link->target))
        return hasa_arena_format(arena, "cannot go to '%s', which %s %s", name,
                                 hasa_part_is_slot(target) ? "is a slot that holds no" : "neither is nor extends",
                                 link->target->header.name);
    if (!link->optional && hasa_part_is_slot(target))
        return hasa_arena_format(arena, "is required, so it cannot go to the slot '%s', which may be emptied", name);
    const char *doubt = link->active ? doubt_activity(assembly, &assembly->parts[wiring->from], target) : NULL;
    return doubt ? hasa_arena_format(arena, "needs an active target, but '%s' %s", name, doubt) : NULL;
}

static const char *doubt(const Wiring *wiring, int16_t target)
{
    if (target != LINK_NONE)
        return doubt_target(wiring, (size_t)target);
    return wiring->link->optional ? NULL : "is required, so it cannot be 'none'";
}

static int16_t check_target(const Wiring *wiring, int16_t target)
{
    const char *reason = doubt(wiring, target);
    if (reason && should_report(wiring)) {
        Loader *loader = wiring->assembly->loader;
        hasa_fault(loader->reader, wiring->at, &wiring->place, "%s", reason);
        note_link(wiring);
        if (target != LINK_NONE && (size_t)target != wiring->from)
            hasa_note(loader->diagnostics, wiring->assembly->parts[target].header.at, "the target is here");
    }
    return target;
}

static bool is_candidate(const Wiring *wiring, size_t position)
{
    return position != wiring->from && hasa_part_could_be(&wiring->assembly->parts[position], wiring->link->target);
}

static void report_ambiguity(const Wiring *wiring)
{
    const Assembly *assembly = wiring->assembly;
    Choices choices = {.suggestion.typed = ""};
    for (size_t i = 0; i < assembly->draft->type.part_count; i++)
        if (is_candidate(wiring, i))
            hasa_offer(&choices, hasa_arena_format(assembly->loader->arena, "'%s'", assembly->parts[i].header.name));
    hasa_fault(assembly->loader->reader, wiring->at, &wiring->place,
               "is ambiguous: it could go to %s; choose with link: {%s: ...}",
               hasa_list_choices(assembly->loader->arena, &choices), wiring->link->header.name);
    note_link(wiring);
}

static int16_t find_target(const Wiring *wiring)
{
    const Assembly *assembly = wiring->assembly;
    const Link *link = wiring->link;
    size_t found = hasa_part_position(assembly, link->header.name);
    if (found != NAME_NOT_FOUND && is_candidate(wiring, found))
        return check_target(wiring, (int16_t)found);
    size_t count = 0;
    for (size_t i = 0; i < assembly->draft->type.part_count; i++)
        if (is_candidate(wiring, i)) {
            found = i;
            count++;
        }
    assembly->loader->steps += assembly->draft->type.part_count;
    if (count == 1)
        return check_target(wiring, (int16_t)found);
    if ((count == 0 && link->optional) || assembly->any_unsure || !should_report(wiring))
        return LINK_NONE;
    if (count > 1) {
        report_ambiguity(wiring);
    } else {
        hasa_fault(assembly->loader->reader, wiring->at, &wiring->place,
                   "has no target: no other part is or extends '%s'", link->target->header.name);
        note_link(wiring);
    }
    return LINK_NONE;
}

/* A slot's wire for components that are plugged later must suit at least one of them. */
static void check_spare_wire(Wiring wiring, int16_t target)
{
    Loader *loader = wiring.assembly->loader;
    const Part *part = &wiring.assembly->parts[wiring.from];
    Namesakes namesakes = links_named(loader, wiring.place.name);
    for (size_t i = 0; i < namesakes.count && hasa_spend(loader, 4); i++) {
        if (!hasa_slot_could_hold(part, namesakes.links[i]->owner))
            continue;
        wiring.link = namesakes.links[i];
        if (!wiring.link->target || !doubt(&wiring, target))
            return;
    }
    if (wiring.link)
        check_target(&wiring, target);
}

static void resolve_wire(Assembly *assembly, size_t from, const Claim *claim, Wire *wire, const Place *owner)
{
    const Part *part = &assembly->parts[from];
    Wiring wiring = {assembly, from, NULL, {"link", claim->key, owner}, claim->at};
    *wire = (Wire){{claim->key, claim->at}, LINK_NONE};
    if (claim->names.count > 0) {
        size_t position = hasa_part_position(assembly, claim->names.items[0].text);
        if (position == NAME_NOT_FOUND) {
            hasa_report_unknown_part(assembly, claim->names.items[0], &wiring.place);
            return;
        }
        wire->part = (int16_t)position;
        wiring.at = claim->names.items[0].at;
    }
    wiring.link = part->component ? hasa_find_link(part->component, claim->key) : NULL;
    if (!wiring.link)
        check_spare_wire(wiring, wire->part);
    else if (wiring.link->target)
        check_target(&wiring, wire->part);
}

static const Wire *find_wire(const Part *part, const char *link)
{
    for (size_t i = 0; i < part->wire_count; i++)
        if (strcmp(part->wires[i].link.text, link) == 0)
            return &part->wires[i];
    return NULL;
}

static void resolve_wires(Assembly *assembly, size_t from, const Place *place)
{
    Loader *loader = assembly->loader;
    const Member *member = assembly->members[from];
    Part *part = &assembly->parts[from];
    Wire *wires = NULL;
    for (size_t i = 0; i < member->count; i++) {
        const Claim *claim = member->claims[i];
        if (claim->kind != CLAIM_WIRE || !hasa_spend(loader, 2 * member->count) ||
            !hasa_claim_applies(loader, claim, hasa_type_of(member)) || find_wire(part, claim->key))
            continue;
        resolve_wire(assembly, from, claim, ARENA_PUSH(loader->arena, Wire, wires, part->wire_count), place);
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
        const Wire *wire = find_wire(part, link->header.name);
        targets[i] = LINK_NONE;
        if (wire)
            targets[i] = wire->part;
        else if (link->target && hasa_spend(assembly->loader, part->wire_count + 1))
            targets[i] =
                find_target(&(Wiring){assembly, from, link, {"link", link->header.name, place}, part->header.at});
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
