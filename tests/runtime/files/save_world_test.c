/* A loaded world is the saved one: its hooks, families, handles and order. */
#include "lab.h"

#include "random.h"

static void the_old_entities_leave_before_the_new_arrive(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, "entities: [{type: Unit, parent: b, parts: {living: {set: {hp: 2}}}},\n"
                   "           {type: Unit, id: b, parts: {living: {set: {hp: 1}}}}]");
    HasaSave save = lab_save(lab);
    hasa_world_clear(lab->world);
    lab_unit_new(lab->world, NULL);
    lab->trace[0] = '\0';
    assert_int_equal(lab_try_load(lab, save.text), HASA_OK);
    assert_string_equal(lab->trace, "D20 X20 C1 C2 A1 A2 ");
    assert_false(hasa_is_restoring(lab->world));
    hasa_save_free(&save);
}

static void expect_foe_whole(LabLiving *living, const LabSelf *self)
{
    const LabLiving *foe = lab_living_get(self->world, living->foe);
    assert_true(foe && hasa_same(foe->foe, self->entity));
    assert_int_equal(hasa_type(self->world, hasa_scene_entity(self->world, "b")), LAB_TYPE_ROCK);
}

static void cycles_are_in_place_before_any_hook(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, "entities: [{type: Unit, id: a, parts: {living: {set: {foe: b}}}},\n"
                   "           {type: Rock, id: b, parts: {living: {set: {foe: a}}}}]");
    lab->on_create = expect_foe_whole;
    lab_transfer(lab, lab);
    assert_contains(lab->trace, "C20 C10 A20 ");
}

static void switches_slots_families_and_ids_come_back(void **state)
{
    Lab *lab = *state, saved;
    lab_open(&saved);
    lab_scene(&saved, lab_busy_scene);
    lab_scene(&saved,
              "entities: [{type: Twins, id: \"t: \\\"w\\\"\", parts: {right: {enabled: false, set: {hp: 2}}}}]");
    lab_transfer(&saved, lab);
    lab_close(&saved);
    HasaWorld *world = lab->world;
    HasaEntity a = lab_entity(lab, "a"), b = lab_entity(lab, "b"), tank = lab_entity(lab, "tank");
    assert_true(hasa_state(world, b) == LAB_STATE_DYING && hasa_is_asleep(world, b) && !lab_walker_get(world, b));
    assert_ptr_equal(lab_follower_get(world, a)->living, lab_living_get(world, a));
    assert_true(hasa_revoke(world, a, LAB_CONDITION_STUNNED) == HASA_OK && !hasa_is_active(world, a, LAB_PART_MOVING));
    assert_true(hasa_revoke(world, a, LAB_CONDITION_STUNNED) == HASA_OK && hasa_is_active(world, a, LAB_PART_MOVING));
    assert_true(hasa_same(hasa_child(world, tank, LAB_CHILD_GUN), lab_entity(lab, "gun")));
    assert_true(hasa_is_null(hasa_child(world, tank, LAB_CHILD_FLAG)) && hasa_same(hasa_parent(world, b), tank));
    HasaEntity twins = lab_entity(lab, "t: \"w\"");
    assert_true(lab_living_at(world, twins, LAB_PART_LEFT)->hp == 10 && hasa_is_active(world, twins, LAB_PART_LEFT));
    assert_true(lab_living_at(world, twins, LAB_PART_RIGHT)->hp == 2 && !hasa_is_enabled(world, twins, LAB_PART_RIGHT));
    assert_string_equal(lab_globals(world)->title, "Level one");
}

static void a_load_forgets_the_ids_that_it_lacks(void **state)
{
    Lab *lab = *state;
    HasaSave empty = lab_save(lab);
    lab_scene(lab, "entities: [{type: Unit, id: a}]");
    HasaEntity a = lab_entity(lab, "a");
    assert_int_equal(lab_try_load(lab, empty.text), HASA_OK);
    assert_true(hasa_same(lab_unit_new(lab->world, NULL), a));
    assert_true(hasa_is_null(hasa_scene_entity(lab->world, "a")));
    hasa_save_free(&empty);
}

static void opaque_globals_stay_as_they_are(void **state)
{
    Lab *lab = *state;
    LabGuarded *guarded = &lab_globals(lab->world)->guarded[1];
    *guarded = (LabGuarded){5, NULL};
    HasaSave save = lab_save(lab);
    assert_lacks(save.text, "cookie");
    *guarded = (LabGuarded){6, lab};
    assert_int_equal(lab_try_load(lab, save.text), HASA_OK);
    assert_true(guarded->count == 5 && guarded->cookie == lab);
    hasa_save_free(&save);
}

enum { POPULATION = 600 };

/* Picks by position in the visiting order, so a different order soon gives a different world. */
static HasaEntity pick(HasaWorld *world, uint64_t *seed)
{
    size_t skip = random_below(seed, hasa_count(world, 0) + 1);
    for (LabIter it = lab_iter(world); lab_next(&it);)
        if (skip-- == 0)
            return it.entity;
    return (HasaEntity){0};
}

/* Gives what it made. Calls that the entity's type does not allow just fail. */
static HasaEntity change_at_random(HasaWorld *world, uint64_t *seed)
{
    HasaEntity entity = pick(world, seed), other = pick(world, seed);
    HasaType type = (HasaType)(1 + random_below(seed, 7));
    LabLiving *living = lab_living_get(world, entity);
    size_t choice = random_below(seed, 200);
    if (choice < 70 && hasa_count(world, 0) < POPULATION)
        return lab_new(world, type, NULL);
    if (choice < 105)
        hasa_destroy(world, entity);
    else if (choice < 135)
        lab_morph(world, entity, type);
    else if (choice < 150)
        hasa_set_parent(world, entity, other);
    else if (choice < 160 && living)
        living->foe = other;
    else if (choice < 170)
        hasa_set_state(world, entity, LAB_STATE_IDLE);
    else if (choice < 175)
        hasa_grant(world, entity, LAB_CONDITION_STUNNED);
    else if (choice < 180)
        hasa_set_asleep(world, entity, true);
    else if (choice < 190)
        lab_follower_plug(world, entity, LAB_PART_MOVING, NULL);
    else if (choice < 198)
        lab_moving_move_all(world);
    else if (choice == 198)
        hasa_reserve(world, type, 30);
    else
        hasa_compact(world);
    return entity;
}

static void a_loaded_world_goes_on_as_the_saved_one_does(void **state)
{
    Lab *lab = *state, loaded;
    lab_open(&loaded);
    uint64_t seed = 7;
    bool has_moved_entities = false;
    for (int round = 0; round < 25; round++) {
        lab_transfer(lab, &loaded);
        for (int step = 0; step < 200; step++) {
            uint64_t same_seed = seed;
            assert_true(hasa_same(change_at_random(lab->world, &seed), change_at_random(loaded.world, &same_seed)));
        }
        HasaSave original = lab_save(lab), copy = lab_save(&loaded);
        assert_string_equal(original.text, copy.text);
        has_moved_entities |= strstr(original.text, "row: ") && strstr(original.text, "free:");
        hasa_save_free(&original);
        hasa_save_free(&copy);
        for (int step = 0; step < 100; step++) /* the next load replaces something else */
            change_at_random(loaded.world, &seed);
    }
    assert_true(has_moved_entities && hasa_count(lab->world, 0) > 200);
    lab_close(&loaded);
}

static void an_index_that_is_used_up_stays_so(void **state)
{
    Lab *lab = *state;
    assert_int_equal(lab_try_load(lab, "save: 1\n"
                                       "storage: {entities: 0, chunks: [[Marker, 4]], free: [[1, 1, 16777215]]}\n"
                                       "checksum: none"),
                     HASA_OK);
    HasaEntity last = lab_marker_new(lab->world, NULL);
    assert_true(last.bits == (UINT64_C(16777215) << 28 | 1));
    hasa_destroy(lab->world, last);
    lab_transfer(lab, lab);
    assert_int_equal(lab_marker_new(lab->world, NULL).bits, 2);
}

static void a_deep_family_needs_no_deep_file(void **state)
{
    Lab *lab = *state;
    HasaEntity root = lab_marker_new(lab->world, NULL), parent = root;
    for (int i = 0; i < 20000; i++) {
        HasaEntity child = lab_marker_new(lab->world, NULL);
        hasa_set_parent(lab->world, child, parent);
        parent = child;
    }
    lab_transfer(lab, lab);
    assert_int_equal(hasa_parents_first(lab->world, root, NULL, 0), 20001);
}

static void loading_again_and_again_holds_memory_flat(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, lab_busy_scene);
    HasaSave save = lab_save(lab);
    size_t early = 0;
    for (int round = 0; round < 50; round++) {
        assert_int_equal(lab_try_load(lab, save.text), HASA_OK);
        if (round == 2)
            early = lab->allocator.live_bytes;
    }
    assert_int_equal(lab->allocator.live_bytes, early);
    hasa_save_free(&save);
}

static void a_snapshot_from_before_a_load_keeps_its_lists(void **state)
{
    Lab *lab = *state;
    HasaSave empty = lab_save(lab);
    lab_scene(lab, lab_busy_scene);
    lab_transfer(lab, lab);
    uint64_t hash = hasa_world_hash(lab->world);
    HasaSnapshot *snapshot = hasa_snapshot_take(lab->world);
    assert_int_equal(lab_try_load(lab, empty.text), HASA_OK);
    assert_int_equal(hasa_snapshot_restore(lab->world, snapshot), HASA_OK);
    hasa_snapshot_free(snapshot);
    assert_true(hasa_world_hash(lab->world) == hash);
    hasa_save_free(&empty);
}

static void a_save_can_be_spawned_as_a_scene(void **state)
{
    Lab *lab = *state;
    lab_scene(lab, lab_busy_scene);
    HasaEntity first = lab_entity(lab, "a");
    size_t count = hasa_count(lab->world, 0);
    HasaSave save = lab_save(lab);
    lab_scene(lab, save.text);
    HasaEntity second = lab_entity(lab, "a");
    assert_true(hasa_count(lab->world, 0) == 2 * count && !hasa_same(first, second));
    assert_true(hasa_same(lab_living_get(lab->world, second)->foe, lab_entity(lab, "b")));
    hasa_save_free(&save);
}

static void a_save_that_lost_an_entity_by_hand_gets_new_handles(void **state)
{
    Lab *lab = *state;
    assert_int_equal(lab_try_load(lab, "save: 1\n"
                                       "globals: {squad: [e1, e2]}\n"
                                       "entities: [{type: Marker, id: e2}]\n"
                                       "storage: {entities: 2, chunks: [[Marker, 4]]}\n"
                                       "checksum: none\n"),
                     HASA_OK);
    const HasaEntity *squad = lab_globals(lab->world)->squad.items;
    assert_true(hasa_is_null(squad[0]) && hasa_alive(lab->world, squad[1]));
}

static void a_refusing_create_leaves_out_only_its_entity(void **state)
{
    Lab *lab = *state;
    HasaEntity refusing = lab_unit_new(lab->world, NULL), other = lab_unit_new(lab->world, NULL);
    lab_living_get(lab->world, refusing)->hp = REFUSING_HP;
    HasaSave save = lab_save(lab);
    assert_int_equal(lab_try_load(lab, save.text), HASA_REFUSED);
    assert_true(!hasa_alive(lab->world, refusing) && hasa_alive(lab->world, other));
    hasa_save_free(&save);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(the_old_entities_leave_before_the_new_arrive),
        lab_test(cycles_are_in_place_before_any_hook),
        lab_test(switches_slots_families_and_ids_come_back),
        lab_test(a_load_forgets_the_ids_that_it_lacks),
        lab_test(opaque_globals_stay_as_they_are),
        lab_test(a_loaded_world_goes_on_as_the_saved_one_does),
        lab_test(an_index_that_is_used_up_stays_so),
        lab_test(a_deep_family_needs_no_deep_file),
        lab_test(loading_again_and_again_holds_memory_flat),
        lab_test(a_snapshot_from_before_a_load_keeps_its_lists),
        lab_test(a_save_can_be_spawned_as_a_scene),
        lab_test(a_save_that_lost_an_entity_by_hand_gets_new_handles),
        lab_test(a_refusing_create_leaves_out_only_its_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
