/* A bullet, from the gun that fires it to the damage that it does. */
#include "game.h"

void arcade_gun_on_think(ArcadeGun *gun, const ArcadeSelf *self, float dt)
{
    gun->wait = fmaxf(gun->wait - dt, 0);
    if (!gun->pulled || gun->wait > 0)
        return;
    const ArcadeWeapon *weapon = arcade_weapon(self->world, gun->weapon);
    gun->wait = weapon->reload;

    ArcadeCommon muzzle = arcade_common_defaults(self->world, weapon->fires);
    muzzle.pos = (ArcadeVec2){self->common->pos.x + gun->aim.x * 9, self->common->pos.y + gun->aim.y * 9};
    ArcadeMover *mover = arcade_mover_get(self->world, arcade_new(self->world, weapon->fires, &muzzle));
    if (mover)
        mover->direction = gun->aim;
    arcade_shot_emit(self->world, &(ArcadeShot){muzzle.pos});
    arcade_globals(self->world)->tally.shots++;
    if (self->props->team == ARCADE_TEAM_ALIEN)
        arcade_globals(self->world)->tally.turret_shots++;
}

void arcade_damage_on_touch(ArcadeDamage *damage, const ArcadeSelf *self, HasaEntity other)
{
    (void)damage;
    arcade_vulnerable_hurt(self->world, other, arcade_damage_props(self)->amount);
    if (arcade_damage_props(self)->spent)
        hasa_destroy(self->world, self->entity);
}
