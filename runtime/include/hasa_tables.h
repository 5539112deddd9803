/* For generated code and the runtime only: the constant tables that describe a schema. */
#ifndef HASA_TABLES_H
#define HASA_TABLES_H

#include "hasa.h"

/* A trait is a component or an interface: something that a part can be. Components are numbered from 1, and
 * interfaces follow them. */
typedef uint16_t HasaTrait;

/* A generated Self before it has its types. */
typedef struct HasaSelf {
    HasaWorld *world;
    HasaEntity entity;
    HasaPart part;
    void *common;
    const void *props;
} HasaSelf;

typedef bool (*HasaCreateHook)(void *component, const HasaSelf *self);
typedef void (*HasaHook)(void *component, const HasaSelf *self);

typedef struct HasaLinkInfo {
    const char *name;
    uint32_t offset;
    HasaTrait target;
    bool optional;
    bool active;
} HasaLinkInfo;

/* The lists include what is inherited. So do the hooks, but for `create`, which may refuse between two levels. */
typedef struct HasaComponentInfo {
    const char *name;
    const void *defaults; /* NULL if it has no fields */
    uint32_t size;        /* 0 for a tag */
    uint32_t align;
    HasaTrait parent;
    uint16_t interface_count;
    uint16_t state_count;
    uint32_t link_count;
    const HasaTrait *interfaces;
    const HasaState *sets_states;
    const HasaLinkInfo *links;
    HasaCreateHook create;
    HasaHook destroy;
    HasaHook activate;
    HasaHook deactivate;
    const HasaShape *shape;
} HasaComponentInfo;

/* Where a part's link goes. A slot lists only what the schema names; its other links are found when it is plugged. */
typedef struct HasaWire {
    const char *link; /* NULL ends a list */
    HasaPart target;  /* 0 for none */
} HasaWire;

/* Bit n of a mask is the entity type's state n, or its condition n. */
typedef struct HasaPartInfo {
    HasaPart name;
    HasaTrait component; /* 0 in a slot that starts empty */
    HasaTrait slot;      /* what it accepts, or 0 */
    bool disabled;
    bool keep;
    uint32_t def_offset; /* 0 if the type's def has no member for it */
    uint64_t inactive_in;
    uint64_t when;
    uint64_t unless;
    const HasaWire *wires;
    const char *doc;
    HasaOldNames was;
} HasaPartInfo;

typedef struct HasaChildInfo {
    HasaChild name;
    HasaType type;
    const void *common; /* NULL for the child type's own */
    const char *doc;
    HasaOldNames was;
} HasaChildInfo;

typedef struct HasaLifecycle HasaLifecycle;

typedef struct HasaTypeInfo {
    const char *name;
    const void *defaults; /* a def, which starts with the common fields */
    const void *props;
    uint32_t def_size;
    uint32_t state_offset; /* in a def */
    uint8_t state_count;
    uint8_t condition_count;
    uint8_t part_count;
    uint8_t child_count;
    /* These two count every component that a slot accepts. */
    bool has_arrival_hooks; /* `create` or `activate` */
    bool has_opaque;        /* in a part or the common fields */
    const HasaState *states;
    const uint64_t *transitions; /* per state, the states that may follow it; NULL allows all */
    const HasaCondition *conditions;
    const HasaPartInfo *parts;
    const HasaChildInfo *children;
    const HasaLifecycle *lifecycle; /* NULL unless the type is small */
    const char *doc;
    HasaOldNames was, retired;
    const HasaOldNames *states_were; /* per state; NULL if none has `was` */
    const HasaOldNames *conditions_were;
} HasaTypeInfo;

typedef struct HasaNames {
    const char *const *items;
    uint32_t count;
    const char *const *docs; /* NULL if none has one */
} HasaNames;

typedef struct HasaStructInfo {
    uint32_t size;
    uint32_t align;
    const void *defaults;
    const HasaShape *shape;
} HasaStructInfo;

/* By kind, up to HASA_KIND_ENTITY_TYPE. */
extern const HasaShape hasa_builtin_shapes[HASA_KIND_ENUM];

#define HASA_BUILTIN(KIND) (&hasa_builtin_shapes[HASA_KIND_##KIND])
#define HASA_OLD_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A definition, and a digest of all in it that live tuning cannot change. */
typedef struct HasaFingerprint {
    const char *name;
    uint64_t digest;
} HasaFingerprint;

/* Every array here is indexed by number, so its item 0 stands for none and is counted. */
typedef struct HasaSchema {
    uint32_t version; /* HASA_GENERATED_VERSION, and first in every version */
    uint32_t type_count;
    uint32_t component_count;
    const HasaTypeInfo *types;
    const HasaComponentInfo *components;
    HasaNames interfaces; /* interface n is the trait component_count - 1 + n */
    HasaNames states;
    HasaNames parts;
    HasaNames conditions;
    HasaNames children;
    HasaStructInfo globals;
    HasaStructInfo common;
    HasaStructInfo props;
    HasaOldNames retired;
    /* These have no item for none: the declared types, each after those that it holds by value; then the globals,
     * common fields and props; then the components. */
    const HasaShape *shapes;
    uint32_t shape_count;
    uint32_t fingerprint_count;
    const HasaFingerprint *fingerprints; /* one for the whole schema, then in the order of the shapes and the types */
    /* The generated tables: these themselves, or those of which they are a tuned copy. */
    const struct HasaSchema *compiled;
    /* Never called. It has the linker keep the function for debuggers. */
    void (*dump)(const HasaWorld *world, HasaEntity entity, FILE *stream);
} HasaSchema;

#endif
