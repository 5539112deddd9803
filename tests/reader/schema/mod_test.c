/* What a mod makes of a model. Its mistakes are in bad/. */
#include "fixture.h"

#define GAME "tests/reader/schema/modded.yaml"

static const Mod *load_mod(Fixture *fixture, const Model *model, const char *text)
{
    const Mod *mod = try_mod(fixture, model, "mod.yaml", text);
    assert_string_equal(messages(fixture), "");
    assert_non_null(mod);
    return mod;
}

static const char *weapon(Fixture *fixture, const Model *model, const char *name, const char *field)
{
    const DataTable *table = hasa_find_table(model, "Weapon");
    return field_text(fixture, &table->record.fields, hasa_find_entry(table, name)->values, field);
}

static const char frost[] =
    "$schema: mod.json\nmod: frost\n"
    "entities:\n"
    "  FrostKing: {extends: FrostGoblin, initial: hunting, parts: {gun: {enabled: false}}}\n"
    "  FrostGoblin: {extends: Goblin, props: {bounty: 5}, parts: {gun: {set: {weapon: icicle}}}}\n"
    "  Goblin: {parts: {living: {set: {hp: 12, armour: steel}}}}\n"
    "data:\n  Weapon:\n    entries:\n"
    "      icicle: {extends: [rifle, cold], effects: {append: [{spawn: FrostKing}]}}\n"
    "      cold: {abstract: true, versus: {steel: 1}}\n"
    "      rifle: {range: 7, effects: {append: [{chain: icicle}]}}\n";

static void changes_come_before_additions_and_spare_compiled_heirs(void **state)
{
    const Model *game = load_file(*state, GAME);
    const Mod *mod = load_mod(*state, game, frost);
    const Model *model = mod->model;
    assert_int_equal(part_value(model, "FrostKing", "living", "hp")->integer, 12);
    assert_int_equal(part_named(model, "FrostKing", "living")->props->items[0]->integer, 1);
    assert_int_equal(part_value(model, "Chief", "living", "hp")->integer, 3);
    assert_string_equal(weapon(*state, model, "icicle", "range"), "7");
    assert_string_equal(weapon(*state, model, "icicle", "versus"), "{wood: 50, steel: 1}");
    assert_string_equal(weapon(*state, model, "icicle", "effects"),
                        "[{damage: 10}, {chain: icicle}, {spawn: FrostKing}]");
    assert_string_equal(weapon(*state, model, "sniper", "effects"), "[{damage: 10}]");

    const EntityType *king = type_named(model, "FrostKing");
    assert_int_equal(mod->type_count, 4);
    assert_string_equal(mod->types[0]->header.name, "Goblin");
    assert_ptr_equal(mod->types[2], king);
    assert_int_equal(king->id, 5);
    assert_int_equal(king->base->id, type_named(game, "Goblin")->id);
    assert_int_equal(king->initial_state, 1);
    assert_false(king->parts[1].enabled);
    assert_int_equal(mod->entry_count, 2);
    assert_int_equal(mod->entries[1].entry->id, 3);

    assert_int_equal(part_value(game, "Goblin", "living", "hp")->integer, 3);
    assert_string_equal(weapon(*state, game, "rifle", "range"), "5");
    assert_null(hasa_find_entity_type(game, "FrostKing"));
}

static void later_mods_win_and_their_appends_add_up(void **state)
{
    const Model *first = load_mod(*state, load_file(*state, GAME), frost)->model;
    const Model *model =
        load_mod(*state, first,
                 "mod: more\nentities: {FrostGoblin: {props: {bounty: 6}}, Yeti: {extends: FrostGoblin}}\n"
                 "data: {Weapon: {entries: {rifle: {range: 8, effects: {append: [{damage: 1}]}}}}}")
            ->model;
    assert_string_equal(weapon(*state, model, "rifle", "range"), "8");
    assert_string_equal(weapon(*state, model, "rifle", "effects"), "[{damage: 10}, {chain: icicle}, {damage: 1}]");
    assert_int_equal(type_named(model, "Yeti")->props->items[0]->integer, 6);
    assert_int_equal(type_named(model, "FrostKing")->props->items[0]->integer, 5);
    assert_string_equal(type_named(model, "Yeti")->base->header.name, "Goblin");
}

static void declared_children_follow_their_type_but_for_their_own_values(void **state)
{
    const Model *game = load_text(
        *state,
        "common: {x: int, y: int}\ncomponents: {Living: {fields: {hp: int, age: int, fears: {type: int, map: int}}}}\n"
        "entities:\n  Camp: {children: {orc: {type: Orc, children: {pet: {common: {y: 2}}}}}}\n"
        "  Orc: {children: {pet: {type: Imp, parts: {living: {set: {age: 7, fears: {1: 1}}}}}}}\n"
        "  Imp: {states: [a, b], parts: {living: Living}}\n  Rock: {}\n");
    const Mod *mod = load_mod(*state, game,
                              "mod: m\nentities:\n  Fort: {extends: Camp}\n  Imp: {initial: b, common: {x: 5, y: 5},\n"
                              "    parts: {living: {enabled: false, set: {hp: 12, age: 1, fears: {1: 9, 2: 9}}}}}");
    assert_int_equal(mod->type_count, 4);
    const Child *pet = &type_named(mod->model, "Fort")->children[0].children[0];
    const Fields *living = &pet->parts[0].component->fields;
    assert_ptr_equal(pet->type, type_named(mod->model, "Imp"));
    assert_int_equal(pet->state, 1);
    assert_false(pet->parts[0].enabled);
    assert_int_equal(pet->common->items[0]->integer, 5);
    assert_int_equal(pet->common->items[1]->integer, 2);
    assert_string_equal(field_text(*state, living, pet->parts[0].values, "hp"), "12");
    assert_string_equal(field_text(*state, living, pet->parts[0].values, "age"), "7");
    assert_string_equal(field_text(*state, living, pet->parts[0].values, "fears"), "{1: 1, 2: 9}");
    assert_int_equal(type_named(game, "Orc")->children[0].parts[0].values->items[0]->integer, 0);
}

static size_t memory_for(Fixture *fixture, int variants)
{
    const Model *game = load_file(fixture, GAME);
    Text text = {.arena = &fixture->arena};
    hasa_text_add(&text, "mod: many\nentities:\n");
    for (int i = 0; i < variants; i++)
        hasa_text_add(&text, hasa_arena_format(text.arena,
                                               " V%d: {extends: Goblin, parts: {gun: {set: {weapon: w%d}}}}\n", i, i));
    hasa_text_add(&text, "data:\n Weapon:\n  entries:\n");
    for (int i = 0; i < 10 * variants; i++)
        hasa_text_add(&text,
                      hasa_arena_format(text.arena, "   w%d: {extends: [rifle, sniper], range: %d}\n", i, i + 1));
    size_t before = fixture->arena.total;
    assert_int_equal(load_mod(fixture, game, hasa_text_string(&text))->entry_count, 10 * variants);
    return fixture->arena.total - before;
}

static void memory_grows_in_line_with_the_mod(void **state)
{
    size_t small = memory_for(*state, 100);
    assert_true(memory_for(*state, 1000) < 14 * small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        schema_test(changes_come_before_additions_and_spare_compiled_heirs),
        schema_test(later_mods_win_and_their_appends_add_up),
        schema_test(declared_children_follow_their_type_but_for_their_own_values),
        schema_test(memory_grows_in_line_with_the_mod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
