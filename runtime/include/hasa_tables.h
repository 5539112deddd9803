/* For generated code and the runtime only: the tables that describe a schema.
 *
 * Generated tables are constant. A world whose schema has props or data gets its own copy of those values when it is
 * made (content/copy.c). That copy never moves, and tuning and mods write to it in place, so a pointer to props or
 * to an entry stays valid and sees every change. All else here they change by giving the world another HasaSchema. */
#ifndef HASA_TABLES_H
#define HASA_TABLES_H

#include "hasa.h"

#ifdef __cplusplus
extern "C" {
#endif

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
    const void *part_props; /* see hasa_part_props */
    HasaTrait component;    /* what the part holds. With 0 here, `part_props` is not read, and is looked up instead. */
} HasaSelf;

/* Components */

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
    bool must_leave; /* some level of it has hooks but not `restore`, so its entity cannot stay through a restore */
    uint32_t link_count;
    const HasaTrait *interfaces;
    const HasaState *sets_states;
    const HasaLinkInfo *links;
    HasaCreateHook create;
    HasaHook destroy;
    HasaHook activate;
    HasaHook deactivate;
    HasaHook restore;
    const HasaShape *shape;
    /* Both are NULL without props. An heir's props start with its parent's, as its fields do. */
    const HasaShape *props_shape;
    const void *props; /* its own defaults, for a slot that did not start with it */
} HasaComponentInfo;

/* Entity types */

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
    uint32_t def_offset;   /* 0 if the type's def has no member for it */
    uint32_t props_offset; /* in the type's props; 0 if `component` has none */
    uint64_t inactive_in;
    uint64_t when;     /* all of these must hold */
    uint64_t when_any; /* one of these must hold, unless it is 0 */
    uint64_t unless;
    const HasaWire *wires;
    const char *doc;
    HasaOldNames was;
} HasaPartInfo;

/* A part of a declared child, as the declaration has it start. */
typedef struct HasaChildPart {
    HasaTrait component; /* 0 for an empty slot */
    bool disabled;
    const void *values; /* a struct of `component`; NULL if that has no fields */
} HasaChildPart;

/* A declared child. Whatever is 0 or NULL is as the child's type has it. */
typedef struct HasaChildInfo {
    HasaChild name;
    HasaType type;
    HasaState state;
    const void *common;
    const HasaChildPart *parts;           /* one for each part of `type` */
    const struct HasaChildInfo *children; /* one for each child of `type`, and used in their place */
    const char *doc;
    HasaOldNames was;
} HasaChildInfo;

typedef struct HasaLifecycle HasaLifecycle;

/* A variant is a copy of its base's entry with another name, def, props and perhaps `parts`. All offsets and sizes are
 * its base's, so it shares that one's lifecycle and loops. */
typedef struct HasaTypeInfo {
    const char *name;
    const void *defaults; /* a def, which starts with the common fields */
    const void *props;    /* the schema's props, then those of each part at its `props_offset` */
    uint32_t def_size;
    uint32_t props_size;   /* of all that; 0 if neither the schema nor any part has props */
    uint32_t state_offset; /* in a def */
    HasaType base;         /* the compiled type of a variant; 0 in a compiled type */
    uint8_t state_count;
    uint8_t condition_count;
    uint8_t part_count;
    uint8_t child_count;
    uint8_t holds; /* HASA_HOLDS_... of the common fields and of every component that a part or slot can be */
    const HasaState *states;
    const uint64_t *transitions; /* per state, the states that may follow it; NULL allows all */
    const HasaCondition *conditions;
    const HasaPartInfo *parts;
    const HasaChildInfo *children;
    const HasaLifecycle *lifecycle;
    const char *doc;
    HasaOldNames was, retired;
    const HasaOldNames *states_were; /* per state; NULL if none has `was` */
    const HasaOldNames *conditions_were;
} HasaTypeInfo;

/* Data */

typedef struct HasaEntryInfo {
    const char *name;
    const void *values; /* NULL for a compiled entry: see hasa_entry_values */
    const char *doc;
    HasaOldNames was;
} HasaEntryInfo;

typedef struct HasaDataInfo {
    const HasaShape *shape;       /* of an entry; it has the table's name, doc and old names */
    const HasaShape *id_shape;    /* of a field that refers to one */
    uint32_t offset;              /* of entry 1 in the schema's `entries`; the other compiled ones follow it */
    uint32_t compiled_count;      /* ids run from 1 to this, and then those that mods added... */
    uint32_t count;               /* ...to this */
    const HasaEntryInfo *entries; /* by id; item 0 is none */
    const uint16_t *by_name;      /* the `count` ids, in the order of strcmp */
} HasaDataInfo;

/* Relations and events */

typedef struct HasaRelationInfo {
    const char *name;
    HasaTrait from, to;   /* 0 is any entity */
    HasaCondition grants; /* or 0 */
    bool destroys;        /* `if_lost: destroy` */
    const char *doc;
    HasaOldNames was;
} HasaRelationInfo;

typedef struct HasaEventInfo {
    const HasaShape *shape; /* it has the event's name and doc */
    uint32_t align;
} HasaEventInfo;

/* The schema */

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

/* By kind. Those that need a declaration are left empty. */
extern const HasaShape hasa_builtin_shapes[HASA_KIND_TEXT + 1];

#define HASA_BUILTIN(KIND) (&hasa_builtin_shapes[HASA_KIND_##KIND])
#define HASA_OLD_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A definition, and a digest of all in it that live tuning cannot change. Or a mod, and a digest of what it says. */
typedef struct HasaFingerprint {
    const char *name;
    uint64_t digest;
} HasaFingerprint;

typedef struct HasaAddon HasaAddon;

/* An array that is indexed by number has an item 0, which stands for none and is counted. */
typedef struct HasaSchema {
    uint32_t version;    /* HASA_GENERATED_VERSION, and first in every version */
    uint32_t type_count; /* variants follow the compiled types */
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

    /* By number too, but NULL, with a count of 0, in a schema that has none. */
    const HasaDataInfo *data;
    const HasaRelationInfo *relations;
    const HasaEventInfo *events;
    uint32_t data_count;
    uint32_t relation_count;
    uint32_t event_count;
    uint32_t entries_size;
    const void *entries; /* the compiled entries of every table, in one block */

    /* These have no item for none. The shapes are, in this order: the declared types, each after those that it holds by
     * value; the globals, common fields and props; the components; the props of those that have them; each table's
     * entry and id; the events; and the items of maps. */
    uint32_t shape_count;
    uint32_t declared_type_count;
    uint32_t fingerprint_count;
    uint32_t mod_count;
    const HasaShape *shapes;
    const HasaFingerprint *fingerprints; /* as schema/fingerprint.h lists them, the whole schema's first */
    const HasaFingerprint *mods;         /* those loaded, in order */

    /* What a new world starts, in order and ended by NULL; or NULL. Generated code names only the add-ons that the
     * schema's keys need, so no other is linked. */
    const HasaAddon *const *addons;
    /* The generated tables: these themselves, or those of which they are a world's copy. */
    const struct HasaSchema *compiled;
    /* Never called. In an unoptimised build it has the linker keep the function for debuggers. */
    void (*dump)(const HasaWorld *world, HasaEntity entity, FILE *stream);
} HasaSchema;

/* The props of a part that now holds `component`, given its entity type's props. They mean nothing if the component has
 * none. For a part that is no slot this is one addition, and the same for every row of a table. */
static inline const void *hasa_part_props(const HasaSchema *schema, const void *type_props, const HasaPartInfo *part,
                                          HasaTrait component)
{
    return component == part->component ? (const unsigned char *)type_props + part->props_offset
                                        : schema->components[component].props;
}

/* `id` is from 1 to the table's count. */
static inline const void *hasa_entry_values(const HasaSchema *schema, const HasaDataInfo *table, uint32_t id)
{
    if (id > table->compiled_count)
        return table->entries[id].values;
    return (const unsigned char *)schema->entries + table->offset + (size_t)(id - 1) * table->shape->size;
}

/* Assertions on the types of libraries */

enum {
    HASA_C_SIGNED = 1,
    HASA_C_UNSIGNED = 2,
    HASA_C_INTEGER = HASA_C_SIGNED | HASA_C_UNSIGNED,
    HASA_C_REAL = 4,
    HASA_C_BOOL = 8,
    HASA_C_STRING = 16
};

/* Where a compiler makes enums unsigned, this one is compatible with `unsigned`, and with no other enum. */
enum HasaOtherEnum { HASA_OTHER_ENUM };

/* What `pointer` points to, if that is a number or string, or arrays of them with these `lengths`, such as [4][4];
 * else 0. The sign of a plain char or an enum is the compiler's choice, so those count as both. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): `lengths` is part of a type */
#define HASA_C_FORM(pointer, lengths) _Generic((pointer), \
    signed char (*) lengths: HASA_C_SIGNED, unsigned char (*) lengths: HASA_C_UNSIGNED, \
    short (*) lengths: HASA_C_SIGNED, unsigned short (*) lengths: HASA_C_UNSIGNED, \
    long (*) lengths: HASA_C_SIGNED, unsigned long (*) lengths: HASA_C_UNSIGNED, \
    long long (*) lengths: HASA_C_SIGNED, unsigned long long (*) lengths: HASA_C_UNSIGNED, \
    int (*) lengths: HASA_C_SIGNED, \
    unsigned (*) lengths: _Generic((pointer), enum HasaOtherEnum (*) lengths: HASA_C_UNSIGNED, default: HASA_C_INTEGER), \
    char (*) lengths: HASA_C_INTEGER, _Bool (*) lengths: HASA_C_BOOL, \
    float (*) lengths: HASA_C_REAL, double (*) lengths: HASA_C_REAL, \
    char *(*) lengths: HASA_C_STRING, const char *(*) lengths: HASA_C_STRING, \
    default: 0)
#define HASA_POINTS_TO(pointer, forms, lengths) ((HASA_C_FORM(pointer, lengths) & (forms)) != 0)
/* An array is not: as a value it is a pointer. */
#define HASA_IS_ASSIGNABLE(Type) _Generic(*(Type *)0, Type: 1, default: 0)
#define HASA_LIES_ALIKE(Foreign, Ours, member) \
    (offsetof(Foreign, member) == offsetof(Ours, member) && sizeof(((Foreign *)0)->member) == sizeof(((Ours *)0)->member))
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#ifdef __cplusplus
}
#endif

#endif
