/* Reads `components`, each after its parent. */
#include "schema/loader.h"
#include "schema/order.h"

#include <string.h>

enum { LINK_SIZE = 8 };

typedef struct ComponentNodes {
    const Node *fields, *props, *links, *implements, *overrides, *hooks, *sets_states;
} ComponentNodes;

static void read_keys(Loader *loader, size_t position, ComponentNodes *nodes, Vertex *vertex)
{
    Component *component = &loader->components[position];
    const Node *node = loader->declared[DEFINITION_COMPONENT].pairs[position]->value;
    const Place place = {NULL, component->header.name, NULL};
    const Node *extends = NULL;
    HeaderNodes header = {0};
    const Key keys[] = {{"fields", &nodes->fields},  {"props", &nodes->props},
                        {"links", &nodes->links},    {"implements", &nodes->implements},
                        {"extends", &extends},       {"overrides", &nodes->overrides},
                        {"hooks", &nodes->hooks},    {"sets_states", &nodes->sets_states},
                        {"doc", &header.doc},        {"was", &header.was},
                        {"retired", &header.retired}};
    bool known = hasa_read_keys(loader->reader, node, &place, keys, COUNT_OF(keys));
    hasa_read_header(loader->reader, &header, &place, &component->header);
    component->fields.incomplete = !known && !nodes->fields;

    vertex->name = component->header.name;
    Names parents = hasa_read_names(loader->reader, extends, KEY_OF("extends", &place), &vertex->broken);
    if (parents.count > 1) {
        hasa_fault(loader->reader, parents.items[1].at, &place, "cannot also extend '%s': a component has one parent",
                   parents.items[1].text);
        vertex->broken = true;
    }
    if (parents.count == 0)
        return;
    const Definition *parent =
        hasa_resolve(loader, parents.items[0], KIND(DEFINITION_COMPONENT), KEY_OF("extends", &place));
    if (parent)
        hasa_add_edge(loader->arena, vertex, parent->position, parents.items[0].at);
    else
        vertex->broken = true;
}

static void inherit(Loader *loader, Component *component, const Component *parent)
{
    component->parent = parent;
    component->depth = parent->depth + 1;
    component->inherited_fields = component->fields.first = hasa_field_count(&parent->fields);
    component->fields.inherited = &parent->fields;
    component->fields.incomplete |= parent->fields.incomplete;
    component->props = (Fields){.inherited = &parent->props, .first = hasa_field_count(&parent->props)};
    component->incomplete |= parent->incomplete;
    component->header.retired = hasa_join_names(loader, parent->header.retired, component->header.retired);
    component->links = parent->links;
    component->link_count = parent->link_count;
    component->sets_states = parent->sets_states;
    component->size = parent->size;
}

static void trace_lineage(Loader *loader, Component *component)
{
    const Component **lineage = ARENA_ARRAY(loader->arena, const Component *, component->depth + 1);
    for (const Component *ancestor = component; ancestor; ancestor = ancestor->parent)
        lineage[ancestor->depth] = ancestor;
    component->lineage = lineage;
}

/* Fields, props and links share their names. `rivals` are the props if `own` are the fields, and the reverse. */
static void check_names(Loader *loader, const Component *component, const Fields *own, const Fields *rivals,
                        const Place *place)
{
    for (size_t i = 0; i < own->count && hasa_spend(loader, component->link_count + component->depth); i++) {
        const Header *field = &own->items[i].header;
        const Link *link = hasa_find_link(component, field->name);
        const Field *rival = rivals ? hasa_find_field(rivals, field->name) : NULL;
        if (!link && !rival)
            continue;
        hasa_fault(loader->reader, field->at, place, "already %s '%s'",
                   link              ? "inherits a link"
                   : rival->constant ? "inherits a prop"
                                     : "has a field",
                   field->name);
        hasa_note(loader->diagnostics, link ? link->header.at : rival->header.at, "it is defined here");
    }
}

static void read_fields(Loader *loader, Component *component, const ComponentNodes *nodes, const Place *place)
{
    const Component *parent = component->parent;
    FieldList fields = {.fields = &component->fields, .owner = place, .home = HOME_COMPONENT};
    hasa_read_field_shapes(loader, &fields, nodes->fields, KEY_OF("fields", place));
    check_names(loader, component, &component->fields, parent ? &parent->props : NULL, place);
    component->size = hasa_measure_fields(loader, &fields, component->size);
    component->initial = hasa_read_field_values(loader, &fields, parent ? parent->initial : NULL);

    FieldList props = {.fields = &component->props, .owner = place, .home = HOME_PROPS};
    component->props.incomplete = parent && parent->props.incomplete;
    hasa_read_field_shapes(loader, &props, nodes->props, KEY_OF("props", place));
    check_names(loader, component, &component->props, &component->fields, place);
    hasa_measure_fields(loader, &props, 0);
    component->initial_props = hasa_read_field_values(loader, &props, parent ? parent->initial_props : NULL);

    if (component->fields.count + component->props.count > 0 ||
        (parent && parent->header.retired.count < component->header.retired.count)) {
        hasa_spend(loader, hasa_field_count(&component->fields) + hasa_field_count(&component->props));
        hasa_check_field_history(loader, &component->fields, &component->props, component->header.retired, NULL);
    }
}

static void read_link(Loader *loader, Link *link, const Node *node, const Place *place)
{
    const Node *target = node;
    if (node->kind == NODE_MAP) {
        const Node *optional = NULL;
        const Node *active = NULL;
        HeaderNodes header = {0};
        const Key keys[] = {{"type", &target}, {"optional", &optional}, {"active", &active}, {"doc", &header.doc}};
        target = NULL;
        if (hasa_read_keys(loader->reader, node, place, keys, COUNT_OF(keys)) && !target)
            hasa_fault(loader->reader, link->header.at, place, "has no 'type'");
        hasa_read_header(loader->reader, &header, place, &link->header);
        link->optional = optional && hasa_read_bool(loader->reader, optional, KEY_OF("optional", place), true);
        link->active = hasa_read_bool(loader->reader, active, KEY_OF("active", place), false);
    }
    const Definition *definition = target ? hasa_resolve_node(loader, target, KIND(DEFINITION_COMPONENT), place) : NULL;
    link->target = definition ? &loader->components[definition->position] : NULL;
}

static bool is_free_for_link(Loader *loader, const Component *component, const Node *key, const Place *place)
{
    const Link *link = hasa_find_link(component, key->text);
    const Field *field = hasa_find_field(&component->fields, key->text);
    field = field ? field : hasa_find_field(&component->props, key->text);
    if (!link && !field)
        return true;
    hasa_fault(loader->reader, key->at, place, "already %s '%s'", link ? "inherits a link" : "has a field", key->text);
    hasa_note(loader->diagnostics, link ? link->header.at : field->header.at, "it is defined here");
    return false;
}

static void index_link(Loader *loader, const Link *link)
{
    size_t count = loader->link_names.count;
    size_t position = hasa_name_map_add(loader->arena, &loader->link_names, link->header.name, count);
    LinksOfName *named = position == count ? ARENA_PUSH(loader->arena, LinksOfName, loader->links_of_name, count)
                                           : &loader->links_of_name[position];
    *ARENA_PUSH(loader->arena, const Link *, named->links, named->count) = link;
}

static void read_links(Loader *loader, Component *component, const Node *node, const Place *place)
{
    Pairs pairs = hasa_read_pairs(loader->reader, node, KEY_OF("links", place));
    component->incomplete |= pairs.failed;
    if (pairs.count == 0)
        return;
    const Link **links = ARENA_ARRAY(loader->arena, const Link *, component->link_count + pairs.count);
    for (size_t i = 0; i < component->link_count; i++)
        links[i] = component->links[i];
    component->links = links;
    for (size_t i = 0; i < pairs.count && hasa_spend(loader, component->link_count); i++) {
        const Node *key = pairs.items[i].key;
        if (!hasa_read_name(loader->reader, key, &(Place){"a link", NULL, place}) ||
            !is_free_for_link(loader, component, key, place))
            continue;
        if (component->link_count == MAX_LINKS) {
            hasa_fault(loader->reader, key->at, place, "may have %d links, and '%s' is one too many", MAX_LINKS,
                       key->text);
            component->incomplete = true;
            return;
        }
        Link *link = ARENA_NEW(loader->arena, Link);
        *link = (Link){.header = {.name = key->text, .at = key->at}, .owner = component};
        read_link(loader, link, pairs.items[i].value, &(Place){"link", key->text, place});
        index_link(loader, link);
        links[component->link_count++] = link;
    }
}

/* Gives those that are hooks. */
static Names read_hooks(Loader *loader, Component *component, const Node *node, const Place *place)
{
    Names names = hasa_read_names(loader->reader, node, KEY_OF("hooks", place), NULL);
    Name *known = NULL;
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        Name name = names.items[i];
        Hook hook = hasa_find_hook(name.text);
        if (hook < HOOK_COUNT) {
            component->hooks[hook] = true;
            *ARENA_PUSH(loader->arena, Name, known, count) = name;
            continue;
        }
        Suggestion suggestion = {.typed = name.text};
        for (hook = 0; hook < HOOK_COUNT; hook++)
            hasa_suggest(&suggestion, hasa_hook_word(hook));
        hasa_fault(loader->reader, name.at, place, "lists an unknown hook '%s'%s", name.text,
                   suggestion.best ? hasa_did_you_mean(loader->arena, &suggestion)
                                   : "; the hooks are create, destroy, activate, deactivate and restore");
    }
    return (Names){known, count};
}

static void read_sets_states(Loader *loader, Component *component, const Node *node, const Place *place)
{
    Names names = hasa_read_names(loader->reader, node, KEY_OF("sets_states", place), NULL);
    if (names.count == 0)
        return;
    Symbols inherited = component->sets_states;
    const Symbol **states = ARENA_ARRAY(loader->arena, const Symbol *, inherited.count + names.count);
    size_t count = 0;
    for (; count < inherited.count; count++)
        states[count] = inherited.items[count];
    for (size_t i = 0; i < names.count; i++) {
        const Symbol *state = hasa_intern(loader, &loader->states, names.items[i]);
        for (size_t known = 0; known < inherited.count; known++)
            state = states[known] == state ? NULL : state;
        if (state && count == MAX_STATES) {
            hasa_fault(loader->reader, names.items[i].at, place, "may set %d states, and '%s' is one too many",
                       MAX_STATES, state->name);
            break;
        }
        if (state)
            states[count++] = state;
    }
    component->sets_states = (Symbols){.items = states, .count = count};
}

static void read_component(Loader *loader, Component *component, const ComponentNodes *nodes)
{
    const Place place = {NULL, component->header.name, NULL};
    size_t inherited_links = component->link_count;
    read_sets_states(loader, component, nodes->sets_states, &place);
    read_fields(loader, component, nodes, &place);
    read_links(loader, component, nodes->links, &place);
    hasa_implement(loader, component, nodes->implements, nodes->overrides,
                   read_hooks(loader, component, nodes->hooks, &place));
    component->size += LINK_SIZE * (component->link_count - inherited_links);
    component->is_tag = hasa_field_count(&component->fields) == 0 && component->link_count == 0;
}

void hasa_load_components(Loader *loader)
{
    size_t count = loader->declared[DEFINITION_COMPONENT].count;
    ComponentNodes *nodes = ARENA_ARRAY(loader->arena, ComponentNodes, count);
    Graph graph = {.vertices = ARENA_ARRAY(loader->arena, Vertex, count),
                   .count = count,
                   .verb = "extends",
                   .relation = "inheritance",
                   .advice = ""};
    for (size_t i = 0; i < count; i++)
        read_keys(loader, i, &nodes[i], &graph.vertices[i]);

    const size_t *order = hasa_order(loader->reader, &graph);
    const Component **components = ARENA_ARRAY(loader->arena, const Component *, count);
    for (size_t i = 0; i < count; i++) {
        Component *component = &loader->components[order[i]];
        const Vertex *vertex = &graph.vertices[order[i]];
        components[i] = component;
        component->id = (uint16_t)(i + 1);
        component->incomplete = vertex->broken;
        component->fields.incomplete |= vertex->broken;
        loader->current = &component->header;
        if (vertex->edge_count > 0 && !vertex->edges[0].cut && !loader->exhausted)
            inherit(loader, component, &loader->components[vertex->edges[0].target]);
        trace_lineage(loader, component);
        read_component(loader, component, &nodes[order[i]]);
    }
    loader->model->components = components;
    loader->model->component_count = count;
    hasa_index_implementers(loader);
}
