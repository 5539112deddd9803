/* Adds a scene's entities to a world as one factory makes a family: all are placed, then created, then activated. */
#include "hasa_yaml.h"

#include "birth/birth.h"
#include "core/spawn.h"
#include "files/pending_scene.h"
#include "relations/family.h"
#include "scenes/scenes.h"
#include "values/containers.h"

/* What an id was before the scene gave it. */
typedef struct EarlierId {
    HasaEntity entity;
    bool was_known;
} EarlierId;

typedef struct Spawning {
    PendingScene pending;
    HasaBirth birth;
    bool opens;
    HasaScene scene;
    SceneIds world_ids;     /* that it gives */
    EarlierId *earlier_ids; /* for each of those */
    SpareContainer *spares; /* per field of the globals; those of the containers that the scene sets are filled */
    size_t spare_count;
    HasaEntity *by_birth; /* from a save, in a world that keeps that order */
    size_t birth_count;
} Spawning;

static bool sets_global(const Spawning *spawning, size_t position)
{
    const SceneRecord *globals = &spawning->pending.scene.globals;
    return globals->values->items[position] != globals->start->items[position];
}

static void prepare_globals(Spawning *spawning)
{
    PendingScene *pending = &spawning->pending;
    HasaWorld *world = pending->job.world;
    const HasaShape *shape = world->head.schema->globals.shape;
    spawning->spares = ARENA_ARRAY(&pending->job.arena, SpareContainer, shape->own_field_count);
    spawning->spare_count = shape->own_field_count;
    for (size_t i = 0; i < shape->own_field_count; i++)
        if (sets_global(spawning, i) && hasa_is_container(&shape->own_fields[i]))
            hasa_job_check(&pending->job, hasa_fill_spare(world, &spawning->spares[i], &shape->own_fields[i],
                                                          pending->globals, pending->job.call));
}

/* Exchanges the globals that the scene sets with the world's, so a second time undoes the first. */
static void swap_globals(Spawning *spawning)
{
    HasaWorld *world = spawning->pending.job.world;
    size_t at = 0;
    for (HasaFieldIter it = hasa_fields(world->head.schema->globals.shape, NULL, HASA_ALL_FIELDS); hasa_field_next(&it);
         at++) {
        unsigned char *theirs = (unsigned char *)world->head.globals + it.field->offset;
        unsigned char *ours = (unsigned char *)spawning->pending.globals + it.field->offset;
        if (!sets_global(spawning, at))
            continue;
        if (hasa_is_container(it.field)) {
            hasa_swap_spare(world, &spawning->spares[at], theirs);
            continue;
        }
        for (size_t i = 0, size = hasa_field_size(it.field); i < size; i++) {
            unsigned char byte = theirs[i];
            theirs[i] = ours[i];
            ours[i] = byte;
        }
    }
}

static void note_birth_order(Spawning *spawning)
{
    PendingScene *pending = &spawning->pending;
    spawning->by_birth = ARENA_ARRAY(&pending->job.arena, HasaEntity, pending->scene.entity_count);
    for (const EntityNumber *number = hasa_pending_order(pending, hasa_saved_birth); *number; number++)
        spawning->by_birth[spawning->birth_count++] = pending->entities[*number];
}

/* A room's entity gets its world id back, unless a living entity has that id now. */
static void prepare_ids(Spawning *spawning)
{
    PendingScene *pending = &spawning->pending;
    FileJob *job = &pending->job;
    SceneIds own = pending->scene.ids, saved = pending->scene.save.world_ids;
    SceneIds all = {.items = ARENA_ARRAY(&job->arena, SceneId, own.count + saved.count + 1)};
    for (size_t i = 0; i < own.count; i++)
        all.items[all.count++] = own.items[i];
    for (size_t i = 0; i < saved.count; i++) {
        HasaEntity holder = {0};
        if (!hasa_scene_look_up(job->world, (HasaScene){0}, saved.items[i].name, &holder) || hasa_is_null(holder))
            all.items[all.count++] = saved.items[i];
    }
    hasa_job_check(job, hasa_reserve_ids(pending, job->world, spawning->opens ? job->path : NULL, all));
    size_t first = spawning->opens ? own.count : 0;
    spawning->world_ids = (SceneIds){.items = all.items + first, .count = all.count - first};
    spawning->earlier_ids = ARENA_ARRAY(&job->arena, EarlierId, spawning->world_ids.count);
}

/* All that can fail before the hooks run. */
static void prepare(void *context)
{
    Spawning *spawning = context;
    PendingScene *pending = &spawning->pending;
    const Scene *scene = &pending->scene;
    FileJob *job = &pending->job;
    if (!hasa_pending_read(pending))
        return;
    for (const EntityNumber *number = hasa_pending_order(pending, hasa_saved_row); *number; number++) {
        HasaRow row;
        hasa_job_check(
            job, hasa_birth_add(job->world, &spawning->birth, scene->entities[*number - 1].type->id, NULL, NULL, &row));
        pending->entities[*number] = hasa_row_entity(job->world, row);
    }
    hasa_job_check(job, hasa_pending_fill(pending, job->world, NULL));
    prepare_ids(spawning);
    if (scene->is_save && hasa_births(job->world))
        note_birth_order(spawning);
    prepare_globals(spawning);
}

/* Hooks run tree by tree in the file's order, parents first. */
static void list_trees(Spawning *spawning)
{
    const PendingScene *pending = &spawning->pending;
    HasaWorld *world = pending->job.world;
    size_t at = spawning->birth.first;
    for (size_t i = 0; i < pending->scene.entity_count; i++) {
        uint32_t root = pending->scene.entities[i].parent ? 0 : hasa_index(pending->entities[i + 1]);
        if (root && spawning->opens)
            hasa_scene_join(world, spawning->scene, pending->entities[i + 1]);
        for (uint32_t index = root; index; index = hasa_walk_tree(world, root, index, true))
            world->newborns.indices[at++] = index;
    }
}

static void publish_ids(Spawning *spawning)
{
    const PendingScene *pending = &spawning->pending;
    SceneIds ids = spawning->world_ids;
    for (size_t i = 0; i < ids.count; i++) {
        EarlierId *earlier = &spawning->earlier_ids[i];
        earlier->was_known =
            hasa_scene_look_up(pending->job.world, (HasaScene){0}, ids.items[i].name, &earlier->entity);
    }
    hasa_set_ids(pending, pending->job.world, (HasaScene){0}, ids);
    if (spawning->opens)
        hasa_set_ids(pending, pending->job.world, spawning->scene, pending->scene.ids);
}

/* The core has destroyed the entities. What hooks did to other globals, and to local fields, stays. */
static void undo(Spawning *spawning)
{
    const PendingScene *pending = &spawning->pending;
    HasaWorld *world = pending->job.world;
    SceneIds ids = spawning->world_ids;
    hasa_copy_local(world->head.schema->globals.shape, pending->globals, world->head.globals);
    swap_globals(spawning);
    if (spawning->opens)
        hasa_scene_close(world, spawning->scene);
    for (size_t i = ids.count; i-- > 0;) {
        if (spawning->earlier_ids[i].was_known)
            hasa_scene_set_id(world, (HasaScene){0}, ids.items[i].name, spawning->earlier_ids[i].entity);
        else
            hasa_scene_remove_id(world, (HasaScene){0}, ids.items[i].name);
    }
    spawning->scene = (HasaScene){0};
}

static HasaResult bring_to_life(Spawning *spawning)
{
    PendingScene *pending = &spawning->pending;
    HasaWorld *world = pending->job.world;
    HasaScene outer = {0};
    if (spawning->opens) {
        spawning->scene = hasa_scene_add(world, pending->job.path);
        outer = hasa_scene_gather(world, spawning->scene);
    }
    if (spawning->opens && pending->scene.is_save) {
        spawning->birth.reason = HASA_REASON_LOAD;
        spawning->birth.is_new = pending->has_new_parts ? hasa_pending_is_new : NULL;
        spawning->birth.user = pending;
    }
    list_trees(spawning);
    publish_ids(spawning);
    swap_globals(spawning);
    hasa_pending_pin(pending, world);

    hasa_enter(world);
    HasaResult result = hasa_birth_finish(world, &spawning->birth);
    if (result != HASA_OK)
        undo(spawning);
    else if (spawning->birth_count)
        hasa_reorder_births(world, spawning->by_birth, spawning->birth_count);
    HasaResult settled = hasa_leave(world);
    if (spawning->opens)
        hasa_scene_gather(world, outer);
    return result == HASA_OK ? settled : result;
}

/* With `opened`, the entities belong to a new scene. */
static HasaResult spawn(HasaWorld *world, const char *call, SceneSource source, HasaScene *opened)
{
    Spawning spawning = {.opens = opened != NULL};
    HasaResult result = hasa_check_source(world, call, source);
    if (result == HASA_OK)
        result = hasa_birth_begin(world, &spawning.birth, call);
    if (result != HASA_OK)
        return result;
    if (!hasa_pause_collection(world))
        return hasa_fail(world, HASA_NO_MEMORY, "%s: there is no memory for '%s'", call, source.path);
    hasa_pending_start(&spawning.pending, world, call, source, false);
    result = hasa_job_try(&spawning.pending.job, prepare, &spawning);
    if (result == HASA_OK)
        result = bring_to_life(&spawning);
    else
        hasa_birth_cancel(world, &spawning.birth);
    for (size_t i = 0; i < spawning.spare_count; i++)
        hasa_release_spare(world, &spawning.spares[i]);
    hasa_arena_free(&spawning.pending.job.arena);
    hasa_resume_collection(world);
    hasa_collect_shared(world, source.path, source.text);
    if (opened)
        *opened = spawning.scene;
    return result;
}

HasaResult hasa_scene_spawn(HasaWorld *world, const char *path)
{
    return spawn(world, "hasa_scene_spawn", (SceneSource){.path = path}, NULL);
}

HasaResult hasa_scene_spawn_memory(HasaWorld *world, const char *name, const char *text, size_t length)
{
    return spawn(world, "hasa_scene_spawn_memory", hasa_text_source(name, text, length), NULL);
}

HasaScene hasa_scene_open(HasaWorld *world, const char *path)
{
    HasaScene scene = {0};
    spawn(world, "hasa_scene_open", (SceneSource){.path = path}, &scene);
    return scene;
}

HasaScene hasa_scene_open_memory(HasaWorld *world, const char *name, const char *text, size_t length)
{
    HasaScene scene = {0};
    spawn(world, "hasa_scene_open_memory", hasa_text_source(name, text, length), &scene);
    return scene;
}
