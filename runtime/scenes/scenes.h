/* Open scenes and ids, for the code that reads and writes files. A null scene stands for the world's own ids, which
 * hasa_scene_entity finds. A name or id that these functions give lasts until the next call that adds or closes. */
#ifndef HASA_SCENES_SCENES_H
#define HASA_SCENES_SCENES_H

#include "hasa_scenes.h"

extern const struct HasaAddon hasa_scenes_addon;

/* Reading */

/* The open scene after `scene`, oldest first. Start from null; null ends it. */
HasaScene hasa_scene_after(const HasaWorld *world, HasaScene scene);
/* NULL unless it is open. */
const char *hasa_scene_name(const HasaWorld *world, HasaScene scene);
/* A scene's members, which are its entities that have no parent, in the order in which they joined. Start from the null
 * entity; null ends it. The world is settled, and does not change meanwhile. */
HasaEntity hasa_scene_member_after(const HasaWorld *world, HasaScene scene, HasaEntity member);
/* How many scenes the world has ever opened. Handles are numbered by it, so a save holds it. */
uint32_t hasa_scenes_opened(const HasaWorld *world);

typedef struct HasaSceneId {
    const char *id;
    HasaEntity entity; /* null if it was destroyed: a save keeps such an id too */
    uint32_t position; /* the loop's own */
} HasaSceneId;

/* A scene's ids, in the order in which they were first given. Start from all zero. */
bool hasa_scene_next_id(const HasaWorld *world, HasaScene scene, HasaSceneId *id);
/* Whether the id was ever given. If so, *entity is its entity, or null if that was destroyed. */
bool hasa_scene_look_up(const HasaWorld *world, HasaScene scene, const char *id, HasaEntity *entity);

/* Adding. None of these reports a failure or runs a hook, so they serve a world that is being built as well.
 *
 * To open a scene: reserve; add it; place its entities; join each one that has no parent; set the ids; then gather, run
 * the hooks, settle, and gather into the former scene again. If the hooks fail, call hasa_scene_close. */

/* Makes room for so many more scenes and ids. `text_size` is the bytes of their names and ids, with a NUL for each. It
 * gives HASA_NO_MEMORY or HASA_LIMIT; after HASA_OK, the calls below cannot fail for either. */
HasaResult hasa_scenes_reserve(HasaWorld *world, size_t scene_count, size_t id_count, size_t text_size);
/* Opens an empty scene. Its number is one more than hasa_scenes_opened. */
HasaScene hasa_scene_add(HasaWorld *world, const char *name);
/* For a load, before each hasa_scene_add and at the end, so that handles come back as they were. Reserve first. False
 * if `opened` is less than hasa_scenes_opened. */
bool hasa_scenes_skip_to(HasaWorld *world, uint32_t opened);
/* Makes a living entity the last member of an open scene. False if it is not alive or has a parent. One that is later
 * given a parent stops being a member. */
bool hasa_scene_join(HasaWorld *world, HasaScene scene, HasaEntity entity);
/* `entity` may be null. Setting an id that is there needs no room. */
void hasa_scene_set_id(HasaWorld *world, HasaScene scene, const char *id, HasaEntity entity);
/* Takes back an id that was new, when a spawn fails. */
void hasa_scene_remove_id(HasaWorld *world, HasaScene scene, const char *id);
/* From now on every new entity joins `scene`, or none for null. Gives the scene that they joined until now. */
HasaScene hasa_scene_gather(HasaWorld *world, HasaScene scene);

#endif
