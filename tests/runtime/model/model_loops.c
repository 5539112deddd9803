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
        return position == 0 && (walk->loop == LOOP_ALL || base_type(entity->type) == walk->type);
    if (entity->asleep)
        return false;
    if (walk->loop == LOOP_COMPONENT)
        return position >= 0 && component_fits(entity->parts[position].component, walk->trait) &&
               is_active(entity, position);
    if (walk->loop == LOOP_BARE)
        return position == 0 && has_active(entity, PLAIN) && !has_active(entity, TAG);
    if (walk->loop == LOOP_PAIRS)
        return position == 0 && has_active(entity, BASE) && has_active(entity, LINKER);
    if (walk->loop == LOOP_EITHER)
        return position == 0 && (has_active(entity, BASE) || has_active(entity, NEEDY));
    if (walk->loop == LOOP_CALM || walk->loop == LOOP_SPANS)
        return position == 0 && has_active(entity, PLAIN) &&
               (entity->situation.state == TOY_STATE_CALM || entity->situation.state == TOY_STATE_IDLE);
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

/* The model's entities lie in the order of their birth. */
void check_age_all(Model *model, int amount)
{
    enter(model);
    for (Entity *entity = model->entities, *end = entity + model->count; entity != end; entity++)
        for (int i = 0; entity->listed && i < part_count(entity->type); i++)
            if (!entity->asleep && is_active(entity, i) && component_fits(entity->parts[i].component, TICKING))
                run_tick(model, entity, i, amount);
    leave(model);
}

static void check_match(Model *model, Entity *entity, Trait component)
{
    if (has_active(entity, component))
        check_part(model, entity, first_active(entity, component));
    else
        expect(model, FACT_ADDRESS, entity, 0, 0);
}

static void check_members(Model *model, const Walk *walk, Entity *entity, int position)
{
    check_common(model, entity);
    if (walk->loop == LOOP_COMPONENT)
        check_part(model, entity, position);
    if (walk->loop == LOOP_PAIRS || walk->loop == LOOP_EITHER) {
        check_match(model, entity, BASE);
        check_match(model, entity, walk->loop == LOOP_PAIRS ? LINKER : NEEDY);
    }
    if (walk->loop == LOOP_BARE || walk->loop >= LOOP_EITHER)
        check_match(model, entity, PLAIN);
    for (int i = 0; walk->loop == LOOP_TYPE && i < part_count(entity->type); i++)
        if (!spec_of(entity, i)->slot)
            check_part(model, entity, i);
}

/* The first living child, or source of a relation, that was attached after *since. It moves that time on. */
static Entity *next_relative(const Model *model, const Entity *target, int relation, Time *since)
{
    Entity *next = relation ? next_source(model, target, relation, *since) : target->eldest;
    while (!relation && next && !(next->alive && next->attached > *since))
        next = next->younger;
    if (next)
        *since = relation ? next->bonds[relation].since : next->attached;
    return next;
}

static void check_relatives(Model *model, const Entity *target, int relation)
{
    Time start = model->now, since = 0;
    for (Entity *next;
         target && target->alive && (next = next_relative(model, target, relation, &since)) && since <= start;) {
        expect(model, FACT_VISIT, next, 0, 0);
        if (!follow_body(model))
            return;
    }
}

static Entity *check_visit(Model *model, Walk *walk)
{
    Entity *entity = entity_of(model, peek(model).entity);
    int position = entity && walk->loop == LOOP_COMPONENT ? part_position(entity->type, peek(model).name) : 0;
    note_visit(model, walk, entity, position);
    take(model, FACT_VISIT, entity, peek(model).name);
    check_members(model, walk, entity, position);
    return entity;
}

static void check_spans(Model *model, Walk *walk)
{
    enter(model);
    while (peek(model).kind == FACT_SPAN) {
        for (int64_t count = take(model, FACT_SPAN, NULL, 0); count--;) {
            Entity *entity = check_visit(model, walk);
            expect(model, FACT_GRADE, entity, 0, part_grade(spec_of(entity, first_active(entity, PLAIN)), PLAIN));
        }
        model->callbacks++;
        follow_body(model);
        model->callbacks--;
    }
    check_nothing_skipped(model, walk);
    leave(model);
}

static void check_iterator(Model *model, Walk *walk)
{
    while (peek(model).kind == FACT_VISIT) {
        check_visit(model, walk);
        if (!follow_body(model))
            return;
    }
    check_nothing_skipped(model, walk);
}

/* The call follows the families as they were when it began. */
static void check_trees(Model *model)
{
    size_t count = model->count;
    Entity **parents = allocate_array(count, sizeof(Entity *)); /* of those that are still owed a visit */
    for (size_t i = 0; i < count; i++)
        parents[i] = model->entities[i].parent;
    enter(model);
    while (peek(model).kind == FACT_VISIT) {
        Entity *child = entity_of(model, peek(model).entity);
        size_t index = (size_t)(child - model->entities);
        Entity *parent = index < count ? parents[index] : NULL;
        if (!parent || !child->alive || (parent->alive && parents[parent - model->entities]))
            disagree("the loop over trees reached an entity out of turn", child->id);
        parents[index] = NULL;
        model->cursor++;
        check_common(model, child);
        check_address(model, FACT_PARENT, child, 0, &parent->address);
        model->callbacks++;
        follow_body(model);
        model->callbacks--;
    }
    for (size_t i = 0; i < count; i++)
        if (parents[i] && model->entities[i].alive)
            disagree("the loop over trees skipped a child", model->entities[i].id);
    free((void *)parents);
    leave(model);
}

void check_loop(Model *model, const Request *request)
{
    if (request->call.name == LOOP_TREES) {
        if (!ran_out_of_memory(model))
            check_trees(model);
        return;
    }
    if (request->call.name >= LOOP_CHILDREN) {
        check_relatives(model, entity_of(model, request->target), request->call.detail);
        return;
    }
    Walk walk = start_walk(model, (Loop)request->call.name, request->call.detail);
    if (walk.loop == LOOP_TYPE)
        walk.trait = NOTHING;
    (walk.loop == LOOP_SPANS ? check_spans : check_iterator)(model, &walk);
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
