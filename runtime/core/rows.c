#include "core/rows.h"

static void add_spare(HasaWorld *world, HasaRow home)
{
    hasa_set_add(&home.chunk->spare_indices, home.number);
    if (home.chunk->number < world->first_spare)
        world->first_spare = home.chunk->number;
}

HasaRow hasa_take_spare(HasaWorld *world)
{
    while (!world->chunks[world->first_spare]->spare_indices.top) {
        world->first_spare++;
        assert(world->first_spare < world->chunk_count);
    }
    HasaChunk *chunk = world->chunks[world->first_spare];
    return (HasaRow){chunk, hasa_set_take_lowest(&chunk->spare_indices)};
}

HasaRow hasa_borrow_row(HasaWorld *world, HasaTable *table)
{
    HasaRow row = hasa_take_row(table);
    if (!(row.chunk->indices[row.number] & HASA_TAKEN))
        add_spare(world, row);
    return row;
}

void hasa_return_row(HasaRow row)
{
    hasa_set_remove(&row.chunk->spare_indices, row.number);
    hasa_clear_bits(row);
    hasa_free_row(row);
}

static void retire(HasaWorld *world, HasaRow row)
{

    *hasa_tag(row) &= HASA_HANDLE_MASK;
    *hasa_index_entry(world, hasa_index(*hasa_tag(row))) = HASA_TAKEN | hasa_location(row);
}

void hasa_free_away(HasaWorld *world, HasaRow row)
{
    uint64_t tag = *hasa_tag(row);
    if (hasa_generation(tag) == HASA_LAST_GENERATION) {
        retire(world, row);
        return;
    }
    hasa_return_row(row);
    HasaRow home = hasa_row_at(world, hasa_index(tag));
    home.chunk->indices[home.number] = hasa_generation(tag) + 1;
    if (!hasa_set_has(&home.chunk->free_rows, home.number))
        add_spare(world, home);
}

HasaRow hasa_search_present(const HasaWorld *world, HasaEntity entity)
{
    const HasaRow nowhere = {NULL, 0};
    uint32_t index = hasa_index(entity.bits);
    if (index / HASA_PAGE_ROWS >= world->head.page_count)
        return nowhere;
    HasaRow home = hasa_row_at(world, index);
    if (home.number >= home.chunk->capacity || !(home.chunk->indices[home.number] & HASA_TAKEN))
        return nowhere;
    HasaRow row = hasa_row_of_index(world, index);
    uint64_t tag = *hasa_tag(row);
    return hasa_same(hasa_handle(tag), entity) && tag & (HASA_TAG_LIVE | HASA_TAG_DOOMED) ? row : nowhere;
}
