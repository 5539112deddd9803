/* Plays the arcade without a window, once by script and once from the recording, and tells what happened. */
#include "common/project.h"
#include "game.h"

#include <inttypes.h>
#include <stdio.h>

enum { SEED = 1, SECONDS = 60, FRAMES = SECONDS * FRAMES_PER_SECOND };

static bool play_twice(HasaWorld *live, HasaWorld *replayed, const char *level)
{
    if (!game_start(live, level, SEED) || !game_start(replayed, level, SEED))
        return false;

    ArcadeButtons recording[FRAMES];
    script_record(live, recording, FRAMES);
    printf("A scripted player flew for %d seconds:\n", SECONDS);
    game_print_account(live);

    player_replay(replayed, (ArcadeButtonsList){recording, FRAMES});
    for (int frame = 0; frame < FRAMES; frame++) {
        game_step(replayed);
        hasa_events_clear(replayed);
    }

    bool same = game_checksum(live) == game_checksum(replayed);
    printf("Then its buttons were plugged in as a Replay, which played %s game:\n", same ? "the same" : "ANOTHER");
    printf("  script checksum %016" PRIx64 "\n", game_checksum(live));
    printf("  replay checksum %016" PRIx64 "\n", game_checksum(replayed));
    return same;
}

int main(int count, char **arguments)
{
    Project project;
    if (count < 1 || !project_find(&project, arguments[0], "arcade"))
        return 1;
    HasaWorld *live = arcade_world_new(NULL);
    HasaWorld *replayed = arcade_world_new(NULL);
    bool ok = live && replayed && play_twice(live, replayed, project.level);
    hasa_world_free(live);
    hasa_world_free(replayed);
    return ok ? 0 : 1;
}
