/* A list of models to draw. It knows nothing of entities or of the world. */
#ifndef EXAMPLES_CARTS_RENDERER_H
#define EXAMPLES_CARTS_RENDERER_H

#include "carts.gen.h"
#include "common/canvas.h"

typedef struct Drawing {
    const CartsModel *model;
    const CartsModelProps *look;
    const CartsCommon *place;
} Drawing;

/* All zero is an empty renderer. */
typedef struct Renderer {
    Drawing *drawings; /* by layer, and within one by age */
    size_t count, reserved, capacity;
} Renderer;

typedef struct Camera {
    cpVect center;
    double zoom; /* pixels to a metre */
    double time;
} Camera;

/* Sets room aside for one drawing, so that adding it cannot fail. */
bool renderer_reserve(Renderer *renderer);
void renderer_release(Renderer *renderer);
/* Its pointers must stay good until the model is removed. */
void renderer_add(Renderer *renderer, Drawing drawing);
void renderer_remove(Renderer *renderer, const CartsModel *model);
void renderer_draw(const Renderer *renderer, Canvas *canvas, Camera camera);
void renderer_free(Renderer *renderer);

/* meshes.c */
void mesh_draw(Canvas *canvas, Camera camera, Drawing drawing);

#endif
