/* Reads a mod against a model, which may be a schema's or one that was rebuilt from a world's tables. */
#ifndef HASA_SCHEMA_MOD_H
#define HASA_SCHEMA_MOD_H

#include "schema/model.h"
#include "yaml/document.h"

/* An entry that a mod changes or adds. */
typedef struct ModEntry {
    const DataTable *table;
    const DataEntry *entry; /* never abstract */
} ModEntry;

typedef struct Mod {
    Name name;
    /* The old model with this mod on top, for reading scenes and further mods. Old ids stay, and new ones follow in the
     * order of the file. A value may point to an older copy of an entity type or entry, so go by its id. */
    const Model *model;
    /* By id: the types that it changes, those whose declared children are of such a type, and its variants, which have
     * `base` set. Each differs from what it was made from only in `common`, `props`, `initial_state`, `children`, and
     * its parts' `values`, `props` and `enabled`. What the mod leaves alone is the very value that was there. A
     * variant's one parent is the type or variant that it extends. */
    const EntityType *const *types;
    size_t type_count;
    const ModEntry *entries; /* within each table: the changed ones, and then the new ones by id */
    size_t entry_count;
} Mod;

/* Gives NULL after any error, and never changes `model`. The result lives in the reader's arena, and borrows from
 * `model` and `root`. It needs no locations, docs, abstract types or link targets in `model`. */
const Mod *hasa_read_mod(Reader *reader, const Model *model, const Node *root);

#endif
