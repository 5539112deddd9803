/* The tile layers of the Tiled maps, which hasa leaves to the game, and what stands on them. */
#define _XOPEN_SOURCE 700

#include "game.h"
#include "hasa_yaml.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* The tile set's first tile is floor, and Tiled numbers tiles from 1. */
#define FLOOR_TILE "1"

static yaml_node_t *member(yaml_document_t *document, const yaml_node_t *object, const char *key)
{
    if (!object || object->type != YAML_MAPPING_NODE)
        return NULL;
    for (yaml_node_pair_t *pair = object->data.mapping.pairs.start; pair < object->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = yaml_document_get_node(document, pair->key);
        if (name->type == YAML_SCALAR_NODE && strcmp((const char *)name->data.scalar.value, key) == 0)
            return yaml_document_get_node(document, pair->value);
    }
    return NULL;
}

static yaml_node_t *item(yaml_document_t *document, const yaml_node_t *list, int index)
{
    if (!list || list->type != YAML_SEQUENCE_NODE ||
        index >= list->data.sequence.items.top - list->data.sequence.items.start)
        return NULL;
    return yaml_document_get_node(document, list->data.sequence.items.start[index]);
}

static bool read_tiles(Floor *floor, yaml_document_t *map)
{
    const yaml_node_t *tiles =
        member(map, item(map, member(map, yaml_document_get_root_node(map), "layers"), 0), "data");
    for (int i = 0; i < TILE_COUNT; i++) {
        const yaml_node_t *tile = item(map, tiles, i);
        if (!tile || tile->type != YAML_SCALAR_NODE)
            return false;
        floor->is_wall[i] = strcmp((const char *)tile->data.scalar.value, FLOOR_TILE) != 0;
    }
    return !item(map, tiles, TILE_COUNT);
}

/* A map is JSON, which libyaml reads. */
static bool read_floor(Floor *floor, const char *path)
{
    FILE *file = fopen(path, "rb");
    yaml_parser_t parser;
    if (!file || !yaml_parser_initialize(&parser)) {
        perror(path);
        if (file)
            fclose(file);
        return false;
    }
    yaml_parser_set_input_file(&parser, file);
    yaml_document_t map;
    bool is_json = yaml_parser_load(&parser, &map);
    bool is_read = is_json && read_tiles(floor, &map);
    if (!is_read)
        fprintf(stderr, "delve: %s does not start with a tile layer of %d by %d, in CSV format\n", path, COLUMNS, ROWS);
    if (is_json)
        yaml_document_delete(&map);
    yaml_parser_delete(&parser);
    fclose(file);
    return is_read;
}

static bool load_mods(const Dungeon *dungeon, HasaWorld *world)
{
    char folder[2 * LONGEST_PATH];
    snprintf(folder, sizeof folder, "%sexamples/delve/mods", dungeon->folder);
    struct dirent **files = NULL;
    int count = scandir(folder, &files, NULL, alphasort);
    bool loaded = true;
    for (int i = 0; i < count; i++) {
        char path[3 * LONGEST_PATH];
        snprintf(path, sizeof path, "%s/%s", folder, files[i]->d_name);
        if (fnmatch("*.yaml", files[i]->d_name, FNM_PERIOD) == 0)
            loaded = loaded && hasa_mod_load(world, path) == HASA_OK;
        free(files[i]);
    }
    free(files);
    return loaded;
}

bool dungeon_open(Dungeon *dungeon, HasaWorld *world, const char *level)
{
    snprintf(dungeon->folder, sizeof dungeon->folder, "%.*s",
             (int)(strlen(level) - strlen("examples/delve/level.yaml")), level);
    delve_globals(world)->dungeon = dungeon;
    if (!load_mods(dungeon, world))
        return false;
    dungeon->floors = calloc(delve_room_count(world) + 1, sizeof *dungeon->floors);
    bool is_read = dungeon->floors != NULL;
    for (DelveRoomId room = 1; is_read && room <= delve_room_count(world); room++) {
        char path[2 * LONGEST_PATH];
        snprintf(path, sizeof path, "%sexamples/delve/rooms/%s.tmj", dungeon->folder, delve_room_name(world, room));
        is_read = read_floor(&dungeon->floors[room], path);
    }
    return is_read;
}

void dungeon_close(Dungeon *dungeon)
{
    free(dungeon->floors);
}

bool is_wall(const HasaWorld *world, DelvePlace place)
{
    const DelveGlobals *globals = delve_globals(world);
    if (place.x < 0 || place.y < 0 || place.x >= COLUMNS || place.y >= ROWS)
        return true;
    return globals->dungeon->floors[globals->room].is_wall[place.y * COLUMNS + place.x];
}

HasaEntity obstacle_at(const HasaWorld *world, DelvePlace place)
{
    for (DelveObstaclesIter it = delve_obstacles_iter(world); delve_obstacles_next(&it);) {
        if (distance(it.common->pos, place) == 0)
            return it.entity;
    }
    return (HasaEntity){0};
}

bool is_free(const HasaWorld *world, DelvePlace place)
{
    return !is_wall(world, place) && hasa_is_null(obstacle_at(world, place));
}

int distance(DelvePlace a, DelvePlace b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

bool is_in_sight(const HasaWorld *world, DelvePlace from, DelvePlace to)
{
    int samples = 2 * distance(from, to);
    for (int i = 1; i < samples; i++) {
        DelvePlace at = {(from.x * samples + (to.x - from.x) * i + samples / 2) / samples,
                         (from.y * samples + (to.y - from.y) * i + samples / 2) / samples};
        if (is_wall(world, at))
            return false;
    }
    return true;
}
