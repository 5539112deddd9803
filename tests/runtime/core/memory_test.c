/* Failed allocations change nothing, steady frames allocate nothing, and worlds are independent. */
#include "fixture.h"

static void count_error(void *user, HasaResult result, const char *message)
{
    (void)user;
    (void)message;
    last_error = result;
}

RULE(a_world_that_cannot_be_allocated_is_null)
{
    TestAllocator none = {.failing = true};
    last_error = HASA_OK;
    assert_null(zoo_world_new(&(HasaWorldDef){test_allocate, test_release, count_error, &none}));
    assert_int_equal(last_error, HASA_NO_MEMORY);
}

RULE(an_empty_world_is_small)
{
    size_t empty = memory.live_bytes;
    assert_true(empty < 8192); /* most of it is the world's own copy of the types, which have props */
    make(ZOO_TYPE_TRIO);
    assert_true(memory.live_bytes - empty < 4096);
}

RULE(a_tag_takes_no_memory_beyond_its_activation_bits)
{
    enum { COUNT = 20000 };
    assert_ok(hasa_reserve(world, ZOO_TYPE_DOT, COUNT));
    size_t without = memory.live_bytes;
    start_again();
    assert_ok(hasa_reserve(world, ZOO_TYPE_TAGGED, COUNT));
    assert_true(memory.live_bytes - without < COUNT);
}

enum { STEPS = 360, KINDS = 9 };

/* One call of a history that reaches every allocation in the runtime. */
static HasaResult take_step(HasaEntity *entities, int step)
{
    HasaEntity *family = &entities[step - step % KINDS], *made = &entities[step];
    switch (step % KINDS) {
    case 0:
    case 1:
        *made = zoo_socket_new(world, NULL);
        return hasa_is_null(*made) ? last_error : HASA_OK;
    case 2:
        return hasa_set_parent(world, family[1], family[0]);
    case 3:
        return zoo_sub_probe_plug(world, family[0], ZOO_PART_HAND, NULL);
    case 4:
        return hasa_unplug(world, family[1], ZOO_PART_HAND);
    case 5:
        *made = zoo_ship_new(world, NULL);
        return hasa_is_null(*made) ? last_error : HASA_OK;
    case 6:
        return zoo_barge_morph(world, family[5], NULL);
    case 7:
        return zoo_keeper_morph(world, family[0], NULL);
    default:
        return hasa_reserve(world, ZOO_TYPE_TANK, (size_t)step);
    }
}

static uint64_t summarise(void)
{
    uint64_t sum = hasa_count(world, 0);
    for (ZooProbeIter it = zoo_probe_iter(world); zoo_probe_next(&it);)
        sum = (sum * 31 + it.entity.bits) * 31 + hasa_parent(world, it.entity).bits + hasa_type(world, it.entity) +
              (uint64_t)zoo_ticking_read_at(world, it.entity, it.part);
    return sum;
}

/* A call that fails must leave no trace, so that making it again ends as if nothing had failed. */
static uint64_t play(bool deferred)
{
    HasaEntity entities[STEPS] = {{0}};
    if (deferred)
        assert_ok(hasa_defer_begin(world));
    for (int step = 0; step < STEPS; step++) {
        size_t living = hasa_count(world, 0), refusals = memory.refusals;
        take_trace();
        HasaResult result = take_step(entities, step);
        assert_int_equal(result, memory.refusals > refusals ? HASA_NO_MEMORY : HASA_OK);
        if (result == HASA_OK)
            continue;
        assert_error(HASA_NO_MEMORY, "no memory");
        assert_trace("");
        assert_int_equal(hasa_count(world, 0), living);
        assert_ok(take_step(entities, step));
    }
    size_t requests = memory.requests;
    if (deferred)
        assert_ok(hasa_defer_end(world));
    assert_int_equal(memory.requests, requests);
    return summarise();
}

RULE(a_call_that_cannot_get_its_memory_changes_nothing)
{
    for (int deferred = 0; deferred < 2; deferred++) {
        size_t first = memory.requests + 1;
        uint64_t expected = play(deferred);
        size_t requests = memory.requests;
        assert_true(requests > 50);
        for (size_t request = first; request <= requests; request++) {
            start_again();
            memory.fail_at = request;
            assert_int_equal(play(deferred), expected);
            assert_int_equal(memory.refusals, 1);
        }
        start_again();
    }
}

RULE(a_failed_reservation_does_not_change_the_handles_that_follow)
{
    HasaEntity expected = make(ZOO_TYPE_TRIO);
    for (size_t request = 1; request < 30; request++) {
        start_again();
        memory.fail_at = memory.requests + request;
        assert_fails(hasa_reserve(world, ZOO_TYPE_SHIP, 1000), HASA_NO_MEMORY, "Ship");
        assert_same(make(ZOO_TYPE_TRIO), expected);
    }
}

static void change_without_making(void)
{
    memory.failing = true;
    assert_ok(hasa_set_state(world, subject, ZOO_STATE_DRIVING));
    assert_ok(hasa_restart_state(world, subject));
    assert_ok(hasa_set_enabled(world, subject, ZOO_PART_HULL, false));
    assert_ok(hasa_grant(world, subject, ZOO_CONDITION_BURNING));
    assert_ok(hasa_revoke(world, subject, ZOO_CONDITION_BURNING));
    assert_ok(hasa_set_asleep(world, subject, true));
    assert_ok(hasa_destroy(world, hasa_parent(world, subject)));
}

RULE(destroying_changing_state_and_settling_never_ask_for_memory)
{
    for (Context context = IN_SCOPE; context <= CONTEXT_COUNT; context++) {
        subject = make(ZOO_TYPE_TANK);
        assert_ok(hasa_set_parent(world, subject, make(ZOO_TYPE_SHIP)));
        if (context == CONTEXT_COUNT)
            change_without_making();
        else
            run_in(context, change_without_making);
        assert_int_equal(hasa_count(world, 0), 0);
        assert_int_equal(memory.refusals, 0);
        start_again();
    }
}

RULE(an_unplug_can_fail_for_memory_only_when_it_is_deferred)
{
    HasaEntity e = make(ZOO_TYPE_SOCKET);
    memory.failing = true;
    assert_ok(hasa_defer_begin(world));
    assert_fails(hasa_unplug(world, e, ZOO_PART_HAND), HASA_NO_MEMORY, "'hand' of Socket");
    assert_ok(hasa_defer_end(world));
    assert_trace("");
    assert_ok(hasa_unplug(world, e, ZOO_PART_HAND));
    assert_trace("deactivate hand, destroy hand");
}

RULE(reserved_entities_need_no_more_memory_even_after_a_clear)
{
    make(ZOO_TYPE_SHIP);
    assert_ok(hasa_reserve(world, ZOO_TYPE_SHIP, 1000));
    memory.failing = true;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 1000; i++)
            make(ZOO_TYPE_SHIP);
        assert_ok(hasa_world_clear(world));
    }
    assert_fails(hasa_reserve(world, ZOO_TYPE_DOT, SIZE_MAX), HASA_LIMIT, "Dot");
}

static void play_frame(HasaEntity *entities, int count, int frame)
{
    assert_ok(hasa_defer_begin(world));
    for (int i = frame % 5; i < count; i += 5) {
        hasa_destroy(world, entities[i]);
        entities[i] = zoo_socket_new(world, NULL);
        hasa_set_state(world, entities[(i + 1) % count], ZOO_STATE_BUSY);
        zoo_heir_plug(world, entities[(i + 2) % count], ZOO_PART_HAND, NULL);
        zoo_keeper_morph(world, entities[(i + 3) % count], NULL);
    }
    assert_ok(hasa_defer_end(world));
    zoo_ticking_tick_all(world, 1);
}

RULE(a_steady_frame_allocates_nothing)
{
    HasaEntity entities[500] = {{0}};
    for (int frame = 0; frame < 10; frame++)
        play_frame(entities, 500, frame);
    size_t requests = memory.requests;
    for (int frame = 10; frame < 100; frame++)
        play_frame(entities, 500, frame);
    assert_int_equal(memory.requests, requests);
    assert_int_equal(hasa_count(world, 0), 500);
}

RULE(worlds_are_independent)
{
    HasaWorld *other = zoo_world_new(&(HasaWorldDef){.user = NULL});
    HasaEntity here = make(ZOO_TYPE_SOLO);
    size_t requests = memory.requests;
    zoo_globals(world)->score = 1;
    assert_ok(hasa_defer_begin(world));
    HasaEntity there = zoo_solo_new(other, NULL);
    assert_ok(hasa_destroy(other, there));
    assert_trace("create a, activate a, deactivate a, destroy a");
    assert_int_equal(zoo_globals(other)->score, 7);
    assert_ok(hasa_world_free(other));
    assert_ok(hasa_defer_end(world));
    assert_true(hasa_alive(world, here));
    assert_int_equal(memory.requests, requests);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_world_that_cannot_be_allocated_is_null),
        rule(an_empty_world_is_small),
        rule(a_tag_takes_no_memory_beyond_its_activation_bits),
        rule(a_call_that_cannot_get_its_memory_changes_nothing),
        rule(a_failed_reservation_does_not_change_the_handles_that_follow),
        rule(destroying_changing_state_and_settling_never_ask_for_memory),
        rule(an_unplug_can_fail_for_memory_only_when_it_is_deferred),
        rule(reserved_entities_need_no_more_memory_even_after_a_clear),
        rule(a_steady_frame_allocates_nothing),
        rule(worlds_are_independent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
