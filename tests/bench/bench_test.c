/* The benchmark's own honesty: its checksums notice work left undone, and it reports what it measured. */
/* build: custom */
#include "harness/race.h"
#include "support/command.h"
#include "support/test.h"

#include <stdlib.h>

#define BENCH "build/benchmark/small/bench"

const uint32_t strategy_types = 1;

void give_up(const char *reason)
{
    fail_msg("%s", reason);
    abort();
}

static Race race_against_arrays(const char *name, const Contender *other)
{
    const Options options = {.rounds = 1, .effort = 2000};
    const Workload *workload = workloads;
    while (strcmp(workload->name, name) != 0)
        workload++;
    return run_race(&options, workload, (Contenders){{&swarm_by_arrays, other}, 2}, 1000);
}

static Orders all_but_one(Orders orders)
{
    return (Orders){orders.items, orders.count - 1};
}

static void destroy_too_few(World *world, Orders orders)
{
    swarm_by_arrays.destroy(world, all_but_one(orders));
}

static void set_too_few_states(World *world, Orders orders)
{
    swarm_by_arrays.set_state(world, all_but_one(orders));
}

static uint64_t look_up_too_few(World *world, Orders orders)
{
    return swarm_by_arrays.lookup(world, all_but_one(orders));
}

static uint64_t call_too_few(World *world, Orders orders)
{
    return swarm_by_arrays.slot_call(world, all_but_one(orders));
}

static void swap_too_few(World *world, Orders orders)
{
    swarm_by_arrays.slot_swap(world, (Orders){orders.items, orders.items[0].brain ? orders.count : orders.count - 1});
}

static void morph_too_few(World *world, Orders orders)
{
    swarm_by_arrays.morph(world, all_but_one(orders));
}

static void tick_too_little(World *world, float dt)
{
    swarm_by_arrays.tick(world, dt / 2);
}

static void the_same_work_gives_the_same_checksum(void **state)
{
    (void)state;
    for (size_t i = 0; i < workload_count; i++)
        if (workloads[i].scene == SWARM)
            assert_true(race_against_arrays(workloads[i].name, &swarm_by_arrays).agreed);
}

#define assert_caught(workload, operation, shirking)                  \
    do {                                                              \
        Contender shirker = swarm_by_arrays;                          \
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
    assert_caught("morph", morph, morph_too_few);
    assert_caught("tick_tenth", tick, tick_too_little);
    assert_caught("frame", tick, tick_too_little);
    assert_caught("frame", set_state, set_too_few_states);
    assert_caught("frame", lookup, look_up_too_few);
}

static void variants_of_one_contender_give_one_result(void **state)
{
    (void)state;
    Contender twin = swarm_by_arrays;
    assert_int_equal(race_against_arrays("tick", &twin).count, 1);
    twin.name = "twin";
    assert_int_equal(race_against_arrays("tick", &twin).count, 2);
}

static void tsv_has_a_line_for_each_choice(void **state)
{
    (void)state;
    TestRun run = test_run(BENCH " --tsv --workloads tick,state --contenders arrays --sizes 20000,30000 --rounds 1"
                                 " | awk -F '\\t' 'NF == 4 && $4 > 0 { print $1, $2, $3 }'");
    assert_string_equal(run.out, "tick 20000 arrays\ntick 30000 arrays\nstate 20000 arrays\nstate 30000 arrays\n");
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

static void the_chart_shows_wins_and_losses(void **state)
{
    (void)state;
    TestRun run = test_run("printf 'tick\\t100\\t%%s\\t%%s\\n' hasa 3 entt 12 arrays 2 | build/bench-chart");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "\"end\">0.25<");
    assert_contains(run.out, "\"start\">1.50<");
    assert_lacks(run.out, "vtable");
    test_run_free(&run);
}

static void the_chart_refuses_markup_at_its_line(void **state)
{
    (void)state;
    TestRun run = test_run("printf '%%s\\t100\\thasa\\t1\\n' tick '<b>' | build/bench-chart");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "line 2");
    assert_string_equal(run.out, "");
    test_run_free(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_work_gives_the_same_checksum),
        cmocka_unit_test(one_operation_left_undone_changes_the_checksum),
        cmocka_unit_test(variants_of_one_contender_give_one_result),
        cmocka_unit_test(tsv_has_a_line_for_each_choice),
        cmocka_unit_test(a_wrong_argument_is_named),
        cmocka_unit_test(the_chart_shows_wins_and_losses),
        cmocka_unit_test(the_chart_refuses_markup_at_its_line),
    };
    return cmocka_run_group_tests_name("bench", tests, NULL, NULL);
}
