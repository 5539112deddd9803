#include "app.h"

void history_remember(History *history, HasaWorld *world)
{
    HasaSnapshot **frame = &history->frames[history->next];
    bool taken = *frame ? hasa_snapshot_retake(world, *frame) == HASA_OK : (*frame = hasa_snapshot_take(world)) != NULL;
    if (!taken)
        return;
    history->next = (history->next + 1) % REWIND_FRAMES;
    if (history->count < REWIND_FRAMES)
        history->count++;
}

bool history_rewind(History *history, HasaWorld *world)
{
    if (history->count == 0)
        return false;
    history->count--;
    history->next = (history->next + REWIND_FRAMES - 1) % REWIND_FRAMES;
    return hasa_snapshot_restore(world, history->frames[history->next]) == HASA_OK;
}

void history_free(History *history)
{
    for (int i = 0; i < REWIND_FRAMES; i++)
        hasa_snapshot_free(history->frames[i]);
}
