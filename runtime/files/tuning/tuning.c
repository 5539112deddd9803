/* Live tuning. The first tuning gives a world its own copy of the tables. Each one builds the new tables beside those,
 * and only when nothing can fail any more moves the living values and writes the new defaults over the old. */
#include "hasa_yaml.h"

#include "builder/world_builder.h"
#include "files/job.h"
#include "files/store.h"
#include "files/tuning/tuning.h"
#include "files/world_model.h"
#include "schema/lookup.h"
#include "schema/schema.h"
#include "values/shared_memory.h"

/* Each read can find imports that were not being watched while it read them. */
enum { MOST_READS = 4, MOST_MESSAGES = 10 };

typedef struct Tuner {
    HasaKeepsake keepsake;
    HasaWorldDef def;
    Arena tables_arena;
    Tables *tables; /* NULL until the first tuning that succeeds */
    Arena watch_arena;
    Watch watch; /* the root file first; empty until hasa_tune_if_edited is called */
} Tuner;

typedef struct Tuning {
    FileJob job;
    Tuner *tuner;
    bool watching;
    Arena watch_arena; /* for a new watch, until it is whole */
    Tables *next;
} Tuning;

static void dispose_tuner(HasaKeepsake *keepsake)
{
    Tuner *tuner = (Tuner *)(void *)keepsake;
    HasaWorldDef def = tuner->def;
    hasa_arena_free(&tuner->tables_arena);
    hasa_arena_free(&tuner->watch_arena);
    def.release(def.user, tuner, sizeof *tuner);
}

static Tuner *find_tuner(const HasaWorld *world)
{
    return (Tuner *)(void *)hasa_held(world, dispose_tuner);
}

static Tuner *make_tuner(HasaWorld *world, const Arena *arena)
{
    Tuner *tuner = hasa_allocate(world, sizeof *tuner);
    if (!tuner)
        hasa_arena_fail(arena);
    *tuner = (Tuner){
        .keepsake.dispose = dispose_tuner,
        .def = world->def,
        .tables_arena = hasa_world_arena(world),
        .watch_arena = hasa_world_arena(world),
    };
    if (!hasa_hold(world, &tuner->keepsake)) {
        dispose_tuner(&tuner->keepsake);
        hasa_arena_fail(arena);
    }
    return tuner;
}

static void watch_files(Tuning *tuning, const char *const *paths, size_t count)
{
    Tuner *tuner = tuning->tuner;
    tuning->watch_arena.on_failure = tuning->job.arena.on_failure;
    tuner->watch = hasa_start_watch(&tuning->watch_arena, paths, count);
    hasa_arena_free(&tuner->watch_arena);
    tuner->watch_arena = tuning->watch_arena;
    tuning->watch_arena = hasa_world_arena(tuning->job.world);
}

static bool is_watching(const Tuner *tuner, const char *path)
{
    return tuner && tuner->watch.count && strcmp(tuner->watch.files[0].path, path) == 0;
}

/* A file is watched from before it is read, so that no edit falls between the two. */
static const Model *read_schema(Tuning *tuning)
{
    FileJob *job = &tuning->job;
    if (tuning->watching && !is_watching(tuning->tuner, job->path))
        watch_files(tuning, &job->path, 1);
    for (size_t reads = 1;; reads++) {
        job->diagnostics = (Diagnostics){.arena = &job->arena, .print_limit = MOST_MESSAGES};
        const Model *model =
            hasa_schema_load(&(Reader){.arena = &job->arena, .diagnostics = &job->diagnostics}, job->path);
        if (!tuning->watching || !model || reads == MOST_READS ||
            hasa_watch_covers(tuning->tuner->watch, model->files, model->file_count))
            return model;
        watch_files(tuning, model->files, model->file_count);
    }
}

static void store_tunable(Store *store, const Tunable *tunable)
{
    const HasaShape *shape = tunable->shape;
    Written written = tunable->written;
    if (written.fields)
        hasa_store_record(store, written.fields, shape, written.value, NULL, tunable->address);
    else if (written.value)
        hasa_store_field(store, &(Field){.type = hasa_builtin_type((HasaKind)shape->kind)},
                         &(HasaField){.shape = shape}, written.value, NULL, tunable->address);
}

/* All that can fail. */
static void prepare_tuning(void *context)
{
    Tuning *tuning = context;
    FileJob *job = &tuning->job;
    const HasaSchema *compiled = job->world->head.schema->compiled;
    Tuner *tuner = find_tuner(job->world);
    tuning->tuner = tuner = tuner ? tuner : make_tuner(job->world, &job->arena);
    const Model *model = read_schema(tuning);
    if (job->diagnostics.error_count == 0)
        hasa_check_tunable(&job->diagnostics, compiled, model);
    if (job->diagnostics.error_count)
        return;

    tuning->next = hasa_copy_tables(&job->arena, compiled, model);
    Store store = {.world = job->world, .arena = &job->arena, .scratch = &job->arena};
    for (size_t i = 0; i < tuning->next->tunable_count; i++)
        store_tunable(&store, &tuning->next->tunables[i]);
    if (!tuner->tables) {
        hasa_arena_free(&tuner->tables_arena); /* what a copy that ran out of memory has left */
        tuner->tables_arena.on_failure = job->arena.on_failure;
        tuner->tables = hasa_copy_tables(&tuner->tables_arena, compiled, NULL);
    }
}

static void use_tables(HasaWorld *world, const HasaSchema *schema)
{
    world->head.schema = schema;
    for (size_t type = 1; type < schema->type_count; type++)
        if (world->tables[type])
            world->tables[type]->info = &schema->types[type];
    for (size_t i = 0; i < world->chunk_count; i++)
        world->chunks[i]->props = world->chunks[i]->table->info->props;
}

static HasaResult tune(HasaWorld *world, const char *call, const char *path, bool watching, bool *changed)
{
    Tuning tuning = {.watching = watching, .watch_arena = hasa_world_arena(world)};
    hasa_job_start(&tuning.job, world, call, path);
    HasaResult result = hasa_job_try(&tuning.job, prepare_tuning, &tuning);
    if (result == HASA_OK) {
        use_tables(world, &tuning.tuner->tables->schema);
        hasa_follow_defaults(world, &tuning.next->schema);
        *changed = hasa_overwrite_tables(tuning.tuner->tables, tuning.next);
        hasa_forget_model(world);
    } else if (result == HASA_NO_MEMORY && watching && tuning.tuner) {
        tuning.tuner->watch.count = 0; /* so that the next call tries again */
    }
    hasa_arena_free(&tuning.watch_arena);
    hasa_arena_free(&tuning.job.arena);
    return result;
}

static HasaResult permit_tuning(HasaWorld *world, const char *call, const char *path)
{
    HasaResult result = hasa_permit_settled(world, call);
    if (result == HASA_OK && !path)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the file's name is NULL", call);
    return result;
}

HasaResult hasa_tune(HasaWorld *world, const char *path)
{
    bool changed = false;
    HasaResult result = permit_tuning(world, "hasa_tune", path);
    return result == HASA_OK ? tune(world, "hasa_tune", path, false, &changed) : result;
}

bool hasa_tune_if_edited(HasaWorld *world, const char *path)
{
    bool changed = false;
    if (permit_tuning(world, "hasa_tune_if_edited", path) != HASA_OK)
        return false;
    const Tuner *tuner = find_tuner(world);
    if (!is_watching(tuner, path) || hasa_was_edited(tuner->watch))
        tune(world, "hasa_tune_if_edited", path, true, &changed);
    return changed;
}
