/* Ids, and the references, parents and children that go by them. */
#include "scene/reading.h"

#include "base/unicode.h"
#include "yaml/scalar.h"

#include <string.h>

/* Steps over a number below 2^bits that has no leading zero, or gives NULL. */
static const char *scan_number(const char *text, uint32_t bits, uint64_t *number)
{
    if (!is_ascii_digit(*text) || (text[0] == '0' && is_ascii_digit(text[1])))
        return NULL;
    for (*number = 0; is_ascii_digit(*text); text++) {
        *number = *number * 10 + (uint64_t)(*text - '0');
        if (*number >> bits)
            return NULL;
    }
    return text;
}

/* Each handle has one spelling. */
uint64_t hasa_spelt_handle(const char *name)
{
    uint64_t index = 0, generation = 0;
    const char *next = *name == 'e' ? scan_number(name + 1, ID_INDEX_BITS, &index) : NULL;
    if (next && next[0] == '_' && next[1] != '0')
        next = scan_number(next + 1, 64 - ID_INDEX_BITS, &generation);
    return next && !*next ? generation << ID_INDEX_BITS | index : 0;
}

static LabelNumber read_label(Reading *reading, const Node *node, bool is_outside, const Place *place)
{
    Scene *scene = reading->scene;
    if (node->kind != NODE_SCALAR || node->count == 0 || hasa_is_nothing(node) || hasa_is_word(node, "none")) {
        hasa_wrong_shape(&reading->reader, node, place, "an entity's id");
        return 0;
    }
    if (node->count > ID_LENGTH_LIMIT) {
        hasa_fault(&reading->reader, node->at, place, "is an id of more than %d bytes", ID_LENGTH_LIMIT);
        return 0;
    }
    NameMap *labels = is_outside ? &reading->outside_by_name : &reading->labels_by_name;
    size_t position = hasa_name_map_find(labels, node->text);
    if (position != NAME_NOT_FOUND)
        return (LabelNumber)position + 1;
    const char *name = hasa_arena_copy(reading->arena, node->text, node->count);
    hasa_name_map_add(reading->arena, labels, name, scene->label_count);
    Label *label = ARENA_PUSH(reading->arena, Label, scene->labels, scene->label_count);
    *label = (Label){.name = name, .is_outside = is_outside};
    const EntityType *type = NULL;
    if (!is_outside)
        label->handle = scene->is_save ? hasa_spelt_handle(name) : 0;
    else if (scene->is_save && !scene->save.is_of_scene)
        hasa_fault(&reading->reader, node->at, place, "refers outside, but a world's save has no outside");
    else if (scene->find_outside && !scene->find_outside(scene, name, &label->handle, &type))
        hasa_fault(&reading->reader, node->at, place, "refers to '%s', an id that no spawned scene has given", name);
    return (LabelNumber)scene->label_count;
}

/* The id in {outside: player}, which may be a map or a map's key. NULL for any other node. */
static const Node *outside_id(Reading *reading, const Node *node)
{
    const size_t start = sizeof OUTSIDE_KEY_START - 1;
    if (node->kind != NODE_SCALAR)
        return node->count == 1 ? hasa_node_find(node, "outside") : NULL;
    if (strncmp(node->text, OUTSIDE_KEY_START, start) != 0 || node->text[node->count - 1] != '}')
        return NULL;
    Node *id = ARENA_NEW(reading->reader.arena, Node);
    *id = *node;
    id->count = (uint32_t)(node->count - start - 1);
    id->text = hasa_arena_copy(reading->reader.arena, node->text + start, id->count);
    return id;
}

LabelNumber hasa_give_id(Reading *reading, const Node *node, EntityNumber entity, const Place *place)
{
    Scene *scene = reading->scene;
    LabelNumber number = read_label(reading, node, false, place);
    if (!number)
        return 0;
    Label *label = &scene->labels[number - 1];
    if (label->entity) {
        hasa_error(reading->diagnostics, node->at, "two entities have the id '%s'", label->name);
        hasa_note(reading->diagnostics, label->at, "the first is here");
        return 0;
    }
    label->entity = entity;
    label->at = node->at;
    if (!label->handle)
        *ARENA_PUSH(reading->arena, SceneId, scene->ids.items, scene->ids.count) = (SceneId){label->name, number};
    return number;
}

LabelNumber hasa_mention_id(Reading *reading, const Node *node, Mention mention, const Place *place)
{
    const Node *outside = mention.kind <= MENTION_TARGET ? outside_id(reading, node) : NULL;
    if (outside || reading->all_outside)
        return read_label(reading, outside ? outside : node, true, place);
    mention.label = read_label(reading, node, false, place);
    mention.at = node->at;
    if (!mention.label)
        return 0;
    /* A saved value may hold a handle that no entity has: a stale one. */
    const Label *label = &reading->scene->labels[mention.label - 1];
    if (mention.kind != MENTION_VALUE || !(label->entity || label->handle))
        *ARENA_PUSH(reading->arena, Mention, reading->mentions, reading->mention_count) = mention;
    return mention.label;
}

static void report_unknown(Reading *reading, const Mention *mention)
{
    const Scene *scene = reading->scene;
    const char *name = scene->labels[mention->label - 1].name;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < scene->ids.count && hasa_wants_hints(&reading->reader); i++)
        hasa_suggest(&suggestion, scene->ids.items[i].name);
    hasa_error(reading->diagnostics, mention->at, "no entity has the id '%s'%s", name,
               hasa_did_you_mean(reading->arena, &suggestion));
}

static void take_child(Reading *reading, const Mention *mention, const Label *label)
{
    SceneEntity *child = entity_at(reading, label->entity);
    if (child->parent != mention->entity || child->role)
        hasa_error(reading->diagnostics, mention->at, "'%s' is listed as a child here, but %s", label->name,
                   child->role ? "also elsewhere" : "its 'parent' is not this entity");
    child->role = mention->role;
    child->dropped |= !mention->role;
}

/* Each walk up marks its way with its own number. One that meets its own mark is in a cycle. */
static void report_cycles(Reading *reading)
{
    const Scene *scene = reading->scene;
    EntityNumber *marks = ARENA_ARRAY(reading->arena, EntityNumber, scene->entity_count + 1);
    for (EntityNumber start = 1; start <= scene->entity_count; start++) {
        EntityNumber at = start;
        for (; at && !marks[at]; at = entity_at(reading, at)->parent)
            marks[at] = start;
        if (!at || marks[at] != start)
            continue;
        while (!entity_at(reading, at)->label)
            at = entity_at(reading, at)->parent;
        const Label *label = &scene->labels[entity_at(reading, at)->label - 1];
        Text path = {.arena = reading->arena};
        EntityNumber step = at;
        do {
            const SceneEntity *entity = entity_at(reading, step);
            hasa_text_add(&path, entity->label ? scene->labels[entity->label - 1].name : entity->role->name);
            hasa_text_add(&path, " -> ");
            step = entity->parent;
        } while (step != at);
        hasa_error(reading->diagnostics, label->at, "'%s' is its own ancestor: %s%s", label->name,
                   hasa_text_string(&path), label->name);
    }
}

/* A dropped entity takes its declared children with it, and lets the others go, which stay in its scene. */
static bool follow_parent(Reading *reading, EntityNumber number)
{
    SceneEntity *entity = entity_at(reading, number);
    const SceneEntity *parent = entity_at(reading, entity->parent);
    entity->scene = parent->scene;
    if (!parent->dropped)
        return !(entity->dropped && entity->role) || hasa_replace_child(reading, number);
    entity->dropped |= entity->role != NULL;
    entity->parent = 0;
    entity->role = NULL;
    return true;
}

/* Parents go before their children, whatever the file's order. */
static void follow_drops(Reading *reading)
{
    size_t count = reading->scene->entity_count;
    bool *done = ARENA_ARRAY(reading->arena, bool, count + 1);
    EntityNumber *ancestors = ARENA_ARRAY(reading->arena, EntityNumber, count);
    for (EntityNumber start = 1; start <= count; start++) {
        size_t depth = 0;
        for (EntityNumber at = start; !done[at] && entity_at(reading, at)->parent;
             at = entity_at(reading, at)->parent) {
            done[at] = true;
            ancestors[depth++] = at;
        }
        while (depth > 0)
            if (!follow_parent(reading, ancestors[--depth]))
                return;
    }
}

void hasa_resolve_ids(Reading *reading)
{
    const Label *labels = reading->scene->labels;
    for (size_t i = 0; i < reading->mention_count; i++) {
        const Mention *mention = &reading->mentions[i];
        EntityNumber entity = labels[mention->label - 1].entity;
        if (!entity)
            report_unknown(reading, mention);
        else if (mention->kind == MENTION_PARENT)
            entity_at(reading, mention->entity)->parent = entity;
    }
    report_cycles(reading);
    for (size_t i = 0; i < reading->mention_count; i++) {
        const Mention *mention = &reading->mentions[i];
        if (mention->kind == MENTION_CHILD && labels[mention->label - 1].entity)
            take_child(reading, mention, &labels[mention->label - 1]);
    }
    if (reading->scene->is_save && !has_failed(reading))
        follow_drops(reading);
}
