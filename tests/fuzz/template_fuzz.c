/* A libFuzzer target: any bytes as a template that is also its own partial, strictly and leniently. */
#include "template/template.h"

#include <stdlib.h>

enum { MAX_OUTPUT = 1 << 16, MAX_STEPS = 1 << 14 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static const Data *sample_data(Arena *arena)
{
    Data *root = hasa_data_object(arena);
    hasa_data_set_string(root, "name", "<a & \"b\">\nc");
    hasa_data_set_bool(root, "yes", true);
    hasa_data_set_bool(root, "no", false);
    hasa_data_set_integer(root, "count", INT64_MIN);
    hasa_data_set_null(root, "doc");
    hasa_data_set_string(hasa_data_set_object(root, "a"), "b", "nested");
    Data *fields = hasa_data_set_list(root, "fields");
    hasa_data_set_string(hasa_data_push_object(fields), "name", "x");
    hasa_data_push_string(fields, "text");
    hasa_data_push(fields, hasa_data_list(arena));
    return root;
}

static void render(Arena *arena, const TemplateFile *file, bool lenient)
{
    const TemplateFile partials[] = {*file, {"row", "{{name}}\n  {{#a}}{{b}}{{/a}}\n", 29}};
    RenderOptions options = {
        .partials = partials,
        .partial_count = COUNT_OF(partials),
        .escape = lenient ? ESCAPE_HTML : ESCAPE_NONE,
        .lenient = lenient,
        .max_output = MAX_OUTPUT,
        .max_steps = MAX_STEPS,
    };
    Diagnostics diagnostics = {.arena = arena};
    Text out = {.arena = arena}, messages = {.arena = arena};
    bool rendered = hasa_render(&diagnostics, file, sample_data(arena), &options, &out);
    hasa_diagnostics_write(&diagnostics, true, &messages);
    if (rendered ? diagnostics.error_count > 0 : out.length > 0 || messages.length == 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Arena arena = {0};
    TemplateFile file = {"self", (const char *)bytes, length};
    render(&arena, &file, false);
    render(&arena, &file, true);
    hasa_arena_free(&arena);
    return 0;
}
