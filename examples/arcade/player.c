/* The player's ship, flown by whatever is plugged in its `input` slot. */
#include "game.h"

ArcadeButtons arcade_keyboard_on_read(ArcadeKeyboard *keyboard, const ArcadeSelf *self)
{
    return arcade_globals(self->world)->buttons[keyboard->seat];
}

ArcadeButtons arcade_replay_on_read(ArcadeReplay *replay, const ArcadeSelf *self)
{
    (void)self;
    return replay->cursor < replay->recording.count ? replay->recording.items[replay->cursor++] : 0;
}

void arcade_pilot_on_think(ArcadePilot *pilot, const ArcadeSelf *self, float dt)
{
    (void)dt;
    ArcadeButtons buttons = arcade_input_read(self->world, self->entity);
    ArcadeVec2 *pos = &self->common->pos;
    bool left = (buttons & ARCADE_BUTTONS_LEFT) && pos->x > 12;
    bool right = (buttons & ARCADE_BUTTONS_RIGHT) && pos->x < FIELD_WIDTH - 12;
    pilot->mover->direction.x = (float)(right - left);
    pos->y = arcade_globals(self->world)->camera + FIELD_HEIGHT - 24;
    if (pilot->gun)
        pilot->gun->pulled = buttons & ARCADE_BUTTONS_FIRE;
}

HasaEntity player_at(const HasaWorld *world, Seat seat)
{
    return seat == SEAT_HOST ? arcade_globals(world)->player : arcade_globals(world)->guest;
}

bool is_player(const HasaWorld *world, HasaEntity entity)
{
    return hasa_same(entity, player_at(world, SEAT_HOST)) || hasa_same(entity, player_at(world, SEAT_GUEST));
}

HasaEntity player_nearest(const HasaWorld *world, float x)
{
    const ArcadeCommon *host = arcade_common(world, player_at(world, SEAT_HOST));
    const ArcadeCommon *guest = arcade_common(world, player_at(world, SEAT_GUEST));
    return player_at(world,
                     guest && (!host || fabsf(guest->pos.x - x) < fabsf(host->pos.x - x)) ? SEAT_GUEST : SEAT_HOST);
}

int player_lives(const HasaWorld *world, Seat seat)
{
    const ArcadeLiving *living = arcade_living_get(world, player_at(world, seat));
    return living && living->hp > 0 ? living->hp : 0;
}

bool players_are_gone(const HasaWorld *world)
{
    return player_lives(world, SEAT_HOST) + player_lives(world, SEAT_GUEST) == 0;
}

void player_add_guest(HasaWorld *world)
{
    ArcadePlayerDef def = arcade_player_defaults(world);
    def.common.pos = (ArcadeVec2){FIELD_WIDTH * 0.75F, def.common.pos.y + arcade_globals(world)->camera};
    def.input.seat = SEAT_GUEST;
    arcade_globals(world)->guest = arcade_player_new(world, &def);
}

void player_replay(HasaWorld *world, ArcadeButtonsList recording)
{
    ArcadeReplay replay = {.recording = recording};
    arcade_replay_plug(world, arcade_globals(world)->player, ARCADE_PART_INPUT, &replay);
}
