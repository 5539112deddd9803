#include "fixture.h"
#include "quarry.gen.h"

#include "quarry.gen.c" /* NOLINT(bugprone-suspicious-include): it may be included or compiled alone */

static HasaSnapshot *take(const Park *park)
{
    HasaSnapshot *snapshot = hasa_snapshot_take(park->world);
    assert_non_null(snapshot);
    return snapshot;
}

static void roll_back(Park *park, const HasaSnapshot *snapshot)
{
    park->trace[0] = '\0';
    assert_int_equal(hasa_snapshot_restore(park->world, snapshot), HASA_OK);
    assert_false(hasa_is_restoring(park->world));
}

static void rollback_gives_the_same_handles_order_and_hash(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        Park *park = park_open();
        park_play(park, seed, (size_t)(seed * seed));
        HasaSnapshot *early = take(park);
        uint64_t first = park_play(park, seed + 100, 200);
        HasaSnapshot *late = take(park);
        uint64_t second = park_play(park, seed + 200, 200);

        roll_back(park, early);
        park_play(park, seed + 300, 300); /* another future, whose chunks come in another order */
        if (seed % 3 == 0)
            hasa_world_clear(park->world);
        if (seed % 2 == 0)
            hasa_compact(park->world);
        roll_back(park, late);
        assert_int_equal(park_play(park, seed + 200, 200), second);
        roll_back(park, early);
        assert_int_equal(park_play(park, seed + 100, 200), first);
        assert_int_equal(park_play(park, seed + 200, 200), second);
        hasa_snapshot_free(early);
        hasa_snapshot_free(late);
        park_close(park);
    }
}

static void snapshot_outlives_its_world_and_restores_into_another(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Park *source = park_open(), *target = park_open();
        park_play(source, seed, 400);
        HasaSnapshot *snapshot = take(source);
        uint64_t future = park_play(source, 7, 200);
        hasa_world_free(source->world);
        source->world = NULL;
        park_play(target, seed + 50, (size_t)(seed - 1) * 50);
        roll_back(target, snapshot);
        hasa_snapshot_free(snapshot);
        park_close(source);
        assert_int_equal(park_play(target, 7, 200), future);
        park_close(target);
    }
}

static void rollback_spans_chunks_of_every_size(void **state)
{
    Park *park = *state;
    HasaSnapshot *empty = take(park);
    HasaEntity last = {0};
    for (int i = 0; i < 70000; i++)
        last = park_new(park->world, PARK_TYPE_BALL, &(ParkCommon){{(float)i, 0}});
    uint64_t hash = hasa_world_hash(park->world);
    HasaSnapshot *full = take(park);
    HasaEntity next = park_ball_new(park->world, NULL);
    roll_back(park, empty);
    assert_false(hasa_alive(park->world, last));
    park_fox_new(park->world, NULL);
    roll_back(park, full);
    assert_int_equal(hasa_world_hash(park->world), hash);
    assert_near(park_common(park->world, last)->at.x, 69999, 0);
    assert_int_equal(park_ball_new(park->world, NULL).bits, next.bits);
    hasa_snapshot_free(empty);
    hasa_snapshot_free(full);
}

static void rollback_forgets_the_first_family_of_a_world(void **state)
{
    Park *park = *state;
    HasaEntity child = park_ball_new(park->world, NULL), parent = park_ball_new(park->world, NULL);
    HasaSnapshot *snapshot = take(park);
    assert_int_equal(hasa_set_parent(park->world, child, parent), HASA_OK);
    roll_back(park, snapshot);
    hasa_destroy(park->world, parent);
    assert_true(hasa_alive(park->world, child));
    hasa_snapshot_free(snapshot);
}

static void old_entities_leave_then_all_are_created_then_activated(void **state)
{
    Park *park = *state;
    HasaEntity goose = park_goose_new(park->world, NULL);
    park_fox_new(park->world, NULL);
    hasa_set_enabled(park->world, park_fox_new(park->world, NULL), PARK_PART_HEART, false);
    HasaSnapshot *snapshot = take(park);
    hasa_world_clear(park->world);
    HasaEntity later = park_goose_new(park->world, NULL);
    roll_back(park, snapshot);
    assert_string_equal(park->trace, "EDCCCAA");
    assert_true(hasa_alive(park->world, goose));
    assert_false(hasa_alive(park->world, later));
    hasa_snapshot_free(snapshot);
}

static bool check_relatives(Park *park, char hook, const ParkSelf *self)
{
    HasaEntity parent = hasa_parent(park->world, self->entity);
    if (!hasa_is_null(parent))
        assert_non_null(park_heart_get(park->world, parent)->token);
    if (hook == 'c') {
        HasaEntity friend_of = park_notes_get(park->world, self->entity)->friend_of;
        assert_int_equal(park_notes_get(park->world, friend_of)->friend_of.bits, self->entity.bits);
        assert_false(hasa_is_active(park->world, self->entity, PARK_PART_LEGS));
    }
    return true;
}

static void hooks_find_values_in_place_and_parents_made(void **state)
{
    Park *park = *state;
    HasaEntity child = park_goose_new(park->world, NULL), parent = park_goose_new(park->world, NULL);
    hasa_set_parent(park->world, child, parent);
    park_notes_get(park->world, child)->friend_of = parent;
    park_notes_get(park->world, parent)->friend_of = child;
    HasaSnapshot *snapshot = take(park);
    park->meddler = check_relatives;
    roll_back(park, snapshot);
    assert_string_equal(park->trace, "EDEDCCAA");
    hasa_snapshot_free(snapshot);
}

static void opaque_fields_are_zeroed_in_entities_and_kept_in_globals(void **state)
{
    Park *park = *state;
    ParkGlobals *globals = park_globals(park->world);
    HasaEntity goose = park_goose_new(park->world, NULL);
    park_notes_get(park->world, goose)->badges[1] = (ParkBadge){7, park};
    globals->office = (ParkBadge){1, park};
    HasaSnapshot *snapshot = take(park);
    globals->office = (ParkBadge){2, snapshot};
    roll_back(park, snapshot);
    assert_int_equal(park_notes_get(park->world, goose)->badges[1].number, 7);
    assert_null(park_notes_get(park->world, goose)->badges[1].token);
    assert_int_equal(globals->office.number, 1);
    assert_ptr_equal(globals->office.token, snapshot);
    hasa_snapshot_free(snapshot);
}

static bool change_everything(Park *park, char hook, const ParkSelf *self)
{
    HasaWorld *world = park->world;
    assert_true(hasa_is_null(park_ball_new(world, NULL)));
    if (hook != 'c' && hook != 'a')
        return true;
    assert_contains(park->error, "test hasa_is_restoring");
    assert_int_equal(hasa_set_state(world, self->entity, PARK_STATE_RESTING), HASA_BAD_CALL);
    assert_int_equal(hasa_grant(world, self->entity, PARK_CONDITION_WET), HASA_BAD_CALL);
    assert_int_equal(hasa_set_asleep(world, self->entity, true), HASA_BAD_CALL);
    assert_int_equal(hasa_unplug(world, self->entity, PARK_PART_LEGS), HASA_BAD_CALL);
    assert_int_equal(park_ball_morph(world, self->entity, NULL), HASA_BAD_CALL);
    assert_int_equal(hasa_reserve(world, PARK_TYPE_BALL, 5000), HASA_BAD_CALL);
    assert_int_equal(hasa_destroy(world, self->entity), HASA_BAD_CALL);
    assert_int_equal(hasa_world_clear(world), HASA_BAD_CALL);
    return true;
}

static void hooks_cannot_make_a_restored_world_diverge(void **state)
{
    Park *park = *state;
    park_play(park, 3, 100);
    HasaSnapshot *snapshot = take(park);
    uint64_t future = park_play(park, 4, 100);
    park->meddler = change_everything;
    roll_back(park, snapshot);
    park->meddler = NULL;
    assert_int_equal(park_play(park, 4, 100), future);
    hasa_snapshot_free(snapshot);
}

static bool refuse_foxes(Park *park, char hook, const ParkSelf *self)
{
    return hook != 'c' || hasa_type(park->world, self->entity) != PARK_TYPE_FOX;
}

static void refused_create_leaves_out_its_entity_and_descendants(void **state)
{
    Park *park = *state;
    HasaEntity fox = park_fox_new(park->world, NULL), caught = park_goose_new(park->world, NULL);
    HasaEntity free_goose = park_goose_new(park->world, NULL);
    hasa_set_parent(park->world, caught, fox);
    HasaSnapshot *snapshot = take(park);
    park->meddler = refuse_foxes;
    assert_int_equal(hasa_snapshot_restore(park->world, snapshot), HASA_REFUSED);
    assert_contains(park->error, "a Fox was left out: the create hook of its part 'heart', a Heart, refused");
    assert_int_equal(hasa_count(park->world, 0), 1);
    assert_true(hasa_is_active(park->world, free_goose, PARK_PART_HEART));
    park->meddler = NULL;
    park_play(park, 1, 100);
    hasa_snapshot_free(snapshot);
}

static bool take_from_inside(Park *park, char hook, const ParkSelf *self)
{
    (void)hook;
    HasaSnapshot *snapshot = park_globals(self->world)->office.token;
    size_t errors = park->error_count;
    assert_null(hasa_snapshot_take(park->world));
    assert_int_equal(hasa_snapshot_retake(park->world, snapshot), HASA_BAD_CALL);
    assert_int_equal(hasa_snapshot_restore(park->world, snapshot), HASA_BAD_CALL);
    assert_int_equal(park->error_count, errors + 3);
    return true;
}

static void methods_hooks_and_defer_scopes_cannot_take_or_restore(void **state)
{
    Park *park = *state;
    HasaSnapshot *snapshot = park_globals(park->world)->office.token = take(park);
    park->meddler = take_from_inside;
    park_fox_new(park->world, NULL);
    park_moving_move_all(park->world, 1);
    assert_int_equal(park->error_count, 9);
    assert_contains(park->error, "hasa_snapshot_restore cannot be called from a method or hook");
    hasa_defer_begin(park->world);
    take_from_inside(park, 'm', &(ParkSelf){.world = park->world});
    assert_contains(park->error, "hasa_snapshot_restore cannot be called in a defer scope");
    hasa_defer_end(park->world);
    roll_back(park, snapshot);
    hasa_snapshot_free(snapshot);
}

static void restore_ends_a_loop_under_way(void **state)
{
    Park *park = *state;
    park_fox_new(park->world, NULL);
    HasaSnapshot *snapshot = take(park);
    for (int i = 0; i < 100; i++)
        park_ball_new(park->world, NULL);
    size_t visits = 0;
    for (ParkBallIter it = park_ball_iter(park->world); park_ball_next(&it);)
        if (++visits == 30)
            roll_back(park, snapshot);
    assert_int_equal(visits, 30);
    hasa_snapshot_free(snapshot);
}

static void snapshot_of_another_schema_or_none_is_refused(void **state)
{
    Park *park = *state;
    HasaEntity fox = park_fox_new(park->world, NULL);
    HasaWorld *quarry = quarry_world_new(NULL);
    HasaSnapshot *snapshot = hasa_snapshot_take(quarry);
    hasa_world_free(quarry);
    assert_int_equal(hasa_snapshot_restore(park->world, snapshot), HASA_BAD_ARGUMENT);
    assert_contains(park->error, "of another schema");
    assert_int_equal(hasa_snapshot_restore(park->world, NULL), HASA_BAD_ARGUMENT);
    assert_int_equal(hasa_snapshot_retake(park->world, NULL), HASA_BAD_ARGUMENT);
    assert_true(hasa_alive(park->world, fox));
    assert_int_equal(hasa_snapshot_retake(park->world, snapshot), HASA_OK);
    roll_back(park, snapshot);
    hasa_snapshot_free(snapshot);
    hasa_snapshot_free(NULL);
}

static void steady_rollback_allocates_nothing(void **state)
{
    Park *park = *state;
    park_play(park, 5, 500);
    HasaSnapshot *snapshot = take(park);
    size_t requests = park->allocator.requests;
    for (int frame = 0; frame < 10; frame++) {
        park_moving_move_all(park->world, 1);
        assert_int_equal(hasa_snapshot_retake(park->world, snapshot), HASA_OK);
        uint64_t hash = hasa_world_hash(park->world);
        hasa_world_clear(park->world);
        roll_back(park, snapshot);
        assert_int_equal(hasa_world_hash(park->world), hash);
    }
    assert_int_equal(park->allocator.requests, requests);
    hasa_snapshot_free(snapshot);
}

static void take_without_memory_leaves_the_snapshot_as_it_was(void **state)
{
    Park *park = *state;
    uint64_t hash = hasa_world_hash(park->world);
    HasaSnapshot *snapshot = take(park);
    park_play(park, 6, 100);
    for (size_t request = 1; request <= 2; request++) {
        park->allocator.fail_at = park->allocator.requests + request;
        assert_null(hasa_snapshot_take(park->world));
        assert_int_equal(park->last_result, HASA_NO_MEMORY);
    }
    park->allocator.fail_at = park->allocator.requests + 1;
    assert_int_equal(hasa_snapshot_retake(park->world, snapshot), HASA_NO_MEMORY);
    roll_back(park, snapshot);
    assert_int_equal(hasa_world_hash(park->world), hash);
    hasa_snapshot_free(snapshot);
}

static void restore_without_memory_leaves_the_world_as_it_was(void **state)
{
    Park *source = *state, *twin = park_open();
    park_play(source, 8, 500);
    HasaSnapshot *snapshot = take(source);
    park_fox_new(twin->world, NULL);
    uint64_t undisturbed = park_play(twin, 9, 100);
    park_close(twin);
    size_t failures = 0;
    for (HasaResult result = HASA_NO_MEMORY; result != HASA_OK; failures++) {
        Park *park = park_open();
        park_fox_new(park->world, NULL);
        park->allocator.fail_at = park->allocator.requests + failures + 1;
        result = hasa_snapshot_restore(park->world, snapshot);
        park->allocator.fail_at = 0;
        if (result != HASA_OK) {
            assert_int_equal(result, HASA_NO_MEMORY);
            assert_string_equal(park->trace, "ca");
            assert_int_equal(park_play(park, 9, 100), undisturbed);
        }
        park_close(park);
    }
    assert_true(failures > 20);
    hasa_snapshot_free(snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rollback_gives_the_same_handles_order_and_hash),
        cmocka_unit_test(snapshot_outlives_its_world_and_restores_into_another),
        park_test(rollback_spans_chunks_of_every_size),
        park_test(rollback_forgets_the_first_family_of_a_world),
        park_test(old_entities_leave_then_all_are_created_then_activated),
        park_test(hooks_find_values_in_place_and_parents_made),
        park_test(opaque_fields_are_zeroed_in_entities_and_kept_in_globals),
        park_test(hooks_cannot_make_a_restored_world_diverge),
        park_test(refused_create_leaves_out_its_entity_and_descendants),
        park_test(methods_hooks_and_defer_scopes_cannot_take_or_restore),
        park_test(restore_ends_a_loop_under_way),
        park_test(snapshot_of_another_schema_or_none_is_refused),
        park_test(steady_rollback_allocates_nothing),
        park_test(take_without_memory_leaves_the_snapshot_as_it_was),
        park_test(restore_without_memory_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
