/* What each loop visits, changes made inside one, and repeatable order. */
#include "runtime/core/fixture.h"

RULE(every_loop_over_an_empty_world_ends_at_once)
{
    ZooIter all = zoo_iter(world);
    ZooDotIter dots = zoo_dot_iter(world);
    ZooUntaggedIter untagged = zoo_untagged_iter(world);
    assert_false(zoo_next(&all) || zoo_dot_next(&dots) || zoo_untagged_next(&untagged) || count_probe_loop());
    zoo_ticking_tick_all(world, 1);
    assert_trace("");
}

RULE(the_loop_over_all_visits_each_entity_once)
{
    int seen = 0;
    make_with_id(ZOO_TYPE_TRIO, 1);
    make_with_id(ZOO_TYPE_DORMANT, 10);
    make_with_id(ZOO_TYPE_STAGE, 100);
    for (ZooIter it = zoo_iter(world); zoo_next(&it);) {
        assert_ptr_equal(it.common, zoo_common(world, it.entity));
        assert_ptr_equal(it.props, zoo_props(world, it.entity));
        seen += it.common->id;
    }
    assert_int_equal(seen, 111);
}

RULE(a_types_loop_points_to_its_parts_active_or_not)
{
    make(ZOO_TYPE_SOLO);
    HasaEntity e = make(ZOO_TYPE_TRIO);
    make(ZOO_TYPE_QUAD);
    ZooTrioIter it = zoo_trio_iter(world);
    assert_true(zoo_trio_next(&it));
    assert_same(it.entity, e);
    assert_true(it.common->x == 30 && it.props->size == 3);
    assert_true(it.a->value == 1 && it.b->value == 2 && it.c->value == 3);
    assert_false(zoo_trio_next(&it));
}

RULE(a_components_loop_visits_each_active_part_that_is_or_extends_it)
{
    make(ZOO_TYPE_QUAD);
    make(ZOO_TYPE_NESTED);
    assert_ok(zoo_plain_plug(world, make(ZOO_TYPE_SOCKET), ZOO_PART_HAND, NULL));
    int sum = 0;
    for (ZooProbeIter it = zoo_probe_iter(world); zoo_probe_next(&it);) {
        assert_ptr_equal(it.probe, zoo_probe_at(world, it.entity, it.part));
        assert_ptr_equal(it.common, zoo_common(world, it.entity));
        assert_ptr_equal(it.props, zoo_props(world, it.entity));
        sum += 100 + it.probe->value;
    }
    assert_int_equal(sum, 500 + 1 + 3 + 5 + 5 + 1);
    ZooSubProbeIter sub = zoo_sub_probe_iter(world);
    assert_true(zoo_sub_probe_next(&sub) && sub.sub_probe->extra == 100);
    assert_false(zoo_sub_probe_next(&sub));
}

static int sum_untagged(void)
{
    int sum = 0;
    for (ZooUntaggedIter it = zoo_untagged_iter(world); zoo_untagged_next(&it);) {
        assert_ptr_equal(it.plain, zoo_plain_get(world, it.entity));
        sum += it.common->id;
    }
    return sum;
}

RULE(a_query_asks_for_active_parts_in_all_and_in_none)
{
    HasaEntity dot = make_with_id(ZOO_TYPE_DOT, 1), tagged = make_with_id(ZOO_TYPE_TAGGED, 10);
    assert_ok(zoo_plain_plug(world, make_with_id(ZOO_TYPE_SOCKET, 100), ZOO_PART_HAND, NULL));
    make_with_id(ZOO_TYPE_SOCKET, 1000);
    assert_int_equal(sum_untagged(), 101);
    ZooMarkedIter marked = zoo_marked_iter(world);
    assert_true(zoo_marked_next(&marked));
    assert_same(marked.entity, tagged);
    assert_false(zoo_marked_next(&marked));
    assert_ok(hasa_set_state(world, dot, ZOO_STATE_BUSY));
    assert_ok(hasa_set_state(world, tagged, ZOO_STATE_BUSY));
    assert_int_equal(sum_untagged(), 110);
}

RULE(a_query_visits_an_entity_once_with_its_first_active_match)
{
    assert_ok(hasa_set_state(world, make(ZOO_TYPE_QUAD), ZOO_STATE_BUSY));
    ZooProbedIter it = zoo_probed_iter(world);
    assert_true(zoo_probed_next(&it));
    assert_int_equal(it.probe->value, 2);
    assert_false(zoo_probed_next(&it));
}

RULE(a_query_may_name_an_interface)
{
    make(ZOO_TYPE_SOLO);
    make(ZOO_TYPE_STAGE);
    make(ZOO_TYPE_WIRED);
    HasaEntity dot = make(ZOO_TYPE_DOT);
    ZooTickersIter it = zoo_tickers_iter(world);
    assert_true(zoo_tickers_next(&it));
    assert_same(it.entity, dot);
    assert_false(zoo_tickers_next(&it));
}

RULE(a_loop_does_not_defer_so_break_is_safe)
{
    make(ZOO_TYPE_SOLO);
    make(ZOO_TYPE_SOLO);
    ZooSoloIter it = zoo_solo_iter(world);
    assert_true(zoo_solo_next(&it));
    assert_ok(hasa_destroy(world, it.entity));
    assert_trace("deactivate a, destroy a");
    assert_ok(hasa_compact(world));
}

enum { CROWD = 700 };

typedef struct Crowd {
    HasaEntity entities[CROWD];
    int visits[CROWD];
    bool touched[CROWD];
    uint32_t random;
} Crowd;

static uint32_t roll(uint32_t *random, uint32_t sides)
{
    *random = *random * 1664525U + 1013904223U;
    return (*random >> 12) % sides;
}

static void change_at_random(uint32_t *random, HasaEntity e)
{
    static const HasaType types[] = {ZOO_TYPE_DOT, ZOO_TYPE_TAGGED, ZOO_TYPE_SOCKET};
    switch (roll(random, 5)) {
    case 0:
        hasa_destroy(world, e);
        break;
    case 1:
        hasa_set_state(world, e, roll(random, 2) ? ZOO_STATE_BUSY : ZOO_STATE_IDLE);
        break;
    case 2:
        zoo_morph(world, e, types[roll(random, 3)]);
        break;
    case 3:
        hasa_set_asleep(world, e, roll(random, 2));
        break;
    default:
        zoo_new(world, types[roll(random, 3)], &(ZooCommon){.id = -1});
    }
}

static void visit(Crowd *crowd, HasaEntity e)
{
    int id = zoo_common(world, e)->id;
    if (id < 0)
        return;
    crowd->visits[id]++;
    uint32_t target = roll(&crowd->random, 4) ? roll(&crowd->random, CROWD) : (uint32_t)id;
    crowd->touched[target] = true;
    change_at_random(&crowd->random, crowd->entities[target]);
}

RULE(no_change_makes_a_loop_skip_or_repeat_an_untouched_entity)
{
    for (uint32_t kind = 0; kind < 8; kind++) {
        Crowd crowd = {.random = kind};
        for (int i = 0; i < CROWD; i++)
            crowd.entities[i] = make_with_id(ZOO_TYPE_DOT, i);
        if (kind & 4)
            assert_ok(hasa_defer_begin(world));
        for (ZooIter it = zoo_iter(world); kind % 4 == 0 && zoo_next(&it);)
            visit(&crowd, it.entity);
        for (ZooDotIter it = zoo_dot_iter(world); kind % 4 == 1 && zoo_dot_next(&it);)
            visit(&crowd, it.entity);
        for (ZooPlainIter it = zoo_plain_iter(world); kind % 4 == 2 && zoo_plain_next(&it);)
            visit(&crowd, it.entity);
        for (ZooUntaggedIter it = zoo_untagged_iter(world); kind % 4 == 3 && zoo_untagged_next(&it);)
            visit(&crowd, it.entity);
        int untouched = 0;
        for (int i = 0; i < CROWD; i++) {
            untouched += !crowd.touched[i];
            assert_true(crowd.touched[i] || crowd.visits[i] == 1);
        }
        assert_true(untouched > CROWD / 4);
        start_again();
    }
}

RULE(a_loop_does_not_visit_what_has_been_destroyed_or_deactivated_ahead_of_it)
{
    HasaEntity dots[3] = {make(ZOO_TYPE_DOT), make(ZOO_TYPE_DOT), make(ZOO_TYPE_DOT)};
    ZooPlainIter it = zoo_plain_iter(world);
    assert_true(zoo_plain_next(&it));
    assert_ok(hasa_destroy(world, dots[1]));
    assert_ok(hasa_set_state(world, dots[2], ZOO_STATE_BUSY));
    assert_false(zoo_plain_next(&it));
}

RULE(a_loop_survives_a_clear_and_a_compaction)
{
    for (int i = 0; i < CROWD; i++)
        make(ZOO_TYPE_DOT);
    ZooPlainIter it = zoo_plain_iter(world);
    for (int i = 0; i < CROWD / 2; i++)
        assert_true(zoo_plain_next(&it));
    assert_ok(hasa_world_clear(world));
    assert_ok(hasa_compact(world));
    assert_false(zoo_plain_next(&it));
}

RULE(loops_nest)
{
    int pairs = 0;
    for (int i = 0; i < 70; i++)
        make(ZOO_TYPE_DOT);
    for (ZooDotIter a = zoo_dot_iter(world); zoo_dot_next(&a);)
        for (ZooPlainIter b = zoo_plain_iter(world); zoo_plain_next(&b);)
            pairs += !hasa_same(a.entity, b.entity);
    assert_int_equal(pairs, 70 * 69);
}

/* A checksum of the handles that a fixed history gives, and of the order in which a loop then visits them. */
static uint64_t play(void)
{
    uint32_t random = 1;
    HasaEntity entities[CROWD] = {{0}};
    uint64_t sum = 0;
    for (int step = 0; step < 10 * CROWD; step++) {
        HasaEntity *e = &entities[roll(&random, CROWD)];
        if (hasa_alive(world, *e))
            change_at_random(&random, *e);
        else
            *e = zoo_dot_new(world, NULL);
        sum = sum * 1099511628211U + e->bits;
    }
    for (ZooIter it = zoo_iter(world); zoo_next(&it);)
        sum = sum * 1099511628211U + it.entity.bits;
    return sum;
}

RULE(the_same_calls_give_the_same_handles_and_order_with_any_allocator)
{
    uint64_t expected = play();
    HasaWorld *first = world;
    world = zoo_world_new(NULL);
    uint64_t again = play();
    assert_ok(hasa_world_free(world));
    world = first;
    assert_int_equal(again, expected);
}

static Crowd *ticked_crowd;

/* Sometimes destroys or changes its own entity, whose number is its first value, or another. */
static void upset_the_crowd(const ZooSelf *self)
{
    Crowd *crowd = ticked_crowd;
    uint32_t target =
        roll(&crowd->random, 2) ? roll(&crowd->random, CROWD) : (uint32_t)zoo_ticking_read(world, self->entity);
    if (roll(&crowd->random, 8))
        return;
    crowd->touched[target] = true;
    if (roll(&crowd->random, 2))
        hasa_destroy(world, crowd->entities[target]);
    else
        hasa_set_state(world, crowd->entities[target], ZOO_STATE_GONE);
}

static void check_a_came_first(const ZooSelf *self)
{
    assert_true(hasa_is_active(world, self->entity, ZOO_PART_B));
    assert_int_equal(zoo_probe_get(world, self->entity)->ticks, 1);
    upset_the_crowd(self);
}

RULE(a_tick_over_a_changing_crowd_runs_each_entitys_parts_once_and_in_order)
{
    for (int spacing = 0; spacing < 8; spacing++) { /* with 0, b runs in every row */
        Crowd crowd = {.random = (uint32_t)spacing};
        ticked_crowd = &crowd;
        ZooTrioDef def = zoo_trio_defaults(world);
        for (int i = 0; i < CROWD; i++) {
            def.a.value = i;
            def.state = spacing && i % spacing == 1 ? ZOO_STATE_BUSY : ZOO_STATE_IDLE;
            crowd.entities[i] = zoo_trio_new(world, &def);
        }
        always("tick a", upset_the_crowd);
        always("tick b", check_a_came_first);
        zoo_ticking_tick_all(world, 1);
        for (ZooTrioIter it = zoo_trio_iter(world); zoo_trio_next(&it);) {
            assert_int_equal(it.a->ticks, 1);
            assert_true(it.b->ticks + it.c->ticks == 1 || (crowd.touched[it.a->value] && !it.b->ticks && !it.c->ticks));
        }
        assert_true(hasa_count(world, 0) < CROWD);
        start_again();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(every_loop_over_an_empty_world_ends_at_once),
        rule(the_loop_over_all_visits_each_entity_once),
        rule(a_types_loop_points_to_its_parts_active_or_not),
        rule(a_components_loop_visits_each_active_part_that_is_or_extends_it),
        rule(a_query_asks_for_active_parts_in_all_and_in_none),
        rule(a_query_visits_an_entity_once_with_its_first_active_match),
        rule(a_query_may_name_an_interface),
        rule(a_loop_does_not_defer_so_break_is_safe),
        rule(no_change_makes_a_loop_skip_or_repeat_an_untouched_entity),
        rule(a_loop_does_not_visit_what_has_been_destroyed_or_deactivated_ahead_of_it),
        rule(a_loop_survives_a_clear_and_a_compaction),
        rule(loops_nest),
        rule(the_same_calls_give_the_same_handles_and_order_with_any_allocator),
        rule(a_tick_over_a_changing_crowd_runs_each_entitys_parts_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
