/* Live tuning. It reads the schema and the mods again, prepares the new tables and values beside the old ones, and only
 * when nothing can fail any more puts them in place. */
#include "hasa_yaml.h"

#include "files/tuning/tuning.h"
#include "schema/schema.h"

/* Each read can find imports that were not being watched while it read them. */
enum { MOST_READS = 4, MOST_MESSAGES = 10 };

typedef enum TuningKind {
    TUNE_ONCE,
    TUNE_WATCHING,
    TUNE_STRAGGLERS, /* no file is read: what a restore has brought back takes the present defaults */
} TuningKind;

typedef struct Tuning {
    FileJob job;
    TuningKind kind;
    WorldFiles *files;
    Arena watch_arena; /* for a new watch, until it is whole */
    TableEdit edit;
    Following following;
    bool is_ready;
    bool is_new_epoch;
} Tuning;

static void watch_paths(Tuning *tuning, const char *const *paths, size_t count)
{
    WorldFiles *files = tuning->files;
    tuning->watch_arena.on_failure = tuning->job.arena.on_failure;
    files->watch = hasa_start_watch(&tuning->watch_arena, paths, count);
    hasa_arena_free(&files->watch_arena);
    files->watch_arena = tuning->watch_arena;
    tuning->watch_arena = hasa_world_arena(tuning->job.world);
}

static bool is_watching(const WorldFiles *files, const char *path)
{
    return files && files->watch.count && strcmp(files->watch.files[0].path, path) == 0;
}

/* A file is watched from before it is read, so that no edit falls between the two. */
static const Model *read_schema(Tuning *tuning)
{
    FileJob *job = &tuning->job;
    bool watching = tuning->kind == TUNE_WATCHING;
    if (watching && !is_watching(tuning->files, job->path))
        watch_paths(tuning, &job->path, 1);
    for (size_t reads = 1;; reads++) {
        job->diagnostics = (Diagnostics){.arena = &job->arena, .print_limit = MOST_MESSAGES};
        const Model *model =
            hasa_schema_load(&(Reader){.arena = &job->arena, .diagnostics = &job->diagnostics}, job->path);
        if (!watching || !model || reads == MOST_READS)
            return model;
        size_t count = model->file_count + model->folder_count;
        const char **paths = ARENA_ARRAY(&job->arena, const char *, count);
        for (size_t i = 0; i < count; i++)
            paths[i] = i < model->file_count ? model->files[i] : model->folders[i - model->file_count];
        if (hasa_watch_covers(&tuning->files->watch, paths, count))
            return model;
        watch_paths(tuning, paths, count);
    }
}

/* NULL after an error, and if a file was written to meanwhile: the next call then reads it again. */
static const Model *read_files(Tuning *tuning)
{
    FileJob *job = &tuning->job;
    const HasaSchema *schema = job->world->head.schema;
    ModdedModel modded = {.model = read_schema(tuning)};
    if (tuning->kind == TUNE_WATCHING && !hasa_watch_is_current(&tuning->files->watch)) {
        job->diagnostics = (Diagnostics){.arena = &job->arena};
        tuning->files->watch.is_edited = true;
        return NULL;
    }
    if (job->diagnostics.error_count == 0)
        hasa_check_tunable(&job->diagnostics, schema->compiled, modded.model);
    for (size_t i = 0; i < schema->mod_count && job->diagnostics.error_count == 0; i++)
        hasa_add_mod(&modded, &job->arena, &job->diagnostics, tuning->files->mods[i], NULL);
    return job->diagnostics.error_count == 0 ? modded.model : NULL;
}

static void remember(Tuning *tuning, OldDefaults old)
{
    WorldFiles *files = tuning->files;
    old.epoch = hasa_epoch(tuning->job.world);
    *ARENA_PUSH(&files->arena, OldDefaults, files->history, files->history_count) = old;
    tuning->is_new_epoch = true;
}

static void remember_old_defaults(Tuning *tuning)
{
    const HasaSchema *old = &tuning->files->own.schema, *next = &tuning->edit.next;
    if (old->globals.defaults != next->globals.defaults)
        remember(tuning, (OldDefaults){.values = old->globals.defaults});
    for (HasaTrait id = 1; id < old->component_count; id++)
        if (old->components[id].defaults != next->components[id].defaults)
            remember(tuning, (OldDefaults){.component = id, .values = old->components[id].defaults});
    for (HasaType id = 1; id < old->type_count; id++)
        if (old->types[id].defaults != next->types[id].defaults || old->types[id].children != next->types[id].children)
            remember(tuning,
                     (OldDefaults){.type = id, .values = old->types[id].defaults, .children = old->types[id].children});
}

/* All that can fail. */
static void prepare_tuning(void *context)
{
    Tuning *tuning = context;
    FileJob *job = &tuning->job;
    tuning->files = hasa_world_files(job->world, &job->arena);
    tuning->following = (Following){.job = job, .files = tuning->files, .next = job->world->head.schema};
    if (tuning->kind != TUNE_STRAGGLERS) {
        const Model *model = read_files(tuning);
        if (!model)
            return;
        hasa_begin_edit(&tuning->edit, job);
        hasa_edit_all(&tuning->edit, model);
        remember_old_defaults(tuning);
        tuning->following.next = &tuning->edit.next;
    }
    hasa_plan_following(&tuning->following);
    if (tuning->kind != TUNE_STRAGGLERS)
        hasa_commit_edit(&tuning->edit);
    tuning->is_ready = true;
}

static HasaResult tune(HasaWorld *world, const char *call, const char *path, TuningKind kind, bool *changed)
{
    if (!hasa_pause_collection(world))
        return hasa_fail(world, HASA_NO_MEMORY, "%s: there is no memory for '%s'", call, path);
    Tuning tuning = {.kind = kind, .watch_arena = hasa_world_arena(world)};
    hasa_job_start(&tuning.job, world, call, path);
    HasaResult result = hasa_job_try(&tuning.job, prepare_tuning, &tuning);
    hasa_end_following(&tuning.following, tuning.is_ready);
    if (tuning.is_ready)
        hasa_end_tuning(world, tuning.is_new_epoch);
    else if (result == HASA_NO_MEMORY && kind == TUNE_WATCHING && tuning.files)
        tuning.files->watch.count = 0; /* so that the next call tries again */
    *changed = tuning.is_ready && tuning.edit.changes;
    hasa_arena_free(&tuning.watch_arena);
    hasa_arena_free(&tuning.job.arena);
    hasa_resume_collection(world);
    return result;
}

static HasaResult permit_tuning(HasaWorld *world, const char *call, const char *path)
{
    HasaResult result = hasa_permit_settled(world, call);
    return result == HASA_OK ? hasa_check_source(world, call, (SceneSource){.path = path}) : result;
}

HasaResult hasa_tune(HasaWorld *world, const char *path)
{
    bool changed = false;
    HasaResult result = permit_tuning(world, "hasa_tune", path);
    return result == HASA_OK ? tune(world, "hasa_tune", path, TUNE_ONCE, &changed) : result;
}

bool hasa_tune_if_edited(HasaWorld *world, const char *path)
{
    static const char call[] = "hasa_tune_if_edited";
    bool changed = false;
    if (permit_tuning(world, call, path) != HASA_OK)
        return false;
    WorldFiles *files = (WorldFiles *)world->head.addons[HASA_ADDON_FILES];
    if (!is_watching(files, path) || hasa_was_edited(&files->watch))
        tune(world, call, path, TUNE_WATCHING, &changed);
    else if (hasa_has_stragglers(world))
        tune(world, call, path, TUNE_STRAGGLERS, &changed);
    return changed;
}
