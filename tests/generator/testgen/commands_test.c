/* `hasa tests` and `hasa stubs` on the command line. */
#include "generator/cli/invoke.h"

#define BEHAVIOUR                                                                                             \
    "interfaces:\n  Moving: {methods: {move: {doc: Takes a step., args: {dt: {type: float, doc: In s.}}}}}\n" \
    "components:\n  Mover: {implements: Moving, doc: Goes straight.}\n  Skater: {extends: Mover}\n"           \
    "  Living: {hooks: create}\nentities: {Ship: {}}\n"

static void tests_writes_three_files_and_a_depfile_for_the_sources(void **state)
{
    (void)state;
    assert_int_equal(HASA("tests", "game.yaml", "-o", "out", "--depfile", "out/game.d")->status, 0);
    assert_string_equal(names_in("out"), "game.d game.mocks.c game.mocks.h game.test.c ");
    assert_contains(contents_of("out/game.d"), "out/game.test.c out/game.mocks.c: ");
    assert_contains(contents_of("out/game.d"), "game.yaml");
}

static void check_notices_a_changed_schema_and_writes_nothing(void **state)
{
    (void)state;
    assert_int_equal(HASA("tests", "game.yaml", "-o", "out", "--check")->status, 1);
    assert_false(test_file_exists("out"));
    assert_int_equal(HASA("tests", "game.yaml", "-o", "out")->status, 0);
    assert_int_equal(HASA("tests", "game.yaml", "-o", "out", "--check", "--depfile", "game.d")->status, 0);
    test_write_file("game.yaml", OTHER_SCHEMA);
    const TestRun *run = HASA("tests", "game.yaml", "-o", "out", "--check");
    assert_int_equal(run->status, 1);
    assert_contains(run->err, "game.test.c");
    assert_lacks(contents_of("out/game.test.c"), "Tank");
}

static void nothing_is_written_after_an_error_or_over_a_users_file(void **state)
{
    (void)state;
    test_write_file("out/game.mocks.c", "/* Mine. */\n");
    assert_int_equal(HASA("tests", "game.yaml", "-o", "out")->status, 1);
    assert_string_equal(names_in("out"), "game.mocks.c ");
    assert_string_equal(contents_of("out/game.mocks.c"), "/* Mine. */\n");
    test_write_file("game.yaml", "entities: {Ship: {parts: {a: Missing}}}\n");
    assert_int_equal(HASA("tests", "game.yaml", "-o", "other")->status, 1);
    assert_false(test_file_exists("other"));
    assert_string_equal(HASA("stubs", "game.yaml")->out, "");
}

static void equal_items_share_a_row(void **state)
{
    (void)state;
    test_write_file("game.yaml", "types: {Pair: {fields: {names: {type: string, list: true, default: [a, a, b]}}}}\n"
                                 "globals: {pairs: {type: Pair, array: 9}}\n" BEHAVIOUR);
    assert_int_equal(HASA("tests", "game.yaml", "-o", ".")->status, 0);
    const char *suite = contents_of("game.test.c");
    assert_contains(suite, "{HASA_TEST_ITEMS(const char *, 0, 2), HASA_TEST_STRING(\"a\"), .at = \"game.yaml:1\"}");
    assert_contains(suite, "{HASA_TEST_ITEMS(GamePair, 0, 9), HASA_TEST_NESTED(hasa_values_of_pair), ");
}

static void stubs_carry_the_schemas_docs(void **state)
{
    (void)state;
    test_write_file("game.yaml", BEHAVIOUR);
    const TestRun *run = HASA("stubs", "game.yaml");
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "Goes straight.");
    assert_contains(run->out, "Takes a step.\n * `dt`: In s. */\n"
                              "void game_mover_on_move(GameMover *mover, const GameSelf *self, float dt)\n{");
    assert_contains(run->out, "game_living_on_create");
    assert_lacks(run->out, "Skater");
}

static void stubs_cover_only_the_named_components_once(void **state)
{
    (void)state;
    test_write_file("game.yaml", BEHAVIOUR);
    const TestRun *run = HASA("stubs", "game.yaml", "Living", "Skater", "Living");
    assert_int_equal(run->status, 0);
    assert_lacks(run->out, "_on_move");
    assert_contains(run->out, "nothing to write");
    const char *first = strstr(run->out, "game_living_on_create");
    assert_non_null(first);
    assert_lacks(first + 1, "game_living_on_create");
}

static void an_unknown_component_gets_a_suggestion_and_no_output(void **state)
{
    (void)state;
    test_write_file("game.yaml", BEHAVIOUR);
    const TestRun *run = HASA("stubs", "game.yaml", "Mover", "Livng", "Ship");
    assert_int_equal(run->status, 1);
    assert_string_equal(run->out, "");
    assert_contains(run->err, "there is no component 'Livng' in game.yaml; did you mean 'Living'?");
    assert_contains(run->err, "'Ship' is defined here, but only components have functions");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_project(tests_writes_three_files_and_a_depfile_for_the_sources),
        in_project(check_notices_a_changed_schema_and_writes_nothing),
        in_project(nothing_is_written_after_an_error_or_over_a_users_file),
        in_project(equal_items_share_a_row),
        in_project(stubs_carry_the_schemas_docs),
        in_project(stubs_cover_only_the_named_components_once),
        in_project(an_unknown_component_gets_a_suggestion_and_no_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
