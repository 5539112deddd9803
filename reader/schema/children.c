/* Declared children: what their declarations change in them, and how large a family one factory makes. */
#include "schema/changes.h"
#include "schema/draft.h"
#include "schema/order.h"

void hasa_list_children(Loader *loader, Draft *draft)
{
    Child *children = ARENA_ARRAY(loader->arena, Child, draft->children.count);
    for (size_t i = 0; i < draft->children.count; i++) {
        const Member *member = draft->children.items[i];
        if (member->absent)
            continue;
        const Definition *definition = member->broken ? NULL : hasa_type_of(member);
        Draft *type = definition ? &loader->drafts[definition->position] : NULL;
        children[draft->type.child_count++] = (Child){.header = hasa_header_of(loader, member),
                                                      .symbol = member->symbol,
                                                      .type = type ? &type->type : NULL,
                                                      .common = member->values};
        if (type && member->values != type->common->values)
            hasa_check_switch_values(loader, type, &loader->model->common.fields, member->values,
                                     &(Place){"child", member->symbol->name, &draft->place});
    }
    draft->type.children = children;
}

static void change_contents(Loader *loader, Child *child, const Node *parts, const Node *children, const Place *place);

/* A child's own child, which takes the same keys but for its type. */
static void change_grandchild(Loader *loader, Child *child, const Node *node, const Place *place)
{
    struct {
        const Node *common, *state, *parts, *children;
    } nodes = {0};
    const Key keys[] = {
        {"common", &nodes.common}, {"state", &nodes.state}, {"parts", &nodes.parts}, {"children", &nodes.children}};
    hasa_read_keys(loader->reader, node, place, keys, COUNT_OF(keys));
    child->common = hasa_change_record(&loader->values, nodes.common, child->type, &loader->model->common,
                                       child->common, KEY_OF("common", place));
    child->state = hasa_change_state(loader->reader, nodes.state, child->type, child->state, KEY_OF("state", place));
    change_contents(loader, child, nodes.parts, nodes.children, place);
}

static void change_contents(Loader *loader, Child *child, const Node *parts, const Node *children, const Place *place)
{
    const EntityType *type = child->type;
    /* A type is the first member of its draft. */
    if (((const Draft *)type)->broken || !hasa_spend(loader, 8 * (type->part_count + type->child_count + 1)))
        return;
    child->parts = hasa_change_parts(&loader->values, parts, type, child->parts, CHANGE_OF_ENTITY, place);
    Pairs pairs = hasa_read_pairs(loader->reader, children, KEY_OF("children", place));
    if (pairs.count == 0)
        return;
    Child *changed = ARENA_ARRAY(loader->arena, Child, type->child_count);
    for (size_t c = 0; c < type->child_count; c++)
        changed[c] = child->children[c];
    child->children = changed;
    for (const Pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        Choices choices = {.suggestion.typed = pair->key->text};
        size_t c = 0;
        while (c < type->child_count && !hasa_is_word(pair->key, changed[c].header.name))
            hasa_offer(&choices, changed[c++].header.name);
        if (c == type->child_count)
            hasa_report_unknown_member(loader->reader, pair->key, type, "child", &choices, place);
        else if (changed[c].type)
            change_grandchild(loader, &changed[c], pair->value, &(Place){"child", pair->key->text, place});
    }
}

/* The settings that give a child `parts` or `children`, ancestors' first. */
typedef struct Contents {
    const Setting **items;
    size_t count;
} Contents;

static void apply_contents(Loader *loader, Child *child, const Setting *setting)
{
    loader->values.setter = &setting->setter->type.header;
    change_contents(loader, child, setting->parts, setting->children,
                    &(Place){"child", child->header.name, &setting->setter->place});
    loader->values.setter = NULL;
}

static bool same_record(const Fields *fields, const Value *left, const Value *right)
{
    for (size_t i = 0; left != right && i < left->count; i++)
        if (!hasa_values_equal(hasa_field_at(fields, i), left->items[i], right->items[i]))
            return false;
    return true;
}

static bool same_child(const Model *model, const Child *left, const Child *right)
{
    if (!left->type)
        return true;
    for (size_t i = 0; left->parts != right->parts && i < left->type->part_count; i++) {
        const Part *one = &left->parts[i], *other = &right->parts[i];
        if (one->component != other->component || one->enabled != other->enabled ||
            (one->component && !same_record(&one->component->fields, one->values, other->values)))
            return false;
    }
    for (size_t i = 0; left->children != right->children && i < left->type->child_count; i++)
        if (!same_child(model, &left->children[i], &right->children[i]))
            return false;
    return left->state == right->state && same_record(&model->common.fields, left->common, right->common);
}

static bool follows(Loader *loader, const Setting *setting, const Setting *first)
{
    return setting == first || hasa_descends(loader, &setting->setter->heir, &first->setter->heir);
}

/* Ancestors that are unrelated disagree if it matters which of them comes last. */
static void check_agreement(Loader *loader, Draft *draft, Contents contents, const Child *start, const Child *result)
{
    for (size_t moved = 0; moved < contents.count && hasa_spend(loader, contents.count); moved++) {
        const Setting *first = contents.items[moved], *rival = NULL;
        for (size_t i = moved + 1; i < contents.count; i++)
            rival = follows(loader, contents.items[i], first) ? rival : contents.items[i];
        if (!rival)
            continue;
        Child other = *start;
        for (size_t i = 0; i < 2 * contents.count; i++)
            if (follows(loader, contents.items[i % contents.count], first) == (i >= contents.count))
                apply_contents(loader, &other, contents.items[i % contents.count]);
        if (loader->exhausted || same_child(loader->model, result, &other))
            continue;
        hasa_report_dispute(loader, &draft->heir,
                            &(Dispute){{&first->setter->heir, &rival->setter->heir}, {first->at, rival->at}},
                            &(Place){"the 'parts' or 'children'", NULL, &(Place){"child", start->header.name, NULL}},
                            "set what differs");
        return;
    }
}

static void finish_child(Loader *loader, Draft *draft, const Member *member, Child *child)
{
    const Definition *definition = hasa_type_of(member);
    child->state = child->type->initial_state;
    child->parts = child->type->parts;
    child->children = child->type->children;
    const Setting *state = hasa_setting_of(member, SETTING_INITIAL);
    if (state && state->names.count > 0 && !loader->drafts[definition->position].broken &&
        hasa_setting_applies(loader, state, definition))
        child->state =
            hasa_find_own_state(loader->reader, state->names.items[0], child->type, child->state,
                                KEY_OF("state", (&(Place){"child", child->header.name, &state->setter->place})));

    Contents contents = {0};
    for (size_t i = 0; i < member->count; i++)
        if (member->settings[i]->kind == SETTING_CONTENTS &&
            hasa_setting_applies(loader, member->settings[i], definition))
            *ARENA_PUSH(loader->arena, const Setting *, contents.items, contents.count) = member->settings[i];
    const Child start = *child;
    size_t errors = loader->diagnostics->error_count;
    for (size_t i = 0; i < contents.count; i++)
        apply_contents(loader, child, contents.items[i]);
    if (loader->diagnostics->error_count == errors)
        check_agreement(loader, draft, contents, &start, child);
}

/* The types of its children are finished. */
static void finish_children(Loader *loader, Draft *draft)
{
    Child *next = (Child *)draft->type.children;
    loader->current = &draft->type.header;
    for (size_t i = 0; draft->type.child_count > 0 && i < draft->children.count; i++) {
        const Member *member = draft->children.items[i];
        Child *child = member->absent ? NULL : next++;
        if (child && child->type && hasa_spend(loader, member->count))
            finish_child(loader, draft, member, child);
    }
}

static Graph graph_of_children(Loader *loader)
{
    size_t count = loader->model->entity_type_count;
    Graph graph = {.vertices = ARENA_ARRAY(loader->arena, Vertex, count),
                   .count = count,
                   .verb = "contains",
                   .relation = "children",
                   .advice = ""};
    for (size_t i = 0; i < count; i++) {
        const EntityType *type = &loader->drafts[i].type;
        graph.vertices[i].name = type->header.name;
        for (size_t c = 0; c < type->child_count; c++) {
            const Child *child = &type->children[c];
            /* A type is the first member of its draft. */
            if (child->type)
                hasa_add_edge(loader->arena, &graph.vertices[i], (size_t)((const Draft *)child->type - loader->drafts),
                              child->header.at);
        }
    }
    return graph;
}

void hasa_finish_children(Loader *loader)
{
    if (loader->model->children.count == 0 || loader->exhausted)
        return;
    Graph graph = graph_of_children(loader);
    const size_t *order = hasa_order(loader->reader, &graph);
    size_t *sizes = ARENA_ARRAY(loader->arena, size_t, graph.count);
    for (size_t i = 0; i < graph.count; i++) {
        Vertex *vertex = &graph.vertices[order[i]];
        size_t size = 1;
        for (size_t e = 0; e < vertex->edge_count && !vertex->broken; e++) {
            const Edge *edge = &vertex->edges[e];
            size += sizes[edge->target];
            vertex->broken = graph.vertices[edge->target].broken || size > MAX_FAMILY;
            if (size > MAX_FAMILY && !graph.vertices[edge->target].broken)
                hasa_error(loader->diagnostics, edge->at,
                           "with this child, the factory of '%s' would make more than %d entities at once",
                           vertex->name, MAX_FAMILY);
        }
        sizes[order[i]] = size;
        if (!vertex->broken)
            finish_children(loader, &loader->drafts[order[i]]);
    }
}
