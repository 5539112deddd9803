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

/* A field, a prop, or one kind of a one_of. At most one of `array`, `list` and `buffer` is set. A list and a buffer
 * both start with `items` and `count`.
 *
 * A map is a buffer, or in props and data a list, of structs that have the two fields `key` and `value`. */
typedef struct HasaField {
    const char *name;
    const HasaShape *shape; /* of one item */
    uint32_t offset;
    uint32_t array; /* the length, or 0 */
    bool list;
    bool buffer;
    bool map;
    bool local; /* it says `local: true`, or its type is opaque */
    bool required;
    bool has_default;      /* it says `default` */
    const void *min, *max; /* each points to one item, or one value of a map, or is NULL */
    const void *initial;   /* the `default` of a one_of's kind, laid out as the field is; else NULL */
    const char *of;        /* a component's or interface's name, "any", or NULL */
    const char *doc;
    HasaOldNames was;
} HasaField;

enum { HASA_MAP_KEY, HASA_MAP_VALUE }; /* positions among the fields of a map's item */

/* What a value is or holds at any depth, the items of lists, buffers and maps included. A walk that looks for one of
 * these can skip every shape without it. */
enum {
    HASA_HOLDS_OWNED = 1,   /* text, a buffer, or a map that is not constant */
    HASA_HOLDS_SHARED = 2,  /* a string, a list or a constant map */
    HASA_HOLDS_LOCAL = 4,   /* a local field, which every opaque one is */
    HASA_HOLDS_OPAQUE = 8,  /* a C pointer, or a C type with `local: true` */
    HASA_HOLDS_ENTITY = 16, /* a handle */
    HASA_HOLDS_ONE_OF = 32
};

/* A field's type, a component or its props, a data table's entry, an event, or the globals, common fields or props.
 *
 * A C type with `as` has its own name, and the kind of its number. With `array` too it is a struct whose one field,
 * `items`, is that array. A one_of's fields are its kinds. */
struct HasaShape {
    const char *name;
    HasaKind kind;
    uint32_t size;
    uint32_t align;
    const HasaShape *parent; /* the component that it extends, or that one's props */
    const HasaField *own_fields;
    const HasaConstant *constants;
    uint32_t own_field_count;
    uint32_t constant_count;
    const void *defaults; /* a struct's or one_of's; NULL if they are all zero */
    uint16_t table;       /* for HASA_KIND_ENTRY, its data table's id */
    uint8_t holds;        /* HASA_HOLDS_..., with what it inherits */
    bool is_builtin;      /* the schema does not declare it */
    bool is_array;        /* it has `as` and `array`, so files hold the bare list of its items */
    const char *doc;
    HasaOldNames was, retired;
};

/* Values in memory, side by side: `count` of them, each shape->size bytes. The items of a list, props and
 * entries are read-only. */
typedef struct HasaValues {
    const HasaShape *shape;
    void *address;
    size_t count;
} HasaValues;

/* An entity type, or one of its states, conditions, parts or children; a data table or one of its entries; a relation;
 * or an event. */
typedef struct HasaEntry {
    const char *name;
    const char *doc;
    uint16_t id;                /* the number that the rest of the API takes */
    HasaType child_type;        /* a child's */
    const HasaShape *component; /* a part's; in a slot the one that it starts with, if any */
    const char *slot;           /* the interface or component that a slot accepts */
    const HasaShape *shape;     /* of a table's entries, of an event, or of the props of a part's component */
} HasaEntry;

/* The schema. Positions start at 0. */

/* Variants follow the compiled types. */
HasaEntry hasa_reflect_type(const HasaWorld *world, size_t position);
HasaEntry hasa_reflect_state(const HasaWorld *world, HasaType type, size_t position);
HasaEntry hasa_reflect_condition(const HasaWorld *world, HasaType type, size_t position);
HasaEntry hasa_reflect_part(const HasaWorld *world, HasaType type, size_t position);
HasaEntry hasa_reflect_child(const HasaWorld *world, HasaType type, size_t position);
HasaEntry hasa_reflect_table(const HasaWorld *world, size_t position);
HasaEntry hasa_reflect_entry(const HasaWorld *world, uint16_t table, size_t position);
HasaEntry hasa_reflect_relation(const HasaWorld *world, size_t position);
HasaEntry hasa_reflect_event(const HasaWorld *world, size_t position);
/* A struct's or component's fields, the inherited ones first. Links are not fields. `shape` may be NULL. */
const HasaField *hasa_reflect_field(const HasaShape *shape, size_t position);

/* Values */

HasaValues hasa_reflect_globals(const HasaWorld *world);
HasaValues hasa_reflect_props(const HasaWorld *world, HasaType type);
HasaValues hasa_reflect_common(const HasaWorld *world, HasaEntity entity);
/* What a part holds now, active or not. */
HasaValues hasa_reflect_component(const HasaWorld *world, HasaEntity entity, HasaPart part);
/* The props of that component. */
HasaValues hasa_reflect_part_props(const HasaWorld *world, HasaEntity entity, HasaPart part);
HasaValues hasa_reflect_entry_values(const HasaWorld *world, uint16_t table, uint16_t entry);
/* A field of the struct at `record`: its one value, or the items of its array, list, buffer or map. */
HasaValues hasa_reflect_values(const HasaField *field, const void *record);
/* The field that the one_of at `address` has in use; NULL if its `kind` is none of them. */
const HasaField *hasa_reflect_choice(const HasaShape *shape, const void *address);

/* Prints an entity, to standard error for a NULL stream. It changes nothing, so a debugger can call it at any time. An
 * unoptimised program always has it; an optimised one only if it calls it, or is linked with `-u hasa_dump`. */
void hasa_dump(const HasaWorld *world, HasaEntity entity, FILE *stream);

#ifdef __cplusplus
}
#endif

#endif
