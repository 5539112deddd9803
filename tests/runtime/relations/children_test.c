/* Declared children and parents set at run time. A Ship (1) has a gun (2), which has a sight (3), and a flag (4). */
#include "runtime/core/fixture.h"

static const HasaEntity NO_ENTITY = {0};

static const char *ids_of_children(HasaEntity parent)
{
    static char ids[64];
    size_t length = 0;
    for (HasaChildIter it = hasa_child_iter(world, parent); hasa_child_next(&it);)
        ids[length++] = (char)('0' + zoo_common(world, it.entity)->id);
    ids[length] = '\0';
    return ids;
}

RULE(a_factory_creates_the_whole_family_before_it_activates_any)
{
    HasaEntity ship = zoo_ship_new(world, NULL), gun = hasa_child(world, ship, ZOO_CHILD_GUN);
    assert_trace("create 1.a, create 2.a, create 3.a, create 4.a, activate 1.a, activate 2.a, activate 3.a, "
                 "activate 4.a");
    assert_int_equal(hasa_type(world, gun), ZOO_TYPE_GUN);
    assert_same(hasa_parent(world, gun), ship);
    assert_int_equal(zoo_common(world, hasa_child(world, gun, ZOO_CHILD_SIGHT))->id, 3);
    assert_no_entity(hasa_parent(world, ship));
    assert_no_entity(hasa_child(world, ship, ZOO_CHILD_SIGHT));
    assert_no_entity(hasa_child(world, ship, 0));
    assert_int_equal(count_probe_loop(), 4);
}

static void find_gun(const ZooSelf *self)
{
    assert_int_equal(zoo_common(world, hasa_child(world, self->entity, ZOO_CHILD_GUN))->id, 2);
}

RULE(a_parents_create_hook_can_reach_its_children)
{
    once("create 1.a", find_gun);
    make(ZOO_TYPE_SHIP);
}

RULE(declared_children_are_made_all_or_none)
{
    const char *events[] = {"create 1.a", "create 2.a", "create 3.a", "create 4.a"};
    for (size_t i = 0; i < 8; i++) {
        if (i < 4)
            refuse(events[i]);
        else
            once(events[i - 4], destroy_self);
        assert_no_entity(zoo_ship_new(world, NULL));
        assert_error(HASA_REFUSED, "not made");
        assert_lacks(take_trace(), "activate");
        assert_int_equal(hasa_count(world, 0), 0);
        start_again();
    }
}

RULE(descendants_are_destroyed_first_and_in_reverse)
{
    assert_ok(hasa_destroy(world, make(ZOO_TYPE_SHIP)));
    assert_trace("deactivate 4.a, destroy 4.a, deactivate 3.a, destroy 3.a, deactivate 2.a, destroy 2.a, "
                 "deactivate 1.a, destroy 1.a");
    assert_int_equal(hasa_count(world, 0), 0);
}

static void read_ancestors(const ZooSelf *self)
{
    HasaEntity gun = hasa_parent(world, self->entity), ship = hasa_parent(world, gun);
    assert_int_equal(zoo_common(world, gun)->id, 2);
    assert_true(zoo_probe_get(world, ship)->created);
    assert_false(hasa_alive(world, ship));
    assert_int_equal(hasa_set_parent(world, self->entity, NO_ENTITY), HASA_STALE);
}

RULE(a_childs_teardown_can_read_its_ancestors)
{
    once("deactivate 3.a", read_ancestors);
    once("destroy 3.a", read_ancestors);
    assert_ok(hasa_destroy(world, make(ZOO_TYPE_SHIP)));
}

RULE(a_deferred_destroy_makes_the_descendants_stale_at_once)
{
    HasaEntity ship = make(ZOO_TYPE_SHIP), gun = hasa_child(world, ship, ZOO_CHILD_GUN);
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_destroy(world, hasa_child(world, ship, ZOO_CHILD_FLAG)));
    assert_no_entity(hasa_child(world, ship, ZOO_CHILD_FLAG));
    assert_ok(hasa_destroy(world, ship));
    assert_false(hasa_alive(world, gun));
    assert_int_equal(hasa_count(world, 0), 0);
    assert_trace("");
    assert_ok(hasa_defer_end(world));
}

RULE(a_detached_child_loses_its_name_and_outlives_its_parent)
{
    HasaEntity ship = make(ZOO_TYPE_SHIP), gun = hasa_child(world, ship, ZOO_CHILD_GUN);
    assert_ok(hasa_set_parent(world, gun, NO_ENTITY));
    assert_trace("");
    assert_no_entity(hasa_child(world, ship, ZOO_CHILD_GUN));
    assert_ok(hasa_destroy(world, ship));
    assert_no_entity(hasa_parent(world, gun));
    assert_int_equal(hasa_count(world, 0), 2);
}

RULE(children_are_listed_in_the_order_that_they_were_attached)
{
    HasaEntity ship = make(ZOO_TYPE_SHIP), dot = make_with_id(ZOO_TYPE_DOT, 7);
    HasaEntity gun = hasa_child(world, ship, ZOO_CHILD_GUN);
    assert_ok(hasa_set_parent(world, dot, ship));
    assert_ok(hasa_set_parent(world, gun, ship));
    assert_string_equal(ids_of_children(ship), "247");
    assert_ok(hasa_set_parent(world, gun, dot));
    assert_string_equal(ids_of_children(ship), "47");
    assert_ok(hasa_set_parent(world, gun, ship));
    assert_string_equal(ids_of_children(ship), "472");
    assert_string_equal(ids_of_children(dot), "");
}

RULE(a_cycle_or_a_stale_parent_is_refused)
{
    HasaEntity ship = make(ZOO_TYPE_SHIP), gun = hasa_child(world, ship, ZOO_CHILD_GUN), gone = make(ZOO_TYPE_DOT);
    assert_fails(hasa_set_parent(world, ship, ship), HASA_BAD_ARGUMENT, "cycle");
    assert_fails(hasa_set_parent(world, ship, hasa_child(world, gun, ZOO_CHILD_SIGHT)), HASA_BAD_ARGUMENT, "cycle");
    assert_ok(hasa_destroy(world, gone));
    assert_int_equal(hasa_set_parent(world, gun, gone), HASA_STALE);
    assert_same(hasa_parent(world, gun), ship);
}

RULE(a_loop_over_children_allows_any_change)
{
    HasaEntity parent = make(ZOO_TYPE_DOT), children[10];
    for (int i = 0; i < 10; i++) {
        children[i] = make_with_id(ZOO_TYPE_DOT, i);
        assert_ok(hasa_set_parent(world, children[i], parent));
    }
    char seen[11] = "";
    size_t count = 0;
    for (HasaChildIter it = hasa_child_iter(world, parent); hasa_child_next(&it);) {
        int id = zoo_common(world, it.entity)->id;
        seen[count++] = (char)('0' + id);
        if (id == 1 || id == 3)
            assert_ok(hasa_destroy(world, it.entity));
        if (id == 3 || id == 5)
            assert_ok(hasa_set_parent(world, children[id + 1], NO_ENTITY));
        if (id == 7)
            assert_ok(zoo_solo_morph(world, parent, NULL));
        if (id == 8)
            assert_ok(hasa_destroy(world, parent));
    }
    assert_string_equal(seen, "0123578");
}

RULE(parents_are_listed_before_their_children)
{
    HasaEntity early = make_with_id(ZOO_TYPE_SOLO, 7), ship = make(ZOO_TYPE_SHIP), list[6] = {{0}};
    assert_ok(hasa_set_parent(world, early, hasa_child(world, ship, ZOO_CHILD_GUN)));
    make_with_id(ZOO_TYPE_DOT, 8);
    assert_int_equal(hasa_parents_first(world, ship, list, 2), 5);
    assert_no_entity(list[2]);
    assert_int_equal(hasa_parents_first(world, NO_ENTITY, NULL, 0), 6);
    assert_int_equal(hasa_parents_first(world, NO_ENTITY, list, 6), 6);
    char ids[7] = "";
    for (size_t i = 0; i < 6; i++)
        ids[i] = (char)('0' + zoo_common(world, list[i])->id);
    assert_contains(ids, "12374");
    assert_contains(ids, "8");
    assert_ok(hasa_destroy(world, ship));
    assert_int_equal(hasa_parents_first(world, ship, list, 6), 0);
}

RULE(a_morph_keeps_its_parent_attached_children_and_those_that_both_types_declare)
{
    HasaEntity ship = make(ZOO_TYPE_SHIP), flag = hasa_child(world, ship, ZOO_CHILD_FLAG), fleet = make(ZOO_TYPE_DOT);
    assert_ok(hasa_set_parent(world, make_with_id(ZOO_TYPE_DOT, 7), ship));
    assert_ok(hasa_set_parent(world, ship, fleet));
    assert_ok(zoo_barge_morph(world, ship, NULL));
    assert_string_equal(ids_of_children(ship), "476");
    assert_same(hasa_child(world, ship, ZOO_CHILD_FLAG), flag);
    assert_same(hasa_parent(world, ship), fleet);
    assert_int_equal(hasa_count(world, ZOO_TYPE_GUN), 0);
    assert_ok(zoo_dot_morph(world, ship, NULL));
    assert_string_equal(ids_of_children(ship), "7");
}

RULE(a_child_that_morphs_keeps_its_name)
{
    HasaEntity ship = make(ZOO_TYPE_SHIP), flag = hasa_child(world, ship, ZOO_CHILD_FLAG);
    assert_ok(zoo_dot_morph(world, flag, NULL));
    assert_same(hasa_child(world, ship, ZOO_CHILD_FLAG), flag);
}

RULE(a_child_that_is_refused_destroys_a_morphing_entity)
{
    HasaEntity e = make(ZOO_TYPE_DOT);
    refuse("create 3.a");
    assert_fails(zoo_ship_morph(world, e, NULL), HASA_REFUSED, "Solo");
    assert_int_equal(hasa_count(world, 0), 0);
}

RULE(a_chain_200000_deep_is_built_listed_and_destroyed)
{
    enum { DEPTH = 200000 };
    for (int downwards = 0; downwards < 2; downwards++) {
        HasaEntity top = make(ZOO_TYPE_SOLO), bottom = top;
        for (int i = 1; i < DEPTH; i++) {
            HasaEntity next = zoo_solo_new(world, NULL);
            assert_ok(downwards ? hasa_set_parent(world, next, bottom) : hasa_set_parent(world, top, next));
            *(downwards ? &bottom : &top) = next;
        }
        assert_fails(hasa_set_parent(world, top, bottom), HASA_BAD_ARGUMENT, "cycle");
        assert_int_equal(hasa_parents_first(world, top, NULL, 0), DEPTH);
        assert_ok(downwards ? hasa_destroy(world, top) : hasa_world_clear(world));
        assert_int_equal(hasa_count(world, 0), 0);
    }
}

static void read_root(const ZooSelf *self)
{
    zoo_globals(world)->score += zoo_common(self->world, subject)->id;
}

RULE(every_hook_of_a_deep_chain_can_read_its_root)
{
    enum { DEPTH = 200000 };
    HasaEntity bottom = subject = make_with_id(ZOO_TYPE_DOT, 1);
    for (int i = 0; i < DEPTH; i++) {
        HasaEntity next = zoo_solo_new(world, NULL);
        assert_ok(hasa_set_parent(world, next, bottom));
        bottom = next;
    }
    zoo_globals(world)->score = 0;
    always("destroy a", read_root);
    assert_ok(hasa_destroy(world, subject));
    assert_int_equal(zoo_globals(world)->score, DEPTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_factory_creates_the_whole_family_before_it_activates_any),
        rule(a_parents_create_hook_can_reach_its_children),
        rule(declared_children_are_made_all_or_none),
        rule(descendants_are_destroyed_first_and_in_reverse),
        rule(a_childs_teardown_can_read_its_ancestors),
        rule(a_deferred_destroy_makes_the_descendants_stale_at_once),
        rule(a_detached_child_loses_its_name_and_outlives_its_parent),
        rule(children_are_listed_in_the_order_that_they_were_attached),
        rule(a_cycle_or_a_stale_parent_is_refused),
        rule(a_loop_over_children_allows_any_change),
        rule(parents_are_listed_before_their_children),
        rule(a_morph_keeps_its_parent_attached_children_and_those_that_both_types_declare),
        rule(a_child_that_morphs_keeps_its_name),
        rule(a_child_that_is_refused_destroys_a_morphing_entity),
        rule(a_chain_200000_deep_is_built_listed_and_destroyed),
        rule(every_hook_of_a_deep_chain_can_read_its_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
