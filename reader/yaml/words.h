/* A long list of numbers or names, such as a tile map, would take many times its size as nodes. A reader that
 * `packs_words` leaves it in the source, as one NODE_WORDS, and these read it from there. */
#ifndef HASA_YAML_WORDS_H
#define HASA_YAML_WORDS_H

#include "yaml/document.h"

enum { FEWEST_PACKED_WORDS = 128, LONGEST_WORD = 63 };

/* What a NODE_WORDS really is. Its `text` is the source from its first word on, and its `count` the words. */
typedef struct WordsNode {
    Node node;
    Location first;
} WordsNode;

/* Whether a plain scalar is one that can be found again without a parser. */
bool hasa_is_packable_word(const char *text, size_t length);

/* for (WordIter it = hasa_words_of(node); hasa_next_word(&it);) */
typedef struct WordIter {
    Node node; /* it lasts until the next step */

    const char *next;
    size_t left;
    char text[LONGEST_WORD + 1];
} WordIter;

WordIter hasa_words_of(const Node *node);
bool hasa_next_word(WordIter *it);

/* A NODE_WORDS as an ordinary list. Any other node, and NULL, is given back. */
const Node *hasa_unpack_words(Arena *arena, const Node *node);

#endif
