#include "renderer.h"

#include <stdlib.h>
#include <string.h>

bool renderer_reserve(Renderer *renderer)
{
    if (renderer->reserved == renderer->capacity) {
        size_t capacity = renderer->capacity * 2 + 64;
        Drawing *drawings = realloc(renderer->drawings, capacity * sizeof *drawings);
        if (!drawings)
            return false;
        renderer->drawings = drawings;
        renderer->capacity = capacity;
    }
    renderer->reserved++;
    return true;
}

void renderer_release(Renderer *renderer)
{
    renderer->reserved--;
}

void renderer_add(Renderer *renderer, Drawing drawing)
{
    size_t at = renderer->count++;
    for (; at > 0 && renderer->drawings[at - 1].look->layer > drawing.look->layer; at--)
        renderer->drawings[at] = renderer->drawings[at - 1];
    renderer->drawings[at] = drawing;
}

void renderer_remove(Renderer *renderer, const CartsModel *model)
{
    for (size_t at = renderer->count; at-- > 0;) {
        if (renderer->drawings[at].model == model) {
            renderer->count--;
            memmove(&renderer->drawings[at], &renderer->drawings[at + 1], (renderer->count - at) * sizeof(Drawing));
            return;
        }
    }
}

static bool is_in_view(Camera camera, const CartsCommon *place)
{
    double margin = cpvlength(place->size) / 2 + 2;
    return fabs(place->pos.x - camera.center.x) < CANVAS_WIDTH / 2.0 / camera.zoom + margin &&
           fabs(place->pos.y - camera.center.y) < CANVAS_HEIGHT / 2.0 / camera.zoom + margin;
}

void renderer_draw(const Renderer *renderer, Canvas *canvas, Camera camera)
{
    Camera screen = {{CANVAS_WIDTH / 2.0, CANVAS_HEIGHT / 2.0}, 1, camera.time};
    for (size_t i = 0; i < renderer->count; i++) {
        Drawing drawing = renderer->drawings[i];
        if (drawing.look->layer == CARTS_LAYER_SCREEN)
            mesh_draw(canvas, screen, drawing);
        else if (is_in_view(camera, drawing.place))
            mesh_draw(canvas, camera, drawing);
    }
}

void renderer_free(Renderer *renderer)
{
    free(renderer->drawings);
}
