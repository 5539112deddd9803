#include "yaml/builder.h"

#include <string.h>

static size_t expanded_offset(Builder *builder, yaml_mark_t mark)
{
    return (size_t)(text_at(builder, mark) - builder->source->text) + builder->added_size;
}

OpenAnchor hasa_anchor_open(Builder *builder, const yaml_char_t *name)
{
    const char *text = (const char *)name;
    size_t index = hasa_name_map_find(&builder->anchor_names, text);
    if (index == NAME_NOT_FOUND) {
        text = hasa_arena_copy(&builder->scratch, text, strlen(text));
        index = hasa_name_map_add(&builder->scratch, &builder->anchor_names, text, builder->anchor_count);
        ARENA_PUSH(&builder->scratch, Anchor, builder->anchors, builder->anchor_count)->name = text;
    }
    Anchor *anchor = &builder->anchors[index];
    anchor->node = NULL;
    anchor->serial = ++builder->anchor_serial;
    builder->open_anchors++;
    builder->content_end = builder->event.start_mark;
    size_t start = expanded_offset(builder, builder->event.start_mark) + strlen("& ") + strlen(text);
    return (OpenAnchor){anchor->serial, index, start};
}

void hasa_anchor_close(Builder *builder, OpenAnchor open, const Node *node, uint32_t height)
{
    builder->open_anchors--;
    Anchor *anchor = &builder->anchors[open.index];
    if (anchor->serial != open.serial)
        return;
    size_t end = expanded_offset(builder, builder->content_end);
    anchor->node = node;
    anchor->size = end > open.start ? end - open.start : 0;
    anchor->height = height;
}

static void report_undefined(Builder *builder, Location at, const char *name)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < builder->anchor_count && hasa_may_search(builder->diagnostics); i++)
        hasa_suggest(&suggestion, builder->anchors[i].name);
    const char *hint =
        suggestion.best ? hasa_did_you_mean(&builder->scratch, &suggestion) : "; if this is text, put it in quotes";
    hasa_error(builder->diagnostics, at, "alias '*%s' has no anchor '&%s' above it%s", name, name, hint);
}

Anchor hasa_anchor_resolve(Builder *builder)
{
    const char *name = (const char *)builder->event.data.alias.anchor;
    Location at = event_location(builder);
    builder->content_end = builder->event.end_mark;
    size_t index = hasa_name_map_find(&builder->anchor_names, name);
    if (index == NAME_NOT_FOUND || !builder->anchors[index].node) {
        if (index == NAME_NOT_FOUND)
            report_undefined(builder, at, name);
        else
            hasa_error(builder->diagnostics, at, "alias '*%s' is inside its own anchor, so it would expand for ever",
                       name);
        Node *invalid = ARENA_NEW(node_arena(builder), Node);
        *invalid = (Node){.at = at, .kind = NODE_INVALID, .text = ""};
        return (Anchor){.node = invalid};
    }
    Anchor anchor = builder->anchors[index];
    size_t growth = anchor.size > at.width ? anchor.size - at.width : 0;
    if (growth > hasa_reader_room(builder->reader)) {
        hasa_report_size(builder->reader, at,
                         hasa_arena_format(&builder->scratch, "with alias '*%s' expanded, the input", name));
        return (Anchor){0};
    }
    builder->reader->expanded_size += growth;
    builder->added_size += growth;
    return anchor;
}
