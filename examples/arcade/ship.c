/* What every ship does: it moves, is hurt, explodes and is gone. */
#include "game.h"

void arcade_mover_on_move(ArcadeMover *mover, const ArcadeSelf *self, float dt)
{
    self->common->pos.x += mover->direction.x * mover->speed * dt;
    self->common->pos.y += mover->direction.y * mover->speed * dt;
}

void arcade_living_on_think(ArcadeLiving *living, const ArcadeSelf *self, float dt)
{
    living->safe_for = fmaxf(living->safe_for - dt, 0);
    living->since_beat += dt;
    if (living->since_beat < living->beat)
        return;
    living->since_beat -= living->beat;
    if (living->zigzag) {
        living->zigzag->sway = -living->zigzag->sway;
        arcade_globals(self->world)->tally.turns++;
    }
}

void arcade_living_on_hurt(ArcadeLiving *living, const ArcadeSelf *self, int amount)
{
    if (living->safe_for > 0 || self->props->armoured)
        return;
    living->safe_for = living->grace;
    living->hp -= amount;
    if (living->hp > 0)
        return;
    hasa_set_state(self->world, self->entity, ARCADE_STATE_DYING);
    ArcadeGlobals *globals = arcade_globals(self->world);
    globals->score += self->props->points;
    globals->tally.explosions++;
}

void arcade_animation_on_activate(ArcadeAnimation *animation, const ArcadeSelf *self)
{
    if (!hasa_is_restoring(self->world))
        animation->time = 0;
}

void arcade_animation_on_animate(ArcadeAnimation *animation, const ArcadeSelf *self, float dt)
{
    (void)self;
    animation->time += dt;
}

uint16_t animation_frame(const ArcadeAnimation *animation)
{
    if (animation->frames.count == 0)
        return 0;
    return animation->frames.items[(size_t)(animation->time * animation->fps) % animation->frames.count];
}

void arcade_lifetime_on_think(ArcadeLifetime *lifetime, const ArcadeSelf *self, float dt)
{
    lifetime->seconds -= dt;
    if (lifetime->seconds <= 0)
        hasa_destroy(self->world, self->entity);
}
