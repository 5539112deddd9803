/* Checks `was` and `retired`: a name in an old save must have one meaning. */
#include "schema/loader.h"
#include "schema/retired.h"

#include <string.h>

enum { COST = 8 };

static const char *const sections[] = {"entities", "components", "relations", "globals", "common",
                                       "states",   "conditions", "parts",     "children"};

typedef enum Use { USE_CURRENT, USE_EARLIER, USE_RETIRED } Use;

typedef struct Meaning {
    Use use;
    Location at;
    const Header *header;
} Meaning;

typedef struct Meanings {
    Loader *loader;
    const History *history;
    NameMap by_name;
    Meaning *items;
    size_t count;
} Meanings;

/* The section that a name most likely left, if this one still has it. */
static const char *likeliest_other(const char *section)
{
    static const char *const others[][2] = {{"entities", "components"}, {"components", "entities"},
                                            {"relations", "entities"},  {"globals", "common"},
                                            {"common", "globals"},      {"parts", "states"}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strcmp(others[i][0], section) == 0)
            return others[i][1];
    return "parts";
}

static void add_meaning(Meanings *meanings, const char *name, Meaning meaning)
{
    Loader *loader = meanings->loader;
    size_t position = hasa_name_map_add(loader->arena, &meanings->by_name, name, meanings->count);
    if (position == meanings->count) {
        *ARENA_PUSH(loader->arena, Meaning, meanings->items, meanings->count) = meaning;
        return;
    }
    const Meaning *other = &meanings->items[position];
    if (other->use == USE_RETIRED || !hasa_first_time(loader, meaning.at, "history", name))
        return;
    const char *use = meaning.use == USE_RETIRED
                          ? "be retired"
                          : hasa_arena_format(loader->arena, "be an earlier name of '%s'", meaning.header->name);
    if (other->use == USE_CURRENT)
        hasa_error(loader->diagnostics, meaning.at, "'%s' cannot %s: it is still the name of %s", name, use,
                   meanings->history->noun);
    else
        hasa_error(loader->diagnostics, meaning.at, "'%s' cannot %s: it is an earlier name of '%s'", name, use,
                   other->header->name);
    hasa_note(loader->diagnostics, other->at, "it is used here");
    if (meaning.use == USE_RETIRED && meanings->history->section)
        hasa_note(loader->diagnostics, meaning.at,
                  "to retire something else of that name, say what it was, as in '%s.%s'",
                  likeliest_other(meanings->history->section), name);
}

void hasa_check_sections(Loader *loader, Names retired)
{
    for (const Name *name = retired.items; retired.count && name < retired.items + retired.count; name++) {
        const char *dot = strchr(name->text, '.');
        if (!dot)
            continue;
        Choices choices = {.suggestion.typed = hasa_arena_copy(loader->arena, name->text, (size_t)(dot - name->text))};
        while (choices.count < COUNT_OF(sections) && strcmp(sections[choices.count], choices.suggestion.typed) != 0)
            hasa_offer(&choices, sections[choices.count]);
        if (choices.count == COUNT_OF(sections))
            hasa_error(loader->diagnostics, name->at, "'%s' must start with one of %s", name->text,
                       hasa_list_choices(loader->arena, &choices));
    }
}

void hasa_add_history(Loader *loader, History *history, const Header *header)
{
    *ARENA_PUSH(loader->arena, const Header *, history->headers, history->count) = header;
}

void hasa_check_history(Loader *loader, const History *history, Names retired)
{
    size_t old_names = retired.count;
    for (size_t i = 0; i < history->count; i++)
        old_names += history->headers[i]->was.count;
    if (old_names == 0 || history->count == 0 || !hasa_spend(loader, COST * (old_names + history->count)))
        return;
    Meanings meanings = {.loader = loader, .history = history};
    for (size_t i = 0; i < history->count; i++) {
        const Header *header = history->headers[i];
        add_meaning(&meanings, header->name, (Meaning){USE_CURRENT, header->at, header});
    }
    for (size_t i = 0; i < history->count; i++) {
        const Header *header = history->headers[i];
        for (size_t w = 0; w < header->was.count; w++)
            add_meaning(&meanings, header->was.items[w].text, (Meaning){USE_EARLIER, header->was.items[w].at, header});
    }
    for (size_t i = 0; i < retired.count; i++) {
        const char *name = hasa_retired_from(retired.items[i], history->section);
        if (name)
            add_meaning(&meanings, name, (Meaning){USE_RETIRED, retired.items[i].at, NULL});
    }
}

static bool has_old_names(const Fields *fields)
{
    for (; fields; fields = fields->inherited)
        for (size_t i = 0; i < fields->count; i++)
            if (fields->items[i].header.was.count > 0)
                return true;
    return false;
}

void hasa_check_field_history(Loader *loader, const Fields *fields, const Fields *props, Names retired,
                              const char *section)
{
    if (retired.count == 0 && !has_old_names(fields) && !has_old_names(props))
        return;
    History history = {.noun = "a field", .section = section};
    for (size_t i = 0; i < hasa_field_count(fields); i++)
        hasa_add_history(loader, &history, &hasa_field_at(fields, i)->header);
    for (size_t i = 0; props && i < hasa_field_count(props); i++)
        hasa_add_history(loader, &history, &hasa_field_at(props, i)->header);
    hasa_check_history(loader, &history, retired);
}

void hasa_check_definition_history(Loader *loader)
{
    const Model *model = loader->model;
    History histories[DEFINITION_KIND_COUNT] = {
        [DEFINITION_TYPE] = {.noun = "a type"},
        [DEFINITION_COMPONENT] = {.noun = "a component", .section = "components"},
        [DEFINITION_ENTITY_TYPE] = {.noun = "an entity type", .section = "entities"},
        [DEFINITION_RELATION] = {.noun = "a relation", .section = "relations"},
    };
    for (size_t i = 0; i < model->definition_count; i++) {
        const Definition *definition = &model->definitions[i];
        /* No save can hold an abstract type's name in its present meaning. */
        if (definition->kind == DEFINITION_ENTITY_TYPE && ((const EntityType *)definition->header)->abstract)
            continue;
        DefinitionKind kind = definition->kind == DEFINITION_TABLE ? DEFINITION_TYPE : definition->kind;
        hasa_add_history(loader, &histories[kind], definition->header);
    }
    hasa_check_history(loader, &histories[DEFINITION_TYPE], (Names){0});
    hasa_check_history(loader, &histories[DEFINITION_COMPONENT], model->retired);
    hasa_check_history(loader, &histories[DEFINITION_ENTITY_TYPE], model->retired);
    hasa_check_history(loader, &histories[DEFINITION_RELATION], model->retired);
}

/* Checks fields that a save holds outside any list, buffer or map, and marks the structs that they lead to. */
static void check_saved_fields(Loader *loader, const Header *owner, const Fields *fields, bool *is_saved)
{
    for (const Field *field = fields->items; fields->count && field < fields->items + fields->count; field++) {
        const Type *type = field->type;
        if (!type || !hasa_is_declared(type) || field->local || (hasa_has_items(field) && !field->array))
            continue;
        is_saved[type->index] = true;
        if (type->kind != HASA_KIND_ENUM || type->header.retired.count == 0 || field->has_default || field->required)
            continue;
        Name retired = type->header.retired.items[0];
        hasa_fault(loader->reader, field->header.at,
                   &(Place){"field", field->header.name, &(Place){.name = owner->name}},
                   "needs a 'default', to take the place of '%s' in an old save", retired.text);
        hasa_note(loader->diagnostics, retired.at, "%s retires it here", type->header.name);
    }
}

void hasa_check_retired_constants(Loader *loader)
{
    const Model *model = loader->model;
    bool *is_saved = ARENA_ARRAY(loader->arena, bool, model->type_count);
    check_saved_fields(loader, &model->globals.header, &model->globals.fields, is_saved);
    check_saved_fields(loader, &model->common.header, &model->common.fields, is_saved);
    for (size_t i = 0; i < model->component_count; i++)
        check_saved_fields(loader, &model->components[i]->header, &model->components[i]->fields, is_saved);
    /* Each type comes after those that it holds. */
    for (size_t i = model->type_count; i-- > 0;)
        if (is_saved[i])
            check_saved_fields(loader, &model->types[i]->header, &model->types[i]->fields, is_saved);
}
