/* A scene while it is put together, and then as text in which each line knows where in the map it came from. */
#ifndef HASA_TILED_SCENE_TEXT_H
#define HASA_TILED_SCENE_TEXT_H

#include "yaml/document.h"

/* A place in the map, and the words for it that start a message. */
typedef struct Origin {
    Location at;
    const char *subject;
} Origin;

/* A key with its value on one line, or with more keys below it. The root has no key. */
typedef struct SceneKey {
    const char *key;
    const char *value;
    Origin origin;
    struct SceneKey *children;
    size_t child_count;
} SceneKey;

/* Start one with the arena of its text. */
typedef struct SceneText {
    Text text;
    Origin *origins; /* per line */
    size_t line_count;
} SceneText;

/* Sets the value at a path, in place of whatever was there. */
void hasa_set_scene_key(Arena *arena, SceneKey *root, const char *const *keys, size_t count, const char *value,
                        Origin origin);
/* NULL if nothing is there. */
const SceneKey *hasa_find_scene_key(const SceneKey *root, const char *const *keys, size_t count);

void hasa_add_scene_line(SceneText *scene, const char *line, Origin origin);
/* Adds the root's keys at the top level, or as an item of `entities`. */
void hasa_add_scene_keys(SceneText *scene, const SceneKey *root, bool is_item);

/* Text as one YAML scalar, with quotes unless it is a plain name or number. */
const char *hasa_yaml_word(Arena *arena, const char *text);
/* A tree on one line. */
void hasa_add_flow(Text *out, const Node *node);

#endif
