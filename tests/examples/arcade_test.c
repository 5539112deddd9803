#include "arcade/app.h"
#include "fixture.h"
#include "hasa_wire.h"
#include "hasa_yaml.h"
#include "support/command.h"

static HasaEntity mothership_of(const HasaWorld *world)
{
    ArcadeMothershipIter it = arcade_mothership_iter(world);
    assert_true(arcade_mothership_next(&it));
    return it.entity;
}

static void the_script_meets_everything_in_the_stage(void **state)
{
    Play *play = *state;
    play_scripted(play, 3600);
    const ArcadeGlobals *globals = arcade_globals(play->world);
    assert_true(globals->wave >= 5 && globals->stage >= 2 && globals->score > 1000);
    assert_true(globals->tally.turns > 0 && globals->tally.turret_shots > 0 && globals->tally.explosions > 20);
    assert_true(globals->tally.curses > 0 && globals->tally.cures > 0);
}

static void a_zigzag_turns_on_each_heartbeat(void **state)
{
    HasaWorld *world = ((Play *)*state)->world;
    HasaEntity alien = arcade_zig_zag_alien_new(world, NULL);
    float sway = arcade_zig_zag_mover_get(world, alien)->sway;
    float beat = arcade_living_props_at(world, alien, ARCADE_PART_LIVING)->beat;
    arcade_thinking_think(world, alien, beat * 0.9F);
    assert_near(arcade_zig_zag_mover_get(world, alien)->sway, sway, 0);
    arcade_thinking_think(world, alien, beat * 0.2F);
    arcade_moving_move(world, alien, 1);
    assert_near(arcade_common(world, alien)->pos.x, -sway, 0.001);
}

static void the_last_life_ends_in_an_explosion_and_enter_starts_again(void **state)
{
    Play *play = *state;
    play_key(play, ' ');
    HasaEntity player = arcade_globals(play->world)->player;
    int lives = player_lives(play->world, SEAT_HOST);
    arcade_vulnerable_hurt(play->world, player, lives);
    assert_int_equal(hasa_state(play->world, player), ARCADE_STATE_DYING);
    play_frames(play, 10);
    assert_int_equal(animation_frame(play->world, player, ARCADE_PART_EXPLOSION), 1);
    play_frames(play, 30);
    assert_false(hasa_alive(play->world, player));
    play_key(play, KEY_ENTER);
    assert_int_equal(player_lives(play->world, SEAT_HOST), lives);
}

static void a_morph_keeps_the_lives_both_ways(void **state)
{
    Play *play = *state;
    play_key(play, ' ');
    HasaEntity player = arcade_globals(play->world)->player;
    arcade_living_get(play->world, player)->hp = 2;
    arcade_touchable_touch(play->world, arcade_power_up_new(play->world, NULL), player);
    assert_int_equal(hasa_type(play->world, player), ARCADE_TYPE_MONSTER);
    arcade_thinking_think(play->world, player, 60);
    assert_int_equal(hasa_type(play->world, player), ARCADE_TYPE_PLAYER);
    assert_int_equal(player_lives(play->world, SEAT_HOST), 2);
}

static void the_level_sleeps_until_the_camera_reaches_it(void **state)
{
    Play *play = *state;
    play_scripted(play, 100);
    HasaEntity mothership = mothership_of(play->world);
    float x = arcade_common(play->world, mothership)->pos.x;
    play_scripted(play, 1500);
    assert_true(hasa_is_asleep(play->world, mothership));
    assert_near(arcade_common(play->world, mothership)->pos.x, x, 0);
    play_scripted(play, 260);
    assert_false(hasa_is_asleep(play->world, mothership));
    assert_true(arcade_common(play->world, mothership)->pos.x > x);
}

static void turrets_ride_on_the_mothership_and_go_with_it(void **state)
{
    HasaWorld *world = ((Play *)*state)->world;
    HasaEntity mothership = mothership_of(world);
    HasaEntity pod = hasa_child(world, mothership, ARCADE_CHILD_RIGHT);
    HasaEntity turret = hasa_child(world, pod, ARCADE_CHILD_TURRET);
    arcade_common(world, mothership)->pos = (ArcadeVec2){10, 20};
    motherships_carry(world);
    assert_near(arcade_common(world, turret)->pos.x, 10 + 42, 0);
    assert_near(arcade_common(world, turret)->pos.y, 20 + 4 + 8, 0);

    arcade_vulnerable_hurt(world, mothership, 1000);
    motherships_carry(world);
    assert_int_equal(hasa_state(world, turret), ARCADE_STATE_DYING);
    arcade_thinking_think(world, mothership, 60);
    assert_false(hasa_alive(world, turret));
}

static void left_alone_it_replays_the_script_until_a_key_is_pressed(void **state)
{
    Play *play = *state;
    play_frames(play, 5 * FRAMES_PER_SECOND);
    assert_non_null(arcade_replay_get(play->world, arcade_globals(play->world)->player));
    play_frames(play, 1500);
    uint64_t replayed = game_checksum(play->world);
    int score = arcade_globals(play->world)->score;
    assert_true(score > 0 && arcade_globals(play->world)->tally.cures > 0);

    play_scripted(play, 1);
    assert_non_null(arcade_keyboard_get(play->world, arcade_globals(play->world)->player));
    assert_int_equal(arcade_globals(play->world)->score, 0);
    play_scripted(play, 1499);
    assert_int_equal(arcade_globals(play->world)->score, score);
    assert_int_equal(game_checksum(play->world), replayed);
}

static void rewinding_goes_back_exactly_and_the_same_future_follows(void **state)
{
    Play *play = *state;
    play_scripted(play, 450);
    uint64_t before = hasa_world_hash(play->world);
    play_scripted(play, 250);
    uint64_t after = hasa_world_hash(play->world);
    assert_int_equal(hasa_type(play->world, arcade_globals(play->world)->player), ARCADE_TYPE_MONSTER);

    play->input.keys['r'].held = true;
    play_frames(play, 250);
    assert_int_equal(hasa_world_hash(play->world), before);
    assert_int_equal(hasa_type(play->world, arcade_globals(play->world)->player), ARCADE_TYPE_PLAYER);
    play->input.keys['r'].held = false;
    play_scripted(play, 250);
    assert_int_equal(hasa_world_hash(play->world), after);
}

static void rewinding_stops_at_the_oldest_frame(void **state)
{
    Play *play = *state;
    play_scripted(play, HISTORY_LENGTH + 50);
    play->input.keys['r'].held = true;
    play_frames(play, HISTORY_LENGTH + 20);
    assert_int_equal(arcade_globals(play->world)->frame, 50);
}

static void tuning_reaches_the_living_player_and_rewinding_still_works(void **state)
{
    Play *play = *state;
    play_scripted(play, 60);
    TestPath folder = test_folder_new();
    TestPath schema = test_path(folder.text, "arcade.yaml");
    test_run_ok("sed 's/speed: 120/speed: 60/; s/texture: player/texture: pod/' schemas/arcade.yaml > '%s'",
                schema.text);
    assert_true(hasa_tune_if_edited(play->world, schema.text));
    test_folder_remove(folder.text);
    HasaEntity player = arcade_globals(play->world)->player;
    assert_near(arcade_mover_props_at(play->world, player, ARCADE_PART_MOVER)->speed, 60, 0);

    play->input.keys['r'].held = true;
    play_frames(play, 10);
    assert_int_equal(arcade_globals(play->world)->frame, 50);
    assert_string_equal(arcade_props(play->world, player)->texture, "pod");
}

static void a_new_game_starts_from_the_tuned_globals(void **state)
{
    Play *play = *state;
    TestPath folder = test_folder_new();
    TestPath schema = test_path(folder.text, "arcade.yaml");
    test_run_ok("sed '/^  stage:/s/default: 1/default: 3/' schemas/arcade.yaml > '%s'", schema.text);
    assert_true(hasa_tune_if_edited(play->world, schema.text));
    test_folder_remove(folder.text);
    arcade_globals(play->world)->stage = 7;
    play_key(play, ' ');
    assert_int_equal(arcade_globals(play->world)->stage, 3);
}

static void play_the_rules(HasaWorld *world, void *user)
{
    (void)user;
    arcade_globals(world)->buttons[SEAT_HOST] = script_buttons(world, SEAT_HOST);
    game_step(world);
}

static void frames_play_the_same_after_a_restore(void **state)
{
    Play *play = *state;
    play_scripted(play, 1);
    for (int frame = 0; frame < 3600; frame++) {
        if (frame % 4 == 0)
            assert_int_equal(hasa_sync_test(play->world, play_the_rules, NULL), HASA_OK);
        else
            play_the_rules(play->world, NULL);
    }
    assert_true(arcade_globals(play->world)->tally.cures > 0 && arcade_globals(play->world)->stage > 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        play_test(the_script_meets_everything_in_the_stage, arcade_app),
        play_test(frames_play_the_same_after_a_restore, arcade_app),
        play_test(a_zigzag_turns_on_each_heartbeat, arcade_app),
        play_test(the_last_life_ends_in_an_explosion_and_enter_starts_again, arcade_app),
        play_test(a_morph_keeps_the_lives_both_ways, arcade_app),
        play_test(the_level_sleeps_until_the_camera_reaches_it, arcade_app),
        play_test(turrets_ride_on_the_mothership_and_go_with_it, arcade_app),
        play_test(left_alone_it_replays_the_script_until_a_key_is_pressed, arcade_app),
        play_test(rewinding_goes_back_exactly_and_the_same_future_follows, arcade_app),
        play_test(rewinding_stops_at_the_oldest_frame, arcade_app),
        play_test(a_new_game_starts_from_the_tuned_globals, arcade_app),
        play_test(tuning_reaches_the_living_player_and_rewinding_still_works, arcade_app),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
