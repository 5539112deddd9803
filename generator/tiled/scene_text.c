#include "tiled/scene_text.h"

#include "base/unicode.h"
#include "inspect/values.h"
#include "yaml/words.h"

#include <string.h>

static SceneKey *find_child(const SceneKey *parent, const char *key)
{
    for (size_t i = 0; i < parent->child_count; i++)
        if (strcmp(parent->children[i].key, key) == 0)
            return &parent->children[i];
    return NULL;
}

void hasa_set_scene_key(Arena *arena, SceneKey *root, const char *const *keys, size_t count, const char *value,
                        Origin origin)
{
    SceneKey *at = root;
    for (size_t i = 0; i < count; i++) {
        SceneKey *child = find_child(at, keys[i]);
        if (!child) {
            child = ARENA_PUSH(arena, SceneKey, at->children, at->child_count);
            *child = (SceneKey){.key = keys[i], .origin = origin};
        }
        at = child;
    }
    *at = (SceneKey){.key = at->key, .value = value, .origin = origin};
}

const SceneKey *hasa_find_scene_key(const SceneKey *root, const char *const *keys, size_t count)
{
    for (size_t i = 0; root && i < count; i++)
        root = find_child(root, keys[i]);
    return root;
}

void hasa_add_scene_line(SceneText *scene, const char *line, Origin origin)
{
    hasa_text_add(&scene->text, line);
    hasa_text_add_char(&scene->text, '\n');
    *ARENA_PUSH(scene->text.arena, Origin, scene->origins, scene->line_count) = origin;
}

static void add_keys(SceneText *scene, const SceneKey *parent, int indent, bool is_item)
{
    Arena *arena = scene->text.arena;
    for (size_t i = 0; i < parent->child_count; i++) {
        const SceneKey *key = &parent->children[i];
        const char *line =
            hasa_arena_format(arena, "%*s%s:%s%s", indent, is_item && i == 0 ? "- " : "",
                              hasa_yaml_word(arena, key->key), key->value ? " " : "", key->value ? key->value : "");
        hasa_add_scene_line(scene, line, key->origin);
        add_keys(scene, key, indent + 2, false);
    }
}

void hasa_add_scene_keys(SceneText *scene, const SceneKey *root, bool is_item)
{
    add_keys(scene, root, is_item ? 4 : 0, is_item);
}

const char *hasa_yaml_word(Arena *arena, const char *text)
{
    const char *end = text + (text[0] == '-' && text[1]);
    while (is_name_byte(*end) || *end == '.' || (end > text && (*end == '-' || *end == '+')))
        end++;
    return end > text && !*end && !equals_ignoring_case(text, "null") ? text : hasa_quoted(arena, text);
}

void hasa_add_flow(Text *out, const Node *node)
{
    node = hasa_unpack_words(out->arena, node);
    if (node->kind != NODE_LIST && node->kind != NODE_MAP) {
        hasa_text_add(out, node->quoted ? hasa_quoted(out->arena, node->text) : hasa_yaml_word(out->arena, node->text));
        return;
    }
    hasa_text_add(out, node->kind == NODE_LIST ? "[" : "{");
    for (size_t i = 0; i < node->count; i++) {
        hasa_text_add(out, i > 0 ? ", " : "");
        if (node->kind == NODE_MAP) {
            hasa_add_flow(out, node->pairs[i].key);
            hasa_text_add(out, ": ");
        }
        hasa_add_flow(out, node->kind == NODE_MAP ? node->pairs[i].value : node->items[i]);
    }
    hasa_text_add(out, node->kind == NODE_LIST ? "]" : "}");
}
