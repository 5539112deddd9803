/* Reads a scene or a save and checks it against a model. It needs no world, so the hasa command links it too. */
#ifndef HASA_SCHEMA_SCENE_SCENE_H
#define HASA_SCHEMA_SCENE_SCENE_H

#include "schema/model.h"
#include "yaml/document.h"

/* Both count from 1, and 0 is none. An `entity` Value holds a LabelNumber. */
typedef uint32_t EntityNumber;
typedef uint32_t LabelNumber;

/* An id that the file gives or refers to. */
typedef struct Label {
    const char *name;
    Location at; /* where it is given */
    EntityNumber entity;
    uint64_t handle; /* in a save: the bits that the name spells, or 0 */
} Label;

typedef struct SceneEntity {
    const EntityType *type; /* NULL if it is retired or unknown */
    Location at;
    const Symbol *role; /* the name under which its parent declares it, or NULL */
    EntityNumber parent;
    LabelNumber label;
    uint32_t row; /* in a save, if that is not the index in its handle; else 0 */
    uint8_t state;
    bool asleep;
    bool dropped; /* its type or role is retired */
} SceneEntity;

/* A part that the file mentions. */
typedef struct ScenePart {
    size_t position;
    const Component *component; /* NULL in an empty slot */
    const Value *values;
    bool enabled;
} ScenePart;

/* The rest of an entity. What the file leaves alone is the very Value that the model has. */
typedef struct Contents {
    const Value *common;
    ScenePart *parts;
    size_t part_count;
    uint16_t *grants; /* per condition of the type; NULL for none */
} Contents;

/* What hasa_scene_entity is to find. */
typedef struct SceneId {
    const char *name;
    LabelNumber label;
} SceneId;

typedef struct SavedChunk {
    const EntityType *type;
    uint32_t rows;
    Location at;
} SavedChunk;

/* An item of `free`: index, count and generation; or of `spent`: row and index. */
typedef struct SavedRun {
    uint32_t numbers[3];
    Location at;
} SavedRun;

typedef struct SavedRuns {
    SavedRun *items;
    size_t count;
} SavedRuns;

/* A save's `storage`. */
typedef struct SavedStorage {
    bool fits; /* it is there, and still describes the entities under this model */
    SavedChunk *chunks;
    size_t chunk_count;
    SavedRuns free, spent;
} SavedStorage;

/* Start one with its first four members. The rest is the result, which lives in the reader's arena. */
typedef struct Scene {
    const Model *model;
    bool must_be_save;
    /* Optional. Gets each entity of a known type, in order, until the first error. `contents` and `scratch` last for
     * the call, and the entity's parent and role may still change. */
    void (*on_entity)(struct Scene *scene, EntityNumber number, const Contents *contents, Arena *scratch);
    void *user;

    bool is_save;
    const Value *globals;
    SceneEntity *entities; /* declared children too */
    size_t entity_count;
    Label *labels;
    size_t label_count;
    SceneId *ids;
    size_t id_count;
    SavedStorage storage;
} Scene;

/* A file, or with `text` the same in memory. */
typedef struct SceneSource {
    const char *path;
    const char *text;
    size_t length;
} SceneSource;

/* No text at all may come as NULL. */
static inline SceneSource hasa_text_source(const char *name, const char *text, size_t length)
{
    return (SceneSource){name ? name : "(memory)", length ? text : "", length};
}

/* False after any error, which is in the diagnostics. */
bool hasa_scene_read(Scene *scene, Arena *arena, Diagnostics *diagnostics, SceneSource source);

#endif
