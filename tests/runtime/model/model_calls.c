/* What each call checks, reports and does at once. */
#include "model.h"

static Situation *latest_situation(Entity *entity)
{
    return entity->morph ? &entity->morph->situation : &entity->situation;
}

static HasaResult follow_change(Model *model, Entity *entity, bool changed)
{
    enter(model);
    if (changed && !entity->morph)
        wait_to_settle(model, entity);
    leave(model);
    return HASA_OK;
}

static HasaResult set_state(Model *model, Entity *entity, HasaState state)
{
    HasaState from = latest_situation(entity)->state;
    HasaType type = latest_type(entity);
    if (!type_has_state(type, state) || (from != state && !type_allows_change(type, from, state)))
        return report(model, HASA_BAD_ARGUMENT);
    latest_situation(entity)->state = state;
    if (entity->morph)
        entity->morph->state_set = true;
    return follow_change(model, entity, from != state);
}

static HasaResult set_enabled(Model *model, Entity *entity, HasaPart name, bool enabled)
{
    int position = part_position(latest_type(entity), name);
    if (position == NO_POSITION)
        return report(model, HASA_BAD_ARGUMENT);
    if (entity->morph) {
        entity->morph->enabled_set[position] = true;
        entity->morph->enabled[position] = enabled;
        return HASA_OK;
    }
    bool changed = entity->parts[position].enabled != enabled;
    entity->parts[position].enabled = enabled;
    return follow_change(model, entity, changed);
}

static HasaResult grant(Model *model, Entity *entity, HasaCondition condition, bool granting)
{
    if (!type_has_condition(latest_type(entity), condition))
        return report(model, HASA_BAD_ARGUMENT);
    unsigned *grants = &latest_situation(entity)->grants[condition];
    if (!granting && !*grants)
        return report(model, HASA_BAD_CALL);
    return follow_change(model, entity, granting ? ++*grants == 1 : --*grants == 0);
}

static HasaResult set_parent(Model *model, Entity *entity, Entity *parent)
{
    if (parent && !parent->alive)
        return HASA_STALE;
    if (parent == entity->parent)
        return HASA_OK;
    if (descends_from(parent, entity))
        return report(model, HASA_BAD_ARGUMENT);
    if (ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    join_scene(model, entity, parent ? 0 : scene_of(entity));
    attach(model, entity, parent, 0);
    return HASA_OK;
}

static Pending *new_pending(Entity *entity, const Call *call)
{
    Pending *pending = allocate_array(1, sizeof *pending);
    *pending = (Pending){.entity = entity, .call = *call};
    return pending;
}

static HasaResult submit(Model *model, Pending *pending)
{
    if (model->depth) {
        *(model->first_pending ? &model->last_pending->next : &model->first_pending) = pending;
        model->last_pending = pending;
        return HASA_OK;
    }
    enter(model);
    HasaResult result = carry_out(model, pending);
    leave(model);
    return result;
}

static HasaResult plug(Model *model, Entity *entity, const Call *call)
{
    HasaType type = latest_type(entity);
    int position = part_position(type, call->name);
    if (position == NO_POSITION || !type_spec(type)->parts[position].slot ||
        (call->op == OP_PLUG && !can_plug(type, position, (Trait)call->detail)))
        return report(model, HASA_BAD_ARGUMENT);
    if ((call->op == OP_PLUG || model->depth) && ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    return submit(model, new_pending(entity, call));
}

static bool is_valid_def(const Call *call)
{
    bool names_state = call->op != OP_NEW_BY_TYPE && call->value && call->detail;
    return type_spec(call->name) && (!names_state || type_has_state(call->name, call->detail));
}

static HasaResult morph(Model *model, Entity *entity, const Call *call)
{
    if (!is_valid_def(call))
        return report(model, HASA_BAD_ARGUMENT);
    if (ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    model->reserved = 0;
    Pending *pending = new_pending(entity, call);
    pending->situation = *latest_situation(entity);
    pending->state_set = entity->morph && entity->morph->state_set;
    if (!type_has_state(call->name, pending->situation.state))
        pending->situation.state = call->value && call->detail ? call->detail : type_spec(call->name)->states[0];
    for (int i = 1; i <= CONDITION_COUNT; i++)
        if (!type_has_condition(call->name, (HasaCondition)i))
            pending->situation.grants[i] = 0;
    entity->morph = pending;
    return submit(model, pending);
}

/* Whether a call that makes entities gets as far as placing them. A failure is reported. */
static HasaResult begin_birth(Model *model, const Call *call)
{
    /* With two mistakes in one call, either may be reported. */
    bool barred = model->closing || model->fixed;
    bool uses_def = call->op < OP_NEW_MANY || (call->op == OP_NEW_MANY && call->count);
    bool fails_otherwise = peek(model).kind == FACT_ERROR && peek(model).value != HASA_BAD_ARGUMENT;
    if (uses_def && !is_valid_def(call) && !fails_otherwise)
        return report(model, HASA_BAD_ARGUMENT);
    if (barred)
        return report(model, HASA_BAD_CALL);
    bool has_room =
        call->op < OP_NEW_MANY && model->reserved && model->reserved_type == call->name && !model->callbacks;
    model->reserved = has_room ? model->reserved - 1 : 0;
    return !has_room && ran_out_of_memory(model) ? HASA_NO_MEMORY : HASA_OK;
}

static Entity *make(Model *model, const Request *request)
{
    Entity *original = entity_of(model, request->target);
    bool clones = request->call.op == OP_CLONE;
    if ((clones && !(original && original->alive)) || begin_birth(model, &request->call) != HASA_OK)
        return NULL;
    return clones ? clone_family(model, original) : manufacture(model, &request->call);
}

static HasaResult make_many(Model *model, const Call *call)
{
    HasaResult result = begin_birth(model, call);
    return result == HASA_OK ? manufacture_many(model, call) : result;
}

static HasaResult write_values(Model *model, Entity *entity, const Call *call)
{
    int position = part_position(entity->type, call->name);
    entity->mark = model->world.tally = call->value;
    if (position != NO_POSITION)
        entity->parts[position].value = call->value;
    return HASA_OK;
}

static HasaResult change_entity(Model *model, Entity *entity, const Request *request)
{
    const Call *call = &request->call;
    bool alive = entity && entity->alive && (!(entity->stays && model->closing) || call->op == OP_WRITE),
         builds = call->op == OP_PLUG || call->op == OP_MORPH;
    if (alive && ((builds && model->closing) || (model->fixed && call->op != OP_WRITE)))
        return report(model, HASA_BAD_CALL);
    if (!alive)
        return HASA_STALE;
    note_lapses(model, entity);
    switch (call->op) {
    case OP_DESTROY:
        enter(model);
        doom(model, entity);
        leave(model);
        return HASA_OK;
    case OP_SET_STATE:
        return set_state(model, entity, call->name);
    case OP_RESTART:
        entity->restarting = entity->restarting || !entity->morph;
        return follow_change(model, entity, true);
    case OP_SET_ENABLED:
        return set_enabled(model, entity, call->name, call->detail);
    case OP_GRANT:
    case OP_REVOKE:
        return grant(model, entity, call->name, call->op == OP_GRANT);
    case OP_SET_ASLEEP:
        touch(model, entity);
        entity->asleep = call->detail;
        return HASA_OK;
    case OP_SET_PARENT:
        return set_parent(model, entity, entity_of(model, request->other));
    case OP_RELATE:
        return relate(model, entity, call->name, entity_of(model, request->other));
    case OP_ADOPT:
        return adopt(model, entity, request->scene);
    case OP_MORPH:
        return morph(model, entity, call);
    case OP_WRITE:
        return write_values(model, entity, call);
    default:
        return plug(model, entity, call);
    }
}

void run_tick(Model *model, Entity *entity, int position, int amount)
{
    run_callback(model, ON_TICK, entity, position, entity->parts[position].component, amount);
}

static int call_method(Model *model, Entity *entity, const Call *call)
{
    bool asking = call->op >= OP_TOTAL, any = call->op != OP_ASK_AT && call->op != OP_TICK_AT;
    int answer = asking ? -1 : 0, total = 0;
    enter(model);
    for (int i = 0; entity && i < part_count(entity->type); i++) {
        Trait component = entity->parts[i].component;
        if (!is_active(entity, i) || !component_fits(component, asking ? ASKING : TICKING) ||
            (!any && spec_of(entity, i)->name != call->name))
            continue;
        if (asking) {
            answer = total += entity->parts[i].value;
            run_callback(model, ON_ASK, entity, i, component == DERIVED ? BASE : component, 0);
            if (call->op != OP_TOTAL)
                break;
        } else {
            run_tick(model, entity, i, call->value);
        }
    }
    leave(model);
    return answer;
}

static HasaResult reserve(Model *model, const Call *call)
{
    if (model->fixed)
        return report(model, HASA_BAD_CALL);
    if (!type_spec(call->name))
        return report(model, HASA_BAD_ARGUMENT);
    if (ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    model->reserved_type = call->name;
    model->reserved = has_containers(call->name) ? 0 : call->value;
    return HASA_OK;
}

static HasaResult end_scope(Model *model)
{
    if (!model->scopes)
        return report(model, HASA_BAD_CALL);
    model->scopes--;
    leave(model);
    return HASA_OK;
}

static int64_t perform(Model *model, const Request *request)
{
    const Call *call = &request->call;
    switch (call->op) {
    case OP_TICK:
    case OP_TICK_AT:
    case OP_TOTAL:
    case OP_ASK:
    case OP_ASK_AT:
        return call_method(model, entity_of(model, request->target), call);
    case OP_TICK_ALL:
        check_tick_all(model, call->value);
        return 0;
    case OP_AGE_ALL:
        check_age_all(model, call->value);
        return 0;
    case OP_NEW_MANY:
        return make_many(model, call);
    case OP_OPEN:
        return begin_birth(model, call) == HASA_OK ? open_room(model, call) : 0;
    case OP_CLOSE:
        return model->fixed ? report(model, HASA_BAD_CALL) : close_scene(model, request->scene);
    case OP_STUFF:
        return check_stuffing(model, request);
    case OP_EMIT:
    case OP_FRAME:
    case OP_CONFIRM:
    case OP_SHOW:
        return check_event_call(model, request);
    case OP_LOOP:
        check_loop(model, request);
        return 0;
    case OP_PARENTS_FIRST:
        check_parents_first(model, request);
        return 0;
    case OP_DEFER_BEGIN:
        model->scopes++;
        enter(model);
        return HASA_OK;
    case OP_DEFER_END:
        return end_scope(model);
    case OP_RESERVE:
        return reserve(model, call);
    case OP_COMPACT:
        return model->depth ? report(model, HASA_BAD_CALL) : compact_world(model);
    case OP_TAKE:
        return model->depth ? report(model, HASA_BAD_CALL) : take_snapshot(model, call->detail == TAKE_AS_SAVE);
    case OP_RESTORE:
        return model->depth ? report(model, HASA_BAD_CALL) : restore_snapshot(model);
    case OP_CLEAR:
    case OP_FREE:
        return model->callbacks ? report(model, HASA_BAD_CALL) : clear_world(model);
    default:
        return change_entity(model, entity_of(model, request->target), request);
    }
}

void model_call(Model *model, const Request *request)
{
    if (request->call.op == OP_NEW || request->call.op == OP_NEW_BY_TYPE || request->call.op == OP_CLONE)
        expect_entity(model, FACT_RESULT, NULL, 0, make(model, request));
    else
        expect(model, FACT_RESULT, NULL, 0, perform(model, request));
}
