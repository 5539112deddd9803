/* The second pass over `entities`: each takes its parents' parts, children and values, and then adds its own. */
#include "schema/draft.h"

#include <string.h>

/* Parts, or children. */
typedef struct MemberKind {
    const char *plural;
    size_t limit;
    const Member *(*read)(Loader *loader, Draft *draft, const Member *inherited, const Pair *pair);
} MemberKind;

static const MemberKind parts = {"parts", MAX_PARTS, hasa_read_part};
static const MemberKind children = {"children", MAX_CHILDREN, hasa_read_child};

/* A draft's list while it changes. The loader's `positions` index it, and a member that has moved leaves NULL. */
typedef struct Roster {
    Loader *loader;
    Draft *draft;
    const MemberKind *kind;
    const Symbols *symbols;
    const Member **items;
    size_t count;
} Roster;

static Members members_of(const Draft *draft, const MemberKind *kind)
{
    return kind == &parts ? draft->parts : draft->children;
}

static const Member *find(const Roster *roster, const Symbol *symbol)
{
    size_t position = symbol ? roster->loader->positions[symbol->id] : 0;
    return position ? roster->items[position - 1] : NULL;
}

/* One that was absent has no place to keep, so it goes to the end. */
static void put(Roster *roster, const Member *member)
{
    uint32_t *position = &roster->loader->positions[member->symbol->id];
    if (*position && roster->items[*position - 1]->absent && !member->absent) {
        roster->items[*position - 1] = NULL;
        *position = 0;
    }
    if (!*position)
        *position = (uint32_t)++roster->count;
    roster->items[*position - 1] = member;
}

static void take_inherited(Roster *roster)
{
    for (size_t p = 0; p < roster->draft->type.parent_count; p++) {
        Members inherited = members_of(roster->draft->parents[p], roster->kind);
        for (size_t i = 0; i < inherited.count; i++) {
            const Member *member = inherited.items[i];
            const Member *known = find(roster, member->symbol);
            put(roster, known ? hasa_merge_members(roster->loader, known, member) : member);
        }
    }
}

static void remove_unwanted(Roster *roster)
{
    Names without = roster->draft->without;
    for (size_t i = 0; i < without.count; i++) {
        const Symbol *symbol = hasa_find_symbol(roster->symbols, without.items[i].text);
        if (!find(roster, symbol))
            continue;
        Member *removed = hasa_edit_member(roster->loader, &(Member){.symbol = symbol, .absent = true}, 1);
        hasa_claim(roster->loader, removed,
                   (Claim){.kind = CLAIM_PRESENCE, .giver = roster->draft, .at = without.items[i].at});
        put(roster, removed);
    }
}

static void add_own(Roster *roster, const Node *map)
{
    for (size_t i = 0; map && i < map->count && hasa_spend(roster->loader, 1); i++) {
        const Symbol *symbol = hasa_find_symbol(roster->symbols, map->pairs[i].key->text);
        const Member *inherited = find(roster, symbol);
        if (symbol)
            put(roster, roster->kind->read(roster->loader, roster->draft,
                                           inherited ? inherited : &(Member){.symbol = symbol}, &map->pairs[i]));
    }
}

static void refuse_one_more(const Roster *roster, const Member *member)
{
    Draft *draft = roster->draft;
    const Claim *presence = hasa_claim_of(member, CLAIM_PRESENCE);
    if (!draft->broken)
        hasa_fault(roster->loader->reader, presence->giver == draft ? presence->at : draft->type.header.at,
                   &draft->place, "may have %lu %s, and '%s' is one too many", (unsigned long)roster->kind->limit,
                   roster->kind->plural, member->symbol->name);
    draft->broken = true;
}

static Members close_roster(const Roster *roster)
{
    Members members = {roster->items, 0};
    size_t present = 0;
    for (size_t i = 0; i < roster->count; i++) {
        const Member *member = roster->items[i];
        if (!member)
            continue;
        roster->loader->positions[member->symbol->id] = 0;
        if (!member->absent && ++present > roster->kind->limit)
            refuse_one_more(roster, member);
        else
            members.items[members.count++] = member;
    }
    return members;
}

static Members inherit_members(Loader *loader, Draft *draft, const MemberKind *kind)
{
    const Node *own = kind == &parts ? draft->nodes.parts : draft->nodes.children;
    if (draft->type.parent_count == 1 && !own && draft->without.count == 0)
        return members_of(draft->parents[0], kind);
    size_t room = own ? own->count : 0;
    for (size_t p = 0; p < draft->type.parent_count; p++)
        room += members_of(draft->parents[p], kind).count;
    if (room == 0 || !hasa_spend(loader, room))
        return (Members){0};
    Roster roster = {loader,
                     draft,
                     kind,
                     kind == &parts ? &loader->model->parts : &loader->model->children,
                     ARENA_ARRAY(loader->arena, const Member *, room),
                     0};
    take_inherited(&roster);
    remove_unwanted(&roster);
    add_own(&roster, own);
    return close_roster(&roster);
}

/* Whether a parent has or had a member of this name. With `suggestion`, it offers every name to that. */
static bool search_parents(Loader *loader, const Draft *draft, const char *name, Suggestion *suggestion)
{
    for (size_t i = 0; i < 2 * draft->type.parent_count; i++) {
        Members members = members_of(draft->parents[i / 2], i % 2 ? &children : &parts);
        if (!hasa_spend(loader, members.count + 1))
            return true;
        for (size_t m = 0; m < members.count; m++) {
            if (strcmp(members.items[m]->symbol->name, name) == 0)
                return true;
            if (suggestion)
                hasa_suggest(suggestion, members.items[m]->symbol->name);
        }
    }
    return false;
}

static void check_without(Loader *loader, Draft *draft)
{
    for (size_t i = 0; i < draft->without.count && !draft->broken; i++) {
        Name name = draft->without.items[i];
        if (search_parents(loader, draft, name.text, NULL))
            continue;
        Suggestion suggestion = {.typed = name.text};
        if (hasa_wants_hints(loader->reader))
            search_parents(loader, draft, name.text, &suggestion);
        hasa_fault(loader->reader, name.at, &draft->place,
                   "cannot do without '%s': no ancestor has such a part or child%s", name.text,
                   hasa_did_you_mean(loader->arena, &suggestion));
        draft->has_unwanted_part = true;
    }
}

static void inherit_all_but_children(Loader *loader, Draft *draft)
{
    for (size_t i = 0; i < draft->type.parent_count; i++) {
        const Draft *parent = draft->parents[i];
        draft->broken |= parent->broken;
        draft->machine = hasa_merge_members(loader, draft->machine, parent->machine);
        draft->common = hasa_merge_members(loader, draft->common, parent->common);
        draft->props = hasa_merge_members(loader, draft->props, parent->props);
    }
    draft->machine = hasa_read_machine(loader, draft, draft->machine);
    draft->common = hasa_read_own_values(loader, draft, draft->common, draft->nodes.common);
    draft->props = hasa_read_own_values(loader, draft, draft->props, draft->nodes.props);
    draft->parts = inherit_members(loader, draft, &parts);
}

static const Member *blank_member(Loader *loader, const Type *record)
{
    return hasa_edit_member(loader, &(Member){.record = record, .values = record ? record->initial : NULL}, 0);
}

void hasa_inherit_entities(Loader *loader)
{
    const Model *model = loader->model;
    const Member *machine = blank_member(loader, NULL);
    const Member *common = blank_member(loader, &model->common);
    const Member *props = blank_member(loader, &model->props);
    for (size_t i = 0; i < model->entity_type_count && hasa_spend(loader, 1); i++) {
        Draft *draft = loader->draft_order[i];
        loader->current = &draft->type.header;
        draft->machine = machine;
        draft->common = common;
        draft->props = props;
        inherit_all_but_children(loader, draft);
    }
    /* A child's values go on top of its type's `common`, which any type may be. */
    for (size_t i = 0; i < model->entity_type_count && hasa_spend(loader, 1); i++) {
        Draft *draft = loader->draft_order[i];
        loader->current = &draft->type.header;
        for (size_t p = 0; p < draft->type.parent_count; p++) {
            draft->broken |= draft->parents[p]->broken;
            draft->has_unwanted_part |= draft->parents[p]->has_unwanted_part;
        }
        draft->children = inherit_members(loader, draft, &children);
        check_without(loader, draft);
    }
}
