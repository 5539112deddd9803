#include "yaml/builder.h"
#include "yaml/words.h"

#include <string.h>

enum { FIRST_STACK_CAPACITY = 64, LEVELS_PER_NODE = 16 };

static void push(Builder *builder, const Node *node)
{
    if (builder->stack_count == builder->stack_capacity) {
        builder->stack_capacity = builder->stack_capacity ? 2 * builder->stack_capacity : FIRST_STACK_CAPACITY;
        const Node **stack = ARENA_ARRAY(&builder->scratch, const Node *, builder->stack_capacity);
        for (size_t i = 0; i < builder->stack_count; i++)
            stack[i] = builder->stack[i];
        builder->stack = stack;
    }
    builder->stack[builder->stack_count++] = node;
}

/* The key that waits for its value in the frame at `level`, if any. */
static const Node *waiting_key(const Builder *builder, size_t level)
{
    const Frame *frame = &builder->frames[level];
    size_t end = level + 1 < builder->depth ? frame[1].first : builder->stack_count;
    return frame->node->kind == NODE_MAP && (end - frame->first) % 2 ? builder->stack[end - 1] : NULL;
}

static bool is_merging(const Builder *builder, size_t level)
{
    const Node *key = waiting_key(builder, level);
    return key && is_merge_key(key);
}

/* The levels that a child adds below the innermost frame. A merged map's pairs become the frame's own. */
static uint32_t height_as_child(const Builder *builder, const Node *node, uint32_t height)
{
    if (height == 0 || !is_merging(builder, builder->depth - 1))
        return height;
    return node->kind == NODE_LIST && height > 1 ? height - 2 : height - 1;
}

static bool set_root(Builder *builder, const Node *node)
{
    if (node->kind == NODE_EMPTY)
        return true;
    if (builder->root) {
        hasa_error(
            builder->diagnostics, node->at,
            "a second YAML document starts here, but a file holds one; remove the '---' above, or split the file");
        return false;
    }
    builder->root = node;
    return true;
}

/* Like every step here, gives whether the read goes on. libyaml looks at each open bracket for each token, so a deep
 * node counts as several. */
static bool count_node(Builder *builder)
{
    Reader *reader = builder->reader;
    reader->node_count += 1 + builder->depth / LEVELS_PER_NODE;
    if (reader->node_count <= READER_NODE_LIMIT || reader->size_limit)
        return true;
    hasa_error(builder->diagnostics, event_location(builder),
               "from here on, the input has more than %d keys and values, which is the limit", READER_NODE_LIMIT);
    return false;
}

/* Aliases let a small file keep the stream's taker busy for long before they pass the limit. So once they have added
 * much, the file is read to its end without the taker, which costs less than what that has done by then. */
static void rehearse(Builder *builder)
{
    enum { LEAST_ADDED = 1024 * 1024 };
    if (builder->is_rehearsed || builder->added_size < LEAST_ADDED + builder->source->length / 8)
        return;
    builder->is_rehearsed = true;
    Reader reader = *builder->reader;
    reader.arena = &builder->rehearsal;
    reader.diagnostics = &(Diagnostics){.arena = reader.arena};
    reader.expanded_size -= builder->added_size;
    reader.node_count = 0;
    reader.stream.on_item = NULL;
    builder->will_fail = !hasa_parse_source(&reader, builder->source);
    hasa_arena_free(reader.arena);
}

static bool hand_over(Builder *builder, const Node *head, const Node *item)
{
    const ItemStream *stream = &builder->reader->stream;
    if (!stream->on_item)
        return true;
    if (builder->in_stream)
        rehearse(builder);
    return builder->will_fail || stream->on_item(stream->user, head, item);
}

static bool add_node(Builder *builder, const Node *node, uint32_t height)
{
    if (!count_node(builder))
        return false;
    if (builder->depth == 0)
        return set_root(builder, node);
    Frame *frame = &builder->frames[builder->depth - 1];
    if (frame->streamed) {
        bool more = hand_over(builder, builder->stream_head, node);
        hasa_arena_clear(&builder->item);
        return more;
    }
    height = height_as_child(builder, node, height);
    if (height > frame->child_height)
        frame->child_height = height;
    push(builder, node);
    return true;
}

static bool refuse_depth(Builder *builder, const char *cause)
{
    hasa_error(builder->diagnostics, event_location(builder),
               "%slists and maps are nested more than %d deep, which is the limit", cause, READER_DEPTH_LIMIT);
    return false;
}

static bool add_alias(Builder *builder)
{
    Anchor anchor = hasa_anchor_resolve(builder);
    if (!anchor.node)
        return false;
    if (builder->depth) {
        size_t depth = builder->depth + height_as_child(builder, anchor.node, anchor.height);
        bool in_merge_list = builder->depth > 1 && is_merging(builder, builder->depth - 2) &&
                             builder->frames[builder->depth - 1].node->kind == NODE_LIST;
        if (depth - (in_merge_list ? 2 : 0) > READER_DEPTH_LIMIT)
            return refuse_depth(builder, "with this alias expanded, ");
    }
    return add_node(builder, anchor.node, anchor.height);
}

static bool add_scalar(Builder *builder)
{
    const yaml_char_t *name = builder->event.data.scalar.anchor;
    OpenAnchor anchor = name ? hasa_anchor_open(builder, name) : (OpenAnchor){0};
    Node *node = hasa_make_scalar(builder);
    builder->content_end = builder->event.end_mark;
    if (name) {
        hasa_anchor_close(builder, anchor, node, 0);
    } else if (node->kind == NODE_EMPTY && builder->depth && builder->frames[builder->depth - 1].flow &&
               waiting_key(builder, builder->depth - 1)) {
        node = hasa_check_lone_key(builder, node);
    }
    return node ? add_node(builder, node, 0) : count_node(builder);
}

static bool starts_stream(const Builder *builder)
{
    const char *wanted = builder->reader->stream.key;
    if (!wanted || builder->depth != 1 || builder->open_anchors || builder->root || builder->stream_head)
        return false;
    const Node *key = waiting_key(builder, 0);
    return key && key->kind == NODE_SCALAR && strcmp(key->text, wanted) == 0;
}

/* The head's faults are reported with the whole root. */
static void begin_stream(Builder *builder)
{
    Node *head = ARENA_NEW(builder->reader->arena, Node);
    *head = *builder->frames[0].node;
    Diagnostics unheard = {.arena = &builder->scratch};
    builder->diagnostics = &unheard;
    hasa_fill_map(builder, head, 0);
    builder->diagnostics = builder->reader->diagnostics;
    builder->stream_head = head;
    builder->in_stream = true;
}

static bool open_frame(Builder *builder, NodeKind kind, const yaml_char_t *anchor, const yaml_char_t *tag, bool flow)
{
    if (builder->depth == READER_DEPTH_LIMIT)
        return refuse_depth(builder, "");
    if (tag)
        hasa_check_tag(builder, tag);
    Frame frame = {.first = builder->stack_count, .flow = flow};
    if (anchor)
        frame.anchor = hasa_anchor_open(builder, anchor);
    frame.only_words = kind == NODE_LIST && builder->reader->packs_words && !starts_stream(builder);
    frame.node = hasa_arena_allocate(node_arena(builder), 1, frame.only_words ? sizeof(WordsNode) : sizeof(Node));
    frame.node->kind = (uint8_t)kind;
    frame.node->at = mark_location(builder, builder->event.start_mark);
    frame.streamed = kind == NODE_LIST && starts_stream(builder);
    if (frame.streamed)
        begin_stream(builder);
    builder->frames[builder->depth++] = frame;
    return true;
}

static void fill_list(Builder *builder, Node *list, size_t first)
{
    list->count = (uint32_t)(builder->stack_count - first);
    const Node **items = ARENA_ARRAY(node_arena(builder), const Node *, list->count);
    for (size_t i = 0; i < list->count; i++)
        items[i] = builder->stack[first + i];
    list->items = items;
}

/* Makes a NODE_WORDS of the frame's words so far. */
static void pack_words(Builder *builder, const Frame *frame, WordsNode *words)
{
    words->first = builder->stack[frame->first]->at;
    words->node.kind = NODE_WORDS;
    words->node.count = (uint32_t)frame->word_count;
    words->node.text = builder->source->text + hasa_cursor_seek(&builder->word_cursor, words->first);
}

/* Counts the current event if it is one more word of a list. True if that is all there is to do with it. */
static bool skips_word(Builder *builder, Frame *frame)
{
    const yaml_event_t *event = &builder->event;
    if (event->type == YAML_SCALAR_EVENT && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
        !event->data.scalar.anchor && !event->data.scalar.tag &&
        hasa_is_packable_word((const char *)event->data.scalar.value, event->data.scalar.length)) {
        builder->content_end = event->end_mark;
        return ++frame->word_count > FEWEST_PACKED_WORDS;
    }
    frame->only_words = event->type == YAML_SEQUENCE_END_EVENT;
    if (!frame->only_words && frame->word_count > FEWEST_PACKED_WORDS) {
        WordsNode words = {.node = *frame->node};
        pack_words(builder, frame, &words);
        const Node *list = hasa_unpack_words(node_arena(builder), &words.node);
        for (size_t i = FEWEST_PACKED_WORDS; i < list->count; i++)
            push(builder, list->items[i]);
    }
    return false;
}

static bool close_frame(Builder *builder)
{
    const Frame *frame = &builder->frames[--builder->depth];
    Node *node = frame->node;
    if (frame->streamed)
        builder->in_stream = false;
    if (frame->only_words && frame->word_count > FEWEST_PACKED_WORDS)
        pack_words(builder, frame, (WordsNode *)(void *)node);
    else if (node->kind == NODE_LIST)
        fill_list(builder, node, frame->first);
    else
        hasa_fill_map(builder, node, frame->first);
    builder->stack_count = frame->first;
    yaml_mark_t end = builder->event.end_mark;
    if (frame->flow) {
        builder->content_end = end;
        if (end.line + 1 == node->at.line && end.column >= node->at.column)
            node->at.width = (uint32_t)end.column + 1 - node->at.column;
    }
    if (frame->anchor.serial)
        hasa_anchor_close(builder, frame->anchor, node, frame->child_height + 1);
    return add_node(builder, node, frame->child_height + 1);
}

static bool take_event(Builder *builder)
{
    const yaml_event_t *event = &builder->event;
    Frame *frame = builder->depth ? &builder->frames[builder->depth - 1] : NULL;
    if (frame && frame->only_words && skips_word(builder, frame))
        return true;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(builder);
    case YAML_ALIAS_EVENT:
        return add_alias(builder);
    case YAML_SEQUENCE_START_EVENT:
        return open_frame(builder, NODE_LIST, event->data.sequence_start.anchor, event->data.sequence_start.tag,
                          event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    case YAML_MAPPING_START_EVENT:
        return open_frame(builder, NODE_MAP, event->data.mapping_start.anchor, event->data.mapping_start.tag,
                          event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_frame(builder);
    default:
        return true;
    }
}

static bool take_events(Builder *builder)
{
    for (;;) {
        yaml_event_delete(&builder->event);
        if (!yaml_parser_parse(&builder->parser, &builder->event)) {
            if (builder->parser.error == YAML_MEMORY_ERROR)
                hasa_arena_fail(builder->reader->arena);
            hasa_report_syntax_error(builder);
            return false;
        }
        if (builder->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (!take_event(builder))
            return false;
    }
}

/* A list that has an anchor, or came through an alias, is whole in the tree, and is handed over from there. */
static bool stream_from_tree(Builder *builder)
{
    const ItemStream *stream = &builder->reader->stream;
    const Node *list = stream->key ? hasa_node_find(builder->root, stream->key) : NULL;
    for (size_t i = 0; list && list->kind == NODE_LIST && i < list->count; i++)
        if (!hand_over(builder, builder->root, list->items[i]))
            return false;
    return true;
}

static void build(void *context)
{
    Builder *builder = context;
    Arena *arena = builder->reader->arena;
    builder->scratch = builder->item = builder->rehearsal = hasa_arena_like(arena);
    builder->input = hasa_input_prepare(builder->diagnostics, &builder->scratch, builder->source);
    if (!builder->input.text)
        return;
    yaml_parser_set_input_string(&builder->parser, (const unsigned char *)builder->input.text, builder->input.length);
    if (!take_events(builder) || !stream_from_tree(builder)) {
        builder->root = NULL;
    } else if (!builder->root) {
        Node *empty = ARENA_NEW(arena, Node);
        *empty = (Node){.at = {builder->source, 1, 1, 0}, .kind = NODE_EMPTY, .text = ""};
        builder->root = empty;
    }
}

const Node *hasa_parse_source(Reader *reader, const Source *source)
{
    Builder builder = {.reader = reader,
                       .diagnostics = reader->diagnostics,
                       .source = source,
                       .cursor = {.source = source},
                       .word_cursor = {.source = source}};
    if (!yaml_parser_initialize(&builder.parser))
        hasa_arena_fail(reader->arena);
    bool had_memory = hasa_arena_try(reader->arena, build, &builder);
    yaml_event_delete(&builder.event);
    yaml_parser_delete(&builder.parser);
    hasa_arena_free(&builder.scratch);
    hasa_arena_free(&builder.item);
    hasa_arena_free(&builder.rehearsal);
    if (!had_memory)
        hasa_arena_fail(reader->arena);
    return builder.root;
}
