#include "runtime/relations/meadow/meadow.h"

#include "hasa_yaml.h"

static HasaEntity dog_of(HasaEntity shepherd)
{
    return hasa_child(world, shepherd, MEADOW_CHILD_DOG);
}

static HasaEntity lamb_of(HasaEntity shepherd)
{
    return hasa_child(world, shepherd, MEADOW_CHILD_LAMB);
}

RULE(a_clone_has_the_values_and_switches_and_fresh_local_fields)
{
    HasaEntity original = make(MEADOW_TYPE_SHEPHERD, 1);
    meadow_common(world, dog_of(original))->id = 2;
    meadow_mind_get(world, original)->shake = 99;
    assert_ok(hasa_destroy(world, lamb_of(original)));
    assert_ok(hasa_text_set(world, &meadow_mind_get(world, original)->name, "Ada"));
    assert_ok(hasa_set_state(world, original, MEADOW_STATE_RESTING));
    assert_ok(hasa_grant(world, original, MEADOW_CONDITION_WET));
    assert_ok(hasa_set_asleep(world, original, true));
    assert_ok(hasa_set_enabled(world, original, MEADOW_PART_MIND, false));
    assert_ok(hasa_unplug(world, original, MEADOW_PART_HABIT));
    MeadowMind tool = meadow_mind_defaults(world);
    tool.name = hasa_text("crook");
    assert_ok(meadow_mind_plug(world, original, MEADOW_PART_TOOL, &tool));
    take_log();

    HasaEntity copy = hasa_clone(world, original);
    assert_log("create 2, roam 2");
    assert_ok(hasa_destroy(world, original));
    assert_string_equal(meadow_mind_get(world, copy)->name.chars, "Ada");
    assert_int_equal(meadow_mind_get(world, copy)->shake, 7);
    assert_string_equal(meadow_mind_at(world, copy, MEADOW_PART_TOOL)->name.chars, "crook");
    assert_null(meadow_roaming_get(world, copy));
    assert_int_equal(hasa_state(world, copy), MEADOW_STATE_RESTING);
    assert_true(hasa_has_condition(world, copy, MEADOW_CONDITION_WET) && hasa_is_asleep(world, copy));
    assert_false(hasa_is_active(world, copy, MEADOW_PART_MIND));
    assert_int_equal(id_of(dog_of(copy)), 2);
    assert_same(lamb_of(copy), nobody);
    assert_same(hasa_clone(world, original), nobody);
}

/* Its mind names its dog and `stranger` in every kind of value. */
static HasaEntity make_thoughtful(HasaEntity stranger)
{
    static HasaEntity about[2];
    static const MeadowNote notes[] = {{"both", {about, 2}}, {"one", {about + 1, 1}}};
    HasaEntity shepherd = make(MEADOW_TYPE_SHEPHERD, 1), dog = dog_of(shepherd);
    MeadowMind *mind = meadow_mind_get(world, shepherd);
    mind->pal = about[0] = dog;
    about[1] = stranger;
    mind->order = (MeadowOrder){.kind = MEADOW_ORDER_FOLLOW, .as.follow = shepherd};
    mind->notes = (MeadowNoteList){notes, 2};
    assert_ok(meadow_entity_buffer_assign(world, &mind->herd, about, 2));
    assert_ok(meadow_entity_int_map_put(world, &mind->grudges, dog, 1));
    assert_ok(meadow_entity_int_map_put(world, &mind->grudges, stranger, 2));
    return shepherd;
}

static void assert_thinks_of_its_own(HasaEntity shepherd, HasaEntity stranger)
{
    MeadowMind *mind = meadow_mind_get(world, shepherd);
    assert_same(mind->pal, dog_of(shepherd));
    assert_same(mind->order.as.follow, shepherd);
    assert_same(mind->herd.items[0], dog_of(shepherd));
    assert_same(mind->herd.items[1], stranger);
    assert_same(mind->notes.items[0].about.items[0], dog_of(shepherd));
    assert_same(mind->notes.items[1].about.items[0], stranger);
    assert_int_equal(*meadow_entity_int_map_find(&mind->grudges, dog_of(shepherd)), 1);
    assert_int_equal(*meadow_entity_int_map_find(&mind->grudges, stranger), 2);
}

RULE(references_among_the_family_follow_in_every_kind_of_value)
{
    assert_ok(hasa_destroy(world, make(MEADOW_TYPE_STONE, 0)));
    HasaEntity stranger = make(MEADOW_TYPE_STONE, 9); /* of a later generation than the others */
    HasaEntity original = make_thoughtful(stranger);
    for (int i = 0; i < 3; i++) { /* so that the copy's dog sorts before the stranger, and then after */
        HasaEntity copy = hasa_clone(world, original);
        assert_thinks_of_its_own(copy, stranger);
        assert_ok(hasa_destroy(world, copy));
    }
    assert_thinks_of_its_own(original, stranger);
}

RULE(relations_follow_with_their_order_and_conditions)
{
    HasaEntity original = make(MEADOW_TYPE_SHEPHERD, 1), cub = make(MEADOW_TYPE_WOLF, 3);
    HasaEntity stranger = make(MEADOW_TYPE_WOLF, 4), lamb = lamb_of(original);
    meadow_common(world, dog_of(original))->id = 2;
    assert_ok(hasa_set_parent(world, cub, dog_of(original)));
    assert_ok(hasa_relate(world, cub, MEADOW_RELATION_HUNTS, lamb));
    assert_ok(hasa_relate(world, stranger, MEADOW_RELATION_HUNTS, lamb));
    assert_ok(hasa_relate(world, dog_of(original), MEADOW_RELATION_HUNTS, lamb));
    assert_ok(hasa_relate(world, original, MEADOW_RELATION_RIDES, stranger));
    take_log();
    HasaEntity copy = hasa_clone(world, original);
    assert_log("create 0, create 2, create 3, roam 1, chase 2, chase 3");
    assert_string_equal(sources_of(lamb_of(copy), MEADOW_RELATION_HUNTS), "32");
    assert_string_equal(sources_of(lamb, MEADOW_RELATION_HUNTS), "342");
    assert_same(hasa_target(world, copy, MEADOW_RELATION_RIDES), stranger);
    assert_ok(hasa_destroy(world, lamb_of(copy)));
    assert_false(hasa_has_condition(world, dog_of(copy), MEADOW_CONDITION_HUNTING));
}

RULE(a_clone_joins_the_parent_or_the_scene_of_its_original)
{
    static const char text[] = "entities: [{type: Shepherd, id: ada}]";
    HasaScene scene = hasa_scene_open_memory(world, "hill", text, strlen(text));
    HasaEntity ada = hasa_scene_find(world, scene, "ada"), dog = dog_of(ada);
    assert_same(hasa_parent(world, hasa_clone(world, dog)), ada);
    assert_same(dog_of(ada), dog);
    assert_int_equal(hasa_scene_of(world, hasa_clone(world, ada)).number, scene.number);
    assert_ok(hasa_scene_close(world, scene));
    assert_int_equal(hasa_count(world, 0), 0);
}

RULE(a_clone_that_is_refused_or_lacks_memory_leaves_nothing)
{
    HasaEntity stranger = make(MEADOW_TYPE_SHEEP, 9), original = make_thoughtful(stranger), copy = nobody;
    assert_ok(hasa_relate(world, dog_of(original), MEADOW_RELATION_HUNTS, stranger));
    for (int i = 0; i < 40; i++)
        assert_ok(hasa_set_parent(world, make(MEADOW_TYPE_SHEEP, 5), original));
    uint64_t hash = hasa_world_hash(world);
    for (size_t refused = 1; hasa_is_null(copy); refused++) {
        assert_int_equal(hasa_world_hash(world), hash);
        assert_log("");
        memory.fail_at = memory.requests + refused;
        copy = hasa_clone(world, original);
        if (hasa_is_null(copy))
            assert_error(HASA_NO_MEMORY, "hasa_clone");
    }
    memory.fail_at = 0;
    assert_thinks_of_its_own(copy, stranger);
    take_log();
    hash = hasa_world_hash(world);
    once("create 5", NULL);
    assert_same(hasa_clone(world, original), nobody);
    assert_error(HASA_REFUSED, "refused");
    assert_int_equal(hasa_world_hash(world), hash);
}

RULE(the_lists_of_clones_that_are_gone_do_not_pile_up)
{
    HasaEntity original = make_thoughtful(make(MEADOW_TYPE_STONE, 9));
    for (int i = 0; i < 20000; i++)
        assert_ok(hasa_destroy(world, hasa_clone(world, original)));
    assert_true(memory.live_bytes < 500000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_clone_has_the_values_and_switches_and_fresh_local_fields),
        rule(references_among_the_family_follow_in_every_kind_of_value),
        rule(relations_follow_with_their_order_and_conditions),
        rule(a_clone_joins_the_parent_or_the_scene_of_its_original),
        rule(a_clone_that_is_refused_or_lacks_memory_leaves_nothing),
        rule(the_lists_of_clones_that_are_gone_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
