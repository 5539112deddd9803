/* Draws convex shapes over a floor, the furthest first. */
#ifndef EXAMPLES_CUBES_PAINTER_H
#define EXAMPLES_CUBES_PAINTER_H

#include "common/canvas.h"
#include "cubes.gen.h"

typedef struct Shape {
    float depth;
    bool detailed;
    const CubesMesh *mesh;
    const CubesCommon *place;
} Shape;

/* All zero is an empty painter. */
typedef struct Painter {
    Shape *shapes;
    size_t count, capacity;
} Painter;

/* A camera that looks at the middle of the box from `angle` round it. */
CubesMat4 camera_matrix(float angle);
/* Where a line from that camera through a point of the canvas meets the floor. False above the horizon. */
bool camera_floor_point(const CubesMat4 *view_projection, Point point, CubesVec3 *floor);

/* Without memory, the shape is left out of this frame. */
void painter_add(Painter *painter, Shape shape);
/* Draws the floor and the shapes, and forgets them. */
void painter_paint(Painter *painter, Canvas *canvas, const CubesMat4 *view_projection, float floor_size);
void painter_free(Painter *painter);

#endif
