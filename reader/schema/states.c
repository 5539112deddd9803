/* Resolves names against one entity type's states and conditions. */
#include "schema/draft.h"

#include <string.h>

static size_t position_of(const Switches *switches, const char *name)
{
    for (size_t i = 0; i < switches->count; i++)
        if (switches->items[i].header.name[0] == name[0] && strcmp(switches->items[i].header.name, name) == 0)
            return i;
    return NAME_NOT_FOUND;
}

static bool has_symbol(const Switches *switches, const Symbol *symbol)
{
    for (size_t i = 0; i < switches->count; i++)
        if (switches->items[i].symbol == symbol)
            return true;
    return false;
}

static Choices choices_among(const Switches *switches, const char *typed)
{
    Choices choices = {.suggestion.typed = typed};
    for (size_t i = 0; i < switches->count; i++)
        hasa_offer(&choices, switches->items[i].header.name);
    return choices;
}

static void report_unknown(Loader *loader, const Draft *draft, const Switches *switches, Name name, const Place *place)
{
    const char *noun = switches == &draft->states ? "state" : "condition";
    if (draft->broken || !hasa_first_time(loader, name.at, noun, name.text))
        return;
    Choices choices = choices_among(switches, name.text);
    hasa_fault(loader->reader, name.at, place, "names an unknown %s '%s'%s", noun, name.text,
               hasa_did_you_mean(loader->arena, &choices.suggestion));
    hasa_note_choices(loader->reader, draft->type.header.at, draft->place.name, noun, &choices);
}

uint64_t hasa_mask_of(Loader *loader, const Draft *draft, const Switches *switches, Names names, const Place *place,
                      bool *failed)
{
    uint64_t mask = 0;
    for (size_t i = 0; i < names.count && hasa_spend(loader, switches->count / 2 + 1); i++) {
        size_t position = position_of(switches, names.items[i].text);
        if (position != NAME_NOT_FOUND) {
            mask |= UINT64_C(1) << position;
            continue;
        }
        report_unknown(loader, draft, switches, names.items[i], place);
        *failed = true;
    }
    return mask;
}

uint64_t hasa_all_states(const Draft *draft)
{
    return draft->states.count < MAX_STATES ? (UINT64_C(1) << draft->states.count) - 1 : UINT64_MAX;
}

/* The position of one state, or NAME_NOT_FOUND. */
static size_t resolve_state(Loader *loader, const Draft *draft, Name name, const char *key)
{
    size_t position = position_of(&draft->states, name.text);
    if (position == NAME_NOT_FOUND)
        report_unknown(loader, draft, &draft->states, name, KEY_OF(key, &draft->place));
    return position;
}

static bool resolve_transitions(Loader *loader, Draft *draft, State *states)
{
    bool failed = false;
    for (size_t i = 0; i < draft->machine->count && hasa_spend(loader, draft->states.count / 4 + 1); i++) {
        const Setting *setting = draft->machine->settings[i];
        if (setting->kind != SETTING_TRANSITION || !*setting->key)
            continue;
        size_t source = resolve_state(loader, draft, (Name){setting->key, setting->at}, "transitions");
        uint64_t next =
            hasa_mask_of(loader, draft, &draft->states, setting->names, KEY_OF("transitions", &draft->place), &failed);
        if (source == NAME_NOT_FOUND)
            failed = true;
        else
            states[source].next = next;
    }
    return !failed;
}

static uint64_t reachable_states(const EntityType *type)
{
    uint64_t reached = UINT64_C(1) << type->initial_state;
    for (uint64_t followed = 0; followed != reached;) {
        uint64_t fresh = reached & ~followed;
        followed = reached;
        for (size_t i = 0; i < type->state_count && fresh >> i; i++)
            reached |= fresh >> i & 1 ? type->states[i].next : 0;
    }
    return reached;
}

static void warn_of_unreachable(Loader *loader, const Draft *draft)
{
    const EntityType *type = &draft->type;
    uint64_t reached = reachable_states(type);
    for (size_t i = 0; i < type->state_count; i++) {
        const Header *state = &draft->states.items[i].header;
        if (!(reached >> i & 1) && hasa_first_time(loader, state->at, "unreachable", state->name))
            hasa_warning(loader->diagnostics, state->at,
                         "state '%s' of %s cannot be reached: no transitions lead there from '%s'", state->name,
                         type->header.name, type->states[type->initial_state].symbol->name);
    }
}

static void finish_conditions(Loader *loader, Draft *draft)
{
    size_t count = draft->conditions.count;
    const Symbol **symbols = ARENA_ARRAY(loader->arena, const Symbol *, count);
    Names *were = ARENA_ARRAY(loader->arena, Names, count);
    for (size_t i = 0; i < count; i++) {
        symbols[i] = draft->conditions.items[i].symbol;
        were[i] = draft->conditions.items[i].header.was;
    }
    draft->type.conditions = (Symbols){.items = symbols, .count = count};
    draft->type.conditions_were = were;
}

void hasa_finish_states(Loader *loader, Draft *draft)
{
    EntityType *type = &draft->type;
    finish_conditions(loader, draft);
    type->has_transitions = hasa_setting_of(draft->machine, SETTING_TRANSITION) != NULL;
    State *states = ARENA_ARRAY(loader->arena, State, draft->states.count);
    for (size_t i = 0; i < draft->states.count; i++) {
        const Switch *entry = &draft->states.items[i];
        states[i] = (State){entry->symbol, entry->header.was, type->has_transitions ? 0 : hasa_all_states(draft)};
    }
    type->states = states;
    type->state_count = draft->states.count;

    const Setting *initial = hasa_setting_of(draft->machine, SETTING_INITIAL);
    size_t start =
        initial && initial->names.count > 0 ? resolve_state(loader, draft, initial->names.items[0], "initial") : 0;
    type->initial_state = start == NAME_NOT_FOUND ? 0 : start;
    bool sure = start != NAME_NOT_FOUND && !draft->broken && !draft->machine->broken && !draft->machine->disputed;
    if (type->has_transitions && resolve_transitions(loader, draft, states) && sure)
        warn_of_unreachable(loader, draft);
}

typedef struct SwitchCheck {
    Loader *loader;
    Draft *owner;
} SwitchCheck;

static void check_switch_value(SwitchVisitor *visitor, const Type *type, const Value *value, const Place *place)
{
    const SwitchCheck *check = visitor->user;
    Loader *loader = check->loader;
    Draft *owner = check->owner;
    const Switches *own = type->kind == HASA_KIND_STATE ? &owner->states : &owner->conditions;
    const char *name = value->symbol->name, *noun = type->header.name;
    if (has_symbol(own, value->symbol) || !hasa_new_to_family(loader, &owner->heir, value->at, noun, name))
        return;
    Choices choices = choices_among(own, name);
    hasa_fault(loader->reader, value->at, place, "is '%s', which is not a %s of %s", name, noun, owner->place.name);
    hasa_note_choices(loader->reader, owner->type.header.at, owner->place.name, noun, &choices);
}

void hasa_check_switch_values(Loader *loader, Draft *owner, const Fields *fields, const Value *record,
                              const Place *place)
{
    size_t cost = (owner->states.count + owner->conditions.count) / 8 + 1;
    if (record->has_switches && !owner->broken && hasa_spend(loader, record->weight * cost))
        hasa_visit_switches(&(SwitchVisitor){check_switch_value, &(SwitchCheck){loader, owner}}, fields, record, place);
}

void hasa_check_sets_states(Loader *loader, Draft *draft, const Member *member, const Component *component)
{
    for (size_t i = 0; i < component->sets_states.count && hasa_spend(loader, draft->states.count / 8 + 1); i++) {
        const Symbol *state = component->sets_states.items[i];
        if (draft->broken || has_symbol(&draft->states, state))
            continue;
        Location at = hasa_setting_of(member, SETTING_TYPE)->at;
        if (!hasa_new_to_family(loader, &draft->heir, at, "sets", state->name))
            continue;
        Choices choices = choices_among(&draft->states, state->name);
        hasa_error(loader->diagnostics, at, "%s has no state '%s', but its part '%s' sets that state",
                   draft->place.name, state->name, member->symbol->name);
        hasa_note(loader->diagnostics, component->header.at, "%s has '%s' in its 'sets_states'", component->header.name,
                  state->name);
        hasa_note_choices(loader->reader, draft->type.header.at, draft->place.name, "state", &choices);
    }
}
