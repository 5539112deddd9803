/* Merges the values that several types give, leaf by leaf. */
#include "schema/draft.h"

/* What one claim does to the value at hand. */
typedef struct Gift {
    Draft *giver;
    const Value *before, *after;
} Gift;

static const Value *dispute(Loader *loader, const Gift *first, const Gift *second)
{
    Dispute *dispute = ARENA_NEW(loader->arena, Dispute);
    *dispute = (Dispute){{first->giver, second->giver}, {first->after->at, second->after->at}};
    Value *value = ARENA_NEW(loader->arena, Value);
    *value = *first->after;
    value->dispute = dispute;
    return value;
}

/* The gifts come ancestors first. Those that win are moved to the end. */
static const Value *merge_leaf(Loader *loader, const Field *field, Gift *gifts, size_t count)
{
    const Gift *latest = &gifts[count - 1];
    size_t first_winner = count - 1;
    for (size_t i = count - 1; i-- > 0 && hasa_spend(loader, count - first_winner);) {
        size_t winner = first_winner;
        while (winner < count && !hasa_descends(loader, gifts[winner].giver, gifts[i].giver))
            winner++;
        if (winner < count)
            continue;
        if (hasa_spend(loader, latest->after->weight) && !hasa_values_equal(field, gifts[i].after, latest->after))
            return dispute(loader, &gifts[i], latest);
        gifts[--first_winner] = gifts[i];
    }
    return gifts[first_winner].after;
}

static const Value *merge_record(Loader *loader, const Fields *fields, const Value *base, const Gift *gifts,
                                 size_t count)
{
    if (count == 1 && gifts[0].before == base)
        return gifts[0].after;
    if (count == 0 || !hasa_spend(loader, (uint64_t)base->count * count))
        return base;
    const Value **items = ARENA_ARRAY(loader->arena, const Value *, base->count);
    Gift *inner = ARENA_ARRAY(loader->arena, Gift, count);
    for (size_t i = 0; i < base->count; i++) {
        size_t given = 0;
        for (const Gift *gift = gifts; gift < gifts + count; gift++)
            if (i < gift->after->count && gift->before->items[i] != gift->after->items[i])
                inner[given++] = (Gift){gift->giver, gift->before->items[i], gift->after->items[i]};
        const Field *field = given > 0 ? hasa_field_at(fields, i) : NULL;
        if (!field)
            items[i] = base->items[i];
        else if (hasa_is_record(field))
            items[i] = merge_record(loader, &field->type->fields, base->items[i], inner, given);
        else
            items[i] = merge_leaf(loader, field, inner, given);
    }
    return hasa_compound_value(loader->arena, NULL, items, base->count, gifts[count - 1].after->at);
}

const Fields *hasa_fields_of(const Loader *loader, const Member *member)
{
    const Definition *type = hasa_type_of(member);
    if (type && type->kind == DEFINITION_COMPONENT)
        return &loader->components[type->position].fields;
    return member->record ? &member->record->fields : &loader->model->common.fields;
}

static const Value *base_of(const Loader *loader, const Member *member, const Definition *type)
{
    if (!type)
        return member->record ? member->record->initial : NULL;
    if (type->kind == DEFINITION_COMPONENT)
        return loader->components[type->position].initial;
    return loader->drafts[type->position].common->values;
}

const Value *hasa_merge_values(Loader *loader, const Member *member)
{
    const Definition *type = hasa_type_of(member);
    const Value *base = base_of(loader, member, type);
    if (!base || !hasa_claim_of(member, CLAIM_VALUES))
        return base;
    Gift *gifts = ARENA_ARRAY(loader->arena, Gift, member->count);
    size_t count = 0;
    for (size_t i = 0; i < member->count; i++) {
        const Claim *claim = member->claims[i];
        if (claim->kind == CLAIM_VALUES && hasa_claim_applies(loader, claim, type))
            gifts[count++] = (Gift){claim->giver, claim->before, claim->after};
    }
    return merge_record(loader, hasa_fields_of(loader, member), base, gifts, count);
}
