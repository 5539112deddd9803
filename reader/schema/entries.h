/* Reads the entries of one data table, for a schema or for a mod. */
#ifndef HASA_SCHEMA_ENTRIES_H
#define HASA_SCHEMA_ENTRIES_H

#include "schema/loader.h"

typedef struct EntryDraft EntryDraft;

/* Start one with its table. */
struct TableDraft {
    DataTable *table;
    const Node *fields;
    const DataEntry **entries, **abstract_entries; /* the table's own, while they grow */
    EntryDraft **drafts;
    size_t draft_count;
    NameMap drafts_by_name;
};

/* Whether it is a key of an entry itself, and so no field's name. */
bool hasa_is_entry_key(const char *name);
/* Appends an entry to the table as it is, with the next id unless it is abstract. */
void hasa_list_entry(Arena *arena, TableDraft *draft, const DataEntry *entry);
/* Gives a new entry its name and id, so that any value can name it. */
void hasa_declare_entry(Loader *loader, TableDraft *draft, const Pair *pair);
/* Reads the values of the declared entries, each after those that it extends. */
void hasa_read_entries(Loader *loader, TableDraft *draft);
/* `base` with the fields that the entry's node gives on top. */
const Value *hasa_read_entry_values(Loader *loader, const DataTable *table, const DataEntry *entry, const Node *node,
                                    const Value *base);

#endif
