/* Which claims override which. */
#include "schema/draft.h"

#include <string.h>

enum { WORD_BITS = 64 };

static const uint64_t *ancestors_of(Loader *loader, Draft *draft)
{
    if (draft->ancestors)
        return draft->ancestors;
    uint64_t *bits = ARENA_ARRAY(loader->arena, uint64_t, draft->rank / WORD_BITS + 1);
    for (size_t i = 0; i < draft->type.parent_count; i++) {
        Draft *parent = draft->parents[i];
        bits[parent->rank / WORD_BITS] |= UINT64_C(1) << parent->rank % WORD_BITS;
        if (parent->type.parent_count == 0 || !hasa_spend(loader, parent->rank / WORD_BITS / 8))
            continue;
        const uint64_t *inherited = ancestors_of(loader, parent);
        for (size_t word = 0; word <= parent->rank / WORD_BITS; word++)
            bits[word] |= inherited[word];
    }
    draft->ancestors = bits;
    return bits;
}

bool hasa_descends(Loader *loader, Draft *heir, const Draft *ancestor)
{
    size_t rank = ancestor->rank;
    return rank < heir->rank && heir->type.parent_count > 0 &&
           (ancestors_of(loader, heir)[rank / WORD_BITS] >> rank % WORD_BITS & 1);
}

bool hasa_definition_is(Loader *loader, const Definition *definition, const Definition *other)
{
    if (definition == other)
        return true;
    if (definition->kind == DEFINITION_COMPONENT)
        return hasa_component_is(&loader->components[definition->position], &loader->components[other->position]);
    return hasa_descends(loader, &loader->drafts[definition->position], &loader->drafts[other->position]);
}

const Claim *hasa_claim_of(const Member *member, ClaimKind kind)
{
    for (size_t i = member->count; i-- > 0;)
        if (member->claims[i]->kind == kind)
            return member->claims[i];
    return NULL;
}

const Definition *hasa_type_of(const Member *member)
{
    const Claim *claim = hasa_claim_of(member, CLAIM_TYPE);
    return claim ? claim->definition : NULL;
}

bool hasa_claim_applies(Loader *loader, const Claim *claim, const Definition *type)
{
    return !claim->definition || (type && hasa_definition_is(loader, type, claim->definition));
}

static bool same_subject(const Claim *left, const Claim *right)
{
    bool keyed = left->kind == CLAIM_WIRE || left->kind == CLAIM_TRANSITION;
    return left->kind == right->kind && (!keyed || strcmp(left->key, right->key) == 0);
}

static bool adds_up(const Claim *claim)
{
    return claim->kind == CLAIM_WAS || claim->kind == CLAIM_VALUES;
}

/* Whether `later` cancels `earlier`, given that it comes from a descendant. */
static bool overrides(const Claim *later, const Claim *earlier)
{
    if (later->kind == CLAIM_RESET)
        return true;
    if (later->kind == CLAIM_DROP && (earlier->kind == CLAIM_VALUES || earlier->kind == CLAIM_WIRE))
        return true;
    return !adds_up(later) && same_subject(later, earlier);
}

static bool same_names(Loader *loader, Names left, Names right)
{
    if (left.count != right.count)
        return false;
    for (size_t l = 0; l < left.count && hasa_spend(loader, right.count); l++) {
        size_t r = 0;
        while (r < right.count && strcmp(left.items[l].text, right.items[r].text) != 0)
            r++;
        if (r == right.count)
            return false;
    }
    return true;
}

bool hasa_claims_clash(Loader *loader, const Claim *left, const Claim *right)
{
    if (left->kind >= CLAIM_DOC || !same_subject(left, right))
        return false;
    if (left->kind == CLAIM_TYPE || left->kind == CLAIM_SLOT)
        return left->definition != right->definition;
    return left->flag != right->flag || !same_names(loader, left->names, right->names);
}

static bool has_clash(Loader *loader, const Member *member)
{
    for (size_t i = 1; i < member->count; i++) {
        if (member->claims[i]->kind >= CLAIM_DOC || !hasa_spend(loader, i))
            continue;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (hasa_claims_clash(loader, member->claims[i], member->claims[earlier]))
                return true;
    }
    return false;
}

Member *hasa_edit_member(Loader *loader, const Member *member, size_t room)
{
    Member *copy = ARENA_NEW(loader->arena, Member);
    *copy = *member;
    copy->claims = ARENA_ARRAY(loader->arena, const Claim *, member->count + room);
    for (size_t i = 0; i < member->count; i++)
        copy->claims[i] = member->claims[i];
    return copy;
}

void hasa_claim(Loader *loader, Member *member, Claim claim)
{
    Claim *latest = ARENA_NEW(loader->arena, Claim);
    *latest = claim;
    latest->serial = ++loader->claim_count;
    size_t kept = 0;
    loader->steps += member->count;
    for (size_t i = 0; i < member->count; i++)
        if (!overrides(latest, member->claims[i]))
            member->claims[kept++] = member->claims[i];
    member->claims[kept] = latest;
    member->count = kept + 1;
}

const Member *hasa_end_edit(Loader *loader, Member *member)
{
    member->disputed = member->disputed && has_clash(loader, member);
    return member;
}

/* Claims while they are gathered, from the latest to the earliest. */
typedef struct Gathering {
    const Claim **first; /* the list grows downwards */
    size_t count;
    const Claim **overriders; /* those of them that can override */
    size_t overrider_count;
    bool cancels; /* one of them can override claims that add up */
} Gathering;

static void gather(Loader *loader, Gathering *gathering, const Claim *claim)
{
    size_t rivals = adds_up(claim) && !gathering->cancels ? 0 : gathering->overrider_count;
    loader->steps += rivals;
    for (size_t i = 0; i < rivals; i++) {
        const Claim *later = gathering->overriders[i];
        if (overrides(later, claim) && hasa_descends(loader, later->giver, claim->giver))
            return;
    }
    *--gathering->first = claim;
    gathering->count++;
    gathering->cancels |= claim->kind >= CLAIM_DROP;
    if (!adds_up(claim))
        gathering->overriders[gathering->overrider_count++] = claim;
}

static bool has_these_claims(const Member *member, const Gathering *gathering)
{
    return member->count == gathering->count &&
           memcmp((const void *)member->claims, (const void *)gathering->first, member->count * sizeof(Claim *)) == 0;
}

/* A member that is absent keeps only the claims that say so. */
static void settle_presence(Member *member)
{
    member->absent = member->symbol != NULL;
    for (size_t i = 0; i < member->count; i++)
        if (member->claims[i]->kind == CLAIM_PRESENCE && member->claims[i]->flag)
            member->absent = false;
    if (!member->absent)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < member->count; i++)
        if (member->claims[i]->kind == CLAIM_PRESENCE)
            member->claims[kept++] = member->claims[i];
    member->count = kept;
}

const Member *hasa_merge_members(Loader *loader, const Member *left, const Member *right)
{
    if (left == right || right->count == 0)
        return left;
    if (left->count == 0)
        return right;
    size_t l = left->count;
    size_t r = right->count;
    Gathering gathering = {.first = ARENA_ARRAY(loader->arena, const Claim *, l + r) + l + r,
                           .overriders = ARENA_ARRAY(loader->arena, const Claim *, l + r)};
    while (l + r > 0) {
        if (!hasa_spend(loader, 1))
            return left;
        uint32_t from_left = l > 0 ? left->claims[l - 1]->serial : 0;
        uint32_t from_right = r > 0 ? right->claims[r - 1]->serial : 0;
        gather(loader, &gathering, from_left >= from_right ? left->claims[l - 1] : right->claims[r - 1]);
        l -= l > 0 && from_left >= from_right;
        r -= r > 0 && from_right >= from_left;
    }
    if (has_these_claims(left, &gathering))
        return left;
    if (has_these_claims(right, &gathering))
        return right;

    Member *merged = ARENA_NEW(loader->arena, Member);
    *merged = (Member){.symbol = left->symbol,
                       .record = left->record,
                       .claims = gathering.first,
                       .count = gathering.count,
                       .broken = left->broken || right->broken};
    settle_presence(merged);
    merged->disputed = has_clash(loader, merged);
    merged->values = hasa_merge_values(loader, merged);
    return merged;
}
