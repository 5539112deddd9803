/* Holds `hasa diff` against the loader for containers, one_ofs, entries, C types, relations and moved fields. */
#include "diff/diff.h"
#include "scene/scene.h"
#include "schema/schema.h"
#include "support/test.h"

static const char *messages(Arena *arena, const Diagnostics *diagnostics)
{
    Text text = {.arena = arena};
    hasa_diagnostics_write(diagnostics, false, &text);
    return hasa_text_string(&text);
}

static const Model *model_of(Arena *arena, const char *text)
{
    Diagnostics diagnostics = {.arena = arena};
    const Model *model = hasa_schema_load_memory(&(Reader){.arena = arena, .diagnostics = &diagnostics}, "game.yaml",
                                                 text, strlen(text));
    if (diagnostics.error_count)
        fail_msg("%s", messages(arena, &diagnostics));
    return model;
}

/* Gives the errors. */
static const char *load(Arena *arena, const Model *model, const char *body)
{
    Diagnostics diagnostics = {.arena = arena};
    const char *save = hasa_arena_format(arena, "save: 2\n%s\nchecksum: none\n", body);
    hasa_scene_read(&(Scene){.schema.model = model}, arena, &diagnostics, hasa_text_source("save", save, strlen(save)));
    return messages(arena, &diagnostics);
}

/* `body` is the hardest save of `old`. Fails unless the diff lists something exactly if that does not open, and gives
 * what it lists. */
static const char *judge(Arena *arena, const char *old, const char *next, const char *body)
{
    const Model *before = model_of(arena, old), *after = model_of(arena, next);
    Diagnostics diagnostics = {.arena = arena};
    assert_string_equal(load(arena, before, body), "");
    hasa_diff(&diagnostics, before, after);
    const char *listed = messages(arena, &diagnostics), *met = load(arena, after, body);
    if (!*listed != !*met)
        fail_msg("from\n%s\nto\n%s\nthe diff says:\n%s\nthe load says:\n%s", old, next, listed, met);
    return listed;
}

static void diff_agrees_with_the_loader_on_every_pair_of_new_field_types(void **state)
{
    static const char *const kinds[][4] = {
        {"int", "2147483647", "-2147483648", "0"},
        {"Fixed", "32767", "-32768", "0"},
        {"string", "\"two words\"", "null", "\"\""},
        {"text", "\"two words\"", "\"\"", "\"\""},
        {"Tint", "red", "blue", "red"},
        {"Marks", "[red, blue]", "[]", "[]"},
        {"Paint", "red", "blue", "none"},
        {"Tool", "red", "axe", "none"},
        {"Pair", "{red: 2147483647, blue: 0.1f}", "{red: -1, blue: 1}", "{red: 0, blue: 0}"},
        {"Lone", "{red: 2147483647}", "{red: -1}", "{red: 0}"},
        {"Either", "{red: 2147483647}", "{red: -1}", "{blue: 0.1f}"},
        {"Vec", "[0.1f, 1]", "[0, 0]", "[0, 0]"},
        {"{type: Vec, array: 2}", "[[0.1f, 1], [0, 0]]", "[[0, 0], [0, 0]]", "[[0, 0], [0, 0]]"},
        {"{type: Vec, buffer: true}", "[[0.1f, 1], [0, 0], [0, 0]]", "[]", "[]"},
        {"{type: float, array: 2}", "[0.1f, 1]", "[0, 0]", "[0, 0]"},
        {"{type: double, buffer: true}", "[0.1, 1, 2]", "[]", "[]"},
        {"{type: Tint, list: true}", "[red, blue, red]", "[]", "[]"},
        {"{type: Paint, buffer: true}", "[red, blue, none]", "[]", "[]"},
        {"{type: Either, list: true}", "[{red: 2147483647}, {red: -1}, {blue: 0.1f}]", "[]", "[]"},
        {"{type: string, map: int8_t}", "{-128: \"a b\", 127: null}", "{}", "{}"},
        {"{type: string, map: uint16_t}", "{0: \"a b\", 65535: null}", "{}", "{}"},
        {"{type: string, map: int}", "{-2147483648: \"a b\", 2147483647: null}", "{}", "{}"},
        {"{type: bool, map: Tint}", "{red: true, blue: false}", "{}", "{}"},
        {"{type: bool, map: Paint}", "{none: true, red: true, blue: false}", "{}", "{}"},
        {"{type: bool, map: entity}", "{e1: true}", "{}", "{}"},
        {"{type: int, local: true}", NULL, NULL, NULL},
    };
    static const char schema[] =
        "types: {Fixed: {c: short, as: int16_t}, Vec: {c: vec2, as: float, array: 2}, Tint: {enum: [red, blue]},\n"
        "        Marks: {flags: [red, blue]}, Pair: {fields: {red: int, blue: float}}, Lone: {fields: {red: int}},\n"
        "        Either: {one_of: {red: int, blue: float}}}\n"
        "data: {Paint: {fields: {x: int}, entries: {red: , blue: }}, Tool: {fields: {x: int}, entries: {red: , axe: "
        "}}}\n"
        "common: {f: %s}\n"
        "entities: {T: {}}";
    size_t opened = 0;
    (void)state;
    for (size_t pair = 0; pair < (COUNT_OF(kinds) - 1) * COUNT_OF(kinds); pair++) {
        Arena arena = {0};
        const char *const *from = kinds[pair / COUNT_OF(kinds)], *const *to = kinds[pair % COUNT_OF(kinds)];
        const char *body = hasa_arena_format(
            &arena, "entities: [{type: T, common: {f: %s}}, {type: T, common: {f: %s}}, {type: T, common: {f: %s}}]",
            from[1], from[2], from[3]);
        opened +=
            !*judge(&arena, hasa_arena_format(&arena, schema, from[0]), hasa_arena_format(&arena, schema, to[0]), body);
        hasa_arena_free(&arena);
    }
    assert_true(opened > 70 && opened < 150);
}

#define PARTS "entities: {T: {parts: {a: A, b: B}}}\n"

static void diff_agrees_with_the_loader_on_moves_keys_and_relations(void **state)
{
    static const char old[] = "types: {E: {enum: [x, y]}}\n"
                              "common: {c: int}\n"
                              "components: {A: {fields: {f: int, m: {type: int, map: E}}}, B: {fields: {g: int}}}\n"
                              "relations: {R: {from: A, to: B}, S: {}}\n" PARTS;
    static const char body[] =
        "entities: [{type: T, id: e1, relations: {R: e1, S: e1}, common: {c: 2147483647},\n"
        "  parts: {a: {type: A, set: {f: 2147483647, m: {x: 1, y: 2}}}, b: {type: B, set: {g: 7}}}}]";
#define SCHEMA(enum, common, a, b, rest) \
    "types: {E: {enum: " enum "}}\ncommon: {" common "}\ncomponents: {A: {" a "}, B: {" b "}, C: {}}\n" rest
#define FIELDS(f) "fields: {m: {type: int, map: E}, " f "}"
#define SAME_RELATIONS "relations: {R: {from: A, to: B}, S: {}}\n"
#define VALUES(common, a, b) SCHEMA("[x, y]", common, a, b, SAME_RELATIONS PARTS)
#define REST(rest) SCHEMA("[x, y]", "c: int", FIELDS("f: int"), "fields: {g: int}", rest)
    static const char *const cases[][2] = {
        {VALUES("c: int", FIELDS(""), "fields: {g: int}"), "A has no field 'f'"},
        {VALUES("c: int", "props: {f: int}, " FIELDS(""), "fields: {g: int}"), ""},
        {VALUES("c: int", FIELDS(""), "fields: {g: int, h: {type: double, was: a.f}}"), ""},
        {VALUES("c: int", FIELDS(""), "fields: {g: int, h: {type: int8_t, was: a.f}}"),
         "cannot take a saved 2147483647"},
        {VALUES("c: int", FIELDS(""), "fields: {g: {type: int, was: a.f}}"), "both 'g' and 'a.f'"},
        {VALUES("", FIELDS(""), "fields: {g: int, h: {type: int, was: [a.f, common.c]}}"), "takes the place of both"},
        {VALUES("d: {type: int, was: a.f}", FIELDS("h: {type: int, was: common.c}"), "fields: {g: int}"), ""},
        {VALUES("", FIELDS("f: int"), "fields: {g: int}") "props: {c: int}", ""},
        {SCHEMA("[z: {was: [x, y]}]", "c: int", FIELDS("f: int"), "fields: {g: int}", SAME_RELATIONS PARTS),
         "both keys 'x' and 'y'"},
        {SCHEMA("[z: {was: x}], retired: y", "c: int", FIELDS("f: int"), "fields: {g: int}", SAME_RELATIONS PARTS), ""},
        {SCHEMA("[x, y]", "c: int, h: {type: entity, was: b.g}", FIELDS("f: int"), "",
                "relations: {R: {}, S: {}}\nentities: {T: {retired: b, parts: {a: A}}}"),
         "field 'h' of common"},
        {REST("relations: {S: {}}\n" PARTS), "the relation 'R' is gone"},
        {REST("retired: R\nrelations: {Q: {was: S}}\n" PARTS), ""},
        {REST("relations: {Q: {was: [R, S]}}\n" PARTS), "both 'R' and 'S'"},
        {REST("relations: {R: {from: C}, S: {}}\n" PARTS), "a saved T may be the source of relation 'R'"},
        {REST("relations: {R: {to: C}, S: {}}\n" PARTS), "a saved T may be the target of relation 'R'"},
        {REST("retired: R\nrelations: {Q: {to: C}, S: {}}\n" PARTS), ""},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        const char *listed = judge(&arena, old, cases[i][0], body);
        assert_contains(listed, cases[i][1]);
        if (!*cases[i][1])
            assert_string_equal(listed, "");
        hasa_arena_free(&arena);
    }
}

static void a_child_that_is_made_anew_loses_a_relation_that_it_does_not_fit(void **state)
{
    Arena arena = {0};
    (void)state;
    const char *listed = judge(
        &arena,
        "{components: {L: {}}, relations: {R: {to: L}}, entities: {Pup: {parts: {l: L}}, Wolf: {children: {pup: "
        "Pup}}}}",
        "{retired: Pup, components: {L: {}}, relations: {R: {to: L}}, entities: {Cub: {}, Wolf: {children: {pup: "
        "Cub}}}}",
        "entities: [{type: Wolf, id: e1, children: {pup: e2}, relations: {R: e2}}, {type: Pup, id: e2, parent: e1}]");
    assert_string_equal(listed, "");
    hasa_arena_free(&arena);
}

static void a_second_name_for_a_number_is_never_saved(void **state)
{
    static const char old[] = "{types: {E: {enum: {a: 1, alias: 1}}}, globals: {m: {type: int, map: E}}}";
    Arena arena = {0};
    (void)state;
    assert_string_equal(judge(&arena, old, old, "globals: {m: {a: 1}}"), "");
    assert_string_equal(
        judge(&arena, old, "{types: {E: {enum: [a]}}, globals: {m: {type: int, map: E}}}", "globals: {m: {a: 1}}"), "");
    hasa_arena_free(&arena);
}

/* Each case is an old schema, a save of it, a change that the diff lists, and that change with what the diff advises.
 */
static void each_remedy_is_accepted(void **state)
{
    static const char *const cases[][4] = {
        {"entities: {Enemy: {}}", "entities: [{type: Enemy}]",
         "entities: {Enemy: {abstract: true}, Grunt: {extends: Enemy}}", "\nretired: Enemy"},
        {"{globals: {s: state}, entities: {A: {states: [flying]}, B: {}}}", "globals: {s: flying}",
         "globals: {s: state}\nentities: {B: {}}\nretired:\n- A", "\n- flying"},
        {"{common: {weight: int}, entities: {A: {}}}", "entities: [{type: A, common: {weight: 1}}]",
         "globals: {weight: int}\nentities: {A: {}}", "\nretired: common.weight"},
        {"{components: {Shield: {}}, entities: {A: {states: [up, shield]}}}", "entities: [{type: A, state: shield}]",
         "components: {Shield: {}}\nentities:\n A:\n  states: [up]\n  parts: {shield: Shield}",
         "\n  retired: states.shield"},
        {"entities: {Torch: {}, A: {}}", "entities: [{type: Torch}]", "components: {Torch: {}}\nentities: {A: {}}",
         "\nretired: entities.Torch"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        assert_contains(judge(&arena, cases[i][0], cases[i][2], cases[i][1]), "'retired'");
        assert_string_equal(
            judge(&arena, cases[i][0], hasa_arena_format(&arena, "%s%s", cases[i][2], cases[i][3]), cases[i][1]), "");
        hasa_arena_free(&arena);
    }
}

/* Each case is an old schema, a save of it, a new schema, and the right and a wrong section for what that retires. */
static void a_name_that_is_retired_from_one_section_is_not_dropped_from_another(void **state)
{
    static const char *const cases[][5] = {
        {"globals: {x: int}", "globals: {x: 1}", "retired: %s.x", "globals", "common"},
        {"{common: {x: int}, entities: {A: }}", "entities: [{type: A, common: {x: 1}}]",
         "{retired: %s.x, entities: {A: }}", "common", "globals"},
        {"entities: {X: }", "entities: [{type: X}]", "retired: %s.X", "entities", "components"},
        {"{components: {C: }, entities: {A: {parts: {x: C}}}}", "entities: [{type: A, parts: {x: {type: C}}}]",
         "entities: {A: {retired: %s.x}}", "parts", "states"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        const char *const *given = cases[i];
        assert_string_equal(judge(&arena, given[0], hasa_arena_format(&arena, given[2], given[3]), given[1]), "");
        assert_contains(judge(&arena, given[0], hasa_arena_format(&arena, given[2], given[4]), given[1]), "'retired'");
        hasa_arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(diff_agrees_with_the_loader_on_every_pair_of_new_field_types),
        cmocka_unit_test(diff_agrees_with_the_loader_on_moves_keys_and_relations),
        cmocka_unit_test(a_child_that_is_made_anew_loses_a_relation_that_it_does_not_fit),
        cmocka_unit_test(a_second_name_for_a_number_is_never_saved),
        cmocka_unit_test(each_remedy_is_accepted),
        cmocka_unit_test(a_name_that_is_retired_from_one_section_is_not_dropped_from_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
