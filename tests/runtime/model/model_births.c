/* Factories, clones and the opening of scenes. */
#include "model.h"

#include <stdlib.h>

static Entity *place_family(Model *model, HasaType type, int mark, int value)
{
    Entity *entity = place(model, type, mark ? mark : type_spec(type)->mark, value);
    place_missing_children(model, entity);
    return entity;
}

static Entity *place_from_call(Model *model, const Call *call)
{
    bool has_def = call->op != OP_NEW_BY_TYPE && call->value;
    Entity *entity = place_family(model, call->name, call->value, has_def ? call->value : 0);
    if (has_def && call->detail)
        entity->situation.state = call->detail;
    join_scene(model, entity, model->gathering);
    return entity;
}

/* Whatever the reason of the hook that calls it, a birth is an event of the game. The caller has entered the world. */
static HasaResult give_birth(Model *model, Entity *head, Entity *first)
{
    HasaReason outer = model->reason;
    model->reason = HASA_REASON_PLAY;
    HasaResult result = bring_to_life(model, head, first);
    model->reason = outer;
    return result;
}

static HasaResult give_birth_to_batch(Model *model, Entity *first)
{
    enter(model);
    HasaResult result = give_birth(model, NULL, first);
    leave(model);
    return result;
}

Entity *manufacture(Model *model, const Call *call)
{
    Entity *entity = place_from_call(model, call);
    enter(model);
    HasaResult result = give_birth(model, entity, entity + 1);
    if (model->depth == 1)
        entity->listed = true;
    else if (entity->alive)
        wait_to_settle(model, entity);
    leave(model);
    return result == HASA_OK ? entity : NULL;
}

HasaResult manufacture_many(Model *model, const Call *call)
{
    Entity *first = &model->entities[model->count];
    for (uint32_t i = 0; i < call->count; i++)
        expect(model, FACT_BORN, place_from_call(model, call), 0, 0);
    return give_birth_to_batch(model, first);
}

/* Clones */

typedef struct Twins {
    Entity **originals; /* the copies lie from `first` on, in the same order */
    Entity *first;
    size_t count;
} Twins;

/* The entity itself, if it is not of the family. */
static Entity *twin_of(const Twins *twins, Entity *entity)
{
    for (size_t i = 0; i < twins->count; i++)
        if (twins->originals[i] == entity)
            return &twins->first[i];
    return entity;
}

static Entity *place_copies(Model *model, Twins *twins, Entity *original)
{
    Entity *copy = place(model, original->type, original->mark, 0);
    twins->originals[twins->count++] = original;
    expect(model, FACT_BORN, copy, 0, 0);
    copy->situation = original->situation;
    copy->asleep = original->asleep;
    for (int i = 0; i < part_count(original->type); i++) {
        const Part *part = &original->parts[i];
        copy->parts[i] = (Part){
            .component = part->component, .value = part->value, .contents = part->contents, .enabled = part->enabled};
    }
    for (Entity *child = original->eldest; child; child = child->younger)
        if (child->alive)
            attach(model, place_copies(model, twins, child), copy, child->child_name);
    return copy;
}

static void redirect(Contents *contents, const Twins *twins)
{
    contents->pal = twin_of(twins, contents->pal);
    contents->summoned = twin_of(twins, contents->summoned);
    for (size_t i = 0; i < contents->threat_count; i++)
        contents->threats[i].key = twin_of(twins, contents->threats[i].key);
    contents->cache = DEFAULT_CACHE;
}

static void bind_copy(Model *model, Entity *source, int relation, Entity *target)
{
    if (can_be_source(source->type, (HasaRelation)relation) && can_be_target(latest_type(target)))
        set_target(model, source, relation, target);
}

static void copy_relation(Model *model, const Twins *twins, Entity *original, int relation)
{
    Entity *copy = twin_of(twins, original), *target = original->bonds[relation].target;
    if (target && twin_of(twins, target) == target)
        bind_copy(model, copy, relation, target);
    for (Entity *source = next_source(model, original, relation, 0); source;
         source = next_source(model, original, relation, source->bonds[relation].since))
        if (twin_of(twins, source) != source)
            bind_copy(model, twin_of(twins, source), relation, copy);
}

Entity *clone_family(Model *model, Entity *original)
{
    Twins twins = {allocate_array(model->count, sizeof(Entity *)), &model->entities[model->count], 0};
    Entity *copy = place_copies(model, &twins, original);
    for (size_t i = 0; i < twins.count; i++) {
        for (Part *part = copy[i].parts; part != copy[i].parts + MAX_PARTS; part++)
            if (part->contents)
                redirect(edit_contents(model, &part->contents), &twins);
        for (int relation = 1; relation <= RELATION_COUNT; relation++)
            copy_relation(model, &twins, twins.originals[i], relation);
    }
    free((void *)twins.originals);
    if (original->parent)
        attach(model, copy, original->parent, 0);
    else
        join_scene(model, copy, original->scene ? original->scene : model->gathering);
    return give_birth_to_batch(model, copy) == HASA_OK ? copy : NULL;
}

/* Scenes */

uint32_t open_room(Model *model, const Call *call)
{
    uint32_t scene = ++model->world.scene_count, outer = model->gathering;
    Entity *a = place_family(model, call->name, 0, 0), *b = place_family(model, call->detail, 0, 0);
    expect(model, FACT_BORN, a, 0, 0);
    expect(model, FACT_BORN, b, 0, 0);
    model->world.scenes[scene] = (Room){true, a};
    join_scene(model, a, scene);
    if (call->value & SCENE_CHILD)
        attach(model, b, a, 0);
    else
        join_scene(model, b, scene);
    set_target(model, b, TOY_RELATION_HUNTS, call->value & SCENE_HUNTER ? a : NULL);
    set_target(model, b, TOY_RELATION_RIDES, call->value & SCENE_RIDER ? a : NULL);
    model->gathering = scene;
    enter(model);
    HasaResult result = give_birth(model, NULL, a);
    if (result != HASA_OK)
        close_scene(model, scene);
    leave(model);
    model->gathering = outer;
    return result == HASA_OK ? scene : 0;
}
