/* Enters every definition in the one namespace, and resolves names against it. */
#include "schema/draft.h"

#include <string.h>

static const struct {
    const char *section, *noun, *article;
} kinds[DEFINITION_KIND_COUNT] = {
    [DEFINITION_TYPE] = {"types", "type", "a"},
    [DEFINITION_INTERFACE] = {"interfaces", "interface", "an"},
    [DEFINITION_COMPONENT] = {"components", "component", "a"},
    [DEFINITION_ENTITY_TYPE] = {"entities", "entity type", "an"},
    [DEFINITION_QUERY] = {"queries", "query", "a"},
    [DEFINITION_TABLE] = {"data", "data table", "a"},
    [DEFINITION_RELATION] = {"relations", "relation", "a"},
    [DEFINITION_EVENT] = {"events", "event", "an"},
};

typedef struct Namespace {
    Definition *definitions;
    bool full[DEFINITION_KIND_COUNT];
} Namespace;

static const Node *key_of(const Loader *loader, const Definition *definition)
{
    return loader->declared[definition->kind].pairs[definition->position]->key;
}

static bool is_free(Loader *loader, DefinitionKind kind, const Node *key)
{
    const Definition *other = hasa_find_definition(loader->model, key->text);
    if (other) {
        hasa_name_map_add(loader->arena, &loader->defined_twice, key->text, 0);
        hasa_error(loader->diagnostics, key->at, "'%s' is defined twice", key->text);
        hasa_note(loader->diagnostics, key_of(loader, other)->at, "it is %s %s here", kinds[other->kind].article,
                  kinds[other->kind].noun);
        return false;
    }
    bool is_none = strcmp(key->text, "none") == 0;
    /* Schemas had definitions called `text` before that was a built-in type. */
    if (!is_none && (!hasa_find_builtin_type(key->text) || strcmp(key->text, "text") == 0))
        return true;
    hasa_error(loader->diagnostics, key->at, "%s %s cannot be named '%s', which %s", kinds[kind].article,
               kinds[kind].noun, key->text, is_none ? "means nothing at all" : "is a built-in type");
    return false;
}

static void declare(Loader *loader, Namespace *names, DefinitionKind kind, const Pair *pair)
{
    Model *model = loader->model;
    Declared *declared = &loader->declared[kind];
    const Place place = {"a key", NULL, KEY_OF(kinds[kind].section, NULL)};
    const char *name = hasa_read_name(loader->reader, pair->key, &place);
    const Definition *known = name ? hasa_find_definition(model, name) : NULL;
    if (known && known->kind == DEFINITION_TABLE && kind == DEFINITION_TABLE) {
        /* Several files may give entries to a table, and it is defined where it has its fields. */
        if (!hasa_node_find(pair->value, "fields"))
            return;
        if (!hasa_node_find(declared->pairs[known->position]->value, "fields")) {
            declared->pairs[known->position] = pair;
            return;
        }
    }
    if (!name || !is_free(loader, kind, pair->key))
        return;
    /* Entity types may be as many again that are abstract, which is checked once that is known. */
    if (declared->count == (kind == DEFINITION_ENTITY_TYPE ? 2 * MAX_NAMES : MAX_NAMES)) {
        if (!names->full[kind])
            hasa_error(loader->diagnostics, pair->key->at, "'%s' is one %s too many: a schema may have %lu", name,
                       kinds[kind].noun, (unsigned long)declared->count);
        names->full[kind] = model->incomplete = loader->exhausted = true;
        return;
    }
    hasa_name_map_add(loader->arena, &model->definitions_by_name, name, model->definition_count);
    *ARENA_PUSH(loader->arena, Definition, names->definitions, model->definition_count) =
        (Definition){.kind = kind, .position = (uint32_t)declared->count};
    *ARENA_PUSH(loader->arena, const Pair *, declared->pairs, declared->count) = pair;
    model->definitions = names->definitions;
}

static Header *header_of(const Loader *loader, const Definition *definition)
{
    switch (definition->kind) {
    case DEFINITION_TYPE:
        return &loader->types[definition->position].header;
    case DEFINITION_INTERFACE:
        return &loader->interfaces[definition->position].header;
    case DEFINITION_COMPONENT:
        return &loader->components[definition->position].header;
    case DEFINITION_ENTITY_TYPE:
        return &loader->drafts[definition->position].type.header;
    case DEFINITION_TABLE:
        return &loader->tables[definition->position].record.header;
    case DEFINITION_RELATION:
        return &loader->relations[definition->position].header;
    case DEFINITION_EVENT:
        return &loader->events[definition->position].record.header;
    default:
        return &loader->queries[definition->position].header;
    }
}

void hasa_declare(Loader *loader)
{
    Namespace names = {0};
    for (size_t file = 0; file < loader->file_count; file++) {
        for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++) {
            const Node *section = loader->files[file].definitions[kind];
            Pairs pairs = hasa_read_pairs(loader->reader, section, KEY_OF(kinds[kind].section, NULL));
            loader->model->incomplete |= pairs.failed;
            for (size_t i = 0; i < pairs.count; i++)
                declare(loader, &names, kind, &pairs.items[i]);
        }
    }
    loader->types = ARENA_ARRAY(loader->arena, Type, loader->declared[DEFINITION_TYPE].count);
    loader->interfaces = ARENA_ARRAY(loader->arena, Interface, loader->declared[DEFINITION_INTERFACE].count);
    loader->components = ARENA_ARRAY(loader->arena, Component, loader->declared[DEFINITION_COMPONENT].count);
    loader->drafts = ARENA_ARRAY(loader->arena, Draft, loader->declared[DEFINITION_ENTITY_TYPE].count);
    loader->queries = ARENA_ARRAY(loader->arena, Query, loader->declared[DEFINITION_QUERY].count);
    loader->tables = ARENA_ARRAY(loader->arena, DataTable, loader->declared[DEFINITION_TABLE].count);
    loader->relations = ARENA_ARRAY(loader->arena, Relation, loader->declared[DEFINITION_RELATION].count);
    loader->events = ARENA_ARRAY(loader->arena, Event, loader->declared[DEFINITION_EVENT].count);
    for (size_t i = 0; names.definitions && i < loader->model->definition_count; i++) {
        Header *header = header_of(loader, &names.definitions[i]);
        const Node *key = key_of(loader, &names.definitions[i]);
        *header = (Header){.name = key->text, .at = key->at};
        names.definitions[i].header = header;
    }
}

/* What other languages call the built-in types. */
static const char *builtin_meant_by(const char *name)
{
    static const char *const spellings[][2] = {
        {"f32", "float"},
        {"f64", "double"},
        {"float32", "float"},
        {"float64", "double"},
        {"real", "float"},
        {"number", "double"},
        {"i8", "int8_t"},
        {"i16", "int16_t"},
        {"i32", "int32_t"},
        {"i64", "int64_t"},
        {"s8", "int8_t"},
        {"s16", "int16_t"},
        {"s32", "int32_t"},
        {"s64", "int64_t"},
        {"u8", "uint8_t"},
        {"u16", "uint16_t"},
        {"u32", "uint32_t"},
        {"u64", "uint64_t"},
        {"int8", "int8_t"},
        {"int16", "int16_t"},
        {"int32", "int32_t"},
        {"int64", "int64_t"},
        {"uint8", "uint8_t"},
        {"uint16", "uint16_t"},
        {"uint32", "uint32_t"},
        {"uint64", "uint64_t"},
        {"byte", "uint8_t"},
        {"char", "int8_t"},
        {"short", "int16_t"},
        {"long", "int64_t"},
        {"uint", "uint32_t"},
        {"unsigned", "uint32_t"},
        {"size_t", "uint64_t"},
        {"usize", "uint64_t"},
        {"integer", "int"},
        {"boolean", "bool"},
        {"str", "string"},
        {"char*", "string"},
        {"char *", "string"},
        {"const char*", "string"},
        {"const char *", "string"},
        {"unsigned int", "uint32_t"},
        {"unsigned char", "uint8_t"},
        {"HasaEntity", "entity"},
        {"handle", "entity"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(spellings[i][0], name) == 0)
            return spellings[i][1];
    return NULL;
}

static const char *suggest_definition(const Loader *loader, const char *name, unsigned wanted)
{
    const Model *model = loader->model;
    Suggestion suggestion = {.typed = name};
    if (wanted & KIND(DEFINITION_TYPE)) {
        hasa_suggest_builtin_types(&suggestion);
        wanted |= KIND(DEFINITION_TABLE);
    }
    for (size_t i = 0; i < model->definition_count && hasa_wants_hints(loader->reader); i++)
        if (wanted & KIND(model->definitions[i].kind))
            hasa_suggest(&suggestion, model->definitions[i].header->name);
    return hasa_did_you_mean(loader->arena, &suggestion);
}

static const char *name_kinds(Arena *arena, unsigned wanted)
{
    Text text = {.arena = arena};
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
        if (wanted & KIND(kind))
            hasa_text_add(&text, hasa_arena_format(arena, "%s%s", text.length ? " or " : "", kinds[kind].noun));
    return hasa_text_string(&text);
}

const Definition *hasa_resolve(Loader *loader, Name name, unsigned wanted, const Place *place)
{
    const Definition *definition = hasa_find_definition(loader->model, name.text);
    if (definition && (wanted & KIND(definition->kind)))
        return definition;
    if (hasa_name_map_find(&loader->defined_twice, name.text) != NAME_NOT_FOUND)
        return NULL;
    const char *nouns = name_kinds(loader->arena, wanted);
    if (definition) {
        hasa_fault(loader->reader, name.at, place, "names the %s '%s', where it needs %s %s",
                   kinds[definition->kind].noun, name.text, strchr("ei", nouns[0]) ? "an" : "a", nouns);
        hasa_note(loader->diagnostics, definition->header->at, "%s is defined here", name.text);
    } else if (!loader->model->incomplete) {
        hasa_fault(loader->reader, name.at, place, "names an unknown %s '%s'%s", nouns, name.text,
                   suggest_definition(loader, name.text, wanted));
    }
    return NULL;
}

const Definition *hasa_resolve_node(Loader *loader, const Node *node, unsigned wanted, const Place *place)
{
    const char *name = hasa_read_name(loader->reader, node, place);
    return name ? hasa_resolve(loader, (Name){name, node->at}, wanted, place) : NULL;
}

Term hasa_resolve_term(Loader *loader, const Node *node, const Place *place)
{
    const Definition *definition =
        hasa_resolve_node(loader, node, KIND(DEFINITION_COMPONENT) | KIND(DEFINITION_INTERFACE), place);
    Term term = {.at = node->at};
    if (definition && definition->kind == DEFINITION_COMPONENT)
        term.component = &loader->components[definition->position];
    else if (definition)
        term.interface = &loader->interfaces[definition->position];
    return term;
}

/* What to write in place of a type that is spelt as in another language, or NULL. */
static const char *advise_on_type(Arena *arena, const Node *node)
{
    const char *meant = builtin_meant_by(node->text);
    if (meant)
        return hasa_arena_format(arena, "did you mean '%s'?", meant);
    if (strchr(node->text, '['))
        return "write {type: ..., array: N} or {type: ..., list: true}";
    if (strchr(node->text, '*'))
        return "declare a C type under 'types', as in Body: {c: cpBody *}";
    return strcmp(node->text, "void") == 0 ? "a method that returns nothing has no 'returns'" : NULL;
}

const Type *hasa_resolve_type(Loader *loader, const Node *node, const Place *place)
{
    if (node->kind == NODE_LIST) {
        hasa_wrong_shape(loader->reader, node, place, "a type's name or {type: ..., list: true}");
        return NULL;
    }
    if (node->kind == NODE_SCALAR) {
        const Type *type = hasa_find_type(loader->model, node->text);
        const char *advice = type ? NULL : advise_on_type(loader->arena, node);
        if (advice)
            hasa_fault(loader->reader, node->at, place, "names an unknown type '%s'; %s", node->text, advice);
        if (type || advice)
            return type;
    }
    hasa_resolve_node(loader, node, KIND(DEFINITION_TYPE), place);
    return NULL;
}
