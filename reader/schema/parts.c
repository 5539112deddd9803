/* Turns the settings about an entity type's parts into the parts themselves, in their final order. */
#include "schema/draft.h"

#include <string.h>

Header hasa_header_of(Loader *loader, const Member *member)
{
    Header header = {.name = member->symbol->name};
    for (size_t i = 0; i < member->count; i++) {
        const Setting *setting = member->settings[i];
        if (setting->kind == SETTING_PRESENCE && setting->flag)
            header.at = setting->at;
        else if (setting->kind == SETTING_DOC)
            header.doc = setting->key;
        else if (setting->kind == SETTING_WAS)
            header.was = hasa_join_names(loader, header.was, setting->names);
    }
    return header;
}

void hasa_shape_part(Loader *loader, const Draft *draft, const Member *member, Part *part)
{
    const Setting *type = hasa_setting_of(member, SETTING_TYPE);
    const Setting *slot = hasa_setting_of(member, SETTING_SLOT);
    if (type && type->definition)
        part->component = &loader->components[type->definition->position];
    if (!slot || !slot->definition)
        return;
    bool by_interface = slot->definition->kind == DEFINITION_INTERFACE;
    if (by_interface)
        part->slot_interface = &loader->interfaces[slot->definition->position];
    else
        part->slot_component = &loader->components[slot->definition->position];

    const Component *component = part->component;
    if (!type || !component || component->incomplete || member->disputed ||
        !hasa_spend(loader, component->implementation_count) || hasa_slot_accepts(part, component) ||
        !hasa_first_time(loader, type->at, "slot", slot->definition->header->name))
        return;
    hasa_fault(loader->reader, type->at, &(Place){"slot", member->symbol->name, &draft->place},
               "cannot hold '%s', which does not %s %s", component->header.name, by_interface ? "implement" : "extend",
               slot->definition->header->name);
    hasa_note(loader->diagnostics, slot->at, "the slot is declared here");
}

size_t hasa_part_position(const Assembly *assembly, const char *name)
{
    const Symbol *symbol = hasa_find_symbol(&assembly->loader->model->parts, name);
    size_t position = symbol ? assembly->loader->positions[symbol->id] : 0;
    return position ? position - 1 : NAME_NOT_FOUND;
}

static const Member *find_removed(const Assembly *assembly, const char *name)
{
    const Members *parts = &assembly->draft->parts;
    const Symbol *symbol = hasa_find_symbol(&assembly->loader->model->parts, name);
    for (size_t i = 0; symbol && i < parts->count && hasa_spend(assembly->loader, 1); i++)
        if (parts->items[i]->symbol == symbol)
            return parts->items[i];
    return NULL;
}

void hasa_report_unknown_part(const Assembly *assembly, Name name, const Place *place)
{
    Loader *loader = assembly->loader;
    Draft *draft = assembly->draft;
    const Member *removed = draft->broken ? NULL : find_removed(assembly, name.text);
    if (removed && hasa_new_to_family(loader, &draft->heir, name.at, "part", name.text)) {
        hasa_fault(loader->reader, name.at, place, "names the part '%s', which has been removed", name.text);
        hasa_note(loader->diagnostics, removed->settings[0]->at, "it is removed here");
    }
    if (removed || draft->broken || !hasa_first_time(loader, name.at, "part", name.text))
        return;
    Choices choices = {.suggestion.typed = name.text};
    for (size_t i = 0; i < draft->type.part_count; i++)
        hasa_offer(&choices, assembly->members[i]->symbol->name);
    hasa_fault(loader->reader, name.at, place, "names an unknown part '%s'%s", name.text,
               hasa_did_you_mean(loader->arena, &choices.suggestion));
    hasa_note_choices(loader->reader, draft->type.header.at, draft->place.name, "part", &choices);
}

static void index_members(const Assembly *assembly, bool present)
{
    for (size_t i = 0; i < MAX_PARTS && assembly->members[i]; i++)
        assembly->loader->positions[assembly->members[i]->symbol->id] = present ? (uint32_t)i + 1 : 0;
}

/* The parts in their inherited order, while `before` moves them. */
typedef struct Sorter {
    Assembly *assembly;
    size_t count;
    size_t ahead_of[MAX_PARTS]; /* or NAME_NOT_FOUND */
    bool has_leaders[MAX_PARTS];
    bool placed[MAX_PARTS];
    const Member *sorted[MAX_PARTS];
    size_t sorted_count;
} Sorter;

/* Reports the cycle, if `before` leads from this part back to it. */
static bool closes_cycle(const Sorter *sorter, size_t start, Location at)
{
    const Assembly *assembly = sorter->assembly;
    size_t part = sorter->ahead_of[start];
    for (; part < start; part = sorter->ahead_of[part])
        assembly->loader->steps++;
    if (part != start)
        return false;
    if (!hasa_new_to_family(assembly->loader, &assembly->draft->heir, at, "before", ""))
        return true;
    Text path = {.arena = assembly->loader->arena};
    do {
        hasa_text_add(&path, assembly->members[part]->symbol->name);
        hasa_text_add(&path, " -> ");
        part = sorter->ahead_of[part];
    } while (part != start);
    const char *name = assembly->members[start]->symbol->name;
    hasa_fault(assembly->loader->reader, at, &(Place){"part", name, &assembly->draft->place},
               "comes before itself: %s%s", hasa_text_string(&path), name);
    return true;
}

static void read_before(Sorter *sorter, size_t part)
{
    Assembly *assembly = sorter->assembly;
    const Member *member = assembly->members[part];
    const Setting *before = hasa_setting_of(member, SETTING_BEFORE);
    sorter->ahead_of[part] = NAME_NOT_FOUND;
    if (!before || before->names.count == 0)
        return;
    Name name = before->names.items[0];
    sorter->ahead_of[part] = hasa_part_position(assembly, name.text);
    if (sorter->ahead_of[part] == NAME_NOT_FOUND) {
        /* An heir may remove a part without restating those that went before it. */
        if (before->setter != assembly->draft && find_removed(assembly, name.text))
            return;
        hasa_report_unknown_part(assembly, name,
                                 KEY_OF("before", (&(Place){"part", member->symbol->name, &assembly->draft->place})));
        assembly->order_unsure = true;
    } else if (closes_cycle(sorter, part, name.at)) {
        sorter->ahead_of[part] = NAME_NOT_FOUND;
        assembly->order_unsure = true;
    } else {
        sorter->has_leaders[sorter->ahead_of[part]] = true;
    }
}

static void place_part(Sorter *sorter, size_t part)
{
    if (sorter->placed[part])
        return;
    sorter->placed[part] = true;
    for (size_t i = 0; sorter->has_leaders[part] && i < sorter->count; i++, sorter->assembly->loader->steps++)
        if (sorter->ahead_of[i] == part)
            place_part(sorter, i);
    sorter->sorted[sorter->sorted_count++] = sorter->assembly->members[part];
}

static void order_members(Assembly *assembly)
{
    Draft *draft = assembly->draft;
    Sorter sorter = {.assembly = assembly};
    for (size_t i = 0; i < draft->parts.count; i++)
        if (!draft->parts.items[i]->absent)
            assembly->members[sorter.count++] = draft->parts.items[i];
    draft->type.part_count = sorter.count;
    index_members(assembly, true);
    for (size_t i = 0; i < sorter.count; i++)
        read_before(&sorter, i);
    for (size_t i = 0; i < sorter.count; i++)
        place_part(&sorter, i);
    for (size_t i = 0; i < sorter.sorted_count; i++)
        assembly->members[i] = sorter.sorted[i];
    index_members(assembly, true);
}

static void check_conditions(const Assembly *assembly, const Part *part, const Setting *unless, const Place *place)
{
    const Switches *conditions = &assembly->draft->conditions;
    for (size_t i = 0; i < conditions->count; i++) {
        const char *name = conditions->items[i].header.name;
        if ((part->when & part->unless) >> i & 1 && hasa_first_time(assembly->loader, unless->at, "both", name))
            hasa_fault(assembly->loader->reader, unless->at, place,
                       "can never be active: it has '%s' in both 'when' and 'unless'", name);
    }
}

/* False if an error leaves open when the part is active. */
static bool resolve_activity(const Assembly *assembly, const Setting *const *settings, Part *part, const Place *place)
{
    Loader *loader = assembly->loader;
    const Draft *draft = assembly->draft;
    bool failed = false;
    const Setting *mask = settings[SETTING_MASK];
    uint64_t named = mask ? hasa_mask_of(loader, draft, &draft->states, mask->names, place, &failed) : 0;
    part->states = mask && !mask->flag ? named : hasa_all_states(draft) & ~named;
    if (settings[SETTING_WHEN])
        part->when = hasa_mask_of(loader, draft, &draft->conditions, settings[SETTING_WHEN]->names, place, &failed);
    if (settings[SETTING_UNLESS]) {
        part->unless = hasa_mask_of(loader, draft, &draft->conditions, settings[SETTING_UNLESS]->names, place, &failed);
        check_conditions(assembly, part, settings[SETTING_UNLESS], place);
    }
    const Setting *any = settings[SETTING_WHEN_ANY];
    if (any)
        part->when_any = hasa_mask_of(loader, draft, &draft->conditions, any->names, place, &failed);
    bool none_can_hold = any && part->when_any && !(part->when_any & ~part->unless);
    if (none_can_hold && !failed && hasa_first_time(loader, any->at, "any", ""))
        hasa_fault(loader->reader, any->at, place, "can never be active: all that 'any' lists is in 'unless' too");
    return !failed && !none_can_hold && !(part->when & part->unless);
}

/* An abstract ancestor has left the type to its heirs, or has misspelt a part that it meant to change. */
static void report_no_type(const Assembly *assembly, const Member *member, Location at, const Place *place)
{
    Loader *loader = assembly->loader;
    Suggestion suggestion = {.typed = member->symbol->name};
    for (size_t i = 0; i < assembly->draft->type.part_count && hasa_wants_hints(loader->reader); i++)
        if (assembly->members[i] != member)
            hasa_suggest(&suggestion, assembly->members[i]->symbol->name);
    hasa_fault(loader->reader, at, place, "needs a 'type' or a 'slot'%s",
               hasa_did_you_mean(loader->arena, &suggestion));
}

static void build_part(Assembly *assembly, size_t position)
{
    Loader *loader = assembly->loader;
    Draft *draft = assembly->draft;
    const Member *member = assembly->members[position];
    const Place place = {"part", member->symbol->name, &draft->place};
    const Setting *settings[SETTING_KIND_COUNT] = {0};
    for (size_t i = 0; i < member->count; i++)
        settings[member->settings[i]->kind] = member->settings[i];
    loader->steps += 4 * member->count;

    Part *part = &assembly->parts[position];
    part->header = hasa_header_of(loader, member);
    part->symbol = member->symbol;
    part->values = member->values;
    part->props = member->props;
    part->enabled = !settings[SETTING_ENABLED] || settings[SETTING_ENABLED]->flag;
    part->keep = settings[SETTING_KEEP] && settings[SETTING_KEEP]->flag;
    hasa_shape_part(loader, draft, member, part);
    const Component *component = part->component;
    bool sure = !member->broken && !member->disputed;
    bool untyped = !component && !hasa_part_is_slot(part);
    assembly->unsure[position] = !sure || untyped || (component && component->incomplete);
    assembly->any_unsure |= assembly->unsure[position];
    assembly->unsure[position] |= !resolve_activity(assembly, settings, part, &place);
    if (sure && untyped && !draft->broken && hasa_new_to_family(loader, &draft->heir, part->header.at, "type", ""))
        report_no_type(assembly, member, part->header.at, &place);
    if (!component || !sure)
        return;
    loader->steps += component->implementation_count; /* later passes go through these for each part */
    hasa_check_sets_states(loader, draft, member, component);
    hasa_check_switch_values(loader, draft, &component->fields, part->values, &place);
    hasa_check_switch_values(loader, draft, &component->props, part->props, &place);
    if (draft->broken)
        return;
    hasa_check_required(loader, &draft->heir, &component->fields, part->values, &place);
    hasa_check_required(loader, &draft->heir, &component->props, part->props, &place);
}

static void check_size(const Assembly *assembly)
{
    Loader *loader = assembly->loader;
    Draft *draft = assembly->draft;
    size_t size = loader->model->common.size;
    for (size_t i = 0; i < draft->type.part_count; i++) {
        const Part *part = &assembly->parts[i];
        size += part->component ? part->component->size : 0;
        if (size <= MAX_RECORD_SIZE)
            continue;
        if (hasa_new_to_family(loader, &draft->heir, (Location){0}, "size", ""))
            hasa_fault(loader->reader, part->header.at, &draft->place,
                       "is too large to store: part '%s' takes it past the limit of %d bytes", part->header.name,
                       MAX_RECORD_SIZE);
        return;
    }
}

void hasa_assemble_parts(Loader *loader, Draft *draft)
{
    Assembly assembly = {.loader = loader, .draft = draft, .any_unsure = draft->has_unwanted_part};
    order_members(&assembly);
    assembly.parts = ARENA_ARRAY(loader->arena, Part, draft->type.part_count);
    draft->type.parts = assembly.parts;
    for (size_t i = 0; i < draft->type.part_count; i++)
        build_part(&assembly, i);
    check_size(&assembly);
    if (!draft->type.abstract)
        hasa_resolve_links(&assembly);
    index_members(&assembly, false);
}
