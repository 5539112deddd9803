/* One entity of a scene or save, and its declared children. */
#include "scene/reading.h"

typedef struct EntityNodes {
    const Node *id, *state, *common, *parts, *conditions, *asleep, *children, *relations, *doc, *type, *parent;
    const Node *row, *born, *scene, *joined, *related, *pinned;
} EntityNodes;

/* How many of read_nodes' keys each of these has. A save has them all. */
enum { CHILD_KEYS = 9, SCENE_KEYS = 11 };

static bool read_entity(Reading *reading, const Node *node, EntityNumber number, const Child *declared);

/* The key under which this name would mean something, or NULL. */
static const char *home_of(const Model *model, const char *name)
{
    if (hasa_field_position(&model->common.fields, name) != NAME_NOT_FOUND)
        return "common";
    if (hasa_find_symbol(&model->parts, name))
        return "parts";
    if (hasa_find_relation(model, name))
        return "relations";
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
        {"relations", &nodes.relations},
        {"doc", &nodes.doc},
        {"type", &nodes.type},
        {"parent", &nodes.parent},
        {"row", &nodes.row},
        {"born", &nodes.born},
        {"scene", &nodes.scene},
        {"joined", &nodes.joined},
        {"related", &nodes.related},
        {"pinned", &nodes.pinned},
    };
    size_t count = is_declared ? CHILD_KEYS : reading->scene->is_save ? COUNT_OF(keys) : SCENE_KEYS;
    Pairs pairs = hasa_read_pairs(&reading->reader, node, place);
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *key = pairs.items[i].key;
        size_t known = 0;
        while (known < count && !hasa_is_word(key, keys[known].name))
            known++;
        const char *home = known == count ? home_of(reading->model, key->text) : NULL;
        if (known < count)
            *keys[known].value = pairs.items[i].value;
        else if (home)
            hasa_fault(&reading->reader, key->at, place, "has an unknown key '%s'; write it as {%s: {%s: ...}}",
                       key->text, home, key->text);
        else
            hasa_read_key(&reading->reader, node, &pairs.items[i], place, keys, count);
    }
    return nodes;
}

static void grant(Reading *reading, const Node *name, const Node *count, const Place *place)
{
    Contents *contents = reading->contents;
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
static void read_conditions(Reading *reading, const Node *node, const Place *place)
{
    if (node && node->kind == NODE_MAP) {
        for (size_t i = 0; i < node->count; i++)
            grant(reading, node->pairs[i].key, node->pairs[i].value, place);
        return;
    }
    Items items = hasa_items_of(&node);
    for (size_t i = 0; i < items.count; i++)
        grant(reading, items.items[i], NULL, place);
}

/* How an entity starts if no parent declares it. */
static Child start_of(const EntityType *type)
{
    return (Child){.type = type,
                   .common = type->common,
                   .state = type->initial_state,
                   .parts = type->parts,
                   .children = type->children};
}

static void read_contents(Reading *reading, const EntityNodes *nodes, EntityNumber number, const Child *start,
                          const Place *place)
{
    Scene *scene = reading->scene;
    SceneEntity *entity = entity_at(reading, number);
    Contents contents = {.common = {.start = start->common, .values = start->common},
                         .parts = ARENA_ARRAY(&reading->scratch, ScenePart, entity->type->part_count)};
    for (size_t i = 0; i < start->type->part_count; i++) {
        const Part *part = &start->parts[i];
        contents.parts[i] = (ScenePart){
            part->component, {.start = part->values, .values = part->values}, part->enabled, scene->is_save};
    }
    reading->type = entity->type;
    reading->contents = &contents;
    size_t state = nodes->state ? hasa_read_member(reading, nodes->state, MEMBER_STATE) : NAME_NOT_FOUND;
    entity->state = (uint8_t)(state < NAME_RETIRED ? state : start->state);
    entity->asleep = hasa_read_bool(&reading->reader, nodes->asleep, KEY_OF("asleep", place), false);
    read_conditions(reading, nodes->conditions, place);
    hasa_read_records(reading, nodes->common, nodes->parts, place);
    hasa_read_pinned(reading, nodes->pinned, KEY_OF("pinned", place));
    hasa_read_relations(reading, nodes->relations, nodes->related, number, place);
    if (scene->on_entity && !has_failed(reading))
        scene->on_entity(scene, number, &contents, &reading->scratch);
    reading->contents = NULL;
}

bool hasa_has_room_for(Reading *reading, size_t count, Location at)
{
    if (reading->scene->entity_count + reading->promised + count <= FILE_ENTITY_LIMIT)
        return true;
    hasa_error(reading->diagnostics, at, "a file holds at most %d entities, declared children included",
               FILE_ENTITY_LIMIT);
    return false;
}

/* 0 if there are too many. */
static EntityNumber add_entity(Reading *reading, Location at, EntityNumber parent)
{
    Scene *scene = reading->scene;
    if (!hasa_has_room_for(reading, 1, at))
        return 0;
    *ARENA_PUSH(reading->arena, SceneEntity, scene->entities, scene->entity_count) =
        (SceneEntity){.at = at, .parent = parent, .row = NOT_GIVEN, .born = NOT_GIVEN, .joined = NOT_GIVEN};
    return (EntityNumber)scene->entity_count;
}

/* Gives the file's node for each declared child, or NULL. In a save those are ids, which this follows up. */
static const Node **find_children(Reading *reading, const Node *node, EntityNumber parent, const Place *owner)
{
    const EntityType *type = reading->type = entity_at(reading, parent)->type;
    size_t count = type ? type->child_count : 0;
    const Node **given = ARENA_ARRAY(&reading->scratch, const Node *, count);
    Pairs pairs = hasa_read_pairs(&reading->reader, node, KEY_OF("children", owner));
    for (size_t i = 0; i < pairs.count; i++) {
        const Pair *pair = &pairs.items[i];
        if (type && reading->scene->is_save && hasa_is_word(pair->value, "none") &&
            hasa_search_member(type, MEMBER_CHILD, pair->key->text) == NAME_NOT_FOUND)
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
    return given;
}

static size_t size_of_family(const Child *declared)
{
    size_t size = declared->type != NULL;
    for (size_t i = 0; declared->type && i < declared->type->child_count; i++)
        size += size_of_family(&declared->children[i]);
    return size;
}

/* A few lines can ask for millions of children. Past a point they are only counted, so that too many cost little. */
static bool make_implied_child(Reading *reading, EntityNumber parent, const Child *declared)
{
    enum { MADE_AT_ONCE = 250000 };
    Location at = entity_at(reading, parent)->at;
    if (reading->implied_count++ < MADE_AT_ONCE || reading->makes_all) {
        EntityNumber number = add_entity(reading, at, parent);
        return number && read_entity(reading, NULL, number, declared);
    }
    *ARENA_PUSH(reading->arena, LateChild, reading->late, reading->late_count) = (LateChild){declared, parent};
    reading->promised += size_of_family(declared);
    return hasa_has_room_for(reading, 0, at);
}

bool hasa_make_late_children(Reading *reading)
{
    reading->makes_all = true;
    reading->promised = 0;
    for (size_t i = 0; i < reading->late_count; i++) {
        hasa_arena_clear(&reading->scratch);
        if (!make_implied_child(reading, reading->late[i].parent, reading->late[i].declared))
            return false;
    }
    return true;
}

/* A child that the file does not mention is made as the schema declares it. */
static bool read_children(Reading *reading, const Node *node, EntityNumber parent, const Child *start,
                          const Place *owner)
{
    size_t count = start->type ? start->type->child_count : 0;
    const Node **given = node ? find_children(reading, node, parent, owner) : NULL;
    for (size_t i = 0; i < count; i++) {
        const Node *child = given ? given[i] : NULL;
        const Child *declared = &start->children[i];
        if (!child && declared->type && !make_implied_child(reading, parent, declared))
            return false;
        if (!child || reading->scene->is_save || hasa_is_word(child, "none"))
            continue;
        EntityNumber number = add_entity(reading, entity_at(reading, parent)->at, parent);
        if (!number || !read_entity(reading, child, number, declared->type ? declared : &start->type->children[i]))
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

/* Its id, its parent and its places in a save's orders. */
static void read_identity(Reading *reading, const EntityNodes *nodes, EntityNumber number, const Place *place)
{
    SceneEntity *entity = entity_at(reading, number);
    hasa_read_text(&reading->reader, nodes->doc, KEY_OF("doc", place));
    if (nodes->id)
        entity->label = hasa_give_id(reading, nodes->id, number, KEY_OF("id", place));
    if (nodes->parent && !hasa_is_word(nodes->parent, "none"))
        hasa_mention_id(reading, nodes->parent, (Mention){.kind = MENTION_PARENT, .entity = number},
                        KEY_OF("parent", place));
    entity->row = hasa_read_rank(reading, nodes->row, KEY_OF("row", place));
    if (!nodes->row && entity->label && !reading->scene->save.has_rows &&
        reading->scene->is_save) /* it lay at its index */
        entity->row = (uint32_t)(reading->scene->labels[entity->label - 1].handle & ((1U << ID_INDEX_BITS) - 1));
    entity->born = hasa_read_rank(reading, nodes->born, KEY_OF("born", place));
    entity->joined = hasa_read_rank(reading, nodes->joined, KEY_OF("joined", place));
    entity->scene = nodes->scene ? hasa_read_rank(reading, nodes->scene, KEY_OF("scene", place)) : 0;
}

/* `declared` is NULL for an item of `entities`, and `node` for a child that the file does not mention. */
static bool read_entity(Reading *reading, const Node *node, EntityNumber number, const Child *declared)
{
    SceneEntity *entity = entity_at(reading, number);
    Place place = declared ? (Place){"child", declared->symbol->name, NULL} : (Place){NULL, "an entity", NULL};
    EntityNodes nodes = {0};
    if (node)
        nodes = read_nodes(reading, node, declared != NULL, &place);
    if (declared)
        entity->role = declared->symbol;
    else
        read_type(reading, &nodes, entity);
    Child start = {0};
    if (declared || entity->type) {
        start = declared ? *declared : start_of(entity->type);
        entity->type = start.type;
        place = (Place){NULL, start.type->header.name, NULL};
    }
    if (node)
        read_identity(reading, &nodes, number, &place);
    if (start.type)
        read_contents(reading, &nodes, number, &start, &place);
    return !(start.type || entity->dropped) || read_children(reading, nodes.children, number, &start, &place);
}

bool hasa_read_scene_entity(Reading *reading, const Node *node)
{
    if (node->kind != NODE_MAP) {
        hasa_wrong_shape(&reading->reader, node, &(Place){NULL, "an entity", NULL}, "a map that has a 'type'");
        return true;
    }
    EntityNumber number = add_entity(reading, node->at, 0);
    return number && read_entity(reading, node, number, NULL);
}

bool hasa_replace_child(Reading *reading, EntityNumber number)
{
    SceneEntity *entity = entity_at(reading, number);
    const EntityType *parent = entity_at(reading, entity->parent)->type;
    entity->dropped = false;
    entity->remade = true;
    entity->row = NOT_GIVEN;
    return read_entity(reading, NULL, number,
                       &parent->children[hasa_search_member(parent, MEMBER_CHILD, entity->role->name)]);
}
