/* Records which of the schema's names gives each identifier in a scope of C, and reports those that cannot have it. */
#ifndef HASA_C_CLAIMS_H
#define HASA_C_CLAIMS_H

#include "base/name_map.h"
#include "c/reserved.h"
#include "c/spelling.h"
#include "yaml/diagnostics.h"

/* Something named in the schema, as messages describe it: field 'hp' of Living. */
typedef struct Claimant {
    const char *kind;
    const char *name;  /* NULL for what generated code always has, which `kind` then describes */
    const char *owner; /* NULL without one */
    Location at;
} Claimant;

/* A zeroed Claims is an empty scope. */
typedef struct Claims {
    NameMap identifiers;
    const Claimant **claimants;
    size_t count;
} Claims;

typedef struct NameChecker {
    Diagnostics *diagnostics;
    const Spelling *spelling;
    bool had_errors;      /* then a name that stands twice has been reported */
    const char *world[3]; /* the words that later releases keep: arcade_world, ArcadeWorld, ARCADE_WORLD */
    Claims file;
    Claims shapes;    /* the constants that number types and components, among the words that are kept */
    NameMap reported; /* each claimant gets one error at most */
} NameChecker;

NameChecker hasa_name_checker(Diagnostics *diagnostics, const Spelling *spelling);

/* Each of these three gives false after an error. A scope borrows its identifiers and claimants. */
bool hasa_claim_identifier(NameChecker *checker, Claims *scope, const char *identifier, const Claimant *claimant);
bool hasa_check_unreserved(NameChecker *checker, Scope scope, const char *identifier, const Claimant *claimant);
bool hasa_check_unclaimed(NameChecker *checker, const Claims *scope, const char *identifier, const Claimant *claimant);
/* The claimant of an identifier, or NULL. */
const Claimant *hasa_claimant_of(const Claims *scope, const char *identifier);

#endif
