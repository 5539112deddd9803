/* A version 1 save, under its own schema and under changed ones. */
#include "hasa_yaml.h"
#include "scene/scene.h"
#include "schema/schema.h"
#include "support/test.h"
#include "town.gen.h"
#include "town_later.gen.h"

#include <math.h>

static const char fixture[] = "tests/runtime/files/v1/town.save.yaml";

static int load_town(void **state)
{
    *state = town_world_new(NULL);
    return hasa_load(*state, fixture) != HASA_OK;
}

static int load_later(void **state)
{
    *state = later_world_new(NULL);
    return hasa_load(*state, fixture) != HASA_OK;
}

static int free_world(void **state)
{
    return hasa_world_free(*state) != HASA_OK;
}

static void version_1_opens_for_good(void **state)
{
    HasaWorld *world = *state;
    HasaEntity ann = hasa_scene_entity(world, "ann"), bo = hasa_scene_entity(world, "bo");
    assert_true(ann.bits == (UINT64_C(1) << 28 | 256) && bo.bits == 257);
    assert_true(hasa_count(world, 0) == 8 && hasa_same(town_globals(world)->mayor, ann));
    assert_string_equal(town_globals(world)->motto, "Gr\xC3\xBC\xC3\x9F \"Gott\"\n");
    assert_true(town_common(world, ann)->at.x == 0.1F && signbit(town_common(world, ann)->at.y));
    assert_true(hasa_state(world, bo) == TOWN_STATE_CURSED && hasa_is_asleep(world, bo));
    assert_true(!town_person_get(world, bo)->name && !hasa_is_enabled(world, bo, TOWN_PART_HAT));
    assert_true(hasa_has_condition(world, ann, TOWN_CONDITION_HUNGRY) && town_hammer_get(world, ann)->weight == 3);
    assert_true(hasa_alive(world, hasa_child(world, hasa_parent(world, ann), TOWN_CHILD_DOOR)));
    const TownPerson *person = town_person_get(world, ann);
    assert_true(person->age == 200 && person->luck == 0.1 && person->scores[0] == -1 && person->goods == 7);
    assert_true(hasa_same(person->friends.items[0], bo) && !hasa_alive(world, person->friends.items[1]));
    person = town_person_get(world, hasa_scene_entity(world, "cy"));
    const uint32_t signalling = 0x7F800001;
    assert_memory_equal(&person->wealth, &signalling, sizeof signalling);
    assert_string_equal(person->name, "\xFF!");
    assert_true(person->trade == 40 && person->goods == 0x101 && isinf(person->luck));
}

static void renamed_things_follow_their_old_names(void **state)
{
    HasaWorld *world = *state;
    HasaEntity ann = hasa_scene_entity(world, "ann");
    assert_true(hasa_type(world, ann) == LATER_TYPE_BURGHER && hasa_state(world, ann) == LATER_STATE_SLEEPING);
    assert_true(hasa_has_condition(world, ann, LATER_CONDITION_STARVING));
    assert_true(later_mallet_at(world, ann, LATER_PART_FIST)->weight == 3);
    assert_true(hasa_same(later_globals(world)->leader, ann) && later_globals(world)->weather == LATER_STATE_SLEEPING);
    assert_true(hasa_alive(world, hasa_child(world, hasa_parent(world, ann), LATER_CHILD_GATE)));
    const LaterHuman *human = later_human_get(world, ann);
    assert_true(human->trade == LATER_TRADE_COOK && human->goods == (LATER_GOODS_IRON | LATER_GOODS_LOAVES));
    assert_true(human->plan == LATER_STATE_SLEEPING && human->sore == LATER_PART_FIST);
    assert_int_equal(human->fears, LATER_TYPE_BURGHER);
}

static void condition_values_follow_was_and_retired_and_are_saved_by_name(void **state)
{
    HasaWorld *world = *state;
    static const char old[] =
        "save: 1\n"
        "entities:\n"
        "  - {type: Burgher, id: di,\n"
        "     parts: {person: {type: Human, set: {complaints: [hungry, bewitched, tired, 99]}}}}\n"
        "checksum: none\n";
    assert_int_equal(hasa_load_memory(world, "old", old, sizeof old - 1), HASA_OK);
    HasaSave save;
    assert_int_equal(hasa_save_memory(world, &save), HASA_OK);
    assert_contains(save.text, "complaints: [starving, tired, {$unchecked: 99}]");
    hasa_save_free(&save);
}

static void widened_numbers_keep_their_values(void **state)
{
    HasaWorld *world = *state;
    HasaEntity ann = hasa_scene_entity(world, "ann");
    assert_true(later_common(world, ann)->place.east == (double)0.1F && signbit(later_common(world, ann)->place.y));
    assert_true(later_globals(world)->day == 12 && later_human_get(world, ann)->age == 200);
    assert_true(isnan(later_human_get(world, hasa_scene_entity(world, "cy"))->money));
}

static void only_what_is_new_takes_a_default(void **state)
{
    HasaWorld *world = *state;
    HasaEntity ann = hasa_scene_entity(world, "ann"), home = hasa_scene_entity(world, "home");
    const LaterHuman *human = later_human_get(world, ann);
    assert_true(human->height == 160 && human->scores[1] == 2 && human->scores[2] == 9);
    assert_true(later_globals(world)->year == 1200 && later_common(world, ann)->place.z == 3);
    assert_true(later_tool_at(world, ann, LATER_PART_BOOTS)->wear == 1 && later_hat_get(world, ann)->size == 7);
    assert_true(hasa_alive(world, hasa_child(world, home, LATER_CHILD_WINDOW)));

    assert_true(human->money == 10 && later_tool_at(world, ann, LATER_PART_FIST)->wear == 0);
    assert_true(hasa_is_enabled(world, ann, LATER_PART_HAT) && hasa_is_null(hasa_child(world, home, LATER_CHILD_SIGN)));
    assert_null(later_tool_at(world, hasa_scene_entity(world, "cy"), LATER_PART_FIST));
}

static void retired_things_are_dropped(void **state)
{
    HasaWorld *world = *state;
    HasaEntity ann = hasa_scene_entity(world, "ann"), bo = hasa_scene_entity(world, "bo");
    assert_true(hasa_count(world, LATER_TYPE_BURGHER) == 3 && hasa_count(world, LATER_TYPE_FITTING) == 2);
    assert_true(hasa_is_null(hasa_scene_entity(world, "ghost")) && hasa_is_null(hasa_parent(world, bo)));
    assert_true(hasa_state(world, bo) == LATER_STATE_STROLLING && later_tool_at(world, bo, LATER_PART_FIST)->wear == 8);
    assert_true(later_human_get(world, bo)->fears == 0 && later_human_get(world, bo)->plan == 0);
    const LaterHuman *human = later_human_get(world, ann);
    assert_int_equal(human->former_trade, LATER_TRADE_SMITH);
    const HasaEntity friends[] = {bo, {258}, {0}, ann}; /* one that was stale stays so, and the ghost is gone */
    assert_memory_equal(human->friends.items, friends, sizeof friends);
}

/* A schema with one part `p` whose component has a field `f`, and a save of it. */
#define SCHEMA(field)                                                                   \
    "types: {E: {enum: [a]}, F: {flags: [a]}, S: {fields: {x: int}}, O: {c: void *}}\n" \
    "components: {C: {fields: {f: " field "}}, D: {}}\n"                                \
    "entities: {T: {parts: {p: C, s: {slot: C}}}}"
#define ENTITY(keys) "{type: T, " keys "}"
#define VALUE(value) ENTITY("parts: {p: {type: C, set: {f: " value "}}}")

/* Gives the errors, in the arena. */
static const char *check_save(Arena *arena, const char *schema, const char *entity)
{
    Diagnostics diagnostics = {.arena = arena};
    Reader reader = {.arena = arena, .diagnostics = &diagnostics};
    const Model *model = hasa_schema_load_memory(&reader, "game.yaml", schema, strlen(schema));
    assert_int_equal(diagnostics.error_count, 0);
    const char *save = hasa_arena_format(arena, "save: 1\nentities: [%s]\nchecksum: none\n", entity);
    hasa_scene_read(&(Scene){.schema.model = model}, arena, &diagnostics,
                    hasa_text_source("save.yaml", save, strlen(save)));
    Text text = {.arena = arena};
    hasa_diagnostics_write(&diagnostics, false, &text);
    return hasa_text_string(&text);
}

static void what_would_lose_data_is_an_error_that_names_it(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {SCHEMA("int"), "{type: Gone}",
         "'Gone', which is no entity type; to open this save, put that name under 'was'"},
        {SCHEMA("int"), ENTITY("state: gone"), "T has no state 'gone'"},
        {SCHEMA("int"), ENTITY("conditions: {gone: 1}"), "T has no condition 'gone'"},
        {SCHEMA("int"), ENTITY("children: {gone: e2}"), "T has no child 'gone'"},
        {SCHEMA("int"), ENTITY("common: {gone: 1}"), "'common' of T has no field 'gone'"},
        {SCHEMA("int"), ENTITY("parts: {gone: {type: D}}"), "T has no part 'gone'"},
        {SCHEMA("int"), ENTITY("parts: {s: {type: Gone}}"), "is 'Gone', which is no component"},
        {SCHEMA("int"), ENTITY("parts: {s: {type: D}}"), "part 's' of T cannot hold 'D'"},
        {SCHEMA("int"), ENTITY("parts: {p: {type: none}}"), "part 'p' of T is no slot"},
        {SCHEMA("int"), ENTITY("parts: {p: {type: C, set: {gone: 1}}}"), "part 'p' of T has no field 'gone'"},
        {SCHEMA("{type: int, was: g}"), VALUE("1, g: 2"), "is there as 'g' and under another of its names"},
        {SCHEMA("uint8_t"), VALUE("256"), "field 'f' of part 'p' of T"},
        {SCHEMA("uint64_t"), VALUE("-1"), "field 'f' of part 'p' of T"},
        {SCHEMA("int"), VALUE("1.5f"), "field 'f' of part 'p' of T"},
        {SCHEMA("int"), VALUE("3e+09f"), "field 'f' of part 'p' of T"},
        {SCHEMA("int64_t"), VALUE("1e+30"), "is 1e+30, which the type int64_t cannot hold exactly"},
        {SCHEMA("int"), VALUE("1e-45f"), "cannot hold exactly"},
        {SCHEMA("int"), VALUE("e1"), "field 'f' of part 'p' of T"},
        {SCHEMA("bool"), VALUE("2"), "field 'f' of part 'p' of T"},
        {SCHEMA("float"), VALUE("0.1"), "is 0.1, which the type float cannot hold exactly"},
        {SCHEMA("float"), VALUE("1e+300"), "is 1e+300, which the type float cannot hold exactly"},
        {SCHEMA("float"), VALUE("16777217"), "is 16777217, which the type float cannot hold exactly"},
        {SCHEMA("float"), VALUE("nan(0x7ff8000000000001)"), "which the type float cannot hold exactly"},
        {SCHEMA("double"), VALUE("9007199254740993"), "is 9007199254740993, which the type double cannot hold exactly"},
        {SCHEMA("double"), VALUE("18446744073709551615"), "which the type double cannot hold exactly"},
        {SCHEMA("{type: int, array: 1}"), VALUE("[1, 2]"), "has 2 items, but its array holds 1"},
        {SCHEMA("{type: int, list: true}"), VALUE("1"), "must be a list"},
        {SCHEMA("int"), VALUE("[1]"), "field 'f' of part 'p' of T"},
        {SCHEMA("E"), VALUE("gone"), "is 'gone', which E does not have"},
        {SCHEMA("F"), VALUE("[a, gone]"), "is 'gone', which F does not have"},
        {SCHEMA("S"), VALUE("{x: 1, gone: 2}"), "field 'f' of part 'p' of T has no field 'gone'"},
        {SCHEMA("state"), VALUE("gone"), "is 'gone', which is no state"},
        {SCHEMA("condition"), VALUE("gone"), "is 'gone', which is no condition"},
        {SCHEMA("part"), VALUE("gone"), "is 'gone', which is no part"},
        {SCHEMA("entity_type"), VALUE("Gone"), "is 'Gone', which is no entity type"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *errors = check_save(&arena, cases[i][0], cases[i][1]);
        assert_contains(errors, "save.yaml:2:");
        assert_contains(errors, cases[i][2]);
    }
    hasa_arena_free(&arena);
}

static void what_loses_nothing_is_accepted(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {SCHEMA("uint8_t"), VALUE("255")},
        {SCHEMA("float"), VALUE("0.5")},
        {SCHEMA("int64_t"), VALUE("123456790f")},
        {SCHEMA("int64_t"), VALUE("-1.2345678901234568e+18")},
        {SCHEMA("float"), VALUE("1.401298464324817e-45")},
        {SCHEMA("O"), VALUE("1")},
        {SCHEMA("float"), VALUE("nan(0x7ff8000000000000)")},
        {SCHEMA("double"), VALUE("9007199254740994")},
        {SCHEMA("{type: int, array: 2}"), VALUE("[1]")},
        {SCHEMA("int"), ENTITY("parts: {p: {type: D}}")},
        {SCHEMA("int"), ENTITY("children: {gone: none}")},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(check_save(&arena, cases[i][0], cases[i][1]), "");
    hasa_arena_free(&arena);
}

#define in_later(test) cmocka_unit_test_setup_teardown(test, load_later, free_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(version_1_opens_for_good, load_town, free_world),
        in_later(renamed_things_follow_their_old_names),
        in_later(condition_values_follow_was_and_retired_and_are_saved_by_name),
        in_later(widened_numbers_keep_their_values),
        in_later(only_what_is_new_takes_a_default),
        in_later(retired_things_are_dropped),
        cmocka_unit_test(what_would_lose_data_is_an_error_that_names_it),
        cmocka_unit_test(what_loses_nothing_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
