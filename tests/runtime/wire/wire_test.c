#include "hasa_trace.h"
#include "packs.h"
#include "runtime/values/fixture.h"
#include "scenes.h"
#include "support/edit.h"

static HasaSnapshot *send(const HasaSnapshot *snapshot, const HasaSnapshot *base, Camp *to,
                          const HasaSnapshot *its_base)
{
    Pack pack = pack_of(snapshot, base);
    HasaSnapshot *received = hasa_snapshot_unpack(to->world, its_base, pack.bytes, pack.size);
    if (!received)
        fail_msg("%s", to->error);
    assert_int_equal(hasa_snapshot_diff(snapshot, received, NULL, NULL), 0);
    free(pack.bytes);
    return received;
}

/* Packing */

static void receiver_follows_a_chain_of_deltas_and_has_the_same_future(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        Camp host, guest;
        camp_open(&host);
        camp_open(&guest);
        HasaSnapshot *sent = NULL, *received = NULL;
        for (uint64_t round = 0; round < 6; round++) {
            if (round == seed % 4)
                assert_true(add_scenes(host.world));
            HasaSnapshot *next = camp_take(&host), *next_received = send(next, sent, &guest, received);
            hasa_snapshot_free(sent);
            hasa_snapshot_free(received);
            sent = next;
            received = next_received;
            camp_restore(&guest, received);
            assert_true(hasa_same(hasa_scene_entity(guest.world, "ada"), hasa_scene_entity(host.world, "ada")));
            assert_int_equal(camp_play(&guest, seed * 10 + round, 120), camp_play(&host, seed * 10 + round, 120));
        }
        hasa_snapshot_free(sent);
        hasa_snapshot_free(received);
        close_and_check(&host);
        close_and_check(&guest);
    }
}

static void whole_pack_is_smaller_than_the_fields_and_a_delta_than_2_percent(void **state)
{
    Camp *camp = *state;
    uint64_t random = 1;
    for (size_t i = 0; i < 2000; i++) {
        CampCommon *common =
            camp_common(camp->world, camp_new(camp->world, i % 2 ? CAMP_TYPE_PEBBLE : CAMP_TYPE_LANTERN, NULL));
        common->at.x = (float)camp_random(&random, 1 << 30) / 1e6F - 500;
        common->at.y = (float)camp_random(&random, 1 << 30) / 1e6F;
    }
    HasaSnapshot *base = camp_take(camp);
    size_t position = 0;
    for (CampIter it = camp_iter(camp->world); camp_next(&it);)
        if (position++ % 100 == 50)
            it.common->at.y += 1;
    HasaSnapshot *moved = camp_take(camp);
    size_t whole = hasa_snapshot_pack(moved, NULL, NULL, 0);
    assert_true(whole < 2000 * sizeof(CampPoint));
    assert_true(hasa_snapshot_pack(moved, base, NULL, 0) < whole / 50);
    assert_true(hasa_snapshot_pack(base, base, NULL, 0) < 32);
    hasa_snapshot_free(send(moved, base, camp, base));
    hasa_snapshot_free(base);
    hasa_snapshot_free(moved);
}

/* These would need almost no bytes, and so are padded. */
static void large_worlds_of_little_variety_are_accepted(void **state)
{
    Camp *camp = *state;
    static HasaEntity pebbles[40000];
    assert_ok(camp_pebble_new_many(camp->world, NULL, 40000, pebbles));
    assert_ok(camp_int_buffer_resize(camp->world, &camp_globals(camp->world)->log, 300000));
    HasaSnapshot *full = camp_take(camp);
    for (size_t i = 0; i < 39999; i++)
        hasa_destroy(camp->world, pebbles[i]);
    camp_globals(camp->world)->log.items[123456] = 1;
    HasaSnapshot *thinned = camp_take(camp);
    hasa_snapshot_free(send(full, NULL, camp, NULL));
    hasa_snapshot_free(send(thinned, NULL, camp, NULL));
    hasa_snapshot_free(send(thinned, full, camp, full));
    hasa_snapshot_free(send(full, thinned, camp, thinned));
    assert_true(hasa_snapshot_pack(thinned, full, NULL, 0) < 500);

    Pack pack = pack_of(full, NULL);
    while (!pack.bytes[pack.size - 5])
        pack.size--;
    pack.size += 16;
    assert_true(pack.size < 2000);
    memset(pack.bytes + pack.size - 20, 0, 20);
    seal(pack);
    assert_false(try_pack(camp, NULL, pack));
    assert_contains(camp->error, "a larger world than so few of them can");
    free(pack.bytes);
    hasa_snapshot_free(full);
    hasa_snapshot_free(thinned);
}

static void pack_writes_only_what_fits(void **state)
{
    Camp *camp = *state;
    camp_play(camp, 3, 100);
    HasaSnapshot *snapshot = camp_take(camp);
    Pack pack = pack_of(snapshot, NULL);
    memset(pack.bytes, 7, pack.size);
    assert_int_equal(hasa_snapshot_pack(snapshot, NULL, pack.bytes, pack.size - 1), pack.size);
    for (size_t i = 0; i < pack.size; i++)
        assert_int_equal(pack.bytes[i], 7);

    size_t failures = 0, size = 0;
    for (camp->fail_at = camp->requests + 1; !size; camp->fail_at = camp->requests + ++failures + 1)
        size = hasa_snapshot_pack(snapshot, NULL, pack.bytes, pack.size);
    HasaSnapshot *received = NULL;
    for (size_t step = 1; !received; failures++) {
        camp->fail_at = camp->requests + step++;
        received = hasa_snapshot_unpack(camp->world, NULL, pack.bytes, size);
        assert_int_equal(camp->last_result, HASA_NO_MEMORY);
    }
    camp->fail_at = 0;
    assert_true(failures > 20);
    assert_int_equal(hasa_snapshot_diff(snapshot, received, NULL, NULL), 0);
    hasa_snapshot_free(received);
    hasa_snapshot_free(snapshot);
    free(pack.bytes);
}

/* Unpacking */

static void expect_refusal(Camp *camp, const HasaSnapshot *base, Pack pack, const char *words)
{
    assert_false(try_pack(camp, base, pack));
    assert_contains(camp->error, words);
}

static void another_fingerprint_or_base_is_refused(void **state)
{
    Camp *camp = *state, modded;
    HasaSnapshot *empty = camp_take(camp);
    hasa_destroy(camp->world, camp_pebble_new(camp->world, NULL));
    HasaSnapshot *used = camp_take(camp); /* the same hash, and another future */
    Pack delta = pack_of(used, empty);
    expect_refusal(camp, NULL, delta, "no base was given");
    expect_refusal(camp, used, delta, "packed from another base");

    const char *mods[] = {"mod: a\ndata: {Weapon: {entries: {bow: {range: 8}}}}",
                          "mod: b\nentities: {Yak: {extends: Mule}}"};
    camp_open(&modded);
    assert_int_equal(hasa_world_fingerprint(modded.world), hasa_world_fingerprint(camp->world));
    hasa_snapshot_free(camp_take(&modded));
    for (size_t i = 0; i < 2; i++) {
        uint64_t before = hasa_world_fingerprint(modded.world);
        assert_ok(hasa_mod_load_memory(modded.world, "mod", mods[i], strlen(mods[i])));
        assert_int_not_equal(hasa_world_fingerprint(modded.world), before);
        expect_refusal(&modded, empty, delta, "another fingerprint");
    }
    camp_new(modded.world, hasa_type_find(modded.world, "Yak"), NULL);
    HasaSnapshot *with_variant = camp_take(&modded);
    assert_int_equal(hasa_snapshot_pack(empty, with_variant, NULL, 0), 0);
    assert_contains(camp->error, "other mods");
    for (size_t i = 0; i < 2; i++)
        assert_ok(hasa_mod_load_memory(camp->world, "mod", mods[i], strlen(mods[i])));
    HasaSnapshot *received = send(with_variant, empty, camp, empty);
    camp_restore(camp, received);
    assert_int_equal(hasa_world_hash(camp->world), hasa_world_hash(modded.world));
    hasa_snapshot_free(received);
    hasa_snapshot_free(with_variant);
    hasa_snapshot_free(empty);
    hasa_snapshot_free(used);
    close_and_check(&modded);
    free(delta.bytes);
}

static void fingerprint_follows_every_tuned_value(void **state)
{
    const char *edits[][2] = {{"default: Day one", "default: Day two"},
                              {"cache: 12}", "cache: 12, tiny: 1}"},
                              {"range: 9", "range: 8"},
                              {"name: pond", "name: lake"},
                              {"oil: int", "oil: {type: int, max: 5}"},
                              {"count: {type: int, default: 1}", "count: int"}};
    Camp camp;
    camp_open(&camp);
    HasaSnapshot *snapshot = camp_take(&camp);
    uint64_t compiled = hasa_world_fingerprint(camp.world);
    TestPath path = test_path(*state, "camp.yaml");
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        char *text = replaced(test_read_file("tests/runtime/values/camp.yaml", NULL), edits[i][0], edits[i][1]);
        test_write_file(path.text, text);
        free(text);
        assert_ok(hasa_tune(camp.world, path.text));
        assert_int_not_equal(hasa_world_fingerprint(camp.world), compiled);
        camp_play(&camp, i, 30);
        assert_ok(hasa_snapshot_retake(camp.world, snapshot));
        hasa_snapshot_free(send(snapshot, NULL, &camp, NULL));
        assert_ok(hasa_tune(camp.world, "tests/runtime/values/camp.yaml"));
        assert_int_equal(hasa_world_fingerprint(camp.world), compiled);
    }
    camp_close(&camp);
    assert_true(hasa_snapshot_pack(snapshot, NULL, NULL, 0) > 0); /* it needs nothing of the tuned schema */
    hasa_snapshot_free(snapshot);
    assert_int_equal(camp.live_bytes, 0);
}

static void number_that_names_nothing_is_refused(void **state)
{
    Camp *camp = *state;
    const char *messages[] = {"field 'rank' has the number 3, which is no Rank", "field 'prey' has the number 99",
                              "field 'effect' is of no kind that Effect has",
                              "the keys of the map 'prices' are out of order"};
    for (size_t i = 0; i < 4; i++) {
        HasaEntity hero = camp_hero_new(camp->world, NULL);
        CampNotes *notes = camp_notes_get(camp->world, hero);
        notes->rank = i == 0 ? 3 : notes->rank;
        notes->prey = i == 1 ? 99 : 0;
        notes->effect.kind = i == 2 ? 4 : 0;
        camp_bag_get(camp->world, hero)->prices.items[0].key = i == 3 ? 50 : -1;
        HasaSnapshot *snapshot = camp_take(camp);
        Pack pack = pack_of(snapshot, NULL);
        expect_refusal(camp, NULL, pack, messages[i]);
        free(pack.bytes);
        hasa_snapshot_free(snapshot);
        hasa_destroy(camp->world, hero);
    }
}

/* Each change is tried as an accident, and then with the checksum mended, as a stranger would send it. */
static void cut_or_changed_at_every_byte_it_is_refused_or_keeps_the_rules(void **state)
{
    Camp *camp = *state;
    camp_play(camp, 11, 40);
    HasaSnapshot *base = camp_take(camp);
    assert_true(add_scenes(camp->world));
    camp_play(camp, 12, 25);
    HasaSnapshot *snapshot = camp_take(camp);
    uint64_t random = 1;
    size_t accepted = 0, tried = 0;
    for (int is_delta = 0; is_delta < 2; is_delta++) {
        Pack pack = pack_of(snapshot, is_delta ? base : NULL);
        for (size_t at = 0; at < pack.size; at++, tried++) {
            Pack cut = {malloc(at + !at), at}, changed = {malloc(pack.size), pack.size};
            assert_true(cut.bytes && changed.bytes);
            memcpy(cut.bytes, pack.bytes, at);
            assert_false(try_pack(camp, base, cut));
            seal(cut);
            assert_false(try_pack(camp, base, cut));
            memcpy(changed.bytes, pack.bytes, pack.size);
            changed.bytes[at] ^= (unsigned char)(1U << camp_random(&random, 8));
            assert_false(try_pack(camp, base, changed));
            seal(changed);
            accepted += try_pack(camp, base, changed);
            free(cut.bytes);
            free(changed.bytes);
        }
        free(pack.bytes);
    }
    assert_true(accepted > tried / 20 && accepted < tried);
    hasa_snapshot_free(base);
    hasa_snapshot_free(snapshot);
}

/* Diffs */

static void add_line(const HasaDifference *difference, void *user)
{
    char *text = user;
    snprintf(text + strlen(text), 4096 - strlen(text), "%x %s: %s > %s\n", (unsigned)difference->entity.bits,
             difference->path, difference->before, difference->after);
}

static void diff_names_each_difference(void **state)
{
    Camp *camp = *state;
    HasaWorld *world = camp->world;
    HasaEntity hero = camp_hero_new(world, NULL), crate = camp_crate_new(world, NULL);
    HasaEntity pebble = camp_pebble_new(world, NULL), mule = camp_mule_new(world, NULL);
    HasaSnapshot *before = camp_take(camp);
    CampBag *bag = camp_bag_get(world, hero);
    CampNotes *notes = camp_notes_get(world, hero);
    camp_globals(world)->day = 2;
    camp_int_buffer_push(world, &camp_globals(world)->log, 6);
    camp_common(world, hero)->at.x = 0.5F;
    hasa_text_set(world, &bag->label, "Sack");
    bag->stacks.items[0].item = CAMP_WEAPON_BOW;
    camp_entity_int_map_put(world, &bag->threat, crate, 5);
    camp_int8_point_map_find(&bag->prices, 3)->y = 7;
    notes->route = (CampStopList){&(CampStop){.name = "well"}, 1};
    notes->effect = (CampEffect){CAMP_EFFECT_SAY, {.say = "hi"}};
    notes->cells[39] = -1;
    notes->cache = 99;
    hasa_grant(world, hero, CAMP_CONDITION_WET);
    camp_bag_plug(world, hero, CAMP_PART_SPARE, NULL);
    hasa_relate(world, hero, CAMP_RELATION_HUNTS, crate);
    hasa_set_state(world, crate, CAMP_STATE_ASLEEP);
    hasa_set_parent(world, crate, hero);
    camp_pebble_morph(world, mule, NULL);
    hasa_destroy(world, camp_pebble_new(world, NULL));
    hasa_destroy(world, pebble);
    const char *scene = "entities: [{type: Lantern, id: light}]";
    assert_ok(hasa_scene_spawn_memory(world, "scene", scene, strlen(scene)));
    HasaSnapshot *after = camp_take(camp);
    char text[4096] = "";
    size_t count = hasa_snapshot_diff(before, after, add_line, text), lines = 0;
    assert_string_equal(text, "0 globals.day: 0 > 2\n"
                              "0 globals.log: [4, 5] > [4, 5, 6]\n"
                              "1 common.at.x: 0 > 0.5\n"
                              "1 bag.label: \"Satchel\" > \"Sack\"\n"
                              "1 bag.stacks[0].item: club > bow\n"
                              "1 bag.threat[0x2]: none > 5\n"
                              "1 bag.prices[3].y: 2 > 7\n"
                              "1 notes.route[0].name: \"pond\" > \"well\"\n"
                              "1 notes.effect: {damage: 0} > {say: \"hi\"}\n"
                              "1 notes.cells[39]: 0 > -1\n"
                              "1 wet.grants: 0 > 1\n"
                              "1 spare.holds: none > Bag\n"
                              "1 Hunts.target: none > 0x2\n"
                              "2 state: awake > asleep\n"
                              "2 parent: none > 0x1\n"
                              "3 alive: true > false\n"
                              "10000003 alive: false > true\n"
                              "4 type: Mule > Pebble\n"
                              "0 free_handles[5]: 0x5 > 0x10000005\n"
                              "0 ids.light: none > 268435459\n"
                              "0 born_after[3]: none > 4\n"
                              "0 born_after[4]: none > 2\n");
    for (const char *at = text; *at; at++)
        lines += *at == '\n';
    assert_int_equal(count, lines);
    assert_int_equal(hasa_snapshot_diff(before, after, NULL, NULL), count);
    hasa_snapshot_free(before);
    hasa_snapshot_free(after);
}

static void diff_explains_equal_hashes_that_will_part(void **state)
{
    Camp *camp = *state;
    HasaEntity first = camp_pebble_new(camp->world, NULL);
    camp_pebble_new(camp->world, NULL);
    hasa_destroy(camp->world, first);
    uint64_t hash = hasa_world_hash(camp->world);
    HasaSnapshot *before = camp_take(camp);
    hasa_destroy(camp->world, camp_pebble_new(camp->world, NULL));
    hasa_compact(camp->world);
    assert_int_equal(hasa_world_hash(camp->world), hash);
    HasaSnapshot *after = camp_take(camp);
    char text[4096] = "";
    hasa_snapshot_diff(before, after, add_line, text);
    assert_string_equal(text, "0 free_handles[1]: 0x10000001 > 0x20000001\n2 row: 1 > 0\n");
    hasa_snapshot_free(before);
    hasa_snapshot_free(after);
}

/* The sync test */

static void step(HasaWorld *world, void *user)
{
    camp_living_live_all(world, 1);
    camp_living_rest_all(world);
    camp_living_live_all(world, 1);
    for (CampCrateIter it = camp_crate_iter(world); camp_crate_next(&it);)
        hasa_set_state(world, it.entity, CAMP_STATE_ASLEEP);
    if (user)
        camp_globals(world)->day = ++*(int *)user;
}

static void count_call(void *user, const char *name)
{
    (void)name;
    ++*(int *)user;
}

static void sound_step_passes_and_runs_once(void **state)
{
    Camp *camp = *state, twin;
    camp_open(&twin);
    camp_play(camp, 4, 300);
    camp_play(&twin, 4, 300);
    int calls = 0;
    assert_ok(hasa_set_trace(camp->world, &(HasaTrace){count_call, NULL, &calls}));
    assert_ok(hasa_sync_test(camp->world, step, NULL));
    assert_int_equal(calls, 6);
    assert_ptr_equal(hasa_trace(camp->world).user, &calls);
    step(twin.world, NULL);
    size_t events[2] = {0, 0};
    for (size_t i = 0; i < 2; i++)
        for (CampStepIter it = camp_step_iter(i ? twin.world : camp->world); camp_step_next(&it);)
            events[i]++;
    assert_true(events[0] > 0 && events[0] == events[1]);
    assert_int_equal(camp_play(camp, 5, 100), camp_play(&twin, 5, 100));
    close_and_check(&twin);
}

static void unguarded_hook(Camp *camp, char hook, const CampSelf *self)
{
    if (hook == 'a')
        camp_body_get(camp->world, self->entity)->speed *= 2;
}

static void unguarded_hook_that_writes_elsewhere(Camp *camp, char hook, const CampSelf *self)
{
    (void)self;
    camp_globals(camp->world)->day += hook == 'C';
}

static void static_counter(Camp *camp, char hook, const CampSelf *self)
{
    static int8_t counter;
    if (hook == 'm')
        camp_notes_get(camp->world, self->entity)->tiny = ++counter;
}

static void c_library_random(Camp *camp, char hook, const CampSelf *self)
{
    (void)camp;
    if (hook == 'm')
        self->common->at.y = (float)rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp): the fault that is planted */
}

static void state_in_a_local_field(Camp *camp, char hook, const CampSelf *self)
{
    CampNotes *notes = camp_notes_get(camp->world, self->entity);
    if (hook == 'm')
        notes->huge = (uint64_t)notes->cache++;
}

static void planted_faults_are_named(void **state)
{
    (void)state;
    const struct {
        CampMeddler *fault;
        const char *message;
    } faults[] = {
        {unguarded_hook,
         "the restore is not exact: the activate hook of Body changed body.speed of Crate 0x2 from 1 to 2"},
        {unguarded_hook_that_writes_elsewhere, "the create hook of Lamp changed globals.day from 0 to 1"},
        {static_counter, "part in camp_living_rest_all: notes.tiny of Hero 0x1 is 1, and then 2"},
        {c_library_random, "part in camp_living_rest_all: common.at.y of Hero 0x1 is "},
        {state_in_a_local_field, "part in camp_living_rest_all: notes.huge of Hero 0x1 is 12, and then 13"},
        {NULL, "part in the step's own code, after its last _all call: globals.day is 1, and then 2"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        Camp camp;
        camp_open(&camp);
        camp_hero_new(camp.world, NULL);
        camp_crate_new(camp.world, NULL);
        camp_lantern_new(camp.world, NULL);
        camp.meddler = faults[i].fault;
        int counter = 0;
        assert_refused(&camp, hasa_sync_test(camp.world, step, camp.meddler ? NULL : &counter), HASA_DIVERGED,
                       faults[i].message);
        close_and_check(&camp);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(receiver_follows_a_chain_of_deltas_and_has_the_same_future),
        camp_test(whole_pack_is_smaller_than_the_fields_and_a_delta_than_2_percent),
        camp_test(large_worlds_of_little_variety_are_accepted),
        camp_test(pack_writes_only_what_fits),
        camp_test(another_fingerprint_or_base_is_refused),
        test_in_folder(fingerprint_follows_every_tuned_value),
        camp_test(number_that_names_nothing_is_refused),
        camp_test(cut_or_changed_at_every_byte_it_is_refused_or_keeps_the_rules),
        camp_test(diff_names_each_difference),
        camp_test(diff_explains_equal_hashes_that_will_part),
        camp_test(sound_step_passes_and_runs_once),
        cmocka_unit_test(planted_faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
