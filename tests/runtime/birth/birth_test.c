#include "runtime/relations/meadow/meadow.h"

#include "hasa_wire.h"
#include "hasa_yaml.h"

static const char *acts(void)
{
    take_log();
    meadow_acting_act_all(world);
    return take_log();
}

/* The order of birth is 2, 3, 4, 5, which is neither that of the types, the rows nor the indices. */
static void make_a_mixed_flock(void)
{
    HasaEntity first = make(MEADOW_TYPE_SHEEP, 1), stone = make(MEADOW_TYPE_STONE, 2);
    make(MEADOW_TYPE_WOLF, 3);
    make(MEADOW_TYPE_SHEEP, 4);
    assert_ok(hasa_destroy(world, first));
    make(MEADOW_TYPE_SHEEP, 5);
    assert_ok(meadow_morph(world, stone, MEADOW_TYPE_SHEEP));
}

RULE(the_order_survives_morphs_compaction_snapshots_the_wire_and_saves)
{
    make_a_mixed_flock();
    assert_string_equal(acts(), "act 2, act 3, act 4, act 5");
    assert_ok(hasa_compact(world));
    uint64_t hash = hasa_world_hash(world);
    HasaSave save;
    unsigned char bytes[512];
    HasaSnapshot *taken = hasa_snapshot_take(world);
    assert_ok(hasa_save_memory(world, &save));
    HasaSnapshot *unpacked =
        hasa_snapshot_unpack(world, NULL, bytes, hasa_snapshot_pack(taken, NULL, bytes, sizeof bytes));
    for (int way = 0; way < 3; way++) {
        assert_ok(way == 2 ? hasa_load_memory(world, "save", save.text, save.length)
                           : hasa_snapshot_restore(world, way ? unpacked : taken));
        assert_int_equal(hasa_world_hash(world), hash);
        make(MEADOW_TYPE_SHEEP, 6);
        assert_string_equal(acts(), "act 2, act 3, act 4, act 5, act 6");
    }
    hasa_snapshot_free(taken);
    hasa_snapshot_free(unpacked);
    hasa_save_free(&save);
}

RULE(the_hash_covers_the_order)
{
    uint64_t hashes[2];
    for (int late = 0; late < 2; late++) {
        hasa_world_free(world);
        world = another_meadow();
        HasaEntity first = make(MEADOW_TYPE_STONE, 0);
        HasaEntity second = make(MEADOW_TYPE_STONE, 0);
        assert_ok(hasa_destroy(world, late ? second : first));
        make(MEADOW_TYPE_STONE, 0);
        assert_ok(hasa_destroy(world, late ? first : second));
        make(MEADOW_TYPE_STONE, 0);
        hashes[late] = hasa_world_hash(world);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

static void breed_and_die(const MeadowSelf *self)
{
    for (int i = 0; i < 3000; i++)
        assert_ok(hasa_destroy(self->world, meadow_stone_new(self->world, NULL)));
    meadow_new(self->world, MEADOW_TYPE_SHEEP, &(MeadowCommon){6});
    assert_ok(hasa_destroy(self->world, self->entity));
}

RULE(newcomers_wait_for_the_next_call_however_many_there_are)
{
    make_a_mixed_flock();
    once("act 4", breed_and_die);
    assert_string_equal(acts(), "act 2, act 3, act 4, create 6, act 5, destroy 4");
    assert_string_equal(acts(), "act 2, act 3, act 5, act 6");
}

RULE(births_and_deaths_without_end_take_no_more_memory)
{
    make_a_mixed_flock();
    assert_ok(hasa_destroy(world, make(MEADOW_TYPE_STONE, 0)));
    size_t calls = memory.requests;
    for (int i = 0; i < 10000; i++)
        assert_ok(hasa_destroy(world, make(MEADOW_TYPE_STONE, 0)));
    assert_int_equal(memory.requests, calls);
    assert_string_equal(acts(), "act 2, act 3, act 4, act 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(the_order_survives_morphs_compaction_snapshots_the_wire_and_saves),
        rule(the_hash_covers_the_order),
        rule(newcomers_wait_for_the_next_call_however_many_there_are),
        rule(births_and_deaths_without_end_take_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
