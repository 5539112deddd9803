#include "app.h"

#include <stdio.h>
#include <stdlib.h>

/* How long the keyboard may be left alone before demo mode starts. */
enum { TITLE_PATIENCE = 5 * FRAMES_PER_SECOND, GAME_PATIENCE = 15 * FRAMES_PER_SECOND };

static bool restart(App *app, Mode mode)
{
    app->mode = mode;
    app->games += mode == MODE_PLAYING;
    app->idle_frames = 0;
    app->history.count = 0;
    return game_start(app->world, app->level, app->seed);
}

static void close_app(App *app)
{
    netplay_free(app->netplay);
    history_free(&app->history);
    hasa_world_free(app->world);
    free(app);
}

static App *open_app(const char *level, uint32_t seed)
{
    App *app = calloc(1, sizeof *app);
    if (!app) {
        perror("arcade");
        return NULL;
    }
    app->world = arcade_world_new(NULL);
    app->level = level;
    app->seed = seed;
    if (app->world && restart(app, MODE_TITLE))
        return app;
    close_app(app);
    return NULL;
}

/* Records the script's game out of sight, goes back to its start, and plugs the recording in. */
static void start_demo(App *app)
{
    restart(app, MODE_DEMO);
    history_remember(&app->history, app->world);
    script_record(app->world, app->recording, DEMO_FRAMES);
    history_rewind(&app->history, app->world);
    player_replay(app->world, (ArcadeButtonsList){app->recording, DEMO_FRAMES});
}

static ArcadeButtons buttons_of(const Input *input)
{
    return (is_down(input->keys[KEY_LEFT]) || is_down(input->keys['a']) ? ARCADE_BUTTONS_LEFT : 0) |
           (is_down(input->keys[KEY_RIGHT]) || is_down(input->keys['d']) ? ARCADE_BUTTONS_RIGHT : 0) |
           (is_down(input->keys[' ']) ? ARCADE_BUTTONS_FIRE : 0);
}

static void play(App *app, const Input *input)
{
    app->mode = is_down(input->keys['r']) ? MODE_REWINDING : MODE_PLAYING;
    if (app->mode == MODE_REWINDING) {
        app->rewound_frames += history_rewind(&app->history, app->world);
        return;
    }
    ArcadeGlobals *globals = arcade_globals(app->world);
    history_remember(&app->history, app->world);
    globals->buttons[SEAT_HOST] = buttons_of(input);
    game_step(app->world);
    if (globals->score > app->best_score)
        app->best_score = globals->score;
}

static void step_alone(App *app, const Input *input)
{
    app->idle_frames = input_any_key(input) ? 0 : app->idle_frames + 1;
    bool waiting = app->mode == MODE_TITLE || app->mode == MODE_DEMO;
    bool lost = players_are_gone(app->world);
    if (waiting ? app->idle_frames == 0 : lost && input->keys[KEY_ENTER].pressed)
        restart(app, MODE_PLAYING);

    if (app->mode == MODE_DEMO) {
        game_step(app->world);
        if (app->idle_frames >= DEMO_FRAMES)
            restart(app, MODE_TITLE);
    } else if (app->idle_frames >= (app->mode == MODE_TITLE ? TITLE_PATIENCE : GAME_PATIENCE)) {
        start_demo(app);
    } else if (app->mode != MODE_TITLE) {
        play(app, input);
    }
}

static void step(App *app, const Input *input)
{
    if (app->netplay)
        netplay_step(app->netplay, buttons_of(input));
    else
        step_alone(app, input);
    flashes_update(&app->flashes, app->world);
}

static bool connect_app(App *app, const Options *options)
{
    app->seat = options->network.host ? SEAT_HOST : SEAT_GUEST;
    if (restart(app, MODE_PLAYING))
        app->netplay = netplay_new(app->world, options);
    return app->netplay != NULL;
}

static Progress progress(const App *app)
{
    return netplay_progress(app->netplay);
}

static void script(App *app, Input *input)
{
    ArcadeButtons buttons = script_buttons(app->world, app->seat);
    switch_set(&input->keys[KEY_LEFT], buttons & ARCADE_BUTTONS_LEFT);
    switch_set(&input->keys[KEY_RIGHT], buttons & ARCADE_BUTTONS_RIGHT);
    switch_set(&input->keys[' '], buttons & ARCADE_BUTTONS_FIRE);
}

static uint64_t report(App *app)
{
    game_print_account(app->world);
    printf("%6d games started\n%6d frames rewound\n", app->games, app->rewound_frames);
    printf("%6d flashes shown\n%6d flashes taken back\n", app->flashes.shown, app->flashes.taken_back);
    if (app->netplay)
        netplay_print_account(app->netplay);
    return game_checksum(app->world);
}

static HasaWorld *world_of(App *app)
{
    return app->world;
}

const AppDef arcade_app = {
    .name = "arcade",
    .controls = "The arrows move, Space fires and R rewinds.",
    .headless_frames = 60 * FRAMES_PER_SECOND,
    .open = open_app,
    .close = close_app,
    .world = world_of,
    .script = script,
    .step = step,
    .draw = app_draw,
    .report = report,
    .connect = connect_app,
    .progress = progress,
};
