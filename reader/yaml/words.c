#include "yaml/words.h"

#include "base/unicode.h"

#include <string.h>

static bool is_word_byte(char byte)
{
    return is_ascii_digit(byte) || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z') || byte == '_' ||
           byte == '.' || byte == '+' || byte == '-';
}

/* A dash by itself starts an item of a list. */
static bool starts_word(const char *text)
{
    return is_word_byte(text[0]) && (text[0] != '-' || is_word_byte(text[1]));
}

bool hasa_is_packable_word(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!is_word_byte(text[i]))
            return false;
    return length <= LONGEST_WORD && starts_word(text);
}

WordIter hasa_words_of(const Node *node)
{
    Location first = ((const WordsNode *)(const void *)node)->first;
    first.width = 0;
    return (WordIter){.node = {.at = first, .kind = NODE_SCALAR}, .next = node->text, .left = node->count};
}

/* The parser has seen to it that only blanks, commas, dashes and comments lie between two words. */
bool hasa_next_word(WordIter *it)
{
    if (it->left == 0)
        return false;
    it->left--;
    Location *at = &it->node.at;
    at->column += at->width;
    for (; !starts_word(it->next); it->next++, at->column++) {
        if (*it->next == '#')
            it->next = memchr(it->next, '\n', at->source->length - (size_t)(it->next - at->source->text));
        if (*it->next == '\n') {
            at->line++;
            at->column = 0;
        }
    }
    uint32_t length = 0;
    while (length < LONGEST_WORD && is_word_byte(*it->next))
        it->text[length++] = *it->next++;
    it->text[length] = '\0';
    it->node.text = it->text;
    it->node.count = at->width = length;
    return true;
}

const Node *hasa_unpack_words(Arena *arena, const Node *node)
{
    if (!node || node->kind != NODE_WORDS)
        return node;
    Node *nodes = ARENA_ARRAY(arena, Node, (size_t)node->count + 1);
    const Node **items = ARENA_ARRAY(arena, const Node *, node->count);
    size_t count = 0;
    for (WordIter it = hasa_words_of(node); hasa_next_word(&it); count++) {
        nodes[count] = it.node;
        nodes[count].text = hasa_arena_copy(arena, it.text, it.node.count);
        items[count] = &nodes[count];
    }
    nodes[count] = (Node){.at = node->at, .kind = NODE_LIST, .count = node->count, .items = items};
    return &nodes[count];
}
