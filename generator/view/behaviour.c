/* Interfaces: their vtables, and the calls that reach their methods. */
#include "view/context.h"

/* A component that implements an interface, and how. */
typedef struct Implementer {
    const Component *component;
    const Implementation *implementation;
} Implementer;

typedef struct Implementers {
    Implementer *items;
    size_t count;
} Implementers;

static const char *user_function(const View *view, const Component *provider, const Method *method)
{
    const char *on = hasa_view_join(view, view->components[provider->id].snake, "on");
    return hasa_view_join(view, on, hasa_snake_case(view->arena, method->header.name));
}

const char *hasa_view_entry_name(const View *view, const Component *provider, const Method *method)
{
    return hasa_view_private_name(view, "call", user_function(view, provider, method));
}

/* An argument as a member of the struct that carries it to the loops, where an array is a pointer. */
static const char *carried(const View *view, const Field *argument)
{
    Field pointer = *argument;
    if (argument->array) {
        pointer.array = 0;
        pointer.pass = argument->pass == PASS_OUT ? PASS_OUT : PASS_IN;
    }
    return hasa_c_parameter(view->spelling, &pointer);
}

void hasa_view_set_signature(const View *view, Data *object, const Method *method)
{
    static const char *const ours[] = {"world", "entity", "part", "self", "call", "result", "vtable", "arguments"};
    Data *names = hasa_data_set_object(object, "our");
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        hasa_data_set_string(names, ours[i], hasa_c_free_name(view->arena, ours[i], &method->arguments));
    Data *arguments = hasa_data_set_list(object, "arguments");
    for (size_t i = 0; i < method->arguments.count; i++) {
        const Field *argument = &method->arguments.items[i];
        Data *item = hasa_data_push_object(arguments);
        hasa_data_set_string(item, "name", argument->header.name);
        hasa_data_set_string(item, "parameter", hasa_c_parameter(view->spelling, argument));
        hasa_data_set_string(item, "carried", carried(view, argument));
    }
    hasa_data_set_bool(object, "has_arguments", method->arguments.count > 0);
    hasa_data_set_bool(object, "returns", method->returns != NULL);
    hasa_data_set_string(object, "result",
                         method->returns ? hasa_c_declare(view->spelling, method->returns, "") : "void ");
    hasa_data_set_string(object, "member", method->header.name);
}

/* The method's doc, followed by those of its arguments. */
static const char *full_doc(const View *view, const Method *method)
{
    Text doc = {.arena = view->arena};
    hasa_text_add(&doc, method->header.doc ? method->header.doc : "");
    for (size_t i = 0; i < method->arguments.count; i++) {
        const Header *argument = &method->arguments.items[i].header;
        if (!argument->doc)
            continue;
        if (doc.length && doc.bytes[doc.length - 1] != '\n')
            hasa_text_add_char(&doc, '\n');
        hasa_text_add(&doc, hasa_arena_format(view->arena, "`%s`: %s", argument->name, argument->doc));
    }
    return doc.length ? hasa_text_string(&doc) : NULL;
}

/* A loop for each component that is some type's part outside a slot, and a step for each function that those run. */
static void add_loops(const View *view, Data *item, const Method *method, const Implementers *implementers)
{
    Data *steps = hasa_data_set_list(item, "steps"), *loops = hasa_data_set_list(item, "loops");
    NameMap stepped = {0};
    for (size_t i = 0; !method->returns && i < implementers->count; i++) {
        const ComponentNames *names = &view->components[implementers->items[i].component->id];
        if (!names->is_fixed_part)
            continue;
        const Component *provider =
            implementers->items[i].implementation->providers[method - method->interface->methods];
        const char *step = hasa_view_private_name(view, "step", user_function(view, provider, method));
        size_t position = stepped.count;
        if (hasa_name_map_add(view->arena, &stepped, step, position) == position) {
            Data *entry = hasa_data_push_object(steps);
            hasa_data_set_string(entry, "step", step);
            hasa_data_set_string(entry, "entry", hasa_view_entry_name(view, provider, method));
        }
        Data *loop = hasa_data_push_object(loops);
        hasa_data_set_string(loop, "id", names->id);
        hasa_data_set_string(loop, "sized", implementers->items[i].component->is_tag ? NULL : names->c_type);
        hasa_data_set_string(loop, "step", step);
    }
}

static void add_method(View *view, Data *methods, const Method *method, const Implementers *implementers)
{
    const char *name = hasa_view_join(view, hasa_snake_case(view->arena, method->interface->header.name),
                                      hasa_snake_case(view->arena, method->header.name));
    Data *item = hasa_data_push_object(methods);
    hasa_data_set_string(item, "method", name);
    hasa_data_set_bool(item, "parallel", method->parallel);
    hasa_view_set_doc(view, item, full_doc(view, method), 0);
    hasa_view_set_signature(view, item, method);
    hasa_data_set_string(item, "fallback",
                         method->returns ? hasa_c_value(&view->literals, method->returns, method->fallback, name)
                                         : NULL);
    add_loops(view, item, method, implementers);
}

static void add_interface(View *view, Data *list, const Interface *interface, const Implementers *implementers)
{
    const char *snake = hasa_snake_case(view->arena, interface->header.name);
    Data *item = hasa_data_push_object(list);
    hasa_data_set_string(item, "name", interface->header.name);
    hasa_data_set_string(item, "name_literal", hasa_c_text(&view->literals, interface->header.name, "name"));
    hasa_data_set_string(item, "snake", snake);
    hasa_data_set_string(item, "interface_id", view->interface_ids[interface->id]);
    hasa_data_set_string(
        item, "vtable_type",
        hasa_arena_format(view->arena, "%sVtable", hasa_c_type_name(view->spelling, interface->header.name)));
    hasa_data_set_bool(item, "has_methods", interface->method_count > 0);
    hasa_view_set_doc(view, item, interface->header.doc, 0);
    Data *cases = hasa_data_set_list(item, "implementers");
    for (size_t i = 0; i < implementers->count; i++) {
        const ComponentNames *names = &view->components[implementers->items[i].component->id];
        Data *entry = hasa_data_push_object(cases);
        hasa_data_set_string(entry, "id", names->id);
        hasa_data_set_string(entry, "component", names->snake);
    }
    Data *methods = hasa_data_set_list(item, "methods");
    for (size_t i = 0; i < interface->method_count; i++)
        add_method(view, methods, &interface->methods[i], implementers);
}

void hasa_view_behaviour(View *view)
{
    const Model *model = view->model;
    Implementers *implementers = ARENA_ARRAY(view->arena, Implementers, model->interface_count + 1);
    for (size_t i = 0; i < model->component_count; i++) {
        const Component *component = model->components[i];
        for (size_t j = 0; j < component->implementation_count; j++) {
            Implementers *list = &implementers[component->implementations[j].interface->id];
            *ARENA_PUSH(view->arena, Implementer, list->items, list->count) =
                (Implementer){component, &component->implementations[j]};
        }
    }
    Data *list = hasa_data_set_list(view->root, "interfaces");
    for (size_t i = 0; i < model->interface_count; i++)
        add_interface(view, list, model->interfaces[i], &implementers[i + 1]);
    hasa_data_set_integer(view->root, "interface_count", (int64_t)model->interface_count + 1);
    hasa_data_set_bool(view->root, "has_traits", model->interface_count + model->component_count > 0);
}
