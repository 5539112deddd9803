/* All that the page shows of one entity. States and parts have the keys of docs/model.md, so that `hasa doc` and the
 * inspector draw them with the same code. */
#include "inspector/inspector.h"

#include "scenes/scenes.h"

#include <stdlib.h>

enum { MOST_RELATIVES = 12 }; /* of each kind; the page lists the rest apart */

typedef struct Subject {
    HasaRequest *request;
    HasaJson *json;
    const HasaWorld *world;
    const HasaSchema *schema;
    HasaEntity entity;
    HasaRow row;
    const HasaTypeInfo *type;
    HasaIdTable ids;
} Subject;

static void write_mask(HasaJson *json, const char *key, HasaNames names, const uint16_t *numbers, size_t count,
                       uint64_t mask)
{
    hasa_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        if (mask >> i & 1)
            hasa_json_string(json, NULL, names.items[numbers[i]]);
    hasa_json_close(json, ']');
}

static void write_state_mask(const Subject *subject, const char *key, uint64_t mask)
{
    write_mask(subject->json, key, subject->schema->states, subject->type->states, subject->type->state_count, mask);
}

static void write_condition_mask(const Subject *subject, const char *key, uint64_t mask)
{
    write_mask(subject->json, key, subject->schema->conditions, subject->type->conditions,
               subject->type->condition_count, mask);
}

static void write_switches(const Subject *subject)
{
    HasaJson *json = subject->json;
    const HasaTypeInfo *type = subject->type;
    uint32_t state = hasa_state_position(*hasa_row_entry(subject->world, subject->row));
    write_state_mask(subject, "states", UINT64_MAX);
    write_state_mask(subject, "next", type->transitions ? type->transitions[state] : UINT64_MAX);
    hasa_json_bool(json, "asleep", hasa_is_asleep(subject->world, subject->entity));
    hasa_json_open(json, "conditions", '[');
    for (size_t i = 0; i < type->condition_count; i++) {
        hasa_json_open(json, NULL, '{');
        hasa_json_string(json, "name", hasa_condition_name(subject->world, type->conditions[i]));
        hasa_json_bool(json, "holds", hasa_has_condition(subject->world, subject->entity, type->conditions[i]));
        hasa_json_count(json, "grants", hasa_grants(subject->row)[i]);
        hasa_json_close(json, '}');
    }
    hasa_json_close(json, ']');
}

static void write_part(const Subject *subject, size_t position)
{
    HasaJson *json = subject->json;
    const HasaWorld *world = subject->world;
    const HasaPartInfo *part = &subject->type->parts[position];
    const char *name = hasa_part_name(world, part->name);
    HasaTrait component = hasa_component_of(subject->row, position);
    char why[HASA_REPLY_MESSAGE_SIZE];
    hasa_why_inactive(world, subject->entity, part->name, why, sizeof why);
    hasa_json_open(json, NULL, '{');
    hasa_json_string(json, "name", name);
    hasa_json_string(json, "component", component ? hasa_trait_name(subject->schema, component) : NULL);
    write_state_mask(subject, "active_in", ~part->inactive_in);
    write_condition_mask(subject, "when", part->when);
    write_condition_mask(subject, "when_any", part->when_any);
    write_condition_mask(subject, "unless", part->unless);
    hasa_json_bool(json, "enabled", hasa_is_enabled(world, subject->entity, part->name));
    hasa_json_string(json, "why_inactive", why);
    hasa_inspect_record(subject->request, "props", name, hasa_reflect_part_props(world, subject->entity, part->name));
    hasa_inspect_record(subject->request, "values", name, hasa_reflect_component(world, subject->entity, part->name));
    hasa_json_close(json, '}');
}

static void write_family(const Subject *subject)
{
    size_t count = 0;
    hasa_json_open(subject->json, "ancestors", '[');
    for (HasaEntity parent = hasa_parent(subject->world, subject->entity);
         !hasa_is_null(parent) && count++ < MOST_RELATIVES; parent = hasa_parent(subject->world, parent))
        hasa_inspect_label(subject->request, NULL, &subject->ids, parent);
    hasa_json_close(subject->json, ']');

    count = 0;
    hasa_json_open(subject->json, "children", '[');
    for (HasaChildIter it = hasa_child_iter(subject->world, subject->entity); hasa_child_next(&it);)
        if (count++ < MOST_RELATIVES)
            hasa_inspect_label(subject->request, NULL, &subject->ids, it.entity);
    hasa_json_close(subject->json, ']');
    hasa_json_count(subject->json, "child_count", count);
}

static void write_relation(const Subject *subject, HasaRelation relation)
{
    HasaJson *json = subject->json;
    size_t count = 0;
    hasa_json_open(json, NULL, '{');
    hasa_json_string(json, "name", subject->schema->relations[relation].name);
    hasa_inspect_label(subject->request, "target", &subject->ids,
                       hasa_target(subject->world, subject->entity, relation));
    hasa_json_open(json, "sources", '[');
    for (HasaSourceIter it = hasa_source_iter(subject->world, subject->entity, relation); hasa_source_next(&it);)
        if (count++ < MOST_RELATIVES)
            hasa_inspect_label(subject->request, NULL, &subject->ids, it.entity);
    hasa_json_close(json, ']');
    hasa_json_count(json, "source_count", count);
    hasa_json_close(json, '}');
}

static void write_living(const Subject *subject)
{
    HasaJson *json = subject->json;
    const HasaWorld *world = subject->world;
    hasa_json_string(json, "doc", subject->type->doc);
    hasa_json_string(json, "scene", hasa_scene_name(world, hasa_scene_of(world, subject->entity)));
    write_switches(subject);
    write_family(subject);
    hasa_json_open(json, "relations", '[');
    for (uint32_t relation = 1; relation < subject->schema->relation_count; relation++)
        write_relation(subject, (HasaRelation)relation);
    hasa_json_close(json, ']');
    hasa_inspect_record(subject->request, "common", "common", hasa_reflect_common(world, subject->entity));
    hasa_inspect_record(subject->request, "props", "props",
                        hasa_reflect_props(world, hasa_type(world, subject->entity)));
    hasa_json_open(json, "parts", '[');
    for (size_t part = 0; part < subject->type->part_count; part++)
        write_part(subject, part);
    hasa_json_close(json, ']');
}

/* For an entity that is not alive, the reply has only `entity`, which is null. */
void hasa_route_entity(HasaRequest *request)
{
    const HasaWorld *world = request->inspector->world;
    Subject subject = {.request = request, .json = &request->json, .world = world, .schema = world->head.schema};
    if (!hasa_request_number(request, "entity", &subject.entity.bits))
        return;
    subject.ids = hasa_inspect_ids(request);
    subject.row = hasa_find_living(world, subject.entity);
    hasa_inspect_label(request, "entity", &subject.ids, subject.entity);
    if (subject.row.chunk) {
        subject.type = subject.row.chunk->table->info;
        write_living(&subject);
    }
    free(subject.ids.slots);
}
