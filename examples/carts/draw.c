/* The view of the race, and the figures over it. */
#include "game.h"

enum { MIDDLE = CANVAS_WIDTH / 2 };

static const Color panel = {27, 29, 48, 225};
static const Color white = {255, 255, 255, 255};

static void draw_standings(Canvas *canvas, const HasaWorld *world)
{
    size_t carts = hasa_count(world, CARTS_TYPE_CART) + hasa_count(world, CARTS_TYPE_RIVAL);
    canvas_rect(canvas, 12, 60, 190, (float)carts * 26 + 14, panel);
    for (CartsRacerIter it = carts_racer_iter(world); carts_racer_next(&it);) {
        int position = cart_position(world, it.entity);
        float y = 47 + (float)position * 26;
        canvas_rect(canvas, 24, y, 14, 14, rgb(it.common->color));
        canvas_text(canvas, 48, y, (Pen){2, white, ALIGN_LEFT}, "%d %s", position, it.racer->name);
        if (it.racer->place)
            canvas_text(canvas, 194, y, (Pen){2, rgb(0xffc933), ALIGN_RIGHT}, "%.0f", it.racer->time);
    }
}

static Point on_map(cpVect pos)
{
    return (Point){CANVAS_WIDTH - 202 + (float)pos.x * 3, 70 + (float)pos.y * 3};
}

static void draw_map(Canvas *canvas, const HasaWorld *world)
{
    canvas_rect(canvas, CANVAS_WIDTH - 212, 60, 200, 128, panel);
    for (CartsShelfIter it = carts_shelf_iter(world); carts_shelf_next(&it);) {
        cpVect half = cpvmult(cpvforangle(it.common->angle), it.common->size.x / 2);
        canvas_line(canvas, on_map(cpvsub(it.common->pos, half)), on_map(cpvadd(it.common->pos, half)),
                    (float)it.common->size.y * 3, rgb(0x66708f));
    }
    for (CartsRacerIter it = carts_racer_iter(world); carts_racer_next(&it);)
        canvas_disc(canvas, on_map(it.common->pos), 4.5F, rgb(it.common->color));
}

static void draw_banner(Canvas *canvas, const char *title, int number, const char *hint)
{
    canvas_rect(canvas, MIDDLE - 240, 470, 480, 132, panel);
    canvas_text(canvas, MIDDLE, 490, (Pen){9, rgb(0xffc933), ALIGN_CENTER}, "%s%d", title, number);
    canvas_text(canvas, MIDDLE, 576, (Pen){2, white, ALIGN_CENTER}, "%s", hint);
}

static void draw_player(Canvas *canvas, const HasaWorld *world, HasaEntity player)
{
    const CartsRacer *racer = carts_racer_get(world, player);
    CartsLapCounterIter line = carts_lap_counter_iter(world);
    canvas_rect(canvas, 0, 0, CANVAS_WIDTH, 48, panel);
    if (carts_lap_counter_next(&line))
        canvas_text(canvas, 16, 13, (Pen){3, white, ALIGN_LEFT}, "lap %d/%d", racer->laps + !racer->place,
                    line.lap_counter_props->laps);
    canvas_text(canvas, CANVAS_WIDTH - 16, 13, (Pen){3, white, ALIGN_RIGHT}, "time %.1f", racer->time);

    const char *news = "rocket carts";
    if (hasa_state(world, player) == CARTS_STATE_CRASHED)
        news = "crash!";
    else if (hasa_has_condition(world, player, CARTS_CONDITION_STUNNED))
        news = "wet floor!";
    else if (hasa_has_condition(world, player, CARTS_CONDITION_BOOSTED))
        news = "boost!";
    canvas_text(canvas, MIDDLE, 13, (Pen){3, rgb(0xffc933), ALIGN_CENTER}, "%s", news);

    if (hasa_is_active(world, player, CARTS_PART_COUNTDOWN))
        draw_banner(canvas, "", (int)ceil(carts_timer_at(world, player, CARTS_PART_COUNTDOWN)->left),
                    "you are red - the arrows fire rockets");
    else if (racer->place)
        draw_banner(canvas, "place ", racer->place, "enter starts a new race");
}

void app_draw(App *app, Canvas *canvas)
{
    canvas_rect(canvas, 0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, rgb(0x2b2d42));
    renderer_draw(&app->renderer, canvas, (Camera){app->camera, 34, carts_globals(app->world)->time});
    draw_standings(canvas, app->world);
    draw_map(canvas, app->world);
    if (hasa_alive(app->world, app->player))
        draw_player(canvas, app->world, app->player);
}
