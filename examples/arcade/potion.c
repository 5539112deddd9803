/* A potion, which morphs the player into a monster. */
#include "game.h"

void arcade_potion_on_touch(ArcadePotion *potion, const ArcadeSelf *self, HasaEntity other)
{
    (void)potion;
    if (hasa_type(self->world, other) != ARCADE_TYPE_PLAYER)
        return;
    arcade_monster_morph(self->world, other, NULL);
    arcade_globals(self->world)->tally.curses++;
    hasa_destroy(self->world, self->entity);
}
