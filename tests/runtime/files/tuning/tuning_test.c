#define _POSIX_C_SOURCE 200809L

#include "hasa_yaml.h"
#include "runtime/rollback/fixture.h"
#include "support/edit.h"

#include <fcntl.h>
#include <sys/stat.h>

/* A park, and a copy of its schema to edit. */
typedef struct Studio {
    Park *park;
    HasaWorld *world;
    TestPath folder, schema, import;
} Studio;

static void reset_files(const Studio *studio)
{
    char *schema = test_read_file("tests/runtime/rollback/park.yaml", NULL);
    char *import = test_read_file("tests/runtime/rollback/park_types.yaml", NULL);
    test_write_file(studio->schema.text, schema);
    test_write_file(studio->import.text, import);
    free(schema);
    free(import);
}

static int open_studio(void **state)
{
    Studio *studio = *state = calloc(1, sizeof *studio);
    assert_non_null(studio);
    studio->park = park_open();
    studio->world = studio->park->world;
    studio->folder = test_folder_new();
    studio->schema = test_path(studio->folder.text, "park.yaml");
    studio->import = test_path(studio->folder.text, "park_types.yaml");
    reset_files(studio);
    return 0;
}

static int close_studio(void **state)
{
    Studio *studio = *state;
    park_close(studio->park);
    test_folder_remove(studio->folder.text);
    free(studio);
    return 0;
}

static void edit(const Studio *studio, const char *from, const char *to)
{
    edit_file(studio->schema.text, from, to);
}

static void tune(const Studio *studio)
{
    if (hasa_tune(studio->world, studio->schema.text) != HASA_OK)
        fail_msg("%s", studio->park->error);
}

static bool poll_files(const Studio *studio)
{
    return hasa_tune_if_edited(studio->world, studio->schema.text);
}

static void new_defaults_and_props_reach_this_world_alone(void **state)
{
    const Studio *studio = *state;
    HasaWorld *world = studio->world;
    Park *other = park_open();
    HasaEntity before = park_goose_new(world, NULL);
    edit(studio, "width: 16, texture: goose.png", "width: 20, texture: swan.png");
    edit(studio, "default: 1.5", "default: 2.5");
    edit(studio, "    doc: A nuisance.", "    initial: resting\n    common: {at: [5, 6]}");
    tune(studio);
    HasaEntity after = park_goose_new(world, NULL);
    assert_int_equal(park_props(world, before)->width, 20);
    assert_string_equal(park_props(world, after)->texture, "swan.png");
    assert_int_equal(park_props_of_type(world, PARK_TYPE_GOOSE)->width, 20);
    assert_int_equal(park_props_of_type(other->world, PARK_TYPE_GOOSE)->width, 16);
    assert_near(park_walker_get(world, after)->speed, 2.5, 0);
    assert_near(park_walker_get(world, park_ball_new(world, NULL))->speed, 2.5, 0);
    assert_near(park_runner_defaults(world).walker.speed, 2.5, 0);
    assert_near(park_common_defaults(world, PARK_TYPE_GOOSE).at.y, 6, 0);
    assert_int_equal(hasa_state(world, after), PARK_STATE_RESTING);
    assert_int_equal(hasa_state(world, before), PARK_STATE_AWAKE);
    assert_ptr_equal(park_lungs_get(world, after)->heart, park_heart_get(world, after));
    assert_near(park_walker_defaults(other->world).speed, 1.5, 0);
    park_close(other);
}

static void living_values_follow_leaf_by_leaf_where_they_held_the_default(void **state)
{
    const Studio *studio = *state;
    HasaWorld *world = studio->world;
    HasaEntity goose = park_goose_new(world, NULL);
    ParkNotes *plain = park_notes_get(world, goose), *changed = park_notes_get(world, park_goose_new(world, NULL));
    ParkNotes *own = park_notes_get(world, park_goose_new(world, NULL));
    char gus[] = "Gus";
    own->name = gus;
    changed->name = "Gertrude";
    changed->scores[1] = 9;
    changed->route.count = 0;
    park_common(world, goose)->at.x = 7;
    park_globals(world)->day = 5;
    edit(studio, "[1, 2, 3]", "[4, 5, 6]");
    edit(studio, "name: Gus", "name: Gaston, mood: cross, prey: Fox, then: resting, dreads: hungry");
    edit(studio, "name: pond}", "name: pond}, {name: gate}");
    edit(studio, "common: {at: Point}", "common: {at: {type: Point, default: [1, 2]}}");
    edit(studio, "int, default: 1}", "int, default: 2}");
    edit(studio, "Mind the geese", "Beware");
    edit(studio, "default: 60", "default: 70");
    studio->park->trace[0] = '\0';
    tune(studio);
    assert_string_equal(studio->park->trace, "");
    assert_memory_equal(plain->scores, ((int16_t[]){4, 5, 6}), sizeof plain->scores);
    assert_memory_equal(changed->scores, ((int16_t[]){4, 9, 6}), sizeof changed->scores);
    assert_string_equal(plain->name, "Gaston");
    assert_string_equal(changed->name, "Gertrude");
    assert_ptr_equal(own->name, gus);
    assert_int_equal(plain->mood, PARK_MOOD_CROSS);
    assert_int_equal(plain->prey, PARK_TYPE_FOX);
    assert_int_equal(plain->then, PARK_STATE_RESTING);
    assert_int_equal(plain->dreads, PARK_CONDITION_HUNGRY);
    assert_int_equal(plain->route.count, 2);
    assert_string_equal(plain->route.items[1].name, "gate");
    assert_int_equal(changed->route.count, 0);
    assert_near(park_common(world, goose)->at.x, 7, 0);
    assert_near(park_common(world, goose)->at.y, 2, 0);
    assert_int_equal(park_globals(world)->day, 5);
    assert_int_equal(park_globals_defaults(world).day, 2);
    assert_string_equal(park_globals(world)->motto, "Beware");
    assert_int_equal(park_heart_get(world, goose)->beats, 70);
    assert_ptr_equal(park_heart_get(world, goose)->token, studio->park);
}

static void slots_and_declared_children_follow_their_own_defaults(void **state)
{
    const Studio *studio = *state;
    HasaWorld *world = studio->world;
    HasaEntity fox = park_fox_new(world, NULL), replugged = park_fox_new(world, NULL);
    HasaEntity ball = park_ball_new(world, NULL), empty = park_ball_new(world, NULL);
    HasaEntity nest = park_nest_new(world, NULL), hen = hasa_child(world, nest, PARK_CHILD_HEN);
    park_runner_plug(world, replugged, PARK_PART_LEGS, NULL);
    park_runner_plug(world, ball, PARK_PART_LEGS, NULL);
    hasa_unplug(world, empty, PARK_PART_LEGS);
    edit(studio, "speed: 4", "speed: 5");
    edit(studio, "default: 1.5", "default: 2");
    edit(studio, "default: 0.1", "default: 0.2");
    edit(studio, "at: [3, 4]", "at: [3, 8]");
    edit(studio, "  Ball:\n", "  Ball:\n    common: {at: [9, 9]}\n");
    tune(studio);
    assert_near(park_walker_get(world, fox)->speed, 5, 0);
    assert_near(park_walker_get(world, replugged)->speed, 1.5, 0); /* its own default is the slot's */
    assert_near(park_walker_get(world, ball)->speed, 2, 0);
    assert_near(park_runner_get(world, ball)->burst, 0.2, 0);
    assert_near(park_common(world, hen)->at.y, 8, 0);
    assert_near(park_common(world, hasa_child(world, nest, PARK_CHILD_EGG))->at.y, 9, 0);
    assert_near(park_common(world, hasa_child(world, park_nest_new(world, NULL), PARK_CHILD_HEN))->at.y, 8, 0);
}

static void edit_of_a_parent_or_an_import_reaches_what_inherits_it(void **state)
{
    const Studio *studio = *state;
    HasaEntity goose = park_goose_new(studio->world, NULL), fox = park_fox_new(studio->world, NULL);
    edit(studio, "      heart: Heart\n", "      heart: {type: Heart, set: {beats: 90}}\n");
    edit_file(studio->import.text, "default: 2", "default: 3");
    tune(studio);
    assert_int_equal(park_heart_get(studio->world, goose)->beats, 90);
    assert_int_equal(park_heart_get(studio->world, fox)->beats, 90);
    assert_int_equal(park_notes_get(studio->world, goose)->route.items[0].wait, 3);
}

static void two_reloads_equal_one_and_take_no_more_memory(void **state)
{
    const Studio *studio = *state;
    park_play(studio->park, 1, 300);
    uint64_t original = hasa_world_hash(studio->world);
    tune(studio);
    assert_int_equal(hasa_world_hash(studio->world), original);
    size_t bytes = 0;
    for (int round = 0; round < 3; round++) {
        edit(studio, "name: Gus", "name: Gaston");
        edit(studio, "default: 1.5", "default: 3");
        tune(studio);
        uint64_t tuned = hasa_world_hash(studio->world);
        assert_int_not_equal(tuned, original);
        tune(studio);
        assert_int_equal(hasa_world_hash(studio->world), tuned);
        reset_files(studio);
        tune(studio);
        assert_int_equal(hasa_world_hash(studio->world), original);
        assert_true(round == 0 || bytes == studio->park->allocator.live_bytes);
        bytes = studio->park->allocator.live_bytes;
    }
    park_play(studio->park, 2, 300);
}

static void scenes_and_reflection_see_new_defaults_and_ranges(void **state)
{
    static const char scene[] = "entities: [{type: Fox, id: fast, parts: {legs: {set: {speed: 15}}}}]";
    const Studio *studio = *state;
    HasaWorld *world = studio->world;
    tune(studio);
    assert_int_equal(hasa_scene_spawn_memory(world, "level", scene, sizeof scene - 1), HASA_BAD_FILE);
    edit(studio, "min: 0, max: 10", "max: 20");
    edit(studio, "default: 60", "default: 70, min: 1");
    tune(studio);
    assert_int_equal(hasa_scene_spawn_memory(world, "level", scene, sizeof scene - 1), HASA_OK);
    assert_int_equal(park_heart_get(world, hasa_scene_entity(world, "fast"))->beats, 70);
    const HasaField *speed = hasa_reflect_field(hasa_reflect_part(world, PARK_TYPE_FOX, 1).component, 0);
    assert_null(speed->min);
    assert_near(*(const float *)speed->max, 20, 0);
    assert_int_equal(*(const int *)hasa_reflect_field(hasa_reflect_part(world, PARK_TYPE_FOX, 0).component, 0)->min, 1);
}

static void tuned_strings_last_through_later_tunings_snapshots_and_other_worlds(void **state)
{
    Studio *studio = *state;
    HasaEntity goose = park_goose_new(studio->world, NULL);
    edit(studio, "name: Gus", "name: Gaston");
    tune(studio);
    const ParkProps *props = park_props(studio->world, goose);
    HasaSnapshot *snapshot = hasa_snapshot_take(studio->world);
    edit(studio, "name: Gaston", "name: Gwen");
    edit(studio, "width: 16", "width: 17");
    tune(studio);
    assert_int_equal(props->width, 17);
    hasa_world_free(studio->world);
    studio->park->world = NULL;
    Park *other = park_open();
    assert_int_equal(hasa_snapshot_restore(other->world, snapshot), HASA_OK);
    hasa_snapshot_free(snapshot);
    assert_string_equal(park_notes_get(other->world, goose)->name, "Gaston");
    park_close(other);
}

static void bad_file_or_change_that_needs_a_compile_is_located_and_changes_nothing(void **state)
{
    static const char *const changes[][3] = {
        {"default: 60", "default: fast", "park.yaml:37:35: error:"},
        {"speed: 4}}", "speed: 4}", "error:"},
        {"speed: 4", "speed: 11", "park.yaml:79:41: error:"},
        {"import: park_types.yaml", "import: missing.yaml", "missing.yaml"},
        {"      seen: bool\n", "      seen: bool\n      heard: bool\n", "47:7: error: field 'heard' of Notes is new"},
        {"      seen: bool\n", "", "field 'seen' of Notes is gone"},
        {"seen: bool", "seen: int", "46:7: error: field 'seen' of Notes has another type"},
        {"array: 2", "array: 3", "field 'badges' of Notes has another type"},
        {"  keeper: entity\n  office: Badge\n", "  office: Badge\n  keeper: entity\n", "'office' of globals has moved"},
        {"  keeper: entity\n", "", "field 'keeper' of globals is gone"},
        {"  Tame: {}\n", "  Tame: {}\n  Wild: {}\n", "42:3: error: 'Wild' is new"},
        {"  Tame: {}\n", "  Tame: {hooks: create}\n", "41:3: error: 'Tame' has changed in more than its values"},
        {"  Lungs:\n    links: {heart: Heart}\n  Tame: {}\n", "  Tame: {}\n  Lungs:\n    links: {heart: Heart}\n",
         "'Tame' has moved"},
        {"  Nest:\n", "  Nest:\n    abstract: true\n", "'Nest' is gone"},
        {"dt: float", "dt: double", "'Moving' has changed"},
        {"extends: Walker", "extends: Walker\n    overrides: move", "'Runner' has changed"},
        {"[awake, resting]", "[awake, resting, lost]", "state 'lost' of Ball is new"},
        {"      tame: {type: Tame, enabled: false}\n", "", "part 'tame' of Fox is gone"},
        {"enabled: false", "enabled: true", "part 'tame' of Fox has another 'enabled'"},
        {"unless: wet", "unless: hungry", "part 'legs' of Goose is active at other times"},
        {"type: Runner", "type: Walker", "part 'legs' of Fox has another component"},
        {"keep: true", "keep: false", "'Goose' has changed"},
        {"egg: Ball", "egg: Fox", "'Nest' has changed"},
        {"retired: [Dodo]", "retired: [Moa]", "'retired' has changed"},
        {"prefix: park", "prefix: zoo", "2:9: error: the prefix is 'zoo'"},
        {"entities:", "queries: {Pets: {all: Tame}}\nentities:", "'Pets' is new"},
    };
    const Studio *studio = *state;
    park_play(studio->park, 1, 100);
    uint64_t hash = hasa_world_hash(studio->world);
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; i++) {
        reset_files(studio);
        edit(studio, changes[i][0], changes[i][1]);
        edit(studio, "default: 1.5", "default: 3");
        assert_int_equal(hasa_tune(studio->world, studio->schema.text), HASA_BAD_FILE);
        assert_contains(studio->park->error, changes[i][2]);
        assert_contains(studio->park->error, "park.yaml:");
        assert_int_equal(hasa_world_hash(studio->world), hash);
        assert_near(park_walker_defaults(studio->world).speed, 1.5, 0);
    }
    reset_files(studio);
    edit_file(studio->import.text, "[land, water, air]", "[land, air, water]");
    assert_int_equal(hasa_tune(studio->world, studio->schema.text), HASA_BAD_FILE);
    assert_contains(studio->park->error, "park_types.yaml:3:26: error: the name 'air' of Layers has moved");
}

static void tuning_is_refused_in_a_defer_scope_and_without_a_file(void **state)
{
    const Studio *studio = *state;
    assert_int_equal(hasa_tune(studio->world, NULL), HASA_BAD_ARGUMENT);
    assert_int_equal(hasa_tune(studio->world, test_path(studio->folder.text, "gone.yaml").text), HASA_BAD_FILE);
    assert_contains(studio->park->error, "gone.yaml");
    hasa_defer_begin(studio->world);
    assert_int_equal(hasa_tune(studio->world, studio->schema.text), HASA_BAD_CALL);
    assert_false(poll_files(studio));
    assert_contains(studio->park->error, "hasa_tune_if_edited cannot be called in a defer scope");
    hasa_defer_end(studio->world);
}

static void tuning_without_memory_changes_nothing_and_is_tried_again(void **state)
{
    Studio *studio = *state;
    edit(studio, "name: Gus", "name: Gaston");
    size_t failures = 0;
    for (bool tuned = false; !tuned; failures++) {
        Park *park = park_open();
        const ParkNotes *notes = park_notes_get(park->world, park_goose_new(park->world, NULL));
        park->allocator.fail_at = park->allocator.requests + failures + 1;
        tuned = hasa_tune_if_edited(park->world, studio->schema.text);
        if (!tuned) {
            assert_int_equal(park->last_result, HASA_NO_MEMORY);
            assert_string_equal(notes->name, "Gus");
            assert_string_equal(park_goose_defaults(park->world).notes.name, "Gus");
            assert_true(hasa_tune_if_edited(park->world, studio->schema.text));
        }
        assert_string_equal(notes->name, "Gaston");
        park_close(park);
    }
    assert_true(failures > 8);
}

static void poll_sees_each_edit_once_and_allocates_nothing_between(void **state)
{
    const Studio *studio = *state;
    assert_false(poll_files(studio));
    size_t requests = studio->park->allocator.requests;
    reset_files(studio); /* saved, but not changed */
    for (int frame = 0; frame < 5; frame++)
        assert_false(poll_files(studio));
    assert_int_equal(studio->park->allocator.requests, requests);
    edit(studio, "# Everything", "# All");
    assert_false(poll_files(studio));
    edit_file(studio->import.text, "default: 2", "default: 3");
    assert_true(poll_files(studio));
    assert_false(poll_files(studio));
    assert_int_equal(studio->park->error_count, 0);
}

static void poll_sees_saves_that_keep_the_size_and_the_time(void **state)
{
    const Studio *studio = *state;
    const struct timespec long_ago[] = {{.tv_sec = 1000000}, {.tv_sec = 1000000}};
    for (int beats = 61; beats < 66; beats++) {
        char from[32], to[32];
        snprintf(from, sizeof from, "default: %d", beats - 1);
        snprintf(to, sizeof to, "default: %d", beats);
        edit(studio, from, to);
        assert_int_equal(utimensat(AT_FDCWD, studio->schema.text, long_ago, 0), 0);
        assert_true(poll_files(studio));
        assert_int_equal(park_heart_defaults(studio->world).beats, beats);
    }
}

static void poll_waits_for_an_editor_that_renames_or_truncates(void **state)
{
    const Studio *studio = *state;
    TestPath spare = test_path(studio->folder.text, "park.yaml~");
    assert_false(poll_files(studio));
    assert_int_equal(rename(studio->schema.text, spare.text), 0);
    assert_false(poll_files(studio));
    test_write_file(studio->schema.text, "");
    assert_false(poll_files(studio));
    edit_file(spare.text, "default: 60", "default: 61");
    assert_int_equal(rename(spare.text, studio->schema.text), 0);
    assert_true(poll_files(studio));
    assert_int_equal(studio->park->error_count, 0);
}

static void poll_reports_a_bad_file_once_and_sees_a_new_import_mended(void **state)
{
    const Studio *studio = *state;
    TestPath extra = test_path(studio->folder.text, "extra.yaml");
    assert_false(poll_files(studio));
    edit(studio, "import: park_types.yaml", "import: [park_types.yaml, extra.yaml]");
    edit(studio, "default: 60", "default: 61");
    for (int frame = 0; frame < 3; frame++)
        assert_false(poll_files(studio));
    assert_int_equal(studio->park->error_count, 1);
    test_write_file(extra.text, "doc: [");
    assert_false(poll_files(studio));
    assert_int_equal(studio->park->error_count, 2);
    test_write_file(extra.text, "doc: Mended.");
    assert_true(poll_files(studio));
}

#define studio_test(test) cmocka_unit_test_setup_teardown(test, open_studio, close_studio)

int main(void)
{
    const struct CMUnitTest tests[] = {
        studio_test(new_defaults_and_props_reach_this_world_alone),
        studio_test(living_values_follow_leaf_by_leaf_where_they_held_the_default),
        studio_test(slots_and_declared_children_follow_their_own_defaults),
        studio_test(edit_of_a_parent_or_an_import_reaches_what_inherits_it),
        studio_test(two_reloads_equal_one_and_take_no_more_memory),
        studio_test(scenes_and_reflection_see_new_defaults_and_ranges),
        studio_test(tuned_strings_last_through_later_tunings_snapshots_and_other_worlds),
        studio_test(bad_file_or_change_that_needs_a_compile_is_located_and_changes_nothing),
        studio_test(tuning_is_refused_in_a_defer_scope_and_without_a_file),
        studio_test(tuning_without_memory_changes_nothing_and_is_tried_again),
        studio_test(poll_sees_each_edit_once_and_allocates_nothing_between),
        studio_test(poll_sees_saves_that_keep_the_size_and_the_time),
        studio_test(poll_waits_for_an_editor_that_renames_or_truncates),
        studio_test(poll_reports_a_bad_file_once_and_sees_a_new_import_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
