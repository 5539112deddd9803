#include "rollback/workspace.h"

static void free_workspace(HasaWorld *world, HasaAddonState *state)
{
    HasaWorkspace *workspace = (HasaWorkspace *)(void *)state;
    hasa_list_map_free(&workspace->walked);
    hasa_release(world, workspace->pins, workspace->pin_capacity * sizeof(HasaShared *));
    hasa_release(world, workspace->marks, workspace->mark_capacity * sizeof(uint64_t));
    workspace->pins = NULL;
    workspace->marks = NULL;
    workspace->pin_capacity = workspace->mark_capacity = 0;
}

static void empty_workspace(HasaWorld *world)
{
    free_workspace(world, world->head.addons[HASA_ADDON_ROLLBACK]);
}

HasaWorkspace *hasa_workspace(HasaWorld *world)
{
    static const HasaAddon addon = {
        .slot = HASA_ADDON_ROLLBACK,
        .state_size = sizeof(HasaWorkspace),
        .free = free_workspace,
        .compacted = empty_workspace,
    };
    HasaWorkspace *workspace = (HasaWorkspace *)(void *)hasa_start_addon(world, &addon);
    if (workspace)
        workspace->walked.def = &world->def;
    return workspace;
}
