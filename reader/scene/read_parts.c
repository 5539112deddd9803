/* An entity's common fields and parts: what is in them, their values and their enabled flags. */
#include "scene/reading.h"

#include "schema/changes.h"
#include "schema/link_rule.h"

#include <string.h>

/* One item of `parts`. */
typedef struct PartNodes {
    const Node *name, *type, *set, *enabled;
    size_t position;
    bool drops_unknown;
} PartNodes;

/* What a part holds */

static bool check_plug(Reading *reading, const Node *node, const Part *slot, const Component *component,
                       const Place *place)
{
    Reader *reader = &reading->reader;
    if (!hasa_slot_accepts(slot, component)) {
        hasa_fault(reader, node->at, place, "cannot hold '%s': it takes what %s %s", component->header.name,
                   slot->slot_interface ? "implements" : "is or extends",
                   slot->slot_interface ? slot->slot_interface->header.name : slot->slot_component->header.name);
        return false;
    }
    const char *problem = hasa_plug_problem(reader->arena, reading->type, slot, component);
    if (problem)
        hasa_fault(reader, node->at, place, "cannot hold '%s': %s", component->header.name, problem);
    return problem == NULL;
}

static void plug(Arena *arena, ScenePart *part, const Component *component)
{
    const Part slot = {.component = part->component, .values = part->record.start};
    const Value *start = component ? hasa_plugged_values(arena, &slot, component) : NULL;
    part->component = component;
    part->record = (SceneRecord){.start = start, .values = start};
}

/* Follows the part's `type`. False if the values that go with it are not to be read. */
static bool read_component(Reading *reading, PartNodes *nodes, const Place *place)
{
    const Node *node = nodes->type;
    const Part *part = &reading->type->parts[nodes->position];
    ScenePart *result = &reading->contents->parts[nodes->position];
    bool is_slot = hasa_part_is_slot(part);
    if (hasa_is_word(node, "none") && !(node->quoted && hasa_find_component(reading->model, "none"))) {
        if (!is_slot)
            hasa_fault(&reading->reader, node->at, place, "is no slot, so it cannot be empty");
        plug(&reading->scratch, result, NULL);
        return is_slot;
    }
    if (result->component && hasa_is_word(node, result->component->header.name))
        return true;
    const Component *component = (const Component *)hasa_read_definition(reading, node, DEFINITION_COMPONENT,
                                                                         KEY_OF("type", place), &nodes->drops_unknown);
    if (!component || component == result->component)
        return component || nodes->drops_unknown;
    if (is_slot) {
        plug(&reading->scratch, result, component);
        return check_plug(reading, node, part, component, place);
    }
    if (!reading->scene->is_save)
        hasa_fault(&reading->reader, node->at, place, "is no slot, so it holds %s and cannot take '%s'",
                   part->component->header.name, node->text);
    return reading->scene->is_save;
}

static void read_nodes(Reading *reading, const Node *node, const Component *component, const Place *place,
                       PartNodes *nodes)
{
    if (node->kind == NODE_SCALAR) {
        nodes->type = node;
        return;
    }
    const Key keys[] = {{"type", &nodes->type}, {"set", &nodes->set}, {"enabled", &nodes->enabled}};
    Pairs pairs = hasa_read_pairs(&reading->reader, node, place);
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        bool is_key = hasa_is_word(key, "type") || hasa_is_word(key, "set") || hasa_is_word(key, "enabled");
        if (!is_key && component && hasa_field_position(&component->fields, key->text) != NAME_NOT_FOUND)
            hasa_fault(&reading->reader, key->at, place, "has an unknown key '%s'; write it as {set: {%s: ...}}",
                       key->text, key->text);
        else
            hasa_read_key(&reading->reader, node, &pairs.items[i], place, keys, COUNT_OF(keys));
    }
}

/* Reads all of a part but its values. `seen` is by position. */
static PartNodes open_part(Reading *reading, const Pair *pair, size_t guess, bool *seen, const Place *owner)
{
    const EntityType *type = reading->type;
    PartNodes nodes = {.name = pair->key, .position = guess};
    if (guess >= type->part_count || !hasa_is_word(pair->key, type->parts[guess].header.name))
        nodes.position = hasa_search_member(type, MEMBER_PART, pair->key->text);
    if (nodes.position == NAME_NOT_FOUND)
        hasa_read_member(reading, pair->key, MEMBER_PART);
    if (nodes.position == NAME_RETIRED)
        nodes.set = hasa_node_find(pair->value, "set");
    if (nodes.position >= NAME_RETIRED)
        return nodes;

    ScenePart *part = &reading->contents->parts[nodes.position];
    const Place place = {"part", type->parts[nodes.position].header.name, owner};
    if (seen[nodes.position]) {
        hasa_fault(&reading->reader, pair->key->at, &place, "is there under another of its names too");
        return (PartNodes){.position = NAME_NOT_FOUND};
    }
    seen[nodes.position] = true;
    read_nodes(reading, pair->value, part->component, &place, &nodes);
    part->is_new = false;
    part->enabled = hasa_read_bool(&reading->reader, nodes.enabled, KEY_OF("enabled", &place),
                                   reading->scene->is_save || part->enabled);
    if (nodes.type && !read_component(reading, &nodes, &place))
        nodes.set = NULL;
    return nodes;
}

/* Fields that have moved within the entity */

static void offer_value(Reading *reading, const Pair *pair, const Fields *fields, SceneRecord *record)
{
    size_t position = hasa_search_moved_field(fields, &reading->record, pair->key->text);
    if (position != NAME_NOT_FOUND)
        *ARENA_PUSH(&reading->scratch, MovedValue, reading->moved, reading->moved_count) =
            (MovedValue){reading->record.names[0], pair, record, fields, position};
}

bool hasa_move_value(Reading *reading, const Pair *pair)
{
    Contents *contents = reading->contents;
    size_t before = reading->moved_count;
    if (!reading->record.names[0])
        return false;
    offer_value(reading, pair, &reading->model->common.fields, &contents->common);
    for (size_t i = 0; i < reading->type->part_count; i++)
        if (contents->parts[i].component)
            offer_value(reading, pair, &contents->parts[i].component->fields, &contents->parts[i].record);
    return reading->moved_count > before;
}

static void read_moved_value(Reading *reading, const MovedValue *moved, const Place *owner)
{
    const Field *field = hasa_field_at(moved->fields, moved->position);
    const Value *old = moved->record->values, *start = moved->record->start->items[moved->position];
    const Place place = {"field", field->header.name, owner};
    if (reading->scene->is_save && hasa_is_local(field))
        return;
    if (old->items[moved->position] != start) {
        hasa_fault(&reading->reader, moved->pair->key->at, &place, "is there as '%s' and under another of its names",
                   moved->pair->key->text);
        return;
    }
    const Value *value = hasa_read_value(&reading->values, moved->pair->value, field, start, &place);
    hasa_check_switches(reading, &(Fields){.items = field, .count = 1},
                        hasa_compound_value(&reading->scratch, NULL, &value, 1, value->at), owner);
    const Value **items = ARENA_ARRAY(&reading->scratch, const Value *, old->count);
    for (size_t i = 0; i < old->count; i++)
        items[i] = i == moved->position ? value : old->items[i];
    moved->record->values = hasa_compound_value(&reading->scratch, NULL, items, old->count, old->at);
}

/* A part that is retired, or a slot that is now empty, may have had fields that live on elsewhere. A save drops the
 * rest; a scene may name such a part only for those. */
static void salvage(Reading *reading, const PartNodes *nodes, const char *name)
{
    size_t count = nodes->set && nodes->set->kind == NODE_MAP ? nodes->set->count : 0, moved = 0;
    reading->record = (OpenRecord){.names = {nodes->name->text, name}};
    for (size_t i = 0; i < count; i++)
        moved += hasa_move_value(reading, &nodes->set->pairs[i]);
    if (!reading->scene->is_save && (moved == 0 || moved < count))
        hasa_read_member(reading, nodes->name, MEMBER_PART);
}

static void read_part_values(Reading *reading, const PartNodes *nodes, const Place *owner)
{
    if (nodes->position == NAME_RETIRED)
        salvage(reading, nodes, nodes->name->text);
    if (nodes->position >= NAME_RETIRED || !nodes->set)
        return;
    ScenePart *part = &reading->contents->parts[nodes->position];
    const Component *component = part->component;
    const Place place = {"part", reading->type->parts[nodes->position].header.name, owner};
    if (component)
        hasa_read_scene_record(reading, nodes->set, &component->header,
                               (OpenRecord){.fields = &component->fields,
                                            .props = &component->props,
                                            .drops_unknown = nodes->drops_unknown,
                                            .names = {nodes->name->text, place.name}},
                               &part->record, &place);
    else if (nodes->drops_unknown)
        salvage(reading, nodes, place.name);
    else
        hasa_fault(&reading->reader, nodes->set->at, &place, "is an empty slot; give it a 'type' to set values");
}

/* Where a moved field now lies depends on what the slots hold, so values are read after all of that is known. */
void hasa_read_records(Reading *reading, const Node *common, const Node *parts, const Place *owner)
{
    const Model *model = reading->model;
    reading->moved = NULL;
    reading->moved_count = 0;
    if (!common && !parts)
        return;
    Pairs pairs = hasa_read_pairs(&reading->reader, parts, KEY_OF("parts", owner));
    PartNodes *nodes = ARENA_ARRAY(&reading->scratch, PartNodes, pairs.count);
    bool *seen = ARENA_ARRAY(&reading->scratch, bool, reading->type->part_count);
    for (size_t i = 0; i < pairs.count; i++)
        nodes[i] = open_part(reading, &pairs.items[i], i, seen, owner);

    hasa_read_scene_record(reading, common, &model->common.header,
                           (OpenRecord){.fields = &model->common.fields,
                                        .props = &model->props.fields,
                                        .retired = model->retired,
                                        .section = "common",
                                        .names = {"common", "common"}},
                           &reading->contents->common, KEY_OF("common", owner));
    for (size_t i = 0; i < pairs.count; i++)
        read_part_values(reading, &nodes[i], owner);
    reading->record = (OpenRecord){0};
    for (size_t i = 0; i < reading->moved_count; i++)
        read_moved_value(reading, &reading->moved[i], owner);
}

/* Pinned values. A name that means nothing any more is passed over, since no value is lost with it. */

static void pin(Reading *reading, const Fields *fields, SceneRecord *record, size_t position)
{
    if (position == NAME_NOT_FOUND)
        return;
    if (!record->pinned)
        record->pinned = ARENA_ARRAY(reading->reader.arena, bool, hasa_field_count(fields));
    record->pinned[position] = true;
}

/* A pin goes wherever its value has moved to. */
static void pin_moved(Reading *reading, const char *record, const char *field)
{
    for (const MovedValue *moved = reading->moved;
         reading->moved_count && moved < reading->moved + reading->moved_count; moved++)
        if (strcmp(moved->from, record) == 0 && hasa_is_word(moved->pair->key, field))
            pin(reading, moved->fields, moved->record, moved->position);
}

static void pin_path(Reading *reading, const char *path)
{
    const Fields *globals = &reading->model->globals.fields, *common = &reading->model->common.fields;
    const char *dot = strchr(path, '.');
    if (!reading->type)
        pin(reading, globals, &reading->scene->globals, hasa_search_field(globals, path));
    if (!reading->type || !dot)
        return;
    const char *first = hasa_arena_copy(reading->reader.arena, path, (size_t)(dot - path)), *name = dot + 1;
    size_t position = hasa_search_member(reading->type, MEMBER_PART, first);
    ScenePart *part = position < NAME_RETIRED ? &reading->contents->parts[position] : NULL;
    if (strcmp(first, "common") == 0)
        pin(reading, common, &reading->contents->common, hasa_search_field(common, name));
    else if (part && part->component)
        pin(reading, &part->component->fields, &part->record, hasa_search_field(&part->component->fields, name));
    pin_moved(reading, first, name);
}

void hasa_read_pinned(Reading *reading, const Node *node, const Place *place)
{
    node = hasa_unpack_words(reading->reader.arena, node);
    Items items = hasa_items_of(&node);
    for (size_t i = 0; i < items.count; i++) {
        const char *path = hasa_read_text(&reading->reader, items.items[i], &(Place){"an item", NULL, place});
        if (path)
            pin_path(reading, path);
    }
}
