/* Open scenes and ids in snapshots, in the hash and on the wire. */
#include "scenes/scene_state.h"

enum { SCENE_FACT_OPEN, SCENE_FACT_OPENED, SCENE_FACT_ID, SCENE_FACT_KINDS };

static const char *const scene_fact_kinds[SCENE_FACT_KINDS] = {"scenes", "scenes_opened", "ids"};

static bool reserve_scene_copy(HasaWorld *to, const HasaWorld *from)
{
    const HasaScenes *scenes = hasa_scenes(from);
    return !scenes || hasa_grow_scenes(to, scenes->open_count, scenes->ids.count, scenes->ids.text_size);
}

static void copy_scenes(HasaWorld *to, const HasaWorld *from)
{
    const HasaScenes empty = {.ids = {.items = &(HasaId){.is_removed = true}, .count = 1, .text = ""}};
    HasaScenes *scenes = hasa_scenes(to);
    const HasaScenes *other = hasa_scenes(from) ? hasa_scenes(from) : &empty;
    hasa_edges_copied(to, from, HASA_ADDON_SCENES);
    hasa_ids_copy(&scenes->ids, &other->ids);
    if (other->open_count)
        memcpy(scenes->open, other->open, other->open_count * sizeof *other->open);
    scenes->open_count = other->open_count;
    scenes->opened = other->opened;
    scenes->outside = other->outside;
}

static void list_ids(const HasaWorld *world, HasaScene scene, HasaFactFn *each, void *user)
{
    for (HasaSceneId id = {.position = 0}; hasa_scene_next_id(world, scene, &id);)
        each(user, &(HasaFact){SCENE_FACT_ID, scene.number, id.id, id.entity.bits});
}

static void list_scenes(const HasaWorld *world, HasaFactFn *each, void *user)
{
    const HasaScenes *scenes = hasa_scenes(world);
    list_ids(world, (HasaScene){0}, each, user);
    for (size_t i = 0; i < scenes->open_count; i++) {
        HasaScene scene = {scenes->open[i].number};
        each(user, &(HasaFact){SCENE_FACT_OPEN, scene.number, hasa_scene_name(world, scene), 1});
        list_ids(world, scene, each, user);
    }
    if (scenes->opened)
        each(user, &(HasaFact){SCENE_FACT_OPENED, 0, "", scenes->opened});
}

/* There is room for the fact. */
static bool apply_scene_fact(HasaWorld *built, const HasaFact *fact)
{
    HasaScene scene = {(uint32_t)fact->key};
    HasaEntity entity = {fact->value}, former;
    if (fact->key > UINT32_MAX)
        return false;
    if (fact->kind == SCENE_FACT_OPENED)
        return fact->value <= UINT32_MAX && hasa_scenes_skip_to(built, (uint32_t)fact->value);
    if (fact->kind == SCENE_FACT_OPEN)
        return scene.number && hasa_scenes_skip_to(built, scene.number - 1) && hasa_scene_add(built, fact->name).number;
    if ((scene.number && !hasa_scene_is_open(built, scene)) || (!hasa_is_null(entity) && !hasa_alive(built, entity)) ||
        hasa_scene_look_up(built, scene, fact->name, &former))
        return false;
    hasa_scene_set_id(built, scene, fact->name, entity);
    return true;
}

static HasaResult add_scene_fact(HasaWorld *built, const HasaFact *fact)
{
    HasaResult result = hasa_scenes_reserve(built, fact->kind == SCENE_FACT_OPEN, 1, strlen(fact->name) + 1);
    if (result == HASA_NO_MEMORY)
        return hasa_fail(built, result, "there is no memory for its scenes and ids");
    if (result != HASA_OK || !apply_scene_fact(built, fact))
        return hasa_fail(built, HASA_BAD_ARGUMENT, "its scenes and ids do not fit together");
    return HASA_OK;
}

static uint32_t *members_of_scene(HasaWorld *world, HasaEdges edges, uint32_t number)
{
    (void)edges;
    HasaOpenScene *scene = hasa_open_scene(world, number);
    return scene ? &scene->first_member : NULL;
}

static HasaResult finish_scenes(HasaWorld *built)
{
    HasaEdges edges = hasa_member_edges(built);
    for (uint32_t index = 1; index < built->head.entry_count; index++)
        if (hasa_edge(edges, index)->target && hasa_parent_index(built, index))
            return hasa_fail(built, HASA_BAD_ARGUMENT, "an entity has both a parent and a scene of its own");
    if (!hasa_edges_finish(built, edges, members_of_scene))
        return hasa_fail(built, HASA_BAD_ARGUMENT, "the members of a scene are in no order, or it is not open");
    return HASA_OK;
}

const HasaSection hasa_scenes_section = {.reserve = reserve_scene_copy,
                                         .copy = copy_scenes,
                                         .list = list_scenes,
                                         .kinds = scene_fact_kinds,
                                         .kind_count = SCENE_FACT_KINDS,
                                         .add = add_scene_fact,
                                         .finish = finish_scenes};
