/* Types, values, interfaces, components and queries. */
#include "fixture.h"
#include "schema/c_text.h"
#include "schema/value.h"

#include <math.h>

static const Value *global(const Model *model, const char *path)
{
    return value_in(&model->globals.fields, model->globals.initial, path);
}

static void an_empty_file_is_an_empty_schema(void **state)
{
    const Model *model = load_text(*state, "");
    assert_string_equal(model->prefix.text, "game");
    assert_int_equal(model->definition_count, 0);
    assert_int_equal(model->common.initial->count, 0);
    assert_int_equal(model->states.count, 0);
}

static void a_field_without_a_default_is_blank(void **state)
{
    const Model *model = load_text(*state, "types: {Team: {enum: {red: 3, blue: 0}}}\n"
                                           "globals: {n: int, s: string, team: Team, then: state,\n"
                                           "          xs: {type: int, list: true}}");
    assert_true(global(model, "n")->is_zero);
    assert_null(global(model, "n")->at.source);
    assert_string_equal(global(model, "s")->string, "");
    assert_false(global(model, "s")->is_zero);
    assert_int_equal(global(model, "team")->integer, 3);
    assert_null(global(model, "then")->symbol);
    assert_int_equal(global(model, "xs")->count, 0);
}

static void a_scalar_is_read_by_its_type(void **state)
{
    const Model *model = load_text(*state, "globals:\n"
                                           "  s: {type: string, default: no}\n"
                                           "  b: {type: bool, default: yes}\n"
                                           "  f: {type: float, default: 0.1}\n"
                                           "  z: {type: double, default: -0.0}\n"
                                           "  inf: {type: float, default: -.inf}\n"
                                           "  low: {type: int64_t, default: -9223372036854775808}\n"
                                           "  high: {type: uint64_t, default: 18446744073709551615}\n");
    assert_string_equal(global(model, "s")->string, "no");
    assert_true(global(model, "b")->boolean);
    assert_true(global(model, "f")->real == (double)0.1F);
    assert_false(global(model, "z")->is_zero);
    assert_true(global(model, "inf")->real == -INFINITY);
    assert_true(global(model, "low")->integer == INT64_MIN);
    assert_true(global(model, "high")->natural == UINT64_MAX);
}

static void flags_take_a_name_a_list_or_none(void **state)
{
    const Model *model = load_text(*state, "types: {L: {flags: [a, b, c]}, M: {flags: {top: 0x80000000}}}\n"
                                           "globals:\n"
                                           "  one: {type: L, default: c}\n"
                                           "  two: {type: L, default: [a, b]}\n"
                                           "  zero: {type: L, default: none}\n"
                                           "  top: {type: M, default: top}\n"
                                           "  each: {type: L, list: true, default: [b, [a, c], []]}\n"
                                           "  alone: {type: L, list: true, default: b}\n");
    assert_int_equal(global(model, "one")->natural, 4);
    assert_int_equal(global(model, "two")->natural, 3);
    assert_true(global(model, "zero")->is_zero);
    assert_int_equal(global(model, "top")->natural, 0x80000000U);
    assert_int_equal(global(model, "each")->items[1]->natural, 5);
    assert_int_equal(global(model, "alone")->count, 1);
}

static void a_struct_may_be_given_in_part(void **state)
{
    const Model *model = load_text(*state, "types:\n"
                                           "  Box: {fields: {size: {type: Vec, default: {y: 5}}}}\n"
                                           "  Vec: {fields: {x: int, y: int, z: {type: int, default: 9}}}\n"
                                           "globals: {box: {type: Box, default: [[1]]}}");
    assert_int_equal(global(model, "box.size.x")->integer, 1);
    assert_int_equal(global(model, "box.size.y")->integer, 5);
    assert_int_equal(global(model, "box.size.z")->integer, 9);
    assert_string_equal(model->types[0]->header.name, "Vec");
    assert_int_equal(model->types[1]->index, 1);
}

static void an_array_is_zero_only_if_its_rest_is(void **state)
{
    const Model *model =
        load_text(*state, "types: {One: {fields: {n: {type: int, default: 1}}}}\n"
                          "globals: {a: {type: One, array: 2, default: [[0]]}, b: {type: int, array: 2}}");
    assert_false(global(model, "a")->is_zero);
    assert_true(global(model, "b")->is_zero);
}

static void a_struct_may_hold_itself_through_a_list(void **state)
{
    const Model *model =
        load_text(*state, "types:\n"
                          "  Wood: {fields: {trees: {type: Tree, list: true, default: [{kids: [{}]}]}}}\n"
                          "  Tree: {fields: {kids: {type: Tree, list: true}, n: {type: int, default: 7}}}\n"
                          "globals: {wood: Wood}");
    assert_int_equal(global(model, "wood.trees")->items[0]->items[0]->items[0]->items[1]->integer, 7);
}

static void values_may_name_what_comes_later(void **state)
{
    const Model *model = load_text(*state, "globals:\n"
                                           "  s: {type: state, default: default}\n"
                                           "  p: {type: part, default: tag}\n"
                                           "  t: {type: entity_type, default: Rock}\n"
                                           "entities: {Rock: {parts: {tag: Tag}}}\n"
                                           "components: {Tag: }");
    assert_ptr_equal(global(model, "s")->symbol, type_named(model, "Rock")->states[0].symbol);
    assert_ptr_equal(global(model, "p")->symbol, part_named(model, "Rock", "tag")->symbol);
    assert_ptr_equal(global(model, "t")->entity_type, type_named(model, "Rock"));
}

static const char family[] = "interfaces:\n"
                             "  Moving: {methods: {move: {parallel: true}, speed: {returns: float, default: 2}}}\n"
                             "  Loud: {}\n"
                             "components:\n"
                             "  Rocket: {extends: Racer, implements: Loud, sets_states: [fast, gone]}\n"
                             "  Racer: {extends: Mover, overrides: move, fields: {gear: int}, hooks: create}\n"
                             "  Mover: {implements: Moving, fields: {pace: float}, sets_states: fast}\n"
                             "  Tag: {}\n"
                             "queries: {Quiet: {all: Mover, none: Loud}}";

static void an_override_replaces_one_method(void **state)
{
    const Model *model = load_text(*state, family);
    const Interface *moving = hasa_find_interface(model, "Moving");
    const Implementation *rocket = hasa_implementation(hasa_find_component(model, "Rocket"), moving);
    assert_ptr_equal(rocket->providers[0], hasa_find_component(model, "Racer"));
    assert_ptr_equal(rocket->providers[1], hasa_find_component(model, "Mover"));
    assert_ptr_equal(hasa_implementation(rocket->providers[1], moving)->providers[0], rocket->providers[1]);
    assert_true(moving->methods[0].parallel);
    assert_true(moving->methods[1].fallback->real == 2);
    assert_int_equal(moving->implementer_count, 3);
}

static void a_component_has_what_its_ancestors_have(void **state)
{
    const Model *model = load_text(*state, family);
    const Component *rocket = hasa_find_component(model, "Rocket");
    assert_ptr_equal(model->components[2], rocket);
    assert_int_equal(rocket->inherited_fields, 2);
    assert_int_equal(hasa_field_position(&rocket->fields, "gear"), 1);
    assert_int_equal(rocket->sets_states.count, 2);
    assert_false(rocket->hooks[HOOK_CREATE]);
    assert_true(rocket->parent->hooks[HOOK_CREATE]);
    assert_false(rocket->is_tag);
    assert_true(hasa_find_component(model, "Tag")->is_tag);
    assert_ptr_equal(model->queries[0].none[0].interface, hasa_find_interface(model, "Loud"));
}

static void a_slot_could_hold_what_any_accepted_component_is(void **state)
{
    const Model *model = load_text(*state, family);
    const Component *mover = hasa_find_component(model, "Mover");
    const Component *rocket = hasa_find_component(model, "Rocket");
    const Component *tag = hasa_find_component(model, "Tag");
    const Part loud = {.slot_interface = hasa_find_interface(model, "Loud")};
    const Part racer = {.slot_component = hasa_find_component(model, "Racer")};
    assert_true(hasa_slot_accepts(&loud, rocket) && hasa_slot_accepts(&racer, rocket));
    assert_false(hasa_slot_accepts(&loud, mover) || hasa_slot_accepts(&racer, mover));
    assert_true(hasa_slot_could_hold(&loud, mover) && hasa_slot_could_hold(&racer, mover));
    assert_true(hasa_slot_could_hold(&racer, rocket));
    assert_false(hasa_slot_could_hold(&loud, tag) || hasa_slot_could_hold(&racer, tag));
}

static void earlier_names_and_docs_reach_the_model(void **state)
{
    const Model *model =
        load_text(*state, "doc: A game.\nretired: Ghost\n"
                          "types: {Team: {enum: [{red: {was: [r, rot], doc: Warm.}}], retired: blue}}\n"
                          "components: {Living: {was: Alive, fields: {hp: {type: int, was: health}}}}\n"
                          "entities:\n"
                          "  Ship:\n"
                          "    retired: gun\n"
                          "    states: [{dying: {was: dead, doc: Soon gone.}}]\n"
                          "    conditions: [{hot: {was: warm}}]\n"
                          "    parts: {living: {type: Living, was: life, doc: Breathes.}}\n"
                          "  Alien: {extends: Ship, retired: wing, parts: {living: {was: soul}}}");
    assert_string_equal(model->doc, "A game.");
    assert_string_equal(model->retired.items[0].text, "Ghost");
    assert_string_equal(model->types[0]->constants[0].header.was.items[1].text, "rot");
    assert_string_equal(model->components[0]->fields.items[0].header.was.items[0].text, "health");
    const EntityType *alien = type_named(model, "Alien");
    assert_int_equal(alien->header.retired.count, 2);
    assert_string_equal(alien->states[0].was.items[0].text, "dead");
    assert_string_equal(alien->states[0].symbol->doc, "Soon gone.");
    assert_string_equal(alien->conditions_were[0].items[0].text, "warm");
    assert_int_equal(alien->parts[0].header.was.count, 2);
    assert_string_equal(alien->parts[0].header.doc, "Breathes.");
}

static void only_type_names_and_paths_are_pasted_into_c(void **state)
{
    Arena *arena = &((Fixture *)*state)->arena;
    static const char *const types[] = {
        "cpVect",  "cpBody*",     "void *", "struct Sprite *", "const char *const *", "unsigned long long",
        "union U", "long double", "_Bool"};
    static const char *const not_types[] = {"",
                                            "*",
                                            "void",
                                            "struct",
                                            "struct int",
                                            "a b",
                                            "int[2]",
                                            "int (*)(void)",
                                            "char *const",
                                            "int * x",
                                            "9lives",
                                            "static int",
                                            "unsigned float",
                                            "int\n",
                                            "a/*",
                                            "const const int *"};
    static const char *const not_paths[] = {"",       "<a.h>",  "\"a.h\"", "a.h\n", "a\\b.h",
                                            "a//b.h", "a/*b.h", "a/",      "a?.h"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        assert_true(hasa_is_c_type(arena, types[i]));
    for (size_t i = 0; i < COUNT_OF(not_types); i++)
        assert_false(hasa_is_c_type(arena, not_types[i]));
    for (size_t i = 0; i < COUNT_OF(not_paths); i++)
        assert_false(hasa_is_include_path(not_paths[i]));
    assert_true(hasa_is_include_path("../SDL2/SDL_image-2.h"));
}

static bool read_entity_as_length(ValueReader *values, const Node *node, const Place *place, Value *value)
{
    (void)values;
    (void)place;
    value->natural = node->count;
    return true;
}

static void values_can_be_read_against_a_finished_model(void **state)
{
    Fixture *fixture = *state;
    const Model *model = load_text(fixture, "common: {owner: entity, hp: {type: int, default: 4}}");
    const char text[] = "owner: player";
    const Node *node = hasa_read_memory(&fixture->reader, "level.yaml", text, strlen(text));
    ValueReader values = {.reader = &fixture->reader, .model = model, .read_entity = read_entity_as_length};
    const Type *common = &model->common;
    const Value *record = hasa_read_record(&values, node, &common->header, &common->fields, common->initial, NULL);
    assert_string_equal(messages(fixture), "");
    assert_int_equal(record->items[0]->natural, strlen("player"));
    assert_ptr_equal(record->items[1], common->initial->items[1]);
}

static void a_model_with_errors_keeps_its_names(void **state)
{
    const Model *model = try_text(*state, "components: {Living: {fields: {hp: Nothing}, links: {a: Nobody}}}\n"
                                          "entities: {Ship: {extends: Unknown, parts: {gun: Gun}}}");
    assert_int_equal(((Fixture *)*state)->diagnostics.error_count, 4);
    assert_null(model->components[0]->fields.items[0].type);
    assert_null(model->components[0]->links[0]->target);
    assert_null(part_named(model, "Ship", "gun")->component);
}

static void two_names_of_an_enum_may_share_a_number(void **state)
{
    const Model *model = load_text(*state, "types: {Key: {enum: {left: 1, enter: 13, accept: 13}}}\n"
                                           "globals: {key: {type: Key, default: accept}}");
    assert_int_equal(global(model, "key")->integer, 13);
}

static void a_query_may_ask_for_nothing(void **state)
{
    const Model *model = load_text(*state, "queries: {Awake: {}}");
    assert_int_equal(model->query_count, 1);
    assert_int_equal(model->queries[0].all_count + model->queries[0].none_count, 0);
}

static void a_child_may_list_its_parents_interface_again(void **state)
{
    const Model *model = load_text(*state, "interfaces: {Moving: {methods: {move: {}, halt: {}}}}\n"
                                           "components:\n  Mover: {implements: Moving}\n"
                                           "  Racer: {extends: Mover, implements: Moving, overrides: move}");
    const Component *racer = model->components[1];
    assert_int_equal(racer->implementation_count, 1);
    assert_ptr_equal(racer->implementations[0].providers[0], racer);
    assert_ptr_equal(racer->implementations[0].providers[1], racer->parent);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        schema_test(two_names_of_an_enum_may_share_a_number),
        schema_test(a_query_may_ask_for_nothing),
        schema_test(a_child_may_list_its_parents_interface_again),
        schema_test(an_empty_file_is_an_empty_schema),
        schema_test(a_field_without_a_default_is_blank),
        schema_test(a_scalar_is_read_by_its_type),
        schema_test(flags_take_a_name_a_list_or_none),
        schema_test(a_struct_may_be_given_in_part),
        schema_test(an_array_is_zero_only_if_its_rest_is),
        schema_test(a_struct_may_hold_itself_through_a_list),
        schema_test(values_may_name_what_comes_later),
        schema_test(an_override_replaces_one_method),
        schema_test(a_component_has_what_its_ancestors_have),
        schema_test(a_slot_could_hold_what_any_accepted_component_is),
        schema_test(earlier_names_and_docs_reach_the_model),
        schema_test(only_type_names_and_paths_are_pasted_into_c),
        schema_test(values_can_be_read_against_a_finished_model),
        schema_test(a_model_with_errors_keeps_its_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
