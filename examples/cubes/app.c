/* The sandbox's controls, and the phases of a frame. */
#include "game.h"
#include "hasa_yaml.h"

#include <stdio.h>
#include <stdlib.h>

static const float frame_time = 1.0F / 60;

static void close_app(App *app)
{
    CubesGlobals globals = *cubes_globals(app->world);
    hasa_world_free(app->world);
    physics_close(globals);
    painter_free(&app->painter);
    free(app);
}

static App *open_app(const char *level, uint32_t seed)
{
    App *app = calloc(1, sizeof *app);
    HasaWorld *world = app ? cubes_world_new(NULL) : NULL;
    if (!world) {
        fputs("cubes: out of memory\n", stderr);
        free(app);
        return NULL;
    }
    *app = (App){.world = world, .camera_angle = 0.5F};
    CubesGlobals *globals = cubes_globals(world);
    globals->painter = &app->painter;
    globals->seed = seed;
    physics_open(globals);
    if (hasa_scene_spawn(world, level) == HASA_OK)
        return app;
    close_app(app);
    return NULL;
}

static void take_clicks(App *app, const Input *input)
{
    CubesMat4 view_projection = camera_matrix(app->camera_angle);
    for (const Pointer *pointer = input->pointers; pointer < input->pointers + POINTER_COUNT; pointer++) {
        CubesVec3 floor;
        if (pointer->button.pressed && camera_floor_point(&view_projection, pointer->at, &floor)) {
            crate_drop(app->world, floor);
            app->drops++;
        }
    }
}

static void take_keys(App *app, const Input *input)
{
    app->camera_angle += (float)(is_down(input->keys[KEY_RIGHT]) - is_down(input->keys[KEY_LEFT])) * 1.5F * frame_time;
    if (input->keys['g'].pressed)
        scenery_toggle_physics(app->world);
    if (input->keys['f'].pressed)
        fountains_change(app->world);
    if (input->keys['t'].pressed) {
        crates_teleport(app->world);
        app->teleports++;
    }
    if (input->keys['r'].pressed) {
        cubes_placeable_reset_all(app->world);
        app->resets++;
    }
}

static void step(App *app, const Input *input)
{
    cubes_globals(app->world)->frame++;
    take_clicks(app, input);
    take_keys(app, input);
    physics_step(app->world, frame_time);
    cubes_updating_update_all(app->world, frame_time);
}

/* Tries every control, and then lets things settle. */
static void script(App *app, Input *input)
{
    static const struct {
        uint32_t frame;
        int key;
    } keys[] = {{20, 'g'}, {90, 't'}, {150, 'g'}, {160, 'r'}, {320, 'g'}, {360, 'f'}};
    uint32_t frame = cubes_globals(app->world)->frame;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i].frame == frame)
            input->keys[keys[i].key].pressed = true;
    }
    if (frame >= 200 && frame <= 280 && frame % 20 == 0)
        input->pointers[0] = (Pointer){.button.pressed = true, .at = {(float)frame * 5 - 740, 520}};
}

static uint64_t report(App *app)
{
    HasaWorld *world = app->world;
    printf("%6zu particles alive\n", particle_count(world));
    printf("%6d crates at rest inside the box, of %zu\n", crates_at_rest(world), hasa_count(world, CUBES_TYPE_CRATE));
    printf("%6d pieces of scenery with physics\n", scenery_with_physics(world));
    printf("%6d crates dropped\n%6d teleports\n%6d resets\n", app->drops, app->teleports, app->resets);
    return hasa_world_hash(world);
}

static HasaWorld *world_of(App *app)
{
    return app->world;
}

const AppDef cubes_app = {
    .name = "cubes",
    .controls = "A click drops a crate and the arrows turn the view. G plugs physics into the scenery and out again,\n"
                "F changes what the fountain emits, T teleports the crates and R resets.",
    .headless_frames = 10 * 60,
    .open = open_app,
    .close = close_app,
    .world = world_of,
    .script = script,
    .step = step,
    .draw = app_draw,
    .report = report,
};
