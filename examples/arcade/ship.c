/* What every ship does: it moves, is hurt, explodes and is gone. */
#include "game.h"

void arcade_mover_on_move(ArcadeMover *mover, const ArcadeSelf *self, float dt)
{
    float speed = arcade_mover_props(self)->speed + mover->haste;
    self->common->pos.x += mover->direction.x * speed * dt;
    self->common->pos.y += mover->direction.y * speed * dt;
}

void arcade_living_on_think(ArcadeLiving *living, const ArcadeSelf *self, float dt)
{
    float beat = arcade_living_props(self)->beat;
    living->safe_for = fmaxf(living->safe_for - dt, 0);
    living->since_beat += dt;
    if (living->since_beat < beat)
        return;
    living->since_beat -= beat;
    if (living->zigzag) {
        living->zigzag->sway = -living->zigzag->sway;
        arcade_globals(self->world)->tally.turns++;
    }
}

void arcade_living_on_hurt(ArcadeLiving *living, const ArcadeSelf *self, int amount)
{
    const ArcadeLivingProps *props = arcade_living_props(self);
    if (living->safe_for > 0 || props->armoured)
        return;
    living->safe_for = props->grace;
    living->hp -= amount;
    if (living->hp > 0)
        return;
    hasa_set_state(self->world, self->entity, ARCADE_STATE_DYING);
    ArcadeGlobals *globals = arcade_globals(self->world);
    globals->score += props->points;
    arcade_explosion_emit(self->world, &(ArcadeExplosion){self->common->pos, props->points});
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

uint16_t animation_frame(const HasaWorld *world, HasaEntity entity, HasaPart part)
{
    const ArcadeAnimationProps *props = arcade_animation_props_at(world, entity, part);
    if (!props || props->frames.count == 0)
        return 0;
    float time = arcade_animation_at(world, entity, part)->time;
    return props->frames.items[(size_t)(time * props->fps) % props->frames.count];
}

void arcade_lifetime_on_think(ArcadeLifetime *lifetime, const ArcadeSelf *self, float dt)
{
    lifetime->seconds -= dt;
    if (lifetime->seconds <= 0)
        hasa_destroy(self->world, self->entity);
}
