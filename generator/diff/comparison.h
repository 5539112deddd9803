/* What the files of hasa_diff share. Names are looked up, and values read, by the loader's own functions. */
#ifndef HASA_DIFF_COMPARISON_H
#define HASA_DIFF_COMPARISON_H

#include "scene/reading.h"

typedef struct Diff {
    Arena *arena;
    Diagnostics *diagnostics;
    const Model *old, *next;
    bool has_moves; /* a field of the new schema says `was: part.field` */
    NameMap seen;   /* keys of what has been compared or reported */
    /* Tries values on the new schema, and keeps its errors to itself. */
    Scene scene;
    Reading reading;
    Diagnostics unheard;
} Diff;

/* A struct, a one_of, a component, the globals or the common fields, in the new schema. */
typedef struct NewRecord {
    const Header *header; /* NULL for a part that is retired, whose `open` has only names */
    OpenRecord open;
    /* For the fields that have moved, the entity type in both schemas; else NULL. */
    const EntityType *old_type, *type;
} NewRecord;

/* True once for each kind and pair of names. */
bool hasa_diff_first_time(Diff *diff, const char *kind, const char *first, const char *second);
/* Reports a name that the new schema does not account for. `owner` may be NULL. */
void hasa_diff_report_gone(Diff *diff, const char *noun, const char *name, Location was_at, const Header *owner);
/* Reports the second of two names that have become one. */
void hasa_diff_report_merged(Diff *diff, const char *noun, const char *first, const char *second, Location at);
/* Whether a state, part or entity type of this name has been reported as gone. */
bool hasa_diff_has_reported(const Diff *diff, const char *noun, const char *name);

void hasa_diff_fields(Diff *diff, const Fields *old, NewRecord next);

#endif
