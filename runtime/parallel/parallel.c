/* `_all` calls of parallel methods. The pages are cut into jobs in a way that does not depend on the threads, and each
 * job works through its own copy of the world, so a method's changes write only to its own page. When the jobs have
 * ended, the caller's thread queues the changed entities in the order of their rows. */
#include "core/destroy.h"
#include "core/layout.h"
#include "loops/sweep.h"

enum { MAX_JOBS = 64 };

struct HasaBatch {
    const HasaWorld *world;
    const HasaGroup *groups;
    HasaPassRunner *run;
    const void *arguments;
    size_t page_count;
    uint32_t job_count;
    HasaJobErrors errors[MAX_JOBS];
};

/* Goes through the chunks that a call reaches. Start one as (Walk){.group = first}. */
typedef struct Walk {
    const HasaGroup *group;
    size_t next;
    HasaChunk *chunk;
} Walk;

static bool walk_on(Walk *walk)
{
    for (; walk->group; walk->group = walk->group->next, walk->next = 0) {
        const HasaTable *table = walk->group->table;
        if (walk->next < table->awake_count) {
            walk->chunk = table->chunks[walk->next++];
            return true;
        }
    }
    return false;
}

static size_t pages_in(const HasaChunk *chunk)
{
    return (chunk->capacity + HASA_PAGE_ROWS - 1) / HASA_PAGE_ROWS;
}

static void run_job(HasaBatch *batch, uint32_t index)
{
    HasaWorld copy = *batch->world;
    copy.head.caller = NULL;
    copy.job_errors = &batch->errors[index];
    size_t from = batch->page_count * index / batch->job_count, to = batch->page_count * (index + 1) / batch->job_count;
    size_t start = 0;
    HasaPass pass = {.world = &copy, .arguments = batch->arguments};
    for (Walk walk = {.group = batch->groups}; start < to && walk_on(&walk); start += pages_in(walk.chunk)) {
        pass.chunk = walk.chunk;
        for (size_t page = from > start ? from - start : 0; page < pages_in(walk.chunk) && start + page < to; page++)
            hasa_run_rows(&pass, walk.group, page * HASA_PAGE_ROWS, (page + 1) * HASA_PAGE_ROWS, batch->run);
    }
}

static void queue_touched(HasaWorld *world, HasaChunk *chunk)
{
    for (size_t base = 0; base < chunk->capacity; base += HASA_WORD_ROWS) {
        const uint64_t *touched = &hasa_words((HasaRow){chunk, base})[HASA_WORD_TOUCHED];
        while (*touched)
            hasa_finish_touched(world, (HasaRow){chunk, base + hasa_lowest_bit(*touched)});
    }
}

static void report_errors(HasaWorld *world, const HasaJobErrors *errors)
{
    if (errors->count == 1)
        hasa_fail(world, errors->result, "%s", errors->message);
    else if (errors->count > 1)
        hasa_fail(world, errors->result, "%s (and %lu more errors in the same job)", errors->message,
                  (unsigned long)(errors->count - 1));
}

/* With the key turned over, no text, buffer or map passes the inline test that lets it be changed. */
static void switch_parallel_mode(HasaWorld *world)
{
    world->modes ^= HASA_MODE_PARALLEL;
    world->head.container_key = ~world->head.container_key;
}

void hasa_run_parallel(HasaWorld *world, const char *name, HasaTrait trait, HasaPassRunner *run, const void *arguments)
{
    if (hasa_is_parallel(world)) {
        hasa_fail(world, HASA_BAD_CALL, "a parallel method cannot start a parallel call of %s",
                  hasa_trait_name(world->head.schema, trait));
        return;
    }
    HasaSweep sweep;
    if (!HASA_BEGIN_SWEEP(&sweep, world, name))
        return;
    HasaBatch batch;
    batch.world = world;
    batch.groups = hasa_first_group(world, trait);
    batch.run = run;
    batch.arguments = arguments;
    batch.page_count = 0;
    for (Walk walk = {.group = batch.groups}; walk_on(&walk);)
        batch.page_count += pages_in(walk.chunk);
    batch.job_count = batch.page_count < MAX_JOBS ? (uint32_t)batch.page_count : MAX_JOBS;
    for (uint32_t job = 0; job < batch.job_count; job++)
        batch.errors[job].count = 0;

    switch_parallel_mode(world);
    if (world->jobs.run && batch.job_count > 1) {
        world->jobs.run(world->jobs.user, run_job, &batch, batch.job_count);
    } else {
        for (uint32_t job = 0; job < batch.job_count; job++)
            run_job(&batch, job);
    }
    switch_parallel_mode(world);
    world->head.changes++;
    for (Walk walk = {.group = batch.groups}; walk_on(&walk);)
        queue_touched(world, walk.chunk);
    for (uint32_t job = 0; job < batch.job_count; job++)
        report_errors(world, &batch.errors[job]);
    hasa_end_sweep(&sweep);
}

HasaResult hasa_set_jobs(HasaWorld *world, const HasaJobs *jobs)
{
    if (hasa_is_parallel(world))
        return hasa_permit(world, NULL, HASA_CHANGE_SWITCH, "hasa_set_jobs");
    world->jobs = jobs ? *jobs : (HasaJobs){NULL, NULL};
    return HASA_OK;
}
