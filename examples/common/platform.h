/* Runs a game in a window or headless, at 60 frames a second of its own time. */
#ifndef EXAMPLES_COMMON_PLATFORM_H
#define EXAMPLES_COMMON_PLATFORM_H

#include "canvas.h"
#include "hasa.h"
#include "input.h"
#include "options.h"

/* Each program defines its own. */
typedef struct App App;

/* How far a game over the network has come. Its steps may wait for the other player. */
typedef struct Progress {
    uint32_t frame;
    bool is_over, has_failed;
} Progress;

typedef struct AppDef {
    const char *name;
    const char *controls;     /* for --help */
    uint32_t headless_frames; /* without --frames */

    /* NULL after a message. `level` is the path of a scene, and outlives the app. */
    App *(*open)(const char *level, uint32_t seed);
    void (*close)(App *app);
    HasaWorld *(*world)(App *app);
    /* Presses what a player would, for --headless. */
    void (*script)(App *app, Input *input);
    void (*step)(App *app, const Input *input);
    void (*draw)(App *app, Canvas *canvas);
    /* Prints what has happened, and gives the checksum. */
    uint64_t (*report)(App *app);

    /* The rest may be NULL. */

    /* Whether letters are text just now, so that P does not pause. */
    bool (*is_typing)(const App *app);
    /* Starts a game over the network. False after a message. */
    bool (*connect)(App *app, const Options *options);
    Progress (*progress)(const App *app);
} AppDef;

/* Gives main's result: 0, 1 after a failure, or 2 after a wrong call. */
int platform_run(const AppDef *def, int count, char **arguments);

#endif
