/* A turret, which fires at a player in front of it. */
#include "game.h"

void arcade_sentry_on_think(ArcadeSentry *sentry, const ArcadeSelf *self, float dt)
{
    (void)dt;
    const ArcadeCommon *player = arcade_common(self->world, player_nearest(self->world, self->common->pos.x));
    sentry->gun->pulled = player && player->pos.y - self->common->pos.y > 60;
    if (!sentry->gun->pulled)
        return;
    ArcadeVec2 to = {player->pos.x - self->common->pos.x, player->pos.y - self->common->pos.y};
    float distance = sqrtf(to.x * to.x + to.y * to.y);
    sentry->gun->aim = (ArcadeVec2){to.x / distance, to.y / distance};
}
