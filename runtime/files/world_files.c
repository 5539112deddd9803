#include "files/world_files.h"

#include "files/job.h"

static void free_files(HasaWorld *world, HasaAddonState *state)
{
    WorldFiles *files = (WorldFiles *)state;
    if (files->own.original)
        world->head.schema = files->own.original; /* for the add-ons that are freed later */
    hasa_arena_free(&files->model_arena);
    hasa_arena_free(&files->polled.arena);
    hasa_arena_free(&files->asked.arena);
    hasa_arena_free(&files->arena);
}

static bool start_files(HasaWorld *world, HasaAddonState *state)
{
    WorldFiles *files = (WorldFiles *)state;
    files->arena = files->model_arena = files->polled.arena = files->asked.arena = hasa_world_arena(world);
    return true;
}

WorldFiles *hasa_world_files(HasaWorld *world, const Arena *arena)
{
    static const HasaAddon addon = {
        .slot = HASA_ADDON_FILES, .state_size = sizeof(WorldFiles), .start = start_files, .free = free_files};
    WorldFiles *files = (WorldFiles *)hasa_start_addon(world, &addon);
    if (!files)
        hasa_arena_fail(arena);
    files->arena.on_failure = files->model_arena.on_failure = arena->on_failure;
    return files;
}
