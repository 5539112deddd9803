/* The playable arcade: its title, demo mode and rewinding, around the rules in game.h. */
#ifndef EXAMPLES_ARCADE_APP_H
#define EXAMPLES_ARCADE_APP_H

#include "common/platform.h"
#include "common/snapshots.h"
#include "game.h"
#include "netplay.h"

enum { DEMO_FRAMES = 45 * FRAMES_PER_SECOND };
enum { ZOOM = CANVAS_WIDTH / FIELD_WIDTH, MOST_FLASHES = 64 };

typedef enum Mode { MODE_TITLE, MODE_DEMO, MODE_PLAYING, MODE_REWINDING } Mode;

/* What an event leaves on the screen for a moment. */
typedef struct Flash {
    ArcadeVec2 at;
    int points; /* 0 at a gun's muzzle */
    int frames_left;
} Flash;

typedef struct Flashes {
    Flash ring[MOST_FLASHES];
    int shown, taken_back;
} Flashes;

struct App {
    HasaWorld *world;
    const char *level;
    uint32_t seed;
    Mode mode;
    uint32_t idle_frames;
    int games, best_score, rewound_frames;
    History history;
    Flashes flashes;
    Netplay *netplay; /* NULL when playing alone */
    Seat seat;
    ArcadeButtons recording[DEMO_FRAMES];
};

extern const AppDef arcade_app;

/* flashes.c */

/* Shows the world's new events, takes back those that a rollback has undone, and clears them. */
void flashes_update(Flashes *flashes, HasaWorld *world);
void flashes_draw(const Flashes *flashes, Canvas *canvas, float camera);

/* draw.c */

void app_draw(App *app, Canvas *canvas);

/* sprites.c */

/* Stretches a picture over `size`. A name without a picture is a pink box. */
void sprite_draw(Canvas *canvas, const char *texture, uint16_t frame, Point center, Point size, float light);
void explosion_draw(Canvas *canvas, uint16_t frame, Point center, float radius);

#endif
