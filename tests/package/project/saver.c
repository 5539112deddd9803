/* The same through the YAML library: the hero comes back from a save. */
#include "game.gen.h"
#include "hasa_yaml.h"

#include <stdio.h>

int main(void)
{
    HasaWorld *world = game_world_new(NULL);
    HasaEntity hero = game_hero_new(world, NULL);
    bool loaded = hasa_save(world, "José 日本.yaml") == HASA_OK && hasa_world_clear(world) == HASA_OK &&
                  hasa_load(world, "José 日本.yaml") == HASA_OK;
    if (loaded)
        printf("hp %d\n", game_living_get(world, hero)->hp);
    hasa_world_free(world);
    return !loaded;
}
