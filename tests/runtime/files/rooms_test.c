/* Scenes as units, and their ids as part of the world. */
#include "realm.h"

static HasaSave save_room(Realm *realm, HasaScene room)
{
    HasaSave save;
    realm_ok(realm, hasa_scene_save(realm->world, room, &save));
    return save;
}

static void a_room_has_its_own_ids_and_refers_outside(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    realm_ok(realm, realm_try_scene(realm, "entities: [{type: Hero, id: hero}]"));
    HasaScene first = realm_room(realm, realm_cellar), second = realm_room(realm, realm_cellar);
    HasaEntity hero = realm_entity(realm, "hero"), guard = hasa_scene_find(world, first, "guard");
    assert_true(hasa_alive(world, guard) && !hasa_same(guard, hasa_scene_find(world, second, "guard")));
    assert_true(hasa_is_null(hasa_scene_entity(world, "guard")) &&
                hasa_scene_named(world, "cellar").number == second.number);
    const RealmMind *mind = realm_mind_get(world, guard);
    assert_true(hasa_same(mind->ally, hero) && *realm_entity_int_map_find(&mind->threat, hero) == 8);
    assert_true(hasa_same(hasa_target(world, guard, REALM_RELATION_HUNTS), hero));
    realm_ok(realm, hasa_scene_close(world, first));
    assert_int_equal(hasa_count(world, 0), 4);

    hasa_destroy(world, hero);
    guard = hasa_scene_find(world, realm_room(realm, realm_cellar), "guard");
    mind = realm_mind_get(world, guard);
    assert_true(hasa_is_null(mind->ally) && mind->threat.count == 1 && !hasa_is_active(world, guard, REALM_PART_CHASE));
}

static void a_saved_room_comes_back_as_it_was(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    realm_ok(realm, realm_try_scene(realm, "entities: [{type: Hero, id: hero}]"));
    HasaScene room = realm_room(realm, realm_cellar);
    HasaEntity guard = hasa_scene_find(world, room, "guard"), stranger = realm_rock_new(world, NULL);
    HasaEntity late = realm_goblin_new(world, NULL);
    hasa_scene_adopt(world, room, late);
    hasa_set_parent(world, guard, late);
    realm_mind_get(world, late)->ally = stranger;
    realm_entity_int_map_put(world, &realm_mind_get(world, guard)->threat, stranger, 3);
    realm_globals(world)->turn = 1;
    HasaSave save = save_room(realm, room);
    assert_int_equal(save.cut_references, 2);
    assert_contains(save.text, "ally: {outside: \"hero\"}");
    assert_lacks(save.text, "globals");

    realm->trace[0] = '\0';
    hasa_scene_close(world, room);
    realm_globals(world)->turn = 2;
    realm->trace[0] = '\0';
    room = realm_room(realm, save.text);
    assert_string_equal(realm->trace, "C2 C10 C1 A2 A10 A1 ");
    realm->trace[0] = '\0';
    realm_acting_act_all(world);
    assert_string_equal(realm->trace, "t30 t1 t2 t10 ");
    guard = hasa_scene_find(world, room, "guard");
    const RealmMind *mind = realm_mind_get(world, guard);
    assert_true(mind->threat.count == 2 &&
                *realm_entity_int_map_find(&mind->threat, hasa_scene_find(world, room, "cook")) == 1);
    assert_true(hasa_same(mind->routes.items[0].stops.items[0], hasa_scene_find(world, room, "exit")));
    assert_true(hasa_is_active(world, guard, REALM_PART_CHASE) && realm_globals(world)->turn == 2);
    assert_true(hasa_is_null(realm_mind_get(world, hasa_parent(world, guard))->ally));

    assert_int_equal(hasa_load_memory(world, "room", save.text, save.length), HASA_BAD_FILE);
    hasa_save_free(&save);
    hasa_scene_close(world, room);
    assert_int_equal(hasa_scene_save(world, room, &save), HASA_STALE);
    assert_int_equal(hasa_count(world, 0), 2);
}

static void a_world_id_comes_back_with_its_room_unless_it_is_taken(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    realm_ok(realm, realm_try_scene(realm, "entities: [{type: Rock, id: sword}, {type: Rock, id: other}]"));
    HasaScene room = realm_room(realm, "entities: [{type: Goblin, id: sword}]");
    hasa_scene_adopt(world, room, realm_entity(realm, "sword"));
    HasaSave save = save_room(realm, room);
    assert_lacks(save.text, "other");
    hasa_scene_close(world, room);
    assert_true(hasa_is_null(hasa_scene_entity(world, "sword")));

    room = realm_room(realm, save.text);
    HasaEntity sword = realm_entity(realm, "sword");
    assert_true(hasa_type(world, sword) == REALM_TYPE_ROCK && hasa_scene_of(world, sword).number == room.number);
    assert_int_equal(hasa_type(world, hasa_scene_find(world, room, "sword")), REALM_TYPE_GOBLIN);
    realm_room(realm, save.text);
    assert_true(hasa_same(hasa_scene_entity(world, "sword"), sword));

    hasa_world_clear(world);
    realm_room(realm, save.text);
    assert_int_equal(hasa_type(world, realm_entity(realm, "sword")), REALM_TYPE_ROCK);
    hasa_save_free(&save);
}

static void an_entity_that_has_left_a_room_is_not_saved_with_it(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    HasaScene room = realm_room(realm, "entities: [{type: Rock, id: taken}, {type: Rock, id: broken}]");
    hasa_scene_adopt(world, (HasaScene){0}, hasa_scene_find(world, room, "taken"));
    hasa_destroy(world, hasa_scene_find(world, room, "broken"));
    realm_transfer(realm, realm);
    assert_true(hasa_alive(world, hasa_scene_find(world, room, "taken")));
    HasaSave save = save_room(realm, room);
    assert_int_equal(save.cut_references, 1);
    room = realm_room(realm, save.text);
    assert_true(hasa_is_null(hasa_scene_find(world, room, "taken")) && hasa_count(world, 0) == 1);
    hasa_save_free(&save);
}

static void what_hooks_make_joins_the_room_and_goes_if_it_is_refused(void **state)
{
    static const char refused[] = "entities: [{type: Goblin, parts: {living: {set: {hp: 14}}}},\n"
                                  "           {type: Goblin, parts: {living: {set: {hp: 13}}}}]";
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    HasaScene room = realm_room(realm, "entities: [{type: Goblin, parts: {living: {set: {hp: 14}}}}]");
    HasaEntity outside = realm_rock_new(world, NULL);
    assert_int_equal(hasa_count(world, 0), 3);
    hasa_scene_close(world, room);
    assert_true(hasa_count(world, 0) == 1 && hasa_alive(world, outside));
    assert_int_equal(hasa_scene_open_memory(world, "trap", refused, sizeof refused - 1).number, 0);
    assert_true(realm->result == HASA_REFUSED && hasa_count(world, 0) == 1 && !hasa_scene_named(world, "trap").number);
    assert_int_equal(hasa_scene_open(world, REALM_FOLDER "absent.yaml").number, 0);
    assert_int_equal(realm->result, HASA_BAD_FILE);
}

static void a_world_save_holds_its_open_rooms(void **state)
{
    Realm *realm = *state, other;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    HasaScene closed = realm_room(realm, ""), room = realm_room(realm, realm_cellar), last = realm_room(realm, "");
    hasa_scene_close(realm->world, closed);
    hasa_scene_close(realm->world, last);
    hasa_scene_adopt(realm->world, room, realm_entity(realm, "hero"));
    realm_open(&other);
    realm_transfer(realm, &other);
    assert_true(hasa_scene_named(other.world, "cellar").number == room.number &&
                !hasa_scene_is_open(other.world, last));
    assert_true(hasa_same(hasa_scene_find(other.world, room, "cook"), hasa_scene_find(realm->world, room, "cook")));
    assert_int_equal(realm_room(&other, "").number, realm_room(realm, "").number);
    realm->trace[0] = other.trace[0] = '\0';
    hasa_scene_close(realm->world, room);
    hasa_scene_close(other.world, room);
    assert_string_equal(other.trace, realm->trace);
    assert_int_equal(hasa_count(other.world, 0), 5);
    realm_close(&other);
}

static void a_restore_brings_back_the_ids_and_a_save_holds_those(void **state)
{
    Realm *realm = *state;
    realm_ok(realm, realm_try_scene(realm, "entities: [{type: Hero, id: hero}, {type: Rock}]"));
    HasaSnapshot *snapshot = hasa_snapshot_take(realm->world);
    hasa_world_clear(realm->world);
    realm_ok(realm, realm_try_scene(realm, "entities: [{type: Rock, id: rock}, {type: Hero, id: hero}]"));
    realm_ok(realm, hasa_snapshot_restore(realm->world, snapshot));
    hasa_snapshot_free(snapshot);
    realm_transfer(realm, realm);
    assert_int_equal(hasa_type(realm->world, realm_entity(realm, "hero")), REALM_TYPE_HERO);
    assert_true(hasa_is_null(hasa_scene_entity(realm->world, "rock")));
}

static void a_thousand_visits_hold_memory_flat(void **state)
{
    Realm *realm = *state;
    realm_ok(realm, realm_try_scene(realm, "entities: [{type: Hero, id: hero}]"));
    HasaScene room = realm_room(realm, realm_cellar);
    size_t early_peak = 0;
    for (int visit = 0; visit < 1000; visit++) {
        HasaSave save = save_room(realm, room);
        hasa_scene_close(realm->world, room);
        room = realm_room(realm, visit % 2 ? save.text : realm_cellar);
        hasa_save_free(&save);
        if (visit == 300)
            early_peak = realm->allocator.peak_bytes;
    }
    assert_int_equal(realm->allocator.peak_bytes, early_peak);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        realm_test(a_room_has_its_own_ids_and_refers_outside),
        realm_test(a_saved_room_comes_back_as_it_was),
        realm_test(a_world_id_comes_back_with_its_room_unless_it_is_taken),
        realm_test(an_entity_that_has_left_a_room_is_not_saved_with_it),
        realm_test(what_hooks_make_joins_the_room_and_goes_if_it_is_refused),
        realm_test(a_world_save_holds_its_open_rooms),
        realm_test(a_restore_brings_back_the_ids_and_a_save_holds_those),
        realm_test(a_thousand_visits_hold_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
