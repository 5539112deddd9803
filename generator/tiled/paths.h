/* What the name of a Tiled property means. It is a path of a scene's keys with dots between them, such as
 * "parts.living.set.hp", or short for one: "living.hp", or just "hp". */
#ifndef HASA_TILED_PATHS_H
#define HASA_TILED_PATHS_H

#include "schema/syntax.h"

/* How a value is to be written. */
typedef enum TargetKind {
    TARGET_FIELD,
    TARGET_WORD,      /* a state, a component, `none` or a bool */
    TARGET_NAMES,     /* conditions */
    TARGET_REFERENCE, /* a parent, or the target of a relation */
} TargetKind;

typedef struct Target {
    const char **keys; /* the whole path */
    size_t key_count;
    TargetKind kind;
    const Field *field;
    bool is_ambiguous; /* after a failure: the path could mean more than one field */
} Target;

/* What a path starts from: an entity of `type`, or with NULL the top level of the scene. */
typedef struct PathRoot {
    Arena *arena;
    const Model *model;
    const EntityType *type;
    /* Optional. Gives the name of the component that the slot at this path is set to hold, or NULL. */
    const char *(*find_plug)(const struct PathRoot *root, const Target *slot);
    const void *user;
} PathRoot;

/* Gives NULL, or else what is wrong as a sentence. */
const char *hasa_resolve_path(const PathRoot *root, const char *path, Target *target);
/* The usual short form of the path to a common field, or with `part` to that part's field. */
const char *hasa_short_path(Arena *arena, const Model *model, const Part *part, const char *field);

#endif
