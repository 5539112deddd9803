/* Adds a scene's entities to a world as one factory makes a family: all are placed, then created, then activated. */
#include "hasa_yaml.h"

#include "core/chunks.h"
#include "core/layout.h"
#include "core/links.h"
#include "core/settle.h"
#include "core/spawn.h"
#include "files/pending_scene.h"
#include "reflect/values.h"
#include "relations/family.h"

typedef struct Spawning {
    Cargo cargo;
    size_t count;        /* of the entities that are not dropped */
    size_t *type_counts; /* by type */
    bool has_parents;
    bool *named_globals; /* per field: whether the scene sets it */
    unsigned char *old_globals;
} Spawning;

static void take_stock(void *context)
{
    Spawning *spawning = context;
    Cargo *cargo = &spawning->cargo;
    const Scene *scene = &cargo->scene;
    const HasaWorld *world = cargo->job.world;
    Arena *arena = &cargo->job.arena;
    spawning->type_counts = ARENA_ARRAY(arena, size_t, world->head.schema->type_count);
    for (size_t i = 0; i < scene->entity_count; i++) {
        if (scene->entities[i].dropped)
            continue;
        spawning->count++;
        spawning->type_counts[scene->entities[i].type->id]++;
        spawning->has_parents |= scene->entities[i].parent != 0;
    }
    spawning->named_globals = ARENA_ARRAY(arena, bool, scene->globals->count);
    for (size_t i = 0; i < scene->globals->count; i++)
        spawning->named_globals[i] = scene->globals->items[i] != scene->model->globals.initial->items[i];
    size_t size = world->head.schema->globals.size;
    spawning->old_globals = memcpy(ARENA_ARRAY(arena, unsigned char, size), world->head.globals, size);
}

static HasaResult make_rows(HasaWorld *world, const Spawning *spawning)
{
    HasaNursery *nursery = &world->nursery;
    HasaRow *rows = hasa_grow(world, nursery->rows, &nursery->capacity, nursery->count + spawning->count, sizeof *rows);
    if (!rows)
        return HASA_NO_MEMORY;
    nursery->rows = rows;
    HasaResult result = spawning->has_parents ? hasa_start_kin(world) : HASA_OK;
    for (size_t type = 1; result == HASA_OK && type < world->head.schema->type_count; type++) {
        if (spawning->type_counts[type] == 0)
            continue;
        HasaTable *table = hasa_table_of(world, (HasaType)type);
        if (!table)
            return HASA_NO_MEMORY;
        while (result == HASA_OK && table->room < spawning->type_counts[type])
            result = hasa_wake_chunk(world, table);
    }
    return result;
}

static HasaResult reserve(HasaWorld *world, const Spawning *spawning)
{
    const FileJob *job = &spawning->cargo.job;
    size_t chunks = world->chunk_count;
    HasaResult result = world->living + spawning->count > world->max_living ? HASA_LIMIT : make_rows(world, spawning);
    if (result == HASA_OK)
        return HASA_OK;
    hasa_drop_chunks(world, chunks);
    return hasa_fail(world, result, "%s: %s for the %lu entities of '%s'", job->call,
                     result == HASA_LIMIT ? "the world's limits leave no room" : "there is no memory",
                     (unsigned long)spawning->count, job->path);
}

static HasaRow place(HasaWorld *world, HasaTable *table)
{
    HasaRow row = hasa_take_place(world, table, HASA_TAG_HOLLOW);
    memcpy(hasa_row_common(row, table->common.size), table->info->defaults, table->common.size);
    hasa_fill_row(row, table->info->defaults);
    return row;
}

static uint32_t index_of(const Cargo *cargo, size_t position)
{
    return hasa_index(cargo->entities[position].handle.bits);
}

/* Declared children come before the others, as they do when a program adds those. */
static void attach_children(HasaWorld *world, const Cargo *cargo, bool declared)
{
    for (size_t i = 0; i < cargo->entity_count; i++) {
        const SceneEntity *entity = &cargo->scene.entities[i];
        if (entity->parent && !entity->dropped && (entity->role != NULL) == declared)
            hasa_attach(world, index_of(cargo, i), index_of(cargo, entity->parent - 1),
                        entity->role ? entity->role->id : 0);
    }
}

/* Leaves the entities in the nursery, parents first. */
static void place_all(HasaWorld *world, const Cargo *cargo)
{
    const SceneEntity *entities = cargo->scene.entities;
    for (size_t i = 0; i < cargo->entity_count; i++)
        if (!entities[i].dropped)
            cargo->entities[i].row = place(world, world->tables[entities[i].type->id]);
    hasa_cargo_unload(cargo, false);
    attach_children(world, cargo, true);
    attach_children(world, cargo, false);
    for (size_t i = 0; i < cargo->entity_count; i++) {
        uint32_t root = entities[i].dropped || entities[i].parent ? 0 : index_of(cargo, i);
        for (uint32_t index = root; index; index = hasa_walk_tree(world, root, index, true)) {
            HasaRow row = hasa_row_of_index(world, index);
            hasa_wire(world, row);
            world->nursery.rows[world->nursery.count++] = row;
        }
    }
}

static HasaResult run_hooks(HasaWorld *world, size_t first)
{
    HasaRow row = world->nursery.rows[first];
    hasa_begin_birth(world);
    HasaResult result = hasa_bring_nursery_to_life(world, first);
    hasa_end_birth(world, row);
    return result;
}

/* What hooks did to the other globals stays. */
static void take_back_globals(HasaWorld *world, const Spawning *spawning)
{
    const HasaStructInfo *info = &world->head.schema->globals;
    unsigned char *mixed = memcpy(spawning->cargo.globals, world->head.globals, info->size);
    for (size_t i = 0; i < info->shape->own_field_count; i++) {
        const HasaField *field = &info->shape->own_fields[i];
        if (spawning->named_globals[i])
            memcpy(mixed + field->offset, spawning->old_globals + field->offset, hasa_field_size(field));
    }
    hasa_copy_all_but_opaque(info->shape, world->head.globals, mixed);
}

static HasaResult add_to_world(HasaWorld *world, const Spawning *spawning)
{
    const Cargo *cargo = &spawning->cargo;
    HasaResult result = spawning->count ? reserve(world, spawning) : HASA_OK;
    if (result != HASA_OK)
        return result;
    size_t first = world->nursery.count;
    place_all(world, cargo);
    memcpy(world->head.globals, cargo->globals, world->head.schema->globals.size);
    hasa_cargo_publish_ids(cargo);
    hasa_enter(world);
    if (spawning->count)
        result = run_hooks(world, first);
    if (result != HASA_OK) {
        hasa_cargo_withdraw_ids(cargo);
        take_back_globals(world, spawning);
    }
    HasaResult settled = hasa_leave(world);
    return result == HASA_OK ? settled : result;
}

static HasaResult spawn_scene(HasaWorld *world, const char *call, SceneSource source)
{
    HasaResult result = world->modes ? hasa_permit(world, NULL, HASA_CHANGE_BUILD, call) : HASA_OK;
    if (result != HASA_OK)
        return result;
    if (world->births >= HASA_MAX_BIRTHS || world->modes & HASA_MODE_TOO_DEEP) {
        world->modes |= HASA_MODE_TOO_DEEP;
        return hasa_fail(world, HASA_RUNAWAY, "%s: hooks have nested scenes and factories %d deep", call,
                         HASA_MAX_BIRTHS);
    }
    Spawning spawning = {.count = 0};
    result = hasa_cargo_read(&spawning.cargo, world, call, source, false);
    if (result == HASA_OK)
        result = hasa_job_try(&spawning.cargo.job, take_stock, &spawning);
    if (result == HASA_OK)
        result = add_to_world(world, &spawning);
    hasa_arena_free(&spawning.cargo.job.arena);
    return result;
}

HasaResult hasa_scene_spawn(HasaWorld *world, const char *path)
{
    return spawn_scene(world, "hasa_scene_spawn", (SceneSource){.path = path});
}

HasaResult hasa_scene_spawn_memory(HasaWorld *world, const char *name, const char *text, size_t length)
{
    return spawn_scene(world, "hasa_scene_spawn_memory", hasa_text_source(name, text, length));
}
