/* The arcade's rules, which the demo and the playable game share. Nothing here draws. */
#ifndef EXAMPLES_ARCADE_GAME_H
#define EXAMPLES_ARCADE_GAME_H

#include "arcade.gen.h"
#include "common/numbers.h"

enum { FIELD_WIDTH = 320, FIELD_HEIGHT = 240, FRAMES_PER_SECOND = 60 };

/* Alone, one plays in the host's seat. */
typedef enum Seat { SEAT_HOST, SEAT_GUEST, SEAT_COUNT } Seat;

/* game.c */

/* Replaces the world's contents with a new game. `level` is a scene's path, and must outlive the game. False after a
 * message. */
bool game_start(HasaWorld *world, const char *level, uint32_t seed);
/* Plays one frame. The caller clears its events. */
void game_step(HasaWorld *world);
/* Covers what is played, and not where the input comes from. */
uint64_t game_checksum(const HasaWorld *world);
void game_print_account(HasaWorld *world);

/* player.c */

HasaEntity player_at(const HasaWorld *world, Seat seat);
bool is_player(const HasaWorld *world, HasaEntity entity);
HasaEntity player_nearest(const HasaWorld *world, float x);
int player_lives(const HasaWorld *world, Seat seat);
bool players_are_gone(const HasaWorld *world);
void player_add_guest(HasaWorld *world);
/* Has the player follow `recording`, which must last as long as the player does. */
void player_replay(HasaWorld *world, ArcadeButtonsList recording);

/* mothership.c */

/* Moves everything that rides on a mothership to its place. */
void motherships_carry(HasaWorld *world);

/* ship.c */

uint16_t animation_frame(const HasaWorld *world, HasaEntity entity, HasaPart part);

/* script.c */

/* What a scripted player would hold down now. */
ArcadeButtons script_buttons(HasaWorld *world, Seat seat);
/* Has the script play `count` frames, and stores its buttons. */
void script_record(HasaWorld *world, ArcadeButtons *recording, size_t count);

#endif
