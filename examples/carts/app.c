/* The race from start to end, and the phases of a frame. */
#include "game.h"
#include "hasa_yaml.h"

#include <stdio.h>
#include <stdlib.h>

static const double frame_time = 1.0 / 60;

static bool start_race(App *app)
{
    hasa_world_clear(app->world);
    CartsGlobals *globals = carts_globals(app->world);
    *globals = (CartsGlobals){.space = globals->space, .renderer = &app->renderer, .seed = globals->seed};
    if (hasa_scene_spawn(app->world, app->level) != HASA_OK)
        return false;
    CartsCartIter player = carts_cart_iter(app->world);
    if (!carts_cart_next(&player)) {
        fprintf(stderr, "carts: %s has no Cart for the player\n", app->level);
        return false;
    }
    app->player = player.entity;
    app->camera = player.common->pos;
    return true;
}

/* The world goes first, because its hooks use the space and the renderer. */
static void close_app(App *app)
{
    cpSpace *space = carts_globals(app->world)->space;
    hasa_world_free(app->world);
    cpSpaceFree(space);
    renderer_free(&app->renderer);
    free(app);
}

static App *open_app(const char *level, uint32_t seed)
{
    App *app = calloc(1, sizeof *app);
    HasaWorld *world = app ? carts_world_new(NULL) : NULL;
    if (!world) {
        fputs("carts: out of memory\n", stderr);
        free(app);
        return NULL;
    }
    *app = (App){.world = world, .level = level};
    carts_globals(world)->space = physics_new(world);
    carts_globals(world)->seed = seed;
    if (start_race(app))
        return app;
    close_app(app);
    return NULL;
}

static void follow_player(App *app)
{
    const CartsBody *body = carts_body_get(app->world, app->player);
    if (!body)
        return;
    cpVect ahead = cpvadd(carts_common(app->world, app->player)->pos, cpvmult(body->velocity, 0.5));
    app->camera = cpvlerp(app->camera, ahead, 0.06);
}

static void step(App *app, const Input *input)
{
    if (input->keys[KEY_ENTER].pressed)
        start_race(app);
    controls_apply(app->world, app->player, input);
    physics_begin_frame(app->world);
    carts_ticking_tick_all(app->world, frame_time);
    physics_step(app->world, frame_time);
    follow_player(app);
    carts_globals(app->world)->time += frame_time;
}

/* Holds the mouse on whichever button turns the cart the right way. */
static void script(App *app, Input *input)
{
    HasaWorld *world = app->world;
    const CartsCommon *goal = carts_common(world, carts_racer_get(world, app->player)->goal);
    if (!goal)
        return;
    double turn = steering(world, carts_common(world, app->player), carts_body_get(world, app->player), goal->pos);
    for (CartsButtonIter it = carts_button_iter(world); carts_button_next(&it);) {
        CartsPartList fired = it.button->thrusters;
        bool turns = fired.count == 1 && fired.items[0] == (turn > 0 ? CARTS_PART_LEFT : CARTS_PART_RIGHT);
        if (fabs(turn) > 0.3 ? turns : fired.count == 2) {
            Pointer *mouse = &input->pointers[0];
            Point at = {(float)it.common->pos.x, (float)it.common->pos.y};
            *mouse = (Pointer){.button = {.held = true, .pressed = at.x != mouse->at.x}, .at = at};
        }
    }
}

static uint64_t report(App *app)
{
    HasaWorld *world = app->world;
    for (CartsRacerIter it = carts_racer_iter(world); carts_racer_next(&it);) {
        printf("%s (%s) is %s in place %d, after %d laps and %.2f seconds\n", it.racer->name,
               hasa_type_name(world, hasa_type(world, it.entity)), hasa_state_name(world, hasa_state(world, it.entity)),
               cart_position(world, it.entity), it.racer->laps, it.racer->time);
    }
    const CartsTally *tally = &carts_globals(world)->tally;
    printf("%6d crashes, which spilled %d groceries\n", tally->crashes, tally->groceries);
    printf("%6d stuns\n%6d boosts\n", tally->stuns, tally->boosts);
    printf("%6d presses of buttons on the screen\n", tally->presses);
    return hasa_world_hash(world);
}

static HasaWorld *world_of(App *app)
{
    return app->world;
}

const AppDef carts_app = {
    .name = "carts",
    .controls = "The arrows, or the buttons on the screen, fire the rockets. Enter starts a new race.",
    .headless_frames = 70 * 60,
    .open = open_app,
    .close = close_app,
    .world = world_of,
    .script = script,
    .step = step,
    .draw = app_draw,
    .report = report,
};
