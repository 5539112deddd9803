/* Gives a row the values of a def, by the run-time tables. */
#include "core/rows.h"

HASA_ALWAYS_INLINE void fill_cells(HasaRow row, const unsigned char *def)
{
    const HasaTable *table = row.chunk->table;
    const HasaCopy *copy = table->copies;
    for (const HasaCopy *end = table->word_copies_end; copy != end; copy++)
        memcpy(hasa_column(row.chunk, copy->part)->cells + row.number * 4, def + copy->from, 4);
    for (const HasaCopy *end = table->short_copies_end; copy != end; copy++) {
        HASA_ASSUME(copy->size - 8 <= 8);
        hasa_copy_bytes(hasa_cell(row, copy->part), def + copy->from, copy->size);
    }
    for (const HasaCopy *end = table->copies_end; copy != end; copy++)
        memcpy(hasa_cell(row, copy->part), def + copy->from, copy->size);
}

void hasa_fill_by_tables(HasaWorld *world, HasaRow row, const void *def, const void *common)
{
    const HasaChunk *chunk = row.chunk;
    const HasaTable *table = chunk->table;
    const size_t common_size = table->arrays[HASA_ARRAY_COMMON].size, bank_count = table->bank_count;
    if (common)
        hasa_copy_bytes(hasa_row_common(row, common_size), common, common_size);
    else
        memset(hasa_row_common(row, common_size), 0, common_size);
    fill_cells(row, def);
    uint32_t *masks = (uint32_t *)chunk->part_masks + row.number * bank_count * 2;
    unsigned char *disabled = hasa_disabled_bits(row), *const disabled_end = disabled + (table->part_count + 7) / 8;
    for (size_t bank = 0; bank < bank_count; bank++) {
        masks[2 * bank] = 0;
        masks[2 * bank + 1] = chunk->banks[bank].blocked_at_birth;
        for (uint32_t slots = chunk->banks[bank].slots; slots; slots &= slots - 1) {
            size_t part = bank * HASA_BANK_PARTS + hasa_lowest_bit(slots);
            hasa_column(chunk, part)->occupants[row.number] = table->info->parts[part].component;
        }
        uint32_t bits = chunk->banks[bank].disabled_at_birth;
        for (size_t byte = 0; byte < sizeof bits && disabled != disabled_end; byte++, bits >>= 8)
            *disabled++ = (unsigned char)bits;
    }
    if (table->info->condition_count == 1)
        chunk->grants[row.number] = 0;
    else if (table->info->condition_count)
        memset(hasa_grants(row), 0, table->info->condition_count * sizeof(uint16_t));
    if (table->has_links)
        hasa_wire(world, row);
}
