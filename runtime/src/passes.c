#include "passes.h"

#include "layout.h"

void hasa_run_page(HasaWorld *world, const HasaGroup *group, HasaRow first, HasaPassRunner run, const void *arguments)
{
    const HasaChunk *chunk = first.chunk;
    const uint64_t *words = hasa_words(first);
    HasaPass pass = {.world = world, .first = first, .arguments = arguments};
    /* The pass ends with the last word that has anyone awake. */
    for (size_t base = 0; base < HASA_PAGE_ROWS && first.number + base < chunk->capacity; base += HASA_WORD_ROWS) {
        if (words[HASA_WORD_LISTED] & ~words[HASA_WORD_ASLEEP])
            pass.row_count = base + HASA_WORD_ROWS;
        words += chunk->stride;
    }
    for (size_t i = 0; pass.row_count && i < group->count; i++) {
        pass.part = group->parts[i];
        pass.member = &chunk->members[pass.part];
        if (pass.row_count > HASA_WORD_ROWS || hasa_running(hasa_words(first), pass.part))
            run(&pass);
    }
}

HASA_FLATTEN void hasa_run_all(HasaWorld *world, HasaTrait trait, HasaPassRunner run, const void *arguments)
{
    hasa_enter(world);
    for (const HasaGroup *group = hasa_first_group(world, trait); group; group = group->next) {
        const HasaTable *table = group->table;
        for (size_t i = 0; table->living && i < table->awake_count; i++)
            for (HasaRow first = {table->chunks[i], 0}; first.number < first.chunk->capacity;
                 first.number += HASA_PAGE_ROWS)
                hasa_run_page(world, group, first, run, arguments);
    }
    hasa_leave(world);
}
