/* Loops over the entities that match a query. */
#include "loops/runs.h"

/* Where the traits of `optional` and of `none` start, and where they all end. */
typedef struct Terms {
    size_t optional, none, end;
} Terms;

static Terms terms_of(const HasaQuery *query)
{
    size_t optional = (size_t)query->all_count + query->any_count, none = optional + query->optional_count;
    return (Terms){optional, none, none + query->none_count};
}

/* Bit n: the query takes the type's state n. */
static uint64_t states_taken(const HasaQuery *query, const HasaTypeInfo *type)
{
    uint64_t taken = query->state_count ? 0 : UINT64_MAX;
    for (size_t i = 0; i < query->state_count; i++) {
        uint32_t position = hasa_position(type->states, type->state_count, query->states[i]);
        if (position != HASA_NOT_FOUND)
            taken |= UINT64_C(1) << position;
    }
    return taken;
}

static bool could_match(const HasaQuery *query, const HasaTable *table)
{
    bool has_any = !query->any_count;
    for (size_t term = 0; term < terms_of(query).optional; term++) {
        bool has = table->finder[query->traits[term]].group != 0;
        if (term < query->all_count && !has)
            return false;
        has_any |= term >= query->all_count && has;
    }
    return has_any && states_taken(query, table->info);
}

static const HasaTable *next_table_to_query(const HasaCursor *cursor, const HasaQuery *query)
{
    const HasaWorld *world = hasa_cursor_world(cursor);
    const HasaTable *table = hasa_cursor_table(cursor);
    do
        table = query->all_count ? hasa_next_table_with(world, table, query->traits[0]) : hasa_next_table(world, table);
    while (table && !could_match(query, table));
    return table;
}

/* In most tables each trait of `all` is one part that is no slot, and no other trait is there at all. Gives those
 * parts as a plain test has them, with the last repeated to fill it; or 0. */
static uint64_t plain_parts(const HasaTable *table, const HasaQuery *query)
{
    const size_t count = query->all_count;
    if (query->state_count || query->any_count || count == 0 || count > HASA_PLAIN_PARTS)
        return 0;
    for (size_t term = count; term < terms_of(query).end; term++)
        if (table->finder[query->traits[term]].group)
            return 0;
    uint64_t parts = 0;
    for (size_t term = 0; term < count || term < HASA_UNROLLED_PARTS; term++) {
        const HasaFinder *finder = &table->finder[query->traits[term < count ? term : count - 1]];
        if (!finder->sole || !finder->fixed)
            return 0;
        parts |= (uint64_t)finder->sole << 8 * term;
    }
    return parts;
}

static HASA_NEVER_INLINE bool find_run_of_many_parts(HasaCursor *cursor, size_t count, bool extend)
{
    const HasaPlainTest test = {UINT64_MAX, count, cursor->parts};
    return hasa_find_plain_run(cursor, &test, extend);
}

static bool find_plainly(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches, bool extend)
{
    const HasaPlainTest test = {UINT64_MAX, HASA_UNROLLED_PARTS, cursor->parts};
    const size_t count = query->all_count;
    if (count > HASA_UNROLLED_PARTS ? !find_run_of_many_parts(cursor, count, extend)
                                    : !hasa_find_plain_run(cursor, &test, extend))
        return false;
    hasa_match_plain_parts(cursor->chunk, test.parts, matches, count);
    for (size_t i = 0; i < query->optional_count; i++)
        matches[count + i] = (HasaMatch){NULL, 0};
    return true;
}

static uint64_t rows_with_trait(const HasaCursor *cursor, size_t base, HasaTrait trait, uint64_t bits)
{
    const HasaGroup *group = hasa_find_group(cursor->chunk, trait);
    uint64_t holding = 0;
    for (size_t i = 0; i < group->count; i++)
        holding |= hasa_rows_holding(cursor, base, group->parts[i], trait, bits & ~holding);
    return holding;
}

static uint64_t rows_in_states(const HasaCursor *cursor, size_t base, uint64_t states, uint64_t bits)
{
    const uint32_t *owners = cursor->chunk->owners + base;
    uint64_t taken = 0;
    for (; bits; bits &= bits - 1) {
        uint32_t bit = hasa_lowest_bit(bits);
        taken |= (states >> hasa_state_position(cursor->head->entries[owners[bit]]) & 1) << bit;
    }
    return taken;
}

static uint64_t rows_matching(const HasaCursor *cursor, const HasaQuery *query, size_t base, uint64_t bits)
{
    Terms terms = terms_of(query);
    for (size_t term = 0; bits && term < query->all_count; term++)
        bits = rows_with_trait(cursor, base, query->traits[term], bits);
    for (size_t term = terms.none; bits && term < terms.end; term++)
        bits &= ~rows_with_trait(cursor, base, query->traits[term], bits);
    uint64_t with_any = query->any_count ? 0 : bits;
    for (size_t term = query->all_count; term < terms.optional; term++)
        with_any |= rows_with_trait(cursor, base, query->traits[term], bits & ~with_any);
    if (!with_any || !query->state_count)
        return with_any;
    return rows_in_states(cursor, base, states_taken(query, cursor->chunk->table->info), with_any);
}

/* Takes the part that comes first in the lowest row that has the trait. Gives the rows before any in which another part
 * comes first. */
static uint64_t choose_part(const HasaCursor *cursor, size_t base, HasaTrait trait, uint64_t bits, HasaMatch *match)
{
    const HasaGroup *group = hasa_find_group(cursor->chunk, trait);
    uint64_t holding = 0;
    *match = (HasaMatch){NULL, 0};
    for (size_t i = 0; i < group->count; i++) {
        uint64_t firsts = hasa_rows_holding(cursor, base, group->parts[i], trait, bits & ~holding);
        if (firsts && (!holding || hasa_lowest_bit(firsts) < hasa_lowest_bit(holding)))
            *match = (HasaMatch){hasa_column(cursor->chunk, group->parts[i]), firsts};
        holding |= firsts;
    }
    uint64_t others = holding & ~match->present;
    return bits & ((others & (0 - others)) - 1);
}

HASA_NEVER_INLINE bool hasa_find_query_run(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches,
                                           size_t wanted)
{
    const HasaChunk *chunk = cursor->chunk;
    uint64_t unseen = hasa_rows_from(cursor->row);
    for (size_t base = cursor->row / HASA_WORD_ROWS * HASA_WORD_ROWS; base < chunk->capacity; base += HASA_WORD_ROWS) {
        const uint64_t *words = hasa_words_at(chunk, base);
        uint64_t bits = words[HASA_WORD_LISTED] & ~words[HASA_WORD_ASLEEP] & unseen;
        unseen = UINT64_MAX;
        if (!bits || !(bits = rows_matching(cursor, query, base, bits)))
            continue;
        for (size_t term = 0; term < wanted; term++)
            bits = choose_part(cursor, base, query->traits[term], bits, &matches[term]);
        hasa_start_run(cursor, base, bits);
        return true;
    }
    return false;
}

HASA_NEVER_INLINE bool hasa_enter_query_table(HasaCursor *cursor, const HasaQuery *query)
{
    const HasaTable *table = next_table_to_query(cursor, query);
    cursor->parts = table ? plain_parts(table, query) : 0;
    return hasa_enter_table(cursor, table);
}

bool hasa_find_matches(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches)
{
    bool extend = hasa_begin_search(cursor);
    if (hasa_has_ended(cursor))
        return false;
    for (bool is_spent = !cursor->chunk || cursor->row >= cursor->chunk->capacity;; is_spent = true) {
        if (is_spent && !hasa_enter_next_chunk(cursor) && !hasa_enter_query_table(cursor, query))
            return false;
        if (cursor->parts ? find_plainly(cursor, query, matches, extend)
                          : hasa_find_query_run(cursor, query, matches, terms_of(query).none))
            return true;
    }
}
