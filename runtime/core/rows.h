/* Takes and frees rows and indices, always the lowest, and reads and writes a row's flags.
 *
 * There are as many indices as rows, and each entity holds one of each. So when a free row's own index is held by an
 * entity that lives elsewhere, some taken row's index is free: a spare. */
#ifndef HASA_ROWS_H
#define HASA_ROWS_H

#include "core/world.h"

#define HASA_TAG_HOLLOW (HASA_TAG_LIVE << 3)   /* none of its parts is created, or none is left */
#define HASA_TAG_RESTART (HASA_TAG_LIVE << 4)  /* its state's parts must leave, even if they should be active */
#define HASA_TAG_MORPHING (HASA_TAG_LIVE << 5) /* its index leads to the row of its latest morph */
#define HASA_TAG_STATE_MASK (UINT64_MAX << HASA_STATE_SHIFT)

/* The row that a morph has reserved is tagged MORPHING, with the entity's present location in place of a handle. It
 * takes the changes that are made after the morph. There, RESTART says that the state was set, and a part's `leaving`
 * bit that its enabled flag was. */
#define HASA_TAG_STATE_SET HASA_TAG_RESTART
/* On a doomed entity, RESTART says that its descendants are being buried. */
#define HASA_TAG_MOURNING HASA_TAG_RESTART

#define HASA_TAKEN (UINT32_C(1) << 31)
#define HASA_LAST_GENERATION ((UINT32_C(1) << HASA_GENERATION_BITS) - 1)

static inline void hasa_set_add(HasaRowSet *set, size_t row)
{
    size_t word = row / 64;
    set->words[word] |= UINT64_C(1) << row % 64;
    set->summary[word / 64] |= UINT64_C(1) << word % 64;
    set->top |= UINT64_C(1) << word / 64;
}

static inline void hasa_set_remove(HasaRowSet *set, size_t row)
{
    size_t word = row / 64;
    if (!(set->words[word] &= ~(UINT64_C(1) << row % 64)) && !(set->summary[word / 64] &= ~(UINT64_C(1) << word % 64)))
        set->top &= ~(UINT64_C(1) << word / 64);
}

static inline bool hasa_set_has(const HasaRowSet *set, size_t row)
{
    return set->words[row / 64] >> row % 64 & 1;
}

/* The set is not empty. */
static inline size_t hasa_set_take_lowest(HasaRowSet *set)
{
    size_t part = hasa_lowest_bit(set->top);
    size_t word = part * 64 + hasa_lowest_bit(set->summary[part]);
    uint64_t bits = set->words[word];
    set->words[word] = bits & (bits - 1);
    if (!set->words[word] && !(set->summary[part] &= set->summary[part] - 1))
        set->top &= set->top - 1;
    return word * 64 + hasa_lowest_bit(bits);
}

static inline uint64_t *hasa_tag(HasaRow row)
{
    return &row.chunk->tags[row.number];
}

static inline uint32_t hasa_index(uint64_t tag)
{
    return (uint32_t)(tag & HASA_INDEX_MASK);
}

static inline uint32_t hasa_state_position(uint64_t tag)
{
    return (uint32_t)(tag >> HASA_STATE_SHIFT);
}

static inline uint32_t hasa_location(HasaRow row)
{
    return row.chunk->first + (uint32_t)row.number;
}

/* The row at a location, which is also where the index of that number is kept. */
static inline HasaRow hasa_row_at(const HasaWorld *world, uint32_t location)
{
    HasaChunk *chunk = world->head.pages[location / HASA_PAGE_ROWS];
    return (HasaRow){chunk, location - chunk->first};
}

static inline uint32_t *hasa_index_entry(const HasaWorld *world, uint32_t index)
{
    HasaRow home = hasa_row_at(world, index);
    return &home.chunk->indices[home.number];
}

static inline bool hasa_is_reserved(uint64_t tag)
{
    return (tag & (HASA_TAG_MORPHING | HASA_TAG_LIVE | HASA_TAG_DOOMED)) == HASA_TAG_MORPHING;
}

/* Where the entity that holds this index is now. */
static inline HasaRow hasa_row_of_index(const HasaWorld *world, uint32_t index)
{
    HasaRow row = hasa_row_at(world, *hasa_index_entry(world, index) & ~HASA_TAKEN);
    return hasa_is_reserved(*hasa_tag(row)) ? hasa_row_at(world, hasa_index(*hasa_tag(row))) : row;
}

/* The row that takes an entity's changes: that of its latest morph, if one waits. */
static inline HasaRow hasa_latest_row(const HasaWorld *world, HasaRow row)
{
    if (HASA_LIKELY(!(*hasa_tag(row) & HASA_TAG_MORPHING)))
        return row;
    return hasa_row_at(world, *hasa_index_entry(world, hasa_index(*hasa_tag(row))) & ~HASA_TAKEN);
}

/* Finds an entity that is living or doomed. */
HasaRow hasa_search_present(const HasaWorld *world, HasaEntity entity);

static inline uint64_t *hasa_active_words(HasaRow row)
{
    return hasa_words(row) + HASA_WORD_ACTIVE;
}

static inline uint64_t *hasa_leaving_words(HasaRow row)
{
    return hasa_active_words(row) + row.chunk->table->part_count;
}

static inline uint64_t *hasa_disabled_words(HasaRow row)
{
    return hasa_active_words(row) + 2 * row.chunk->table->part_count;
}

static inline void hasa_put_bit(uint64_t *word, uint64_t bit, bool value)
{
    *word = value ? *word | bit : *word & ~bit;
}

/* The type has conditions. */
static inline HasaConditions *hasa_conditions(HasaRow row)
{
    return hasa_cell(row, row.chunk->table->conditions);
}

/* The table has room. The row's tag and bits are all 0. */
static inline HasaRow hasa_take_row(HasaTable *table)
{
    assert(table->room > 0);
    table->room--;
    while (HASA_UNLIKELY(!table->chunks[table->first_open]->free_rows.top))
        table->first_open++;
    HasaChunk *chunk = table->chunks[table->first_open];
    return (HasaRow){chunk, hasa_set_take_lowest(&chunk->free_rows)};
}

static inline void hasa_clear_bits(HasaRow row)
{
    uint64_t *words = hasa_words(row), keep = ~hasa_bit(row);
    for (size_t i = 0, count = row.chunk->stride; i < count; i++)
        words[i] &= keep;
}

/* Its bits are clear. */
static inline void hasa_free_row(HasaRow row)
{
    HasaChunk *chunk = row.chunk;
    *hasa_tag(row) = 0;
    hasa_set_add(&chunk->free_rows, row.number);
    chunk->table->room++;
    if (chunk->ordinal < chunk->table->first_open)
        chunk->table->first_open = chunk->ordinal;
}

/* A row for an entity that already has an index, and the way to give it back. */
HasaRow hasa_borrow_row(HasaWorld *world, HasaTable *table);
void hasa_return_row(HasaRow row);

HasaRow hasa_take_spare(HasaWorld *world);
void hasa_free_away(HasaWorld *world, HasaRow row);

/* Gives the handle for a new entity in a row that was just taken. */
static inline HasaEntity hasa_take_index(HasaWorld *world, HasaRow row)
{
    HasaRow home = HASA_UNLIKELY(row.chunk->indices[row.number] & HASA_TAKEN) ? hasa_take_spare(world) : row;
    uint64_t generation = home.chunk->indices[home.number];
    home.chunk->indices[home.number] = HASA_TAKEN | hasa_location(row);
    return (HasaEntity){generation << HASA_INDEX_BITS | hasa_location(home)};
}

static inline uint32_t hasa_generation(uint64_t tag)
{
    return (uint32_t)((tag & HASA_HANDLE_MASK) >> HASA_INDEX_BITS);
}

/* Frees the row and index of an entity whose bits are clear. One that has had the last generation keeps both for good,
 * tagged with its bare handle, so that no handle ever comes back. */
static inline void hasa_free_cleared_entity(HasaWorld *world, HasaRow row)
{
    uint64_t tag = *hasa_tag(row);
    if (HASA_UNLIKELY(hasa_index(tag) != hasa_location(row) || hasa_generation(tag) == HASA_LAST_GENERATION)) {
        hasa_free_away(world, row);
        return;
    }
    row.chunk->indices[row.number] = hasa_generation(tag) + 1;
    hasa_free_row(row);
}

static inline void hasa_free_entity(HasaWorld *world, HasaRow row)
{
    hasa_clear_bits(row);
    hasa_free_cleared_entity(world, row);
}

#endif
