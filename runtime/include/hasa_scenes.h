/* Open scenes, and the ids that scenes give. hasa.h includes this; hasa_yaml.h has the calls that open and save one.
 *
 * An entity belongs to at most one scene, and descendants go with their root. Open scenes, their entities and all ids
 * are part of the world: snapshots and saves hold them. */
#ifndef HASA_SCENES_H
#define HASA_SCENES_H

#include "hasa.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A handle. All zero is null. Once its scene is closed it stays stale, and every function takes it safely. */
typedef struct HasaScene {
    uint32_t number;
} HasaScene;

bool hasa_scene_is_open(const HasaWorld *world, HasaScene scene);
/* The scene that was last opened under this path or name, of those that are still open; or null. */
HasaScene hasa_scene_named(const HasaWorld *world, const char *name);
/* The scene that an entity belongs to, or null. */
HasaScene hasa_scene_of(const HasaWorld *world, HasaEntity entity);

/* The entity that has this id in an open scene. Null if there is none, or it was destroyed. */
HasaEntity hasa_scene_find(const HasaWorld *world, HasaScene scene, const char *id);
/* The entity that hasa_scene_spawn last gave this id. Null if there is none, or it was destroyed. */
HasaEntity hasa_scene_entity(const HasaWorld *world, const char *id);

/* Moves an entity, with its descendants, into a scene, or out of all scenes for a null one. An entity that has a parent
 * cannot leave that parent's scene: HASA_BAD_ARGUMENT. */
HasaResult hasa_scene_adopt(HasaWorld *world, HasaScene scene, HasaEntity entity);
/* Destroys a scene's entities, whose hooks run with HASA_REASON_CLOSE when that settles. Relations to them from outside
 * end, and nothing outside is destroyed. */
HasaResult hasa_scene_close(HasaWorld *world, HasaScene scene);

#ifdef __cplusplus
}
#endif

#endif
