/* The mothership. It carries two pods, and each pod carries a turret. */
#include "game.h"

enum { MOST_RIDERS = 32 };

static void carry(HasaWorld *world, HasaEntity mothership)
{
    HasaEntity family[MOST_RIDERS];
    size_t count = hasa_parents_first(world, mothership, family, MOST_RIDERS);
    for (size_t i = 1; i < count && i < MOST_RIDERS; i++) {
        HasaEntity parent = hasa_parent(world, family[i]);
        ArcadeVec2 base = arcade_common(world, parent)->pos;
        ArcadeCommon *rider = arcade_common(world, family[i]);
        rider->pos = (ArcadeVec2){base.x + rider->offset.x, base.y + rider->offset.y};
        if (hasa_state(world, parent) == ARCADE_STATE_DYING)
            hasa_set_state(world, family[i], ARCADE_STATE_DYING);
    }
}

void motherships_carry(HasaWorld *world)
{
    for (ArcadeMothershipIter it = arcade_mothership_iter(world); arcade_mothership_next(&it);)
        carry(world, it.entity);
}
