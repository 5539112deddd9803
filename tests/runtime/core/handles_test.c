/* Addresses are stable, and a handle never lies. */
#include "fixture.h"

static void assert_no_answers(HasaEntity e)
{
    assert_false(hasa_alive(world, e));
    assert_int_equal(hasa_type(world, e), 0);
    assert_int_equal(hasa_state(world, e), 0);
    assert_false(hasa_is_active(world, e, ZOO_PART_A));
    assert_false(hasa_is_enabled(world, e, ZOO_PART_A));
    assert_false(hasa_has_condition(world, e, ZOO_CONDITION_WET));
    assert_false(hasa_is_asleep(world, e));
    assert_no_entity(hasa_parent(world, e));
    assert_no_entity(hasa_child(world, e, ZOO_CHILD_GUN));
    HasaChildIter children = hasa_child_iter(world, e);
    assert_false(hasa_child_next(&children));
    assert_null(zoo_common(world, e));
    assert_null(zoo_props(world, e));
    assert_null(zoo_probe_get(world, e));
    assert_null(zoo_probe_at(world, e, ZOO_PART_A));
    assert_int_equal(zoo_ticking_read(world, e), -1);
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_A), -1);
}

static void assert_stale(HasaEntity e)
{
    take_trace();
    assert_no_answers(e);
    zoo_ticking_tick(world, e, 1);
    zoo_ticking_tick_at(world, e, ZOO_PART_A, 1);
    const HasaResult results[] = {
        hasa_destroy(world, e),
        hasa_set_state(world, e, ZOO_STATE_BUSY),
        hasa_restart_state(world, e),
        hasa_set_enabled(world, e, ZOO_PART_A, false),
        hasa_grant(world, e, ZOO_CONDITION_WET),
        hasa_revoke(world, e, ZOO_CONDITION_WET),
        hasa_set_asleep(world, e, true),
        hasa_unplug(world, e, ZOO_PART_HAND),
        hasa_set_parent(world, e, (HasaEntity){0}),
        zoo_plain_plug(world, e, ZOO_PART_HAND, NULL),
        zoo_trio_morph(world, e, NULL),
        zoo_morph(world, e, ZOO_TYPE_DOT),
    };
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++)
        assert_int_equal(results[i], HASA_STALE);
    assert_int_equal(take_errors(), 0);
    assert_trace("");
}

RULE(every_function_takes_the_null_handle)
{
    assert_stale((HasaEntity){0});
    make(ZOO_TYPE_SOCKET);
    make(ZOO_TYPE_SHIP);
    assert_stale((HasaEntity){0});
}

RULE(every_function_takes_a_stale_handle_even_after_its_row_is_reused)
{
    HasaEntity old = make(ZOO_TYPE_SOCKET);
    const ZooCommon *address = zoo_common(world, old);
    assert_ok(hasa_destroy(world, old));
    assert_stale(old);
    HasaEntity next = make(ZOO_TYPE_SOCKET);
    assert_ptr_equal(zoo_common(world, next), address);
    assert_stale(old);
    assert_true(hasa_alive(world, next));
    assert_false(hasa_same(old, next));
    assert_true(hasa_same(next, next));
    assert_false(hasa_is_null(old));
}

RULE(a_handle_is_stale_as_soon_as_a_deferred_destroy_is_asked_for)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_destroy(world, e));
    assert_stale(e);
    assert_ok(hasa_defer_end(world));
}

RULE(a_handle_that_was_never_given_out_is_stale)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    for (unsigned bit = 0; bit < 64; bit++)
        assert_stale((HasaEntity){e.bits ^ UINT64_C(1) << bit});
    assert_stale((HasaEntity){UINT64_MAX});
    assert_true(hasa_alive(world, e));
}

RULE(clearing_and_compacting_do_not_rewind_handles)
{
    enum { COUNT = 300 };
    HasaEntity old[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        old[i] = make(ZOO_TYPE_SOCKET);
    assert_ok(hasa_world_clear(world));
    assert_ok(hasa_compact(world));
    for (size_t i = 0; i < COUNT; i++)
        make(ZOO_TYPE_SOCKET);
    for (size_t i = 0; i < COUNT; i++)
        assert_stale(old[i]);
}

RULE(a_morphed_entity_and_the_next_in_its_old_row_keep_apart)
{
    HasaEntity moved = make_with_id(ZOO_TYPE_SOLO, 1);
    assert_ok(zoo_dot_morph(world, moved, NULL));
    HasaEntity next = make_with_id(ZOO_TYPE_SOLO, 2);
    assert_int_equal(zoo_common(world, moved)->id, 1);
    assert_ok(hasa_destroy(world, moved));
    for (int i = 0; i < 20; i++)
        make(i % 2 ? ZOO_TYPE_SOLO : ZOO_TYPE_DOT);
    assert_stale(moved);
    assert_int_equal(zoo_common(world, next)->id, 2);
}

RULE(addresses_stay_while_others_come_go_and_morph)
{
    enum { COUNT = 3000 };
    static HasaEntity entities[COUNT];
    static const void *addresses[COUNT][3];
    for (int i = 0; i < COUNT; i++) {
        entities[i] = make_with_id(ZOO_TYPE_SOCKET, i);
        addresses[i][0] = zoo_common(world, entities[i]);
        addresses[i][1] = zoo_probe_at(world, entities[i], ZOO_PART_A);
        addresses[i][2] = zoo_probe_at(world, entities[i], ZOO_PART_HAND);
    }
    for (int i = 0; i < COUNT; i += 3) {
        assert_ok(hasa_destroy(world, entities[i + 1]));
        assert_ok(zoo_dot_morph(world, entities[i + 2], NULL));
        assert_ok(hasa_set_state(world, entities[i], ZOO_STATE_BUSY));
        assert_ok(zoo_sub_probe_plug(world, entities[i], ZOO_PART_SPARE, NULL));
        assert_ok(hasa_set_asleep(world, entities[i], true));
    }
    assert_ok(hasa_reserve(world, ZOO_TYPE_SOCKET, 20000));
    for (int i = 0; i < COUNT; i += 3) {
        assert_int_equal(zoo_common(world, entities[i])->id, i);
        assert_ptr_equal(zoo_common(world, entities[i]), addresses[i][0]);
        assert_ptr_equal(zoo_probe_at(world, entities[i], ZOO_PART_A), addresses[i][1]);
        assert_ptr_equal(zoo_probe_at(world, entities[i], ZOO_PART_HAND), addresses[i][2]);
    }
}

RULE(a_reused_row_remembers_nothing)
{
    HasaEntity old = make(ZOO_TYPE_TANK), parent = make(ZOO_TYPE_DOT);
    assert_ok(hasa_set_state(world, old, ZOO_STATE_DRIVING));
    assert_ok(hasa_grant(world, old, ZOO_CONDITION_BURNING));
    assert_ok(hasa_set_enabled(world, old, ZOO_PART_HULL, false));
    assert_ok(hasa_set_asleep(world, old, true));
    assert_ok(hasa_set_parent(world, old, parent));
    assert_ok(hasa_destroy(world, old));
    HasaEntity e = make(ZOO_TYPE_TANK);
    assert_false(hasa_has_condition(world, e, ZOO_CONDITION_BURNING));
    assert_no_entity(hasa_parent(world, e));
    zoo_ticking_tick_all(world, 1);
    assert_trace("tick hull");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(every_function_takes_the_null_handle),
        rule(every_function_takes_a_stale_handle_even_after_its_row_is_reused),
        rule(a_handle_is_stale_as_soon_as_a_deferred_destroy_is_asked_for),
        rule(a_handle_that_was_never_given_out_is_stale),
        rule(clearing_and_compacting_do_not_rewind_handles),
        rule(a_morphed_entity_and_the_next_in_its_old_row_keep_apart),
        rule(addresses_stay_while_others_come_go_and_morph),
        rule(a_reused_row_remembers_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
