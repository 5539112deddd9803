/* What a change does at once and what it does on settling, in each place where changes wait. */
#include "fixture.h"

#define TRIO_LEAVES "deactivate b, deactivate a, destroy c, destroy b, destroy a"

/* For each context: makes `subject` unless `type` is 0, runs `body`, and checks what settling then does. */
static void settles(HasaType type, void (*body)(void), const char *trace, void (*check)(void))
{
    for (Context context = IN_SCOPE; context < CONTEXT_COUNT; context++) {
        if (type)
            subject = make(type);
        run_in(context, body);
        assert_trace(trace);
        if (check)
            check();
        start_again();
    }
}

static void spawn(void)
{
    subject = zoo_solo_new(world, NULL);
    assert_trace("create a, activate a");
    assert_int_equal(hasa_count(world, ZOO_TYPE_SOLO), 1);
    zoo_ticking_tick(world, subject, 1);
    assert_trace("tick a");
    zoo_ticking_tick_all(world, 1);
    ZooSoloIter solos = zoo_solo_iter(world);
    ZooProbedIter probed = zoo_probed_iter(world);
    assert_false(zoo_solo_next(&solos) || zoo_probed_next(&probed) || count_probe_loop());
}

static void check_visited(void)
{
    zoo_ticking_tick_all(world, 1);
    assert_trace("tick a");
    assert_int_equal(count_probe_loop(), 1);
}

RULE(a_new_entity_is_whole_at_once_and_visited_after_settling)
{
    settles(0, spawn, "", check_visited);
}

static void destroy(void)
{
    const ZooWatcher *watcher = zoo_watcher_get(world, subject);
    assert_ok(hasa_destroy(world, subject));
    assert_false(hasa_alive(world, subject));
    zoo_ticking_tick_all(world, 1);
    assert_int_equal(count_probe_loop(), 0);
    assert_trace("");
    HasaEntity next = make(ZOO_TYPE_WIRED);
    zoo_probe_get(world, next)->value = 6;
    assert_int_equal(watcher->probe->value, 5);
}

RULE(a_destroyed_entity_is_stale_at_once_but_its_pointers_last_until_settling)
{
    settles(ZOO_TYPE_WIRED, destroy, "deactivate a, destroy a, destroy watcher", NULL);
}

static void change_and_destroy_twice(void)
{
    assert_ok(hasa_set_state(world, subject, ZOO_STATE_BUSY));
    assert_ok(zoo_socket_morph(world, subject, NULL));
    assert_ok(zoo_probe_plug(world, subject, ZOO_PART_SPARE, NULL));
    assert_ok(hasa_destroy(world, subject));
    assert_int_equal(hasa_destroy(world, subject), HASA_STALE);
}

RULE(destroying_twice_tears_down_once_and_drops_pending_changes)
{
    settles(ZOO_TYPE_TRIO, change_and_destroy_twice, TRIO_LEAVES, NULL);
}

static void change_state(void)
{
    assert_ok(hasa_set_state(world, subject, ZOO_STATE_BUSY));
    assert_int_equal(hasa_state(world, subject), ZOO_STATE_BUSY);
    assert_false(hasa_is_active(world, subject, ZOO_PART_B) || hasa_is_active(world, subject, ZOO_PART_C));
    zoo_ticking_tick(world, subject, 1);
    assert_trace("tick a");
    check_visited();
}

static void check_c_ticks(void)
{
    zoo_ticking_tick_all(world, 1);
    assert_trace("tick a, tick c");
}

RULE(a_leaving_part_stops_at_once_and_an_arriving_one_starts_after_settling)
{
    settles(ZOO_TYPE_TRIO, change_state, "deactivate b, activate c", check_c_ticks);
}

static void disable(void)
{
    assert_ok(hasa_set_enabled(world, subject, ZOO_PART_B, false));
    assert_false(hasa_is_enabled(world, subject, ZOO_PART_B));
    check_visited();
}

RULE(a_disabled_part_stops_at_once)
{
    settles(ZOO_TYPE_TRIO, disable, "deactivate b", NULL);
}

static void change_and_undo(void)
{
    assert_ok(hasa_set_state(world, subject, ZOO_STATE_BUSY));
    assert_ok(hasa_set_enabled(world, subject, ZOO_PART_A, false));
    assert_ok(hasa_set_state(world, subject, ZOO_STATE_IDLE));
    assert_ok(hasa_set_enabled(world, subject, ZOO_PART_A, true));
    zoo_ticking_tick(world, subject, 1);
    assert_trace("tick a, tick b");
}

static void pass_through_busy(void)
{
    assert_ok(hasa_set_state(world, subject, ZOO_STATE_BUSY));
    assert_ok(hasa_set_state(world, subject, ZOO_STATE_GONE));
}

RULE(hooks_run_for_the_net_change)
{
    settles(ZOO_TYPE_TRIO, change_and_undo, "", NULL);
    settles(ZOO_TYPE_TRIO, pass_through_busy, "deactivate b", NULL);
}

static void plug_thrice(void)
{
    ZooPlain plain = {.value = 31};
    assert_ok(zoo_probe_plug(world, subject, ZOO_PART_SPARE, NULL));
    assert_ok(hasa_unplug(world, subject, ZOO_PART_SPARE));
    assert_ok(zoo_plain_plug(world, subject, ZOO_PART_HAND, &plain));
    assert_fails(zoo_plain_plug(world, subject, ZOO_PART_SPARE, &plain), HASA_BAD_ARGUMENT, "spare");
    plain.value = 0;
    assert_int_equal(zoo_ticking_read_at(world, subject, ZOO_PART_HAND), 2);
    assert_trace("");
}

static void check_hand_was_copied(void)
{
    assert_int_equal(zoo_ticking_read_at(world, subject, ZOO_PART_HAND), 31);
}

RULE(plugs_are_checked_and_copied_at_once_and_happen_in_the_order_asked)
{
    settles(ZOO_TYPE_SOCKET, plug_thrice,
            "create spare, activate spare, deactivate spare, destroy spare, deactivate hand, destroy hand",
            check_hand_was_copied);
}

static void morph(void)
{
    ZooSocketDef def = zoo_socket_defaults(world);
    def.hand.value = 31;
    assert_ok(zoo_socket_morph(world, subject, &def));
    def.hand.value = 0;
    assert_int_equal(hasa_type(world, subject), ZOO_TYPE_SOLO);
    check_visited();
}

RULE(a_morph_is_copied_at_once_and_happens_on_settling)
{
    settles(ZOO_TYPE_SOLO, morph, "deactivate a, destroy a, create a, create hand, activate a, activate hand",
            check_hand_was_copied);
}

static void morph_and_go_on(void)
{
    assert_ok(zoo_socket_morph(world, subject, NULL));
    assert_fails(hasa_set_state(world, subject, ZOO_STATE_GONE), HASA_BAD_ARGUMENT, "Socket has no state 'gone'");
    assert_fails(hasa_set_enabled(world, subject, ZOO_PART_B, false), HASA_BAD_ARGUMENT, "Socket has no part 'b'");
    assert_ok(hasa_set_state(world, subject, ZOO_STATE_BUSY));
    assert_int_equal(hasa_state(world, subject), ZOO_STATE_BUSY);
    assert_ok(hasa_set_enabled(world, subject, ZOO_PART_A, false));
    assert_ok(zoo_probe_plug(world, subject, ZOO_PART_SPARE, NULL));
}

RULE(calls_after_a_morph_are_checked_against_the_new_type_and_follow_it)
{
    settles(ZOO_TYPE_TRIO, morph_and_go_on, TRIO_LEAVES ", create a, create hand, create spare, activate spare", NULL);
}

static void morph_twice(void)
{
    assert_ok(zoo_torch_morph(world, subject, NULL));
    assert_ok(zoo_dormant_morph(world, subject, NULL));
}

RULE(two_morphs_happen_in_the_order_asked)
{
    settles(ZOO_TYPE_SOLO, morph_twice, "deactivate a, destroy a, create flames, destroy flames, create a", NULL);
}

static void open_inner_scope(void)
{
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_destroy(world, subject));
    assert_ok(hasa_defer_end(world));
    assert_trace("");
}

RULE(only_the_outermost_end_settles)
{
    settles(ZOO_TYPE_TRIO, open_inner_scope, TRIO_LEAVES, NULL);
}

RULE(a_method_that_destroys_or_changes_its_entity_stops_its_later_parts)
{
    for (int all = 0; all < 4; all++) {
        HasaEntity e = make(ZOO_TYPE_TRIO);
        once("tick a", all & 2 ? destroy_self : go_busy);
        if (all & 1)
            zoo_ticking_tick_all(world, 1);
        else
            zoo_ticking_tick(world, e, 1);
        assert_trace(all & 2 ? "tick a, " TRIO_LEAVES : "tick a, deactivate b, activate c");
        start_again();
    }
}

RULE(a_tick_does_not_reach_an_entity_that_an_earlier_method_destroyed)
{
    for (int step = 1; step <= 2; step++) { /* full pages, and pages with holes */
        HasaEntity entities[600];
        for (int i = 0; i < 600; i++)
            entities[i] = make_with_id(ZOO_TYPE_SOLO, i);
        for (int i = 1; step == 2 && i < 600; i += 2)
            assert_ok(hasa_destroy(world, entities[i]));
        subject = entities[302];
        const ZooProbe *victim = zoo_probe_get(world, subject);
        once("tick 300.a", destroy_subject);
        assert_ok(hasa_defer_begin(world));
        zoo_ticking_tick_all(world, 1);
        assert_int_equal(victim->ticks, 0);
        assert_ok(hasa_defer_end(world));
        for (int i = 0; i < 600; i += step)
            if (i != 302)
                assert_int_equal(zoo_probe_get(world, entities[i])->ticks, 1);
        start_again();
    }
}

static void check_departing(const ZooSelf *self)
{
    assert_false(hasa_alive(world, self->entity));
    assert_int_equal(hasa_type(world, self->entity), ZOO_TYPE_TRIO);
    assert_int_equal(hasa_state(world, self->entity), ZOO_STATE_IDLE);
    assert_int_equal(zoo_probe_get(world, self->entity)->value, 1);
    assert_int_equal(zoo_probe_at(world, self->entity, ZOO_PART_C)->value, 3);
    assert_ptr_equal(zoo_common(world, self->entity), self->common);
    assert_int_equal(zoo_ticking_read(world, self->entity), -1);
    assert_int_equal(hasa_set_state(world, self->entity, ZOO_STATE_BUSY), HASA_STALE);
    assert_int_equal(zoo_solo_morph(world, self->entity, NULL), HASA_STALE);
}

RULE(a_destroyed_entity_answers_accessors_in_its_own_teardown)
{
    once("deactivate b", check_departing);
    once("destroy a", check_departing);
    assert_ok(hasa_destroy(world, make(ZOO_TYPE_TRIO)));
}

RULE(settling_looks_again_after_every_hook)
{
    HasaEntity e = make(ZOO_TYPE_QUAD);
    once("deactivate c", go_idle);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_BUSY));
    assert_trace("deactivate c, activate c");
    once("activate b", go_idle);
    assert_ok(hasa_set_state(world, e, ZOO_STATE_BUSY));
    assert_trace("deactivate c, deactivate a, activate b, deactivate b, activate a, activate c");
}

RULE(a_create_hook_may_change_the_state)
{
    once("create a", go_busy);
    zoo_trio_new(world, NULL);
    assert_trace("create a, create b, create c, activate a, activate c");
}

static void assert_ran_away(void)
{
    assert_true(take_errors() > 0);
    assert_int_equal(last_error, HASA_RUNAWAY);
    forget_actions();
    assert_ok(hasa_set_state(world, make(ZOO_TYPE_TRIO), ZOO_STATE_BUSY));
    assert_trace("deactivate b, activate c");
}

RULE(hooks_that_undo_each_other_end_in_an_error)
{
    HasaEntity e = make(ZOO_TYPE_TRIO);
    always("activate b", go_busy);
    always("activate c", go_idle);
    assert_int_equal(hasa_set_state(world, e, ZOO_STATE_BUSY), HASA_RUNAWAY);
    assert_contains(last_message, "Trio");
    assert_true(hasa_is_active(world, e, hasa_state(world, e) == ZOO_STATE_BUSY ? ZOO_PART_C : ZOO_PART_B));
    assert_ran_away();
}

static void morph_again(const ZooSelf *self)
{
    zoo_solo_morph(self->world, self->entity, NULL);
}

static void plug_again(const ZooSelf *self)
{
    zoo_probe_plug(self->world, self->entity, ZOO_PART_HAND, NULL);
}

static void spawn_solo(const ZooSelf *self)
{
    zoo_solo_new(self->world, NULL);
}

static void replace_self(const ZooSelf *self)
{
    hasa_destroy(self->world, zoo_solo_new(self->world, NULL));
}

RULE(endless_morphs_plugs_births_and_deaths_end_in_an_error)
{
    always("activate a", morph_again);
    zoo_solo_new(world, NULL);
    assert_ran_away();
    always("activate hand", plug_again);
    zoo_socket_new(world, NULL);
    assert_ran_away();
    always("create a", spawn_solo);
    always("activate a", spawn_solo);
    zoo_solo_new(world, NULL);
    assert_ran_away();
    always("destroy a", replace_self);
    assert_int_equal(hasa_destroy(world, make(ZOO_TYPE_SOLO)), HASA_RUNAWAY);
    assert_ran_away();
}

static void take_the_world_apart(const ZooSelf *self)
{
    assert_fails(hasa_world_free(self->world), HASA_BAD_CALL, "hasa_world_free");
    assert_fails(hasa_world_clear(self->world), HASA_BAD_CALL, "hasa_world_clear");
    assert_fails(hasa_compact(self->world), HASA_BAD_CALL, "hasa_compact");
}

RULE(a_method_or_hook_cannot_free_clear_or_compact_the_world)
{
    const char *events[] = {"create a", "activate a", "tick a", "deactivate a", "destroy a"};
    for (size_t i = 0; i < 5; i++)
        once(events[i], take_the_world_apart);
    make(ZOO_TYPE_SOLO);
    zoo_ticking_tick_all(world, 1);
    assert_ok(hasa_world_clear(world));
}

static void try_to_build(const ZooSelf *self)
{
    assert_no_entity(zoo_dot_new(self->world, NULL));
    assert_error(HASA_BAD_CALL, "cleared or freed");
    if (!hasa_alive(world, subject))
        return;
    assert_fails(zoo_plain_plug(world, subject, ZOO_PART_HAND, NULL), HASA_BAD_CALL, "cleared or freed");
    assert_fails(zoo_dot_morph(world, subject, NULL), HASA_BAD_CALL, "cleared or freed");
    zoo_globals(world)->score = 0;
}

RULE(nothing_can_be_made_while_the_world_is_cleared_or_freed)
{
    make_with_id(ZOO_TYPE_SOCKET, 1);
    subject = make(ZOO_TYPE_SOCKET);
    once("destroy 1.a", try_to_build);
    assert_ok(hasa_world_clear(world));
    assert_int_equal(zoo_globals(world)->score, 0);
    make_with_id(ZOO_TYPE_SOLO, 1);
    once("destroy 1.a", try_to_build);
    assert_ok(hasa_world_free(world));
    world = NULL;
}

RULE(a_world_can_be_cleared_or_freed_in_a_defer_scope)
{
    assert_ok(hasa_defer_begin(world));
    assert_ok(zoo_keeper_morph(world, make(ZOO_TYPE_TRIO), NULL));
    assert_ok(hasa_world_clear(world));
    assert_int_equal(hasa_count(world, 0), 0);
    assert_ok(hasa_defer_end(world));
    assert_ok(hasa_defer_begin(world));
    assert_ok(zoo_sub_probe_plug(world, make(ZOO_TYPE_SOCKET), ZOO_PART_HAND, NULL));
    assert_ok(hasa_destroy(world, make(ZOO_TYPE_TRIO)));
}

enum { CROWD = 40000 };
static HasaEntity crowd[CROWD];

RULE(forty_thousand_entities_can_change_in_one_scope_without_memory)
{
    assert_ok(hasa_defer_begin(world));
    for (size_t i = 0; i < CROWD; i++)
        crowd[i] = zoo_trio_new(world, NULL);
    assert_ok(hasa_defer_end(world));
    assert_int_equal(count_probe_loop(), 2 * CROWD);
    memory.failing = true;
    assert_ok(hasa_defer_begin(world));
    for (size_t i = 0; i < CROWD; i++)
        assert_ok(i % 4 ? hasa_set_state(world, crowd[i], ZOO_STATE_BUSY) : hasa_destroy(world, crowd[i]));
    assert_ok(hasa_defer_end(world));
    for (size_t i = 0; i < CROWD; i++)
        assert_int_equal(hasa_is_active(world, crowd[i], ZOO_PART_C), i % 4 != 0);
    assert_int_equal(count_probe_loop(), 2 * (CROWD - CROWD / 4));
}

static void topple_next(const ZooSelf *self)
{
    int next = ++zoo_globals(self->world)->score;
    if (next < CROWD)
        assert_ok(hasa_destroy(self->world, crowd[next]));
}

RULE(a_long_chain_reaction_is_no_runaway)
{
    for (size_t i = 0; i < CROWD; i++)
        crowd[i] = zoo_solo_new(world, NULL);
    zoo_globals(world)->score = 0;
    always("destroy a", topple_next);
    assert_ok(hasa_destroy(world, crowd[0]));
    assert_int_equal(hasa_count(world, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_new_entity_is_whole_at_once_and_visited_after_settling),
        rule(a_destroyed_entity_is_stale_at_once_but_its_pointers_last_until_settling),
        rule(destroying_twice_tears_down_once_and_drops_pending_changes),
        rule(a_leaving_part_stops_at_once_and_an_arriving_one_starts_after_settling),
        rule(a_disabled_part_stops_at_once),
        rule(hooks_run_for_the_net_change),
        rule(plugs_are_checked_and_copied_at_once_and_happen_in_the_order_asked),
        rule(a_morph_is_copied_at_once_and_happens_on_settling),
        rule(calls_after_a_morph_are_checked_against_the_new_type_and_follow_it),
        rule(two_morphs_happen_in_the_order_asked),
        rule(only_the_outermost_end_settles),
        rule(a_method_that_destroys_or_changes_its_entity_stops_its_later_parts),
        rule(a_tick_does_not_reach_an_entity_that_an_earlier_method_destroyed),
        rule(a_destroyed_entity_answers_accessors_in_its_own_teardown),
        rule(settling_looks_again_after_every_hook),
        rule(a_create_hook_may_change_the_state),
        rule(hooks_that_undo_each_other_end_in_an_error),
        rule(endless_morphs_plugs_births_and_deaths_end_in_an_error),
        rule(a_method_or_hook_cannot_free_clear_or_compact_the_world),
        rule(nothing_can_be_made_while_the_world_is_cleared_or_freed),
        rule(a_world_can_be_cleared_or_freed_in_a_defer_scope),
        rule(forty_thousand_entities_can_change_in_one_scope_without_memory),
        rule(a_long_chain_reaction_is_no_runaway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
