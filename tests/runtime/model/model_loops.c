/* Rules 8 and 9. The trace gives the order. Each visit must be due at its moment, and an entity that nothing has
 * touched must get all its visits, once each, with its parts in order. */
#include "model.h"

#include <stdlib.h>

typedef struct Progress {
    unsigned visited; /* a bit for each position */
} Progress;

typedef struct Walk {
    Loop loop;
    HasaType type;
    Trait trait;
    Time start;
    size_t count; /* of the entities that there were at the start */
    Progress *progress;
} Walk;

static Walk start_walk(const Model *model, Loop loop, uint16_t detail)
{
    return (Walk){loop,       detail,       (Trait)detail,
                  model->now, model->count, allocate_array(model->count, sizeof(Progress))};
}

static int first_active(const Entity *entity, Trait trait)
{
    for (int i = 0; i < part_count(entity->type); i++)
        if (is_active(entity, i) && component_fits(entity->parts[i].component, trait))
            return i;
    return NO_POSITION;
}

static bool has_active(const Entity *entity, Trait trait)
{
    return first_active(entity, trait) != NO_POSITION;
}

/* `position` is 0 in a loop that visits whole entities. */
static bool is_due(const Walk *walk, const Entity *entity, int position)
{
    if (!entity->alive || !entity->listed)
        return false;
    if (walk->loop == LOOP_ALL || walk->loop == LOOP_TYPE)
        return position == 0 && (walk->loop == LOOP_ALL || entity->type == walk->type);
    if (entity->asleep)
        return false;
    if (walk->loop == LOOP_COMPONENT)
        return position >= 0 && component_fits(entity->parts[position].component, walk->trait) &&
               is_active(entity, position);
    if (walk->loop == LOOP_BARE)
        return position == 0 && has_active(entity, PLAIN) && !has_active(entity, TAG);
    if (walk->loop == LOOP_PAIRS)
        return position == 0 && has_active(entity, BASE) && has_active(entity, LINKER);
    return position == 0 && has_active(entity, TICKING) && !has_active(entity, ASKING);
}

static void note_visit(const Model *model, Walk *walk, const Entity *entity, int position)
{
    if (!entity || !is_due(walk, entity, position))
        disagree("a loop or _all call reached what it should not", entity ? entity->id : 0);
    size_t index = (size_t)(entity - model->entities);
    if (index >= walk->count)
        return;
    Progress *progress = &walk->progress[index];
    bool strict = entity->touched <= walk->start || walk->trait == TICKING;
    if (strict && progress->visited >> position)
        disagree("a loop or _all call repeated a visit, or took parts out of order", entity->id);
    progress->visited |= 1U << position;
}

void note_lapses(Model *model, Entity *entity)
{
    for (int i = 0; i < part_count(entity->type); i++)
        if (entity->asleep || !is_active(entity, i))
            entity->parts[i].lapsed = ++model->now;
}

/* An `_all` call owes a visit to every part that was active throughout, whatever else its entity went through. */
static void check_nothing_skipped(const Model *model, const Walk *walk)
{
    for (size_t i = 0; i < walk->count; i++) {
        const Entity *entity = &model->entities[i];
        for (int position = 0; entity->alive && position < MAX_PARTS; position++) {
            Time disturbed = walk->trait == TICKING ? entity->parts[position].lapsed : entity->touched;
            if (disturbed <= walk->start && is_due(walk, entity, position) &&
                !(walk->progress[i].visited >> position & 1))
                disagree("a loop or _all call skipped what it owes a visit", entity->id);
        }
    }
}

void check_tick_all(Model *model, int amount)
{
    Walk walk = start_walk(model, LOOP_COMPONENT, TICKING);
    enter(model);
    while (peek(model).kind == FACT_TICK) {
        Entity *entity = entity_of(model, peek(model).entity);
        int position = part_position(entity->type, peek(model).name);
        note_visit(model, &walk, entity, position);
        run_tick(model, entity, position, amount);
    }
    check_nothing_skipped(model, &walk);
    free(walk.progress);
    leave(model);
}

static void check_members(Model *model, const Walk *walk, Entity *entity, int position)
{
    check_common(model, entity);
    if (walk->loop == LOOP_COMPONENT)
        check_part(model, entity, position);
    if (walk->loop == LOOP_BARE)
        check_part(model, entity, first_active(entity, PLAIN));
    if (walk->loop == LOOP_PAIRS) {
        check_part(model, entity, first_active(entity, BASE));
        check_part(model, entity, first_active(entity, LINKER));
    }
    for (int i = 0; walk->loop == LOOP_TYPE && i < part_count(entity->type); i++)
        if (!spec_of(entity, i)->slot)
            check_part(model, entity, i);
}

static void check_child_loop(Model *model, const Entity *parent)
{
    Time start = model->now, last = 0;
    for (;;) {
        Entity *child = peek(model).kind == FACT_VISIT ? entity_of(model, peek(model).entity) : NULL;
        if (child && (!child->alive || child->parent != parent || child->attached <= last))
            disagree("a loop over children reached what it should not", child->id);
        for (const Entity *each = parent ? parent->eldest : NULL; each && each != child; each = each->younger)
            if (each->alive && each->attached > last && each->attached <= start)
                disagree("a loop over children skipped an untouched one", each->id);
        if (!child)
            return;
        model->cursor++;
        last = child->attached < start ? child->attached : start;
        if (!follow_body(model))
            return;
    }
}

void check_loop(Model *model, const Request *request)
{
    if (request->call.name == LOOP_CHILDREN) {
        check_child_loop(model, entity_of(model, request->target));
        return;
    }
    Walk walk = start_walk(model, (Loop)request->call.name, request->call.detail);
    if (walk.loop == LOOP_TYPE)
        walk.trait = NOTHING;
    bool going = true;
    while (going && peek(model).kind == FACT_VISIT) {
        Entity *entity = entity_of(model, peek(model).entity);
        int position = entity && walk.loop == LOOP_COMPONENT ? part_position(entity->type, peek(model).name) : 0;
        note_visit(model, &walk, entity, position);
        model->cursor++;
        check_members(model, &walk, entity, position);
        going = follow_body(model);
    }
    if (going)
        check_nothing_skipped(model, &walk);
    free(walk.progress);
}

void check_parents_first(Model *model, const Request *request)
{
    const Entity *root = entity_of(model, request->target);
    bool *seen = allocate_array(model->count, sizeof *seen);
    for (; peek(model).kind == FACT_LISTED; model->cursor++) {
        const Entity *entity = entity_of(model, peek(model).entity);
        if (!entity || !entity->alive || seen[entity - model->entities] ||
            (entity != root && (entity->parent ? !seen[entity->parent - model->entities] : root != NULL)))
            disagree("hasa_parents_first lists an entity out of place", peek(model).entity);
        seen[entity - model->entities] = true;
    }
    for (size_t i = 0; i < model->count; i++)
        if (model->entities[i].alive && !seen[i] && (!root || descends_from(&model->entities[i], root)))
            disagree("hasa_parents_first leaves an entity out", model->entities[i].id);
    free(seen);
}
