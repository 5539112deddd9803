/* A race of rocket shopping carts. */
#ifndef EXAMPLES_CARTS_GAME_H
#define EXAMPLES_CARTS_GAME_H

#include "carts.gen.h"
#include "common/numbers.h"
#include "common/platform.h"
#include "renderer.h"

struct App {
    HasaWorld *world;
    Renderer renderer;
    const char *level;
    HasaEntity player;
    cpVect camera;
};

extern const AppDef carts_app;

/* body.c */

/* A space whose collisions call the `bump` method. Free it after the world. */
cpSpace *physics_new(HasaWorld *world);
/* Call it before anything in a frame asks the space. */
void physics_begin_frame(HasaWorld *world);
void physics_step(HasaWorld *world, double dt);

/* cart.c */

/* 1 for the leader. */
int cart_position(const HasaWorld *world, HasaEntity cart);

/* rival.c */

/* How hard a cart should turn, from -1 for left to 1 for right, to reach `goal` past whatever is in the way. */
double steering(const HasaWorld *world, const CartsCommon *cart, const CartsBody *body, cpVect goal);

/* button.c */

/* Sets the cart's throttles from the keys, and from the buttons that the mouse and fingers are on. */
void controls_apply(HasaWorld *world, HasaEntity cart, const Input *input);

/* draw.c */

void app_draw(App *app, Canvas *canvas);

#endif
