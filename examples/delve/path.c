/* Ways across a room, found breadth first. */
#include "game.h"

const DelvePlace directions[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

typedef struct Search {
    DelvePlace queue[TILE_COUNT]; /* the tiles that were reached, nearest first */
    int before[TILE_COUNT];       /* for each of those, the position of the one from which it was reached */
    bool is_free[TILE_COUNT];
    int count;
} Search;

DelvePlace place_plus(DelvePlace place, DelvePlace offset)
{
    return (DelvePlace){place.x + offset.x, place.y + offset.y};
}

static int tile_of(DelvePlace place)
{
    return place.y * COLUMNS + place.x;
}

/* Reaches obstacles, but does not pass them. */
static void search_from(Search *search, const HasaWorld *world, DelvePlace from)
{
    bool seen[TILE_COUNT] = {false};
    bool blocked[TILE_COUNT] = {false};
    for (DelveObstaclesIter it = delve_obstacles_iter(world); delve_obstacles_next(&it);) {
        if (!is_wall(world, it.common->pos))
            blocked[tile_of(it.common->pos)] = true;
    }
    *search = (Search){.queue = {from}, .count = !is_wall(world, from)};
    for (int at = 0; at < search->count; at++) {
        seen[tile_of(search->queue[at])] = true;
        search->is_free[at] = !blocked[tile_of(search->queue[at])];
        for (int way = 0; way < 4 && (at == 0 || search->is_free[at]); way++) {
            DelvePlace next = place_plus(search->queue[at], directions[way]);
            if (is_wall(world, next) || seen[tile_of(next)])
                continue;
            seen[tile_of(next)] = true;
            search->before[search->count] = at;
            search->queue[search->count++] = next;
        }
    }
}

size_t path_find(const HasaWorld *world, DelvePlace from, DelvePlace to, DelvePlace *steps)
{
    Search search;
    search_from(&search, world, from);
    int at = search.count - 1;
    while (at > 0 && distance(search.queue[at], to) != 0)
        at--;
    size_t count = 0;
    for (; at > 0; at = search.before[at])
        steps[count++] = search.queue[at];
    return count;
}

bool nearest_free(const HasaWorld *world, DelvePlace from, DelvePlace *found)
{
    Search search;
    search_from(&search, world, from);
    for (int at = 0; at < search.count; at++) {
        *found = search.queue[at];
        if (search.is_free[at])
            return true;
    }
    return false;
}
