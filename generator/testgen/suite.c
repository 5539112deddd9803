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
    return hasa_view_trait(view, (Term){.component = component, .interface = interface});
}

static Data *push_named(Data *list, const char *name, const char *id)
{
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", name);
    hasa_data_set_string(item, "id", id);
    return item;
}

static Data *push_cited(const View *view, Data *list, const Header *header, const char *id)
{
    Data *item = push_named(list, header->name, id);
    hasa_data_set_string(item, "at", hasa_citation(view, header->at));
    return item;
}

static Data *push_definition(const View *view, Data *list, const Header *header, const char *id)
{
    Data *item = push_cited(view, list, header, id);
    hasa_data_set_string(item, "c_type", hasa_c_type_name(view->spelling, header->name));
    hasa_data_set_string(item, "c_name", hasa_c_function_name(view->spelling, header->name));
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

static void push_constant(const View *view, Data *list, const Type *type, const Header *name, int64_t number)
{
    Data *item = push_cited(view, list, name, hasa_c_constant(view->spelling, type->header.name, name->name));
    hasa_data_set_string(item, "owner", type->header.name);
    hasa_data_set_integer(item, "number", number);
}

static void add_constants(const View *view)
{
    Data *list = hasa_data_set_list(view->root, "constants");
    for (size_t i = 0; i < view->model->type_count; i++) {
        const Type *type = view->model->types[i];
        for (size_t j = 0; j < type->constant_count; j++)
            push_constant(view, list, type, &type->constants[j].header, type->constants[j].number);
        for (size_t j = 0; type->kind == HASA_KIND_ONE_OF && j < type->fields.count; j++)
            push_constant(view, list, type, &type->fields.items[j].header, (int64_t)j);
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
        Data *own = hasa_data_set_list(push_cited(view, list, &interface->header, trait_id(view, NULL, interface)),
                                       "own_methods");
        for (size_t j = 0; j < interface->method_count; j++) {
            const Method *method = &interface->methods[j];
            Data *item = hasa_push_method(view, own, method);
            hasa_data_push(all, item);
            hasa_data_set_string(item, "vtable_type", vtable_type);
            hasa_data_set_bool(item, "birth_order", method->birth_order);
            hasa_data_set_string(item, "combine",
                                 method->combine ? hasa_upper_case(view->arena, hasa_combine_word(method->combine))
                                                 : NULL);
            if (method->returns)
                hasa_data_set_string(item, "fallback",
                                     hasa_result_table(tables, method, hasa_method_words(view, method)));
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
    Data *item = push_definition(view, list, &component->header, trait_id(view, component, NULL));
    hasa_data_set_string(item, "parent", trait_id(view, component->parent, NULL));
    hasa_data_set_bool(item, "is_tag", component->is_tag);
    hasa_data_set_string(item, "defaults", hasa_component_table(tables, component, component->initial, ""));
    hasa_data_set_string(item, "props", hasa_props_table(tables, component, component->initial_props, ""));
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
    push_name_list(lists, "when_any", symbols_in(view, "Condition", type->conditions, part->when_any));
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

static void add_part(ValueTables *tables, Data *list, const EntityType *type, const Part *part, bool in_def)
{
    const View *view = tables->view;
    const Component *component = part->component;
    const char *place = member_place(view, type, part->header.name);
    Data *item = push_cited(view, list, &part->header, view->part_constants[part->symbol->id]);
    hasa_data_set_string(item, "component", trait_id(view, component, NULL));
    hasa_data_set_string(item, "slot", trait_id(view, part->slot_component, part->slot_interface));
    hasa_data_set_string(item, "values",
                         component ? hasa_component_table(tables, component, part->values, place) : NULL);
    hasa_data_set_string(item, "props", component ? hasa_props_table(tables, component, part->props, place) : NULL);
    hasa_data_set_bool(item, "in_def", in_def && component && view->components[component->id].has_fields);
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

/* A declaration lists the child's parts and children only where it changes them. */
static void add_children(ValueTables *tables, Data *item, const EntityType *type, const Child *children)
{
    const View *view = tables->view;
    Data *list = hasa_data_set_list(item, "children");
    for (size_t i = 0; children && i < type->child_count; i++) {
        const Child *child = &children[i];
        const EntityType *own = child->type;
        Data *entry =
            push_cited(view, list, &child->header, hasa_c_constant(view->spelling, "Child", child->header.name));
        hasa_data_set_string(entry, "type", hasa_c_constant(view->spelling, "Type", own->header.name));
        hasa_data_set_string(entry, "initial", view->state_constants[own->states[child->state].symbol->id]);
        set_table(tables, entry, &view->model->common, child->common, member_place(view, type, child->header.name));
        Data *parts = hasa_data_set_list(entry, "parts");
        for (size_t j = 0; child->parts != own->parts && j < own->part_count; j++)
            add_part(tables, parts, own, &child->parts[j], false);
        add_children(tables, entry, own, child->children != own->children ? child->children : NULL);
    }
}

static void add_entity_type(ValueTables *tables, Data *list, const EntityType *type)
{
    const View *view = tables->view;
    const Model *model = view->model;
    Data *item = push_definition(view, list, &type->header, hasa_c_constant(view->spelling, "Type", type->header.name));
    set_table(tables, item, &model->common, type->common, member_place(view, type, "common"));
    set_table(tables, item, &model->props, type->props, member_place(view, type, "props"));
    add_states(view, item, type);
    Data *parts = hasa_data_set_list(item, "parts");
    for (size_t i = 0; i < type->part_count; i++)
        add_part(tables, parts, type, &type->parts[i], true);
    add_children(tables, item, type, type->children);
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

static void push_pointers(const View *view, Data *pointers, const Term *terms, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (terms[i].component)
            push_named(pointers, view->components[terms[i].component->id].snake, hasa_view_trait(view, terms[i]));
}

static void add_query(const View *view, Data *list, const Query *query)
{
    Data *item = push_definition(view, list, &query->header, NULL);
    Data *lists = hasa_data_set_list(item, "name_lists"), *pointers = hasa_data_set_list(item, "pointers");
    push_name_list(lists, "all", term_ids(view, query->all, query->all_count));
    push_name_list(lists, "any", term_ids(view, query->any, query->any_count));
    push_name_list(lists, "none", term_ids(view, query->none, query->none_count));
    Data *states = hasa_data_list(view->arena);
    for (size_t i = 0; i < query->states.count; i++)
        hasa_data_push_string(states, view->state_constants[query->states.items[i]->id]);
    push_name_list(lists, "states", states);
    push_pointers(view, pointers, query->all, query->all_count);
    push_pointers(view, pointers, query->any, query->any_count);
    push_pointers(view, pointers, query->optional, query->optional_count);
    hasa_data_set_bool(item, "spans", query->spans);
}

static void add_data_table(ValueTables *tables, Data *list, const DataTable *table)
{
    const View *view = tables->view;
    const Header *header = &table->record.header;
    Data *entries = hasa_data_set_list(push_definition(view, list, header, NULL), "entries");
    for (size_t i = 0; i < table->entry_count; i++) {
        const DataEntry *entry = table->entries[i];
        const char *place = hasa_snake_case(view->arena, hasa_view_join(view, header->name, entry->header.name));
        Data *item = push_cited(view, entries, &entry->header,
                                hasa_c_constant(view->spelling, header->name, entry->header.name));
        hasa_data_set_string(item, "values", or_null(hasa_struct_table(tables, &table->record, entry->values, place)));
    }
}

static void add_relation(const View *view, Data *list, const Relation *relation)
{
    Data *item =
        push_cited(view, list, &relation->header, hasa_c_constant(view->spelling, "Relation", relation->header.name));
    hasa_data_set_string(item, "from", hasa_view_trait(view, relation->from));
    hasa_data_set_string(item, "to", hasa_view_trait(view, relation->to));
    hasa_data_set_string(
        item, "grants", relation->grants ? hasa_c_constant(view->spelling, "Condition", relation->grants->name) : NULL);
    hasa_data_set_bool(item, "destroys", relation->destroys);
}

static void add_event(ValueTables *tables, Data *list, const Type *record)
{
    View *view = tables->view;
    const char *snake = hasa_snake_case(view->arena, record->header.name);
    Data *item = push_definition(view, list, &record->header, NULL);
    hasa_data_set_string(item, "member", snake);
    hasa_data_set_string(item, "initial", hasa_view_record(view, record, record->initial, snake));
    hasa_data_set_string(item, "values", or_null(hasa_struct_table(tables, record, record->initial, snake)));
}

static void add_other_definitions(ValueTables *tables)
{
    const View *view = tables->view;
    const Model *model = view->model;
    Data *queries = hasa_data_set_list(view->root, "queries"), *data = hasa_data_set_list(view->root, "data");
    Data *relations = hasa_data_set_list(view->root, "relations"), *events = hasa_data_set_list(view->root, "events");
    for (size_t i = 0; i < model->query_count; i++)
        add_query(view, queries, &model->queries[i]);
    for (size_t i = 0; i < model->table_count; i++)
        add_data_table(tables, data, model->tables[i]);
    for (size_t i = 0; i < model->relation_count; i++)
        add_relation(view, relations, &model->relations[i]);
    for (size_t i = 0; i < model->event_count; i++)
        add_event(tables, events, &model->events[i].record);
    hasa_data_set_bool(view->root, "has_relations", model->relation_count > 0);
    hasa_data_set_bool(view->root, "has_events", model->event_count > 0);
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
    add_other_definitions(&tables);
    hasa_data_set_string(view.root, "at", hasa_citation(&view, (Location){0}));
    add_cmocka_names(&view);
    return hasa_testgen_finish(&view);
}
