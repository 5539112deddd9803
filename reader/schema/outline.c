/* The first pass over `entities`: parents, states, conditions, and the names that the whole schema shares. */
#include "schema/draft.h"
#include "schema/order.h"

#include <string.h>

/* A draft's states or conditions while they add up. */
typedef struct SwitchList {
    Loader *loader;
    Draft *draft;
    const char *noun;
    Switch items[MAX_STATES];
    size_t count;
} SwitchList;

_Static_assert(MAX_STATES == MAX_CONDITIONS, "a SwitchList holds either");

static Switch *find_switch(SwitchList *list, const Symbol *symbol)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].symbol == symbol)
            return &list->items[i];
    return NULL;
}

static void add_switch(SwitchList *list, const Switch *entry, Location blame)
{
    Switch *known = find_switch(list, entry->symbol);
    if (known) {
        known->header.was = hasa_join_names(list->loader, known->header.was, entry->header.was);
    } else if (list->count < MAX_STATES) {
        list->items[list->count++] = *entry;
    } else if (!list->draft->broken) {
        hasa_fault(list->loader->reader, blame, &list->draft->place, "may have %d %ss, and '%s' is one too many",
                   MAX_STATES, list->noun, entry->header.name);
        list->draft->broken = true;
    }
}

static Switches keep_switches(const SwitchList *list)
{
    Switch *items = ARENA_ARRAY(list->loader->arena, Switch, list->count);
    memcpy(items, list->items, list->count * sizeof(Switch));
    return (Switches){items, list->count};
}

static void start_switches(SwitchList *list, Loader *loader, Draft *draft, const SymbolTable *table)
{
    list->loader = loader;
    list->draft = draft;
    list->noun = table->noun;
    list->count = 0;
}

static Switches read_switches(Loader *loader, Draft *draft, SymbolTable *table, const Node *node, const char *key)
{
    SwitchList list;
    start_switches(&list, loader, draft, table);
    const Place *place = KEY_OF(key, &draft->place);
    if (hasa_refuse_append(loader->reader, node, place, "these add up by themselves, so list only the new ones"))
        node = node->pairs[0].value;
    Items items = hasa_items_of(&node);
    for (size_t i = 0; i < items.count; i++) {
        Header header;
        bool named = hasa_read_listed_name(loader->reader, items.items[i], place, &header);
        Symbol *symbol = named ? hasa_intern(loader, table, (Name){header.name, header.at}) : NULL;
        if (!symbol) {
            draft->broken = true;
            continue;
        }
        if (!symbol->doc)
            symbol->doc = header.doc;
        if (find_switch(&list, symbol))
            hasa_fault(loader->reader, header.at, place, "lists '%s' twice", header.name);
        add_switch(&list, &(Switch){symbol, header}, header.at);
    }
    return keep_switches(&list);
}

static Switches inherit_switches(Loader *loader, Draft *draft, const SymbolTable *table)
{
    bool states = table == &loader->states;
    Switches own = states ? draft->states : draft->conditions;
    if (draft->type.parent_count == 0)
        return own;
    if (draft->type.parent_count == 1 && own.count == 0)
        return states ? draft->parents[0]->states : draft->parents[0]->conditions;
    SwitchList list;
    start_switches(&list, loader, draft, table);
    for (size_t p = 0; p < draft->type.parent_count; p++) {
        Switches inherited = states ? draft->parents[p]->states : draft->parents[p]->conditions;
        for (size_t i = 0; i < inherited.count && hasa_spend(loader, list.count / 4 + 1); i++)
            add_switch(&list, &inherited.items[i], draft->type.header.at);
    }
    for (size_t i = 0; i < own.count; i++)
        add_switch(&list, &own.items[i], own.items[i].header.at);
    return keep_switches(&list);
}

/* Gives the map, or NULL if it is none. */
static const Node *name_members(Loader *loader, Draft *draft, SymbolTable *table, const Node *map, const char *key)
{
    const Place *place = KEY_OF(key, &draft->place);
    Pairs pairs = hasa_read_pairs(loader->reader, map, place);
    draft->broken |= pairs.failed;
    for (size_t i = 0; i < pairs.count; i++) {
        const Node *name = pairs.items[i].key;
        if (hasa_find_symbol(table->list, name->text))
            continue;
        if (!hasa_read_name(loader->reader, name, &(Place){"a key", NULL, place}) ||
            !hasa_intern(loader, table, (Name){name->text, name->at}))
            draft->broken = true;
    }
    return pairs.count > 0 ? map : NULL;
}

static void read_parents(Loader *loader, Draft *draft, const Node *node, Vertex *vertex)
{
    const Place *place = KEY_OF("extends", &draft->place);
    Names names = hasa_read_parent_names(loader->reader, node, &draft->place, &draft->broken);
    for (size_t i = 0; i < names.count; i++) {
        const Definition *parent = hasa_resolve(loader, names.items[i], KIND(DEFINITION_ENTITY_TYPE), place);
        if (parent)
            hasa_add_edge(loader->arena, vertex, parent->position, names.items[i].at);
        else
            draft->broken = true;
    }
}

static void read_draft(Loader *loader, Draft *draft, const Node *node, Vertex *vertex)
{
    DraftNodes *nodes = &draft->nodes;
    const Node *extends = NULL;
    const Node *abstract = NULL;
    const Node *states = NULL;
    const Node *conditions = NULL;
    HeaderNodes header = {.retires_many_kinds = true};
    const Key keys[] = {{"parts", &nodes->parts},    {"extends", &extends},        {"abstract", &abstract},
                        {"states", &states},         {"initial", &nodes->initial}, {"transitions", &nodes->transitions},
                        {"conditions", &conditions}, {"without", &nodes->without}, {"children", &nodes->children},
                        {"common", &nodes->common},  {"props", &nodes->props},     {"doc", &header.doc},
                        {"was", &header.was},        {"retired", &header.retired}};
    vertex->name = draft->place.name = draft->type.header.name;
    draft->heir.header = &draft->type.header;
    bool known = hasa_read_keys(loader->reader, node, &draft->place, keys, COUNT_OF(keys));
    draft->broken = !known && node->kind != NODE_MAP;
    hasa_read_header(loader->reader, &header, &draft->place, &draft->type.header);
    hasa_check_sections(loader, draft->type.header.retired);
    size_t errors = loader->diagnostics->error_count;
    draft->type.abstract = hasa_read_bool(loader->reader, abstract, KEY_OF("abstract", &draft->place), false);
    draft->broken |= loader->diagnostics->error_count > errors;
    read_parents(loader, draft, extends, vertex);
    draft->states = read_switches(loader, draft, &loader->states, states, "states");
    draft->conditions = read_switches(loader, draft, &loader->conditions, conditions, "conditions");
    draft->without = hasa_read_names(loader->reader, nodes->without, KEY_OF("without", &draft->place), &draft->broken);
    nodes->parts = name_members(loader, draft, &loader->parts, nodes->parts, "parts");
    nodes->children = name_members(loader, draft, &loader->children, nodes->children, "children");
}

static void inherit_outline(Loader *loader, Draft *draft, const Vertex *vertex)
{
    EntityType *type = &draft->type;
    const EntityType **parents = ARENA_ARRAY(loader->arena, const EntityType *, vertex->edge_count);
    draft->parents = ARENA_ARRAY(loader->arena, Draft *, vertex->edge_count);
    draft->broken |= vertex->broken;
    Names retired = {0};
    for (size_t i = 0; i < vertex->edge_count; i++) {
        Draft *parent = &loader->drafts[vertex->edges[i].target];
        parent->has_heirs = true;
        if (vertex->edges[i].cut)
            continue;
        draft->broken |= parent->broken;
        hasa_add_parent(loader, &draft->heir, &parent->heir);
        draft->parents[type->parent_count] = parent;
        parents[type->parent_count++] = &parent->type;
        retired = hasa_join_names(loader, retired, parent->type.header.retired);
    }
    type->parents = parents;
    type->header.retired = hasa_join_names(loader, retired, type->header.retired);
    draft->states = inherit_switches(loader, draft, &loader->states);
    draft->conditions = inherit_switches(loader, draft, &loader->conditions);
}

/* This comes after all inheritance, so that no heir has the state unless it needs it too. */
static void give_default_state(Loader *loader, Draft *draft)
{
    Name name = {"default", draft->type.header.at};
    Switch *entry = ARENA_NEW(loader->arena, Switch);
    *entry = (Switch){hasa_intern(loader, &loader->states, name), {.name = name.text, .at = name.at}};
    draft->states = (Switches){entry, entry->symbol ? 1 : 0};
    draft->broken |= !entry->symbol;
}

static void number_types(Loader *loader, size_t count)
{
    const EntityType **types = ARENA_ARRAY(loader->arena, const EntityType *, count);
    size_t counts[2] = {0};
    for (size_t i = 0; i < count; i++) {
        Draft *draft = &loader->drafts[i];
        EntityType *type = &draft->type;
        types[i] = type;
        size_t number = ++counts[type->abstract];
        if (number == MAX_NAMES + 1)
            hasa_error(loader->diagnostics, type->header.at, "'%s' is one %sentity type too many: a schema may have %d",
                       type->header.name, type->abstract ? "abstract " : "", MAX_NAMES);
        loader->exhausted |= number > MAX_NAMES;
        type->id = type->abstract ? 0 : (uint16_t)number;
        if (!type->abstract && draft->states.count == 0)
            give_default_state(loader, draft);
    }
    loader->model->entity_types = types;
    loader->model->entity_type_count = count;
}

void hasa_outline_entities(Loader *loader)
{
    const Declared *declared = &loader->declared[DEFINITION_ENTITY_TYPE];
    Graph graph = {.vertices = ARENA_ARRAY(loader->arena, Vertex, declared->count),
                   .count = declared->count,
                   .verb = "extends",
                   .relation = "inheritance",
                   .advice = ""};
    for (size_t i = 0; i < declared->count; i++) {
        loader->current = &loader->drafts[i].type.header;
        read_draft(loader, &loader->drafts[i], declared->pairs[i]->value, &graph.vertices[i]);
    }
    const size_t *order = hasa_order(loader->reader, &graph);
    loader->draft_order = ARENA_ARRAY(loader->arena, Draft *, declared->count);
    for (size_t i = 0; i < declared->count; i++) {
        Draft *draft = &loader->drafts[order[i]];
        loader->draft_order[i] = draft;
        loader->current = &draft->type.header;
        inherit_outline(loader, draft, &graph.vertices[order[i]]);
    }
    number_types(loader, declared->count);
}
