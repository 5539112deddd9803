/* What loads and the wire build on: the builder, and the list of attributes. */
#include "runtime/core/fixture.h"

#include "builder/attributes.h"
#include "builder/builder.h"
#include "rollback/restore.h"

static HasaBuilder builder;

#define assert_problem(call, words) (assert_int_equal(call, HASA_BAD_ARGUMENT), assert_contains(builder.problem, words))

static uint32_t draw(uint32_t *random, uint32_t count)
{
    return ((*random = *random * 1664525 + 1013904223) >> 8) % count;
}

static HasaEntity any_entity(uint32_t *random)
{
    size_t position = draw(random, (uint32_t)hasa_count(world, 0) + 1);
    ZooIter it = zoo_iter(world);
    while (zoo_next(&it) && position--) {
    }
    return it.entity;
}

/* Makes random calls. Gives a digest of the handles that they got, of the order of the loops and of the contents. */
static uint64_t play(uint32_t random, size_t steps)
{
    static const HasaType types[] = {ZOO_TYPE_TANK, ZOO_TYPE_SOCKET, ZOO_TYPE_KEEPER, ZOO_TYPE_TORCH, ZOO_TYPE_WIRED};
    uint64_t digest = 0;
    while (steps--) {
        HasaEntity e = any_entity(&random);
        switch (draw(&random, 12)) {
        case 0:
        case 1:
            hasa_destroy(world, e);
            break;
        case 2:
            zoo_morph(world, e, types[draw(&random, 5)]);
            break;
        case 3:
            hasa_set_state(world, e, draw(&random, 2) ? ZOO_STATE_BUSY : ZOO_STATE_DRIVING);
            break;
        case 4:
            hasa_grant(world, e, ZOO_CONDITION_BURNING);
            break;
        case 5:
            hasa_set_enabled(world, e, ZOO_PART_A, draw(&random, 2));
            hasa_set_asleep(world, e, draw(&random, 2));
            break;
        case 6:
            zoo_plain_plug(world, e, ZOO_PART_HAND, NULL);
            break;
        default:
            e = zoo_new(world, types[draw(&random, 5)], NULL);
        }
        digest = digest * 31 + e.bits + count_probe_loop();
    }
    take_errors();
    return digest + hasa_world_hash(world);
}

static HasaResult describe_entity(const HasaWorld *from, HasaRow source)
{
    const HasaTable *table = source.chunk->table;
    HasaRow row;
    HasaResult result =
        hasa_builder_place(&builder, table->type, hasa_row_entity(from, source), hasa_row_number(source), &row);
    for (HasaAttributeIter it = {.world = from, .table = table}; result == HASA_OK && hasa_attribute_next(&it);)
        assert_ok(
            hasa_put_attribute(builder.world, &it.attribute, row, hasa_attribute(from, &it.attribute, source), "load"));
    for (size_t array = HASA_ARRAY_COMMON; result == HASA_OK && array < HASA_ARRAY_CELLS + table->part_count; array++)
        memcpy(hasa_array_item(row, array), hasa_array_item(source, array), table->arrays[array].size);
    return result;
}

static HasaResult describe_world(void)
{
    HasaResult result = hasa_builder_open(&builder, world, "load");
    for (HasaVacancy vacancy = {0, 0, 0}; result == HASA_OK && hasa_next_vacancy(world, &vacancy);)
        result = hasa_builder_add_vacancy(&builder, vacancy);
    for (HasaRow row = {NULL, 0}; result == HASA_OK && hasa_next_row(world, &row);)
        result = describe_entity(world, row);
    return result;
}

static HasaResult commit(void)
{
    hasa_builder_finish(&builder);
    HasaResult result =
        hasa_replace_contents(world, builder.world, &(HasaReplacement){.call = "load", .reason = HASA_REASON_LOAD});
    hasa_builder_close(&builder);
    return result;
}

RULE(a_described_world_goes_on_exactly_as_the_original)
{
    for (uint32_t seed = 1; seed <= 20; seed++) {
        assert_ok(hasa_builder_open(&builder, world, "load"));
        assert_ok(hasa_builder_add_vacancy(&builder, (HasaVacancy){1, 4, HASA_LAST_GENERATION}));
        assert_ok(commit());
        play(seed, seed * seed * 2);
        assert_ok(describe_world());
        uint64_t digest = play(99, 200);
        if (seed % 2)
            assert_ok(hasa_compact(world));
        assert_ok(commit());
        assert_int_equal(play(99, 200), digest);
    }
    HasaVacancy retired = {0, 0, 0};
    assert_true(hasa_next_vacancy(world, &retired));
    assert_int_equal(retired.generation, HASA_LAST_GENERATION + 1);
}

RULE(building_without_memory_leaves_the_world_as_it_was)
{
    play(2, 100);
    uint64_t hash = hasa_world_hash(world);
    take_trace();
    size_t failures = 0;
    for (;; failures++) {
        memory.fail_at = memory.requests + failures + 1;
        HasaResult result = describe_world();
        if (result == HASA_OK)
            result = commit();
        hasa_builder_close(&builder);
        assert_int_equal(hasa_world_hash(world), hash);
        if (result == HASA_OK)
            break;
        assert_int_equal(result, HASA_NO_MEMORY);
        assert_trace("");
    }
    memory.fail_at = 0;
    take_errors();
    assert_true(failures > 20);
}

RULE(entities_start_from_the_defaults_without_children_and_new_handles_follow_kept_ones)
{
    HasaRow kept, fresh, dormant;
    assert_ok(hasa_builder_open(&builder, world, "load"));
    assert_ok(hasa_builder_add_vacancy(&builder, (HasaVacancy){2, 1, 7}));
    assert_ok(hasa_builder_place(&builder, ZOO_TYPE_SHIP, (HasaEntity){1}, 300, &kept));
    assert_ok(hasa_builder_place(&builder, ZOO_TYPE_SHIP, (HasaEntity){0}, HASA_ANY_ROW, &fresh));
    assert_ok(hasa_builder_place(&builder, ZOO_TYPE_DORMANT, (HasaEntity){70000}, HASA_ANY_ROW, &dormant));
    assert_trace("");
    assert_ok(commit());
    assert_trace("create a, create 1.a, create 1.a, activate 1.a, activate 1.a");
    ZooShipIter it = zoo_ship_iter(world);
    assert_true(zoo_ship_next(&it) && it.entity.bits == (UINT64_C(7) << HASA_INDEX_BITS | 2));
    assert_true(zoo_ship_next(&it) && it.entity.bits == 1);
    assert_int_equal(hasa_count(world, 0), 3);
    assert_false(hasa_is_enabled(world, (HasaEntity){70000}, ZOO_PART_A));
}

RULE(each_fault_is_named_and_reaches_nobody_else)
{
    HasaEntity one = {1}, two = {2};
    HasaRow row, other;
    assert_ok(hasa_builder_open(&builder, world, "load"));
    assert_problem(hasa_builder_place(&builder, 99, one, 0, &row), "no entity type has the number 99");
    assert_problem(hasa_builder_add_vacancy(&builder, (HasaVacancy){0, 1, 1}), "the index 0");
    assert_problem(hasa_builder_add_vacancy(&builder, (HasaVacancy){2, UINT32_MAX, 1}), "no handle has the index");
    assert_problem(hasa_builder_add_vacancy(&builder, (HasaVacancy){2, 1, UINT32_MAX}), "generation 4294967295");
    assert_problem(hasa_builder_place(&builder, ZOO_TYPE_SOCKET, (HasaEntity){UINT64_MAX}, 1, &row), "too large");
    assert_problem(hasa_builder_place(&builder, ZOO_TYPE_SOCKET, one, UINT32_MAX - 1, &row), "the row 4294967294");
    assert_ok(hasa_builder_place(&builder, ZOO_TYPE_SOCKET, one, 1, &row));
    assert_problem(hasa_builder_place(&builder, ZOO_TYPE_SOCKET, one, 2, &other), "index 1 is used twice");
    assert_problem(hasa_builder_place(&builder, ZOO_TYPE_SOCKET, two, 1, &other), "row 1 is used twice");
    assert_problem(hasa_builder_add_vacancy(&builder, (HasaVacancy){1, 1, 1}), "index 1 is used twice");
    assert_problem(hasa_put_occupant(builder.world, row, 0, 0, NULL, "load"), "'a' of Socket is not a slot");
    assert_problem(hasa_put_occupant(builder.world, row, 1, ZOO_WORLD_COMPONENT_TAG, NULL, "load"), "Tag cannot go in");
    assert_problem(hasa_put_occupant(builder.world, row, 1, ZOO_WORLD_COMPONENT_NEEDY, NULL, "load"), "link 'tag'");
    for (HasaAttributeIter it = {.world = builder.world, .table = row.chunk->table}; hasa_attribute_next(&it);)
        assert_problem(hasa_put_attribute(builder.world, &it.attribute, row, UINT64_C(1) << 32, "load"),
                       "out of range");
    hasa_builder_close(&builder);
    assert_trace("");
}

RULE(a_distant_handle_or_row_cannot_take_more_memory_than_is_allowed)
{
    HasaRow row;
    assert_ok(hasa_builder_open(&builder, world, "load"));
    builder.bytes_left = 100000;
    assert_int_equal(hasa_builder_place(&builder, ZOO_TYPE_DOT, (HasaEntity){1 << 27}, 0, &row), HASA_LIMIT);
    assert_int_equal(hasa_builder_place(&builder, ZOO_TYPE_DOT, (HasaEntity){1}, 100000, &row), HASA_LIMIT);
    assert_int_equal(hasa_builder_add_vacancy(&builder, (HasaVacancy){1, 1 << 27, 1}), HASA_LIMIT);
    assert_ok(hasa_builder_place(&builder, ZOO_TYPE_DOT, (HasaEntity){1000}, 1000, &row));
    assert_true(memory.peak_bytes < 100000);
    hasa_builder_close(&builder);
}

RULE(whatever_is_accepted_makes_a_sound_world)
{
    uint32_t random = 1;
    size_t placed = 0;
    for (uint32_t round = 0; round < 30; round++) {
        assert_ok(hasa_builder_open(&builder, world, "load"));
        for (size_t step = 0; step < 100; step++) {
            HasaEntity entity = {draw(&random, 150)};
            HasaRow row;
            if (step % 10 == 0)
                hasa_builder_add_vacancy(&builder, (HasaVacancy){hasa_index(entity), draw(&random, 4),
                                                                 HASA_LAST_GENERATION + draw(&random, 2)});
            else if (hasa_builder_place(&builder, (HasaType)draw(&random, 15), entity, draw(&random, 70), &row) ==
                     HASA_OK)
                for (HasaAttributeIter it = {.world = builder.world, .table = row.chunk->table};
                     hasa_attribute_next(&it);)
                    if (it.attribute.place != HASA_IN_RECORD)
                        hasa_put_attribute(builder.world, &it.attribute, row, draw(&random, 6), "load");
        }
        assert_ok(commit());
        placed += hasa_count(world, 0);
        play(round, 150);
    }
    assert_true(placed > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_described_world_goes_on_exactly_as_the_original),
        rule(building_without_memory_leaves_the_world_as_it_was),
        rule(entities_start_from_the_defaults_without_children_and_new_handles_follow_kept_ones),
        rule(each_fault_is_named_and_reaches_nobody_else),
        rule(a_distant_handle_or_row_cannot_take_more_memory_than_is_allowed),
        rule(whatever_is_accepted_makes_a_sound_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
