#include "schema/heirs.h"

#include <string.h>

enum { WORD_BITS = 64 };

void hasa_add_parent(Loader *loader, Heir *heir, Heir *parent)
{
    *ARENA_PUSH(loader->arena, Heir *, heir->parents, heir->parent_count) = parent;
    if (parent->rank == 0)
        parent->rank = ++loader->ancestor_count;
    if (parent->rank > heir->highest_rank)
        heir->highest_rank = parent->rank;
}

static const uint64_t *ancestors_of(Loader *loader, Heir *heir)
{
    if (heir->ancestors)
        return heir->ancestors;
    uint64_t *bits = ARENA_ARRAY(loader->arena, uint64_t, heir->highest_rank / WORD_BITS + 1);
    for (size_t i = 0; i < heir->parent_count; i++) {
        Heir *parent = heir->parents[i];
        bits[parent->rank / WORD_BITS] |= UINT64_C(1) << parent->rank % WORD_BITS;
        if (parent->parent_count == 0 || !hasa_spend(loader, parent->highest_rank / WORD_BITS / 8))
            continue;
        const uint64_t *inherited = ancestors_of(loader, parent);
        for (size_t word = 0; word <= parent->highest_rank / WORD_BITS; word++)
            bits[word] |= inherited[word];
    }
    heir->ancestors = bits;
    return bits;
}

bool hasa_descends(Loader *loader, Heir *heir, const Heir *ancestor)
{
    size_t rank = ancestor->rank;
    return rank > 0 && rank <= heir->highest_rank &&
           (ancestors_of(loader, heir)[rank / WORD_BITS] >> rank % WORD_BITS & 1);
}

bool hasa_new_to_family(Loader *loader, Heir *heir, Location at, const char *topic, const char *detail)
{
    if (loader->exhausted || loader->is_quiet || hasa_diagnostics_full(loader->diagnostics))
        return false;
    const char *key = hasa_location_key(loader, at, topic, detail);
    for (size_t i = 0; i < loader->report_count; i++) {
        const Reported *earlier = &loader->reports[i];
        if (strcmp(earlier->key, key) == 0 && (earlier->heir == heir || hasa_descends(loader, heir, earlier->heir)))
            return false;
    }
    *ARENA_PUSH(loader->arena, Reported, loader->reports, loader->report_count) = (Reported){key, heir};
    return true;
}

void hasa_report_dispute(Loader *loader, Heir *heir, const Dispute *dispute, const Place *subject, const char *remedy)
{
    const char *names[] = {dispute->setters[0]->header->name, dispute->setters[1]->header->name};
    size_t first = strcmp(names[0], names[1]) > 0;
    const char *what = hasa_describe(loader->arena, subject);
    if (!hasa_new_to_family(loader, heir, dispute->at[first], what, names[!first]))
        return;
    hasa_error(loader->diagnostics, heir->header->at, "%s inherits from %s and %s, which disagree on %s; %s in %s",
               heir->header->name, names[first], names[!first], what, remedy, heir->header->name);
    for (size_t i = 0; i < 2; i++)
        if (dispute->at[first ^ i].source)
            hasa_note(loader->diagnostics, dispute->at[first ^ i], "%s decides it here", names[first ^ i]);
}

void hasa_report_disputed_values(Loader *loader, Heir *heir, const Fields *fields, const Value *record,
                                 const Place *place)
{
    for (size_t i = 0;
         record->dispute && i < record->count && !hasa_diagnostics_full(loader->diagnostics) && hasa_spend(loader, 1);
         i++) {
        const Value *value = record->items[i];
        if (!value->dispute)
            continue;
        const Field *field = hasa_field_at(fields, i);
        const Place inner = {"field", field->header.name, place};
        if (hasa_is_record(field) && !field->type->array)
            hasa_report_disputed_values(loader, heir, &field->type->fields, value, &inner);
        else
            hasa_report_dispute(loader, heir, value->dispute, &inner, field->key ? "set that key" : "set it");
    }
}

typedef struct RequiredCheck {
    Loader *loader;
    Heir *heir;
} RequiredCheck;

static void report_required(UnsetVisitor *visitor, const Field *field, const Place *place)
{
    const RequiredCheck *check = visitor->user;
    Loader *loader = check->loader;
    const char *holder = place->owner->kind && place->owner->name ? place->owner->name : "";
    if (!hasa_new_to_family(loader, check->heir, field->header.at, field->header.name, holder))
        return;
    hasa_fault(loader->reader, check->heir->header->at, place, "is required, but has no value");
    if (field->header.at.source)
        hasa_note(loader->diagnostics, field->header.at, "the field is defined here");
}

void hasa_check_required(Loader *loader, Heir *heir, const Fields *fields, const Value *record, const Place *place)
{
    if (loader->has_required && hasa_spend(loader, record->weight))
        hasa_visit_unset(&(UnsetVisitor){report_required, &(RequiredCheck){loader, heir}}, fields, record, place);
}
