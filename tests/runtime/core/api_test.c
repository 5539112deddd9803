/* Factories, accessors, methods and names. */
#include "fixture.h"

RULE(globals_start_at_their_defaults_and_outlive_a_clear)
{
    assert_int_equal(zoo_globals(world)->score, 7);
    zoo_globals(world)->score = 8;
    assert_ok(hasa_world_clear(world));
    assert_int_equal(zoo_globals(world)->score, 8);
}

RULE(a_null_def_gives_the_schemas_values)
{
    HasaEntity e = zoo_trio_new(world, NULL);
    assert_int_equal(hasa_type(world, e), ZOO_TYPE_TRIO);
    assert_int_equal(hasa_state(world, e), ZOO_STATE_IDLE);
    assert_true(zoo_common(world, e)->x == 30);
    assert_int_equal(zoo_props(world, e)->size, 3);
    assert_int_equal(zoo_probe_at(world, e, ZOO_PART_C)->value, 3);
    assert_int_equal(hasa_state(world, make(ZOO_TYPE_SOLO)), ZOO_STATE_DEFAULT);
}

RULE(a_def_gives_common_fields_the_state_parts_and_slots)
{
    ZooSocketDef def = zoo_socket_defaults(world);
    assert_int_equal(def.hand.value, 2);
    def.common.x = 11;
    def.state = ZOO_STATE_BUSY;
    def.a.value = 12;
    def.hand.value = 13;
    HasaEntity e = zoo_socket_new(world, &def);
    assert_true(zoo_common(world, e)->x == 11);
    assert_int_equal(hasa_state(world, e), ZOO_STATE_BUSY);
    assert_int_equal(zoo_probe_at(world, e, ZOO_PART_A)->value, 12);
    assert_int_equal(zoo_probe_at(world, e, ZOO_PART_HAND)->value, 13);
    assert_int_equal(zoo_socket_defaults(world).a.value, 1);
}

RULE(a_def_cannot_name_another_types_state)
{
    ZooTrioDef def = zoo_trio_defaults(world);
    def.state = ZOO_STATE_PARKED;
    assert_no_entity(zoo_trio_new(world, &def));
    assert_error(HASA_BAD_ARGUMENT, "Trio has no state 'parked'");
    assert_trace("");
}

RULE(a_type_can_be_chosen_at_run_time)
{
    HasaType type = hasa_type_find(world, "Trio");
    ZooCommon common = zoo_common_defaults(world, type);
    assert_true(common.x == 30);
    common.x = 31;
    assert_true(zoo_common(world, zoo_new(world, type, &common))->x == 31);
    assert_true(zoo_common(world, zoo_new(world, type, NULL))->x == 30);
}

RULE(a_number_that_is_no_type_is_refused)
{
    const HasaType wrong[] = {0, ZOO_TYPE_CONVOY + 1, UINT16_MAX};
    HasaEntity e = make(ZOO_TYPE_SOLO);
    for (size_t i = 0; i < 3; i++) {
        assert_true(zoo_common_defaults(world, wrong[i]).x == 1);
        assert_no_entity(zoo_new(world, wrong[i], NULL));
        assert_error(HASA_BAD_ARGUMENT, "no entity type");
        assert_fails(zoo_morph(world, e, wrong[i]), HASA_BAD_ARGUMENT, "no entity type");
        assert_fails(hasa_reserve(world, wrong[i], 1), HASA_BAD_ARGUMENT, "no entity type");
    }
    assert_int_equal(hasa_count(world, UINT16_MAX), 0);
}

RULE(two_parts_of_one_component_have_their_own_values_masks_and_accessors)
{
    HasaEntity e = make(ZOO_TYPE_TRIO);
    zoo_ticking_tick(world, e, 4);
    assert_int_equal(zoo_probe_at(world, e, ZOO_PART_B)->value, 2);
    assert_int_equal(zoo_probe_at(world, e, ZOO_PART_B)->ticks, 4);
    assert_int_equal(zoo_probe_at(world, e, ZOO_PART_C)->value, 3);
    assert_int_equal(zoo_probe_at(world, e, ZOO_PART_C)->ticks, 0);
}

RULE(get_finds_the_first_part_that_is_or_extends_a_component_active_or_not)
{
    HasaEntity quad = make(ZOO_TYPE_QUAD), nested = make(ZOO_TYPE_NESTED);
    assert_ok(hasa_set_state(world, quad, ZOO_STATE_BUSY));
    assert_int_equal(zoo_probe_get(world, quad)->value, 1);
    assert_ptr_equal(zoo_probe_get(world, nested), &zoo_sub_probe_get(world, nested)->probe);
    assert_ptr_equal(zoo_probe_at(world, nested, ZOO_PART_B), &zoo_heir_get(world, nested)->probe);
}

RULE(accessors_give_null_for_a_missing_component_but_not_for_a_tag)
{
    HasaEntity e = make(ZOO_TYPE_TRIO), tagged = make(ZOO_TYPE_TAGGED);
    assert_null(zoo_plain_get(world, e));
    assert_null(zoo_tag_get(world, e));
    assert_null(zoo_sub_probe_get(world, e));
    assert_null(zoo_sub_probe_at(world, e, ZOO_PART_A));
    assert_null(zoo_probe_at(world, e, ZOO_PART_D));
    assert_null(zoo_probe_at(world, e, 0));
    assert_null(zoo_probe_at(world, e, UINT16_MAX));
    assert_non_null(zoo_tag_get(world, tagged));
    assert_non_null(zoo_tag_at(world, tagged, ZOO_PART_TAG));
}

RULE(methods_reach_active_parts_only_in_their_order)
{
    HasaEntity e = make(ZOO_TYPE_QUAD);
    zoo_ticking_tick(world, e, 1);
    assert_trace("tick a, tick c");
    zoo_ticking_tick_all(world, 1);
    assert_trace("tick a, tick c");
    zoo_ticking_tick_at(world, e, ZOO_PART_C, 1);
    assert_trace("tick c");
    zoo_ticking_tick_at(world, e, ZOO_PART_B, 1);
    zoo_ticking_tick_at(world, e, ZOO_PART_HAND, 1);
    zoo_ticking_tick_at(world, e, 0, 1);
    zoo_hosting_host(world, e);
    assert_trace("");
}

RULE(a_result_comes_from_the_first_active_part_or_else_the_default)
{
    HasaEntity e = make(ZOO_TYPE_QUAD);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_BUSY));
    assert_int_equal(zoo_ticking_read(world, e), 2);
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_D), 4);
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_A), -1);
    assert_int_equal(zoo_ticking_read(world, make(ZOO_TYPE_DORMANT)), -1);
    assert_int_equal(zoo_ticking_read(world, make(ZOO_TYPE_STAGE)), -1);
}

RULE(an_override_replaces_one_method_and_the_rest_are_inherited)
{
    HasaEntity e = make(ZOO_TYPE_NESTED);
    assert_int_equal(zoo_ticking_read(world, e), 105);
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_B), 5);
    zoo_ticking_tick_all(world, 1);
    assert_trace("tick a, tick b");
}

RULE(a_vtable_can_be_called_by_hand)
{
    ZooSubProbe sub = zoo_sub_probe_defaults(world);
    ZooPlain plain = zoo_plain_defaults(world);
    const ZooSelf self = {.world = world};
    const ZooTickingVtable *vtable = &zoo_plain_ticking_vtable;
    vtable->tick(&plain, &self, 6);
    assert_int_equal(plain.ticks, 6);
    assert_int_equal(zoo_sub_probe_ticking_vtable.read(&sub, &self), 105);
    assert_int_equal(zoo_probe_ticking_vtable.read(&sub, &self), 5);
}

static void check_self(const ZooSelf *self)
{
    assert_ptr_equal(self->world, world);
    assert_int_equal(hasa_type(world, self->entity), ZOO_TYPE_TRIO);
    assert_int_equal(self->part, ZOO_PART_B);
    assert_ptr_equal(self->common, zoo_common(world, self->entity));
    assert_ptr_equal(self->props, zoo_props(world, self->entity));
}

RULE(self_names_the_world_entity_part_common_fields_and_props)
{
    make_with_id(ZOO_TYPE_TRIO, 1);
    const char *events[] = {"create b", "activate b", "tick b", "deactivate b", "destroy b"};
    for (size_t i = 0; i < 5; i++)
        once(events[i], check_self);
    HasaEntity e = make(ZOO_TYPE_TRIO);
    zoo_ticking_tick(world, e, 1);
    once("tick b", check_self);
    zoo_ticking_tick_all(world, 1);
    assert_ok(hasa_destroy(world, e));
}

RULE(names_come_from_the_schema)
{
    assert_string_equal(hasa_type_name(world, ZOO_TYPE_TANK), "Tank");
    assert_string_equal(hasa_state_name(world, ZOO_STATE_BUSY), "busy");
    assert_string_equal(hasa_part_name(world, ZOO_PART_HAND), "hand");
    assert_string_equal(hasa_condition_name(world, ZOO_CONDITION_WET), "wet");
    assert_string_equal(hasa_type_name(world, 0), "none");
    assert_string_equal(hasa_state_name(world, 0), "none");
    assert_string_equal(hasa_part_name(world, 0), "none");
    assert_string_equal(hasa_condition_name(world, 0), "none");
    assert_null(hasa_type_name(world, ZOO_TYPE_CONVOY + 1));
    assert_null(hasa_state_name(world, UINT16_MAX));
    assert_null(hasa_part_name(world, UINT16_MAX));
    assert_null(hasa_condition_name(world, UINT16_MAX));
    assert_int_equal(hasa_type_find(world, "Stage"), ZOO_TYPE_STAGE);
    assert_int_equal(hasa_type_find(world, "stage"), 0);
    assert_int_equal(hasa_type_find(world, NULL), 0);
}

RULE(count_gives_one_type_or_all)
{
    HasaEntity e = make(ZOO_TYPE_DOT);
    make(ZOO_TYPE_DOT);
    make(ZOO_TYPE_SOLO);
    assert_int_equal(hasa_count(world, ZOO_TYPE_DOT), 2);
    assert_int_equal(hasa_count(world, ZOO_TYPE_TRIO), 0);
    assert_int_equal(hasa_count(world, 0), 3);
    assert_ok(hasa_destroy(world, e));
    assert_int_equal(hasa_count(world, ZOO_TYPE_DOT), 1);
    assert_int_equal(hasa_count(world, 0), 2);
}

RULE(a_mistake_is_reported_in_the_schemas_names_and_changes_nothing)
{
    HasaEntity e = make(ZOO_TYPE_TRIO);
    assert_fails(hasa_set_state(world, e, ZOO_STATE_CALM), HASA_BAD_ARGUMENT, "Trio has no state 'calm'");
    assert_fails(hasa_set_state(world, e, 0), HASA_BAD_ARGUMENT, "'none'");
    assert_fails(hasa_set_state(world, e, 999), HASA_BAD_ARGUMENT, "999");
    assert_fails(hasa_set_enabled(world, e, ZOO_PART_D, false), HASA_BAD_ARGUMENT, "Trio has no part 'd'");
    assert_fails(hasa_defer_end(world), HASA_BAD_CALL, "no defer scope");
    assert_int_equal(hasa_state(world, e), ZOO_STATE_IDLE);
    assert_trace("");
}

RULE(freeing_no_world_does_nothing)
{
    assert_ok(hasa_world_free(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(globals_start_at_their_defaults_and_outlive_a_clear),
        rule(a_null_def_gives_the_schemas_values),
        rule(a_def_gives_common_fields_the_state_parts_and_slots),
        rule(a_def_cannot_name_another_types_state),
        rule(a_type_can_be_chosen_at_run_time),
        rule(a_number_that_is_no_type_is_refused),
        rule(two_parts_of_one_component_have_their_own_values_masks_and_accessors),
        rule(get_finds_the_first_part_that_is_or_extends_a_component_active_or_not),
        rule(accessors_give_null_for_a_missing_component_but_not_for_a_tag),
        rule(methods_reach_active_parts_only_in_their_order),
        rule(a_result_comes_from_the_first_active_part_or_else_the_default),
        rule(an_override_replaces_one_method_and_the_rest_are_inherited),
        rule(a_vtable_can_be_called_by_hand),
        rule(self_names_the_world_entity_part_common_fields_and_props),
        rule(names_come_from_the_schema),
        rule(count_gives_one_type_or_all),
        rule(a_mistake_is_reported_in_the_schemas_names_and_changes_nothing),
        rule(freeing_no_world_does_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
