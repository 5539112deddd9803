/* Scenes as part of a world. What their files may say is tested with the YAML library. */
#include "runtime/relations/meadow/meadow.h"

#include "hasa_wire.h"
#include "hasa_yaml.h"

#include <stdio.h>

static const HasaScene no_scene = {0};
static const char field[] = "entities:\n"
                            "  - {type: Sheep, id: ewe, common: {id: 1}}\n"
                            "  - {type: Sheep, id: lamb, common: {id: 2}, parent: ewe}\n"
                            "  - {type: Sheep, id: ram, common: {id: 3}}\n";

static HasaScene open_field(const char *name)
{
    HasaScene scene = hasa_scene_open_memory(world, name, field, strlen(field));
    assert_true(hasa_scene_is_open(world, scene));
    take_log();
    return scene;
}

#define assert_in_scene(entity, scene) assert_int_equal(hasa_scene_of(world, entity).number, (scene).number)

RULE(each_opening_has_its_own_ids_and_its_handle_stays_stale_once_closed)
{
    HasaScene first = open_field("field"), second = open_field("field");
    HasaEntity ewe = hasa_scene_find(world, first, "ewe");
    assert_int_equal(id_of(ewe), 1);
    assert_false(hasa_same(ewe, hasa_scene_find(world, second, "ewe")));
    assert_same(hasa_scene_entity(world, "ewe"), nobody);
    assert_same(hasa_scene_find(world, first, "field"), nobody);
    assert_int_equal(hasa_scene_named(world, "field").number, second.number);
    assert_ok(hasa_scene_close(world, second));
    assert_log("destroy 3 (close), destroy 2 (close), destroy 1 (close)");
    assert_int_equal(hasa_scene_named(world, "field").number, first.number);
    open_field("another");
    assert_false(hasa_scene_is_open(world, second));
    assert_same(hasa_scene_find(world, second, "ewe"), nobody);
    assert_int_equal(hasa_scene_close(world, second), HASA_STALE);
    assert_int_equal(hasa_scene_close(world, no_scene), HASA_STALE);
    assert_int_equal(hasa_scene_adopt(world, second, ewe), HASA_STALE);
    assert_ok(hasa_world_clear(world));
    assert_false(hasa_scene_is_open(world, first));
}

RULE(descendants_go_with_their_root_and_keep_its_scene_when_detached)
{
    HasaScene scene = open_field("field");
    HasaEntity hero = make(MEADOW_TYPE_SHEEP, 4), sword = make(MEADOW_TYPE_SHEEP, 5);
    HasaEntity ram = hasa_scene_find(world, scene, "ram"), lamb = hasa_scene_find(world, scene, "lamb");
    assert_ok(hasa_set_parent(world, ram, hero));
    assert_in_scene(ram, no_scene);
    assert_fails(hasa_scene_adopt(world, no_scene, lamb), HASA_BAD_ARGUMENT, "detach it first");
    assert_ok(hasa_scene_adopt(world, scene, lamb));
    assert_ok(hasa_set_parent(world, lamb, nobody));
    assert_in_scene(lamb, scene);
    assert_ok(hasa_scene_adopt(world, scene, sword));
    assert_ok(hasa_scene_adopt(world, no_scene, hasa_scene_find(world, scene, "ewe")));
    assert_ok(meadow_morph(world, sword, MEADOW_TYPE_SHEEP));
    assert_ok(hasa_compact(world));
    take_log();
    assert_ok(hasa_scene_close(world, scene));
    assert_log("destroy 5 (close), destroy 2 (close)");
    assert_int_equal(hasa_count(world, 0), 3);
}

static HasaEntity made;

static void make_a_shepherd(const MeadowSelf *self)
{
    made = meadow_shepherd_new(self->world, NULL);
}

RULE(what_hooks_make_during_the_opening_joins_it)
{
    once("create 2", make_a_shepherd);
    HasaScene scene = open_field("field");
    assert_in_scene(hasa_child(world, made, MEADOW_CHILD_DOG), scene);
    assert_in_scene(make(MEADOW_TYPE_STONE, 9), no_scene);
    assert_ok(hasa_scene_close(world, scene));
    assert_int_equal(hasa_count(world, 0), 1);
}

RULE(closing_ends_relations_from_outside_and_destroys_nothing_there)
{
    HasaScene scene = open_field("field");
    HasaEntity wolf = make(MEADOW_TYPE_WOLF, 4), lamb = hasa_scene_find(world, scene, "lamb");
    assert_ok(hasa_relate(world, wolf, MEADOW_RELATION_HUNTS, lamb));
    assert_ok(hasa_relate(world, wolf, MEADOW_RELATION_RIDES, lamb));
    take_log();
    assert_ok(hasa_scene_close(world, scene));
    assert_log("destroy 3 (close), destroy 2 (close), destroy 1 (close), unchase 4, roam 4");
    assert_same(hasa_target(world, wolf, MEADOW_RELATION_RIDES), nobody);
    assert_true(hasa_alive(world, wolf));
}

static void kill_the_lamb_and_leave(const MeadowSelf *self)
{
    HasaScene scene = hasa_scene_of(self->world, self->entity);
    assert_ok(hasa_restart_state(self->world, hasa_scene_find(self->world, scene, "ewe")));
    assert_ok(hasa_destroy(self->world, hasa_scene_find(self->world, scene, "lamb")));
    assert_ok(hasa_scene_close(self->world, scene));
    assert_int_equal(hasa_count(self->world, 0), 0);
}

RULE(a_method_can_close_its_scene_and_an_earlier_death_is_still_an_event_of_the_game)
{
    open_field("field");
    once("act 1", kill_the_lamb_and_leave);
    meadow_acting_act_all(world);
    assert_log("act 1, destroy 2, destroy 1 (close), destroy 3 (close)");
}

RULE(snapshots_the_wire_and_saves_hold_scenes_and_ids)
{
    HasaScene closed = open_field("gone"), scene = open_field("field");
    assert_ok(hasa_scene_close(world, closed));
    assert_ok(hasa_scene_spawn_memory(world, "loose", field, strlen(field)));
    assert_ok(hasa_destroy(world, hasa_scene_find(world, scene, "lamb")));
    HasaEntity ewe = hasa_scene_find(world, scene, "ewe"), loose = hasa_scene_entity(world, "ewe");
    uint64_t hash = hasa_world_hash(world);

    HasaSave save;
    unsigned char bytes[512];
    HasaSnapshot *taken = hasa_snapshot_take(world);
    assert_ok(hasa_save_memory(world, &save));
    HasaSnapshot *unpacked =
        hasa_snapshot_unpack(world, NULL, bytes, hasa_snapshot_pack(taken, NULL, bytes, sizeof bytes));
    for (int way = 0; way < 3; way++) {
        HasaScene later = open_field("later");
        assert_int_equal(later.number, 3);
        assert_ok(hasa_scene_spawn_memory(world, "loose", field, strlen(field)));
        assert_ok(hasa_scene_close(world, scene));
        assert_ok(way == 2 ? hasa_load_memory(world, "save", save.text, save.length)
                           : hasa_snapshot_restore(world, way ? unpacked : taken));
        assert_false(hasa_scene_is_open(world, later));
        assert_int_equal(hasa_scene_named(world, "field").number, scene.number);
        assert_same(hasa_scene_find(world, scene, "ewe"), ewe);
        assert_same(hasa_scene_find(world, scene, "lamb"), nobody);
        assert_same(hasa_scene_entity(world, "ewe"), loose);
        assert_in_scene(ewe, scene);
        assert_int_equal(hasa_world_hash(world), hash);
    }
    hasa_snapshot_free(taken);
    hasa_snapshot_free(unpacked);
    hasa_save_free(&save);
}

RULE(a_snapshot_from_before_the_first_scene_takes_all_scenes_away)
{
    uint64_t hash = hasa_world_hash(world);
    HasaSnapshot *empty = hasa_snapshot_take(world);
    HasaScene scene = open_field("field");
    assert_ok(hasa_scene_spawn_memory(world, "loose", field, strlen(field)));
    assert_ok(hasa_snapshot_restore(world, empty));
    assert_false(hasa_scene_is_open(world, scene));
    assert_int_equal(hasa_world_hash(world), hash);
    for (int i = 0; i < 6; i++)
        assert_in_scene(make(MEADOW_TYPE_SHEEP, i), no_scene);
    assert_same(hasa_scene_entity(world, "ewe"), nobody);
    hasa_snapshot_free(empty);
}

RULE(memory_stays_flat_over_1000_openings)
{
    HasaScene kept = open_field("kept"), previous = open_field("first");
    size_t bytes = 0;
    for (int i = 0; i < 1000; i++) {
        char name[32];
        snprintf(name, sizeof name, "room %04d", i);
        HasaScene scene = open_field(name);
        assert_int_equal(id_of(hasa_scene_find(world, previous, "ram")), 3);
        assert_ok(hasa_scene_close(world, previous));
        previous = scene;
        if (i == 20)
            bytes = memory.live_bytes;
    }
    assert_int_equal(memory.live_bytes, bytes);
    assert_int_equal(id_of(hasa_scene_find(world, kept, "lamb")), 2);
    assert_int_equal(hasa_scene_named(world, "kept").number, kept.number);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(each_opening_has_its_own_ids_and_its_handle_stays_stale_once_closed),
        rule(descendants_go_with_their_root_and_keep_its_scene_when_detached),
        rule(what_hooks_make_during_the_opening_joins_it),
        rule(closing_ends_relations_from_outside_and_destroys_nothing_there),
        rule(a_method_can_close_its_scene_and_an_earlier_death_is_still_an_event_of_the_game),
        rule(snapshots_the_wire_and_saves_hold_scenes_and_ids),
        rule(a_snapshot_from_before_the_first_scene_takes_all_scenes_away),
        rule(memory_stays_flat_over_1000_openings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
