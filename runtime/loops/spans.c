/* Cuts a query's runs into spans: rows that follow each other, in columns that are arrays of the query's components. */
#include "loops/runs.h"

static bool are_arrays(const HasaSchema *schema, const HasaQuery *query, const HasaMatch *matches)
{
    for (size_t term = 0; term < query->all_count; term++) {
        HasaTrait trait = query->traits[term];
        if (matches[term].column->component == trait || trait >= schema->component_count)
            continue;
        if (schema->components[trait].size || schema->components[trait].props)
            return false;
    }
    return true;
}

/* The rows of `bits` that directly follow the cursor's. */
static size_t rows_adjoining(const HasaCursor *cursor)
{
    return hasa_lowest_bit(~(cursor->bits >> cursor->row % HASA_WORD_ROWS >> 1));
}

/* Spans are the same whether a run is used up or found afresh, so they do not show how often `changes` went up. */
size_t hasa_next_span(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches, size_t count)
{
    cursor->row += count - 1;
    cursor->bits &= hasa_rows_from(cursor->row) << 1;
    bool at_hand = HASA_STEP(*cursor);
    bool may_go_on = at_hand && !cursor->end && (cursor->row + rows_adjoining(cursor) + 1) % HASA_WORD_ROWS == 0;
    if (!at_hand || may_go_on) {
        hasa_begin_search(cursor);
        if (!hasa_search_query(cursor, query, matches, query->all_count, true))
            return 0;
    }
    if (!are_arrays(cursor->head->schema, query, matches))
        return 1;
    return cursor->end ? cursor->end - cursor->row : 1 + rows_adjoining(cursor);
}
