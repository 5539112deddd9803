/* Holds `hasa diff` against the loader on random pairs of schemas. An argument gives the number of pairs. */
#include "diff/diff.h"
#include "hardest_save.h"
#include "runtime/files/random.h"
#include "scene/scene.h"
#include "schema/schema.h"
#include "support/test.h"

#include <stdlib.h>

/* In these, each <a|b|c> stands for one of its choices. */

static const char moves[] =
    "retired: [<|||Jet|Lamp|c>]\n"
    "common: {<c: int|c: int||c: {type: int, was: a.f}|d: {type: int, was: [b.g, b.h]}|d: {type: int, was: a.f}>}\n"
    "interfaces: {Fits: }\n"
    "components:\n"
    "  Body: {<|||retired: f,|props: {f: int},> fields: {<f: int|f: int||e: {type: int, was: a.f}|"
    "f: int, e: {type: int, was: b.g}|f: int, e: {type: uint8_t, was: common.c}>}}\n"
    "  <Lamp|Lamp|Torch>: {implements: Fits, <|||retired: g,> fields: {<g: int|g: int||g: {type: int, was: a.f}|"
    "k: {type: int, was: b.g}|g: int, k: {type: int, was: a.f}|g: int, k: {type: uint8_t, was: a.f}|"
    "g: int, k: {type: int, local: true, was: [a.f, common.c]}>}}\n"
    "  <Jet: {|Jet: {|Fan: {|Fan: {was: Jet,> <implements: Fits,|implements: Fits,|> fields: {<h: int|h: int||"
    "h: int, k: {type: int, was: a.f}|k: {type: int, was: [b.g, b.h]}|h: int, k: {type: int, was: x.h}>}}\n"
    "entities:\n"
    "  T:\n"
    "    retired: [<||||a|b>]\n"
    "    parts:\n"
    "      <a: Body|a: Body|a: Body||a: {slot: Body}|z: {type: Body, was: a}>\n"
    "      <b: {slot: Fits}|b: Lamp|b: {slot: Fits, type: Lamp}|b: Jet|b: {slot: Lamp}||y: {slot: Fits, was: b}>\n"
    "      <||x: Jet|x: {slot: Fits}|x: {slot: Fits, type: Jet}|x: Lamp>\n";

static const char shapes[] =
    "types:\n"
    "  E: {enum: <[x, y]|[x, y]|[x]|[x, y, z]|[x], retired: y|[x, z: {was: y}]|[z: {was: [x, y]}]>}\n"
    "  S: {<fields|one_of>: {<x: int, y: int|x: int|x: uint8_t, y: int|z: {type: int, was: [x, y]}|"
    "x: int, y: int, none: int|x: int, y: {type: int, array: 2}>}<||, retired: y>}\n"
    "data: {D: {fields: {n: int}, <entries: {x: , y: }|entries: {x: }|entries: {x: }, retired: y|"
    "entries: {x: {was: y}}>}}\n"
    "globals:\n"
    "  v: {type: <S|S, list: true|S, array: 2|int, map: E|uint8_t, map: E|int, map: D|int, map: uint8_t|S, map: E|"
    "E, list: true|D, buffer: true|D|int, map: entity_type>}\n"
    "entities: {x: <|, y: >}\n";

static const char relations[] =
    "retired: [<|||U|R|Q>]\n"
    "components: {A: , B: , C: }\n"
    "relations:\n"
    "  <R: {|R: {|P: {was: R,|P: {was: [R, Q],|P: {> <|from: A,|from: B,|from: C,> <|to: A|to: B|to: C>}\n"
    "  <Q: {from: B}|Q: {from: A, to: C}|Q: {to: B}||>\n"
    "entities:\n"
    "  T: {parts: {a: A, <|b: B|retired_b: C>}<|, retired: b|, was: U>}\n"
    "  <U: {parts: {b: B}}|U: {parts: {a: A, b: B}}|U: {retired: [a, b]}|>\n";

static const char names[] =
    "retired: [<||U|U, lost, wet|default>]\n"
    "types: {S: {fields: {v: {type: <state|state, of: any|condition|condition, of: any|entity_type|"
    "entity_type, of: A|entity_type, of: B|uint8_t|string><||, list: true|, array: 2|, map: uint8_t>}}}}\n"
    "globals: {<|g: S>}\n"
    "common: {<|||c: S>}\n"
    "components: {A: {fields: {<s: S|s: {type: S, list: true}|>}}, B: }\n"
    "entities:\n"
    "  T: {parts: {a: A, <|b: B>}, <|states: [up, down],|states: [up],|states: [up, low: {was: down}],|"
    "states: [up, lost],> conditions: [<|wet|dry|dry: {was: wet}>], retired: [<|b|down|b, wet>]}\n"
    "  <U: {|U: {|V: {was: U,|V: {> <|states: [lost],|states: [down],> <|conditions: wet,> parts: {<|a: A|b: B>}, "
    "retired: [<||a|b|lost>]}\n";

static size_t pair_count = 300;

/* Picks again with a chance of one in `rarity`, and otherwise as `picks` says. */
static const char *schema_from(Arena *arena, const char *pattern, size_t *picks, size_t rarity, uint64_t *seed)
{
    Text text = {.arena = arena};
    for (const char *next = pattern; *next; next++) {
        if (*next != '<') {
            hasa_text_add_char(&text, *next);
            continue;
        }
        size_t count = 1;
        for (const char *at = next; *at != '>'; at++)
            count += *at == '|';
        if (random_below(seed, rarity) == 0)
            *picks = random_below(seed, count);
        for (size_t choice = 0; *++next != '>'; choice += *next == '|')
            if (choice == *picks && *next != '|')
                hasa_text_add_char(&text, *next);
        picks++;
    }
    return hasa_text_string(&text);
}

/* NULL if the picks do not go together. */
static const Model *model_of(Arena *arena, const char *text)
{
    Diagnostics diagnostics = {.arena = arena};
    const Model *model = hasa_schema_load_memory(&(Reader){.arena = arena, .diagnostics = &diagnostics}, "game.yaml",
                                                 text, strlen(text));
    return diagnostics.error_count ? NULL : model;
}

static const char *messages(const Diagnostics *diagnostics)
{
    Text text = {.arena = diagnostics->arena};
    hasa_diagnostics_write(diagnostics, false, &text);
    return hasa_text_string(&text);
}

/* Gives the errors of the first save of `old` that has any. */
static const char *load_errors(Arena *arena, const Model *old, const Model *next)
{
    Diagnostics diagnostics = {.arena = arena};
    for (size_t i = 0; i < HARDEST_SAVE_COUNT && !diagnostics.error_count; i++) {
        const char *save = hardest_save(arena, old, i);
        hasa_scene_read(&(Scene){.schema.model = next}, arena, &diagnostics,
                        hasa_text_source("save", save, strlen(save)));
    }
    return messages(&diagnostics);
}

static void diff_lists_a_change_exactly_if_some_save_does_not_open(void **state)
{
    uint64_t seed = 1;
    size_t opened = 0, refused = 0;
    while (opened + refused < pair_count) {
        Arena arena = {0};
        size_t picks[32] = {0};
        const char *before = schema_from(&arena, *state, picks, 1 + random_below(&seed, 3), &seed);
        const char *after = schema_from(&arena, *state, picks, 2 + random_below(&seed, 3), &seed);
        const Model *old = model_of(&arena, before), *next = old ? model_of(&arena, after) : NULL;
        if (next) {
            Diagnostics listed = {.arena = &arena};
            hasa_diff(&listed, old, next);
            const char *met = load_errors(&arena, old, next);
            if (!listed.error_count != !*met)
                fail_msg("from\n%s\nto\n%s\nthe diff says:\n%s\nthe load says:\n%s", before, after, messages(&listed),
                         met);
            ++*(*met ? &refused : &opened);
        }
        hasa_arena_free(&arena);
    }
    assert_true(opened > pair_count / 10 && refused > pair_count / 10);
}

#define pattern_test(pattern)                                                                  \
    {                                                                                          \
        .name = #pattern, .test_func = diff_lists_a_change_exactly_if_some_save_does_not_open, \
        .initial_state = (void *)(pattern)                                                     \
    }

int main(int count, char **arguments)
{
    if (count > 1)
        pair_count = strtoul(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {pattern_test(moves), pattern_test(shapes), pattern_test(relations),
                                       pattern_test(names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
