#include "fixture.h"

#include <math.h>

typedef struct Seen {
    uint64_t hashes[64];
    size_t count;
} Seen;

static void assert_new_hash(Seen *seen, const HasaWorld *world)
{
    uint64_t hash = hasa_world_hash(world);
    for (size_t i = 0; i < seen->count; i++)
        if (seen->hashes[i] == hash)
            fail_msg("change %lu gives the hash that change %lu gave", (unsigned long)seen->count, (unsigned long)i);
    seen->hashes[seen->count++] = hash;
}

#define CHANGE(expression) ((void)(expression), assert_new_hash(&seen, world))

static void every_value_and_switch_counts(void **state)
{
    HasaWorld *world = ((Park *)*state)->world;
    Seen seen = {.count = 0};
    HasaEntity goose, ball, nest;
    CHANGE(0);
    CHANGE(goose = park_goose_new(world, NULL));
    CHANGE(ball = park_ball_new(world, NULL));
    CHANGE(nest = park_nest_new(world, NULL));
    ParkNotes *notes = park_notes_get(world, goose);
    const ParkStop branch = {.name = "bridge"}, route[] = {{.name = "gate"}, {.branches = {&branch, 1}}};
    CHANGE(park_globals(world)->day = 2);
    CHANGE(park_globals(world)->office.number = 2);
    CHANGE(park_common(world, ball)->at.y = -0.0F);
    CHANGE(notes->tiny = 3);
    CHANGE(notes->large >>= 1);
    CHANGE(notes->seen = true);
    CHANGE(notes->mood = PARK_MOOD_CROSS);
    CHANGE(notes->layers = 0);
    CHANGE(notes->name = "a long name, 1");
    CHANGE(notes->name = "a long name, 2");
    CHANGE(notes->friend_of = ball);
    CHANGE(notes->then = PARK_STATE_AWAKE);
    CHANGE(notes->dreads = PARK_CONDITION_WET);
    CHANGE(notes->favourite = PARK_PART_LEGS);
    CHANGE(notes->prey = PARK_TYPE_FOX);
    CHANGE(notes->scores[2] = 0);
    CHANGE(notes->badges[1].number = 1);
    CHANGE(notes->route.items = route);
    CHANGE(notes->route.count = 2);
    CHANGE(hasa_set_state(world, ball, PARK_STATE_RESTING));
    CHANGE(hasa_set_enabled(world, ball, PARK_PART_LEGS, false));
    CHANGE(hasa_set_asleep(world, ball, true));
    CHANGE(hasa_grant(world, goose, PARK_CONDITION_HUNGRY));
    CHANGE(hasa_grant(world, goose, PARK_CONDITION_HUNGRY));
    CHANGE(park_runner_plug(world, ball, PARK_PART_LEGS, NULL));
    CHANGE(park_runner_get(world, ball)->walker.speed = 2);
    CHANGE(park_runner_get(world, ball)->burst = 2);
    CHANGE(hasa_unplug(world, ball, PARK_PART_LEGS));
    CHANGE(hasa_set_parent(world, ball, nest));
    CHANGE(hasa_set_parent(world, goose, nest));
    CHANGE(hasa_set_parent(world, ball, goose));
    CHANGE(hasa_set_parent(world, ball, nest)); /* the same children in another order */
    CHANGE(park_fox_morph(world, goose, NULL));
}

static void padding_addresses_and_opaque_fields_do_not_count(void **state)
{
    Park *park = *state;
    ParkNotes *notes = park_notes_get(park->world, park_goose_new(park->world, NULL));
    uint64_t hash = hasa_world_hash(park->world);
    memset((char *)notes + sizeof notes->tiny, 0x5a, offsetof(ParkNotes, large) - sizeof notes->tiny);
    char name[] = "Gus", pond[] = "pond";
    ParkStop stop;
    memset(&stop, 0x5a, sizeof stop);
    stop.at = (ParkPoint){1, 2};
    stop.wait = 2;
    stop.name = pond;
    stop.branches = (ParkStopList){&stop, 0};
    notes->route.items = &stop;
    notes->name = name;
    notes->badges[0].token = park_globals(park->world)->office.token = name;
    assert_int_equal(hasa_world_hash(park->world), hash);
}

static void compaction_and_spare_memory_do_not_count(void **state)
{
    Park *park = *state;
    park_play(park, 1, 600);
    uint64_t hash = hasa_world_hash(park->world);
    hasa_compact(park->world);
    hasa_reserve(park->world, PARK_TYPE_NEST, 1000);
    assert_int_equal(hasa_world_hash(park->world), hash);
}

static void every_nan_is_one_value_and_null_is_the_empty_string(void **state)
{
    HasaWorld *world = ((Park *)*state)->world;
    HasaEntity fox = park_fox_new(world, NULL);
    park_common(world, fox)->at.x = NAN;
    park_runner_get(world, fox)->burst = NAN;
    park_globals(world)->motto = "";
    uint64_t hash = hasa_world_hash(world);
    park_common(world, fox)->at.x = -NAN;
    park_runner_get(world, fox)->burst = -NAN;
    park_globals(world)->motto = NULL;
    assert_int_equal(hasa_world_hash(world), hash);
    park_common(world, fox)->at.x = INFINITY;
    assert_int_not_equal(hasa_world_hash(world), hash);
}

static void list_that_holds_itself_has_a_hash(void **state)
{
    HasaWorld *world = ((Park *)*state)->world;
    ParkStop loop = {.branches = {&loop, 1}}, twin = {.branches = {&twin, 1}};
    ParkNotes *notes = park_notes_get(world, park_goose_new(world, NULL));
    notes->route.items = &loop;
    uint64_t hash = hasa_world_hash(world);
    notes->route.items = &twin;
    assert_int_equal(hasa_world_hash(world), hash);
}

/* The number is not a promise between releases. It holds every compiler and platform to one answer. */
static void hash_is_the_same_everywhere(void **state)
{
    Park *park = *state;
    park_nest_new(park->world, NULL);
    hasa_grant(park->world, park_fox_new(park->world, NULL), PARK_CONDITION_WET);
    assert_int_equal(hasa_world_hash(park->world), UINT64_C(0x4cb765ca743c9960));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        park_test(every_value_and_switch_counts),
        park_test(padding_addresses_and_opaque_fields_do_not_count),
        park_test(compaction_and_spare_memory_do_not_count),
        park_test(every_nan_is_one_value_and_null_is_the_empty_string),
        park_test(list_that_holds_itself_has_a_hash),
        park_test(hash_is_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
