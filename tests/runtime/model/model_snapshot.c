/* Snapshots, as copies of the array, and hashes: the runtime's must change exactly when the model's own does. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

static uint64_t mix(uint64_t hash, int64_t value)
{
    hash = (hash + (uint64_t)value + 1) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

static uint64_t mix_reference(uint64_t hash, const Model *model, const Entity *entity)
{
    return mix(hash, entity ? entity - model->entities : -1);
}

static uint64_t mix_contents(uint64_t hash, const Model *model, const Contents *contents)
{
    contents = contents_of(contents);
    hash = mix(mix(hash, contents->label), (int64_t)contents->stack_count);
    for (size_t i = 0; i < contents->stack_count; i++)
        hash = mix(hash, contents->stack[i]);
    for (size_t i = 0; i < contents->threat_count; i++)
        hash += mix_reference(mix(0, contents->threats[i].value), model, contents->threats[i].key);
    hash = mix(mix(mix(mix(hash, contents->summons), contents->effect), contents->weapon), abs(contents->note));
    return mix_reference(mix_reference(hash, model, contents->summoned), model, contents->pal);
}

static uint64_t mix_relations(uint64_t hash, const Model *model, const Entity *entity)
{
    for (int relation = 1; relation <= RELATION_COUNT; relation++) {
        const Bond *bond = &entity->bonds[relation];
        hash = mix_reference(hash, model, bond->target);
        hash =
            mix_reference(hash, model, bond->target ? next_source(model, bond->target, relation, bond->since) : NULL);
    }
    int64_t elders = 0;
    for (const Entity *other = model->entities; entity->scene && other != model->entities + model->count; other++)
        elders += other->alive && other->scene == entity->scene && other->joined < entity->joined;
    return mix(mix(hash, entity->scene), elders);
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
        hash = mix_contents(hash, model, part->contents);
    }
    for (const Entity *child = entity->eldest; child; child = child->younger)
        hash = mix(hash, child - model->entities);
    return mix_relations(mix(hash, -2), model, entity);
}

void check_hash(Model *model)
{
    Hashes last = model->hashes, now = {take(model, FACT_HASH, NULL, 0), mix(0, model->world.tally)};
    now.model = mix_contents(now.model, model, model->world.contents);
    for (uint32_t scene = 1; scene <= model->world.scene_count; scene++)
        now.model = mix(now.model, model->world.scenes[scene].open);
    for (size_t i = 0; i < model->count; i++)
        if (model->entities[i].alive)
            now.model = mix_entity(now.model, model, &model->entities[i]);
    if (last.model && last.model == now.model && last.runtime != now.runtime)
        disagree("equal worlds have different hashes", 0);
    if (last.model && last.model != now.model && last.runtime == now.runtime)
        disagree("hasa_world_hash does not show a change", 0);
    model->hashes = now;
}

HasaResult take_snapshot(Model *model, bool is_save)
{
    if (ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    free(model->snapshot.entities);
    model->snapshot =
        (Copy){allocate_array(model->count, sizeof(Entity)), model->count, model->world, is_save, model->hashes};
    memcpy(model->snapshot.entities, model->entities, model->count * sizeof(Entity));
    return HASA_OK;
}

/* Without one that could have containers, staying makes no difference, and the runtime lets all entities leave. */
static bool could_any_notice_staying(const Model *model)
{
    for (const Entity *entity = model->entities; entity != model->entities + model->count; entity++)
        for (int i = 0; entity->alive && i < part_count(entity->type); i++)
            if (has_containers(entity->type) || spec_of(entity, i)->slot == TICKING)
                return true;
    return false;
}

static bool can_stay(const Model *model, const Entity *now)
{
    size_t index = (size_t)(now - model->entities);
    const Entity *then = index < model->snapshot.count ? &model->snapshot.entities[index] : NULL;
    if (!then || !then->alive || !now->alive || then->type != now->type || then->row != now->row ||
        then->parent != now->parent)
        return false;
    for (int i = 0; i < part_count(now->type); i++) {
        Trait component = now->parts[i].component;
        if (component != then->parts[i].component || contents_of(now->parts[i].contents)->note < 0 ||
            (component_has_hook(component, ON_DESTROY) && !component_has_hook(component, ON_RESTORE)))
            return false;
    }
    return !now->parent || can_stay(model, now->parent);
}

static void deactivate_what_will_not_be_active(Model *model, Entity *entity)
{
    for (int i = entity->stays ? part_count(entity->type) : 0; i--;)
        if (!model->snapshot.entities[entity - model->entities].parts[i].activated)
            deactivate(model, entity, i);
}

/* Strings become the world's own. Local fields stay as they are in `staying`, or else start afresh. */
static void restore_part(Model *model, Part *part, const Part *staying)
{
    *part = (Part){
        .component = part->component, .value = part->value, .contents = part->contents, .enabled = part->enabled};
    if (part->component == SACK) {
        Contents *contents = edit_contents(model, &part->contents);
        contents->note = abs(contents->note);
        contents->cache = staying ? contents_of(staying->contents)->cache : DEFAULT_CACHE;
    }
    if (staying) {
        part->address = staying->address;
        part->created = staying->created;
        part->activated = staying->activated;
    }
}

/* Leaves each entity that does not stay as a factory's is before its hooks run. */
static void put_contents(Model *model)
{
    const Copy *copy = &model->snapshot;
    memset((void *)model->by_id, 0, (model->capacity + 1) * sizeof(Entity *));
    model->count = copy->count;
    model->world = copy->world;
    model->hashes = copy->hashes;
    model->reserved = 0;
    for (size_t i = 0; i < copy->count; i++) {
        Entity *entity = &model->entities[i], former = *entity;
        *entity = copy->entities[i];
        if (entity->id)
            model->by_id[entity->id] = entity;
        entity->address = former.stays ? former.address : 0;
        entity->stayed = former.stays;
        for (int position = 0; position < MAX_PARTS; position++)
            restore_part(model, &entity->parts[position], former.stays ? &former.parts[position] : NULL);
    }
}

/* A turn that the trace asks for must run a hook. */
static void expect_progress(const Model *model, size_t cursor)
{
    if (model->cursor == cursor)
        disagree("a restore ran a hook twice, or one that was not due", peek(model).entity);
}

static bool create_or_restore(Model *model, Entity *entity)
{
    bool stayed = entity->stayed;
    entity->stayed = false;
    for (int i = 0; stayed && entity->alive && i < part_count(entity->type); i++)
        run_hook(model, ON_RESTORE, entity, i, 1);
    return !entity->alive || create_parts(model, entity);
}

/* Entities with hooks to run take their turns in the trace's order. The second passes find any that were left out. */
static HasaResult arrive(Model *model)
{
    HasaResult result = HASA_OK;
    while (peek(model).kind == FACT_CREATE || peek(model).kind == FACT_RESTORE) {
        size_t cursor = model->cursor;
        if (!create_or_restore(model, entity_of(model, peek(model).entity)))
            result = report(model, HASA_REFUSED);
        expect_progress(model, cursor);
    }
    for (size_t i = 0; i < model->count; i++)
        create_or_restore(model, &model->entities[i]);
    while (peek(model).kind == FACT_ACTIVATE) {
        size_t cursor = model->cursor;
        activate_parts(model, entity_of(model, peek(model).entity));
        expect_progress(model, cursor);
    }
    for (size_t i = 0; i < model->count; i++)
        activate_parts(model, &model->entities[i]);
    return result;
}

HasaResult restore_snapshot(Model *model)
{
    if (!model->snapshot.entities)
        return report(model, HASA_BAD_ARGUMENT);
    if (ran_out_of_memory(model))
        return HASA_NO_MEMORY;
    HasaReason reason = model->snapshot.is_save ? HASA_REASON_LOAD : HASA_REASON_RESTORE;
    bool any_stay = !model->snapshot.is_save && could_any_notice_staying(model);
    for (size_t i = 0; i < model->count; i++)
        model->entities[i].stays = any_stay && can_stay(model, &model->entities[i]);
    remove_entities(model, reason);
    model->fixed = true;
    model->reason = reason;
    enter(model);
    while (peek(model).kind == FACT_DEACTIVATE) {
        size_t cursor = model->cursor;
        deactivate_what_will_not_be_active(model, entity_of(model, peek(model).entity));
        expect_progress(model, cursor);
    }
    for (size_t i = 0; i < model->count; i++)
        deactivate_what_will_not_be_active(model, &model->entities[i]);
    expect(model, FACT_REPLACED, NULL, 0, 0);
    put_contents(model);
    HasaResult result = arrive(model);
    leave(model);
    model->fixed = false;
    model->reason = HASA_REASON_PLAY;
    return result;
}
