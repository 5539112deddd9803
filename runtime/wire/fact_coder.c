#include "wire/fact_coder.h"

#include "wire/facts.h"

static const HasaField fact_fields[] = {
    {.name = "kind", .shape = HASA_BUILTIN(UINT32), .offset = offsetof(HasaFact, kind)},
    {.name = "key", .shape = HASA_BUILTIN(UINT64), .offset = offsetof(HasaFact, key)},
    {.name = "name", .shape = HASA_BUILTIN(STRING), .offset = offsetof(HasaFact, name)},
    {.name = "value", .shape = HASA_BUILTIN(UINT64), .offset = offsetof(HasaFact, value)},
};

static const HasaShape fact_shape = {
    .name = "fact",
    .kind = HASA_KIND_STRUCT,
    .size = sizeof(HasaFact),
    .align = sizeof(uint64_t),
    .own_fields = fact_fields,
    .own_field_count = sizeof fact_fields / sizeof *fact_fields,
    .holds = HASA_HOLDS_SHARED,
};

/* Sorted, in the coder's memory. */
typedef struct FactList {
    HasaFact *items;
    size_t count;
} FactList;

static FactList facts_to_code(HasaCoder *coder, const HasaWorld *world, HasaAddonSlot slot)
{
    HasaFacts facts = hasa_measure_facts(world, slot);
    void *memory = facts.count ? hasa_coder_allocate(coder, facts.size, sizeof(uint64_t)) : NULL;
    return memory ? (FactList){hasa_copy_facts(world, slot, facts, memory), facts.count} : (FactList){NULL, 0};
}

/* Leaves in `old` the facts that are not gone, and in `own` those that are new. The receiver's `own` is empty. */
static void code_gone_facts(HasaCoder *coder, FactList *old, FactList *own)
{
    size_t kept = 0, added = 0, next = 0;
    for (size_t first = 0; first < old->count; first += HASA_COLUMN_LENGTH) {
        size_t count = old->count - first < HASA_COLUMN_LENGTH ? old->count - first : HASA_COLUMN_LENGTH;
        for (size_t i = 0; i < count; i++) {
            const HasaFact *fact = &old->items[first + i];
            while (next < own->count && hasa_compare_facts(&own->items[next], fact) < 0)
                own->items[added++] = own->items[next++];
            bool stays = next < own->count && hasa_compare_facts(&own->items[next], fact) == 0 &&
                         own->items[next].value == fact->value;
            coder->column[i] = !stays;
            next += stays;
        }
        hasa_code_whole_column(coder, count);
        for (size_t i = 0; i < count; i++)
            if (!coder->column[i])
                old->items[kept++] = old->items[first + i];
    }
    while (next < own->count)
        own->items[added++] = own->items[next++];
    old->count = kept;
    own->count = added;
}

static HasaResult add_in_order(HasaCoder *coder, const HasaSection *section, HasaWorld *built, FactList old,
                               FactList added)
{
    HasaResult result = HASA_OK;
    const HasaFact *previous = NULL;
    for (size_t i = 0, j = 0; result == HASA_OK && hasa_coding(coder) && (i < old.count || j < added.count);) {
        bool takes_old = j == added.count || (i < old.count && hasa_compare_facts(&old.items[i], &added.items[j]) < 0);
        const HasaFact *fact = takes_old ? &old.items[i++] : &added.items[j++];
        if (fact->kind >= section->kind_count || (previous && hasa_compare_facts(previous, fact) >= 0))
            hasa_coder_fail_damaged(coder);
        else
            result = section->add(built, fact);
        previous = fact;
    }
    return result;
}

HasaResult hasa_code_facts(HasaValueCoder *values, const HasaAddon *addon, const HasaWorld *world,
                           const HasaWorld *base)
{
    HasaCoder *coder = values->coder;
    FactList old = facts_to_code(coder, base, addon->slot);
    FactList own = facts_to_code(coder, coder->is_unpacking ? NULL : world, addon->slot);
    code_gone_facts(coder, &old, &own);
    HasaValues added = {&fact_shape, own.items, own.count};
    hasa_code_items(values, &added);
    own = (FactList){added.address, added.count};
    for (size_t i = 0; i < own.count && hasa_coding(coder); i++) {
        if (!own.items[i].name)
            hasa_coder_fail_damaged(coder);
        else /* many may share one name on the wire, and each gets its own copy */
            hasa_add_weight(coder, strlen(own.items[i].name), 1);
    }
    return coder->is_unpacking ? add_in_order(coder, addon->section, (HasaWorld *)world, old, own) : HASA_OK;
}
