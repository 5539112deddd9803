/* Records which of the schema's names gives each identifier in a scope of C, and reports those that cannot have it. */
#ifndef HASA_C_IDENTIFIERS_H
#define HASA_C_IDENTIFIERS_H

#include "base/name_map.h"
#include "c/reserved.h"
#include "c/spelling.h"
#include "yaml/diagnostics.h"

/* Something named in the schema, as messages describe it: field 'hp' of Living. */
typedef struct NameSource {
    const char *kind;
    const char *name;  /* NULL for what generated code always has, which `kind` then describes */
    const char *owner; /* NULL without one */
    Location at;
} NameSource;

/* A zeroed Identifiers is an empty scope. */
typedef struct Identifiers {
    NameMap identifiers;
    const NameSource **sources;
    size_t count;
} Identifiers;

typedef struct NameChecker {
    Diagnostics *diagnostics;
    const Spelling *spelling;
    bool had_errors;      /* then a name that stands twice has been reported */
    const char *world[3]; /* the words that later releases keep: arcade_world, ArcadeWorld, ARCADE_WORLD */
    Identifiers file;
    Identifiers shapes; /* the constants that number types and components, among the words that are kept */
    NameMap reported;   /* each source gets one error at most */
} NameChecker;

NameChecker hasa_name_checker(Diagnostics *diagnostics, const Spelling *spelling);

/* Each of these three gives false after an error. A scope borrows its identifiers and sources. */
bool hasa_declare_identifier(NameChecker *checker, Identifiers *scope, const char *identifier,
                             const NameSource *source);
bool hasa_check_unreserved(NameChecker *checker, Scope scope, const char *identifier, const NameSource *source);
bool hasa_check_undeclared(NameChecker *checker, const Identifiers *scope, const char *identifier,
                           const NameSource *source);
/* The source of an identifier, or NULL. */
const NameSource *hasa_source_of_identifier(const Identifiers *scope, const char *identifier);

#endif
