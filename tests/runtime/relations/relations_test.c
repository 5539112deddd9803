#include "runtime/relations/meadow/meadow.h"

#include "hasa_wire.h"
#include "hasa_yaml.h"

#define HUNTS MEADOW_RELATION_HUNTS
#define STALKS MEADOW_RELATION_STALKS
#define RIDES MEADOW_RELATION_RIDES

static bool is_hunting(HasaEntity wolf)
{
    return hasa_has_condition(world, wolf, MEADOW_CONDITION_HUNTING);
}

RULE(a_source_has_one_target_and_a_target_lists_its_sources_in_the_order_related)
{
    HasaEntity sheep = make(MEADOW_TYPE_SHEEP, 8), other = make(MEADOW_TYPE_SHEEP, 9), wolves[3];
    for (int i = 0; i < 3; i++)
        wolves[i] = make(MEADOW_TYPE_WOLF, i);
    for (int i = 3; i--;)
        assert_ok(hasa_relate(world, wolves[i], HUNTS, sheep));
    assert_ok(hasa_relate(world, wolves[2], HUNTS, sheep));
    assert_string_equal(sources_of(sheep, HUNTS), "210");
    assert_string_equal(sources_of(sheep, STALKS), "");
    assert_ok(hasa_relate(world, wolves[1], HUNTS, other));
    assert_same(hasa_target(world, wolves[1], HUNTS), other);
    assert_ok(hasa_relate(world, wolves[2], HUNTS, nobody));
    assert_same(hasa_target(world, wolves[2], HUNTS), nobody);
    assert_ok(hasa_relate(world, wolves[2], HUNTS, sheep));
    assert_string_equal(sources_of(sheep, HUNTS), "02");
    assert_ok(hasa_destroy(world, wolves[0]));
    assert_string_equal(sources_of(sheep, HUNTS), "2");
}

RULE(what_does_not_fit_is_refused_by_name_and_changes_nothing)
{
    HasaEntity wolf = make(MEADOW_TYPE_WOLF, 1), sheep = make(MEADOW_TYPE_SHEEP, 2), gone = make(MEADOW_TYPE_SHEEP, 3);
    assert_ok(hasa_destroy(world, gone));
    assert_ok(hasa_relate(world, wolf, HUNTS, sheep));
    assert_fails(hasa_relate(world, sheep, HUNTS, wolf), HASA_BAD_ARGUMENT, "source of Hunts needs a Hunter");
    assert_fails(hasa_relate(world, wolf, HUNTS, make(MEADOW_TYPE_STONE, 4)), HASA_BAD_ARGUMENT,
                 "target of Hunts needs a Living, and Stone has none");
    assert_fails(hasa_relate(world, wolf, 0, sheep), HASA_BAD_ARGUMENT, "number 0");
    assert_fails(hasa_relate(world, wolf, 4, sheep), HASA_BAD_ARGUMENT, "number 4");
    assert_int_equal(hasa_relate(world, wolf, HUNTS, gone), HASA_STALE);
    assert_int_equal(hasa_relate(world, gone, RIDES, sheep), HASA_STALE);
    assert_same(hasa_target(world, wolf, HUNTS), sheep);
    assert_same(hasa_target(world, wolf, 4), nobody);
    assert_string_equal(sources_of(sheep, 4), "");
    assert_string_equal(sources_of(gone, HUNTS), "");
    assert_string_equal(hasa_relation_name(world, RIDES), "Rides");
    assert_null(hasa_relation_name(world, 4));
}

RULE(a_condition_holds_while_any_relation_or_grant_gives_it)
{
    HasaEntity wolf = make(MEADOW_TYPE_WOLF, 1), sheep = make(MEADOW_TYPE_SHEEP, 2), other = make(MEADOW_TYPE_SHEEP, 3);
    assert_ok(hasa_relate(world, wolf, HUNTS, sheep));
    assert_log("unroam 1, chase 1");
    assert_fails(hasa_revoke(world, wolf, MEADOW_CONDITION_HUNTING), HASA_BAD_CALL, "hunting");
    assert_ok(hasa_relate(world, wolf, HUNTS, other));
    assert_ok(hasa_relate(world, wolf, STALKS, sheep));
    assert_ok(hasa_relate(world, wolf, HUNTS, nobody));
    assert_ok(hasa_grant(world, wolf, MEADOW_CONDITION_HUNTING));
    assert_ok(hasa_revoke(world, wolf, MEADOW_CONDITION_HUNTING));
    assert_true(is_hunting(wolf));
    assert_log("");
    assert_ok(hasa_destroy(world, sheep));
    assert_false(is_hunting(wolf));
    assert_log("destroy 2, unchase 1, roam 1");
}

RULE(a_target_is_lost_at_once_and_the_hooks_wait_to_settle)
{
    HasaEntity wolf = make(MEADOW_TYPE_WOLF, 1), sheep = make(MEADOW_TYPE_SHEEP, 2), flea = make(MEADOW_TYPE_SHEEP, 3);
    assert_ok(hasa_relate(world, wolf, HUNTS, sheep));
    assert_ok(hasa_relate(world, flea, RIDES, sheep));
    take_log();
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_destroy(world, sheep));
    assert_same(hasa_target(world, wolf, HUNTS), nobody);
    assert_false(is_hunting(wolf));
    assert_false(hasa_is_active(world, wolf, MEADOW_PART_CHASING));
    assert_false(hasa_alive(world, flea));
    assert_log("");
    assert_ok(hasa_defer_end(world));
    assert_log("destroy 2, unchase 1, roam 1, destroy 3");
}

RULE(a_morph_ends_the_relations_that_no_longer_fit)
{
    HasaEntity wolf = make(MEADOW_TYPE_WOLF, 1), sheep = make(MEADOW_TYPE_SHEEP, 2), flea = make(MEADOW_TYPE_STONE, 3);
    assert_ok(hasa_relate(world, wolf, HUNTS, sheep));
    assert_ok(hasa_relate(world, flea, RIDES, sheep));
    assert_ok(meadow_morph(world, sheep, MEADOW_TYPE_WOLF));
    assert_ok(meadow_morph(world, wolf, MEADOW_TYPE_WOLF));
    assert_same(hasa_target(world, wolf, HUNTS), sheep);
    assert_true(hasa_is_active(world, wolf, MEADOW_PART_CHASING));
    assert_ok(hasa_relate(world, sheep, HUNTS, wolf));
    assert_ok(meadow_morph(world, sheep, MEADOW_TYPE_STONE));
    assert_false(is_hunting(wolf));
    assert_false(hasa_alive(world, flea));
    assert_string_equal(sources_of(wolf, HUNTS), "");
}

RULE(a_morph_that_destroys_its_own_entity_is_clean)
{
    HasaEntity sheep = make(MEADOW_TYPE_SHEEP, 1);
    assert_ok(hasa_relate(world, sheep, RIDES, sheep));
    assert_int_equal(meadow_morph(world, sheep, MEADOW_TYPE_SHEPHERD), HASA_STALE);
    assert_log("destroy 1");
    assert_int_equal(hasa_count(world, 0), 0);
}

RULE(a_ring_of_200000_riders_and_children_goes_with_one_of_them)
{
    HasaEntity first = make(MEADOW_TYPE_SHEEP, 0), last = first;
    for (int i = 1; i < 200000; i++) {
        HasaEntity next = meadow_sheep_new(world, NULL);
        assert_ok(i % 2 ? hasa_relate(world, next, RIDES, last) : hasa_set_parent(world, next, last));
        last = next;
    }
    assert_ok(hasa_relate(world, first, RIDES, last));
    assert_ok(hasa_destroy(world, last));
    assert_int_equal(hasa_count(world, 0), 0);
}

RULE(a_loop_over_sources_allows_any_change_and_leaves_newcomers_out)
{
    HasaEntity sheep = make(MEADOW_TYPE_SHEEP, 0), wolves[9];
    for (int i = 0; i < 9; i++)
        assert_ok(hasa_relate(world, wolves[i] = make(MEADOW_TYPE_WOLF, i), HUNTS, sheep));
    char visited[16] = "";
    size_t count = 0;
    for (HasaSourceIter it = hasa_source_iter(world, sheep, HUNTS); count < 15 && hasa_source_next(&it);) {
        int id = id_of(it.entity);
        visited[count++] = (char)('0' + id);
        assert_ok(hasa_relate(world, it.entity, HUNTS, nobody));
        assert_ok(hasa_relate(world, it.entity, HUNTS, sheep));
        if (id == 2 || id == 5) {
            assert_ok(hasa_destroy(world, wolves[id + 1]));
            assert_ok(hasa_relate(world, make(MEADOW_TYPE_WOLF, 9), HUNTS, sheep));
        }
    }
    assert_string_equal(visited, "0124578");
}

RULE(a_clear_starts_no_part_of_a_source_that_is_about_to_go)
{
    HasaEntity sheep = make(MEADOW_TYPE_SHEEP, 1), wolf = make(MEADOW_TYPE_WOLF, 2);
    assert_ok(hasa_relate(world, wolf, HUNTS, sheep));
    take_log();
    assert_ok(hasa_world_clear(world));
    assert_log("destroy 1 (clear), unchase 2 (clear), destroy 2 (clear)");
    assert_false(is_hunting(make(MEADOW_TYPE_WOLF, 3)));
    assert_false(is_hunting(make(MEADOW_TYPE_WOLF, 4)));
}

static void fall_or_relate(const MeadowSelf *self)
{
    if (self->common->id == 2)
        assert_ok(hasa_destroy(self->world, self->entity));
    if (self->common->id == 1)
        assert_int_equal(hasa_relate(self->world, self->entity, HUNTS, nobody), HASA_BAD_CALL);
}

RULE(a_parallel_method_cannot_relate_and_its_victims_are_lost_when_the_jobs_end)
{
    HasaEntity wolf = make(MEADOW_TYPE_WOLF, 1), sheep = make(MEADOW_TYPE_SHEEP, 2), flea = make(MEADOW_TYPE_SHEEP, 3);
    assert_ok(hasa_relate(world, wolf, HUNTS, sheep));
    assert_ok(hasa_relate(world, flea, RIDES, sheep));
    on_flock = fall_or_relate;
    meadow_flocking_flock_all(world);
    assert_error(HASA_BAD_CALL, "hasa_relate");
    assert_false(is_hunting(wolf));
    assert_int_equal(hasa_count(world, 0), 1);
}

static void assert_pack_hunts(HasaEntity sheep, uint64_t hash)
{
    assert_string_equal(sources_of(sheep, HUNTS), "201");
    for (MeadowWolfIter it = meadow_wolf_iter(world); meadow_wolf_next(&it);)
        assert_true(hasa_is_active(world, it.entity, MEADOW_PART_CHASING));
    assert_int_equal(hasa_world_hash(world), hash);
    assert_ok(hasa_destroy(world, sheep));
    for (MeadowWolfIter it = meadow_wolf_iter(world); meadow_wolf_next(&it);)
        assert_false(is_hunting(it.entity));
}

RULE(the_order_of_sources_is_in_the_hash_in_snapshots_on_the_wire_and_in_saves)
{
    HasaEntity sheep = make(MEADOW_TYPE_SHEEP, 9), wolves[3];
    for (int i = 0; i < 3; i++)
        wolves[i] = make(MEADOW_TYPE_WOLF, i);
    for (int i = 0; i < 3; i++)
        assert_ok(hasa_relate(world, wolves[(i + 1) % 3], HUNTS, sheep));
    uint64_t other_order = hasa_world_hash(world);
    assert_ok(hasa_relate(world, wolves[1], HUNTS, nobody));
    assert_ok(hasa_relate(world, wolves[1], HUNTS, sheep));
    uint64_t hash = hasa_world_hash(world);
    assert_int_not_equal(hash, other_order);

    HasaSave save;
    unsigned char bytes[512];
    HasaSnapshot *taken = hasa_snapshot_take(world);
    assert_ok(hasa_save_memory(world, &save));
    HasaSnapshot *unpacked =
        hasa_snapshot_unpack(world, NULL, bytes, hasa_snapshot_pack(taken, NULL, bytes, sizeof bytes));
    for (int way = 0; way < 3; way++) {
        hasa_world_free(world);
        world = another_meadow();
        assert_ok(way == 2 ? hasa_load_memory(world, "save", save.text, save.length)
                           : hasa_snapshot_restore(world, way ? unpacked : taken));
        assert_pack_hunts(sheep, hash);
    }
    hasa_snapshot_free(taken);
    hasa_snapshot_free(unpacked);
    hasa_save_free(&save);
}

/* Each would take minutes if it passed the other children every time. */
RULE(a_declared_child_is_found_and_a_loop_resumes_without_passing_200000_others)
{
    HasaEntity parent = make(MEADOW_TYPE_STONE, 1), previous = nobody;
    for (int i = 0; i < 200000; i++)
        assert_ok(hasa_set_parent(world, meadow_stone_new(world, NULL), parent));
    assert_ok(meadow_morph(world, parent, MEADOW_TYPE_SHEPHERD));
    for (int i = 0; i < 200000; i++)
        assert_int_equal(hasa_type(world, hasa_child(world, parent, MEADOW_CHILD_DOG)), MEADOW_TYPE_WOLF);
    size_t visits = 0;
    for (HasaChildIter it = hasa_child_iter(world, parent); hasa_child_next(&it); previous = it.entity) {
        if (visits++ % 2 == 0)
            continue;
        HasaChildIter ahead = it;
        if (hasa_child_next(&ahead))
            assert_ok(hasa_destroy(world, ahead.entity));
        assert_ok(hasa_destroy(world, it.entity));
        assert_true(hasa_alive(world, previous));
    }
    assert_int_equal(visits, 200002 / 3 * 2 + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(a_source_has_one_target_and_a_target_lists_its_sources_in_the_order_related),
        rule(what_does_not_fit_is_refused_by_name_and_changes_nothing),
        rule(a_condition_holds_while_any_relation_or_grant_gives_it),
        rule(a_target_is_lost_at_once_and_the_hooks_wait_to_settle),
        rule(a_morph_ends_the_relations_that_no_longer_fit),
        rule(a_morph_that_destroys_its_own_entity_is_clean),
        rule(a_ring_of_200000_riders_and_children_goes_with_one_of_them),
        rule(a_loop_over_sources_allows_any_change_and_leaves_newcomers_out),
        rule(a_clear_starts_no_part_of_a_source_that_is_about_to_go),
        rule(a_parallel_method_cannot_relate_and_its_victims_are_lost_when_the_jobs_end),
        rule(the_order_of_sources_is_in_the_hash_in_snapshots_on_the_wire_and_in_saves),
        rule(a_declared_child_is_found_and_a_loop_resumes_without_passing_200000_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
