/* Builds a save's contents on a stage, and only then has them replace the world's. */
#include "hasa_yaml.h"

#include "builder/world_builder.h"
#include "core/chunks.h"
#include "files/pending_scene.h"
#include "scene/format.h"

_Static_assert((int)ID_INDEX_BITS == (int)HASA_INDEX_BITS, "saves with the old handles would need fresh ones");

typedef struct Loading {
    Cargo cargo;
    HasaStage *stage;
    bool keeps_handles;
} Loading;

/* Words the stage's refusal as a mistake in the file. */
static bool accepted(Loading *loading, HasaResult result, Location at)
{
    FileJob *job = &loading->cargo.job;
    if (result == HASA_NO_MEMORY)
        hasa_arena_fail(&job->arena);
    if (result != HASA_OK)
        hasa_error(&job->diagnostics, at, "%s%s", hasa_stage_problem(loading->stage),
                   loading->keeps_handles ? "; without its 'storage', the save would load with new handles" : "");
    return result == HASA_OK;
}

/* Another release may have other sizes. */
static bool chunks_are_as_saved(Cargo *cargo)
{
    const SavedStorage *storage = &cargo->scene.storage;
    size_t *counts = ARENA_ARRAY(&cargo->job.arena, size_t, cargo->job.world->head.schema->type_count);
    for (size_t i = 0; i < storage->chunk_count; i++)
        if (storage->chunks[i].rows != hasa_chunk_capacity(counts[storage->chunks[i].type->id]++))
            return false;
    return true;
}

static bool lay_out(Loading *loading)
{
    const SavedStorage *storage = &loading->cargo.scene.storage;
    for (size_t i = 0; i < storage->chunk_count; i++)
        if (!accepted(loading, hasa_stage_add_chunk(loading->stage, storage->chunks[i].type->id),
                      storage->chunks[i].at))
            return false;
    for (size_t i = 0; i < storage->free.count; i++) {
        const SavedRun *run = &storage->free.items[i];
        HasaVacancy vacancy = {run->numbers[0], run->numbers[1], run->numbers[2]};
        if (!accepted(loading, hasa_stage_add_vacancy(loading->stage, vacancy), run->at))
            return false;
    }
    for (size_t i = 0; i < storage->spent.count; i++) {
        const SavedRun *run = &storage->spent.items[i];
        HasaRetiredRow retired = {run->numbers[0], run->numbers[1]};
        if (!accepted(loading, hasa_stage_add_retired_row(loading->stage, retired), run->at))
            return false;
    }
    return true;
}

static HasaResult place(const Loading *loading, const SceneEntity *entity, HasaRow *row)
{
    if (!loading->keeps_handles)
        return hasa_stage_place_fresh(loading->stage, entity->type->id, row);
    HasaEntity handle = {loading->cargo.scene.labels[entity->label - 1].handle};
    return hasa_stage_place(loading->stage, entity->type->id, handle,
                            entity->row ? entity->row : hasa_index(handle.bits), row);
}

static void fill_stage(void *context)
{
    Loading *loading = context;
    Cargo *cargo = &loading->cargo;
    const SceneEntity *entities = cargo->scene.entities;
    loading->keeps_handles = cargo->scene.storage.fits && chunks_are_as_saved(cargo);
    if (loading->keeps_handles && !lay_out(loading))
        return;
    for (size_t i = 0; i < cargo->entity_count; i++)
        if (!entities[i].dropped &&
            !accepted(loading, place(loading, &entities[i], &cargo->entities[i].row), entities[i].at))
            return;
    hasa_cargo_unload(cargo, loading->keeps_handles);
    for (size_t i = 0; i < cargo->entity_count; i++) {
        const SceneEntity *entity = &entities[i];
        if (entity->dropped || !entity->parent)
            continue;
        HasaResult result = hasa_stage_adopt(loading->stage, cargo->entities[entity->parent - 1].handle,
                                             cargo->entities[i].handle, entity->role ? entity->role->id : 0);
        if (!accepted(loading, result, entity->at))
            return;
    }
    const HasaWorld *staged = hasa_stage_world(loading->stage);
    memcpy(staged->head.globals, cargo->globals, staged->head.schema->globals.size);
}

static HasaResult commit(const Loading *loading)
{
    const Cargo *cargo = &loading->cargo;
    hasa_cargo_publish_ids(cargo);
    HasaResult result = hasa_stage_commit(loading->stage);
    if (result == HASA_NO_MEMORY || result == HASA_LIMIT)
        hasa_cargo_withdraw_ids(cargo);
    else
        hasa_keep_only_batch(cargo->job.world, cargo->store.batch);
    return result;
}

static HasaResult load(HasaWorld *world, const char *call, SceneSource source)
{
    HasaResult result;
    Loading loading = {.stage = hasa_stage_open(world, call, &result)};
    if (!loading.stage)
        return result;
    result = hasa_cargo_read(&loading.cargo, world, call, source, true);
    if (result == HASA_OK)
        result = hasa_job_try(&loading.cargo.job, fill_stage, &loading);
    if (result == HASA_OK)
        result = commit(&loading);
    hasa_stage_close(loading.stage);
    hasa_arena_free(&loading.cargo.job.arena);
    return result;
}

HasaResult hasa_load(HasaWorld *world, const char *path)
{
    return load(world, "hasa_load", (SceneSource){.path = path});
}

HasaResult hasa_load_memory(HasaWorld *world, const char *name, const char *text, size_t length)
{
    return load(world, "hasa_load_memory", hasa_text_source(name, text, length));
}
