#include "prediction.h"
#include "common/snapshots.h"

void prediction_start(Prediction *prediction, HasaWorld *world, Seat own)
{
    uint32_t now = arcade_globals(world)->frame;
    *prediction = (Prediction){.world = world,
                               .own = own,
                               .other = own == SEAT_HOST ? SEAT_GUEST : SEAT_HOST,
                               .first = now,
                               .next = now,
                               .heard = now,
                               .wrong = UINT32_MAX};
}

void prediction_free(Prediction *prediction)
{
    for (int i = 0; i < KEPT_FRAMES; i++)
        hasa_snapshot_free(prediction->frames[i].before);
}

KeptFrame *prediction_frame(Prediction *prediction, uint32_t number)
{
    return &prediction->frames[number % KEPT_FRAMES];
}

uint32_t prediction_confirmed(const Prediction *prediction)
{
    return prediction->heard < prediction->next ? prediction->heard : prediction->next;
}

void prediction_hear(Prediction *prediction, uint32_t number, ArcadeButtons buttons)
{
    if (number != prediction->heard || number > prediction->next + MOST_GUESSES)
        return;
    ArcadeButtons *guess = &prediction_frame(prediction, number)->buttons[prediction->other];
    if (number < prediction->next && number < prediction->wrong && *guess != buttons)
        prediction->wrong = number;
    *guess = buttons;
    prediction->last_heard = buttons;
    prediction->heard++;
}

static bool play_frame(Prediction *prediction, uint32_t number)
{
    HasaWorld *world = prediction->world;
    KeptFrame *frame = prediction_frame(prediction, number);
    if (!snapshot_keep(world, &frame->before))
        return false;
    frame->hash = hasa_world_hash(world);
    if (number >= prediction->heard)
        frame->buttons[prediction->other] = prediction->last_heard;
    for (int seat = 0; seat < SEAT_COUNT; seat++)
        arcade_globals(world)->buttons[seat] = frame->buttons[seat];
    hasa_events_frame(world, number);
    game_step(world);
    return true;
}

bool prediction_correct(Prediction *prediction)
{
    if (prediction->wrong < prediction->next) {
        if (hasa_snapshot_restore(prediction->world, prediction_frame(prediction, prediction->wrong)->before) !=
            HASA_OK)
            return false;
        for (uint32_t number = prediction->wrong; number < prediction->next; number++) {
            if (!play_frame(prediction, number))
                return false;
        }
        prediction->rollbacks++;
        prediction->frames_replayed += (int)(prediction->next - prediction->wrong);
        prediction->wrong = UINT32_MAX;
    }
    if (prediction_confirmed(prediction) > prediction->first)
        hasa_events_confirm(prediction->world, prediction_confirmed(prediction) - 1);
    return true;
}

bool prediction_advance(Prediction *prediction, ArcadeButtons buttons)
{
    if (prediction->next >= prediction->heard + MOST_GUESSES)
        return true;
    prediction_frame(prediction, prediction->next)->buttons[prediction->own] = buttons;
    return play_frame(prediction, prediction->next++);
}
