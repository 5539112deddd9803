/* The arcade's two players, on 127.0.0.1. */
/* build: needs $b/examples/arcade */
#define _XOPEN_SOURCE 700

#include "account.h"
#include "arcade/app.h"
#include "hasa_yaml.h"
#include "support/command.h"
#include "support/files.h"

#include <unistd.h>

#define BAD_LINE " --headless --frames 3600 --delay 3 --loss 15"

static const char *last_line(const char *text)
{
    const char *line = strstr(text, "arcade: 3600 frames");
    assert_non_null(line);
    return line;
}

static void two_processes_end_on_one_checksum_and_show_each_event_once(void **state)
{
    test_run_ok("cd '%s' && export SDL_VIDEODRIVER=dummy && arcade='%s' && : > host && "
                "{ timeout 300 \"$arcade\" --host 0" BAD_LINE " > host & } && "
                "until grep -q port host; do kill -0 $! || exit; sleep 0.05; done && sleep 0.3 && "
                "timeout 300 \"$arcade\" --join 127.0.0.1:$(sed -n 's/.*port //p' host)" BAD_LINE " > guest && wait $!",
                (char *)*state, test_built("examples/arcade").text);
    char *accounts[] = {test_read_file(test_path(*state, "host").text, NULL),
                        test_read_file(test_path(*state, "guest").text, NULL)};
    assert_string_equal(last_line(accounts[0]), last_line(accounts[1]));
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        const char *account = accounts[seat];
        assert_lacks(account, "met at frame 0\n");
        assert_true(counted(account, "rollbacks") > 20 && counted(account, "events in the frames") > 100);
        assert_int_equal(counted(account, "flashes shown") - counted(account, "flashes taken back"),
                         counted(account, "events in the frames"));
        free(accounts[seat]);
    }
}

/* Plays both seats in this process until the guest fails, and gives what the two printed as errors. */
static char *play_until_failure(const char *folder, void (*meddle)(HasaWorld *guest, const char *folder))
{
    HasaWorld *worlds[SEAT_COUNT];
    Netplay *players[SEAT_COUNT];
    char address[32] = "0";
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        worlds[seat] = arcade_world_new(NULL);
        assert_true(game_start(worlds[seat], "examples/arcade/level.yaml", 1));
        NetworkOptions network =
            seat == SEAT_HOST ? (NetworkOptions){.host = address} : (NetworkOptions){.join = address};
        players[seat] = netplay_new(worlds[seat], &(Options){.headless = true, .network = network});
        assert_non_null(players[seat]);
        snprintf(address, sizeof address, "127.0.0.1:%u", (unsigned)netplay_port(players[SEAT_HOST]));
    }
    TestPath log = test_path(folder, "errors");
    int terminal = dup(STDERR_FILENO);
    assert_non_null(freopen(log.text, "w", stderr));
    for (int step = 0; step < 20000 && !netplay_progress(players[SEAT_GUEST]).is_over; step++) {
        meddle(worlds[SEAT_GUEST], folder);
        for (int seat = 0; seat < SEAT_COUNT; seat++)
            netplay_step(players[seat], ARCADE_BUTTONS_FIRE);
    }
    fflush(stderr);
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    assert_true(netplay_progress(players[SEAT_GUEST]).has_failed);
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        netplay_free(players[seat]);
        hasa_world_free(worlds[seat]);
    }
    return test_read_file(log.text, NULL);
}

static void cheat(HasaWorld *guest, const char *folder)
{
    (void)folder;
    if (arcade_globals(guest)->frame > 60)
        arcade_living_get(guest, player_at(guest, SEAT_GUEST))->hp = 99;
}

static void worlds_that_part_are_compared(void **state)
{
    char *errors = play_until_failure(*state, cheat);
    assert_contains(errors, "Player: living.hp is 99 here, and 5 there");
    assert_contains(errors, "the two worlds have parted");
    free(errors);
}

static void tune(HasaWorld *guest, const char *folder)
{
    hasa_tune_if_edited(guest, test_path(folder, "arcade.yaml").text);
}

static void a_guest_with_other_values_is_refused(void **state)
{
    test_run_ok("sed 's/speed: 120/speed: 240/' schemas/arcade.yaml > '%s/arcade.yaml'", (char *)*state);
    char *errors = play_until_failure(*state, tune);
    assert_contains(errors, "the host plays by other rules");
    free(errors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(two_processes_end_on_one_checksum_and_show_each_event_once),
        test_in_folder(worlds_that_part_are_compared),
        test_in_folder(a_guest_with_other_values_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
