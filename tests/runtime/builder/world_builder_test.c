/* What a save's loader builds on. */
#include "runtime/rollback/fixture.h"

#include "builder/world_builder.h"
#include "relations/family.h"
#include "values/shared_memory.h"

#define assert_ok(call) assert_int_equal(call, HASA_OK)
#define assert_problem(stage, call, words)                 \
    do {                                                   \
        assert_int_equal(call, HASA_BAD_ARGUMENT);         \
        assert_contains(hasa_stage_problem(stage), words); \
    } while (0)

static HasaStage *open_stage(const Park *park)
{
    HasaResult result;
    HasaStage *stage = hasa_stage_open(park->world, "load", &result);
    assert_non_null(stage);
    return stage;
}

static HasaResult copy_layout(HasaStage *stage, const HasaWorld *world)
{
    HasaResult result = HASA_OK;
    for (size_t i = 0; !result && i < world->chunk_count; i++)
        result = hasa_stage_add_chunk(stage, world->chunks[i]->table->type);
    for (HasaVacancy vacancy = {0, 0, 0}; !result && hasa_next_vacancy(world, &vacancy);)
        result = hasa_stage_add_vacancy(stage, vacancy);
    for (HasaRetiredRow retired = {0, 0}; !result && hasa_next_retired_row(world, &retired);)
        result = hasa_stage_add_retired_row(stage, retired);
    return result;
}

static HasaResult copy_entity(HasaStage *stage, const HasaWorld *world, HasaEntity entity)
{
    HasaRow from = hasa_find_living(world, entity), to;
    const HasaTable *table = from.chunk->table;
    HasaResult result = hasa_stage_place(stage, table->type, entity, hasa_location(from), &to);
    if (result != HASA_OK)
        return result;
    hasa_stage_set_state(to, hasa_state_position(*hasa_tag(from)));
    hasa_stage_set_asleep(to, hasa_is_asleep(world, entity));
    for (size_t i = 0; i < table->info->condition_count; i++)
        hasa_stage_set_grants(to, i, hasa_conditions(from)->grants[i]);
    memcpy(hasa_cell(to, table->common), hasa_cell(from, table->common), table->common.size);
    for (size_t part = 0; part < table->part_count; part++) {
        const HasaMember *member = &table->members[part];
        hasa_stage_set_enabled(to, part, hasa_is_enabled(world, entity, member->name));
        if (!member->component)
            assert_ok(hasa_stage_plug(stage, to, part, hasa_component_of(from, member)));
        memcpy(hasa_cell(to, member->column), hasa_cell(from, member->column), member->column.size);
    }
    return HASA_OK;
}

static HasaResult copy_contents(HasaStage *stage, const HasaWorld *world)
{
    HasaResult result = copy_layout(stage, world);
    *park_globals(hasa_stage_world(stage)) = *park_globals(world);
    for (ParkIter it = park_iter(world); !result && park_next(&it);)
        result = copy_entity(stage, world, it.entity);
    for (ParkIter it = park_iter(world); !result && park_next(&it);)
        for (HasaChildIter child = hasa_child_iter(world, it.entity); !result && hasa_child_next(&child);)
            result =
                hasa_stage_adopt(stage, it.entity, child.entity, hasa_kin(world, hasa_index(child.entity.bits))->name);
    return result;
}

static HasaResult copy_world(const Park *to, const Park *from)
{
    HasaResult result;
    HasaStage *stage = hasa_stage_open(to->world, "load", &result);
    if (result == HASA_OK)
        result = copy_contents(stage, from->world);
    if (result == HASA_OK)
        result = hasa_stage_commit(stage);
    hasa_stage_close(stage);
    return result;
}

/* Starts a world whose first indices are about to run out of generations. */
static void age(const Park *park)
{
    HasaStage *stage = open_stage(park);
    assert_ok(hasa_stage_add_chunk(stage, PARK_TYPE_FOX));
    assert_ok(hasa_stage_add_vacancy(stage, (HasaVacancy){1, 4, HASA_LAST_GENERATION}));
    assert_ok(hasa_stage_commit(stage));
    hasa_stage_close(stage);
}

static void described_world_goes_on_exactly_as_the_original(void **state)
{
    (void)state;
    size_t retired_rows = 0;
    for (uint64_t seed = 1; seed <= 25; seed++) {
        Park *from = park_open(), *to = park_open();
        age(from);
        park_play(from, seed, (size_t)(seed * seed));
        park_play(to, seed + 100, (size_t)(seed % 4) * 100);
        for (HasaRetiredRow retired = {0, 0}; hasa_next_retired_row(from->world, &retired);)
            retired_rows++;
        assert_ok(copy_world(to, from));
        assert_int_equal(park_play(to, 9, 300), park_play(from, 9, 300));
        park_close(from);
        park_close(to);
    }
    assert_true(retired_rows > 25);
}

static void load_without_memory_leaves_the_world_as_it_was(void **state)
{
    Park *from = *state, *to = park_open();
    park_play(from, 2, 100);
    park_fox_new(to->world, NULL);
    uint64_t hash = hasa_world_hash(to->world);
    size_t failures = 0;
    for (;; failures++) {
        to->allocator.fail_at = to->allocator.requests + failures + 1;
        HasaResult result = copy_world(to, from);
        if (result == HASA_OK)
            break;
        assert_int_equal(result, HASA_NO_MEMORY);
        assert_int_equal(hasa_world_hash(to->world), hash);
        assert_string_equal(to->trace, "ca");
    }
    to->allocator.fail_at = 0;
    assert_true(failures > 40);
    assert_int_equal(park_play(to, 3, 100), park_play(from, 3, 100));
    park_close(to);
}

static void fresh_rows_start_from_the_defaults_without_children(void **state)
{
    Park *park = *state;
    HasaStage *stage = open_stage(park);
    HasaRow nest, fox;
    assert_ok(hasa_stage_place_fresh(stage, PARK_TYPE_NEST, &nest));
    for (int i = 0; i < 100; i++)
        assert_ok(hasa_stage_place_fresh(stage, PARK_TYPE_FOX, &fox));
    HasaEntity last = hasa_handle(*hasa_tag(fox));
    assert_string_equal(park->trace, "");
    assert_ok(hasa_stage_commit(stage));
    hasa_stage_close(stage);
    assert_int_equal(hasa_count(park->world, 0), 101);
    assert_near(park_walker_get(park->world, last)->speed, 4, 0);
    assert_false(hasa_is_enabled(park->world, last, PARK_PART_TAME));
    park_play(park, 1, 100);
}

static void each_fault_in_a_layout_is_named(void **state)
{
    HasaStage *stage = open_stage(*state);
    HasaEntity one = {1}, two = {2};
    HasaRow row;
    assert_problem(stage, hasa_stage_add_chunk(stage, 99), "no entity type has the number 99");
    assert_ok(hasa_stage_add_chunk(stage, PARK_TYPE_FOX));
    assert_problem(stage, hasa_stage_add_vacancy(stage, (HasaVacancy){0, 1, 1}), "no index 0");
    assert_problem(stage, hasa_stage_add_vacancy(stage, (HasaVacancy){2, UINT32_MAX, 1}), "so many after it");
    assert_problem(stage, hasa_stage_add_vacancy(stage, (HasaVacancy){2, 1, HASA_TAKEN}), "generation 2147483648");
    assert_problem(stage, hasa_stage_add_retired_row(stage, (HasaRetiredRow){1, UINT32_MAX}), "no index 4294967295");
    assert_problem(stage, hasa_stage_place(stage, PARK_TYPE_FOX, one, 5, &row), "no row 5");
    assert_problem(stage, hasa_stage_place(stage, PARK_TYPE_FOX, (HasaEntity){0}, 1, &row), "no index 0");
    assert_problem(stage, hasa_stage_place(stage, PARK_TYPE_FOX, (HasaEntity){UINT64_MAX}, 1, &row), "too large");
    assert_problem(stage, hasa_stage_place(stage, PARK_TYPE_BALL, one, 1, &row), "keeps row 1 for a Fox");
    assert_ok(hasa_stage_place(stage, PARK_TYPE_FOX, one, 1, &row));
    assert_problem(stage, hasa_stage_place(stage, PARK_TYPE_FOX, one, 2, &row), "index 1 is used twice");
    assert_problem(stage, hasa_stage_place(stage, PARK_TYPE_FOX, two, 1, &row), "row 1 is used twice");
    assert_problem(stage, hasa_stage_add_vacancy(stage, (HasaVacancy){1, 1, 1}), "index 1 is used twice");
    assert_problem(stage, hasa_stage_plug(stage, row, 0, 0), "'heart' of Fox is not a slot");
    assert_problem(stage, hasa_stage_plug(stage, row, 1, PARK_WORLD_COMPONENT_TAME), "Tame cannot go in 'legs'");
    assert_problem(stage, hasa_stage_adopt(stage, one, two, 0), "the child is not among");
    assert_ok(hasa_stage_place(stage, PARK_TYPE_FOX, two, 2, &row));
    assert_ok(hasa_stage_adopt(stage, one, two, 0));
    assert_problem(stage, hasa_stage_adopt(stage, one, two, 0), "has a parent already");
    assert_problem(stage, hasa_stage_adopt(stage, two, one, 0), "in a cycle");
    hasa_stage_close(stage);
    assert_int_equal(((Park *)*state)->error_count, 0);
    assert_string_equal(((Park *)*state)->trace, "");
}

static void whatever_layout_is_accepted_makes_a_sound_world(void **state)
{
    Park *park = *state;
    uint32_t random = 1, draws[5];
    size_t placed = 0;
    for (uint64_t round = 0; round < 50; round++) {
        HasaStage *stage = open_stage(park);
        for (size_t step = 0; step < 1500; step++) {
            for (size_t i = 0; i < 5; i++)
                draws[i] = (random = random * 1664525 + 1013904223) >> 16;
            HasaType type = (HasaType)(1 + draws[0] % 4);
            uint32_t index = draws[1] % 6 * HASA_PAGE_ROWS + draws[2] % 13;
            uint32_t location = draws[3] % 6 * HASA_PAGE_ROWS + draws[4] % 13;
            HasaRow row;
            if (step < 5)
                hasa_stage_add_chunk(stage, type);
            else if (step % 50 == 0)
                hasa_stage_add_retired_row(stage, (HasaRetiredRow){location, index});
            else if (step % 50 == 1)
                hasa_stage_add_vacancy(stage, (HasaVacancy){index, draws[4] % 4, draws[0]});
            else if (step % 2)
                hasa_stage_adopt(stage, (HasaEntity){index}, (HasaEntity){location}, draws[0] % 4);
            else
                hasa_stage_place(stage, type, (HasaEntity){index}, location, &row);
        }
        assert_ok(hasa_stage_commit(stage));
        hasa_stage_close(stage);
        placed += hasa_count(park->world, 0);
        park_play(park, round, 150);
    }
    assert_true(placed > 250);
}

typedef struct Watched {
    HasaKeepsake keepsake;
    int disposals;
} Watched;

static void count_disposal(HasaKeepsake *keepsake)
{
    ((Watched *)keepsake)->disposals++;
}

static void keepsake_lasts_until_its_last_world_or_snapshot_is_gone(void **state)
{
    Park *first = *state, *second = park_open();
    Watched watched = {.keepsake.dispose = count_disposal};
    assert_true(hasa_hold(first->world, &watched.keepsake));
    assert_ptr_equal(hasa_held(first->world, count_disposal), &watched);
    HasaSnapshot *snapshot = hasa_snapshot_take(first->world);
    assert_ok(hasa_snapshot_retake(first->world, snapshot));
    hasa_let_go(first->world, count_disposal, NULL);
    assert_ok(hasa_snapshot_restore(second->world, snapshot));
    assert_ok(hasa_snapshot_restore(second->world, snapshot));
    assert_null(hasa_held(second->world, count_disposal));
    hasa_snapshot_free(snapshot);
    assert_int_equal(watched.disposals, 0);
    park_close(second);
    assert_int_equal(watched.disposals, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(described_world_goes_on_exactly_as_the_original),
        park_test(load_without_memory_leaves_the_world_as_it_was),
        park_test(fresh_rows_start_from_the_defaults_without_children),
        park_test(each_fault_in_a_layout_is_named),
        park_test(whatever_layout_is_accepted_makes_a_sound_world),
        park_test(keepsake_lasts_until_its_last_world_or_snapshot_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
