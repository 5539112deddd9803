#include "tiled/paths.h"

#include "schema/lookup.h"

#include <string.h>

typedef struct Walk {
    const PathRoot *root;
    Arena *arena;
    const char *rest; /* of the path; NULL at its end */
    Target *target;
} Walk;

static bool is_entity_key(const char *word)
{
    static const char *const keys[] = {"state",     "conditions", "asleep", "parent",
                                       "relations", "common",     "parts",  "children"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(word, keys[i]) == 0)
            return true;
    return false;
}

const char *hasa_short_path(Arena *arena, const Model *model, const Part *part, const char *field)
{
    const char *first = part ? part->header.name : hasa_arena_copy(arena, field, strcspn(field, "."));
    if (!part)
        return is_entity_key(first) ? hasa_arena_format(arena, "common.%s", field) : field;
    bool is_taken = is_entity_key(first) || hasa_find_field(&model->common.fields, first);
    return hasa_arena_format(arena, is_taken ? "parts.%s.set.%s" : "%s.%s", first, field);
}

/* "" at the end of the path. */
static const char *next_word(Walk *walk)
{
    if (!walk->rest)
        return "";
    size_t length = strcspn(walk->rest, ".");
    const char *word = hasa_arena_copy(walk->arena, walk->rest, length);
    walk->rest = walk->rest[length] ? walk->rest + length + 1 : NULL;
    return word;
}

static void add_key(const Walk *walk, const char *key)
{
    *ARENA_PUSH(walk->arena, const char *, walk->target->keys, walk->target->key_count) = key;
}

static const char *end_with(const Walk *walk, TargetKind kind)
{
    walk->target->kind = kind;
    const char *last = walk->target->keys[walk->target->key_count - 1];
    return walk->rest ? hasa_arena_format(walk->arena, "'%s' has nothing called '%s' in it", last, walk->rest) : NULL;
}

static void offer_fields(Suggestion *suggestion, const Fields *fields)
{
    for (size_t i = 0; i < hasa_field_count(fields); i++)
        hasa_suggest(suggestion, hasa_field_at(fields, i)->header.name);
}

static const char *say_unknown(const Walk *walk, const char *owner, const char *noun, const Suggestion *suggestion)
{
    return hasa_arena_format(walk->arena, "%s has no %s '%s'%s", owner, noun, suggestion->typed,
                             hasa_did_you_mean(walk->arena, suggestion));
}

/* A map outlives renames, as a save does. */
static const Field *find_field(const Fields *fields, const char *name)
{
    const Field *field = hasa_find_field(fields, name);
    for (size_t i = 0; !field && i < hasa_field_count(fields); i++)
        field = hasa_was_named(&hasa_field_at(fields, i)->header, name) ? hasa_field_at(fields, i) : NULL;
    return field;
}

static const Part *find_part(const EntityType *type, const char *name)
{
    const Part *part = hasa_find_part(type, name);
    for (size_t i = 0; !part && i < type->part_count; i++)
        part = hasa_was_named(&type->parts[i].header, name) ? &type->parts[i] : NULL;
    return part;
}

static const char *walk_fields(Walk *walk, const char *owner, const Fields *fields, const char *word)
{
    const Field *field = find_field(fields, word);
    if (!field) {
        Suggestion suggestion = {.typed = word};
        offer_fields(&suggestion, fields);
        return say_unknown(walk, owner, "field", &suggestion);
    }
    add_key(walk, field->header.name);
    walk->target->field = field;
    const Type *type = field->type;
    if (walk->rest && !hasa_has_items(field) && !type->array && type->fields.count > 0)
        return walk_fields(walk, type->header.name, &type->fields, next_word(walk));
    return end_with(walk, TARGET_FIELD);
}

/* The keys so far end with the part's name. */
static const Component *component_in(const Walk *walk, const Part *part)
{
    const PathRoot *root = walk->root;
    const char *plug = root->find_plug && hasa_part_is_slot(part) ? root->find_plug(root, walk->target) : NULL;
    const Component *component = plug ? hasa_find_component(root->model, plug) : NULL;
    if (plug && strcmp(plug, "none") == 0)
        return NULL;
    return component && hasa_slot_accepts(part, component) ? component : part->component;
}

static const Component *enter_part(const Walk *walk, const Part *part)
{
    add_key(walk, "parts");
    add_key(walk, part->header.name);
    return component_in(walk, part);
}

static const char *walk_set(Walk *walk, const Part *part, const Component *component, const char *word)
{
    if (!component)
        return hasa_arena_format(walk->arena, "the slot '%s' holds nothing; give it a 'parts.%s.type'",
                                 part->header.name, part->header.name);
    if (find_field(&component->props, word))
        return hasa_arena_format(walk->arena, "'%s' is a prop of %s, which only the schema or a mod can set", word,
                                 component->header.name);
    add_key(walk, "set");
    return walk_fields(walk, component->header.name, &component->fields, word);
}

/* In the short form, a field goes before the keys `type` and `enabled`. */
static const char *walk_part(Walk *walk, const Part *part, bool is_short)
{
    const Component *component = enter_part(walk, part);
    const char *word = next_word(walk);
    bool is_field = is_short && component && find_field(&component->fields, word);
    if (!is_field && (strcmp(word, "type") == 0 || strcmp(word, "enabled") == 0)) {
        add_key(walk, word);
        return end_with(walk, TARGET_WORD);
    }
    return walk_set(walk, part, component, !is_field && strcmp(word, "set") == 0 ? next_word(walk) : word);
}

/* A field's name alone stands for the one part that has it. */
static const char *walk_lone_field(Walk *walk, const EntityType *type, const Part *parts, const char *word)
{
    const Part *found = NULL;
    Suggestion suggestion = {.typed = word};
    offer_fields(&suggestion, &walk->root->model->common.fields);
    for (size_t i = 0; i < type->part_count; i++) {
        const Component *component = enter_part(walk, &parts[i]);
        walk->target->key_count -= 2;
        hasa_suggest(&suggestion, parts[i].header.name);
        if (component)
            offer_fields(&suggestion, &component->fields);
        if (!component || (!find_field(&component->fields, word) && !find_field(&component->props, word)))
            continue;
        walk->target->is_ambiguous = found != NULL;
        if (found)
            return hasa_arena_format(walk->arena, "it could be '%s.%s' or '%s.%s'; write one of those",
                                     found->header.name, word, parts[i].header.name, word);
        found = &parts[i];
    }
    if (found)
        return walk_set(walk, found, enter_part(walk, found), word);
    if (suggestion.best)
        return say_unknown(walk, type->header.name, "field or part", &suggestion);
    return hasa_arena_format(walk->arena,
                             "%s has no field or part '%s'; for a property that is not hasa's, give --ignore its name",
                             type->header.name, word);
}

static const char *walk_entity(Walk *walk, const Child *entity);

static const char *walk_child(Walk *walk, const Child *entity)
{
    const char *word = next_word(walk);
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < entity->type->child_count; i++) {
        const Child *child = &entity->children[i];
        hasa_suggest(&suggestion, child->header.name);
        if (strcmp(child->header.name, word) == 0) {
            add_key(walk, word);
            return walk->rest ? walk_entity(walk, child) : end_with(walk, TARGET_WORD);
        }
    }
    return say_unknown(walk, entity->type->header.name, "child", &suggestion);
}

/* `entity` has the type, and the parts and children that it starts with. */
static const char *walk_entity(Walk *walk, const Child *entity)
{
    const Type *common = &walk->root->model->common;
    const EntityType *type = entity->type;
    const char *word = next_word(walk);
    bool names_part = strcmp(word, "parts") == 0;
    if (!is_entity_key(word) && find_field(&common->fields, word)) {
        add_key(walk, "common");
        return walk_fields(walk, "'common'", &common->fields, word);
    }
    if (names_part || !is_entity_key(word)) {
        word = names_part ? next_word(walk) : word;
        const Part *part = find_part(type, word);
        if (part && (walk->rest || names_part))
            return walk_part(walk, &entity->parts[part - type->parts], !names_part);
        return names_part ? say_unknown(walk, type->header.name, "part", &(Suggestion){.typed = word})
                          : walk_lone_field(walk, type, entity->parts, word);
    }
    add_key(walk, word);
    if (strcmp(word, "common") == 0)
        return walk_fields(walk, "'common'", &common->fields, next_word(walk));
    if (strcmp(word, "children") == 0)
        return walk_child(walk, entity);
    if (strcmp(word, "relations") == 0)
        add_key(walk, next_word(walk));
    if (strcmp(word, "relations") == 0 || strcmp(word, "parent") == 0)
        return end_with(walk, TARGET_REFERENCE);
    return end_with(walk, strcmp(word, "conditions") == 0 ? TARGET_NAMES : TARGET_WORD);
}

const char *hasa_resolve_path(const PathRoot *root, const char *path, Target *target)
{
    Walk walk = {root, root->arena, path, target};
    *target = (Target){0};
    if (root->type)
        return walk_entity(&walk,
                           &(Child){.type = root->type, .parts = root->type->parts, .children = root->type->children});
    add_key(&walk, next_word(&walk));
    return walk_fields(&walk, "'globals'", &root->model->globals.fields, next_word(&walk));
}
