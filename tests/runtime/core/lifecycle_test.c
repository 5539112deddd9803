/* When a part is active, how hooks pair up, and what a refused `create` leaves behind. */
#include "fixture.h"

#define TRIO_ARRIVES "create a, create b, create c, activate a, activate b"
#define TRIO_LEAVES "deactivate b, deactivate a, destroy c, destroy b, destroy a"

RULE(every_part_is_created_in_order_before_any_is_activated)
{
    zoo_trio_new(world, NULL);
    assert_trace(TRIO_ARRIVES);
}

RULE(teardown_is_the_exact_reverse_of_set_up)
{
    assert_ok(hasa_destroy(world, make(ZOO_TYPE_TRIO)));
    assert_trace(TRIO_LEAVES);
}

RULE(clearing_and_freeing_run_the_hooks)
{
    make(ZOO_TYPE_TRIO);
    make(ZOO_TYPE_DOT);
    assert_ok(hasa_world_clear(world));
    assert_trace(TRIO_LEAVES);
    assert_int_equal(hasa_count(world, 0), 0);
    make(ZOO_TYPE_TRIO);
    assert_ok(hasa_world_free(world));
    world = NULL;
    assert_trace(TRIO_LEAVES);
}

RULE(create_sees_the_values_and_links_of_later_parts)
{
    ZooWiredDef def = zoo_wired_defaults(world);
    def.a.value = 77;
    HasaEntity e = zoo_wired_new(world, &def);
    assert_trace("create watcher, create a, activate a");
    assert_int_equal(zoo_watcher_get(world, e)->seen, 77);
}

RULE(a_def_with_another_state_activates_only_that_states_parts_once)
{
    ZooTrioDef def = zoo_trio_defaults(world);
    def.state = ZOO_STATE_BUSY;
    zoo_trio_new(world, &def);
    assert_trace("create a, create b, create c, activate a, activate c");
}

RULE(a_state_change_deactivates_in_reverse_and_then_activates_in_order)
{
    assert_ok(hasa_set_state(world, make(ZOO_TYPE_QUAD), ZOO_STATE_BUSY));
    assert_trace("deactivate c, deactivate a, activate b, activate d");
}

RULE(a_state_change_leaves_alone_a_part_that_is_active_on_both_sides)
{
    assert_ok(hasa_set_state(world, make(ZOO_TYPE_TRIO), ZOO_STATE_BUSY));
    assert_trace("deactivate b, activate c");
}

RULE(setting_the_current_state_or_flag_does_nothing)
{
    HasaEntity e = make(ZOO_TYPE_TRIO);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_IDLE));
    assert_ok(hasa_set_enabled(world, e, ZOO_PART_B, true));
    assert_trace("");
}

RULE(a_parent_components_hooks_run_first_on_the_way_in_and_last_on_the_way_out)
{
    HasaEntity e = zoo_nested_new(world, NULL);
    assert_trace("create a, create a+, create b, activate a, activate a+, activate b");
    assert_ok(hasa_destroy(world, e));
    assert_trace("deactivate b, deactivate a+, deactivate a, destroy b, destroy a+, destroy a");
}

RULE(a_part_can_start_switched_off)
{
    HasaEntity e = zoo_dormant_new(world, NULL);
    assert_trace("create a");
    assert_false(hasa_is_enabled(world, e, ZOO_PART_A));
    assert_ok(hasa_set_enabled(world, e, ZOO_PART_A, true));
    assert_trace("activate a");
    assert_ok(hasa_set_enabled(world, e, ZOO_PART_A, false));
    assert_trace("deactivate a");
}

RULE(methods_loops_and_is_active_share_one_test)
{
    for (unsigned choice = 0; choice < 8; choice++) {
        bool present = choice & 1, enabled = choice & 2, in_mask = choice & 4, active = choice == 7;
        HasaEntity e = make(ZOO_TYPE_SOCKET);
        assert_ok(hasa_set_enabled(world, e, ZOO_PART_A, false));
        if (!present)
            assert_ok(hasa_unplug(world, e, ZOO_PART_HAND));
        assert_ok(hasa_set_enabled(world, e, ZOO_PART_HAND, enabled));
        assert_ok(hasa_set_state(world, e, in_mask ? ZOO_STATE_IDLE : ZOO_STATE_BUSY));
        take_trace();
        assert_int_equal(hasa_is_enabled(world, e, ZOO_PART_HAND), enabled);
        assert_int_equal(hasa_is_active(world, e, ZOO_PART_HAND), active);
        assert_int_equal(count_probe_loop(), active);
        ZooProbedIter query = zoo_probed_iter(world);
        assert_int_equal(zoo_probed_next(&query), active);
        zoo_ticking_tick(world, e, 1);
        zoo_ticking_tick_all(world, 1);
        assert_trace(active ? "tick hand, tick hand" : "");
        assert_ok(hasa_destroy(world, e));
    }
}

static void check_only_a_is_active(const ZooSelf *self)
{
    assert_true(hasa_is_active(world, self->entity, ZOO_PART_A));
    assert_false(hasa_is_active(world, self->entity, ZOO_PART_B));
    assert_int_equal(zoo_ticking_read_at(world, self->entity, ZOO_PART_B), -1);
}

RULE(a_part_is_not_active_until_it_has_been_activated)
{
    once("activate a", check_only_a_is_active);
    make(ZOO_TYPE_TRIO);
}

RULE(a_refused_create_destroys_the_earlier_parts_and_creates_no_later_one)
{
    refuse("create c");
    assert_no_entity(zoo_quad_new(world, NULL));
    assert_trace("create a, create b, create c, destroy b, destroy a");
    assert_error(HASA_REFUSED, "Quad");
    assert_contains(last_message, "'c'");
    assert_int_equal(hasa_count(world, 0), 0);
}

RULE(a_refusal_by_a_child_component_destroys_its_parent_component)
{
    refuse("create a+");
    assert_no_entity(zoo_nested_new(world, NULL));
    assert_trace("create a, create a+, destroy a");
    assert_error(HASA_REFUSED, "SubProbe");
}

RULE(a_refusal_by_a_parent_component_spares_the_child_its_hooks)
{
    refuse("create a");
    assert_no_entity(zoo_nested_new(world, NULL));
    assert_trace("create a");
    assert_error(HASA_REFUSED, "Nested");
}

static void remember_self(const ZooSelf *self)
{
    subject = self->entity;
}

RULE(the_handle_that_a_refused_create_saw_stays_stale)
{
    once("create a", remember_self);
    refuse("create a");
    assert_no_entity(zoo_solo_new(world, NULL));
    assert_error(HASA_REFUSED, "refused");
    make(ZOO_TYPE_SOLO);
    assert_false(hasa_alive(world, subject));
}

RULE(a_create_that_destroys_its_entity_ends_the_creation)
{
    once("create b", destroy_self);
    assert_no_entity(zoo_trio_new(world, NULL));
    assert_trace("create a, create b, destroy b, destroy a");
    assert_error(HASA_REFUSED, "destroyed its entity");
}

RULE(the_first_activate_may_destroy_the_entity)
{
    once("activate a", destroy_self);
    assert_false(hasa_alive(world, zoo_trio_new(world, NULL)));
    assert_trace("create a, create b, create c, activate a, deactivate a, destroy c, destroy b, destroy a");
}

RULE(a_deactivate_may_destroy_the_entity_in_the_middle_of_a_state_change)
{
    HasaEntity e = make(ZOO_TYPE_QUAD);
    once("deactivate c", destroy_self);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_BUSY));
    assert_trace("deactivate c, deactivate a, destroy d, destroy c, destroy b, destroy a");
}

RULE(destroying_again_from_a_teardown_hook_tears_down_once)
{
    always("deactivate b", destroy_self);
    always("destroy b", destroy_self);
    assert_ok(hasa_destroy(world, make(ZOO_TYPE_TRIO)));
    assert_trace(TRIO_LEAVES);
}

RULE(each_kind_of_hook_may_destroy_another_entity)
{
    const char *events[] = {"create 1.a", "activate 1.a", "tick 1.a", "deactivate 1.a", "destroy 1.a"};
    for (size_t i = 0; i < 5; i++) {
        subject = make(ZOO_TYPE_TRIO);
        once(events[i], destroy_subject);
        HasaEntity e = zoo_new(world, ZOO_TYPE_SOLO, &(ZooCommon){.id = 1});
        zoo_ticking_tick(world, e, 1);
        assert_ok(hasa_destroy(world, e));
        assert_contains(take_trace(), TRIO_LEAVES);
        assert_int_equal(hasa_count(world, 0), 0);
    }
}

static void restart(const ZooSelf *self)
{
    assert_ok(hasa_restart_state(self->world, self->entity));
}

static void disable_b(const ZooSelf *self)
{
    assert_ok(hasa_set_enabled(self->world, self->entity, ZOO_PART_B, false));
}

RULE(the_first_entity_of_a_type_without_create_hooks_arrives_as_later_ones_do)
{
    const struct {
        const char *event;
        Action action;
        const char *trace;
    } cases[] = {
        {"activate a", go_idle, "activate a, activate b"},
        {"activate a", go_busy, "activate a, activate c"},
        {"activate b", go_busy, "activate a, activate b, deactivate b, activate c"},
        {"activate a", disable_b, "activate a"},
        {"activate b", restart, "activate a, activate b, deactivate b, activate b"},
        {"activate a", destroy_self, "activate a, deactivate a, destroy c, destroy b, destroy a"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        for (int turn = 0; turn < 3; turn++) {
            once(cases[i].event, cases[i].action);
            if (turn == 2)
                assert_ok(hasa_defer_begin(world));
            zoo_sign_new(world, NULL);
            if (turn == 2)
                assert_ok(hasa_defer_end(world));
            assert_trace(cases[i].trace);
        }
        start_again();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(every_part_is_created_in_order_before_any_is_activated),
        rule(teardown_is_the_exact_reverse_of_set_up),
        rule(clearing_and_freeing_run_the_hooks),
        rule(create_sees_the_values_and_links_of_later_parts),
        rule(a_def_with_another_state_activates_only_that_states_parts_once),
        rule(a_state_change_deactivates_in_reverse_and_then_activates_in_order),
        rule(a_state_change_leaves_alone_a_part_that_is_active_on_both_sides),
        rule(setting_the_current_state_or_flag_does_nothing),
        rule(a_parent_components_hooks_run_first_on_the_way_in_and_last_on_the_way_out),
        rule(a_part_can_start_switched_off),
        rule(methods_loops_and_is_active_share_one_test),
        rule(a_part_is_not_active_until_it_has_been_activated),
        rule(a_refused_create_destroys_the_earlier_parts_and_creates_no_later_one),
        rule(a_refusal_by_a_child_component_destroys_its_parent_component),
        rule(a_refusal_by_a_parent_component_spares_the_child_its_hooks),
        rule(the_handle_that_a_refused_create_saw_stays_stale),
        rule(a_create_that_destroys_its_entity_ends_the_creation),
        rule(the_first_activate_may_destroy_the_entity),
        rule(a_deactivate_may_destroy_the_entity_in_the_middle_of_a_state_change),
        rule(destroying_again_from_a_teardown_hook_tears_down_once),
        rule(each_kind_of_hook_may_destroy_another_entity),
        rule(the_first_entity_of_a_type_without_create_hooks_arrives_as_later_ones_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
