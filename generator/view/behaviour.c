/* Interfaces: their vtables, and the calls that reach their methods. */
#include "view/loops.h"

void hasa_view_set_signature(const View *view, Data *object, const Method *method)
{
    static const char *const ours[] = {"world",  "entity",    "part",   "self",    "call",
                                       "result", "arguments", "answer", "answered"};
    Data *names = hasa_data_set_object(object, "our");
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        hasa_data_set_string(names, ours[i], hasa_c_free_name(view->arena, ours[i], &method->arguments));
    Data *arguments = hasa_data_set_list(object, "arguments");
    for (size_t i = 0; i < method->arguments.count; i++) {
        const Field *argument = &method->arguments.items[i];
        Data *item = hasa_data_push_object(arguments);
        hasa_data_set_string(item, "name", argument->header.name);
        hasa_data_set_string(item, "parameter", hasa_c_parameter(view->spelling, argument));
        hasa_data_set_string(item, "carried", hasa_c_stored_argument(view->spelling, argument));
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

/* The expression that folds one more part's answer into the result, or NULL. */
static const char *combined(const View *view, const Method *method)
{
    Arena *arena = view->arena;
    const char *result = hasa_c_free_name(arena, "result", &method->arguments);
    const char *answer = hasa_c_free_name(arena, "answer", &method->arguments);
    Combine combine = method->combine;
    if (combine == COMBINE_NONE)
        return NULL;
    if (combine == COMBINE_ANY || combine == COMBINE_ALL)
        return hasa_arena_format(arena, "%s %s %s", result, combine == COMBINE_ANY ? "||" : "&&", answer);
    if (combine == COMBINE_MIN || combine == COMBINE_MAX)
        return hasa_arena_format(arena, "(%s %c %s ? %s : %s)", answer, combine == COMBINE_MIN ? '<' : '>', result,
                                 answer, result);
    HasaNumberForm form = hasa_number_form(method->returns->kind);
    if (form == HASA_REAL)
        return hasa_arena_format(arena, "%s %c %s", result, combine == COMBINE_SUM ? '+' : '*', answer);
    bool is_signed = form == HASA_SIGNED;
    return hasa_arena_format(arena, "(%s)hasa_%s_%s(%s, %s, %sINT%zu_MAX)",
                             hasa_c_type(view->spelling, method->returns), is_signed ? "signed" : "unsigned",
                             combine == COMBINE_SUM ? "sum" : "product", result, answer, is_signed ? "" : "U",
                             8 * method->returns->size);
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
    hasa_data_set_string(item, "combined", combined(view, method));
    hasa_data_set_string(
        item, "packed",
        method->arguments.count
            ? hasa_arena_format(view->arena, "&%s", hasa_c_free_name(view->arena, "arguments", &method->arguments))
            : "NULL");
    hasa_view_set_loops(view, item, method, implementers);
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
    Data *methods = hasa_data_set_list(item, "methods");
    for (size_t i = 0; i < interface->method_count; i++)
        add_method(view, methods, &interface->methods[i], implementers);
}

void hasa_view_behaviour(View *view)
{
    const Model *model = view->model;
    const Implementers *implementers = hasa_view_implementers(view);
    Data *list = hasa_data_set_list(view->root, "interfaces");
    for (size_t i = 0; i < model->interface_count; i++)
        add_interface(view, list, model->interfaces[i], &implementers[i + 1]);
    hasa_data_set_integer(view->root, "interface_count", (int64_t)model->interface_count + 1);
    hasa_data_set_bool(view->root, "has_traits", model->interface_count + model->component_count > 0);
}
