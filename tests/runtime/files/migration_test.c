/* Saves of version 2, and a version 1 save of a world that was played at random: as they are, and after the schema has
 * changed. */
#include "lab.h"
#include "realm.h"
#include "realm_later.gen.h"
#include "support/command.h"
#include "support/files.h"

#include <stdio.h>

/* Takes out the lines that give rows, which each version numbers in its own way. */
static char *without_rows(char *text)
{
    for (char *line = text; (line = strstr(line, "    row: ")) != NULL;)
        memmove(line, strchr(line, '\n') + 1, strlen(strchr(line, '\n')));
    return text;
}

/* Takes off the marks that version 1 lacks. */
static void unmark(char *text)
{
    static const char mark[] = "{$unchecked: ";
    for (char *at = text; (at = strstr(at, mark));) {
        char *end = strchr(at, '}');
        memmove(end, end + 1, strlen(end));
        memmove(at, at + strlen(mark), strlen(at + strlen(mark)) + 1);
    }
}

static void a_busy_version_1_save_keeps_every_handle_and_value(void **state)
{
    static const char path[] = "tests/runtime/files/v1_lab/busy.save.yaml";
    Lab *lab = *state;
    assert_int_equal(hasa_load(lab->world, path), HASA_OK);
    HasaSave save = lab_save(lab);
    char *old = without_rows(test_read_file(path, NULL));
    unmark(without_rows(save.text));
    *strstr(old, "\nstorage:") = '\0';
    size_t count = 0;
    for (char *entity = strstr(old, "  - type"); entity; count++) {
        char *end = strstr(entity, "\n  - type");
        if (end)
            *end = '\0';
        assert_contains(save.text, entity);
        entity = end ? end + 1 : NULL;
    }
    assert_true(count > 50 && count == hasa_count(lab->world, 0));
    assert_string_equal(lab_globals(lab->world)->title, "caf\xC3\xA9");
    free(old);
    hasa_save_free(&save);
}

static void version_2_opens_for_good(void **state)
{
    Realm *realm = *state;
    HasaWorld *world = realm->world;
    realm_ok(realm, hasa_load(world, REALM_FOLDER "realm.save.yaml"));
    HasaEntity hero = realm_entity(realm, "hero"), a = realm_entity(realm, "a"), b = realm_entity(realm, "b");
    HasaScene room = hasa_scene_named(world, "cellar");
    assert_true(hasa_count(world, 0) == 9 && hasa_alive(world, hasa_scene_find(world, room, "cook")));
    assert_string_equal(realm_bag_get(world, hero)->label.chars, "Ada's");
    assert_true(realm_mind_get(world, a)->path.items[1].x == 0.1F && realm_mind_get(world, b)->path.count == 9);
    assert_true(realm_mind_get(world, a)->ally.bits == 10 &&
                realm_rock_new(world, NULL).bits == (UINT64_C(1) << 28 | 10));
    HasaSourceIter it = hasa_source_iter(world, hero, REALM_RELATION_HUNTS);
    assert_true(hasa_source_next(&it) && hasa_same(it.entity, b) && hasa_source_next(&it) && hasa_same(it.entity, a));

    room = hasa_scene_open(world, REALM_FOLDER "cellar.save.yaml");
    assert_int_equal(
        *realm_entity_int_map_find(&realm_mind_get(world, hasa_scene_find(world, room, "guard"))->threat, hero), 8);
    realm_ok(realm, hasa_mod_load(world, REALM_FOLDER "frost.yaml"));
    realm_ok(realm, hasa_load(world, REALM_FOLDER "frost.save.yaml"));
    assert_int_equal(realm_gun_get(world, realm_entity(realm, "frost"))->weapon, realm_weapon_find(world, "icicle"));
}

/* The later schema */

static char reasons[256]; /* a letter for each hook's part, in capitals unless its reason is play */

static bool purses_make_torches;

static void note(const SagaSelf *self, const char *letters)
{
    size_t length = strlen(reasons);
    snprintf(reasons + length, sizeof reasons - length, "%c",
             letters[hasa_hook_reason(self->world) != HASA_REASON_PLAY]);
}

void saga_living_on_activate(SagaLiving *living, const SagaSelf *self)
{
    (void)living;
    note(self, "lL");
}

bool saga_purse_on_create(SagaPurse *purse, const SagaSelf *self)
{
    (void)purse;
    note(self, "cC");
    if (purses_make_torches && hasa_type(self->world, self->entity) == SAGA_TYPE_HERO)
        saga_torch_new(self->world, NULL);
    return true;
}

void saga_purse_on_activate(SagaPurse *purse, const SagaSelf *self)
{
    (void)purse;
    note(self, "pP");
    assert_int_equal(hasa_set_asleep(self->world, self->entity, true), HASA_OK);
}

static int load_later(void **state)
{
    reasons[0] = '\0';
    *state = saga_world_new(NULL);
    return hasa_load(*state, REALM_FOLDER "realm.save.yaml") != HASA_OK;
}

static int free_world(void **state)
{
    return hasa_world_free(*state) != HASA_OK;
}

static void values_follow_their_fields_into_other_parts_and_kinds(void **state)
{
    HasaWorld *world = *state;
    HasaEntity hero = hasa_scene_entity(world, "hero"), b = hasa_scene_entity(world, "b");
    const SagaGlobals *globals = saga_globals(world);
    assert_true(saga_common(world, hero)->health == 30 && saga_purse_get(world, hero)->coins == 250);
    assert_true(globals->turn == 77 && globals->tiles.count == 2 && globals->tiles.items[1] == 2);
    assert_string_equal(globals->log, "Night falls");
    assert_true(saga_bag_get(world, hero)->charm.kind == SAGA_EFFECT_PLACE &&
                saga_bag_get(world, hero)->charm.as.place.y == 2);
    assert_true(hasa_type(world, b) == SAGA_TYPE_ORC && saga_mind_get(world, b)->path.items[0].y == 2);
    assert_true(saga_bow_get(world, b)->weapon == SAGA_WEAPON_RIFLE && saga_bow_get(world, b)->draw == 2);
    assert_true(hasa_same(hasa_target(world, b, SAGA_RELATION_STALKS), hero));
    assert_true(hero.bits == 1 && b.bits == 2);
}

static void a_pin_follows_its_value_into_another_part(void **state)
{
    static const char old[] =
        "save: 2\nentities:\n"
        "- {type: Hero, common: {gold: 0}, parts: {living: {set: {hp: 0}}}, pinned: [living.hp]}\n"
        "- {type: Torch, common: {gold: 0}, pinned: [common.gold]}\nchecksum: none\n";
    HasaWorld *world = *state;
    HasaSave save;
    assert_int_equal(hasa_load_memory(world, "old", old, sizeof old - 1), HASA_OK);
    assert_int_equal(hasa_save_memory(world, &save), HASA_OK);
    assert_contains(save.text, "pinned: [common.health]");
    assert_contains(save.text, "pinned: [purse.coins]");
    hasa_save_free(&save);
}

static void an_item_that_holds_a_retired_name_is_dropped(void **state)
{
    HasaWorld *world = *state;
    const SagaGlobals *globals = saga_globals(world);
    HasaEntity hero = hasa_scene_entity(world, "hero");
    const SagaBag *bag = saga_bag_get(world, hero);
    assert_true(globals->floors.count == 1 && globals->floors.items[0] == SAGA_ARMOUR_OAK);
    assert_true(globals->visits.count == 1 && globals->visits.items[0].key == SAGA_TYPE_HERO);
    assert_true(bag->stacks.count == 1 && bag->stacks.items[0].item == SAGA_WEAPON_LONGBOW);
    assert_true(bag->prices.count == 1 && bag->prices.items[0].value == 90);
    assert_int_equal(saga_bow_get(world, hero)->weapon, SAGA_WEAPON_LONGBOW); /* a lone one takes its default */
}

static void what_the_schema_has_gained_starts_as_in_play(void **state)
{
    HasaWorld *world = *state;
    HasaEntity camp = hasa_scene_entity(world, "camp"), family[4];
    assert_int_equal(hasa_parents_first(world, camp, family, 4), 4);
    assert_true(hasa_same(family[1], hasa_child(world, camp, SAGA_CHILD_FLAG)));
    assert_true(hasa_same(family[2], hasa_scene_entity(world, "chief")));
    assert_true(hasa_same(family[3], hasa_child(world, camp, SAGA_CHILD_FIRE)) &&
                hasa_type(world, family[3]) == SAGA_TYPE_TORCH);
    assert_string_equal(reasons, "cccLpLLLLpLp");
    assert_true(hasa_is_asleep(world, family[1]) && !hasa_is_asleep(world, family[2]));
}

static void what_a_gained_part_makes_joins_the_room_of_its_entity(void **state)
{
    static const char save[] = "save: 2\n"
                               "scenes: {opened: 1, open: [{number: 1, name: cellar}]}\n"
                               "entities: [{type: Hero, scene: 1}, {type: Hero}]\n"
                               "checksum: none\n";
    HasaWorld *world = *state;
    purses_make_torches = true;
    HasaResult result = hasa_load_memory(world, "save", save, sizeof save - 1);
    purses_make_torches = false;
    assert_true(result == HASA_OK && hasa_count(world, SAGA_TYPE_TORCH) == 2);
    assert_int_equal(hasa_scene_of(world, saga_torch_new(world, NULL)).number, 0);
    hasa_scene_close(world, hasa_scene_named(world, "cellar"));
    assert_int_equal(hasa_count(world, SAGA_TYPE_TORCH), 2);
}

static void a_child_of_a_dropped_entity_stays_in_its_room(void **state)
{
    HasaWorld *world = *state;
    for (size_t from_save = 0; from_save < 2; from_save++) {
        HasaScene room =
            from_save ? hasa_scene_open(world, REALM_FOLDER "cellar.save.yaml") : hasa_scene_named(world, "cellar");
        HasaEntity cook = hasa_scene_find(world, room, "cook");
        assert_true(hasa_is_null(hasa_scene_find(world, room, "exit")) && hasa_is_null(hasa_parent(world, cook)));
        assert_true(saga_common(world, cook)->health == 2 && hasa_scene_close(world, room) == HASA_OK);
        assert_false(hasa_alive(world, cook));
    }
}

static void scenes_follow_old_names_but_not_retired_ones(void **state)
{
    static const char old[] = "globals: {floors: [wood]}\n"
                              "entities:\n"
                              "  - type: Goblin\n"
                              "    id: old\n"
                              "    relations: {Hunts: {outside: hero}}\n"
                              "    parts: {living: {set: {hp: 6}}, gun: {set: {weapon: sniper}}}\n";
    HasaWorld *world = *state;
    assert_int_equal(hasa_scene_spawn_memory(world, "old", old, sizeof old - 1), HASA_OK);
    HasaEntity orc = hasa_scene_entity(world, "old");
    assert_true(hasa_type(world, orc) == SAGA_TYPE_ORC && saga_common(world, orc)->health == 6);
    assert_true(saga_bow_get(world, orc)->weapon == SAGA_WEAPON_LONGBOW &&
                saga_globals(world)->floors.items[0] == SAGA_ARMOUR_OAK);
    assert_true(hasa_alive(world, hasa_target(world, orc, SAGA_RELATION_STALKS)));

    TestPath folder = test_folder_new(), scene = test_path(folder.text, "scene.yaml");
    test_write_file(scene.text,
                    "{globals: {floors: [steel]}, entities: [{type: Rock}, {type: Orc, parts: {chase: {}}}]}");
    TestRun run =
        test_run("'%s' check tests/runtime/files/realm_later.yaml --scene '%s'", test_built("hasa").text, scene.text);
    assert_contains(run.err, "is 'steel', which Armour does not have");
    assert_contains(run.err, "is 'Rock', which is no entity type");
    assert_contains(run.err, "Orc has no part 'chase'; it is retired");
    test_run_free(&run);
    test_folder_remove(folder.text);
}

static void the_commands_agree_that_these_saves_open(void **state)
{
    (void)state;
    TestPath hasa = test_built("hasa");
    test_run_ok("'%s' diff " REALM_FOLDER "realm.yaml tests/runtime/files/realm_later.yaml", hasa.text);
    test_run_ok("'%s' check tests/runtime/files/realm_later.yaml --scene " REALM_FOLDER
                "realm.save.yaml --scene " REALM_FOLDER "cellar.save.yaml",
                hasa.text);
}

#define in_later(test) cmocka_unit_test_setup_teardown(test, load_later, free_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(a_busy_version_1_save_keeps_every_handle_and_value),
        realm_test(version_2_opens_for_good),
        in_later(values_follow_their_fields_into_other_parts_and_kinds),
        in_later(a_pin_follows_its_value_into_another_part),
        in_later(an_item_that_holds_a_retired_name_is_dropped),
        in_later(what_the_schema_has_gained_starts_as_in_play),
        in_later(what_a_gained_part_makes_joins_the_room_of_its_entity),
        in_later(a_child_of_a_dropped_entity_stays_in_its_room),
        in_later(scenes_follow_old_names_but_not_retired_ones),
        cmocka_unit_test(the_commands_agree_that_these_saves_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
