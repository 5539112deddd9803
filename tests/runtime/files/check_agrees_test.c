/* `hasa check` reads a mod or scene against the schema, and a game against its tables. Both must find the same. */
typedef float pair[2];

#include "forge.gen.h"
#include "hasa_yaml.h"
#include "random.h"
#include "scene/scene.h"
#include "schema/schema.h"
#include "support/test.h"

#include "forge.gen.c" /* NOLINT(bugprone-suspicious-include): it may be included or compiled alone */

#include <stdlib.h>

#define PICK(seed, choices) (choices)[random_below(seed, COUNT_OF(choices))]

/* A game, and the command's view of it. */
typedef struct Sides {
    Arena arena;
    HasaWorld *world;
    ModdedModel schema;
    const char *heard;
} Sides;

static const char *const entries[] = {"plain", "same", "settled", "dropped", "knife", "dagger", "sword", "axe", "pick"};
static const char *const entry_values[] = {"",
                                           "",
                                           "cost: 5",
                                           "cost: 1, edge: 0",
                                           "size: {w: 1}",
                                           "fits: {remove: [iron]}",
                                           "fits: {gold: {w: 1}}",
                                           "marks: {append: hot}",
                                           "needs: {append: [{count: 1}]}",
                                           "effect: need",
                                           "effect: {need: {count: 0, size: {w: 1}}}",
                                           "beats: {plain: 2}",
                                           "steps: [iron, iron]",
                                           "wielder: Worker",
                                           "beats: {cheap: 1}",
                                           "grip: [0, 0]"};
static const char *const arm_values[] = {
    "then: idle", "then: lit",  "effect: need", "effect: {size: {w: 2}}", "blade: cheap", "effect: {need: {count: 1}}",
    "reach: 2",   "blade: new0"};

static void hear(void *user, HasaResult result, const char *message)
{
    Sides *sides = user;
    (void)result;
    sides->heard = hasa_arena_copy(&sides->arena, message, strlen(message));
}

/* The line and column of each error. A game has no abstract definitions and no schema file, so its words may differ. */
static const char *places_in(Arena *arena, const char *messages)
{
    Text places = {.arena = arena};
    for (const char *end = messages; (end = strstr(end, ": error: ")); end++) {
        const char *start = end;
        while (start > messages && start[-1] != '\n')
            start--;
        hasa_text_add(&places, hasa_arena_format(arena, "%.*s ", (int)(end - start), start));
    }
    return hasa_text_string(&places);
}

/* Gives whether both take the file. */
static bool try_both(Sides *sides, const char *text, bool is_mod)
{
    Diagnostics diagnostics = {.arena = &sides->arena};
    const SceneSource source = hasa_text_source("file", text, strlen(text));
    if (is_mod)
        hasa_add_mod(&sides->schema, &sides->arena, &diagnostics, source, NULL);
    else
        hasa_scene_read(&(Scene){.schema = sides->schema}, &sides->arena, &diagnostics, source);
    Text checked = {.arena = &sides->arena};
    hasa_diagnostics_write(&diagnostics, false, &checked);
    sides->heard = "";
    (is_mod ? hasa_mod_load_memory : hasa_scene_spawn_memory)(sides->world, "file", text, source.length);
    if (strcmp(places_in(&sides->arena, hasa_text_string(&checked)), places_in(&sides->arena, sides->heard)) != 0)
        fail_msg("%s\nthe check says:\n%s\nthe game says:\n%s", text, hasa_text_string(&checked), sides->heard);
    return diagnostics.error_count == 0;
}

/* It changes an entry, and adds one whose parents may be the schema's, its own, or from the mod before. */
static const char *random_mod(Arena *arena, size_t number, uint64_t *seed)
{
    const char *names[4], *values[4];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        names[i] = number && random_below(seed, 4) == 0 ? "new0" : PICK(seed, entries);
        values[i] = random_below(seed, 2) ? "" : PICK(seed, entry_values);
    }
    const char *third = random_below(seed, 2) ? "" : "own", *arm = random_below(seed, 4) ? "" : PICK(seed, arm_values);
    return hasa_arena_format(arena,
                             "mod: m%zu\ndata:\n Blade:\n  entries:\n   %s: {%s}\n"
                             "   own: {abstract: true, extends: %s, %s}\n   new%zu: {extends: [%s, %s, %s], %s}\n"
                             "entities: {Smith: {parts: {arm: {set: {%s}}}}}",
                             number, names[0], values[0], names[1], values[1], number, names[2], names[3], third,
                             values[2], arm);
}

static void the_command_and_the_game_find_the_same_mistakes(void **state)
{
    Arena arena = {0};
    const Model *model = hasa_schema_load(&(Reader){.arena = &arena, .diagnostics = &(Diagnostics){.arena = &arena}},
                                          "tests/runtime/files/forge.yaml");
    size_t rounds = *(const size_t *)*state, taken = 0, disputed = 0;
    uint64_t seed = 1;
    for (size_t round = 0; round < rounds; round++) {
        Sides sides = {.schema.model = model};
        sides.world = forge_world_new(&(HasaWorldDef){.on_error = hear, .user = &sides});
        for (size_t number = 0; number < 2 && try_both(&sides, random_mod(&sides.arena, number, &seed), true); number++)
            taken++;
        disputed += strstr(sides.heard, "disagree") != NULL;
        try_both(&sides,
                 hasa_arena_format(&sides.arena,
                                   "entities: [{type: Forge, children: {smith: {parts: {arm: {set: {%s}}}}}}]",
                                   PICK(&seed, arm_values)),
                 false);
        hasa_world_free(sides.world);
        hasa_arena_free(&sides.arena);
    }
    hasa_arena_free(&arena);
    assert_true(taken > rounds / 20 && disputed > rounds / 20);
}

/* An argument gives the number of rounds. */
int main(int count, char **arguments)
{
    size_t rounds = count > 1 ? strtoul(arguments[1], NULL, 10) : 1000;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_command_and_the_game_find_the_same_mistakes, &rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
