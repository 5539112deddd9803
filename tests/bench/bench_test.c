/* The benchmark's own honesty: its checksums notice work left undone, and it reports what it measured. */
/* build: custom */
#include "contender.h"
#include "harness/race.h"
#include "support/command.h"
#include "support/test.h"

#include <stdlib.h>

#define BENCH "build/benchmark/small/bench"

static const Contender *arrays(void)
{
    return find_workload("tick")->entries[0].detail;
}

static Race race_against_arrays(const char *name, const Contender *other)
{
    static Workload pair;
    const Options options = {.rounds = 1, .effort = 2000};
    pair = *find_workload(name);
    pair.entries[1] = pair.entries[0];
    pair.entries[1].contender = other->name;
    pair.entries[1].detail = other;
    pair.count = 2;
    Race race = run_race(&options, &pair, 1000, NULL);
    pair.entries[1].detail = NULL;
    return race;
}

static Orders all_but_one(Orders orders)
{
    return (Orders){orders.items, orders.count - 1};
}

static void destroy_too_few(World *world, Orders orders)
{
    arrays()->destroy(world, all_but_one(orders));
}

static void set_too_few_states(World *world, Orders orders)
{
    arrays()->set_state(world, all_but_one(orders));
}

static uint64_t look_up_too_few(World *world, Orders orders)
{
    return arrays()->lookup(world, all_but_one(orders));
}

static uint64_t call_too_few(World *world, Orders orders)
{
    return arrays()->slot_call(world, all_but_one(orders));
}

static void swap_too_few(World *world, Orders orders)
{
    arrays()->slot_swap(world, (Orders){orders.items, orders.items[0].brain ? orders.count : orders.count - 1});
}

static void morph_too_few(World *world, Orders orders)
{
    arrays()->morph(world, all_but_one(orders));
}

static void tick_too_little(World *world, float dt)
{
    arrays()->tick(world, dt / 2);
}

static void the_same_work_gives_the_same_checksum(void **state)
{
    (void)state;
    for (size_t i = 0; i < workload_count; i++)
        assert_true(race_against_arrays(workloads[i].name, arrays()).agreed);
}

#define assert_caught(workload, operation, shirking)                  \
    do {                                                              \
        Contender shirker = *arrays();                                \
        shirker.name = "a shirker, as expected,";                     \
        shirker.operation = shirking;                                 \
        assert_false(race_against_arrays(workload, &shirker).agreed); \
    } while (0)

static void one_operation_left_undone_changes_the_checksum(void **state)
{
    (void)state;
    assert_caught("destroy", destroy, destroy_too_few);
    assert_caught("state", set_state, set_too_few_states);
    assert_caught("lookup", lookup, look_up_too_few);
    assert_caught("slot_call", slot_call, call_too_few);
    assert_caught("slot_swap", slot_swap, swap_too_few);
    assert_caught("morph_real", morph, morph_too_few);
    assert_caught("tick_tenth", tick, tick_too_little);
    assert_caught("frame", tick, tick_too_little);
    assert_caught("frame", set_state, set_too_few_states);
    assert_caught("frame", lookup, look_up_too_few);
}

static void variants_of_one_contender_give_one_result(void **state)
{
    (void)state;
    Contender twin = *arrays();
    assert_int_equal(race_against_arrays("tick", &twin).count, 1);
    twin.name = "twin";
    assert_int_equal(race_against_arrays("tick", &twin).count, 2);
}

static void tsv_has_a_line_for_each_choice(void **state)
{
    (void)state;
    TestRun run = test_run(BENCH " --tsv --workloads tick,state --contenders arrays --sizes 2000,3000 --rounds 1"
                                 " | awk -F '\\t' 'NF == 4 && $4 > 0 { print $1, $2, $3 }'");
    assert_string_equal(run.out, "tick 2000 arrays\ntick 3000 arrays\nstate 2000 arrays\nstate 3000 arrays\n");
    test_run_free(&run);
}

static void a_wrong_argument_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--workloads tick,tock", "'tock'"},
        {"--contenders flecs", "'flecs'"},
        {"--sizes 1000001", "'1000001'"},
        {"--sizes 1e6", "'1e6'"},
        {"--rounds 0", "'0'"},
        {"--rounds", "'--rounds'"},
        {"--fast", "'--fast'"},
        {"--workloads strategy --contenders arrays", "no contender"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        TestRun run = test_run(BENCH " %s", cases[i][0]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][1]);
        test_run_free(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_work_gives_the_same_checksum),
        cmocka_unit_test(one_operation_left_undone_changes_the_checksum),
        cmocka_unit_test(variants_of_one_contender_give_one_result),
        cmocka_unit_test(tsv_has_a_line_for_each_choice),
        cmocka_unit_test(a_wrong_argument_is_named),
    };
    return cmocka_run_group_tests_name("bench", tests, NULL, NULL);
}
