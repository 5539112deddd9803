/* A user's program, which each way of building against hasa must turn into one that prints "hp 3". */
#include "game.gen.h"

#include <stdio.h>

int main(void)
{
    HasaWorld *world = game_world_new(NULL);
    printf("hp %d\n", game_living_get(world, game_hero_new(world, NULL))->hp);
    hasa_world_free(world);
    return 0;
}
