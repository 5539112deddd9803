/* Calls on the whole world, in which the runtime chooses which entity comes next. */
#include "model.h"

#include <stdlib.h>

static void destroy_now(Model *model, Entity *entity)
{
    enter(model);
    doom(model, entity);
    leave(model);
}

/* A restore simply writes over the entities that have none. */
static bool has_exit_hooks(const Entity *entity)
{
    for (int i = 0; i < part_count(entity->type); i++)
        if (component_has_hook(entity->parts[i].component, ON_DESTROY))
            return true;
    return false;
}

/* Several families may have gone since the last hook. Only that of the next hook can have hooks to run. */
static void destroy_next_victims(Model *model)
{
    size_t first = model->cursor;
    for (; peek(model).kind == FACT_STALE; model->cursor++)
        entity_of(model, peek(model).entity)->reported_stale = true;
    size_t end = model->cursor;
    Entity *victim = entity_of(model, peek(model).entity);
    while (victim->parent && victim->parent->reported_stale)
        victim = victim->parent;
    enter(model);
    for (size_t i = first; i < end; i++) {
        Entity *entity = entity_of(model, model->trace->facts[i].entity);
        if (entity->stays)
            disagree("a restore destroyed an entity that should stay", entity->id);
        if (entity->alive && !(victim->reported_stale && descends_from(entity, victim))) {
            kill_family(model, entity);
            tear_down(model, entity);
        }
    }
    if (victim->reported_stale) {
        kill_family(model, victim);
        tear_down(model, victim);
    }
    leave(model);
}

/* What waits in open defer scopes settles first. */
void remove_entities(Model *model, HasaReason reason)
{
    int depth = model->depth;
    model->closing = true;
    model->depth = 1;
    leave(model);
    model->reason = reason;
    while (peek(model).kind == FACT_STALE)
        destroy_next_victims(model);
    for (size_t i = 0; i < model->count; i++)
        if (reason == HASA_REASON_CLEAR || has_exit_hooks(&model->entities[i]))
            destroy_now(model, &model->entities[i]);
    model->reason = HASA_REASON_PLAY;
    model->closing = false;
    model->depth = depth;
}

HasaResult clear_world(Model *model)
{
    remove_entities(model, HASA_REASON_CLEAR);
    for (uint32_t scene = 1; scene <= model->world.scene_count; scene++)
        model->world.scenes[scene].open = false;
    forget_frames(model);
    return HASA_OK;
}

static bool would_notice_a_move(const Entity *entity)
{
    for (int i = 0; i < part_count(entity->type); i++)
        if (entity->parts[i].activated && component_has_hook(entity->parts[i].component, ON_DEACTIVATE))
            return true;
    return false;
}

/* Any entity may have moved, unless it has an active part with hooks. */
static void allow_moves(Model *model)
{
    for (size_t i = 0; i < model->count; i++) {
        Entity *entity = &model->entities[i];
        touch(model, entity);
        if (!entity->alive || would_notice_a_move(entity))
            continue;
        entity->address = 0;
        for (int position = 0; position < MAX_PARTS; position++)
            entity->parts[position].address = 0;
    }
}

static Entity *next_mover(Model *model)
{
    Entity *entity = peek(model).kind == FACT_DEACTIVATE ? entity_of(model, peek(model).entity) : NULL;
    return entity && entity->alive ? entity : NULL;
}

/* The movers of one type leave, move and come back. */
static void move_one_type(Model *model, HasaType type)
{
    Entity **movers = allocate_array(model->count, sizeof(Entity *));
    size_t count = 0, most = model->count;
    enter(model);
    for (Entity *entity; (entity = next_mover(model)) && entity->type == type;) {
        if (!would_notice_a_move(entity) || count == most)
            disagree("hasa_compact deactivated a part that was not active", entity->id);
        deactivate_parts(model, entity);
        movers[count++] = entity;
    }
    allow_moves(model);
    for (size_t i = 0; i < count; i++)
        resume(model, movers[i]);
    leave(model);
    free(movers);
}

HasaResult compact_world(Model *model)
{
    if (ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    allow_moves(model);
    model->fixed = true;
    model->reason = HASA_REASON_COMPACT;
    for (Entity *entity; (entity = next_mover(model));) {
        move_one_type(model, entity->type);
        allow_moves(model);
    }
    model->fixed = false;
    model->reason = HASA_REASON_PLAY;
    model->reserved = 0;
    return HASA_OK;
}
