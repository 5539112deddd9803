/* The room, by the light of its torches. */
#include "app.h"

typedef struct Lighting {
    float tiles[ROWS][COLUMNS];
} Lighting;

static void light_room(Lighting *lighting, const HasaWorld *world, uint32_t frame)
{
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            float light = 0.55F;
            for (DelveLightIter it = delve_light_iter(world); delve_light_next(&it);) {
                float flicker = 1 + 0.04F * sinf((float)frame * 0.2F + (float)it.common->pos.x);
                float radius = it.light_props->radius * flicker;
                float away = hypotf((float)(column - it.common->pos.x), (float)(row - it.common->pos.y));
                light += 0.55F * fmaxf(1 - away / radius, 0);
            }
            lighting->tiles[row][column] = fminf(light, 1.15F);
        }
    }
}

/* A wall shows its bricks where there is floor below it. */
static void draw_wall(Canvas *canvas, float x, float y, Color stone, bool has_face, uint32_t seed)
{
    canvas_rect(canvas, x, y, SIDE, SIDE, shaded(stone, has_face ? 0.42F : 0.4F));
    for (int course = 0; has_face && course < 3; course++) {
        float top = y + 9 + (float)course * 13;
        float joint = course % 2 ? 14 : 30;
        canvas_rect(canvas, x + 1, top, joint - 2, 11, shaded(stone, random_between(&seed, 0.85F, 1.1F)));
        canvas_rect(canvas, x + joint + 1, top, SIDE - joint - 2, 11,
                    shaded(stone, random_between(&seed, 0.85F, 1.1F)));
    }
    if (has_face)
        canvas_rect(canvas, x, y, SIDE, 7, shaded(stone, 1.3F));
}

static void draw_floor(Canvas *canvas, float x, float y, float light, bool is_shadowed, uint32_t seed)
{
    Color flag = shaded(rgb(0x6b5a4c), light * random_between(&seed, 0.88F, 1.05F));
    canvas_rect(canvas, x, y, SIDE, SIDE, shaded(flag, 0.72F));
    canvas_rect(canvas, x + 1, y + 1, SIDE - 3, SIDE - 3, flag);
    for (int speck = 0; speck < 3; speck++) {
        float across = random_between(&seed, 4, SIDE - 12);
        canvas_rect(canvas, x + across, y + random_between(&seed, 4, SIDE - 8), 6, 3,
                    shaded(flag, speck ? 0.85F : 1.15F));
    }
    if (is_shadowed)
        canvas_rect(canvas, x, y, SIDE, 9, faded(rgb(0x000000), 0.3F));
}

static void draw_tiles(Canvas *canvas, const HasaWorld *world, const Lighting *lighting)
{
    Color stone = rgb(delve_room(world, delve_globals(world)->room)->stone);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            DelvePlace place = {column, row};
            float x = (float)(column * SIDE);
            float y = (float)(TOP + row * SIDE);
            float light = lighting->tiles[row][column];
            uint32_t seed = scramble((uint32_t)(row * COLUMNS + column));
            if (is_wall(world, place))
                draw_wall(canvas, x, y, shaded(stone, light), !is_wall(world, (DelvePlace){place.x, place.y + 1}),
                          seed);
            else
                draw_floor(canvas, x, y, light, is_wall(world, (DelvePlace){place.x, place.y - 1}), seed);
        }
    }
}

static Point drawn_at(const DelveCommon *common)
{
    Point at = on_canvas(common->pos);
    return (Point){at.x + common->slide.x * SIDE, at.y + common->slide.y * SIDE};
}

static void draw_creature(Canvas *canvas, const HasaWorld *world, const DelveLivingIter *it, uint32_t frame)
{
    Point at = drawn_at(it->common);
    bool is_frozen = hasa_has_condition(world, it->entity, DELVE_CONDITION_STUNNED);
    float bob = is_frozen ? 0 : (float)((frame / 20 + (uint32_t)it->common->pos.x) % 2) * 2;
    canvas_rect(canvas, at.x - 15, at.y + 17, 30, 6, faded(rgb(0x000000), 0.35F));
    sprite_draw(canvas, it->props->sprite, (Point){at.x, at.y - 2 - bob}, SIDE,
                rgb(is_frozen ? 0x8fe3ff : it->props->color), 1);
    if (it->living->wounds > 0) {
        float share = (float)hp_of(world, it->entity) / (float)most_hp_of(world, it->entity);
        canvas_rect(canvas, at.x - 19, at.y + 22, 38, 6, rgb(0x14101c));
        canvas_rect(canvas, at.x - 18, at.y + 23, 36 * share, 4,
                    rgb(are_enemies(world, it->entity, delve_globals(world)->hero) ? 0xff4d6d : 0x7be04a));
    }
    const DelveAfflictions *afflictions = delve_afflictions_get(world, it->entity);
    for (size_t i = 0; i < afflictions->current.count; i++)
        canvas_disc(canvas, (Point){at.x + 22, at.y - 20 + (float)i * 10}, 4,
                    rgb(delve_status(world, afflictions->current.items[i].status)->color));
}

void app_draw(App *app, Canvas *canvas)
{
    const HasaWorld *world = app->world;
    Lighting lighting;
    light_room(&lighting, world, app->frame);
    draw_tiles(canvas, world, &lighting);
    for (DelveIter it = delve_iter(world); delve_next(&it);) {
        const DelveFind *find = delve_find_get(world, it.entity);
        const DelveItem *item = find ? delve_item(world, find->stack.item) : NULL;
        if (item)
            sprite_draw(canvas, item->sprite, drawn_at(it.common), SIDE * 0.75F, rgb(item->color), 1);
        else if (it.props->name[0] && !delve_living_get(world, it.entity))
            sprite_draw(canvas, it.props->sprite, drawn_at(it.common), SIDE, rgb(it.props->color), 0.95F);
    }
    for (DelveLivingIter it = delve_living_iter(world); delve_living_next(&it);)
        draw_creature(canvas, world, &it, app->frame);
    feedback_draw(&app->feedback, canvas);
    panels_draw(app, canvas);
}
