/* For generated code and the runtime only: the hot loops of `_all` calls.
 *
 * Called with constant sizes and functions, each compiles to a loop of its own with the user's method inside. If the
 * method leaves the world alone, the compiler also drops the tests of `changes`, and may vectorise. */
#ifndef HASA_PASSES_H
#define HASA_PASSES_H

#include "hasa_storage.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One part in a stretch of rows, and perhaps the one after it. */
typedef struct HasaPass {
    HasaWorld *world;
    HasaRow first;
    size_t row_count;
    const uint8_t *parts;
    HasaTrait component;      /* 0 for a slot */
    HasaTrait next_component; /* 0 for a slot, or for none */
    const void *arguments;    /* a generated struct that holds the method's */
} HasaPass;

/* In place of the size of a component, for a slot. */
#define HASA_SLOT_SIZE SIZE_MAX

/* One part of one entity. */
typedef struct HasaStep {
    HasaSelf self;
    void *address;
    HasaTrait occupant; /* in a slot */
    const void *arguments;
} HasaStep;

/* Gives whether it ran the next part as well. */
typedef bool (*HasaPassRunner)(const HasaPass *pass);
typedef void (*HasaStepRunner)(const HasaStep *step);

void hasa_run_all(HasaWorld *world, HasaTrait trait, HasaPassRunner run, const void *arguments);
void hasa_run_parallel(HasaWorld *world, HasaTrait trait, HasaPassRunner run, const void *arguments);

/* A step of a parallel method starts with this. */
static inline void hasa_mark_visited(const HasaSelf *self)
{
    hasa_edit_head(self->world)->visited = self->entity;
}

/* One part's columns, from the pass's first row on. */
typedef struct HasaLane {
    HasaWorld *world;
    const uint64_t *tags;
    unsigned char *commons;
    size_t common_size;
    unsigned char *cells;
    size_t size;
    const HasaTrait *occupants; /* NULL unless it is a slot */
    const void *props;
    const void *arguments;
    size_t part;
    HasaPart name;
} HasaLane;

HASA_ALWAYS_INLINE HasaLane hasa_lane(const HasaPass *pass, size_t part, size_t size, size_t common_size,
                                      const void *arguments)
{
    const HasaChunk *chunk = pass->first.chunk;
    const HasaMember *member = &chunk->members[part];
    HasaLane lane = {
        pass->world,
        chunk->tags + pass->first.number,
        (unsigned char *)hasa_row_common(pass->first, common_size),
        common_size,
        (unsigned char *)hasa_cell(pass->first, member->column),
        size == HASA_SLOT_SIZE ? member->column.size : size,
        size == HASA_SLOT_SIZE ? hasa_occupant(pass->first, member) : NULL,
        chunk->props,
        arguments,
        part,
        member->name,
    };
    return lane;
}

HASA_ALWAYS_INLINE void hasa_step(const HasaLane *lane, size_t row, HasaStepRunner run)
{
    HasaStep step = {
        {lane->world, hasa_handle(lane->tags[row]), lane->name, lane->commons + row * lane->common_size, lane->props},
        lane->cells + row * lane->size,
        lane->occupants ? lane->occupants[row] : (HasaTrait)0,
        lane->arguments,
    };
    run(&step);
}

/* Steps through those of a word's rows that are in `waiting`, and in which the part runs when their turn comes. */
HASA_ALWAYS_INLINE void hasa_run_sparse(const HasaLane *lane, const uint64_t *words, size_t base, uint64_t waiting,
                                        HasaStepRunner run)
{
    const HasaWorldHead *head = hasa_head(lane->world);
    uint64_t changes = head->changes;
    for (uint64_t bits = hasa_running(words, lane->part) & waiting; bits;) {
        size_t bit = hasa_lowest_bit(bits);
        hasa_step(lane, base + bit, run);
        bits &= bits - 1;
        if (HASA_UNLIKELY(changes != head->changes)) {
            changes = head->changes;
            bits = hasa_running(words, lane->part) & waiting & (UINT64_MAX - 1) << bit;
        }
    }
}

static inline uint64_t hasa_bits_from(size_t bit)
{
    return bit < HASA_WORD_ROWS ? UINT64_MAX << bit : 0;
}

HASA_ALWAYS_INLINE void hasa_run_part(const HasaPass *pass, size_t size, size_t common_size, HasaStepRunner run,
                                      const void *arguments)
{
    const HasaWorldHead *head = hasa_head(pass->world);
    const HasaLane lane = hasa_lane(pass, pass->parts[0], size, common_size, arguments);
    const size_t row_count = pass->row_count, stride = pass->first.chunk->stride;
    const uint64_t *words = hasa_words(pass->first);
    for (size_t base = 0; base < row_count; base += HASA_WORD_ROWS, words += stride) {
        uint64_t waiting = UINT64_MAX;
        if (hasa_running(words, lane.part) == UINT64_MAX) {
            size_t done = 0;
            for (uint64_t changes = head->changes; done < HASA_WORD_ROWS && changes == head->changes; done++)
                hasa_step(&lane, base + done, run);
            waiting = hasa_bits_from(done);
        }
        hasa_run_sparse(&lane, words, base, waiting, run);
    }
}

/* Runs two parts in one loop, for the rows in which both run and until the world changes; then each for the rest. */
HASA_ALWAYS_INLINE void hasa_run_pair(const HasaPass *pass, size_t first_size, size_t second_size, size_t common_size,
                                      HasaStepRunner run_first, HasaStepRunner run_second, const void *arguments)
{
    const HasaWorldHead *head = hasa_head(pass->world);
    const HasaLane first = hasa_lane(pass, pass->parts[0], first_size, common_size, arguments);
    const HasaLane second = hasa_lane(pass, pass->parts[1], second_size, common_size, arguments);
    const size_t row_count = pass->row_count, stride = pass->first.chunk->stride;
    const uint64_t *words = hasa_words(pass->first);
    for (size_t base = 0; base < row_count; base += HASA_WORD_ROWS, words += stride) {
        if (!(hasa_running(words, first.part) | hasa_running(words, second.part)))
            continue;
        const uint64_t changes = head->changes;
        const uint64_t both = hasa_running(words, first.part) & hasa_running(words, second.part);
        uint64_t left = both;
        if (both == UINT64_MAX) {
            size_t done = 0;
            for (; done < HASA_WORD_ROWS && changes == head->changes; done++) {
                hasa_step(&first, base + done, run_first);
                if (changes == head->changes || hasa_running(words, second.part) >> done & 1)
                    hasa_step(&second, base + done, run_second);
            }
            left = hasa_bits_from(done);
        }
        for (; left && changes == head->changes; left &= left - 1) {
            size_t bit = hasa_lowest_bit(left);
            hasa_step(&first, base + bit, run_first);
            if (changes == head->changes || hasa_running(words, second.part) >> bit & 1)
                hasa_step(&second, base + bit, run_second);
        }
        hasa_run_sparse(&first, words, base, ~both | left, run_first);
        hasa_run_sparse(&second, words, base, ~both | left, run_second);
    }
}

#ifdef __cplusplus
}
#endif

#endif
