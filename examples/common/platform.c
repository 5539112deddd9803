#include "platform.h"
#include "display.h"
#include "hasa_inspect.h"
#include "hasa_yaml.h"
#include "project.h"

#include <SDL2/SDL.h>
#include <inttypes.h>

enum { FRAME_RATE = 60, MOST_FRAMES_BEHIND = 5 };

typedef struct Run {
    const AppDef *def;
    Options options;
    Project project;
    Display display;
    App *app;
    HasaInspector *inspector;
    Input input;
    uint32_t frame;
    bool paused, quitting;
} Run;

static bool is_networked(const Run *run)
{
    return run->options.network.host || run->options.network.join;
}

static bool is_over(const Run *run)
{
    if (is_networked(run))
        return run->quitting || run->def->progress(run->app).is_over;
    return run->quitting || (run->options.frames && run->frame >= run->options.frames);
}

static void take_events(Run *run)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        input_take(&run->input, &event);
        run->quitting = run->quitting || event.type == SDL_QUIT;
    }
}

static void watch_schema(const Run *run)
{
    if (hasa_tune_if_edited(run->def->world(run->app), run->project.schema)) {
        printf("%s: took new values from %s\n", run->def->name, run->project.schema);
        fflush(stdout);
    }
}

static void play_frame(Run *run)
{
    take_events(run);
    if (run->options.watch)
        watch_schema(run);
    bool may_pause = !is_networked(run) && !(run->def->is_typing && run->def->is_typing(run->app));
    if (may_pause && run->input.keys['p'].pressed)
        run->paused = !run->paused;
    if (hasa_inspect_poll(run->inspector) && !run->paused) {
        if (run->options.headless)
            run->def->script(run->app, &run->input);
        run->def->step(run->app, &run->input);
        run->frame++;
    }
    run->quitting = run->quitting || run->input.keys[KEY_ESCAPE].pressed;
    input_end_frame(&run->input);
}

static void draw(const Run *run)
{
    Canvas *canvas = run->display.canvas;
    SDL_SetRenderDrawColor(run->display.renderer, 0, 0, 0, 255);
    SDL_RenderClear(run->display.renderer);
    run->def->draw(run->app, canvas);
    if (run->paused) {
        canvas_rect(canvas, 0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, faded(rgb(0x000000), 0.6F));
        canvas_text(canvas, CANVAS_WIDTH / 2.0F, 325, (Pen){10, rgb(0xffffff), ALIGN_CENTER}, "paused");
    }
    canvas_flush(canvas);
}

static uint64_t frames_by_the_clock(void)
{
    return SDL_GetPerformanceCounter() / (SDL_GetPerformanceFrequency() / FRAME_RATE);
}

/* Plays the frames that are due, then draws one. A machine that cannot keep up plays in slow motion. */
static void play_by_the_clock(Run *run)
{
    uint64_t played = frames_by_the_clock();
    while (!is_over(run)) {
        uint64_t now = frames_by_the_clock();
        if (now == played) {
            SDL_Delay(1);
            continue;
        }
        for (uint64_t i = 0; i < now - played && i < MOST_FRAMES_BEHIND && !is_over(run); i++)
            play_frame(run);
        played = now;
        if (!run->options.headless) {
            draw(run);
            SDL_RenderPresent(run->display.renderer);
        }
    }
}

static bool open_inspector(Run *run)
{
    run->inspector = hasa_inspect_open(run->def->world(run->app), &(HasaInspectDef){.title = run->def->name});
    if (run->inspector) {
        printf("%s: inspect it at %s\n", run->def->name, hasa_inspect_address(run->inspector));
        fflush(stdout);
    }
    return run->inspector != NULL;
}

static bool play(Run *run)
{
    if ((run->options.inspect && !open_inspector(run)) ||
        (is_networked(run) && !run->def->connect(run->app, &run->options)))
        return false;
    if (run->options.headless && !run->inspector) {
        while (!is_over(run))
            play_frame(run);
    } else {
        play_by_the_clock(run);
    }
    if (is_networked(run)) {
        Progress progress = run->def->progress(run->app);
        if (progress.has_failed)
            return false;
        run->frame = progress.frame;
    }
    uint64_t checksum = run->def->report(run->app);
    printf("%s: %" PRIu32 " frames from seed %" PRIu32 ", checksum %016" PRIx64 "\n", run->def->name, run->frame,
           run->options.seed, checksum);
    if (!run->options.screenshot)
        return true;
    draw(run);
    return screenshot_save(run->display.renderer, run->options.screenshot);
}

int platform_run(const AppDef *def, int count, char **arguments)
{
    Run run = {.def = def};
    if (!options_read(&run.options, def->name, def->connect, count, arguments)) {
        options_print_usage(stderr, def->name, def->connect);
        return 2;
    }
    if (run.options.help) {
        options_print_usage(stdout, def->name, def->connect);
        printf("\n%s P pauses and Escape quits.\n", def->controls);
        return 0;
    }
    if (run.options.headless && !run.options.inspect && !run.options.frames)
        run.options.frames = def->headless_frames;
    if (!project_find(&run.project, arguments[0], def->name))
        return 1;

    if (display_open(&run.display, def->name, run.options.headless))
        run.app = def->open(run.project.level, run.options.seed);
    bool ok = run.app && play(&run);
    hasa_inspect_close(run.inspector);
    if (run.app)
        def->close(run.app);
    display_close(&run.display);
    return ok ? 0 : 1;
}
