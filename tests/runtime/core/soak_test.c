/* Long use of one world. With --long it takes 100 million steps and holds 10 million entities; without, 1% of each. */
/* build: plain */
#include "fixture.h"

static size_t steps = 1000000, crowd = 100000;

/* No type's share of this population is near the size at which its storage takes another step. */
enum { POPULATION = 3500, BATCH = 100 };

static uint32_t roll(uint64_t *random, uint32_t sides)
{
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*random >> 33) % sides;
}

static void take_step(uint64_t *random, HasaEntity *entities)
{
    static const HasaType types[] = {ZOO_TYPE_TRIO, ZOO_TYPE_DOT, ZOO_TYPE_SOCKET, ZOO_TYPE_TAGGED};
    HasaEntity *e = &entities[roll(random, POPULATION)];
    HasaType type = types[roll(random, 4)];
    switch (hasa_alive(world, *e) ? roll(random, 8) : 0) {
    case 0:
    case 1:
        hasa_destroy(world, *e);
        *e = zoo_new(world, type, NULL);
        break;
    case 2:
        assert_ok(zoo_morph(world, *e, type));
        break;
    case 3:
        assert_ok(zoo_socket_morph(world, *e, NULL));
        assert_ok(zoo_sub_probe_plug(world, *e, ZOO_PART_SPARE, NULL));
        break;
    case 4:
        assert_ok(hasa_set_asleep(world, *e, roll(random, 2)));
        break;
    case 5: /* a parent comes earlier in the array, so there is no cycle */
        if (e - entities >= POPULATION / 2)
            hasa_set_parent(world, *e, entities[roll(random, POPULATION / 2)]);
        break;
    default:
        assert_ok(hasa_set_state(world, *e, roll(random, 2) ? ZOO_STATE_BUSY : ZOO_STATE_IDLE));
    }
}

RULE(random_changes_at_a_steady_population_hold_memory_flat)
{
    static HasaEntity entities[POPULATION];
    uint64_t random = 1;
    size_t warm_bytes = 0;
    for (size_t batch = 0; batch < steps / BATCH; batch++) {
        if (batch % 2)
            assert_ok(hasa_defer_begin(world));
        for (size_t i = 0; i < BATCH; i++)
            take_step(&random, entities);
        if (batch % 2)
            assert_ok(hasa_defer_end(world));
        if (batch % 100 == 0)
            zoo_ticking_tick_all(world, 0);
        if (batch == 2000)
            warm_bytes = memory.live_bytes;
    }
    size_t living = 0;
    for (size_t i = 0; i < POPULATION; i++)
        living += hasa_alive(world, entities[i]);
    assert_int_equal(hasa_count(world, 0), living);
    assert_true(living > POPULATION * 3 / 4);
    print_message("%zu bytes after 200,000 steps, and %zu after %zu\n", warm_bytes, memory.live_bytes, steps);
    assert_true(memory.live_bytes <= warm_bytes + warm_bytes / 100);
}

RULE(a_great_crowd_is_made_found_ticked_and_destroyed)
{
    HasaEntity *entities = test_allocate(&memory, crowd * sizeof *entities, sizeof *entities);
    for (size_t i = 0; i < crowd; i++)
        entities[i] = zoo_new(world, ZOO_TYPE_DOT, &(ZooCommon){.id = (int)i});
    assert_int_equal(hasa_count(world, 0), crowd);
    print_message("%zu entities in %zu bytes\n", crowd, memory.live_bytes - crowd * sizeof *entities);
    zoo_ticking_tick_all(world, 2);
    for (size_t i = 0; i < crowd; i++) {
        assert_int_equal(zoo_common(world, entities[i])->id, i);
        assert_int_equal(zoo_plain_get(world, entities[i])->ticks, 2);
        assert_ok(hasa_destroy(world, entities[i]));
    }
    assert_int_equal(hasa_count(world, 0), 0);
    test_release(&memory, entities, crowd * sizeof *entities);
}

RULE(no_handle_comes_back_when_one_row_is_reused_past_its_generations)
{
    HasaEntity first = make(ZOO_TYPE_DOT), e = first;
    size_t bytes = memory.live_bytes;
    for (uint32_t reuse = 0; reuse < (UINT32_C(1) << HASA_GENERATION_BITS) + 10; reuse++) {
        hasa_destroy(world, e);
        e = zoo_dot_new(world, NULL);
        if (hasa_is_null(e) || hasa_alive(world, first))
            fail_msg("reuse %u", (unsigned)reuse);
    }
    assert_int_equal(hasa_count(world, 0), 1);
    assert_int_equal(memory.live_bytes, bytes);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--long") == 0) {
        steps *= 100;
        crowd *= 100;
    }
    const struct CMUnitTest tests[] = {
        rule(random_changes_at_a_steady_population_hold_memory_flat),
        rule(a_great_crowd_is_made_found_ticked_and_destroyed),
        rule(no_handle_comes_back_when_one_row_is_reused_past_its_generations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
