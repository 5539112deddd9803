/* Reads the shapes that recur in a schema: maps with fixed keys, names and lists of names. A node that is NULL or
 * empty stands for a map or list with nothing in it. Whatever gives false or NULL has reported why. */
#ifndef HASA_SCHEMA_SYNTAX_H
#define HASA_SCHEMA_SYNTAX_H

#include "schema/model.h"
#include "yaml/document.h"

/* What is being read, as a chain on the stack that becomes words only if there is an error:
 * {"field", "hp", &(Place){NULL, "Living", NULL}} is "field 'hp' of Living". */
typedef struct Place {
    const char *kind; /* NULL for a bare name; "" for a key */
    const char *name; /* NULL for a bare kind */
    const struct Place *owner;
} Place;

#define KEY_OF(key, owner) (&(const Place){"", key, owner})

const char *hasa_describe(Arena *arena, const Place *place);
/* An error whose sentence has `place` as its subject. */
void hasa_fault(Reader *reader, Location at, const Place *place, const char *format, ...) PRINTF_LIKE(4, 5);
/* "must be `expected`, not ...". Says nothing of a node that the reader has reported. */
void hasa_wrong_shape(Reader *reader, const Node *node, const Place *place, const char *expected);
/* Whether the node is `{append: ...}`, which is then reported: only lists, buffers and flags take it. */
bool hasa_refuse_append(Reader *reader, const Node *node, const Place *place, const char *advice);
/* Whether a search for hints may weigh one more name; see hasa_may_search. */
bool hasa_wants_hints(const Reader *reader);

/* The names that could have been meant in place of an unknown one. Start one as (Choices){.suggestion.typed = name}. */
typedef struct Choices {
    Suggestion suggestion;
    const char *first[16];
    size_t count;
} Choices;

void hasa_offer(Choices *choices, const char *name);
/* "a, b and c", with a count in place of the end of a long list. */
const char *hasa_list_choices(Arena *arena, const Choices *choices);
/* Notes "`owner` has the `noun`s a, b and c". */
void hasa_note_choices(Reader *reader, Location at, const char *owner, const char *noun, const Choices *choices);

typedef struct Pairs {
    const Pair *items;
    size_t count;
    bool failed;
} Pairs;

typedef struct Items {
    const Node *const *items;
    size_t count;
} Items;

typedef struct Key {
    const char *name;
    const Node **value; /* left alone if the key is not there */
} Key;

bool hasa_is_nothing(const Node *node);
/* Whether the node is this very word. */
bool hasa_is_word(const Node *node, const char *word);
Pairs hasa_read_pairs(Reader *reader, const Node *node, const Place *place);
/* The items of a list, or the node itself as the only one. */
Items hasa_items_of(const Node *const *node);

/* Sorts a map's values by key. False if it is no map or has an unknown key. A misspelt key counts as the one that was
 * meant, so that no error follows from its absence. */
bool hasa_read_keys(Reader *reader, const Node *node, const Place *place, const Key *keys, size_t count);
bool hasa_read_key(Reader *reader, const Node *map, const Pair *pair, const Place *place, const Key *keys,
                   size_t count);

const char *hasa_read_name(Reader *reader, const Node *node, const Place *place);
/* One name or a list of different ones. Those at fault are left out, and then `failed` is set unless it is NULL. */
Names hasa_read_names(Reader *reader, const Node *node, const Place *place, bool *failed);
/* For a NULL node these give `otherwise` and NULL. */
bool hasa_read_bool(Reader *reader, const Node *node, const Place *place, bool otherwise);
const char *hasa_read_text(Reader *reader, const Node *node, const Place *place);
bool hasa_read_integer(Reader *reader, const Node *node, const Place *place, int64_t min, int64_t max, int64_t *value);

/* The keys that many definitions take. */
typedef struct HeaderNodes {
    const Node *doc, *was, *retired;
    bool retires_many_kinds; /* `retired` also takes "section.name" */
    bool may_have_moved;     /* `was` also takes "part.field" */
} HeaderNodes;

void hasa_read_header(Reader *reader, const HeaderNodes *nodes, const Place *place, Header *header);
/* An item of a list of states, conditions or constants: `name`, or `name: {was: ..., doc: ...}`. */
bool hasa_read_listed_name(Reader *reader, const Node *node, const Place *list, Header *header);
/* The names under an heir's `extends`. */
Names hasa_read_parent_names(Reader *reader, const Node *node, const Place *heir, bool *failed);

/* Reads a file's `hasa` key. A later version may have any keys, so nothing else in such a file should be judged. */
bool hasa_check_version(Reader *reader, const Node *root);
/* The top level of a file without the keys that are not hasa's: `$schema`, and those that start with `x-`. */
Node hasa_without_foreign_keys(Arena *arena, const Node *root);

#endif
