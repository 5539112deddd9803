/* The playable arcade: its title, demo mode and rewinding, around the rules in game.h. */
#ifndef EXAMPLES_ARCADE_APP_H
#define EXAMPLES_ARCADE_APP_H

#include "common/platform.h"
#include "game.h"

enum { DEMO_FRAMES = 45 * FRAMES_PER_SECOND, REWIND_FRAMES = 5 * FRAMES_PER_SECOND };

typedef enum Mode { MODE_TITLE, MODE_DEMO, MODE_PLAYING, MODE_REWINDING } Mode;

/* The latest frames, in a ring. */
typedef struct History {
    HasaSnapshot *frames[REWIND_FRAMES];
    int next, count;
} History;

struct App {
    HasaWorld *world;
    const char *level;
    uint32_t seed;
    Mode mode;
    uint32_t idle_frames;
    int games, best_score, rewound_frames;
    History history;
    ArcadeButtons recording[DEMO_FRAMES];
};

extern const AppDef arcade_app;

/* history.c */

void history_remember(History *history, HasaWorld *world);
/* Puts the world back to the latest frame, and forgets that one. False if there is none. */
bool history_rewind(History *history, HasaWorld *world);
void history_free(History *history);

/* draw.c */

void app_draw(App *app, Canvas *canvas);

/* sprites.c */

/* Stretches a picture over `size`. A name without a picture is a pink box. */
void sprite_draw(Canvas *canvas, const char *texture, uint16_t frame, Point center, Point size, float light);
void explosion_draw(Canvas *canvas, uint16_t frame, Point center, float radius);

#endif
