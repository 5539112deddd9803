/* Runs one step twice, with a restore between, and finds where the two runs part.
 *
 * The first run leaves a checkpoint at the start and the end of each outermost `_all` call, which the second compares
 * with. A restore that is not exact is made once more, with an eye on the entity that came out wrong. */
#include "events/events.h"
#include "hasa_trace.h"
#include "rollback/restore.h"
#include "rollback/snapshot.h"
#include "wire/diff.h"

#include <inttypes.h>

/* Beyond this, checkpoints have only a hash, and the field is taken from the end of the step. */
enum { MOST_CHECKPOINT_BYTES = 256 << 20, PLACE_SIZE = 160 };

typedef struct Checkpoint {
    const char *call;
    bool is_end;
    uint64_t hash;
    HasaSnapshot *snapshot; /* NULL if it is that of the one before, or could not be taken */
} Checkpoint;

typedef struct SyncTest {
    HasaWorld *world;
    HasaTrace outer_trace;
    size_t nesting;
    bool is_second_run;
    bool lacks_memory;
    Checkpoint *checkpoints;
    size_t count, capacity, next, bytes;
    const HasaSnapshot *start;
    uint64_t start_hash;

    /* What went wrong first. Each text is empty until it is known. */
    bool is_restore_at_fault;
    char place[PLACE_SIZE];
    HasaEntity entity;
    char subject[PLACE_SIZE], before[PLACE_SIZE], after[PLACE_SIZE];
    const HasaSnapshot *compared[2];
} SyncTest;

static void keep_first_difference(const HasaDifference *difference, void *user)
{
    SyncTest *test = user;
    if (*test->subject)
        return;
    const HasaWorld *world = test->compared[!hasa_alive(test->compared[0]->world, difference->entity)]->world;
    test->entity = difference->entity;
    if (hasa_is_null(difference->entity))
        (void)snprintf(test->subject, sizeof test->subject, "%s", difference->path);
    else
        (void)snprintf(test->subject, sizeof test->subject, "%s of %s 0x%" PRIx64, difference->path,
                       hasa_type_name(world, hasa_type(world, difference->entity)), difference->entity.bits);
    (void)snprintf(test->before, sizeof test->before, "%s", difference->before);
    (void)snprintf(test->after, sizeof test->after, "%s", difference->after);
}

static bool note_differences(SyncTest *test, const HasaSnapshot *first, const HasaSnapshot *second)
{
    test->compared[0] = first;
    test->compared[1] = second;
    return hasa_snapshot_diff(first, second, keep_first_difference, test) > 0;
}

/* Checkpoints */

static HasaSnapshot *try_to_take(SyncTest *test)
{
    HasaSnapshot *snapshot = NULL;
    if (!test->world->head.depth)
        hasa_take_from(test->world, test->world, &snapshot, "hasa_sync_test");
    return snapshot;
}

static void leave_checkpoint(SyncTest *test, Checkpoint checkpoint)
{
    Checkpoint *grown = hasa_grow(test->world, test->checkpoints, &test->capacity, test->count + 1, sizeof *grown);
    test->lacks_memory |= !grown;
    if (!grown)
        return;
    test->checkpoints = grown;
    if (checkpoint.hash != (test->count ? grown[test->count - 1].hash : test->start_hash) &&
        test->bytes < MOST_CHECKPOINT_BYTES)
        checkpoint.snapshot = try_to_take(test);
    test->bytes += checkpoint.snapshot ? hasa_snapshot_size(checkpoint.snapshot) : 0;
    grown[test->count++] = checkpoint;
}

/* Of the first run's world at a checkpoint, or NULL. */
static const HasaSnapshot *snapshot_at(const SyncTest *test, size_t position)
{
    uint64_t hash = test->checkpoints[position].hash;
    for (size_t i = position + 1; i-- && test->checkpoints[i].hash == hash;)
        if (test->checkpoints[i].snapshot)
            return test->checkpoints[i].snapshot;
    return hash == test->start_hash ? test->start : NULL;
}

static void compare_checkpoint(SyncTest *test, Checkpoint now)
{
    const Checkpoint *then = test->next < test->count ? &test->checkpoints[test->next] : NULL;
    bool is_same_call = then && then->is_end == now.is_end && strcmp(then->call, now.call) == 0;
    if (!is_same_call || then->hash != now.hash) {
        (void)snprintf(test->place, sizeof test->place, now.is_end ? "in %s" : "in the step's own code, before %s",
                       now.call);
        const HasaSnapshot *first = is_same_call ? snapshot_at(test, test->next) : NULL;
        HasaSnapshot *second = first ? try_to_take(test) : NULL;
        if (second)
            note_differences(test, first, second);
        hasa_snapshot_free(second);
    }
    test->next++;
}

static void pass_checkpoint(SyncTest *test, const char *call, bool is_end)
{
    if (*test->place || test->lacks_memory)
        return;
    Checkpoint checkpoint = {call, is_end, hasa_world_hash(test->world), NULL};
    if (test->is_second_run)
        compare_checkpoint(test, checkpoint);
    else
        leave_checkpoint(test, checkpoint);
}

static void begin_traced_call(void *user, const char *name)
{
    SyncTest *test = user;
    if (test->nesting++ == 0)
        pass_checkpoint(test, name, false);
    if (test->outer_trace.begin)
        test->outer_trace.begin(test->outer_trace.user, name);
}

static void end_traced_call(void *user, const char *name)
{
    SyncTest *test = user;
    if (test->outer_trace.end)
        test->outer_trace.end(test->outer_trace.user, name);
    if (--test->nesting == 0)
        pass_checkpoint(test, name, true);
}

/* The restore */

static void watch_hook(void *user, uint32_t index, size_t part, const char *hook)
{
    SyncTest *test = user;
    const HasaWorld *world = test->world;
    if (*test->place || !hasa_diff_entity(test->start, world, test->entity, NULL, NULL))
        return;
    HasaRow row = hasa_row_of_index(world, index);
    (void)snprintf(test->place, sizeof test->place, "the %s hook of %s", hook,
                   hasa_component_info(world, hasa_component_of(row, part))->name);
    *test->subject = '\0';
    test->compared[0] = test->compared[1] = test->start;
    hasa_diff_entity(test->start, world, test->entity, keep_first_difference, test);
}

static HasaResult restore_for_test(SyncTest *test, const HasaSnapshot *snapshot, bool is_watched)
{
    HasaResult result = hasa_permit_settled(test->world, "hasa_sync_test");
    if (result != HASA_OK)
        return result;
    result = hasa_restore_snapshot(test->world, snapshot,
                                   &(HasaReplacement){.call = "hasa_sync_test",
                                                      .reason = HASA_REASON_RESTORE,
                                                      .after_hook = is_watched ? watch_hook : NULL,
                                                      .user = test});
    return result == HASA_REFUSED ? HASA_OK : result; /* the entity that is left out is a difference */
}

static HasaResult take_for_test(SyncTest *test, HasaSnapshot **snapshot)
{
    HasaResult result = hasa_permit_settled(test->world, "hasa_sync_test");
    return result == HASA_OK ? hasa_take_from(test->world, test->world, snapshot, "hasa_sync_test") : result;
}

/* Goes back from `end` to the start, and checks that. `spare` is for it to take into. */
static HasaResult go_back(SyncTest *test, const HasaSnapshot *end, HasaSnapshot **spare)
{
    HasaResult result = restore_for_test(test, test->start, false);
    if (result == HASA_OK)
        result = take_for_test(test, spare);
    if (result != HASA_OK || !note_differences(test, test->start, *spare))
        return result;
    test->is_restore_at_fault = true;
    result = restore_for_test(test, end, false);
    if (result == HASA_OK)
        result = restore_for_test(test, test->start, true);
    if (!*test->place)
        (void)snprintf(test->place, sizeof test->place, "a hook");
    return result;
}

/* The test */

static HasaResult report_divergence(const SyncTest *test)
{
    if (test->is_restore_at_fault)
        return hasa_fail(test->world, HASA_DIVERGED,
                         "hasa_sync_test: the restore is not exact: %s changed %s from %s to %s; guard that with "
                         "hasa_is_restoring",
                         test->place, test->subject, test->before, test->after);
    const char *place = *test->place ? test->place : "in the step's own code, after its last _all call";
    if (!*test->subject)
        return hasa_fail(test->world, HASA_DIVERGED,
                         "hasa_sync_test: two runs of the step part %s, and later agree again", place);
    return hasa_fail(test->world, HASA_DIVERGED, "hasa_sync_test: two runs of the step part %s: %s is %s, and then %s",
                     place, test->subject, test->before, test->after);
}

static HasaResult run_twice(SyncTest *test, void (*step)(HasaWorld *world, void *user), void *user)
{
    HasaWorld *world = test->world;
    HasaSnapshot *first_end = NULL, *second_end = NULL;
    HasaEvents *events = hasa_events_set_aside(world);
    step(world, user);
    HasaResult result = take_for_test(test, &first_end);
    if (result == HASA_OK)
        result = go_back(test, first_end, &second_end);
    hasa_events_put_back(world, events);
    if (result == HASA_OK) {
        test->is_second_run = true;
        step(world, user);
        result = take_for_test(test, &second_end);
    }
    if (result == HASA_OK && (note_differences(test, first_end, second_end) || *test->place))
        result = report_divergence(test);
    hasa_snapshot_free(first_end);
    hasa_snapshot_free(second_end);
    return result;
}

HasaResult hasa_sync_test(HasaWorld *world, void (*step)(HasaWorld *world, void *user), void *user)
{
    if (!step)
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: the step is NULL", __func__);
    SyncTest test = {.world = world, .outer_trace = hasa_trace(world)};
    HasaSnapshot *start = NULL;
    HasaResult result = take_for_test(&test, &start);
    if (result == HASA_OK)
        result = hasa_set_trace(world, &(HasaTrace){begin_traced_call, end_traced_call, &test});
    if (result == HASA_OK) {
        test.start = start;
        test.start_hash = hasa_world_hash(world);
        result = run_twice(&test, step, user);
        bool had_trace = test.outer_trace.begin || test.outer_trace.end;
        hasa_set_trace(world, had_trace ? &test.outer_trace : NULL);
    }
    for (size_t i = 0; i < test.count; i++)
        hasa_snapshot_free(test.checkpoints[i].snapshot);
    hasa_release(world, test.checkpoints, test.capacity * sizeof(Checkpoint));
    hasa_snapshot_free(start);
    return result;
}
