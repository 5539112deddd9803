/* Conditions, transitions, restarts and sleep. */
#include "fixture.h"

RULE(a_part_needs_all_of_when_and_none_of_unless)
{
    HasaEntity e = make(ZOO_TYPE_TANK);
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_WET));
    assert_trace("");
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_trace("activate flames, activate steam");
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_WET));
    assert_trace("deactivate steam");
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_STUNNED));
    assert_ok(hasa_set_state(world, e, ZOO_STATE_DRIVING));
    assert_trace("");
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_STUNNED));
    assert_trace("activate legs");
    zoo_ticking_tick_all(world, 1);
    assert_trace("tick hull, tick legs, tick flames");
}

RULE(grants_count_up_to_65535)
{
    HasaEntity e = make(ZOO_TYPE_TORCH);
    for (int i = 0; i < UINT16_MAX; i++)
        assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_fails(hasa_grant(world, e, ZOO_CONDITION_BURNING), HASA_LIMIT, "'burning'");
    for (int i = 1; i < UINT16_MAX; i++)
        assert_ok(hasa_revoke(world, e, ZOO_CONDITION_BURNING));
    assert_true(hasa_has_condition(world, e, ZOO_CONDITION_BURNING));
    assert_trace("activate flames");
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_BURNING));
    assert_false(hasa_has_condition(world, e, ZOO_CONDITION_BURNING));
    assert_trace("deactivate flames");
}

RULE(revoking_what_is_not_held_or_naming_a_foreign_condition_is_an_error)
{
    HasaEntity torch = make(ZOO_TYPE_TORCH), solo = make(ZOO_TYPE_SOLO);
    assert_fails(hasa_revoke(world, torch, ZOO_CONDITION_BURNING), HASA_BAD_CALL, "does not hold 'burning'");
    assert_fails(hasa_grant(world, torch, ZOO_CONDITION_WET), HASA_BAD_ARGUMENT, "Torch has no condition 'wet'");
    assert_fails(hasa_revoke(world, solo, ZOO_CONDITION_WET), HASA_BAD_ARGUMENT, "Solo");
    assert_false(hasa_has_condition(world, solo, ZOO_CONDITION_WET));
}

RULE(conditions_settle_as_states_do)
{
    HasaEntity e = make(ZOO_TYPE_TANK);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_DRIVING));
    take_trace();
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_STUNNED));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_WET));
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_WET));
    assert_true(hasa_has_condition(world, e, ZOO_CONDITION_BURNING));
    zoo_ticking_tick(world, e, 1);
    assert_trace("tick hull");
    assert_ok(hasa_defer_end(world));
    assert_trace("deactivate legs, activate flames");
}

RULE(a_morph_keeps_the_grants_of_conditions_that_both_types_have)
{
    HasaEntity e = make(ZOO_TYPE_TANK);
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_WET));
    assert_ok(zoo_torch_morph(world, e, NULL));
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_BURNING));
    assert_true(hasa_is_active(world, e, ZOO_PART_FLAMES));
    assert_ok(zoo_tank_morph(world, e, NULL));
    assert_false(hasa_has_condition(world, e, ZOO_CONDITION_WET));
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_BURNING));
    assert_false(hasa_is_active(world, e, ZOO_PART_FLAMES));
}

RULE(a_grant_after_a_deferred_morph_follows_it)
{
    HasaEntity e = make(ZOO_TYPE_DOT);
    assert_ok(hasa_defer_begin(world));
    assert_ok(zoo_torch_morph(world, e, NULL));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_ok(hasa_defer_end(world));
    assert_trace("create flames, activate flames");
}

RULE(a_change_that_the_transitions_lack_is_refused_with_both_names)
{
    HasaEntity e = make(ZOO_TYPE_TANK);
    assert_fails(hasa_set_state(world, e, ZOO_STATE_WRECKED), HASA_BAD_ARGUMENT, "from 'parked' to 'wrecked'");
    assert_int_equal(hasa_state(world, e), ZOO_STATE_PARKED);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_PARKED));
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_set_state(world, e, ZOO_STATE_DRIVING));
    assert_ok(hasa_set_state(world, e, ZOO_STATE_WRECKED));
    assert_ok(hasa_defer_end(world));
    assert_fails(hasa_set_state(world, e, ZOO_STATE_DRIVING), HASA_BAD_ARGUMENT, "from 'wrecked' to 'driving'");
    assert_trace("");
}

RULE(a_def_may_start_in_any_state_despite_the_transitions)
{
    ZooTankDef def = zoo_tank_defaults(world);
    def.state = ZOO_STATE_WRECKED;
    assert_int_equal(hasa_state(world, zoo_tank_new(world, &def)), ZOO_STATE_WRECKED);
}

RULE(a_restart_cycles_the_parts_that_depend_on_the_state)
{
    assert_ok(hasa_restart_state(world, make(ZOO_TYPE_TRIO)));
    assert_trace("deactivate b, activate b");
    assert_ok(hasa_restart_state(world, make(ZOO_TYPE_QUAD)));
    assert_trace("deactivate c, deactivate a, activate a, activate c");
    HasaEntity torch = make(ZOO_TYPE_TORCH);
    assert_ok(hasa_grant(world, torch, ZOO_CONDITION_BURNING));
    assert_ok(hasa_restart_state(world, torch));
    assert_trace("activate flames");
}

RULE(deferred_restarts_stop_the_parts_at_once_and_cycle_them_once)
{
    HasaEntity e = make(ZOO_TYPE_TRIO);
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_restart_state(world, e));
    assert_ok(hasa_restart_state(world, e));
    zoo_ticking_tick(world, e, 1);
    assert_trace("tick a");
    assert_ok(hasa_defer_end(world));
    assert_trace("deactivate b, activate b");
}

RULE(sleep_hides_an_entity_from_ticks_and_from_component_and_query_loops)
{
    HasaEntity e = make(ZOO_TYPE_SOLO);
    assert_ok(hasa_set_asleep(world, e, true));
    assert_true(hasa_is_asleep(world, e));
    zoo_ticking_tick_all(world, 1);
    ZooProbedIter probed = zoo_probed_iter(world);
    assert_false(zoo_probed_next(&probed) || count_probe_loop());
    assert_trace("");
    assert_ok(hasa_set_asleep(world, e, false));
    zoo_ticking_tick_all(world, 1);
    assert_trace("tick a");
}

RULE(a_sleeper_still_takes_direct_calls_changes_and_entity_loops)
{
    HasaEntity e = make(ZOO_TYPE_TRIO);
    assert_ok(hasa_set_asleep(world, e, true));
    assert_true(hasa_is_active(world, e, ZOO_PART_B));
    assert_ok(hasa_set_state(world, e, ZOO_STATE_BUSY));
    zoo_ticking_tick(world, e, 1);
    assert_trace("deactivate b, activate c, tick a, tick c");
    ZooIter all = zoo_iter(world);
    ZooTrioIter trios = zoo_trio_iter(world);
    assert_true(zoo_next(&all) && zoo_trio_next(&trios));
    assert_ok(zoo_solo_morph(world, e, NULL));
    assert_true(hasa_is_asleep(world, e));
}

static void fall_asleep(const ZooSelf *self)
{
    assert_ok(hasa_set_asleep(self->world, self->entity, true));
}

RULE(sleep_takes_effect_in_the_middle_of_a_tick)
{
    make(ZOO_TYPE_TRIO);
    once("tick a", fall_asleep);
    zoo_ticking_tick_all(world, 1);
    assert_trace("tick a");
}

RULE(a_tick_finds_the_few_that_are_awake)
{
    HasaEntity dots[1500];
    for (size_t i = 0; i < 1500; i++) {
        dots[i] = make(ZOO_TYPE_DOT);
        assert_ok(hasa_set_asleep(world, dots[i], i % 331 != 63));
    }
    zoo_ticking_tick_all(world, 1);
    for (size_t i = 0; i < 1500; i++)
        assert_int_equal(zoo_plain_get(world, dots[i])->ticks, i % 331 == 63);
}

RULE(a_part_with_any_needs_one_of_its_conditions)
{
    HasaEntity e = make(ZOO_TYPE_ALARM);
    assert_false(hasa_is_active(world, e, ZOO_PART_A));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_WET));
    assert_trace("activate a");
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_WET));
    assert_trace("");
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_STUNNED));
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_STUNNED));
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_BURNING));
    assert_trace("deactivate a, activate a, deactivate a");
}

static const char *why(HasaEntity entity, HasaPart part)
{
    static char sentence[200];
    size_t length = hasa_why_inactive(world, entity, part, sentence, sizeof sentence);
    assert_int_equal(length, strlen(sentence));
    return sentence;
}

RULE(each_reason_why_a_part_is_inactive_is_given)
{
    HasaEntity alarm = make(ZOO_TYPE_ALARM), tank = make(ZOO_TYPE_TANK);
    assert_string_equal(why(tank, ZOO_PART_HULL), "");
    assert_string_equal(why(tank, ZOO_PART_STEAM), "it needs 'burning' and 'wet' to hold");
    assert_string_equal(why(make(ZOO_TYPE_SOCKET), ZOO_PART_SPARE), "the slot is empty");
    assert_ok(hasa_set_state(world, alarm, ZOO_STATE_GONE));
    assert_ok(hasa_set_enabled(world, alarm, ZOO_PART_A, false));
    assert_ok(hasa_grant(world, alarm, ZOO_CONDITION_STUNNED));
    assert_string_equal(
        why(alarm, ZOO_PART_A),
        "it is disabled, and it is active only in 'idle' or 'busy' but the state is 'gone', and it needs "
        "'burning' or 'wet' to hold, and it is ruled out by 'stunned'");
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_grant(world, tank, ZOO_CONDITION_BURNING));
    assert_string_equal(why(tank, ZOO_PART_FLAMES), "it waits for the entity to settle");
    assert_ok(hasa_defer_end(world));
    assert_string_equal(why(tank, ZOO_PART_A), "Tank has no part 'a'");
    assert_string_equal(why(tank, 9999), "no part has the number 9999");
    assert_ok(hasa_destroy(world, tank));
    assert_string_equal(why(tank, ZOO_PART_HULL), "the handle is stale");

    char small[8];
    size_t whole = strlen(why(alarm, ZOO_PART_A));
    assert_int_equal(hasa_why_inactive(world, alarm, ZOO_PART_A, small, sizeof small), whole);
    assert_string_equal(small, "it is d");
    assert_int_equal(hasa_why_inactive(world, alarm, ZOO_PART_A, NULL, 0), whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_part_with_any_needs_one_of_its_conditions),
        rule(each_reason_why_a_part_is_inactive_is_given),
        rule(a_part_needs_all_of_when_and_none_of_unless),
        rule(grants_count_up_to_65535),
        rule(revoking_what_is_not_held_or_naming_a_foreign_condition_is_an_error),
        rule(conditions_settle_as_states_do),
        rule(a_morph_keeps_the_grants_of_conditions_that_both_types_have),
        rule(a_grant_after_a_deferred_morph_follows_it),
        rule(a_change_that_the_transitions_lack_is_refused_with_both_names),
        rule(a_def_may_start_in_any_state_despite_the_transitions),
        rule(a_restart_cycles_the_parts_that_depend_on_the_state),
        rule(deferred_restarts_stop_the_parts_at_once_and_cycle_them_once),
        rule(sleep_hides_an_entity_from_ticks_and_from_component_and_query_loops),
        rule(a_sleeper_still_takes_direct_calls_changes_and_entity_loops),
        rule(sleep_takes_effect_in_the_middle_of_a_tick),
        rule(a_tick_finds_the_few_that_are_awake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
