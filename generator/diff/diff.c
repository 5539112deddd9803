/* Entity types: their names, their members, and what their parts can hold. */
#include "diff/diff.h"

#include "diff/comparison.h"

#include <string.h>

static const char *const member_nouns[] = {"state", "condition", "part", "child"};

static Location member_location(const EntityType *type, MemberKind kind, size_t position)
{
    if (kind == MEMBER_PART)
        return type->parts[position].header.at;
    return kind == MEMBER_CHILD ? type->children[position].header.at : type->header.at;
}

/* An entity is in one state at a time, so two states may become one. */
static void compare_members(Diff *diff, const EntityType *old, const EntityType *next, MemberKind kind, size_t count)
{
    const char *taken_by[MAX_PARTS + 1] = {NULL};
    for (size_t i = 0; i < count; i++) {
        const char *name = hasa_member_symbol(old, kind, i)->name;
        size_t position = hasa_search_member(next, kind, name, true);
        if (position == NAME_NOT_FOUND)
            hasa_diff_report_gone(diff, member_nouns[kind], name, member_location(old, kind, i), &next->header);
        if (position >= NAME_RETIRED || kind == MEMBER_STATE)
            continue;
        if (taken_by[position])
            hasa_diff_report_merged(diff, member_nouns[kind], taken_by[position], name,
                                    member_location(next, kind, position));
        taken_by[position] = name;
    }
}

/* NULL for one that is retired, or is gone and has been reported. */
static const Header *successor(Diff *diff, DefinitionKind kind, const Header *old)
{
    const Header *next = hasa_search_definition(diff->next, kind, old->name, true);
    if (!next && !hasa_lists_name(diff->next->retired, old->name))
        hasa_diff_report_gone(diff, kind == DEFINITION_COMPONENT ? "component" : "entity type", old->name, old->at,
                              NULL);
    return next;
}

/* A part of the new schema, with its type. */
typedef struct NewPart {
    const EntityType *type;
    const Part *part;
} NewPart;

static bool check_plug(Diff *diff, NewPart next, const Component *component)
{
    const char *need = hasa_slot_accepts(next.part, component)
                           ? hasa_unmet_need(diff->arena, next.type, next.part, component)
                           : "the slot does not accept it";
    if (need)
        hasa_error(diff->diagnostics, next.part->header.at, "part '%s' of %s can no longer hold %s: %s",
                   next.part->header.name, next.type->header.name, component->header.name, need);
    return need == NULL;
}

/* A slot gets back what it held. Any other part reads the saved fields into the component that it has now. */
static void compare_occupant(Diff *diff, const Component *old, NewPart next)
{
    const Component *component = next.part->component;
    if (!component || strcmp(component->header.name, old->header.name) != 0) {
        const Component *renamed = (const Component *)successor(diff, DEFINITION_COMPONENT, &old->header);
        if (!renamed)
            return;
        if (!component || (hasa_part_is_slot(next.part) && renamed != component)) {
            if (!check_plug(diff, next, renamed))
                return;
            component = renamed;
        }
    }
    if (hasa_diff_first_time(diff, "components", old->header.name, component->header.name))
        hasa_diff_fields(diff, &old->fields, (NewRecord){.header = &component->header, .fields = &component->fields});
}

static void compare_part(Diff *diff, const EntityType *type, const Part *old, NewPart next)
{
    if (!hasa_part_is_slot(old)) {
        compare_occupant(diff, old->component, next);
        return;
    }
    if (!hasa_part_is_slot(next.part)) {
        hasa_error(diff->diagnostics, next.part->header.at,
                   "part '%s' of %s is no longer a slot, and a save may have it empty", next.part->header.name,
                   next.type->header.name);
        return;
    }
    for (size_t i = 0; i < diff->old->component_count; i++) {
        const Component *component = diff->old->components[i];
        if (hasa_slot_accepts(old, component) && !hasa_unmet_need(diff->arena, type, old, component))
            compare_occupant(diff, component, next);
    }
}

static void compare_names(Diff *diff, const EntityType *old, const EntityType *next)
{
    bool saves_state = old->state_count > 1 || strcmp(old->states[0].symbol->name, "default") != 0;
    if (saves_state)
        compare_members(diff, old, next, MEMBER_STATE, old->state_count);
    compare_members(diff, old, next, MEMBER_CONDITION, old->conditions.count);
    compare_members(diff, old, next, MEMBER_PART, old->part_count);
    compare_members(diff, old, next, MEMBER_CHILD, old->child_count);
}

static void compare_values(Diff *diff, const EntityType *old, const EntityType *next)
{
    const Type *common = &diff->next->common;
    if (hasa_diff_first_time(diff, "common", "", ""))
        hasa_diff_fields(diff, &diff->old->common.fields,
                         (NewRecord){&common->header, &common->fields, diff->next->retired});
    for (size_t i = 0; i < old->part_count; i++) {
        size_t position = hasa_search_member(next, MEMBER_PART, old->parts[i].header.name, true);
        if (position < NAME_RETIRED)
            compare_part(diff, old, &old->parts[i], (NewPart){next, &next->parts[position]});
    }
}

static void for_each_type(Diff *diff, void (*compare)(Diff *diff, const EntityType *old, const EntityType *next))
{
    for (size_t i = 0; i < diff->old->entity_type_count; i++) {
        const EntityType *old = diff->old->entity_types[i];
        const Header *next = old->abstract ? NULL : successor(diff, DEFINITION_ENTITY_TYPE, &old->header);
        if (next)
            compare(diff, old, (const EntityType *)next);
    }
}

/* Names come first, so that one which is gone is not reported again for each field that could hold it. */
void hasa_diff(Diagnostics *diagnostics, const Model *old, const Model *next)
{
    Diff diff = {.arena = diagnostics->arena, .diagnostics = diagnostics, .old = old, .next = next};
    for_each_type(&diff, compare_names);
    for_each_type(&diff, compare_values);
    hasa_diff_fields(&diff, &old->globals.fields,
                     (NewRecord){&next->globals.header, &next->globals.fields, next->retired});
}
