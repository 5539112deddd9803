/* The loop that visits parents before their children. Addresses are stable, so the world keeps a list of them, and
 * makes it again only when a family has changed or one of its members has moved. */
#include "core/addon.h"
#include "relations/family.h"

typedef struct TreeState {
    HasaAddonState base;
    HasaTreeList list; /* a walk borrows it, so that a walk within that one makes its own */
} TreeState;

enum { BYTES_PER_CHILD = sizeof(HasaTreeEdge) + sizeof(HasaEntity) };

static void free_tree_list(HasaWorld *world, HasaTreeList *list)
{
    if (list->edges)
        hasa_release(world, list->edges, list->capacity * BYTES_PER_CHILD);
    *list = (HasaTreeList){0};
}

static void free_trees(HasaWorld *world, HasaAddonState *state)
{
    free_tree_list(world, &((TreeState *)state)->list);
}

static const HasaAddon trees_addon = {.slot = HASA_ADDON_TREES, .state_size = sizeof(TreeState), .free = free_trees};

static void *common_at(const HasaWorld *world, uint32_t index)
{
    return hasa_row_common(hasa_row_of_index(world, index), world->head.schema->common.size);
}

/* Fills in as many as there is room for, and counts them all. */
static void list_children(const HasaWorld *world, HasaTreeList *list)
{
    list->count = 0;
    for (uint32_t root = 1; root < world->head.entry_count; root++) {
        if ((world->head.entries[root] & (HASA_ENTRY_TIED | HASA_ENTRY_STALE)) != HASA_ENTRY_TIED ||
            hasa_parent_index(world, root))
            continue;
        for (uint32_t child = root; (child = hasa_walk_tree(world, root, child, true)); list->count++) {
            if (list->count >= list->capacity)
                continue;
            const void *parent = common_at(world, hasa_parent_index(world, child));
            list->edges[list->count] = (HasaTreeEdge){common_at(world, child), parent};
            list->children[list->count] = hasa_entity_at(world, child);
        }
    }
}

static bool make_tree_list(HasaWorld *world, HasaTreeList *list)
{
    list_children(world, list);
    if (list->count <= list->capacity)
        return true;
    size_t capacity = list->count + list->count / 2;
    free_tree_list(world, list);
    HasaTreeEdge *edges =
        capacity < SIZE_MAX / BYTES_PER_CHILD ? hasa_allocate(world, capacity * BYTES_PER_CHILD) : NULL;
    if (!edges)
        return false;
    *list = (HasaTreeList){.edges = edges, .children = (HasaEntity *)(edges + capacity), .capacity = capacity};
    list_children(world, list);
    return true;
}

HasaResult hasa_begin_tree_walk(HasaTreeWalk *walk, HasaWorld *world, const char *name, uintptr_t frame_mark)
{
    if (hasa_is_parallel(world))
        return hasa_permit(world, NULL, HASA_CHANGE_SWITCH, name);
    /* In a hook or scope, the list may hold entities that are destroyed but still attached. */
    bool is_settled = world->head.depth == 0;
    /* While a compaction or a restore runs its hooks, entities are still moving. */
    bool is_lasting = !hasa_is_restoring(world);
    if (!hasa_begin_sweep(&walk->sweep, world, name, frame_mark))
        return HASA_BAD_CALL;
    TreeState *state = (TreeState *)hasa_start_addon(world, &trees_addon);
    if (state) {
        walk->list = state->list;
        state->list = (HasaTreeList){0};
    }
    uint64_t version = is_lasting ? 1 + hasa_family_changes(world) : 0;
    bool is_current = state && version && walk->list.version == version;
    if (!state || (!is_current && !make_tree_list(world, &walk->list))) {
        hasa_end_sweep(&walk->sweep);
        return hasa_fail(world, HASA_NO_MEMORY, "%s: there is no memory to list the families", name);
    }
    walk->list.version = version;
    walk->changes = is_settled ? world->head.changes : world->head.changes - 1;
    return HASA_OK;
}

HasaResult hasa_end_tree_walk(HasaTreeWalk *walk)
{
    HasaWorld *world = walk->sweep.world;
    TreeState *state = (TreeState *)world->head.addons[HASA_ADDON_TREES];
    free_tree_list(world, &state->list);
    state->list = walk->list;
    return hasa_end_sweep(&walk->sweep);
}
