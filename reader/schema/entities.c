/* The last pass over `entities`: checks each as a whole, and fills in those that are not abstract. */
#include "schema/draft.h"
#include "schema/order.h"

static void finish_children(Loader *loader, Draft *draft)
{
    Child *children = ARENA_ARRAY(loader->arena, Child, draft->children.count);
    for (size_t i = 0; i < draft->children.count; i++) {
        const Member *member = draft->children.items[i];
        if (member->absent)
            continue;
        const Definition *definition = member->broken ? NULL : hasa_type_of(member);
        Draft *type = definition ? &loader->drafts[definition->position] : NULL;
        children[draft->type.child_count++] =
            (Child){hasa_header_of(loader, member), member->symbol, type ? &type->type : NULL, member->values};
        if (type && member->values != type->common->values)
            hasa_check_switch_values(loader, type, &loader->model->common.fields, member->values,
                                     &(Place){"child", member->symbol->name, &draft->place});
    }
    draft->type.children = children;
}

static void finish(Loader *loader, Draft *draft)
{
    const Model *model = loader->model;
    EntityType *type = &draft->type;
    hasa_finish_states(loader, draft);
    type->common = draft->common->values;
    type->props = draft->props->values;
    hasa_check_switch_values(loader, draft, &model->common.fields, type->common, KEY_OF("common", &draft->place));
    hasa_check_switch_values(loader, draft, &model->props.fields, type->props, KEY_OF("props", &draft->place));
    hasa_assemble_parts(loader, draft);
    finish_children(loader, draft);
}

static void check_entry_history(Loader *loader, Entries entries, const char *noun, Names retired)
{
    bool has_history = retired.count > 0;
    for (size_t i = 0; i < entries.count; i++)
        has_history |= entries.items[i].header.was.count > 0;
    History history = {.noun = noun};
    for (size_t i = 0; has_history && i < entries.count; i++)
        hasa_add_history(loader, &history, &entries.items[i].header);
    hasa_check_history(loader, &history, retired);
}

static void check_member_history(Loader *loader, Members members, const char *noun, Names retired)
{
    bool has_history = retired.count > 0;
    for (size_t i = 0; i < members.count && hasa_spend(loader, members.items[i]->count); i++)
        has_history |= hasa_claim_of(members.items[i], CLAIM_WAS) != NULL;
    if (!has_history)
        return;
    History history = {.noun = noun};
    Header *headers = ARENA_ARRAY(loader->arena, Header, members.count);
    for (size_t i = 0; i < members.count; i++) {
        headers[i] = hasa_header_of(loader, members.items[i]);
        if (!members.items[i]->absent)
            hasa_add_history(loader, &history, &headers[i]);
    }
    hasa_check_history(loader, &history, retired);
}

static void check_history(Loader *loader, const Draft *draft)
{
    Names retired = draft->type.header.retired;
    check_entry_history(loader, draft->states, "a state", retired);
    check_entry_history(loader, draft->conditions, "a condition", retired);
    check_member_history(loader, draft->parts, "a part", retired);
    check_member_history(loader, draft->children, "a child", retired);
}

void hasa_finish_entities(Loader *loader)
{
    for (size_t i = 0; i < loader->model->entity_type_count && !loader->exhausted; i++) {
        Draft *draft = loader->draft_order[i];
        loader->current = &draft->type.header;
        /* What an abstract type leaves open, its heirs may settle. */
        if (draft->type.abstract && draft->has_heirs)
            continue;
        if (!draft->broken) {
            hasa_report_disputes(loader, draft);
            check_history(loader, draft);
        }
        if (hasa_spend(loader, draft->parts.count + draft->children.count) && !draft->type.abstract)
            finish(loader, draft);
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

void hasa_check_families(Loader *loader)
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
    }
}
