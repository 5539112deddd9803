#include "canvas.h"
#include "numbers.h"

#include <SDL2/SDL_render.h>
#include <stdlib.h>

enum { BATCH = 3 * 4096, DISC_CORNERS = 28 };

struct Canvas {
    SDL_Renderer *renderer;
    int count;
    SDL_Vertex vertices[BATCH];
};

Color rgb(uint32_t hex)
{
    return (Color){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

static uint8_t scaled(uint8_t channel, float factor)
{
    float value = (float)channel * factor;
    if (value >= 255)
        return 255;
    return value > 0 ? (uint8_t)value : 0;
}

Color faded(Color color, float opacity)
{
    return (Color){color.r, color.g, color.b, scaled(color.a, opacity)};
}

Color shaded(Color color, float light)
{
    return (Color){scaled(color.r, light), scaled(color.g, light), scaled(color.b, light), color.a};
}

Canvas *canvas_new(SDL_Renderer *renderer)
{
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (canvas)
        canvas->renderer = renderer;
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    free(canvas);
}

void canvas_flush(Canvas *canvas)
{
    if (canvas->count > 0)
        SDL_RenderGeometry(canvas->renderer, NULL, canvas->vertices, canvas->count, NULL, 0);
    canvas->count = 0;
}

static void add_vertex(Canvas *canvas, Point at, Color color)
{
    if (canvas->count == BATCH)
        canvas_flush(canvas);
    canvas->vertices[canvas->count++] = (SDL_Vertex){{at.x, at.y}, {color.r, color.g, color.b, color.a}, {0, 0}};
}

void canvas_polygon(Canvas *canvas, const Point *corners, int count, Color color)
{
    for (int i = 2; i < count; i++) {
        add_vertex(canvas, corners[0], color);
        add_vertex(canvas, corners[i - 1], color);
        add_vertex(canvas, corners[i], color);
    }
}

void canvas_rect(Canvas *canvas, float x, float y, float width, float height, Color color)
{
    float left = roundf(x);
    float top = roundf(y);
    float right = roundf(x + width);
    float bottom = roundf(y + height);
    canvas_polygon(canvas, (Point[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4, color);
}

void canvas_gradient(Canvas *canvas, Color top, Color bottom)
{
    canvas_rect(canvas, 0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, top);
    for (int y = 0; y < CANVAS_HEIGHT; y += 8)
        canvas_rect(canvas, 0, (float)y, CANVAS_WIDTH, 8, faded(bottom, (float)y / CANVAS_HEIGHT));
}

void canvas_disc(Canvas *canvas, Point center, float radius, Color color)
{
    Point corners[DISC_CORNERS];
    for (int i = 0; i < DISC_CORNERS; i++) {
        float angle = FULL_TURN * (float)i / DISC_CORNERS;
        corners[i] = (Point){center.x + radius * cosf(angle), center.y + radius * sinf(angle)};
    }
    canvas_polygon(canvas, corners, DISC_CORNERS, color);
}

void canvas_line(Canvas *canvas, Point from, Point to, float width, Color color)
{
    float length = hypotf(to.x - from.x, to.y - from.y);
    if (length == 0)
        return;
    float x = (to.y - from.y) / length * width / 2;
    float y = (from.x - to.x) / length * width / 2;
    Point corners[] = {{from.x + x, from.y + y}, {to.x + x, to.y + y}, {to.x - x, to.y - y}, {from.x - x, from.y - y}};
    canvas_polygon(canvas, corners, 4, color);
}
