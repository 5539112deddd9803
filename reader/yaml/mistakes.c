#include "yaml/builder.h"
#include "yaml/scalar.h"

#include <string.h>

#define STANDARD_TAG "tag:yaml.org,2002:"

enum { LONGEST_QUOTE = 40 };

bool hasa_check_tag(Builder *builder, const yaml_char_t *tag)
{
    static const char *const known[] = {"str", "int", "float", "bool", "null", "seq", "map", "merge"};
    const char *name = (const char *)tag;
    bool standard = strncmp(name, STANDARD_TAG, strlen(STANDARD_TAG)) == 0;
    name += standard ? strlen(STANDARD_TAG) : 0;
    for (size_t i = 0; standard && i < COUNT_OF(known); i++)
        if (strcmp(name, known[i]) == 0)
            return true;
    bool empty = builder->event.type == YAML_SCALAR_EVENT && builder->event.data.scalar.length == 0;
    hasa_error(builder->diagnostics, event_location(builder),
               "YAML reads '%s%s' as a tag, %s; if it is text, put it in quotes", standard ? "!!" : "", name,
               empty ? "so the value is missing" : "and hasa has no tags");
    return false;
}

static bool is_before(const Patch *patch, yaml_mark_t mark)
{
    return patch->line <= mark.line || (patch->line == mark.line + 1 && patch->column <= mark.column);
}

/* Deals with the patches inside the current scalar. False after an error. */
static bool undo_patches(Builder *builder, char *text, size_t *length)
{
    const Input *input = &builder->input;
    yaml_scalar_style_t style = builder->event.data.scalar.style;
    yaml_mark_t start = builder->event.start_mark;
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE)
        start = (yaml_mark_t){.line = start.line + 1};
    while (builder->next_patch < input->patch_count && is_before(&input->patches[builder->next_patch], start))
        builder->next_patch++;
    const Patch *first = &input->patches[builder->next_patch];
    size_t count = 0;
    for (; builder->next_patch < input->patch_count && is_before(&first[count], builder->event.end_mark); count++) {
        if (!first[count].is_pair) {
            hasa_input_report(builder->diagnostics, input, &first[count]);
            return false;
        }
        builder->next_patch++;
    }
    if (count)
        *length =
            hasa_input_restore_pairs(input, first, count, style == YAML_DOUBLE_QUOTED_SCALAR_STYLE, text, *length);
    return true;
}

/* `color: #ff0000`. A comment that is meant as one has a space after its '#'. */
static bool check_comment_as_value(Builder *builder, Node *node)
{
    const char *start = text_at(builder, builder->event.end_mark);
    size_t blanks = strspn(start, " \t");
    const char *comment = start + blanks;
    if (builder->depth == 0 || comment[0] != '#' || !is_name_byte(comment[1]))
        return true;
    node->at = mark_location(builder, builder->event.end_mark);
    node->at.column += (uint32_t)blanks;
    while (node->at.width < LONGEST_QUOTE && is_name_byte(comment[node->at.width]))
        node->at.width++;
    hasa_error(builder->diagnostics, node->at,
               "the value is missing, because '%.*s' starts a comment; put it in quotes, or if it is a comment, put a "
               "space after '#'",
               (int)node->at.width, comment);
    return false;
}

/* A word in a list, whose next line is an item that was indented too far. */
static bool check_swallowed_item(Builder *builder, const Node *node)
{
    const Frame *parent = builder->depth ? &builder->frames[builder->depth - 1] : NULL;
    if (!parent || parent->flow || parent->node->kind != NODE_LIST)
        return true;
    const char *space = strchr(node->text, ' ');
    if (!space || strncmp(space, " - ", 3) != 0)
        return true;
    const char *next_line = strchr(text_at(builder, builder->event.start_mark), '\n');
    size_t indent = next_line ? strspn(++next_line, " ") : 0;
    if (!next_line || strncmp(next_line + indent, "- ", 2) != 0)
        return true;
    Location at = {builder->source, node->at.line + 1, (uint32_t)indent + 1, 1};
    hasa_error(builder->diagnostics, at,
               "this item is indented too far, so YAML reads the one text %s; line it up with the '-' above it",
               hasa_node_describe(&builder->scratch, node));
    return false;
}

static bool check_scalar(Builder *builder, Node *node, char *text)
{
    const yaml_char_t *tag = builder->event.data.scalar.tag;
    if (tag && !hasa_check_tag(builder, tag))
        return false;
    size_t length = node->count;
    if (builder->next_patch < builder->input.patch_count && !undo_patches(builder, text, &length))
        return false;
    node->count = (uint32_t)length;
    if (node->quoted && memchr(text, '\0', length)) {
        hasa_error(builder->diagnostics, node->at, "this text holds a NUL character, which would end it in C");
        return false;
    }
    if (node->kind == NODE_EMPTY)
        return check_comment_as_value(builder, node);
    return node->quoted || node->at.width != REST_OF_LINE || check_swallowed_item(builder, node);
}

Node *hasa_make_scalar(Builder *builder)
{
    const yaml_event_t *event = &builder->event;
    size_t length = event->data.scalar.length;
    Node *node = hasa_arena_allocate(node_arena(builder), 1, sizeof(Node) + length + 1);
    char *text = memcpy(node + 1, event->data.scalar.value, length);
    const char *tag = (const char *)event->data.scalar.tag;
    node->at = event_location(builder);
    node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE || (tag && strcmp(tag, STANDARD_TAG "str") == 0);
    node->kind = length || node->quoted ? NODE_SCALAR : NODE_EMPTY;
    node->count = (uint32_t)length;
    node->text = text;
    if (!check_scalar(builder, node, text))
        *node = (Node){.at = node->at, .kind = NODE_INVALID, .text = ""};
    return node;
}

/* `{x:1}` becomes the key x with an invalid value, so that nothing else is reported for it. */
static Node *split_at_colon(Builder *builder, const Node **key, const char *colon, Node *value)
{
    hasa_error(builder->diagnostics, (*key)->at, "YAML reads %s as one key with no value; put a space after ':'",
               hasa_node_describe(&builder->scratch, *key));
    Node *name = ARENA_NEW(node_arena(builder), Node);
    *name = **key;
    name->count = (uint32_t)(colon - name->text);
    name->text = hasa_arena_copy(node_arena(builder), name->text, name->count);
    *key = name;
    value->kind = NODE_INVALID;
    return value;
}

Node *hasa_check_lone_key(Builder *builder, Node *value)
{
    const Node **key = &builder->stack[builder->stack_count - 1];
    if ((*key)->kind != NODE_SCALAR || (*key)->quoted)
        return value;
    const char *colon = strchr((*key)->text, ':');
    if (colon && colon != (*key)->text)
        return split_at_colon(builder, key, colon, value);
    bool follows_a_pair = builder->stack_count - builder->frames[builder->depth - 1].first > 1;
    if (!follows_a_pair || !hasa_scalar_split_by_comma(key[-1], *key))
        return value;
    value->kind = NODE_INVALID;
    value->at = key[-1]->at;
    value->at.width += 1 + (*key)->at.width;
    hasa_error(builder->diagnostics, value->at,
               "the comma in '%s,%s' ends the value; if it is a decimal comma, write %s.%s", key[-1]->text,
               (*key)->text, key[-1]->text, (*key)->text);
    key[-1] = value;
    builder->stack_count--;
    return NULL;
}
