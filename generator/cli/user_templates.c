#include "cli/user_templates.h"

#include "base/name_map.h"
#include "os/system.h"
#include "template/template.h"

#include <string.h>

#define EXTENSION ".mustache"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MAX_TEMPLATE_MEGABYTES = 16, MAX_TEMPLATE_BYTES = MAX_TEMPLATE_MEGABYTES << 20 };

/* A template, then the partials that it reaches. */
typedef struct Bundle {
    Diagnostics *diagnostics;
    TemplateFile *files;
    size_t count;
    NameMap tried;
} Bundle;

static int length_without_extension(const char *name)
{
    size_t length = strlen(name);
    size_t extension = strlen(EXTENSION);
    return (int)(length > extension && strcmp(name + length - extension, EXTENSION) == 0 ? length - extension : length);
}

const char *hasa_user_template_ending(Arena *arena, const char *path)
{
    const char *name = hasa_os_file_name(path);
    return hasa_arena_format(arena, ".gen.%.*s", length_without_extension(name), name);
}

static void fetch(Bundle *bundle, const char *path, Location named_at)
{
    Arena *arena = bundle->diagnostics->arena;
    size_t fresh = bundle->tried.count;
    if (hasa_name_map_add(arena, &bundle->tried, path, fresh) != fresh)
        return;
    TemplateFile file = {.name = path};
    OsError error = hasa_os_read(arena, path, MAX_TEMPLATE_BYTES + 1, &file.text, &file.length);
    if (error) {
        hasa_error(bundle->diagnostics, named_at, "cannot read the %s '%s': %s", fresh ? "partial" : "template", path,
                   hasa_os_reason(error));
    } else if (file.length > MAX_TEMPLATE_BYTES) {
        hasa_error(bundle->diagnostics, named_at, "'%s' is larger than a template may be, %d MB", path,
                   MAX_TEMPLATE_MEGABYTES);
    } else {
        size_t mark = strncmp(file.text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
        file.text += mark;
        file.length -= mark;
        *ARENA_PUSH(arena, TemplateFile, bundle->files, bundle->count) = file;
    }
}

static void add_input(Arena *arena, Words *inputs, const char *path)
{
    for (size_t i = 0; i < inputs->count; i++)
        if (strcmp(inputs->items[i], path) == 0)
            return;
    *ARENA_PUSH(arena, const char *, inputs->items, inputs->count) = path;
}

bool hasa_render_user_template(Diagnostics *diagnostics, const char *path, const Data *data, Words *inputs, Text *out)
{
    Arena *arena = diagnostics->arena;
    size_t errors = diagnostics->error_count;
    int folder_length = (int)(hasa_os_file_name(path) - path);
    Bundle bundle = {.diagnostics = diagnostics};
    fetch(&bundle, path, (Location){0});
    for (size_t i = 0; i < bundle.count; i++) {
        add_input(arena, inputs, bundle.files[i].name);
        PartialTags tags = hasa_partial_tags(diagnostics, &bundle.files[i]);
        for (size_t t = 0; t < tags.count; t++) {
            const char *name = tags.items[t].name;
            fetch(&bundle,
                  hasa_arena_format(arena, "%.*s%.*s" EXTENSION, folder_length, path, length_without_extension(name),
                                    name),
                  tags.items[t].at);
        }
    }
    RenderOptions options = {
        .partials = bundle.files, .partial_count = bundle.count, .folder_length = (size_t)folder_length};
    return diagnostics->error_count == errors && hasa_render(diagnostics, bundle.files, data, &options, out);
}
