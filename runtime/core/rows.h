/* Rows and indices: their memory, taking and freeing the lowest, and reading what a row holds besides its fields. */
#ifndef HASA_ROWS_H
#define HASA_ROWS_H

#include "core/world.h"

/* Memory. These report nothing. They fail with HASA_NO_MEMORY or HASA_LIMIT, and then no entity has changed. */

/* The rows in the chunk that follows `rows_before` in a table. It is the same in every world and on every platform. */
uint32_t hasa_chunk_capacity(size_t rows_before);
/* Gives `rows` to the table's first chunk that has none, adding a chunk if need be. */
HasaResult hasa_wake_chunk(HasaWorld *world, HasaTable *table);
/* Makes room, in all that the world and its add-ons keep by index, for `count` more entities. */
HasaResult hasa_reserve_indices(HasaWorld *world, size_t count);
/* The same, so that the indices below `wanted` can be used. */
HasaResult hasa_grow_indices(HasaWorld *world, size_t wanted);
/* Adds free entries, within the capacity, until there are at least `count`. */
void hasa_add_entries(HasaWorld *world, size_t count);
/* Words such a failure, as one of `call` for an entity of `type`. HASA_OK passes through. */
HasaResult hasa_report_room(HasaWorld *world, HasaResult result, HasaType type, const char *call);

/* Gives back the `rows` of the table's last chunk that has any. All of them must be free. */
void hasa_rest_chunk(HasaWorld *world, HasaTable *table);
/* Sets a chunk's addresses and shortcuts from its `rows` and its table. */
void hasa_point_columns(const HasaWorld *world, HasaChunk *chunk);
/* Marks all of a chunk's rows as free, whatever they held. The table's counts are the caller's to mend. */
void hasa_empty_chunk(HasaChunk *chunk);
void hasa_free_chunks(HasaWorld *world);
void hasa_free_indices(HasaWorld *world);
/* The bytes that a table and its chunks hold. */
size_t hasa_table_bytes(const HasaTable *table);

/* Reading */

static inline size_t hasa_word_count(const HasaChunk *chunk)
{
    return (chunk->capacity + HASA_WORD_ROWS - 1) / HASA_WORD_ROWS;
}

/* Of all its bitmaps together. */
static inline size_t hasa_bitmap_words(const HasaChunk *chunk)
{
    return hasa_word_count(chunk) * chunk->stride;
}

/* A row's item in one of its table's arrays. */
static inline void *hasa_array_item(HasaRow row, size_t array)
{
    HasaArray place = row.chunk->table->arrays[array];
    return row.chunk->rows + (size_t)place.offset * row.chunk->capacity + row.number * place.size;
}

/* Makes `count` neighbouring rows alike in all arrays but the owners, by copying the first. */
static inline void hasa_repeat_items(HasaRow first, size_t count)
{
    const HasaTable *table = first.chunk->table;
    for (size_t array = HASA_ARRAY_PART_MASKS; array < table->array_count; array++) {
        unsigned char *items = hasa_array_item(first, array);
        size_t size = table->arrays[array].size * count;
        for (size_t done = table->arrays[array].size; done < size; done *= 2)
            memcpy(items + done, items, done < size - done ? done : size - done);
    }
}

/* A row that is reserved for a morph has none. */
static inline uint32_t hasa_owner(HasaRow row)
{
    return row.chunk->owners[row.number];
}

/* Making an entity can move it, so do not keep the pointer across a hook. */
static inline HasaIndexEntry *hasa_row_entry(const HasaWorld *world, HasaRow row)
{
    return &world->head.entries[hasa_owner(row)];
}

static inline bool hasa_is_living(const HasaWorld *world, uint32_t index)
{
    return !(world->head.entries[index] & HASA_ENTRY_STALE);
}

static inline bool hasa_is_doomed(const HasaWorld *world, uint32_t index)
{
    return world->head.entries[index] & HASA_ENTRY_DOOMED;
}

/* The entity that has the index is living or doomed. */
static inline HasaRow hasa_row_of_index(const HasaWorld *world, uint32_t index)
{
    return hasa_row_at(world, world->head.entries[index]);
}

/* No row unless the entity is living or doomed. */
HasaRow hasa_find_present(const HasaWorld *world, HasaEntity entity);

static inline uint32_t hasa_location(HasaRow row)
{
    return (uint32_t)row.number << HASA_CHUNK_BITS | row.chunk->number;
}

/* The row's number in its table, which is the order of loops. */
static inline uint32_t hasa_row_number(HasaRow row)
{
    return row.chunk->first + (uint32_t)row.number;
}

/* The row that takes a living entity's changes: that of its latest morph, if one waits. */
static inline HasaRow hasa_latest_row(const HasaWorld *world, uint32_t index)
{
    HasaIndexEntry entry = world->head.entries[index];
    return hasa_row_at(world, HASA_UNLIKELY(entry & HASA_ENTRY_MORPHING) ? world->morph_rows[index] : entry);
}

/* `word` is a HASA_WORD_ constant; for a part, add its position to HASA_WORD_ACTIVE. */
static inline bool hasa_row_has(HasaRow row, size_t word)
{
    return hasa_words(row)[word] & hasa_bit(row);
}

static inline void hasa_row_put(HasaRow row, size_t word, bool value)
{
    uint64_t *bits = &hasa_words(row)[word];
    *bits = value ? *bits | hasa_bit(row) : *bits & ~hasa_bit(row);
}

/* By the position of a condition in the type's list. */
static inline uint16_t *hasa_grants(HasaRow row)
{
    return row.chunk->grants + row.number * row.chunk->table->info->condition_count;
}

static inline unsigned char *hasa_disabled_bits(HasaRow row)
{
    return row.chunk->disabled + row.number * ((row.chunk->table->part_count + 7) / 8);
}

static inline bool hasa_is_disabled(HasaRow row, size_t part)
{
    return hasa_disabled_bits(row)[part / 8] >> part % 8 & 1;
}

static inline void hasa_put_disabled(HasaRow row, size_t part, bool disabled)
{
    unsigned char *byte = &hasa_disabled_bits(row)[part / 8];
    unsigned bit = 1U << part % 8;
    *byte = (unsigned char)(disabled ? *byte | bit : *byte & ~bit);
}

/* `staying` has words. */
static inline uint64_t *hasa_staying_words(HasaStaying staying, HasaRow row)
{
    return staying.words + staying.words[row.chunk->number] + row.number / HASA_WORD_ROWS * row.chunk->stride;
}

/* One of its words, for the 64 rows among which `row` is. */
static inline uint64_t hasa_staying_rows(HasaStaying staying, HasaRow row, size_t word)
{
    return staying.words ? hasa_staying_words(staying, row)[word] : 0;
}

static inline bool hasa_staying_has(HasaStaying staying, HasaRow row, size_t word)
{
    return hasa_staying_rows(staying, row, word) & hasa_bit(row);
}

/* Whether a restore is removing the entities, and this living one is not among them. Nothing may change it. */
static inline bool hasa_stays(const HasaWorld *world, uint32_t index)
{
    return world->staying.words && hasa_staying_has(world->staying, hasa_row_of_index(world, index), HASA_WORD_STAYS);
}

/* Each goes on to the next row that loops would visit, asleep or not, or gives false; start from no row. In a settled
 * world those are the living. The first passes over those in one word of `staying`, and the last goes through the types
 * in order. */
bool hasa_next_except(const HasaTable *table, HasaRow *row, HasaStaying staying, size_t word);

static inline bool hasa_next_in_table(const HasaTable *table, HasaRow *row)
{
    return hasa_next_except(table, row, (HasaStaying){NULL}, 0);
}

bool hasa_next_row(const HasaWorld *world, HasaRow *row);

/* The same 64 rows at a time: goes on to the first row of the next word that has any, and gives that word, or 0. */
static inline uint64_t hasa_next_word(const HasaTable *table, HasaRow *first)
{
    first->number |= HASA_WORD_ROWS - 1;
    if (!hasa_next_in_table(table, first))
        return 0;
    first->number -= first->number % HASA_WORD_ROWS;
    return hasa_words(*first)[HASA_WORD_LISTED];
}

/* The lowest of some rows of the word that starts at `first`. */
static inline HasaRow hasa_lowest_row(HasaRow first, uint64_t rows)
{
    return (HasaRow){first.chunk, first.number + hasa_lowest_bit(rows)};
}

/* Taking and freeing */

/* The table has room. The row has no bit set in any word. */
HASA_ALWAYS_INLINE HasaRow hasa_take_row(HasaTable *table)
{
    table->room--;
    while (HASA_UNLIKELY(!table->chunks[table->first_open]->open))
        table->first_open++;
    HasaChunk *chunk = table->chunks[table->first_open];
    size_t word = hasa_lowest_bit(chunk->open);
    uint64_t *free = &chunk->words[word * chunk->stride + HASA_WORD_FREE], bits = *free;
    *free = bits & (bits - 1);
    if (HASA_UNLIKELY(!*free))
        chunk->open &= chunk->open - 1;
    return (HasaRow){chunk, word * HASA_WORD_ROWS + hasa_lowest_bit(bits)};
}

/* The row has no bit set in any word. */
HASA_ALWAYS_INLINE void hasa_free_cleared_row(HasaRow row)
{
    HasaChunk *chunk = row.chunk;
    HasaTable *table = chunk->table;
    hasa_words(row)[HASA_WORD_FREE] |= hasa_bit(row);
    chunk->open |= UINT64_C(1) << row.number / HASA_WORD_ROWS;
    table->room++;
    table->first_open = chunk->ordinal < table->first_open ? chunk->ordinal : table->first_open;
}

void hasa_free_row(HasaRow row);

/* Sets `lowest` to the first word of the set that has a free index, and gives it. There is room. */
size_t hasa_search_free_index(HasaWorld *world);

/* Makes a living entity of a row that was just taken, in the state at this position, and gives its index. The set's
 * `lowest` word has one. */
HASA_ALWAYS_INLINE uint32_t hasa_take_found_index(HasaWorld *world, HasaTable *table, HasaRow row, uint64_t state)
{
    HasaIndexSet *set = &world->free_indices;
    size_t word = set->lowest;
    uint64_t bits = set->words[word];
    uint32_t index = (uint32_t)word * 64 + hasa_lowest_bit(bits);
    set->words[word] = bits & (bits - 1);
    set->room--;
    table->living++;
    world->living++;
    row.chunk->owners[row.number] = index;
    world->head.entries[index] ^= HASA_ENTRY_STALE | state << HASA_STATE_SHIFT | hasa_location(row);
    return index;
}

/* The same wherever there is room for an index. */
static inline uint32_t hasa_take_index(HasaWorld *world, HasaTable *table, HasaRow row, uint64_t state)
{
    if (HASA_UNLIKELY(!world->free_indices.words[world->free_indices.lowest]))
        hasa_search_free_index(world);
    return hasa_take_found_index(world, table, row, state);
}

/* Its entry says nothing but that it is stale, and its next generation. */
HASA_ALWAYS_INLINE void hasa_free_index(HasaWorld *world, size_t index)
{
    HasaIndexSet *set = &world->free_indices;
    size_t word = index / 64;
    set->words[word] |= UINT64_C(1) << index % 64;
    set->summary[word / 64] |= UINT64_C(1) << word % 64;
    set->lowest = word < set->lowest ? word : set->lowest;
    set->room++;
}

/* The entry of an index that has had its last generation. It is never freed, so that no handle comes back. */
#define HASA_ENTRY_RETIRED (HASA_ENTRY_STALE | HASA_GENERATION_MASK | 1)

#endif
