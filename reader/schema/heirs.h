/* What entity types and data entries share: they extend others of their kind, and merge the values of those. */
#ifndef HASA_SCHEMA_HEIRS_H
#define HASA_SCHEMA_HEIRS_H

#include "schema/loader.h"

/* Start one with its header. */
struct Heir {
    const Header *header;
    /* An entry that was there before the mod at hand. Nothing tells which of its values were written, so it counts as
     * setting those that differ from the defaults. */
    bool is_compiled;
    Heir **parents;
    size_t parent_count;
    size_t rank;               /* from 1 among those that are parents, and above its ancestors'; else 0 */
    size_t highest_rank;       /* among its ancestors */
    const uint64_t *ancestors; /* a bit per rank; NULL until it is needed */
};

/* Two unrelated ancestors that disagree. */
struct Dispute {
    const Heir *setters[2];
    Location at[2];
};

/* What one definition does to a value: it sets whatever is not the same node in both. */
typedef struct Change {
    Heir *setter;
    const Value *before, *after;
} Change;

/* heirs.c */

/* The parent already has its own parents. */
void hasa_add_parent(Loader *loader, Heir *heir, Heir *parent);
bool hasa_descends(Loader *loader, Heir *heir, const Heir *ancestor);
/* True unless this has been reported already for the heir or for an ancestor. */
bool hasa_new_to_family(Loader *loader, Heir *heir, Location at, const char *topic, const char *detail);
/* `remedy` goes before "in Heir". */
void hasa_report_dispute(Loader *loader, Heir *heir, const Dispute *dispute, const Place *subject, const char *remedy);
void hasa_report_disputed_values(Loader *loader, Heir *heir, const Fields *fields, const Value *record,
                                 const Place *place);
/* Reports each required field of a record that has no value. */
void hasa_check_required(Loader *loader, Heir *heir, const Fields *fields, const Value *record, const Place *place);

/* merge.c */

/* `base` with the changes on top, which come ancestors first. A value that is left open has a dispute. */
const Value *hasa_merge_record(Loader *loader, const Fields *fields, const Value *base, const Change *changes,
                               size_t count);

#endif
