/* The limit on living entities. This program and its runtime are built with a low HASA_MAX_ENTITIES. */
/* build: apart; flags -DHASA_MAX_ENTITIES=50000 */
#include "fixture.h"

static void fill_all_but(size_t room)
{
    while (hasa_count(world, 0) + room < HASA_MAX_ENTITIES)
        subject = make(ZOO_TYPE_DOT);
}

RULE(the_limit_can_be_reached_and_one_more_is_refused)
{
    fill_all_but(0);
    assert_no_entity(zoo_dot_new(world, NULL));
    assert_error(HASA_LIMIT, "another Dot would pass the limit");
    assert_ok(zoo_solo_morph(world, subject, NULL));
    assert_ok(hasa_destroy(world, subject));
    make(ZOO_TYPE_TRIO);
}

RULE(declared_children_count_towards_the_limit)
{
    fill_all_but(3);
    assert_no_entity(zoo_ship_new(world, NULL));
    assert_error(HASA_LIMIT, "Ship");
    assert_trace("");
    assert_ok(zoo_ship_morph(world, subject, NULL));
    assert_int_equal(hasa_count(world, 0), HASA_MAX_ENTITIES);
    assert_fails(zoo_barge_morph(world, hasa_child(world, subject, ZOO_CHILD_FLAG), NULL), HASA_LIMIT, "Barge");
}

RULE(a_waiting_morph_holds_room_for_its_children_until_it_happens_or_is_dropped)
{
    fill_all_but(3);
    assert_ok(hasa_defer_begin(world));
    assert_ok(zoo_ship_morph(world, subject, NULL));
    assert_no_entity(zoo_dot_new(world, NULL));
    assert_error(HASA_LIMIT, "Dot");
    assert_ok(hasa_destroy(world, subject));
    assert_ok(hasa_defer_end(world));
    make(ZOO_TYPE_SHIP);
    assert_int_equal(hasa_count(world, 0), HASA_MAX_ENTITIES);
}

RULE(no_more_than_the_limit_can_be_reserved)
{
    assert_ok(hasa_reserve(world, ZOO_TYPE_DOT, HASA_MAX_ENTITIES));
    assert_fails(hasa_reserve(world, ZOO_TYPE_DOT, HASA_MAX_ENTITIES + 1), HASA_LIMIT, "Dot");
    assert_fails(hasa_reserve(world, ZOO_TYPE_SHIP, HASA_MAX_ENTITIES / 4 + 1), HASA_LIMIT, "Ship");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(the_limit_can_be_reached_and_one_more_is_refused),
        rule(declared_children_count_towards_the_limit),
        rule(a_waiting_morph_holds_room_for_its_children_until_it_happens_or_is_dropped),
        rule(no_more_than_the_limit_can_be_reserved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
