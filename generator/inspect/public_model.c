#include "inspect/public_model.h"

#include "inspect/publisher.h"
#include "inspect/values.h"
#include "schema/lookup.h"

enum { MODEL_VERSION = 1 };

static void set_kinds(const Publisher *publisher, Data *owner, const Type *type)
{
    Data *list = hasa_data_set_list(owner, "kinds");
    for (size_t i = 0; type->kind == HASA_KIND_ONE_OF && i < type->fields.count; i++) {
        const Header *header = &type->fields.items[i].header;
        Data *data = hasa_publish_variable(publisher, &type->fields.items[i]);
        hasa_data_set(data, "was", hasa_publish_names(publisher, header->was));
        hasa_data_set_string(data, "c_constant", hasa_c_constant(publisher->spelling, type->header.name, header->name));
        hasa_publish_ownership(publisher, data, type->header.name, "as.", header);
        hasa_data_push(list, data);
    }
}

static const Data *publish_type(const Publisher *publisher, const Type *type)
{
    Data *data = hasa_publish_history(publisher, &type->header);
    hasa_data_set(data, "type", hasa_publish_reference(publisher, type));
    hasa_data_set_string(data, "foreign_type", type->c_type);
    hasa_data_set_string(data, "foreign_header", type->c_header);
    hasa_data_set(data, "foreign_as", hasa_publish_reference(publisher, type->as));
    hasa_data_set_integer(data, "foreign_array", type->array);
    hasa_data_set_bool(data, "local", type->kind == HASA_KIND_OPAQUE);
    Data *fields = hasa_data_set_list(data, "fields");
    if (type->kind == HASA_KIND_STRUCT && !type->array)
        hasa_publish_fields(publisher, fields, &type->fields, type->header.name, "");
    set_kinds(publisher, data, type);
    Data *constants = hasa_data_set_list(data, "constants");
    for (size_t i = 0; i < type->constant_count; i++) {
        const Header *header = &type->constants[i].header;
        Data *constant = hasa_publish_header(publisher, header);
        hasa_data_set(constant, "was", hasa_publish_names(publisher, header->was));
        hasa_data_set_string(constant, "c_constant",
                             hasa_c_constant(publisher->spelling, type->header.name, header->name));
        hasa_data_set_integer(constant, "number", type->constants[i].number);
        hasa_data_push(constants, constant);
    }
    return data;
}

static const Data *publish_method(const Publisher *publisher, const Method *method)
{
    static const char *const passes[] = {[PASS_BY_VALUE] = NULL, [PASS_IN] = "in", [PASS_OUT] = "out"};
    Arena *arena = publisher->arena;
    Data *data = hasa_publish_header(publisher, &method->header);
    const char *prefix = hasa_c_function_name(publisher->spelling, method->interface->header.name);
    hasa_data_set_string(data, "c_function",
                         hasa_arena_format(arena, "%s_%s", prefix, hasa_snake_case(arena, method->header.name)));
    Data *arguments = hasa_data_set_list(data, "args");
    for (size_t i = 0; i < method->arguments.count; i++) {
        const Field *field = &method->arguments.items[i];
        Data *argument = hasa_publish_variable(publisher, field);
        hasa_data_set_string(argument, "pass", passes[field->pass]);
        hasa_data_set_string(argument, "c_parameter", hasa_c_parameter(publisher->spelling, field));
        hasa_data_push(arguments, argument);
    }
    hasa_data_set(data, "returns", hasa_publish_reference(publisher, method->returns));
    hasa_data_set(data, "default", hasa_publish_value(publisher, &(Field){.type = method->returns}, method->fallback));
    hasa_data_set_bool(data, "parallel", method->parallel);
    hasa_data_set_string(data, "combine", hasa_combine_word(method->combine));
    hasa_data_set_string(data, "order", method->birth_order ? "birth" : NULL);
    return data;
}

static const Data *publish_interface(const Publisher *publisher, const Interface *interface)
{
    Data *data = hasa_publish_header(publisher, &interface->header);
    Data *methods = hasa_data_set_list(data, "methods");
    for (size_t i = 0; i < interface->method_count; i++)
        hasa_data_push(methods, publish_method(publisher, &interface->methods[i]));
    return data;
}

/* A component's struct starts with its parent's, in a member that is named after the parent. */
static const char *route_to(Arena *arena, const Component *component, const Component *ancestor)
{
    Text route = {.arena = arena};
    for (; component != ancestor; component = component->parent) {
        hasa_text_add(&route, hasa_snake_case(arena, component->parent->header.name));
        hasa_text_add_char(&route, '.');
    }
    return hasa_text_string(&route);
}

static void set_members(const Publisher *publisher, Data *data, const Component *component)
{
    Arena *arena = publisher->arena;
    Data *fields = hasa_data_set_list(data, "fields");
    Data *props = hasa_data_set_list(data, "props");
    for (size_t i = 0; i <= component->depth; i++) {
        const Component *owner = component->lineage[i];
        hasa_publish_fields(publisher, fields, &owner->fields, owner->header.name, route_to(arena, component, owner));
        hasa_publish_fields(publisher, props, &owner->props, owner->header.name, route_to(arena, component, owner));
    }
    Data *links = hasa_data_set_list(data, "links");
    for (size_t i = 0; i < component->link_count; i++) {
        const Link *link = component->links[i];
        Data *item = hasa_publish_header(publisher, &link->header);
        hasa_data_set_string(item, "component", link->target->header.name);
        hasa_data_set_bool(item, "optional", link->optional);
        hasa_data_set_bool(item, "active", link->active);
        hasa_publish_ownership(publisher, item, link->owner->header.name, route_to(arena, component, link->owner),
                               &link->header);
        hasa_data_push(links, item);
    }
}

static const Data *publish_component(const Publisher *publisher, const Component *component)
{
    Data *data = hasa_publish_history(publisher, &component->header);
    hasa_publish_c_names(publisher, data, component->header.name, "");
    hasa_data_set_bool(data, "tag", component->is_tag);
    Data *parents = hasa_data_set_list(data, "extends");
    if (component->parent)
        hasa_data_push_string(parents, component->parent->header.name);
    hasa_data_set(data, "implements", hasa_interface_names(publisher->arena, component));
    hasa_data_set(data, "hooks", hasa_hook_names(publisher->arena, component));
    hasa_data_set(data, "sets_states", hasa_symbol_names(publisher->arena, &component->sets_states));
    set_members(publisher, data, component);
    return data;
}

static const Data *publish_query(const Publisher *publisher, const Query *query)
{
    Data *data = hasa_publish_header(publisher, &query->header);
    hasa_publish_c_names(publisher, data, query->header.name, "Iter");
    hasa_data_set(data, "all", hasa_term_names(publisher->arena, query->all, query->all_count));
    hasa_data_set(data, "none", hasa_term_names(publisher->arena, query->none, query->none_count));
    hasa_data_set(data, "any", hasa_term_names(publisher->arena, query->any, query->any_count));
    hasa_data_set(data, "optional", hasa_term_names(publisher->arena, query->optional, query->optional_count));
    hasa_data_set(data, "states", hasa_symbol_names(publisher->arena, &query->states));
    hasa_data_set_bool(data, "spans", query->spans);
    return data;
}

static void set_definitions(const Publisher *publisher, Data *root)
{
    const Model *model = publisher->model;
    Data *list = hasa_data_set_list(root, "types");
    for (size_t i = 0; i < model->type_count; i++)
        hasa_data_push(list, publish_type(publisher, model->types[i]));
    hasa_publish_fields(publisher, hasa_data_set_list(root, "globals"), &model->globals.fields, NULL, "");
    hasa_publish_fields(publisher, hasa_data_set_list(root, "common"), &model->common.fields, NULL, "");
    hasa_publish_fields(publisher, hasa_data_set_list(root, "props"), &model->props.fields, NULL, "");
    list = hasa_data_set_list(root, "interfaces");
    for (size_t i = 0; i < model->interface_count; i++)
        hasa_data_push(list, publish_interface(publisher, model->interfaces[i]));
    list = hasa_data_set_list(root, "components");
    for (size_t i = 0; i < model->component_count; i++)
        hasa_data_push(list, publish_component(publisher, model->components[i]));
    list = hasa_data_set_list(root, "entity_types");
    for (size_t i = 0; i < model->entity_type_count; i++)
        hasa_data_push(list, hasa_publish_entity_type(publisher, model->entity_types[i]));
    list = hasa_data_set_list(root, "queries");
    for (size_t i = 0; i < model->query_count; i++)
        hasa_data_push(list, publish_query(publisher, &model->queries[i]));
    list = hasa_data_set_list(root, "data_tables");
    for (size_t i = 0; i < model->table_count; i++)
        hasa_data_push(list, hasa_publish_table(publisher, model->tables[i]));
    list = hasa_data_set_list(root, "relations");
    for (size_t i = 0; i < model->relation_count; i++)
        hasa_data_push(list, hasa_publish_relation(publisher, &model->relations[i]));
    list = hasa_data_set_list(root, "events");
    for (size_t i = 0; i < model->event_count; i++)
        hasa_data_push(list, hasa_publish_event(publisher, &model->events[i]));
}

static void set_symbols(const Publisher *publisher, Data *root, const char *key, const char *group,
                        const Symbols *symbols)
{
    Data *list = hasa_data_set_list(root, key);
    for (size_t i = 0; i < symbols->count; i++) {
        Data *item = hasa_data_push_object(list);
        hasa_data_set_string(item, "name", symbols->items[i]->name);
        hasa_data_set_string(item, "c_constant", hasa_c_constant(publisher->spelling, group, symbols->items[i]->name));
    }
}

const Data *hasa_publish_model(const Spelling *spelling)
{
    const Publisher publisher = hasa_publisher(spelling);
    const Model *model = spelling->model;
    Data *root = hasa_data_object(spelling->arena);
    hasa_data_set_integer(root, "model_version", MODEL_VERSION);
    hasa_data_set_string(root, "stem", hasa_valid_utf8(spelling->arena, model->stem));
    hasa_data_set_string(root, "doc", model->doc);
    hasa_data_set_string(root, "function_prefix", spelling->function_prefix);
    hasa_data_set_string(root, "type_prefix", spelling->type_prefix);
    hasa_data_set_string(root, "constant_prefix", spelling->constant_prefix);
    Data *files = hasa_data_set_list(root, "files");
    for (size_t i = 0; i < model->file_count; i++)
        hasa_data_push_string(files, hasa_publish_path(&publisher, model->files[i]));
    hasa_data_set(root, "retired", hasa_publish_names(&publisher, model->retired));
    set_symbols(&publisher, root, "state_names", "State", &model->states);
    set_symbols(&publisher, root, "condition_names", "Condition", &model->conditions);
    set_symbols(&publisher, root, "part_names", "Part", &model->parts);
    set_symbols(&publisher, root, "child_names", "Child", &model->children);
    set_definitions(&publisher, root);
    return root;
}

const Data *hasa_publish_definition(const Spelling *spelling, const Definition *definition)
{
    const Publisher made = hasa_publisher(spelling), *publisher = &made;
    const Model *model = publisher->model;
    const char *name = definition->header->name;
    switch (definition->kind) {
    case DEFINITION_TYPE:
        return publish_type(publisher, hasa_find_type(model, name));
    case DEFINITION_INTERFACE:
        return publish_interface(publisher, hasa_find_interface(model, name));
    case DEFINITION_COMPONENT:
        return publish_component(publisher, hasa_find_component(model, name));
    case DEFINITION_ENTITY_TYPE:
        return hasa_publish_entity_type(publisher, hasa_find_entity_type(model, name));
    case DEFINITION_TABLE:
        return hasa_publish_table(publisher, hasa_find_table(model, name));
    case DEFINITION_RELATION:
        return hasa_publish_relation(publisher, hasa_find_relation(model, name));
    case DEFINITION_EVENT:
        return hasa_publish_event(publisher, &model->events[definition->position]);
    default:
        return publish_query(publisher, &model->queries[definition->position]);
    }
}
