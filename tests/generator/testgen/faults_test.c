/* The suite fails, and says why, when the generated code is wrong; and it says what a real function hides from it. */
/* build: plain */
#include "base/arena.h"
#include "project.h"

/* Replaces the first `old` that follows `after` in depot.gen.c. */
typedef struct Fault {
    const char *name;
    const char *after, *old, *planted;
    const char *message;
} Fault;

#define TRUCK_PARTS "parts_of_truck[] ="
#define TRUCK_CHILDREN "children_of_truck[] ="
#define COMPONENTS "depot_world_components[] ="

static const Fault faults[] = {
    {"a_global", "", "= 901", "= 0", "depot.yaml:14: reading a new world: globals.score is 0, but the schema says 901"},
    {"flags", "", "ROADS_LANE |", "ROADS_TRACK |", "roads is [track, motorway], but the schema says [lane, motorway]"},
    {"a_parts_prop", "", "919", "9", "engine.torque is 9, but the schema says 919"},
    {"a_map_in_an_entry", "", "916", "6", "reading the entry 'coal': coal.tolls[0].value is 6"},
    {"a_text", "defaults_of_driver", "\"Mo\"", "\"No\"", "Driver.name is \"No\", but the schema says \"Mo\""},
    {"a_one_of_in_a_buffer", "", "JOB_HAUL", "JOB_WAIT", "jobs[0].kind is wait, but the schema says haul"},
    {"a_when_any", "", ".when_any = 0x3", ".when_any = 0x1", "granting 'tested'"},
    {"a_restore_hook", COMPONENTS, ".restore = depot_world_hook_winch_on_restore", ".restore = NULL",
     "the next call should be depot_winch_on_restore"},
    {"a_relations_end", "", ".destroys = true", ".destroys = false", "the source should go with it"},
    {"a_part_of_a_child", TRUCK_CHILDREN, "918", "8", "its child 'gun': sight.zoom is 8"},
    {"a_default", "defaults_of_lamp", "907", "7", "Lamp.glow is 7, but the schema says 907"},
    {"a_set_value", "", "911.0f", "911.0001f", "engine.speed is 911.000"},
    {"a_common_field", "", "908.0f", "-908.0f", "common.pos.x is -908, but the schema says 908"},
    {"a_prop", "", "truck.png", "truck.gif", "props.texture is \"truck.gif\", but the schema says \"truck.png\""},
    {"the_end_of_an_array", "def_of_truck", "905, 906", "905, 906, [999] = 1", "engine.gears[999] is 1"},
    {"an_item_of_a_nested_list", "", "912, 913", "912, 0", "engine.route[0].waits[1] is 0"},
    {"the_length_of_a_list", "def_of_truck", ".count = 1", ".count = 0", "engine.route has 0 items"},
    {"a_methods_default", "", "= 902", "= 2", "result[0] is 2, but the schema says 902"},
    {"the_initial_state", "def_of_truck", "STATE_PARKED", "STATE_DRIVING", "the state is 'driving'"},
    {"a_mask", TRUCK_PARTS, ".inactive_in = 0x4", ".inactive_in = 0x0",
     "'driver' should be inactive in state 'wrecked'"},
    {"a_mask_behind_a_condition", TRUCK_PARTS, ".when = 0x2", ".when = 0x2, .inactive_in = 0x4", "granting 'burning'"},
    {"a_when", TRUCK_PARTS, ".when = 0x2", ".when = 0x3", "depot_lamp_on_activate was not called for 'rear'"},
    {"an_unless", TRUCK_PARTS, ".unless = 0x1", ".unless = 0x3", "but is depot_turbo_on_deactivate for 'engine'"},
    {"a_disabled_part", TRUCK_PARTS, ".disabled = true", ".disabled = false", "'armour' should be inactive"},
    {"a_kept_part", TRUCK_PARTS, ".keep = true", ".keep = false", "'front' should have the def's value"},
    {"a_link", TRUCK_PARTS, "\"lamp\", DEPOT_PART_FRONT", "\"lamp\", DEPOT_PART_REAR",
     "the link 'lamp' of 'driver' should go to 'front'"},
    {"a_link_to_a_slot", TRUCK_PARTS, "\"sight\", DEPOT_PART_SIGHT", "\"sight\", 0",
     "the link 'sight' of 'driver' should go to 'sight'"},
    {"a_link_from_a_slot", TRUCK_PARTS, "\"lamp\", DEPOT_PART_REAR", "\"lamp\", DEPOT_PART_FRONT",
     "the link 'lamp' of 'spare' should go to 'rear'"},
    {"what_a_slot_accepts", TRUCK_PARTS, "WORLD_INTERFACE_ACTING", "WORLD_COMPONENT_ENGINE",
     "plugging Driver into 'spare': the schema allows that"},
    {"a_hook_entry", COMPONENTS, ".destroy = depot_world_hook_sight_on_destroy", ".destroy = NULL",
     "depot_sight_on_destroy"},
    {"a_parents_hook", COMPONENTS, ".activate = depot_world_hook_turbo", ".activate = depot_world_hook_engine",
     "depot_turbo_on_activate was not called for 'engine'"},
    {"a_refusal_that_is_ignored", "", "return depot_sight_on_create(", "return 1 | depot_sight_on_create(",
     "while 'sight' of Turret refuses: that should have been refused"},
    {"a_vtable_entry", "turbo_acting_vtable =", "call_turbo_on_act", "call_engine_on_act",
     "its entry for depot_acting_act should call depot_turbo_on_act"},
    {"the_order_of_arguments", "", "depot_driver_on_rest(driver, self, dt, boost)",
     "depot_driver_on_rest(driver, self, boost, dt)", "depot_driver_on_rest got another 'dt'"},
    {"a_tick", "void depot_acting_rest_all", "pass_acting_rest", "pass_acting_act", "calling depot_acting_rest_all"},
    {"a_query", "Query Exposed", ".none_count = 1", ".none_count = 0", "the loop over Exposed visits it 1 times"},
    {"a_transition_too_many", "/* from parked */", "0x2", "0x6", "from 'parked' to 'wrecked': that should have been"},
    {"a_transition_too_few", "/* from driving */", "0x5", "0x1", "from 'driving' to 'wrecked': the schema allows that"},
    {"a_childs_type", TRUCK_CHILDREN, "TYPE_CRATE", "TYPE_TURRET", "'load' is missing, or is no Crate"},
    {"a_childs_value", TRUCK_CHILDREN, "910.0f", "0.0f", "its child 'gun': common.pos.y is 0"},
    {"a_missing_child", "", ".child_count = 2", ".child_count = 1", "'load' is missing"},
};

/* The group's folder, which holds the suite's objects. */
static const char *folder;

static int build_suite(void **state)
{
    static TestPath path;
    (void)state;
    path = test_folder_new();
    folder = path.text;
    project_do(folder, "$hasa gen \"$root/tests/generator/testgen/depot.yaml\" -o . && "
                       "$hasa tests \"$root/tests/generator/testgen/depot.yaml\" -o . && "
                       "compile depot.test.c depot.mocks.c depot.gen.c && "
                       "link_suite depot.test.o depot.mocks.o depot.gen.o && ./suite");
    return 0;
}

static int remove_suite(void **state)
{
    (void)state;
    test_folder_remove(folder);
    return 0;
}

/* `command` makes ./suite. The caller frees the result. */
static TestRun run_suite(const char *command, const char *arguments)
{
    project_do(folder, command);
    return test_run("cd '%s' && ./suite %s 2>&1", folder, arguments);
}

static void expect_failure(const char *source, const char *message)
{
    test_write_file(test_path(folder, "faulty.c").text, source);
    TestRun run = run_suite("compile -w faulty.c && link_suite depot.test.o depot.mocks.o faulty.o", "");
    assert_contains(run.out, message);
    assert_int_equal(run.status, 1);
    test_run_free(&run);
}

static const char *find(const char *text, const char *part)
{
    const char *found = strstr(text, part);
    if (!found)
        print_error("depot.gen.c no longer has \"%s\", so the fault needs another place\n", part);
    assert_non_null(found);
    return found;
}

static void catches(void **state)
{
    const Fault *fault = *state;
    Arena arena = {0};
    char *source = test_read_file(test_path(folder, "depot.gen.c").text, NULL);
    const char *at = find(find(source, fault->after), fault->old);
    expect_failure(
        hasa_arena_format(&arena, "%.*s%s%s", (int)(at - source), source, fault->planted, at + strlen(fault->old)),
        fault->message);
    free(source);
    hasa_arena_free(&arena);
}

static void the_order_of_parts(void **state)
{
    (void)state;
    Arena arena = {0};
    char *source = test_read_file(test_path(folder, "depot.gen.c").text, NULL);
    const char *engine = find(find(source, TRUCK_PARTS), "DEPOT_PART_ENGINE");
    const char *front = find(engine, "DEPOT_PART_FRONT"), *rear = find(front, "DEPOT_PART_REAR");
    expect_failure(
        hasa_arena_format(&arena, "%.*s%.*s%.*s%s", (int)(engine - source), source, (int)(rear - front), front,
                          (int)(front - engine), engine, rear),
        "the next call should be depot_engine_on_activate for 'engine' of Truck, but is depot_lamp_on_activate");
    free(source);
    hasa_arena_free(&arena);
}

static void memory_that_is_left(void **state)
{
    (void)state;
    expect_failure(
        "#include \"depot.gen.h\"\n"
        "#define hasa_world_create(schema, def) (hasa_world_create(schema, def), hasa_world_create(schema, def))\n"
        "#include \"depot.gen.c\"\n",
        "blocks are left");
}

static void write_real(const char *definition)
{
    Arena arena = {0};
    test_write_file(
        test_path(folder, "real.c").text,
        hasa_arena_format(&arena, "#include \"depot.mocks.h\"\n#include <stdlib.h>\n%s { abort(); }\n", definition));
    hasa_arena_free(&arena);
}

static void a_real_method_is_named_and_never_called(void **state)
{
    (void)state;
    write_real("void depot_turbo_on_act(DepotTurbo *t, const DepotSelf *s, float a, float b)");
    TestRun run = run_suite("compile -w real.c && link_suite depot.test.o depot.mocks.o depot.gen.o real.o", "");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "depot_turbo_on_act is real, so the calls that would reach it are not checked.");
    assert_lacks(run.out, "SKIPPED");
    test_run_free(&run);
}

static void asking_about_a_mock_that_was_replaced_is_an_error(void **state)
{
    (void)state;
    write_real("int main(void) { return (int)depot_world_mocks_count(DEPOT_WORLD_MOCK_TURBO_ON_ACT); }\n"
               "void depot_turbo_on_act(DepotTurbo *t, const DepotSelf *s, float a, float b)");
    TestRun run = run_suite("compile -w real.c && link_suite depot.mocks.o real.o", "");
    assert_int_not_equal(run.status, 0);
    assert_contains(run.out, "cannot count the calls of depot_turbo_on_act: a real function has replaced that mock");
    test_run_free(&run);
}

static void a_real_hook_skips_only_the_entities_that_would_run_it(void **state)
{
    (void)state;
    write_real("bool depot_sight_on_create(DepotSight *t, const DepotSelf *s)");
    TestRun run =
        run_suite("compile -w real.c && "
                  "compile -DHASA_NO_EXTENSIONS -DDEPOT_WORLD_REAL_SIGHT_ON_CREATE depot.mocks.c -o plain.o && "
                  "link_suite depot.test.o plain.o depot.gen.o real.o",
                  "");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "depot_sight_on_create is real, so nothing is checked that needs a living Sight.");
    assert_contains(run.out, "Not checked: \"Truck: its children are made with it\", because it would run the real "
                             "depot_sight_on_create.");
    assert_contains(run.out, "OK ] Truck: its def");
    assert_contains(run.out, "OK ] Crate: a new one");
    test_run_free(&run);
}

static void arguments_choose_the_tests_and_must_be_known(void **state)
{
    (void)state;
    TestRun run = run_suite("link_suite depot.test.o depot.mocks.o depot.gen.o", "Crate Lamp");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "OK ] Crate: ");
    assert_contains(run.out, "OK ] Lamp: ");
    assert_lacks(run.out, "Truck");
    test_run_free(&run);
    run = run_suite("true", "Crate Truk");
    assert_int_equal(run.status, 2);
    assert_contains(run.out, "'Truk' is no definition");
    test_run_free(&run);
}

int main(void)
{
    enum { OTHERS = 6 };
    struct CMUnitTest tests[OTHERS + COUNT_OF(faults)] = {
        cmocka_unit_test(a_real_method_is_named_and_never_called),
        cmocka_unit_test(asking_about_a_mock_that_was_replaced_is_an_error),
        cmocka_unit_test(a_real_hook_skips_only_the_entities_that_would_run_it),
        cmocka_unit_test(arguments_choose_the_tests_and_must_be_known),
        cmocka_unit_test(the_order_of_parts),
        cmocka_unit_test(memory_that_is_left),
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        tests[OTHERS + i] =
            (struct CMUnitTest){.name = faults[i].name, .test_func = catches, .initial_state = (void *)&faults[i]};
    return cmocka_run_group_tests(tests, build_suite, remove_suite);
}
