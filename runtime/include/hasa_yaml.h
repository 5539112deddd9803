/* Worlds as YAML: scenes and saves. Link with -lhasa_yaml -lhasa -lyaml -lm.
 *
 * A file that cannot be read or written, or that has mistakes, is HASA_BAD_FILE. `on_error` then gets one message with
 * all of them, worded as a compiler's. The strings and lists that a file supplies belong to the world. */
#ifndef HASA_YAML_H
#define HASA_YAML_H

#include "hasa.h"
#include "hasa_tuning.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Scenes */

/* Adds a scene's entities, all or none. It may be called wherever a factory may. All values, references and parents are
 * in place before `create` runs for each entity, parents first, and then `activate`. */
HasaResult hasa_scene_spawn(HasaWorld *world, const char *path);
/* `name` stands for the text in messages. */
HasaResult hasa_scene_spawn_memory(HasaWorld *world, const char *name, const char *text, size_t length);
/* The entity that a scene last gave this id, or null if there is none or it was destroyed. Saves keep these ids. */
HasaEntity hasa_scene_entity(const HasaWorld *world, const char *id);

/* Saves. Saving and loading are errors in a method, hook or defer scope. */

/* Replaces the file only once the new one is whole and on disk. */
HasaResult hasa_save(HasaWorld *world, const char *path);
/* Replaces the world's contents as hasa_snapshot_restore does. After any failure but HASA_REFUSED and HASA_RUNAWAY,
 * which come from hooks, the world is as it was. */
HasaResult hasa_load(HasaWorld *world, const char *path);

typedef struct HasaSave {
    char *text; /* a NUL follows it */
    size_t length;

    size_t hasa_size; /* from here on, the library's own */
    void (*hasa_release)(void *user, void *memory, size_t size);
    void *hasa_user;
} HasaSave;

/* Overwrites *save, with all zero after a failure. The text comes from the world's allocator; it may outlive the world,
 * but not the allocator. */
HasaResult hasa_save_memory(HasaWorld *world, HasaSave *save);
/* Leaves *save all zero, and does nothing if it is. */
void hasa_save_free(HasaSave *save);
/* `name` stands for the text in messages. */
HasaResult hasa_load_memory(HasaWorld *world, const char *name, const char *text, size_t length);

#ifdef __cplusplus
}
#endif

#endif
