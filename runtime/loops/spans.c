/* Cuts a query's matches into spans: rows that follow each other, in columns that are arrays of its components. */
#include "loops/runs.h"

typedef struct SpanCall {
    HasaCursor cursor;
    const HasaQuery *query;
    HasaMatch *matches;
    HasaSpanSender *send;
    const void *receiver;
} SpanCall;

static bool are_arrays(const SpanCall *call)
{
    const HasaSchema *schema = call->cursor.head->schema;
    for (size_t term = 0; term < call->query->all_count; term++) {
        HasaTrait trait = call->query->traits[term];
        if (call->matches[term].column->component == trait || trait >= schema->component_count)
            continue;
        if (schema->components[trait].size || schema->components[trait].props)
            return false;
    }
    return true;
}

/* How many of a word's rows follow each other from the lowest on. That one is bit 0. */
static size_t unbroken_rows(uint64_t bits)
{
    return bits == UINT64_MAX ? HASA_WORD_ROWS : hasa_lowest_bit(~bits);
}

/* The processor follows an array by itself, but cannot know where the next one starts. */
HASA_ALWAYS_INLINE void prefetch_next_chunk(const HasaChunk *chunk, uint64_t parts, size_t count)
{
#if defined(__GNUC__) && !defined(HASA_NO_EXTENSIONS)
    const HasaTable *table = chunk->table;
    if (chunk->ordinal + 1U >= table->awake_count)
        return;
    const HasaChunk *next = table->chunks[chunk->ordinal + 1];
    __builtin_prefetch(next->words);
    for (size_t i = 0; i < count; i++, parts >>= 8) {
        uintptr_t cells = (uintptr_t)hasa_column(next, hasa_plain_part(parts, 0))->cells;
        __builtin_prefetch((const void *)cells);
        __builtin_prefetch((const void *)(cells + 64));
    }
#else
    (void)chunk;
    (void)parts;
    (void)count;
#endif
}

/* Reads the words again after each span, so it needs no test for changes. */
HASA_ALWAYS_INLINE void send_plain_spans(SpanCall *call, size_t part_count)
{
    const HasaPlainTest test = {UINT64_MAX, part_count, call->cursor.parts};
    do {
        const HasaChunk *chunk = call->cursor.chunk;
        const size_t capacity = chunk->capacity, stride = chunk->stride;
        hasa_match_plain_parts(chunk, test.parts, call->matches, call->query->all_count);
        prefetch_next_chunk(chunk, test.parts, call->query->all_count);
        for (size_t row = 0; row < capacity;) {
            const uint64_t *words = hasa_words_at(chunk, row);
            uint64_t bits = hasa_plain_rows(&test, words) >> row % HASA_WORD_ROWS;
            if (!bits) {
                row = (row | (HASA_WORD_ROWS - 1)) + 1;
                continue;
            }
            call->cursor.row = row += hasa_lowest_bit(bits);
            row += unbroken_rows(bits >> hasa_lowest_bit(bits));
            if (row % HASA_WORD_ROWS == 0) {
                while (row < capacity && (bits = hasa_plain_rows(&test, words += stride)) == UINT64_MAX)
                    row += HASA_WORD_ROWS;
                row += row < capacity ? unbroken_rows(bits) : 0;
            }
            call->send(&call->cursor, call->matches, row - call->cursor.row, call->receiver);
        }
    } while (hasa_enter_next_chunk(&call->cursor));
}

/* Sends the spans of the cursor's run until the world changes, and leaves `row` after the last. */
static void send_run(SpanCall *call)
{
    HasaCursor *cursor = &call->cursor;
    const bool is_single = !are_arrays(call);
    do {
        size_t count =
            cursor->end ? cursor->end - cursor->row : unbroken_rows(cursor->bits >> cursor->row % HASA_WORD_ROWS | 1);
        count = is_single ? 1 : count;
        call->send(cursor, call->matches, count, call->receiver);
        cursor->row += count - 1;
        cursor->bits &= hasa_rows_from(cursor->row) << 1;
    } while (!HASA_MUST_SEEK(*cursor));
}

static void send_table(SpanCall *call)
{
    HasaCursor *cursor = &call->cursor;
    const size_t count = call->query->all_count;
    if (cursor->parts)
        hasa_match_plain_parts(cursor->chunk, cursor->parts, call->matches, count);
    if (cursor->parts && are_arrays(call)) {
        if (count > HASA_UNROLLED_PARTS)
            send_plain_spans(call, count);
        else
            send_plain_spans(call, HASA_UNROLLED_PARTS);
        return;
    }
    do {
        for (hasa_begin_search(cursor); hasa_find_query_run(cursor, call->query, call->matches, count);
             hasa_begin_search(cursor))
            send_run(call);
    } while (hasa_enter_next_chunk(cursor));
}

HasaResult hasa_run_spans(HasaWorld *world, const char *name, const HasaQuery *query, HasaMatch *matches,
                          HasaSpanSender *send, const void *receiver)
{
    HasaSweep sweep;
    if (!HASA_BEGIN_SWEEP(&sweep, world, name))
        return HASA_BAD_CALL;
    SpanCall call = {.query = query, .send = send, .receiver = receiver};
    call.matches = matches;
    hasa_start_cursor(&call.cursor, world);
    while (hasa_enter_query_table(&call.cursor, query))
        send_table(&call);
    return hasa_end_sweep(&sweep);
}
