/* Builds a save's contents in a world beside, and only then has them replace the world's. */
#include "hasa_yaml.h"

#include "birth/birth.h"
#include "builder/builder.h"
#include "files/pending_scene.h"
#include "rollback/restore.h"
#include "scene/format.h"
#include "scenes/scenes.h"

_Static_assert((int)ID_INDEX_BITS == (int)HASA_INDEX_BITS, "saves with the old handles would need fresh ones");

/* How much of the saved world's layout a load follows. Where the save contradicts itself, as after an edit by hand or
 * when two types have become one, it tries the next. */
typedef enum Fidelity { SAME_ROWS, SAME_HANDLES, SAME_ORDER } Fidelity;

typedef struct Loading {
    PendingScene pending;
    HasaBuilder builder;
} Loading;

/* Placing */

/* Null for an entity that the schema has gained, or that an edit added. */
static HasaEntity saved_handle(const Scene *scene, const SceneEntity *entity)
{
    return (HasaEntity){entity->label ? scene->labels[entity->label - 1].handle : 0};
}

/* An edited save may not spend much more on free handles and rows than on its entities. */
static size_t budget_of(const Loading *loading)
{
    enum { SPARE = 64 * MEGABYTE, BYTES_BESIDES_A_DEF = 256, GROWTH = 4 };
    const Scene *scene = &loading->pending.scene;
    uint64_t bytes = SPARE;
    for (size_t i = 0; i < scene->entity_count; i++)
        if (scene->entities[i].type)
            bytes +=
                GROWTH * (uint64_t)(loading->builder.world->head.schema->types[scene->entities[i].type->id].def_size +
                                    BYTES_BESIDES_A_DEF);
    return scene->save.is_edited && bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

/* The handle of an entity that is dropped must not come back. */
static HasaResult add_vacancies(Loading *loading)
{
    const Scene *scene = &loading->pending.scene;
    HasaResult result = HASA_OK;
    for (size_t i = 0; i < scene->save.vacancy_count && result == HASA_OK; i++) {
        const SavedVacancy *run = &scene->save.vacancies[i];
        result = hasa_builder_add_vacancy(&loading->builder, (HasaVacancy){run->index, run->count, run->generation});
    }
    for (size_t i = 0; i < scene->entity_count && result == HASA_OK; i++) {
        HasaEntity handle = saved_handle(scene, &scene->entities[i]);
        if (scene->entities[i].dropped && !hasa_is_null(handle))
            result = hasa_builder_add_vacancy(
                &loading->builder, (HasaVacancy){hasa_index(handle), 1, (uint32_t)(handle.bits >> ID_INDEX_BITS) + 1});
    }
    return result;
}

/* Those that need new handles come after all that have their own. */
static HasaResult place_all(Loading *loading, const EntityNumber *order, Fidelity fidelity)
{
    PendingScene *pending = &loading->pending;
    HasaResult result = fidelity == SAME_ORDER ? HASA_OK : add_vacancies(loading);
    for (size_t round = 0; round < 2; round++) {
        for (const EntityNumber *number = order; *number && result == HASA_OK; number++) {
            const SceneEntity *entity = &pending->scene.entities[*number - 1];
            HasaEntity handle = fidelity == SAME_ORDER ? (HasaEntity){0} : saved_handle(&pending->scene, entity);
            if (hasa_is_null(handle) != (round == 1))
                continue;
            bool keeps_row = fidelity == SAME_ROWS && round == 0 && entity->row != NOT_GIVEN;
            HasaRow row;
            result = hasa_builder_place(&loading->builder, entity->type->id, handle,
                                        keeps_row ? entity->row : HASA_ANY_ROW, &row);
            if (result == HASA_OK)
                pending->entities[*number] = hasa_row_entity(loading->builder.world, row);
        }
    }
    return result;
}

/* Passes on a failure that the builder's world has met. */
static void check_building(Loading *loading, HasaResult result)
{
    FileJob *job = &loading->pending.job;
    if (result == HASA_NO_MEMORY)
        hasa_arena_fail(&job->arena);
    if (result != HASA_OK)
        hasa_job_check(job,
                       hasa_fail(job->world, result, "%s: '%s': %s", job->call, job->path, loading->builder.problem));
}

static Fidelity lay_out(Loading *loading)
{
    PendingScene *pending = &loading->pending;
    const SaveDetails *save = &pending->scene.save;
    const EntityNumber *order = hasa_pending_order(pending, hasa_saved_row);
    for (Fidelity fidelity = !save->has_handles ? SAME_ORDER : save->has_rows ? SAME_ROWS : SAME_HANDLES;; fidelity++) {
        hasa_builder_close(&loading->builder);
        hasa_job_check(&pending->job, hasa_builder_open(&loading->builder, pending->job.world, pending->job.call));
        loading->builder.bytes_left = fidelity == SAME_ORDER ? SIZE_MAX : budget_of(loading);
        HasaResult result = place_all(loading, order, fidelity);
        if (result == HASA_OK || result == HASA_NO_MEMORY || fidelity == SAME_ORDER) {
            check_building(loading, result);
            return fidelity;
        }
    }
}

/* A handle that no entity has must not come to name one. A save that nothing has changed gives back whatever the
 * program had put in the field. */
static bool stays_stale(const PendingScene *pending, const HasaWorld *world, HasaEntity handle)
{
    uint32_t index = hasa_index(handle);
    if (!pending->scene.save.is_edited && !hasa_alive(world, handle))
        return true;
    return index < world->head.entry_count &&
           (world->head.entries[index] == HASA_ENTRY_RETIRED ||
            handle.bits >> ID_INDEX_BITS < hasa_generation(world->head.entries[index]));
}

/* What add-ons keep */

static uint32_t saved_membership(const SceneEntity *entity)
{
    return entity->joined;
}

static void open_scenes(Loading *loading)
{
    PendingScene *pending = &loading->pending;
    const SaveDetails *save = &pending->scene.save;
    HasaWorld *world = loading->builder.world;
    check_building(loading, hasa_reserve_ids(pending, world, NULL, pending->scene.ids));
    hasa_set_ids(pending, world, (HasaScene){0}, pending->scene.ids);
    if (!save->scenes_opened)
        return;
    for (size_t i = 0; i < save->scene_count; i++) {
        const SavedScene *scene = &save->scenes[i];
        check_building(loading, hasa_reserve_ids(pending, world, scene->name, scene->ids));
        hasa_scenes_skip_to(world, scene->number - 1);
        hasa_set_ids(pending, world, hasa_scene_add(world, scene->name), scene->ids);
    }
    check_building(loading, hasa_scenes_reserve(world, 0, 0, 0));
    hasa_scenes_skip_to(world, save->scenes_opened);
    for (const EntityNumber *number = hasa_pending_order(pending, saved_membership); *number; number++) {
        const SceneEntity *entity = &pending->scene.entities[*number - 1];
        if (entity->scene && !entity->parent)
            hasa_scene_join(world, (HasaScene){entity->scene}, pending->entities[*number]);
    }
}

static void build(void *context)
{
    Loading *loading = context;
    PendingScene *pending = &loading->pending;
    if (!hasa_pending_read(pending))
        return;
    Fidelity fidelity = lay_out(loading);
    HasaWorld *world = loading->builder.world;
    check_building(loading, hasa_pending_fill(pending, world, fidelity == SAME_ORDER ? NULL : stays_stale));
    open_scenes(loading);
    if (hasa_births(world))
        for (const EntityNumber *number = hasa_pending_order(pending, hasa_saved_birth); *number; number++)
            hasa_rebuild_birth(world, pending->entities[*number]);
    hasa_pending_pin(pending, world);
    hasa_builder_finish(&loading->builder);
}

/* The core asks this just before each part's hook. What the hook of a new part makes joins its entity's scene. */
static bool begin_hook(void *user, uint32_t index, size_t part)
{
    HasaWorld *world = ((PendingScene *)user)->job.world;
    bool is_new = hasa_pending_is_new(user, index, part);
    HasaRow row = hasa_row_of_index(world, index);
    bool has_hook =
        hasa_row_has(row, HASA_WORD_HOLLOW) || hasa_component_info(world, hasa_component_of(row, part))->activate;
    hasa_scene_gather(world, is_new && has_hook ? hasa_scene_of(world, hasa_entity_at(world, index)) : (HasaScene){0});
    return is_new;
}

static void end_hook(void *user, uint32_t index, size_t part, const char *hook)
{
    (void)index;
    (void)part;
    (void)hook;
    hasa_scene_gather(((PendingScene *)user)->job.world, (HasaScene){0});
}

static HasaResult replace_contents(Loading *loading)
{
    PendingScene *pending = &loading->pending;
    HasaWorld *world = pending->job.world;
    HasaResult result = hasa_replace_contents(world, loading->builder.world,
                                              &(HasaReplacement){.call = pending->job.call,
                                                                 .reason = HASA_REASON_LOAD,
                                                                 .is_new = pending->has_new_parts ? begin_hook : NULL,
                                                                 .after_hook = pending->has_new_parts ? end_hook : NULL,
                                                                 .user = pending});
    hasa_scene_gather(world, (HasaScene){0});
    return result;
}

static HasaResult load(HasaWorld *world, const char *call, SceneSource source)
{
    HasaResult result = hasa_permit_settled(world, call);
    if (result == HASA_OK)
        result = hasa_check_source(world, call, source);
    if (result != HASA_OK)
        return result;
    if (!hasa_pause_collection(world))
        return hasa_fail(world, HASA_NO_MEMORY, "%s: there is no memory for '%s'", call, source.path);
    Loading loading = {.builder = {.world = NULL}};
    PendingScene *pending = &loading.pending;
    hasa_pending_start(pending, world, call, source, true);
    result = hasa_job_try(&pending->job, build, &loading);
    if (result == HASA_OK)
        result = replace_contents(&loading);
    hasa_builder_close(&loading.builder);
    hasa_arena_free(&pending->job.arena);
    hasa_resume_collection(world);
    hasa_collect_shared(world, source.path, source.text);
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
