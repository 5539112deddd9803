/* Plays one of the games inside a test, without drawing. */
#ifndef HASA_TESTS_EXAMPLES_FIXTURE_H
#define HASA_TESTS_EXAMPLES_FIXTURE_H

#include "common/platform.h"
#include "support/files.h"
#include "support/test.h"

typedef struct Play {
    const AppDef *def;
    App *app;
    HasaWorld *world;
    Input input;
    TestPath level;
} Play;

/* A cmocka fixture. The initial state is the game's AppDef, and *state becomes a Play. */
int play_setup(void **state);
int play_teardown(void **state);
#define play_test(test, def) cmocka_unit_test_prestate_setup_teardown(test, play_setup, play_teardown, (void *)&(def))

/* With the input as it stands. */
void play_frames(Play *play, int count);
void play_scripted(Play *play, int count);
/* The same, with each frame under hasa_sync_test. */
void play_synced(Play *play, int count);
/* Plays one frame in which the key is pressed. */
void play_key(Play *play, int key);

#endif
