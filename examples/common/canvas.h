/* Flat shapes and text, in a space of 960 by 720 whatever the window's size. Later shapes cover earlier ones. */
#ifndef EXAMPLES_COMMON_CANVAS_H
#define EXAMPLES_COMMON_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

enum { CANVAS_WIDTH = 960, CANVAS_HEIGHT = 720 };

typedef struct Canvas Canvas;
struct SDL_Renderer;

typedef struct Point {
    float x, y;
} Point;

typedef struct Color {
    uint8_t r, g, b, a;
} Color;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct Pen {
    float dot; /* a letter is 5 dots wide and 7 high */
    Color color;
    Align align;
} Pen;

/* From 0xRRGGBB. */
Color rgb(uint32_t hex);
/* Multiplies the opacity. */
Color faded(Color color, float opacity);
/* Multiplies the brightness. */
Color shaded(Color color, float light);

/* NULL without memory. The renderer must outlive the canvas. */
Canvas *canvas_new(struct SDL_Renderer *renderer);
void canvas_free(Canvas *canvas);
/* Hands the shapes that are waiting to the renderer. */
void canvas_flush(Canvas *canvas);

/* The corners go round a convex shape. */
void canvas_polygon(Canvas *canvas, const Point *corners, int count, Color color);
void canvas_rect(Canvas *canvas, float x, float y, float width, float height, Color color);
/* Fills the canvas. */
void canvas_gradient(Canvas *canvas, Color top, Color bottom);
void canvas_disc(Canvas *canvas, Point center, float radius, Color color);
void canvas_line(Canvas *canvas, Point from, Point to, float width, Color color);

/* font.c. Draws capitals, with a shadow, worded as for printf. `y` is their top. */
void canvas_text(Canvas *canvas, float x, float y, Pen pen, const char *format, ...);

/* screenshot.c. Writes what the renderer has drawn as a PNG file. False after a message. */
bool screenshot_save(struct SDL_Renderer *renderer, const char *path);

#endif
