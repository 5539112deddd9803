#include "template/load.h"

#include "base/name_map.h"

#include <string.h>

typedef struct Loader {
    Diagnostics *diagnostics;
    const RenderOptions *options;
    NameMap names;
    Template *partials; /* per partial of the options; without a path until a tag names it */
    Template **queue;   /* parsed, and in need of their own partials */
    size_t queued;
    size_t errors;
} Loader;

static const char *short_name(Arena *arena, const char *name)
{
    static const char extension[] = ".mustache";
    size_t length = strlen(name);
    if (length < sizeof extension || strcmp(name + length - (sizeof extension - 1), extension) != 0)
        return name;
    return hasa_arena_copy(arena, name, length - (sizeof extension - 1));
}

static void name_partials(Loader *loader)
{
    Arena *arena = loader->diagnostics->arena;
    const RenderOptions *options = loader->options;
    for (size_t i = 0; i < options->partial_count; i++)
        hasa_name_map_add(arena, &loader->names, options->partials[i].name + options->folder_length, i);
    for (size_t i = 0; i < options->partial_count; i++)
        hasa_name_map_add(arena, &loader->names, short_name(arena, options->partials[i].name + options->folder_length),
                          i);
}

static void parse(Loader *loader, const TemplateFile *file, Template *parsed)
{
    if (hasa_template_parse(loader->diagnostics, file, parsed))
        loader->queue[loader->queued++] = parsed;
    else
        loader->errors++;
}

static void report_missing(Loader *loader, const Template *parsed, const Token *token)
{
    Arena *arena = loader->diagnostics->arena;
    if (loader->errors++ >= TEMPLATE_MAX_ERRORS)
        return;
    Suggestion suggestion = {.typed = token->name};
    for (size_t i = 0; i < loader->options->partial_count; i++)
        hasa_suggest(&suggestion, short_name(arena, loader->options->partials[i].name));
    hasa_error(loader->diagnostics, hasa_template_locate(parsed, token->span), "there is no partial '%s'%s",
               token->name, hasa_did_you_mean(arena, &suggestion));
}

static void attach_partial(Loader *loader, const Template *parsed, Token *token)
{
    size_t position = hasa_name_map_find(&loader->names, token->name);
    if (position == NAME_NOT_FOUND) {
        if (!loader->options->lenient)
            report_missing(loader, parsed, token);
        return;
    }
    token->partial = &loader->partials[position];
    if (!token->partial->source.path)
        parse(loader, &loader->options->partials[position], &loader->partials[position]);
}

const Template *hasa_template_load(Diagnostics *diagnostics, const TemplateFile *file, const RenderOptions *options)
{
    Loader loader = {
        .diagnostics = diagnostics,
        .options = options,
        .partials = ARENA_ARRAY(diagnostics->arena, Template, options->partial_count),
        .queue = ARENA_ARRAY(diagnostics->arena, Template *, options->partial_count + 1),
    };
    name_partials(&loader);
    Template *root = ARENA_NEW(diagnostics->arena, Template);
    parse(&loader, file, root);
    for (size_t next = 0; next < loader.queued; next++) {
        Template *parsed = loader.queue[next];
        for (size_t i = 0; i < parsed->count; i++)
            if (parsed->tokens[i].kind == TOKEN_PARTIAL)
                attach_partial(&loader, parsed, &parsed->tokens[i]);
    }
    return loader.errors ? NULL : root;
}

PartialTags hasa_partial_tags(Diagnostics *diagnostics, const TemplateFile *file)
{
    Arena *arena = diagnostics->arena;
    PartialTags tags = {0};
    Template *parsed = ARENA_NEW(arena, Template);
    if (!hasa_template_parse(diagnostics, file, parsed))
        return tags;
    NameMap seen = {0};
    Cursor cursor = {.source = &parsed->source};
    for (size_t i = 0; i < parsed->count; i++) {
        const Token *token = &parsed->tokens[i];
        if (token->kind != TOKEN_PARTIAL || hasa_name_map_add(arena, &seen, token->name, i) != i)
            continue;
        Location at = hasa_cursor_locate(&cursor, (size_t)(token->span.start - parsed->source.text));
        *ARENA_PUSH(arena, PartialTag, tags.items, tags.count) = (PartialTag){token->name, at};
    }
    return tags;
}
