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

/* In most tables each trait of `all` is one part that is no slot, and no other trait is there at all. */
static bool make_plain_test(const HasaChunk *chunk, const HasaQuery *query, HasaPlainTest *test, HasaMatch *matches)
{
    const size_t count = query->all_count;
    if (query->state_count || query->any_count || count > HASA_PLAIN_PARTS)
        return false;
    test->sleep_hides = UINT64_MAX;
    test->count = count;
    for (size_t term = 0; term < count; term++) {
        const HasaFinder *finder = &chunk->finder[query->traits[term]];
        if (!finder->sole || !finder->fixed)
            return false;
        test->parts[term] = (uint8_t)(finder->sole - 1);
        matches[term] = (HasaMatch){hasa_column(chunk, finder->sole - 1U), UINT64_MAX};
    }
    for (size_t i = 0; i < (size_t)query->optional_count + query->none_count; i++) {
        if (chunk->finder[query->traits[count + i]].group)
            return false;
        if (i < query->optional_count)
            matches[count + i] = (HasaMatch){NULL, 0};
    }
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

static bool find_in_words(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches, size_t wanted)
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

bool hasa_search_query(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches, size_t wanted, bool extend)
{
    if (hasa_has_ended(cursor))
        return false;
    for (;;) {
        HasaPlainTest test;
        bool is_spent = !cursor->chunk || cursor->row >= cursor->chunk->capacity;
        if (!is_spent && (make_plain_test(cursor->chunk, query, &test, matches)
                              ? hasa_find_plain_run(cursor, &test, extend)
                              : find_in_words(cursor, query, matches, wanted)))
            return true;
        if (!hasa_enter_next_chunk(cursor) && !hasa_enter_table(cursor, next_table_to_query(cursor, query)))
            return false;
    }
}

bool hasa_find_matches(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches)
{
    return hasa_search_query(cursor, query, matches, terms_of(query).none, hasa_begin_search(cursor));
}
