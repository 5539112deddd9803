/* Reads `queries`. */
#include "schema/loader.h"

#include <string.h>

/* `seen` holds the names that the query already visits, or is NULL for `none`. */
static const Term *read_terms(Loader *loader, const Node *node, const Place *place, NameMap *seen, size_t *count)
{
    Names names = hasa_read_names(loader->reader, node, place, NULL);
    Term *terms = ARENA_ARRAY(loader->arena, Term, names.count);
    for (size_t i = 0; i < names.count; i++) {
        Name name = names.items[i];
        size_t known = seen ? seen->count : 0;
        if (seen && hasa_name_map_add(loader->arena, seen, name.text, known) != known) {
            hasa_fault(loader->reader, name.at, place->owner,
                       "has '%s' under more than one of 'all', 'any' and 'optional'", name.text);
            continue;
        }
        const Node item = {.at = name.at, .kind = NODE_SCALAR, .count = (uint32_t)strlen(name.text), .text = name.text};
        terms[*count] = hasa_resolve_term(loader, &item, place);
        *count += hasa_term_name(terms[*count]) != NULL;
    }
    return terms;
}

static Symbols read_states(Loader *loader, const Node *node, const Place *place)
{
    Names names = hasa_read_names(loader->reader, node, place, NULL);
    const Symbol **states = ARENA_ARRAY(loader->arena, const Symbol *, names.count);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        states[count] = hasa_resolve_symbol(loader, &loader->states, names.items[i], place);
        count += states[count] != NULL;
    }
    return (Symbols){.items = states, .count = count};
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
                         "%s can match nothing: it needs '%s' but rules out '%s'", query->header.name,
                         hasa_term_name(*needed), hasa_term_name(query->none[n]));
            break;
        }
    }
}

static void read_query(Loader *loader, Query *query, const Node *node)
{
    const Place place = {NULL, query->header.name, NULL};
    struct {
        const Node *all, *any, *optional, *none, *states, *spans;
    } nodes = {0};
    HeaderNodes header = {0};
    const Key keys[] = {{"all", &nodes.all},   {"any", &nodes.any},       {"optional", &nodes.optional},
                        {"none", &nodes.none}, {"states", &nodes.states}, {"spans", &nodes.spans},
                        {"doc", &header.doc}};
    hasa_read_keys(loader->reader, node, &place, keys, COUNT_OF(keys));
    hasa_read_header(loader->reader, &header, &place, &query->header);
    NameMap seen = {0};
    query->all = read_terms(loader, nodes.all, KEY_OF("all", &place), &seen, &query->all_count);
    query->any = read_terms(loader, nodes.any, KEY_OF("any", &place), &seen, &query->any_count);
    query->optional = read_terms(loader, nodes.optional, KEY_OF("optional", &place), &seen, &query->optional_count);
    query->none = read_terms(loader, nodes.none, KEY_OF("none", &place), NULL, &query->none_count);
    query->states = read_states(loader, nodes.states, KEY_OF("states", &place));
    query->spans = hasa_read_bool(loader->reader, nodes.spans, KEY_OF("spans", &place), false);
    for (size_t i = 0; i < query->optional_count; i++)
        if (query->optional[i].interface)
            hasa_fault(loader->reader, query->optional[i].at, KEY_OF("optional", &place),
                       "names the interface '%s', but only a component has a pointer to give",
                       hasa_term_name(query->optional[i]));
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
