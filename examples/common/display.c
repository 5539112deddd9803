#include "display.h"

#include <SDL2/SDL.h>
#include <stdio.h>
#include <string.h>

/* SDL falls back on these drivers, which show nothing, when there is no display. */
static bool is_blind(const char *driver)
{
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
}

static bool open_window(Display *display, const char *game)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_blind(SDL_GetCurrentVideoDriver())) {
        fprintf(stderr, "%s: there is no display to open a window on; --headless plays without one\n", game);
        return false;
    }
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    display->window = SDL_CreateWindow(game, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, CANVAS_WIDTH,
                                       CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE);
    if (display->window)
        display->renderer = SDL_CreateRenderer(display->window, -1, 0);
    if (display->renderer)
        SDL_RenderSetLogicalSize(display->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    return true;
}

static void open_surface(Display *display)
{
    if (SDL_Init(SDL_INIT_EVENTS) == 0)
        display->surface = SDL_CreateRGBSurfaceWithFormat(0, CANVAS_WIDTH, CANVAS_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    if (display->surface)
        display->renderer = SDL_CreateSoftwareRenderer(display->surface);
}

bool display_open(Display *display, const char *game, bool headless)
{
    *display = (Display){0};
    if (headless)
        open_surface(display);
    else if (!open_window(display, game))
        return false;
    if (display->renderer)
        display->canvas = canvas_new(display->renderer);
    if (!display->canvas)
        fprintf(stderr, "%s: cannot draw: %s\n", game, display->renderer ? "out of memory" : SDL_GetError());
    return display->canvas != NULL;
}

void display_close(Display *display)
{
    canvas_free(display->canvas);
    if (display->renderer)
        SDL_DestroyRenderer(display->renderer);
    if (display->window)
        SDL_DestroyWindow(display->window);
    SDL_FreeSurface(display->surface);
    SDL_Quit();
}
