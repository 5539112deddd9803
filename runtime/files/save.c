/* Writes a world or an open scene as a save, and one entity as a scene. */
#include "hasa_yaml.h"

#include "birth/birth.h"
#include "builder/builder.h"
#include "files/tuning/pins.h"
#include "files/world_model.h"
#include "files/writer.h"
#include "relations/family.h"
#include "scene/format.h"
#include "scenes/scenes.h"
#include "values/containers.h"

#include <stdlib.h>

typedef struct Saving {
    Writer writer;
    bool to_file;
    Replacement file;
} Saving;

/* Preparing: all that needs the job's arena */

static void add_tree(Writer *writer, uint32_t root)
{
    const HasaWorld *world = writer->job.world;
    for (uint32_t at = root; at; at = hasa_walk_tree(world, root, at, true)) {
        if (writer->entity_count == FILE_ENTITY_LIMIT)
            hasa_job_check(&writer->job,
                           hasa_fail(writer->job.world, HASA_LIMIT, "%s: a save holds at most %d entities",
                                     writer->job.call, FILE_ENTITY_LIMIT));
        *ARENA_PUSH(&writer->job.arena, uint32_t, writer->entities, writer->entity_count) = at;
        if (writer->is_listed)
            writer->is_listed[at] = true;
    }
}

/* Tree by tree, which keeps the order of siblings. */
static void list_entities(Writer *writer)
{
    const HasaWorld *world = writer->job.world;
    HasaEntity member = {0};
    if (writer->subject != SUBJECT_WORLD)
        writer->is_listed = ARENA_ARRAY(&writer->job.arena, bool, world->head.entry_count);
    add_tree(writer, writer->root);
    while (writer->subject == SUBJECT_SCENE &&
           !hasa_is_null(member = hasa_scene_member_after(world, writer->scene, member)))
        add_tree(writer, hasa_index(member));
    for (HasaRow row = {NULL, 0}; writer->subject == SUBJECT_WORLD && hasa_next_row(world, &row);)
        if (!hasa_parent_index(world, hasa_owner(row)))
            add_tree(writer, hasa_owner(row));
}

static uint32_t *new_ranks(Writer *writer)
{
    return ARENA_ARRAY(&writer->job.arena, uint32_t, writer->job.world->head.entry_count);
}

static void rank_births(Writer *writer)
{
    const HasaBirths *births = hasa_births(writer->job.world);
    uint32_t rank = 0;
    writer->born = births ? new_ranks(writer) : NULL;
    for (size_t i = 0; births && i < births->count; i++)
        if (hasa_is_inside(writer, births->items[i]))
            writer->born[hasa_index(births->items[i])] = rank++;
}

/* These ranks count from 1, so that 0 says that an entity is no member. */
static void rank_members(Writer *writer)
{
    const HasaWorld *world = writer->job.world;
    for (HasaScene scene = hasa_scene_after(world, (HasaScene){0}); scene.number;
         scene = hasa_scene_after(world, scene)) {
        uint32_t rank = 0;
        writer->joined = writer->joined ? writer->joined : new_ranks(writer);
        for (HasaEntity member = {0}; !hasa_is_null(member = hasa_scene_member_after(world, scene, member));)
            writer->joined[hasa_index(member)] = ++rank;
    }
}

static void rank_sources(Writer *writer, HasaRelation relation)
{
    const HasaWorld *world = writer->job.world;
    uint32_t *ranks = NULL, *is_ranked = NULL;
    for (size_t i = 0; i < writer->entity_count; i++) {
        HasaEntity target = hasa_target(world, hasa_entity_at(world, writer->entities[i]), relation);
        if (hasa_is_null(target) || (ranks && is_ranked[hasa_index(target)]))
            continue;
        if (!ranks) {
            writer->related[relation] = ranks = new_ranks(writer);
            is_ranked = new_ranks(writer);
        }
        is_ranked[hasa_index(target)] = true;
        uint32_t rank = 0;
        for (HasaSourceIter it = hasa_source_iter(world, target, relation); hasa_source_next(&it);)
            if (hasa_is_inside(writer, it.entity))
                ranks[hasa_index(it.entity)] = rank++;
    }
}

static int compare_outside(const void *left, const void *right)
{
    const OutsideId *a = left, *b = right;
    return a->index != b->index ? (a->index > b->index) - (a->index < b->index) : strcmp(a->id, b->id);
}

static void list_outside_ids(Writer *writer)
{
    for (HasaSceneId id = {0}; hasa_scene_next_id(writer->job.world, (HasaScene){0}, &id);)
        if (!hasa_is_null(id.entity))
            *ARENA_PUSH(&writer->job.arena, OutsideId, writer->outside, writer->outside_count) =
                (OutsideId){hasa_index(id.entity), id.id};
    if (writer->outside)
        qsort(writer->outside, writer->outside_count, sizeof(OutsideId), compare_outside);
}

static void survey_record(Writer *writer, HasaEntity entity, const HasaShape *shape, const void *record)
{
    if (hasa_has_containers(shape))
        hasa_job_check(&writer->job, hasa_check_record(writer->job.world, entity, shape, record, writer->job.call));
    if (!writer->as_scene)
        hasa_count_contents(writer, shape, record, 0);
}

static void survey_values(Writer *writer)
{
    const HasaWorld *world = writer->job.world;
    const HasaSchema *schema = world->head.schema;
    if (writer->subject == SUBJECT_WORLD)
        survey_record(writer, (HasaEntity){0}, schema->globals.shape, world->head.globals);
    for (size_t i = 0; i < writer->entity_count; i++) {
        HasaRow row = hasa_row_of_index(world, writer->entities[i]);
        HasaEntity entity = hasa_entity_at(world, writer->entities[i]);
        if (!(row.chunk->table->info->holds & (HASA_HOLDS_OWNED | HASA_HOLDS_SHARED)))
            continue;
        writer->type = row.chunk->table->info;
        survey_record(writer, entity, schema->common.shape, hasa_row_common(row, schema->common.size));
        for (size_t part = 0; part < row.chunk->table->part_count; part++)
            survey_record(writer, entity, schema->components[hasa_component_of(row, part)].shape, hasa_cell(row, part));
    }
    writer->type = NULL;
}

static void prepare(void *context)
{
    Saving *saving = context;
    Writer *writer = &saving->writer;
    size_t relation_count = writer->job.world->head.schema->relation_count;
    list_entities(writer);
    survey_values(writer);
    if (writer->subject == SUBJECT_WORLD)
        rank_members(writer);
    else
        list_outside_ids(writer);
    if (saving->to_file)
        saving->file = hasa_os_replacement(&writer->job.arena, writer->job.path);
    if (writer->as_scene)
        return;
    hasa_sort_pins(writer->job.world);
    rank_births(writer);
    writer->related = ARENA_ARRAY(&writer->job.arena, uint32_t *, relation_count);
    for (size_t relation = 1; relation < relation_count; relation++)
        rank_sources(writer, (HasaRelation)relation);
}

/* Writing */

static void put_mods(Writer *writer)
{
    const HasaSchema *schema = writer->job.world->head.schema;
    for (size_t i = 0; i < schema->mod_count; i++) {
        put(writer, i ? ", " : "\nmods: [");
        hasa_put_string(writer, schema->mods[i].name);
    }
    put(writer, schema->mod_count ? "]" : "");
}

/* `line` starts the key's line. */
static void put_ids(Writer *writer, HasaScene scene, const char *line)
{
    size_t count = 0;
    for (HasaSceneId id = {0}; hasa_scene_next_id(writer->job.world, scene, &id);) {
        if (count++ == 0) {
            put(writer, line);
            put(writer, "ids:");
        }
        put(writer, line);
        put(writer, "  ");
        hasa_put_string(writer, id.id);
        put(writer, ": ");
        hasa_put_reference(writer, id.entity);
    }
}

/* The ids that the world has for a scene's entities. */
static void put_world_ids(Writer *writer)
{
    size_t count = 0;
    for (size_t i = 0; i < writer->outside_count; i++) {
        const OutsideId *known = &writer->outside[i];
        if (!writer->is_listed[known->index])
            continue;
        put(writer, count++ ? "\n  " : "\nworld_ids:\n  ");
        hasa_put_string(writer, known->id);
        put(writer, ": ");
        hasa_put_handle(writer, hasa_entity_at(writer->job.world, known->index));
    }
}

static void put_scenes(Writer *writer)
{
    const HasaWorld *world = writer->job.world;
    if (!hasa_scenes_opened(world))
        return;
    put(writer, "\nscenes:\n  opened: ");
    hasa_put_number(writer, hasa_scenes_opened(world));
    HasaScene scene = hasa_scene_after(world, (HasaScene){0});
    put(writer, scene.number ? "\n  open:" : "");
    for (; scene.number; scene = hasa_scene_after(world, scene)) {
        put(writer, "\n    - number: ");
        hasa_put_number(writer, scene.number);
        put(writer, "\n      name: ");
        hasa_put_string(writer, hasa_scene_name(world, scene));
        put_ids(writer, scene, "\n      ");
    }
}

static void put_storage(Writer *writer)
{
    put(writer, "\nstorage:\n  entities: ");
    hasa_put_number(writer, writer->entity_count);
    size_t count = 0;
    for (HasaVacancy run = {0}; hasa_next_vacancy(writer->job.world, &run);) {
        put(writer, count++ ? "\n    - [" : "\n  free:\n    - [");
        hasa_put_number(writer, run.index);
        put(writer, ", ");
        hasa_put_number(writer, run.count);
        put(writer, ", ");
        hasa_put_number(writer, run.generation);
        put(writer, "]");
    }
}

static void put_text(Saving *saving)
{
    Writer *writer = &saving->writer;
    const HasaWorld *world = writer->job.world;
    bool is_save = !writer->as_scene;
    put(writer, is_save ? "save: " : "scene: ");
    hasa_put_number(writer, is_save ? SAVE_VERSION : SCENE_VERSION);
    put(writer, is_save && writer->subject != SUBJECT_WORLD ? "\nof: scene" : "");
    if (is_save) {
        put_mods(writer);
        hasa_put_shared(writer);
    }
    if (writer->subject == SUBJECT_WORLD) {
        put(writer, "\nglobals: ");
        hasa_put_record(writer, world->head.schema->globals.shape, world->head.globals, GLOBALS_DEPTH);
        hasa_put_pinned_globals(writer);
        put_scenes(writer);
    }
    if (writer->subject != SUBJECT_TREE)
        put_ids(writer, writer->scene, "\n");
    if (writer->subject == SUBJECT_SCENE)
        put_world_ids(writer);
    hasa_put_entities(writer);
    if (writer->subject == SUBJECT_WORLD)
        put_storage(writer);
    put(writer, "\n");
    hasa_end_text(writer);
}

static void replace_file(Saving *saving)
{
    Writer *writer = &saving->writer;
    writer->file = &saving->file;
    writer->file->durable = true;
    hasa_check_os(writer, hasa_os_begin(writer->file));
    if (writer->result == HASA_OK)
        put_text(saving);
    if (writer->result == HASA_OK)
        hasa_check_os(writer, hasa_os_finish(writer->file));
    if (writer->result == HASA_OK)
        hasa_check_os(writer, hasa_os_commit(writer->file));
    hasa_os_discard(writer->file);
}

/* To the file at `path`, or into `*save` if that is not NULL. `saving` has the subject. */
static HasaResult write_out(HasaWorld *world, const char *call, Saving *saving, const char *path, HasaSave *save)
{
    Writer *writer = &saving->writer;
    saving->to_file = !save;
    writer->checksum = CHECKSUM_START;
    writer->shared.by_address.def = writer->shared.hashes.def = &world->def;
    hasa_job_start(&writer->job, world, call, path);
    writer->result = hasa_job_try(&writer->job, prepare, saving);
    if (writer->result == HASA_OK)
        (save ? put_text : replace_file)(saving);
    hasa_list_map_free(&writer->shared.by_address);
    hasa_list_map_free(&writer->shared.hashes);
    hasa_arena_free(&writer->job.arena);
    if (save && writer->result == HASA_OK)
        *save = (HasaSave){writer->bytes,    writer->length,     writer->cut_references,
                           writer->capacity, world->def.release, world->def.user};
    else
        hasa_release(world, writer->bytes, writer->capacity);
    return writer->result;
}

HasaResult hasa_save(HasaWorld *world, const char *path)
{
    HasaResult result = hasa_permit_settled(world, "hasa_save");
    if (result == HASA_OK)
        result = hasa_check_source(world, "hasa_save", (SceneSource){.path = path});
    return result == HASA_OK ? write_out(world, "hasa_save", &(Saving){.writer.subject = SUBJECT_WORLD}, path, NULL)
                             : result;
}

/* A subject that is stale is HASA_STALE, as in any other call. */
static HasaResult write_to_memory(HasaWorld *world, const char *call, Saving *saving, bool is_stale, HasaSave *save)
{
    if (!save)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the place for the save is NULL", call);
    *save = (HasaSave){.text = NULL};
    HasaResult result = hasa_permit_settled(world, call);
    if (result != HASA_OK)
        return result;
    return is_stale ? HASA_STALE : write_out(world, call, saving, "(memory)", save);
}

HasaResult hasa_save_memory(HasaWorld *world, HasaSave *save)
{
    return write_to_memory(world, "hasa_save_memory", &(Saving){.writer.subject = SUBJECT_WORLD}, false, save);
}

HasaResult hasa_scene_save(HasaWorld *world, HasaScene scene, HasaSave *save)
{
    return write_to_memory(world, "hasa_scene_save", &(Saving){.writer = {.subject = SUBJECT_SCENE, .scene = scene}},
                           !hasa_scene_is_open(world, scene), save);
}

typedef struct Trial {
    FileJob job;
    const HasaSave *text;
    bool is_scene;
} Trial;

static void try_as_scene(void *context)
{
    Trial *trial = context;
    Arena *arena = &trial->job.arena;
    trial->is_scene =
        hasa_scene_read(&(Scene){.schema = hasa_world_model(trial->job.world, arena)}, arena,
                        &(Diagnostics){.arena = arena}, hasa_text_source(NULL, trial->text->text, trial->text->length));
}

/* A scene is what a person would write. But only a save can hold all that C code can, such as a NaN. */
HasaResult hasa_entity_yaml(HasaWorld *world, HasaEntity entity, HasaSave *save)
{
    static const char call[] = "hasa_entity_yaml";
    Saving saving = {.writer = {.subject = SUBJECT_TREE, .as_scene = true, .root = hasa_index(entity)}};
    HasaResult result = write_to_memory(world, call, &saving, !hasa_alive(world, entity), save);
    if (result != HASA_OK)
        return result;
    Trial trial = {.text = save};
    hasa_job_start(&trial.job, world, call, "(memory)");
    result = hasa_job_try(&trial.job, try_as_scene, &trial);
    hasa_arena_free(&trial.job.arena);
    if (result == HASA_OK && trial.is_scene)
        return HASA_OK;
    hasa_save_free(save);
    saving = (Saving){.writer = {.subject = SUBJECT_TREE, .root = hasa_index(entity)}};
    return result == HASA_OK ? write_to_memory(world, call, &saving, false, save) : result;
}

void hasa_save_free(HasaSave *save)
{
    if (!save || !save->text)
        return;
    save->hasa_release(save->hasa_user, save->text, save->hasa_size);
    *save = (HasaSave){.text = NULL};
}
