/* Checks `was` and `retired`: a name in an old save must have one meaning. */
#include "schema/loader.h"

enum { COST = 8 };

typedef enum Use { USE_CURRENT, USE_EARLIER, USE_RETIRED } Use;

typedef struct Meaning {
    Use use;
    Location at;
    const Header *header;
} Meaning;

typedef struct Meanings {
    Loader *loader;
    const char *noun;
    NameMap by_name;
    Meaning *items;
    size_t count;
} Meanings;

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
    const char *claim = meaning.use == USE_RETIRED
                            ? "be retired"
                            : hasa_arena_format(loader->arena, "be an earlier name of '%s'", meaning.header->name);
    if (other->use == USE_CURRENT)
        hasa_error(loader->diagnostics, meaning.at, "'%s' cannot %s: it is still the name of %s", name, claim,
                   meanings->noun);
    else
        hasa_error(loader->diagnostics, meaning.at, "'%s' cannot %s: it is an earlier name of '%s'", name, claim,
                   other->header->name);
    hasa_note(loader->diagnostics, other->at, "it is used here");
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
    Meanings meanings = {.loader = loader, .noun = history->noun};
    for (size_t i = 0; i < history->count; i++) {
        const Header *header = history->headers[i];
        add_meaning(&meanings, header->name, (Meaning){USE_CURRENT, header->at, header});
    }
    for (size_t i = 0; i < history->count; i++) {
        const Header *header = history->headers[i];
        for (size_t w = 0; w < header->was.count; w++)
            add_meaning(&meanings, header->was.items[w].text, (Meaning){USE_EARLIER, header->was.items[w].at, header});
    }
    for (size_t i = 0; i < retired.count; i++)
        add_meaning(&meanings, retired.items[i].text, (Meaning){USE_RETIRED, retired.items[i].at, NULL});
}

void hasa_check_field_history(Loader *loader, const Fields *fields, Names retired)
{
    bool has_history = retired.count > 0;
    for (const Fields *own = fields; own; own = own->inherited)
        for (size_t i = 0; i < own->count; i++)
            has_history |= own->items[i].header.was.count > 0;
    History history = {.noun = "a field"};
    for (size_t i = 0; has_history && i < hasa_field_count(fields); i++)
        hasa_add_history(loader, &history, &hasa_field_at(fields, i)->header);
    hasa_check_history(loader, &history, retired);
}

void hasa_check_definition_history(Loader *loader)
{
    const Model *model = loader->model;
    History histories[DEFINITION_KIND_COUNT] = {
        [DEFINITION_TYPE] = {.noun = "a type"},
        [DEFINITION_COMPONENT] = {.noun = "a component"},
        [DEFINITION_ENTITY_TYPE] = {.noun = "an entity type"},
    };
    for (size_t i = 0; i < model->definition_count; i++)
        hasa_add_history(loader, &histories[model->definitions[i].kind], model->definitions[i].header);
    hasa_check_history(loader, &histories[DEFINITION_TYPE], (Names){0});
    hasa_check_history(loader, &histories[DEFINITION_COMPONENT], model->retired);
    hasa_check_history(loader, &histories[DEFINITION_ENTITY_TYPE], model->retired);
}
