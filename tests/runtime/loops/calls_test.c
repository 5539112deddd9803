/* `combine`, `order: birth`, traces, and the loop over families. */
#include "runtime/loops/yard.h"

static HasaEntity troupe_of(int lead, int second, int guest)
{
    HasaEntity e = yard_make(YARD_TYPE_TROUPE, 0);
    yard_actor_at(yard, e, YARD_PART_LEAD)->value = lead;
    yard_actor_at(yard, e, YARD_PART_SECOND)->value = second;
    assert_int_equal(yard_actor_plug(yard, e, YARD_PART_GUEST, &(YardActor){guest}), HASA_OK);
    return e;
}

static void log_part(const YardSelf *self)
{
    yard_log("%s", hasa_part_name(self->world, self->part));
}

static void destroy_own(const YardSelf *self)
{
    hasa_destroy(self->world, self->entity);
}

YARD_RULE(combine_folds_the_answers_of_every_active_part_without_the_default)
{
    HasaEntity e = troupe_of(200, 300, 100);
    assert_int_equal(yard_rating_total(yard, e), 600);
    assert_near(yard_rating_scale(yard, e), 6e6, 0);
    assert_int_equal(yard_rating_least(yard, e), 100);
    assert_near(yard_rating_most(yard, troupe_of(-5, -2, -9)), -2, 0);
    assert_int_equal(yard_rating_total_at(yard, e, YARD_PART_SECOND), 300);
    hasa_set_enabled(yard, e, YARD_PART_SECOND, false);
    assert_int_equal(yard_rating_total(yard, e), 300);
    assert_true(yard_rating_some(yard, troupe_of(0, 1, 0)) && !yard_rating_some(yard, troupe_of(0, 0, 0)));
    assert_true(yard_rating_every(yard, troupe_of(1, 1, 1)) && !yard_rating_every(yard, troupe_of(1, 0, 1)));
}

YARD_RULE(combine_gives_the_default_when_no_part_answers)
{
    HasaEntity silent = yard_make(YARD_TYPE_TROUPE, 0), none = {0};
    hasa_set_state(yard, silent, YARD_STATE_OFF);
    assert_int_equal(yard_rating_total(yard, silent), -1);
    assert_near(yard_rating_scale(yard, yard_make(YARD_TYPE_ROCK, 0)), 7, 0);
    assert_true(yard_rating_some(yard, none) && !yard_rating_every(yard, silent));
}

YARD_RULE(combine_asks_in_order_until_the_entity_is_destroyed)
{
    HasaEntity e = troupe_of(1, 2, 4);
    yard_action = log_part;
    assert_true(yard_rating_some(yard, e));
    assert_log("lead second guest");
    yard_action = destroy_own;
    assert_int_equal(yard_rating_total(yard, e), 1);
}

YARD_RULE(sums_and_products_of_integers_stop_at_the_limits)
{
    assert_int_equal(yard_rating_small_sum(yard, troupe_of(200, 50, 5)), 255);
    assert_int_equal(yard_rating_small_sum(yard, troupe_of(200, 100, 1)), 255);
    assert_true(yard_rating_small_product(yard, troupe_of(-2, 8, 8)) == -128);
    assert_true(yard_rating_small_product(yard, troupe_of(-3, 8, 8)) == -128);
    assert_true(yard_rating_small_product(yard, troupe_of(-2, -8, 8)) == 127);
    assert_true(yard_rating_small_product(yard, troupe_of(-2, 3, -7)) == 42);
    assert_true(yard_rating_small_product(yard, troupe_of(-100, 100, 0)) == 0);
    assert_true(yard_rating_large_sum(yard, troupe_of(1, 1, 1), INT64_MAX - 1) == INT64_MAX);
    assert_true(yard_rating_large_sum(yard, troupe_of(1, 1, 0), INT64_MIN) == INT64_MIN);
}

static HasaEntity cast[4];

/* The last takes the row and the index of one that was older than all. */
static void make_cast(void)
{
    HasaEntity gone = yard_make(YARD_TYPE_SOLO, 9);
    cast[0] = yard_make(YARD_TYPE_SOLO, 0);
    cast[1] = yard_make(YARD_TYPE_TROUPE, 1);
    yard_make(YARD_TYPE_ROCK, 8);
    cast[2] = yard_make(YARD_TYPE_SOLO, 2);
    hasa_destroy(yard, gone);
    cast[3] = yard_make(YARD_TYPE_SOLO, 3);
}

YARD_RULE(birth_order_visits_the_oldest_first_with_all_its_parts)
{
    make_cast();
    yard_actor_plug(yard, cast[1], YARD_PART_GUEST, NULL);
    yard_acting_act_all(yard, 5);
    assert_log("0.lead 1.lead 1.second 1.guest 2.lead 3.lead");
    assert_int_equal(yard_rating_total(yard, cast[1]), 15);
    hasa_set_state(yard, cast[1], YARD_STATE_OFF);
    hasa_set_asleep(yard, cast[2], true);
    yard_morph(yard, cast[0], YARD_TYPE_TROUPE);
    assert_int_equal(hasa_compact(yard), HASA_OK);
    yard_acting_act_all(yard, 5);
    assert_log("0.lead 0.second 1.guest 3.lead");
}

static void upset_the_cast(const YardSelf *self)
{
    if (self->common->id != 1)
        return;
    hasa_destroy(yard, self->entity);
    hasa_destroy(yard, cast[2]);
    for (int i = 0; i < 500; i++)
        yard_make(YARD_TYPE_ROCK, 8);
    yard_make(YARD_TYPE_SOLO, 4);
}

YARD_RULE(in_birth_order_the_destroyed_are_passed_over_and_newcomers_wait)
{
    make_cast();
    yard_action = upset_the_cast;
    yard_acting_act_all(yard, 0);
    assert_log("0.lead 1.lead 3.lead");
    yard_acting_act_all(yard, 0);
    assert_log("0.lead 3.lead 4.lead");
}

static void log_begin(void *user, const char *name)
{
    yard_log("<%s%s", (const char *)user, name);
}

/* Only a world that has settled can be compacted. */
static void log_end(void *user, const char *name)
{
    bool is_settled = hasa_compact(yard) == HASA_OK;
    yard_take_error();
    yard_log("%s%s%s", (const char *)user, name, is_settled ? ">" : "]");
}

static void ignore_span(const YardMoversSpan *span, void *user)
{
    (void)span;
    (void)user;
}

static void call_spans(const YardSelf *self)
{
    yard_movers_spans(self->world, ignore_span, NULL);
}

YARD_RULE(a_trace_hears_of_each_call_over_many_entities)
{
    static char mark[] = "";
    HasaEntity solo = yard_make(YARD_TYPE_SOLO, 0);
    assert_null(hasa_trace(yard).begin);
    assert_int_equal(hasa_set_trace(yard, &(HasaTrace){log_begin, log_end, mark}), HASA_OK);
    assert_ptr_equal(hasa_trace(yard).user, mark);
    yard_acting_idle(yard, solo);
    yard_acting_act_all(yard, 0);
    assert_log("0.lead <yard_acting_act_all 0.lead yard_acting_act_all>");
    yard_action = call_spans;
    yard_acting_idle_all(yard);
    assert_log("<yard_acting_idle_all 0.lead <yard_movers_spans yard_movers_spans] yard_acting_idle_all>");
    yard_acting_think_all(yard);
    assert_log("<yard_acting_think_all yard_acting_think_all>");
    assert_int_equal(hasa_set_trace(yard, NULL), HASA_OK);
    yard_acting_idle_all(yard);
    assert_log("0.lead");
}

static void change_trace(const YardSelf *self)
{
    static char mark[] = "new:";
    yard_log("%d", hasa_set_trace(self->world, &(HasaTrace){log_begin, NULL, mark}) == HASA_OK);
}

YARD_RULE(a_call_ends_in_the_trace_that_it_began_in)
{
    static char mark[] = "old:";
    yard_make(YARD_TYPE_SOLO, 0);
    yard_memory.failing = true;
    assert_int_equal(hasa_set_trace(yard, NULL), HASA_OK);
    assert_int_equal(hasa_set_trace(yard, &(HasaTrace){NULL, log_end, mark}), HASA_NO_MEMORY);
    assert_int_equal(yard_take_error(), HASA_NO_MEMORY);
    yard_memory.failing = false;
    hasa_set_trace(yard, &(HasaTrace){NULL, log_end, mark});
    yard_action = change_trace;
    yard_acting_idle_all(yard);
    assert_log("0.lead 1 old:yard_acting_idle_all>");
    yard_acting_think_all(yard);
    assert_log("<new:yard_acting_think_all 0");
    assert_int_equal(yard_take_error(), HASA_BAD_CALL);
}

static void log_fee(const YardSelf *self)
{
    yard_log("%d", yard_actor_props(self)->fee);
}

YARD_RULE(every_kind_of_call_gives_a_part_its_own_props)
{
    HasaEntity e = troupe_of(0, 0, 0);
    yard_action = log_fee;
    yard_acting_idle_all(yard);
    yard_acting_act_all(yard, 0);
    yard_acting_idle(yard, e);
    assert_log("0.lead 30 0.second 20 0.guest 1 0.lead 30 0.second 20 0.guest 1 0.lead 30 0.second 20 0.guest 1");
}

enum { TREE = 6 };
static HasaEntity tree[TREE];

/* 5 has the children 3 and 4, 3 has 1, and 1 has 0. 2 is alone. */
static void make_tree(void)
{
    HasaEntity hole = yard_make(YARD_TYPE_ROCK, 9);
    for (int id = 0; id < TREE; id++)
        tree[id] = yard_make(id % 2 ? YARD_TYPE_ROCK : YARD_TYPE_BALL, id);
    hasa_destroy(yard, hole);
    hasa_set_parent(yard, tree[0], tree[1]);
    hasa_set_parent(yard, tree[1], tree[3]);
    hasa_set_parent(yard, tree[3], tree[5]);
    hasa_set_parent(yard, tree[4], tree[5]);
}

static void log_edge(YardCommon *child, const YardCommon *parent, HasaEntity entity, void *user)
{
    assert_ptr_equal(user, tree);
    assert_ptr_equal(child, yard_common(yard, entity));
    assert_ptr_equal(parent, yard_common(yard, hasa_parent(yard, entity)));
    yard_log("%d<%d", parent->id, child->id);
}

static const char *edges(void)
{
    assert_int_equal(yard_parents_first(yard, log_edge, tree), HASA_OK);
    return yard_take_log();
}

YARD_RULE(parents_come_first_however_families_and_addresses_change)
{
    assert_string_equal(edges(), "");
    make_tree();
    assert_string_equal(edges(), "5<3 3<1 1<0 5<4");
    HasaSnapshot *before = hasa_snapshot_take(yard);
    assert_int_equal(hasa_compact(yard), HASA_OK);
    assert_string_equal(edges(), "5<3 3<1 1<0 5<4");
    yard_morph(yard, tree[5], YARD_TYPE_CART);
    assert_string_equal(edges(), "5<3 3<1 1<0 5<4");
    hasa_set_parent(yard, tree[1], tree[4]);
    hasa_set_asleep(yard, tree[4], true);
    assert_string_equal(edges(), "5<3 5<4 4<1 1<0");
    hasa_defer_begin(yard);
    hasa_destroy(yard, tree[1]);
    assert_string_equal(edges(), "5<3 5<4");
    hasa_defer_end(yard);
    assert_string_equal(edges(), "5<3 5<4");
    assert_int_equal(hasa_snapshot_restore(yard, before), HASA_OK);
    assert_string_equal(edges(), "5<3 3<1 1<0 5<4");
    hasa_snapshot_free(before);
    hasa_world_clear(yard);
    assert_string_equal(edges(), "");
}

static void prune(YardCommon *child, const YardCommon *parent, HasaEntity entity, void *user)
{
    log_edge(child, parent, entity, user);
    if (child->id != 3)
        return;
    hasa_destroy(yard, tree[1]);
    hasa_set_parent(yard, tree[2], tree[4]);
    yard_morph(yard, tree[4], YARD_TYPE_CART);
    yard_log("(");
    yard_parents_first(yard, log_edge, user);
    yard_log(")");
}

YARD_RULE(the_loop_over_families_allows_changes_and_nests)
{
    make_tree();
    assert_int_equal(yard_parents_first(yard, prune, tree), HASA_OK);
    assert_log("5<3 ( 5<3 5<4 4<2 ) 5<4");
    assert_string_equal(edges(), "5<3 5<4 4<2");
}

YARD_RULE(the_loop_over_families_fails_cleanly_and_then_allocates_no_more)
{
    make_tree();
    for (size_t request = 1; request <= 2; request++) {
        yard_memory.fail_at = yard_memory.requests + request;
        assert_int_equal(yard_parents_first(yard, log_edge, tree), HASA_NO_MEMORY);
        assert_int_equal(yard_take_error(), HASA_NO_MEMORY);
        assert_log("");
    }
    assert_string_equal(edges(), "5<3 3<1 1<0 5<4");
    yard_memory.failing = true;
    hasa_set_parent(yard, tree[0], tree[4]);
    assert_string_equal(edges(), "5<3 3<1 5<4 4<0");
}

static jmp_buf escape;
static _Alignas(16) unsigned char arena[1 << 16];

/* A world that a longjmp has crossed cannot be freed. */
static void *from_arena(void *user, size_t size, size_t align)
{
    (void)align;
    size_t *used = user, start = *used;
    *used += (size + 15) / 16 * 16;
    return *used <= sizeof arena ? arena + start : NULL;
}

static void to_arena(void *user, void *memory, size_t size)
{
    (void)user;
    (void)memory;
    (void)size;
}

static void log_cause(void *user, HasaResult result, const char *message)
{
    (void)user;
    yard_log("%.*s", result == HASA_BAD_CALL && strstr(message, "longjmp") ? (int)strcspn(message, ":") : 0, message);
}

static void jump_out(const YardSelf *self)
{
    (void)self;
    longjmp(escape, 1);
}

YARD_RULE(the_call_after_a_longjmp_names_it_and_runs_nothing)
{
    if (!hasa_stack_pointer())
        skip();
    static size_t used;
    HasaWorld *crossed = yard_world_new(&(HasaWorldDef){from_arena, to_arena, log_cause, &used});
    yard_solo_new(crossed, NULL);
    yard_action = jump_out;
    if (!setjmp(escape))
        yard_acting_idle_all(crossed);
    yard_action = NULL;
    yard_acting_idle_all(crossed);
    yard_acting_act_all(crossed, 0);
    assert_int_equal(yard_movers_spans(crossed, ignore_span, NULL), HASA_BAD_CALL);
    assert_log("0.lead yard_acting_idle_all yard_acting_act_all yard_movers_spans");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        yard_rule(combine_folds_the_answers_of_every_active_part_without_the_default),
        yard_rule(combine_gives_the_default_when_no_part_answers),
        yard_rule(combine_asks_in_order_until_the_entity_is_destroyed),
        yard_rule(sums_and_products_of_integers_stop_at_the_limits),
        yard_rule(birth_order_visits_the_oldest_first_with_all_its_parts),
        yard_rule(in_birth_order_the_destroyed_are_passed_over_and_newcomers_wait),
        yard_rule(a_trace_hears_of_each_call_over_many_entities),
        yard_rule(a_call_ends_in_the_trace_that_it_began_in),
        yard_rule(every_kind_of_call_gives_a_part_its_own_props),
        yard_rule(parents_come_first_however_families_and_addresses_change),
        yard_rule(the_loop_over_families_allows_changes_and_nests),
        yard_rule(the_loop_over_families_fails_cleanly_and_then_allocates_no_more),
        yard_rule(the_call_after_a_longjmp_names_it_and_runs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
