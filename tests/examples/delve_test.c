/* build: needs delve-rooms */
#include "delve/app.h"
#include "fixture.h"
#include "hasa_wire.h"

enum { NAMING_FRAMES = 7 };

static HasaEntity hero_of(const Play *play)
{
    return delve_globals(play->world)->hero;
}

static void play_until_the_hero_is_in(Play *play, DelveRoomId room)
{
    for (int frame = 0; frame < 3000 && delve_globals(play->world)->room != room; frame++)
        play_scripted(play, 1);
    assert_int_equal(delve_globals(play->world)->room, room);
}

static void the_script_wins_and_a_save_and_a_load_in_the_middle_change_nothing(void **state)
{
    Play *play = *state;
    play_scripted(play, 1800);
    const DelveGlobals *globals = delve_globals(play->world);
    assert_true(globals->won);
    assert_string_equal(name_of(play->world, globals->hero), "Pipa");
    assert_true(globals->tally.kills >= 12 && globals->tally.spells > 5 && globals->tally.afflictions > 2);
    assert_true(globals->tally.targets_lost > 0 && globals->tally.longest_path > 5);
    assert_int_equal(globals->tally.doors, 3);
    assert_int_equal(globals->tally.returns, 1);
    assert_int_equal(delve_armoured_armour(play->world, globals->hero), 3);
    assert_int_equal(bag_count(play->world, globals->hero, DELVE_ITEM_DAGGER), 1);
    assert_true(bag_count(play->world, globals->hero, DELVE_ITEM_GOLD) > 100);
    const Feedback *feedback = &play->app->feedback;
    assert_true(feedback->number_count > 40 && feedback->line_count > feedback->number_count &&
                feedback->spark_count > 500);

    /* A second program saves in the crypt, and a third goes on from that file. */
    TestPath folder = test_folder_new();
    TestPath save = test_path(folder.text, "slot.yaml");
    void *plays[] = {(void *)&delve_app, (void *)&delve_app};
    for (int i = 0; i < 2; i++) {
        play_setup(&plays[i]);
        ((Play *)plays[i])->app->save_path = save.text;
        play_scripted(plays[i], NAMING_FRAMES);
    }
    Play *saver = plays[0];
    Play *loader = plays[1];
    play_until_the_hero_is_in(saver, DELVE_ROOM_CRYPT);
    play_scripted(saver, 80);
    play_key(saver, 's');
    play_key(loader, 'l');
    assert_int_equal(hasa_world_hash(loader->world), hasa_world_hash(saver->world));
    while (delve_globals(loader->world)->turn < globals->turn && hasa_alive(loader->world, hero_of(loader)))
        play_scripted(loader, 1);
    assert_int_equal(hasa_world_hash(loader->world), hasa_world_hash(play->world));
    play_teardown(&plays[0]);
    play_teardown(&plays[1]);
    test_folder_remove(folder.text);
}

/* Covers what the current room holds, whatever its handles and order. */
static uint64_t room_checksum(const HasaWorld *world)
{
    uint64_t total = 0;
    for (DelveIter it = delve_iter(world); delve_next(&it);) {
        if (!hasa_scene_is_open(world, hasa_scene_of(world, it.entity)))
            continue;
        const DelveBrain *brain = delve_brain_get(world, it.entity);
        uint64_t sum = checksum_add(checksum_add(hasa_type(world, it.entity), it.common->pos.x), it.common->pos.y);
        sum = checksum_add(sum,
                           hasa_same(hasa_target(world, it.entity, DELVE_RELATION_HUNTS), delve_globals(world)->hero));
        total += checksum_add(checksum_add(sum, hp_of(world, it.entity)), brain ? (double)brain->threat.count : 0);
    }
    return total;
}

static void a_room_closes_when_left_and_is_as_it_was_on_return(void **state)
{
    Play *play = *state;
    play_scripted(play, 60);
    DelveChiefIter chief = delve_chief_iter(play->world);
    assert_true(delve_chief_next(&chief));
    harm(play->world, hero_of(play), chief.entity, 5);
    play_key(play, ' ');
    uint64_t before = room_checksum(play->world);
    HasaSourceIter hunter = hasa_source_iter(play->world, hero_of(play), DELVE_RELATION_HUNTS);
    assert_true(hasa_source_next(&hunter));
    assert_true(room_enter(play->world, DELVE_ROOM_CRYPT));
    assert_false(hasa_alive(play->world, hunter.entity));
    assert_int_not_equal(room_checksum(play->world), before);
    assert_true(room_enter(play->world, DELVE_ROOM_HALL));
    assert_int_equal(room_checksum(play->world), before);
}

static void undoing_goes_back_through_a_door(void **state)
{
    Play *play = *state;
    uint64_t before = 0;
    for (int frame = 0; frame < 3000 && delve_globals(play->world)->room == DELVE_ROOM_HALL; frame++) {
        before = hasa_world_hash(play->world);
        play_scripted(play, 1);
    }
    assert_int_equal(delve_globals(play->world)->room, DELVE_ROOM_CRYPT);
    play_key(play, 'u');
    assert_int_equal(hasa_world_hash(play->world), before);
}

static void the_mod_adds_a_monster_and_its_weapon_and_patches_another(void **state)
{
    HasaWorld *world = ((Play *)*state)->world;
    HasaType type = hasa_type_find(world, "FrostGoblin");
    int found = 0;
    for (DelveGoblinIter it = delve_goblin_iter(world); delve_goblin_next(&it);) {
        if (hasa_type(world, it.entity) == type) {
            assert_string_equal(delve_weapon_name(world, delve_armed_weapon(world, it.entity)), "icicle");
            found++;
        }
    }
    assert_int_equal(found, 1);
    assert_int_equal(hp_of(world, delve_spider_new(world, NULL)), 9);
}

static void a_hunter_drops_a_target_that_dies_and_any_creature_can_be_frozen(void **state)
{
    HasaWorld *world = ((Play *)*state)->world;
    HasaEntity wolf = room_spawn(world, DELVE_TYPE_WOLF, (DelvePlace){2, 4});
    HasaEntity rat = room_spawn(world, DELVE_TYPE_RAT, (DelvePlace){2, 2});
    delve_acting_act(world, wolf);
    assert_true(hasa_same(hasa_target(world, wolf, DELVE_RELATION_HUNTS), rat));
    harm(world, wolf, rat, 100);
    assert_false(hasa_is_active(world, wolf, DELVE_PART_CHASE));
    assert_int_equal(delve_chase_get(world, wolf)->path.count, 0);

    const HasaEntity victims[] = {wolf, delve_globals(world)->hero};
    for (int i = 0; i < 2; i++) {
        effects_apply(world, delve_spell(world, DELVE_SPELL_FROST)->effects, rat, victims[i]);
        assert_true(hasa_has_condition(world, victims[i], DELVE_CONDITION_STUNNED));
        for (int turn = 0; turn < 3; turn++)
            delve_lingering_end_turn(world, victims[i]);
        assert_false(hasa_has_condition(world, victims[i], DELVE_CONDITION_STUNNED));
    }
}

static void play_a_turn(HasaWorld *world, void *user)
{
    (void)user;
    game_turn(world, script_command(world));
}

static void every_turn_plays_the_same_after_a_restore(void **state)
{
    HasaWorld *world = ((Play *)*state)->world;
    for (int turn = 0; turn < 400 && !delve_globals(world)->won; turn++)
        assert_int_equal(hasa_sync_test(world, play_a_turn, NULL), HASA_OK);
    assert_true(delve_globals(world)->won);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        play_test(the_script_wins_and_a_save_and_a_load_in_the_middle_change_nothing, delve_app),
        play_test(a_room_closes_when_left_and_is_as_it_was_on_return, delve_app),
        play_test(undoing_goes_back_through_a_door, delve_app),
        play_test(the_mod_adds_a_monster_and_its_weapon_and_patches_another, delve_app),
        play_test(a_hunter_drops_a_target_that_dies_and_any_creature_can_be_frozen, delve_app),
        play_test(every_turn_plays_the_same_after_a_restore, delve_app),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
