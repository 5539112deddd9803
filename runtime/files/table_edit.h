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
/* Takes what a mod changes and adds. It was read against the world's own model. */
void hasa_edit_mod(TableEdit *edit, const Mod *mod, uint64_t digest);
/* It fails only if there are new variants. */
void hasa_commit_edit(TableEdit *edit);

#endif
