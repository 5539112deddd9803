/* A snapshot may outlive its world, and so the schema that the world made for its mods. It needs none of that schema's
 * values, so it keeps the compiled one, and adds the names of mods, variants and entries. */
#include "rollback/snapshot.h"

/* It goes through the schema twice: without `memory` it only measures. */
typedef struct SchemaCopier {
    unsigned char *memory;
    size_t size;
} SchemaCopier;

static void *copy_into_schema(SchemaCopier *copier, const void *bytes, size_t size)
{
    void *copy = copier->memory && size ? memcpy(copier->memory + copier->size, bytes, size) : NULL;
    copier->size += hasa_align_up(size, sizeof(uint64_t));
    return copy;
}

static const char *copy_schema_name(SchemaCopier *copier, const char *name)
{
    return copy_into_schema(copier, name, strlen(name) + 1);
}

static const HasaFingerprint *copy_mod_names(SchemaCopier *copier, const HasaSchema *schema)
{
    HasaFingerprint *mods = copy_into_schema(copier, schema->mods, schema->mod_count * sizeof *mods);
    for (size_t i = 0; i < schema->mod_count; i++) {
        const char *name = copy_schema_name(copier, schema->mods[i].name);
        if (mods)
            mods[i].name = name;
    }
    return mods;
}

static const HasaTypeInfo *copy_variant_names(SchemaCopier *copier, const HasaSchema *schema)
{
    HasaTypeInfo *types = copy_into_schema(copier, schema->types, schema->type_count * sizeof *types);
    for (size_t i = 0; i < schema->type_count; i++) {
        HasaType base = schema->types[i].base;
        HasaTypeInfo type = schema->compiled->types[base ? base : i];
        if (base) {
            type.name = copy_schema_name(copier, schema->types[i].name);
            type.base = base;
        }
        if (types)
            types[i] = type;
    }
    return types;
}

static const HasaDataInfo *copy_entry_names(SchemaCopier *copier, const HasaSchema *schema)
{
    HasaDataInfo *tables = copy_into_schema(copier, schema->compiled->data, schema->data_count * sizeof *tables);
    for (size_t i = 1; i < schema->data_count; i++) {
        const HasaDataInfo *table = &schema->data[i];
        if (table->count == table->compiled_count)
            continue;
        HasaEntryInfo *entries = copy_into_schema(copier, table->entries, (table->count + 1) * sizeof *entries);
        for (size_t id = 1; id <= table->count; id++) {
            HasaEntryInfo entry = {.name = id <= table->compiled_count
                                               ? schema->compiled->data[i].entries[id].name
                                               : copy_schema_name(copier, table->entries[id].name)};
            if (entries)
                entries[id] = entry;
        }
        if (tables) {
            tables[i].entries = entries;
            tables[i].count = table->count;
        }
    }
    return tables;
}

static void copy_modded_schema(SchemaCopier *copier, const HasaSchema *schema)
{
    HasaSchema copy = *schema->compiled, *place = copy_into_schema(copier, &copy, sizeof copy);
    copy.mods = copy_mod_names(copier, schema);
    copy.mod_count = schema->mod_count;
    copy.types = copy_variant_names(copier, schema);
    copy.type_count = schema->type_count;
    copy.data = copy_entry_names(copier, schema);
    if (place)
        *place = copy;
}

bool hasa_copy_snapshot_schema(const HasaWorld *world, HasaSnapshotSchema *copy)
{
    const HasaSchema *schema = world->head.schema;
    *copy = (HasaSnapshotSchema){.schema = schema->compiled};
    if (!schema->mod_count)
        return true;
    SchemaCopier copier = {NULL, 0};
    copy_modded_schema(&copier, schema);
    copier = (SchemaCopier){hasa_allocate((HasaWorld *)world, copier.size), 0};
    if (!copier.memory)
        return false;
    copy_modded_schema(&copier, schema);
    *copy = (HasaSnapshotSchema){(const void *)copier.memory, copier.memory, copier.size};
    return true;
}

size_t hasa_mods_in_common(const HasaSchema *a, const HasaSchema *b)
{
    size_t count = 0;
    while (count < a->mod_count && count < b->mod_count && a->mods[count].digest == b->mods[count].digest &&
           strcmp(a->mods[count].name, b->mods[count].name) == 0)
        count++;
    return count;
}
