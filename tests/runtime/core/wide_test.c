/* An entity type with as many states, conditions and parts as there can be. Its schema shares a program with the zoo.
 */
#include "fixture.h"
#include "wide.gen.h"

enum { ALWAYS = 248 + 1000 }; /* the weight of the parts that have no mask */

static HasaWorld *wide;

void wide_cell_on_count(WideCell *cell, const WideSelf *self, int *total)
{
    (void)self;
    *total += cell->weight;
}

static int weigh(void)
{
    int total = 0;
    wide_counting_count_all(wide, &total);
    return total;
}

static HasaState state_at(int position)
{
    return hasa_reflect_state(wide, WIDE_TYPE_GIANT, (size_t)position).id;
}

static HasaCondition condition_at(int position)
{
    return hasa_reflect_condition(wide, WIDE_TYPE_GIANT, (size_t)position).id;
}

RULE(states_31_32_and_63_have_their_own_bits)
{
    wide = wide_world_new(NULL);
    for (int i = 0; i < 64; i++) {
        HasaEntity e = wide_giant_new(wide, NULL);
        assert_ok(hasa_set_state(wide, e, state_at(i)));
        assert_int_equal(hasa_state(wide, e), state_at(i));
        assert_int_equal(hasa_is_active(wide, e, WIDE_PART_IN31), i == 31);
        assert_int_equal(hasa_is_active(wide, e, WIDE_PART_IN32), i == 32);
        assert_int_equal(hasa_is_active(wide, e, WIDE_PART_IN63), i == 63);
    }
    assert_int_equal(weigh(), 64 * (ALWAYS + 1) + 3);
    assert_ok(hasa_world_free(wide));
}

static void keep_error(void *user, HasaResult result, const char *message)
{
    (void)message;
    *(HasaResult *)user = result;
}

RULE(transitions_tell_the_high_states_apart)
{
    HasaResult error = HASA_OK;
    wide = wide_world_new(&(HasaWorldDef){.on_error = keep_error, .user = &error});
    HasaEntity e = wide_giant_new(wide, NULL);
    const HasaState path[] = {WIDE_STATE_S31, WIDE_STATE_S32, WIDE_STATE_S63, WIDE_STATE_S0};
    assert_ok(hasa_set_state(wide, e, path[0]));
    for (size_t i = 1; i < 4; i++) {
        assert_int_equal(hasa_set_state(wide, e, path[(i + 1) % 4]), HASA_BAD_ARGUMENT);
        assert_ok(hasa_set_state(wide, e, path[i]));
    }
    assert_int_equal(error, HASA_BAD_ARGUMENT);
    assert_ok(hasa_world_free(wide));
}

RULE(each_of_64_conditions_has_its_own_bit_and_count)
{
    wide = wide_world_new(NULL);
    HasaEntity e = wide_giant_new(wide, NULL);
    for (int i = 0; i < 64; i++) {
        assert_ok(hasa_grant(wide, e, condition_at(i)));
        for (int j = 0; j < 64; j++)
            assert_int_equal(hasa_has_condition(wide, e, condition_at(j)), i == j);
        assert_int_equal(hasa_is_active(wide, e, WIDE_PART_WHEN31), i == 31);
        assert_int_equal(hasa_is_active(wide, e, WIDE_PART_WHEN32), i == 32);
        assert_int_equal(hasa_is_active(wide, e, WIDE_PART_UNLESS63), i != 63);
        assert_ok(hasa_revoke(wide, e, condition_at(i)));
    }
    assert_ok(hasa_world_free(wide));
}

RULE(the_255th_part_can_be_found_switched_plugged_and_kept)
{
    wide = wide_world_new(NULL);
    HasaEntity e = wide_giant_new(wide, NULL);
    int parts = 0;
    for (WideCellIter it = wide_cell_iter(wide); wide_cell_next(&it); parts++)
        assert_ptr_equal(it.cell, wide_cell_at(wide, e, it.part));
    assert_int_equal(parts, 250);
    assert_null(wide_cell_at(wide, e, WIDE_PART_LAST + 1));
    assert_ok(hasa_set_enabled(wide, e, WIDE_PART_LAST, false));
    assert_int_equal(weigh(), 249);
    assert_ok(wide_cell_plug(wide, e, WIDE_PART_LAST, &(WideCell){.weight = 2000}));
    assert_ok(wide_giant_morph(wide, e, NULL));
    assert_ok(hasa_compact(wide));
    assert_int_equal(weigh(), 249);
    assert_ok(hasa_set_enabled(wide, e, WIDE_PART_LAST, true));
    assert_int_equal(weigh(), 2249);
    assert_ok(hasa_world_free(wide));
}

RULE(two_schemas_link_into_one_program)
{
    wide = wide_world_new(NULL);
    HasaEntity giant = wide_giant_new(wide, NULL), solo = make(ZOO_TYPE_SOLO);
    assert_string_equal(hasa_type_name(wide, hasa_type(wide, giant)), "Giant");
    assert_string_equal(hasa_type_name(world, hasa_type(world, solo)), "Solo");
    assert_int_equal(weigh(), ALWAYS + 1);
    assert_ok(hasa_world_free(wide));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(states_31_32_and_63_have_their_own_bits),
        rule(transitions_tell_the_high_states_apart),
        rule(each_of_64_conditions_has_its_own_bit_and_count),
        rule(the_255th_part_can_be_found_switched_plugged_and_kept),
        rule(two_schemas_link_into_one_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
