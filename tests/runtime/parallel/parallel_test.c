/* Parallel methods, on a job system of POSIX threads and on OpenMP. Nothing is asserted on another thread. */
#define _POSIX_C_SOURCE 200809L
#include "flock.h"
#include "hasa_openmp.h"
#include "support/test.h"

#include <pthread.h>
#include <stdio.h>

#ifdef _OPENMP
#include <omp.h>
#endif

enum { THREADS = 4, BIRDS = 6000 };

static HasaWorld *world;
static HasaEntity birds[BIRDS];
static struct Seen {
    size_t batches, errors;
    HasaResult error;
    char message[512];
    pthread_t thread;
    bool on_another_thread;
} seen;

typedef struct Share {
    HasaJob job;
    HasaBatch *batch;
    uint32_t first, count;
} Share;

/* Backwards, so that the order is unlike the serial run's on one core too. */
static void *work(void *argument)
{
    const Share *share = argument;
    for (uint32_t i = share->first; i < share->count; i += THREADS)
        share->job(share->batch, share->count - 1 - i);
    return NULL;
}

static void run_on_threads(void *user, HasaJob job, HasaBatch *batch, uint32_t count)
{
    pthread_t threads[THREADS];
    Share shares[THREADS];
    ((struct Seen *)user)->batches++;
    for (uint32_t i = 0; i < THREADS; i++) {
        shares[i] = (Share){job, batch, i, count};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &shares[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
}

static const HasaJobs POSIX_JOBS = {run_on_threads, &seen};

static void record_error(void *user, HasaResult result, const char *message)
{
    (void)user;
    seen.errors++;
    seen.error = result;
    seen.on_another_thread |= !pthread_equal(pthread_self(), seen.thread);
    snprintf(seen.message, sizeof seen.message, "%s", message);
}

static void start(const HasaJobs *jobs, void (*after_flying)(FlockWing *, const FlockSelf *))
{
    seen = (struct Seen){.thread = pthread_self()};
    world = flock_world_new(&(HasaWorldDef){.on_error = record_error});
    assert_int_equal(hasa_set_jobs(world, jobs), HASA_OK);
    flock_after_flying = after_flying;
    for (uint32_t i = 0; i < BIRDS; i++)
        birds[i] = flock_new(world, i % 5 ? FLOCK_TYPE_BIRD : FLOCK_TYPE_GULL, &(FlockCommon){.id = i});
}

static int stop_world(void **state)
{
    (void)state;
    hasa_world_free(world);
    world = NULL;
    return seen.on_another_thread ? -1 : 0;
}

static void rest_or_die(FlockWing *wing, const FlockSelf *self)
{
    uint32_t luck = (self->common->id * 2654435761U + wing->flaps * 40503U) >> 8;
    if (luck % 37 == 0)
        hasa_destroy(self->world, self->entity);
    else if (luck % 5 < 2)
        hasa_set_state(self->world, self->entity, luck % 5 ? FLOCK_STATE_RESTING : FLOCK_STATE_FLYING);
}

static uint64_t play(const HasaJobs *jobs)
{
    start(jobs, rest_or_die);
    for (size_t i = 0; i < BIRDS / 2; i += 7)
        assert_int_equal(hasa_set_parent(world, birds[BIRDS - 1 - i], birds[i]), HASA_OK);
    for (uint32_t frame = 0; frame < 12; frame++) {
        flock_flying_fly_all(world, 0.1);
        flock_new(world, FLOCK_TYPE_BIRD, &(FlockCommon){.id = frame});
    }
    uint64_t sum = flock_globals(world)->history;
    size_t visited = 0;
    for (FlockIter it = flock_iter(world); flock_next(&it); visited++) {
        uint64_t x;
        memcpy(&x, &it.common->x, sizeof x);
        sum = ((sum * 31 + x) * 31 + it.entity.bits) * 31 + hasa_state(world, it.entity);
    }
    assert_int_equal(hasa_count(world, 0), visited);
    assert_true(visited > BIRDS / 4 && visited < BIRDS * 9 / 10);
    assert_int_equal(seen.errors, 0);
    stop_world(NULL);
    return sum;
}

static void threads_give_the_serial_runs_values_handles_and_hook_order(void **state)
{
    (void)state;
    uint64_t serial = play(NULL);
    assert_int_equal(seen.batches, 0);
    assert_int_equal(play(&POSIX_JOBS), serial);
    assert_int_equal(seen.batches, 12);
}

static void the_openmp_adapter_gives_them_too(void **state)
{
    (void)state;
#ifdef _OPENMP
    omp_set_num_threads(THREADS);
#endif
    HasaJobs jobs = hasa_openmp_jobs();
    assert_int_equal(play(&jobs), play(NULL));
}

static void each_active_part_of_each_waking_entity_runs_once(void **state)
{
    (void)state;
    start(&POSIX_JOBS, NULL);
    for (size_t i = 0; i < BIRDS; i++) {
        hasa_set_asleep(world, birds[i], i % 7 == 0);
        hasa_set_enabled(world, birds[i], FLOCK_PART_LEFT, i % 3 != 0);
    }
    flock_flying_fly_all(world, 1);
    for (size_t i = 0; i < BIRDS; i++) {
        assert_int_equal(flock_wing_at(world, birds[i], FLOCK_PART_LEFT)->flaps, i % 7 && i % 3);
        assert_int_equal(flock_wing_at(world, birds[i], FLOCK_PART_RIGHT)->flaps, i % 7 && i % 5);
    }
}

static void stop_in_left_wing(FlockWing *wing, const FlockSelf *self)
{
    HasaResult result = self->common->id % 2 ? hasa_destroy(self->world, self->entity)
                                             : hasa_set_state(self->world, self->entity, FLOCK_STATE_RESTING);
    wing->speed = result == HASA_OK && !hasa_is_active(self->world, self->entity, FLOCK_PART_RIGHT) ? -1 : 0;
}

static void a_method_may_change_its_entitys_state_or_destroy_it(void **state)
{
    (void)state;
    start(&POSIX_JOBS, stop_in_left_wing);
    assert_int_equal(hasa_defer_begin(world), HASA_OK);
    flock_flying_fly_all(world, 1);
    assert_int_equal(hasa_count(world, 0), BIRDS / 2);
    assert_int_equal(flock_globals(world)->history, 0);
    assert_int_equal(hasa_defer_end(world), HASA_OK);
    assert_int_not_equal(flock_globals(world)->history, 0);
    for (FlockIter it = flock_iter(world); flock_next(&it);) {
        assert_int_equal(hasa_state(world, it.entity), FLOCK_STATE_RESTING);
        assert_true(flock_wing_get(world, it.entity)->speed == -1);
        assert_int_equal(flock_wing_at(world, it.entity, FLOCK_PART_RIGHT)->flaps, 0);
    }
    assert_int_equal(seen.errors, 0);
}

static void try_everything_else(FlockWing *wing, const FlockSelf *self)
{
    HasaWorld *own = self->world;
    HasaEntity e = self->entity, other = birds[(self->common->id + 1) % BIRDS];
    const HasaResult results[] = {
        hasa_destroy(own, other),
        hasa_set_state(own, other, FLOCK_STATE_RESTING),
        hasa_restart_state(own, e),
        hasa_set_enabled(own, e, FLOCK_PART_LEFT, false),
        hasa_grant(own, e, FLOCK_CONDITION_WET),
        hasa_revoke(own, e, FLOCK_CONDITION_WET),
        hasa_set_asleep(own, e, true),
        hasa_unplug(own, e, FLOCK_PART_RIGHT),
        hasa_set_parent(own, e, other),
        flock_glider_plug(own, e, FLOCK_PART_RIGHT, NULL),
        flock_gull_morph(own, e, NULL),
        hasa_reserve(own, FLOCK_TYPE_GULL, 1),
        hasa_defer_begin(own),
        hasa_defer_end(own),
        hasa_set_jobs(own, NULL),
        hasa_compact(own),
        hasa_world_clear(own),
        hasa_world_free(own),
        hasa_is_null(flock_bird_new(own, NULL)) ? HASA_BAD_CALL : HASA_OK,
    };
    flock_flying_fly_all(own, 1);
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++)
        wing->flaps += results[i] != HASA_BAD_CALL;
}

static void any_other_change_is_refused_and_reported_on_the_callers_thread(void **state)
{
    (void)state;
    for (int threaded = 0; threaded < 2; threaded++) {
        start(threaded ? &POSIX_JOBS : NULL, try_everything_else);
        flock_flying_fly_all(world, 1);
        assert_int_equal(seen.error, HASA_BAD_CALL);
        assert_contains(seen.message, "parallel method");
        assert_int_equal(flock_globals(world)->history, 0);
        assert_int_equal(hasa_count(world, 0), BIRDS);
        for (size_t i = 0; i < BIRDS; i++)
            assert_int_equal(flock_wing_get(world, birds[i])->flaps, 1);
        assert_int_equal(stop_world(NULL), 0);
    }
}

static void destroy_through_a_saved_world(FlockWing *wing, const FlockSelf *self)
{
    (void)wing;
    hasa_destroy(world, self->entity);
}

static void a_method_must_use_the_world_in_self_but_only_in_an_all_call(void **state)
{
    (void)state;
    start(NULL, destroy_through_a_saved_world);
    flock_flying_fly_all(world, 1);
    assert_contains(seen.message, "self->world");
    assert_int_equal(hasa_count(world, 0), BIRDS);
    flock_flying_fly(world, birds[1], 1);
    assert_false(hasa_alive(world, birds[1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(threads_give_the_serial_runs_values_handles_and_hook_order, stop_world),
        cmocka_unit_test_teardown(the_openmp_adapter_gives_them_too, stop_world),
        cmocka_unit_test_teardown(each_active_part_of_each_waking_entity_runs_once, stop_world),
        cmocka_unit_test_teardown(a_method_may_change_its_entitys_state_or_destroy_it, stop_world),
        cmocka_unit_test_teardown(any_other_change_is_refused_and_reported_on_the_callers_thread, stop_world),
        cmocka_unit_test_teardown(a_method_must_use_the_world_in_self_but_only_in_an_all_call, stop_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
