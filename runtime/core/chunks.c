#include "core/chunks.h"

#include "core/layout.h"
#include "core/rows.h"
#include "core/settle.h"
#include "relations/family.h"

enum { MAX_PAGES = (1 << HASA_INDEX_BITS) / HASA_PAGE_ROWS, CACHE_LINE = 64 };

uint32_t hasa_chunk_capacity(size_t ordinal)
{
    /* Most types have a few entities, so the first page comes in pieces. Then chunks double. */
    static const uint32_t first[] = {4, 12, 48, 192, 256, 512, 1024, 2048, 4096, 8192, 16384};
    return ordinal < sizeof first / sizeof first[0] ? first[ordinal] : HASA_CHUNK_ROWS;
}

static size_t word_count(size_t capacity)
{
    return (capacity + HASA_WORD_ROWS - 1) / HASA_WORD_ROWS;
}

/* A chunk is allocated with its tags, bitmaps, row sets and indices, in that order. */
static size_t chunk_size(size_t capacity, size_t stride)
{
    return sizeof(HasaChunk) + (capacity + word_count(capacity) * (stride + 2)) * sizeof(uint64_t) +
           capacity * sizeof(uint32_t);
}

static size_t columns_align(const HasaChunk *chunk)
{
    bool large = chunk->capacity >= HASA_PAGE_ROWS && chunk->table->align < CACHE_LINE;
    return large ? CACHE_LINE : chunk->table->align;
}

static uint64_t columns_size(const HasaChunk *chunk)
{
    return (uint64_t)chunk->capacity * chunk->table->row_size + columns_align(chunk);
}

static bool give_kin(HasaWorld *world, HasaChunk *chunk)
{
    if (!chunk->kin) {
        chunk->kin = hasa_allocate(world, chunk->capacity * sizeof(HasaKin));
        if (chunk->kin)
            memset(chunk->kin, 0, chunk->capacity * sizeof(HasaKin));
    }
    return chunk->kin != NULL;
}

HasaResult hasa_start_kin(HasaWorld *world)
{
    for (size_t i = 0; !world->has_kin && i < world->chunk_count; i++)
        if (!give_kin(world, world->chunks[i]))
            return HASA_NO_MEMORY;
    world->has_kin = true;
    return HASA_OK;
}

static bool make_room_in_lists(HasaWorld *world, HasaTable *table, size_t pages, size_t rows)
{
    size_t size = sizeof(HasaChunk *);
    HasaChunk **grown = hasa_grow(world, world->head.pages, &world->page_capacity, pages, size);
    if (!grown)
        return false;
    world->head.pages = grown;
    grown = hasa_grow(world, world->chunks, &world->chunk_capacity, world->chunk_count + 1, size);
    if (!grown)
        return false;
    world->chunks = grown;
    grown = hasa_grow(world, table->chunks, &table->chunk_capacity, table->chunk_count + 1, size);
    if (!grown)
        return false;
    table->chunks = grown;
    return hasa_grow_queue(world, rows);
}

static HasaChunk *new_chunk(HasaWorld *world, HasaTable *table, uint32_t capacity)
{
    size_t stride = hasa_stride(table->part_count), words = word_count(capacity);
    HasaChunk *chunk = hasa_allocate(world, chunk_size(capacity, stride));
    if (!chunk)
        return NULL;
    memset(chunk, 0, chunk_size(capacity, stride));
    /* Location 0 is left out, so that index 0 can mean none. */
    chunk->first = world->head.page_count ? world->head.page_count * HASA_PAGE_ROWS : 1;
    chunk->capacity = capacity;
    chunk->stride = (uint32_t)stride;
    chunk->finder_mask = table->finder_mask;
    chunk->finder = table->finder;
    chunk->members = table->members;
    chunk->table = table;
    chunk->props = table->info->props;
    chunk->number = (uint32_t)world->chunk_count;
    chunk->ordinal = (uint32_t)table->chunk_count;
    chunk->tags = (uint64_t *)(void *)(chunk + 1);
    chunk->words = chunk->tags + capacity;
    chunk->free_rows.words = chunk->words + words * stride;
    chunk->spare_indices.words = chunk->free_rows.words + words;
    chunk->indices = (uint32_t *)(void *)(chunk->spare_indices.words + words);
    for (size_t base = 0; base < capacity; base += HASA_WORD_ROWS) {
        size_t rows = capacity - base < HASA_WORD_ROWS ? capacity - base : HASA_WORD_ROWS;
        hasa_set_add(&chunk->free_rows, base);
        chunk->free_rows.words[base / HASA_WORD_ROWS] = UINT64_MAX >> (HASA_WORD_ROWS - rows);
    }
    return chunk;
}

static void free_chunk(HasaWorld *world, HasaChunk *chunk)
{
    hasa_release(world, chunk->kin, chunk->capacity * sizeof(HasaKin));
    hasa_release(world, chunk, chunk_size(chunk->capacity, chunk->stride));
}

HasaResult hasa_add_chunk(HasaWorld *world, HasaTable *table)
{
    uint32_t capacity = hasa_chunk_capacity(table->chunk_count);
    uint32_t pages = world->head.page_count + (capacity + HASA_PAGE_ROWS - 1) / HASA_PAGE_ROWS;
    if (pages > MAX_PAGES)
        return HASA_LIMIT;
    if (!make_room_in_lists(world, table, pages, world->row_count + capacity))
        return HASA_NO_MEMORY;
    HasaChunk *chunk = new_chunk(world, table, capacity);
    if (!chunk)
        return HASA_NO_MEMORY;
    if (world->has_kin && !give_kin(world, chunk)) {
        free_chunk(world, chunk);
        return HASA_NO_MEMORY;
    }
    while (world->head.page_count < pages)
        world->head.pages[world->head.page_count++] = chunk;
    world->chunks[world->chunk_count++] = chunk;
    table->chunks[table->chunk_count++] = chunk;
    world->row_count += capacity;
    world->queue.limit = hasa_queue_limit(world->row_count);
    return HASA_OK;
}

HasaResult hasa_wake_chunk(HasaWorld *world, HasaTable *table)
{
    size_t chunks = world->chunk_count;
    HasaResult result = table->awake_count < table->chunk_count ? HASA_OK : hasa_add_chunk(world, table);
    if (result != HASA_OK)
        return result;
    HasaChunk *chunk = table->chunks[table->awake_count];
    uint64_t size = columns_size(chunk);
    chunk->allocation = size <= PTRDIFF_MAX ? hasa_allocate(world, (size_t)size) : NULL;
    if (!chunk->allocation) {
        hasa_drop_chunks(world, chunks);
        return HASA_NO_MEMORY;
    }
    chunk->columns = hasa_align_pointer(chunk->allocation, columns_align(chunk));
    table->awake_count++;
    table->room += chunk->capacity;
    return HASA_OK;
}

void hasa_rest_chunk(HasaWorld *world, HasaTable *table)
{
    HasaChunk *chunk = table->chunks[--table->awake_count];
    hasa_release(world, chunk->allocation, (size_t)columns_size(chunk));
    chunk->allocation = chunk->columns = NULL;
    table->room -= chunk->capacity;
}

void hasa_drop_chunks(HasaWorld *world, size_t count)
{
    while (world->chunk_count > count) {
        HasaChunk *chunk = world->chunks[--world->chunk_count];
        if (chunk->columns)
            hasa_rest_chunk(world, chunk->table);
        chunk->table->chunk_count--;
        world->head.page_count = chunk->first / HASA_PAGE_ROWS;
        world->row_count -= chunk->capacity;
        free_chunk(world, chunk);
    }
    world->queue.limit = hasa_queue_limit(world->row_count);
}

size_t hasa_family_size(const HasaSchema *schema, HasaType type)
{
    size_t size = 1;
    for (size_t i = 0; i < schema->types[type].child_count; i++)
        size += hasa_family_size(schema, schema->types[type].children[i].type);
    return size;
}

void hasa_unpromise(HasaWorld *world, HasaType type, size_t count)
{
    HasaTable *table = world->tables[type];
    table->room += count;
    for (size_t i = 0; i < table->info->child_count; i++)
        hasa_unpromise(world, table->info->children[i].type, count);
}

static HasaResult promise_rows(HasaWorld *world, HasaType type, size_t count)
{
    HasaTable *table = hasa_table_of(world, type);
    if (!table)
        return HASA_NO_MEMORY;
    HasaResult result = HASA_OK;
    while (result == HASA_OK && table->room < count)
        result = hasa_wake_chunk(world, table);
    if (result != HASA_OK)
        return result;
    table->room -= count;
    const HasaChildInfo *children = table->info->children;
    for (size_t i = 0; i < table->info->child_count; i++) {
        result = promise_rows(world, children[i].type, count);
        if (result == HASA_OK)
            continue;
        while (i--)
            hasa_unpromise(world, children[i].type, count);
        table->room += count;
        break;
    }
    return result;
}

static HasaResult prepare_for_children(HasaWorld *world, size_t count)
{
    HasaNursery *nursery = &world->nursery;
    HasaRow *rows = hasa_grow(world, nursery->rows, &nursery->capacity, nursery->count + count, sizeof(HasaRow));
    if (!rows)
        return HASA_NO_MEMORY;
    nursery->rows = rows;
    return hasa_start_kin(world);
}

HasaResult hasa_promise(HasaWorld *world, HasaType type, size_t count, const char *call)
{
    const HasaTypeInfo *info = &world->head.schema->types[type];
    size_t chunks = world->chunk_count;
    HasaResult result = HASA_OK;
    if (info->child_count)
        result = prepare_for_children(world, hasa_family_size(world->head.schema, type));
    if (result == HASA_OK)
        result = promise_rows(world, type, count);
    if (result == HASA_OK)
        return HASA_OK;
    hasa_drop_chunks(world, chunks);
    if (result == HASA_LIMIT)
        return hasa_fail(world, result, "%s: the world has used up its %lu rows, and has none for %s", call,
                         (unsigned long)MAX_PAGES * HASA_PAGE_ROWS, info->name);
    return hasa_fail(world, result, "%s: there is no memory for %s", call, info->name);
}

HasaResult hasa_reserve(HasaWorld *world, HasaType type, size_t count)
{
    if (world->modes & (HASA_MODE_PARALLEL | HASA_MODE_ARRIVING))
        return hasa_permit(world, NULL, HASA_CHANGE_BUILD, "hasa_reserve");
    if (!hasa_is_type(world, type))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "hasa_reserve: no entity type has the number %u", (unsigned)type);
    if (count > world->max_living / hasa_family_size(world->head.schema, type))
        return hasa_fail(world, HASA_LIMIT, "hasa_reserve: so many of %s would pass the limit of %lu entities",
                         hasa_type_name(world, type), (unsigned long)world->max_living);
    HasaResult result = hasa_promise(world, type, count, "hasa_reserve");
    if (result == HASA_OK)
        hasa_unpromise(world, type, count);
    return result;
}
