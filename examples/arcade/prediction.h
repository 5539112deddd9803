/* Plays ahead of the other player's buttons by guessing them, and plays again from a snapshot after a wrong guess. It
 * knows nothing of sockets. */
#ifndef EXAMPLES_ARCADE_PREDICTION_H
#define EXAMPLES_ARCADE_PREDICTION_H

#include "game.h"

/* The frames that are kept reach back to any that the other player may still talk about. */
enum { MOST_GUESSES = 8, KEPT_FRAMES = 64 };

typedef struct KeptFrame {
    HasaSnapshot *before;
    uint64_t hash; /* of `before` */
    ArcadeButtons buttons[SEAT_COUNT];
} KeptFrame;

typedef struct Prediction {
    HasaWorld *world;
    Seat own, other;
    uint32_t first; /* the frame at which the two players met */
    uint32_t next;  /* the frame to play next */
    uint32_t heard; /* the other's buttons are known for all frames before this one */
    uint32_t wrong; /* the first frame that was played on a wrong guess, or UINT32_MAX */
    ArcadeButtons last_heard;
    KeptFrame frames[KEPT_FRAMES];
    int rollbacks, frames_replayed;
} Prediction;

void prediction_start(Prediction *prediction, HasaWorld *world, Seat own);
void prediction_free(Prediction *prediction);

KeptFrame *prediction_frame(Prediction *prediction, uint32_t number);
/* The frames before this one are final. */
uint32_t prediction_confirmed(const Prediction *prediction);

/* Takes the other's buttons for a frame, if it is the next that is not known. */
void prediction_hear(Prediction *prediction, uint32_t number, ArcadeButtons buttons);
/* These two give false after a message. The first plays again what was guessed wrongly. The second plays the next
 * frame, unless that would take too many guesses. */
bool prediction_correct(Prediction *prediction);
bool prediction_advance(Prediction *prediction, ArcadeButtons buttons);

#endif
