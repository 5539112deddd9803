/* The generated factories give back the schema's values, at addresses that suit their types. */
#include "fixture.h"
#include "values.gen.h"

#include <math.h>

void kit_shapes_on_map(KitShapes *shapes, const KitSelf *self, const KitVec2 *from, KitVec2 *to, const float scale[2])
{
    (void)self;
    *to = (KitVec2){from->x * scale[0] + shapes->offset.x, from->y * scale[1] + shapes->offset.y};
}

KitVec2 kit_shapes_on_where(KitShapes *shapes, const KitSelf *self)
{
    (void)shapes;
    return self->common->pos;
}

/* Puts a world of this schema in place of the fixture's. */
static HasaEntity start_with(HasaType type)
{
    assert_ok(hasa_world_free(world));
    world = kit_world_new(&(HasaWorldDef){test_allocate, test_release, NULL, &memory});
    return kit_new(world, type, NULL);
}

static bool is_at(KitVec2 v, float x, float y)
{
    return v.x == x && v.y == y;
}

RULE(a_field_without_a_default_is_zero_empty_none_or_the_first_name)
{
    HasaEntity e = start_with(KIT_TYPE_BLANK);
    const KitNumbers *numbers = kit_numbers_get(world, e);
    const KitNames *names = kit_names_get(world, e);
    const KitShapes *shapes = kit_shapes_get(world, e);
    assert_true(!numbers->flag && numbers->whole == 0 && numbers->u64 == 0 && numbers->wide == 0);
    assert_string_equal(names->text, "");
    assert_no_entity(names->target);
    assert_true(names->next == 0 && names->which == 0 && names->spawns == 0 && names->layers == 0);
    assert_int_equal(names->cures, 0);
    assert_int_equal(names->team, 4);
    assert_null(shapes->handle);
    assert_true(is_at(shapes->offset, 1, 2) && is_at(shapes->corners[2], 0, 2));
    assert_int_equal(shapes->routes.count, 0);
    assert_string_equal(kit_props(world, e)->label, "");
    assert_string_equal(kit_globals(world)->title, "Kit");
}

RULE(numbers_come_back_exactly_at_their_extremes)
{
    HasaEntity e = start_with(KIT_TYPE_FULL);
    const KitNumbers *n = kit_numbers_get(world, e);
    assert_true(n->flag && n->whole == -3);
    assert_true(n->i8 == INT8_MIN && n->i16 == INT16_MIN && n->i32 == INT32_MIN && n->i64 == INT64_MIN);
    assert_true(n->u8 == UINT8_MAX && n->u16 == UINT16_MAX && n->u32 == UINT32_MAX && n->u64 == UINT64_MAX);
    assert_true(n->single == 0.1F && n->wide == 0.1 && n->far_off == -INFINITY);
}

RULE(text_and_names_come_back)
{
    HasaEntity e = start_with(KIT_TYPE_FULL);
    const KitNames *names = kit_names_get(world, e);
    assert_string_equal(names->text, "a \"b\" ?\?! \xC3\xA9\n");
    assert_true(names->next == KIT_STATE_FIRST && names->which == KIT_PART_SHAPES && names->spawns == KIT_TYPE_BLANK);
    assert_true(names->cures == KIT_CONDITION_WET && names->causes.count == 2);
    assert_true(names->causes.items[0] == 0 && names->causes.items[1] == KIT_CONDITION_COLD);
    assert_true(names->team == KIT_TEAM_BLUE && KIT_TEAM_BLUE == -2);
    assert_int_equal(names->layers, 0x80000002U);
    assert_int_equal(names->layers, KIT_LAYERS_SHIP | KIT_LAYERS_TOP);
    assert_int_equal(hasa_state(world, e), KIT_STATE_SECOND);
    assert_string_equal(kit_props(world, e)->label, "no");
}

RULE(the_globals_can_go_back_to_their_defaults)
{
    start_with(KIT_TYPE_BLANK);
    KitGlobals *globals = kit_globals(world);
    globals->odd = true;
    globals->title = "Other";
    memset(&globals->line, 1, sizeof globals->line);
    *globals = kit_globals_defaults(world);
    static const Line zero;
    assert_false(globals->odd);
    assert_string_equal(globals->title, "Kit");
    assert_memory_equal(&globals->line, &zero, sizeof zero);
}

RULE(props_can_be_read_by_type_without_an_entity)
{
    HasaEntity e = start_with(KIT_TYPE_BLANK);
    assert_ptr_equal(kit_props_of_type(world, KIT_TYPE_BLANK), kit_props(world, e));
    assert_string_equal(kit_props_of_type(world, KIT_TYPE_FULL)->label, "no");
    assert_non_null(kit_props_of_type(world, KIT_TYPE_STRICT));
    assert_null(kit_props_of_type(world, KIT_TYPE_STRICT + 1));
    assert_null(kit_props_of_type(world, 0));
    assert_null(kit_props_of_type(world, UINT16_MAX));
}

RULE(structs_arrays_and_lists_nest_and_may_be_partial)
{
    HasaEntity e = start_with(KIT_TYPE_FULL);
    const KitShapes *shapes = kit_shapes_get(world, e);
    assert_true(is_at(shapes->offset, 1, 9) && shapes->point.x == 1.5 && shapes->point.y == 2.5);
    assert_true(is_at(shapes->corners[0], 3, 4) && is_at(shapes->corners[1], 5, 2) && is_at(shapes->corners[2], 0, 2));
    assert_true(shapes->teams.count == 1 && shapes->teams.items[0] == KIT_TEAM_BLUE);
    assert_int_equal(shapes->routes.count, 2);
    const KitRoute *routes = shapes->routes.items;
    assert_string_equal(routes[0].name, "home");
    assert_true(routes[0].stops.count == 2 && is_at(routes[0].stops.items[0], 1, 2));
    assert_true(is_at(routes[0].stops.items[1], 2, 3));
    assert_true(routes[1].name[0] == '\0' && routes[1].stops.count == 0);
}

RULE(an_heir_merges_structs_and_replaces_or_appends_to_lists)
{
    HasaEntity e = start_with(KIT_TYPE_FULLER);
    const KitShapes *shapes = kit_shapes_get(world, e);
    const KitProps *props = kit_props(world, e);
    assert_true(is_at(shapes->offset, 8, 9) && is_at(kit_common(world, e)->pos, 5, 6));
    assert_true(shapes->teams.count == 2 && shapes->teams.items[1] == KIT_TEAM_RED);
    assert_true(props->sizes.count == 3 && props->sizes.items[0] == 1 && props->sizes.items[2] == 3);
}

RULE(lists_and_props_are_stored_once_and_a_program_may_lend_its_own)
{
    HasaEntity first = start_with(KIT_TYPE_FULL);
    const KitTeam mine[] = {KIT_TEAM_RED};
    KitFullDef def = kit_full_defaults(world);
    def.shapes.teams.items = mine;
    HasaEntity second = kit_full_new(world, &def);
    assert_ptr_equal(kit_props(world, first), kit_props(world, second));
    assert_ptr_equal(kit_shapes_get(world, first)->routes.items, kit_shapes_get(world, second)->routes.items);
    assert_ptr_equal(kit_shapes_get(world, second)->teams.items, mine);
}

RULE(arguments_and_results_can_be_pointers_arrays_and_structs)
{
    HasaEntity e = start_with(KIT_TYPE_FULL);
    KitVec2 to = {0, 0};
    kit_mapping_map(world, e, &(KitVec2){1, 1}, &to, (const float[]){10, 20});
    assert_true(is_at(to, 11, 29));
    kit_mapping_map_all(world, &(KitVec2){2, 2}, &to, (const float[]){10, 20});
    assert_true(is_at(to, 21, 49));
    assert_true(is_at(kit_mapping_where(world, e), 5, 6));
    assert_true(is_at(kit_mapping_where(world, (HasaEntity){0}), 7, 2));
}

static void assert_all_aligned(void)
{
    assert_int_equal((uintptr_t)&kit_globals(world)->line % 256, 0);
    for (KitStrictIter it = kit_strict_iter(world); kit_strict_next(&it);) {
        const KitAligned *plugged = kit_aligned_at(world, it.entity, KIT_PART_ANY);
        assert_int_equal((uintptr_t)it.common % 32, 0);
        assert_int_equal((uintptr_t)it.props % 256, 0);
        assert_int_equal((uintptr_t)it.aligned % 256, 0);
        assert_non_null(plugged);
        assert_int_equal((uintptr_t)plugged % 256, 0);
        assert_true(plugged->line.bytes[255] == 7 && it.aligned->line.bytes[255] == 0);
    }
}

RULE(over_aligned_foreign_types_are_aligned_whatever_the_allocator_gives)
{
    HasaEntity blank = start_with(KIT_TYPE_BLANK), entities[600];
    KitAligned value = kit_aligned_defaults(world);
    value.line.bytes[255] = 7;
    assert_ok(hasa_defer_begin(world));
    assert_ok(kit_strict_morph(world, blank, NULL));
    assert_ok(kit_aligned_plug(world, blank, KIT_PART_ANY, &value));
    assert_ok(hasa_defer_end(world));
    for (size_t i = 0; i < 600; i++) {
        entities[i] = kit_strict_new(world, NULL);
        assert_ok(kit_aligned_plug(world, entities[i], KIT_PART_ANY, &value));
    }
    assert_all_aligned();
    for (size_t i = 0; i < 600; i += 2)
        assert_ok(hasa_destroy(world, entities[i]));
    assert_ok(hasa_compact(world));
    assert_all_aligned();
    assert_int_equal(hasa_count(world, KIT_TYPE_STRICT), 301);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_field_without_a_default_is_zero_empty_none_or_the_first_name),
        rule(numbers_come_back_exactly_at_their_extremes),
        rule(text_and_names_come_back),
        rule(the_globals_can_go_back_to_their_defaults),
        rule(props_can_be_read_by_type_without_an_entity),
        rule(structs_arrays_and_lists_nest_and_may_be_partial),
        rule(an_heir_merges_structs_and_replaces_or_appends_to_lists),
        rule(lists_and_props_are_stored_once_and_a_program_may_lend_its_own),
        rule(arguments_and_results_can_be_pointers_arrays_and_structs),
        rule(over_aligned_foreign_types_are_aligned_whatever_the_allocator_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
