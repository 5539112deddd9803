/* usage: dungeon SCRIPT.lua
 * Runs a script in which `game` is a world of dungeon.yaml. */
/* build: custom */
#include "dungeon.gen.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

/* In dungeon.gen.lua.c. */
void dungeon_lua_open(lua_State *lua, HasaWorld *world);

int dungeon_living_on_hurt(DungeonLiving *living, const DungeonSelf *self, int amount, DungeonElement element)
{
    living->hp -= element == living->weakness ? 2 * amount : amount;
    if (living->hp <= 0)
        hasa_set_state(self->world, self->entity, DUNGEON_STATE_DEAD);
    return living->hp;
}

static void warn(void *user, HasaResult result, const char *message)
{
    (void)user;
    (void)result;
    fprintf(stderr, "dungeon: %s\n", message);
}

static bool run(lua_State *lua, HasaWorld *world, const char *script)
{
    luaL_openlibs(lua);
    dungeon_lua_open(lua, world);
    lua_setglobal(lua, "game");
    if (luaL_dofile(lua, script) == LUA_OK)
        return true;
    fprintf(stderr, "dungeon: %s\n", luaL_tolstring(lua, -1, NULL));
    return false;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: dungeon SCRIPT.lua\n", stderr);
        return 2;
    }
    HasaWorld *world = dungeon_world_new(&(HasaWorldDef){.on_error = warn});
    lua_State *lua = luaL_newstate();
    bool done = world && lua && run(lua, world, argv[1]);
    if (world)
        hasa_world_free(world);
    if (lua)
        lua_close(lua);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
