/* What each mesh looks like. */
#include "common/numbers.h"
#include "renderer.h"

/* Draws in one model's own metres. */
typedef struct Brush {
    Canvas *canvas;
    cpVect origin, x_axis; /* on the canvas */
    cpVect half;           /* of the model's size */
    Color color;
    double glow, time;
    uint32_t seed; /* the same in every frame for a model that stays put */
} Brush;

static const uint32_t goods[] = {0xf0443a, 0xffc933, 0x46b85c, 0x3d8bf2, 0xf7f3e8, 0xff8a3d, 0xa663e0, 0x36c5c9};
static const Color shadow = {30, 30, 60, 60};

static Point at(const Brush *brush, double x, double y)
{
    cpVect point = cpvadd(brush->origin, cpvrotate(brush->x_axis, cpv(x, y)));
    return (Point){(float)point.x, (float)point.y};
}

static void box(const Brush *brush, double left, double top, double right, double bottom, Color color)
{
    Point corners[] = {at(brush, left, top), at(brush, right, top), at(brush, right, bottom), at(brush, left, bottom)};
    canvas_polygon(brush->canvas, corners, 4, color);
}

static void disc(const Brush *brush, double x, double y, double radius, Color color)
{
    canvas_disc(brush->canvas, at(brush, x, y), (float)(radius * cpvlength(brush->x_axis)), color);
}

/* A triangle that stands across x = `base` and points to x = `tip`. */
static void spike(const Brush *brush, double base, double tip, double y, double half_width, Color color)
{
    Point corners[] = {at(brush, base, y - half_width), at(brush, tip, y), at(brush, base, y + half_width)};
    canvas_polygon(brush->canvas, corners, 3, color);
}

/* The same brush, moved away from the light. */
static Brush in_shadow(const Brush *brush, double height)
{
    Brush moved = *brush;
    moved.origin = cpvadd(brush->origin, cpvmult(cpv(0.7, 1), height * cpvlength(brush->x_axis)));
    return moved;
}

static void draw_tile(Brush *brush)
{
    double side = brush->half.x;
    box(brush, -side, -side, side, side, rgb(0xcfc9ba));
    for (int i = 0; i < 4; i++) {
        double x = i % 2 ? 0 : -side;
        double y = i / 2 ? 0 : -side;
        box(brush, x + 0.04, y + 0.04, x + side, y + side, rgb(i % 3 ? 0xf1ecdf : 0xdfe6dc));
    }
}

static void draw_chequers(Brush *brush)
{
    for (int row = 0; row < (int)(brush->half.y * 4); row++) {
        for (int column = 0; column < (int)(brush->half.x * 4); column++) {
            double x = column * 0.5 - brush->half.x;
            double y = row * 0.5 - brush->half.y;
            box(brush, x, y, x + 0.5, y + 0.5, rgb((row + column) % 2 ? 0x2b2d42 : 0xffffff));
        }
    }
}

static void draw_puddle(Brush *brush)
{
    double r = brush->half.x;
    for (int coat = 0; coat < 2; coat++) {
        Color water = rgb(coat ? 0x8fd3f7 : 0x5fb0e6);
        double rim = coat ? 0 : 0.07;
        disc(brush, 0, 0, r * 0.9 + rim, water);
        disc(brush, r * 0.7, r * 0.35, r * 0.55 + rim, water);
        disc(brush, -r * 0.7, -r * 0.3, r * 0.5 + rim, water);
        disc(brush, -r * 0.9, r * 0.9, r * 0.15 + rim, water);
    }
    box(brush, -r * 0.5, -r * 0.45, r * 0.1, -r * 0.35, rgb(0xe6f7ff));
    box(brush, -r * 0.1, -r * 0.2, r * 0.3, -r * 0.1, rgb(0xe6f7ff));
}

/* Its length is along x. */
static void draw_shelf(Brush *brush)
{
    cpVect half = brush->half;
    Brush under = in_shadow(brush, 0.35);
    box(&under, -half.x, -half.y, half.x, half.y, shadow);
    box(brush, -half.x, -half.y, half.x, half.y, rgb(0x8792ab));
    for (int row = 0; row < (int)(half.y * 2); row++) {
        double y = row - half.y;
        box(brush, -half.x + 0.12, y + 0.1, half.x - 0.12, y + 0.9, rgb(0x39405a));
        for (int bay = 0; bay < (int)half.x; bay++) {
            uint32_t kind = scramble(brush->seed++);
            Color color = rgb(goods[kind % 8]);
            for (int item = 0; item < 3; item++) {
                double x = bay * 2 - half.x + 0.44 + item * 0.56;
                if (kind & 8) {
                    disc(brush, x, y + 0.5, 0.25, color);
                    disc(brush, x, y + 0.5, 0.13, shaded(color, 0.75F));
                } else {
                    box(brush, x - 0.23, y + 0.2, x + 0.23, y + 0.8, color);
                    box(brush, x - 0.23, y + 0.42, x + 0.23, y + 0.58, shaded(color, 0.75F));
                }
            }
        }
    }
}

static void draw_fruit_stand(Brush *brush)
{
    double r = brush->half.x;
    Brush under = in_shadow(brush, 0.25);
    disc(&under, 0, 0, r, shadow);
    disc(brush, 0, 0, r, rgb(0xb07a45));
    disc(brush, 0, 0, r * 0.88, rgb(0x5e3d22));
    for (int fruit = 18; fruit >= 0; fruit--) {
        cpVect spot = cpvmult(cpvforangle(fruit * 2.4), r * 0.16 * sqrt(fruit));
        disc(brush, spot.x, spot.y, r * 0.2, shaded(brush->color, 0.75F));
        disc(brush, spot.x - r * 0.02, spot.y - r * 0.03, r * 0.16, brush->color);
    }
}

static void draw_grocery(Brush *brush)
{
    double r = brush->half.x;
    box(brush, -r * 1.2, -r, r * 1.2, r, shaded(brush->color, 0.7F));
    box(brush, -r * 0.7, -r, r * 0.7, r, brush->color);
}

static void draw_crate(Brush *brush)
{
    double r = brush->half.x;
    disc(brush, 0, 0, r * (1.75 + 0.15 * sin(brush->time * 6)), faded(rgb(0xffc933), 0.3F));
    box(brush, -r, -r, r, r, rgb(0xc9780a));
    box(brush, -r * 0.82, -r * 0.82, r * 0.82, r * 0.82, rgb(0xffc933));
    spike(brush, -r * 0.55, r * 0.1, 0, r * 0.55, rgb(0xffffff));
    spike(brush, 0, r * 0.65, 0, r * 0.55, rgb(0xffffff));
}

static void draw_flame(Brush *brush)
{
    double length = brush->glow * (1.7 + 0.3 * sin(brush->time * 50 + brush->origin.x));
    spike(brush, 0, -length, 0, 0.26, faded(rgb(0xff5a2e), 0.85F));
    spike(brush, 0, -length * 0.65, 0, 0.17, rgb(0xffc933));
    spike(brush, 0, -length * 0.3, 0, 0.1, rgb(0xffffff));
}

static void draw_basket(Brush *brush, bool loaded)
{
    Brush under = in_shadow(brush, 0.18);
    box(&under, -0.9, -0.7, 0.9, 0.7, shadow);
    Color wire = rgb(0x59627d);
    for (int side = -1; side <= 1; side += 2) {
        double y = side * 0.62;
        box(brush, 0.5, y * 0.8 - 0.09, 0.85, y * 0.8 + 0.09, rgb(0x23263a));
        box(brush, -1, y - 0.14, -0.8, y + 0.14, rgb(0x23263a));
        box(brush, -0.85, y - 0.19, 0.05, y + 0.19, brush->color);
        box(brush, -0.3, y - 0.19, -0.15, y + 0.19, rgb(0xffffff));
        spike(brush, 0.05, 0.45, y, 0.19, shaded(brush->color, 0.7F));
    }
    box(brush, -0.7, -0.46, 0.92, 0.46, wire);
    box(brush, -0.62, -0.38, 0.84, 0.38, rgb(0xe4e9f5));
    for (int bar = 0; bar < 6; bar++)
        box(brush, bar * 0.22 - 0.46, -0.4, bar * 0.22 - 0.42, 0.4, rgb(0x9aa4bf));
    box(brush, -0.62, -0.02, 0.84, 0.02, rgb(0x9aa4bf));
    box(brush, -0.92, -0.44, -0.76, 0.44, shaded(brush->color, 0.7F));
    if (!loaded)
        return;
    box(brush, -0.55, -0.32, -0.05, 0.1, brush->color);
    box(brush, -0.4, 0.14, 0.4, 0.32, rgb(0xd9a05b));
    disc(brush, 0.25, -0.13, 0.2, rgb(0x46b85c));
    disc(brush, 0.6, 0.12, 0.15, rgb(0xff8a3d));
}

static void draw_cart(Brush *brush)
{
    draw_basket(brush, true);
}

static void draw_wreck(Brush *brush)
{
    brush->color = shaded(brush->color, 0.6F);
    draw_basket(brush, false);
    for (int puff = 0; puff < 5; puff++) {
        double age = fmod(brush->time + puff * 0.2, 1);
        cpVect spot = cpvmult(cpvforangle(puff * 2.4), age);
        disc(brush, spot.x - 0.4, spot.y, 0.25 + age * 0.45, faded(rgb(0x4a4d5e), (float)(1 - age) * 0.6F));
    }
}

static void draw_stars(Brush *brush)
{
    for (int star = 0; star < 5; star++) {
        cpVect spot = cpvmult(cpvforangle(brush->time * 6 + star * (FULL_TURN / 5.0)), 1.15);
        spike(brush, spot.x - 0.14, spot.x + 0.28, spot.y, 0.24, rgb(0xffb300));
        spike(brush, spot.x + 0.14, spot.x - 0.28, spot.y, 0.24, rgb(0xffb300));
    }
}

static void draw_button(Brush *brush)
{
    double r = brush->half.x;
    disc(brush, 0, 0, r, faded(rgb(0xffffff), 0.85F));
    disc(brush, 0, 0, r * 0.92, rgb(brush->glow > 0 ? 0xff8a3d : 0x2b2d42));
    spike(brush, -r * 0.28, r * 0.5, 0, r * 0.42, rgb(0xffffff));
}

void mesh_draw(Canvas *canvas, Camera camera, Drawing drawing)
{
    static void (*const meshes[])(Brush *) = {
        [CARTS_MESH_TILE] = draw_tile,
        [CARTS_MESH_CHEQUERS] = draw_chequers,
        [CARTS_MESH_PUDDLE] = draw_puddle,
        [CARTS_MESH_SHELF] = draw_shelf,
        [CARTS_MESH_FRUIT_STAND] = draw_fruit_stand,
        [CARTS_MESH_GROCERY] = draw_grocery,
        [CARTS_MESH_CRATE] = draw_crate,
        [CARTS_MESH_FLAME] = draw_flame,
        [CARTS_MESH_CART] = draw_cart,
        [CARTS_MESH_WRECK] = draw_wreck,
        [CARTS_MESH_STARS] = draw_stars,
        [CARTS_MESH_BUTTON] = draw_button,
    };
    const CartsCommon *place = drawing.place;
    cpVect facing = cpvforangle(place->angle);
    cpVect from_camera = cpvsub(cpvadd(place->pos, cpvrotate(facing, drawing.look->offset)), camera.center);
    Brush brush = {
        .canvas = canvas,
        .origin = cpvadd(cpvmult(from_camera, camera.zoom), cpv(CANVAS_WIDTH / 2.0, CANVAS_HEIGHT / 2.0)),
        .x_axis = cpvmult(facing, camera.zoom),
        .half = cpvmult(place->size, 0.5),
        .color = rgb(place->color),
        .glow = drawing.model->glow,
        .time = camera.time,
        .seed = (uint32_t)checksum_add(checksum_add(0, place->pos.x), place->pos.y),
    };
    meshes[drawing.look->mesh](&brush);
}
