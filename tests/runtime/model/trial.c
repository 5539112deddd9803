#define _DEFAULT_SOURCE
#include "trial.h"

#include "driver.h"
#include "model.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CPU_SECONDS_PER_RUN = 60, SECONDS_TO_SHRINK = 60 };

/* What a run's process leaves behind, however it ends. */
typedef struct Shared {
    Script script;
    uint64_t calls;
} Shared;

typedef enum Mode { CHOOSE, REPLAY, PRINT } Mode;

/* A driver and a model, in step. */
typedef struct Run {
    Driver driver;
    Model *model;
    size_t after_take; /* in the script */
} Run;

static void check_step(Run *run, const Call *call)
{
    driver_step(&run->driver, call);
    model_check(run->model, &run->driver.trace);
}

/* Makes the call from outside at this place in the script, with those that run under it. */
static void play(Run *run, size_t place)
{
    Driver *driver = &run->driver;
    const Script *script = driver->script;
    driver->first_reaction = driver->end_reaction = place + 1;
    while (driver->end_reaction < script->count &&
           script->calls[driver->end_reaction].step == script->calls[place].step)
        driver->end_reaction++;
    check_step(run, &script->calls[place]);
}

/* After a restore, the same calls give the same handles, order and hash. */
static void restore_and_repeat(Run *run, size_t place)
{
    Driver *driver = &run->driver;
    Chooser *chooser = driver->chooser;
    uint64_t history = driver->history;
    driver->well_fed = driver->muted = true;
    driver->chooser = NULL;
    play(run, place);
    driver->muted = false;
    driver->history = 0;
    for (size_t i = run->after_take; i < place; i++)
        if (!driver->script->calls[i].host)
            play(run, i);
    if (driver->history != history)
        disagree("after a restore, the same calls gave other handles, order or hashes", 0);
    driver->well_fed = false;
    driver->chooser = chooser;
}

static void step(Run *run, size_t place)
{
    Driver *driver = &run->driver;
    const Call *call = &driver->script->calls[place];
    bool settled = !driver->scopes;
    if (call->op == OP_RESTORE && call->detail && settled && driver->repeatable) {
        restore_and_repeat(run, place);
        return;
    }
    if (call->op == OP_TAKE && settled)
        driver->repeatable = true;
    play(run, place);
    if (call->op == OP_TAKE && settled) {
        run->after_take = place + 1;
        driver->history = 0;
    }
}

static void choose_steps(Run *run, Plan plan)
{
    Script *script = run->driver.script;
    Chooser chooser = chooser_new(plan.seed, plan.crowd);
    run->driver.chooser = &chooser;
    for (uint32_t number = 1; run->driver.world; number++) {
        Call call = choose_step(&run->driver);
        if (number > plan.steps || script->count + 2 >= MAX_CALLS)
            call = (Call){.op = OP_FREE};
        call.step = number;
        script->calls[script->count++] = call;
        step(run, script->count - 1);
    }
    run->driver.chooser = NULL;
}

static void replay_steps(Run *run)
{
    const Script *script = run->driver.script;
    for (size_t i = 0; i < script->count; i++)
        if (!script->calls[i].host)
            step(run, i);
    run->driver.end_reaction = 0;
    if (run->driver.world)
        check_step(run, &(Call){.op = OP_FREE, .step = UINT32_MAX});
}

static _Noreturn void run_and_exit(Shared *shared, Plan plan, Mode mode)
{
    static const int caught_by_cmocka[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGSYS};
    for (size_t i = 0; i < sizeof caught_by_cmocka / sizeof *caught_by_cmocka; i++)
        signal(caught_by_cmocka[i], SIG_DFL);
    setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS_PER_RUN, CPU_SECONDS_PER_RUN});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (mode == REPLAY && !freopen("/dev/null", "w", stderr))
        _Exit(EXIT_FAILURE);

    Id capacity = (plan.crowd > HUGE_CROWD ? 3 : 12) * plan.crowd + 6 * plan.steps + 500;
    Run run = {.model = model_new(capacity)};
    driver_start(&run.driver, &shared->script, capacity);
    run.driver.verbose = mode == PRINT;
    if (mode == CHOOSE)
        choose_steps(&run, plan);
    else
        replay_steps(&run);
    shared->calls = run.driver.calls;
    driver_finish(&run.driver);
    model_free(run.model);
    _Exit(EXIT_SUCCESS);
}

static bool passes(Shared *shared, Plan plan, Mode mode)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        run_and_exit(shared, plan, mode);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        disagree("a process for the run could not be started", 0);
    if (mode != REPLAY && WIFSIGNALED(status))
        fprintf(stderr, "FAULT: the run ended with the signal \"%s\"\n", strsignal(WTERMSIG(status)));
    return WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

/* Keeps the script without these calls if it still fails. `spare` has room for them. */
static void cut(Shared *shared, Plan plan, size_t first, size_t count, Call *spare)
{
    Script *script = &shared->script;
    Call *gap = &script->calls[first];
    size_t later = script->count - first - count;
    memcpy(spare, gap, count * sizeof *gap);
    memmove(gap, gap + count, later * sizeof *gap);
    script->count -= count;
    if (!passes(shared, plan, REPLAY))
        return;
    memmove(gap + count, gap, later * sizeof *gap);
    memcpy(gap, spare, count * sizeof *gap);
    script->count += count;
}

/* Lowers a number in the script as far as it still fails. */
static void lower(Shared *shared, Plan plan, uint32_t *number)
{
    for (uint32_t step = *number; step; step /= 2) {
        if (step > *number)
            continue;
        *number -= step;
        if (passes(shared, plan, REPLAY))
            *number += step;
    }
}

static void shrink(Shared *shared, Plan plan)
{
    Script *script = &shared->script;
    Call *spare = allocate_array(script->count, sizeof *spare);
    time_t deadline = time(NULL) + SECONDS_TO_SHRINK;
    for (size_t before = SIZE_MAX; script->count < before;) {
        before = script->count;
        for (size_t size = script->count / 2; size; size /= 2)
            for (size_t end = script->count; end >= size && time(NULL) < deadline; end -= size)
                cut(shared, plan, end - size, size, spare);
        for (size_t i = 0; i < script->count && time(NULL) < deadline; i++) {
            lower(shared, plan, &script->calls[i].repeats);
            lower(shared, plan, &script->calls[i].starve);
        }
    }
    free(spare);
}

bool try_plan(Plan plan, bool shrinking, uint64_t *calls)
{
    Shared *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        disagree("the test itself is out of memory", 0);
    shared->script.crowd = plan.crowd;
    bool passed = passes(shared, plan, CHOOSE);
    *calls += shared->calls;
    if (!passed)
        fprintf(stderr, "To run this again: model_test --seed %" PRIu64 " --runs 1\n", plan.seed);
    if (!passed && shrinking) {
        size_t count = shared->script.count;
        shrink(shared, plan);
        fprintf(stderr, "Shrunk from %zu calls to %zu:\n", count, shared->script.count);
        passes(shared, plan, PRINT);
    }
    munmap(shared, sizeof *shared);
    return passed;
}
