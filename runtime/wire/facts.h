/* An add-on's facts as an array, for the wire and diffs. */
#ifndef HASA_FACTS_H
#define HASA_FACTS_H

#include "rollback/section.h"

typedef struct HasaFacts {
    size_t count;
    size_t size; /* in bytes, with their names */
} HasaFacts;

/* There are none for a NULL world, or an add-on that is not started. */
HasaFacts hasa_measure_facts(const HasaWorld *world, HasaAddonSlot slot);
/* `memory` has the size that was measured. The copies are sorted. */
HasaFact *hasa_copy_facts(const HasaWorld *world, HasaAddonSlot slot, HasaFacts facts, void *memory);
/* By kind, key and name. */
int hasa_compare_facts(const HasaFact *a, const HasaFact *b);

#endif
