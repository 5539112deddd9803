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
typedef struct MemberList {
    Loader *loader;
    Draft *draft;
    const MemberKind *kind;
    const Symbols *symbols;
    const Member **items;
    size_t count;
} MemberList;

static Members members_of(const Draft *draft, const MemberKind *kind)
{
    return kind == &parts ? draft->parts : draft->children;
}

static const Member *find(const MemberList *list, const Symbol *symbol)
{
    size_t position = symbol ? list->loader->positions[symbol->id] : 0;
    return position ? list->items[position - 1] : NULL;
}

/* One that was absent has no place to keep, so it goes to the end. */
static void put(MemberList *list, const Member *member)
{
    uint32_t *position = &list->loader->positions[member->symbol->id];
    if (*position && list->items[*position - 1]->absent && !member->absent) {
        list->items[*position - 1] = NULL;
        *position = 0;
    }
    if (!*position)
        *position = (uint32_t)++list->count;
    list->items[*position - 1] = member;
}

static void take_inherited(MemberList *list)
{
    for (size_t p = 0; p < list->draft->type.parent_count; p++) {
        Members inherited = members_of(list->draft->parents[p], list->kind);
        for (size_t i = 0; i < inherited.count; i++) {
            const Member *member = inherited.items[i];
            const Member *known = find(list, member->symbol);
            put(list, known ? hasa_merge_members(list->loader, known, member) : member);
        }
    }
}

static void remove_unwanted(MemberList *list)
{
    Names without = list->draft->without;
    for (size_t i = 0; i < without.count; i++) {
        const Symbol *symbol = hasa_find_symbol(list->symbols, without.items[i].text);
        if (!find(list, symbol))
            continue;
        Member *removed = hasa_edit_member(list->loader, &(Member){.symbol = symbol, .absent = true}, 1);
        hasa_add_setting(list->loader, removed,
                         (Setting){.kind = SETTING_PRESENCE, .setter = list->draft, .at = without.items[i].at});
        put(list, removed);
    }
}

static void add_own(MemberList *list, const Node *map)
{
    for (size_t i = 0; map && i < map->count && hasa_spend(list->loader, 1); i++) {
        const Symbol *symbol = hasa_find_symbol(list->symbols, map->pairs[i].key->text);
        const Member *inherited = find(list, symbol);
        if (symbol)
            put(list, list->kind->read(list->loader, list->draft, inherited ? inherited : &(Member){.symbol = symbol},
                                       &map->pairs[i]));
    }
}

static void refuse_one_more(const MemberList *list, const Member *member)
{
    Draft *draft = list->draft;
    const Setting *presence = hasa_setting_of(member, SETTING_PRESENCE);
    if (!draft->broken)
        hasa_fault(list->loader->reader, presence->setter == draft ? presence->at : draft->type.header.at,
                   &draft->place, "may have %lu %s, and '%s' is one too many", (unsigned long)list->kind->limit,
                   list->kind->plural, member->symbol->name);
    draft->broken = true;
}

static Members close_list(const MemberList *list)
{
    Members members = {list->items, 0};
    size_t present = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Member *member = list->items[i];
        if (!member)
            continue;
        list->loader->positions[member->symbol->id] = 0;
        if (!member->absent && ++present > list->kind->limit)
            refuse_one_more(list, member);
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
    MemberList list = {loader,
                       draft,
                       kind,
                       kind == &parts ? &loader->model->parts : &loader->model->children,
                       ARENA_ARRAY(loader->arena, const Member *, room),
                       0};
    take_inherited(&list);
    remove_unwanted(&list);
    add_own(&list, own);
    return close_list(&list);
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
            if (suggestion && hasa_wants_hints(loader->reader))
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
        loader->current = loader->values.setter = &draft->type.header;
        draft->machine = machine;
        draft->common = common;
        draft->props = props;
        inherit_all_but_children(loader, draft);
    }
    /* A child's values go on top of its type's `common`, which any type may be. */
    for (size_t i = 0; i < model->entity_type_count && hasa_spend(loader, 1); i++) {
        Draft *draft = loader->draft_order[i];
        loader->current = loader->values.setter = &draft->type.header;
        for (size_t p = 0; p < draft->type.parent_count; p++) {
            draft->broken |= draft->parents[p]->broken;
            draft->has_unwanted_part |= draft->parents[p]->has_unwanted_part;
        }
        draft->children = inherit_members(loader, draft, &children);
        check_without(loader, draft);
    }
    loader->values.setter = NULL;
}
