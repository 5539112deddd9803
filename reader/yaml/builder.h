/* The state of one read, shared by the files that turn libyaml's events into a tree. Private to yaml/. */
#ifndef HASA_YAML_BUILDER_H
#define HASA_YAML_BUILDER_H

#include "base/name_map.h"
#include "yaml/document.h"
#include "yaml/input.h"

#include <yaml.h>

/* The width of a place that goes on beyond its line. */
#define REST_OF_LINE UINT32_C(0xFFFF)

typedef struct Anchor {
    const char *name;
    const Node *node; /* NULL until it is complete */
    size_t serial;    /* tells a name's definitions apart */
    size_t size;      /* in bytes, with its aliases expanded */
    uint32_t height;  /* levels of nesting in it */
} Anchor;

/* An anchor's definition while its node is being read. */
typedef struct OpenAnchor {
    size_t serial; /* 0: there is none */
    size_t index;
    size_t start; /* the offset in the expanded text */
} OpenAnchor;

/* A list or map whose end has not come yet. Its children so far are on the builder's stack, from `first` on. */
typedef struct Frame {
    Node *node;
    size_t first;
    OpenAnchor anchor;
    uint32_t child_height;
    bool flow;
    bool streamed;
    bool only_words;   /* it is a list that may yet be packed */
    size_t word_count; /* while it is. Only the first few are on the stack. */
} Frame;

typedef struct Builder {
    Reader *reader;
    Diagnostics *diagnostics;
    const Source *source;
    const Node *root;

    Arena scratch; /* lasts for the read */
    Arena item;    /* lasts for one streamed item */
    const Node *stream_head;
    bool in_stream;
    Arena rehearsal; /* lasts for a read of the same source that hands nothing over */
    bool is_rehearsed;
    bool will_fail; /* the rehearsal did, so no more items are handed over */

    Input input;
    size_t next_patch;
    Cursor cursor;
    Cursor word_cursor;
    yaml_parser_t parser;
    yaml_event_t event;
    yaml_mark_t content_end; /* of the latest event that took up text */

    Frame frames[READER_DEPTH_LIMIT];
    size_t depth;
    const Node **stack;
    size_t stack_count;
    size_t stack_capacity;
    uint32_t *slots; /* a hash table of one map's keys */
    size_t slot_capacity;

    NameMap anchor_names;
    Anchor *anchors;
    size_t anchor_count;
    size_t anchor_serial;
    size_t open_anchors;
    size_t added_size; /* by this file's aliases */
} Builder;

/* Where a new node belongs. An anchor's outlive a streamed item. */
static inline Arena *node_arena(Builder *builder)
{
    return builder->in_stream && !builder->open_anchors ? &builder->item : builder->reader->arena;
}

static inline Location mark_location(const Builder *builder, yaml_mark_t mark)
{
    return (Location){builder->source, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1, 1};
}

static inline Location event_location(const Builder *builder)
{
    const yaml_event_t *event = &builder->event;
    Location at = mark_location(builder, event->start_mark);
    bool one_line = event->start_mark.line == event->end_mark.line;
    at.width = one_line ? (uint32_t)(event->end_mark.column - event->start_mark.column) : REST_OF_LINE;
    return at;
}

/* The source from a mark on. It is quick while marks come in order. */
static inline const char *text_at(Builder *builder, yaml_mark_t mark)
{
    return builder->source->text + hasa_cursor_seek(&builder->cursor, mark_location(builder, mark));
}

static inline bool is_merge_key(const Node *node)
{
    return node->count == 2 && node->kind == NODE_SCALAR && !node->quoted && node->text[0] == '<' &&
           node->text[1] == '<';
}

/* document.c: how many more bytes the reader takes, and the error for going beyond that. */
size_t hasa_reader_room(const Reader *reader);
void hasa_report_size(const Reader *reader, Location at, const char *subject);

/* anchors.c */
OpenAnchor hasa_anchor_open(Builder *builder, const yaml_char_t *name);
void hasa_anchor_close(Builder *builder, OpenAnchor open, const Node *node, uint32_t height);
/* What the current alias stands for, which may be an invalid node. Its node is NULL if that is beyond the size limit.
 */
Anchor hasa_anchor_resolve(Builder *builder);

/* pairs.c: fills in a map from the keys and values on the stack, less those that it reports. */
void hasa_fill_map(Builder *builder, Node *map, size_t first);

/* mistakes.c: what is valid YAML, but not what its writer meant. */
/* Whether the current event's tag, which is not NULL, is one of YAML's own. If not, it has been reported. */
bool hasa_check_tag(Builder *builder, const yaml_char_t *tag);
/* Makes the current scalar event's node. */
Node *hasa_make_scalar(Builder *builder);
/* Deals with the key on top of the stack, which has no value. Gives `value`, or NULL if it has removed the key. */
Node *hasa_check_lone_key(Builder *builder, Node *value);

/* syntax_error.c: words the parser's error. */
void hasa_report_syntax_error(Builder *builder);

#endif
