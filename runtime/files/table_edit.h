/* Puts a model's values into a world's tables, for tuning and mods. All that can fail is done first, beside the tables,
 * and only then are they written to. Props and entries keep their addresses. */
#ifndef HASA_FILES_TABLE_EDIT_H
#define HASA_FILES_TABLE_EDIT_H

#include "files/store.h"
#include "files/world_files.h"

typedef struct TableWrite TableWrite;

typedef struct TableEdit {
    FileJob *job;
    WorldFiles *files;
    Store store;
    HasaSchema next; /* with the defaults, and the counts, that the world will have */
    HasaTypeInfo *types;
    HasaComponentInfo *components;
    TableWrite *writes;
    size_t write_count;
    bool changes; /* any value differs */
} TableEdit;

/* These may fail, so call them from hasa_job_try. The world's tables are as they were until the commit. */

void hasa_begin_edit(TableEdit *edit, FileJob *job);
/* Takes every value and range of a model that has the world's definitions, variants and entries, and no others. */
void hasa_edit_all(TableEdit *edit, const Model *model);
/* These take the values of one type and of one entry. */
void hasa_edit_type(TableEdit *edit, const Model *model, const EntityType *type);
void hasa_edit_entry(TableEdit *edit, const DataTable *table, const DataEntry *entry);
/* Gives a copy that lasts as long as the world, aligned for a struct of this size. NULL gives zeros. */
void *hasa_keep_for_tables(const TableEdit *edit, const void *bytes, size_t size);
/* Has the commit copy `bytes`, which last until then, to an address in the world's own tables. */
void hasa_write_later(TableEdit *edit, const void *address, const void *bytes, size_t size);
/* It fails only if there are new variants. */
void hasa_commit_edit(TableEdit *edit);

#endif
