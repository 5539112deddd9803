#include "testgen/functions.h"
#include "testgen/testgen.h"

/* The function in mocks.c that records a call and finds its result. */
static const char *answer_name(const View *view, UserFunction function)
{
    if (function.method)
        return hasa_view_private_name(view, "mocking_answer", hasa_method_words(view, function.method));
    return hasa_view_private_name(view, "mocking", function.hook == HOOK_CREATE ? "create" : "record");
}

Data *hasa_mocks_view(const Spelling *spelling)
{
    View view = hasa_testgen_start(spelling, "mock");
    const Model *model = view.model;
    Data *methods = hasa_data_set_list(view.root, "methods");
    for (size_t i = 0; i < model->interface_count; i++) {
        for (size_t j = 0; j < model->interfaces[i]->method_count; j++) {
            const Method *method = &model->interfaces[i]->methods[j];
            Data *item = hasa_push_method(&view, methods, method);
            hasa_data_set_string(item, "fallback", hasa_method_fallback(&view, method));
        }
    }

    Data *functions = hasa_data_set_list(view.root, "functions"), *scripts = hasa_data_set_list(view.root, "scripts");
    for (size_t i = 0; i < model->component_count; i++) {
        UserFunctions own = hasa_user_functions(view.arena, model->components[i]);
        for (size_t j = 0; j < own.count; j++) {
            UserFunction function = own.items[j];
            Data *item = hasa_push_user_function(&view, functions, function);
            hasa_data_set_string(item, "answer", answer_name(&view, function));
            if (function.method ? function.method->returns != NULL : function.hook == HOOK_CREATE)
                hasa_data_push(scripts, item);
        }
    }
    return hasa_testgen_finish(&view);
}
