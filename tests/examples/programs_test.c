/* The games and the demo as programs, each run from a folder of its own. */
/* build: needs $b/all-examples $b/examples/demo */
#include "account.h"
#include "support/command.h"
#include "support/files.h"

#include <png.h>
#include <stdio.h>

static const char *const games[] = {"arcade", "carts", "cubes", "delve"};
enum { GAME_COUNT = sizeof games / sizeof *games };

static TestRun run_game(const char *folder, const char *game, const char *arguments)
{
    return test_run("cd '%s' && env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=dummy '%s/%s' %s", folder,
                    test_built("examples").text, game, arguments);
}

static TestRun play(const char *folder, const char *game, const char *arguments)
{
    TestRun run = run_game(folder, game, arguments);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return run;
}

static uint64_t checksum_after(const char *out, const char *words)
{
    const char *digits = strstr(out, words);
    assert_non_null(digits);
    digits += strlen(words);
    assert_int_equal(strspn(digits, "0123456789abcdef"), 16);
    return strtoull(digits, NULL, 16);
}

static uint64_t final_checksum(const char *folder, const char *game, const char *arguments)
{
    TestRun run = play(folder, game, arguments);
    size_t length = strlen("checksum 0123456789abcdef\n");
    assert_true(strlen(run.out) > length);
    uint64_t checksum = checksum_after(run.out + strlen(run.out) - length, "checksum ");
    test_run_free(&run);
    return checksum;
}

static void expect_failure(const char *folder, const char *game, const char *arguments, int status, const char *message)
{
    TestRun run = run_game(folder, game, arguments);
    assert_contains(run.err, message);
    assert_int_equal(run.status, status);
    test_run_free(&run);
}

static void the_demo_tells_what_happened_and_its_replay_agrees(void **state)
{
    TestRun run = play(*state, "demo", "");
    const char *const events[] = {"waves started", "zigzag turns",   "fired by turrets",
                                  "exploded",      "into a monster", "morphed back"};
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        assert_true(counted(run.out, events[i]) > 0);
    assert_int_equal(checksum_after(run.out, "script checksum "), checksum_after(run.out, "replay checksum "));
    test_run_free(&run);
}

static void the_demo_needs_none_of_the_games_libraries(void **state)
{
    (void)state;
    TestRun run = test_run("ninja -t commands demo");
    assert_contains(run.out, "examples/arcade/demo.c");
    const char *const unwanted[] = {"-lSDL", "-lpng", "-lchipmunk", "-lode", "-lcmocka", "canvas.c"};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        assert_lacks(run.out, unwanted[i]);
    test_run_free(&run);
}

static void the_checksum_depends_on_the_seed_alone(void **state)
{
    const char *const frames[GAME_COUNT] = {"600", "600", "100", "600"};
    for (int i = 0; i < GAME_COUNT; i++) {
        uint64_t checksums[3];
        for (int round = 0; round < 3; round++) {
            char arguments[64];
            snprintf(arguments, sizeof arguments, "--headless --frames %s --seed %d", frames[i], round < 2 ? 5 : 6);
            checksums[round] = final_checksum(*state, games[i], arguments);
        }
        assert_int_equal(checksums[0], checksums[1]);
        assert_int_not_equal(checksums[0], checksums[2]);
    }
}

static size_t colors_in(const char *path)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_true(image.width == 960 && image.height == 720);
    image.format = PNG_FORMAT_RGB;
    size_t size = (size_t)960 * 720 * 3;
    uint8_t *pixels = malloc(size);
    assert_non_null(pixels);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    bool seen[4096] = {false};
    size_t count = 0;
    for (size_t i = 0; i < size; i += 3) {
        int color = pixels[i] / 16 * 256 + pixels[i + 1] / 16 * 16 + pixels[i + 2] / 16;
        count += !seen[color];
        seen[color] = true;
    }
    free(pixels);
    return count;
}

/* Plays, checks the picture, and gives the account. */
static TestRun play_to_a_picture(const char *folder, const char *game)
{
    TestRun run = play(folder, game, "--headless --screenshot 'last frame.png'");
    assert_true(colors_in(test_path(folder, "last frame.png").text) > 40);
    return run;
}

static void arcade_scores_and_is_drawn(void **state)
{
    TestRun run = play_to_a_picture(*state, "arcade");
    assert_true(counted(run.out, "motherships fell") > 0 && counted(run.out, "points") > 1000);
    test_run_free(&run);
}

static void carts_has_a_rival_finish_and_is_drawn(void **state)
{
    TestRun run = play_to_a_picture(*state, "carts");
    assert_contains(run.out, "(Rival) is finished");
    test_run_free(&run);
}

static void cubes_settles_under_its_fountain_and_is_drawn(void **state)
{
    TestRun run = play_to_a_picture(*state, "cubes");
    assert_true(counted(run.out, "particles alive") >= 20000 && counted(run.out, "at rest inside the box") > 0);
    test_run_free(&run);
}

static void delve_is_won_and_drawn(void **state)
{
    TestRun run = play_to_a_picture(*state, "delve");
    assert_contains(run.out, "Pipa has slain the lich");
    test_run_free(&run);
}

static void each_game_serves_its_inspector(void **state)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        TestRun run = play(*state, games[i], "--headless --inspect --frames 2");
        assert_contains(run.out, "inspect it at http://127.0.0.1:");
        test_run_free(&run);
    }
}

static void without_a_display_a_game_points_to_headless(void **state)
{
    for (int i = 0; i < GAME_COUNT; i++)
        expect_failure(*state, games[i], "", 1, "no display to open a window on; --headless");
}

static void a_wrong_call_names_its_fault(void **state)
{
    expect_failure(*state, "arcade", "--fast", 2, "no option '--fast'");
    expect_failure(*state, "carts", "--host 0", 2, "no option '--host'");
    expect_failure(*state, "arcade", "--host 0 --watch", 2, "go neither together");
    expect_failure(*state, "arcade", "--headless --join 127.0.0.1:x", 1, "does not end in a port");
    expect_failure(*state, "arcade", "--seed", 2, "--seed needs a value");
    expect_failure(*state, "arcade", "--seed -1", 2, "not '-1'");
    expect_failure(*state, "arcade", "--seed 4294967296", 2, "not '4294967296'");
    expect_failure(*state, "arcade", "--frames 0", 2, "from 1 to");
    expect_failure(*state, "arcade", "--headless --frames 1 --screenshot no/a.png", 1, "'no/a.png': No such file");
}

/* Lays a game out in `folder` as it is in the repository. */
static void copy_game(const char *folder, const char *game)
{
    test_run_ok(
        "to='%s' game=%s && mkdir -p \"$to/examples\" \"$to/generated\" && cp '%s'/$game \"$to\" && "
        "cp -R schemas \"$to\" && cp -R examples/$game \"$to/examples\" && cp -R generated/delve \"$to/generated\"",
        folder, game, test_built("examples").text);
}

static void a_mistake_in_a_level_is_located(void **state)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        copy_game(*state, games[i]);
        TestRun run =
            test_run("cd '%s' && echo 'entities: [{type: Dragon}]' > examples/%s/level.yaml && ./%s --headless",
                     (char *)*state, games[i], games[i]);
        assert_contains(run.err, "level.yaml:1:19: error:");
        assert_int_equal(run.status, 1);
        test_run_free(&run);
    }
}

static void a_level_that_cannot_be_played_is_refused(void **state)
{
    const char *const messages[] = {"has no Mothership", "has no Cart"};
    for (int i = 0; i < 2; i++) {
        copy_game(*state, games[i]);
        TestRun run = test_run("cd '%s' && echo 'entities: []' > examples/%s/level.yaml && ./%s --headless",
                               (char *)*state, games[i], games[i]);
        assert_contains(run.err, messages[i]);
        assert_int_equal(run.status, 1);
        test_run_free(&run);
    }
}

static void the_build_checks_each_level(void **state)
{
    (void)state;
    for (int i = 0; i < GAME_COUNT; i++)
        test_run_ok("game=%s && ninja -t commands build/examples/$game | "
                    "grep \"hasa check schemas/$game.yaml --scene examples/$game/level.yaml\"",
                    games[i]);
}

/* For each game, a sed script that changes how it plays. */
static const char *const tunings[GAME_COUNT] = {"s/speed: 330/speed: 90/", "s/default: 125/default: 60/",
                                                "s/per_second: 7000/per_second: 70/",
                                                "s/^  turn: int/  turn: {type: int, default: 9}/"};

static uint64_t checksum_of_copy(const char *folder, const char *game, const char *option)
{
    TestRun run = test_run("'%s/%s' --headless --frames 200 %s", folder, game, option);
    assert_string_equal(run.err, "");
    uint64_t checksum = checksum_after(run.out, ", checksum ");
    test_run_free(&run);
    return checksum;
}

static void a_tuned_schema_changes_the_game_only_under_watch(void **state)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        copy_game(*state, games[i]);
        uint64_t untuned = checksum_of_copy(*state, games[i], "--watch");
        test_run_ok("sed '%s' schemas/%s.yaml > '%s/schemas/%s.yaml'", tunings[i], games[i], (char *)*state, games[i]);
        assert_int_equal(checksum_of_copy(*state, games[i], ""), untuned);
        assert_int_not_equal(checksum_of_copy(*state, games[i], "--watch"), untuned);
    }
}

static void a_running_game_outlasts_a_bad_save_and_takes_the_next(void **state)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        copy_game(*state, games[i]);
        TestRun run = test_run("tests/examples/edit-while-running '%s' %s '%s'", (char *)*state, games[i], tunings[i]);
        assert_contains(run.out, ".yaml:1:1: error:");
        assert_contains(run.out, "took new values");
        assert_contains(run.out, ", checksum ");
        assert_int_equal(run.status, 0);
        test_run_free(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_demo_tells_what_happened_and_its_replay_agrees),
        cmocka_unit_test(the_demo_needs_none_of_the_games_libraries),
        test_in_folder(the_checksum_depends_on_the_seed_alone),
        test_in_folder(arcade_scores_and_is_drawn),
        test_in_folder(carts_has_a_rival_finish_and_is_drawn),
        test_in_folder(cubes_settles_under_its_fountain_and_is_drawn),
        test_in_folder(delve_is_won_and_drawn),
        test_in_folder(each_game_serves_its_inspector),
        test_in_folder(without_a_display_a_game_points_to_headless),
        test_in_folder(a_wrong_call_names_its_fault),
        test_in_folder(a_mistake_in_a_level_is_located),
        test_in_folder(a_level_that_cannot_be_played_is_refused),
        cmocka_unit_test(the_build_checks_each_level),
        test_in_folder(a_tuned_schema_changes_the_game_only_under_watch),
        test_in_folder(a_running_game_outlasts_a_bad_save_and_takes_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
