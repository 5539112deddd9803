#include "c/memo.h"

enum { FIRST_CAPACITY = 256 };

struct MemoEntry {
    MemoKey key;
    const void *result;
};

static MemoEntry *probe(const Memo *memo, MemoKey key)
{
    const uint64_t spread = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = key.variant * spread;
    hash = (hash ^ hash >> 32 ^ (uint64_t)(uintptr_t)key.subject) * spread;
    for (size_t at = (size_t)(hash >> 32);; at++) {
        MemoEntry *entry = &memo->entries[at & (memo->capacity - 1)];
        if (!entry->result || (entry->key.subject == key.subject && entry->key.variant == key.variant))
            return entry;
    }
}

static void grow(Arena *arena, Memo *memo)
{
    Memo old = *memo;
    size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    memo->entries = ARENA_ARRAY(arena, MemoEntry, capacity);
    memo->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].result)
            *probe(memo, old.entries[i].key) = old.entries[i];
}

const void *hasa_memo_find(const Memo *memo, MemoKey key)
{
    return memo->count ? probe(memo, key)->result : NULL;
}

void hasa_memo_add(Arena *arena, Memo *memo, MemoKey key, const void *result)
{
    if (4 * memo->count >= 3 * memo->capacity)
        grow(arena, memo);
    *probe(memo, key) = (MemoEntry){key, result};
    memo->count++;
}
