/* Reflection: a schema as data, for inspectors, editors and script bindings. hasa.h includes this.
 *
 * What these functions describe lasts as long as the world. A question without an answer, such as a position past the
 * end or a stale handle, gives all zero; so a loop ends at the first NULL name. A `doc` is NULL if there is none.
 * Later releases may add members to these structs. */
#ifndef HASA_REFLECT_H
#define HASA_REFLECT_H

#include "hasa.h"
#include "hasa_kinds.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The names under `was` or `retired`, ended by NULL; or NULL if there are none. */
typedef const char *const *HasaOldNames;

typedef struct HasaConstant {
    const char *name;
    int64_t value; /* a flag's is its mask */
    const char *doc;
    HasaOldNames was;
} HasaConstant;

typedef struct HasaShape HasaShape;

typedef struct HasaField {
    const char *name;
    const HasaShape *shape; /* of one item */
    uint32_t offset;
    uint32_t array; /* the length, or 0 */
    bool list;
    const void *min, *max; /* each points to one item, or is NULL */
    const char *doc;
    HasaOldNames was;
} HasaField;

/* A field's type, a component, or the globals, common fields or props. */
struct HasaShape {
    const char *name;
    HasaKind kind;
    uint32_t size;
    const HasaShape *parent; /* the component that it extends */
    const HasaField *own_fields;
    const HasaConstant *constants;
    uint32_t own_field_count;
    uint32_t constant_count;
    const void *defaults; /* a struct's; NULL if they are all zero */
    bool has_opaque;      /* it is opaque, or a field is at any depth, not counting the structs in lists */
    const char *doc;
    HasaOldNames was, retired;
};

/* Values in memory, side by side: `count` of them, each shape->size bytes. The items of a list, and props, are
 * read-only. */
typedef struct HasaValues {
    const HasaShape *shape;
    void *address;
    size_t count;
} HasaValues;

/* An entity type, or one of its states, conditions, parts or children. */
typedef struct HasaEntry {
    const char *name;
    const char *doc;
    uint16_t id;                /* its HasaType, HasaState, HasaCondition, HasaPart or HasaChild */
    HasaType child_type;        /* a child's */
    const HasaShape *component; /* a part's; in a slot the one that it starts with, if any */
    const char *slot;           /* the interface or component that a slot accepts */
} HasaEntry;

/* The schema. Positions start at 0. */

HasaEntry hasa_reflect_type(const HasaWorld *world, size_t position);
HasaEntry hasa_reflect_state(const HasaWorld *world, HasaType type, size_t position);
HasaEntry hasa_reflect_condition(const HasaWorld *world, HasaType type, size_t position);
HasaEntry hasa_reflect_part(const HasaWorld *world, HasaType type, size_t position);
HasaEntry hasa_reflect_child(const HasaWorld *world, HasaType type, size_t position);
/* A struct's or component's fields, the inherited ones first. Links are not fields. `shape` may be NULL. */
const HasaField *hasa_reflect_field(const HasaShape *shape, size_t position);

/* Values */

HasaValues hasa_reflect_globals(const HasaWorld *world);
HasaValues hasa_reflect_props(const HasaWorld *world, HasaType type);
HasaValues hasa_reflect_common(const HasaWorld *world, HasaEntity entity);
/* What a part holds now, active or not. */
HasaValues hasa_reflect_component(const HasaWorld *world, HasaEntity entity, HasaPart part);
/* A field of the struct at `record`: its one value, or the items of its array or list. */
HasaValues hasa_reflect_values(const HasaField *field, const void *record);

/* Prints an entity, to standard error for a NULL stream. It changes nothing, and is in every program that makes a
 * world, so a debugger can call it at any time. */
void hasa_dump(const HasaWorld *world, HasaEntity entity, FILE *stream);

#ifdef __cplusplus
}
#endif

#endif
