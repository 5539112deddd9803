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

/* What goes with an entity goes breadth first, which decides the order in which sources settle. */
void kill_family(Model *model, Entity *entity)
{
    bool outermost = !model->first_doomed;
    entity->alive = false;
    entity->morph = NULL;
    touch(model, entity);
    entity->next_doomed = NULL;
    *(outermost ? &model->first_doomed : &model->last_doomed->next_doomed) = entity;
    model->last_doomed = entity;
    for (; outermost && model->first_doomed; model->first_doomed = model->first_doomed->next_doomed) {
        Entity *dead = model->first_doomed;
        for (Entity *child = dead->eldest; child; child = child->younger)
            if (child->alive)
                kill_family(model, child);
        for (int relation = 1; relation <= RELATION_COUNT; relation++) {
            set_target(model, dead, relation, NULL);
            lose_sources(model, dead, relation);
        }
    }
}

void doom(Model *model, Entity *entity)
{
    if (!entity->alive || entity->stays)
        return;
    wait_to_settle(model, entity);
    kill_family(model, entity);
}

void tear_down(Model *model, Entity *entity)
{
    while (entity->eldest) {
        Entity *youngest = entity->eldest;
        while (youngest->younger)
            youngest = youngest->younger;
        tear_down(model, youngest);
    }
    HasaReason outer = model->reason;
    if (entity->closed)
        model->reason = HASA_REASON_CLOSE;
    deactivate_parts(model, entity);
    destroy_parts(model, entity);
    model->reason = outer;
    attach(model, entity, NULL, 0);
    entity->gone = true;
}

/* Factories */

/* A def holds `value` plus its position in each part; 0 stands for the schema's values. */
static Part new_part(Model *model, HasaType type, int position, int value)
{
    const PartSpec *spec = &type_spec(type)->parts[position];
    return (Part){.component = spec->component,
                  .value = value ? value + position : spec->value,
                  .contents = value && spec->component == SACK ? stocked_contents(model, value + position) : NULL,
                  .enabled = !spec->disabled};
}

Entity *place(Model *model, HasaType type, int mark, int value)
{
    if (model->count == model->capacity)
        disagree("the model is full", 0);
    Entity *entity = &model->entities[model->count++];
    *entity = (Entity){.type = type, .situation.state = type_spec(type)->states[0], .alive = true, .mark = mark};
    touch(model, entity);
    for (int i = 0; i < part_count(type); i++)
        entity->parts[i] = new_part(model, type, i, value);
    return entity;
}

void place_missing_children(Model *model, Entity *entity)
{
    for (const ChildSpec *spec = type_spec(entity->type)->children; spec->name; spec++) {
        if (declared_child(entity, spec->name))
            continue;
        Entity *child = place(model, spec->type, spec->mark, 0);
        if (spec->state)
            child->situation.state = spec->state;
        if (spec->first_value)
            child->parts[0].value = spec->first_value;
        if (spec->disabled)
            child->parts[part_position(spec->type, spec->disabled)].enabled = false;
        attach(model, child, entity, spec->name);
        place_missing_children(model, child);
    }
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

static void undo_birth(Model *model, Entity *head, Entity *first, Entity *end)
{
    if (head)
        doom(model, head);
    for (Entity *entity = first; entity != end; entity++)
        doom(model, entity);
    while (end != first)
        destroy_parts(model, --end);
    if (head)
        destroy_parts(model, head);
}

HasaResult bring_to_life(Model *model, Entity *head, Entity *first)
{
    Entity *end = &model->entities[model->count];
    bool created = !head || create_parts(model, head);
    for (Entity *entity = first; created && entity != end; entity++)
        created = (!entity->alive || create_parts(model, entity)) && (!head || head->alive);
    if (!created) {
        report(model, HASA_REFUSED);
        undo_birth(model, head, first, end);
        return HASA_REFUSED;
    }
    if (head)
        activate_parts(model, head);
    for (Entity *entity = first; entity != end; entity++) {
        activate_parts(model, entity);
        if (entity->alive)
            wait_to_settle(model, entity);
    }
    return HASA_OK;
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
    part->contents = call->value && part->component == SACK ? stocked_contents(model, call->value) : NULL;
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

static void change_type(Model *model, Entity *entity, const Pending *morph)
{
    HasaType type = morph->call.name;
    Part parts[MAX_PARTS] = {0};
    for (int i = 0; i < part_count(type); i++)
        parts[i] = new_part(model, type, i, morph->call.value);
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

static void end_what_does_not_fit(Model *model, Entity *entity)
{
    for (int name = 1; name <= CHILD_COUNT; name++) {
        Entity *child = declared_child(entity, (HasaChild)name);
        if (child && !declares(entity->type, child))
            doom(model, child);
    }
    for (int relation = 1; relation <= RELATION_COUNT; relation++)
        if (!can_be_source(entity->type, (HasaRelation)relation))
            set_target(model, entity, relation, NULL);
    for (int relation = 1; relation <= RELATION_COUNT; relation++)
        if (!can_be_target(entity->type))
            lose_sources(model, entity, relation);
}

static HasaResult morph(Model *model, Entity *entity, const Pending *pending)
{
    for (int i = 0; i < part_count(entity->type); i++)
        entity->parts[i].kept = heir_of(entity, i, pending->call.name) != NO_POSITION;
    deactivate_parts(model, entity);
    if (!entity->alive)
        return HASA_STALE;
    for (int i = part_count(entity->type) - 1; i >= 0; i--)
        if (!entity->parts[i].kept)
            destroy(model, entity, i);
    if (!entity->alive) {
        destroy_parts(model, entity);
        return HASA_STALE;
    }
    change_type(model, entity, pending);
    end_what_does_not_fit(model, entity);
    if (!entity->alive) {
        destroy_parts(model, entity);
        return HASA_STALE;
    }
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
    for (int i = 0; i < MAX_PARTS; i++)
        entity->parts[i].kept = false;
    free(pending);
    return result;
}
