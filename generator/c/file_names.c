#include "c/file_names.h"

#include "c/collections.h"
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
    while (**patterns && **patterns != ' ' && **patterns != '=')
        if (!substitute(&identifier, patterns, &prefix_mark, &prefix) &&
            !substitute(&identifier, patterns, &name_mark, name) &&
            !substitute(&identifier, patterns, &member_mark, member))
            hasa_text_add_char(&identifier, *(*patterns)++);
    for (*patterns += **patterns == '='; **patterns && **patterns != ' '; ++*patterns)
        hasa_text_add_char(&identifier, **patterns);
    *patterns += **patterns == ' ';
    return hasa_text_string(&identifier);
}

static bool declare_one(NameChecker *checker, const char *identifier, const NameSource *source)
{
    return hasa_check_unreserved(checker, SCOPE_FILE, identifier, source) &&
           hasa_declare_identifier(checker, &checker->file, identifier, source);
}

/* Stops at the first identifier that fails: the others would only repeat the error. */
static bool declare(NameChecker *checker, const char *patterns, const NameSource *source, const Words *name,
                    const Words *member)
{
    while (*patterns)
        if (!declare_one(checker, expand(checker->spelling, &patterns, name, member), source))
            return false;
    return true;
}

static const NameSource *new_source(const NameChecker *checker, const char *kind, const char *name, const char *owner,
                                    Location at)
{
    NameSource *source = ARENA_NEW(checker->spelling->arena, NameSource);
    *source = (NameSource){.kind = kind, .name = name, .owner = owner, .at = at};
    return source;
}

static bool declare_named(NameChecker *checker, const char *patterns, const char *kind, const Header *header)
{
    Words name = words_of(checker, header->name);
    return declare(checker, patterns, new_source(checker, kind, header->name, NULL, header->at), &name, &no_words);
}

static bool declare_member(NameChecker *checker, const char *patterns, const char *kind, const Header *owner,
                           const char *member, Location at)
{
    if (!member)
        return false;
    Words name = words_of(checker, owner->name);
    Words words = words_of(checker, member);
    return declare(checker, patterns, new_source(checker, kind, member, owner->name, at), &name, &words);
}

/* MAX and max are different types in C, but would have one number in the tables of reflection. */
static bool declare_shape(NameChecker *checker, const char *kind, const Header *header)
{
    return hasa_declare_identifier(checker, &checker->shapes,
                                   hasa_c_constant(checker->spelling, "WorldShape", header->name),
                                   new_source(checker, kind, header->name, NULL, header->at));
}

static bool declare_schema(NameChecker *checker)
{
    static const NameSource generated = {.kind = "in every schema's generated code"};
    const Name *prefix = &checker->spelling->model->prefix;
    const char *text = prefix->text;
    if (!text || text[strspn(text, identifier_characters)] != '\0' || (checker->had_errors && *text <= '9'))
        return false; /* the schema's own checks refuse these */
    NameSource source = {.kind = "prefix", .name = text, .at = prefix->at};
    for (const char *patterns = SCHEMA_PATTERNS; *patterns;) {
        const char *identifier = expand(checker->spelling, &patterns, &no_words, &no_words);
        if (!hasa_check_unreserved(checker, SCOPE_FILE, identifier, &source))
            return false;
        hasa_declare_identifier(checker, &checker->file, identifier, &generated);
    }
    static const char *const records[] = {"globals", "common", "props"};
    for (size_t i = 0; i < COUNT_OF(records); i++)
        hasa_declare_identifier(checker, &checker->shapes, hasa_c_constant(checker->spelling, "WorldShape", records[i]),
                                &generated);
    return true;
}

static void declare_symbols(NameChecker *checker, const char *patterns, const char *kind, const Symbols *symbols)
{
    for (size_t i = 0; i < symbols->count; i++)
        declare_named(checker, patterns, kind, &(Header){.name = symbols->items[i]->name, .at = symbols->items[i]->at});
}

/* `unsound` holds the definitions whose own names failed, and would fail again in each name that is made from them. */
static void mark_unsound(const NameChecker *checker, NameMap *unsound, const Header *header)
{
    hasa_name_map_add(checker->spelling->arena, unsound, header->name, 0);
}

static bool is_sound(const NameMap *unsound, const Header *header)
{
    return hasa_name_map_find(unsound, header->name) == NAME_NOT_FOUND;
}

static void declare_collections(NameChecker *checker, const NameMap *unsound)
{
    Collections collections = hasa_c_collections(checker->spelling);
    for (size_t i = 0; i < collections.count; i++) {
        const Collection *collection = &collections.items[i];
        const Field *field = collection->field;
        if (!is_sound(unsound, &field->type->header) || (field->key && !is_sound(unsound, &field->key->header)))
            continue;
        const char *kind = field->key ? "map" : field->buffer ? "buffer" : "list";
        const char *map = collection->changes ? MAP_PATTERNS " " CHANGING_MAP_PATTERNS : MAP_PATTERNS;
        Words name = words_of(checker, collection->name);
        declare(checker,
                field->key      ? map
                : field->buffer ? BUFFER_PATTERNS
                                : LIST_PATTERNS,
                new_source(checker, kind, field->header.name, NULL, field->header.at), &name, &no_words);
    }
}

static void declare_constant(NameChecker *checker, const char *kind, const Header *owner, const Header *constant)
{
    declare_member(checker, CONSTANT_PATTERNS, kind, owner, constant->name, constant->at);
}

static bool declare_type(NameChecker *checker, const Type *type)
{
    bool is_one_of = type->kind == HASA_KIND_ONE_OF;
    const char *patterns = is_one_of ? TYPE_PATTERNS " " ONE_OF_PATTERNS : TYPE_PATTERNS;
    if (!declare_named(checker, patterns, "type", &type->header) || !declare_shape(checker, "type", &type->header))
        return false;
    for (size_t i = 0; i < type->constant_count; i++)
        declare_constant(checker, "constant", &type->header, &type->constants[i].header);
    for (size_t i = 0; is_one_of && i < type->fields.count; i++)
        declare_constant(checker, "kind", &type->header, &type->fields.items[i].header);
    return true;
}

static bool declare_table(NameChecker *checker, const DataTable *table)
{
    const Header *header = &table->record.header;
    if (!declare_named(checker, TABLE_PATTERNS, "data table", header) || !declare_shape(checker, "data table", header))
        return false;
    for (size_t i = 0; i < table->entry_count; i++)
        if (table->entries[i])
            declare_constant(checker, "entry", header, &table->entries[i]->header);
    return true;
}

static bool declare_interface(NameChecker *checker, const Interface *interface)
{
    if (!declare_named(checker, INTERFACE_PATTERNS, "interface", &interface->header))
        return false;
    bool sound = true;
    for (size_t i = 0; i < interface->method_count; i++) {
        const Method *method = &interface->methods[i];
        const char *patterns = method->returns ? METHOD_PATTERNS : METHOD_PATTERNS " " METHOD_WITHOUT_RESULT_PATTERNS;
        if (!declare_member(checker, patterns, "method", &interface->header, method->header.name, method->header.at))
            sound = false;
    }
    return sound;
}

static void declare_implementation(NameChecker *checker, const Component *component,
                                   const Implementation *implementation)
{
    const Header *header = &component->header;
    const Interface *interface = implementation->interface;
    declare_member(checker, IMPLEMENTATION_PATTERNS, "vtable", header, interface->header.name, header->at);
    for (size_t i = 0; implementation->providers && i < interface->method_count; i++)
        if (implementation->providers[i] == component)
            declare_member(checker, OWN_METHOD_OR_HOOK_PATTERNS, "method", header, interface->methods[i].header.name,
                           interface->methods[i].header.at);
}

static void declare_component(NameChecker *checker, const NameMap *unsound, const Component *component)
{
    const Header *header = &component->header;
    const char *patterns =
        hasa_field_count(&component->props) ? COMPONENT_PATTERNS " " PROPS_PATTERNS : COMPONENT_PATTERNS;
    if (!declare_named(checker, patterns, "component", header) || !declare_shape(checker, "component", header))
        return;
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (component->hooks[hook])
            declare_member(checker, OWN_METHOD_OR_HOOK_PATTERNS, "hook", header, hasa_hook_word(hook), header->at);
    for (size_t i = 0; i < component->implementation_count; i++) {
        const Interface *interface = component->implementations[i].interface;
        if (interface && is_sound(unsound, &interface->header))
            declare_implementation(checker, component, &component->implementations[i]);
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
    NameSource source = {.kind = "C type", .name = type->c_type, .owner = type->header.name, .at = type->header.at};
    for (const char *at = type->c_type; *at;) {
        size_t length = strspn(at, identifier_characters);
        hasa_check_undeclared(checker, &checker->file, hasa_arena_copy(checker->spelling->arena, at, length), &source);
        at += length ? length : 1;
    }
}

static void declare_definitions(NameChecker *checker)
{
    const Model *model = checker->spelling->model;
    NameMap unsound = {0};
    for (size_t i = 0; i < model->type_count; i++)
        if (model->types[i] && !declare_type(checker, model->types[i]))
            mark_unsound(checker, &unsound, &model->types[i]->header);
    for (size_t i = 0; i < model->table_count; i++)
        if (model->tables[i] && !declare_table(checker, model->tables[i]))
            mark_unsound(checker, &unsound, &model->tables[i]->record.header);
    declare_collections(checker, &unsound);
    for (size_t i = 0; i < model->interface_count; i++)
        if (model->interfaces[i] && !declare_interface(checker, model->interfaces[i]))
            mark_unsound(checker, &unsound, &model->interfaces[i]->header);
    for (size_t i = 0; i < model->component_count; i++)
        if (model->components[i])
            declare_component(checker, &unsound, model->components[i]);
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (model->entity_types[i] && !model->entity_types[i]->abstract)
            declare_named(checker, ENTITY_TYPE_PATTERNS, "entity type", &model->entity_types[i]->header);
    for (size_t i = 0; i < model->query_count; i++) {
        const Query *query = &model->queries[i];
        declare_named(checker, query->spans ? QUERY_PATTERNS " " SPANS_PATTERNS : QUERY_PATTERNS, "query",
                      &query->header);
    }
    for (size_t i = 0; i < model->relation_count; i++)
        declare_named(checker, RELATION_PATTERNS, "relation", &model->relations[i].header);
    for (size_t i = 0; i < model->event_count; i++)
        if (declare_named(checker, EVENT_PATTERNS, "event", &model->events[i].record.header))
            declare_shape(checker, "event", &model->events[i].record.header);
}

void hasa_declare_file_names(NameChecker *checker)
{
    const Model *model = checker->spelling->model;
    if (!declare_schema(checker))
        return;
    declare_definitions(checker);
    declare_symbols(checker, STATE_PATTERNS, "state", &model->states);
    declare_symbols(checker, PART_PATTERNS, "part", &model->parts);
    declare_symbols(checker, CONDITION_PATTERNS, "condition", &model->conditions);
    declare_symbols(checker, CHILD_PATTERNS, "child", &model->children);
    for (size_t i = 0; i < model->type_count; i++)
        if (model->types[i] && model->types[i]->c_type)
            check_foreign_type(checker, model->types[i]);
}
