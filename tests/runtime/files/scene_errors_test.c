/* Scenes that are wrong, in a game and in `hasa check`. */
#include "lab.h"

#include "scene/scene.h"
#include "schema/schema.h"
#include "support/command.h"
#include "support/files.h"

#include <stdio.h>

typedef struct Mistake {
    const char *scene;
    const char *message;
} Mistake;

#define UNIT(keys) "entities: [{type: Unit, " keys "}]"
#define PART(type, part, keys) "entities: [{type: " type ", parts: {" part ": " keys "}}]"

static const Mistake mistakes[] = {
    {"- type: Unit", "1:1: error: the scene must be a map, not a list"},
    {"entites: []", "1:1: error: the scene has an unknown key 'entites'; did you mean 'entities'?"},
    {"scene: 2\nentities: [{kind: new}]", "1:8: error: the format version of the scene is 2, but this release"},
    {"entities: {type: Unit}", "1:11: error: 'entities' of the scene must be a list"},
    {"entities: [Unit]", "1:12: error: an entity must be a map that has a 'type', not 'Unit'"},
    {"entities: [{id: a}]", "1:12: error: this entity has no 'type'"},
    {"entities: [{type: Uint}]", "1:19: error: the type is 'Uint', which is no entity type; did you mean 'Unit'?"},
    {"entities: [{type: Shield}]", "1:19: error: the type is 'Shield', which is no entity type"},
    {"entities: [{type: Unit}\n", "level.yaml:1:11: error: "},
    {"entities: [{type: Unit}]\nsave: 1", "2:1: error: 'save' must come before 'entities'"},
    {"globals: {scor: 1}", "1:11: error: 'globals' of the scene has no field 'scor'; did you mean 'score'?"},
    {"globals: {cookie: 1}", "takes no value: its type 'Cookie' is opaque"},
    {UNIT("stat: idle"), "1:25: error: an entity has an unknown key 'stat'; did you mean 'state'?"},
    {UNIT("row: 3"), "1:25: error: an entity has an unknown key 'row'"},
    {UNIT("pos: [1, 2]"), "1:25: error: an entity has an unknown key 'pos'; write it as {common: {pos: ...}}"},
    {UNIT("living: {}"), "1:25: error: an entity has an unknown key 'living'; write it as {parts: {living: ...}}"},
    {UNIT("state: dyng"), "1:32: error: Unit has no state 'dyng'; did you mean 'dying'?"},
    {UNIT("state: split"), "Unit has no state 'split'; it has idle, alive and dying"},
    {UNIT("state: [idle]"), "a state of Unit must be a name"},
    {UNIT("conditions: [stuned]"), "Unit has no condition 'stuned'; did you mean 'stunned'?"},
    {UNIT("conditions: [stunned, stunned]"), "has the condition 'stunned' twice"},
    {UNIT("conditions: {stunned: 65536}"), "65536"},
    {UNIT("asleep: maybe"), "'asleep' of Unit"},
    {UNIT("common: {pos: [1, 2, 3]}"), "has 3 values, but Vec2 has 2 fields"},
    {UNIT("id: none"), "'id' of Unit must be an entity's id, not 'none'"},
    {UNIT("parent: nobody"), "1:33: error: no entity has the id 'nobody'"},
    {UNIT("id: a, parent: a"), "1:29: error: 'a' is its own ancestor: a -> a"},
    {UNIT("id: boss, parts: {living: {set: {foe: bos}}}"), "no entity has the id 'bos'; did you mean 'boss'?"},
    {UNIT("children: {gun: {}}"), "Unit has no child 'gun'"},
    {"entities: [{type: Unit, id: a}, {type: Unit, id: a}]", "1:50: error: two entities have the id 'a'"},
    {"entities: [{type: Tank, id: t, parent: s, children: {gun: {children: {sight: {id: s}}}}}]",
     "'t' is its own ancestor: t -> s -> gun -> t"},
    {"entities: [{type: Tank, children: {gun: {type: Unit}}}]", "child 'gun' has an unknown key 'type'"},
    {PART("Unit", "livin", "{}"), "Unit has no part 'livin'; did you mean 'living'?"},
    {PART("Unit", "living", "{hp: 3}"), "has an unknown key 'hp'; write it as {set: {hp: ...}}"},
    {PART("Unit", "living", "{set: {ph: 3}}"), "part 'living' of Unit has no field 'ph'"},
    {PART("Unit", "living", "{set: {hp: 101}}"), "field 'hp' of part 'living' of Unit is 101, but must be at most 100"},
    {PART("Unit", "living", "{set: {hp: 1.5}}"), "field 'hp' of part 'living' of Unit"},
    {PART("Unit", "living", "none"), "part 'living' of Unit is no slot, so it cannot be empty"},
    {PART("Unit", "living", "Shield"), "is no slot, so it holds Living and cannot take 'Shield'"},
    {PART("Unit", "moving", "Runer"), "is 'Runer', which is no component; did you mean 'Runner'?"},
    {PART("Unit", "moving", "Shield"), "cannot hold 'Shield': it takes what implements Moving"},
    {PART("Rock", "moving", "Bomber"), "cannot hold 'Bomber': it sets the state 'dying', which Rock lacks"},
    {PART("Twins", "legs", "Follower"), "for its link 'living', more than one part could fit"},
    {PART("Rock", "moving", "{set: {speed: 1}}"), "is an empty slot; give it a 'type' to set values"},
    {PART("Sample", "names", "{set: {cures: burning}}"), "is 'burning', a condition that Sample does not have"},
    {PART("Sample", "names", "{set: {next_state: dying}}"), "is 'dying', a state that Sample does not have"},
    {PART("Sample", "names", "{set: {team: 2}}"), "field 'team' of part 'names' of Sample"},
    {PART("Sample", "numbers", "{set: {single: .nan}}"), "field 'single' of part 'numbers' of Sample"},
};

static void each_mistake_is_one_error_in_the_game_and_in_the_checker(void **state)
{
    Lab *lab = *state;
    uint64_t hash = hasa_world_hash(lab->world);
    Arena arena = {0};
    const Model *model = hasa_schema_load(&(Reader){.arena = &arena, .diagnostics = &(Diagnostics){.arena = &arena}},
                                          "tests/runtime/files/lab.yaml");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const char *text = mistakes[i].scene;
        assert_int_equal(lab_try_scene(lab, text), HASA_BAD_FILE);
        assert_contains(lab->message, mistakes[i].message);
        assert_lacks(lab->message, "hasa: ");
        assert_true(lab->error_count == i + 1 && lab->result == HASA_BAD_FILE);
        assert_true(hasa_world_hash(lab->world) == hash);

        Diagnostics diagnostics = {.arena = &arena};
        assert_false(hasa_scene_read(&(Scene){.schema.model = model}, &arena, &diagnostics,
                                     hasa_text_source("level.yaml", text, strlen(text))));
        Text checked = {.arena = &arena};
        hasa_diagnostics_write(&diagnostics, false, &checked);
        assert_contains(hasa_text_string(&checked), lab->message); /* it adds notes that cite the schema */
        if (diagnostics.error_count != 1)
            fail_msg("%s", hasa_text_string(&checked));
    }
    hasa_arena_free(&arena);
}

static void one_message_has_every_error_with_its_line_and_caret(void **state)
{
    Lab *lab = *state;
    lab_try_scene(lab, "entities:\n  - type: Unti\n  - type: Unit\n    state: idel\n");
    assert_string_equal(lab->message,
                        "level.yaml:2:11: error: the type is 'Unti', which is no entity type; did you mean 'Unit'?\n"
                        "    2 |   - type: Unti\n"
                        "      |           ^~~~\n"
                        "level.yaml:4:12: error: Unit has no state 'idel'; did you mean 'idle'?\n"
                        "    4 |     state: idel\n"
                        "      |            ^~~~");
}

static void a_slot_takes_in_a_scene_what_it_takes_in_a_plug(void **state)
{
    Lab *lab = *state;
    HasaWorld *world = lab->world;
    const HasaSchema *schema = hasa_head(world)->schema;
    size_t accepted = 0, refused = 0;
    for (HasaEntry type = hasa_reflect_type(world, 0); type.name; type = hasa_reflect_type(world, type.id)) {
        HasaEntity entity = lab_new(world, type.id, NULL);
        HasaEntry part;
        for (size_t i = 0; (part = hasa_reflect_part(world, type.id, i)).name; i++) {
            for (uint32_t component = 1; part.slot && component < schema->component_count; component++) {
                char text[128];
                snprintf(text, sizeof text, PART("%s", "%s", "%s"), type.name, part.name,
                         schema->components[component].name);
                bool plugs = hasa_plug(world, entity, part.id, (HasaTrait)component, NULL) == HASA_OK;
                if (plugs != (lab_try_scene(lab, text) == HASA_OK))
                    fail_msg("%s: %s", text, lab->message);
                (plugs ? &accepted : &refused)[0]++;
            }
        }
    }
    assert_true(accepted > 10 && refused > 10);
}

static void the_command_checks_each_scene(void **state)
{
    const char *folder = *state;
    test_write_file(test_path(folder, "good.yaml").text, lab_busy_scene);
    test_write_file(test_path(folder, "one.yaml").text, "entities: [{type: Thing}]");
    test_write_file(test_path(folder, "two.yaml").text, UNIT("parts: {living: {set: {hp: -1}}}"));
    test_run_ok("'%s' check tests/runtime/files/lab.yaml --scene '%s/good.yaml'", test_built("hasa").text, folder);
    TestRun run = test_run("'%s' check tests/runtime/files/lab.yaml --scene '%s/one.yaml' --scene '%s/good.yaml' "
                           "--scene '%s/two.yaml' --scene '%s'",
                           test_built("hasa").text, folder, folder, folder, folder);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "one.yaml:1:19: error: the type is 'Thing', which is abstract");
    assert_contains(run.err, "two.yaml:1:52: error: field 'hp'");
    assert_contains(run.err, "note: the minimum is set here");
    assert_contains(run.err, "Is a directory");
    assert_lacks(run.err, "good.yaml");
    test_run_free(&run);
}

static void a_missing_file_is_named_with_the_reason(void **state)
{
    Lab *lab = *state;
    assert_int_equal(hasa_scene_spawn(lab->world, "tests/runtime/files/absent.yaml"), HASA_BAD_FILE);
    assert_string_equal(lab->message,
                        "error: cannot read 'tests/runtime/files/absent.yaml': No such file or directory");
    assert_int_equal(hasa_scene_spawn(lab->world, NULL), HASA_BAD_ARGUMENT);
    assert_int_equal(hasa_scene_spawn_memory(lab->world, "level", NULL, 1), HASA_BAD_ARGUMENT);
}

/* Gives the most memory that it took to refuse so many times `item`. */
static size_t refuse_many(const char *start, const char *item, size_t count)
{
    static const char schema[] = "entities: {A: {}, B: {children: {a: A, b: A, c: A, d: A, e: A, f: A, g: A, h: A}},\n"
                                 "  C: {children: {a: B, b: B, c: B, d: B, e: B, f: B, g: B, h: B}},\n"
                                 "  D: {children: {a: C, b: C, c: C, d: C, e: C, f: C, g: C, h: C}}}";
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const Model *model = hasa_schema_load_memory(&(Reader){.arena = &arena, .diagnostics = &diagnostics}, "g.yaml",
                                                 schema, sizeof schema - 1);
    size_t length = strlen(start), each = strlen(item);
    char *text = malloc(length + count * each + 1);
    assert_non_null(text);
    memcpy(text, start, length + 1);
    for (size_t i = 0; i < count; i++, length += each)
        memcpy(text + length, item, each + 1);
    assert_false(
        hasa_scene_read(&(Scene){.schema.model = model}, &arena, &diagnostics, hasa_text_source("big", text, length)));
    Text message = {.arena = &arena};
    hasa_diagnostics_write(&diagnostics, false, &message);
    assert_contains(hasa_text_string(&message), "a file holds at most 10000000 entities");
    size_t peak = arena.total;
    hasa_arena_free(&arena);
    free(text);
    return peak;
}

static void too_many_entities_are_refused_before_they_are_made(void **state)
{
    enum { MOST_BYTES = 100 * 1024 * 1024 };
    (void)state;
    assert_true(refuse_many("entities:\n", "- type: D\n", 20000) < MOST_BYTES);
    assert_true(refuse_many("entities: [{type: A},", "{},", 10000001) < MOST_BYTES);
    assert_true(refuse_many("entities:\n- type: A\n", "-\n", 10000001) < MOST_BYTES);
}

static void an_id_may_have_128_bytes(void **state)
{
    Lab *lab = *state;
    char text[256];
    snprintf(text, sizeof text, UNIT("id: %0128d"), 1);
    lab_scene(lab, text);
    snprintf(text, sizeof text, UNIT("id: %0129d"), 1);
    assert_int_equal(lab_try_scene(lab, text), HASA_BAD_FILE);
    assert_contains(lab->message, "is an id of more than 128 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(each_mistake_is_one_error_in_the_game_and_in_the_checker),
        lab_test(one_message_has_every_error_with_its_line_and_caret),
        lab_test(a_slot_takes_in_a_scene_what_it_takes_in_a_plug),
        test_in_folder(the_command_checks_each_scene),
        lab_test(a_missing_file_is_named_with_the_reason),
        cmocka_unit_test(too_many_entities_are_refused_before_they_are_made),
        lab_test(an_id_may_have_128_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
