#include "cli/pipeline.h"

#include "cli/templates.h"
#include "view/view.h"

#include <string.h>

bool hasa_render_embedded(Diagnostics *diagnostics, const char *name, const Data *data, Text *out)
{
    RenderOptions options = {.partials = hasa_templates, .partial_count = hasa_template_count, .escape = ESCAPE_NONE};
    for (size_t i = 0; i < hasa_template_count; i++)
        if (strcmp(hasa_templates[i].name, name) == 0)
            return hasa_render(diagnostics, &hasa_templates[i], data, &options, out);
    hasa_error(diagnostics, (Location){0}, "this hasa was built without the template '%s'", name);
    return false;
}

bool hasa_render_c(Diagnostics *diagnostics, const Spelling *spelling, GeneratedC *out)
{
    const Data *view = hasa_c_view(spelling);
    *out = (GeneratedC){.header = {.arena = spelling->arena}, .source = {.arena = spelling->arena}};
    return hasa_render_embedded(diagnostics, "gen.h", view, &out->header) &&
           hasa_render_embedded(diagnostics, "gen.c", view, &out->source);
}

bool hasa_generate_memory(Reader *reader, const char *path, const char *bytes, size_t length, GeneratedC *out)
{
    const Spelling *spelling = hasa_load_checked_memory(reader, path, bytes, length);
    return spelling && hasa_render_c(reader->diagnostics, spelling, out);
}
