/* Reads a scene or a save and checks it against a model. It needs no world, so the hasa command links it too. */
#ifndef HASA_SCENE_SCENE_H
#define HASA_SCENE_SCENE_H

#include "schema/mod.h"

/* Both count from 1, and 0 is none. */
typedef uint32_t EntityNumber;
typedef uint32_t LabelNumber;

/* An `entity` Value holds a LabelNumber; or for an entity that is in the world already, its handle with this bit. */
#define KNOWN_HANDLE (UINT64_C(1) << 63)

/* A row or a place in an order that the file does not give. It sorts last. */
#define NOT_GIVEN UINT32_MAX

/* An id that the file gives or refers to. */
typedef struct Label {
    const char *name;
    Location at; /* where it is given */
    EntityNumber entity;
    bool is_outside;
    uint64_t handle; /* in a save, the bits that the name spells; for one outside, what `find_outside` gave; else 0 */
} Label;

typedef struct SceneEntity {
    const EntityType *type; /* NULL if it is retired or unknown */
    Location at;
    const Symbol *role; /* the name under which its parent declares it, or NULL */
    EntityNumber parent;
    LabelNumber label;
    uint32_t row, born, joined; /* from a save */
    uint32_t scene;             /* in a save, the number of the open scene that it is a member of, or 0 */
    uint8_t state;
    bool asleep;
    bool remade;  /* it is a declared child whose saved type is retired */
    bool dropped; /* its type or role is retired */
} SceneEntity;

/* The values of a component, the common fields or the globals. */
typedef struct SceneRecord {
    const Value *start;  /* what the schema gives */
    const Value *values; /* with the file's on top. What the file leaves alone is the very Value that `start` has. */
    bool *pinned;        /* per field: a save says that tuning must leave it alone. NULL for none. */
} SceneRecord;

typedef struct ScenePart {
    const Component *component; /* NULL in an empty slot */
    SceneRecord record;
    bool enabled;
    bool is_new; /* this is a save, and it lacks the part */
} ScenePart;

/* The rest of an entity. */
typedef struct Contents {
    SceneRecord common;
    ScenePart *parts; /* per part of the type */
    uint16_t *grants; /* per condition of the type; NULL for none */
} Contents;

/* A list or buffer that is read only once however often a save refers to it, or one that is too long to have a Value
 * for each item. hasa_long_value tells it from other Values. */
typedef struct LongValue {
    Value value;
    const void *packed; /* NULL, or the items as C holds them. `value` then has none. */
    size_t count;
    void *stored; /* starts NULL, for whoever stores the value to find it again */
} LongValue;

/* NULL for any other Value. */
LongValue *hasa_long_value(const Value *value);
/* Writes a bool, number or name as C holds it, in `size` bytes. */
void hasa_pack_leaf(const Type *type, const Value *value, void *address, size_t size);

typedef struct SceneRelation {
    const Relation *relation;
    EntityNumber source;
    LabelNumber target;
    uint32_t rank; /* among the target's sources */
    Location at;
} SceneRelation;

/* What hasa_scene_entity or hasa_scene_find is to find. */
typedef struct SceneId {
    const char *name;
    LabelNumber label; /* 0 if its entity was destroyed */
} SceneId;

typedef struct SceneIds {
    SceneId *items;
    size_t count;
} SceneIds;

/* A scene that was open when its world was saved. */
typedef struct SavedScene {
    uint32_t number;
    const char *name;
    SceneIds ids;
} SavedScene;

/* Neighbouring free indices, and the generation of their next handles. */
typedef struct SavedVacancy {
    uint32_t index, count, generation;
} SavedVacancy;

/* What only a save has. */
typedef struct SaveDetails {
    bool is_of_scene; /* hasa_scene_save wrote it */
    bool is_edited;   /* it has no checksum */
    bool has_handles; /* `storage` is there, and counts the entities rightly */
    bool has_rows;    /* `row` is a row's number in its type. In version 1 it only gives an order. */
    SavedVacancy *vacancies;
    size_t vacancy_count;
    SceneIds world_ids; /* of a scene's entities */
    uint32_t scenes_opened;
    SavedScene *scenes; /* by number */
    size_t scene_count;
} SaveDetails;

/* A model with the mods that are on it. */
typedef struct ModdedModel {
    const Model *model;
    const char **mods;
    size_t mod_count;
} ModdedModel;

typedef struct Scene Scene;

/* Start one with the members up to `user`. The rest is the result, which lives in the reader's arena. */
struct Scene {
    ModdedModel schema;
    bool must_be_save; /* of a whole world */
    /* Optional. Gets each entity of a known type until the first error. `contents` and `scratch` last for the call, and
     * the entity's parent and role may still change. */
    void (*on_entity)(Scene *scene, EntityNumber number, const Contents *contents, Arena *scratch);
    /* Optional. Gives the living entity that has an id outside the file, and its type; both are 0 if it was destroyed.
     * False if no entity ever had that id. */
    bool (*find_outside)(Scene *scene, const char *id, uint64_t *handle, const EntityType **type);
    /* Optional. Gives what a global holds now, for a scene to edit. */
    const Value *(*present_global)(Scene *scene, size_t position);
    void *user;

    bool is_save;
    SceneRecord globals;
    SceneEntity *entities; /* declared children too */
    size_t entity_count;
    Label *labels;
    size_t label_count;
    SceneIds ids;
    SceneRelation *relations; /* those whose two ends are there, each target's sources in order */
    size_t relation_count;
    SaveDetails save;
};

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

/* One value, for an entity of `type` or with NULL for the globals. */
typedef struct LoneValue {
    const EntityType *type;
    const Field *field;
    const Value *base;
    const char *path; /* for messages */
    const char *text;
} LoneValue;

/* Reads it as a scene would, but every id in it is one outside. NULL after an error. */
const Value *hasa_scene_read_value(Scene *scene, Arena *arena, Diagnostics *diagnostics, LoneValue lone);

/* The bits of the handle that a save spells as e7, or e7_2 in a later generation. 0 for any other text. */
uint64_t hasa_spelt_handle(const char *name);

/* Reads a mod and puts it on `schema`, whose list of mods only this function may have grown. After an error it gives
 * NULL and changes nothing. `root` gets the file's tree, unless it is NULL. */
const Mod *hasa_add_mod(ModdedModel *schema, Arena *arena, Diagnostics *diagnostics, SceneSource source,
                        const Node **root);

#endif
