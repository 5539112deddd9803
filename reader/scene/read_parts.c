/* An entity's parts: what is in them, their values and their enabled flags. */
#include "scene/reading.h"

typedef struct SwitchCheck {
    Reading *reading;
    const Source *source;
} SwitchCheck;

static void check_switch(SwitchVisitor *visitor, const Type *type, const Value *value, const Place *place)
{
    const SwitchCheck *check = visitor->user;
    const EntityType *owner = check->reading->type;
    const char *name = value->symbol->name;
    if (value->at.source == check->source &&
        hasa_search_member(owner, hasa_member_kind(type), name, false) == NAME_NOT_FOUND)
        hasa_fault(&check->reading->reader, value->at, place, "is '%s', a %s that %s does not have", name,
                   type->header.name, owner->header.name);
}

const Value *hasa_read_scene_record(Reading *reading, const Node *node, const Header *owner, const Fields *fields,
                                    Names retired, const Value *base, const Place *place)
{
    if (!node || hasa_is_nothing(node))
        return base;
    if (reading->scene->is_save)
        return hasa_read_saved_record(reading, node, owner, fields, retired, base, place);
    const Value *record = hasa_read_record(&reading->values, node, owner, fields, base, place);
    SwitchCheck check = {reading, node->at.source};
    if (reading->type)
        hasa_visit_switches(&(SwitchVisitor){check_switch, &check}, fields, record, place);
    return record;
}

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
    const char *need = hasa_unmet_need(reader->arena, reading->type, slot, component);
    if (need)
        hasa_fault(reader, node->at, place, "cannot hold '%s': %s", component->header.name, need);
    return need == NULL;
}

/* Sets what the part holds. False if the values that go with it are not to be read. */
static bool read_component(Reading *reading, const Node *node, const Part *part, const Place *place, ScenePart *result)
{
    bool is_slot = hasa_part_is_slot(part);
    if (hasa_is_word(node, "none") && !(node->quoted && hasa_find_component(reading->scene->model, "none"))) {
        if (!is_slot)
            hasa_fault(&reading->reader, node->at, place, "is no slot, so it cannot be empty");
        result->component = NULL;
        return is_slot;
    }
    if (part->component && hasa_is_word(node, part->component->header.name))
        return true;
    bool retired = false;
    const Component *component =
        (const Component *)hasa_read_definition(reading, node, DEFINITION_COMPONENT, KEY_OF("type", place), &retired);
    if (!component || component == part->component)
        return component != NULL;
    if (is_slot) {
        result->component = component;
        return check_plug(reading, node, part, component, place);
    }
    if (!reading->scene->is_save && part->component)
        hasa_fault(&reading->reader, node->at, place, "is no slot, so it holds %s and cannot take '%s'",
                   part->component->header.name, node->text);
    return reading->scene->is_save;
}

/* As in a schema, a new component keeps the slot's values if it extends the old one. */
static const Value *starting_values(Arena *arena, const Part *part, const Component *component)
{
    if (component == part->component)
        return part->values;
    const Value *initial = component->initial;
    if (!part->component || !hasa_component_is(component, part->component))
        return initial;
    const Value **items = ARENA_ARRAY(arena, const Value *, initial->count);
    for (size_t i = 0; i < initial->count; i++)
        items[i] = i < part->values->count ? part->values->items[i] : initial->items[i];
    return hasa_compound_value(arena, NULL, items, initial->count, initial->at);
}

typedef struct PartNodes {
    const Node *type, *set, *enabled;
} PartNodes;

static PartNodes read_nodes(Reading *reading, const Node *node, const Part *part, const Place *place)
{
    PartNodes nodes = {0};
    if (node->kind == NODE_SCALAR)
        return (PartNodes){.type = node};
    const Key keys[] = {{"type", &nodes.type}, {"set", &nodes.set}, {"enabled", &nodes.enabled}};
    Pairs pairs = hasa_read_pairs(&reading->reader, node, place);
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        bool is_key = hasa_is_word(key, "type") || hasa_is_word(key, "set") || hasa_is_word(key, "enabled");
        if (!is_key && part->component && hasa_field_position(&part->component->fields, key->text) != NAME_NOT_FOUND)
            hasa_fault(&reading->reader, key->at, place, "has an unknown key '%s'; write it as {set: {%s: ...}}",
                       key->text, key->text);
        else
            hasa_read_key(&reading->reader, node, &pairs.items[i], place, keys, COUNT_OF(keys));
    }
    return nodes;
}

static ScenePart read_part(Reading *reading, const Node *node, size_t position, const Place *owner)
{
    const Part *part = &reading->type->parts[position];
    const Place place = {"part", part->header.name, owner};
    PartNodes nodes = read_nodes(reading, node, part, &place);
    ScenePart result = {.position = position, .component = part->component};
    result.enabled = hasa_read_bool(&reading->reader, nodes.enabled, KEY_OF("enabled", &place),
                                    reading->scene->is_save || part->enabled);
    if (nodes.type && !read_component(reading, nodes.type, part, &place, &result))
        nodes.set = NULL;
    const Component *component = result.component;
    if (component)
        result.values = hasa_read_scene_record(reading, nodes.set, &component->header, &component->fields, (Names){0},
                                               starting_values(&reading->scratch, part, component), &place);
    else if (nodes.set)
        hasa_fault(&reading->reader, nodes.set->at, &place, "is an empty slot; give it a 'type' to set values");
    return result;
}

void hasa_read_scene_parts(Reading *reading, const Node *node, const Place *owner, Contents *contents)
{
    const EntityType *type = reading->type;
    Pairs pairs = hasa_read_pairs(&reading->reader, node, KEY_OF("parts", owner));
    contents->parts = ARENA_ARRAY(&reading->scratch, ScenePart, pairs.count);
    bool seen[MAX_PARTS] = {false};
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        bool in_place = i < type->part_count && hasa_is_word(key, type->parts[i].header.name);
        size_t position = in_place ? i : hasa_read_member(reading, key, MEMBER_PART);
        if (position >= NAME_RETIRED)
            continue;
        if (seen[position])
            hasa_fault(&reading->reader, key->at, &(Place){"part", key->text, owner},
                       "is there under another of its names too");
        seen[position] = true;
        contents->parts[contents->part_count++] = read_part(reading, pairs.items[i].value, position, owner);
    }
}
