/* Loops over entities, and over the parts that are one component. */
#include "loops/runs.h"

uint32_t hasa_loop_epoch(const HasaWorld *world)
{
    return world->epoch;
}

uint64_t hasa_rows_holding(const HasaCursor *cursor, size_t base, size_t part, HasaTrait trait, uint64_t bits)
{
    const HasaTrait *occupants = hasa_column(cursor->chunk, part)->occupants;
    bits &= hasa_words_at(cursor->chunk, base)[HASA_WORD_ACTIVE + part];
    for (uint64_t left = occupants ? bits : 0; left; left &= left - 1)
        if (!hasa_has_trait(cursor->head->schema, occupants[base + hasa_lowest_bit(left)], trait))
            bits ^= left & (0 - left);
    return bits;
}

const HasaTable *hasa_next_table(const HasaWorld *world, const HasaTable *table)
{
    for (size_t type = table ? table->type + 1U : 1; world->tables && type < world->head.schema->type_count; type++)
        if (world->tables[type] && world->tables[type]->living)
            return world->tables[type];
    return NULL;
}

const HasaTable *hasa_next_table_with(const HasaWorld *world, const HasaTable *table, HasaTrait trait)
{
    const HasaGroup *group = table ? hasa_table_group(table, trait)->next : hasa_first_group(world, trait);
    while (group && !group->table->living)
        group = group->next;
    return group ? group->table : NULL;
}

static const HasaTable *next_table_of_type(const HasaWorld *world, const HasaTable *table, HasaType type)
{
    if (!type)
        return hasa_next_table(world, table);
    if (!world->tables)
        return NULL;
    table = table ? table->next_variant : world->tables[type];
    while (table && !table->living)
        table = table->next_variant;
    return table;
}

bool hasa_find_entities(HasaCursor *cursor, HasaType type)
{
    const HasaPlainTest listed = {0};
    bool extend = hasa_begin_search(cursor);
    if (hasa_has_ended(cursor))
        return false;
    while (!cursor->chunk || !hasa_find_plain_run(cursor, &listed, extend))
        if (!hasa_enter_next_chunk(cursor) &&
            !hasa_enter_table(cursor, next_table_of_type(hasa_cursor_world(cursor), hasa_cursor_table(cursor), type)))
            return false;
    return true;
}

/* Goes through each word once for each part of the group. `row` is 0, or one past the last row that was visited. */
static bool find_among_parts(HasaCursor *cursor, const HasaGroup *group)
{
    const HasaChunk *chunk = cursor->chunk;
    size_t last = cursor->row ? cursor->row - 1 : 0;
    uint64_t unseen = cursor->row ? hasa_rows_from(last) << 1 : UINT64_MAX;
    for (size_t base = last / HASA_WORD_ROWS * HASA_WORD_ROWS; base < chunk->capacity; base += HASA_WORD_ROWS) {
        const uint64_t *words = hasa_words_at(chunk, base);
        uint64_t awake = words[HASA_WORD_LISTED] & ~words[HASA_WORD_ASLEEP];
        for (; cursor->parts < group->count; cursor->parts++, unseen = UINT64_MAX) {
            size_t part = group->parts[cursor->parts];
            uint64_t bits = hasa_rows_holding(cursor, base, part, group->trait, awake & unseen);
            if (bits) {
                cursor->column = hasa_column(chunk, part);
                hasa_start_run(cursor, base, bits);
                return true;
            }
        }
        cursor->parts = 0;
    }
    return false;
}

static bool find_in_chunk(HasaCursor *cursor, HasaTrait component, bool extend)
{
    HasaFinder finder = cursor->chunk->finder[component];
    if (!finder.sole || !finder.fixed)
        return find_among_parts(cursor, hasa_find_group(cursor->chunk, component));
    const HasaPlainTest running = {UINT64_MAX, 1, finder.sole};
    cursor->column = hasa_column(cursor->chunk, finder.sole - 1U);
    return hasa_find_plain_run(cursor, &running, extend);
}

bool hasa_find_parts(HasaCursor *cursor, HasaTrait component)
{
    bool extend = hasa_begin_search(cursor);
    if (hasa_has_ended(cursor))
        return false;
    while (!cursor->chunk || !find_in_chunk(cursor, component, extend))
        if (!hasa_enter_next_chunk(cursor) &&
            !hasa_enter_table(cursor,
                              hasa_next_table_with(hasa_cursor_world(cursor), hasa_cursor_table(cursor), component)))
            return false;
    return true;
}

const void *hasa_slot_props(const HasaWorldHead *head, const HasaChunk *chunk, const HasaColumn *slot, size_t row)
{
    const HasaPartInfo *part = &chunk->table->info->parts[slot - hasa_column(chunk, 0)];
    return hasa_part_props(head->schema, chunk->props, part, slot->occupants[row]);
}
