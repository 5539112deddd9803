/* What a morph keeps, and the order of its hooks. */
#include "fixture.h"

RULE(a_morph_keeps_the_handle_the_common_fields_and_a_shared_state)
{
    HasaEntity e = make(ZOO_TYPE_TRIO);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_BUSY));
    zoo_common(world, e)->x = 12;
    ZooKeeperDef def = zoo_keeper_defaults(world);
    def.common.x = 99;
    def.d.value = 41;
    assert_ok(zoo_keeper_morph(world, e, &def));
    assert_int_equal(hasa_type(world, e), ZOO_TYPE_KEEPER);
    assert_true(zoo_common(world, e)->x == 12);
    assert_int_equal(hasa_state(world, e), ZOO_STATE_BUSY);
    assert_int_equal(zoo_props(world, e)->size, 8);
    assert_int_equal(zoo_probe_get(world, e)->value, 41);
    assert_int_equal(hasa_count(world, ZOO_TYPE_TRIO), 0);
    assert_int_equal(hasa_count(world, ZOO_TYPE_KEEPER), 1);
    assert_int_equal(hasa_count(world, 0), 1);
}

RULE(the_def_gives_the_state_when_the_current_one_cannot_be_kept)
{
    HasaEntity first = make(ZOO_TYPE_SOLO), second = make(ZOO_TYPE_SOLO);
    ZooTrioDef def = zoo_trio_defaults(world);
    def.state = ZOO_STATE_GONE;
    assert_ok(zoo_trio_morph(world, first, &def));
    assert_ok(zoo_morph(world, second, ZOO_TYPE_TRIO));
    assert_int_equal(hasa_state(world, first), ZOO_STATE_GONE);
    assert_int_equal(hasa_state(world, second), ZOO_STATE_IDLE);
}

RULE(the_old_parts_leave_before_the_new_ones_are_created)
{
    assert_ok(zoo_solo_morph(world, make(ZOO_TYPE_TRIO), NULL));
    assert_trace("deactivate b, deactivate a, destroy c, destroy b, destroy a, create a, activate a");
}

RULE(a_morph_into_the_same_type_starts_the_parts_again)
{
    HasaEntity e = make(ZOO_TYPE_SOLO);
    zoo_probe_get(world, e)->value = 6;
    assert_ok(zoo_solo_morph(world, e, NULL));
    assert_trace("deactivate a, destroy a, create a, activate a");
    assert_int_equal(zoo_probe_get(world, e)->value, 5);
}

RULE(a_kept_part_is_deactivated_moved_and_activated_with_its_values)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    assert_ok(zoo_sub_probe_plug(world, e, ZOO_PART_HAND, NULL));
    zoo_sub_probe_get(world, e)->extra = 300;
    take_trace();
    assert_ok(zoo_keeper_morph(world, e, NULL));
    assert_trace("deactivate hand+, deactivate hand, deactivate a, create d, "
                 "activate d, activate a, activate hand, activate hand+");
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_A), 1);
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_HAND), 305);
}

RULE(a_kept_part_keeps_its_enabled_flag_and_a_kept_slot_stays_empty)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    assert_ok(hasa_set_enabled(world, e, ZOO_PART_A, false));
    assert_ok(hasa_unplug(world, e, ZOO_PART_HAND));
    take_trace();
    assert_ok(zoo_keeper_morph(world, e, NULL));
    assert_trace("create d, activate d");
    assert_false(hasa_is_enabled(world, e, ZOO_PART_A));
    assert_null(zoo_probe_at(world, e, ZOO_PART_HAND));
}

RULE(a_part_that_is_not_kept_starts_enabled)
{
    HasaEntity e = make(ZOO_TYPE_DORMANT);
    assert_ok(zoo_solo_morph(world, e, NULL));
    assert_true(hasa_is_active(world, e, ZOO_PART_A));
}

RULE(keep_needs_an_old_part_of_that_name_which_the_new_one_can_hold)
{
    HasaEntity nested = make(ZOO_TYPE_NESTED), wired = make(ZOO_TYPE_WIRED);
    assert_ok(zoo_keeper_morph(world, nested, NULL));
    assert_int_equal(zoo_ticking_read_at(world, nested, ZOO_PART_A), 10);
    assert_int_equal(zoo_ticking_read_at(world, nested, ZOO_PART_HAND), 20);
    assert_ok(zoo_needy_plug(world, wired, ZOO_PART_HAND, NULL));
    assert_ok(zoo_keeper_morph(world, wired, NULL));
    assert_null(zoo_needy_get(world, wired));
    assert_int_equal(zoo_ticking_read_at(world, wired, ZOO_PART_HAND), 20);
}

RULE(links_reach_a_kept_part_at_its_new_address)
{
    HasaEntity e = make(ZOO_TYPE_TRIO);
    assert_ok(zoo_wired_morph(world, e, NULL));
    assert_int_equal(zoo_watcher_get(world, e)->seen, 1);
    assert_ptr_equal(zoo_watcher_get(world, e)->probe, zoo_probe_get(world, e));
}

RULE(a_refused_create_destroys_a_morphing_entity_with_its_kept_parts)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    refuse("create d");
    assert_fails(zoo_keeper_morph(world, e, NULL), HASA_REFUSED, "Keeper");
    assert_trace("deactivate hand, deactivate a, create d, destroy hand, destroy a");
    assert_false(hasa_alive(world, e));
    assert_int_equal(hasa_count(world, 0), 0);
}

RULE(any_hook_of_a_morph_may_destroy_the_entity)
{
    const char *events[] = {"deactivate b", "deactivate a", "destroy c", "create d", "create hand", "activate a"};
    for (size_t i = 0; i < 6; i++) {
        HasaEntity e = make(ZOO_TYPE_TRIO);
        once(events[i], destroy_self);
        zoo_keeper_morph(world, e, NULL);
        assert_int_equal(take_errors(), strncmp(events[i], "create", 6) == 0);
        assert_false(hasa_alive(world, e));
        assert_int_equal(hasa_count(world, ZOO_TYPE_TRIO) + hasa_count(world, ZOO_TYPE_KEEPER), 0);
        start_again();
    }
}

static void morph_into_dot(const ZooSelf *self)
{
    assert_ok(zoo_dot_morph(self->world, self->entity, NULL));
}

RULE(any_hook_of_a_morph_may_ask_for_another)
{
    const char *events[] = {"deactivate b", "destroy c", "create d", "activate a"};
    for (size_t i = 0; i < 4; i++) {
        HasaEntity e = make(ZOO_TYPE_TRIO);
        once(events[i], morph_into_dot);
        assert_ok(zoo_keeper_morph(world, e, NULL));
        assert_int_equal(hasa_type(world, e), ZOO_TYPE_DOT);
        assert_int_equal(zoo_ticking_read(world, e), 9);
        start_again();
    }
}

RULE(a_morph_with_a_wrong_state_changes_nothing)
{
    HasaEntity e = make(ZOO_TYPE_SOLO);
    ZooTrioDef def = zoo_trio_defaults(world);
    def.state = ZOO_STATE_CALM;
    assert_fails(zoo_trio_morph(world, e, &def), HASA_BAD_ARGUMENT, "Trio has no state 'calm'");
    assert_int_equal(hasa_type(world, e), ZOO_TYPE_SOLO);
    assert_trace("");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_morph_keeps_the_handle_the_common_fields_and_a_shared_state),
        rule(the_def_gives_the_state_when_the_current_one_cannot_be_kept),
        rule(the_old_parts_leave_before_the_new_ones_are_created),
        rule(a_morph_into_the_same_type_starts_the_parts_again),
        rule(a_kept_part_is_deactivated_moved_and_activated_with_its_values),
        rule(a_kept_part_keeps_its_enabled_flag_and_a_kept_slot_stays_empty),
        rule(a_part_that_is_not_kept_starts_enabled),
        rule(keep_needs_an_old_part_of_that_name_which_the_new_one_can_hold),
        rule(links_reach_a_kept_part_at_its_new_address),
        rule(a_refused_create_destroys_a_morphing_entity_with_its_kept_parts),
        rule(any_hook_of_a_morph_may_destroy_the_entity),
        rule(any_hook_of_a_morph_may_ask_for_another),
        rule(a_morph_with_a_wrong_state_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
