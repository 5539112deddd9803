/* Data tables, props, maps and the other keys that give a game its content. */
#include "fixture.h"
#include "schema/fingerprint.h"

#define ARMOURY                                                                                  \
    "types:\n"                                                                                   \
    "  Armour: {enum: {steel: 5, wood: -1, cloth: 2}}\n"                                         \
    "  Marks: {flags: [loud, heavy, cursed]}\n"                                                  \
    "  Blast: {fields: {radius: int, power: {type: int, default: 3}}}\n"                         \
    "  Effect: {one_of: {damage: {type: int, default: 1}, blast: Blast, chain: Weapon}}\n"       \
    "data:\n"                                                                                    \
    "  Weapon:\n"                                                                                \
    "    fields: {range: int, versus: {type: int, map: Armour}, marks: Marks, effect: Effect,\n" \
    "             blasts: {type: Blast, map: int}, more: {type: Effect, list: true}}\n"          \
    "    entries:\n"

static const char *entry_text(Fixture *fixture, const Model *model, const char *entry, const char *field)
{
    const DataTable *table = hasa_find_table(model, "Weapon");
    return field_text(fixture, &table->record.fields, hasa_find_entry(table, entry)->values, field);
}

static void entries_inherit_as_entity_types_do(void **state)
{
    const Model *model =
        load_text(*state, ARMOURY "      both: {extends: [long, keen]}\n"
                                  "      base: {abstract: true, range: 1, versus: {wood: 1, cloth: 9}}\n"
                                  "      long: {extends: base, range: 0x10, versus: {steel: 2}}\n"
                                  "      keen: {extends: base, versus: {wood: 3, remove: cloth}}\n");
    assert_string_equal(entry_text(*state, model, "long", "versus"), "{wood: 1, cloth: 9, steel: 2}");
    assert_string_equal(entry_text(*state, model, "both", "versus"), "{wood: 3, steel: 2}");
    const DataTable *table = model->tables[0];
    assert_int_equal(table->entry_count, 3);
    assert_int_equal(hasa_find_entry(table, "keen")->id, 3);
    const Value *range = value_in(&table->record.fields, table->entries[0]->values, "range");
    assert_string_equal(range->written, "0x10");
    assert_string_equal(range->setter->name, "long");
    assert_null(value_in(&table->record.fields, table->entries[0]->values, "marks")->setter);
}

static void structs_in_a_map_merge_field_by_field(void **state)
{
    const Model *model = load_text(*state, ARMOURY "      a: {blasts: {7: {radius: 1}, -2: {}}}\n"
                                                   "      b: {blasts: {7: {power: 2}}}\n"
                                                   "      c: {extends: [a, b], blasts: {-2: {radius: 4}}}\n");
    assert_string_equal(entry_text(*state, model, "c", "blasts"),
                        "{-2: {radius: 4, power: 3}, 7: {radius: 1, power: 2}}");
}

static void a_dispute_over_a_key_is_settled_by_that_key(void **state)
{
#define RIVALS ARMOURY "      a: {versus: {wood: 1}}\n      b: {versus: {wood: 2}}\n      c: {extends: [a, b], versus: "
    assert_refused(*state, RIVALS "{steel: 1}}", "disagree on field 'versus'; set that key in c");
    assert_string_equal(entry_text(*state, load_text(*state, RIVALS "{wood: 3}}"), "c", "versus"), "{wood: 3}");
}

static void another_kind_replaces_a_one_of_whole(void **state)
{
    const Model *model = load_text(*state, ARMOURY "      plain: {}\n"
                                                   "      bomb: {effect: {blast: {radius: 2}}}\n"
                                                   "      big: {extends: bomb, effect: {blast: {power: 9}}}\n"
                                                   "      loop: {extends: big, effect: {chain: loop}}\n"
                                                   "      back: {extends: loop, effect: blast}\n");
    assert_string_equal(entry_text(*state, model, "plain", "effect"), "{damage: 1}");
    assert_string_equal(entry_text(*state, model, "big", "effect"), "{blast: {radius: 2, power: 9}}");
    assert_string_equal(entry_text(*state, model, "loop", "effect"), "{chain: loop}");
    assert_string_equal(entry_text(*state, model, "back", "effect"), "{blast: {radius: 0, power: 3}}");
}

static void lists_and_flags_take_append_and_remove(void **state)
{
    const Model *model = load_text(
        *state, ARMOURY "      a: {marks: [loud, heavy], more: [damage, {damage: 2}, {damage: 1}, {chain: a}]}\n"
                        "      b: {extends: a, marks: {remove: loud, append: [cursed]},\n"
                        "          more: {remove: [{damage: 1}, blast], append: [{damage: 1}]}}\n");
    assert_string_equal(entry_text(*state, model, "b", "marks"), "[heavy, cursed]");
    assert_string_equal(entry_text(*state, model, "b", "more"), "[{damage: 2}, {chain: a}, {damage: 1}]");
}

static void a_set_gives_fields_and_props(void **state)
{
    const Model *model =
        load_text(*state, "components:\n"
                          "  Mover: {props: {speed: {type: int, default: 1}}, fields: {fuel: int}}\n"
                          "  Flyer: {extends: Mover, props: {height: int}}\n"
                          "  Marker: {props: {colour: int}}\n"
                          "entities:\n"
                          "  Fast: {parts: {m: {type: Mover, set: {speed: 9}}}}\n"
                          "  Full: {parts: {m: {type: Mover, set: {fuel: 5}}}}\n"
                          "  Jet: {extends: [Fast, Full], parts: {m: {type: Flyer, set: {height: 2}}}}\n");
    const Part *part = part_named(model, "Jet", "m");
    assert_int_equal(value_in(&part->component->props, part->props, "speed")->integer, 9);
    assert_int_equal(value_in(&part->component->props, part->props, "height")->integer, 2);
    assert_int_equal(part_value(model, "Jet", "m", "fuel")->integer, 5);
    assert_ptr_equal(part_named(model, "Fast", "m")->values, hasa_find_component(model, "Mover")->initial);
    assert_ptr_equal(part_named(model, "Full", "m")->props, hasa_find_component(model, "Mover")->initial_props);
    assert_true(hasa_find_component(model, "Marker")->is_tag);
}

static void a_declaration_reaches_into_its_child(void **state)
{
    const Model *model = load_text(
        *state,
        "components: {Gun: {fields: {ammo: int, heat: int}}, Laser: {extends: Gun}}\n"
        "entities:\n"
        "  Left: {children: {tank: {type: Tank, children: {top: {state: off, parts: {gun: {set: {ammo: 3}}}}}}}}\n"
        "  Right: {children: {tank: {type: Tank, children: {top: {parts: {gun: {type: Laser, enabled: no}}}}}}}\n"
        "  Both: {extends: [Left, Right]}\n"
        "  Tank: {children: {top: Turret}}\n"
        "  Turret: {states: [on, off], parts: {gun: {slot: Gun, type: Gun, set: {heat: 7}}}}\n");
    const Child *top = &type_named(model, "Both")->children[0].children[0];
    assert_int_equal(top->state, 1);
    assert_string_equal(top->parts[0].component->header.name, "Laser");
    assert_false(top->parts[0].enabled);
    assert_int_equal(top->parts[0].values->items[0]->integer, 3);
    assert_int_equal(top->parts[0].values->items[1]->integer, 7);
    assert_ptr_equal(type_named(model, "Tank")->children[0].parts, type_named(model, "Turret")->parts);
}

static void an_heir_settles_what_its_parents_give_a_child(void **state)
{
#define KIDS                                                                            \
    "components: {Gun: {fields: {ammo: int}}}\nentities:\n  Kid: {parts: {gun: Gun}}\n" \
    "  A: {children: {kid: {type: Kid, parts: {gun: {set: {ammo: 1}}}}}}\n"             \
    "  B: {children: {kid: {type: Kid, parts: {gun: {set: {ammo: 2}}}}}}\n  C: {extends: [A, B]"
    assert_refused(*state, KIDS "}", "disagree on the 'parts' or 'children' of child 'kid'");
    const Model *model = load_text(*state, KIDS ", children: {kid: {parts: {gun: {set: {ammo: 3}}}}}}");
    assert_int_equal(type_named(model, "C")->children[0].parts[0].values->items[0]->integer, 3);
}

static void when_takes_any_and_proves_links(void **state)
{
    const Model *model = load_text(*state, "components: {Aura: {}, Glow: {links: {aura: {type: Aura, active: true}}}}\n"
                                           "entities:\n"
                                           "  E:\n    conditions: [a, b, c]\n    parts:\n"
                                           "      aura: {type: Aura, when: {any: [a, b]}}\n"
                                           "      one: {type: Glow, when: b}\n"
                                           "      two: {type: Glow, when: {all: c, any: [a, b]}}\n"
                                           "  F: {extends: E, parts: {two: {when: a}}}\n");
    assert_int_equal(part_named(model, "E", "two")->when, 4);
    assert_int_equal(part_named(model, "E", "two")->when_any, 3);
    assert_int_equal(part_named(model, "F", "two")->when_any, 0);
}

static void c_types_are_data_or_local(void **state)
{
    const Model *model =
        load_text(*state, "types:\n"
                          "  Mat: {c: mat2, as: Vec, array: 2}\n"
                          "  Vec: {c: vec2, as: float, array: 2}\n"
                          "  Fixed: {c: fixed_t, as: int16_t}\n"
                          "  Node: {fields: {rest: {type: Holder, list: true}}}\n"
                          "  Holder: {fields: {nodes: {type: Node, list: true}, body: Body}}\n"
                          "  Body: {c: BodyId, local: true}\n"
                          "globals: {m: {type: Mat, default: [[1, 2], [3]]}, f: {type: Fixed, default: -4}}\n");
    const Fields *globals = &model->globals.fields;
    assert_string_equal(field_text(*state, globals, model->globals.initial, "m"), "[[1, 2], [3]]");
    assert_int_equal(value_in(globals, model->globals.initial, "f")->integer, -4);
    assert_int_equal(model->globals.size, 18);
    assert_true(hasa_find_type(model, "Node")->has_local);
    assert_false(model->globals.has_local);
}

static void null_is_never_a_word(void **state)
{
    const Model *model =
        load_text(*state, "globals: {a: {type: string, default: null, doc: ~}, b: {type: text, default: 'null'}}");
    assert_string_equal(model->globals.initial->items[0]->string, "");
    assert_null(model->globals.fields.items[0].header.doc);
    assert_string_equal(model->globals.initial->items[1]->string, "null");
}

static void what_migration_needs_is_accepted(void **state)
{
    const Model *model = load_text(
        *state, "$schema: hasa.json\nretired: [Boss, common.weight]\nglobals: {weight: int}\n"
                "types:\n  Item: {enum: [a], retired: b}\n  Stack: {fields: {item: Item}}\n"
                "  text: {enum: [own]}\n"
                "props: {reward: Item, kind: text}\n"
                "components: {Bag: {fields: {all: {type: Stack, buffer: true, was: [common.all, old.all]}}}}\n"
                "entities: {Boss: {abstract: true}, Foe: {abstract: true}, Imp: {extends: Foe, was: Foe}}\n");
    assert_string_equal(model->components[0]->fields.items[0].header.was.items[1].text, "old.all");
    assert_string_equal(model->retired.items[1].text, "common.weight");
    assert_int_equal(model->props.fields.items[1].type->kind, HASA_KIND_ENUM);
}

static void an_abstract_type_has_a_preview(void **state)
{
    const Model *model = load_text(
        *state, "components: {Gun: {fields: {ammo: {type: int, required: true}}}}\n"
                "entities:\n"
                "  Armed: {abstract: true, states: [a, b], parts: {gun: {type: Gun, active_in: [b, c]}, x: {}}}\n"
                "  Tank: {extends: Armed, states: c, parts: {gun: {set: {ammo: 1}}}, without: x}\n");
    const EntityType *preview = type_named(model, "Armed")->preview;
    assert_string_equal(part_names(*state, preview), "gun x");
    assert_int_equal(preview->parts[0].states, 2);
    assert_int_equal(type_named(model, "Armed")->part_count, 0);
}

static uint64_t fingerprint_of(Fixture *fixture, const char *text, const char *old, const char *changed)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    const Model *model = load_text(
        fixture, hasa_arena_format(&fixture->arena, "%.*s%s%s", (int)(at - text), text, changed, at + strlen(old)));
    Fingerprints all = hasa_fingerprints(&fixture->arena, model);
    uint64_t sum = 0;
    for (size_t i = 0; i < all.count; i++)
        sum = sum * 31 + all.items[i].digest;
    return sum;
}

static void fingerprints_cover_what_is_compiled_and_no_value(void **state)
{
    static const char text[] =
        "types: {N: {c: n_t, as: int}, O: {one_of: {a: int}}}\n"
        "data: {D: {fields: {v: int}, entries: {e: {v: 1}}}}\n"
        "interfaces: {I: {methods: {m: {returns: int, combine: sum}, t: {order: birth}}}}\n"
        "components:\n  T: {}\n  C: {hooks: restore, props: {p: {type: int, default: 2}},\n"
        "      fields: {b: {type: int, buffer: true}, k: {type: int, map: int}, l: {type: int, local: true}}}\n"
        "entities:\n  E: {conditions: [x, y], states: [s, u], parts: {c: {type: C, when: {any: x}, set: {p: 3}}}}\n"
        "  F: {children: {kid: {type: E, parts: {c: {enabled: false, set: {l: 4}}}}}}\n"
        "queries: {Q: {any: C, optional: T, states: s, spans: true}}\n"
        "relations: {R: {from: C, to: C, grants: x, if_lost: destroy}}\nevents: {V: {fields: {w: int}}}\n";
    static const char *const compiled[][2] = {{"as: int", "as: float"},
                                              {"one_of", "fields"},
                                              {"{e: ", "{f: "},
                                              {"sum", "max"},
                                              {"order: birth", ""},
                                              {"restore", "create"},
                                              {"p: {type: int", "p: {type: float"},
                                              {"buffer", "list"},
                                              {"map: int", "map: D"},
                                              {"local: true", "local: false"},
                                              {"any: x", "any: y"},
                                              {"enabled: false", "enabled: true"},
                                              {"any: C", "all: C"},
                                              {"optional: T, ", ""},
                                              {"states: s,", "states: u,"},
                                              {"spans: true", "spans: false"},
                                              {"to: C", "to: T"},
                                              {"grants: x", "grants: y"},
                                              {"destroy", "clear"},
                                              {"w: int", "w: bool"}};
    static const char *const tunable[][2] = {
        {"v: 1", "v: 5"}, {"default: 2", "default: 5"}, {"p: 3", "p: 5"}, {"l: 4", "l: 5"}};
    uint64_t original = fingerprint_of(*state, text, "", "");
    for (size_t i = 0; i < COUNT_OF(compiled); i++)
        if (fingerprint_of(*state, text, compiled[i][0], compiled[i][1]) == original)
            fail_msg("'%s' is not in a fingerprint", compiled[i][0]);
    for (size_t i = 0; i < COUNT_OF(tunable); i++)
        assert_true(fingerprint_of(*state, text, tunable[i][0], tunable[i][1]) == original);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        schema_test(entries_inherit_as_entity_types_do),
        schema_test(structs_in_a_map_merge_field_by_field),
        schema_test(a_dispute_over_a_key_is_settled_by_that_key),
        schema_test(another_kind_replaces_a_one_of_whole),
        schema_test(lists_and_flags_take_append_and_remove),
        schema_test(a_set_gives_fields_and_props),
        schema_test(a_declaration_reaches_into_its_child),
        schema_test(an_heir_settles_what_its_parents_give_a_child),
        schema_test(when_takes_any_and_proves_links),
        schema_test(c_types_are_data_or_local),
        schema_test(null_is_never_a_word),
        schema_test(what_migration_needs_is_accepted),
        schema_test(an_abstract_type_has_a_preview),
        schema_test(fingerprints_cover_what_is_compiled_and_no_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
