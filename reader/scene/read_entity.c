/* One entity of a scene or save, and its declared children. */
#include "scene/reading.h"

typedef struct EntityNodes {
    const Node *id, *state, *common, *parts, *conditions, *asleep, *children, *doc, *type, *parent, *row;
} EntityNodes;

/* Where a declared child belongs. All zero for an item of `entities`. */
typedef struct Origin {
    const Child *child;
    EntityNumber parent;
} Origin;

static bool read_entity(Reading *reading, const Node *node, Location at, Origin origin);

/* The key under which this name would mean something, or NULL. */
static const char *home_of(const Model *model, const char *name)
{
    if (hasa_field_position(&model->common.fields, name) != NAME_NOT_FOUND)
        return "common";
    if (hasa_find_symbol(&model->parts, name))
        return "parts";
    return hasa_find_symbol(&model->children, name) ? "children" : NULL;
}

static EntityNodes read_nodes(Reading *reading, const Node *node, bool is_declared, const Place *place)
{
    EntityNodes nodes = {0};
    const Key keys[] = {
        {"id", &nodes.id},
        {"state", &nodes.state},
        {"common", &nodes.common},
        {"parts", &nodes.parts},
        {"conditions", &nodes.conditions},
        {"asleep", &nodes.asleep},
        {"children", &nodes.children},
        {"doc", &nodes.doc},
        {"type", &nodes.type}, /* a declared child has neither this nor the rest */
        {"parent", &nodes.parent},
        {"row", &nodes.row},
    };
    size_t unwanted = is_declared ? 3 : (size_t)!reading->scene->is_save;
    Pairs pairs = hasa_read_pairs(&reading->reader, node, place);
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        size_t known = 0;
        while (known < COUNT_OF(keys) && !hasa_is_word(key, keys[known].name))
            known++;
        const char *home = known == COUNT_OF(keys) ? home_of(reading->scene->model, key->text) : NULL;
        if (home)
            hasa_fault(&reading->reader, key->at, place, "has an unknown key '%s'; write it as {%s: {%s: ...}}",
                       key->text, home, key->text);
        else
            hasa_read_key(&reading->reader, node, &pairs.items[i], place, keys, COUNT_OF(keys) - unwanted);
    }
    return nodes;
}

static void grant(Reading *reading, const Node *name, const Node *count, const Place *place, Contents *contents)
{
    size_t position = hasa_read_member(reading, name, MEMBER_CONDITION);
    int64_t grants = 1;
    if (position >= NAME_RETIRED ||
        (count &&
         !hasa_read_integer(&reading->reader, count, &(Place){"condition", name->text, place}, 0, UINT16_MAX, &grants)))
        return;
    if (!contents->grants)
        contents->grants = ARENA_ARRAY(&reading->scratch, uint16_t, reading->type->conditions.count);
    if (contents->grants[position])
        hasa_fault(&reading->reader, name->at, place, "has the condition '%s' twice; for two grants write {%s: 2}",
                   name->text, reading->type->conditions.items[position]->name);
    contents->grants[position] = (uint16_t)grants;
}

/* A name, a list of names, or a map of counts. */
static void read_conditions(Reading *reading, const Node *node, const Place *place, Contents *contents)
{
    if (node && node->kind == NODE_MAP) {
        for (size_t i = 0; i < node->count; i++)
            grant(reading, node->pairs[i].key, node->pairs[i].value, place, contents);
        return;
    }
    Items items = hasa_items_of(&node);
    for (size_t i = 0; i < items.count; i++)
        grant(reading, items.items[i], NULL, place, contents);
}

static void read_contents(Reading *reading, const EntityNodes *nodes, EntityNumber number, const Value *common,
                          const Place *place)
{
    Scene *scene = reading->scene;
    const Model *model = scene->model;
    SceneEntity *entity = entity_at(reading, number);
    reading->type = entity->type;
    size_t state = nodes->state ? hasa_read_member(reading, nodes->state, MEMBER_STATE) : NAME_NOT_FOUND;
    entity->state = (uint8_t)(state < NAME_RETIRED ? state : entity->type->initial_state);
    entity->asleep = hasa_read_bool(&reading->reader, nodes->asleep, KEY_OF("asleep", place), false);

    Contents contents = {.common = hasa_read_scene_record(reading, nodes->common, &model->common.header,
                                                          &model->common.fields, model->retired, common,
                                                          KEY_OF("common", place))};
    read_conditions(reading, nodes->conditions, place, &contents);
    hasa_read_scene_parts(reading, nodes->parts, place, &contents);
    if (scene->on_entity && !has_failed(reading))
        scene->on_entity(scene, number, &contents, &reading->scratch);
}

/* A child that the file leaves out is made as the schema declares it. In a save the others are listed by their ids. */
static bool read_children(Reading *reading, const Node *node, EntityNumber parent, const Place *owner)
{
    const EntityType *type = reading->type = entity_at(reading, parent)->type;
    size_t count = type ? type->child_count : 0;
    if (!node && count == 0)
        return true;
    const Node **given = ARENA_ARRAY(&reading->scratch, const Node *, count);
    Pairs pairs = hasa_read_pairs(&reading->reader, node, KEY_OF("children", owner));
    for (size_t i = 0; i < pairs.count; i++) {
        const Pair *pair = &pairs.items[i];
        if (type && reading->scene->is_save && hasa_is_word(pair->value, "none") &&
            hasa_search_member(type, MEMBER_CHILD, pair->key->text, true) == NAME_NOT_FOUND)
            continue; /* there is nothing to lose */
        size_t position = type ? hasa_read_member(reading, pair->key, MEMBER_CHILD) : NAME_RETIRED;
        if (position == NAME_NOT_FOUND)
            continue;
        const Place place = {"child", pair->key->text, owner};
        Mention mention = {.kind = MENTION_CHILD, .entity = parent};
        if (position < count) {
            if (given[position])
                hasa_fault(&reading->reader, pair->key->at, &place, "is there under another of its names too");
            given[position] = pair->value;
            mention.role = type->children[position].symbol;
        }
        if (reading->scene->is_save && !hasa_is_word(pair->value, "none"))
            hasa_mention_id(reading, pair->value, mention, &place);
    }
    Location at = entity_at(reading, parent)->at;
    for (size_t i = 0; i < count; i++) {
        if (given[i] && (reading->scene->is_save || hasa_is_word(given[i], "none")))
            continue;
        if (!read_entity(reading, given[i], at, (Origin){&type->children[i], parent}))
            return false;
    }
    return true;
}

static void read_type(Reading *reading, const EntityNodes *nodes, SceneEntity *entity)
{
    if (nodes->type)
        entity->type = (const EntityType *)hasa_read_definition(reading, nodes->type, DEFINITION_ENTITY_TYPE,
                                                                &(Place){"the type", NULL, NULL}, &entity->dropped);
    else
        hasa_error(reading->diagnostics, entity->at, "this entity has no 'type'");
}

static bool read_entity(Reading *reading, const Node *node, Location at, Origin origin)
{
    Scene *scene = reading->scene;
    if (scene->entity_count == FILE_ENTITY_LIMIT) {
        hasa_error(reading->diagnostics, at, "a file holds at most %d entities, declared children included",
                   FILE_ENTITY_LIMIT);
        return false;
    }
    SceneEntity *entity = ARENA_PUSH(reading->arena, SceneEntity, scene->entities, scene->entity_count);
    EntityNumber number = (EntityNumber)scene->entity_count;
    *entity = (SceneEntity){.at = at, .parent = origin.parent};
    Place place = {NULL, "an entity", NULL};
    if (origin.child) {
        entity->type = origin.child->type;
        entity->role = origin.child->symbol;
        place = (Place){"child", entity->role->name, NULL};
    }
    EntityNodes nodes = read_nodes(reading, node, origin.child != NULL, &place);
    if (!origin.child)
        read_type(reading, &nodes, entity);
    if (entity->type)
        place = (Place){NULL, entity->type->header.name, NULL};

    hasa_read_text(&reading->reader, nodes.doc, KEY_OF("doc", &place));
    if (nodes.id)
        entity->label = hasa_give_id(reading, nodes.id, number, KEY_OF("id", &place));
    if (nodes.parent && !hasa_is_word(nodes.parent, "none"))
        hasa_mention_id(reading, nodes.parent, (Mention){.kind = MENTION_PARENT, .entity = number},
                        KEY_OF("parent", &place));
    int64_t row = 0;
    if (nodes.row && hasa_read_integer(&reading->reader, nodes.row, KEY_OF("row", &place), 1, UINT32_MAX, &row))
        entity->row = (uint32_t)row;
    if (entity->type)
        read_contents(reading, &nodes, number, origin.child ? origin.child->common : entity->type->common, &place);
    return !(entity->type || entity->dropped) || read_children(reading, nodes.children, number, &place);
}

bool hasa_read_scene_entity(Reading *reading, const Node *node)
{
    if (node->kind == NODE_MAP)
        return read_entity(reading, node, node->at, (Origin){0});
    hasa_wrong_shape(&reading->reader, node, &(Place){NULL, "an entity", NULL}, "a map that has a 'type'");
    return true;
}
