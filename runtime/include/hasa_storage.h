/* For generated code and the runtime only: how a world lies in memory, so that accessors and loops can inline.
 *
 * Each entity type has a table, which grows by chunks whose rows never move. A chunk has one column per part, and
 * bitmaps over its rows. All rows of a world are numbered, in pages of 256; such a number is a location.
 *
 * A handle holds an index and a generation. Indices are numbered as locations are, and a new entity takes the index of
 * its row if that is free. Most entities are therefore "at home": the handle gives their address, and one comparison
 * checks it. Those that have morphed or been compacted are found through their index. */
#ifndef HASA_STORAGE_H
#define HASA_STORAGE_H

#include "hasa_compiler.h"
#include "hasa_tables.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HASA_WORD_ROWS = 64, HASA_PAGE_ROWS = 256, HASA_CHUNK_ROWS = 32000 };

/* A row's tag is its entity's handle, then flags, then the position of its state. A free row's is 0. */
enum { HASA_INDEX_BITS = 28, HASA_GENERATION_BITS = 24, HASA_STATE_SHIFT = 58 };
#define HASA_INDEX_MASK ((UINT64_C(1) << HASA_INDEX_BITS) - 1)
#define HASA_HANDLE_MASK ((UINT64_C(1) << (HASA_INDEX_BITS + HASA_GENERATION_BITS)) - 1)
#define HASA_TAG_LIVE (UINT64_C(1) << 52)
#define HASA_TAG_DOOMED (HASA_TAG_LIVE << 1) /* destroyed, and not yet torn down */
#define HASA_TAG_QUEUED (HASA_TAG_LIVE << 2) /* it waits to settle */
#define HASA_TAG_QUEUED_OR_DOOMED (HASA_TAG_QUEUED | HASA_TAG_DOOMED)

/* Each 64 rows have a run of bitmap words: these, then an `active`, a `leaving` and a `disabled` word per part, each
 * kind together. A part that has been activated is active or, once it no longer should be, leaving. */
enum {
    HASA_WORD_LISTED,  /* loops visit it */
    HASA_WORD_ASLEEP,  /* ...but only those over entities */
    HASA_WORD_TOUCHED, /* a parallel method has changed it */
    HASA_WORD_ACTIVE
};

static inline size_t hasa_stride(size_t part_count)
{
    return HASA_WORD_ACTIVE + 3 * part_count;
}

typedef struct HasaTable HasaTable;
typedef struct HasaKin HasaKin;

/* In a chunk, a column starts at `offset` times the chunk's capacity. */
typedef struct HasaColumn {
    uint32_t offset;
    uint32_t size;
} HasaColumn;

/* A part of a table, with its place in the chunks. */
typedef struct HasaMember {
    HasaColumn column;
    uint32_t occupants;  /* a slot's: the offset of the column that says which component each row holds */
    HasaTrait component; /* 0 for a slot */
    HasaPart name;
    uint64_t inactive_in;
    uint64_t tested; /* the conditions that it depends on... */
    uint64_t when;   /* ...and those of them that must hold */

} HasaMember;

/* The parts of one table that are, or as slots could be, one trait. */
typedef struct HasaGroup {
    HasaTrait trait;
    HasaTrait fixed; /* `trait` again if the first of them is no slot, else 0 */
    HasaTrait swaps; /* `trait` again if the first is a slot that takes it, and a plug there has only to copy */
    uint16_t count;
    HasaColumn column; /* the first one's */
    const uint8_t *parts;
    HasaTable *table;
    struct HasaGroup *next; /* this trait's group in a later type */
} HasaGroup;

/* A set of rows that finds its lowest in three steps. */
typedef struct HasaRowSet {
    uint64_t *words;
    uint64_t top;        /* bit n: summary[n] is not 0 */
    uint64_t summary[8]; /* bit n: words[n] is not 0 */
} HasaRowSet;

typedef struct HasaChunk {
    uint32_t first; /* the location of row 0 */
    uint32_t capacity;
    uint32_t stride;      /* bitmap words per 64 rows */
    uint32_t finder_mask; /* this and `finder` repeat the table's */
    HasaGroup *const *finder;
    uint64_t *tags;
    unsigned char *columns; /* NULL while compaction has given them back */
    uint64_t *words;
    const HasaMember *members;
    HasaTable *table;

    const void *props;
    uint32_t *indices; /* per index: HASA_TAKEN and its entity's location, or its next generation */
    HasaKin *kin;      /* per index; NULL until the world has a parent */
    uint32_t number;   /* among the world's chunks */
    uint32_t ordinal;  /* among the table's */
    void *allocation;  /* that `columns` lies in */
    HasaRowSet free_rows;
    HasaRowSet spare_indices; /* free, though their rows are not */
} HasaChunk;

typedef struct HasaRow {
    HasaChunk *chunk; /* NULL for no row */
    size_t number;
} HasaRow;

/* An entity whose `deactivate` or `destroy` hooks are running. These lie on the C stack. */
typedef struct HasaDeparture {
    HasaEntity entity;
    const struct HasaDeparture *outer;
} HasaDeparture;

/* The first member of every world; the rest is the runtime's alone. */
typedef struct HasaWorldHead {
    HasaChunk **pages;
    uint32_t page_count;
    uint32_t depth;   /* methods, hooks and defer scopes under way */
    uint64_t changes; /* goes up when what a loop has read of the bitmaps may be out of date */
    bool unsettled;
    const HasaDeparture *departure;
    HasaEntity visited; /* the entity that a parallel method is running on */
    const HasaSchema *schema;
    void *globals;
} HasaWorldHead;

static inline const HasaWorldHead *hasa_head(const HasaWorld *world)
{
    return (const HasaWorldHead *)(const void *)world;
}

static inline HasaWorldHead *hasa_edit_head(HasaWorld *world)
{
    return (HasaWorldHead *)(void *)world;
}

HasaResult hasa_settle(HasaWorld *world);

/* Between these two, changes wait. */
static inline void hasa_enter(HasaWorld *world)
{
    hasa_edit_head(world)->depth++;
}

static inline HasaResult hasa_leave(HasaWorld *world)
{
    HasaWorldHead *head = hasa_edit_head(world);
    return --head->depth == 0 && HASA_UNLIKELY(head->unsettled) ? hasa_settle(world) : HASA_OK;
}

static inline void hasa_begin_departure(HasaWorld *world, HasaDeparture *departure, HasaEntity entity)
{
    departure->entity = entity;
    departure->outer = hasa_head(world)->departure;
    hasa_edit_head(world)->departure = departure;
}

static inline void hasa_end_departure(HasaWorld *world, const HasaDeparture *departure)
{
    hasa_edit_head(world)->departure = departure->outer;
}

static inline void *hasa_cell(HasaRow row, HasaColumn column)
{
    return row.chunk->columns + (size_t)column.offset * row.chunk->capacity + row.number * column.size;
}

/* The common fields are the first column. */
static inline void *hasa_row_common(HasaRow row, size_t size)
{
    return row.chunk->columns + row.number * size;
}

/* Which component a slot holds. */
static inline HasaTrait *hasa_occupant(HasaRow row, const HasaMember *slot)
{
    HasaColumn column = {slot->occupants, sizeof(HasaTrait)};
    return (HasaTrait *)hasa_cell(row, column);
}

/* 0 for an empty slot. */
static inline HasaTrait hasa_component_of(HasaRow row, const HasaMember *member)
{
    return member->component ? member->component : *hasa_occupant(row, member);
}

static inline uint64_t *hasa_words(HasaRow row)
{
    return row.chunk->words + row.number / HASA_WORD_ROWS * row.chunk->stride;
}

static inline uint64_t hasa_bit(HasaRow row)
{
    return UINT64_C(1) << row.number % HASA_WORD_ROWS;
}

/* The rows in which `_all` calls and component loops reach a part. */
static inline uint64_t hasa_running(const uint64_t *words, size_t part)
{
    return words[HASA_WORD_LISTED] & ~words[HASA_WORD_ASLEEP] & words[HASA_WORD_ACTIVE + part];
}

static inline HasaEntity hasa_handle(uint64_t tag)
{
    HasaEntity entity = {tag & HASA_HANDLE_MASK};
    return entity;
}

static inline bool hasa_tag_matches(uint64_t tag, HasaEntity entity)
{
    return (tag & (HASA_HANDLE_MASK | HASA_TAG_LIVE)) == (entity.bits | HASA_TAG_LIVE);
}

/* Finds a living entity if it is at home. */
HASA_ALWAYS_INLINE bool hasa_find_at_home(const HasaWorld *world, HasaEntity entity, HasaRow *row)
{
    uint32_t index = (uint32_t)(entity.bits & HASA_INDEX_MASK);
    if (HASA_UNLIKELY(index / HASA_PAGE_ROWS >= hasa_head(world)->page_count))
        return false;
    row->chunk = hasa_head(world)->pages[index / HASA_PAGE_ROWS];
    row->number = index - row->chunk->first;
    return HASA_LIKELY(row->number < row->chunk->capacity) &&
           HASA_LIKELY(hasa_tag_matches(row->chunk->tags[row->number], entity));
}

/* The group in the finder's first place for a trait, which may be another trait's. */
static inline const HasaGroup *hasa_likely_group(const HasaChunk *chunk, HasaTrait trait)
{
    return chunk->finder[trait & chunk->finder_mask];
}

/* A finder is a hash table with a group of no parts in its empty places. Gives the trait's place, or an empty one. */
static inline uint32_t hasa_finder_place(HasaGroup *const *finder, uint32_t mask, HasaTrait trait)
{
    for (uint32_t at = trait;; at++) {
        const HasaGroup *group = finder[at & mask];
        if (HASA_LIKELY(group->trait == trait) || group->trait == 0)
            return at & mask;
    }
}

static inline const HasaGroup *hasa_find_group(const HasaChunk *chunk, HasaTrait trait)
{
    return chunk->finder[hasa_finder_place(chunk->finder, chunk->finder_mask, trait)];
}

#ifdef __cplusplus
}
#endif

#endif
