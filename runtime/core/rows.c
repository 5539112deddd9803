/* Gives tables their memory, a chunk at a time, and goes through their rows. */
#include "core/rows.h"

enum { MAX_CHUNKS = 1 << HASA_CHUNK_BITS, CACHE_LINE = 64 };

uint32_t hasa_chunk_capacity(size_t rows_before)
{
    /* Most types have a few entities, so the first page comes in pieces. Then a table grows by about a third; but a
     * loop pays for each chunk, so from two pages on none has less than that. */
    enum { FEWEST_ROWS = 2 * HASA_PAGE_ROWS };
    if (rows_before < HASA_PAGE_ROWS)
        return rows_before ? 3 * (uint32_t)rows_before : 4;
    if (rows_before < FEWEST_ROWS)
        return HASA_PAGE_ROWS;
    size_t rows = rows_before / 3 / HASA_PAGE_ROWS * HASA_PAGE_ROWS;
    return rows < FEWEST_ROWS ? FEWEST_ROWS : rows < HASA_CHUNK_ROWS ? (uint32_t)rows : HASA_CHUNK_ROWS;
}

/* A chunk is allocated with its columns and then its bitmaps. */
static size_t words_offset(const HasaTable *table)
{
    return hasa_align_up(sizeof(HasaChunk) + table->part_count * sizeof(HasaColumn), sizeof(uint64_t));
}

static size_t chunk_size(const HasaTable *table, size_t capacity)
{
    size_t runs = (capacity + HASA_WORD_ROWS - 1) / HASA_WORD_ROWS;
    return words_offset(table) + runs * hasa_stride(table->part_count) * sizeof(uint64_t);
}

static size_t rows_align(const HasaChunk *chunk)
{
    bool large = chunk->capacity >= HASA_PAGE_ROWS && chunk->table->align < CACHE_LINE;
    return large ? CACHE_LINE : chunk->table->align;
}

static uint64_t rows_size(const HasaChunk *chunk)
{
    return (uint64_t)chunk->capacity * chunk->table->row_size + rows_align(chunk);
}

void hasa_empty_chunk(HasaChunk *chunk)
{
    size_t runs = hasa_word_count(chunk);
    memset(chunk->words, 0, hasa_bitmap_words(chunk) * sizeof(uint64_t));
    for (size_t run = 0; run < runs; run++) {
        size_t rows = chunk->capacity - run * HASA_WORD_ROWS;
        chunk->words[run * chunk->stride + HASA_WORD_FREE] =
            rows < HASA_WORD_ROWS ? (UINT64_C(1) << rows) - 1 : UINT64_MAX;
    }
    chunk->open = (UINT64_C(1) << runs) - 1;
}

/* The list of chunks and the shortcuts are one allocation, which has this many bytes for each chunk. */
enum { DIRECTORY_BYTES = sizeof(HasaChunk *) + HASA_SHORTCUTS * (sizeof(unsigned char *) + sizeof(HasaTrait)) };

static bool grow_directory(HasaWorld *world)
{
    HasaWorldHead *head = &world->head;
    HasaChunk **chunks =
        hasa_grow(world, head->chunks, &world->chunk_capacity, world->chunk_count + 1, DIRECTORY_BYTES);
    if (!chunks)
        return false;
    const size_t capacity = world->chunk_capacity;
    unsigned char **cells = (unsigned char **)(void *)(chunks + capacity);
    HasaTrait *components = (HasaTrait *)(void *)(cells + HASA_SHORTCUTS * capacity);
    head->chunks = chunks;
    for (size_t i = 0; i < HASA_SHORTCUTS; i++)
        head->shortcuts[i] = (HasaShortcut){cells + i * capacity, components + i * capacity};
    for (size_t i = 0; i < world->chunk_count; i++)
        hasa_point_columns(world, chunks[i]);
    return true;
}

static HasaResult add_chunk(HasaWorld *world, HasaTable *table)
{
    if (world->chunk_count == MAX_CHUNKS)
        return HASA_LIMIT;
    if (world->chunk_count == world->chunk_capacity && !grow_directory(world))
        return HASA_NO_MEMORY;
    HasaChunk **grown =
        hasa_grow(world, table->chunks, &table->chunk_capacity, table->chunk_count + 1, sizeof(HasaChunk *));
    if (!grown)
        return HASA_NO_MEMORY;
    table->chunks = grown;
    const HasaChunk *last = table->chunk_count ? table->chunks[table->chunk_count - 1] : NULL;
    uint32_t first = last ? last->first + last->capacity : 0, capacity = hasa_chunk_capacity(first);
    HasaChunk *chunk = hasa_allocate(world, chunk_size(table, capacity));
    if (!chunk)
        return HASA_NO_MEMORY;
    *chunk = (HasaChunk){
        .finder = table->finder,
        .words = (uint64_t *)(void *)((unsigned char *)chunk + words_offset(table)),
        .banks = table->banks,
        .table = table,
        .stride = (uint32_t)hasa_stride(table->part_count),
        .bank_count = (uint32_t)table->bank_count,
        .groups = table->groups,
        .capacity = capacity,
        .first = first,
        .number = (uint16_t)world->chunk_count,
        .ordinal = (uint16_t)table->chunk_count,
    };
    hasa_empty_chunk(chunk);
    hasa_point_columns(world, chunk);
    world->head.chunks[world->chunk_count++] = chunk;
    table->chunks[table->chunk_count++] = chunk;
    return HASA_OK;
}

static void *array_start(HasaChunk *chunk, size_t array)
{
    return chunk->rows ? hasa_array_item((HasaRow){chunk, 0}, array) : NULL;
}

void hasa_point_columns(const HasaWorld *world, HasaChunk *chunk)
{
    const HasaTable *table = chunk->table;
    const unsigned char *props = table->info->props;
    chunk->props = props;
    chunk->owners = array_start(chunk, HASA_ARRAY_OWNERS);
    chunk->part_masks = array_start(chunk, HASA_ARRAY_PART_MASKS);
    chunk->disabled = array_start(chunk, HASA_ARRAY_DISABLED);
    chunk->grants = array_start(chunk, HASA_ARRAY_GRANTS);
    chunk->commons = array_start(chunk, HASA_ARRAY_COMMON);
    for (size_t i = 0; i < HASA_SHORTCUTS; i++)
        world->head.shortcuts[i].components[chunk->number] = 0;
    HasaColumn *columns = (HasaColumn *)(void *)(chunk + 1);
    for (size_t part = 0; part < table->part_count; part++) {
        const HasaPartInfo *info = &table->info->parts[part];
        columns[part] = (HasaColumn){
            .cells = array_start(chunk, HASA_ARRAY_CELLS + part),
            .occupants = info->slot ? array_start(chunk, HASA_ARRAY_CELLS + table->part_count + part) : NULL,
            .props = props ? props + info->props_offset : NULL,
            .size = table->arrays[HASA_ARRAY_CELLS + part].size,
            .name = info->name,
            .component = info->slot ? 0 : info->component,
        };
        HasaShortcut shortcut = world->head.shortcuts[info->component % HASA_SHORTCUTS];
        if (!shortcut.components[chunk->number] && table->finder[info->component].fixed == part + 1) {
            shortcut.components[chunk->number] = info->component;
            shortcut.cells[chunk->number] = columns[part].cells;
        }
    }
}

HasaResult hasa_wake_chunk(HasaWorld *world, HasaTable *table)
{
    HasaResult result = table->awake_count < table->chunk_count ? HASA_OK : add_chunk(world, table);
    if (result != HASA_OK)
        return result;
    HasaChunk *chunk = table->chunks[table->awake_count];
    uint64_t size = rows_size(chunk);
    chunk->allocation = size <= PTRDIFF_MAX ? hasa_allocate(world, (size_t)size) : NULL;
    if (!chunk->allocation)
        return HASA_NO_MEMORY;
    chunk->rows = hasa_align_pointer(chunk->allocation, rows_align(chunk));
    chunk->linked_at = (uintptr_t)chunk->rows;
    hasa_point_columns(world, chunk);
    table->awake_count++;
    table->room += chunk->capacity;
    return HASA_OK;
}

void hasa_rest_chunk(HasaWorld *world, HasaTable *table)
{
    HasaChunk *chunk = table->chunks[--table->awake_count];
    hasa_release(world, chunk->allocation, (size_t)rows_size(chunk));
    chunk->allocation = chunk->rows = NULL;
    hasa_point_columns(world, chunk);
    table->room -= chunk->capacity;
}

HasaResult hasa_report_room(HasaWorld *world, HasaResult result, HasaType type, const char *call)
{
    const char *name = world->head.schema->types[type].name;
    if (result == HASA_LIMIT)
        return hasa_fail(world, result, "%s: the world has used up its rows or handles, and has none for %s", call,
                         name);
    return result == HASA_OK ? HASA_OK : hasa_fail(world, result, "%s: there is no memory for %s", call, name);
}

void hasa_free_chunks(HasaWorld *world)
{
    for (size_t i = 0; i < world->chunk_count; i++) {
        HasaChunk *chunk = world->head.chunks[i];
        hasa_release(world, chunk->allocation, (size_t)rows_size(chunk));
        hasa_release(world, chunk, chunk_size(chunk->table, chunk->capacity));
    }
    hasa_release(world, world->head.chunks, world->chunk_capacity * DIRECTORY_BYTES);
}

size_t hasa_table_bytes(const HasaTable *table)
{
    size_t bytes = table->size + table->chunk_capacity * sizeof(HasaChunk *);
    for (size_t i = 0; i < table->chunk_count; i++) {
        const HasaChunk *chunk = table->chunks[i];
        bytes += chunk_size(table, chunk->capacity) + (chunk->rows ? (size_t)rows_size(chunk) : 0);
    }
    return bytes;
}

void hasa_free_row(HasaRow row)
{
    uint64_t *words = hasa_words(row), others = ~hasa_bit(row);
    for (size_t word = 0, count = row.chunk->stride; word < count; word++)
        words[word] &= others;
    hasa_free_cleared_row(row);
}

bool hasa_next_except(const HasaTable *table, HasaRow *row, HasaStaying staying, size_t word)
{
    size_t ordinal = row->chunk ? row->chunk->ordinal : 0, number = row->chunk ? row->number + 1 : 0;
    for (; table->living && ordinal < table->awake_count; ordinal++, number = 0) {
        HasaChunk *chunk = table->chunks[ordinal];
        for (; number < chunk->capacity; number = (number | (HASA_WORD_ROWS - 1)) + 1) {
            HasaRow at = {chunk, number};
            uint64_t listed =
                (hasa_words(at)[HASA_WORD_LISTED] & ~hasa_staying_rows(staying, at, word)) >> number % HASA_WORD_ROWS;
            if (listed) {
                *row = (HasaRow){chunk, number + hasa_lowest_bit(listed)};
                return true;
            }
        }
    }
    return false;
}

bool hasa_next_row(const HasaWorld *world, HasaRow *row)
{
    HasaRow next = *row;
    for (size_t type = next.chunk ? next.chunk->table->type : 1; type < world->table_capacity; type++) {
        if (world->tables[type] && hasa_next_in_table(world->tables[type], &next)) {
            *row = next;
            return true;
        }
        next.chunk = NULL;
    }
    return false;
}

HasaRow hasa_find_present(const HasaWorld *world, HasaEntity entity)
{
    uint32_t index = hasa_index(entity);
    bool present = index < world->head.entry_count && (hasa_is_living(world, index) || hasa_is_doomed(world, index)) &&
                   hasa_same(hasa_entity_at(world, index), entity);
    return present ? hasa_row_of_index(world, index) : (HasaRow){NULL, 0};
}
