#include "schema/changes.h"

#include "schema/link_rule.h"
#include "schema/lookup.h"

typedef struct PartChange {
    ValueReader *values;
    Reader *reader;
    const EntityType *type;
    ChangeScope scope;
} PartChange;

void hasa_read_mod_keys(Reader *reader, const Node *node, const Place *place, const Key *keys, size_t count,
                        const char *const *compiled)
{
    Pairs pairs = hasa_read_pairs(reader, node, place);
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        const char *const *word = compiled;
        while (*word && !hasa_is_word(key, *word))
            word++;
        if (*word)
            hasa_fault(reader, key->at, place, "cannot have '%s' in a mod: that needs a compile", *word);
        else
            hasa_read_key(reader, node, &pairs.items[i], place, keys, count);
    }
}

void hasa_report_unknown_member(Reader *reader, const Node *key, const EntityType *type, const char *noun,
                                const Choices *choices, const Place *place)
{
    hasa_fault(reader, key->at, place, "has no %s '%s'%s", noun, key->text,
               hasa_did_you_mean(reader->arena, &choices->suggestion));
    if (choices->count > 0 && type->header.at.source)
        hasa_note(reader->diagnostics, type->header.at, "%s has %s", type->header.name,
                  hasa_list_choices(reader->arena, choices));
}

size_t hasa_find_own_state(Reader *reader, Name name, const EntityType *type, size_t otherwise, const Place *place)
{
    const State *state = hasa_find_state(type, name.text);
    if (state)
        return (size_t)(state - type->states);
    Choices choices = {.suggestion.typed = name.text};
    for (size_t i = 0; i < type->state_count; i++)
        hasa_offer(&choices, type->states[i].symbol->name);
    hasa_fault(reader, name.at, place, "is '%s', which is not a state of %s%s", name.text, type->header.name,
               hasa_did_you_mean(reader->arena, &choices.suggestion));
    hasa_note_choices(reader, type->header.at, type->header.name, "state", &choices);
    return otherwise;
}

size_t hasa_change_state(Reader *reader, const Node *node, const EntityType *type, size_t otherwise, const Place *place)
{
    const char *name = node ? hasa_read_name(reader, node, place) : NULL;
    return name ? hasa_find_own_state(reader, (Name){name, node->at}, type, otherwise, place) : otherwise;
}

typedef struct SwitchCheck {
    const ValueReader *values;
    const EntityType *owner;
} SwitchCheck;

static void check_switch(SwitchVisitor *visitor, const Type *type, const Value *value, const Place *place)
{
    const SwitchCheck *check = visitor->user;
    const char *name = value->symbol->name;
    bool is_own = type->kind == HASA_KIND_STATE ? hasa_find_state(check->owner, name) != NULL
                                                : hasa_declares_condition(check->owner, value->symbol);
    if (!is_own && value->setter == check->values->setter)
        hasa_fault(check->values->reader, value->at, place, "is '%s', which is not a %s of %s", name, type->header.name,
                   check->owner->header.name);
}

static void check_switches(const ValueReader *values, const EntityType *owner, const Fields *fields,
                           const Value *record, const Place *place)
{
    hasa_visit_switches(&(SwitchVisitor){check_switch, &(SwitchCheck){values, owner}}, fields, record, place);
}

const Value *hasa_change_record(ValueReader *values, const Node *node, const EntityType *type, const Type *record,
                                const Value *base, const Place *place)
{
    if (!node || hasa_read_pairs(values->reader, node, place).failed)
        return base;
    const Value *changed = hasa_read_record(values, node, &record->header, &record->fields, base, place);
    check_switches(values, type, &record->fields, changed, place);
    return changed;
}

const Value *hasa_plugged_values(Arena *arena, const Part *slot, const Component *component)
{
    if (component == slot->component)
        return slot->values;
    const Value *initial = component->initial;
    if (!slot->component || !hasa_component_is(component, slot->component))
        return initial;
    const Value **items = ARENA_ARRAY(arena, const Value *, initial->count);
    for (size_t i = 0; i < initial->count; i++)
        items[i] = i < slot->values->count ? slot->values->items[i] : initial->items[i];
    return hasa_compound_value(arena, NULL, items, initial->count, initial->at);
}

/* NULL after an error. `slot` is the type's own. */
static const Component *read_plug(const PartChange *change, const Node *node, const Part *slot, const Place *place)
{
    Reader *reader = change->reader;
    const Model *model = change->values->model;
    const char *name = hasa_read_name(reader, node, KEY_OF("type", place));
    const Component *component = name ? hasa_find_component(model, name) : NULL;
    if (name && !component && !model->incomplete) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < model->component_count && hasa_wants_hints(reader); i++)
            hasa_suggest(&suggestion, model->components[i]->header.name);
        hasa_fault(reader, node->at, place, "names an unknown component '%s'%s", name,
                   hasa_did_you_mean(reader->arena, &suggestion));
    }
    if (!component || component->incomplete || component == slot->component)
        return component;
    const char *problem =
        hasa_slot_accepts(slot, component)
            ? hasa_plug_problem(reader->arena, change->type, slot, component)
            : hasa_arena_format(
                  reader->arena, "it takes what %s %s", slot->slot_interface ? "implements" : "is or extends",
                  hasa_term_name((Term){.component = slot->slot_component, .interface = slot->slot_interface}));
    if (problem)
        hasa_fault(reader, node->at, place, "cannot hold '%s': %s", name, problem);
    return problem ? NULL : component;
}

/* False after an error. */
static bool plug(const PartChange *change, const Node *node, const Part *original, Part *part, const Place *place)
{
    Arena *arena = change->reader->arena;
    if (part->component && hasa_is_word(node, part->component->header.name))
        return true;
    if (change->scope == CHANGE_OF_TYPE) {
        hasa_fault(change->reader, node->at, place, "cannot get another component in a mod: that needs a compile");
        return false;
    }
    if (!hasa_part_is_slot(original)) {
        hasa_fault(change->reader, node->at, place, "is no slot, so its 'type' cannot change");
        return false;
    }
    const Component *component = hasa_is_word(node, "none") ? NULL : read_plug(change, node, original, place);
    if (!component && !hasa_is_word(node, "none"))
        return false;
    size_t link_count = component ? component->link_count : 0;
    int16_t *targets = ARENA_ARRAY(arena, int16_t, link_count);
    for (size_t i = 0; i < link_count && component->links[i]->target; i++)
        targets[i] = hasa_link_target(change->type, original, component->links[i]).part;
    part->targets = targets;
    part->values = component ? hasa_plugged_values(arena, part, component) : NULL;
    part->props = !component ? NULL : component == original->component ? original->props : component->initial_props;
    part->component = component;
    return true;
}

static void set_values(const PartChange *change, const Node *node, Part *part, const Place *place)
{
    const Component *component = part->component;
    if (!component) {
        hasa_fault(change->reader, node->at, place, "is an empty slot, so 'set' has nothing to change");
        return;
    }
    for (size_t i = 0; change->scope == CHANGE_OF_ENTITY && node->kind == NODE_MAP && i < node->count; i++) {
        const Node *key = node->pairs[i].key;
        if (hasa_find_field(&component->props, key->text))
            hasa_fault(change->reader, key->at, place,
                       "cannot set '%s', a prop that every %s shares; give the child a type that sets it", key->text,
                       change->type->header.name);
    }
    hasa_read_set(change->values, node, component, &part->values, &part->props, place);
    check_switches(change->values, change->type, &component->fields, part->values, place);
    check_switches(change->values, change->type, &component->props, part->props, place);
}

static void change_part(const PartChange *change, const Node *node, const Part *original, Part *part,
                        const Place *place)
{
    static const char *const compiled[] = {"slot", "active_in", "inactive_in", "when", "unless",
                                           "link", "before",    "keep",        "was",  NULL};
    const Node *type = NULL, *set = NULL, *enabled = NULL;
    const Key keys[] = {{"set", &set}, {"enabled", &enabled}, {"type", &type}};
    if (node->kind == NODE_SCALAR && !hasa_is_nothing(node))
        type = node;
    else if (change->scope == CHANGE_OF_TYPE)
        hasa_read_mod_keys(change->reader, node, place, keys, COUNT_OF(keys), compiled);
    else
        hasa_read_keys(change->reader, node, place, keys, COUNT_OF(keys));
    part->enabled = hasa_read_bool(change->reader, enabled, KEY_OF("enabled", place), part->enabled);
    if (type && !plug(change, type, original, part, place))
        return;
    if (set)
        set_values(change, set, part, place);
    if (type && part->component && part->component != original->component)
        hasa_check_complete(change->reader, &(Type){.kind = HASA_KIND_STRUCT, .fields = part->component->fields},
                            part->values, type->at, place);
}

const Part *hasa_change_parts(ValueReader *values, const Node *node, const EntityType *type, const Part *parts,
                              ChangeScope scope, const Place *owner)
{
    const PartChange change = {values, values->reader, type, scope};
    Pairs pairs = hasa_read_pairs(change.reader, node, KEY_OF("parts", owner));
    if (pairs.count == 0)
        return parts;
    Part *changed = ARENA_ARRAY(change.reader->arena, Part, type->part_count);
    for (size_t i = 0; i < type->part_count; i++)
        changed[i] = parts[i];
    for (const Pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        const Part *original = hasa_find_part(type, pair->key->text);
        if (original) {
            /* A part that is neither a slot nor has a component has an error of its own. */
            if (original->component || hasa_part_is_slot(original))
                change_part(&change, pair->value, original, &changed[original - type->parts],
                            &(Place){"part", pair->key->text, owner});
            continue;
        }
        Choices choices = {.suggestion.typed = pair->key->text};
        for (size_t i = 0; i < type->part_count; i++)
            hasa_offer(&choices, parts[i].header.name);
        if (scope == CHANGE_OF_TYPE && !choices.suggestion.best)
            hasa_fault(change.reader, pair->key->at, owner, "has no part '%s', and a new part needs a compile",
                       pair->key->text);
        else
            hasa_report_unknown_member(change.reader, pair->key, type, "part", &choices, owner);
    }
    return changed;
}
