#include "fixture.h"
#include "hasa_wire.h"

#include <stdio.h>

int play_setup(void **state)
{
    Play *play = calloc(1, sizeof *play);
    assert_non_null(play);
    play->def = *state;
    *state = play;
    snprintf(play->level.text, sizeof play->level.text, "examples/%s/level.yaml", play->def->name);
    play->app = play->def->open(play->level.text, 1);
    assert_non_null(play->app);
    play->world = play->def->world(play->app);
    return 0;
}

int play_teardown(void **state)
{
    Play *play = *state;
    play->def->close(play->app);
    free(play);
    return 0;
}

void play_frames(Play *play, int count)
{
    for (int frame = 0; frame < count; frame++) {
        play->def->step(play->app, &play->input);
        input_end_frame(&play->input);
    }
}

void play_scripted(Play *play, int count)
{
    for (int frame = 0; frame < count; frame++) {
        play->def->script(play->app, &play->input);
        play_frames(play, 1);
    }
}

static void step_once(HasaWorld *world, void *user)
{
    (void)world;
    const Play *play = user;
    play->def->step(play->app, &play->input);
}

void play_synced(Play *play, int count)
{
    for (int frame = 0; frame < count; frame++) {
        play->def->script(play->app, &play->input);
        assert_int_equal(hasa_sync_test(play->world, step_once, play), HASA_OK);
        input_end_frame(&play->input);
    }
}

void play_key(Play *play, int key)
{
    play->input.keys[key].pressed = true;
    play_frames(play, 1);
}
