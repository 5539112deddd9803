/* Where links go. */
#include "fixture.h"

static const Model *load(void **state, const char *parts)
{
    Fixture *fixture = *state;
    return load_text(fixture, hasa_arena_format(&fixture->arena,
                                                "interfaces: {Solid: {}, Moving: {}}\n"
                                                "components:\n"
                                                "  Body: {}\n"
                                                "  Box: {extends: Body, implements: Solid}\n"
                                                "  Mover: {implements: Moving, links: {body: Body}}\n"
                                                "  Eye: {links: {body: {type: Body, optional: true}}}\n"
                                                "  Jet: {links: {body: {type: Body, active: true}}}\n"
                                                "  Chain: {links: {next: {type: Chain, optional: true}}}\n"
                                                "entities:\n"
                                                "  Ship: {states: [a, b], conditions: [hot, wet], parts: {%s}}",
                                                parts));
}

static const char *target(void **state, const char *parts)
{
    return link_target(load(state, parts), "Ship", "p", "body");
}

static void a_wire_comes_first_then_the_name_then_the_only_fit(void **state)
{
    assert_string_equal(target(state, "body: Body, hull: Box, p: {type: Mover, link: {body: hull}}"), "hull");
    assert_string_equal(target(state, "hull: Box, body: Body, p: Mover"), "body");
    assert_string_equal(target(state, "p: Mover, body: Chain, hull: Box"), "hull");
}

static void a_slot_that_cannot_fit_is_no_candidate(void **state)
{
    assert_string_equal(target(state, "hull: Body, spare: {slot: Moving}, p: Mover"), "hull");
}

static void an_optional_link_may_go_nowhere(void **state)
{
    assert_string_equal(target(state, "p: Eye"), "none");
    assert_string_equal(target(state, "body: Body, p: {type: Eye, link: {body: none}}"), "none");
}

static void an_optional_link_goes_to_a_slot_that_could_fit(void **state)
{
    assert_string_equal(target(state, "p: Eye, cargo: {slot: Solid}"), "cargo");
}

static void a_link_skips_its_own_part(void **state)
{
    const Model *model = load(state, "next: Chain, last: Chain");
    assert_string_equal(link_target(model, "Ship", "next", "next"), "last");
    assert_string_equal(link_target(model, "Ship", "last", "next"), "next");
}

static void a_slot_keeps_wires_for_what_is_plugged_later(void **state)
{
    const Model *model = load(state, "p: {slot: Moving, link: {body: b}}, a: Body, b: {type: Body, before: p}");
    const Part *slot = part_named(model, "Ship", "p");
    assert_int_equal(slot->wire_count, 1);
    assert_string_equal(slot->wires[0].link.text, "body");
    assert_int_equal(slot->wires[0].part, 0);
}

static void an_active_target_may_be_active_more_often(void **state)
{
    assert_string_equal(target(state, "p: {type: Jet, active_in: a, when: hot, unless: wet},"
                                      "body: {type: Body, before: p, when: hot}"),
                        "body");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        schema_test(a_wire_comes_first_then_the_name_then_the_only_fit),
        schema_test(a_slot_that_cannot_fit_is_no_candidate),
        schema_test(an_optional_link_may_go_nowhere),
        schema_test(an_optional_link_goes_to_a_slot_that_could_fit),
        schema_test(a_link_skips_its_own_part),
        schema_test(a_slot_keeps_wires_for_what_is_plugged_later),
        schema_test(an_active_target_may_be_active_more_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
