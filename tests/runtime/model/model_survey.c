/* What the accessors must answer. The order of the facts is that of driver_survey.c. */
#include "model.h"

void check_address(Model *model, FactKind kind, Entity *entity, uint16_t name, int64_t *address)
{
    if (!*address)
        *address = peek(model).value ? peek(model).value : -1;
    expect(model, kind, entity, name, *address);
}

static void check_pointer(Model *model, FactKind kind, Entity *entity, uint16_t name, Part *part)
{
    if (part && component_has_value(part->component))
        check_address(model, kind, entity, name, &part->address);
    else
        expect(model, kind, entity, name, part != NULL);
}

void check_common(Model *model, Entity *entity)
{
    check_address(model, FACT_ADDRESS, entity, 0, &entity->address);
    expect(model, FACT_MARK, entity, 0, entity->mark);
    expect(model, FACT_CODE, entity, 0, type_spec(entity->type)->code);
}

void check_part(Model *model, Entity *entity, int position)
{
    Part *part = &entity->parts[position];
    HasaPart name = spec_of(entity, position)->name;
    check_pointer(model, FACT_ADDRESS, entity, name, part);
    if (component_has_value(part->component))
        expect(model, FACT_VALUE, entity, name, part->value);
    if (part->component == SACK)
        check_contents(model, entity, part->contents);
}

void check_link(Model *model, Entity *entity, int position)
{
    Trait component = entity->parts[position].component;
    if (!component_link(component))
        return;
    int target = link_target(entity->type, position, component);
    bool fits = target >= 0 && component_fits(entity->parts[target].component, component_link(component));
    check_pointer(model, FACT_LINK, entity, spec_of(entity, position)->name, fits ? &entity->parts[target] : NULL);
}

static bool is_readable(const Model *model, const Entity *entity)
{
    for (const Departure *departure = model->departure; departure; departure = departure->outer)
        if (descends_from(departure->entity, entity))
            return true;
    return entity->alive;
}

static bool is_enabled(const Entity *entity, int position)
{
    const Pending *morph = entity->morph;
    int later = morph ? part_position(morph->call.name, spec_of(entity, position)->name) : NO_POSITION;
    return later != NO_POSITION && morph->enabled_set[later] ? morph->enabled[later] : entity->parts[position].enabled;
}

static void check_parts(Model *model, Entity *entity)
{
    for (int i = 0; i < part_count(entity->type); i++) {
        HasaPart name = spec_of(entity, i)->name;
        expect(model, FACT_ENABLED, entity, name, is_enabled(entity, i));
        expect(model, FACT_ACTIVE, entity, name, is_active(entity, i));
        expect(model, FACT_COMPONENT, entity, name, entity->parts[i].component);
        if (entity->parts[i].component) {
            check_part(model, entity, i);
            check_link(model, entity, i);
        }
        if (entity->parts[i].component == PLAIN || entity->parts[i].component == SACK)
            expect(model, FACT_GRADE, entity, name, part_grade(spec_of(entity, i), entity->parts[i].component));
    }
    Trait asked = (Trait)peek(model).name;
    Part *first = NULL;
    for (int i = part_count(entity->type) - 1; i >= 0; i--)
        if (component_fits(entity->parts[i].component, asked))
            first = &entity->parts[i];
    check_pointer(model, FACT_FIRST, entity, (uint16_t)asked, first);
}

static void check_family(Model *model, Entity *entity)
{
    expect_entity(model, FACT_PARENT, entity, 0, entity->parent);
    for (int name = 1; name <= CHILD_COUNT; name++)
        expect_entity(model, FACT_CHILD, entity, (HasaChild)name, declared_child(entity, (HasaChild)name));
    for (Entity *child = entity->eldest; child; child = child->younger)
        if (child->alive)
            expect_entity(model, FACT_CHILD, entity, 0, child);
    expect_entity(model, FACT_CHILD, entity, 0, NULL);
}

static void check_relations(Model *model, Entity *entity)
{
    for (int relation = 1; relation <= RELATION_COUNT; relation++) {
        expect_entity(model, FACT_TARGET, entity, (HasaRelation)relation, entity->bonds[relation].target);
        Entity *source = NULL;
        do {
            source = next_source(model, entity, relation, source ? source->bonds[relation].since : 0);
            expect_entity(model, FACT_SOURCE, entity, (HasaRelation)relation, source);
        } while (source);
    }
    expect(model, FACT_SCENE, entity, 0, entity->alive ? scene_of(entity) : 0);
}

static void check_scene(Model *model)
{
    uint16_t scene = peek(model).name;
    const Room *room = &model->world.scenes[scene <= MAX_SCENES ? scene : 0];
    expect(model, FACT_SCENE, NULL, scene, room->open);
    expect_entity(model, FACT_REFERENCE, NULL, 0, room->open && room->first->alive ? room->first : NULL);
}

static void check_entity(Model *model, Entity *entity)
{
    expect(model, FACT_ALIVE, entity, 0, entity->alive);
    expect(model, FACT_READABLE, entity, 0, is_readable(model, entity));
    if (!is_readable(model, entity))
        return;
    const Pending *morph = entity->morph;
    Situation latest = situation_of(entity, morph ? morph->situation : entity->situation);
    if (!type_has_condition(latest_type(entity), TOY_CONDITION_WET))
        latest.grants[TOY_CONDITION_WET] = 0;
    expect(model, FACT_TYPE, entity, 0, entity->type);
    expect(model, FACT_STATE, entity, 0, morph && morph->state_set ? latest.state : entity->situation.state);
    expect(model, FACT_ASLEEP, entity, 0, entity->asleep);
    expect(model, FACT_CONDITIONS, entity, 0, (latest.grants[1] ? 1 : 0) + (latest.grants[2] ? 2 : 0));
    check_common(model, entity);
    check_parts(model, entity);
    check_family(model, entity);
    check_relations(model, entity);
    entity->row = take(model, FACT_ROW, entity, 0);
}

static void check_world(Model *model)
{
    int64_t counts[TYPE_COUNT + 2] = {0};
    for (size_t i = 0; i < model->count; i++) {
        counts[0] += model->entities[i].alive;
        counts[model->entities[i].type] += model->entities[i].alive;
        if (type_spec(model->entities[i].type)->base)
            counts[base_type(model->entities[i].type)] += model->entities[i].alive;
    }
    for (int type = 0; type <= TYPE_COUNT + 1; type++)
        expect(model, FACT_COUNT, NULL, (HasaType)type, counts[type]);
    expect(model, FACT_TALLY, NULL, 0, model->world.tally);
    check_contents(model, NULL, model->world.contents);
    check_scene(model);
    if (peek(model).kind == FACT_HASH)
        check_hash(model);
}

void check_survey(Model *model)
{
    Entity *entity = entity_of(model, peek(model).entity);
    model->cursor++;
    if (entity)
        check_entity(model, entity);
    else
        check_world(model);
}
