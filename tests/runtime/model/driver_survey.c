/* Asks the accessors everything. The order of the facts is that of model_survey.c. */
#include "driver.h"

#include "core/rows.h"
#include "values/containers.h"

#include <string.h>

enum { SAMPLE = 48 };

static int64_t address_of(const void *pointer)
{
    return (int64_t)(intptr_t)pointer;
}

/* A tag's pointer only tells whether it is there. */
static int64_t pointer_to(Trait component, const void *pointer)
{
    return component_has_value(component) ? address_of(pointer) : pointer != NULL;
}

void record_common(Driver *driver, Id id, const ToyCommon *common, const ToyProps *props)
{
    record(driver, FACT_ADDRESS, id, 0, address_of(common));
    record(driver, FACT_MARK, id, 0, common->mark);
    record(driver, FACT_CODE, id, 0, props->code);
}

void record_part(Driver *driver, Id id, HasaPart name, Trait component, const void *address)
{
    record(driver, FACT_ADDRESS, id, name, pointer_to(component, address));
    if (component_has_value(component))
        record(driver, FACT_VALUE, id, name, *(const int *)address);
    if (component == SACK)
        record_contents(driver, id, address);
    if (component == INK && strcmp(((const ToyInk *)address)->label.chars, text_of_length(DEFAULT_LABEL)) != 0)
        disagree("an Ink has lost its text", id);
    if (component == DERIVED && ((const ToyDerived *)address)->ballast != 0.5)
        disagree("a Derived has lost its last field", id);
}

void record_link(Driver *driver, Id id, HasaPart name, Trait component, const void *address)
{
    if (component == LINKER)
        record(driver, FACT_LINK, id, name, address_of(((const ToyLinker *)address)->peer));
    if (component == NEEDY)
        record(driver, FACT_LINK, id, name, address_of(((const ToyNeedy *)address)->anchor));
}

Trait component_in(const HasaWorld *world, HasaEntity entity, HasaPart name)
{
    Trait component = TAG;
    while (component != NOTHING && !part_at(world, entity, name, component))
        component--;
    return component;
}

/* Each survey tries another component, to keep it cheap. */
static Trait component_to_try(const Driver *driver, Id id)
{
    return (Trait)(BASE + (driver->step + id) % TAG);
}

static void survey_parts(Driver *driver, Id id, const TypeSpec *type)
{
    const HasaWorld *world = driver->world;
    HasaEntity entity = driver->known[id].handle;
    Trait tried = component_to_try(driver, id);
    for (const PartSpec *part = type->parts; part->name; part++) {
        Trait component = part->slot || tried == TAG ? component_in(world, entity, part->name) : part->component;
        const void *address = part_at(world, entity, part->name, component);
        record(driver, FACT_ENABLED, id, part->name, hasa_is_enabled(world, entity, part->name));
        record(driver, FACT_ACTIVE, id, part->name, hasa_is_active(world, entity, part->name));
        record(driver, FACT_COMPONENT, id, part->name, address ? component : NOTHING);
        if (address) {
            record_part(driver, id, part->name, component, address);
            record_link(driver, id, part->name, component, address);
        }
        if (address && (component == PLAIN || component == SACK)) {
            record(driver, FACT_GRADE, id, part->name,
                   component == PLAIN ? toy_plain_props_at(world, entity, part->name)->grade
                                      : toy_sack_props_at(world, entity, part->name)->grade);
        }
    }
    record(driver, FACT_FIRST, id, (uint16_t)tried, pointer_to(tried, first_part(world, entity, tried)));
}

static void survey_family(Driver *driver, Id id)
{
    HasaEntity entity = driver->known[id].handle;
    record(driver, FACT_PARENT, id, 0, meet(driver, hasa_parent(driver->world, entity)));
    for (int name = 1; name <= CHILD_COUNT; name++)
        record(driver, FACT_CHILD, id, (HasaChild)name,
               meet(driver, hasa_child(driver->world, entity, (HasaChild)name)));
    for (HasaChildIter it = hasa_child_iter(driver->world, entity); hasa_child_next(&it);)
        record(driver, FACT_CHILD, id, 0, meet(driver, it.entity));
    record(driver, FACT_CHILD, id, 0, 0);
}

static void survey_relations(Driver *driver, Id id)
{
    HasaEntity entity = driver->known[id].handle;
    for (int number = 1; number <= RELATION_COUNT; number++) {
        HasaRelation relation = (HasaRelation)number;
        record(driver, FACT_TARGET, id, relation, meet(driver, hasa_target(driver->world, entity, relation)));
        for (HasaSourceIter it = hasa_source_iter(driver->world, entity, relation); hasa_source_next(&it);)
            record(driver, FACT_SOURCE, id, relation, meet(driver, it.entity));
        record(driver, FACT_SOURCE, id, relation, 0);
    }
    uint32_t scene = driver->scene_count, number = hasa_scene_of(driver->world, entity).number;
    while (scene && driver->scenes[scene].number != number)
        scene--;
    record(driver, FACT_SCENE, id, 0, scene || !number ? (int64_t)scene : -1);
}

static void survey_scene(Driver *driver, uint32_t scene)
{
    HasaEntity first = hasa_scene_find(driver->world, driver->scenes[scene], "a");
    record(driver, FACT_SCENE, 0, (uint16_t)scene, hasa_scene_is_open(driver->world, driver->scenes[scene]));
    record(driver, FACT_REFERENCE, 0, 0, meet(driver, first));
}

static bool answers_anything(const Driver *driver, Id id)
{
    const HasaWorld *world = driver->world;
    HasaEntity entity = driver->known[id].handle;
    HasaPart part = (HasaPart)(1 + driver->step % PART_COUNT);
    return hasa_type(world, entity) || hasa_state(world, entity) || toy_common(world, entity) ||
           toy_props(world, entity) || hasa_is_asleep(world, entity) || hasa_is_enabled(world, entity, part) ||
           hasa_is_active(world, entity, part) || hasa_has_condition(world, entity, TOY_CONDITION_WET) ||
           first_part(world, entity, component_to_try(driver, id)) || part_at(world, entity, TOY_PART_ANCHOR, PLAIN) ||
           !hasa_is_null(hasa_parent(world, entity)) || !hasa_is_null(hasa_child(world, entity, TOY_CHILD_LEFT));
}

void survey_entity(Driver *driver, Id id)
{
    const HasaWorld *world = driver->world;
    HasaEntity entity = driver->known[id].handle;
    const TypeSpec *type = type_spec(hasa_type(world, entity));
    record(driver, FACT_SURVEY, id, 0, 0);
    record(driver, FACT_ALIVE, id, 0, hasa_alive(world, entity));
    record(driver, FACT_READABLE, id, 0, answers_anything(driver, id));
    if (!type)
        return;
    record(driver, FACT_TYPE, id, 0, hasa_type(world, entity));
    record(driver, FACT_STATE, id, 0, hasa_state(world, entity));
    record(driver, FACT_ASLEEP, id, 0, hasa_is_asleep(world, entity));
    record(driver, FACT_CONDITIONS, id, 0,
           hasa_has_condition(world, entity, 1) + 2 * hasa_has_condition(world, entity, 2));
    record_common(driver, id, toy_common(world, entity), toy_props(world, entity));
    survey_parts(driver, id, type);
    survey_family(driver, id);
    survey_relations(driver, id);
    /* Whether it can stay through a restore depends on its row, which no public call tells. */
    record(driver, FACT_ROW, id, 0, hasa_row_number(hasa_row_of_index(world, hasa_index(entity))));
}

/* Freeing the world would hide such a leak. The driver assigns to no container, so nothing should ever be lost. */
static void check_no_container_leaked(Driver *driver)
{
    size_t bytes = driver->bytes;
    hasa_free_lost_contents(driver->world);
    if (driver->bytes != bytes)
        disagree("the memory of a text, buffer or map belongs to no field", 0);
}

/* Of a large population, each step takes another sample. One handle of any age is always among them. */
void survey_world(Driver *driver, bool thoroughly)
{
    size_t stride = thoroughly ? 1 : 1 + driver->living_count / SAMPLE;
    for (size_t i = driver->step % stride; i < driver->living_count;) {
        survey_entity(driver, driver->living[i]);
        if (hasa_alive(driver->world, driver->known[driver->living[i]].handle))
            i += stride;
        else
            driver->living[i] = driver->living[--driver->living_count];
    }
    if (driver->count)
        survey_entity(driver, 1 + driver->step * 7919 % driver->count);
    if (answers_anything(driver, 0))
        disagree("an accessor answers for the null handle", 0);
    record(driver, FACT_SURVEY, 0, 0, 0);
    for (int type = 0; type <= TYPE_COUNT + 1; type++)
        record(driver, FACT_COUNT, 0, (HasaType)type, (int64_t)hasa_count(driver->world, (HasaType)type));
    record(driver, FACT_TALLY, 0, 0, toy_globals(driver->world)->tally);
    record_contents(driver, 0, NULL);
    survey_scene(driver, driver->step % (driver->scene_count + 1));
    if (!driver->scopes && driver->step % 8 == 0)
        check_no_container_leaked(driver);
    if (!driver->scopes && stride == 1)
        record(driver, FACT_HASH, 0, 0, (int64_t)(hasa_world_hash(driver->world) >> 1));
}
