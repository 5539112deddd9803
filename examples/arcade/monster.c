/* The monster, which morphs back into the player. Its lives and its input are kept both ways. */
#include "game.h"

void arcade_curse_on_think(ArcadeCurse *curse, const ArcadeSelf *self, float dt)
{
    curse->seconds -= dt;
    if (curse->seconds > 0)
        return;
    arcade_player_morph(self->world, self->entity, NULL);
    arcade_globals(self->world)->tally.cures++;
}
