/* Remembers what was made of a part of the model, so that one which is shared is worked on once. */
#ifndef HASA_C_MEMO_H
#define HASA_C_MEMO_H

#include "base/arena.h"

#include <stdint.h>

/* Only the subject's address counts. `variant` tells apart what is made of the same one. */
typedef struct MemoKey {
    const void *subject;
    uint64_t variant;
} MemoKey;

typedef struct MemoEntry MemoEntry;

/* A zeroed one is empty. */
typedef struct Memo {
    MemoEntry *entries;
    size_t count;
    size_t capacity;
} Memo;

/* NULL if the key has no result yet. */
const void *hasa_memo_find(const Memo *memo, MemoKey key);
/* The key must have no result yet, and `result` is not NULL. */
void hasa_memo_add(Arena *arena, Memo *memo, MemoKey key, const void *result);

#endif
