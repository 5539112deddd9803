#include "painter.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>
#include <cglm/quat.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VERTICES = 8, MOST_CORNERS = 4 };

typedef struct View {
    Canvas *canvas;
    mat4 matrix;
    vec3 to_sun;
} View;

CubesMat4 camera_matrix(float angle)
{
    mat4 view;
    mat4 matrix;
    glm_lookat((vec3){26 * sinf(angle), 13, 26 * cosf(angle)}, (vec3){0, 1.6F, 0}, GLM_YUP, view);
    glm_perspective(glm_rad(38), (float)CANVAS_WIDTH / CANVAS_HEIGHT, 1, 100, matrix);
    glm_mat4_mul(matrix, view, matrix);
    CubesMat4 result;
    memcpy(result.m, matrix, sizeof result.m);
    return result;
}

bool camera_floor_point(const CubesMat4 *view_projection, Point point, CubesVec3 *floor)
{
    mat4 inverse;
    memcpy(inverse, view_projection->m, sizeof inverse);
    glm_mat4_inv(inverse, inverse);
    vec4 ends[2];
    for (int i = 0; i < 2; i++) {
        vec4 clip = {point.x * 2 / CANVAS_WIDTH - 1, 1 - point.y * 2 / CANVAS_HEIGHT, (float)i, 1};
        glm_mat4_mulv(inverse, clip, ends[i]);
        glm_vec4_divs(ends[i], ends[i][3], ends[i]);
    }
    if (ends[1][1] >= ends[0][1])
        return false;
    vec3 hit;
    glm_vec3_lerp(ends[0], ends[1], ends[0][1] / (ends[0][1] - ends[1][1]), hit);
    *floor = (CubesVec3){hit[0], 0, hit[2]};
    return true;
}

static Point project(View *view, float x, float y, float z)
{
    vec4 clip;
    glm_mat4_mulv(view->matrix, (vec4){x, y, z, 1}, clip);
    float depth = glm_max(clip[3], 0.1F);
    return (Point){(1 + clip[0] / depth) * CANVAS_WIDTH / 2, (1 - clip[1] / depth) * CANVAS_HEIGHT / 2};
}

static bool faces_camera(const Point *face)
{
    return (face[1].x - face[0].x) * (face[2].y - face[0].y) < (face[1].y - face[0].y) * (face[2].x - face[0].x);
}

static void paint_floor(View *view, float half)
{
    static const float corners[5][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    for (int side = 0; side < 4; side++) {
        const float *a = corners[side];
        const float *b = corners[side + 1];
        Point face[] = {project(view, a[0] * half, 0, a[1] * half), project(view, a[0] * half, -0.7F, a[1] * half),
                        project(view, b[0] * half, -0.7F, b[1] * half), project(view, b[0] * half, 0, b[1] * half)};
        if (faces_camera(face))
            canvas_polygon(view->canvas, face, 4, rgb(side % 2 ? 0x1d2542 : 0x27325a));
    }
    enum { SQUARES = 12 };
    float side = 2 * half / SQUARES;
    for (int row = 0; row < SQUARES; row++) {
        for (int column = 0; column < SQUARES; column++) {
            float x = (float)column * side - half;
            float z = (float)row * side - half;
            Point square[] = {project(view, x, 0, z), project(view, x + side, 0, z),
                              project(view, x + side, 0, z + side), project(view, x, 0, z + side)};
            canvas_polygon(view->canvas, square, 4, rgb((row + column) % 2 ? 0x3a4875 : 0x435384));
        }
    }
}

/* False if the shape has more vertices than `out` holds, or names one that it lacks. */
static bool place_vertices(Shape shape, vec3 out[MOST_VERTICES])
{
    const CubesMesh *mesh = shape.mesh;
    for (size_t i = 0; i < mesh->indices.count; i++) {
        if (mesh->indices.items[i] >= mesh->vertices.count)
            return false;
    }
    const CubesCommon *place = shape.place;
    mat4 matrix;
    glm_quat_mat4((versor){place->rot.x, place->rot.y, place->rot.z, place->rot.w}, matrix);
    glm_vec3_copy((vec3){place->pos.x, place->pos.y, place->pos.z}, matrix[3]);
    for (size_t i = 0; i < mesh->vertices.count && i < MOST_VERTICES; i++) {
        CubesVec3 v = mesh->vertices.items[i];
        glm_mat4_mulv3(matrix, (vec3){v.x * place->scale, v.y * place->scale, v.z * place->scale}, 1, out[i]);
    }
    return mesh->vertices.count <= MOST_VERTICES;
}

/* From -1 for a face that is turned away from the sun to 1 for one that looks at it. */
static float sunlight(View *view, vec3 *vertices, const uint16_t *face)
{
    vec3 along;
    vec3 across;
    vec3 normal;
    glm_vec3_sub(vertices[face[1]], vertices[face[0]], along);
    glm_vec3_sub(vertices[face[2]], vertices[face[0]], across);
    glm_vec3_crossn(along, across, normal);
    return glm_vec3_dot(normal, view->to_sun);
}

static void paint_shadow(View *view, Shape shape, float floor_size)
{
    vec3 vertices[MOST_VERTICES] = {{0}};
    if (!shape.detailed || !place_vertices(shape, vertices))
        return;
    int corners = shape.mesh->corners;
    for (size_t first = 0; first + (size_t)corners <= shape.mesh->indices.count; first += (size_t)corners) {
        const uint16_t *face = &shape.mesh->indices.items[first];
        if (sunlight(view, vertices, face) <= 0)
            continue;
        Point points[MOST_CORNERS];
        for (int i = 0; i < corners; i++) {
            vec3 ground;
            glm_vec3_copy(vertices[face[i]], ground);
            glm_vec3_muladds(view->to_sun, -ground[1] / view->to_sun[1], ground);
            glm_vec3_clamp(ground, -floor_size, floor_size);
            points[i] = project(view, ground[0], 0, ground[2]);
        }
        canvas_polygon(view->canvas, points, corners, faded(rgb(0x0c1028), 0.4F * shape.place->color.a));
    }
}

static void paint_face(Canvas *canvas, Point *points, int corners, Color color, bool edged)
{
    if (edged) {
        canvas_polygon(canvas, points, corners, shaded(color, 0.74F));
        Point middle = {0, 0};
        for (int i = 0; i < corners; i++)
            middle = (Point){middle.x + points[i].x / (float)corners, middle.y + points[i].y / (float)corners};
        for (int i = 0; i < corners; i++)
            points[i] = (Point){glm_lerp(points[i].x, middle.x, 0.16F), glm_lerp(points[i].y, middle.y, 0.16F)};
    }
    canvas_polygon(canvas, points, corners, color);
}

static uint8_t channel(float value)
{
    return (uint8_t)(glm_clamp_zo(value) * 255);
}

static void paint_shape(View *view, Shape shape)
{
    vec3 vertices[MOST_VERTICES] = {{0}};
    if (!place_vertices(shape, vertices))
        return;
    Point projected[MOST_VERTICES] = {{0}};
    for (size_t i = 0; i < shape.mesh->vertices.count; i++)
        projected[i] = project(view, vertices[i][0], vertices[i][1], vertices[i][2]);

    CubesColor tint = shape.place->color;
    Color color = {channel(tint.r), channel(tint.g), channel(tint.b), channel(tint.a)};
    int corners = shape.mesh->corners;
    for (size_t first = 0; first + (size_t)corners <= shape.mesh->indices.count; first += (size_t)corners) {
        const uint16_t *face = &shape.mesh->indices.items[first];
        Point points[MOST_CORNERS] = {{0}};
        for (int i = 0; i < corners; i++)
            points[i] = projected[face[i]];
        if (faces_camera(points))
            paint_face(view->canvas, points, corners, shaded(color, 0.76F + 0.3F * sunlight(view, vertices, face)),
                       shape.detailed);
    }
}

void painter_add(Painter *painter, Shape shape)
{
    if (painter->count == painter->capacity) {
        size_t capacity = painter->capacity * 2 + 256;
        Shape *shapes = realloc(painter->shapes, capacity * sizeof *shapes);
        if (!shapes)
            return;
        painter->shapes = shapes;
        painter->capacity = capacity;
    }
    painter->shapes[painter->count++] = shape;
}

static int furthest_first(const void *a, const void *b)
{
    float first = ((const Shape *)a)->depth;
    float second = ((const Shape *)b)->depth;
    return (first < second) - (first > second);
}

void painter_paint(Painter *painter, Canvas *canvas, const CubesMat4 *view_projection, float floor_size)
{
    View view = {.canvas = canvas, .to_sun = {-0.42F, 0.84F, 0.34F}};
    memcpy(view.matrix, view_projection->m, sizeof view.matrix);
    paint_floor(&view, floor_size);
    if (painter->count > 0)
        qsort(painter->shapes, painter->count, sizeof(Shape), furthest_first);
    for (size_t i = 0; i < painter->count; i++)
        paint_shadow(&view, painter->shapes[i], floor_size);
    for (size_t i = 0; i < painter->count; i++)
        paint_shape(&view, painter->shapes[i]);
    painter->count = 0;
}

void painter_free(Painter *painter)
{
    free(painter->shapes);
}
