/* The public model's entity types. */
#include "inspect/publisher.h"
#include "inspect/values.h"
#include "schema/lookup.h"

static const Data *state_names(Arena *arena, const EntityType *type, uint64_t mask)
{
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < type->state_count; i++)
        if (mask >> i & 1)
            hasa_data_push_string(list, type->states[i].symbol->name);
    return list;
}

static const Data *condition_names(Arena *arena, const EntityType *type, uint64_t mask)
{
    Data *list = hasa_data_list(arena);
    for (size_t i = 0; i < type->conditions.count; i++)
        if (mask >> i & 1)
            hasa_data_push_string(list, type->conditions.items[i]->name);
    return list;
}

static Data *push_member(const Publisher *publisher, Data *list, const char *group, const Header *header)
{
    Data *data = hasa_publish_header(publisher, header);
    hasa_data_set(data, "was", hasa_publish_names(publisher, header->was));
    hasa_data_set_string(data, "c_constant", hasa_c_constant(publisher->spelling, group, header->name));
    hasa_data_push(list, data);
    return data;
}

static void set_states(const Publisher *publisher, Data *owner, const EntityType *type)
{
    Data *states = hasa_data_set_list(owner, "states");
    for (size_t i = 0; i < type->state_count; i++) {
        const State *state = &type->states[i];
        Header header = {
            .name = state->symbol->name, .at = state->symbol->at, .doc = state->symbol->doc, .was = state->was};
        Data *data = push_member(publisher, states, "State", &header);
        hasa_data_set_bool(data, "initial", i == type->initial_state);
        hasa_data_set(data, "next", state_names(publisher->arena, type, state->next));
    }
    hasa_data_set_bool(owner, "has_transitions", type->has_transitions);

    Data *conditions = hasa_data_set_list(owner, "conditions");
    for (size_t i = 0; i < type->conditions.count; i++) {
        const Symbol *symbol = type->conditions.items[i];
        Header header = {.name = symbol->name, .at = symbol->at, .doc = symbol->doc, .was = type->conditions_were[i]};
        push_member(publisher, conditions, "Condition", &header);
    }
}

static void set_links(const Publisher *publisher, Data *owner, const EntityType *type, const Part *part)
{
    Data *list = hasa_data_set_list(owner, "links");
    Connections connections = hasa_connections(publisher->arena, type, part);
    for (size_t i = 0; i < connections.count; i++) {
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "name", connections.items[i].link);
        hasa_data_set_string(item, "target", connections.items[i].target);
    }
}

/* What a child's declaration may change in a part. */
static void set_contents(const Publisher *publisher, Data *data, const Part *part)
{
    const Component *component = part->component;
    hasa_data_set_string(data, "component", component ? component->header.name : NULL);
    hasa_data_set_bool(data, "enabled", part->enabled);
    hasa_data_set(data, "values",
                  hasa_publish_settings(publisher, component ? &component->fields : NULL, part->values));
}

static void push_part(const Publisher *publisher, Data *list, const EntityType *type, const Part *part)
{
    Data *data = push_member(publisher, list, "Part", &part->header);
    set_contents(publisher, data, part);
    hasa_data_set_string(data, "slot", hasa_slot_name(part));
    hasa_data_set(data, "active_in", state_names(publisher->arena, type, part->states));
    hasa_data_set(data, "when", condition_names(publisher->arena, type, part->when));
    hasa_data_set(data, "when_any", condition_names(publisher->arena, type, part->when_any));
    hasa_data_set(data, "unless", condition_names(publisher->arena, type, part->unless));
    hasa_data_set_bool(data, "keep", part->keep);
    set_links(publisher, data, type, part);
    hasa_data_set(data, "props",
                  hasa_publish_settings(publisher, part->component ? &part->component->props : NULL, part->props));
}

static void set_child(const Publisher *publisher, Data *data, const Child *child)
{
    const EntityType *type = child->type;
    hasa_data_set_string(data, "entity_type", type ? type->header.name : NULL);
    hasa_data_set_string(data, "state",
                         type && child->state < type->state_count ? type->states[child->state].symbol->name : NULL);
    hasa_data_set(data, "common",
                  hasa_publish_settings(publisher, &publisher->model->common.fields, type ? child->common : NULL));
    Data *parts = hasa_data_set_list(data, "parts");
    for (size_t i = 0; type && child->parts && i < type->part_count; i++) {
        if (!hasa_part_differs(&child->parts[i], &type->parts[i]))
            continue;
        Data *part = hasa_data_push_object(parts);
        hasa_data_set_string(part, "name", type->parts[i].header.name);
        set_contents(publisher, part, &child->parts[i]);
    }
    Data *children = hasa_data_set_list(data, "children");
    for (size_t i = 0; type && child->children && i < type->child_count; i++)
        if (hasa_child_differs(&child->children[i], &type->children[i]))
            set_child(publisher, push_member(publisher, children, "Child", &type->children[i].header),
                      &child->children[i]);
}

static void set_members(const Publisher *publisher, Data *data, const EntityType *type)
{
    const Model *model = publisher->model;
    set_states(publisher, data, type);
    Data *parts = hasa_data_set_list(data, "parts");
    for (size_t i = 0; i < type->part_count; i++)
        push_part(publisher, parts, type, &type->parts[i]);
    Data *children = hasa_data_set_list(data, "children");
    for (size_t i = 0; i < type->child_count; i++)
        set_child(publisher, push_member(publisher, children, "Child", &type->children[i].header), &type->children[i]);
    hasa_data_set(data, "common", hasa_publish_settings(publisher, &model->common.fields, type->common));
    hasa_data_set(data, "props", hasa_publish_settings(publisher, &model->props.fields, type->props));
}

static void set_c_names(const Spelling *spelling, Data *data, const EntityType *type)
{
    const char *name = type->header.name;
    const char *def = hasa_arena_format(spelling->arena, "%sDef", hasa_c_type_name(spelling, name));
    hasa_data_set_string(data, "c_constant", type->abstract ? NULL : hasa_c_constant(spelling, "Type", name));
    hasa_data_set_string(data, "c_type", type->abstract ? NULL : def);
    hasa_data_set_string(data, "c_prefix", type->abstract ? NULL : hasa_c_function_name(spelling, name));
}

const Data *hasa_publish_entity_type(const Publisher *publisher, const EntityType *type)
{
    Data *data = hasa_publish_history(publisher, &type->header);
    set_c_names(publisher->spelling, data, type);
    hasa_data_set_bool(data, "abstract", type->abstract);
    Data *parents = hasa_data_set_list(data, "extends");
    for (size_t i = 0; i < type->parent_count; i++)
        hasa_data_push_string(parents, type->parents[i]->header.name);
    set_members(publisher, data, type);
    if (type->preview)
        set_members(publisher, hasa_data_set_object(data, "contributes"), type->preview);
    else
        hasa_data_set_null(data, "contributes");
    return data;
}
