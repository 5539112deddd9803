/* The playable dungeon: its keys, saves and looks, around the rules in game.h. */
#ifndef EXAMPLES_DELVE_APP_H
#define EXAMPLES_DELVE_APP_H

#include "common/platform.h"
#include "common/snapshots.h"
#include "game.h"

enum { SIDE = 48, TOP = 40, BOTTOM = TOP + ROWS * SIDE };
enum { LOG_LINES = 4, LONGEST_LINE = 44, MOST_SPARKS = 512, LONGEST_NAME = 10 };

/* A particle, or a floating number. It is in the canvas's pixels. */
typedef struct Spark {
    Point at, velocity;
    Color color;
    int number; /* 0 for a particle */
    int frames_left;
} Spark;

typedef struct LogLine {
    char text[LONGEST_LINE];
    Color color;
} LogLine;

/* What events leave on the screen. None of it is in the world. */
typedef struct Feedback {
    LogLine log[LOG_LINES];    /* a ring */
    Spark sparks[MOST_SPARKS]; /* a ring */
    int line_count, spark_count, number_count;
    uint32_t seed;
} Feedback;

struct App {
    HasaWorld *world;
    Dungeon dungeon;
    const char *level;
    const char *save_path;
    uint32_t seed, frame, last_turn_frame;
    bool is_naming;
    History history;
    Feedback feedback;
};

extern const AppDef delve_app;

/* feedback.c */

/* Moves what is on the screen, turns the world's events into more of it, and clears them. */
void feedback_update(Feedback *feedback, HasaWorld *world);
void feedback_log(Feedback *feedback, uint32_t color, const char *first, const char *second, const char *third);
void feedback_draw(const Feedback *feedback, Canvas *canvas);
/* The middle of a tile, on the canvas. */
Point on_canvas(DelvePlace place);

/* draw.c */

void app_draw(App *app, Canvas *canvas);

/* panels.c */

void panels_draw(const App *app, Canvas *canvas);

/* sprites.c */

void sprite_draw(Canvas *canvas, DelveSprite sprite, Point center, float side, Color color, float light);

#endif
