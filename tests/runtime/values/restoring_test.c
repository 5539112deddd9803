/* What a restore does with containers, strings, lists and local fields, and which entities stay through it. */
#include "fixture.h"
#include "hasa_yaml.h"

#include <limits.h>

static void spawn(Camp *camp, const char *scene)
{
    assert_ok(hasa_scene_spawn_memory(camp->world, "scene", scene, strlen(scene)));
}

static void every_kind_comes_back_in_any_world(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Camp camp, other;
        camp_open(&camp);
        camp_open(&other);
        camp_play(&camp, seed, (size_t)seed * 50);
        HasaSnapshot *snapshot = camp_take(&camp);
        uint64_t future = camp_play(&camp, 99, 150);
        camp_restore(&camp, snapshot);
        camp_play(&camp, seed + 100, 20);
        camp_restore(&camp, snapshot);
        assert_int_equal(camp_play(&camp, 99, 150), future);
        camp_close(&camp);
        camp_play(&other, seed + 200, 100);
        camp_restore(&other, snapshot);
        hasa_snapshot_free(snapshot);
        assert_int_equal(camp.live_bytes, 0);
        assert_int_equal(camp_play(&other, 99, 150), future);
        close_and_check(&other);
    }
}

/* Each request for memory is refused in turn. A call may do without some, and then it must succeed in full. */
static void take_and_restore_without_memory_change_nothing(void **state)
{
    Camp *camp = *state;
    uint64_t empty = camp_survey(camp), busy = (camp_play(camp, 5, 150), camp_survey(camp));
    size_t failures = 0;
    bool was_refused = true;
    for (size_t request = 1; was_refused; request++) {
        Camp other;
        camp_open(&other);
        HasaSnapshot *before = camp_take(&other), *full = camp_take(camp);
        other.fail_at = other.requests + request;
        HasaResult result = hasa_snapshot_restore(other.world, full);
        was_refused = other.requests >= other.fail_at;
        other.fail_at = 0;
        assert_int_equal(camp_survey(&other), result == HASA_OK ? busy : empty);
        failures += result == HASA_NO_MEMORY;

        camp_restore(&other, full);
        camp_globals(other.world)->motto = "the program's";
        uint64_t changed = camp_survey(&other);
        other.fail_at = other.requests + request;
        result = hasa_snapshot_retake(other.world, before);
        was_refused |= other.requests >= other.fail_at;
        other.fail_at = 0;
        camp_restore(&other, before);
        assert_int_equal(camp_survey(&other), result == HASA_OK ? changed : empty);
        failures += result == HASA_NO_MEMORY;
        hasa_snapshot_free(before);
        hasa_snapshot_free(full);
        close_and_check(&other);
    }
    assert_true(failures > 50);
}

/* Strings and lists */

static void programs_memory_is_copied_and_stored_once(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    CampNotes *notes[3];
    char names[2][8] = {"Ada", "Ada"};
    CampStop twigs[2] = {{.name = names[0]}, {.name = names[1]}};
    CampStop stops[2] = {{.branches = {&twigs[0], 1}}, {.branches = {&twigs[1], 1}}};
    for (size_t i = 0; i < 3; i++)
        notes[i] = camp_notes_get(world, camp_hero_new(world, NULL));
    for (size_t i = 0; i < 2; i++) {
        notes[i]->name = names[i];
        notes[i]->route = (CampStopList){&stops[i], 1};
    }
    const char *compiled = notes[2]->name;
    uint64_t hash = hasa_world_hash(world);
    HasaSnapshot *snapshot = camp_take(camp);
    assert_ptr_equal(notes[0]->name, names[0]);
    memset(names, 'x', sizeof names);
    memset(twigs, 0xff, sizeof twigs);
    camp_restore(camp, snapshot);
    hasa_snapshot_free(snapshot);
    assert_ok(hasa_compact(world));
    assert_int_equal(hasa_world_hash(world), hash);
    assert_string_equal(notes[0]->name, "Ada");
    assert_ptr_equal(notes[0]->route.items, notes[1]->route.items);
    assert_ptr_equal(notes[1]->route.items[0].branches.items[0].name, notes[0]->name);
    assert_ptr_equal(notes[2]->name, compiled);
}

/* Walked once for each use, it would have 2^100 items. */
static void shared_list_is_walked_once(void **state)
{
    Camp *camp = *state, other;
    CampStop levels[101][2] = {{{.name = "leaf"}, {.name = "leaf"}}};
    for (size_t i = 1; i <= 100; i++)
        levels[i][0] = levels[i][1] = (CampStop){.branches = {levels[i - 1], 2}};
    camp_notes_get(camp->world, camp_hero_new(camp->world, NULL))->route = (CampStopList){levels[100], 2};
    uint64_t hash = hasa_world_hash(camp->world);
    HasaSnapshot *snapshot = camp_take(camp);
    assert_ok(hasa_snapshot_retake(camp->world, snapshot));
    assert_ok(hasa_compact(camp->world));
    static unsigned char bytes[60000];
    size_t size = hasa_snapshot_pack(snapshot, NULL, bytes, sizeof bytes);
    assert_true(size <= sizeof bytes);
    camp_open(&other);
    HasaSnapshot *unpacked = hasa_snapshot_unpack(other.world, NULL, bytes, size);
    assert_non_null(unpacked);
    assert_int_equal(hasa_snapshot_diff(snapshot, unpacked, NULL, NULL), 0);
    camp_restore(&other, unpacked);
    camp_restore(&other, snapshot);
    assert_int_equal(hasa_world_hash(other.world), hash);
    hasa_snapshot_free(unpacked);
    close_and_check(&other);

    levels[0][1].branches = (CampStopList){levels[50], 2};
    assert_refused(camp, hasa_snapshot_retake(camp->world, snapshot), HASA_LIMIT,
                   "field 'route' of Notes, in Hero 0x1, is nested too deep for a snapshot; does a list hold itself?");
    hasa_snapshot_free(snapshot);
}

/* Walked once for each use, it would have 200 GB. */
static void shared_string_is_walked_once(void **state)
{
    Camp *camp = *state;
    static char speech[4000000];
    static CampStop stops[50000];
    memset(speech, 'a', sizeof speech - 1);
    for (size_t i = 0; i < 50000; i++)
        stops[i].name = speech;
    camp_notes_get(camp->world, camp_hero_new(camp->world, NULL))->route = (CampStopList){stops, 50000};
    uint64_t hash = hasa_world_hash(camp->world);
    HasaSnapshot *snapshot = camp_take(camp);
    assert_true(hasa_snapshot_pack(snapshot, NULL, NULL, 0) < sizeof speech + 10000);
    camp_restore(camp, snapshot);
    assert_int_equal(hasa_world_hash(camp->world), hash);
    hasa_snapshot_free(snapshot);
}

static void copies_are_never_kept_without_bound(void **state)
{
    Camp *camp = *state, source;
    static uint8_t tiles[4096];
    camp_open(&source);
    HasaSnapshot *own = camp_take(camp), *foreign = camp_take(&source);
    for (size_t way = 0; way < 4; way++) {
        for (size_t round = 0; round < 150; round++) {
            tiles[way * 150 + round] = 1;
            camp_globals(way == 2 ? source.world : camp->world)->tiles = (CampUint8List){tiles, sizeof tiles};
            HasaSave save = {0};
            if (way == 3)
                assert_true(hasa_save_memory(camp->world, &save) == HASA_OK &&
                            hasa_load_memory(camp->world, "quick", save.text, save.length) == HASA_OK);
            else
                assert_ok(way == 2 ? hasa_snapshot_retake(source.world, foreign)
                                   : hasa_snapshot_retake(camp->world, own));
            if (way == 1 || way == 2)
                camp_restore(camp, way == 1 ? own : foreign);
            hasa_save_free(&save);
            assert_true(memcmp(camp_globals(camp->world)->tiles.items, tiles, sizeof tiles) == 0);
        }
        assert_true(camp->live_bytes < (way == 3 ? 60 : 20) * sizeof tiles && source.live_bytes < 20 * sizeof tiles);
    }
    hasa_snapshot_free(own);
    hasa_snapshot_free(foreign);
    close_and_check(&source);
}

static void copy_lasts_while_anything_reaches_it(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    const char *names[6];
    for (size_t i = 0; i < 6; i++) {
        char scene[200];
        snprintf(scene, sizeof scene, "entities: [{type: Crate, id: c, parts: {notes: {set: {name: name %d}}}}]",
                 (int)i);
        spawn(camp, scene);
        names[i] = camp_notes_get(world, hasa_scene_entity(world, "c"))->name;
    }
    camp_globals(world)->motto = names[5];
    HasaSnapshot *snapshot = camp_take(camp);
    HasaEntity hero = camp_hero_new(world, NULL);
    for (CampCrateIter it = camp_crate_iter(world); camp_crate_next(&it);)
        hasa_destroy(world, it.entity);
    assert_ok(hasa_snapshot_retake(world, snapshot));
    camp_globals(world)->motto = NULL;

    CampNotes *notes = camp_notes_get(world, hero);
    notes->last_said = names[0];
    notes->name = names[1] + 2;
    notes->route = (CampStopList){&(CampStop){.name = names[2]}, 1};
    assert_ok(camp_effect_buffer_push(world, &camp_bag_get(world, hero)->effects,
                                      (CampEffect){CAMP_EFFECT_SAY, {.say = names[3]}}));
    CampBag waiting = camp_bag_defaults(world);
    waiting.stacks = (CampStackBuffer){.items = &(CampStack){.note = names[4]}, .count = 1};
    hasa_defer_begin(world);
    assert_ok(camp_bag_plug(world, hero, CAMP_PART_SPARE, &waiting));
    size_t before = 0;
    for (int round = 0; round < 200; round++) {
        char scene[2100];
        snprintf(scene, sizeof scene, "globals: {motto: a%02000d}", round);
        spawn(camp, scene);
        before = round ? before : camp->live_bytes;
    }
    assert_true(camp->live_bytes < before + 30000);
    assert_ok(hasa_defer_end(world));
    assert_ok(hasa_compact(world));
    for (size_t i = 0; i < 6; i++)
        assert_true(strncmp(names[i], "name ", 5) == 0 && names[i][5] == (char)('0' + i));
    hasa_snapshot_free(snapshot);
}

/* Entities that stay */

static void entity_with_a_restore_hook_stays(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity steady = camp_crate_new(world, NULL), dozing = camp_crate_new(world, NULL);
    HasaEntity waking = camp_crate_new(world, NULL), broken = camp_crate_new(world, NULL);
    hasa_set_state(world, waking, CAMP_STATE_ASLEEP);
    uint64_t hash = hasa_world_hash(world);
    HasaSnapshot *snapshot = camp_take(camp);
    camp_restore(camp, snapshot);
    assert_string_equal(camp->trace, "rrrr");

    hasa_set_state(world, dozing, CAMP_STATE_ASLEEP);
    hasa_set_state(world, waking, CAMP_STATE_AWAKE);
    hasa_destroy(world, broken);
    camp_crate_new(world, NULL);
    camp_body_get(world, steady)->speed = 5;
    camp_restore(camp, snapshot);
    assert_string_equal(camp->trace, "ederrrcaa");
    assert_int_equal(hasa_world_hash(world), hash);
    hasa_snapshot_free(snapshot);
}

static void entity_leaves_if_any_condition_for_staying_fails(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity first = camp_crate_new(world, NULL), crate = camp_crate_new(world, NULL);
    HasaEntity pebble = camp_pebble_new(world, NULL);
    hasa_destroy(world, first);
    HasaSnapshot *snapshot = camp_take(camp);
    for (int change = 0; change < 4; change++) {
        if (change == 0)
            hasa_set_parent(world, crate, pebble);
        else if (change == 1)
            hasa_compact(world);
        else if (change == 2)
            camp_body_get(world, crate)->sound = (char[]){"the program's"};
        else
            camp_notes_get(world, crate)->name = "the program's, in a component without hooks";
        camp_restore(camp, snapshot);
        assert_string_equal(camp->trace, change < 3 ? "edca" : "r");
    }
    hasa_set_parent(world, crate, pebble);
    hasa_set_parent(world, pebble, camp_lantern_new(world, NULL));
    assert_ok(hasa_snapshot_retake(world, snapshot));
    camp_restore(camp, snapshot);
    assert_string_equal(camp->trace, "edDCca");
    hasa_snapshot_free(snapshot);
}

static HasaEntity victim;

static void destroy_the_victim(Camp *camp, char hook, const CampSelf *self)
{
    (void)self;
    if (hook == 'D')
        assert_int_not_equal(hasa_destroy(camp->world, victim), HASA_OK);
}

static void those_that_leave_cannot_take_along_one_that_stays(void **state)
{
    Camp *camp = *state;
    victim = camp_crate_new(camp->world, NULL);
    camp_lantern_new(camp->world, NULL);
    HasaSnapshot *snapshot = camp_take(camp);
    camp->meddler = destroy_the_victim;
    camp_restore(camp, snapshot);
    assert_string_equal(camp->trace, "DrC");
    hasa_snapshot_free(snapshot);
}

static void local_fields_are_kept_by_those_that_stay_and_start_afresh_in_others(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity heroes[2] = {camp_hero_new(world, NULL), camp_hero_new(world, NULL)};
    uint64_t hash = hasa_world_hash(world);
    for (size_t i = 0; i < 2; i++) {
        camp_notes_get(world, heroes[i])->cache = 1;
        camp_notes_get(world, heroes[i])->texture = camp;
        assert_ok(camp_int_buffer_push(world, &camp_bag_get(world, heroes[i])->scratch, 8));
    }
    assert_int_equal(hasa_world_hash(world), hash);
    HasaSnapshot *snapshot = camp_take(camp);
    const CampStack *items = camp_bag_get(world, heroes[0])->stacks.items;
    camp_notes_get(world, heroes[0])->cache = 2;
    camp_globals(world)->shake = 3;
    hasa_destroy(world, heroes[1]);
    camp_restore(camp, snapshot);
    assert_near(camp_globals(world)->shake, 3, 0);
    assert_ptr_equal(camp_bag_get(world, heroes[0])->stacks.items, items);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(camp_notes_get(world, heroes[i])->cache, i ? 12 : 2);
        assert_null(camp_notes_get(world, heroes[i])->texture);
        assert_int_equal(camp_bag_get(world, heroes[i])->scratch.count, i ? 1 : 2);
        assert_int_equal(camp_bag_get(world, heroes[i])->scratch.items[0], 7);
    }
    hasa_snapshot_free(snapshot);
}

static size_t hook_counts[UCHAR_MAX + 1];

static void count_hooks(Camp *camp, char hook, const CampSelf *self)
{
    (void)camp;
    (void)self;
    hook_counts[(unsigned char)hook]++;
}

/* Enough for several chunks, with every fate in each word of rows. */
static void each_of_a_crowd_stays_or_leaves_by_itself(void **state)
{
    enum { EACH = 200, FATES = 3, COUNT = EACH * FATES };
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity crates[COUNT], heroes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        crates[i] = camp_crate_new(world, NULL);
        heroes[i] = camp_hero_new(world, NULL);
        assert_ok(hasa_text_format(world, &camp_bag_get(world, heroes[i])->label, "bag %d", i));
        if (i % 2)
            assert_ok(camp_bag_plug(world, heroes[i], CAMP_PART_SPARE, camp_bag_get(world, heroes[i])));
    }
    uint64_t hash = hasa_world_hash(world);
    HasaSnapshot *snapshot = camp_take(camp);
    for (int i = 0; i < COUNT; i++) {
        camp_body_get(world, crates[i])->speed = 5;
        camp_notes_get(world, heroes[i])->cache = i;
        assert_ok(hasa_text_set(world, &camp_bag_get(world, heroes[i])->label, "lost"));
        if (i % FATES == 1)
            assert_ok(hasa_set_state(world, crates[i], CAMP_STATE_ASLEEP));
        if (i % FATES == 2) {
            assert_ok(hasa_destroy(world, crates[i]));
            assert_ok(i % 2 ? hasa_unplug(world, heroes[i], CAMP_PART_SPARE) : hasa_destroy(world, heroes[i]));
        }
    }
    camp->meddler = count_hooks;
    camp_restore(camp, snapshot);
    assert_int_equal(hasa_world_hash(world), hash);
    assert_int_equal(hook_counts['r'], 2 * EACH);
    assert_int_equal(hook_counts['c'], EACH);
    assert_int_equal(hook_counts['a'], 2 * EACH);
    assert_int_equal(hook_counts['e'] + hook_counts['d'], 0);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(camp_notes_get(world, heroes[i])->cache, i % FATES == 2 ? 12 : i);
    hasa_snapshot_free(snapshot);
}

static void local_fields_inside_a_list_start_afresh_except_in_the_globals(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    const CampFlag flags[] = {{"red", 9, camp}, {"red", 9, camp}};
    HasaEntity hero = camp_hero_new(world, NULL);
    camp_globals(world)->flags = (CampFlagList){&flags[0], 1};
    camp_notes_get(world, hero)->flags = (CampFlagList){&flags[1], 1};
    HasaSnapshot *snapshot = camp_take(camp);
    hasa_destroy(world, hero);
    camp_restore(camp, snapshot);
    const CampFlag *kept = camp_globals(world)->flags.items, *fresh = camp_notes_get(world, hero)->flags.items;
    assert_true(kept->flutter == 9 && kept->texture == camp);
    assert_true(fresh->flutter == 3 && !fresh->texture && fresh->name == kept->name);
    hasa_snapshot_free(snapshot);
}

/* Scenes and mods */

static void load_mod(Camp *camp, const char *text)
{
    assert_ok(hasa_mod_load_memory(camp->world, "mod.yaml", text, strlen(text)));
}

static void snapshot_holds_ids_and_variants_and_needs_its_mods(void **state)
{
    Camp *camp = *state, source;
    const char *frost = "mod: frost\nentities: {Yak: {extends: Mule, parts: {bag: {set: {stacks: [{item: icicle, note: "
                        "brr}]}}}}}\ndata: {Weapon: {entries: {icicle: {range: 7}}}}";
    camp_open(&source);
    HasaSnapshot *snapshot = camp_take(&source), *plain = camp_take(&source);
    load_mod(&source, frost);
    spawn(&source, "entities: [{type: Yak, id: yak}]");
    uint64_t hash = hasa_world_hash(source.world);
    assert_ok(hasa_snapshot_retake(source.world, snapshot));
    camp_close(&source);

    assert_refused(camp, hasa_snapshot_restore(camp->world, snapshot), HASA_BAD_ARGUMENT, "mod number 1 is 'frost'");
    load_mod(camp, frost);
    load_mod(camp, "mod: later\nentities: {Ox: {extends: Mule}}");
    camp_restore(camp, snapshot);
    HasaEntity yak = hasa_scene_entity(camp->world, "yak");
    assert_string_equal(hasa_type_name(camp->world, hasa_type(camp->world, yak)), "Yak");
    assert_string_equal(camp_bag_get(camp->world, yak)->stacks.items[0].note, "brr");
    assert_int_equal(hasa_world_hash(camp->world), hash);
    camp_restore(camp, plain);
    assert_true(hasa_is_null(hasa_scene_entity(camp->world, "yak")));
    hasa_snapshot_free(snapshot);
    hasa_snapshot_free(plain);
    assert_int_equal(source.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_comes_back_in_any_world),
        camp_test(take_and_restore_without_memory_change_nothing),
        camp_test(programs_memory_is_copied_and_stored_once),
        camp_test(shared_list_is_walked_once),
        camp_test(shared_string_is_walked_once),
        camp_test(copies_are_never_kept_without_bound),
        camp_test(copy_lasts_while_anything_reaches_it),
        camp_test(entity_with_a_restore_hook_stays),
        camp_test(entity_leaves_if_any_condition_for_staying_fails),
        camp_test(those_that_leave_cannot_take_along_one_that_stays),
        camp_test(local_fields_are_kept_by_those_that_stay_and_start_afresh_in_others),
        camp_test(each_of_a_crowd_stays_or_leaves_by_itself),
        camp_test(local_fields_inside_a_list_start_afresh_except_in_the_globals),
        camp_test(snapshot_holds_ids_and_variants_and_needs_its_mods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
