#include "runtime/rollback/fixture.h"

static const HasaField *field_named(const HasaShape *shape, const char *name)
{
    const HasaField *field;
    for (size_t i = 0; (field = hasa_reflect_field(shape, i)); i++)
        if (strcmp(field->name, name) == 0)
            break;
    assert_non_null(field);
    return field;
}

static void assert_entry(HasaEntry entry, const char *name, uint16_t id, const char *doc)
{
    assert_string_equal(entry.name, name);
    assert_int_equal(entry.id, id);
    assert_string_equal(entry.doc ? entry.doc : "(none)", doc);
}

static void assert_old_name(HasaOldNames names, const char *name)
{
    assert_non_null(names);
    assert_string_equal(names[0], name);
    assert_null(names[1]);
}

static void types_list_their_states_conditions_parts_and_children(void **state)
{
    const HasaWorld *world = ((Park *)*state)->world;
    assert_entry(hasa_reflect_type(world, 0), "Goose", PARK_TYPE_GOOSE, "A nuisance.");
    assert_entry(hasa_reflect_type(world, 3), "Ball", PARK_TYPE_BALL, "(none)");
    assert_entry(hasa_reflect_state(world, PARK_TYPE_FOX, 1), "resting", PARK_STATE_RESTING, "Lies still.");
    assert_entry(hasa_reflect_condition(world, PARK_TYPE_FOX, 1), "hungry", PARK_CONDITION_HUNGRY, "(none)");
    HasaEntry legs = hasa_reflect_part(world, PARK_TYPE_FOX, 1), hen = hasa_reflect_child(world, PARK_TYPE_NEST, 0);
    assert_entry(legs, "legs", PARK_PART_LEGS, "How it gets about.");
    assert_string_equal(legs.slot, "Moving");
    assert_string_equal(legs.component->name, "Runner");
    assert_null(hasa_reflect_part(world, PARK_TYPE_FOX, 0).slot);
    assert_entry(hen, "hen", PARK_CHILD_HEN, "Sits on it.");
    assert_int_equal(hen.child_type, PARK_TYPE_GOOSE);
}

static void question_without_an_answer_gives_zero(void **state)
{
    HasaWorld *world = ((Park *)*state)->world;
    assert_null(hasa_reflect_type(world, 4).name);
    assert_null(hasa_reflect_type(world, SIZE_MAX).name);
    assert_null(hasa_reflect_state(world, PARK_TYPE_FOX, 2).name);
    assert_null(hasa_reflect_condition(world, PARK_TYPE_BALL, 0).name);
    assert_null(hasa_reflect_part(world, 0, 0).name);
    assert_null(hasa_reflect_child(world, 999, 0).name);
    assert_null(hasa_reflect_props(world, 999).shape);
    assert_null(hasa_reflect_field(NULL, 0));
    assert_null(hasa_reflect_values(NULL, world).address);
    HasaEntity ball = park_ball_new(world, NULL);
    assert_null(hasa_reflect_component(world, ball, PARK_PART_HEART).shape);
    hasa_unplug(world, ball, PARK_PART_LEGS);
    assert_null(hasa_reflect_component(world, ball, PARK_PART_LEGS).address);
    hasa_destroy(world, ball);
    assert_int_equal(hasa_reflect_common(world, ball).count, 0);
}

static void fields_have_types_offsets_ranges_and_docs_with_the_inherited_first(void **state)
{
    HasaWorld *world = ((Park *)*state)->world;
    HasaEntity ball = park_ball_new(world, NULL);
    park_runner_plug(world, ball, PARK_PART_LEGS, NULL);
    HasaValues runner = hasa_reflect_component(world, ball, PARK_PART_LEGS);
    assert_ptr_equal(runner.address, park_runner_get(world, ball));
    assert_int_equal(runner.shape->size, sizeof(ParkRunner));
    const HasaField *speed = hasa_reflect_field(runner.shape, 0), *burst = hasa_reflect_field(runner.shape, 1);
    assert_string_equal(speed->doc, "Metres a second.");
    assert_int_equal(speed->shape->kind, HASA_KIND_FLOAT);
    assert_near(*(const float *)speed->min, 0, 0);
    assert_near(*(const float *)speed->max, 10, 0);
    assert_int_equal(burst->offset, offsetof(ParkRunner, burst));
    assert_string_equal(burst->shape->name, "double");
    assert_null(burst->min);
    assert_null(hasa_reflect_field(runner.shape, 2));
    *(float *)hasa_reflect_values(speed, runner.address).address = 3;
    assert_near(park_walker_get(world, ball)->speed, 3, 0);
}

static void arrays_lists_constants_and_records_can_be_walked(void **state)
{
    HasaWorld *world = ((Park *)*state)->world;
    HasaEntity goose = park_goose_new(world, NULL);
    HasaValues notes = hasa_reflect_component(world, goose, PARK_PART_NOTES);
    HasaValues scores = hasa_reflect_values(field_named(notes.shape, "scores"), notes.address);
    assert_int_equal(scores.count, 3);
    assert_int_equal(((const int16_t *)scores.address)[2], 3);
    HasaValues route = hasa_reflect_values(field_named(notes.shape, "route"), notes.address);
    assert_int_equal(route.count, 1);
    assert_string_equal(((const ParkStop *)route.address)->name, "pond");
    assert_ptr_equal(field_named(route.shape, "branches")->shape, route.shape);
    assert_int_equal(((const ParkStop *)route.shape->defaults)->wait, 2);
    const HasaShape *layers = field_named(notes.shape, "layers")->shape;
    assert_int_equal(layers->constant_count, 3);
    assert_string_equal(layers->constants[2].name, "air");
    assert_int_equal(layers->constants[2].value, PARK_LAYERS_AIR);
    assert_ptr_equal(hasa_reflect_globals(world).address, park_globals(world));
    assert_ptr_equal(hasa_reflect_common(world, goose).address, park_common(world, goose));
    assert_ptr_equal(hasa_reflect_props(world, PARK_TYPE_GOOSE).address, park_props(world, goose));
    assert_int_equal(field_named(hasa_reflect_globals(world).shape, "device")->shape->kind, HASA_KIND_OPAQUE);
}

static void tables_carry_every_earlier_and_retired_name(void **state)
{
    const HasaSchema *schema = hasa_head(((Park *)*state)->world)->schema;
    const HasaTypeInfo *goose = &schema->types[PARK_TYPE_GOOSE];
    const HasaShape *heart = schema->components[goose->parts[0].component].shape;
    const HasaShape *mood = field_named(schema->components[goose->parts[3].component].shape, "mood")->shape;
    assert_old_name(schema->retired, "Dodo");
    assert_old_name(goose->was, "Gander");
    assert_old_name(goose->retired, "beak");
    assert_null(goose->states_were[0]);
    assert_old_name(goose->states_were[1], "asleep");
    assert_old_name(goose->conditions_were[0], "damp");
    assert_old_name(goose->parts[1].was, "feet");
    assert_old_name(field_named(schema->components[goose->parts[1].component].shape, "speed")->was, "pace");
    assert_old_name(heart->was, "Pump");
    assert_old_name(heart->retired, "valves");
    assert_old_name(mood->constants[1].was, "angry");
    assert_old_name(mood->retired, "sulky");
}

static void assert_dump(const HasaWorld *world, HasaEntity entity, const char *expected)
{
    char *text = park_dump(world, entity);
    assert_string_equal(text, expected);
    free(text);
}

static void dump_prints_the_whole_entity(void **state)
{
    HasaWorld *world = ((Park *)*state)->world;
    HasaEntity nest = park_nest_new(world, NULL), hen = hasa_child(world, nest, PARK_CHILD_HEN);
    hasa_grant(world, hen, PARK_CONDITION_WET);
    hasa_set_enabled(world, hen, PARK_PART_LUNGS, false);
    hasa_set_asleep(world, hen, true);
    ParkNotes *notes = park_notes_get(world, hen);
    notes->name = "\"Gus\"\n";
    notes->friend_of = nest;
    notes->dreads = PARK_CONDITION_HUNGRY;
    notes->prey = PARK_TYPE_FOX;
    notes->layers |= 64;
    park_common(world, hen)->at.y = 0.1F;
    assert_dump(world, hen,
                "Goose 0x2, awake, asleep\n"
                "  condition: wet x1\n"
                "  parent: Nest 0x1\n"
                "  common:\n"
                "    at: {x: 3, y: 0.1}\n"
                "  props:\n"
                "    width: 16\n"
                "    texture: \"goose.png\"\n"
                "  heart: Heart, active\n"
                "    beats: 60\n"
                "    token: <Token>\n"
                "  legs: Walker in a slot, inactive\n"
                "    # it is ruled out by 'wet'\n"
                "    speed: 1.5\n"
                "  lungs: Lungs, inactive, disabled\n"
                "    # it is disabled\n"
                "  notes: Notes, active\n"
                "    tiny: -3\n"
                "    large: 18446744073709551615\n"
                "    seen: false\n"
                "    mood: calm\n"
                "    layers: [land, air, 0x40]\n"
                "    name: \"\\\"Gus\\\"\\x0a\"\n"
                "    friend_of: Nest 0x1\n"
                "    then: none\n"
                "    dreads: hungry\n"
                "    favourite: none\n"
                "    prey: Fox\n"
                "    scores: [1, 2, 3]\n"
                "    route: [{at: {x: 1, y: 2}, wait: 2, name: \"pond\", branches: []}]\n"
                "    badges: [{number: 0, token: <Token>}, {number: 0, token: <Token>}]\n");
    char *text = park_dump(world, nest);
    assert_contains(text, "  child hen: Goose 0x2\n  child egg: Ball 0x3\n");
    free(text);
}

static void dump_takes_any_handle_and_any_values(void **state)
{
    HasaWorld *world = ((Park *)*state)->world;
    HasaEntity goose = park_goose_new(world, NULL);
    ParkStop loop = {.branches = {&loop, 1}};
    *park_notes_get(world, goose) = (ParkNotes){.mood = -9, .then = 999, .route = {&loop, 1}};
    char *text = park_dump(world, goose);
    assert_contains(text, "mood: -9\n");
    assert_contains(text, "then: 999\n");
    assert_contains(text, "name: \"\", branches: [... 1 more]}]\n");
    free(text);
    hasa_destroy(world, goose);
    assert_dump(world, goose, "entity 0x1 (stale)\n");
    assert_dump(world, (HasaEntity){UINT64_MAX}, "entity 0xffffffffffffffff (stale)\n");
    assert_dump(world, (HasaEntity){0}, "none\n");
    assert_dump(NULL, goose, "no world\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        park_test(types_list_their_states_conditions_parts_and_children),
        park_test(question_without_an_answer_gives_zero),
        park_test(fields_have_types_offsets_ranges_and_docs_with_the_inherited_first),
        park_test(arrays_lists_constants_and_records_can_be_walked),
        park_test(tables_carry_every_earlier_and_retired_name),
        park_test(dump_prints_the_whole_entity),
        park_test(dump_takes_any_handle_and_any_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
