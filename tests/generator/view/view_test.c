/* What the view decides, read from the C that it gives. */
#include "cli/pipeline.h"
#include "support/arena.h"

static GeneratedC generate(void **state, const char *yaml)
{
    Diagnostics diagnostics = {.arena = *state};
    Reader reader = {.arena = *state, .diagnostics = &diagnostics};
    const Spelling *spelling = hasa_load_checked_memory(&reader, "game.yaml", yaml, strlen(yaml));
    Text messages = {.arena = *state};
    hasa_diagnostics_write(&diagnostics, false, &messages);
    assert_string_equal(hasa_text_string(&messages), "");
    GeneratedC code;
    assert_true(hasa_render_c(&diagnostics, spelling, true, &code));
    return code;
}

static const char *header_of(void **state, const char *yaml)
{
    GeneratedC code = generate(state, yaml);
    return hasa_text_string(&code.header);
}

static const char *source_of(void **state, const char *yaml)
{
    GeneratedC code = generate(state, yaml);
    return hasa_text_string(&code.source);
}

/* The text from `start` to the next `end`. */
static const char *excerpt(void **state, const char *text, const char *start, const char *end)
{
    const char *from = strstr(text, start);
    assert_non_null(from);
    const char *to = strstr(from, end);
    assert_non_null(to);
    return hasa_arena_copy(*state, from, (size_t)(to - from));
}

static const char *row(void **state, const char *source, const char *id)
{
    return excerpt(state, source, hasa_arena_format(*state, "    [%s] = {", id), "\n    },");
}

static void a_schema_names_only_the_add_ons_that_its_keys_need(void **state)
{
    static const char *const cases[][2] = {
        {"props: {n: int}", "content"},
        {"components: {C: {props: {n: int}}}", "content"},
        {"data: {D: {fields: {m: {type: int, map: int}}}}", "content"},
        {"globals: {t: {type: text, local: true}}", "containers"},
        {"components: {C: {fields: {m: {type: int, map: int}}}}", "containers"},
        {"entities: {A: {}, B: {children: {a: A}}}", "children"},
        {"relations: {R: {}}", "relations"},
        {"interfaces: {I: {methods: {m: {order: birth}}}}", "birth"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(source_of(state, cases[i][0]),
                        hasa_arena_format(*state, "addons[] = {&hasa_%s_addon, NULL}", cases[i][1]));
    assert_lacks(source_of(state, "common: {s: string, l: {type: int, list: true}}\nentities: {A: {}}"), "addon");
}

static void what_a_type_holds_passes_through_lists_in_any_order(void **state)
{
    const char *source = source_of(state, "types:\n"
                                          "  A: {fields: {b: {type: B, list: true}}}\n"
                                          "  B: {fields: {c: {type: C, list: true}}}\n"
                                          "  C: {fields: {a: {type: A, list: true}, who: entity}}\n"
                                          "  Plain: {fields: {n: int}}\n");
    assert_contains(row(state, source, "GAME_WORLD_SHAPE_A"), ".holds = HASA_HOLDS_SHARED | HASA_HOLDS_ENTITY,");
    assert_lacks(row(state, source, "GAME_WORLD_SHAPE_PLAIN"), ".holds");
}

static void an_entity_type_holds_what_its_slots_could(void **state)
{
    const char *source = source_of(state, "components: {Base: {}, Heir: {extends: Base, fields: {t: text}}}\n"
                                          "entities: {Fixed: {parts: {p: Base}}, Open: {parts: {p: {slot: Base}}}}\n");
    assert_contains(row(state, source, "GAME_TYPE_OPEN"), ".holds = HASA_HOLDS_OWNED,");
    assert_lacks(row(state, source, "GAME_TYPE_FIXED"), ".holds");
}

static void a_component_stays_only_if_each_level_with_hooks_has_restore(void **state)
{
    const char *source = source_of(state, "components:\n"
                                          "  Old: {hooks: create}\n"
                                          "  OnOld: {extends: Old, hooks: restore}\n"
                                          "  Ready: {hooks: [create, restore]}\n"
                                          "  OnReady: {extends: Ready}\n");
    assert_contains(row(state, source, "GAME_WORLD_COMPONENT_ON_OLD"), ".must_leave = true");
    assert_lacks(row(state, source, "GAME_WORLD_COMPONENT_ON_READY"), ".must_leave");
    assert_contains(row(state, source, "GAME_WORLD_COMPONENT_ON_READY"), ".restore = game_world_hook_ready_on_restore");
}

static void masks_name_their_bits(void **state)
{
    const char *source = source_of(state, "components: {C: {}}\n"
                                          "entities:\n"
                                          "  E:\n"
                                          "    states: [a, b, c]\n"
                                          "    conditions: [x, y, z]\n"
                                          "    parts: {p: {type: C, active_in: b, when: {any: [x, z]}, unless: y}}\n");
    assert_contains(source, ".inactive_in = 0x5 /* a, c */");
    assert_contains(source, ".when_any = 0x5 /* x, z */");
    assert_contains(source, ".unless = 0x2 /* y */");
}

static void a_kind_with_a_default_has_it_in_its_field(void **state)
{
    const char *source = source_of(state, "types: {U: {one_of: {a: int, b: {type: int, array: 2, default: [1, 2]}}}}");
    assert_contains(source, ".initial = &(const int[2]){1, 2}");
}

static void new_names_give_way_to_those_of_the_schema(void **state)
{
    const char *header = header_of(state, "interfaces:\n"
                                          "  Globals: {methods: {reset: {}}}\n"
                                          "  AlienNew: {methods: {many: {}}}\n"
                                          "entities: {Alien: {}, Rock: {}}\n");
    assert_lacks(header, "HasaResult game_globals_reset(");
    assert_lacks(header, "HasaResult game_alien_new_many(");
    assert_contains(header, "HasaResult game_rock_new_many(");
}

static void a_map_is_read_only_unless_some_field_changes_it(void **state)
{
    const char *header = header_of(state, "props: {a: {type: int, map: int}, b: {type: float, map: int}}\n"
                                          "common: {c: {type: float, map: int}}\n");
    assert_contains(header, "    const GameIntIntMapItem *items;");
    assert_lacks(header, "game_int_int_map_put");
    assert_contains(header, "    GameIntFloatMapItem *items;");
    assert_contains(header, "game_int_float_map_put");
}

static void the_header_has_no_body_before_its_last_declaration(void **state)
{
    const char *header =
        header_of(state, "components: {C: {props: {n: int}, fields: {b: {type: int, buffer: true}}}}\n"
                         "entities: {E: {parts: {c: C}}}\n"
                         "data: {D: {fields: {}}}\nevents: {V: {}}\nqueries: {Q: {all: C, spans: true}}\n");
    const char *declarations = excerpt(state, header, "#ifndef", "That is the whole interface");
    assert_lacks(declarations, "\n{\n");
    static const char *const names[] = {"game_e_new(",  "game_c_props(", "game_d_find(",
                                        "game_v_emit(", "game_q_spans(", "game_int_buffer_push("};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(declarations, names[i]);
}

static void the_smaller_headers_ignore_entity_types_and_docs(void **state)
{
    static const char format[] =
        "doc: %s\n"
        "x-doc: &doc {doc: %s}\n"
        "types: {T: {<<: *doc, enum: [{a: *doc}]}, U: {<<: *doc, one_of: {n: {<<: *doc, type: int}}}}\n"
        "interfaces: {I: {<<: *doc, methods: {m: {<<: *doc, args: {n: {<<: *doc, type: int}}}}}}\n"
        "components: {C: {<<: *doc, implements: I, props: {p: {<<: *doc, type: int}}}, H: {extends: C}}\n"
        "data: {D: {<<: *doc, fields: {}, entries: {e: *doc}}}\n"
        "events: {V: *doc}\nrelations: {R: *doc}\n"
        "queries: {Q: {<<: *doc, all: C, states: idle, spans: true}}\n"
        "entities: {%s E: {states: [{idle: *doc}], parts: {c: C}}, %s}\n";
    GeneratedC before = generate(state, hasa_arena_format(*state, format, "One.", "One.", "", ""));
    GeneratedC after = generate(
        state, hasa_arena_format(*state, format, "Two.", "Two.",
                                 "New: {states: idle, parts: {x: H, y: {slot: I}}, children: {k: E}},", "Rock: {}"));
    assert_string_equal(hasa_text_string(&before.components_header), hasa_text_string(&after.components_header));
    assert_string_equal(hasa_text_string(&before.states_header), hasa_text_string(&after.states_header));
    assert_contains(hasa_text_string(&after.components_header), "game_c_on_m(");
    assert_contains(hasa_text_string(&after.states_header), "GAME_STATE_IDLE");
    assert_contains(hasa_text_string(&after.header), "/* Two. */");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_arena(a_schema_names_only_the_add_ons_that_its_keys_need),
        test_in_arena(what_a_type_holds_passes_through_lists_in_any_order),
        test_in_arena(an_entity_type_holds_what_its_slots_could),
        test_in_arena(a_component_stays_only_if_each_level_with_hooks_has_restore),
        test_in_arena(masks_name_their_bits),
        test_in_arena(a_kind_with_a_default_has_it_in_its_field),
        test_in_arena(new_names_give_way_to_those_of_the_schema),
        test_in_arena(a_map_is_read_only_unless_some_field_changes_it),
        test_in_arena(the_header_has_no_body_before_its_last_declaration),
        test_in_arena(the_smaller_headers_ignore_entity_types_and_docs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
