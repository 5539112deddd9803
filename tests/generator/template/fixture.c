#include "fixture.h"

#include "support/test.h"

static void set_plain(Data *object, const char *key, const char *text)
{
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        hasa_data_set_bool(object, key, text[0] == 't');
    else if (strcmp(text, "null") == 0)
        hasa_data_set_null(object, key);
    else if (text[strspn(text, "-0123456789")] == '\0')
        hasa_data_set_integer(object, key, strtoll(text, NULL, 10));
    else if (text[strspn(text, "-0123456789.")] == '\0')
        hasa_data_set_number(object, key, text);
    else
        hasa_data_set_string(object, key, text);
}

const Data *data_from_node(Arena *arena, const Node *node)
{
    if (node->kind == NODE_SCALAR)
        return hasa_data_string(arena, node->text);
    Data *data = node->kind == NODE_LIST ? hasa_data_list(arena) : hasa_data_object(arena);
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->kind == NODE_LIST)
            hasa_data_push(data, data_from_node(arena, node->items[i]));
        else if (node->pairs[i].value->kind == NODE_SCALAR && !node->pairs[i].value->quoted)
            set_plain(data, node->pairs[i].key->text, node->pairs[i].value->text);
        else
            hasa_data_set(data, node->pairs[i].key->text, data_from_node(arena, node->pairs[i].value));
    }
    return data;
}

const Data *data_from_yaml(Arena *arena, const char *yaml)
{
    Diagnostics diagnostics = {.arena = arena};
    Reader reader = {.arena = arena, .diagnostics = &diagnostics};
    const Node *root = hasa_read_memory(&reader, "data", yaml, strlen(yaml));
    assert_int_equal(diagnostics.error_count, 0);
    return data_from_node(arena, root);
}

TemplateFile template_file(const char *name, const char *text)
{
    return (TemplateFile){.name = name, .text = text, .length = strlen(text)};
}

const char *render_text(Arena *arena, const char *text, const Data *data, const RenderOptions *options)
{
    Diagnostics diagnostics = {.arena = arena};
    Text out = {.arena = arena};
    TemplateFile file = template_file("t", text);
    bool rendered = hasa_render(&diagnostics, &file, data, options, &out);
    assert_int_equal(rendered, diagnostics.error_count == 0);
    if (!rendered) {
        assert_int_equal(out.length, 0);
        hasa_diagnostics_write(&diagnostics, false, &out);
    }
    return hasa_text_string(&out);
}
