/* Worlds as YAML: scenes, saves, mods and live tuning. Link with -lhasa_yaml -lhasa -lyaml -lm.
 *
 * A file that cannot be read or written, or that has mistakes, is HASA_BAD_FILE. `on_error` then gets one message with
 * all of them, worded as a compiler's. The strings and lists that a file supplies belong to the world.
 * In the calls that read from memory, `name` stands for the text in messages. */
#ifndef HASA_YAML_H
#define HASA_YAML_H

#include "hasa.h"
#include "hasa_scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* YAML text that hasa has written. It comes from the world's allocator; it may outlive the world, but not the
 * allocator. A call that fills one in overwrites it, with all zero after a failure. */
typedef struct HasaSave {
    char *text; /* a NUL follows it */
    size_t length;
    size_t cut_references; /* to living entities that are not in it and have no id, which it holds as null */

    size_t hasa_size; /* from here on, the library's own */
    void (*hasa_release)(void *user, void *memory, size_t size);
    void *hasa_user;
} HasaSave;

/* Leaves *save all zero, and does nothing if it is. */
void hasa_save_free(HasaSave *save);

/* Scenes. They may be spawned and opened wherever a factory may be called. */

/* Adds a scene's entities, all or none. All values, references and parents are in place before `create` runs for each
 * entity, parents first, and then `activate`. hasa_scene_entity finds their ids. */
HasaResult hasa_scene_spawn(HasaWorld *world, const char *path);
HasaResult hasa_scene_spawn_memory(HasaWorld *world, const char *name, const char *text, size_t length);

/* The same, but the entities and their ids belong to a new scene, which can be closed as a whole. Its name, for
 * hasa_scene_named, is `path` or `name`. Both take what hasa_scene_save wrote, too. All zero after a failure. */
HasaScene hasa_scene_open(HasaWorld *world, const char *path);
HasaScene hasa_scene_open_memory(HasaWorld *world, const char *name, const char *text, size_t length);

/* Saves. Saving and loading are errors in a method, hook or defer scope. */

/* Replaces the file only once the new one is whole and on disk. */
HasaResult hasa_save(HasaWorld *world, const char *path);
HasaResult hasa_save_memory(HasaWorld *world, HasaSave *save);
/* Replaces the world's contents as hasa_snapshot_restore does. After any failure but HASA_REFUSED and HASA_RUNAWAY,
 * which come from hooks, no hook has run and the world is as it was. */
HasaResult hasa_load(HasaWorld *world, const char *path);
HasaResult hasa_load_memory(HasaWorld *world, const char *name, const char *text, size_t length);

/* An open scene's entities as they are now, and no globals. */
HasaResult hasa_scene_save(HasaWorld *world, HasaScene scene, HasaSave *save);

/* Single entities and values, for editors and consoles */

/* An entity and its descendants, as a scene; or as a scene's save, if it has a value that a scene would refuse. */
HasaResult hasa_entity_yaml(HasaWorld *world, HasaEntity entity, HasaSave *save);
/* Sets a value as a scene would, with its checks, or changes nothing. `path` is like "living.hp", "common.pos.x" or
 * "bag.stacks[2].count", or with a null entity "globals.score". `value` is YAML, in which an entity is `none`, an id
 * that hasa_scene_entity knows, or a handle as saves spell it. A mistake in either is HASA_BAD_ARGUMENT. */
HasaResult hasa_set_field(HasaWorld *world, HasaEntity entity, const char *path, const char *value);

/* Mods. Both take all of a mod or none, and are errors in a method, hook or defer scope. */

HasaResult hasa_mod_load(HasaWorld *world, const char *path);
HasaResult hasa_mod_load_memory(HasaWorld *world, const char *name, const char *text, size_t length);

/* Live tuning. Both are errors in a method, hook or defer scope. */

/* Reads the schema at `path` again, and applies the world's mods to it. Props and entries change at once. The globals
 * and living entities take a new default wherever nothing else has set the value; no hook runs, and no entity moves.
 * A file that has an error, needs a compile or looks half written is HASA_BAD_FILE and changes nothing. */
HasaResult hasa_tune(HasaWorld *world, const char *path);
/* For every frame: calls hasa_tune the first time, and then whenever the schema or one of its imports has been edited.
 * True if that changed a default, a prop, an entry or a range. A bad file is reported once each time that it is saved.
 */
bool hasa_tune_if_edited(HasaWorld *world, const char *path);

#ifdef __cplusplus
}
#endif

#endif
