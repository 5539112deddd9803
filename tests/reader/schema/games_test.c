/* The example games' schemas resolve to what they say. */
#include "fixture.h"

static void arcade_inherits_overrides_and_removes(void **state)
{
    const Model *model = load_file(*state, "schemas/arcade.yaml");
    assert_string_equal(model->prefix.text, "arcade");
    assert_null(hasa_find_part(type_named(model, "Monster"), "gun"));
    assert_string_equal(link_target(model, "Player", "pilot", "gun"), "gun");
    assert_string_equal(link_target(model, "Monster", "pilot", "gun"), "none");
    assert_string_equal(link_target(model, "Alien", "living", "zigzag"), "moving");
    assert_true(part_value(model, "ZigZagAlien", "moving", "speed")->real ==
                part_value(model, "Alien", "moving", "speed")->real);
    assert_ptr_equal(part_named(model, "ZigZagAlien", "moving")->component, hasa_find_component(model, "ZigZagMover"));
}

static void carts_wires_two_parts_of_one_component(void **state)
{
    const Model *model = load_file(*state, "schemas/carts.yaml");
    assert_string_equal(link_target(model, "Rival", "ai", "left"), "left");
    assert_string_equal(link_target(model, "Rival", "ai", "right"), "right");
    assert_true(part_named(model, "Rival", "ai") < part_named(model, "Rival", "left"));
}

static void cubes_joins_two_parents(void **state)
{
    const Model *model = load_file(*state, "schemas/cubes.yaml");
    assert_true(part_named(model, "Crate", "render") < part_named(model, "Crate", "physics"));
    assert_ptr_equal(part_value(model, "Crate", "render", "mesh"), part_value(model, "CubeParticle", "render", "mesh"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        schema_test(arcade_inherits_overrides_and_removes),
        schema_test(carts_wires_two_parts_of_one_component),
        schema_test(cubes_joins_two_parents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
