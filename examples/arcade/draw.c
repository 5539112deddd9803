#include "app.h"

enum { LAYERS = 4, STARS = 150, MIDDLE = CANVAS_WIDTH / 2 };

static void draw_space(Canvas *canvas, uint32_t frame)
{
    canvas_gradient(canvas, rgb(0x090a22), rgb(0x2b1450));
    uint32_t seed = 3;
    for (int star = 0; star < STARS; star++) {
        float nearness = random_between(&seed, 0.2F, 1);
        float x = random_between(&seed, 0, CANVAS_WIDTH);
        float y = fmodf(random_between(&seed, 0, CANVAS_HEIGHT) + (float)frame * nearness, CANVAS_HEIGHT);
        float side = nearness > 0.75F ? 3 : 2;
        canvas_rect(canvas, x, y, side, side, faded(rgb(star % 3 ? 0xcfe0ff : 0xffd9b0), nearness * nearness));
    }
    Point planet = {790, fmodf(420 + (float)frame * 0.1F, CANVAS_HEIGHT + 300) - 150};
    canvas_disc(canvas, planet, 118, faded(rgb(0x5a7dff), 0.1F));
    canvas_disc(canvas, planet, 108, rgb(0x1c1c4a));
    canvas_disc(canvas, (Point){planet.x - 10, planet.y - 10}, 93, rgb(0x272c66));
    canvas_disc(canvas, (Point){planet.x - 40, planet.y - 36}, 20, rgb(0x212558));
    canvas_disc(canvas, (Point){planet.x + 22, planet.y + 14}, 13, rgb(0x212558));
    canvas_disc(canvas, (Point){planet.x - 28, planet.y + 40}, 8, rgb(0x212558));
}

static void draw_entity(Canvas *canvas, HasaWorld *world, const ArcadeIter *it)
{
    Point center = {it->common->pos.x * ZOOM, (it->common->pos.y - arcade_globals(world)->camera) * ZOOM};
    Point size = {(float)it->props->width * ZOOM, (float)it->props->height * ZOOM};
    if (hasa_is_active(world, it->entity, ARCADE_PART_EXPLOSION)) {
        explosion_draw(canvas, animation_frame(world, it->entity, ARCADE_PART_EXPLOSION), center,
                       (size.x + size.y) / 3);
        return;
    }
    const ArcadeLiving *living = arcade_living_get(world, it->entity);
    bool flashing = living && living->safe_for > 0 && fmodf(living->safe_for, 0.2F) < 0.1F;
    sprite_draw(canvas, it->props->texture, animation_frame(world, it->entity, ARCADE_PART_IDLE), center, size,
                flashing ? 2.5F : 1);
    if (is_player(world, it->entity) && !hasa_is_null(player_at(world, SEAT_GUEST)))
        canvas_text(canvas, center.x, center.y + size.y / 2 + 4, (Pen){2, rgb(0x7df3ff), ALIGN_CENTER}, "%s",
                    hasa_same(it->entity, player_at(world, SEAT_HOST)) ? "host" : "guest");
}

static void draw_entities(Canvas *canvas, HasaWorld *world)
{
    for (int layer = 0; layer < LAYERS; layer++) {
        for (ArcadeIter it = arcade_iter(world); arcade_next(&it);) {
            if (it.props->layer == layer && it.props->texture[0] && !hasa_is_asleep(world, it.entity))
                draw_entity(canvas, world, &it);
        }
    }
}

static void draw_bar(Canvas *canvas, float y, float full, Color color)
{
    canvas_rect(canvas, MIDDLE - 152, y - 2, 304, 12, faded(rgb(0x000000), 0.6F));
    canvas_rect(canvas, MIDDLE - 150, y, 300 * clamp(full, 0, 1), 8, color);
}

static void draw_scores(Canvas *canvas, const App *app)
{
    HasaWorld *world = app->world;
    const ArcadeGlobals *globals = arcade_globals(world);
    canvas_rect(canvas, 0, 0, CANVAS_WIDTH, 44, faded(rgb(0x04040f), 0.75F));
    canvas_text(canvas, 16, 12, (Pen){3, rgb(0xffffff), ALIGN_LEFT}, "score %06d", globals->score);
    canvas_text(canvas, MIDDLE, 12, (Pen){3, rgb(0x7df3ff), ALIGN_CENTER}, "stage %d  wave %d", globals->stage,
                globals->wave);
    canvas_text(canvas, CANVAS_WIDTH - 16, 12, (Pen){3, rgb(0xffd84d), ALIGN_RIGHT}, "best %06d", app->best_score);
    for (int life = 0; life < player_lives(world, app->seat) && life < 10; life++)
        sprite_draw(canvas, "player", 0, (Point){30 + (float)life * 38, CANVAS_HEIGHT - 22}, (Point){32, 28}, 1);
    canvas_text(canvas, CANVAS_WIDTH - 16, CANVAS_HEIGHT - 26, (Pen){2, rgb(0x9a93c9), ALIGN_RIGHT},
                app->netplay ? "<> move  space fire" : "<> move  space fire  r rewind");

    for (ArcadeMothershipIter it = arcade_mothership_iter(world); arcade_mothership_next(&it);) {
        if (!hasa_is_asleep(world, it.entity))
            draw_bar(canvas, 56, (float)it.living->hp / (float)arcade_mothership_defaults(world).living.hp,
                     rgb(0xff5470));
    }
    for (ArcadeCurseIter it = arcade_curse_iter(world); arcade_curse_next(&it);)
        draw_bar(canvas, 72, it.curse->seconds / arcade_monster_defaults(world).curse.seconds, rgb(0x7be04a));
}

static void draw_banner(Canvas *canvas, const char *title, const char *hint)
{
    canvas_text(canvas, MIDDLE, 250, (Pen){12, rgb(0xffd84d), ALIGN_CENTER}, "%s", title);
    canvas_text(canvas, MIDDLE, 370, (Pen){3, rgb(0xffffff), ALIGN_CENTER}, "%s", hint);
}

void app_draw(App *app, Canvas *canvas)
{
    draw_space(canvas, arcade_globals(app->world)->frame);
    draw_entities(canvas, app->world);
    flashes_draw(&app->flashes, canvas, arcade_globals(app->world)->camera);
    draw_scores(canvas, app);
    if (app->mode == MODE_TITLE) {
        draw_banner(canvas, "arcade", "press any key");
    } else if (app->mode == MODE_DEMO) {
        draw_banner(canvas, "demo", "press any key");
    } else if (app->mode == MODE_REWINDING) {
        canvas_rect(canvas, 0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, faded(rgb(0x3f8cff), 0.15F));
        canvas_text(canvas, MIDDLE, 104, (Pen){4, rgb(0x7df3ff), ALIGN_CENTER}, "<< rewind");
        draw_bar(canvas, 88, (float)app->history.count / HISTORY_LENGTH, rgb(0x7df3ff));
    } else if (players_are_gone(app->world)) {
        draw_banner(canvas, "game over", app->netplay ? "escape quits" : "enter plays again  r rewinds");
    }
}
