/* Rooms, and the doors and lairs in them. The current room is an open scene. One that was left is a save of its scene,
 * in a text field, so saving the game and undoing a turn cover it too. */
#include "game.h"
#include "hasa_yaml.h"

#include <SDL2/SDL_rwops.h>
#include <stdio.h>

static HasaScene current_scene(const HasaWorld *world)
{
    return hasa_scene_named(world, delve_room_name(world, delve_globals(world)->room));
}

static bool leave(HasaWorld *world)
{
    HasaScene scene = current_scene(world);
    HasaSave save;
    if (hasa_scene_save(world, scene, &save) != HASA_OK)
        return false;
    DelveLeftRoomDef def = delve_left_room_defaults(world);
    def.memory.room = delve_globals(world)->room;
    def.memory.scene = hasa_text(save.text);
    bool is_kept = !hasa_is_null(delve_left_room_new(world, &def));
    hasa_save_free(&save);
    return is_kept && hasa_scene_close(world, scene) == HASA_OK;
}

/* A scene goes by its room's name, and not by a path, so that a save works wherever the game is installed. */
static HasaScene open_room(HasaWorld *world, DelveRoomId room)
{
    const char *name = delve_room_name(world, room);
    for (DelveMemoryIter it = delve_memory_iter(world); delve_memory_next(&it);) {
        if (it.memory->room != room)
            continue;
        HasaScene scene = hasa_scene_open_memory(world, name, it.memory->scene.chars, it.memory->scene.length);
        if (hasa_scene_is_open(world, scene))
            hasa_destroy(world, it.entity);
        delve_globals(world)->tally.returns++;
        return scene;
    }
    char path[2 * LONGEST_PATH];
    snprintf(path, sizeof path, "%sgenerated/delve/%s.yaml", delve_globals(world)->dungeon->folder, name);
    size_t length = 0;
    char *text = SDL_LoadFile(path, &length);
    if (!text)
        perror(path);
    HasaScene scene = text ? hasa_scene_open_memory(world, name, text, length) : (HasaScene){0};
    SDL_free(text);
    return scene;
}

bool room_enter(HasaWorld *world, DelveRoomId room)
{
    DelveGlobals *globals = delve_globals(world);
    DelveRoomId left = globals->room;
    if (left && !leave(world))
        return false;
    globals->room = room;
    if (!hasa_scene_is_open(world, open_room(world, room))) {
        globals->room = left;
        if (left)
            open_room(world, left);
        return false;
    }
    for (DelveDoorIter it = delve_door_iter(world); delve_door_next(&it);) {
        const DelveCommon *landing = delve_common(world, it.door->landing);
        DelvePlace place;
        if (left && it.door->to == left && landing && nearest_free(world, landing->pos, &place))
            delve_common(world, globals->hero)->pos = place;
    }
    return true;
}

HasaEntity room_spawn(HasaWorld *world, HasaType type, DelvePlace place)
{
    DelveCommon common = delve_common_defaults(world, type);
    common.pos = place;
    HasaEntity entity = delve_new(world, type, &common);
    hasa_scene_adopt(world, current_scene(world), entity);
    return entity;
}

void delve_door_on_use(DelveDoor *door, const DelveSelf *self, HasaEntity user)
{
    if (door->key && !bag_take(self->world, user, door->key)) {
        tell(self->world, name_of(self->world, user), "needs the", delve_item(self->world, door->key)->name);
        return;
    }
    door->key = 0;
    delve_globals(self->world)->next_room = door->to;
    delve_globals(self->world)->tally.doors++;
    if (door->to)
        tell(self->world, name_of(self->world, user), "enters", delve_room(self->world, door->to)->title);
}

bool delve_lair_on_create(DelveLair *lair, const DelveSelf *self)
{
    if (hasa_is_restoring(self->world) || !lair->horde)
        return true;
    DelveEntityTypeList monsters = delve_horde(self->world, lair->horde)->monsters;
    DelvePlace place;
    for (size_t i = 0; i < monsters.count && nearest_free(self->world, self->common->pos, &place); i++)
        room_spawn(self->world, monsters.items[i], place);
    return true;
}
