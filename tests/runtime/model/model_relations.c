/* Relations, and which entities belong to which scene. */
#include "model.h"

/* Calls made after a morph are checked against the new type and follow it. */
HasaType latest_type(const Entity *entity)
{
    return entity->morph ? entity->morph->call.name : entity->type;
}

void set_target(Model *model, Entity *source, int relation, Entity *target)
{
    Bond *bond = &source->bonds[relation];
    if (bond->target == target)
        return;
    note_lapses(model, source);
    if (bond->target)
        bond->target->bonds[relation].source_count--;
    if (target)
        target->bonds[relation].source_count++;
    bond->target = target;
    bond->since = ++model->now;
    bond->lingers = false;
}

Entity *next_source(const Model *model, const Entity *target, int relation, Time after)
{
    Entity *next = NULL;
    for (size_t i = 0; target->bonds[relation].source_count && i < model->count; i++) {
        const Bond *bond = &model->entities[i].bonds[relation];
        if (bond->target == target && bond->since > after && (!next || bond->since < next->bonds[relation].since))
            next = &model->entities[i];
    }
    return next;
}

HasaResult relate(Model *model, Entity *source, int relation, Entity *target)
{
    if (relation < 1 || relation > RELATION_COUNT)
        return report(model, HASA_BAD_ARGUMENT);
    if (target && !target->alive)
        return HASA_STALE;
    if (target && !(can_be_source(latest_type(source), (HasaRelation)relation) && can_be_target(latest_type(target))))
        return report(model, HASA_BAD_ARGUMENT);
    bool toggles = relation == TOY_RELATION_HUNTS && !source->bonds[relation].target != !target;
    set_target(model, source, relation, target);
    enter(model);
    if (toggles)
        wait_to_settle(model, source);
    leave(model);
    return HASA_OK;
}

void lose_sources(Model *model, Entity *target, int relation)
{
    for (Entity *source; (source = next_source(model, target, relation, 0));) {
        set_target(model, source, relation, NULL);
        if (!source->alive)
            continue;
        if (model->closing)
            source->bonds[relation].lingers = true;
        else if (relation == TOY_RELATION_RIDES && !model->sparing)
            doom(model, source);
        else if (relation == TOY_RELATION_HUNTS && source != target)
            wait_to_settle(model, source);
    }
}

/* Scenes */

uint32_t scene_of(const Entity *entity)
{
    return entity->parent ? scene_of(entity->parent) : entity->scene;
}

void join_scene(Model *model, Entity *entity, uint32_t scene)
{
    entity->scene = model->world.scenes[scene].open ? scene : 0;
    entity->joined = ++model->now;
}

HasaResult adopt(Model *model, Entity *entity, uint32_t scene)
{
    if (scene && !model->world.scenes[scene].open)
        return HASA_STALE;
    if (scene_of(entity) == scene)
        return HASA_OK;
    if (entity->parent)
        return report(model, HASA_BAD_ARGUMENT);
    join_scene(model, entity, scene);
    return HASA_OK;
}

static Entity *latest_member(const Model *model, uint32_t scene)
{
    Entity *latest = NULL;
    for (Entity *entity = model->entities; entity != model->entities + model->count; entity++)
        if (entity->scene == scene && (!latest || entity->joined > latest->joined))
            latest = entity;
    return latest;
}

static void mark_closed(Entity *entity)
{
    entity->closed = entity->closed || entity->alive;
    for (Entity *child = entity->eldest; child; child = child->younger)
        mark_closed(child);
}

HasaResult close_scene(Model *model, uint32_t scene)
{
    if (!model->world.scenes[scene].open)
        return HASA_STALE;
    model->world.scenes[scene].open = false;
    enter(model);
    model->sparing = true;
    for (Entity *member; (member = latest_member(model, scene));) {
        member->scene = 0;
        mark_closed(member);
        doom(model, member);
    }
    model->sparing = false;
    leave(model);
    return HASA_OK;
}
