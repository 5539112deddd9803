/* An index that has used its last generation. These tests reach into the runtime to get there quickly; soak_test.c
 * gets there by real use. */
#include "fixture.h"

#include "core/rows.h"

/* Makes an entity whose handle is the last that its index can give, and `first`, which is that index's first. */
static HasaEntity make_last(HasaType type, HasaEntity *first)
{
    *first = make(type);
    assert_ok(hasa_destroy(world, *first));
    world->head.entries[hasa_index(*first)] |= (uint64_t)HASA_LAST_GENERATION << HASA_GENERATION_SHIFT;
    HasaEntity last = make(type);
    assert_int_equal(hasa_index(last), hasa_index(*first));
    assert_int_equal(last.bits >> HASA_INDEX_BITS, HASA_LAST_GENERATION);
    return last;
}

static void assert_never_returns(HasaEntity first, HasaEntity last)
{
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 100; i++) {
            HasaEntity e = make(i % 2 ? ZOO_TYPE_SOLO : ZOO_TYPE_DORMANT);
            assert_int_not_equal(hasa_index(e), hasa_index(first));
            if (i % 3 == 0)
                assert_ok(zoo_solo_morph(world, e, NULL));
        }
        assert_ok(hasa_compact(world));
        assert_false(hasa_alive(world, first) || hasa_alive(world, last));
        assert_null(zoo_common(world, last));
        size_t visited = 0;
        for (ZooIter it = zoo_iter(world); zoo_next(&it);)
            visited++;
        assert_int_equal(visited, 100);
        assert_ok(hasa_world_clear(world));
        assert_ok(hasa_compact(world));
    }
}

RULE(an_exhausted_index_is_never_used_again)
{
    HasaEntity first, last = make_last(ZOO_TYPE_SOLO, &first);
    assert_ok(hasa_destroy(world, last));
    assert_trace("deactivate a, destroy a");
    assert_never_returns(first, last);
}

RULE(an_exhausted_index_is_retired_though_its_entity_had_moved_away)
{
    HasaEntity first, last = make_last(ZOO_TYPE_SOLO, &first);
    assert_ok(zoo_dormant_morph(world, last, NULL));
    make(ZOO_TYPE_SOLO);
    assert_ok(hasa_world_clear(world));
    assert_never_returns(first, last);
}

RULE(an_exhausted_index_is_retired_though_a_morph_was_waiting)
{
    HasaEntity first, last = make_last(ZOO_TYPE_SOLO, &first), parent = make(ZOO_TYPE_DOT);
    assert_ok(hasa_set_parent(world, last, parent));
    assert_ok(hasa_defer_begin(world));
    assert_ok(zoo_dormant_morph(world, last, NULL));
    assert_ok(hasa_destroy(world, parent));
    assert_ok(hasa_defer_end(world));
    assert_never_returns(first, last);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(an_exhausted_index_is_never_used_again),
        rule(an_exhausted_index_is_retired_though_its_entity_had_moved_away),
        rule(an_exhausted_index_is_retired_though_a_morph_was_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
