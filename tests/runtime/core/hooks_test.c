/* Why a hook runs, what add-ons hear, variants, and a longjmp out of a hook. */
#include "fixture.h"

#include "core/addon.h"
#include "core/destroy.h"
#include "core/layout.h"

#include <stdio.h>

static char notes[256];

static void note(const char *word, unsigned number)
{
    size_t length = strlen(notes);
    snprintf(notes + length, sizeof notes - length, "%s%s %u", length ? ", " : "", word, number);
}

static void assert_notes(const char *expected)
{
    assert_string_equal(notes, expected);
    notes[0] = '\0';
}

/* Reasons */

static void note_reason(const ZooSelf *self)
{
    static const char *const words[] = {"play", "morph", "clear", "compact", "restore", "load", "close"};
    note(words[hasa_hook_reason(self->world)], hasa_is_restoring(self->world));
}

static void note_around_a_factory(const ZooSelf *self)
{
    zoo_torch_new(self->world, NULL);
    note_reason(self);
}

RULE(only_a_kept_part_hears_of_a_morph)
{
    HasaEntity e = make(ZOO_TYPE_KEEPER);
    const char *events[] = {"deactivate hand", "deactivate d", "destroy d", "create d", "activate d", "activate hand"};
    for (size_t i = 0; i < 6; i++)
        once(events[i], note_reason);
    once("activate a", note_around_a_factory);
    once("create flames", note_reason);
    assert_ok(zoo_keeper_morph(world, e, NULL));
    assert_notes("morph 0, play 0, play 0, play 0, play 0, play 0, morph 0, morph 0");
    assert_int_equal(hasa_hook_reason(world), HASA_REASON_PLAY);
}

static void go_busy_and_note(const ZooSelf *self)
{
    assert_ok(hasa_set_state(self->world, subject, ZOO_STATE_BUSY));
    note_reason(self);
}

RULE(what_the_hook_of_a_kept_part_changes_is_play)
{
    HasaEntity e = make(ZOO_TYPE_WIRED);
    subject = make(ZOO_TYPE_TRIO);
    once("activate a", go_busy_and_note);
    once("activate c", note_reason);
    assert_ok(zoo_wired_morph(world, e, NULL));
    assert_notes("morph 0, play 0");
}

RULE(a_restore_and_a_clear_give_their_reasons)
{
    make(ZOO_TYPE_SOLO);
    HasaSnapshot *snapshot = hasa_snapshot_take(world);
    always("destroy a", note_reason);
    always("activate a", note_reason);
    assert_ok(hasa_snapshot_restore(world, snapshot));
    assert_notes("restore 1, restore 1");
    hasa_snapshot_free(snapshot);
    assert_ok(hasa_defer_begin(world));
    assert_ok(hasa_destroy(world, make(ZOO_TYPE_SOLO)));
    assert_ok(hasa_world_clear(world));
    assert_ok(hasa_defer_end(world));
    assert_notes("play 0, play 0, clear 0");
}

/* Add-ons. This one's record names another entity, which goes when this one does. */

static uint32_t *follower_of(uint32_t index)
{
    return hasa_record(world->head.addons[HASA_ADDON_TREES], index);
}

static bool start_chain(HasaWorld *started, HasaAddonState *state)
{
    (void)started;
    state->record_size = sizeof(uint32_t);
    return true;
}

static void doom_follower(HasaWorld *told, uint32_t index)
{
    note("doomed", index);
    if (*follower_of(index) && hasa_is_living(told, *follower_of(index)))
        hasa_doom(told, *follower_of(index));
}

static void note_born(HasaWorld *told, uint32_t index)
{
    (void)told;
    note("born", index);
}

static void note_morphed(HasaWorld *told, uint32_t index)
{
    (void)told;
    note("morphed", index);
}

static void note_freed(HasaWorld *told, uint32_t index)
{
    (void)told;
    note("freed", index);
}

static const HasaAddon chain_addon = {
    .slot = HASA_ADDON_TREES,
    .state_size = sizeof(HasaAddonState),
    .start = start_chain,
    .born = note_born,
    .doomed = doom_follower,
    .morphed = note_morphed,
    .freed = note_freed,
};

RULE(an_add_on_hears_only_of_the_entities_that_it_has_tied)
{
    assert_non_null(hasa_start_addon(world, &chain_addon));
    HasaEntity loose = make(ZOO_TYPE_DOT);
    world->birth_listeners++;
    HasaEntity tied = make(ZOO_TYPE_DOT);
    world->birth_listeners--;
    hasa_tie(world, hasa_index(tied));
    *follower_of(hasa_index(tied)) = hasa_index(loose);
    assert_ok(zoo_solo_morph(world, loose, NULL));
    assert_ok(zoo_solo_morph(world, tied, NULL));
    assert_ok(hasa_destroy(world, tied));
    assert_notes("born 2, morphed 2, doomed 2, freed 2");
    assert_int_equal(hasa_count(world, 0), 0);
    assert_int_equal(*follower_of(hasa_index(tied)), 0);
}

RULE(a_long_chain_of_dooms_needs_no_stack_and_no_memory)
{
    enum { LENGTH = HASA_MAX_ENTITIES < 200000 ? HASA_MAX_ENTITIES : 200000 };
    assert_non_null(hasa_start_addon(world, &chain_addon));
    assert_ok(zoo_dot_new_many(world, NULL, LENGTH, NULL));
    for (uint32_t index = 1; index <= LENGTH; index++) {
        hasa_tie(world, index);
        *follower_of(index) = index % LENGTH + 1;
    }
    memory.failing = true;
    assert_ok(hasa_destroy(world, (HasaEntity){LENGTH / 2}));
    assert_int_equal(hasa_count(world, 0), 0);
    notes[0] = '\0';
    memory.failing = false;
    assert_int_equal(hasa_index(make(ZOO_TYPE_DOT)), 1);
}

/* Variants */

RULE(a_variant_is_a_type_of_its_own_that_its_base_counts)
{
    static HasaTypeInfo types[64];
    static HasaSchema schema;
    static ZooTrioDef def;
    HasaEntity plain = make(ZOO_TYPE_SOLO);
    schema = *world->head.schema;
    HasaType variant = (HasaType)schema.type_count++;
    schema.types = memcpy(types, schema.types, variant * sizeof types[0]);
    def = zoo_trio_defaults(world);
    def.a.value = 50;
    types[variant] = types[ZOO_TYPE_TRIO];
    types[variant].base = ZOO_TYPE_TRIO;
    types[variant].defaults = &def;
    memory.failing = true;
    assert_false(hasa_use_schema(world, &schema));
    memory.failing = false;
    assert_true(hasa_use_schema(world, &schema));

    HasaEntity e = make(variant);
    assert_int_equal(zoo_probe_get(world, e)->value, 50);
    assert_ok(zoo_morph(world, plain, variant));
    make(ZOO_TYPE_TRIO);
    assert_int_equal(hasa_type(world, plain), variant);
    assert_int_equal(hasa_base_type(world, variant), ZOO_TYPE_TRIO);
    assert_int_equal(hasa_base_type(world, ZOO_TYPE_TRIO), ZOO_TYPE_TRIO);
    assert_int_equal(hasa_base_type(world, (HasaType)(variant + 1)), 0);
    assert_int_equal(hasa_count(world, variant), 2);
    assert_int_equal(hasa_count(world, ZOO_TYPE_TRIO), 3);
    assert_int_equal(count_probe_loop(), 6);
}

/* Errors */

RULE(a_long_message_is_whole_unless_there_is_no_memory_for_it)
{
    for (int failing = 0; failing < 2; failing++) {
        memory.failing = failing;
        hasa_fail(world, HASA_BAD_CALL, "%400s", "the end");
        assert_int_equal(take_errors(), 1);
        assert_int_equal(strlen(last_message), failing ? HASA_MESSAGE_SIZE - 1 : 400);
    }
}

static jmp_buf escape;

static void jump_out(const ZooSelf *self)
{
    (void)self;
    longjmp(escape, 1);
}

static void keep_message(void *user, HasaResult result, const char *message)
{
    (void)user;
    last_error = result;
    snprintf(last_message, sizeof last_message, "%s", message);
}

static void *allocate_from_pool(void *user, size_t size, size_t align)
{
    static uint64_t pool[16384];
    size_t *used = user;
    (void)align;
    *used += (size + 7) / 8;
    return *used <= sizeof pool / 8 ? pool + *used - (size + 7) / 8 : NULL;
}

static void release_nothing(void *user, void *released, size_t size)
{
    (void)user;
    (void)released;
    (void)size;
}

#define assert_crossed(call)                                                                 \
    (last_message[0] = '\0', assert_true(call), assert_int_equal(last_error, HASA_BAD_CALL), \
     assert_contains(last_message, "exception or longjmp"))

/* Such a world cannot be freed, so these take their memory from a pool. */
RULE(a_call_that_meets_a_world_which_a_longjmp_crossed_names_that_cause)
{
    static size_t used;
    static HasaWorld *crossed;
    static HasaEntity e;
    static int call;
    for (call = 0; call < (hasa_stack_pointer() ? 5 : 1); call++) {
        used = 0;
        crossed = zoo_world_new(&(HasaWorldDef){allocate_from_pool, release_nothing, keep_message, &used});
        e = zoo_sign_new(crossed, NULL);
        once("deactivate b", jump_out);
        if (!setjmp(escape))
            hasa_set_state(crossed, e, ZOO_STATE_BUSY);
        if (call == 1)
            assert_crossed(hasa_set_state(crossed, e, ZOO_STATE_GONE) == HASA_BAD_CALL);
        if (call == 2)
            assert_crossed(hasa_destroy(crossed, e) == HASA_BAD_CALL);
        if (call == 3)
            assert_crossed(hasa_is_null(zoo_sign_new(crossed, NULL)));
        if (call == 4)
            assert_crossed((zoo_ticking_tick_all(crossed, 1), true));
        assert_crossed(hasa_world_free(crossed) == HASA_BAD_CALL);
    }
}

/* A compiler may note the caller while another call's arguments are on the stack. The array stands for those. */
RULE(a_stack_pointer_that_comes_back_up_is_not_taken_for_a_longjmp)
{
    HasaEntity e = make(ZOO_TYPE_SIGN);
    volatile size_t size = 1024;
    const HasaFrame *outer;
    hasa_enter(world);
    {
        volatile char arguments[size];
        arguments[0] = 0;
        outer = HASA_CALL_OUT(world);
        assert_int_equal(arguments[0], 0);
    }
    assert_ok(hasa_set_state(world, e, ZOO_STATE_BUSY));
    hasa_call_returned(world, outer);
    assert_ok(hasa_leave(world));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rule(only_a_kept_part_hears_of_a_morph),
        rule(what_the_hook_of_a_kept_part_changes_is_play),
        rule(a_restore_and_a_clear_give_their_reasons),
        rule(an_add_on_hears_only_of_the_entities_that_it_has_tied),
        rule(a_long_chain_of_dooms_needs_no_stack_and_no_memory),
        rule(a_variant_is_a_type_of_its_own_that_its_base_counts),
        rule(a_long_message_is_whole_unless_there_is_no_memory_for_it),
        rule(a_stack_pointer_that_comes_back_up_is_not_taken_for_a_longjmp),
        rule(a_call_that_meets_a_world_which_a_longjmp_crossed_names_that_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
