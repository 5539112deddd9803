/* Text, buffers, maps, one_ofs, entries, relations and long lists, in scenes, saves and hasa_set_field. */
#include "realm.h"

#include <stdio.h>

static void expect_busy_world(const Realm *realm)
{
    HasaWorld *world = realm->world;
    HasaEntity hero = realm_entity(realm, "hero"), a = realm_entity(realm, "a"), b = realm_entity(realm, "b");
    const RealmGlobals *globals = realm_globals(world);
    assert_string_equal(globals->log.chars, "Night falls");
    assert_true(globals->visits.count == 2 && *realm_entity_type_int_map_find(&globals->visits, REALM_TYPE_ROCK) == 2);
    assert_true(globals->floors.count == 2 && globals->floors.items[0] == REALM_ARMOUR_STEEL);
    const RealmBag *bag = realm_bag_get(world, hero);
    assert_string_equal(bag->label.chars, "Ada's");
    assert_true(bag->stacks.count == 2 && bag->stacks.items[1].item == REALM_WEAPON_SNIPER);
    assert_true(bag->stacks.items[1].count == 1 && bag->prices.count == 2 && bag->prices.items[1].value == 90);
    assert_true(bag->charm.kind == REALM_EFFECT_AT && bag->charm.as.at.y == 2 &&
                realm_common(world, hero)->gold == 250);
    const RealmMind *mind = realm_mind_get(world, b);
    assert_true(*realm_entity_int_map_find(&mind->threat, a) == 5 &&
                *realm_entity_int_map_find(&mind->threat, hero) == 9);
    assert_true(hasa_same(mind->routes.items[0].stops.items[1], a));
    assert_true(hasa_same(hasa_target(world, b, REALM_RELATION_RIDES), a) &&
                hasa_is_active(world, a, REALM_PART_CHASE));
    HasaEntity chief = realm_entity(realm, "chief");
    assert_true(hasa_state(world, chief) == REALM_STATE_ANGRY && realm_living_get(world, chief)->hp == 25);
}

static void a_scene_gives_every_kind_and_a_save_brings_it_back(void **state)
{
    Realm *realm = *state, other;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    expect_busy_world(realm);
    realm_open(&other);
    realm_transfer(realm, &other);
    expect_busy_world(&other);
    assert_int_equal(hasa_text_set(other.world, &realm_globals(other.world)->log, "It owns this"), HASA_OK);
    realm_close(&other);
}

static void a_bare_family_is_what_its_factory_makes(void **state)
{
    Realm *realm = *state, other;
    realm_open(&other);
    realm_ok(realm, realm_try_scene(realm, "entities: [{type: Camp}, {type: Hero}]"));
    realm_camp_new(other.world, NULL);
    realm_hero_new(other.world, NULL);
    assert_true(hasa_world_hash(realm->world) == hasa_world_hash(other.world));
    realm_close(&other);
}

static void a_save_keeps_the_order_of_sources_and_of_birth(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    HasaEntity hero = realm_entity(realm, "hero"), a = realm_entity(realm, "a"), b = realm_entity(realm, "b");
    hasa_relate(world, b, REALM_RELATION_HUNTS, (HasaEntity){0});
    hasa_relate(world, b, REALM_RELATION_HUNTS, hero);
    realm_living_get(world, realm_hero_new(world, NULL))->hp = 7;
    realm_transfer(realm, realm);
    HasaSourceIter it = hasa_source_iter(world, hero, REALM_RELATION_HUNTS);
    assert_true(hasa_source_next(&it) && hasa_same(it.entity, a) && hasa_source_next(&it) && hasa_same(it.entity, b));
    realm->trace[0] = '\0';
    realm_acting_act_all(world);
    assert_string_equal(realm->trace, "t30 t2 t10 t25 t7 ");
    hasa_relate(world, a, REALM_RELATION_HUNTS, (HasaEntity){0});
    assert_false(hasa_has_condition(world, a, REALM_CONDITION_HUNTING)); /* the grant was not saved */
}

static void a_saved_map_is_whole_and_a_local_field_is_not_saved(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    HasaEntity hero = realm_hero_new(world, NULL);
    realm_weapon_int_map_erase(world, &realm_bag_get(world, hero)->prices, REALM_WEAPON_CLUB);
    realm_living_get(world, hero)->flash = 9;
    realm_globals(world)->shake = 5;
    realm_transfer(realm, realm);
    assert_int_equal(realm_bag_get(world, hero)->prices.count, 0);
    assert_true(realm_living_get(world, hero)->flash == 4 && realm_globals(world)->shake == 5);
}

static void what_could_not_be_loaded_is_not_saved(void **state)
{
    Realm *realm = *state;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    RealmBag *bag = realm_bag_get(realm->world, realm_entity(realm, "hero"));
    HasaSave save;
    bag->charm.kind = 77;
    assert_int_equal(hasa_save_memory(realm->world, &save), HASA_BAD_ARGUMENT);
    assert_contains(realm->message, "field 'kind' of Effect, in Hero, is none of its kinds");
    bag->charm.kind = REALM_EFFECT_AT;
    bag->prices.items[1].key = bag->prices.items[0].key;
    assert_int_equal(hasa_save_memory(realm->world, &save), HASA_BAD_ARGUMENT);
    assert_contains(realm->message, "field 'prices' of Bag, in Hero, is a map whose keys were written over");
    bag->label = hasa_text("assigned");
    assert_int_equal(hasa_save_memory(realm->world, &save), HASA_BAD_CALL);
    assert_contains(realm->message, "label");
    realm_ok(realm, hasa_set_field(realm->world, realm_entity(realm, "hero"), "bag.label", "mended"));
}

static void equal_contents_are_saved_and_loaded_once(void **state)
{
    enum { GOBLINS = 200, CORNERS = 300 };
    static RealmCorner paths[2][CORNERS];
    static const char motto[] = "A motto that is long enough to be worth writing only once in the whole file.";
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    HasaEntity stops[8] = {realm_rock_new(world, NULL)}, goblins[GOBLINS];
    const RealmRoute routes[] = {{motto, {stops, 8}}, {NULL, {stops, 8}}};
    for (size_t i = 0; i < CORNERS; i++)
        paths[0][i].x = paths[1][i].x = (float)i;
    for (size_t i = 0; i < GOBLINS; i++) {
        RealmGoblinDef def = realm_goblin_defaults(world);
        def.mind.path.items = paths[i % 2];
        def.mind.path.count = CORNERS;
        def.mind.routes.items = routes;
        def.mind.routes.count = 2;
        def.mind.motto = motto;
        goblins[i] = realm_goblin_new(world, &def);
    }
    HasaSave save = realm_save(realm);
    assert_lacks(strstr(save.text, "x: 299") + 1, "x: 299");
    assert_lacks(strstr(save.text, motto) + 1, motto);
    hasa_save_free(&save);
    realm_transfer(realm, realm);
    const RealmMind *first = realm_mind_get(world, goblins[0]), *last = realm_mind_get(world, goblins[GOBLINS - 1]);
    assert_true(first->path.items == last->path.items && first->routes.items == last->routes.items);
    assert_true(last->path.items[299].x == 299 && hasa_same(last->routes.items[1].stops.items[0], stops[0]));
    assert_string_equal(last->motto, motto);
}

static void a_long_list_loads_in_little_more_than_its_text(void **state)
{
    enum { TILES = 200000 };
    static uint8_t tiles[TILES];
    Realm *realm = *state, other;
    for (size_t i = 0; i < TILES; i++)
        tiles[i] = (uint8_t)(i * 7);
    realm_globals(realm->world)->tiles.items = tiles;
    realm_globals(realm->world)->tiles.count = TILES;
    HasaSave save = realm_save(realm);
    realm_open(&other);
    realm_ok(&other, hasa_load_memory(other.world, "save", save.text, save.length));
    assert_memory_equal(realm_globals(other.world)->tiles.items, tiles, TILES);
    assert_true(other.allocator.peak_bytes < save.length + 5 * TILES);
    realm_close(&other);
    hasa_save_free(&save);
}

static void a_list_that_differs_in_each_load_is_not_kept(void **state)
{
    static uint8_t fog[1024];
    Realm *realm = *state;
    size_t early_peak = 0;
    for (size_t round = 0; round < 400; round++) {
        fog[round] = 1;
        realm_globals(realm->world)->tiles.items = fog;
        realm_globals(realm->world)->tiles.count = sizeof fog;
        HasaSave save = realm_save(realm);
        realm_ok(realm, hasa_load_memory(realm->world, "quick", save.text, save.length));
        hasa_save_free(&save);
        early_peak = round == 150 ? realm->allocator.peak_bytes : early_peak;
    }
    assert_int_equal(realm->allocator.peak_bytes, early_peak);
}

/* 300 times `item`, between the other two. */
static const char *long_list(const char *start, const char *item, const char *end)
{
    static char text[16384];
    int length = snprintf(text, sizeof text, "%s", start);
    for (int i = 0; i < 300; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s", item);
    snprintf(text + length, sizeof text - (size_t)length, "%s", end);
    return text;
}

static void a_long_list_means_what_a_short_one_does(void **state)
{
    Realm *realm = *state;
    const RealmGlobals *globals = realm_globals(realm->world);
    realm_ok(realm,
             realm_try_scene(realm, long_list("globals:\n  floors:\n", "  - wood # caf\xC3\xA9, - 1\n", "  - steel")));
    assert_true(globals->floors.count == 301 && globals->floors.items[299] == REALM_ARMOUR_WOOD);
    assert_int_equal(globals->floors.items[300], REALM_ARMOUR_STEEL);
    realm_ok(realm, realm_try_scene(realm, long_list("x-n: &n 9\nglobals: {tiles: [", "0x10,\n ", "*n, '8', 7]}")));
    assert_true(globals->tiles.count == 303);
    assert_memory_equal(globals->tiles.items + 299, ((uint8_t[]){16, 9, 8, 7}), 4);
    realm_ok(realm, realm_try_scene(realm, long_list("globals: {tiles: {append: [", "3, ", "]}}")));
    assert_true(globals->tiles.count == 300 && globals->tiles.items[299] == 3);
    realm_ok(realm, realm_try_scene(
                        realm, long_list("entities: [{type: Goblin, id: g, parts: {mind: {set: {routes: [{stops: [",
                                         "g, ", "]}]}}}}]")));
    HasaEntity goblin = realm_entity(realm, "g");
    assert_true(hasa_same(realm_mind_get(realm->world, goblin)->routes.items[0].stops.items[299], goblin));

    assert_int_equal(realm_try_scene(realm, long_list("globals: {tiles: [\n", " 1,\n", " 2, -1]}")), HASA_BAD_FILE);
    assert_contains(realm->message, "level.yaml:302:5: error: '-1' is out of range for an item of field 'tiles'");
    assert_int_equal(realm_try_scene(realm, long_list("globals: {turn: [", "1, ", "]}")), HASA_BAD_FILE);
    assert_contains(realm->message, "not a list");
}

static void each_mistake_in_a_new_kind_is_named(void **state)
{
    static const char *const cases[][2] = {
        {"entities: [{type: Hero, parts: {living: {set: {most: 3}}}}]", "cannot set 'most': it is a prop"},
        {"entities: [{type: Hero, common: {danger: 3}}]", "cannot set 'danger': it is a prop"},
        {"entities: [{type: Hero, id: h, relations: {Hunts: h}}]", "needs a source that has Mind"},
        {"entities: [{type: Goblin, relations: {Hunts: r}}, {type: Rock, id: r}]", "needs a target that has Living"},
        {"entities: [{type: Goblin, relations: {Hunst: r}}]", "which is no relation; did you mean 'Hunts'?"},
        {"entities: [{type: Goblin, relations: {Hunts: r}}]", "no entity has the id 'r'"},
        {"entities: [{type: Goblin, Hunts: r}]", "write it as {relations: {Hunts: ...}}"},
        {"entities: [{type: Goblin, relations: {Hunts: {outside: x}}}]", "refers to 'x', an id that no spawned scene"},
        {"entities: [{type: Goblin, parent: {outside: x}}]", "must be an entity's id, not a map"},
        {"entities: [{type: Goblin, parts: {gun: {set: {weapon: rifel}}}}]", "did you mean 'rifle'?"},
        {"entities: [{type: Hero, parts: {bag: {set: {charm: {heel: 1}}}}}]", "has no kind 'heel'"},
    };
    Realm *realm = *state;
    uint64_t hash = hasa_world_hash(realm->world);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(realm_try_scene(realm, cases[i][0]), HASA_BAD_FILE);
        assert_contains(realm->message, cases[i][1]);
        assert_true(hasa_world_hash(realm->world) == hash);
    }
}

static void null_is_no_text_and_a_kind_alone_takes_its_default(void **state)
{
    Realm *realm = *state;
    realm_ok(realm,
             realm_try_scene(
                 realm, "{\"$schema\": \"x.json\", \"globals\": {\"log\": null}, \"entities\": [{\"type\": \"Hero\","
                        " \"id\": \"h\", \"parts\": {\"bag\": {\"set\": {\"charm\": \"heal\"}}}}]}"));
    assert_string_equal(realm_globals(realm->world)->log.chars, "");
    const RealmEffect *charm = &realm_bag_get(realm->world, realm_entity(realm, "h"))->charm;
    assert_true(charm->kind == REALM_EFFECT_HEAL && charm->as.heal == 7);
}

static void a_scene_edits_the_maps_and_buffers_that_the_globals_have_now(void **state)
{
    Realm *realm = *state;
    const RealmGlobals *globals = realm_globals(realm->world);
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    realm_ok(realm, realm_try_scene(realm, "globals: {visits: {Camp: 3, remove: Hero}, floors: {append: cloth}}"));
    assert_true(globals->visits.count == 2 && *realm_entity_type_int_map_find(&globals->visits, REALM_TYPE_ROCK) == 2);
    assert_true(*realm_entity_type_int_map_find(&globals->visits, REALM_TYPE_CAMP) == 3 && globals->floors.count == 3);
}

static void a_refused_scene_puts_back_the_containers_of_the_globals(void **state)
{
    Realm *realm = *state;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    uint64_t hash = hasa_world_hash(realm->world);
    assert_int_equal(realm_try_scene(realm, "globals: {log: No, visits: {Camp: 1}, turn: 9}\n"
                                            "entities: [{type: Hero, id: new, parts: {living: {set: {hp: 13}}}}]"),
                     HASA_REFUSED);
    assert_true(hasa_world_hash(realm->world) == hash);
    expect_busy_world(realm);
}

static void each_failed_allocation_of_a_scene_or_a_load_changes_nothing(void **state)
{
    Realm *source = *state;
    realm_ok(source, realm_try_scene(source, realm_busy_scene));
    realm_room(source, realm_cellar);
    HasaSave save = realm_save(source);
    size_t failures[2] = {0};
    for (size_t loads = 0; loads < 2; loads++) {
        for (size_t request = 1, refusals = 1; refusals; request++) {
            Realm realm;
            realm_open(&realm);
            realm_hero_new(realm.world, NULL);
            uint64_t hash = hasa_world_hash(realm.world);
            realm.allocator.fail_at = realm.allocator.requests + request;
            HasaResult result = loads ? hasa_load_memory(realm.world, "save", save.text, save.length)
                                      : realm_try_scene(&realm, realm_busy_scene);
            refusals = realm.allocator.refusals;
            if (result == HASA_OK) {
                expect_busy_world(&realm);
            } else {
                assert_true(result == HASA_NO_MEMORY && realm.error_count == 1 && hasa_world_hash(realm.world) == hash);
                failures[loads]++;
            }
            realm_close(&realm);
        }
    }
    assert_true(failures[0] > 10 && failures[1] > 10);
    hasa_save_free(&save);
}

/* Single values */

static void set_field_reaches_any_value(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    HasaEntity hero = realm_entity(realm, "hero"), a = realm_entity(realm, "a"), b = realm_entity(realm, "b");
    static const char *const of_hero[][2] = {
        {"living.hp", "55"},          {"common.at", "{y: 3}"},          {"common.at.x", "0.5"},
        {"bag.label", "'a: b'"},      {"bag.stacks[1].count", "6"},     {"bag.stacks", "{append: [{item: rifle}]}"},
        {"bag.prices", "{rifle: 4}"}, {"bag.marks", "{remove: [wet]}"}, {"bag.charm.at.x", "8"},
        {"hand.weapon", "sniper"},
    };
    for (size_t i = 0; i < COUNT_OF(of_hero); i++)
        realm_ok(realm, hasa_set_field(world, hero, of_hero[i][0], of_hero[i][1]));
    const RealmBag *bag = realm_bag_get(world, hero);
    assert_true(realm_living_get(world, hero)->hp == 55 && realm_common(world, hero)->at.x == 0.5F);
    assert_true(realm_common(world, hero)->at.y == 3 && realm_gun_get(world, hero)->weapon == REALM_WEAPON_SNIPER);
    assert_string_equal(bag->label.chars, "a: b");
    assert_true(bag->stacks.count == 3 && bag->stacks.items[1].count == 6 && bag->prices.count == 3);
    assert_true(bag->marks == REALM_MARKS_CURSED && bag->charm.as.at.x == 8 && bag->charm.as.at.y == 2);

    const RealmMind *mind = realm_mind_get(world, b);
    const RealmRoute *shared = mind->routes.items;
    char text[64];
    snprintf(text, sizeof text, "{0x%x: 6, chief: 2}", (unsigned)a.bits);
    realm_ok(realm, hasa_set_field(world, b, "mind.threat", text));
    realm_ok(realm, hasa_set_field(world, b, "mind.routes[0].stops[1]", "e1"));
    realm_ok(realm, hasa_set_field(world, (HasaEntity){0}, "globals.log", "Dawn"));
    assert_true(mind->threat.count == 4 && *realm_entity_int_map_find(&mind->threat, a) == 6);
    assert_true(hasa_same(mind->routes.items[0].stops.items[1], hero) && hasa_same(shared->stops.items[1], a));
    assert_string_equal(realm_globals(world)->log.chars, "Dawn");
    realm_ok(realm, hasa_set_field(world, b, "mind.threat", "{remove: [hero, e2]}"));
    realm_ok(realm, hasa_set_field(world, b, "mind.routes[0].stops", "{remove: camp}"));
    assert_true(mind->threat.count == 2 && mind->routes.items[0].stops.count == 1);
    realm_transfer(realm, realm);
}

static void set_field_names_a_mistake_and_changes_nothing(void **state)
{
    static const char *const cases[][3] = {
        {"living.hp", "-1", "is -1, but must be at least 0"},
        {"living.hp", "[", "error:"},
        {"living.hp", "", "'living.hp' of Hero"},
        {"living.ph", "1", "Living has no field 'ph'"},
        {"living.most", "1", "that is a prop"},
        {"living", "1", "a path is a part"},
        {"mind.motto", "1", "Hero has no part 'mind'"},
        {"living.hp.x", "1", "'hp' cannot be followed by '.x'"},
        {"bag.stacks[2].count", "1", "'stacks' has 2 items"},
        {"bag.stacks[-1]", "{}", "'stacks' has 2 items"},
        {"bag.stacks", "[{count: 3}, {count: 0}]", "must be at least 1"},
        {"bag.prices[0]", "1", "that is a map"},
        {"bag.charm.heal", "1", "is of another kind"},
    };
    Realm *realm = *state;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    uint64_t hash = hasa_world_hash(realm->world);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(hasa_set_field(realm->world, realm_entity(realm, "hero"), cases[i][0], cases[i][1]),
                         HASA_BAD_ARGUMENT);
        assert_contains(realm->message, cases[i][2]);
    }
    assert_int_equal(hasa_set_field(realm->world, realm_entity(realm, "a"), "mind.ally", "nobody"), HASA_BAD_ARGUMENT);
    assert_int_equal(hasa_set_field(realm->world, (HasaEntity){0}, "living.hp", "1"), HASA_STALE);
    assert_true(hasa_world_hash(realm->world) == hash && realm->error_count == COUNT_OF(cases) + 1);
}

static void an_entity_as_yaml_spawns_its_like(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    HasaEntity camp = realm_entity(realm, "camp"), hero = realm_entity(realm, "hero");
    hasa_set_parent(world, realm_entity(realm, "b"), camp);
    hasa_set_parent(world, hero, realm_entity(realm, "chief"));
    hasa_destroy(world, hasa_child(world, camp, REALM_CHILD_FIRE));
    realm_weapon_int_map_erase(world, &realm_bag_get(world, hero)->prices, REALM_WEAPON_CLUB);
    realm_living_get(world, realm_entity(realm, "chief"))->hp = 3;
    hasa_text_set(world, &realm_bag_get(world, hero)->label, "Jos\xE9");
    HasaSave text;
    realm_ok(realm, hasa_entity_yaml(world, camp, &text));
    assert_contains(text.text, "scene: 1\n");
    assert_contains(text.text, "Rides: {outside: \"a\"}");
    HasaScene copy = realm_room(realm, text.text);
    hasa_save_free(&text);
    char id[16];
    snprintf(id, sizeof id, "e%u", (unsigned)camp.bits);
    HasaEntity family[8], root = hasa_scene_find(world, copy, id);
    assert_int_equal(hasa_parents_first(world, root, family, 8), 4);
    assert_true(hasa_same(hasa_child(world, root, REALM_CHILD_CHIEF), family[1]) &&
                realm_living_get(world, family[1])->hp == 3);
    assert_string_equal(realm_bag_get(world, family[2])->label.chars, "Jos\xE9");
    assert_int_equal(realm_bag_get(world, family[2])->prices.count, 1);
    assert_true(hasa_same(hasa_target(world, family[3], REALM_RELATION_HUNTS), family[2]));
}

static void an_entity_that_a_scene_would_refuse_is_written_as_a_save(void **state)
{
    Realm *realm = *state;
    realm_ok(realm, realm_try_scene(realm, realm_busy_scene));
    realm_living_get(realm->world, realm_entity(realm, "chief"))->hp = -5;
    HasaSave text;
    realm_ok(realm, hasa_entity_yaml(realm->world, realm_entity(realm, "camp"), &text));
    realm->trace[0] = '\0';
    realm_ok(realm, realm_try_scene(realm, text.text));
    assert_string_equal(realm->trace, "c-5 a-5 ");
    assert_int_equal(hasa_count(realm->world, REALM_TYPE_ROCK), 2);
    hasa_save_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        realm_test(a_scene_gives_every_kind_and_a_save_brings_it_back),
        realm_test(a_bare_family_is_what_its_factory_makes),
        realm_test(a_save_keeps_the_order_of_sources_and_of_birth),
        realm_test(a_saved_map_is_whole_and_a_local_field_is_not_saved),
        realm_test(what_could_not_be_loaded_is_not_saved),
        realm_test(equal_contents_are_saved_and_loaded_once),
        realm_test(a_long_list_loads_in_little_more_than_its_text),
        realm_test(a_list_that_differs_in_each_load_is_not_kept),
        realm_test(a_long_list_means_what_a_short_one_does),
        realm_test(each_mistake_in_a_new_kind_is_named),
        realm_test(null_is_no_text_and_a_kind_alone_takes_its_default),
        realm_test(a_scene_edits_the_maps_and_buffers_that_the_globals_have_now),
        realm_test(a_refused_scene_puts_back_the_containers_of_the_globals),
        realm_test(each_failed_allocation_of_a_scene_or_a_load_changes_nothing),
        realm_test(set_field_reaches_any_value),
        realm_test(set_field_names_a_mistake_and_changes_nothing),
        realm_test(an_entity_as_yaml_spawns_its_like),
        realm_test(an_entity_that_a_scene_would_refuse_is_written_as_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
