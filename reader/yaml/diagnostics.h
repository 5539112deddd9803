/* Collects errors, warnings and their notes, and words them as a compiler does. */
#ifndef HASA_YAML_DIAGNOSTICS_H
#define HASA_YAML_DIAGNOSTICS_H

#include "base/text.h"
#include "yaml/source.h"

#include <stdbool.h>

typedef struct Diagnostic Diagnostic;

/* For text that hasa made from a user's file: moves each report to the place in that file. It may also set a subject,
 * which then starts the message. */
typedef struct Relocation {
    Location (*move)(const void *user, Location at, const char **subject);
    const void *user;
} Relocation;

/* Start one as (Diagnostics){.arena = arena}. */
typedef struct Diagnostics {
    Arena *arena;
    size_t error_count;
    size_t warning_count;
    Diagnostic *items;
    size_t count;
    size_t candidate_count; /* names that were weighed for suggestions */
    size_t print_limit;     /* how many errors are written, and how many warnings; 0 means 100 */
    bool dropping;          /* the latest one was only counted, so its notes are dropped */
    Relocation relocation;  /* optional */
} Diagnostics;

void hasa_error(Diagnostics *diagnostics, Location at, const char *format, ...) PRINTF_LIKE(3, 4);
void hasa_warning(Diagnostics *diagnostics, Location at, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds to the latest error or warning. */
void hasa_note(Diagnostics *diagnostics, Location at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Whether further errors are only counted. Costly wording, such as a search for a suggestion, can then be skipped. */
bool hasa_diagnostics_full(const Diagnostics *diagnostics);
/* A search for a suggestion asks this before each candidate. It is false once the diagnostics are full, or all searches
 * together have had their share of time. */
bool hasa_may_search(Diagnostics *diagnostics);

/* Writes them in source order, each with its line and a caret, and says how many more there are beyond the limit. One
 * that was reported twice appears once. Control characters and invisible ones are spelled out. */
void hasa_diagnostics_write(const Diagnostics *diagnostics, bool colour, Text *out);

/* Finds the likeliest meaning of a misspelt name. Start one as (Suggestion){.typed = name}. */
typedef struct Suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} Suggestion;

void hasa_suggest(Suggestion *suggestion, const char *candidate);
/* "; did you mean 'name'?", or "" if nothing was close. */
const char *hasa_did_you_mean(Arena *arena, const Suggestion *suggestion);

#endif
