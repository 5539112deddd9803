/* Entity types: their names, their members, and what their parts can hold. */
#include "diff/diff.h"

#include "diff/comparison.h"
#include "schema/link_rule.h"

#include <string.h>

static Location member_location(const EntityType *type, MemberKind kind, size_t position)
{
    if (kind == MEMBER_PART)
        return type->parts[position].header.at;
    return kind == MEMBER_CHILD ? type->children[position].header.at : type->header.at;
}

/* An entity is in one state at a time, so two states may become one. */
static void compare_members(Diff *diff, const EntityType *old, const EntityType *next, MemberKind kind)
{
    const char *taken_by[MAX_PARTS + 1] = {NULL};
    for (size_t i = 0; i < hasa_member_count(old, kind); i++) {
        const char *name = hasa_member_symbol(old, kind, i)->name;
        size_t position = hasa_search_member(next, kind, name);
        if (position == NAME_NOT_FOUND)
            hasa_diff_report_gone(diff, hasa_member_noun(kind), name, member_location(old, kind, i), &next->header);
        if (position >= NAME_RETIRED || kind == MEMBER_STATE)
            continue;
        if (taken_by[position])
            hasa_diff_report_merged(diff, hasa_member_noun(kind), taken_by[position], name,
                                    member_location(next, kind, position));
        taken_by[position] = name;
    }
}

/* NULL for one that is retired, or is gone and has been reported. */
static const Header *successor(Diff *diff, DefinitionKind kind, const Header *old)
{
    const Header *next = hasa_search_definition(diff->next, kind, old->name);
    const char *noun = kind == DEFINITION_COMPONENT  ? "component"
                       : kind == DEFINITION_RELATION ? "relation"
                                                     : "entity type";
    if (!next && !hasa_retires_definition(diff->next, kind, old->name))
        hasa_diff_report_gone(diff, noun, old->name, old->at, NULL);
    return next;
}

/* A part of the new schema, with its type; and what a save has for it. */
typedef struct NewPart {
    const EntityType *type;
    const Part *part; /* NULL if it is retired */
    const EntityType *old_type;
    const Part *old;
} NewPart;

static bool check_plug(Diff *diff, NewPart next, const Component *component)
{
    const char *need = hasa_slot_accepts(next.part, component)
                           ? hasa_plug_problem(diff->arena, next.type, next.part, component)
                           : "the slot does not accept it";
    if (need)
        hasa_error(diff->diagnostics, next.part->header.at, "part '%s' of %s can no longer hold %s: %s",
                   next.part->header.name, next.type->header.name, component->header.name, need);
    return need == NULL;
}

/* `component` is NULL where the part has none any more. */
static void compare_component(Diff *diff, const Component *old, NewPart next, const Component *component,
                              bool is_retired)
{
    const char *name = next.old->header.name;
    NewRecord record = {
        .open = {.drops_unknown = is_retired, .names = {name, next.part ? next.part->header.name : name}},
        .old_part = next.old,
        .old_name = old->header.name};
    if (component) {
        record.header = &component->header;
        record.open.fields = &component->fields;
        record.open.props = &component->props;
    }
    if (diff->has_moves ||
        (component && hasa_diff_is_new_pair(diff, "components", old->header.name, component->header.name)))
        hasa_diff_fields(diff, &old->fields, record);
}

bool hasa_diff_could_plug(const Diff *diff, const EntityType *type, const Part *slot, const Component *component)
{
    return hasa_slot_accepts(slot, component) && !hasa_plug_problem(diff->arena, type, slot, component);
}

/* A slot gets back what it held. Any other part, and a slot whose component is retired, reads the saved fields into the
 * component that it has now. */
const Component *hasa_diff_loaded_component(const Diff *diff, const Part *part, const Component *saved)
{
    const Header *kept =
        hasa_part_is_slot(part) ? hasa_search_definition(diff->next, DEFINITION_COMPONENT, saved->header.name) : NULL;
    return kept ? (const Component *)kept : part->component;
}

static void compare_occupant(Diff *diff, const Component *old, NewPart next)
{
    if (!next.part) {
        compare_component(diff, old, next, NULL, false);
        return;
    }
    const Component *component = hasa_diff_loaded_component(diff, next.part, old);
    bool is_retired = !successor(diff, DEFINITION_COMPONENT, &old->header);
    if (is_retired ? hasa_retires_definition(diff->next, DEFINITION_COMPONENT, old->header.name)
                   : component == next.part->component || check_plug(diff, next, component))
        compare_component(diff, old, next, component, is_retired);
}

static void compare_part(Diff *diff, NewPart next)
{
    const Part *old = next.old;
    if (!hasa_part_is_slot(old)) {
        compare_occupant(diff, old->component, next);
        return;
    }
    if (next.part && !hasa_part_is_slot(next.part)) {
        hasa_error(diff->diagnostics, next.part->header.at,
                   "part '%s' of %s is no longer a slot, and a save may have it empty", next.part->header.name,
                   next.type->header.name);
        return;
    }
    for (size_t i = 0; i < diff->old->component_count; i++) {
        const Component *component = diff->old->components[i];
        if (hasa_diff_could_plug(diff, next.old_type, old, component))
            compare_occupant(diff, component, next);
    }
}

static void compare_names(Diff *diff, const EntityType *old, const EntityType *next)
{
    bool saves_state = old->state_count > 1 || strcmp(old->states[0].symbol->name, "default") != 0;
    if (saves_state)
        compare_members(diff, old, next, MEMBER_STATE);
    compare_members(diff, old, next, MEMBER_CONDITION);
    compare_members(diff, old, next, MEMBER_PART);
    compare_members(diff, old, next, MEMBER_CHILD);
}

static void compare_values(Diff *diff, const EntityType *old, const EntityType *next)
{
    const Type *common = &diff->next->common;
    diff->old_type = old;
    diff->type = next;
    if (diff->has_moves || hasa_diff_is_new_pair(diff, "common", "", ""))
        hasa_diff_fields(diff, &diff->old->common.fields,
                         (NewRecord){.header = &common->header,
                                     .open = {.fields = &common->fields,
                                              .props = &diff->next->props.fields,
                                              .retired = diff->next->retired,
                                              .section = "common",
                                              .names = {"common", "common"}},
                                     .old_name = "common"});
    for (size_t i = 0; i < old->part_count; i++) {
        size_t position = hasa_search_member(next, MEMBER_PART, old->parts[i].header.name);
        if (position != NAME_NOT_FOUND)
            compare_part(
                diff, (NewPart){next, position == NAME_RETIRED ? NULL : &next->parts[position], old, &old->parts[i]});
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

/* Relations */

/* What a type that could be at one end of a relation has become, or NULL. */
static const EntityType *kept_end(const Diff *diff, size_t position, Term end)
{
    const EntityType *old = diff->old->entity_types[position];
    if (old->abstract || !hasa_has_fixed_part(old, end))
        return NULL;
    return (const EntityType *)hasa_search_definition(diff->next, DEFINITION_ENTITY_TYPE, old->header.name);
}

/* Whether a load reads this relation of some saved entity. That of a retired entity is not read, but one to it is. */
static bool is_in_saves(const Diff *diff, const Relation *old)
{
    bool has_source = false, has_target = false;
    for (size_t i = 0; i < diff->old->entity_type_count; i++) {
        const EntityType *type = diff->old->entity_types[i];
        has_source = has_source || kept_end(diff, i, old->from);
        has_target = has_target || (!type->abstract && hasa_has_fixed_part(type, old->to));
    }
    return has_source && has_target;
}

static bool share_a_source(const Diff *diff, const Relation *one, const Relation *other)
{
    for (size_t i = 0; i < diff->old->entity_type_count; i++)
        if (kept_end(diff, i, one->from) && kept_end(diff, i, other->from))
            return true;
    return false;
}

static void compare_ends(Diff *diff, Term old, Term next, const Relation *relation, const char *noun)
{
    for (size_t i = 0; i < diff->old->entity_type_count; i++) {
        const EntityType *type = kept_end(diff, i, old);
        if (type && !hasa_has_fixed_part(type, next))
            hasa_error(diff->diagnostics, relation->header.at,
                       "a saved %s may be the %s of relation '%s', which now needs %s; give it that, or retire the "
                       "relation and give the new one another name",
                       type->header.name, noun, relation->header.name, hasa_term_name(next));
    }
}

/* The old relations that a new one takes the place of. */
typedef struct Predecessors {
    const Relation **items;
    size_t count;
} Predecessors;

static void compare_relations(Diff *diff)
{
    Predecessors *by_id = ARENA_ARRAY(diff->arena, Predecessors, diff->next->relation_count + 1);
    for (size_t i = 0; i < diff->old->relation_count; i++) {
        const Relation *old = &diff->old->relations[i];
        const Relation *next =
            is_in_saves(diff, old) ? (const Relation *)successor(diff, DEFINITION_RELATION, &old->header) : NULL;
        if (!next)
            continue;
        Predecessors *others = &by_id[next->id];
        size_t rival = 0;
        while (rival < others->count && !share_a_source(diff, others->items[rival], old))
            rival++;
        if (rival < others->count)
            hasa_diff_report_merged(diff, "relation", others->items[rival]->header.name, old->header.name,
                                    next->header.at);
        *ARENA_PUSH(diff->arena, const Relation *, others->items, others->count) = old;
        compare_ends(diff, old->from, next->from, next, "source");
        compare_ends(diff, old->to, next->to, next, "target");
    }
}

/* Notes what makes a comparison depend on the entity type. */
static void survey_fields(Diff *diff, const Fields *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        diff->has_switches |= field->type->kind != HASA_KIND_ENTITY_TYPE && hasa_has_name_rule(&diff->reading, field);
        for (size_t n = 0; n < field->header.was.count; n++)
            diff->has_moves |= strchr(field->header.was.items[n].text, '.') != NULL;
    }
}

/* Names come first, so that one which is gone is not reported again for each field that could hold it. */
void hasa_diff(Diagnostics *diagnostics, const Model *old, const Model *next)
{
    Diff diff = {.arena = diagnostics->arena,
                 .diagnostics = diagnostics,
                 .old = old,
                 .next = next,
                 .scene = {.schema.model = next, .is_save = true, .save.has_rows = true},
                 .unheard.arena = diagnostics->arena};
    hasa_start_reading(&diff.reading, &diff.scene, diff.arena, &diff.unheard);
    survey_fields(&diff, &next->common.fields);
    for (size_t i = 0; i < next->component_count; i++)
        survey_fields(&diff, &next->components[i]->fields);
    for (size_t i = 0; i < next->type_count; i++)
        survey_fields(&diff, &next->types[i]->fields);
    diff.reading.values.read_entity = NULL; /* nothing but a handle is an id that some entity has */
    for_each_type(&diff, compare_names);
    for_each_type(&diff, compare_values);
    compare_relations(&diff);
    diff.old_type = diff.type = NULL;
    hasa_diff_fields(
        &diff, &old->globals.fields,
        (NewRecord){.header = &next->globals.header,
                    .open = {.fields = &next->globals.fields, .retired = next->retired, .section = "globals"}});
}
