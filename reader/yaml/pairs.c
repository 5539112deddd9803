#include "yaml/builder.h"
#include "yaml/scalar.h"

#include <string.h>

/* Up to this many keys are compared one by one. */
enum { FEW_KEYS = 8 };

/* The pairs of a map so far. A slot holds a pair's index plus one. */
typedef struct PairSet {
    Pair *pairs;
    uint32_t count;
    uint32_t *slots; /* NULL for few keys */
    size_t slot_mask;
} PairSet;

static PairSet start_set(Builder *builder, size_t most)
{
    PairSet set = {.pairs = ARENA_ARRAY(node_arena(builder), Pair, most)};
    if (most <= FEW_KEYS)
        return set;
    size_t size = FEW_KEYS;
    while (size < 2 * most)
        size *= 2;
    if (size > builder->slot_capacity) {
        builder->slots = ARENA_ARRAY(&builder->scratch, uint32_t, size);
        builder->slot_capacity = size;
    }
    set.slots = memset(builder->slots, 0, size * sizeof *set.slots);
    set.slot_mask = size - 1;
    return set;
}

static bool same_key(const Node *a, const Node *b)
{
    return a->count == b->count && a->text[0] == b->text[0] && memcmp(a->text, b->text, a->count) == 0;
}

/* Adds the pair and gives NULL, or gives the pair that has its key already. */
static Pair *add_pair(PairSet *set, Pair pair)
{
    if (set->slots) {
        size_t at = hasa_hash_name(pair.key->text) & set->slot_mask;
        for (; set->slots[at]; at = (at + 1) & set->slot_mask)
            if (same_key(set->pairs[set->slots[at] - 1].key, pair.key))
                return &set->pairs[set->slots[at] - 1];
        set->slots[at] = set->count + 1;
    } else {
        for (size_t i = 0; i < set->count; i++)
            if (same_key(set->pairs[i].key, pair.key))
                return &set->pairs[i];
    }
    set->pairs[set->count++] = pair;
    return NULL;
}

static void report_duplicate(Builder *builder, const Node *key, const Node *first)
{
    const char *name = hasa_diagnostics_full(builder->diagnostics) ? "" : hasa_node_describe(&builder->scratch, key);
    hasa_error(builder->diagnostics, key->at, "duplicate key %s%s", name,
               is_merge_key(key) ? "; to merge several maps, write <<: [*a, *b]" : "");
    hasa_note(builder->diagnostics, first->at, "%s is first given here", name);
}

static void add_written(Builder *builder, PairSet *set, Pair pair)
{
    if (pair.key->kind == NODE_SCALAR) {
        const Pair *earlier = add_pair(set, pair);
        if (earlier)
            report_duplicate(builder, pair.key, earlier->key);
    } else if (pair.key->kind == NODE_EMPTY) {
        hasa_error(builder->diagnostics, pair.key->at, "a key is missing before ':'");
    } else if (pair.key->kind != NODE_INVALID) {
        hasa_error(builder->diagnostics, pair.key->at, "a key must be text, not %s",
                   hasa_node_describe(&builder->scratch, pair.key));
    }
}

/* The maps that a `<<` names are `count` nodes from `items`. */
typedef struct Merge {
    const Node *key;
    const Node *const *items;
    size_t count;
    size_t pair_count;
} Merge;

static Merge check_merge(Builder *builder, const Node *const *key_and_value)
{
    const Node *value = key_and_value[1];
    Merge merge = {.key = key_and_value[0], .items = &key_and_value[1], .count = 1};
    if (value->kind == NODE_LIST) {
        merge.items = value->items;
        merge.count = value->count;
    }
    bool reported = false;
    for (size_t i = 0; i < merge.count; i++) {
        const Node *item = merge.items[i];
        if (item->kind == NODE_MAP) {
            merge.pair_count += item->count;
        } else if (item->kind != NODE_INVALID && !reported) {
            hasa_error(builder->diagnostics, merge.key->at,
                       "'<<' merges a map or a list of maps, such as *name, not %s",
                       hasa_node_describe(&builder->scratch, item));
            reported = true;
        }
    }
    return merge;
}

static void add_merged(PairSet *set, const Merge *merge)
{
    for (size_t i = 0; i < merge->count; i++) {
        const Node *map = merge->items[i];
        for (size_t pair = 0; map->kind == NODE_MAP && pair < map->count; pair++)
            add_pair(set, map->pairs[pair]);
    }
}

/* Merged pairs stand where the `<<` does, and a written pair takes the place of the merged one that it overrides. */
static void apply_merge(Builder *builder, PairSet *set, const Merge *merge, size_t position)
{
    PairSet all = start_set(builder, set->count + merge->pair_count);
    for (size_t i = 0; i < position; i++)
        add_pair(&all, set->pairs[i]);
    add_merged(&all, merge);
    for (size_t i = position; i < set->count; i++) {
        Pair *overridden = add_pair(&all, set->pairs[i]);
        if (overridden)
            *overridden = set->pairs[i];
    }
    *set = all;
}

void hasa_fill_map(Builder *builder, Node *map, size_t first)
{
    PairSet set = start_set(builder, (builder->stack_count - first) / 2);
    Merge merge = {0};
    size_t position = 0;
    for (size_t i = first; i + 1 < builder->stack_count; i += 2) {
        const Node *key = builder->stack[i];
        if (!is_merge_key(key)) {
            add_written(builder, &set, (Pair){key, builder->stack[i + 1]});
        } else if (merge.key) {
            report_duplicate(builder, key, merge.key);
        } else {
            merge = check_merge(builder, &builder->stack[i]);
            position = set.count;
        }
    }
    builder->reader->node_count += merge.pair_count;
    if (merge.pair_count)
        apply_merge(builder, &set, &merge, position);
    map->pairs = set.pairs;
    map->count = set.count;
}
