#include "runtime/relations/meadow/meadow.h"

#include "hasa_wire.h"

static void hit(int damage)
{
    assert_ok(meadow_hit_emit(world, &(MeadowHit){nobody, damage}));
}

/* Their damages, as digits. */
static const char *digits_of(MeadowHitIter it)
{
    static char digits[32];
    size_t count = 0;
    while (count < 31 && meadow_hit_next(&it))
        digits[count++] = (char)('0' + it.hit->damage);
    digits[count] = 0;
    return digits;
}

static void assert_shows(const char *hits, const char *cancelled)
{
    assert_string_equal(digits_of(meadow_hit_iter(world)), hits);
    assert_string_equal(digits_of(meadow_hit_cancelled_iter(world)), cancelled);
    assert_ok(hasa_events_clear(world));
}

static void run_frame(uint64_t number, const char *hits)
{
    assert_ok(hasa_events_frame(world, number));
    for (; *hits; hits++)
        hit(*hits - '0');
}

RULE(every_loop_sees_the_events_of_its_type_in_order_until_the_clear)
{
    assert_shows("", "");
    uint64_t hash = hasa_world_hash(world);
    hit(1);
    assert_ok(meadow_dawn_emit(world, NULL));
    hit(2);
    assert_string_equal(digits_of(meadow_hit_iter(world)), "12");
    assert_int_equal(hasa_world_hash(world), hash);
    MeadowDawnIter dawn = meadow_dawn_iter(world);
    assert_true(meadow_dawn_next(&dawn));
    assert_false(meadow_dawn_next(&dawn));
    MeadowHitIter under_way = meadow_hit_iter(world);
    assert_true(meadow_hit_next(&under_way));
    assert_shows("12", "");
    hit(3);
    hit(4);
    assert_false(meadow_hit_next(&under_way));
    assert_fails(meadow_hit_emit(world, NULL), HASA_BAD_ARGUMENT, "Hit is NULL");
}

RULE(an_event_stays_in_place_while_others_are_emitted)
{
    hit(7);
    MeadowHitIter it = meadow_hit_iter(world);
    assert_true(meadow_hit_next(&it));
    const MeadowHit *first = it.hit;
    for (int i = 0; i < 5000; i++)
        assert_ok(meadow_hit_emit(world, first));
    size_t later = 0;
    while (meadow_hit_next(&it))
        later += it.hit->damage == first->damage;
    assert_int_equal(later, 5000);
}

static void say(const char *words, HasaEntity about)
{
    char text[20000];
    MeadowNote notes[2] = {{text, {&about, 1}}, {NULL, {NULL, 0}}};
    MeadowSaid said = {text, {notes, 2}, {.kind = MEADOW_ORDER_SAY, .as.say = text}};
    memcpy(text, words, strlen(words) + 1);
    assert_ok(meadow_said_emit(world, &said));
    memset(text, '?', sizeof text);
    memset(notes, 0xff, sizeof notes);
    about = nobody;
}

RULE(strings_and_lists_are_copied_at_any_depth_and_size)
{
    static char long_words[20000];
    HasaEntity sheep = make(MEADOW_TYPE_SHEEP, 1);
    const char *words[] = {"baa", memset(long_words, 'a', sizeof long_words - 1), ""};
    for (size_t i = 0; i < 3; i++)
        say(words[i], sheep);
    size_t count = 0;
    for (MeadowSaidIter it = meadow_said_iter(world); count < 3 && meadow_said_next(&it); count++) {
        assert_string_equal(it.said->words, words[count]);
        assert_string_equal(it.said->order.as.say, words[count]);
        assert_string_equal(it.said->notes.items[0].text, words[count]);
        assert_same(it.said->notes.items[0].about.items[0], sheep);
        assert_string_equal(it.said->notes.items[1].text, "");
    }
    assert_int_equal(count, 3);
    assert_fails(meadow_said_emit(world, &(MeadowSaid){.notes = {&(MeadowNote){0}, SIZE_MAX / 2}}), HASA_LIMIT, "MB");
}

static void hit_from_hook(const MeadowSelf *self)
{
    assert_ok(meadow_hit_emit(self->world, &(MeadowHit){self->entity, 5}));
}

RULE(a_restore_leaves_events_alone_and_its_hooks_emit_none)
{
    make(MEADOW_TYPE_SHEEP, 1);
    HasaSnapshot *snapshot = hasa_snapshot_take(world);
    once("create 2", hit_from_hook);
    make(MEADOW_TYPE_SHEEP, 2);
    once("create 1 (restore)", hit_from_hook);
    assert_ok(hasa_snapshot_restore(world, snapshot));
    assert_contains(take_log(), "create 1 (restore)");
    assert_shows("5", "");
    hasa_snapshot_free(snapshot);
}

static void try_to_hit(const MeadowSelf *self)
{
    assert_int_equal(meadow_hit_emit(self->world, &(MeadowHit){self->entity, 1}), HASA_BAD_CALL);
}

RULE(a_parallel_method_cannot_emit)
{
    make(MEADOW_TYPE_SHEEP, 1);
    on_flock = try_to_hit;
    meadow_flocking_flock_all(world);
    assert_error(HASA_BAD_CALL, "parallel");
    assert_shows("", "");
}

RULE(a_million_forgotten_events_name_the_call_that_is_missing)
{
    run_frame(1, "");
    for (int i = 0; i < 1000000; i++)
        hit(1);
    assert_fails(meadow_dawn_emit(world, NULL), HASA_LIMIT, "hasa_events_clear");
    assert_ok(hasa_events_clear(world));
    assert_fails(meadow_dawn_emit(world, NULL), HASA_LIMIT, "hasa_events_confirm");
    assert_ok(hasa_events_confirm(world, 1));
    assert_ok(hasa_events_clear(world));
    hit(2);
    assert_shows("2", "");
}

RULE(a_frame_that_runs_again_shows_only_what_is_new_and_cancels_what_is_gone)
{
    run_frame(1, "1123");
    run_frame(2, "4");
    assert_shows("11234", "");
    run_frame(1, "31415");
    run_frame(2, "2");
    assert_shows("452", "24");
    assert_shows("", "");
    run_frame(1, "111345");
    run_frame(2, "24");
    assert_shows("14", "");
    run_frame(1, "1345");
    assert_shows("", "11");
}

RULE(only_the_last_run_before_a_clear_counts)
{
    run_frame(1, "1");
    assert_shows("1", "");
    run_frame(1, "2");
    run_frame(2, "3");
    run_frame(3, "4");
    run_frame(1, "15");
    run_frame(2, "3");
    assert_shows("53", "");
}

RULE(events_match_by_contents_and_type)
{
    for (int run = 0; run < 2; run++) {
        assert_ok(hasa_events_clear(world));
        assert_ok(hasa_events_frame(world, 0));
        say("same", nobody);
        say(run ? "new" : "old", nobody);
    }
    MeadowSaidIter shown = meadow_said_iter(world), cancelled = meadow_said_cancelled_iter(world);
    assert_true(meadow_said_next(&shown) && meadow_said_next(&cancelled));
    assert_ok(hasa_events_confirm(world, 0));
    assert_string_equal(shown.said->words, "new");
    assert_string_equal(cancelled.said->words, "old");
    assert_false(meadow_said_next(&shown) || meadow_said_next(&cancelled));
}

RULE(a_confirmed_frame_cannot_run_again_until_the_world_is_cleared)
{
    run_frame(5, "1");
    assert_ok(hasa_events_confirm(world, 9)); /* inputs may be known before their frames are run */
    run_frame(6, "2");
    assert_shows("12", "");
    assert_fails(hasa_events_frame(world, 5), HASA_BAD_CALL, "made frame 5 final");
    assert_ok(hasa_world_clear(world));
    run_frame(5, "1");
    run_frame(6, "2");
    assert_shows("12", "");
}

RULE(steady_rollbacks_show_each_event_once_and_allocate_nothing)
{
    size_t shown = 0, calls = 0;
    for (uint64_t frame = 8; frame < 1008; frame++) {
        for (uint64_t again = frame - 8; again <= frame; again++)
            run_frame(again, "12345678901234567890");
        assert_ok(hasa_events_confirm(world, frame - 8));
        for (MeadowHitIter it = meadow_hit_iter(world); meadow_hit_next(&it);)
            shown++;
        assert_string_equal(digits_of(meadow_hit_cancelled_iter(world)), "");
        assert_ok(hasa_events_clear(world));
        if (frame == 100)
            calls = memory.requests;
    }
    assert_int_equal(shown, 1008 * 20);
    assert_int_equal(memory.requests, calls);
}

RULE(an_emit_without_memory_can_be_made_again)
{
    for (memory.fail_at = memory.requests + 1; meadow_hit_emit(world, &(MeadowHit){nobody, 1}) != HASA_OK;) {
        assert_error(HASA_NO_MEMORY, "Hit");
        memory.fail_at = memory.requests + 2;
    }
    memory.fail_at = 0;
    assert_shows("1", "");
}

static void step(HasaWorld *stepped, void *user)
{
    (void)user;
    assert_ok(meadow_hit_emit(stepped, &(MeadowHit){nobody, 2}));
}

RULE(a_sync_test_leaves_the_events_of_one_run)
{
    run_frame(1, "1");
    assert_ok(hasa_sync_test(world, step, NULL));
    assert_shows("12", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(every_loop_sees_the_events_of_its_type_in_order_until_the_clear),
        rule(an_event_stays_in_place_while_others_are_emitted),
        rule(strings_and_lists_are_copied_at_any_depth_and_size),
        rule(a_restore_leaves_events_alone_and_its_hooks_emit_none),
        rule(a_parallel_method_cannot_emit),
        rule(a_million_forgotten_events_name_the_call_that_is_missing),
        rule(a_frame_that_runs_again_shows_only_what_is_new_and_cancels_what_is_gone),
        rule(only_the_last_run_before_a_clear_counts),
        rule(events_match_by_contents_and_type),
        rule(a_confirmed_frame_cannot_run_again_until_the_world_is_cleared),
        rule(steady_rollbacks_show_each_event_once_and_allocate_nothing),
        rule(an_emit_without_memory_can_be_made_again),
        rule(a_sync_test_leaves_the_events_of_one_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
