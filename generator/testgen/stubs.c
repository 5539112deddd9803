#include "testgen/functions.h"
#include "testgen/testgen.h"

#include <string.h>

static const char *const hook_docs[HOOK_COUNT] = {
    [HOOK_CREATE] = "Runs once, with the part's values and links in place. Return false to refuse.",
    [HOOK_DESTROY] = "Runs once, when the part leaves. Release here what it owns.",
    [HOOK_ACTIVATE] = "Runs each time the part becomes active. Hand out its address here.",
    [HOOK_DEACTIVATE] = "Runs each time the part stops being active. Take its address back here.",
    [HOOK_RESTORE] =
        "Runs when a restore has changed the part's fields in place. Bring what it owns in line with them.",
};

static void add_line(Text *doc, const char *line)
{
    if (doc->length && doc->bytes[doc->length - 1] != '\n')
        hasa_text_add_char(doc, '\n');
    hasa_text_add(doc, line);
}

static const char *method_doc(Arena *arena, UserFunction function)
{
    const Method *method = function.method;
    Text doc = {.arena = arena};
    add_line(&doc,
             hasa_arena_format(arena, "The method `%s` of %s.%s%s", method->header.name, method->interface->header.name,
                               method->header.doc ? " " : "", method->header.doc ? method->header.doc : ""));
    for (size_t i = 0; i < method->arguments.count; i++) {
        const Header *header = &method->arguments.items[i].header;
        if (header->doc)
            add_line(&doc, hasa_arena_format(arena, "`%s`: %s", header->name, header->doc));
    }
    if (method->parallel)
        add_line(&doc, "It may run on several threads: it may only write its own entity, set its state or destroy it.");
    return hasa_text_string(&doc);
}

static bool uses_math(const char *literal)
{
    return strstr(literal, "INFINITY") || strstr(literal, "NAN");
}

/* Gives whether the stub needs <math.h>. */
static bool push_stub(View *view, Data *list, UserFunction function)
{
    const Method *method = function.method;
    Data *item = hasa_push_user_function(view, list, function);
    hasa_view_set_doc(view, item, method ? method_doc(view->arena, function) : hook_docs[function.hook], 0);
    const char *fallback = method ? hasa_method_fallback(view, method) : "true";
    hasa_data_set_string(item, "fallback", fallback);

    /* An initialiser in braces is no expression. */
    const char *local = NULL;
    if (method && fallback && fallback[0] == '{') {
        bool taken = strcmp(view->components[function.component->id].snake, "result") == 0;
        local = hasa_c_free_name(view->arena, taken ? "answer" : "result", &method->arguments);
    }
    hasa_data_set_string(item, "local", local);
    return fallback && uses_math(fallback);
}

Data *hasa_stubs_view(const Spelling *spelling, const bool *chosen)
{
    View view = hasa_testgen_start(spelling, "stub");
    Data *components = hasa_data_set_list(view.root, "components");
    bool needs_math = false;
    for (size_t i = 0; i < view.model->component_count; i++) {
        const Component *component = view.model->components[i];
        UserFunctions own = hasa_user_functions(view.arena, component);
        if (chosen ? !chosen[component->id] : own.count == 0)
            continue;
        Data *item = hasa_data_push_object(components);
        hasa_data_set_string(item, "name", component->header.name);
        hasa_view_set_doc(&view, item, component->header.doc, 0);
        Data *list = hasa_data_set_list(item, "own_functions");
        for (size_t j = 0; j < own.count; j++)
            needs_math |= push_stub(&view, list, own.items[j]);
    }
    for (size_t i = 0; i < view.literals.array_count; i++)
        for (size_t line = 0; line < view.literals.arrays[i].lines.count; line++)
            needs_math |= uses_math(view.literals.arrays[i].lines.items[line]);
    hasa_data_set_bool(view.root, "needs_math", needs_math);
    return hasa_testgen_finish(&view);
}
