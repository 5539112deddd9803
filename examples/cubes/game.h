/* A sandbox of cubes. */
#ifndef EXAMPLES_CUBES_GAME_H
#define EXAMPLES_CUBES_GAME_H

#include "common/numbers.h"
#include "common/platform.h"
#include "cubes.gen.h"
#include "painter.h"

struct App {
    HasaWorld *world;
    Painter painter;
    float camera_angle;
    int drops, teleports, resets;
};

extern const AppDef cubes_app;

/* physics.c */

/* Starts ODE, and makes the simulation in the world's globals. */
void physics_open(CubesGlobals *globals);
/* Takes a copy of the globals, because the world is freed first. */
void physics_close(CubesGlobals globals);
void physics_step(HasaWorld *world, float dt);
/* Half the side of the bounding box, or 0 without one. */
float box_size(const HasaWorld *world);

/* scenery.c */

/* Plugs physics into all scenery that lacks it, and takes it out of the rest. */
void scenery_toggle_physics(HasaWorld *world);
int scenery_with_physics(const HasaWorld *world);

/* fountain.c */

/* Has each fountain emit the next type in a round of four. */
void fountains_change(HasaWorld *world);

/* particle.c */

size_t particle_count(const HasaWorld *world);

/* crate.c */

/* Drops a crate over a point of the floor, or the nearest that is in the box. */
void crate_drop(HasaWorld *world, CubesVec3 floor);
/* Moves each crate to a random place in the air. */
void crates_teleport(HasaWorld *world);
/* The crates that lie still inside the box. */
int crates_at_rest(const HasaWorld *world);

/* draw.c */

void app_draw(App *app, Canvas *canvas);

#endif
