/* The identifiers that C, C++, common headers and the runtime keep for themselves. */
#ifndef HASA_C_RESERVED_H
#define HASA_C_RESERVED_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>

/* Parameters and locals count as members. */
typedef enum Scope { SCOPE_MEMBER, SCOPE_FILE } Scope;

typedef struct ReservedNames {
    const char *const *names;
    size_t count;
    bool breaks_members;
    const char *reason;
} ReservedNames;

const ReservedNames *hasa_reserved_names(size_t *group_count);

/* Words to follow "it is", such as "a keyword of C or C++", or NULL if the identifier is free in that scope. */
const char *hasa_why_reserved(const char *identifier, Scope scope);
/* ArcadeWorldPos starts with the word ArcadeWorld, and ArcadeWorldly does not. */
bool hasa_starts_with_word(const char *name, const char *word);

#endif
