#include "wire/facts.h"

#include <stdlib.h>

static void list_facts(const HasaWorld *world, HasaAddonSlot slot, HasaFactFn *each, void *user)
{
    const HasaSection *section = world && world->head.addons[slot] ? world->head.addons[slot]->addon->section : NULL;
    if (section && section->list)
        section->list(world, each, user);
}

static void measure_fact(void *user, const HasaFact *fact)
{
    HasaFacts *facts = user;
    facts->count++;
    facts->size += sizeof *fact + strlen(fact->name) + 1;
}

HasaFacts hasa_measure_facts(const HasaWorld *world, HasaAddonSlot slot)
{
    HasaFacts facts = {0, 0};
    list_facts(world, slot, measure_fact, &facts);
    return facts;
}

typedef struct FactCopier {
    HasaFact *next;
    char *names;
} FactCopier;

static void copy_fact(void *user, const HasaFact *fact)
{
    FactCopier *copier = user;
    size_t size = strlen(fact->name) + 1;
    *copier->next = *fact;
    copier->next++->name = memcpy(copier->names, fact->name, size);
    copier->names += size;
}

int hasa_compare_facts(const HasaFact *a, const HasaFact *b)
{
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : strcmp(a->name, b->name);
}

static int order_facts(const void *a, const void *b)
{
    return hasa_compare_facts(a, b);
}

HasaFact *hasa_copy_facts(const HasaWorld *world, HasaAddonSlot slot, HasaFacts facts, void *memory)
{
    FactCopier copier = {memory, (char *)memory + facts.count * sizeof(HasaFact)};
    list_facts(world, slot, copy_fact, &copier);
    qsort(memory, facts.count, sizeof(HasaFact), order_facts);
    return memory;
}
