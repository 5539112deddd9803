/* A YAML file as a tree, with aliases and merge keys resolved and a location on every node. */
#ifndef HASA_YAML_DOCUMENT_H
#define HASA_YAML_DOCUMENT_H

#include "yaml/diagnostics.h"

typedef enum NodeKind {
    NODE_EMPTY,  /* no value was written */
    NODE_SCALAR, /* the reader does not interpret it, so `null` and `~` are scalars too */
    NODE_LIST,
    NODE_MAP,
    NODE_WORDS,   /* a long list of plain scalars; see words.h */
    NODE_INVALID, /* the reader has reported it: say nothing more */
} NodeKind;

typedef struct Node Node;

/* Keys are scalars, and unique in their map. */
typedef struct Pair {
    const Node *key;
    const Node *value;
} Pair;

/* An alias is its anchor's node, so one node can have several parents. */
struct Node {
    Location at;
    uint8_t kind;   /* a NodeKind */
    bool quoted;    /* a scalar that is not in plain style */
    uint32_t count; /* bytes, items or pairs */
    union {
        const char *text; /* NUL-terminated, with no other NUL; "" in an empty node */
        const Node *const *items;
        const Pair *pairs;
    };
};

enum { READER_DEPTH_LIMIT = 64, READER_SIZE_LIMIT = 8 * 1024 * 1024, READER_NODE_LIMIT = 2000000 };

/* Hands over the items of one top-level list as they are read, so that the tree need not hold them. */
typedef struct ItemStream {
    const char *key;
    /* `head` is a map with at least the top-level pairs written before the list. `item` and its texts last for the
     * call; its locations last. Giving false ends the read, which then gives NULL. A read that is known to give NULL
     * may leave items out. Without this function they are all dropped. */
    bool (*on_item)(void *user, const Node *head, const Node *item);
    void *user;
} ItemStream;

/* What the files of one job share. Start one as (Reader){.arena = arena, .diagnostics = diagnostics}. */
typedef struct Reader {
    Arena *arena;
    Diagnostics *diagnostics;
    size_t expanded_size; /* of all input so far, counted against the limit */
    size_t size_limit;    /* in bytes, under 2 GB; 0 means READER_SIZE_LIMIT, and then READER_NODE_LIMIT holds too */
    size_t node_count;    /* of all input so far, as that limit counts them */
    ItemStream stream;    /* optional; the list that it names may be empty in the tree */
    bool packs_words;     /* whether the tree may have NODE_WORDS */
    /* The schema only stands for its saves, so it need not say what its C types hold, nor give the defaults that its
     * retired names ask for. Version 1.0 asked for neither. */
    bool is_old_schema;
} Reader;

/* Both give the root, which is an empty node for an empty file, or NULL after an error that leaves no tree.
 * A file that cannot be read is reported at `named_at`. */
const Node *hasa_read_file(Reader *reader, const char *path, Location named_at);
const Node *hasa_read_memory(Reader *reader, const char *path, const char *bytes, size_t length);
/* Their two steps, for a file that may turn out not to be YAML. Each gives NULL after an error. */
const Source *hasa_read_source(Reader *reader, const char *path, Location named_at);
const Source *hasa_source_in_memory(Reader *reader, const char *path, const char *bytes, size_t length);
const Node *hasa_parse_source(Reader *reader, const Source *source);
/* Parsing checks this itself. */
bool hasa_check_utf8(Diagnostics *diagnostics, const Source *source);

/* The path of a file that the file at `neighbour` names as `path`. */
const char *hasa_path_beside(Arena *arena, const char *neighbour, const char *path);

/* The value under `key`, or NULL if there is none or `node` is no map. */
const Node *hasa_node_find(const Node *node, const char *key);

#endif
