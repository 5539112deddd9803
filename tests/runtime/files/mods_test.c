/* Mods in a running world, and in `hasa check`. */
#include "realm.h"

#include "hasa_wire.h"
#include "support/command.h"
#include "support/files.h"

#include <stdio.h>

static void load_frost(Realm *realm)
{
    realm_ok(realm, hasa_mod_load(realm->world, REALM_FOLDER "frost.yaml"));
}

static void a_mod_adds_variants_and_entries_and_changes_values(void **state)
{
    Realm *realm = *state, plain;
    HasaWorld *world = realm->world;
    HasaEntity old = realm_goblin_new(world, NULL);
    const RealmWeapon *rifle = realm_weapon(world, REALM_WEAPON_RIFLE);
    load_frost(realm);
    HasaType variant = hasa_type_find(world, "FrostGoblin");
    HasaEntity frost = realm_new(world, variant, NULL);
    assert_true(hasa_base_type(world, variant) == REALM_TYPE_GOBLIN && hasa_count(world, REALM_TYPE_GOBLIN) == 2);
    assert_true(hasa_state(world, frost) == REALM_STATE_ANGRY && !hasa_is_enabled(world, frost, REALM_PART_CHASE));
    assert_true(realm_props(world, frost)->danger == 5 && realm_props(world, old)->danger == 2);
    assert_int_equal(realm_living_props_at(world, frost, REALM_PART_LIVING)->most, 15);
    assert_true(realm_living_get(world, frost)->hp == 12 && realm_living_get(world, old)->hp == 10);
    assert_int_equal(realm_living_get(world, realm_goblin_new(world, NULL))->hp, 12);

    RealmWeaponId id = realm_weapon_find(world, "icicle");
    const RealmWeapon *icicle = realm_weapon(world, id);
    assert_true(id == 4 && realm_weapon_count(world) == 4 && realm_gun_get(world, frost)->weapon == id);
    assert_true(icicle->range == 7 && icicle->versus.count == 2 && icicle->effects.count == 3);
    assert_true(icicle->effects.items[1].as.spawn == variant && icicle->effects.items[2].as.heal == 7);
    assert_true(rifle->versus.count == 2 && realm_weapon(world, REALM_WEAPON_SNIPER)->versus.count == 1);
    assert_int_equal(realm_weapon_find(world, "sniper"), REALM_WEAPON_SNIPER);

    realm_ok(realm,
             realm_try_mod(realm, "mod: thaw\n"
                                  "entities: {Yeti: {extends: FrostGoblin}, FrostGoblin: {props: {danger: 6}}}\n"
                                  "data: {Weapon: {entries: {icicle: {effects: {append: [damage]}}, axe: {}}}}"));
    assert_true(icicle->effects.count == 4 && realm_props(world, frost)->danger == 6 &&
                realm_weapon_find(world, "axe") == 5);
    assert_string_equal(icicle->title, "Icicle");
    assert_int_equal(realm_props_of_type(world, hasa_type_find(world, "Yeti"))->danger, 6);
    realm_open(&plain);
    assert_true(realm_weapon(plain.world, REALM_WEAPON_RIFLE)->versus.count == 1 &&
                !hasa_type_find(plain.world, "Yeti"));
    realm_close(&plain);
}

static void a_change_reaches_a_declared_child_that_does_not_set_that_value(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    realm_ok(realm,
             realm_try_mod(
                 realm, "{mod: m, entities: {Goblin: {parts: {living: {set: {hp: 1}}, gun: {set: {weapon: club}}}}}}"));
    realm_ok(realm, realm_try_scene(realm, "entities: [{type: Camp, id: camp}]"));
    const HasaEntity camps[] = {realm_entity(realm, "camp"), realm_camp_new(world, NULL)};
    for (size_t i = 0; i < COUNT_OF(camps); i++) {
        HasaEntity chief = hasa_child(world, camps[i], REALM_CHILD_CHIEF);
        assert_true(realm_living_get(world, chief)->hp == 25 &&
                    realm_gun_get(world, chief)->weapon == REALM_WEAPON_CLUB);
    }
}

static void scenes_and_saves_take_variants_and_need_their_mods(void **state)
{
    Realm *realm = *state, other;
    load_frost(realm);
    realm_ok(realm, realm_try_scene(realm, "globals: {visits: {FrostGoblin: 1}}\n"
                                           "entities: [{type: FrostGoblin, id: f}, {type: Camp}]"));
    assert_int_equal(realm_gun_get(realm->world, realm_entity(realm, "f"))->weapon, 4);
    HasaSave save = realm_save(realm);
    realm_open(&other);
    assert_int_equal(hasa_load_memory(other.world, "save", save.text, save.length), HASA_BAD_FILE);
    assert_contains(other.message, "save:2:8: error: the save was made with the mod 'frost', which is not loaded");
    assert_lacks(other.message, "FrostGoblin");

    /* Another mod comes first, so every number is another. */
    realm_ok(&other, realm_try_mod(
                         &other, "{mod: early, entities: {Imp: {extends: Rock}}, data: {Weapon: {entries: {pin: }}}}"));
    load_frost(&other);
    realm_ok(&other, hasa_load_memory(other.world, "save", save.text, save.length));
    HasaEntity frost = realm_entity(&other, "f");
    assert_string_equal(hasa_type_name(other.world, hasa_type(other.world, frost)), "FrostGoblin");
    assert_string_equal(realm_weapon_name(other.world, realm_gun_get(other.world, frost)->weapon), "icicle");
    realm_close(&other);
    hasa_save_free(&save);
    realm_transfer(realm, realm);
}

static const char *const bad_mods[][2] = {
    {"entities: {}", "a mod needs a name"},
    {"mod: frost", "a mod called 'frost' is loaded already"},
    {"{mod: m, components: {}}", "cannot have 'components' in a mod: that needs a compile"},
    {"{mod: m, entities: {Imp: {extends: Goblin, states: [a]}}}", "that needs a compile"},
    {"{mod: m, entities: {Imp: {extends: Gobln}}}", "did you mean 'Goblin'?"},
    {"{mod: m, entities: {Imp: {extends: Rock}, Hero: {parts: {living: {set: {hp: -1}}}}}}", "must be at least 0"},
    {"{mod: m, data: {Weapon: {entries: {club: {range: 2}, axe: {range: 21}}}}}", "must be at most 20"},
    {"{mod: m, data: {Weapon: {entries: {axe: {extends: [sniper, icicle]}}}}}", "range"},
};

static void a_bad_mod_changes_nothing_and_the_command_agrees(void **state)
{
    Realm realm;
    realm_open(&realm);
    load_frost(&realm);
    uint64_t fingerprint = hasa_world_fingerprint(realm.world);
    TestPath path = test_path(*state, "mod.yaml"), scene = test_path(*state, "scene.yaml");
    test_write_file(scene.text, "entities: [{type: FrostGoblin}]");
#define CHECK "'%s' check " REALM_FOLDER "realm.yaml --scene '%s' --mod " REALM_FOLDER "frost.yaml"
    for (size_t i = 0; i < COUNT_OF(bad_mods); i++) {
        test_write_file(path.text, bad_mods[i][0]);
        assert_int_equal(hasa_mod_load(realm.world, path.text), HASA_BAD_FILE);
        assert_contains(realm.message, "mod.yaml:1:");
        assert_contains(realm.message, bad_mods[i][1]);
        assert_true(hasa_world_fingerprint(realm.world) == fingerprint && !hasa_type_find(realm.world, "Imp"));
        TestRun run = test_run(CHECK " --mod '%s'", test_built("hasa").text, scene.text, path.text);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, bad_mods[i][1]);
        test_run_free(&run);
    }
    test_run_ok(CHECK, test_built("hasa").text, scene.text);
    hasa_defer_begin(realm.world);
    assert_int_equal(realm_try_mod(&realm, "mod: m"), HASA_BAD_CALL);
    hasa_defer_end(realm.world);
    realm_close(&realm);
}

static void a_mod_without_memory_changes_nothing(void **state)
{
    Realm *whole = *state;
    uint64_t before = hasa_world_fingerprint(whole->world);
    load_frost(whole);
    size_t failures = 0;
    for (size_t request = 1, refusals = 1; refusals; request++) {
        Realm realm;
        realm_open(&realm);
        realm_goblin_new(realm.world, NULL);
        realm.allocator.fail_at = realm.allocator.requests + request;
        HasaResult result = hasa_mod_load(realm.world, REALM_FOLDER "frost.yaml");
        refusals = realm.allocator.refusals;
        if (result != HASA_OK) {
            assert_true(result == HASA_NO_MEMORY && realm.error_count == 1 &&
                        hasa_world_fingerprint(realm.world) == before);
            failures++;
            load_frost(&realm);
        }
        assert_true(hasa_world_fingerprint(realm.world) == hasa_world_fingerprint(whole->world));
        realm_close(&realm);
    }
    assert_true(failures > 5);
}

/* The most memory that a mod of so many entries, and a tenth as many variants, takes. */
static size_t peak_for(size_t entries)
{
    char *text = malloc(entries * 80), *end = text;
    assert_non_null(text);
    end += sprintf(end, "mod: big\ndata:\n Weapon:\n  entries:\n");
    for (size_t i = 0; i < entries; i++)
        end += sprintf(end, "   w%zu: {extends: rifle, title: t%zu}\n", i, i);
    end += sprintf(end, "entities:\n");
    for (size_t i = 0; i < entries / 10; i++)
        end += sprintf(end, " G%zu: {extends: Goblin, parts: {gun: {set: {weapon: w%zu}}}}\n", i, i);
    Realm realm;
    realm_open(&realm);
    realm_ok(&realm, realm_try_mod(&realm, text));
    realm_ok(&realm, realm_try_scene(&realm, "entities: [{type: G99, id: g}]"));
    assert_string_equal(realm_weapon(realm.world, realm_gun_get(realm.world, realm_entity(&realm, "g"))->weapon)->title,
                        "t99");
    assert_int_equal(realm_weapon_find(realm.world, "w999"), 1003);
    realm_close(&realm);
    free(text);
    return realm.allocator.peak_bytes;
}

static void memory_grows_in_line_with_a_mod(void **state)
{
    (void)state;
    assert_true(peak_for(10000) < 13 * peak_for(1000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        realm_test(a_mod_adds_variants_and_entries_and_changes_values),
        realm_test(a_change_reaches_a_declared_child_that_does_not_set_that_value),
        realm_test(scenes_and_saves_take_variants_and_need_their_mods),
        test_in_folder(a_bad_mod_changes_nothing_and_the_command_agrees),
        realm_test(a_mod_without_memory_changes_nothing),
        cmocka_unit_test(memory_grows_in_line_with_a_mod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
