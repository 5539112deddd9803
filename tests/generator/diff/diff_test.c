/* Holds `hasa diff` against the loader, on a save of depot.yaml that has the hardest values of every kind.
 * With the argument --compile it also builds each new schema into a program that really loads the save. */
#include "depot.gen.h"
#include "diff/diff.h"
#include "hasa_yaml.h"
#include "scene/scene.h"
#include "schema/schema.h"
#include "support/command.h"
#include "support/edit.h"

#include "depot.gen.c" /* NOLINT(bugprone-suspicious-include): it may be included or compiled alone */

#define OLD "tests/generator/diff/depot.yaml"
#define COUNT(array) (sizeof(array) / sizeof(array)[0])

typedef struct Trial {
    Arena arena;
    const Model *old;
    HasaSave save;
    bool compiles;
} Trial;

static void add_ledger(HasaWorld *world, size_t n)
{
    static const int numbers[] = {INT32_MAX, INT32_MIN, 3, 4, 5, 6};
    bool high = n % 2;
    DepotOfficeDef def = depot_office_defaults(world);
    def.ledger = (DepotLedger){
        .a_bool = high,
        .a_int = high ? INT32_MAX : INT32_MIN,
        .a_int8 = high ? INT8_MAX : INT8_MIN,
        .a_int16 = high ? INT16_MAX : INT16_MIN,
        .a_int32 = high ? INT32_MAX : INT32_MIN,
        .a_int64 = high ? INT64_MAX : INT64_MIN,
        .a_uint8 = UINT8_MAX,
        .a_uint16 = UINT16_MAX,
        .a_uint32 = UINT32_MAX,
        .a_uint64 = UINT64_MAX,
        .a_float = 0.3F,
        .a_double = 0.3,
        .a_string = "two words",
        .a_entity = depot_barrel_new(world, NULL),
        .a_state = (HasaState)(n % 5),
        .a_condition = (HasaCondition)(n % 4),
        .a_part = (HasaPart)(n % 5),
        .a_type = (HasaType)n,
        .a_enum = high,
        .a_flags = (uint32_t)n % 4,
        .a_array = {INT32_MAX, INT32_MIN},
        .a_list = {numbers, n},
        .a_enum_array = {DEPOT_COLOUR_RED, DEPOT_COLOUR_GREEN},
        .a_flags_array = {3, 3},
    };
    depot_office_new(world, &def);
}

static HasaSave make_save(void)
{
    HasaWorld *world = depot_world_new(NULL);
    for (size_t n = 0; n < 6; n++)
        add_ledger(world, n);
    depot_drone_new(world, NULL);
    HasaEntity truck = depot_truck_new(world, NULL);
    hasa_set_state(world, truck, DEPOT_STATE_DRIVING);
    hasa_grant(world, truck, DEPOT_CONDITION_DIRTY);
    hasa_grant(world, truck, DEPOT_CONDITION_LATE);
    depot_turbo_plug(world, depot_truck_new(world, NULL), DEPOT_PART_ENGINE, NULL);
    hasa_unplug(world, depot_truck_new(world, NULL), DEPOT_PART_ENGINE);
    HasaSave save;
    assert_int_equal(hasa_save_memory(world, &save), HASA_OK);
    hasa_world_free(world);
    return save;
}

static const char *messages(Arena *arena, const Diagnostics *diagnostics)
{
    Text text = {.arena = arena};
    hasa_diagnostics_write(diagnostics, false, &text);
    return hasa_text_string(&text);
}

static bool really_loads(const Trial *trial, const char *schema)
{
    TestPath folder = test_folder_new();
    test_write_file(test_path(folder.text, "new.yaml").text, schema);
    test_write_file(test_path(folder.text, "old.save").text, trial->save.text);
    test_write_file(test_path(folder.text, "main.c").text,
                    "#include \"new.gen.c\"\n#include \"hasa_yaml.h\"\n"
                    "int main(void) { return hasa_load(depot_world_new(0), \"old.save\") != HASA_OK; }\n");
    test_run_ok("d='%s' && build/hasa gen \"$d/new.yaml\" -o \"$d\" && cc -Iruntime/include \"$d/main.c\" "
                "build/libhasa_yaml.a build/libhasa.a -lyaml -lm -o \"$d/load\"",
                folder.text);
    TestRun run = test_run("cd '%s' && ./load", folder.text);
    int status = run.status;
    test_run_free(&run);
    test_folder_remove(folder.text);
    assert_true(status <= 1);
    return status == 0;
}

/* Fails unless the diff lists something exactly if the save does not open. Gives what it lists, and frees `schema`. */
static const char *judge(const Trial *trial, Arena *arena, char *schema, bool compile)
{
    Diagnostics listed = {.arena = arena}, met = {.arena = arena};
    const Model *next =
        hasa_schema_load_memory(&(Reader){.arena = arena, .diagnostics = &listed}, "new.yaml", schema, strlen(schema));
    if (listed.error_count)
        fail_msg("%s", messages(arena, &listed));
    hasa_diff(&listed, trial->old, next);
    bool opens = hasa_scene_read(&(Scene){.schema.model = next, .must_be_save = true}, arena, &met,
                                 hasa_text_source("old.save", trial->save.text, trial->save.length));
    if (opens != (listed.error_count == 0) || (compile && opens != really_loads(trial, schema)))
        fail_msg("the diff says:\n%s\nthe load says:\n%s", messages(arena, &listed), messages(arena, &met));
    free(schema);
    return listed.error_count ? messages(arena, &listed) : "";
}

typedef struct Change {
    const char *message;  /* "" if old saves still open */
    const char *edits[6]; /* pairs of old and new text */
} Change;

static const Change changes[] = {
    {"", {"{w: int, h: int}", "{h: int64_t, d: string, w: {type: double, min: 1, default: 1}}"}},
    {"", {"  Unused: {fields: {idle: int}}\n", "", "props: {label: string}", "", ", brush: Handle", ""}},
    {"", {"[parked, driving]", "[driving, lost, parked]", "trailer: Crate", "trailer: Barrel, spare: Crate"}},
    {"new.yaml:21:3: error: Paint has no field 'gloss' any more", {"gloss: int", "sheen: int"}},
    {"", {"gloss: int", "sheen: {type: int, was: gloss}"}},
    {"", {"Paint: {fields: {coats: int, gloss: int,", "Paint: {retired: gloss, fields: {coats: int,"}},
    {"both 'coats' and 'gloss'", {"coats: int, gloss: int", "finish: {type: int, was: [coats, gloss]}"}},
    {"Size has no field 'h'", {", h: int}", "}"}},
    {"", {", h: int}", "}, retired: h", "Size", "Extent"}},
    {"globals has no field 'shift'", {"globals: {shift: int}", ""}},
    {"common has no field 'weight'", {"{weight: int}", "{mass: int}"}},
    {"", {"globals: {shift: int}", "retired: [shift, weight]", "{weight: int}", "{mass: int}"}},
    {"", {"fields: {boost: int}", "fields: {}", "{power: int}", "{boost: int, power: int}"}},
    {"Colour has no name 'green'", {"enum: [red, green]", "enum: [red]"}},
    {"",
     {"enum: [red, green]", "enum: [lime: {was: green}, red]", "flags: [red, green]", "flags: [red], retired: green"}},
    {"Marks has no name 'red'", {"flags: [red, green]", "flags: [green]"}},
    {"depot.yaml:61:3: error: the entity type 'Barrel' is gone", {"Barrel", "Keg"}},
    {"the entity type 'Barrel' is gone", {"Barrel: {", "Barrel: {abstract: true, "}},
    {"", {"Barrel: {", "Keg: {was: Barrel, "}},
    {"", {"  Barrel: {doc: No states.}\n", "", "Crate: {", "Crate: {was: Barrel, "}},
    {"", {"  Barrel: {doc: No states.}\n", "", "entities:", "retired: Barrel\nentities:"}},
    {"saved as the state 'flying'",
     {"  Drone: {states: [flying], conditions: lost}\n", "", "entities:", "retired: Drone\nentities:"}},
    {"", {"Crate: {", "Crate: {states: [shut, open], "}},
    {"saved as the state 'default'", {"doc: No states.", "states: [shut, open]"}},
    {"Truck has no state 'driving'", {"[parked, driving]", "[parked]"}},
    {"", {"[parked, driving]", "[parked: {was: driving}]"}},
    {"", {"[parked, driving]", "[parked]\n    retired: [driving, late]", "[dirty, late]", "[muddy: {was: dirty}]"}},
    {"saved as the condition 'lost'",
     {"  Drone: {states: [flying], conditions: lost}\n", "", "entities:", "retired: Drone\nentities:"}},
    {"", {"conditions: lost", "conditions: [astray: {was: lost}]"}},
    {"", {"conditions: lost", "retired: lost"}},
    {"Truck has no condition 'late'", {"[dirty, late]", "[dirty]"}},
    {"both 'dirty' and 'late'", {"[dirty, late]", "[bad: {was: [dirty, late]}]"}},
    {"Truck has no child 'trailer'", {"trailer: Crate", "wagon: Crate"}},
    {"", {"trailer: Crate", "wagon: {type: Crate, was: trailer}"}},
    {"", {"children: {trailer: Crate}", "retired: [trailer, trim]", "      trim: Paint\n", ""}},
    {"Truck has no part 'trim'", {"trim: Paint", "edge: Paint"}},
    {"", {"trim: Paint", "edge: {type: Paint, was: trim, active_in: parked}"}},
    {"both 'paint' and 'trim'", {"      paint: Paint\n", "", "trim: Paint", "coat: {type: Paint, was: [paint, trim]}"}},
    {"Unused has no field 'coats'", {"trim: Paint", "trim: Unused"}},
    {"", {"trim: Paint", "trim: Unused", "Unused: {", "Unused: {retired: [coats, gloss], "}},
    {"", {"trim: Paint", "trim: {slot: Paint}"}},
    {"'trim' of Truck can no longer hold Paint", {"trim: Paint", "trim: {slot: Driving}"}},
    {"'engine' of Truck is no longer a slot", {"{slot: Driving, type: Engine}", "Turbo"}},
    {"can no longer hold Engine", {"slot: Driving, type: Engine", "slot: Turbo"}},
    {"it sets the state 'flying'", {"extends: Engine,", "extends: Engine, sets_states: flying,"}},
    {"for its link 'book'", {"extends: Engine,", "extends: Engine, links: {book: Ledger},"}},
    {"the component 'Turbo' is gone", {"Turbo", "Jet"}},
    {"", {"Turbo: {", "Jet: {was: Turbo, "}},
    {"", {"Turbo", "Jet", "entities:", "retired: Turbo\nentities:"}},
    {"the component 'Paint' is gone", {"Paint", "Varnish"}},
    {"new.yaml:30:7: error: field 'a_uint8' of Ledger was uint8_t and is now int8_t, which cannot take a saved 255",
     {"a_uint8: uint8_t", "a_uint8: int8_t"}},
};

static void diff_agrees_with_the_loader_on_each_kind_of_change(void **state)
{
    const Trial *trial = *state;
    for (size_t i = 0; i < COUNT(changes); i++) {
        Arena arena = {0};
        char *schema = test_read_file(OLD, NULL);
        for (size_t edit = 0; edit < COUNT(changes[i].edits) && changes[i].edits[edit]; edit += 2)
            schema = replaced(schema, changes[i].edits[edit], changes[i].edits[edit + 1]);
        const char *listed = judge(trial, &arena, schema, trial->compiles);
        assert_contains(listed, changes[i].message);
        if (!*changes[i].message)
            assert_string_equal(listed, "");
        hasa_arena_free(&arena);
    }
}

static void diff_agrees_with_the_loader_on_every_pair_of_field_types(void **state)
{
    static const char *const more[] = {"{type: int, array: 1}", "{type: double, array: 3}", "{type: Colour, array: 1}",
                                       "{type: Colour, list: true}", "{type: Size, list: true}"};
    const Trial *trial = *state;
    char *old = test_read_file(OLD, NULL), lines[32][48], *types[32 + COUNT(more)];
    size_t count = 0, opened = 0;
    for (const char *at = old; (at = strstr(at, "  a_")); at++, count++) {
        snprintf(lines[count], sizeof lines[count], "%.*s\n", (int)strcspn(at, "\n"), at);
        types[count] = strchr(lines[count], ':') + 2;
    }
    for (size_t from = 0; from < count; from++) {
        for (size_t to = 0; to < count + COUNT(more); to++) {
            Arena arena = {0};
            const char *line = hasa_arena_format(&arena, "%.*s%s\n", (int)(types[from] - lines[from]), lines[from],
                                                 to < count ? types[to] : more[to - count]);
            opened += !*judge(trial, &arena, replaced(test_read_file(OLD, NULL), lines[from], line), false);
            hasa_arena_free(&arena);
        }
    }
    free(old);
    assert_int_equal(count, 26);
    assert_true(opened > 100 && opened < 300);
}

static void command_lists_all_changes_and_exits_1_if_there_are_any(void **state)
{
    (void)state;
    TestPath folder = test_folder_new(), next = test_path(folder.text, "new.yaml"), hasa = test_built("hasa");
    char *schema = replaced(replaced(test_read_file(OLD, NULL), "gloss", "sheen"), "driving", "rolling");
    test_write_file(next.text, schema);
    free(schema);
    test_run_ok("'%s' diff " OLD " " OLD, hasa.text);
    TestRun run = test_run("'%s' diff " OLD " '%s'", hasa.text, next.text);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "new.yaml:21:3: error: Paint has no field 'gloss'");
    assert_contains(run.err, "depot.yaml:21:32: note: it was here");
    assert_contains(run.err, "Truck has no state 'driving'");
    assert_lacks(run.err, "a_state");
    test_run_free(&run);
    run = test_run("'%s' diff missing.yaml " OLD, hasa.text);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "missing.yaml");
    test_run_free(&run);
    test_folder_remove(folder.text);
}

int main(int count, char **arguments)
{
    Trial trial = {.save = make_save(), .compiles = count > 1 && strcmp(arguments[1], "--compile") == 0};
    Diagnostics diagnostics = {.arena = &trial.arena};
    trial.old = hasa_schema_load(&(Reader){.arena = &trial.arena, .diagnostics = &diagnostics}, OLD);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(diff_agrees_with_the_loader_on_each_kind_of_change, &trial),
        cmocka_unit_test_prestate(diff_agrees_with_the_loader_on_every_pair_of_field_types, &trial),
        cmocka_unit_test(command_lists_all_changes_and_exits_1_if_there_are_any),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    hasa_save_free(&trial.save);
    hasa_arena_free(&trial.arena);
    return failures;
}
