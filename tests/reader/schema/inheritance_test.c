/* What `extends` copies between entity types. */
#include "fixture.h"

static const char prelude[] = "types: {Vec: {fields: {x: int, y: int}}}\n"
                              "common: {pos: Vec}\n"
                              "props: {width: int}\n"
                              "components:\n"
                              "  Mover:\n"
                              "    fields: {speed: {type: int, default: 1}, aim: Vec, pair: {type: int, array: 2},\n"
                              "             path: {type: int, list: true, default: [7]}}\n"
                              "    links: {tag: {type: Tag, optional: true}}\n"
                              "  Racer: {extends: Mover, fields: {gear: int}}\n"
                              "  Walker: {fields: {speed: int}}\n"
                              "  Tag: {}\n"
                              "entities:\n";
enum { PRELUDE_LINES = 12 };

static const char *with_prelude(Fixture *fixture, const char *entities)
{
    return hasa_arena_format(&fixture->arena, "%s%s", prelude, entities);
}

static const Model *load(void **state, const char *entities)
{
    return load_text(*state, with_prelude(*state, entities));
}

static int64_t number(const Model *model, const char *type, const char *path)
{
    return part_value(model, type, "m", path)->integer;
}

static void a_diamond_keeps_the_one_override(void **state)
{
    const Model *model = load(state, "  Base: {parts: {m: {type: Mover, set: {speed: 2, aim: [3, 4]}}}}\n"
                                     "  Left: {extends: Base, parts: {m: {set: {speed: 5, aim: {x: 6}}}}}\n"
                                     "  Right: {extends: Base, parts: {m: {enabled: false, set: {aim: {y: 8}}}}}\n"
                                     "  One: {extends: [Left, Right]}\n"
                                     "  Other: {extends: [Base, Right, Left]}\n");
    static const char *const types[] = {"One", "Other"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        assert_int_equal(number(model, types[i], "speed"), 5);
        assert_int_equal(number(model, types[i], "aim.x"), 6);
        assert_int_equal(number(model, types[i], "aim.y"), 8);
        assert_false(part_named(model, types[i], "m")->enabled);
        assert_int_equal(part_value(model, types[i], "m", "aim.x")->at.line, PRELUDE_LINES + 2);
        assert_int_equal(part_value(model, types[i], "m", "aim.y")->at.line, PRELUDE_LINES + 3);
    }
}

static void common_and_props_merge_leaf_by_leaf(void **state)
{
    const Model *model = load(state, "  Left: {common: {pos: {x: 1}}, props: {width: 3}}\n"
                                     "  Right: {common: {pos: {y: 2}}, props: {width: 3}}\n"
                                     "  Both: {extends: [Left, Right]}\n");
    const EntityType *both = type_named(model, "Both");
    assert_int_equal(value_in(&model->common.fields, both->common, "pos.x")->integer, 1);
    assert_int_equal(value_in(&model->common.fields, both->common, "pos.y")->integer, 2);
    assert_int_equal(both->props->items[0]->integer, 3);
}

static void an_heir_of_both_settles_a_dispute(void **state)
{
    const Model *model = load(state, "  Left: {parts: {m: {type: Mover, keep: true, set: {speed: 2, aim: [9]}}}}\n"
                                     "  Right: {parts: {m: {type: Racer, keep: false, set: {speed: 3, gear: 4}}}}\n"
                                     "  Open: {abstract: true, extends: [Left, Right]}\n"
                                     "  Fast: {extends: Open, parts: {m: {type: Racer, keep: true, set: {speed: 5}}}}\n"
                                     "  Slow: {extends: Open, parts: {m: {type: Mover, keep: true}}}\n"
                                     "  Later: {extends: [Left, Fast, Right]}\n");
    assert_int_equal(number(model, "Later", "speed"), 5);
    assert_int_equal(number(model, "Later", "gear"), 4);
    assert_int_equal(number(model, "Later", "aim.x"), 9);
    assert_int_equal(number(model, "Slow", "speed"), 2);
}

static void ancestors_that_agree_both_keep_their_say(void **state)
{
    assert_refused(*state,
                   with_prelude(*state, "  A: {props: {width: 1}}\n"
                                        "  B: {props: {width: 1}}\n"
                                        "  Both: {extends: [A, B]}\n"
                                        "  OverA: {extends: A, props: {width: 2}}\n"
                                        "  Odd: {extends: [Both, OverA]}\n"),
                   "Odd inherits from B and OverA, which disagree on field 'width'");
}

static void restating_the_default_is_a_say(void **state)
{
    assert_refused(*state,
                   with_prelude(*state, "  A: {props: {width: 0}}\n"
                                        "  B: {props: {width: 1}}\n"
                                        "  Odd: {abstract: true, extends: [A, B]}\n"),
                   "disagree on field 'width'");
}

static void parts_keep_their_first_position(void **state)
{
    const Model *model = load(state, "  Left: {parts: {a: Tag, b: Tag}}\n"
                                     "  Right: {parts: {c: Tag, a: Tag}}\n"
                                     "  Both: {extends: [Left, Right], parts: {d: Tag, b: {keep: true}}}\n"
                                     "  Moved: {extends: Both, parts: {e: {type: Tag, before: d}, d: {before: b}}}\n"
                                     "  Ahead: {extends: Both, parts: {a: {before: d}}}\n"
                                     "  Less: {extends: Moved, without: b}\n");
    assert_string_equal(part_names(*state, type_named(model, "Both")), "a b c d");
    assert_string_equal(part_names(*state, type_named(model, "Moved")), "a e d b c");
    assert_string_equal(part_names(*state, type_named(model, "Ahead")), "a b c d");
    assert_string_equal(part_names(*state, type_named(model, "Less")), "a c e d");
}

static void a_part_that_is_removed_and_added_is_reset(void **state)
{
    const Model *model = load(state, "  Base: {parts: {m: {type: Mover, enabled: false, set: {speed: 9}}, t: Tag}}\n"
                                     "  Again: {extends: Base, without: m, parts: {m: Mover}}\n"
                                     "  Plain: {extends: Base}\n"
                                     "  Both: {extends: [Plain, Again]}\n");
    assert_string_equal(part_names(*state, type_named(model, "Again")), "t m");
    assert_int_equal(number(model, "Again", "speed"), 1);
    assert_int_equal(number(model, "Both", "speed"), 1);
    assert_true(part_named(model, "Both", "m")->enabled);
}

static void a_removal_survives_a_diamond(void **state)
{
    const Model *model = load(state, "  Base: {parts: {m: {type: Mover, set: {speed: 9}}}}\n"
                                     "  Less: {extends: Base, without: m}\n"
                                     "  Plain: {extends: Base}\n"
                                     "  Tuned: {extends: Base, parts: {m: {keep: true}}}\n"
                                     "  Gone: {extends: [Plain, Less]}\n"
                                     "  Dropped: {extends: [Less, Tuned], without: m}\n"
                                     "  Kept: {extends: [Less, Tuned], parts: {m: {}}}\n");
    assert_int_equal(type_named(model, "Gone")->part_count, 0);
    assert_int_equal(type_named(model, "Dropped")->part_count, 0);
    assert_int_equal(number(model, "Kept", "speed"), 9);
}

static void lists_replace_unless_they_append(void **state)
{
    const Model *model = load(state, "  Base: {parts: {m: {type: Mover, set: {path: {append: [8]}, pair: [1, 2]}}}}\n"
                                     "  More: {extends: Base, parts: {m: {set: {path: {append: [9]}}}}}\n"
                                     "  Other: {extends: Base, parts: {m: {set: {path: [5], pair: [3]}}}}\n"
                                     "  Side: {extends: Base, parts: {m: {set: {speed: 2}}}}\n"
                                     "  Both: {extends: [Side, More]}\n");
    const Value *path = part_value(model, "Both", "m", "path");
    assert_int_equal(path->count, 3);
    for (size_t i = 0; i < path->count; i++)
        assert_int_equal(path->items[i]->integer, 7 + i);
    assert_int_equal(part_value(model, "Other", "m", "path")->count, 1);
    assert_int_equal(part_value(model, "Other", "m", "pair")->count, 1);
}

static void a_new_type_keeps_values_only_if_it_extends_the_old(void **state)
{
    const Model *model =
        load(state, "  Base: {parts: {m: {type: Mover, keep: true, set: {speed: 9}, link: {tag: b}}, a: Tag, b: Tag}}\n"
                    "  Sub: {extends: Base, parts: {m: Racer}}\n"
                    "  Other: {extends: Base, parts: {m: Walker}}\n"
                    "  Back: {extends: Sub, without: b, parts: {m: Mover}}\n"
                    "  Tuned: {extends: Base, parts: {m: {set: {speed: 4}}}}\n"
                    "  Mixed: {extends: [Tuned, Other]}\n"
                    "  Fast: {extends: [Tuned, Sub]}\n");
    assert_int_equal(number(model, "Sub", "speed"), 9);
    assert_string_equal(link_target(model, "Sub", "m", "tag"), "b");
    assert_int_equal(number(model, "Other", "speed"), 0);
    assert_int_equal(part_named(model, "Other", "m")->wire_count, 0);
    assert_true(part_named(model, "Other", "m")->keep);
    assert_int_equal(number(model, "Back", "speed"), 1);
    assert_string_equal(link_target(model, "Back", "m", "tag"), "a");
    assert_int_equal(number(model, "Mixed", "speed"), 0);
    assert_int_equal(number(model, "Fast", "speed"), 4);
}

static void type_none_empties_an_inherited_slot(void **state)
{
    const Model *model = load(state, "  Base: {parts: {m: {slot: Mover, type: Racer, set: {gear: 2}}}}\n"
                                     "  Empty: {extends: Base, parts: {m: {type: none}}}\n");
    assert_null(part_named(model, "Empty", "m")->component);
    assert_null(part_named(model, "Empty", "m")->values);
    assert_true(hasa_part_is_slot(part_named(model, "Empty", "m")));
}

static void masks_are_resolved_after_states_add_up(void **state)
{
    const Model *model =
        load(state, "  Base:\n"
                    "    abstract: true\n"
                    "    states: [a, b]\n"
                    "    parts: {all: Tag, most: {type: Tag, inactive_in: b}, late: {type: Tag, active_in: c}}\n"
                    "  Heir: {extends: Base, states: [c, a], initial: c}\n"
                    "  Other: {extends: Heir, parts: {most: {active_in: b}}}\n");
    assert_int_equal(type_named(model, "Other")->initial_state, 2);
    assert_int_equal(part_named(model, "Heir", "all")->states, 7);
    assert_int_equal(part_named(model, "Heir", "most")->states, 5);
    assert_int_equal(part_named(model, "Heir", "late")->states, 4);
    assert_int_equal(part_named(model, "Other", "most")->states, 2);
}

static void the_default_state_is_not_inherited(void **state)
{
    const Model *model = load(state, "  Rock: {}\n  Door: {extends: Rock, states: open}\n");
    assert_string_equal(type_named(model, "Rock")->states[0].symbol->name, "default");
    assert_int_equal(type_named(model, "Door")->state_count, 1);
    assert_non_null(hasa_find_state(type_named(model, "Door"), "open"));
}

static void transitions_are_inherited_per_source_state(void **state)
{
    const Model *model = load(state, "  Free: {states: [a, b, c]}\n"
                                     "  Base: {extends: Free, transitions: {a: b, b: [a, c]}}\n"
                                     "  Heir: {extends: Base, transitions: {b: c}}\n");
    const EntityType *heir = type_named(model, "Heir");
    assert_false(type_named(model, "Free")->has_transitions);
    assert_int_equal(type_named(model, "Free")->states[2].next, 7);
    assert_true(heir->has_transitions);
    assert_int_equal(heir->states[0].next, 2);
    assert_int_equal(heir->states[1].next, 4);
    assert_int_equal(heir->states[2].next, 0);
}

static void conditions_add_up_and_their_masks_replace(void **state)
{
    const Model *model = load(state, "  Base: {conditions: [a, b], parts: {t: {type: Tag, when: a, unless: b}}}\n"
                                     "  Heir: {extends: Base, conditions: c, parts: {t: {when: c}}}\n");
    assert_int_equal(type_named(model, "Heir")->conditions.count, 3);
    assert_int_equal(part_named(model, "Heir", "t")->when, 4);
    assert_int_equal(part_named(model, "Heir", "t")->unless, 2);
}

static void children_merge_like_parts(void **state)
{
    const Model *model = load(state, "  Tank: {children: {gun: {type: Gun, common: {pos: {x: 5}}}, hatch: Hatch}}\n"
                                     "  Heavy: {extends: Tank, without: hatch, children: {gun: Cannon}}\n"
                                     "  Toy: {extends: Tank, children: {gun: Hatch}}\n"
                                     "  Gun: {common: {pos: [1, 2]}}\n"
                                     "  Cannon: {extends: Gun, common: {pos: [3, 4]}}\n"
                                     "  Hatch: {}\n");
    const Fields *common = &model->common.fields;
    const EntityType *heavy = type_named(model, "Heavy");
    assert_int_equal(heavy->child_count, 1);
    assert_ptr_equal(heavy->children[0].type, type_named(model, "Cannon"));
    assert_int_equal(value_in(common, heavy->children[0].common, "pos.x")->integer, 5);
    assert_int_equal(value_in(common, heavy->children[0].common, "pos.y")->integer, 4);
    assert_true(type_named(model, "Toy")->children[0].common->is_zero);
}

static void what_is_not_changed_is_shared(void **state)
{
    const Model *model = load(state, "  Base: {parts: {m: {type: Mover, set: {path: [1, 2]}}}}\n"
                                     "  Heir: {extends: Base, parts: {m: {set: {speed: 3}}}}\n"
                                     "  Same: {extends: [Base, Heir]}\n");
    assert_ptr_equal(part_value(model, "Heir", "m", "path"), part_value(model, "Base", "m", "path"));
    assert_ptr_equal(part_named(model, "Same", "m")->values, part_named(model, "Heir", "m")->values);
}

static void any_order_of_definitions_resolves_the_same(void **state)
{
    static const char *const lines[] = {
        "  Base: {states: [a], parts: {m: {type: Mover, set: {speed: 2}}, t: Tag}}\n",
        "  Left: {extends: Base, states: [b], without: t, parts: {l: Tag, m: {set: {speed: 3}}}}\n",
        "  Right: {extends: Base, states: [c], parts: {r: Walker, m: {type: Racer, active_in: c}}}\n",
        "  Both: {extends: [Left, Right]}\n",
    };
    enum { COUNT = COUNT_OF(lines), ORDERS = 24 };
    Fixture *fixture = *state;
    for (size_t order = 0; order < ORDERS; order++) {
        const char *left[COUNT] = {lines[0], lines[1], lines[2], lines[3]};
        Text text = {.arena = &fixture->arena};
        for (size_t count = COUNT, code = order; count > 0; code /= count, count--) {
            hasa_text_add(&text, left[code % count]);
            left[code % count] = left[count - 1];
        }
        const Model *model = load(state, hasa_text_string(&text));
        assert_string_equal(part_names(fixture, type_named(model, "Both")), "m l r");
        assert_int_equal(number(model, "Both", "speed"), 3);
        assert_int_equal(part_named(model, "Both", "m")->states, 4);
        assert_ptr_equal(part_named(model, "Both", "m")->component, hasa_find_component(model, "Racer"));
    }
}

static void an_abstract_type_may_leave_a_parts_component_to_its_heirs(void **state)
{
    const Model *model =
        load_text(*state, "components: {Jet: {}, Gun: {}}\nentities:\n"
                          "  Ship: {abstract: true, states: [on, off], parts: {engine: {active_in: on}}}\n"
                          "  Armed: {parts: {gun: Gun, engine: Jet}}\n"
                          "  Scout: {extends: Ship, parts: {gun: Gun, engine: Jet}}\n"
                          "  Frigate: {extends: [Armed, Ship]}");
    assert_string_equal(part_names(*state, type_named(model, "Scout")), "engine gun");
    assert_int_equal(part_named(model, "Scout", "engine")->states, 1);
    assert_int_equal(part_named(model, "Frigate", "engine")->states, 1);
    assert_string_equal(part_named(model, "Frigate", "engine")->component->header.name, "Jet");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        schema_test(an_abstract_type_may_leave_a_parts_component_to_its_heirs),
        schema_test(a_diamond_keeps_the_one_override),
        schema_test(common_and_props_merge_leaf_by_leaf),
        schema_test(an_heir_of_both_settles_a_dispute),
        schema_test(ancestors_that_agree_both_keep_their_say),
        schema_test(restating_the_default_is_a_say),
        schema_test(parts_keep_their_first_position),
        schema_test(a_part_that_is_removed_and_added_is_reset),
        schema_test(a_removal_survives_a_diamond),
        schema_test(lists_replace_unless_they_append),
        schema_test(a_new_type_keeps_values_only_if_it_extends_the_old),
        schema_test(type_none_empties_an_inherited_slot),
        schema_test(masks_are_resolved_after_states_add_up),
        schema_test(the_default_state_is_not_inherited),
        schema_test(transitions_are_inherited_per_source_state),
        schema_test(conditions_add_up_and_their_masks_replace),
        schema_test(children_merge_like_parts),
        schema_test(what_is_not_changed_is_shared),
        schema_test(any_order_of_definitions_resolves_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
