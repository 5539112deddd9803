#include "loops/call_all.h"

#include "core/layout.h"

/* Short enough that the common fields are still in the cache for the next part. */
enum { STRETCH_ROWS = 4 * HASA_PAGE_ROWS };

HASA_ALWAYS_INLINE void run_stretch(HasaPass *pass, const HasaGroup *group, size_t row_count, HasaPassRunner run)
{
    const HasaChunk *chunk = pass->first.chunk;
    const uint64_t *words = hasa_words(pass->first);
    size_t rows_left = chunk->capacity - pass->first.number;
    size_t word_count = ((row_count < rows_left ? row_count : rows_left) + HASA_WORD_ROWS - 1) / HASA_WORD_ROWS;
    for (; word_count; word_count--) {
        const uint64_t *last = words + (word_count - 1) * chunk->stride;
        if (last[HASA_WORD_LISTED] & ~last[HASA_WORD_ASLEEP])
            break;
    }
    pass->row_count = word_count * HASA_WORD_ROWS;
    for (size_t i = 0; word_count && i < group->count; i++) {
        pass->parts = &group->parts[i];
        if (word_count == 1 && !hasa_running(words, pass->parts[0]))
            continue;
        pass->component = chunk->members[pass->parts[0]].component;
        pass->next_component = i + 1 < group->count ? chunk->members[pass->parts[1]].component : 0;
        i += run(pass);
    }
}

void hasa_run_stretch(HasaWorld *world, const HasaGroup *group, HasaRow first, size_t row_count, HasaPassRunner run,
                      const void *arguments)
{
    HasaPass pass = {.world = world, .first = first, .arguments = arguments};
    run_stretch(&pass, group, row_count, run);
}

void hasa_run_all(HasaWorld *world, HasaTrait trait, HasaPassRunner run, const void *arguments)
{
    HasaPass pass = {.world = world, .arguments = arguments};
    hasa_enter(world);
    for (const HasaGroup *group = hasa_first_group(world, trait); group; group = group->next) {
        const HasaTable *table = group->table;
        for (size_t i = 0; table->living && i < table->awake_count; i++)
            for (pass.first = (HasaRow){table->chunks[i], 0}; pass.first.number < pass.first.chunk->capacity;
                 pass.first.number += STRETCH_ROWS)
                run_stretch(&pass, group, STRETCH_ROWS, run);
    }
    hasa_leave(world);
}
