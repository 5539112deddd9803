/* A save's entity types, states and conditions keep to their fields' `of`, unless the program had assigned others. */
#include "den.gen.h"
#include "hasa_yaml.h"
#include "support/test.h"

#include "den.gen.c" /* NOLINT(bugprone-suspicious-include): it may be included or compiled alone */

#include <stdio.h>

enum { MESSAGE_SIZE = 1024 };

static void keep_message(void *user, HasaResult result, const char *message)
{
    (void)result;
    snprintf(user, MESSAGE_SIZE, "%s", message);
}

static void a_name_that_its_field_does_not_allow_is_refused_at_its_line(void **state)
{
    static const struct {
        int version;
        const char *values, *message; /* NULL if it loads */
    } cases[] = {
        {2, "prize: Coin, light: Coin, then: awake, fears: hungry, inflicts: cursed, trades: {Rock: Coin}", NULL},
        {2, "prize: Rock", "is 'Rock', which has no part that is or extends Shiny"},
        {1, "prize: Rock", "is 'Rock', which has no part that is or extends Shiny"},
        {2, "prize: 3", "is a number"},
        {2, "light: Dragon", "has no part that implements Glowing"},
        {2, "spares: [Coin, Rock]", "is 'Rock'"},
        {2, "trades: {Coin: Rock}", "is 'Rock'"},
        {2, "drops: [{what: Rock}]", "is 'Rock'"},
        {2, "drops: [{then: spinning}]", "is 'spinning', which is not a state of Dragon"},
        {2, "fears: \"cursed\"", "give the field 'of: any'"},
        {1, "fears: \"cursed\"", NULL},
    };
    char message[MESSAGE_SIZE], text[512];
    HasaWorld *world = den_world_new(&(HasaWorldDef){.on_error = keep_message, .user = message});
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        snprintf(text, sizeof text,
                 "save: %d\nentities:\n- {type: Dragon, parts: {hoard: {set: {%s}}}}\nchecksum: none\n",
                 cases[i].version, cases[i].values);
        assert_int_equal(hasa_load_memory(world, "save", text, strlen(text)),
                         cases[i].message ? HASA_BAD_FILE : HASA_OK);
        if (cases[i].message) {
            assert_contains(message, "save:3:");
            assert_contains(message, cases[i].message);
        }
    }
    hasa_world_free(world);
}

static void what_the_program_assigned_comes_back_as_it_was(void **state)
{
    enum { LONG_ENOUGH_TO_SHARE = 40 };
    HasaType spares[LONG_ENOUGH_TO_SHARE] = {DEN_TYPE_COIN, DEN_TYPE_ROCK};
    DenDrop drops[LONG_ENOUGH_TO_SHARE] = {{DEN_TYPE_ROCK, DEN_STATE_SPINNING, 1}, {DEN_TYPE_COIN, DEN_STATE_AWAKE, 2}};
    HasaWorld *world = den_world_new(NULL);
    (void)state;
    for (int i = 0; i < 2; i++) {
        DenHoard *hoard = den_hoard_get(world, den_dragon_new(world, NULL));
        hoard->prize = i ? DEN_TYPE_ROCK : DEN_TYPE_COIN;
        hoard->light = i ? DEN_TYPE_COIN : 999;
        hoard->then = i ? DEN_STATE_SPINNING : DEN_STATE_AWAKE;
        hoard->fears = hoard->inflicts = DEN_CONDITION_CURSED;
        hoard->spares.items = spares;
        hoard->drops.items = drops;
        hoard->spares.count = hoard->drops.count = LONG_ENOUGH_TO_SHARE;
        assert_int_equal(den_entity_type_entity_type_map_put(world, &hoard->trades, DEN_TYPE_ROCK, DEN_TYPE_DRAGON),
                         HASA_OK);
    }
    uint64_t hash = hasa_world_hash(world);
    HasaSave save;
    assert_int_equal(hasa_save_memory(world, &save), HASA_OK);
    assert_contains(save.text, "prize: Coin, light: {$unchecked: 999}");
    assert_contains(save.text, "prize: {$unchecked: Rock}, light: Coin");
    assert_contains(save.text, "trades: {Rock: {$unchecked: Dragon}}, drops: {$shared: ");
    assert_contains(save.text, "then: awake, fears: {$unchecked: \"cursed\"}, inflicts: \"cursed\"");
    hasa_world_clear(world);
    assert_int_equal(hasa_load_memory(world, "save", save.text, save.length), HASA_OK);
    assert_true(hasa_world_hash(world) == hash);
    hasa_save_free(&save);
    hasa_world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_that_its_field_does_not_allow_is_refused_at_its_line),
        cmocka_unit_test(what_the_program_assigned_comes_back_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
