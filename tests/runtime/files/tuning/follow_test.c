/* Which living values follow a tuning, and how props, entries, containers and mods take one. */
#include "hasa_wire.h"
#include "runtime/files/realm.h"
#include "support/command.h"
#include "support/edit.h"

typedef struct Desk {
    Realm realm;
    HasaWorld *world;
    TestPath folder, schema;
} Desk;

static int open_desk(void **state)
{
    Desk *desk = *state = calloc(1, sizeof *desk);
    assert_non_null(desk);
    realm_open(&desk->realm);
    desk->world = desk->realm.world;
    desk->folder = test_folder_new();
    desk->schema = test_path(desk->folder.text, "realm.yaml");
    char *text = test_read_file(REALM_FOLDER "realm.yaml", NULL);
    test_write_file(desk->schema.text, text);
    free(text);
    return 0;
}

static int close_desk(void **state)
{
    Desk *desk = *state;
    realm_close(&desk->realm);
    test_folder_remove(desk->folder.text);
    free(desk);
    return 0;
}

static void tune(Desk *desk, const char *from, const char *to)
{
    edit_file(desk->schema.text, from, to);
    realm_ok(&desk->realm, hasa_tune(desk->world, desk->schema.text));
}

#define HP(number) "hp: {type: int, default: " #number ","

static int hp_of(const Desk *desk, HasaEntity entity)
{
    return realm_living_get(desk->world, entity)->hp;
}

static HasaEntity goblin_with(const Desk *desk, int hp)
{
    HasaEntity goblin = realm_goblin_new(desk->world, NULL);
    realm_living_get(desk->world, goblin)->hp = hp;
    return goblin;
}

static void undoing_an_edit_undoes_its_effect(void **state)
{
    Desk *desk = *state;
    HasaEntity whole = goblin_with(desk, 10), hurt = goblin_with(desk, 3), healed = goblin_with(desk, 5);
    tune(desk, HP(10), HP(3));
    assert_true(hp_of(desk, whole) == 3 && hp_of(desk, healed) == 5);
    realm_living_get(desk->world, healed)->hp = 3;
    realm_transfer(&desk->realm, &desk->realm);
    tune(desk, HP(3), HP(10));
    assert_true(hp_of(desk, whole) == 10 && hp_of(desk, hurt) == 3 && hp_of(desk, healed) == 3);
}

static void what_a_scene_gave_does_not_follow(void **state)
{
    Desk *desk = *state;
    Realm *realm = &desk->realm;
    realm_ok(realm, realm_try_scene(realm, "globals: {turn: 0}\n"
                                           "entities: [{type: Goblin, id: given, parts: {living: {set: {hp: 10}}}},\n"
                                           "           {type: Goblin, id: plain, common: {at: {x: 0}}}]"));
    HasaEntity set = realm_goblin_new(desk->world, NULL);
    realm_ok(realm, hasa_set_field(desk->world, set, "living.hp", "10"));
    HasaSave save = realm_save(realm);
    assert_contains(save.text, "pinned: [living.hp]");
    edit_file(desk->schema.text, "turn: int", "turn: {type: int, default: 5}");
    edit_file(desk->schema.text, "  at: Corner\n", "  at: {type: Corner, default: [1, 2]}\n");
    tune(desk, HP(10), HP(20));
    HasaEntity plain = realm_entity(realm, "plain");
    assert_true(hp_of(desk, realm_entity(realm, "given")) == 10 && hp_of(desk, set) == 10 && hp_of(desk, plain) == 20);
    assert_true(realm_common(desk->world, plain)->at.x == 0 && realm_common(desk->world, plain)->at.y == 2);
    assert_int_equal(realm_globals(desk->world)->turn, 0);

    tune(desk, HP(20), HP(10));
    realm_ok(realm, hasa_load_memory(desk->world, "save", save.text, save.length));
    tune(desk, HP(10), HP(20));
    assert_true(hp_of(desk, realm_entity(realm, "given")) == 10 && hp_of(desk, plain) == 20);
    hasa_save_free(&save);
}

static void a_clone_is_pinned_as_its_original_and_a_new_part_is_not(void **state)
{
    Desk *desk = *state;
    HasaWorld *world = desk->world;
    realm_ok(&desk->realm,
             realm_try_scene(&desk->realm, "entities: [{type: Goblin, id: given, parts: {living: {set: {hp: 10}}}},\n"
                                           "           {type: Hero, id: morphed, parts: {living: {set: {hp: 30}}}}]"));
    HasaEntity clone = realm_entity(&desk->realm, "given"), morphed = realm_entity(&desk->realm, "morphed");
    for (int i = 0; i < 200; i++)
        clone = hasa_clone(world, clone);
    realm_morph(world, morphed, REALM_TYPE_GOBLIN);
    HasaSnapshot *before = hasa_snapshot_take(world);
    tune(desk, HP(10), HP(20));
    assert_true(hp_of(desk, clone) == 10 && hp_of(desk, morphed) == 20);
    realm_ok(&desk->realm, hasa_snapshot_restore(world, before));
    hasa_snapshot_free(before);
    clone = hasa_clone(world, morphed);
    tune(desk, HP(20), HP(20));
    assert_int_equal(hp_of(desk, clone), 20);
}

static void a_morph_that_ends_in_the_same_type_unpins(void **state)
{
    Desk *desk = *state;
    HasaWorld *world = desk->world;
    realm_ok(&desk->realm,
             realm_try_scene(&desk->realm, "entities: [{type: Goblin, id: same, parts: {living: {set: {hp: 10}}}},\n"
                                           "           {type: Goblin, id: back, parts: {living: {set: {hp: 10}}}},\n"
                                           "           {type: Goblin, id: still, parts: {living: {set: {hp: 10}}}}]"));
    HasaSave save;
    realm_ok(&desk->realm, hasa_save_memory(world, &save));
    realm_ok(&desk->realm, hasa_load_memory(world, "save", save.text, save.length));
    hasa_save_free(&save);
    HasaEntity same = realm_entity(&desk->realm, "same"), back = realm_entity(&desk->realm, "back");
    realm_ok(&desk->realm, realm_goblin_morph(world, same, NULL));
    realm_morph(world, back, REALM_TYPE_HERO);
    realm_morph(world, back, REALM_TYPE_GOBLIN);
    tune(desk, HP(10), HP(20));
    assert_true(hp_of(desk, same) == 20 && hp_of(desk, back) == 20);
    assert_int_equal(hp_of(desk, realm_entity(&desk->realm, "still")), 10);
}

static void plugging_the_same_component_again_unpins(void **state)
{
    static const char hero[] = "entities: [{type: Hero, id: hero, parts: {hand: {type: Gun, set: {weapon: rifle}}}}]";
    Desk *desk = *state;
    HasaWorld *world = desk->world;
    HasaEntity heroes[3];
    for (size_t i = 0; i < 3; i++) {
        realm_ok(&desk->realm, realm_try_scene(&desk->realm, hero));
        heroes[i] = realm_entity(&desk->realm, "hero");
    }
    realm_ok(&desk->realm, realm_gun_plug(world, heroes[0], REALM_PART_HAND, NULL));
    hasa_defer_begin(world);
    realm_ok(&desk->realm, realm_gun_plug(world, heroes[1], REALM_PART_HAND, NULL));
    hasa_defer_end(world);
    tune(desk, "Weapon, default: rifle", "Weapon, default: club");
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(realm_gun_get(world, heroes[i])->weapon, i < 2 ? REALM_WEAPON_CLUB : REALM_WEAPON_RIFLE);
}

static void what_a_restore_brings_back_catches_up_at_the_next_call(void **state)
{
    Desk *desk = *state;
    HasaWorld *world = desk->world;
    HasaEntity whole = goblin_with(desk, 10), hurt = goblin_with(desk, 3);
    HasaSnapshot *before = hasa_snapshot_take(world);
    uint64_t hash = hasa_world_hash(world);
    edit_file(desk->schema.text, HP(10), HP(3));
    assert_true(hasa_tune_if_edited(world, desk->schema.text));
    HasaSnapshot *during = hasa_snapshot_take(world);

    realm_ok(&desk->realm, hasa_snapshot_restore(world, before));
    assert_true(hasa_world_hash(world) == hash);
    HasaEntity later = realm_goblin_new(world, NULL), odd = goblin_with(desk, 10);
    assert_false(hasa_tune_if_edited(world, desk->schema.text));
    assert_true(hp_of(desk, whole) == 3 && hp_of(desk, later) == 3 && hp_of(desk, odd) == 10);
    tune(desk, HP(3), HP(10));
    assert_true(hp_of(desk, whole) == 10 && hp_of(desk, later) == 10 && hp_of(desk, hurt) == 3);

    realm_ok(&desk->realm, hasa_snapshot_restore(world, during));
    tune(desk, HP(10), HP(10));
    assert_true(hp_of(desk, whole) == 10 && hp_of(desk, hurt) == 3);
    hasa_snapshot_free(before);
    hasa_snapshot_free(during);
}

/* Two peers, each with the latest snapshot that went between them. */
typedef struct Peers {
    HasaWorld *host, *guest;
    HasaSnapshot *sent, *received;
} Peers;

/* Gives the size of the pack. The guest has yet to restore it. */
static size_t send_world(Peers *peers)
{
    unsigned char bytes[4096];
    HasaSnapshot *sent = hasa_snapshot_take(peers->host);
    size_t size = hasa_snapshot_pack(sent, peers->sent, bytes, sizeof bytes);
    assert_true(size > 0 && size <= sizeof bytes);
    HasaSnapshot *received = hasa_snapshot_unpack(peers->guest, peers->received, bytes, size);
    assert_non_null(received);
    hasa_snapshot_free(peers->sent);
    hasa_snapshot_free(peers->received);
    peers->sent = sent;
    peers->received = received;
    return size;
}

static void tune_both(Desk *desk, const Peers *peers, const char *from, const char *to)
{
    assert_int_equal(hasa_snapshot_restore(peers->guest, peers->received), HASA_OK);
    tune(desk, from, to);
    assert_int_equal(hasa_tune(peers->guest, desk->schema.text), HASA_OK);
    assert_true(hasa_world_hash(peers->guest) == hasa_world_hash(peers->host));
}

static void peers_stay_equal_through_tunings_since_packs_carry_pins(void **state)
{
    static const char scene[] = "globals: {turn: 0}\n"
                                "entities: [{type: Goblin, id: given, parts: {living: {set: {hp: 10}}}},\n"
                                "           {type: Goblin, id: morphed, parts: {living: {set: {hp: 10}}}},\n"
                                "           {type: Goblin, id: plain, common: {at: {y: 0}}}]";
    Desk *desk = *state;
    Realm guest;
    realm_open(&guest);
    Peers peers = {.host = desk->world, .guest = guest.world};
    realm_ok(&desk->realm, realm_try_scene(&desk->realm, scene));
    HasaEntity given = realm_entity(&desk->realm, "given"), morphed = realm_entity(&desk->realm, "morphed");
    HasaEntity plain = realm_entity(&desk->realm, "plain"), set = realm_goblin_new(desk->world, NULL);
    send_world(&peers);
    assert_true(send_world(&peers) < 32);
    realm_ok(&desk->realm, realm_goblin_morph(desk->world, morphed, NULL));
    realm_ok(&desk->realm, hasa_set_field(desk->world, set, "living.hp", "10"));
    send_world(&peers);
    edit_file(desk->schema.text, "turn: int", "turn: {type: int, default: 5}");
    edit_file(desk->schema.text, "  at: Corner\n", "  at: {type: Corner, default: [1, 2]}\n");
    tune_both(desk, &peers, HP(10), HP(20));
    assert_true(realm_living_get(guest.world, given)->hp == 10 && realm_living_get(guest.world, set)->hp == 10);
    assert_true(realm_living_get(guest.world, morphed)->hp == 20 && realm_globals(guest.world)->turn == 0);
    assert_true(realm_common(guest.world, plain)->at.x == 1 && realm_common(guest.world, plain)->at.y == 0);

    hasa_destroy(desk->world, given);
    HasaEntity heir = realm_goblin_new(desk->world, NULL);
    send_world(&peers);
    tune_both(desk, &peers, HP(20), HP(30));
    assert_true(realm_living_get(guest.world, heir)->hp == 30 && realm_living_get(guest.world, set)->hp == 10);

    /* What was unpacked before that edit catches up, as any snapshot does. */
    tune_both(desk, &peers, HP(30), HP(30));
    hasa_snapshot_free(peers.sent);
    hasa_snapshot_free(peers.received);
    realm_close(&guest);
}

static void containers_one_ofs_and_declared_children_follow(void **state)
{
    Desk *desk = *state;
    HasaWorld *world = desk->world;
    HasaEntity hero = realm_hero_new(world, NULL), camp = realm_camp_new(world, NULL);
    RealmBag *bag = realm_bag_get(world, hero), *named = realm_bag_get(world, realm_hero_new(world, NULL));
    hasa_text_set(world, &named->label, "Mine");
    edit_file(desk->schema.text, "default: Satchel", "default: Rucksack");
    edit_file(desk->schema.text, "{club: 1}", "{club: 2, rifle: 30}");
    edit_file(desk->schema.text, "charm: Effect", "charm: {type: Effect, default: {chain: club}}");
    edit_file(desk->schema.text, "default: Welcome", "default: Hello");
    edit_file(desk->schema.text, "local: true, default: 4", "local: true, default: 6");
    tune(desk, "hp: 25", "hp: 26");
    assert_string_equal(bag->label.chars, "Rucksack");
    assert_string_equal(named->label.chars, "Mine");
    assert_string_equal(realm_globals(world)->log.chars, "Hello");
    assert_true(bag->prices.count == 2 && bag->charm.kind == REALM_EFFECT_CHAIN);
    assert_int_equal(realm_weapon_int_map_put(world, &bag->prices, REALM_WEAPON_SNIPER, 1), HASA_OK);
    assert_int_equal(named->prices.count, 2);
    assert_int_equal(hp_of(desk, hasa_child(world, camp, REALM_CHILD_CHIEF)), 26);
    assert_int_equal(hp_of(desk, hasa_child(world, realm_camp_new(world, NULL), REALM_CHILD_CHIEF)), 26);
    assert_true(realm_living_get(world, hero)->flash == 4 &&
                realm_living_get(world, realm_hero_new(world, NULL))->flash == 6);
    assert_string_equal(realm_bag_get(world, realm_hero_new(world, NULL))->label.chars, "Rucksack");
}

static void props_and_entries_change_in_place_under_their_mods(void **state)
{
    Desk *desk = *state;
    HasaWorld *world = desk->world;
    const RealmWeapon *sniper = realm_weapon(world, REALM_WEAPON_SNIPER);
    const RealmLivingProps *props = realm_living_props_at(world, realm_goblin_new(world, NULL), REALM_PART_LIVING);
    realm_ok(&desk->realm, hasa_mod_load(world, REALM_FOLDER "frost.yaml"));
    HasaEntity frost = realm_new(world, hasa_type_find(world, "FrostGoblin"), NULL);
    const RealmWeapon *icicle = realm_weapon(world, realm_weapon_find(world, "icicle"));
    assert_false(hasa_tune_if_edited(world, desk->schema.text));

    edit_file(desk->schema.text, "{most: {type: int, default: 10}}", "{most: {type: int, default: 11}}");
    edit_file(desk->schema.text, "motto: string", "motto: {type: string, default: Grr}");
    tune(desk, "versus: {wood: 50}", "versus: {wood: 60}");
    assert_true(props->most == 11 && sniper->versus.items[0].value == 60);
    assert_true(icicle->versus.count == 2 && icicle->versus.items[0].value == 60 && icicle->range == 7);
    assert_true(hp_of(desk, frost) == 12 && realm_living_props_at(world, frost, REALM_PART_LIVING)->most == 15);
    assert_string_equal(realm_mind_get(world, frost)->motto, "Grr");

    edit_file(desk->schema.text, "range: 9", "range: 6");
    edit_file(desk->schema.text, "max: 20", "max: 6");
    assert_int_equal(hasa_tune(world, desk->schema.text), HASA_BAD_FILE);
    assert_contains(desk->realm.message, "frost.yaml:");
    assert_true(sniper->range == 9);
    edit_file(desk->schema.text, "      club:", "      axe: {}\n      club:");
    assert_int_equal(hasa_tune(world, desk->schema.text), HASA_BAD_FILE);
    assert_contains(desk->realm.message, "entry 'axe' of Weapon is new, which needs a compile");
}

static void a_half_written_file_changes_nothing(void **state)
{
    static const char ending[] = "    common:\n      gold: 125\n      at: [1, 2]\n";
    Desk *desk = *state;
    edit_file(desk->schema.text, "  Rock: {}\n",
              "  Rock:\n    doc: Heavy.\n    common:\n      gold: 125\n      at: [1, 2]\n");
    assert_true(hasa_tune_if_edited(desk->world, desk->schema.text));
    const RealmCommon *rock = realm_common(desk->world, realm_rock_new(desk->world, NULL));
    size_t length = 0;
    char *text = test_read_file(desk->schema.text, &length);
    for (size_t cut = length - sizeof ending; cut < length; cut++) {
        char kept = text[cut];
        text[cut] = '\0';
        test_write_file(desk->schema.text, text);
        text[cut] = kept;
        assert_false(hasa_tune_if_edited(desk->world, desk->schema.text));
    }
    assert_true(rock->gold == 125 && desk->realm.error_count == 0);
    strstr(text, "gold: 125")[6] = '2';
    test_write_file(desk->schema.text, text);
    assert_true(hasa_tune_if_edited(desk->world, desk->schema.text) && rock->gold == 225);
    free(text);
}

static const char long_rock[] = "  Rock:\n    common:\n      gold: 125\n      at:\n      - 1\n      - 25\n";

static HasaResult tune_with_start(Desk *desk, char *text, size_t length)
{
    char kept = text[length];
    text[length] = '\0';
    test_write_file(desk->schema.text, text);
    text[length] = kept;
    return hasa_tune(desk->world, desk->schema.text);
}

/* It is cut after each line, and after each byte of its last definition. The same save adds lines further up. */
static void hasa_tune_refuses_the_start_of_a_file(void **state)
{
    Desk *desk = *state;
    tune(desk, "  Rock: {}\n", long_rock);
    uint64_t fingerprint = hasa_world_fingerprint(desk->world);
    char *text = replaced(test_read_file(desk->schema.text, NULL), "\ndata:\n", "\n\n\n\n\n\n\n\n\ndata:\n");
    size_t length = strlen(text), valid = 0;
    for (size_t cut = 0; cut < length; cut++) {
        if (cut > 0 && text[cut - 1] != '\n' && cut < length - sizeof long_rock)
            continue;
        assert_int_equal(tune_with_start(desk, text, cut), HASA_BAD_FILE);
        valid += strstr(desk->realm.message, "realm.yaml' looks half written") != NULL;
    }
    assert_true(valid > 10 && hasa_world_fingerprint(desk->world) == fingerprint);
    realm_ok(&desk->realm, tune_with_start(desk, text, length));
    free(text);
}

static void an_edit_of_the_last_line_or_its_undoing_is_no_cut(void **state)
{
    Desk *desk = *state;
    const RealmCommon *rock = realm_common(desk->world, realm_rock_new(desk->world, NULL));
    tune(desk, "  Rock: {}\n", "  Rock: {}\n# The end.\n");
    tune(desk, "  Rock: {}\n# The end.\n", "  Rock: {}\n");
    tune(desk, "  Rock: {}\n", long_rock);
    tune(desk, "- 25\n", "- 2\n");
    assert_true(rock->gold == 125 && rock->at.y == 2);
    tune(desk, "- 2\n", "- 25\n");
    tune(desk, long_rock, "  Rock: {}\n");
    assert_true(rock->gold == 0 && rock->at.y == 0);
}

/* A cut within lines that the same save adds cannot be told from an edit. */
static void the_whole_file_undoes_a_cut_that_was_applied(void **state)
{
    Desk *desk = *state;
    HasaWorld *world = desk->world;
    char *plain = test_read_file(desk->schema.text, NULL);
    char *text = replaced(test_read_file(desk->schema.text, NULL), "  Rock: {}\n", long_rock);
    size_t length = strlen(text), applied = 0;
    realm_rock_new(world, NULL);
    realm_common(world, realm_rock_new(world, NULL))->gold = 125;
    realm_camp_new(world, NULL);
    uint64_t before = hasa_world_hash(world);
    realm_ok(&desk->realm, tune_with_start(desk, plain, strlen(plain)));
    realm_ok(&desk->realm, tune_with_start(desk, text, length));
    uint64_t hash = hasa_world_hash(world), fingerprint = hasa_world_fingerprint(world);
    for (size_t cut = length - strlen(long_rock); cut < length; cut++) {
        realm_ok(&desk->realm, tune_with_start(desk, plain, strlen(plain)));
        assert_true(hasa_world_hash(world) == before);
        applied += tune_with_start(desk, text, cut) == HASA_OK;
        realm_ok(&desk->realm, tune_with_start(desk, text, length));
        assert_true(hasa_world_hash(world) == hash && hasa_world_fingerprint(world) == fingerprint);
    }
    assert_true(applied >= 3);
    free(plain);
    free(text);
}

static void a_file_that_is_added_to_an_imported_folder_is_seen(void **state)
{
    Desk *desk = *state;
    test_run_ok("mkdir '%s/more'", desk->folder.text);
    test_write_file(test_path(desk->folder.text, "more/a.yaml").text, "doc: Nothing.\n");
    edit_file(desk->schema.text, "types:\n", "import: more/\ntypes:\n");
    assert_false(hasa_tune_if_edited(desk->world, desk->schema.text));
    assert_int_equal(desk->realm.error_count, 0);
    test_write_file(test_path(desk->folder.text, "more/b.yaml").text, "entities: {Bat: {}}\n");
    assert_false(hasa_tune_if_edited(desk->world, desk->schema.text));
    assert_contains(desk->realm.message, "'Bat' is new");
}

#define desk_test(test) cmocka_unit_test_setup_teardown(test, open_desk, close_desk)

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(undoing_an_edit_undoes_its_effect),
        desk_test(what_a_scene_gave_does_not_follow),
        desk_test(a_clone_is_pinned_as_its_original_and_a_new_part_is_not),
        desk_test(a_morph_that_ends_in_the_same_type_unpins),
        desk_test(plugging_the_same_component_again_unpins),
        desk_test(what_a_restore_brings_back_catches_up_at_the_next_call),
        desk_test(peers_stay_equal_through_tunings_since_packs_carry_pins),
        desk_test(containers_one_ofs_and_declared_children_follow),
        desk_test(props_and_entries_change_in_place_under_their_mods),
        desk_test(a_half_written_file_changes_nothing),
        desk_test(hasa_tune_refuses_the_start_of_a_file),
        desk_test(an_edit_of_the_last_line_or_its_undoing_is_no_cut),
        desk_test(the_whole_file_undoes_a_cut_that_was_applied),
        desk_test(a_file_that_is_added_to_an_imported_folder_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
