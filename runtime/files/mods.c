/* Loads a mod: reads it against the world's model, and puts what it changes and adds in the world's tables. */
#include "hasa_yaml.h"

#include "files/table_edit.h"
#include "files/world_model.h"
#include "scene/format.h"

#include <stdlib.h>

typedef struct Modding {
    FileJob job;
    SceneSource source;
} Modding;

/* What a mod adds is put beyond the ends of the world's own arrays, where it shows only when the counts grow. */

static const char *keep_text(const TableEdit *edit, const char *text)
{
    return text ? hasa_arena_copy(&edit->files->arena, text, strlen(text)) : NULL;
}

/* Gives `items`, or a larger copy. The old array stays valid, since tables may point into it until the commit. */
static void *with_room(const TableEdit *edit, const void *items, size_t count, size_t *capacity, size_t wanted,
                       size_t size)
{
    if (wanted <= *capacity)
        return (void *)items;
    size_t larger = wanted > 2 * *capacity ? wanted : 2 * *capacity;
    void *copy = hasa_arena_allocate(&edit->files->arena, larger, size);
    *capacity = larger;
    return count ? memcpy(copy, items, count * size) : copy;
}

static void add_variants(TableEdit *edit, const Mod *mod)
{
    OwnTables *own = &edit->files->own;
    size_t old_count = own->schema.type_count, count = mod->model->entity_type_count + 1;
    own->schema.types = with_room(edit, own->schema.types, old_count, &own->type_capacity, count, sizeof(HasaTypeInfo));
    edit->next.types = edit->types =
        memcpy(ARENA_ARRAY(&edit->job->arena, HasaTypeInfo, count), edit->types, old_count * sizeof(HasaTypeInfo));
    edit->next.type_count = (uint32_t)count;
    for (size_t id = old_count; id < count; id++) {
        const EntityType *variant = mod->model->entity_types[id - 1];
        HasaTypeInfo *info = &edit->types[id];
        *info = edit->types[variant->base->id];
        info->name = keep_text(edit, variant->header.name);
        info->doc = keep_text(edit, variant->header.doc);
        info->was = NULL;
        info->base = variant->base->id;
        if (info->props_size)
            info->props = hasa_keep_for_tables(edit, info->props, info->props_size);
    }
}

typedef struct NamedEntry {
    const char *name;
    uint16_t id;
} NamedEntry;

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const NamedEntry *)left)->name, ((const NamedEntry *)right)->name);
}

/* Merges the new ids into those that are sorted already. */
static const uint16_t *ids_by_name(TableEdit *edit, const HasaDataInfo *info, size_t count)
{
    size_t added = count - info->count;
    NamedEntry *named = ARENA_ARRAY(&edit->job->arena, NamedEntry, added);
    for (size_t i = 0; i < added; i++)
        named[i] = (NamedEntry){info->entries[info->count + 1 + i].name, (uint16_t)(info->count + 1 + i)};
    qsort(named, added, sizeof *named, compare_names);
    uint16_t *ids = ARENA_ARRAY(&edit->job->arena, uint16_t, count);
    for (size_t old = 0, next = 0; old + next < count;) {
        size_t at = old + next;
        bool takes_old = next == added ||
                         (old < info->count && strcmp(info->entries[info->by_name[old]].name, named[next].name) < 0);
        ids[at] = takes_old ? info->by_name[old++] : named[next++].id;
    }
    return ids;
}

static void add_entries(TableEdit *edit, const DataTable *table)
{
    HasaDataInfo *info = (HasaDataInfo *)&edit->next.data[table->id];
    size_t *capacity = &edit->files->own.entry_capacities[table->id], count = table->entry_count, same = *capacity;
    info->by_name = with_room(edit, info->by_name, info->count, &same, count + 1, sizeof(uint16_t));
    HasaEntryInfo *entries = with_room(edit, info->entries, info->count + 1, capacity, count + 1, sizeof *entries);
    info->entries = entries;
    for (size_t id = info->count + 1; id <= count; id++) {
        const Header *header = &table->entries[id - 1]->header;
        entries[id] = (HasaEntryInfo){.name = keep_text(edit, header->name),
                                      .values = hasa_keep_for_tables(edit, info->shape->defaults, info->shape->size),
                                      .doc = keep_text(edit, header->doc)};
    }
    uint32_t *new_count = ARENA_NEW(&edit->job->arena, uint32_t);
    *new_count = (uint32_t)count;
    hasa_write_later(edit, info->by_name, ids_by_name(edit, info, count), count * sizeof(uint16_t));
    hasa_write_later(edit, &info->count, new_count, sizeof *new_count);
}

static void edit_mod(TableEdit *edit, const Mod *mod, uint64_t digest)
{
    OwnTables *own = &edit->files->own;
    const Model *model = mod->model;
    add_variants(edit, mod);
    for (size_t i = 0; i < mod->type_count; i++)
        hasa_edit_type(edit, model, mod->types[i]);
    for (size_t i = 0; i < model->table_count; i++)
        if (model->tables[i]->entry_count > edit->next.data[i + 1].count)
            add_entries(edit, model->tables[i]);
    for (size_t i = 0; i < mod->entry_count; i++)
        hasa_edit_entry(edit, mod->entries[i].table, mod->entries[i].entry);

    size_t count = own->schema.mod_count;
    HasaFingerprint *mods = with_room(edit, own->schema.mods, count, &own->mod_capacity, count + 1, sizeof *mods);
    edit->next.mods = own->schema.mods = mods;
    mods[edit->next.mod_count++] = (HasaFingerprint){keep_text(edit, mod->name.text), digest};
}

/* Loading */

/* It goes by what the file says, and not by its comments, layout or line ends. */
static uint64_t digest_of(uint64_t sum, const Node *node)
{
    const unsigned char kind = (unsigned char)node->kind, end = UINT8_MAX;
    sum = hasa_checksum(sum, &kind, 1);
    if (node->kind == NODE_SCALAR)
        return hasa_checksum(sum, node->text, (size_t)node->count + 1);
    for (size_t i = 0; i < node->count; i++)
        sum = node->kind == NODE_MAP ? digest_of(digest_of(sum, node->pairs[i].key), node->pairs[i].value)
                                     : digest_of(sum, node->items[i]);
    return hasa_checksum(sum, &end, 1);
}

/* Tuning applies the mod again. */
static void keep_source(WorldFiles *files, const Source *source)
{
    size_t count = files->own.schema.mod_count;
    const SceneSource kept = {hasa_arena_copy(&files->arena, source->path, strlen(source->path)),
                              hasa_arena_copy(&files->arena, source->text, source->length), source->length};
    *ARENA_PUSH(&files->arena, SceneSource, files->mods, count) = kept;
}

static void apply_mod(void *context)
{
    Modding *modding = context;
    FileJob *job = &modding->job;
    ModdedModel present = hasa_world_model(job->world, &job->arena), next = {.model = present.model};
    for (size_t i = 0; i < present.mod_count; i++)
        *ARENA_PUSH(&job->arena, const char *, next.mods, next.mod_count) = present.mods[i];
    const Node *root = NULL;
    const Mod *mod = hasa_add_mod(&next, &job->arena, &job->diagnostics, modding->source, &root);
    if (!mod)
        return;
    TableEdit edit;
    hasa_begin_edit(&edit, job);
    edit_mod(&edit, mod, digest_of(CHECKSUM_START, root));
    keep_source(edit.files, root->at.source);
    hasa_commit_edit(&edit);
}

static HasaResult load_mod(HasaWorld *world, const char *call, SceneSource source)
{
    HasaResult result = hasa_permit_settled(world, call);
    if (result == HASA_OK)
        result = hasa_check_source(world, call, source);
    if (result != HASA_OK)
        return result;
    Modding modding = {.source = source};
    hasa_job_start(&modding.job, world, call, source.path);
    result = hasa_job_try(&modding.job, apply_mod, &modding);
    hasa_arena_free(&modding.job.arena);
    return result;
}

HasaResult hasa_mod_load(HasaWorld *world, const char *path)
{
    return load_mod(world, "hasa_mod_load", (SceneSource){.path = path});
}

HasaResult hasa_mod_load_memory(HasaWorld *world, const char *name, const char *text, size_t length)
{
    return load_mod(world, "hasa_mod_load_memory", hasa_text_source(name, text, length));
}
