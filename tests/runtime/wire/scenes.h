/* Gives a camp scene ids, pins and two open scenes. */
#ifndef HASA_TESTS_WIRE_SCENES_H
#define HASA_TESTS_WIRE_SCENES_H

#include "hasa_yaml.h"

#include <string.h>

static inline bool add_scenes(HasaWorld *world)
{
    const char *text = "entities: [{type: Hero, id: ada, parts: {notes: {set: {tiny: 0, pair: [{y: 1}]}}}},"
                       " {type: Wagon, id: cart, common: {at: {y: 0}}}]";
    return hasa_scene_spawn_memory(world, "start", text, strlen(text)) == HASA_OK &&
           hasa_scene_open_memory(world, "cellar", text, strlen(text)).number &&
           hasa_scene_open_memory(world, "attic", text, strlen(text)).number;
}

#endif
