#include "c/file_names.h"

#include "c/patterns.h"
#include "schema/lookup.h"

#include <string.h>

enum { CASES = 3 };

/* A name in snake, Pascal and upper case. */
typedef struct Words {
    const char *cases[CASES];
} Words;

static const char identifier_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
static const Words no_words = {{"", "", ""}};

static Words words_of(const NameChecker *checker, const char *name)
{
    Arena *arena = checker->spelling->arena;
    return (Words){{hasa_snake_case(arena, name), hasa_pascal_case(arena, name), hasa_upper_case(arena, name)}};
}

/* If the pattern starts with one of the placeholder's forms, adds the words in that form and steps over it. */
static bool substitute(Text *out, const char **pattern, const Words *placeholder, const Words *words)
{
    for (size_t i = 0; i < CASES; i++) {
        const char *form = placeholder->cases[i];
        if (**pattern == form[0] && strncmp(*pattern, form, strlen(form)) == 0) {
            hasa_text_add(out, words->cases[i]);
            *pattern += strlen(form);
            return true;
        }
    }
    return false;
}

/* Expands the first pattern of a row, and steps to the next. */
static const char *expand(const Spelling *spelling, const char **patterns, const Words *name, const Words *member)
{
    static const Words prefix_mark = {{"prefix", "Prefix", "PREFIX"}};
    static const Words name_mark = {{"name", "Name", "NAME"}};
    static const Words member_mark = {{"member", "Member", "MEMBER"}};
    const Words prefix = {{spelling->function_prefix, spelling->type_prefix, spelling->constant_prefix}};
    Text identifier = {.arena = spelling->arena};
    while (**patterns && **patterns != ' ')
        if (!substitute(&identifier, patterns, &prefix_mark, &prefix) &&
            !substitute(&identifier, patterns, &name_mark, name) &&
            !substitute(&identifier, patterns, &member_mark, member))
            hasa_text_add_char(&identifier, *(*patterns)++);
    *patterns += **patterns == ' ';
    return hasa_text_string(&identifier);
}

static bool claim_one(NameChecker *checker, const char *identifier, const Claimant *claimant)
{
    return hasa_check_unreserved(checker, SCOPE_FILE, identifier, claimant) &&
           hasa_claim_identifier(checker, &checker->file, identifier, claimant);
}

/* Stops at the first identifier that fails: the others would only repeat the error. */
static bool claim(NameChecker *checker, const char *patterns, const Claimant *claimant, const Words *name,
                  const Words *member)
{
    while (*patterns)
        if (!claim_one(checker, expand(checker->spelling, &patterns, name, member), claimant))
            return false;
    return true;
}

static const Claimant *new_claimant(const NameChecker *checker, const char *kind, const char *name, const char *owner,
                                    Location at)
{
    Claimant *claimant = ARENA_NEW(checker->spelling->arena, Claimant);
    *claimant = (Claimant){.kind = kind, .name = name, .owner = owner, .at = at};
    return claimant;
}

static bool claim_named(NameChecker *checker, const char *patterns, const char *kind, const Header *header)
{
    Words name = words_of(checker, header->name);
    return claim(checker, patterns, new_claimant(checker, kind, header->name, NULL, header->at), &name, &no_words);
}

static bool claim_member(NameChecker *checker, const char *patterns, const char *kind, const Header *owner,
                         const char *member, Location at)
{
    if (!member)
        return false;
    Words name = words_of(checker, owner->name);
    Words words = words_of(checker, member);
    return claim(checker, patterns, new_claimant(checker, kind, member, owner->name, at), &name, &words);
}

/* MAX and max are different types in C, but would have one number in the tables of reflection. */
static bool claim_shape(NameChecker *checker, const char *kind, const Header *header)
{
    return hasa_claim_identifier(checker, &checker->shapes,
                                 hasa_c_constant(checker->spelling, "WorldShape", header->name),
                                 new_claimant(checker, kind, header->name, NULL, header->at));
}

static bool claim_schema(NameChecker *checker)
{
    static const Claimant generated = {.kind = "in every schema's generated code"};
    const Name *prefix = &checker->spelling->model->prefix;
    const char *text = prefix->text;
    if (!text || text[strspn(text, identifier_characters)] != '\0' || (checker->had_errors && *text <= '9'))
        return false; /* the schema's own checks refuse these */
    Claimant claimant = {.kind = "prefix", .name = text, .at = prefix->at};
    for (const char *patterns = SCHEMA_PATTERNS; *patterns;) {
        const char *identifier = expand(checker->spelling, &patterns, &no_words, &no_words);
        if (!hasa_check_unreserved(checker, SCOPE_FILE, identifier, &claimant))
            return false;
        hasa_claim_identifier(checker, &checker->file, identifier, &generated);
    }
    return true;
}

static void claim_symbols(NameChecker *checker, const char *patterns, const char *kind, const Symbols *symbols)
{
    for (size_t i = 0; i < symbols->count; i++)
        claim_named(checker, patterns, kind, &(Header){.name = symbols->items[i]->name, .at = symbols->items[i]->at});
}

/* The first list of each item type claims the list type. `listed` holds the item types that have one. */
static void claim_lists(NameChecker *checker, NameMap *listed, const Fields *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &fields->items[i];
        if (!field->list || !field->type || !field->header.name)
            continue;
        size_t count = listed->count;
        if (hasa_name_map_add(checker->spelling->arena, listed, hasa_c_type(checker->spelling, field->type), count) ==
            count)
            claim_one(checker, hasa_c_list_type(checker->spelling, field->type),
                      new_claimant(checker, "list", field->header.name, NULL, field->header.at));
    }
}

static void claim_type(NameChecker *checker, NameMap *listed, const Type *type)
{
    claim_lists(checker, listed, &type->fields);
    if (!claim_named(checker, TYPE_PATTERNS, "type", &type->header) || !claim_shape(checker, "type", &type->header)) {
        /* Its list would only fail in the same way. */
        hasa_name_map_add(checker->spelling->arena, listed, hasa_c_type(checker->spelling, type), listed->count);
        return;
    }
    for (size_t i = 0; i < type->constant_count; i++)
        claim_member(checker, CONSTANT_PATTERNS, "constant", &type->header, type->constants[i].header.name,
                     type->constants[i].header.at);
}

static bool claim_interface(NameChecker *checker, NameMap *listed, const Interface *interface)
{
    if (!claim_named(checker, INTERFACE_PATTERNS, "interface", &interface->header))
        return false;
    bool sound = true;
    for (size_t i = 0; i < interface->method_count; i++) {
        const Method *method = &interface->methods[i];
        const char *patterns = method->returns ? METHOD_PATTERNS : METHOD_PATTERNS " " METHOD_WITHOUT_RESULT_PATTERNS;
        if (!claim_member(checker, patterns, "method", &interface->header, method->header.name, method->header.at))
            sound = false;
        claim_lists(checker, listed, &method->arguments);
    }
    return sound;
}

static void claim_implementation(NameChecker *checker, const Component *component, const Implementation *implementation)
{
    const Header *header = &component->header;
    const Interface *interface = implementation->interface;
    claim_member(checker, IMPLEMENTATION_PATTERNS, "vtable", header, interface->header.name, header->at);
    for (size_t i = 0; implementation->providers && i < interface->method_count; i++)
        if (implementation->providers[i] == component)
            claim_member(checker, OWN_METHOD_OR_HOOK_PATTERNS, "method", header, interface->methods[i].header.name,
                         interface->methods[i].header.at);
}

/* `unsound` holds the interfaces whose own names failed, and would fail again in each implementation. */
static void claim_component(NameChecker *checker, const NameMap *unsound, const Component *component)
{
    const Header *header = &component->header;
    if (!claim_named(checker, COMPONENT_PATTERNS, "component", header) || !claim_shape(checker, "component", header))
        return;
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (component->hooks[hook])
            claim_member(checker, OWN_METHOD_OR_HOOK_PATTERNS, "hook", header, hasa_hook_word(hook), header->at);
    for (size_t i = 0; i < component->implementation_count; i++) {
        const Interface *interface = component->implementations[i].interface;
        if (interface && hasa_name_map_find(unsound, interface->header.name) == NAME_NOT_FOUND)
            claim_implementation(checker, component, &component->implementations[i]);
    }
}

/* A foreign type may be named as its own typedef, which C lets a program repeat, but as nothing else of ours. */
static void check_foreign_type(NameChecker *checker, const Type *type)
{
    static const char *const tags[] = {"", "struct ", "union ", "enum "};
    const char *own = hasa_c_type(checker->spelling, type);
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (strncmp(type->c_type, tags[i], strlen(tags[i])) == 0 && strcmp(type->c_type + strlen(tags[i]), own) == 0)
            return;
    Claimant claimant = {.kind = "C type", .name = type->c_type, .owner = type->header.name, .at = type->header.at};
    for (const char *at = type->c_type; *at;) {
        size_t length = strspn(at, identifier_characters);
        hasa_check_unclaimed(checker, &checker->file, hasa_arena_copy(checker->spelling->arena, at, length), &claimant);
        at += length ? length : 1;
    }
}

void hasa_claim_file_names(NameChecker *checker)
{
    const Model *model = checker->spelling->model;
    if (!claim_schema(checker))
        return;
    NameMap listed = {0};
    NameMap unsound = {0};
    for (size_t i = 0; i < model->type_count; i++)
        if (model->types[i])
            claim_type(checker, &listed, model->types[i]);
    claim_lists(checker, &listed, &model->globals.fields);
    claim_lists(checker, &listed, &model->common.fields);
    claim_lists(checker, &listed, &model->props.fields);
    for (size_t i = 0; i < model->interface_count; i++)
        if (model->interfaces[i] && !claim_interface(checker, &listed, model->interfaces[i]))
            hasa_name_map_add(checker->spelling->arena, &unsound, model->interfaces[i]->header.name, i);
    for (size_t i = 0; i < model->component_count; i++) {
        if (!model->components[i])
            continue;
        claim_component(checker, &unsound, model->components[i]);
        claim_lists(checker, &listed, &model->components[i]->fields);
    }
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (model->entity_types[i] && !model->entity_types[i]->abstract)
            claim_named(checker, ENTITY_TYPE_PATTERNS, "entity type", &model->entity_types[i]->header);
    for (size_t i = 0; i < model->query_count; i++)
        claim_named(checker, QUERY_PATTERNS, "query", &model->queries[i].header);
    claim_symbols(checker, STATE_PATTERNS, "state", &model->states);
    claim_symbols(checker, PART_PATTERNS, "part", &model->parts);
    claim_symbols(checker, CONDITION_PATTERNS, "condition", &model->conditions);
    claim_symbols(checker, CHILD_PATTERNS, "child", &model->children);
    for (size_t i = 0; i < model->type_count; i++)
        if (model->types[i] && model->types[i]->c_type)
            check_foreign_type(checker, model->types[i]);
}
