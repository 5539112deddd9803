/* What every iterator's search shares. A cursor holds a place, not a list: it goes through the types in order and
 * through each type's rows, and reads the bitmaps again after any change, so that none makes it skip or repeat a row.
 */
#ifndef HASA_LOOPS_RUNS_H
#define HASA_LOOPS_RUNS_H

#include "core/layout.h"
#include "core/rows.h"

/* A test of rows that takes nothing but bitmap words. */
enum { HASA_UNROLLED_PARTS = 3, HASA_PLAIN_PARTS = 8 };
typedef struct HasaPlainTest {
    uint64_t sleep_hides; /* all ones, or 0 */
    size_t count;         /* 0, 1, or at least HASA_UNROLLED_PARTS */
    uint64_t parts;       /* a byte for each part that must be active: its position plus one */
} HasaPlainTest;

static inline size_t hasa_plain_part(uint64_t parts, size_t which)
{
    return (size_t)(parts >> 8 * which & 255) - 1;
}

HASA_ALWAYS_INLINE uint64_t hasa_plain_rows(const HasaPlainTest *test, const uint64_t *words)
{
    uint64_t bits = words[HASA_WORD_LISTED] & ~(words[HASA_WORD_ASLEEP] & test->sleep_hides);
    if (test->count > 0)
        bits &= words[HASA_WORD_ACTIVE + hasa_plain_part(test->parts, 0)];
    if (test->count > 1)
        bits &= words[HASA_WORD_ACTIVE + hasa_plain_part(test->parts, 1)] &
                words[HASA_WORD_ACTIVE + hasa_plain_part(test->parts, 2)];
    for (size_t i = HASA_UNROLLED_PARTS; i < test->count; i++)
        bits &= words[HASA_WORD_ACTIVE + hasa_plain_part(test->parts, i)];
    return bits;
}

static inline const HasaWorld *hasa_cursor_world(const HasaCursor *cursor)
{
    return (const HasaWorld *)(const void *)cursor->head;
}

static inline const uint64_t *hasa_words_at(const HasaChunk *chunk, size_t row)
{
    return chunk->words + row / HASA_WORD_ROWS * chunk->stride;
}

/* Those of a word's rows that come no earlier than `row`. */
static inline uint64_t hasa_rows_from(size_t row)
{
    return UINT64_MAX << row % HASA_WORD_ROWS;
}

/* NULL before the first run. */
static inline const HasaTable *hasa_cursor_table(const HasaCursor *cursor)
{
    return cursor->chunk ? cursor->chunk->table : NULL;
}

/* Gives false at the end of a table, and before the first. */
static inline bool hasa_enter_next_chunk(HasaCursor *cursor)
{
    const HasaChunk *chunk = cursor->chunk;
    if (!chunk || chunk->ordinal + 1U >= chunk->table->awake_count)
        return false;
    cursor->chunk = chunk->table->chunks[chunk->ordinal + 1];
    cursor->row = 0;
    return true;
}

/* Takes a table with living entities. NULL ends the loop for good. */
static inline bool hasa_enter_table(HasaCursor *cursor, const HasaTable *table)
{
    cursor->chunk = table ? table->chunks[0] : NULL;
    cursor->row = 0;
    if (!table)
        cursor->epoch--;
    return table != NULL;
}

/* Drops the old run. Gives whether the world is as it was when that was found, in which case a long run is worth
 * finding: a loop that changes something at every row would search all of it again each time. */
static inline bool hasa_begin_search(HasaCursor *cursor)
{
    bool unchanged = cursor->changes == cursor->head->changes;
    cursor->changes = cursor->head->changes;
    cursor->end = 0;
    cursor->bits = 0;
    return unchanged;
}

static inline bool hasa_has_ended(const HasaCursor *cursor)
{
    return cursor->epoch != hasa_cursor_world(cursor)->epoch;
}

/* Makes a run of some rows of the word that starts at `base`, and gives whether it reaches the word's end unbroken. */
static inline bool hasa_start_run(HasaCursor *cursor, size_t base, uint64_t bits)
{
    uint64_t carried = bits + (bits & (0 - bits)); /* the lowest unbroken rows, carried into the bit after them */
    cursor->row = base + hasa_lowest_bit(bits);
    if (carried & bits)
        cursor->bits = bits & (bits - 1);
    else
        cursor->end = base + (carried ? hasa_lowest_bit(carried) : HASA_WORD_ROWS);
    return !carried;
}

/* Finds the chunk's first run from the cursor's row on. With `extend`, one may go on through many words. */
HASA_ALWAYS_INLINE bool hasa_find_plain_run(HasaCursor *cursor, const HasaPlainTest *test, bool extend)
{
    const HasaChunk *chunk = cursor->chunk;
    const size_t capacity = chunk->capacity, stride = chunk->stride;
    const uint64_t *words = hasa_words_at(chunk, cursor->row);
    uint64_t unseen = hasa_rows_from(cursor->row);
    for (size_t base = cursor->row / HASA_WORD_ROWS * HASA_WORD_ROWS; base < capacity; base += HASA_WORD_ROWS) {
        uint64_t bits = hasa_plain_rows(test, words) & unseen;
        words += stride;
        unseen = UINT64_MAX;
        if (!bits)
            continue;
        if (!hasa_start_run(cursor, base, bits) || !extend)
            return true;
        size_t end = base + HASA_WORD_ROWS;
        for (; end < capacity && (bits = hasa_plain_rows(test, words)) == UINT64_MAX; words += stride)
            end += HASA_WORD_ROWS;
        cursor->end = end < capacity ? end + hasa_lowest_bit(~bits) : end;
        return true;
    }
    return false;
}

/* Those of `bits`, in the word that starts at `base`, in which a part is active and has a trait of its group. */
uint64_t hasa_rows_holding(const HasaCursor *cursor, size_t base, size_t part, HasaTrait trait, uint64_t bits);
/* The first table after `table`, or after none, that has living entities; or NULL. */
const HasaTable *hasa_next_table(const HasaWorld *world, const HasaTable *table);
/* The same among those in which some part could be the trait. */
const HasaTable *hasa_next_table_with(const HasaWorld *world, const HasaTable *table, HasaTrait trait);

/* Queries */

/* Goes to the start of the next table that could match, or ends the loop. Where a plain test is enough for that table,
 * the cursor's `parts` are the test's; elsewhere they are 0. */
bool hasa_enter_query_table(HasaCursor *cursor, const HasaQuery *query);
/* Finds the chunk's next run without a plain test, and the first `wanted` matches. The run lies in one word. */
bool hasa_find_query_run(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches, size_t wanted);

static inline void hasa_match_plain_parts(const HasaChunk *chunk, uint64_t parts, HasaMatch *matches, size_t count)
{
    for (size_t term = 0; term < count; term++, parts >>= 8)
        matches[term] = (HasaMatch){hasa_column(chunk, hasa_plain_part(parts, 0)), UINT64_MAX};
}

#endif
