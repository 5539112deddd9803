/* Factories that make several entities: `_new_many`, and declared children with values of their own. */
#include "fixture.h"

enum { MANY = 5000 };
static HasaEntity many[MANY], expected[MANY];

/* Leaves holes of all lengths among the rows, and other generations among the handles. */
static void make_holes(HasaType type)
{
    for (size_t i = 0; i < 700; i++)
        many[i] = make(type);
    for (size_t i = 0; i < 700; i++)
        if (i % 7 == 0 || (i > 100 && i < 400))
            assert_ok(hasa_destroy(world, many[i]));
}

static HasaType type_to_make;

static void make_one_by_one(void)
{
    for (size_t i = 0; i < MANY; i++)
        expected[i] = zoo_new(world, type_to_make, NULL);
}

static void make_at_once(void)
{
    size_t visited = count_probe_loop();
    assert_ok(hasa_spawn_many(world, type_to_make, NULL, MANY, many));
    if (hasa_head(world)->depth)
        assert_int_equal(count_probe_loop(), visited);
}

static uint64_t digest_of_order(void)
{
    uint64_t digest = hasa_world_hash(world) + count_probe_loop();
    for (ZooIter it = zoo_iter(world); zoo_next(&it);)
        digest = digest * 31 + it.entity.bits + (uint64_t)zoo_ticking_read(world, it.entity);
    for (ZooPlainIter it = zoo_plain_iter(world); zoo_plain_next(&it);)
        digest = digest * 31 + it.entity.bits;
    return digest;
}

RULE(many_at_once_are_what_as_many_factories_make)
{
    const HasaType types[] = {ZOO_TYPE_DOT, ZOO_TYPE_SIGN, ZOO_TYPE_TANK, ZOO_TYPE_WIRED, ZOO_TYPE_SHIP};
    for (size_t i = 0; i < 2 * sizeof types / sizeof types[0]; i++) {
        uint64_t digests[2];
        type_to_make = types[i / 2];
        for (size_t way = 0; way < 2; way++) {
            start_again();
            make_holes(type_to_make);
            void (*body)(void) = way ? make_at_once : make_one_by_one;
            if (i % 2)
                run_in(IN_METHOD, body);
            else
                body();
            digests[way] = digest_of_order();
        }
        assert_memory_equal(many, expected, sizeof many);
        assert_int_equal(digests[0], digests[1]);
    }
}

RULE(many_take_the_def_and_need_no_list)
{
    ZooDotDef def = zoo_dot_defaults(world);
    def.state = ZOO_STATE_BUSY;
    def.plain.value = 21;
    def.common.id = 4;
    assert_ok(zoo_dot_new_many(world, &def, 300, NULL));
    assert_ok(zoo_dot_new_many(world, &def, 0, NULL));
    size_t count = 0;
    for (ZooDotIter it = zoo_dot_iter(world); zoo_dot_next(&it); count++) {
        assert_true(it.plain->value == 21 && it.common->id == 4);
        assert_int_equal(hasa_state(world, it.entity), ZOO_STATE_BUSY);
        assert_false(hasa_is_active(world, it.entity, ZOO_PART_PLAIN));
    }
    assert_int_equal(count, 300);
    def.state = ZOO_STATE_GONE;
    assert_fails(zoo_dot_new_many(world, &def, 3, many), HASA_BAD_ARGUMENT, "no state 'gone'");
    assert_fails(zoo_dot_new_many(world, NULL, SIZE_MAX, NULL), HASA_LIMIT, "so many of Dot");
    assert_int_equal(hasa_count(world, 0), 300);
}

static void refuse_the_next(const ZooSelf *self)
{
    (void)self;
    forget_actions();
    refuse("create a");
}

RULE(all_are_created_before_any_is_activated_and_one_refusal_undoes_all)
{
    assert_ok(zoo_solo_new_many(world, NULL, 2, many));
    assert_trace("create a, create a, activate a, activate a");
    once("create a", refuse_the_next);
    assert_fails(zoo_solo_new_many(world, NULL, 3, many), HASA_REFUSED, "Solo was not made");
    assert_trace("create a, create a, destroy a");
    assert_true(hasa_is_null(many[0]) && hasa_is_null(many[2]));
    assert_int_equal(hasa_count(world, 0), 2);
}

static void destroy_the_last_and_make_more(const ZooSelf *self)
{
    assert_ok(hasa_destroy(self->world, many[2]));
    assert_ok(zoo_sign_new_many(self->world, NULL, 100, NULL));
}

RULE(a_hook_of_one_may_change_the_others)
{
    once("activate a", destroy_the_last_and_make_more);
    assert_ok(zoo_sign_new_many(world, NULL, 3, many));
    assert_true(hasa_is_active(world, many[1], ZOO_PART_B));
    assert_false(hasa_alive(world, many[2]));
    assert_int_equal(hasa_count(world, 0), 102);
}

RULE(without_memory_none_is_made)
{
    const HasaType types[] = {ZOO_TYPE_SIGN, ZOO_TYPE_CONVOY};
    for (size_t i = 0; i < 2; i++) {
        for (size_t request = 1;; request++) {
            start_again();
            memory.fail_at = memory.requests + request;
            HasaResult result = hasa_spawn_many(world, types[i], NULL, 100, many);
            memory.fail_at = 0;
            if (result == HASA_OK)
                break;
            assert_fails(result, HASA_NO_MEMORY, "no memory");
            assert_trace("");
            assert_true(hasa_is_null(many[0]) && hasa_count(world, 0) == 0);
            assert_int_equal(make(ZOO_TYPE_DOT).bits, 1);
        }
    }
}

static void assert_is_convoy(HasaEntity convoy)
{
    HasaEntity lead = hasa_child(world, convoy, ZOO_CHILD_LEAD), rear = hasa_child(world, convoy, ZOO_CHILD_REAR);
    HasaEntity gun = hasa_child(world, lead, ZOO_CHILD_GUN);
    assert_int_equal(zoo_probe_get(world, gun)->value, 77);
    assert_int_equal(zoo_common(world, gun)->id, 2);
    assert_int_equal(zoo_common(world, hasa_child(world, gun, ZOO_CHILD_SIGHT))->id, 8);
    assert_int_equal(zoo_common(world, hasa_child(world, lead, ZOO_CHILD_FLAG))->id, 4);
    assert_int_equal(hasa_state(world, rear), ZOO_STATE_BUSY);
    assert_false(hasa_is_enabled(world, rear, ZOO_PART_A));
    assert_int_equal(zoo_plain_get(world, rear)->value, 33);
    assert_true(hasa_is_active(world, rear, ZOO_PART_SPARE));
    assert_non_null(zoo_heir_at(world, rear, ZOO_PART_SPARE));
}

RULE(a_declared_child_starts_with_its_own_state_parts_and_children)
{
    assert_is_convoy(zoo_convoy_new(world, NULL));
    assert_trace("create 1.a, create 2.a, create 8.a, create 4.a, create 9.a, create 9.spare, "
                 "activate 1.a, activate 2.a, activate 8.a, activate 4.a, activate 9.spare");
    assert_int_equal(hasa_count(world, 0), 6);
    HasaEntity e = make(ZOO_TYPE_DOT);
    assert_ok(hasa_defer_begin(world));
    assert_ok(zoo_convoy_morph(world, e, NULL));
    assert_ok(zoo_convoy_morph(world, e, NULL));
    memory.failing = true;
    assert_ok(hasa_defer_end(world));
    assert_is_convoy(e);
    assert_int_equal(hasa_count(world, 0), 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(many_at_once_are_what_as_many_factories_make),
        rule(many_take_the_def_and_need_no_list),
        rule(all_are_created_before_any_is_activated_and_one_refusal_undoes_all),
        rule(a_hook_of_one_may_change_the_others),
        rule(without_memory_none_is_made),
        rule(a_declared_child_starts_with_its_own_state_parts_and_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
