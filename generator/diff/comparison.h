/* What the files of hasa_diff share. Names are looked up, and values read, by the loader's own functions. */
#ifndef HASA_DIFF_COMPARISON_H
#define HASA_DIFF_COMPARISON_H

#include "scene/reading.h"

typedef struct Diff {
    Arena *arena;
    Diagnostics *diagnostics;
    const Model *old, *next;
    bool has_moves;                    /* a field of the new schema says `was: part.field` */
    bool has_switches;                 /* a field of the new schema takes only its own entity's states or conditions */
    const EntityType *old_type, *type; /* whose values are being compared, in both schemas; NULL for the globals */
    NameMap seen;                      /* keys of what has been compared or reported */
    /* Tries values on the new schema, and keeps its errors to itself. */
    Scene scene;
    Reading reading;
    Diagnostics unheard;
} Diff;

/* A struct, a one_of, a component, the globals or the common fields, in the new schema. */
typedef struct NewRecord {
    const Header *header; /* NULL for a part that is retired, whose `open` has only names */
    OpenRecord open;
    /* For the fields that have moved: the name of the saved component, or "common". NULL for any other record. */
    const char *old_name;
    const Part *old_part; /* that has the component */
    bool has_one_field;   /* what is saved is a one_of */
} NewRecord;

typedef struct FieldPair {
    const Field *old, *next;
    const Header *owner; /* of the new one */
} FieldPair;

/* report.c */

/* True once for each kind and pair of names. */
bool hasa_diff_first_time(Diff *diff, const char *kind, const char *first, const char *second);
/* The same for two records, but once in each entity type if the answer may depend on that. */
bool hasa_diff_is_new_pair(Diff *diff, const char *kind, const char *first, const char *second);
/* True once for each `claimant` but the first that asks about a pair of names. */
bool hasa_diff_has_rival(Diff *diff, const char *first, const char *second, const char *claimant);
/* Reports a name that the new schema does not account for. `owner` may be NULL. */
void hasa_diff_report_gone(Diff *diff, const char *noun, const char *name, Location was_at, const Header *owner);
/* Reports the second of two names that have become one. */
void hasa_diff_report_merged(Diff *diff, const char *noun, const char *first, const char *second, Location at);
/* Whether a state, part or entity type of this name has been reported as gone. */
bool hasa_diff_has_reported(const Diff *diff, const char *noun, const char *name);

/* diff.c */

/* Whether a game could put the component in this part of the type. False for a part that is no slot. */
bool hasa_diff_could_plug(const Diff *diff, const EntityType *type, const Part *slot, const Component *component);
/* What a load puts in a part of the new schema, where the save has `saved`. NULL leaves a slot empty. */
const Component *hasa_diff_loaded_component(const Diff *diff, const Part *part, const Component *saved);

/* fields.c */

void hasa_diff_field(Diff *diff, FieldPair pair);
void hasa_diff_fields(Diff *diff, const Fields *old, NewRecord next);

/* moves.c */

/* Compares a saved field with each that may take it by `was: part.field`. Gives whether one does in every save. */
bool hasa_diff_move(Diff *diff, const Field *field, const NewRecord *from);

#endif
