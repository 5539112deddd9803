/* hasa_compact. */
#include "runtime/core/fixture.h"

/* Makes an entity with a hole before it. */
static HasaEntity make_after_hole(HasaType type)
{
    HasaEntity hole = make(type), e = make(type);
    assert_ok(hasa_destroy(world, hole));
    take_trace();
    return e;
}

RULE(a_part_that_moves_is_deactivated_and_activated_and_no_other_is)
{
    make_with_id(ZOO_TYPE_TRIO, 1);
    HasaEntity e = make_after_hole(ZOO_TYPE_TRIO);
    const ZooProbe *before = zoo_probe_get(world, e);
    assert_ok(hasa_compact(world));
    assert_trace("deactivate b, deactivate a, activate a, activate b");
    assert_ptr_not_equal(zoo_probe_get(world, e), before);
    assert_ok(hasa_compact(world));
    assert_trace("");
}

RULE(slots_and_links_survive)
{
    HasaEntity e = make_after_hole(ZOO_TYPE_WIRED);
    assert_ok(zoo_needy_plug(world, e, ZOO_PART_HAND, &(ZooNeedy){.plain.value = 44}));
    assert_ok(hasa_compact(world));
    assert_ptr_equal(zoo_watcher_get(world, e)->probe, zoo_probe_get(world, e));
    assert_ptr_equal(zoo_watcher_get(world, e)->plain, zoo_plain_get(world, e));
    assert_ptr_equal(zoo_needy_get(world, e)->tag, zoo_tag_get(world, e));
    assert_int_equal(zoo_ticking_read_at(world, e, ZOO_PART_HAND), 44);
}

RULE(states_flags_grants_sleep_and_family_survive)
{
    HasaEntity e = make_after_hole(ZOO_TYPE_TANK), ship = make_after_hole(ZOO_TYPE_SHIP);
    assert_ok(hasa_set_parent(world, e, ship));
    assert_ok(hasa_set_state(world, e, ZOO_STATE_DRIVING));
    assert_ok(hasa_set_enabled(world, e, ZOO_PART_HULL, false));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_ok(hasa_grant(world, e, ZOO_CONDITION_BURNING));
    assert_ok(hasa_set_asleep(world, e, true));
    assert_ok(hasa_compact(world));
    take_trace();
    assert_ok(hasa_revoke(world, e, ZOO_CONDITION_BURNING));
    zoo_ticking_tick(world, e, 1);
    assert_trace("tick legs, tick flames");
    assert_true(hasa_is_asleep(world, e));
    assert_same(hasa_parent(world, e), ship);
    assert_int_equal(zoo_common(world, hasa_child(world, ship, ZOO_CHILD_GUN))->id, 2);
}

enum { CROWD = 8000 };
static HasaEntity crowd[CROWD];

static void make_sparse_crowd(void)
{
    for (int i = 0; i < CROWD; i++)
        crowd[i] = make_with_id(ZOO_TYPE_TRIO, i);
    for (int i = 0; i < CROWD; i++)
        assert_ok(i % 10 ? hasa_destroy(world, crowd[i])
                         : hasa_set_state(world, crowd[i], i % 20 ? ZOO_STATE_BUSY : ZOO_STATE_IDLE));
    take_trace();
}

RULE(entities_are_grouped_by_state_and_memory_is_given_back)
{
    make_sparse_crowd();
    size_t before = memory.live_bytes;
    assert_ok(hasa_compact(world));
    assert_true(memory.live_bytes < before / 2);
    for (int i = 0; i < CROWD; i++)
        assert_true(i % 10 ? !hasa_alive(world, crowd[i]) : zoo_common(world, crowd[i])->id == i);
    int seen = 0;
    for (ZooTrioIter it = zoo_trio_iter(world); zoo_trio_next(&it); seen++)
        assert_int_equal(hasa_state(world, it.entity), seen < CROWD / 20 ? ZOO_STATE_IDLE : ZOO_STATE_BUSY);
    assert_int_equal(seen, CROWD / 10);
}

RULE(a_compacted_world_grows_again_with_new_handles)
{
    make_sparse_crowd();
    assert_ok(hasa_compact(world));
    for (int i = 0; i < CROWD; i++)
        make_with_id(ZOO_TYPE_TRIO, -1);
    for (int i = 0; i < CROWD; i++)
        assert_true(i % 10 ? !hasa_alive(world, crowd[i]) : zoo_common(world, crowd[i])->id == i);
    assert_int_equal(count_probe_loop(), 2 * (CROWD + CROWD / 10));
}

RULE(without_memory_or_in_a_defer_scope_nothing_moves)
{
    HasaEntity e = make_after_hole(ZOO_TYPE_TRIO);
    const ZooProbe *before = zoo_probe_get(world, e);
    assert_ok(hasa_defer_begin(world));
    assert_fails(hasa_compact(world), HASA_BAD_CALL, "defer scope");
    assert_ok(hasa_defer_end(world));
    memory.failing = true;
    assert_fails(hasa_compact(world), HASA_NO_MEMORY, "hasa_compact");
    assert_ptr_equal(zoo_probe_get(world, e), before);
    assert_trace("");
}

static void try_every_change(const ZooSelf *self)
{
    const char *advice = "being compacted; test hasa_is_restoring first";
    assert_int_equal(hasa_hook_reason(world), HASA_REASON_COMPACT);
    assert_true(hasa_is_restoring(world));
    assert_fails(hasa_destroy(world, self->entity), HASA_BAD_CALL, advice);
    assert_fails(hasa_set_state(world, self->entity, ZOO_STATE_BUSY), HASA_BAD_CALL, advice);
    assert_fails(hasa_set_asleep(world, self->entity, true), HASA_BAD_CALL, advice);
    assert_fails(zoo_solo_morph(world, self->entity, NULL), HASA_BAD_CALL, advice);
    assert_fails(hasa_reserve(world, ZOO_TYPE_TRIO, 1000), HASA_BAD_CALL, advice);
    assert_no_entity(zoo_trio_new(world, NULL));
    assert_error(HASA_BAD_CALL, advice);
}

RULE(the_hooks_of_a_compaction_know_why_they_run_and_cannot_change_the_world)
{
    make_after_hole(ZOO_TYPE_TRIO);
    uint64_t hash = hasa_world_hash(world);
    once("deactivate b", try_every_change);
    once("activate a", try_every_change);
    assert_ok(hasa_compact(world));
    assert_int_equal(hasa_world_hash(world), hash);
    assert_int_equal(count_probe_loop(), 2);
    assert_false(hasa_is_restoring(world));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_part_that_moves_is_deactivated_and_activated_and_no_other_is),
        rule(slots_and_links_survive),
        rule(states_flags_grants_sleep_and_family_survive),
        rule(entities_are_grouped_by_state_and_memory_is_given_back),
        rule(a_compacted_world_grows_again_with_new_handles),
        rule(without_memory_or_in_a_defer_scope_nothing_moves),
        rule(the_hooks_of_a_compaction_know_why_they_run_and_cannot_change_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
