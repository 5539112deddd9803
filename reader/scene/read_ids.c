/* Ids, and the references, parents and children that go by them. */
#include "scene/reading.h"

#include "base/unicode.h"
#include "yaml/scalar.h"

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

/* e7, or e7_2 in a later generation. Each handle has one spelling. */
static uint64_t handle_in(const char *name)
{
    uint64_t index = 0, generation = 0;
    const char *next = *name == 'e' ? scan_number(name + 1, ID_INDEX_BITS, &index) : NULL;
    if (next && next[0] == '_' && next[1] != '0')
        next = scan_number(next + 1, 64 - ID_INDEX_BITS, &generation);
    return next && !*next ? generation << ID_INDEX_BITS | index : 0;
}

static LabelNumber read_label(Reading *reading, const Node *node, const Place *place)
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
    size_t position = hasa_name_map_find(&reading->labels_by_name, node->text);
    if (position == NAME_NOT_FOUND) {
        const char *name = hasa_arena_copy(reading->arena, node->text, node->count);
        position = hasa_name_map_add(reading->arena, &reading->labels_by_name, name, scene->label_count);
        *ARENA_PUSH(reading->arena, Label, scene->labels, scene->label_count) =
            (Label){.name = name, .handle = scene->is_save ? handle_in(name) : 0};
    }
    return (LabelNumber)position + 1;
}

LabelNumber hasa_give_id(Reading *reading, const Node *node, EntityNumber entity, const Place *place)
{
    Scene *scene = reading->scene;
    LabelNumber number = read_label(reading, node, place);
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
        *ARENA_PUSH(reading->arena, SceneId, scene->ids, scene->id_count) = (SceneId){label->name, number};
    return number;
}

LabelNumber hasa_mention_id(Reading *reading, const Node *node, Mention mention, const Place *place)
{
    mention.label = read_label(reading, node, place);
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
    for (size_t i = 0; i < scene->id_count && hasa_wants_hints(&reading->reader); i++)
        hasa_suggest(&suggestion, scene->ids[i].name);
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

/* A dropped entity takes its declared children with it, and lets the others go. A save lists parents first. */
static void follow_drops(const Reading *reading)
{
    const Scene *scene = reading->scene;
    for (size_t i = 0; i < scene->entity_count; i++) {
        SceneEntity *entity = &scene->entities[i];
        entity->dropped |= entity->role && entity->parent && entity_at(reading, entity->parent)->dropped;
    }
    for (size_t i = 0; i < scene->entity_count; i++) {
        SceneEntity *entity = &scene->entities[i];
        if (entity->parent && entity_at(reading, entity->parent)->dropped) {
            entity->parent = 0;
            entity->role = NULL;
        }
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
    follow_drops(reading);
}
