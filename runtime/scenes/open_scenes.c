/* The list of open scenes, with their names and ids. */
#include "scenes/scene_state.h"

enum { MOST_SCENE_BYTES = 1 << 30 };

HasaOpenScene *hasa_open_scene(const HasaWorld *world, uint32_t number)
{
    const HasaScenes *scenes = hasa_scenes(world);
    for (size_t low = 0, high = scenes ? scenes->open_count : 0; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (scenes->open[middle].number == number)
            return &scenes->open[middle];
        if (scenes->open[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* An open scene, or the world itself for 0. */
static HasaOpenScene *owner_of_ids(const HasaWorld *world, uint32_t number)
{
    return !number && hasa_scenes(world) ? &hasa_scenes(world)->outside : hasa_open_scene(world, number);
}

bool hasa_scene_is_open(const HasaWorld *world, HasaScene scene)
{
    return hasa_open_scene(world, scene.number) != NULL;
}

uint32_t hasa_scenes_opened(const HasaWorld *world)
{
    return hasa_scenes(world) ? hasa_scenes(world)->opened : 0;
}

const char *hasa_scene_name(const HasaWorld *world, HasaScene scene)
{
    const HasaOpenScene *open = hasa_open_scene(world, scene.number);
    return open ? hasa_id_text(&hasa_scenes(world)->ids, open->first_id) : NULL;
}

HasaScene hasa_scene_named(const HasaWorld *world, const char *name)
{
    const HasaScenes *scenes = hasa_scenes(world);
    for (size_t i = scenes && name ? scenes->open_count : 0; i--;)
        if (strcmp(hasa_id_text(&scenes->ids, scenes->open[i].first_id), name) == 0)
            return (HasaScene){scenes->open[i].number};
    return (HasaScene){0};
}

HasaScene hasa_scene_after(const HasaWorld *world, HasaScene scene)
{
    const HasaScenes *scenes = hasa_scenes(world);
    const HasaOpenScene *open = hasa_open_scene(world, scene.number);
    size_t position = open ? (size_t)(open - scenes->open) + 1 : 0;
    bool found = scenes && (open || !scene.number) && position < scenes->open_count;
    return (HasaScene){found ? scenes->open[position].number : 0};
}

/* Ids */

static HasaEntity entity_of_id(const HasaWorld *world, uint32_t position)
{
    HasaEntity entity = hasa_scenes(world)->ids.items[position].entity;
    return hasa_alive(world, entity) ? entity : (HasaEntity){0};
}

bool hasa_scene_look_up(const HasaWorld *world, HasaScene scene, const char *id, HasaEntity *entity)
{
    uint32_t position = hasa_scenes(world) && id ? hasa_ids_find(&hasa_scenes(world)->ids, scene.number, id) : 0;
    *entity = position ? entity_of_id(world, position) : (HasaEntity){0};
    return position != 0;
}

HasaEntity hasa_scene_find(const HasaWorld *world, HasaScene scene, const char *id)
{
    HasaEntity entity = {0};
    if (scene.number)
        hasa_scene_look_up(world, scene, id, &entity);
    return entity;
}

HasaEntity hasa_scene_entity(const HasaWorld *world, const char *id)
{
    HasaEntity entity;
    hasa_scene_look_up(world, (HasaScene){0}, id, &entity);
    return entity;
}

bool hasa_scene_next_id(const HasaWorld *world, HasaScene scene, HasaSceneId *id)
{
    const HasaOpenScene *owner = owner_of_ids(world, scene.number);
    if (!owner)
        return false;
    const HasaIds *ids = &hasa_scenes(world)->ids;
    uint32_t position = id->position ? ids->items[id->position].next : owner->first_id;
    while (position && (ids->items[position].is_name || ids->items[position].is_removed))
        position = ids->items[position].next;
    if (position)
        *id = (HasaSceneId){hasa_id_text(ids, position), entity_of_id(world, position), position};
    return position != 0;
}

static void append_id(HasaIds *ids, HasaOpenScene *owner, uint32_t position)
{
    *(owner->first_id ? &ids->items[owner->last_id].next : &owner->first_id) = position;
    owner->last_id = position;
}

void hasa_scene_set_id(HasaWorld *world, HasaScene scene, const char *id, HasaEntity entity)
{
    HasaOpenScene *owner = owner_of_ids(world, scene.number);
    if (!owner)
        return;
    HasaIds *ids = &hasa_scenes(world)->ids;
    uint32_t position = hasa_ids_find(ids, scene.number, id);
    if (!position) {
        position = hasa_ids_add(ids, scene.number, id, false);
        append_id(ids, owner, position);
    }
    ids->items[position].entity = entity;
}

void hasa_scene_remove_id(HasaWorld *world, HasaScene scene, const char *id)
{
    HasaIds *ids = &hasa_scenes(world)->ids;
    hasa_ids_remove(ids, hasa_ids_find(ids, scene.number, id));
}

static void squeeze_scene_ids(HasaWorld *world)
{
    HasaScenes *scenes = hasa_scenes(world);
    if (!hasa_ids_squeeze(&scenes->ids))
        return;
    scenes->outside.first_id = 0;
    for (size_t i = 0; i < scenes->open_count; i++)
        scenes->open[i].first_id = 0;
    for (uint32_t position = 1; position < scenes->ids.count; position++)
        append_id(&scenes->ids, owner_of_ids(world, scenes->ids.items[position].scene), position);
}

/* Adding and forgetting scenes */

bool hasa_grow_scenes(HasaWorld *world, size_t scene_count, size_t id_count, size_t text_size)
{
    HasaScenes *scenes = hasa_scenes(world);
    HasaOpenScene *open = hasa_grow(world, scenes->open, &scenes->open_capacity, scene_count + 1, sizeof *open);
    if (!open)
        return false;
    scenes->open = open;
    return hasa_ids_reserve(world, &scenes->ids, id_count, text_size);
}

HasaResult hasa_scenes_reserve(HasaWorld *world, size_t scene_count, size_t id_count, size_t text_size)
{
    const HasaScenes *scenes = (const HasaScenes *)hasa_start_addon(world, &hasa_scenes_addon);
    if (!scenes)
        return HASA_NO_MEMORY;
    squeeze_scene_ids(world);
    if (scene_count > UINT32_MAX - scenes->opened || text_size > MOST_SCENE_BYTES - scenes->ids.text_size)
        return HASA_LIMIT;
    return hasa_grow_scenes(world, scenes->open_count + scene_count, scenes->ids.count + scene_count + id_count,
                            scenes->ids.text_size + text_size)
               ? HASA_OK
               : HASA_NO_MEMORY;
}

bool hasa_scenes_skip_to(HasaWorld *world, uint32_t opened)
{
    if (opened < hasa_scenes_opened(world))
        return false;
    if (opened)
        hasa_scenes(world)->opened = opened;
    return true;
}

HasaScene hasa_scene_add(HasaWorld *world, const char *name)
{
    HasaScenes *scenes = hasa_scenes(world);
    HasaOpenScene *scene = &scenes->open[scenes->open_count++];
    *scene = (HasaOpenScene){.number = ++scenes->opened};
    append_id(&scenes->ids, scene, hasa_ids_add(&scenes->ids, scene->number, name, true));
    return (HasaScene){scene->number};
}

void hasa_forget_scene(HasaWorld *world, HasaOpenScene *scene)
{
    HasaScenes *scenes = hasa_scenes(world);
    for (uint32_t position = scene->first_id; position; position = scenes->ids.items[position].next)
        hasa_ids_remove(&scenes->ids, position);
    scenes->open_count--;
    memmove(scene, scene + 1, (size_t)(scenes->open + scenes->open_count - scene) * sizeof *scene);
}
