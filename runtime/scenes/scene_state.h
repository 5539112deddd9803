/* How a world keeps its open scenes. An entity's record is an edge, whose target is the number of its scene. Only
 * entities without a parent are listed. */
#ifndef HASA_SCENES_SCENE_STATE_H
#define HASA_SCENES_SCENE_STATE_H

#include "relations/family.h"
#include "rollback/section.h"
#include "scenes/ids.h"
#include "scenes/scenes.h"

typedef struct HasaOpenScene {
    uint32_t number;
    uint32_t first_member;
    uint32_t first_id, last_id; /* positions among the ids; the first is the scene's name */
} HasaOpenScene;

typedef struct HasaScenes {
    HasaParentListener listener;
    HasaOpenScene outside; /* has the world's own ids, and no name or member */
    HasaOpenScene *open;   /* by rising number */
    size_t open_count, open_capacity;
    uint32_t opened;
    uint32_t gathering;
    HasaIds ids;
} HasaScenes;

extern const HasaSection hasa_scenes_section;

/* NULL until the add-on is started. */
static inline HasaScenes *hasa_scenes(const HasaWorld *world)
{
    return (HasaScenes *)world->head.addons[HASA_ADDON_SCENES];
}

static inline HasaEdges hasa_member_edges(const HasaWorld *world)
{
    return hasa_edges(world->head.addons[HASA_ADDON_SCENES], 0);
}

/* NULL unless it is open. */
HasaOpenScene *hasa_open_scene(const HasaWorld *world, uint32_t number);
/* Makes room for so many open scenes, ids and bytes of their text in all. The add-on is started. */
bool hasa_grow_scenes(HasaWorld *world, size_t scene_count, size_t id_count, size_t text_size);
/* Forgets a scene that has no members, with its ids. */
void hasa_forget_scene(HasaWorld *world, HasaOpenScene *scene);

#endif
