/* `_all` calls: some rows at a time, one part after another. */
#include "core/layout.h"
#include "loops/sweep.h"

/* Few enough that the common fields are still in the cache for the next part. */
enum { PASS_ROWS = 4 * HASA_PAGE_ROWS };

bool hasa_begin_sweep(HasaSweep *sweep, HasaWorld *world, const char *name, uintptr_t frame_mark)
{
    if (HASA_UNLIKELY(world->modes & HASA_MODE_CROSSED || hasa_was_crossed(world))) {
        hasa_fail_crossed(world, name);
        return false;
    }
    const HasaTraceState *state = (const HasaTraceState *)world->head.addons[HASA_ADDON_TRACE];
    sweep->world = world;
    sweep->trace.end = NULL;
    if (HASA_UNLIKELY(state) && !hasa_is_parallel(world)) {
        sweep->name = name;
        sweep->trace = state->trace;
        if (sweep->trace.begin)
            sweep->trace.begin(sweep->trace.user, name);
    }
    hasa_enter(world);
    sweep->outer = hasa_note_caller(world, (const HasaFrame *)frame_mark);
    return true;
}

HasaResult hasa_end_sweep(const HasaSweep *sweep)
{
    hasa_call_returned(sweep->world, sweep->outer);
    HasaResult result = hasa_leave(sweep->world);
    if (HASA_UNLIKELY(sweep->trace.end))
        sweep->trace.end(sweep->trace.user, sweep->name);
    return result;
}

static bool runs_anywhere(const uint64_t *words, const uint64_t *end, size_t stride, size_t part)
{
    do {
        if (words[HASA_WORD_ACTIVE + part] && hasa_running(words, part))
            return true;
    } while ((words += stride) != end);
    return false;
}

HASA_ALWAYS_INLINE void run_rows(HasaPass *pass, const HasaGroup *group, size_t from, size_t to, HasaPassRunner *run)
{
    const HasaChunk *chunk = pass->chunk;
    const size_t count = group->count;
    const uint64_t *words = chunk->words + from / HASA_WORD_ROWS * chunk->stride;
    pass->first_row = from;
    pass->end_row = to < chunk->capacity ? to : chunk->capacity;
    const uint64_t *end = words + (pass->end_row - from + HASA_WORD_ROWS - 1) / HASA_WORD_ROWS * chunk->stride;
    for (size_t i = 0; i < count; i++) {
        pass->parts = &group->parts[i];
        if (!runs_anywhere(words, end, chunk->stride, pass->parts[0]))
            continue;
        pass->component = hasa_column(chunk, pass->parts[0])->component;
        pass->next_component = i + 1 < count ? hasa_column(chunk, pass->parts[1])->component : 0;
        i += run(pass);
    }
}

void hasa_run_rows(HasaPass *pass, const HasaGroup *group, size_t from, size_t to, HasaPassRunner *run)
{
    run_rows(pass, group, from, to, run);
}

static HASA_NEVER_INLINE void run_tables(HasaWorld *world, const char *name, HasaTrait trait, HasaPassRunner *run,
                                         const void *arguments)
{
    HasaSweep sweep;
    HasaPass pass = {.world = world, .arguments = arguments};
    if (!HASA_BEGIN_SWEEP(&sweep, world, name))
        return;
    for (const HasaGroup *group = hasa_first_group(world, trait); group; group = group->next) {
        const HasaTable *table = group->table;
        for (size_t i = 0; table->living && i < table->awake_count; i++) {
            pass.chunk = table->chunks[i];
            for (size_t from = 0; from < pass.chunk->capacity; from += PASS_ROWS)
                run_rows(&pass, group, from, from + PASS_ROWS, run);
        }
    }
    hasa_end_sweep(&sweep);
}

/* This frame lies above that of run_tables, so it notices if the last call from the same place never returned. */
void hasa_run_all(HasaWorld *world, const char *name, HasaTrait trait, HasaPassRunner *run, const void *arguments)
{
    if (HASA_UNLIKELY(hasa_was_crossed(world)))
        hasa_fail_crossed(world, name);
    else
        run_tables(world, name, trait, run, arguments);
}

void hasa_run_slot(const HasaPass *pass, HasaSender *send)
{
    const size_t part = pass->parts[0], common_size = pass->world->head.schema->common.size;
    HasaRow row = {pass->world->head.chunks[pass->chunk->number], 0};
    for (size_t base = pass->first_row; base < pass->end_row; base += HASA_WORD_ROWS) {
        const uint64_t *words = row.chunk->words + base / HASA_WORD_ROWS * row.chunk->stride;
        for (uint64_t bits = hasa_running(words, part); bits; bits &= (bits - 1) & hasa_running(words, part)) {
            HasaCall call;
            row.number = base + hasa_lowest_bit(bits);
            hasa_call_entity(&call, pass->world, hasa_row_entity(pass->world, row), row, common_size);
            hasa_call_part(&call, part);
            send(&call, pass->arguments);
        }
    }
}
