/* Scenes that are right: what they give, in what order, and what a failure leaves. */
#include "lab.h"

#include <stdio.h>

static void a_bare_entity_is_what_its_factory_makes(void **state)
{
    Lab *lab = *state, other;
    lab_open(&other);
    for (HasaEntry type = hasa_reflect_type(lab->world, 0); type.name; type = hasa_reflect_type(lab->world, type.id)) {
        char text[64];
        snprintf(text, sizeof text, "entities: [{type: %s}]", type.name);
        lab_scene(lab, text);
        lab_new(other.world, type.id, NULL);
        assert_true(hasa_world_hash(lab->world) == hasa_world_hash(other.world));
    }
    assert_int_equal(hasa_count(lab->world, 0), 11);
    assert_string_equal(lab->trace, other.trace);
    lab_close(&other);
}

static void values_go_on_top_of_the_types_own(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, "entities:\n"
                   "  - {type: Unit, id: unit, common: {pos: {y: 8}}, parts: {living: {set: {order: {note: hi}}}}}\n"
                   "  - type: Sample\n"
                   "    id: sample\n"
                   "    parts:\n"
                   "      numbers: {set: {yes: yes, i8: -128, u64: 0xFFFFFFFFFFFFFFFF, single: 0.1, wides: [1e3]}}\n"
                   "      names: {set: {texts: {append: [no]}, teams: [blue], layers: [wall, bullet], spawns: Gun,\n"
                   "                    weak_part: living}}\n");
    HasaEntity unit = lab_entity(lab, "unit"), sample = lab_entity(lab, "sample");
    assert_true(lab_common(lab->world, unit)->pos.x == 1 && lab_common(lab->world, unit)->pos.y == 8);
    const LabLiving *living = lab_living_get(lab->world, unit);
    assert_true(living->hp == 20 && living->order.priority == 5);
    assert_string_equal(living->order.note, "hi");
    const LabNumbers *numbers = lab_numbers_get(lab->world, sample);
    assert_true(numbers->yes && numbers->i8 == -128 && numbers->u64 == UINT64_MAX && numbers->single == 0.1F);
    assert_true(numbers->wides.count == 1 && numbers->wides.items[0] == 1000);
    const LabNames *names = lab_names_get(lab->world, sample);
    assert_string_equal(names->text, "plain");
    assert_int_equal(names->texts.count, 2);
    assert_string_equal(names->texts.items[0], "first");
    assert_string_equal(names->texts.items[1], "no");
    assert_true(names->teams[0] == LAB_TEAM_BLUE && names->teams[2] == LAB_TEAM_RED);
    assert_int_equal(names->layers, LAB_LAYERS_WALL | LAB_LAYERS_BULLET);
    assert_true(names->spawns == LAB_TYPE_GUN && names->weak_part == LAB_PART_LIVING);
}

static void switches_hold_from_the_start(void **state)
{
    Lab *lab = *state;
    HasaWorld *world = lab->world;
    lab_scene(lab, "entities:\n"
                   "  - {type: Unit, id: a, state: idle, parts: {living: {enabled: false}, shield: {enabled: true}}}\n"
                   "  - {type: Unit, id: b, conditions: {stunned: 2}, parts: {shield: Shield}}\n"
                   "  - {type: Unit, id: c, conditions: burning, asleep: true}\n");
    HasaEntity a = lab_entity(lab, "a"), b = lab_entity(lab, "b"), c = lab_entity(lab, "c");
    assert_string_equal(lab->trace, "c20 c20 c20 a20 a20 ");
    assert_int_equal(hasa_state(world, a), LAB_STATE_IDLE);
    assert_true(hasa_is_active(world, a, LAB_PART_SHIELD) && !hasa_is_active(world, b, LAB_PART_SHIELD));
    assert_true(hasa_has_condition(world, c, LAB_CONDITION_BURNING) && hasa_is_asleep(world, c));
    hasa_revoke(world, b, LAB_CONDITION_STUNNED);
    assert_false(hasa_is_active(world, b, LAB_PART_MOVING));
    hasa_revoke(world, b, LAB_CONDITION_STUNNED);
    lab_moving_move_all(world);
    assert_true(lab_common(world, a)->pos.x == 1 && lab_common(world, b)->pos.x == 5 &&
                lab_common(world, c)->pos.x == 1);
}

static void a_slot_takes_a_component_or_none(void **state)
{
    Lab *lab = *state;
    HasaWorld *world = lab->world;
    lab_scene(lab,
              "entities:\n"
              "  - {type: Unit, id: heir, parts: {moving: {type: Runner, set: {stamina: 9}}}}\n"
              "  - {type: Unit, id: linked, parts: {moving: Follower}}\n"
              "  - {type: Unit, id: empty, parts: {moving: none}}\n"
              "  - {type: Twins, id: twins, parts: {legs: Runner, left: {set: {hp: 1}}, right: {set: {hp: 2}}}}\n");
    const LabRunner *heir = lab_runner_get(world, lab_entity(lab, "heir"));
    assert_true(heir->walker.speed == 4 && heir->stamina == 9);
    HasaEntity linked = lab_entity(lab, "linked"), twins = lab_entity(lab, "twins");
    assert_ptr_equal(lab_follower_get(world, linked)->living, lab_living_get(world, linked));
    assert_null(lab_walker_get(world, lab_entity(lab, "empty")));
    assert_true(lab_runner_get(world, twins)->walker.speed == 1);
    assert_true(lab_living_at(world, twins, LAB_PART_LEFT)->hp == 1 &&
                lab_living_at(world, twins, LAB_PART_RIGHT)->hp == 2);
}

static void expect_foe_whole(LabLiving *living, const LabSelf *self)
{
    const LabLiving *foe = lab_living_get(self->world, living->foe);
    assert_non_null(foe);
    assert_true(hasa_same(foe->foe, self->entity) && foe->hp == 3 - living->hp);
    HasaEntity leader = lab_globals(self->world)->leader;
    assert_true(hasa_alive(self->world, leader) && hasa_same(hasa_scene_entity(self->world, "2"), leader));
}

static void references_are_in_place_before_any_hook(void **state)
{
    Lab *lab = *state;
    lab->on_create = expect_foe_whole;
    lab_scene(lab, "entities:\n"
                   "  - {type: Unit, id: door-1, parts: {living: {set: {hp: 1, foe: 2}}}}\n"
                   "  - {type: Unit, id: 2, parts: {living: {set: {hp: 2, foe: door-1}}}}\n"
                   "globals: {leader: 2}\n");
    assert_string_equal(lab->trace, "c1 c2 a1 a2 ");
}

static void references_reach_into_structs_and_lists(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, lab_busy_scene);
    const LabLiving *living = lab_living_get(lab->world, lab_entity(lab, "a"));
    assert_int_equal(living->orders.count, 1);
    const LabOrder *order = &living->orders.items[0];
    assert_true(hasa_same(order->target, lab_entity(lab, "b")) && order->priority == 5);
    assert_true(order->escorts.count == 2 && hasa_same(order->escorts.items[1], lab_entity(lab, "gun")));
    assert_true(hasa_same(lab_globals(lab->world)->squad.items[1], lab_entity(lab, "b")));
}

static void parents_are_made_before_their_children(void **state)
{
    Lab *lab = *state;
    HasaWorld *world = lab->world;
    lab_scene(lab, "entities:\n"
                   "  - {type: Unit, id: rider, parent: tank, parts: {living: {set: {hp: 3}}}}\n"
                   "  - type: Tank\n"
                   "    id: tank\n"
                   "    parts: {living: {set: {hp: 1}}}\n"
                   "    children:\n"
                   "      gun: {id: gun, common: {pos: {x: 5}}, parts: {living: {set: {hp: 2}}}}\n"
                   "      flag: none\n");
    assert_string_equal(lab->trace, "c1 c2 c3 a1 a2 a3 ");
    HasaEntity tank = lab_entity(lab, "tank"), gun = lab_entity(lab, "gun");
    assert_true(hasa_same(hasa_child(world, tank, LAB_CHILD_GUN), gun));
    assert_true(hasa_is_null(hasa_child(world, tank, LAB_CHILD_FLAG)));
    assert_true(hasa_alive(world, hasa_child(world, gun, LAB_CHILD_SIGHT)));
    assert_true(lab_common(world, gun)->pos.x == 5 && lab_common(world, gun)->pos.y == 9);
    assert_true(hasa_same(hasa_parent(world, lab_entity(lab, "rider")), tank));
    hasa_destroy(world, tank);
    assert_int_equal(hasa_count(world, 0), 0);
}

static void only_the_globals_that_it_names_change(void **state)
{
    Lab *lab = *state;
    LabGlobals *globals = lab_globals(lab->world);
    *globals = (LabGlobals){.score = 5, .gravity = {3, 4}, .title = "mine", .cookie = lab, .guarded = {{1, lab}}};
    lab_scene(lab, "globals: {score: 0, gravity: {y: -10}, guarded: [{count: 2}]}");
    assert_true(globals->score == 0 && globals->gravity.x == 3 && globals->gravity.y == -10);
    assert_string_equal(globals->title, "mine");
    assert_true(globals->guarded[0].count == 2 && globals->guarded[0].cookie == lab);
}

static void an_id_means_its_latest_living_entity(void **state)
{
    Lab *lab = *state;
    assert_true(hasa_is_null(hasa_scene_entity(lab->world, "a")));
    lab_scene(lab, "entities: [{type: Unit, id: a}, {type: Unit, id: b}]");
    lab_scene(lab, "entities: [{type: Marker, id: a}]");
    assert_int_equal(hasa_type(lab->world, lab_entity(lab, "a")), LAB_TYPE_MARKER);
    hasa_destroy(lab->world, lab_entity(lab, "b"));
    assert_true(hasa_is_null(hasa_scene_entity(lab->world, "b")));
    assert_true(hasa_is_null(hasa_scene_entity(lab->world, NULL)));
}

static void an_empty_scene_adds_nothing(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, "");
    lab_scene(lab, "scene: 1\ndoc: Nothing yet.\nentities:\n");
    assert_int_equal(hasa_scene_spawn_memory(lab->world, NULL, NULL, 0), HASA_OK);
    assert_int_equal(hasa_count(lab->world, 0), 0);
}

static void anchors_and_json_work(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, "x-weak: &weak {type: Unit, parts: {living: {set: {hp: 1}}}}\n"
                   "entities: [*weak, {<<: *weak, state: idle}]\n");
    lab_scene(lab, "{\"entities\": [{\"type\": \"Unit\", \"parts\": {\"moving\": \"none\",\n"
                   " \"living\": {\"set\": {\"hp\": 2, \"foe\": null}}}}]}");
    assert_string_equal(lab->trace, "c1 c1 a1 a1 c2 a2 ");
}

static void a_refusal_undoes_the_whole_scene(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, "entities: [{type: Marker, id: a}]");
    uint64_t hash = hasa_world_hash(lab->world);
    assert_int_equal(lab_try_scene(lab, "globals: {score: 9, squad: [a]}\n"
                                        "entities:\n"
                                        "  - {type: Unit, id: a, parts: {living: {set: {hp: 1}}}}\n"
                                        "  - {type: Unit, parts: {living: {set: {hp: 2}}}}\n"
                                        "  - {type: Unit, parts: {living: {set: {hp: 13}}}}\n"
                                        "  - {type: Tank}\n"),
                     HASA_REFUSED);
    assert_string_equal(lab->trace, "c1 c2 c13 x2 x1 ");
    assert_true(hasa_world_hash(lab->world) == hash);
    assert_int_equal(hasa_type(lab->world, lab_entity(lab, "a")), LAB_TYPE_MARKER);
}

static void destroy_the_first(LabLiving *living, const LabSelf *self)
{
    if (living->hp == 2)
        hasa_destroy(self->world, hasa_scene_entity(self->world, "first"));
}

static void a_hook_may_destroy_the_first_entity_as_it_may_any_other(void **state)
{
    Lab *lab = *state;
    lab->on_create = destroy_the_first;
    lab_scene(lab, "entities:\n"
                   "  - {type: Unit, id: first, parts: {living: {set: {hp: 1}}}}\n"
                   "  - {type: Unit, parts: {living: {set: {hp: 2}}}}\n");
    assert_string_equal(lab->trace, "c1 c2 a2 x1 ");
    assert_int_equal(hasa_count(lab->world, LAB_TYPE_UNIT), 1);
}

static void each_failed_allocation_changes_nothing(void **state)
{
    (void)state;
    size_t failures = 0;
    for (bool was_refused = true; was_refused; failures++) {
        Lab lab, untouched;
        lab_open(&lab);
        lab_open(&untouched);
        lab.allocator.fail_at = lab.allocator.requests + failures + 1;
        HasaResult result = lab_try_scene(&lab, lab_busy_scene);
        was_refused = lab.allocator.refusals > 0;
        if (result != HASA_OK) {
            assert_true(result == HASA_NO_MEMORY && lab.result == result && lab.error_count == 1);
            assert_string_equal(lab.trace, "");
            assert_true(hasa_world_hash(lab.world) == hasa_world_hash(untouched.world));
            lab_scene(&lab, lab_busy_scene);
        }
        lab_scene(&untouched, lab_busy_scene);
        assert_true(hasa_world_hash(lab.world) == hasa_world_hash(untouched.world));
        lab_close(&lab);
        lab_close(&untouched);
    }
    assert_true(failures > 20);
}

static void spawn_a_wave(const LabSelf *self)
{
    static const char wave[] = "entities: [{type: Unit, id: wave}]";
    assert_int_equal(hasa_scene_spawn_memory(self->world, "wave", wave, sizeof wave - 1), HASA_OK);
    assert_true(hasa_is_active(self->world, hasa_scene_entity(self->world, "wave"), LAB_PART_MOVING));
}

static void in_a_method_loops_visit_it_once_settled(void **state)
{
    Lab *lab = *state;
    lab_unit_new(lab->world, NULL);
    lab->on_move = spawn_a_wave;
    lab_moving_move_all(lab->world);
    assert_int_equal(hasa_count(lab->world, 0), 2);
    lab_moving_move_all(lab->world);
    assert_int_equal(hasa_count(lab->world, 0), 4);
}

static void spawn_itself(LabLiving *living, const LabSelf *self)
{
    static const char text[] = "entities: [{type: Unit}, {type: Unit}]";
    if (hasa_scene_spawn_memory(self->world, "itself", text, sizeof text - 1) != HASA_OK)
        living->hp = REFUSING_HP;
}

static void a_scene_that_spawns_itself_ends_in_an_error(void **state)
{
    Lab *lab = *state;
    lab->on_create = spawn_itself;
    assert_int_equal(lab_try_scene(lab, "entities: [{type: Unit}]"), HASA_REFUSED);
    assert_int_equal(hasa_count(lab->world, 0), 0);
    lab->on_create = NULL;
    lab_scene(lab, "entities: [{type: Unit}]");
}

static void spawning_again_and_again_holds_memory_flat(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, lab_busy_scene);
    HasaEntity survivor = lab_entity(lab, "a"), target = lab_entity(lab, "b");
    size_t early_peak = 0;
    for (int round = 0; round < 300; round++) {
        lab_scene(lab, lab_busy_scene);
        hasa_destroy(lab->world, lab_entity(lab, "a"));
        hasa_destroy(lab->world, lab_entity(lab, "tank"));
        for (LabSampleIter it = lab_sample_iter(lab->world); lab_sample_next(&it);)
            hasa_destroy(lab->world, it.entity);
        if (round == 100)
            early_peak = lab->allocator.peak_bytes;
    }
    assert_int_equal(lab->allocator.peak_bytes, early_peak);
    const LabOrder *order = lab_living_get(lab->world, survivor)->orders.items;
    assert_true(hasa_same(order->target, target) && hasa_same(order->escorts.items[0], survivor));
}

static void a_snapshot_keeps_the_strings_and_lists_alive(void **state)
{
    Lab *other = *state, lab;
    lab_open(&lab);
    lab_scene(&lab, lab_busy_scene);
    HasaEntity a = lab_entity(&lab, "a");
    uint64_t hash = hasa_world_hash(lab.world);
    HasaSnapshot *snapshot = hasa_snapshot_take(lab.world);
    for (int round = 0; round < 40; round++) {
        hasa_world_clear(lab.world);
        lab_scene(&lab, lab_busy_scene);
    }
    hasa_world_free(lab.world);
    assert_int_equal(hasa_snapshot_restore(other->world, snapshot), HASA_OK);
    hasa_snapshot_free(snapshot);
    assert_true(hasa_world_hash(other->world) == hash);
    assert_string_equal(lab_living_get(other->world, a)->orders.items[0].note, "go");
    hasa_world_free(other->world);
    other->world = NULL;
    assert_int_equal(lab.allocator.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(a_bare_entity_is_what_its_factory_makes),
        lab_test(values_go_on_top_of_the_types_own),
        lab_test(switches_hold_from_the_start),
        lab_test(a_slot_takes_a_component_or_none),
        lab_test(references_are_in_place_before_any_hook),
        lab_test(references_reach_into_structs_and_lists),
        lab_test(parents_are_made_before_their_children),
        lab_test(only_the_globals_that_it_names_change),
        lab_test(an_id_means_its_latest_living_entity),
        lab_test(an_empty_scene_adds_nothing),
        lab_test(anchors_and_json_work),
        lab_test(a_refusal_undoes_the_whole_scene),
        lab_test(a_hook_may_destroy_the_first_entity_as_it_may_any_other),
        cmocka_unit_test(each_failed_allocation_changes_nothing),
        lab_test(in_a_method_loops_visit_it_once_settled),
        lab_test(a_scene_that_spawns_itself_ends_in_an_error),
        lab_test(spawning_again_and_again_holds_memory_flat),
        lab_test(a_snapshot_keeps_the_strings_and_lists_alive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
