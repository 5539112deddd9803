#include "cli/pipeline.h"

#include "cli/templates.h"
#include "view/view.h"

#include <string.h>

bool hasa_render_embedded(Diagnostics *diagnostics, const char *name, const Data *data, Text *out)
{
    /* Our own templates cannot loop for ever, and the arena's limit bounds what they write. */
    RenderOptions options = {.partials = hasa_templates,
                             .partial_count = hasa_template_count,
                             .escape = ESCAPE_NONE,
                             .max_output = INT32_MAX,
                             .max_steps = SIZE_MAX};
    for (size_t i = 0; i < hasa_template_count; i++)
        if (strcmp(hasa_templates[i].name, name) == 0)
            return hasa_render(diagnostics, &hasa_templates[i], data, &options, out);
    hasa_error(diagnostics, (Location){0}, "this hasa was built without the template '%s'", name);
    return false;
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

bool hasa_render_c(Diagnostics *diagnostics, const Spelling *spelling, bool split, GeneratedC *out)
{
    const Data *view = hasa_c_view(spelling, split);
    *out = (GeneratedC){.header = roomy_text(spelling, 150), .source = roomy_text(spelling, 250)};
    out->components_header.arena = out->states_header.arena = spelling->arena;
    if (split && !(hasa_render_embedded(diagnostics, "components.gen.h", view, &out->components_header) &&
                   hasa_render_embedded(diagnostics, "states.gen.h", view, &out->states_header)))
        return false;
    return hasa_render_embedded(diagnostics, "gen.h", view, &out->header) &&
           hasa_render_embedded(diagnostics, "gen.c", view, &out->source);
}

bool hasa_generate_memory(Reader *reader, const char *path, const char *bytes, size_t length, GeneratedC *out)
{
    const Spelling *spelling = hasa_load_checked_memory(reader, path, bytes, length);
    return spelling && hasa_render_c(reader->diagnostics, spelling, false, out);
}
