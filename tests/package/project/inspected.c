/* A program that opens the inspector, and prints its address. */
#include "game.gen.h"
#include "hasa_inspect.h"

#include <stdio.h>

int main(void)
{
    HasaWorld *world = game_world_new(NULL);
    HasaInspector *inspector = hasa_inspect_open(world, NULL);
    if (inspector)
        puts(hasa_inspect_address(inspector));
    hasa_inspect_close(inspector);
    hasa_world_free(world);
    return !inspector;
}
