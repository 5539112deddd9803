/* The view of the sandbox, and the figures over it. */
#include "game.h"

void cubes_render_on_draw(CubesRender *render, const CubesSelf *self, const CubesMat4 *view_projection)
{
    (void)render;
    const CubesRenderProps *props = cubes_render_props(self);
    const float *m = view_projection->m;
    CubesVec3 pos = self->common->pos;
    float depth = m[3] * pos.x + m[7] * pos.y + m[11] * pos.z + m[15];
    if (depth > 1)
        painter_add(cubes_globals(self->world)->painter,
                    (Shape){depth, props->detailed, cubes_mesh(self->world, props->mesh), self->common});
}

static void draw_figures(Canvas *canvas, const HasaWorld *world)
{
    Pen right = {2, rgb(0xc8d4ff), ALIGN_RIGHT};
    canvas_text(canvas, 20, 20, (Pen){5, rgb(0xffb347), ALIGN_LEFT}, "cubes");
    canvas_text(canvas, CANVAS_WIDTH - 20, 20, (Pen){3, rgb(0x7fdcff), ALIGN_RIGHT}, "%zu particles",
                particle_count(world));
    canvas_text(canvas, CANVAS_WIDTH - 20, 54, right, "%d of %zu crates at rest", crates_at_rest(world),
                hasa_count(world, CUBES_TYPE_CRATE));
    canvas_text(canvas, CANVAS_WIDTH - 20, 76, right, "scenery physics %s", scenery_with_physics(world) ? "on" : "off");
    CubesEmitterIter fountain = cubes_emitter_iter(world);
    if (cubes_emitter_next(&fountain))
        canvas_text(canvas, CANVAS_WIDTH - 20, 98, right, "fountain: %s",
                    hasa_type_name(world, fountain.emitter->emits));

    canvas_rect(canvas, 0, CANVAS_HEIGHT - 38, CANVAS_WIDTH, 38, faded(rgb(0x070914), 0.7F));
    canvas_text(canvas, CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT - 26, (Pen){2, rgb(0xc8d4ff), ALIGN_CENTER},
                "click: crate   g: physics   f: fountain   t: teleport   r: reset   <>: turn");
}

void app_draw(App *app, Canvas *canvas)
{
    CubesMat4 view_projection = camera_matrix(app->camera_angle);
    canvas_gradient(canvas, rgb(0x0d1230), rgb(0x3b2a5c));
    cubes_drawable_draw_all(app->world, &view_projection);
    painter_paint(&app->painter, canvas, &view_projection, box_size(app->world));
    draw_figures(canvas, app->world);
}
