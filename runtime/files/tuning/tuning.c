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
    Watch *watch;      /* NULL until a file is read */
    Arena watch_arena; /* for a new watch, until it is whole */
    TableEdit edit;
    Following following;
    bool is_ready;
    bool is_new_epoch;
} Tuning;

static void watch_paths(Tuning *tuning, const char *const *paths, size_t count)
{
    tuning->watch_arena.on_failure = tuning->job.arena.on_failure;
    hasa_watch_paths(tuning->watch, &tuning->watch_arena, paths, count);
    tuning->watch_arena = hasa_world_arena(tuning->job.world);
}

static bool is_watching(const Watch *watch, const char *path)
{
    return watch->count && strcmp(watch->files[0].path, path) == 0;
}

static void start_watching(Tuning *tuning)
{
    WorldFiles *files = tuning->files;
    const char *path = tuning->job.path;
    tuning->watch = tuning->kind == TUNE_WATCHING || is_watching(&files->polled, path) ? &files->polled : &files->asked;
    if (!is_watching(tuning->watch, path))
        watch_paths(tuning, &path, 1);
    else if (tuning->kind == TUNE_ONCE)
        hasa_look_at_files(tuning->watch);
}

/* A file is watched from before it is read, so that no edit falls between the two. */
static const Model *read_schema(Tuning *tuning)
{
    FileJob *job = &tuning->job;
    start_watching(tuning);
    for (size_t reads = 1;; reads++) {
        job->diagnostics = (Diagnostics){.arena = &job->arena, .print_limit = MOST_MESSAGES};
        const Model *model =
            hasa_schema_load(&(Reader){.arena = &job->arena, .diagnostics = &job->diagnostics}, job->path);
        if (!model || reads == MOST_READS)
            return model;
        size_t count = model->file_count + model->folder_count;
        const char **paths = ARENA_ARRAY(&job->arena, const char *, count);
        for (size_t i = 0; i < count; i++)
            paths[i] = i < model->file_count ? model->files[i] : model->folders[i - model->file_count];
        if (hasa_watch_covers(tuning->watch, paths, count))
            return model;
        watch_paths(tuning, paths, count);
    }
}

/* Whether what has been read may be only the start of a file. A poll reads it again later, and says nothing. */
static bool may_be_half_written(Tuning *tuning)
{
    FileJob *job = &tuning->job;
    bool is_polled = tuning->kind == TUNE_WATCHING;
    const char *unfinished = hasa_unfinished_file(tuning->watch, is_polled);
    if (!unfinished && hasa_watch_is_current(tuning->watch))
        return false;
    tuning->watch->is_edited = true;
    if (is_polled)
        job->diagnostics = (Diagnostics){.arena = &job->arena};
    else if (!unfinished)
        hasa_error(&job->diagnostics, (Location){0}, "'%s' or an import was written to while it was read; tune again",
                   job->path);
    else if (job->diagnostics.error_count == 0)
        hasa_error(&job->diagnostics, (Location){0},
                   "'%s' looks half written: it stops within a line, or has lost its last key; if it is meant so, tune "
                   "again in two seconds",
                   unfinished);
    return true;
}

/* NULL after an error, and if a file may be half written. */
static const Model *read_files(Tuning *tuning)
{
    FileJob *job = &tuning->job;
    const HasaSchema *schema = job->world->head.schema;
    ModdedModel modded = {.model = read_schema(tuning)};
    if (job->diagnostics.error_count == 0)
        hasa_check_tunable(&job->diagnostics, schema->compiled, modded.model);
    for (size_t i = 0; i < schema->mod_count && job->diagnostics.error_count == 0; i++)
        hasa_add_mod(&modded, &job->arena, &job->diagnostics, tuning->files->mods[i], NULL);
    return !may_be_half_written(tuning) && job->diagnostics.error_count == 0 ? modded.model : NULL;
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
    if (tuning.is_ready && tuning.watch)
        hasa_note_applied(tuning.watch);
    else if (result == HASA_NO_MEMORY && tuning.watch)
        tuning.watch->is_edited = true; /* so that the next poll tries again */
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

/* True once for each edit, when no file looks half written. */
static bool take_edit(Watch *watch)
{
    hasa_look_at_files(watch);
    if (!watch->is_edited || hasa_unfinished_file(watch, true))
        return false;
    watch->is_edited = false;
    return true;
}

bool hasa_tune_if_edited(HasaWorld *world, const char *path)
{
    static const char call[] = "hasa_tune_if_edited";
    bool changed = false;
    if (permit_tuning(world, call, path) != HASA_OK)
        return false;
    WorldFiles *files = (WorldFiles *)world->head.addons[HASA_ADDON_FILES];
    if (!files || !is_watching(&files->polled, path) || take_edit(&files->polled))
        tune(world, call, path, TUNE_WATCHING, &changed);
    else if (hasa_has_stragglers(world))
        tune(world, call, path, TUNE_STRAGGLERS, &changed);
    return changed;
}
