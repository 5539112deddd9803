/* Cursors go through the types in order, and through each type's rows 64 at a time. They hold a place, not a list, and
 * read the bitmaps again after any change, so that none makes them skip or repeat a row. */
#include "core/layout.h"
#include "core/rows.h"

HasaCursor hasa_entity_cursor(const HasaWorld *world, HasaType type)
{
    return (HasaCursor){
        .world = world,
        .epoch = world->epoch,
        .type = (HasaType)(type ? type - 1 : 0),
        .last_type = type ? type : (HasaType)(world->head.schema->type_count - 1),
    };
}

HasaCursor hasa_component_cursor(const HasaWorld *world, HasaTrait component)
{
    return (HasaCursor){.world = world, .epoch = world->epoch, .trait = component};
}

HasaCursor hasa_query_cursor(const HasaWorld *world, const HasaQuery *query)
{
    HasaCursor cursor =
        query->all_count ? hasa_component_cursor(world, query->traits[0]) : hasa_entity_cursor(world, 0);
    cursor.query = query;
    return cursor;
}

/* Those of the rows in `bits` in which a part is active and has a trait of its group. */
static uint64_t rows_holding(const HasaCursor *cursor, size_t part, HasaTrait trait, uint64_t bits)
{
    HasaRow row = {cursor->row.chunk, cursor->base};
    const HasaMember *member = &row.chunk->members[part];
    bits &= hasa_active_words(row)[part];
    for (uint64_t left = member->component ? 0 : bits; left; left &= left - 1) {
        row.number = cursor->base + hasa_lowest_bit(left);
        if (!hasa_has_trait(cursor->world->head.schema, *hasa_occupant(row, member), trait))
            bits &= ~hasa_bit(row);
    }
    return bits;
}

static uint64_t rows_matching(const HasaCursor *cursor, uint64_t bits)
{
    const HasaQuery *query = cursor->query;
    for (size_t term = 0; bits && term < query->all_count + query->none_count; term++) {
        const HasaGroup *group = hasa_find_group(cursor->row.chunk, query->traits[term]);
        uint64_t holding = 0;
        for (size_t i = 0; i < group->count; i++)
            holding |= rows_holding(cursor, group->parts[i], group->trait, bits);
        bits &= term < query->all_count ? holding : ~holding;
    }
    return bits;
}

static uint64_t rows_to_visit(HasaCursor *cursor)
{
    const uint64_t *words = hasa_words((HasaRow){cursor->row.chunk, cursor->base});
    uint64_t listed = words[HASA_WORD_LISTED] & cursor->unseen, awake = listed & ~words[HASA_WORD_ASLEEP];
    if (cursor->query)
        return rows_matching(cursor, awake);
    if (!cursor->trait)
        return listed;
    size_t part = cursor->group->parts[cursor->position];
    cursor->member = &cursor->row.chunk->members[part];
    return rows_holding(cursor, part, cursor->trait, awake);
}

static bool could_match(const HasaCursor *cursor, const HasaTable *table)
{
    if (!table || !table->living)
        return false;
    for (size_t term = 1; cursor->query && term < cursor->query->all_count; term++)
        if (!hasa_table_group(table, cursor->query->traits[term])->count)
            return false;
    return true;
}

static const HasaTable *next_table(HasaCursor *cursor)
{
    const HasaWorld *world = cursor->world;
    if (!cursor->trait) {
        while (cursor->type < cursor->last_type)
            if (could_match(cursor, world->tables[++cursor->type]))
                return world->tables[cursor->type];
        return NULL;
    }
    const HasaGroup *group = cursor->group ? cursor->group->next : hasa_first_group(world, cursor->trait);
    for (; group; group = group->next) {
        cursor->group = group;
        if (could_match(cursor, group->table))
            return group->table;
    }
    return NULL;
}

/* Goes on to the next part of the same rows, or to the next rows. */
static bool advance(HasaCursor *cursor)
{
    const HasaChunk *chunk = cursor->row.chunk;
    cursor->unseen = UINT64_MAX;
    if (chunk && cursor->trait && !cursor->query && ++cursor->position < cursor->group->count)
        return true;
    cursor->position = 0;
    cursor->base += HASA_WORD_ROWS;
    if (chunk && cursor->base < chunk->capacity)
        return true;
    cursor->base = 0;
    if (chunk && chunk->ordinal + 1 < chunk->table->awake_count) {
        cursor->row.chunk = chunk->table->chunks[chunk->ordinal + 1];
        return true;
    }
    const HasaTable *table = next_table(cursor);
    cursor->row.chunk = table ? table->chunks[0] : NULL;
    return table != NULL;
}

bool hasa_cursor_refill(HasaCursor *cursor)
{
    if (cursor->epoch != cursor->world->epoch) {
        cursor->bits = 0;
        return false;
    }
    bool stale = cursor->row.chunk && cursor->changes != cursor->world->head.changes;
    cursor->changes = cursor->world->head.changes;
    cursor->bits = stale ? rows_to_visit(cursor) : 0;
    while (!cursor->bits && advance(cursor))
        cursor->bits = rows_to_visit(cursor);
    return cursor->bits != 0;
}
