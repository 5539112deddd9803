/* Which entities belong to which scene, and closing one. */
#include "scenes/scene_state.h"

#include "builder/attributes.h"
#include "core/destroy.h"
#include "relations/relations.h"

/* In the edge of an entity that a closing has destroyed. No entity is the target of such an edge. */
static uint32_t *closed_mark(const HasaWorld *world, uint32_t index)
{
    return &hasa_edge(hasa_member_edges(world), index)->first_source;
}

static uint32_t scene_number_of(const HasaWorld *world, uint32_t index)
{
    if (!hasa_scenes(world) || !hasa_scenes(world)->open_count)
        return 0;
    while (hasa_parent_index(world, index))
        index = hasa_parent_index(world, index);
    return hasa_edge(hasa_member_edges(world), index)->target;
}

static void leave_scene(HasaWorld *world, uint32_t index)
{
    HasaEdges edges = hasa_member_edges(world);
    uint32_t number = hasa_edge(edges, index)->target;
    if (number)
        hasa_edge_remove(edges, &hasa_open_scene(world, number)->first_member, index);
}

/* `scene` may be NULL. */
static void move_to_scene(HasaWorld *world, uint32_t index, HasaOpenScene *scene)
{
    leave_scene(world, index);
    if (!scene)
        return;
    hasa_tie(world, index);
    hasa_edge_append(hasa_member_edges(world), &scene->first_member, index, scene->number);
}

HasaScene hasa_scene_of(const HasaWorld *world, HasaEntity entity)
{
    return (HasaScene){hasa_alive(world, entity) ? scene_number_of(world, hasa_index(entity)) : 0};
}

HasaEntity hasa_scene_member_after(const HasaWorld *world, HasaScene scene, HasaEntity member)
{
    const HasaOpenScene *open = hasa_open_scene(world, scene.number);
    uint32_t index = open ? open->first_member : 0;
    if (open && !hasa_is_null(member))
        index = hasa_edge(hasa_member_edges(world), hasa_index(member))->next;
    return index ? hasa_entity_at(world, index) : (HasaEntity){0};
}

bool hasa_scene_join(HasaWorld *world, HasaScene scene, HasaEntity entity)
{
    HasaOpenScene *open = hasa_open_scene(world, scene.number);
    if (!open || !hasa_alive(world, entity) || hasa_parent_index(world, hasa_index(entity)))
        return false;
    move_to_scene(world, hasa_index(entity), open);
    return true;
}

HasaResult hasa_scene_adopt(HasaWorld *world, HasaScene scene, HasaEntity entity)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, "hasa_scene_adopt", &row);
    if (result != HASA_OK)
        return result;
    HasaOpenScene *open = hasa_open_scene(world, scene.number);
    if (scene.number && !open)
        return HASA_STALE;
    if (scene_number_of(world, hasa_index(entity)) == scene.number)
        return HASA_OK;
    if (hasa_parent_index(world, hasa_index(entity)))
        return hasa_fail(world, HASA_BAD_ARGUMENT,
                         "hasa_scene_adopt: this %s is in the scene of its parent; adopt its root, or detach it first",
                         row.chunk->table->info->name);
    move_to_scene(world, hasa_index(entity), open);
    return HASA_OK;
}

HasaScene hasa_scene_gather(HasaWorld *world, HasaScene scene)
{
    HasaScenes *scenes = hasa_scenes(world);
    if (!scenes)
        return (HasaScene){0};
    HasaScene former = {scenes->gathering};
    world->birth_listeners = world->birth_listeners - (former.number != 0) + (scene.number != 0);
    scenes->gathering = scene.number;
    return former;
}

/* What was destroyed before the closing keeps its own reason. */
static void close_tree(HasaWorld *world, uint32_t root)
{
    for (uint32_t index = root; index;) {
        bool living = hasa_is_living(world, index);
        if (living)
            *closed_mark(world, index) = 1;
        index = hasa_walk_tree(world, root, index, living);
    }
    if (hasa_is_living(world, root))
        hasa_doom(world, root);
}

HasaResult hasa_scene_close(HasaWorld *world, HasaScene scene)
{
    HasaChange change = hasa_is_parallel(world) ? HASA_CHANGE_SWITCH : HASA_CHANGE_DESTROY;
    HasaResult result = world->modes ? hasa_permit(world, NULL, change, "hasa_scene_close") : HASA_OK;
    if (result != HASA_OK)
        return result;
    HasaOpenScene *open = hasa_open_scene(world, scene.number);
    if (!open)
        return HASA_STALE;
    HasaRelations *relations = hasa_relations(world);
    hasa_enter(world);
    if (relations)
        relations->is_sparing = true;
    while (open->first_member) {
        uint32_t youngest = hasa_edge(hasa_member_edges(world), open->first_member)->previous;
        leave_scene(world, youngest);
        close_tree(world, youngest);
    }
    if (relations)
        relations->is_sparing = false;
    hasa_forget_scene(world, open);
    return hasa_leave(world);
}

/* What the core and families tell the add-on */

static void follow_new_parent(HasaWorld *world, uint32_t child, uint32_t parent)
{
    move_to_scene(world, child, parent ? NULL : hasa_open_scene(world, scene_number_of(world, child)));
}

static bool start_scenes(HasaWorld *world, HasaAddonState *state)
{
    state->record_size = sizeof(HasaEdge);
    ((HasaScenes *)state)->listener.reparenting = follow_new_parent;
    return hasa_ids_reserve(world, &((HasaScenes *)state)->ids, 0, 0);
}

static void free_scenes(HasaWorld *world, HasaAddonState *state)
{
    HasaScenes *scenes = (HasaScenes *)state;
    hasa_release(world, scenes->open, scenes->open_capacity * sizeof *scenes->open);
    hasa_ids_free(world, &scenes->ids);
}

static void gather_newborn(HasaWorld *world, uint32_t index)
{
    uint32_t number = hasa_scenes(world)->gathering;
    if (number && !hasa_parent_index(world, index) && !hasa_edge(hasa_member_edges(world), index)->target)
        move_to_scene(world, index, hasa_open_scene(world, number));
}

/* A family buries its entities one by one, each once it has no child left. */
static bool bury_closed(HasaWorld *world, uint32_t index)
{
    if (!*closed_mark(world, index) || hasa_first_child_index(world, index))
        return false;
    HasaReason outer = world->reason;
    world->reason = HASA_REASON_CLOSE;
    hasa_bury_alone(world, index);
    world->reason = outer;
    return true;
}

static void forget_all_scenes(HasaWorld *world)
{
    HasaScenes *scenes = hasa_scenes(world);
    while (scenes->open_count)
        hasa_forget_scene(world, &scenes->open[scenes->open_count - 1]);
}

static bool describe_members(const HasaWorld *world, size_t position, HasaAttribute *attribute)
{
    static const HasaAttribute attributes[] = {
        {.name = "scene", .meaning = HASA_MEANS_COUNT, .offset = offsetof(HasaEdge, target)},
        {.name = "next_in_scene", .meaning = HASA_MEANS_ENTITY, .offset = offsetof(HasaEdge, next)}};
    (void)world;
    if (position >= sizeof attributes / sizeof *attributes)
        return false;
    *attribute = attributes[position];
    return true;
}

const HasaAddon hasa_scenes_addon = {
    .slot = HASA_ADDON_SCENES,
    .state_size = sizeof(HasaScenes),
    .is_contents = true,
    .start = start_scenes,
    .free = free_scenes,
    .born = gather_newborn,
    .bury = bury_closed,
    .freed = leave_scene,
    .cleared = forget_all_scenes,
    .describe = describe_members,
    .section = &hasa_scenes_section,
};
