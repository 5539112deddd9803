/* Where a canvas ends up: in a window, or in memory for a screenshot. */
#ifndef EXAMPLES_COMMON_DISPLAY_H
#define EXAMPLES_COMMON_DISPLAY_H

#include "canvas.h"

typedef struct Display {
    struct SDL_Window *window;
    struct SDL_Surface *surface;
    struct SDL_Renderer *renderer;
    Canvas *canvas;
} Display;

/* Starts SDL. False after a message. Either way, close it. */
bool display_open(Display *display, const char *game, bool headless);
void display_close(Display *display);

#endif
