/* Rules 4 to 6: families, factories, slots, morphs and teardown. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

void attach(Model *model, Entity *child, Entity *parent, HasaChild name)
{
    if (child->parent) {
        Entity **place = &child->parent->eldest;
        while (*place != child)
            place = &(*place)->younger;
        *place = child->younger;
    }
    child->parent = parent;
    child->younger = NULL;
    child->child_name = name;
    child->attached = ++model->now;
    if (parent) {
        Entity **end = &parent->eldest;
        while (*end)
            end = &(*end)->younger;
        *end = child;
    }
}

bool descends_from(const Entity *entity, const Entity *ancestor)
{
    while (entity && entity != ancestor)
        entity = entity->parent;
    return entity != NULL;
}

Entity *declared_child(const Entity *entity, HasaChild name)
{
    for (Entity *child = entity->eldest; child; child = child->younger)
        if (child->alive && child->child_name == name)
            return child;
    return NULL;
}

/* Destroying */

static void destroy(Model *model, Entity *entity, int position)
{
    Part *part = &entity->parts[position];
    while (part->created)
        run_hook(model, ON_DESTROY, entity, position, --part->created);
}

static void destroy_parts(Model *model, Entity *entity)
{
    for (int i = part_count(entity->type) - 1; i >= 0; i--)
        destroy(model, entity, i);
}

void kill_family(Model *model, Entity *entity)
{
    entity->alive = false;
    entity->morph = NULL;
    touch(model, entity);
    for (Entity *child = entity->eldest; child; child = child->younger)
        kill_family(model, child);
}

void doom(Model *model, Entity *entity)
{
    if (!entity->alive)
        return;
    kill_family(model, entity);
    wait_to_settle(model, entity);
}

void tear_down(Model *model, Entity *entity)
{
    while (entity->eldest) {
        Entity *youngest = entity->eldest;
        while (youngest->younger)
            youngest = youngest->younger;
        tear_down(model, youngest);
    }
    deactivate_parts(model, entity);
    destroy_parts(model, entity);
    attach(model, entity, NULL, 0);
    entity->gone = true;
}

/* Factories */

/* A def holds `value` plus its position in each part; 0 stands for the schema's values. */
static Part new_part(HasaType type, int position, int value)
{
    const PartSpec *spec = &type_spec(type)->parts[position];
    return (Part){
        .component = spec->component, .value = value ? value + position : spec->value, .enabled = !spec->disabled};
}

static void place_missing_children(Model *model, Entity *entity);

static Entity *place(Model *model, HasaType type, int mark, int value)
{
    if (model->count == model->capacity)
        disagree("the model is full", 0);
    Entity *entity = &model->entities[model->count++];
    *entity = (Entity){.type = type, .situation.state = type_spec(type)->states[0], .alive = true, .mark = mark};
    touch(model, entity);
    for (int i = 0; i < part_count(type); i++)
        entity->parts[i] = new_part(type, i, value);
    place_missing_children(model, entity);
    return entity;
}

static void place_missing_children(Model *model, Entity *entity)
{
    for (const ChildSpec *child = type_spec(entity->type)->children; child->name; child++)
        if (!declared_child(entity, child->name))
            attach(model, place(model, child->type, child->mark, 0), entity, child->name);
}

static bool is_whole(const Part *part)
{
    return !part->component || part->created == (part->component == DERIVED ? 2 : 1);
}

static bool create(Model *model, Entity *entity, int position)
{
    Part *part = &entity->parts[position];
    while (!is_whole(part) && entity->alive && run_hook(model, ON_CREATE, entity, position, part->created))
        part->created++;
    return is_whole(part) && entity->alive;
}

bool create_parts(Model *model, Entity *entity)
{
    for (int i = 0; i < part_count(entity->type); i++) {
        if (!create(model, entity, i)) {
            doom(model, entity);
            destroy_parts(model, entity);
            return false;
        }
    }
    return true;
}

/* Creates and activates an entity and the children that were just placed, from `first` on: all or none. */
static HasaResult bring_to_life(Model *model, Entity *entity, Entity *first)
{
    Entity *end = &model->entities[model->count];
    bool created = create_parts(model, entity);
    for (Entity *child = first; created && child != end; child++)
        created = (!child->alive || create_parts(model, child)) && entity->alive;
    if (!created) {
        report(model, HASA_REFUSED);
        doom(model, entity);
        for (Entity *child = first; child != end; child++)
            doom(model, child);
        while (end != first)
            destroy_parts(model, --end);
        destroy_parts(model, entity);
        return HASA_REFUSED;
    }
    activate_parts(model, entity);
    for (Entity *child = first; child != end; child++) {
        activate_parts(model, child);
        if (child->alive)
            wait_to_settle(model, child);
    }
    return HASA_OK;
}

Entity *manufacture(Model *model, const Call *call)
{
    bool has_def = call->op == OP_NEW && call->value;
    int mark = call->value ? call->value : type_spec(call->name)->mark;
    Entity *entity = place(model, call->name, mark, has_def ? call->value : 0);
    if (has_def && call->detail)
        entity->situation.state = call->detail;
    enter(model);
    HasaResult result = bring_to_life(model, entity, entity + 1);
    if (model->depth == 1)
        entity->listed = true;
    else if (entity->alive)
        wait_to_settle(model, entity);
    leave(model);
    return result == HASA_OK ? entity : NULL;
}

/* Slots */

static void empty_slot(Model *model, Entity *entity, int position)
{
    destroy(model, entity, position);
    entity->parts[position] = (Part){.enabled = entity->parts[position].enabled};
}

static HasaResult replug(Model *model, Entity *entity, const Call *call)
{
    int position = part_position(entity->type, call->name);
    deactivate(model, entity, position);
    if (entity->alive)
        empty_slot(model, entity, position);
    if (call->op == OP_UNPLUG)
        return HASA_OK;
    if (!entity->alive)
        return HASA_STALE;
    Part *part = &entity->parts[position];
    part->component = (Trait)call->detail;
    part->value = call->value ? call->value : component_default(part->component);
    if (create(model, entity, position)) {
        resume(model, entity);
        return HASA_OK;
    }
    if (!is_whole(part))
        empty_slot(model, entity, position);
    return report(model, HASA_REFUSED);
}

/* Morphs */

/* The position in `type` that takes over the entity's part at `position`, or NO_POSITION. */
static int heir_of(const Entity *entity, int position, HasaType type)
{
    int heir = part_position(type, spec_of(entity, position)->name);
    if (heir == NO_POSITION || !type_spec(type)->parts[heir].keep)
        return NO_POSITION;
    const PartSpec *spec = &type_spec(type)->parts[heir];
    Trait component = entity->parts[position].component;
    bool holds = spec->slot ? !component || can_plug(type, heir, component) : component == spec->component;
    return holds ? heir : NO_POSITION;
}

static bool declares(HasaType type, const Entity *child)
{
    for (const ChildSpec *spec = type_spec(type)->children; spec->name; spec++)
        if (spec->name == child->child_name && spec->type == child->type)
            return true;
    return false;
}

static void change_type(Entity *entity, const Pending *morph)
{
    HasaType type = morph->call.name;
    Part parts[MAX_PARTS] = {0};
    for (int i = 0; i < part_count(type); i++)
        parts[i] = new_part(type, i, morph->call.value);
    for (int i = 0; i < part_count(entity->type); i++) {
        int heir = heir_of(entity, i, type);
        if (heir != NO_POSITION)
            parts[heir] = entity->parts[i];
    }
    for (int i = 0; i < part_count(type); i++) {
        parts[i].address = 0;
        if (morph->enabled_set[i])
            parts[i].enabled = morph->enabled[i];
    }
    memcpy(entity->parts, parts, sizeof parts);
    entity->type = type;
    entity->situation = morph->situation;
    entity->address = 0;
    entity->listed = true;
    if (entity->morph == morph)
        entity->morph = NULL;
}

static HasaResult morph(Model *model, Entity *entity, const Pending *pending)
{
    deactivate_parts(model, entity);
    if (!entity->alive)
        return HASA_STALE;
    for (int i = part_count(entity->type) - 1; i >= 0; i--)
        if (heir_of(entity, i, pending->call.name) == NO_POSITION)
            destroy(model, entity, i);
    if (!entity->alive) {
        destroy_parts(model, entity);
        return HASA_STALE;
    }
    change_type(entity, pending);
    for (Entity *child = entity->eldest; child; child = child->younger)
        if (child->child_name && !declares(entity->type, child))
            doom(model, child);
    Entity *first = &model->entities[model->count];
    place_missing_children(model, entity);
    return bring_to_life(model, entity, first);
}

HasaResult carry_out(Model *model, Pending *pending)
{
    Entity *entity = pending->entity;
    HasaResult result = HASA_STALE;
    if (entity->alive) {
        touch(model, entity);
        result = pending->call.op == OP_MORPH ? morph(model, entity, pending) : replug(model, entity, &pending->call);
    }
    free(pending);
    return result;
}
