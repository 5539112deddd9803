/* For generated code and the runtime only: how a world lies in memory, so that accessors and loops can inline.
 *
 * Each entity type has a table, which grows by chunks whose rows never move. A chunk has a column for each part, and
 * bitmaps over its rows.
 *
 * A handle is an index and a generation. The world has one entry for each index, which holds the generation and the
 * location of the entity's row, and each row names the index that owns it. That is the one way to find an entity.
 *
 * A new entity takes the lowest free index, and the lowest free row of its table. So the handles and order that a world
 * will give follow from three facts: each entity's handle, its row's number in its table, and the generation of each
 * free index. How many chunks there are, and in what order they were made, never shows. */
#ifndef HASA_STORAGE_H
#define HASA_STORAGE_H

#include "hasa_compiler.h"
#include "hasa_tables.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A chunk has less than a page of rows, or whole pages. */
enum { HASA_WORD_ROWS = 64, HASA_PAGE_ROWS = 256, HASA_CHUNK_ROWS = 15 * HASA_PAGE_ROWS };

/* A handle is its generation, then its index. Index 0 is never given out. */
enum { HASA_INDEX_BITS = 28, HASA_GENERATION_BITS = 24 };
#define HASA_INDEX_MASK ((UINT64_C(1) << HASA_INDEX_BITS) - 1)
#define HASA_HANDLE_MASK ((UINT64_C(1) << (HASA_INDEX_BITS + HASA_GENERATION_BITS)) - 1)
#define HASA_LAST_GENERATION ((UINT32_C(1) << HASA_GENERATION_BITS) - 1)

/* An entry is, from its lowest bit: a location, the generation, five flags, the position of the state in its type's
 * list, and one more flag. The generation lies where a handle has it. A location is a chunk's number, then the number
 * of a row in it. A free index has the generation that its next entity will have. */
typedef uint64_t HasaIndexEntry;
enum { HASA_CHUNK_BITS = 16, HASA_GENERATION_SHIFT = HASA_INDEX_BITS, HASA_STATE_SHIFT = 57 };
#define HASA_LOCATION_MASK ((UINT64_C(1) << 28) - 1)
#define HASA_GENERATION_MASK ((uint64_t)HASA_LAST_GENERATION << HASA_GENERATION_SHIFT)
#define HASA_ENTRY_QUEUED (UINT64_C(1) << 52)   /* the index waits to settle */
#define HASA_ENTRY_DOOMED (UINT64_C(1) << 53)   /* the entity is destroyed, and still has its row */
#define HASA_ENTRY_TIED (UINT64_C(1) << 54)     /* an add-on keeps something for it, and must hear of its end */
#define HASA_ENTRY_MORPHING (UINT64_C(1) << 55) /* a morph waits, whose row takes the changes made meanwhile */
#define HASA_ENTRY_RESTART (UINT64_C(1) << 56)  /* the parts that depend on its state must leave and come back */
#define HASA_ENTRY_STALE (UINT64_C(1) << 63)    /* no living entity has the index */
#define HASA_STATE_MASK (UINT64_C(63) << HASA_STATE_SHIFT)

/* Each 64 rows have a run of bitmap words: these, and then an `active` word for each part. */
enum {
    HASA_WORD_FREE,    /* the row can be taken */
    HASA_WORD_HOLLOW,  /* none of its parts is created yet, or none is left */
    HASA_WORD_TOUCHED, /* a parallel method has changed it */
    HASA_WORD_LISTED,  /* loops visit it; in a settled world these are exactly the living */
    HASA_WORD_ASLEEP,  /* only the loops over entities visit it */
    HASA_WORD_ACTIVE
};

HASA_ALWAYS_INLINE size_t hasa_stride(size_t part_count)
{
    return HASA_WORD_ACTIVE + part_count;
}

typedef struct HasaTable HasaTable;
typedef struct HasaBank HasaBank;
typedef struct HasaAddonState HasaAddonState;
typedef struct HasaFrame HasaFrame;

/* One part's values in one chunk. */
typedef struct HasaColumn {
    unsigned char *cells;
    HasaTrait *occupants; /* a slot's: the component that each row holds, or 0. NULL for any other part. */
    const void *props;    /* those of the component that the part starts with */
    uint32_t size;        /* of a cell; a slot's holds any component that it accepts */
    HasaPart name;
    HasaTrait component; /* 0 for a slot */
} HasaColumn;

/* The parts of one table that are, or as slots could be, one trait. */
typedef struct HasaGroup {
    HasaTrait trait;
    uint16_t count;
    const uint8_t *parts; /* their positions, in order */
    HasaTable *table;
    struct HasaGroup *next; /* this trait's group in a later type */
} HasaGroup;

/* A table has one of these for each trait. The first three are a part's position plus one, or 0. */
typedef struct HasaFinder {
    uint8_t fixed;  /* the group's first part, if that is no slot */
    uint8_t sole;   /* the group's only part */
    uint8_t swaps;  /* the group's first part, if that is a slot which takes the trait by a plain copy */
    uint16_t group; /* its position among the table's groups, of which the first is empty */
} HasaFinder;

/* The world repeats the cells of some components where an accessor finds them without the chunk: in the shortcut at
 * the component's number modulo their count. Both arrays are by chunk number. */
enum { HASA_SHORTCUTS = 16 };
typedef struct HasaShortcut {
    unsigned char **cells;
    HasaTrait *components; /* each is held, with no heir, by the first part that can; or is 0 */
} HasaShortcut;

/* Its columns follow it in memory. It stays where it is until the world is freed. */
typedef struct HasaChunk {
    const HasaFinder *finder; /* by trait */
    uint64_t *words;
    void *part_masks;      /* see hasa_lifecycle.h */
    const HasaBank *banks; /* the table's */
    HasaTable *table;
    unsigned char *commons;
    const void *props;
    uint32_t stride; /* bitmap words for each 64 rows */
    uint32_t bank_count;

    uint32_t *owners;        /* each row's index */
    unsigned char *disabled; /* a bit for each part, in whole bytes for each row */
    uint16_t *grants;        /* of each condition, for each row */
    const HasaGroup *groups; /* the table's */
    uint64_t open;           /* bit n: run n of the bitmaps has a free row */
    uint32_t capacity;
    uint32_t first;      /* the number in its table of row 0 */
    uint16_t number;     /* among the world's chunks */
    uint16_t ordinal;    /* among the table's */
    unsigned char *rows; /* all that it keeps by row; NULL while a compaction has given that back */
    void *allocation;    /* that `rows` lies in */
    uintptr_t linked_at; /* what `rows` was when the links in them were set */
} HasaChunk;

typedef struct HasaRow {
    HasaChunk *chunk; /* NULL for no row */
    size_t number;
} HasaRow;

/* An entity whose `deactivate` or `destroy` hooks are running. These lie on the C stack. */
typedef struct HasaDeparture {
    uint32_t index;
    const struct HasaDeparture *outer;
} HasaDeparture;

/* Where a world keeps each add-on's state. Add-ons hear of things in this order. */
typedef enum HasaAddonSlot {
    HASA_ADDON_CONTENT,
    HASA_ADDON_CONTAINERS,
    HASA_ADDON_SHARED,
    HASA_ADDON_SCENES,
    HASA_ADDON_FAMILY,
    HASA_ADDON_CHILDREN,
    HASA_ADDON_RELATIONS,
    HASA_ADDON_BIRTH,
    HASA_ADDON_EVENTS,
    HASA_ADDON_ROLLBACK,
    HASA_ADDON_FILES,
    HASA_ADDON_TUNING,
    HASA_ADDON_TRACE,
    HASA_ADDON_TREES,
    HASA_ADDON_COUNT
} HasaAddonSlot;

/* The first member of every world; the rest is the runtime's alone. */
typedef struct HasaWorldHead {
    HasaIndexEntry *entries; /* by index; making an entity can move them */
    size_t entry_count;
    HasaChunk **chunks; /* by number */
    uint32_t depth;     /* methods, hooks and defer scopes under way */
    uint32_t factories; /* under way */
    bool unsettled;
    uint64_t changes; /* goes up when what a loop has read of bitmaps, states, slots or addresses may be out of date */
    const HasaDeparture *departure;
    const HasaFrame *caller; /* in the frame of the function that called the method or hook under way */
    const HasaSchema *schema;
    void *globals;
    HasaEntity visited;                       /* the entity that a parallel method is running on */
    uintptr_t container_key;                  /* see hasa_values.h */
    HasaAddonState *addons[HASA_ADDON_COUNT]; /* NULL until one is started */
    HasaShortcut shortcuts[HASA_SHORTCUTS];
} HasaWorldHead;

HASA_ALWAYS_INLINE const HasaWorldHead *hasa_head(const HasaWorld *world)
{
    return (const HasaWorldHead *)(const void *)world;
}

HASA_ALWAYS_INLINE HasaWorldHead *hasa_edit_head(HasaWorld *world)
{
    return (HasaWorldHead *)(void *)world;
}

HasaResult hasa_settle(HasaWorld *world);

/* Between these two, changes wait. */
HASA_ALWAYS_INLINE void hasa_enter(HasaWorld *world)
{
    hasa_edit_head(world)->depth++;
}

HASA_ALWAYS_INLINE HasaResult hasa_leave(HasaWorld *world)
{
    HasaWorldHead *head = hasa_edit_head(world);
    return --head->depth == 0 && HASA_UNLIKELY(head->unsettled) ? hasa_settle(world) : HASA_OK;
}

/* An exception or longjmp that leaves a method or hook leaves the world in the middle of a call. To name that cause,
 * the function that calls one notes where its frame is, between these two: const HasaFrame *outer =
 * HASA_CALL_OUT(world); ... hasa_call_returned(world, outer); Where the compiler sees that a method does not look at
 * the world, it drops both. */
#define HASA_CALL_OUT(world) hasa_note_caller(world, (const HasaFrame *)hasa_frame_mark())

HASA_ALWAYS_INLINE const HasaFrame *hasa_note_caller(HasaWorld *world, const HasaFrame *caller)
{
    const HasaFrame *outer = hasa_head(world)->caller;
    hasa_edit_head(world)->caller = caller;
    return outer;
}

HASA_ALWAYS_INLINE void hasa_call_returned(HasaWorld *world, const HasaFrame *outer)
{
    hasa_edit_head(world)->caller = outer;
}

/* Whether the stack is now above the caller of a method or hook that never returned. One that is far above it may be
 * another thread's or a coroutine's, and does not count. */
HASA_ALWAYS_INLINE bool hasa_was_crossed(const HasaWorld *world)
{
    enum { SAME_STACK_BYTES = 8192 };
    return hasa_stack_pointer() - (uintptr_t)hasa_head(world)->caller - 1 < SAME_STACK_BYTES;
}

/* Reports that, as a failure of `call`, and has every later change refused. */
HASA_COLD HasaResult hasa_fail_crossed(HasaWorld *world, const char *call);

/* Rows. A part is named by its position in its type. */

HASA_ALWAYS_INLINE const HasaColumn *hasa_column(const HasaChunk *chunk, size_t part)
{
    return (const HasaColumn *)(const void *)(chunk + 1) + part;
}

HASA_ALWAYS_INLINE void *hasa_cell(HasaRow row, size_t part)
{
    const HasaColumn *column = hasa_column(row.chunk, part);
    return column->cells + row.number * column->size;
}

HASA_ALWAYS_INLINE void *hasa_row_common(HasaRow row, size_t size)
{
    return row.chunk->commons + row.number * size;
}

/* 0 for an empty slot. */
HASA_ALWAYS_INLINE HasaTrait hasa_component_of(HasaRow row, size_t part)
{
    const HasaColumn *column = hasa_column(row.chunk, part);
    return column->component ? column->component : column->occupants[row.number];
}

HASA_ALWAYS_INLINE uint64_t *hasa_words(HasaRow row)
{
    return row.chunk->words + row.number / HASA_WORD_ROWS * row.chunk->stride;
}

HASA_ALWAYS_INLINE uint64_t hasa_bit(HasaRow row)
{
    return UINT64_C(1) << row.number % HASA_WORD_ROWS;
}

/* The rows in which `_all` calls and component loops reach a part. */
HASA_ALWAYS_INLINE uint64_t hasa_running(const uint64_t *words, size_t part)
{
    return words[HASA_WORD_LISTED] & ~words[HASA_WORD_ASLEEP] & words[HASA_WORD_ACTIVE + part];
}

/* An empty group if no part can be the trait. */
HASA_ALWAYS_INLINE const HasaGroup *hasa_find_group(const HasaChunk *chunk, HasaTrait trait)
{
    return &chunk->groups[chunk->finder[trait].group];
}

/* Entries */

HASA_ALWAYS_INLINE uint32_t hasa_index(HasaEntity entity)
{
    return (uint32_t)(entity.bits & HASA_INDEX_MASK);
}

HASA_ALWAYS_INLINE uint32_t hasa_generation(HasaIndexEntry entry)
{
    return (uint32_t)(entry >> HASA_GENERATION_SHIFT) & HASA_LAST_GENERATION;
}

HASA_ALWAYS_INLINE uint32_t hasa_state_position(HasaIndexEntry entry)
{
    return (uint32_t)(entry >> HASA_STATE_SHIFT) & 63;
}

HASA_ALWAYS_INLINE size_t hasa_number_in_chunk(uint64_t location)
{
    return (size_t)((location & HASA_LOCATION_MASK) >> HASA_CHUNK_BITS);
}

HASA_ALWAYS_INLINE HasaEntity hasa_handle(HasaIndexEntry entry, uint32_t index)
{
    HasaEntity entity = {(entry & HASA_GENERATION_MASK) | index};
    return entity;
}

/* The handle of the living or doomed entity that has an index; null for index 0. */
HASA_ALWAYS_INLINE HasaEntity hasa_entity_at(const HasaWorld *world, uint32_t index)
{
    return hasa_handle(hasa_head(world)->entries[index], index);
}

HASA_ALWAYS_INLINE HasaEntity hasa_row_entity(const HasaWorld *world, HasaRow row)
{
    return hasa_entity_at(world, row.chunk->owners[row.number]);
}

/* Takes a location, or the entry of an entity that is living or doomed. */
HASA_ALWAYS_INLINE HasaRow hasa_row_at(const HasaWorld *world, uint64_t location)
{
    HasaRow row = {hasa_head(world)->chunks[(uint16_t)location], hasa_number_in_chunk(location)};
    HASA_ASSUME(row.chunk);
    return row;
}

/* Gives the entry of a living entity. Any 64 bits are safe as a handle: those above its generation put its index out of
 * range. */
HASA_ALWAYS_INLINE bool hasa_living_entry(const HasaWorld *world, HasaEntity entity, HasaIndexEntry *entry)
{
    const HasaIndexEntry *entries = hasa_head(world)->entries;
    const uint64_t index = entity.bits & ~HASA_GENERATION_MASK;
    if (HASA_UNLIKELY(index >= hasa_head(world)->entry_count))
        return false;
    *entry = entries[index];
    return HASA_LIKELY(!((*entry ^ entity.bits) & (HASA_GENERATION_MASK | HASA_ENTRY_STALE)));
}

/* No row unless the entity is living. */
HASA_ALWAYS_INLINE HasaRow hasa_find_living(const HasaWorld *world, HasaEntity entity)
{
    HasaIndexEntry entry;
    HasaRow nowhere = {NULL, 0};
    return hasa_living_entry(world, entity, &entry) ? hasa_row_at(world, entry) : nowhere;
}

#ifdef __cplusplus
}
#endif

#endif
