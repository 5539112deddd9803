/* Reads `queries`. */
#include "schema/loader.h"

static const Term *read_terms(Loader *loader, Names names, const Place *place, size_t *count)
{
    Term *terms = ARENA_ARRAY(loader->arena, Term, names.count);
    for (size_t i = 0; i < names.count; i++) {
        const Definition *definition =
            hasa_resolve(loader, names.items[i], KIND(DEFINITION_COMPONENT) | KIND(DEFINITION_INTERFACE), place);
        if (!definition)
            continue;
        Term *term = &terms[(*count)++];
        term->at = names.items[i].at;
        if (definition->kind == DEFINITION_COMPONENT)
            term->component = &loader->components[definition->position];
        else
            term->interface = &loader->interfaces[definition->position];
    }
    return terms;
}

static const char *name_of(const Term *term)
{
    return term->component ? term->component->header.name : term->interface->header.name;
}

/* Whether every part that matches `term` matches `other`. */
static bool implies(const Term *term, const Term *other)
{
    if (!term->component)
        return term->interface == other->interface;
    return other->component ? hasa_component_is(term->component, other->component)
                            : hasa_implements(term->component, other->interface);
}

static void check_can_match(Loader *loader, const Query *query)
{
    for (size_t a = 0; a < query->all_count; a++) {
        const Term *needed = &query->all[a];
        size_t cost = 1 + (needed->component ? needed->component->implementation_count : 0);
        for (size_t n = 0; n < query->none_count && hasa_spend(loader, cost); n++) {
            if (!implies(needed, &query->none[n]))
                continue;
            hasa_warning(loader->diagnostics, query->none[n].at,
                         "%s can match nothing: it needs '%s' but rules out '%s'", query->header.name, name_of(needed),
                         name_of(&query->none[n]));
            break;
        }
    }
}

static void read_query(Loader *loader, Query *query, const Node *node)
{
    const Place place = {NULL, query->header.name, NULL};
    const Node *all = NULL;
    const Node *none = NULL;
    HeaderNodes header = {0};
    const Key keys[] = {{"all", &all}, {"none", &none}, {"doc", &header.doc}};
    hasa_read_keys(loader->reader, node, &place, keys, COUNT_OF(keys));
    hasa_read_header(loader->reader, &header, &place, &query->header);
    Names needed = hasa_read_names(loader->reader, all, KEY_OF("all", &place), NULL);
    Names ruled_out = hasa_read_names(loader->reader, none, KEY_OF("none", &place), NULL);
    query->all = read_terms(loader, needed, KEY_OF("all", &place), &query->all_count);
    query->none = read_terms(loader, ruled_out, KEY_OF("none", &place), &query->none_count);
    check_can_match(loader, query);
}

void hasa_load_queries(Loader *loader)
{
    const Declared *declared = &loader->declared[DEFINITION_QUERY];
    for (size_t i = 0; i < declared->count; i++) {
        loader->current = &loader->queries[i].header;
        read_query(loader, &loader->queries[i], declared->pairs[i]->value);
    }
    loader->model->queries = loader->queries;
    loader->model->query_count = declared->count;
}
