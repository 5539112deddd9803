#include "snapshots.h"

bool snapshot_keep(HasaWorld *world, HasaSnapshot **snapshot)
{
    if (*snapshot)
        return hasa_snapshot_retake(world, *snapshot) == HASA_OK;
    *snapshot = hasa_snapshot_take(world);
    return *snapshot != NULL;
}

void history_remember(History *history, HasaWorld *world)
{
    if (!snapshot_keep(world, &history->moments[history->next]))
        return;
    history->next = (history->next + 1) % HISTORY_LENGTH;
    if (history->count < HISTORY_LENGTH)
        history->count++;
}

bool history_rewind(History *history, HasaWorld *world)
{
    if (history->count == 0)
        return false;
    history->count--;
    history->next = (history->next + HISTORY_LENGTH - 1) % HISTORY_LENGTH;
    return hasa_snapshot_restore(world, history->moments[history->next]) == HASA_OK;
}

void history_free(History *history)
{
    for (int i = 0; i < HISTORY_LENGTH; i++)
        hasa_snapshot_free(history->moments[i]);
}
