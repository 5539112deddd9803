/* Queries and spans, held against what the accessors say of each entity. */
#include "hasa_yaml.h"
#include "runtime/loops/yard.h"

enum { CROWD = 1500 };

static HasaEntity crowd[CROWD];
static int visits[CROWD];
static bool touched[CROWD];
static uint32_t seed;

static uint32_t roll(uint32_t sides)
{
    seed = seed * 1664525U + 1013904223U;
    return (seed >> 12) % sides;
}

static void change(HasaEntity e)
{
    static const HasaState states[] = {YARD_STATE_ON, YARD_STATE_OFF, YARD_STATE_BROKEN};
    uint32_t what = roll(hasa_type(yard, e) == YARD_TYPE_SOCKET ? 12 : 8);
    if (what == 0)
        hasa_destroy(yard, e);
    else if (what == 1)
        hasa_set_asleep(yard, e, !hasa_is_asleep(yard, e));
    else if (what == 2)
        hasa_set_enabled(yard, e, YARD_PART_PLACE, roll(2));
    else if (what < 8)
        hasa_set_state(yard, e, states[roll(3)]);
    else if (what == 8)
        hasa_unplug(yard, e, YARD_PART_SPEED);
    else if (what == 9)
        yard_turbo_plug(yard, e, YARD_PART_SPEED, NULL);
    else
        yard_paint_plug(yard, e, YARD_PART_PAINT, NULL);
}

/* With few changes there are long runs, and with many there are none. */
static void make_crowd(uint32_t changes)
{
    static const HasaType types[] = {YARD_TYPE_ROCK, YARD_TYPE_CART, YARD_TYPE_BALL, YARD_TYPE_TWIN, YARD_TYPE_SOCKET};
    seed = changes;
    assert_int_equal(hasa_world_clear(yard), HASA_OK);
    for (int id = 0; id < CROWD; id++)
        crowd[id] = yard_make(types[id % 5], id);
    while (changes--)
        change(crowd[roll(CROWD)]);
}

static HasaPart first_speed(HasaEntity e)
{
    if (hasa_type(yard, e) != YARD_TYPE_ROCK && hasa_is_active(yard, e, YARD_PART_SPEED))
        return YARD_PART_SPEED;
    return hasa_type(yard, e) == YARD_TYPE_TWIN && hasa_is_active(yard, e, YARD_PART_SPARE) ? YARD_PART_SPARE : 0;
}

static YardSpeed *speed_of(HasaEntity e)
{
    return first_speed(e) ? yard_speed_at(yard, e, first_speed(e)) : NULL;
}

static const YardSpeedProps *speed_props_of(HasaEntity e)
{
    return first_speed(e) ? yard_speed_props_at(yard, e, first_speed(e)) : NULL;
}

static YardPaint *paint_of(HasaEntity e)
{
    return yard_paint_get(yard, e) && hasa_is_active(yard, e, YARD_PART_PAINT) ? yard_paint_get(yard, e) : NULL;
}

static YardTurbo *turbo_of(HasaEntity e)
{
    HasaPart part = hasa_type(yard, e) == YARD_TYPE_TWIN ? YARD_PART_SPARE : YARD_PART_SPEED;
    return yard_turbo_get(yard, e) && hasa_is_active(yard, e, part) ? yard_turbo_get(yard, e) : NULL;
}

static bool is_marked(HasaEntity e)
{
    return yard_marked_get(yard, e) && hasa_is_active(yard, e, YARD_PART_MARKED);
}

static bool is_awake(HasaEntity e)
{
    return hasa_alive(yard, e) && !hasa_is_asleep(yard, e);
}

static bool is_placed(HasaEntity e)
{
    return is_awake(e) && hasa_is_active(yard, e, YARD_PART_PLACE);
}

static bool is_mover(HasaEntity e)
{
    return is_placed(e) && speed_of(e);
}

static bool is_fussy(HasaEntity e)
{
    return is_placed(e) && (speed_of(e) || is_marked(e)) && hasa_state(yard, e) != YARD_STATE_ON;
}

static bool is_either(HasaEntity e)
{
    return is_awake(e) && (paint_of(e) || turbo_of(e));
}

static bool is_bare(HasaEntity e)
{
    return is_placed(e) && !paint_of(e);
}

static bool is_flagged(HasaEntity e)
{
    return is_placed(e) && is_marked(e);
}

static bool is_heavy(HasaEntity e)
{
    return is_mover(e) && is_marked(e) && yard_mass_get(yard, e);
}

static bool meddling;

static void visit(HasaEntity e, const YardCommon *common, const YardProps *props)
{
    assert_ptr_equal(common, yard_common(yard, e));
    assert_ptr_equal(props, yard_props(yard, e));
    visits[common->id]++;
}

/* Half of the time the victim is close by, and so in the run that the loop holds. */
static void meddle(int id)
{
    if (!meddling || roll(4))
        return;
    uint32_t victim = roll(2) ? roll(CROWD) : ((uint32_t)id + 5 * roll(4)) % CROWD;
    touched[victim] = true;
    change(crowd[victim]);
}

static void loop_over_movers(void)
{
    for (YardMoversIter it = yard_movers_iter(yard); yard_movers_next(&it);) {
        assert_true(is_mover(it.entity));
        assert_ptr_equal(it.place, yard_place_get(yard, it.entity));
        assert_ptr_equal(it.speed, speed_of(it.entity));
        assert_ptr_equal(it.speed_props, speed_props_of(it.entity));
        visit(it.entity, it.common, it.props);
        meddle(it.common->id);
    }
}

static void loop_over_fussy(void)
{
    for (YardFussyIter it = yard_fussy_iter(yard); yard_fussy_next(&it);) {
        assert_true(is_fussy(it.entity));
        assert_ptr_equal(it.speed, speed_of(it.entity));
        assert_ptr_equal(it.speed_props, speed_props_of(it.entity));
        assert_ptr_equal(it.paint, paint_of(it.entity));
        assert_int_equal(it.marked != NULL, is_marked(it.entity));
        visit(it.entity, it.common, it.props);
        meddle(it.common->id);
    }
}

static void loop_over_either(void)
{
    for (YardEitherIter it = yard_either_iter(yard); yard_either_next(&it);) {
        assert_true(is_either(it.entity));
        assert_ptr_equal(it.paint, paint_of(it.entity));
        assert_ptr_equal(it.turbo, turbo_of(it.entity));
        visit(it.entity, it.common, it.props);
        meddle(it.common->id);
    }
}

static void loop_over_bare(void)
{
    for (YardBareIter it = yard_bare_iter(yard); yard_bare_next(&it);) {
        assert_true(is_bare(it.entity));
        assert_ptr_equal(it.speed, speed_of(it.entity));
        visit(it.entity, it.common, it.props);
        meddle(it.common->id);
    }
}

static void loop_over_heavy(void)
{
    for (YardHeavyIter it = yard_heavy_iter(yard); yard_heavy_next(&it);) {
        assert_true(is_heavy(it.entity));
        assert_ptr_equal(it.mass, yard_mass_get(yard, it.entity));
        visit(it.entity, it.common, it.props);
        meddle(it.common->id);
    }
}

static void take_heavy(const YardHeavySpan *span, void *user)
{
    (void)user;
    for (size_t i = 0; i < span->count; i++) {
        assert_ptr_equal(&span->mass[i], yard_mass_get(yard, yard_heavy_span_entity(span, i)));
        visit(yard_heavy_span_entity(span, i), &span->common[i], span->props);
    }
}

static void spans_of_heavy(void)
{
    assert_int_equal(yard_heavy_spans(yard, take_heavy, NULL), HASA_OK);
}

static void take_movers(const YardMoversSpan *span, void *user)
{
    assert_ptr_equal(user, crowd);
    for (size_t i = 0; i < span->count; i++) {
        HasaEntity e = yard_movers_span_entity(span, i);
        assert_true(is_mover(e));
        assert_ptr_equal(&span->place[i], yard_place_get(yard, e));
        assert_ptr_equal(&span->speed[i], speed_of(e));
        assert_ptr_equal(span->speed_props, speed_props_of(e));
        assert_true(span->count == 1 || (hasa_type(yard, e) != YARD_TYPE_SOCKET && first_speed(e) == YARD_PART_SPEED));
        visit(e, &span->common[i], span->props);
    }
    meddle(span->common[span->count - 1].id);
}

static void take_bare(const YardBareSpan *span, void *user)
{
    (void)user;
    for (size_t i = 0; i < span->count; i++) {
        assert_true(is_bare(yard_bare_span_entity(span, i)));
        visit(yard_bare_span_entity(span, i), &span->common[i], span->props);
    }
    meddle(span->common[0].id);
}

static void take_flagged(const YardFlaggedSpan *span, void *user)
{
    (void)user;
    for (size_t i = 0; i < span->count; i++) {
        assert_true(is_flagged(yard_flagged_span_entity(span, i)));
        visit(yard_flagged_span_entity(span, i), &span->common[i], span->props);
    }
}

static void spans_of_movers(void)
{
    assert_int_equal(yard_movers_spans(yard, take_movers, crowd), HASA_OK);
}

static void spans_of_bare(void)
{
    assert_int_equal(yard_bare_spans(yard, take_bare, NULL), HASA_OK);
}

static void spans_of_flagged(void)
{
    assert_int_equal(yard_flagged_spans(yard, take_flagged, NULL), HASA_OK);
}

YARD_RULE(each_loop_visits_once_just_what_matches_whatever_changes_meanwhile)
{
    static const struct {
        void (*run)(void);
        bool (*matches)(HasaEntity e);
    } loops[] = {
        {loop_over_movers, is_mover},   {loop_over_fussy, is_fussy}, {loop_over_either, is_either},
        {loop_over_bare, is_bare},      {spans_of_movers, is_mover}, {spans_of_bare, is_bare},
        {spans_of_flagged, is_flagged}, {loop_over_heavy, is_heavy}, {spans_of_heavy, is_heavy},
    };
    static const uint32_t changes[] = {0, 30, 4000};
    for (size_t loop = 0; loop < sizeof loops / sizeof loops[0]; loop++) {
        int matched = 0;
        for (size_t trial = 0; trial < 6; trial++) {
            make_crowd(changes[trial / 2]);
            memset(visits, 0, sizeof visits);
            memset(touched, 0, sizeof touched);
            meddling = trial % 2;
            loops[loop].run();
            for (int id = 0; id < CROWD; id++) {
                assert_true(touched[id] ? visits[id] <= 1 : visits[id] == loops[loop].matches(crowd[id]));
                matched += visits[id];
            }
        }
        assert_true(matched > 50);
    }
}

YARD_RULE(a_components_loop_gives_each_active_part_its_own_props)
{
    make_crowd(4000);
    int parts = 0;
    for (YardSpeedIter it = yard_speed_iter(yard); yard_speed_next(&it); parts++) {
        assert_ptr_equal(it.speed, yard_speed_at(yard, it.entity, it.part));
        assert_ptr_equal(it.speed_props, yard_speed_props_at(yard, it.entity, it.part));
    }
    for (int id = 0; id < CROWD; id++) {
        bool has_both = hasa_type(yard, crowd[id]) == YARD_TYPE_TWIN && hasa_state(yard, crowd[id]) == YARD_STATE_ON;
        parts -= is_awake(crowd[id]) ? (speed_of(crowd[id]) != NULL) + has_both : 0;
    }
    assert_int_equal(parts, 0);
    YardTwinIter twin = yard_twin_iter(yard);
    assert_true(yard_twin_next(&twin));
    assert_true(twin.speed_props->limit == 40 && twin.spare_props->speed.limit == 50);
}

YARD_RULE(a_large_types_loop_points_to_its_parts)
{
    int count = 0;
    for (int id = 0; id < 70; id++)
        yard_make(YARD_TYPE_WIDE, id);
    for (YardWideIter it = yard_wide_iter(yard); yard_wide_next(&it); count++) {
        assert_int_equal(it.common->id, count);
        assert_ptr_equal(it.a, yard_place_get(yard, it.entity));
        assert_ptr_equal(it.c, yard_marked_get(yard, it.entity));
        assert_ptr_equal(it.h, yard_paint_at(yard, it.entity, YARD_PART_H));
        assert_ptr_equal(it.i, yard_turbo_get(yard, it.entity));
        assert_ptr_equal(it.i_props, yard_turbo_props_at(yard, it.entity, YARD_PART_I));
    }
    assert_int_equal(count, 70);
}

YARD_RULE(a_loop_that_has_ended_stays_ended)
{
    yard_make(YARD_TYPE_BALL, 0);
    YardMoversIter it = yard_movers_iter(yard);
    assert_true(yard_movers_next(&it));
    assert_false(yard_movers_next(&it));
    yard_make(YARD_TYPE_BALL, 1);
    assert_false(yard_movers_next(&it));
}

static void log_count(const YardMoversSpan *span, void *user)
{
    (void)user;
    yard_log("%zu", span->count);
}

YARD_RULE(a_span_is_as_long_as_its_rows_lie_side_by_side)
{
    for (int id = 0; id < 512; id++)
        crowd[id] = yard_make(YARD_TYPE_BALL, id);
    yard_movers_spans(yard, log_count, NULL);
    assert_contains(yard_take_log(), " 256");
    for (int id = 0; id < 512; id++)
        hasa_set_asleep(yard, crowd[id], id < 256 || id == 258 || id == 260 || id == 450);
    yard_movers_spans(yard, log_count, NULL);
    assert_log("2 1 189 61");
}

static void log_limit(const YardMoversSpan *span, void *user)
{
    (void)user;
    yard_log("%zux%d", span->count, span->speed_props->limit);
}

YARD_RULE(a_variant_is_in_its_bases_loops_with_its_own_props)
{
    static const char mod[] = "mod: heavy\n"
                              "entities:\n"
                              "  Van: {extends: Cart, props: {rank: 7}, parts: {speed: {set: {limit: 21}}}}\n"
                              "  Bus: {extends: Van, parts: {speed: {set: {limit: 22}}}}\n";
    assert_int_equal(hasa_mod_load_memory(yard, "heavy.yaml", mod, strlen(mod)), HASA_OK);
    yard_make(hasa_type_find(yard, "Bus"), 0);
    YardCartIter alone = yard_cart_iter(yard);
    assert_true(yard_cart_next(&alone) && alone.speed_props->limit == 22 && !yard_cart_next(&alone));
    yard_make(YARD_TYPE_BALL, 1);
    yard_make(hasa_type_find(yard, "Van"), 2);
    yard_make(YARD_TYPE_CART, 3);
    for (YardCartIter it = yard_cart_iter(yard); yard_cart_next(&it);)
        yard_log("%d:%d/%d", it.common->id, it.props->rank, it.speed_props->limit);
    assert_log("3:2/20 2:7/21 0:7/22");
    yard_movers_spans(yard, log_limit, NULL);
    assert_log("1x20 1x30 1x21 1x22");
    for (YardIter it = yard_iter(yard); yard_next(&it);)
        yard_log("%d", it.common->id);
    assert_log("3 1 2 0");
}

static void destroy_everyone(const YardMoversSpan *span, void *user)
{
    ++*(int *)user;
    for (YardIter it = yard_iter(yard); yard_next(&it);)
        hasa_destroy(yard, it.entity);
    yard_make(YARD_TYPE_BALL, 99);
    for (size_t i = 0; i < span->count; i++) {
        assert_int_equal(span->common[i].id, i);
        assert_int_equal(yard_movers_span_entity(span, i).bits, crowd[i].bits);
    }
}

YARD_RULE(changes_in_a_span_settle_when_the_call_ends)
{
    int calls = 0;
    for (int id = 0; id < 90; id++)
        crowd[id] = yard_make(YARD_TYPE_BALL, id);
    assert_int_equal(yard_movers_spans(yard, destroy_everyone, &calls), HASA_OK);
    assert_int_equal(calls, 1);
    yard_movers_spans(yard, log_count, NULL);
    assert_log("1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        yard_rule(each_loop_visits_once_just_what_matches_whatever_changes_meanwhile),
        yard_rule(a_components_loop_gives_each_active_part_its_own_props),
        yard_rule(a_large_types_loop_points_to_its_parts),
        yard_rule(a_loop_that_has_ended_stays_ended),
        yard_rule(a_span_is_as_long_as_its_rows_lie_side_by_side),
        yard_rule(a_variant_is_in_its_bases_loops_with_its_own_props),
        yard_rule(changes_in_a_span_settle_when_the_call_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
