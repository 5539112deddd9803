/* For generated code and the runtime only: how methods are called, on one entity and by `_all`. */
#ifndef HASA_PASSES_H
#define HASA_PASSES_H

#include "hasa_loops.h"
#include "hasa_relations.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Calls on one entity */

/* A part that may implement an interface: a slot's component need not. */
typedef struct HasaCall {
    HasaSelf self;
    void *address;
    HasaTrait component;
    HasaRow row;
    const uint8_t *next, *end; /* the parts that are still to come */
    const HasaFrame *outer;
} HasaCall;

/* Calls a method, if the part's component has it. */
typedef void HasaSender(const HasaCall *call, const void *arguments);

/* Around the methods of one call. */
#define HASA_CALL_ENTER(call) (hasa_enter((call).self.world), (call).outer = HASA_CALL_OUT((call).self.world))
#define HASA_CALL_LEAVE(call) (hasa_call_returned((call).self.world, (call).outer), hasa_leave((call).self.world))

HASA_ALWAYS_INLINE void hasa_call_entity(HasaCall *call, HasaWorld *world, HasaEntity entity, HasaRow row,
                                         size_t common_size)
{
    call->row = row;
    call->self.world = world;
    call->self.entity = entity;
    call->self.common = hasa_row_common(row, common_size);
    call->self.props = row.chunk->props;
}

HASA_ALWAYS_INLINE void hasa_call_part(HasaCall *call, size_t part)
{
    const HasaColumn *column = hasa_column(call->row.chunk, part);
    call->self.part = column->name;
    call->self.part_props = column->props;
    call->self.component = column->component;
    call->address = hasa_cell(call->row, part);
    call->component = hasa_component_of(call->row, part);
}

HASA_ALWAYS_INLINE bool hasa_has_bit(uint64_t word, size_t row)
{
    return word >> row % HASA_WORD_ROWS & 1;
}

/* The common case: the entity is living, only one of its parts could take the call, and that one is active. */
HASA_ALWAYS_INLINE bool hasa_call_sole(HasaCall *call, HasaWorld *world, HasaEntity entity, HasaTrait trait,
                                       size_t common_size)
{
    HasaRow row = hasa_find_living(world, entity);
    size_t sole = row.chunk ? row.chunk->finder[trait].sole : 0;
    if (HASA_UNLIKELY(!sole || !hasa_has_bit(hasa_words(row)[HASA_WORD_ACTIVE + sole - 1], row.number)))
        return false;
    hasa_call_entity(call, world, entity, row, common_size);
    hasa_call_part(call, sole - 1);
    return true;
}

/* Gives false unless the entity is living. */
HASA_ALWAYS_INLINE bool hasa_call_begin(HasaCall *call, HasaWorld *world, HasaEntity entity, HasaTrait trait,
                                        size_t common_size)
{
    HasaRow row = hasa_find_living(world, entity);
    if (HASA_UNLIKELY(!row.chunk))
        return false;
    const HasaGroup *group = hasa_find_group(row.chunk, trait);
    hasa_call_entity(call, world, entity, row, common_size);
    call->next = group->parts;
    call->end = group->count ? group->parts + group->count : group->parts;
    return true;
}

enum { HASA_ANY_PART = UINT16_MAX + 1 };

/* Goes on to the next active part. `only` is a HasaPart, or HASA_ANY_PART. */
HASA_ALWAYS_INLINE bool hasa_call_next(HasaCall *call, uint32_t only)
{
    HasaRow row = call->row;
    while (call->next != call->end) {
        size_t part = *call->next++;
        if (hasa_has_bit(hasa_words(row)[HASA_WORD_ACTIVE + part], row.number) &&
            (only == HASA_ANY_PART || only == hasa_column(row.chunk, part)->name)) {
            hasa_call_part(call, part);
            return !(hasa_head(call->self.world)->entries[hasa_index(call->self.entity)] & HASA_ENTRY_STALE);
        }
    }
    return false;
}

/* `combine` for integers, whose sums and products stop at the limits of their type. */

static inline int64_t hasa_signed_sum(int64_t a, int64_t b, int64_t most)
{
    if (b > 0 ? a > most - b : a < -most - 1 - b)
        return b > 0 ? most : -most - 1;
    return a + b;
}

static inline uint64_t hasa_unsigned_sum(uint64_t a, uint64_t b, uint64_t most)
{
    return a > most - b ? most : a + b;
}

static inline uint64_t hasa_unsigned_product(uint64_t a, uint64_t b, uint64_t most)
{
    return b && a > most / b ? most : a * b;
}

static inline int64_t hasa_signed_product(int64_t a, int64_t b, int64_t most)
{
    bool negative = (a < 0) != (b < 0);
    uint64_t size = hasa_unsigned_product(a < 0 ? 0 - (uint64_t)a : (uint64_t)a, b < 0 ? 0 - (uint64_t)b : (uint64_t)b,
                                          (uint64_t)most + negative);
    return negative && size ? -(int64_t)(size - 1) - 1 : (int64_t)size;
}

/* `_all` calls. The runtime cuts each table into passes, and generated code runs each pass in the loop that suits its
 * component. Given constant sizes and functions, such a loop compiles with the user's method inside. If the method
 * leaves the world alone, the compiler also drops the tests of `changes`, and may vectorise. */

/* One part in some whole words of a chunk's rows, and perhaps the part after it. */
typedef struct HasaPass {
    HasaWorld *world;
    const HasaChunk *chunk;
    size_t first_row, end_row;
    const uint8_t *parts;
    HasaTrait component;      /* 0 for a slot */
    HasaTrait next_component; /* 0 for a slot, or for none */
    const void *arguments;    /* a generated struct that holds the method's */
} HasaPass;

/* Gives whether it ran the next part as well. */
typedef bool HasaPassRunner(const HasaPass *pass);
/* Calls one component's method. `self` is a generated Self. */
typedef void HasaStep(void *component, const void *self, const void *arguments);

/* `name` is for the trace. */
void hasa_run_all(HasaWorld *world, const char *name, HasaTrait trait, HasaPassRunner *run, const void *arguments);
void hasa_run_parallel(HasaWorld *world, const char *name, HasaTrait trait, HasaPassRunner *run, const void *arguments);
void hasa_run_slot(const HasaPass *pass, HasaSender *send);

/* A parallel method's step starts with this. */
HASA_ALWAYS_INLINE void hasa_mark_visited(HasaWorld *world, HasaEntity entity)
{
    hasa_edit_head(world)->visited = entity;
}

/* What is the same for every row of the pass's part 0 or 1. */
HASA_ALWAYS_INLINE HasaSelf hasa_pass_self(const HasaPass *pass, size_t which)
{
    const HasaColumn *column = hasa_column(pass->chunk, pass->parts[which]);
    HasaSelf self = {pass->world, {0}, column->name, NULL, pass->chunk->props, column->props, column->component};
    return self;
}

/* How to run one part. The loops write each row's `entity` and `common` into `self`, and leave the rest as it is. */
typedef struct HasaLane {
    HasaStep *step;
    void *self;
    size_t size;
} HasaLane;

/* What a loop keeps at hand. */
typedef struct HasaRows {
    const HasaWorldHead *head;
    const uint32_t *owners;
    unsigned char *commons;
    size_t common_size;
    const void *arguments;
    const uint64_t *words; /* of the current 64 rows... */
    uint64_t changes;      /* ...and the world's count when the loop read them */
} HasaRows;

HASA_ALWAYS_INLINE HasaRows hasa_pass_rows(const HasaPass *pass, size_t common_size, const void *arguments)
{
    const HasaChunk *chunk = pass->chunk;
    HasaRows rows = {hasa_head(pass->world),
                     chunk->owners,
                     chunk->commons,
                     common_size,
                     arguments,
                     chunk->words + pass->first_row / HASA_WORD_ROWS * chunk->stride,
                     0};
    return rows;
}

/* Points two Selves, or one given twice, at a row. Unless its entity is living, no method will see them. */
HASA_ALWAYS_INLINE void hasa_aim(const HasaRows *rows, void *self, void *other, size_t row)
{
    const uint32_t index = rows->owners[row];
    const uint64_t entity = hasa_handle(rows->head->entries[index], index).bits;
    void *common = rows->commons + row * rows->common_size;
    memcpy((unsigned char *)self + offsetof(HasaSelf, entity), &entity, sizeof entity);
    memcpy((unsigned char *)self + offsetof(HasaSelf, common), &common, sizeof common);
    memcpy((unsigned char *)other + offsetof(HasaSelf, entity), &entity, sizeof entity);
    memcpy((unsigned char *)other + offsetof(HasaSelf, common), &common, sizeof common);
}

/* Calls the method, unless a change has stopped the part since the loop read its word. */
HASA_ALWAYS_INLINE void hasa_step(const HasaRows *rows, HasaLane lane, size_t part, unsigned char *cells, size_t row)
{
    if (HASA_LIKELY(rows->changes == rows->head->changes) || hasa_has_bit(hasa_running(rows->words, part), row))
        lane.step(cells + row * lane.size, lane.self, rows->arguments);
}

HASA_ALWAYS_INLINE void hasa_step_each(const HasaRows *rows, HasaLane lane, size_t part, unsigned char *cells,
                                       size_t base, uint64_t bits)
{
    for (; bits; bits &= bits - 1) {
        size_t row = base + hasa_lowest_bit(bits);
        hasa_aim(rows, lane.self, lane.self, row);
        hasa_step(rows, lane, part, cells, row);
    }
}

HASA_ALWAYS_INLINE void hasa_loop_part(const HasaPass *pass, HasaLane lane, size_t common_size, const void *arguments)
{
    HasaRows rows = hasa_pass_rows(pass, common_size, arguments);
    const size_t part = pass->parts[0], end = pass->end_row, stride = pass->chunk->stride;
    unsigned char *cells = hasa_column(pass->chunk, part)->cells;
    for (size_t base = pass->first_row; base < end; base += HASA_WORD_ROWS, rows.words += stride) {
        uint64_t bits = hasa_running(rows.words, part);
        rows.changes = rows.head->changes;
        if (bits != UINT64_MAX) {
            hasa_step_each(&rows, lane, part, cells, base, bits);
            continue;
        }
        for (size_t i = 0; i < HASA_WORD_ROWS; i++) {
            hasa_aim(&rows, lane.self, lane.self, base + i);
            hasa_step(&rows, lane, part, cells, base + i);
        }
    }
}

/* In each word, runs the two parts in one loop for the rows that have both, and then each part for the rest. */
HASA_ALWAYS_INLINE void hasa_loop_pair(const HasaPass *pass, HasaLane first, HasaLane second, size_t common_size,
                                       const void *arguments)
{
    HasaRows rows = hasa_pass_rows(pass, common_size, arguments);
    const size_t a = pass->parts[0], b = pass->parts[1], end = pass->end_row, stride = pass->chunk->stride;
    unsigned char *a_cells = hasa_column(pass->chunk, a)->cells, *b_cells = hasa_column(pass->chunk, b)->cells;
    for (size_t base = pass->first_row; base < end; base += HASA_WORD_ROWS, rows.words += stride) {
        const uint64_t a_bits = hasa_running(rows.words, a), b_bits = hasa_running(rows.words, b);
        rows.changes = rows.head->changes;
        uint64_t both = a_bits & b_bits;
        if ((both & (both + 1)) == 0) { /* the word's first rows, as in a table without holes; until a change */
            const size_t last = base + (both == UINT64_MAX ? (size_t)HASA_WORD_ROWS : hasa_lowest_bit(~both));
            size_t row = base;
            for (; row < last && HASA_LIKELY(rows.changes == rows.head->changes); row++) {
                hasa_aim(&rows, first.self, second.self, row);
                first.step(a_cells + row * first.size, first.self, arguments);
                hasa_step(&rows, second, b, b_cells, row);
            }
            both = row < last ? both & UINT64_MAX << (row - base) : 0;
        }
        for (; both; both &= both - 1) {
            const size_t row = base + hasa_lowest_bit(both);
            hasa_aim(&rows, first.self, second.self, row);
            hasa_step(&rows, first, a, a_cells, row);
            hasa_step(&rows, second, b, b_cells, row);
        }
        if (a_bits == b_bits)
            continue;
        hasa_step_each(&rows, first, a, a_cells, base, a_bits & ~b_bits);
        hasa_step_each(&rows, second, b, b_cells, base, b_bits & ~a_bits);
    }
}

/* The same two loops as the library has compiled them. They are faster than a game's unoptimised copies would be. */
void hasa_library_loop_part(const HasaPass *pass, HasaLane lane, size_t common_size, const void *arguments);
void hasa_library_loop_pair(const HasaPass *pass, HasaLane first, HasaLane second, size_t common_size,
                            const void *arguments);

#if (defined(__GNUC__) && !defined(__OPTIMIZE__)) || defined(HASA_SANITIZED)
#define HASA_RUN_PART hasa_library_loop_part
#define HASA_RUN_PAIR hasa_library_loop_pair
#else
#define HASA_RUN_PART hasa_loop_part
#define HASA_RUN_PAIR hasa_loop_pair
#endif

/* An entity's parts that may implement an interface. Rows and slots stay as they are during an `_all` call. */
typedef struct HasaTurn {
    HasaChunk *chunk;
    const uint8_t *parts;
    uint16_t number, count;
    HasaTrait component; /* of the first */
} HasaTurn;

enum { HASA_TURNS = 128 };

HASA_ALWAYS_INLINE void hasa_take_turn(HasaWorld *world, const HasaTurn *turn, size_t common_size, HasaSender *send,
                                       const void *arguments)
{
    HasaRow row = {turn->chunk, turn->number};
    const uint64_t *words = hasa_words(row);
    HasaCall call;
    hasa_call_entity(&call, world, hasa_row_entity(world, row), row, common_size);
    HasaTrait component = turn->component;
    for (size_t i = 0;; component = hasa_component_of(row, turn->parts[i])) {
        if (HASA_LIKELY(hasa_has_bit(hasa_running(words, turn->parts[i]), row.number))) {
            hasa_call_part(&call, turn->parts[i]);
            call.component = component;
            send(&call, arguments);
        }
        if (++i == turn->count)
            return;
    }
}

/* The `_all` call of a method with `order: birth`. The next type cannot be predicted, so it finds many entities before
 * it calls any: then a wrong guess costs one load, not the whole chain from a handle to a component. */
HASA_ALWAYS_INLINE void hasa_run_by_birth(HasaWorld *world, const char *name, HasaTrait trait, size_t common_size,
                                          HasaSender *send, const void *arguments)
{
    HasaSweep sweep;
    if (!HASA_BEGIN_SWEEP(&sweep, world, name))
        return;
    const HasaBirths *births = hasa_birth_walk_begin(world);
    for (size_t i = 0, count = births->count; i < count;) {
        HasaTurn turns[HASA_TURNS], *end = turns;
        for (size_t last = count - i < HASA_TURNS ? count : i + HASA_TURNS; i < last; i++) {
            HasaRow row = hasa_find_living(world, births->items[i]);
            const HasaGroup *group = row.chunk ? hasa_find_group(row.chunk, trait) : NULL;
            if (!group || !group->count)
                continue;
            end->chunk = row.chunk;
            end->parts = group->parts;
            end->number = (uint16_t)row.number;
            end->count = group->count;
            end->component = hasa_component_of(row, group->parts[0]);
            end++;
        }
        for (const HasaTurn *turn = turns; turn != end; turn++)
            hasa_take_turn(world, turn, common_size, send, arguments);
    }
    hasa_birth_walk_end(world);
    hasa_end_sweep(&sweep);
}

#ifdef __cplusplus
}
#endif

#endif
