#include "files/pending_scene.h"

#include "builder/world_builder.h"
#include "files/file_memory.h"
#include "files/world_model.h"

static void *copy_of(Cargo *cargo, const void *bytes, size_t size)
{
    return memcpy(hasa_arena_allocate(&cargo->job.arena, 1, size), bytes, size);
}

static CargoPart pack_part(Cargo *cargo, const EntityType *type, const ScenePart *given)
{
    const HasaSchema *schema = cargo->job.world->head.schema;
    const Component *component = given->component;
    CargoPart part = {NULL, component ? component->id : 0, (uint8_t)given->position, given->enabled};
    const HasaComponentInfo *info = &schema->components[part.component];
    if (!component || !info->defaults)
        return part;
    const HasaTypeInfo *type_info = &schema->types[type->id];
    const void *start = info->defaults;
    const Value *base = component->initial;
    if (component == type->parts[given->position].component) {
        start = (const unsigned char *)type_info->defaults + type_info->parts[given->position].def_offset;
        base = type->parts[given->position].values;
    }
    part.bytes = copy_of(cargo, start, info->size);
    hasa_store_record(&cargo->store, &component->fields, info->shape, given->values, base, part.bytes);
    return part;
}

static void pack_entity(Scene *scene, EntityNumber number, const Contents *contents, Arena *scratch)
{
    Cargo *cargo = scene->user;
    Arena *arena = &cargo->job.arena;
    const HasaSchema *schema = cargo->job.world->head.schema;
    const EntityType *type = scene->entities[number - 1].type;
    while (cargo->entity_count < number)
        (void)ARENA_PUSH(arena, CargoEntity, cargo->entities, cargo->entity_count);
    CargoEntity *entity = &cargo->entities[number - 1];
    cargo->store.scratch = scratch;

    if (contents->common != type->common) {
        entity->common = copy_of(cargo, schema->types[type->id].defaults, schema->common.size);
        hasa_store_record(&cargo->store, &scene->model->common.fields, schema->common.shape, contents->common,
                          type->common, entity->common);
    }
    if (contents->grants)
        entity->grants = copy_of(cargo, contents->grants, type->conditions.count * sizeof(uint16_t));
    entity->parts = ARENA_ARRAY(arena, CargoPart, contents->part_count);
    entity->part_count = contents->part_count;
    for (size_t i = 0; i < contents->part_count; i++)
        entity->parts[i] = pack_part(cargo, type, &contents->parts[i]);
}

static void pack_ids(Cargo *cargo)
{
    const Scene *scene = &cargo->scene;
    Arena *arena = &cargo->job.arena;
    Belongings *belongings = hasa_belongings(cargo->job.world, arena);
    for (size_t i = 0; scene->must_be_save && i < belongings->id_count; i++)
        *ARENA_PUSH(arena, CargoId, cargo->ids, cargo->id_count) = (CargoId){i, 0, belongings->ids[i].entity};
    for (size_t i = 0; i < scene->id_count; i++) {
        size_t position = hasa_keep_id(belongings, arena, scene->ids[i].name);
        *ARENA_PUSH(arena, CargoId, cargo->ids, cargo->id_count) =
            (CargoId){position, scene->ids[i].label, belongings->ids[position].entity};
    }
}

static void read_cargo(void *context)
{
    Cargo *cargo = context;
    HasaWorld *world = cargo->job.world;
    const HasaStructInfo *globals = &world->head.schema->globals;
    Arena *arena = &cargo->job.arena;
    Scene *scene = &cargo->scene;
    hasa_sweep_batches(world, arena);
    scene->model = hasa_world_model(world, arena);
    if (!hasa_scene_read(scene, arena, &cargo->job.diagnostics, cargo->source))
        return;
    while (cargo->entity_count < scene->entity_count)
        (void)ARENA_PUSH(arena, CargoEntity, cargo->entities, cargo->entity_count);

    cargo->store.scratch = arena;
    cargo->globals = copy_of(cargo, scene->must_be_save ? globals->defaults : world->head.globals, globals->size);
    hasa_store_record(&cargo->store, &scene->model->globals.fields, globals->shape, scene->globals,
                      scene->model->globals.initial, cargo->globals);
    pack_ids(cargo);
}

HasaResult hasa_cargo_read(Cargo *cargo, HasaWorld *world, const char *call, SceneSource source, bool is_load)
{
    *cargo = (Cargo){
        .source = source,
        .scene = {.must_be_save = is_load, .on_entity = pack_entity, .user = cargo},
        .store = {.world = world, .arena = &cargo->job.arena},
    };
    hasa_job_start(&cargo->job, world, call, source.path);
    if (!source.path || (!source.text && source.length))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the %s is NULL", call, source.path ? "text" : "file's name");
    return hasa_job_try(&cargo->job, read_cargo, cargo);
}

static HasaEntity handle_of(const Cargo *cargo, uint64_t number, bool keeps_handles)
{
    const Label *label = &cargo->scene.labels[number - 1];
    if (label->entity)
        return cargo->entities[label->entity - 1].handle;
    return (HasaEntity){keeps_handles ? label->handle : 0};
}

static void unload_entity(const HasaSchema *schema, const SceneEntity *given, const CargoEntity *entity)
{
    HasaRow row = entity->row;
    const HasaTable *table = row.chunk->table;
    hasa_stage_set_state(row, given->state);
    hasa_stage_set_asleep(row, given->asleep);
    if (entity->common)
        memcpy(hasa_row_common(row, table->common.size), entity->common, table->common.size);
    for (size_t i = 0; entity->grants && i < table->info->condition_count; i++)
        hasa_stage_set_grants(row, i, entity->grants[i]);
    for (const CargoPart *part = entity->parts; part != entity->parts + entity->part_count; part++) {
        const HasaMember *member = &table->members[part->position];
        hasa_stage_set_enabled(row, part->position, part->enabled);
        if (table->info->parts[part->position].slot)
            *hasa_occupant(row, member) = part->component;
        if (part->bytes)
            memcpy(hasa_cell(row, member->column), part->bytes, schema->components[part->component].size);
    }
}

void hasa_cargo_unload(const Cargo *cargo, bool keeps_handles)
{
    for (size_t i = 0; i < cargo->entity_count; i++)
        if (cargo->entities[i].row.chunk)
            cargo->entities[i].handle = hasa_handle(*hasa_tag(cargo->entities[i].row));
    for (size_t i = 0; i < cargo->store.reference_count; i++) {
        const Reference *reference = &cargo->store.references[i];
        HasaEntity entity = handle_of(cargo, reference->label, keeps_handles);
        memcpy(reference->address, &entity, sizeof entity);
    }
    for (size_t i = 0; i < cargo->entity_count; i++)
        if (cargo->entities[i].row.chunk)
            unload_entity(cargo->job.world->head.schema, &cargo->scene.entities[i], &cargo->entities[i]);
}

void hasa_cargo_publish_ids(const Cargo *cargo)
{
    const Belongings *belongings = hasa_find_belongings(cargo->job.world);
    for (size_t i = 0; i < cargo->id_count; i++) {
        const CargoId *id = &cargo->ids[i];
        belongings->ids[id->position].entity = id->label ? handle_of(cargo, id->label, false) : (HasaEntity){0};
    }
}

void hasa_cargo_withdraw_ids(const Cargo *cargo)
{
    const Belongings *belongings = hasa_find_belongings(cargo->job.world);
    for (size_t i = 0; i < cargo->id_count; i++)
        belongings->ids[cargo->ids[i].position].entity = cargo->ids[i].earlier;
}
