/* Digests of all that a compiled program has built in, for live tuning to hold an edited schema against.
 * They leave out docs, and what can be tuned: the values of fields, props and entries, `min`, `max` and `initial`. */
#ifndef HASA_SCHEMA_FINGERPRINT_H
#define HASA_SCHEMA_FINGERPRINT_H

#include "schema/model.h"

typedef struct Fingerprint {
    const char *name;
    Location at;
    uint64_t digest;
} Fingerprint;

typedef struct Fingerprints {
    Fingerprint *items;
    size_t count;
} Fingerprints;

/* The first, named after the prefix, is of what belongs to the whole schema. Then come those of the definitions that
 * reach the generated code, in its order. The model has no errors. */
Fingerprints hasa_fingerprints(Arena *arena, const Model *model);

#endif
