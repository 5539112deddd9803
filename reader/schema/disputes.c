/* Reports what unrelated ancestors disagree on. */
#include "schema/draft.h"

#include <string.h>

bool hasa_first_in_line(Loader *loader, Draft *draft, Location at, const char *topic, const char *detail)
{
    if (loader->exhausted || hasa_diagnostics_full(loader->diagnostics))
        return false;
    const char *key = hasa_location_key(loader, at, topic, detail);
    for (size_t i = 0; i < loader->complaint_count; i++) {
        const Complaint *earlier = &loader->complaints[i];
        if (strcmp(earlier->key, key) == 0 && (earlier->draft == draft || hasa_descends(loader, draft, earlier->draft)))
            return false;
    }
    *ARENA_PUSH(loader->arena, Complaint, loader->complaints, loader->complaint_count) = (Complaint){key, draft};
    return true;
}

static void report(Loader *loader, Draft *draft, const Dispute *dispute, const Place *subject, const char *remedy)
{
    const char *names[] = {dispute->givers[0]->place.name, dispute->givers[1]->place.name};
    size_t first = strcmp(names[0], names[1]) > 0;
    const char *what = hasa_describe(loader->arena, subject);
    if (!hasa_first_in_line(loader, draft, dispute->at[first], what, names[!first]))
        return;
    hasa_error(loader->diagnostics, draft->type.header.at, "%s inherits from %s and %s, which disagree on %s; %s in %s",
               draft->place.name, names[first], names[!first], what, remedy, draft->place.name);
    hasa_note(loader->diagnostics, dispute->at[first], "%s decides it here", names[first]);
    hasa_note(loader->diagnostics, dispute->at[!first], "%s decides it here", names[!first]);
}

static void report_values(Loader *loader, Draft *draft, const Fields *fields, const Value *record, const Place *place)
{
    for (size_t i = 0;
         record->dispute && i < record->count && hasa_wants_hints(loader->reader) && hasa_spend(loader, 1); i++) {
        const Value *value = record->items[i];
        if (!value->dispute)
            continue;
        const Field *field = hasa_field_at(fields, i);
        const Place inner = {"field", field->header.name, place};
        if (hasa_is_record(field))
            report_values(loader, draft, &field->type->fields, value, &inner);
        else
            report(loader, draft, value->dispute, &inner, "set it");
    }
}

static void report_claims(Loader *loader, Draft *draft, const Claim *left, const Claim *right, const Place *place)
{
    static const char *const subjects[] = {
        [CLAIM_PRESENCE] = "the presence",
        [CLAIM_TYPE] = "the 'type'",
        [CLAIM_SLOT] = "the 'slot'",
        [CLAIM_MASK] = "the state mask",
        [CLAIM_WHEN] = "the 'when'",
        [CLAIM_UNLESS] = "the 'unless'",
        [CLAIM_ENABLED] = "the 'enabled'",
        [CLAIM_KEEP] = "the 'keep'",
        [CLAIM_BEFORE] = "the 'before'",
        [CLAIM_INITIAL] = "the 'initial' state",
        [CLAIM_WIRE] = "link",
        [CLAIM_TRANSITION] = "the transitions from",
    };
    report(loader, draft, &(Dispute){{left->giver, right->giver}, {left->at, right->at}},
           &(Place){subjects[left->kind], left->key, place},
           left->kind == CLAIM_PRESENCE ? "name it, or list it under 'without'," : "set it");
}

static const Claim *find_rival(Loader *loader, const Member *member, size_t position)
{
    if (member->claims[position]->kind >= CLAIM_DOC || !hasa_spend(loader, position))
        return NULL;
    for (size_t i = 0; i < position; i++)
        if (hasa_claims_clash(loader, member->claims[i], member->claims[position]))
            return member->claims[i];
    return NULL;
}

static void report_member(Loader *loader, Draft *draft, const Member *member, const Place *place)
{
    if (member->broken)
        return;
    bool reported[CLAIM_KIND_COUNT] = {0};
    for (size_t i = 1; member->disputed && i < member->count; i++) {
        const Claim *claim = member->claims[i];
        const Claim *rival = reported[claim->kind] && !claim->key ? NULL : find_rival(loader, member, i);
        if (rival)
            report_claims(loader, draft, rival, claim, place);
        reported[claim->kind] |= rival != NULL;
    }
    if (member->values && !reported[CLAIM_TYPE])
        report_values(loader, draft, hasa_fields_of(loader, member), member->values, place);
}

static void report_members(Loader *loader, Draft *draft, Members members, const char *noun)
{
    for (size_t i = 0; i < members.count; i++)
        report_member(loader, draft, members.items[i], &(Place){noun, members.items[i]->symbol->name, NULL});
}

void hasa_report_disputes(Loader *loader, Draft *draft)
{
    report_member(loader, draft, draft->machine, NULL);
    report_member(loader, draft, draft->common, KEY_OF("common", NULL));
    report_member(loader, draft, draft->props, KEY_OF("props", NULL));
    report_members(loader, draft, draft->parts, "part");
    report_members(loader, draft, draft->children, "child");
}
