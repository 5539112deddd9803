/* The player's ship, flown by whatever is plugged in its `input` slot. */
#include "game.h"

ArcadeButtons arcade_keyboard_on_read(ArcadeKeyboard *keyboard, const ArcadeSelf *self)
{
    (void)keyboard;
    return arcade_globals(self->world)->buttons;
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

int player_lives(const HasaWorld *world)
{
    const ArcadeLiving *living = arcade_living_get(world, arcade_globals(world)->player);
    return living && living->hp > 0 ? living->hp : 0;
}

void player_replay(HasaWorld *world, ArcadeButtonsList recording)
{
    ArcadeReplay replay = {.recording = recording};
    arcade_replay_plug(world, arcade_globals(world)->player, ARCADE_PART_INPUT, &replay);
}
