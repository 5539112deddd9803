/* Snapshots, as copies of the array, and hashes: the runtime's must change exactly when the model's own does. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

static uint64_t mix(uint64_t hash, int64_t value)
{
    hash = (hash + (uint64_t)value + 1) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

static uint64_t mix_entity(uint64_t hash, const Model *model, const Entity *entity)
{
    hash = mix(mix(mix(hash, entity - model->entities), entity->type), entity->situation.state);
    hash = mix(mix(mix(hash, entity->asleep), entity->mark), entity->child_name);
    for (int i = 1; i <= CONDITION_COUNT; i++)
        hash = mix(hash, entity->situation.grants[i]);
    for (int i = 0; i < part_count(entity->type); i++) {
        const Part *part = &entity->parts[i];
        hash =
            mix(mix(mix(hash, part->component), part->enabled), component_has_value(part->component) ? part->value : 0);
    }
    for (const Entity *child = entity->eldest; child; child = child->younger)
        hash = mix(hash, child - model->entities);
    return mix(hash, -2);
}

void check_hash(Model *model)
{
    Hashes last = model->hashes, now = {take(model, FACT_HASH, NULL, 0), mix(0, model->tally)};
    for (size_t i = 0; i < model->count; i++)
        if (model->entities[i].alive)
            now.model = mix_entity(now.model, model, &model->entities[i]);
    if (last.model && last.model == now.model && last.runtime != now.runtime)
        disagree("equal worlds have different hashes", 0);
    if (last.model && last.model != now.model && last.runtime == now.runtime)
        disagree("hasa_world_hash does not show a change", 0);
    model->hashes = now;
}

HasaResult take_snapshot(Model *model)
{
    if (ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    free(model->snapshot.entities);
    model->snapshot = (Copy){allocate_array(model->count, sizeof(Entity)), model->count, model->tally, model->hashes};
    memcpy(model->snapshot.entities, model->entities, model->count * sizeof(Entity));
    return HASA_OK;
}

/* Leaves each entity as a factory's is before its hooks run. */
static void put_contents(Model *model)
{
    const Copy *copy = &model->snapshot;
    memcpy(model->entities, copy->entities, copy->count * sizeof(Entity));
    memset(model->by_id, 0, (model->capacity + 1) * sizeof(Entity *));
    model->count = copy->count;
    model->tally = copy->tally;
    model->hashes = copy->hashes;
    model->reserved = 0;
    for (Entity *entity = model->entities; entity != model->entities + model->count; entity++) {
        if (entity->id)
            model->by_id[entity->id] = entity;
        entity->address = 0;
        for (Part *part = entity->parts; part != entity->parts + MAX_PARTS; part++)
            *part = (Part){.component = part->component, .value = part->value, .enabled = part->enabled};
    }
}

/* A turn that the trace asks for must run a hook. */
static void expect_progress(const Model *model, size_t cursor)
{
    if (model->cursor == cursor)
        disagree("a restore ran a hook twice, or one that was not due", peek(model).entity);
}

/* Entities with hooks to run take their turns in the trace's order. The second passes find any that were left out. */
static HasaResult arrive(Model *model)
{
    HasaResult result = HASA_OK;
    while (peek(model).kind == FACT_CREATE) {
        size_t cursor = model->cursor;
        Entity *entity = entity_of(model, peek(model).entity);
        if (entity->alive && !create_parts(model, entity))
            result = report(model, HASA_REFUSED);
        expect_progress(model, cursor);
    }
    for (size_t i = 0; i < model->count; i++)
        if (model->entities[i].alive)
            create_parts(model, &model->entities[i]);
    while (peek(model).kind == FACT_ACTIVATE) {
        size_t cursor = model->cursor;
        resume(model, entity_of(model, peek(model).entity));
        expect_progress(model, cursor);
    }
    for (size_t i = 0; i < model->count; i++)
        resume(model, &model->entities[i]);
    return result;
}

HasaResult restore_snapshot(Model *model)
{
    if (!model->snapshot.entities)
        return report(model, HASA_BAD_ARGUMENT);
    if (ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    clear_world(model);
    expect(model, FACT_REPLACED, NULL, 0, 0);
    put_contents(model);
    model->arriving = true;
    enter(model);
    HasaResult result = arrive(model);
    leave(model);
    model->arriving = false;
    return result;
}
