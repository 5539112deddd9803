/* Slots and links. */
#include "fixture.h"

RULE(a_slot_starts_with_its_component_or_empty)
{
    HasaEntity e = zoo_socket_new(world, NULL);
    assert_trace("create a, create hand, activate a, activate hand");
    assert_null(zoo_probe_at(world, e, ZOO_PART_SPARE));
    assert_false(hasa_is_active(world, e, ZOO_PART_SPARE));
}

RULE(a_plug_sees_the_old_component_out_and_the_new_one_in)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    ZooSubProbe value = zoo_sub_probe_defaults(world);
    value.extra = 50;
    assert_ok(zoo_sub_probe_plug(world, e, ZOO_PART_HAND, &value));
    assert_trace("deactivate hand, destroy hand, create hand, create hand+, activate hand, activate hand+");
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_HAND), 55);
    assert_ptr_equal(zoo_sub_probe_get(world, e), zoo_probe_at(world, e, ZOO_PART_HAND));
}

RULE(a_null_value_plugs_the_components_own_defaults)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    assert_ok(zoo_probe_plug(world, e, ZOO_PART_HAND, NULL));
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_HAND), 5);
}

RULE(a_slot_can_be_plugged_with_a_copy_of_what_it_holds)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    assert_ok(zoo_probe_plug(world, e, ZOO_PART_HAND, zoo_probe_at(world, e, ZOO_PART_HAND)));
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_HAND), 2);
}

RULE(a_tick_dispatches_to_what_each_slot_holds)
{
    HasaEntity entities[300];
    for (size_t i = 0; i < 300; i++) {
        entities[i] = make(ZOO_TYPE_SOCKET);
        if (i % 3 == 1)
            assert_ok(zoo_plain_plug(world, entities[i], ZOO_PART_HAND, NULL));
        if (i % 3 == 2)
            assert_ok(hasa_unplug(world, entities[i], ZOO_PART_HAND));
    }
    zoo_ticking_tick_all(world, 3);
    for (size_t i = 0; i < 300; i++) {
        const ZooProbe *probe = zoo_probe_at(world, entities[i], ZOO_PART_HAND);
        const ZooPlain *plain = zoo_plain_get(world, entities[i]);
        assert_int_equal(probe ? probe->ticks : -1, i % 3 == 0 ? 3 : -1);
        assert_int_equal(plain ? plain->ticks : -1, i % 3 == 1 ? 3 : -1);
    }
}

RULE(a_slot_keeps_its_mask_and_enabled_flag_whatever_it_holds)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_BUSY));
    assert_ok(hasa_set_enabled(world, e, ZOO_PART_SPARE, false));
    take_trace();
    assert_ok(zoo_probe_plug(world, e, ZOO_PART_HAND, NULL));
    assert_ok(zoo_heir_plug(world, e, ZOO_PART_SPARE, NULL));
    assert_trace("destroy hand, create hand, create spare");
    assert_ok(zoo_plain_plug(world, e, ZOO_PART_HAND, NULL));
    assert_ok(zoo_plain_plug(world, e, ZOO_PART_HAND, &(ZooPlain){.value = 4}));
    assert_false(hasa_is_active(world, e, ZOO_PART_HAND));
    assert_ok(hasa_set_state(world, e, ZOO_STATE_IDLE));
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_HAND), 4);
}

RULE(unplugging_empties_a_slot_and_does_nothing_to_an_empty_one)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    assert_ok(hasa_unplug(world, e, ZOO_PART_HAND));
    assert_trace("deactivate hand, destroy hand");
    assert_ok(hasa_unplug(world, e, ZOO_PART_HAND));
    assert_ok(hasa_destroy(world, e));
    assert_trace("deactivate a, destroy a");
}

RULE(only_a_fitting_component_goes_in_and_only_into_a_slot)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    assert_fails(zoo_plain_plug(world, e, ZOO_PART_SPARE, NULL), HASA_BAD_ARGUMENT, "Plain cannot go in 'spare'");
    assert_fails(zoo_tag_plug(world, e, ZOO_PART_HAND, NULL), HASA_BAD_ARGUMENT, "Ticking");
    assert_fails(zoo_probe_plug(world, e, ZOO_PART_A, NULL), HASA_BAD_ARGUMENT, "'a' of Socket is not a slot");
    assert_fails(zoo_probe_plug(world, e, ZOO_PART_D, NULL), HASA_BAD_ARGUMENT, "no part 'd'");
    assert_fails(hasa_unplug(world, e, ZOO_PART_A), HASA_BAD_ARGUMENT, "not a slot");
    assert_fails(hasa_unplug(world, e, 0), HASA_BAD_ARGUMENT, "no part");
    assert_trace("");
}

RULE(a_component_is_plugged_only_where_its_links_and_states_can_be_satisfied)
{
    HasaEntity socket = make(ZOO_TYPE_SOCKET), wired = make(ZOO_TYPE_WIRED);
    assert_fails(zoo_needy_plug(world, socket, ZOO_PART_HAND, NULL), HASA_BAD_ARGUMENT, "'tag'");
    assert_fails(zoo_mortal_plug(world, socket, ZOO_PART_HAND, NULL), HASA_BAD_ARGUMENT, "'gone'");
    assert_trace("");
    assert_ok(zoo_mortal_plug(world, wired, ZOO_PART_HAND, NULL));
    assert_ok(zoo_needy_plug(world, wired, ZOO_PART_HAND, NULL));
    assert_ptr_equal(zoo_needy_get(world, wired)->tag, zoo_tag_get(world, wired));
}

RULE(a_refused_plug_leaves_the_slot_empty)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    refuse("create hand+");
    assert_fails(zoo_sub_probe_plug(world, e, ZOO_PART_HAND, NULL), HASA_REFUSED, "SubProbe");
    assert_trace("deactivate hand, destroy hand, create hand, create hand+, destroy hand");
    assert_true(hasa_alive(world, e));
    assert_null(zoo_probe_at(world, e, ZOO_PART_HAND));
}

RULE(any_hook_of_a_plug_may_destroy_the_entity)
{
    const char *events[] = {"deactivate hand", "destroy hand", "create hand", "create hand+", "activate hand"};
    for (size_t i = 0; i < 5; i++) {
        HasaEntity e = make(ZOO_TYPE_SOCKET);
        once(events[i], destroy_self);
        zoo_sub_probe_plug(world, e, ZOO_PART_HAND, NULL);
        assert_int_equal(take_errors(), strncmp(events[i], "create", 6) == 0);
        assert_false(hasa_alive(world, e));
        start_again();
    }
}

RULE(a_required_link_points_into_its_own_entity_whatever_the_def_holds)
{
    HasaEntity first = make(ZOO_TYPE_WIRED);
    ZooWiredDef def = zoo_wired_defaults(world);
    def.watcher = *zoo_watcher_get(world, first);
    HasaEntity second = zoo_wired_new(world, &def);
    assert_ptr_equal(zoo_watcher_get(world, first)->probe, zoo_probe_get(world, first));
    assert_ptr_equal(zoo_watcher_get(world, second)->probe, zoo_probe_get(world, second));
}

RULE(an_optional_link_follows_a_slot)
{
    HasaEntity e = make(ZOO_TYPE_WIRED);
    const ZooWatcher *watcher = zoo_watcher_get(world, e);
    assert_null(watcher->plain);
    assert_ok(zoo_mortal_plug(world, e, ZOO_PART_HAND, NULL));
    assert_non_null(watcher->plain);
    assert_ptr_equal(watcher->plain, zoo_plain_get(world, e));
    assert_ok(zoo_probe_plug(world, e, ZOO_PART_HAND, NULL));
    assert_null(watcher->plain);
    assert_ok(zoo_plain_plug(world, e, ZOO_PART_HAND, NULL));
    assert_non_null(watcher->plain);
    assert_ok(hasa_unplug(world, e, ZOO_PART_HAND));
    assert_null(watcher->plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_slot_starts_with_its_component_or_empty),
        rule(a_plug_sees_the_old_component_out_and_the_new_one_in),
        rule(a_null_value_plugs_the_components_own_defaults),
        rule(a_slot_can_be_plugged_with_a_copy_of_what_it_holds),
        rule(a_tick_dispatches_to_what_each_slot_holds),
        rule(a_slot_keeps_its_mask_and_enabled_flag_whatever_it_holds),
        rule(unplugging_empties_a_slot_and_does_nothing_to_an_empty_one),
        rule(only_a_fitting_component_goes_in_and_only_into_a_slot),
        rule(a_component_is_plugged_only_where_its_links_and_states_can_be_satisfied),
        rule(a_refused_plug_leaves_the_slot_empty),
        rule(any_hook_of_a_plug_may_destroy_the_entity),
        rule(a_required_link_points_into_its_own_entity_whatever_the_def_holds),
        rule(an_optional_link_follows_a_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
