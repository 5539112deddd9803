/* A new game, and the phases of a turn. */
#include "game.h"
#include "hasa_yaml.h"

#include <stdio.h>

bool game_start(HasaWorld *world, const char *level, uint32_t seed)
{
    hasa_world_clear(world);
    delve_globals_reset(world);
    DelveGlobals *globals = delve_globals(world);
    globals->seed = seed;
    if (hasa_scene_spawn(world, level) != HASA_OK)
        return false;
    globals->hero = hasa_scene_entity(world, "hero");
    if (delve_will_get(world, globals->hero))
        return room_enter(world, DELVE_ROOM_HALL);
    fprintf(stderr, "delve: %s has no Hero with the id 'hero'\n", level);
    return false;
}

void game_turn(HasaWorld *world, DelveCommand command)
{
    DelveGlobals *globals = delve_globals(world);
    DelveWill *will = delve_will_get(world, globals->hero);
    if (!will)
        return;
    will->command = command;
    delve_acting_act_all(world);
    delve_lingering_end_turn_all(world);
    if (globals->next_room && hasa_alive(world, globals->hero))
        room_enter(world, globals->next_room);
    globals->next_room = 0;
    globals->turn++;
}

/* From 0 to one less than `sides`. */
int roll(HasaWorld *world, int sides)
{
    return (int)random_between(&delve_globals(world)->seed, 0, (float)sides) % sides;
}

void tell(HasaWorld *world, const char *who, const char *verb, const char *what)
{
    delve_news_emit(world, &(DelveNews){who, verb, what});
}
