/* Rules 3, 4 and 7: which parts are active, and settling. */
#include "model.h"

const PartSpec *spec_of(const Entity *entity, int position)
{
    return &type_spec(entity->type)->parts[position];
}

Situation situation_of(const Entity *entity, Situation granted)
{
    const Bond *hunt = &entity->bonds[TOY_RELATION_HUNTS];
    granted.grants[TOY_CONDITION_WET] += hunt->target || hunt->lingers;
    return granted;
}

static bool suits(const PartSpec *spec, Situation situation)
{
    return mask_has_state(spec, situation.state) && (!spec->when || situation.grants[spec->when]) &&
           !situation.grants[spec->unless] && (!spec->when_any || situation.grants[1] || situation.grants[2]);
}

static bool should_be_active(const Entity *entity, int position)
{
    const PartSpec *spec = spec_of(entity, position);
    const Part *part = &entity->parts[position];
    bool restarts = entity->restarting && (spec->only_in || spec->never_in);
    return entity->alive && part->created && part->enabled && !restarts &&
           suits(spec, situation_of(entity, entity->situation));
}

bool is_active(const Entity *entity, int position)
{
    return entity->parts[position].activated && should_be_active(entity, position);
}

void touch(Model *model, Entity *entity)
{
    entity->touched = ++model->now;
}

/* `level` counts along the component's ancestry, from the parent. */
bool run_hook(Model *model, Site hook, Entity *entity, int position, int level)
{
    Trait component = entity->parts[position].component;
    Trait owner = component == DERIVED && level == 0 ? BASE : component;
    if (!component_has_hook(owner, hook))
        return true;
    Departure departure = {entity, model->departure};
    if (hook == ON_DEACTIVATE || hook == ON_DESTROY)
        model->departure = &departure;
    HasaReason outer = model->reason;
    if (entity->parts[position].kept && hook != ON_DESTROY)
        model->reason = HASA_REASON_MORPH;
    bool accepted = run_callback(model, hook, entity, position, owner, 0);
    model->reason = outer;
    model->departure = departure.outer;
    return accepted;
}

static void activate(Model *model, Entity *entity, int position)
{
    touch(model, entity);
    entity->parts[position].activated = true;
    for (int level = 0; level < entity->parts[position].created; level++)
        run_hook(model, ON_ACTIVATE, entity, position, level);
}

void deactivate(Model *model, Entity *entity, int position)
{
    Part *part = &entity->parts[position];
    if (!part->activated)
        return;
    touch(model, entity);
    part->activated = false;
    for (int level = part->created - 1; level >= 0; level--)
        run_hook(model, ON_DEACTIVATE, entity, position, level);
}

void deactivate_parts(Model *model, Entity *entity)
{
    for (int i = part_count(entity->type) - 1; i >= 0; i--)
        deactivate(model, entity, i);
}

/* A part that arrives through a hook's change waits for settling, where the deactivations come first. */
void activate_parts(Model *model, Entity *entity)
{
    Situation start = situation_of(entity, entity->situation);
    entity->restarting = false;
    for (int i = 0; i < part_count(entity->type); i++)
        if (!entity->parts[i].activated && suits(spec_of(entity, i), start) && should_be_active(entity, i))
            activate(model, entity, i);
}

/* Runs the hooks of one part that is not as it should be, if there is one. */
static bool adjust_one_part(Model *model, Entity *entity)
{
    for (int i = part_count(entity->type) - 1; i >= 0; i--) {
        if (entity->parts[i].activated && !should_be_active(entity, i)) {
            deactivate(model, entity, i);
            return true;
        }
    }
    entity->restarting = false;
    for (int i = 0; i < part_count(entity->type); i++) {
        if (!entity->parts[i].activated && should_be_active(entity, i)) {
            activate(model, entity, i);
            return true;
        }
    }
    return false;
}

void resume(Model *model, Entity *entity)
{
    while (entity->alive && !entity->waiting && adjust_one_part(model, entity)) {
    }
}

void wait_to_settle(Model *model, Entity *entity)
{
    touch(model, entity);
    if (entity->waiting)
        return;
    entity->waiting = true;
    entity->next_waiting = NULL;
    *(model->first_waiting ? &model->last_waiting->next_waiting : &model->first_waiting) = entity;
    model->last_waiting = entity;
}

static void settle_next_entity(Model *model)
{
    Entity *entity = model->first_waiting;
    model->first_waiting = entity->next_waiting;
    entity->waiting = false;
    entity->listed = true;
    if (!entity->alive && !entity->gone)
        tear_down(model, entity);
    resume(model, entity);
}

void enter(Model *model)
{
    model->depth++;
}

void leave(Model *model)
{
    while (model->depth == 1 && (model->first_waiting || model->first_pending)) {
        Pending *pending = model->first_pending;
        if (model->first_waiting) {
            settle_next_entity(model);
        } else {
            model->first_pending = pending->next;
            carry_out(model, pending);
        }
    }
    model->depth--;
}
