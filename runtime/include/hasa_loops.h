/* For generated code and the runtime only: iterators, spans and the loop over families.
 *
 * The runtime hands an iterator a run of rows, which it steps through inline until the run ends or the world changes.
 * Only a copy of the cursor ever reaches the runtime, so the compiler can keep the iterator in registers. The steps
 * are macros because an unoptimised game pays for every call. */
#ifndef HASA_LOOPS_H
#define HASA_LOOPS_H

#include "hasa_storage.h"
#include "hasa_trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For the few generated functions that run once for each entity. gcc can optimise them in a game that is not. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE__) && !defined(HASA_NO_EXTENSIONS)
#define HASA_HOT static inline __attribute__((optimize("O2")))
#else
#define HASA_HOT HASA_ALWAYS_INLINE
#endif

typedef struct HasaCursor {
    size_t row;       /* the current one, in `chunk` */
    size_t end;       /* the run goes on through the rows before this one... */
    uint64_t bits;    /* ...or through these rows of the current word... */
    uint64_t changes; /* ...while the world's count stays at this */
    const HasaWorldHead *head;
    const HasaChunk *chunk;   /* NULL before the first run */
    const HasaColumn *column; /* the current part, in a loop over a component */
    uint64_t parts;           /* that part's position in its group; in a query, the parts that it tests */
    uint32_t epoch;           /* not the world's once the loop has ended */
} HasaCursor;

typedef struct HasaQuery {
    const HasaTrait *traits; /* those of `all`, `any`, `optional` and `none`, in that order */
    const HasaState *states;
    uint16_t all_count, any_count, optional_count, none_count, state_count;
} HasaQuery;

/* The part that stands for one of a query's traits throughout a run. */
typedef struct HasaMatch {
    const HasaColumn *column;
    uint64_t present; /* bit n: it does so in the run's row n of each word. Without a column it is 0. */
} HasaMatch;

/* What an iterator keeps at hand of a column, so that a step loads nothing. */
typedef struct HasaStrip {
    unsigned char *cells;
    size_t size;
    HasaMatch match;
} HasaStrip;

HASA_ALWAYS_INLINE HasaStrip hasa_strip(const HasaColumn *column)
{
    HasaStrip strip = {column->cells, column->size, {column, UINT64_MAX}};
    return strip;
}

HASA_ALWAYS_INLINE HasaStrip hasa_optional_strip(HasaMatch match)
{
    HasaStrip strip = {match.column ? match.column->cells : NULL, match.column ? match.column->size : 0, match};
    return strip;
}

HASA_PURE uint32_t hasa_loop_epoch(const HasaWorld *world);

/* For a cursor that is all zero. Inline, so that a compiler or an analyser sees that the first step seeks. */
HASA_ALWAYS_INLINE void hasa_start_cursor(HasaCursor *cursor, const HasaWorld *world)
{
    cursor->head = hasa_head(world);
    cursor->changes = cursor->head->changes;
    cursor->epoch = hasa_loop_epoch(world);
}

/* Each finds the next run, which starts no earlier than `row`. Type 0 is every type. `matches` gets an item for each
 * trait but those of `none`. */
bool hasa_find_entities(HasaCursor *cursor, HasaType type);
bool hasa_find_parts(HasaCursor *cursor, HasaTrait component);
bool hasa_find_matches(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches);

/* Member by member, and without `head`: a copy of the whole makes gcc keep pairs of them in vector registers. */
HASA_ALWAYS_INLINE bool hasa_resume(HasaCursor *cursor, const HasaCursor *copy, bool found)
{
    cursor->row = copy->row;
    cursor->end = copy->end;
    cursor->bits = copy->bits;
    cursor->changes = copy->changes;
    cursor->chunk = copy->chunk;
    cursor->column = copy->column;
    cursor->parts = copy->parts;
    cursor->epoch = copy->epoch;
    return found;
}

HASA_ALWAYS_INLINE bool hasa_seek_entities(HasaCursor *cursor, HasaType type)
{
    HasaCursor copy = *cursor;
    return hasa_resume(cursor, &copy, hasa_find_entities(&copy, type));
}

HASA_ALWAYS_INLINE bool hasa_seek_parts(HasaCursor *cursor, HasaTrait component)
{
    HasaCursor copy = *cursor;
    return hasa_resume(cursor, &copy, hasa_find_parts(&copy, component));
}

HASA_ALWAYS_INLINE bool hasa_seek_matches(HasaCursor *cursor, const HasaQuery *query, HasaMatch *matches)
{
    HasaCursor copy = *cursor;
    return hasa_resume(cursor, &copy, hasa_find_matches(&copy, query, matches));
}

#ifdef __OPTIMIZE__
#define HASA_SELDOM(test) HASA_UNLIKELY(test)
#else
#define HASA_SELDOM(test) (test) /* here a hint would cost instructions */
#endif

/* Goes to the run's next row, or gives true. `row` is then one past the last that was visited. */
#define HASA_MUST_SEEK(cursor)                                                                                   \
    ((HASA_SELDOM(++(cursor).row >= (cursor).end) || HASA_SELDOM((cursor).changes != (cursor).head->changes)) && \
     (HASA_SELDOM((cursor).changes != (cursor).head->changes) || HASA_SELDOM(!(cursor).bits) ||                  \
      ((cursor).row = ((cursor).row & ~(size_t)63) + hasa_lowest_bit((cursor).bits),                             \
       (cursor).bits &= (cursor).bits - 1, false)))

/* What the current row holds. HASA_CELL is for a strip or column whose cells are known to be of this very type, and
 * HASA_ANY_CELL for one that may hold an heir, a tag or a slot. */
#define HASA_ENTITY_BITS(cursor)                                                             \
    (((cursor).head->entries[(cursor).chunk->owners[(cursor).row]] & HASA_GENERATION_MASK) | \
     (cursor).chunk->owners[(cursor).row])
#define HASA_CELL(Type, cursor, strip) ((Type *)(void *)(strip).cells + (cursor).row)
#define HASA_ANY_CELL(Type, cursor, strip) ((Type *)(void *)((strip).cells + (cursor).row * (strip).size))
#define HASA_PROPS(Type, cursor, column)                  \
    ((const Type *)((column)->component ? (column)->props \
                                        : hasa_slot_props((cursor).head, (cursor).chunk, column, (cursor).row)))
#define HASA_IS_PRESENT(cursor, strip) ((strip).match.present >> (cursor).row % HASA_WORD_ROWS & 1)

HASA_PURE const void *hasa_slot_props(const HasaWorldHead *head, const HasaChunk *chunk, const HasaColumn *slot,
                                      size_t row);

/* A call over many entities. Between these two, changes wait; around them, the world's trace hears of the call. */

typedef struct HasaSweep {
    HasaWorld *world;
    const char *name;
    HasaTrace trace; /* only `end` and `user` */
    const HasaFrame *outer;
} HasaSweep;

/* For the function that holds the loop. It gives false, and has reported why, if a longjmp has broken the world. */
#define HASA_BEGIN_SWEEP(sweep, world, name) hasa_begin_sweep(sweep, world, name, hasa_frame_mark())

bool hasa_begin_sweep(HasaSweep *sweep, HasaWorld *world, const char *name, uintptr_t frame_mark);
HasaResult hasa_end_sweep(const HasaSweep *sweep);

/* Spans */

/* Calls the user's function for the `count` rows that start at the cursor's. */
typedef void HasaSpanSender(const HasaCursor *cursor, const HasaMatch *matches, size_t count, const void *receiver);

/* `matches` has room for the traits of `all`. */
HasaResult hasa_run_spans(HasaWorld *world, const char *name, const HasaQuery *query, HasaMatch *matches,
                          HasaSpanSender *send, const void *receiver);

/* Families */

typedef struct HasaTreeEdge {
    void *child; /* the common fields of each */
    const void *parent;
} HasaTreeEdge;

/* Every entity that has a parent, each after that parent. */
typedef struct HasaTreeList {
    HasaTreeEdge *edges;
    HasaEntity *children; /* in the same allocation */
    size_t count, capacity;
    uint64_t version; /* of the families that it lists, or 0 */
} HasaTreeList;

typedef struct HasaTreeWalk {
    HasaSweep sweep;
    HasaTreeList list;
    uint64_t changes; /* while the world's count is at this, all in the list are living */
} HasaTreeWalk;

/* Only a walk that began with HASA_OK is ended. */
HasaResult hasa_begin_tree_walk(HasaTreeWalk *walk, HasaWorld *world, const char *name, uintptr_t frame_mark);
HasaResult hasa_end_tree_walk(HasaTreeWalk *walk);

HASA_ALWAYS_INLINE bool hasa_still_lives(const HasaWorld *world, uint64_t changes, const HasaEntity *entity)
{
    HasaIndexEntry entry;
    return HASA_LIKELY(changes == hasa_head(world)->changes) || hasa_living_entry(world, *entity, &entry);
}

#ifdef __cplusplus
}
#endif

#endif
