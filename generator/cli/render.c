#include "cli/pipeline.h"

#include "cli/templates.h"
#include "view/view.h"

#include <string.h>

static const TemplateFile *find_embedded(Diagnostics *diagnostics, const char *name)
{
    for (size_t i = 0; i < hasa_template_count; i++)
        if (strcmp(hasa_templates[i].name, name) == 0)
            return &hasa_templates[i];
    hasa_error(diagnostics, (Location){0}, "this hasa was built without the template '%s'", name);
    return NULL;
}

/* Our own templates cannot loop for ever, and the arena's limit bounds what they write. */
static RenderOptions embedded_options(void)
{
    return (RenderOptions){.partials = hasa_templates,
                           .partial_count = hasa_template_count,
                           .escape = ESCAPE_NONE,
                           .max_output = INT32_MAX,
                           .max_steps = SIZE_MAX};
}

bool hasa_render_embedded(Diagnostics *diagnostics, const char *name, const Data *data, Text *out)
{
    const TemplateFile *file = find_embedded(diagnostics, name);
    RenderOptions options = embedded_options();
    return file && hasa_render(diagnostics, file, data, &options, out);
}

/* Room for what the schema will likely give. Growing by steps would touch three times the memory. */
static Text roomy_text(const Spelling *spelling, size_t bytes_per_part)
{
    enum { BYTES_PER_DEFINITION = 3000, MOST_BYTES = 64 << 20 };
    const Model *model = spelling->model;
    size_t capacity = BYTES_PER_DEFINITION * (1 + model->component_count + model->entity_type_count);
    for (size_t i = 0; i < model->entity_type_count; i++)
        capacity += bytes_per_part * model->entity_types[i]->part_count;
    capacity = capacity < MOST_BYTES ? capacity : MOST_BYTES;
    return (Text){
        .arena = spelling->arena, .bytes = ARENA_ARRAY(spelling->arena, char, capacity), .capacity = capacity};
}

/* The generated C has a limit of its own, so that it can be measured without being kept. */
typedef struct CRender {
    Diagnostics *diagnostics;
    const Data *view;
    size_t length; /* of the files so far */
} CRender;

/* `out` may be NULL. */
static bool render_c_file(CRender *render, const char *name, Text *out)
{
    const TemplateFile *file = find_embedded(render->diagnostics, name);
    if (!file)
        return false;
    RenderOptions options = embedded_options();
    options.max_output = render->length < MAX_GENERATED_C ? MAX_GENERATED_C - render->length : 1;
    options.excess = hasa_arena_format(
        render->diagnostics->arena,
        "the input is too large: with inheritance and arrays multiplied out, it gives over %d MB of C",
        MAX_GENERATED_C >> 20);
    size_t length = 0;
    bool done = out ? hasa_render(render->diagnostics, file, render->view, &options, out)
                    : hasa_measure(render->diagnostics, file, render->view, &options, &length);
    render->length += out ? out->length : length;
    return done;
}

/* Ends the arena's limit, which has by then bounded all that only the schema decides. */
static CRender start_c(Diagnostics *diagnostics, const Spelling *spelling, bool split)
{
    CRender render = {.diagnostics = diagnostics, .view = hasa_c_view(spelling, split)};
    spelling->arena->limit = 0;
    return render;
}

bool hasa_render_c(Diagnostics *diagnostics, const Spelling *spelling, bool split, GeneratedC *out)
{
    CRender render = start_c(diagnostics, spelling, split), smaller = render;
    *out = (GeneratedC){.header = roomy_text(spelling, 150), .source = roomy_text(spelling, 250)};
    out->components_header.arena = out->states_header.arena = spelling->arena;
    if (!render_c_file(&render, "gen.h", &out->header) || !render_c_file(&render, "gen.c", &out->source))
        return false;
    return !split || (render_c_file(&smaller, "components.gen.h", &out->components_header) &&
                      render_c_file(&smaller, "states.gen.h", &out->states_header));
}

bool hasa_check_c_size(Diagnostics *diagnostics, const Spelling *spelling)
{
    CRender render = start_c(diagnostics, spelling, false);
    return render_c_file(&render, "gen.h", NULL) && render_c_file(&render, "gen.c", NULL);
}

bool hasa_generate_memory(Reader *reader, const char *path, const char *bytes, size_t length, GeneratedC *out)
{
    const Spelling *spelling = hasa_load_checked_memory(reader, path, bytes, length);
    return spelling && hasa_render_c(reader->diagnostics, spelling, false, out);
}
