/* What the schema says of each definition, for the tables of test.c. */
#include "schema/lookup.h"
#include "testgen/functions.h"
#include "testgen/testgen.h"
#include "testgen/values.h"

#include <string.h>

static const char *or_null(const char *table)
{
    return table ? table : "NULL";
}

static const char *trait_id(const View *view, const Component *component, const Interface *interface)
{
    if (interface)
        return view->interface_ids[interface->id];
    return component ? view->components[component->id].id : NULL;
}

static Data *push_named(Data *list, const char *name, const char *id)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", name);
    hasa_data_set_string(item, "id", id);
    return item;
}

static Data *push_definition(const View *view, Data *list, const char *name, const char *id)
{
    Data *item = push_named(list, name, id);
    hasa_data_set_string(item, "c_type", hasa_c_type_name(view->spelling, name));
    hasa_data_set_string(item, "c_name", hasa_c_function_name(view->spelling, name));
    return item;
}

/* Adds a member that holds a list, unless that is empty. */
static void push_name_list(Data *lists, const char *member, const Data *names)
{
    if (hasa_data_count(names) == 0)
        return;
    Data *item = hasa_data_push_object(lists);
    hasa_data_set_string(item, "member", member);
    hasa_data_set(item, "names", names);
}

static Data *symbols_in(const View *view, const char *group, Symbols symbols, uint64_t mask)
{
    Data *names = hasa_data_list(view->arena);
    for (size_t i = 0; i < symbols.count; i++)
        if (mask >> i & 1)
            hasa_data_push_string(names, hasa_c_constant(view->spelling, group, symbols.items[i]->name));
    return names;
}

static Data *states_in(const View *view, const EntityType *type, uint64_t mask)
{
    Data *names = hasa_data_list(view->arena);
    for (size_t i = 0; i < type->state_count; i++)
        if (mask >> i & 1)
            hasa_data_push_string(names, view->state_constants[type->states[i].symbol->id]);
    return names;
}

static void add_constants(const View *view)
{
    Data *list = hasa_data_set_list(view->root, "constants");
    for (size_t i = 0; i < view->model->type_count; i++) {
        const Type *type = view->model->types[i];
        for (size_t j = 0; j < type->constant_count; j++) {
            const Constant *constant = &type->constants[j];
            Data *item = hasa_data_push_object(list);
            hasa_data_set_integer(item, "number", constant->number);
            hasa_data_set_string(item, "constant",
                                 hasa_c_constant(view->spelling, type->header.name, constant->header.name));
        }
    }
}

static void add_interfaces(ValueTables *tables)
{
    const View *view = tables->view;
    Data *list = hasa_data_set_list(view->root, "interfaces"), *all = hasa_data_set_list(view->root, "methods");
    for (size_t i = 0; i < view->model->interface_count; i++) {
        const Interface *interface = view->model->interfaces[i];
        const char *name = interface->header.name;
        const char *vtable_type = hasa_arena_format(view->arena, "%sVtable", hasa_c_type_name(view->spelling, name));
        Data *own = hasa_data_set_list(push_named(list, name, trait_id(view, NULL, interface)), "own_methods");
        for (size_t j = 0; j < interface->method_count; j++) {
            const Method *method = &interface->methods[j];
            Data *item = hasa_push_method(view, own, method);
            hasa_data_push(all, item);
            hasa_data_set_string(item, "vtable_type", vtable_type);
            if (method->returns)
                hasa_data_set_string(
                    item, "fallback",
                    hasa_single_table(tables, method->returns, method->fallback, hasa_method_words(view, method)));
        }
    }
}

static void add_vtables(const View *view, Data *item, const Component *component)
{
    Data *list = hasa_data_set_list(item, "vtables");
    for (size_t i = 0; i < component->implementation_count; i++) {
        const Implementation *implementation = &component->implementations[i];
        const Interface *interface = implementation->interface;
        Data *vtable = push_named(list, interface->header.name, trait_id(view, NULL, interface));
        hasa_data_set_string(vtable, "vtable",
                             hasa_arena_format(view->arena, "%s_%s_vtable",
                                               hasa_c_function_name(view->spelling, component->header.name),
                                               hasa_snake_case(view->arena, interface->header.name)));
        Data *entries = hasa_data_set_list(vtable, "entries");
        for (size_t j = 0; j < interface->method_count; j++) {
            UserFunction function = {.component = implementation->providers[j], .method = &interface->methods[j]};
            hasa_data_push_string(entries, hasa_mock_constant(view, function));
        }
    }
}

static void add_component(ValueTables *tables, Data *list, Data *functions, const Component *component)
{
    const View *view = tables->view;
    Data *item = push_definition(view, list, component->header.name, trait_id(view, component, NULL));
    hasa_data_set_string(item, "parent", trait_id(view, component->parent, NULL));
    hasa_data_set_bool(item, "is_tag", component->is_tag);
    hasa_data_set_string(item, "defaults", hasa_component_table(tables, component, component->initial, ""));
    push_name_list(hasa_data_set_list(item, "name_lists"), "sets_states",
                   symbols_in(view, "State", component->sets_states, UINT64_MAX));
    add_vtables(view, item, component);

    Data *hooks = hasa_data_set_list(item, "hooks");
    UserFunctions own = hasa_user_functions(view->arena, component);
    for (size_t i = 0; i < own.count; i++) {
        Data *function = hasa_push_user_function(view, functions, own.items[i]);
        if (own.items[i].method)
            continue;
        hasa_data_set_string(function, "hook", hasa_upper_case(view->arena, hasa_hook_word(own.items[i].hook)));
        hasa_data_push(hooks, function);
    }
    Data *links = hasa_data_set_list(item, "links");
    for (size_t i = 0; i < component->link_count; i++) {
        const Link *link = component->links[i];
        Data *entry = push_named(links, link->header.name, NULL);
        hasa_data_set_string(entry, "owner", view->components[link->owner->id].c_type);
        hasa_data_set_string(entry, "target", trait_id(view, link->target, NULL));
        hasa_data_set_bool(entry, "optional", link->optional);
        hasa_data_set_bool(entry, "active", link->active);
    }
}

/* The mask goes by the shorter of its two lists, and by a flag if it has no state at all. */
static void add_switches(const View *view, Data *item, const EntityType *type, const Part *part)
{
    Data *lists = hasa_data_set_list(item, "name_lists");
    const Data *active = states_in(view, type, part->states), *inactive = states_in(view, type, ~part->states);
    if (hasa_data_count(active) <= hasa_data_count(inactive))
        push_name_list(lists, "active_in", active);
    else
        push_name_list(lists, "inactive_in", inactive);
    push_name_list(lists, "when", symbols_in(view, "Condition", type->conditions, part->when));
    push_name_list(lists, "unless", symbols_in(view, "Condition", type->conditions, part->unless));
    Data *flags = hasa_data_set_list(item, "flags");
    if (hasa_data_count(active) == 0)
        hasa_data_push_string(flags, "never_active");
    if (!part->enabled)
        hasa_data_push_string(flags, "disabled");
    if (part->keep)
        hasa_data_push_string(flags, "keep");
}

static const char *target_id(const View *view, const EntityType *type, int16_t target)
{
    return target < 0 ? "0" : view->part_constants[type->parts[target].symbol->id];
}

static void add_wires(const View *view, Data *item, const EntityType *type, const Part *part)
{
    Data *lists = hasa_data_set_list(item, "wire_lists");
    Data *own = hasa_data_list(view->arena), *named = hasa_data_list(view->arena);
    for (size_t i = 0; part->component && i < part->component->link_count; i++)
        push_named(own, part->component->links[i]->header.name, target_id(view, type, part->targets[i]));
    for (size_t i = 0; hasa_part_is_slot(part) && i < part->wire_count; i++)
        push_named(named, part->wires[i].link.text, target_id(view, type, part->wires[i].part));
    push_name_list(lists, "wires", own);
    push_name_list(lists, "slot_wires", named);
}

static const char *member_place(const View *view, const EntityType *type, const char *member)
{
    return hasa_view_join(view, hasa_snake_case(view->arena, type->header.name), hasa_snake_case(view->arena, member));
}

static void add_part(ValueTables *tables, Data *list, const EntityType *type, const Part *part)
{
    const View *view = tables->view;
    const Component *component = part->component;
    const char *place = member_place(view, type, part->header.name);
    Data *item = push_named(list, part->header.name, view->part_constants[part->symbol->id]);
    hasa_data_set_string(item, "component", trait_id(view, component, NULL));
    hasa_data_set_string(item, "slot", trait_id(view, part->slot_component, part->slot_interface));
    hasa_data_set_string(item, "values",
                         component ? hasa_component_table(tables, component, part->values, place) : NULL);
    add_switches(view, item, type, part);
    add_wires(view, item, type, part);
}

static void add_states(const View *view, Data *item, const EntityType *type)
{
    Data *states = hasa_data_set_list(item, "states"), *conditions = hasa_data_set_list(item, "conditions");
    for (size_t i = 0; i < type->state_count; i++) {
        const State *state = &type->states[i];
        Data *entry = push_named(states, state->symbol->name, view->state_constants[state->symbol->id]);
        hasa_data_set(entry, "next", states_in(view, type, type->has_transitions ? state->next : 0));
    }
    for (size_t i = 0; i < type->conditions.count; i++) {
        const char *name = type->conditions.items[i]->name;
        push_named(conditions, name, hasa_c_constant(view->spelling, "Condition", name));
    }
    hasa_data_set_string(item, "initial", view->state_constants[type->states[type->initial_state].symbol->id]);
    hasa_data_set_bool(item, "has_transitions", type->has_transitions);
}

static void set_table(ValueTables *tables, Data *item, const Type *record, const Value *value, const char *place)
{
    hasa_data_set_string(item, record->header.name, or_null(hasa_struct_table(tables, record, value, place)));
}

static void add_entity_type(ValueTables *tables, Data *list, const EntityType *type)
{
    const View *view = tables->view;
    const Model *model = view->model;
    const char *name = type->header.name;
    Data *item = push_definition(view, list, name, hasa_c_constant(view->spelling, "Type", name));
    set_table(tables, item, &model->common, type->common, member_place(view, type, "common"));
    set_table(tables, item, &model->props, type->props, member_place(view, type, "props"));
    add_states(view, item, type);
    Data *parts = hasa_data_set_list(item, "parts"), *children = hasa_data_set_list(item, "children");
    for (size_t i = 0; i < type->part_count; i++)
        add_part(tables, parts, type, &type->parts[i]);
    for (size_t i = 0; i < type->child_count; i++) {
        const Child *child = &type->children[i];
        const char *child_name = child->header.name;
        Data *entry = push_named(children, child_name, hasa_c_constant(view->spelling, "Child", child_name));
        hasa_data_set_string(entry, "type", hasa_c_constant(view->spelling, "Type", child->type->header.name));
        set_table(tables, entry, &model->common, child->common, member_place(view, type, child_name));
    }
    hasa_data_set_integer(item, "state_count", (int64_t)type->state_count);
    hasa_data_set_integer(item, "condition_count", (int64_t)type->conditions.count);
    hasa_data_set_integer(item, "part_count", (int64_t)type->part_count);
    hasa_data_set_integer(item, "child_count", (int64_t)type->child_count);
}

static Data *term_ids(const View *view, const Term *terms, size_t count)
{
    Data *names = hasa_data_list(view->arena);
    for (size_t i = 0; i < count; i++)
        hasa_data_push_string(names, trait_id(view, terms[i].component, terms[i].interface));
    return names;
}

static void add_queries(const View *view)
{
    Data *list = hasa_data_set_list(view->root, "queries");
    for (size_t i = 0; i < view->model->query_count; i++) {
        const Query *query = &view->model->queries[i];
        Data *lists = hasa_data_set_list(push_definition(view, list, query->header.name, NULL), "name_lists");
        push_name_list(lists, "all", term_ids(view, query->all, query->all_count));
        push_name_list(lists, "none", term_ids(view, query->none, query->none_count));
    }
}

/* The types and constants of <cmocka.h> that the schema's prefix could also give. The suite renames cmocka's. */
static void add_cmocka_names(const View *view)
{
    static const char *const names[] = {"CMCallbacks",
                                        "CMFixtureFunction",
                                        "CMUnitTest",
                                        "CMUnitTestFunction",
                                        "CM_OUTPUT_STANDARD",
                                        "CM_OUTPUT_STDOUT",
                                        "CM_OUTPUT_SUBUNIT",
                                        "CM_OUTPUT_TAP",
                                        "CM_OUTPUT_XML",
                                        "CMockaValueData",
                                        "CheckIntParameterValue",
                                        "CheckParameterEvent",
                                        "CheckParameterEventData",
                                        "CheckParameterValue",
                                        "CheckParameterValueData",
                                        "CheckUintParameterValue",
                                        "GroupTest",
                                        "SourceLocation",
                                        "UNIT_TEST_FUNCTION_TYPE_GROUP_SETUP",
                                        "UNIT_TEST_FUNCTION_TYPE_GROUP_TEARDOWN",
                                        "UNIT_TEST_FUNCTION_TYPE_SETUP",
                                        "UNIT_TEST_FUNCTION_TYPE_TEARDOWN",
                                        "UNIT_TEST_FUNCTION_TYPE_TEST",
                                        "UnitTest",
                                        "UnitTestFunction",
                                        "UnitTestFunctionType"};
    const Spelling *spelling = view->spelling;
    Data *list = hasa_data_set_list(view->root, "cmocka_names");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *prefix = strchr(names[i], '_') ? spelling->constant_prefix : spelling->type_prefix;
        if (strncmp(names[i], prefix, strlen(prefix)) == 0)
            hasa_data_push_string(list, names[i]);
    }
}

Data *hasa_suite_view(const Spelling *spelling)
{
    View view = hasa_testgen_start(spelling, "test");
    const Model *model = view.model;
    ValueTables tables = {.view = &view, .list = hasa_data_set_list(view.root, "tables")};
    set_table(&tables, view.root, &model->globals, model->globals.initial, "globals");
    set_table(&tables, view.root, &model->common, model->common.initial, "common");
    add_constants(&view);
    add_interfaces(&tables);
    Data *components = hasa_data_set_list(view.root, "components");
    Data *functions = hasa_data_set_list(view.root, "functions");
    for (size_t i = 0; i < model->component_count; i++)
        add_component(&tables, components, functions, model->components[i]);
    Data *types = hasa_data_set_list(view.root, "entity_types");
    for (size_t i = 0; i < model->entity_type_count; i++)
        if (!model->entity_types[i]->abstract)
            add_entity_type(&tables, types, model->entity_types[i]);
    add_queries(&view);
    add_cmocka_names(&view);
    return hasa_testgen_finish(&view);
}
