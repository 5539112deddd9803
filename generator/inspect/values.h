/* The model's values and text, as people and other tools read them. */
#ifndef HASA_INSPECT_VALUES_H
#define HASA_INSPECT_VALUES_H

#include "schema/model.h"
#include "template/data.h"

/* Any text in double quotes, as both JSON and YAML read it. Nothing in it is invisible, or not UTF-8. */
const char *hasa_quoted(Arena *arena, const char *text);
/* Any text on one line that a terminal will only show. NULL stays NULL. */
const char *hasa_printable(Arena *arena, const char *text);
/* The text with U+FFFD for each byte that is not UTF-8. */
const char *hasa_valid_utf8(Arena *arena, const char *text);

/* The name of an enum, state, condition, part, entity type or entry value; NULL for none. */
const char *hasa_name_of_value(const Type *type, const Value *value);

/* Lists of names. */
const Data *hasa_symbol_names(Arena *arena, const Symbols *symbols);
const Data *hasa_term_names(Arena *arena, const Term *terms, size_t count);
const Data *hasa_hook_names(Arena *arena, const Component *component);
const Data *hasa_interface_names(Arena *arena, const Component *component);

typedef enum NumberStyle { NUMBERS_IN_DECIMAL, NUMBERS_AS_WRITTEN } NumberStyle;

/* A value as a schema would spell it, on one line: 0.5, "text", [left, fire], {x: 1, y: 0}. */
const char *hasa_item_text(Arena *arena, const Type *type, const Value *value, NumberStyle style);
const char *hasa_field_text(Arena *arena, const Field *field, const Value *value, NumberStyle style);
bool hasa_is_infinite(const Type *type, const Value *value);
/* "float", "list of Vec2", "map from entity to int", "entity_type of Pickup" */
const char *hasa_field_shape(Arena *arena, const Field *field);
/* What a field's `of` says, or NULL. */
const char *hasa_field_of(const Field *field);
/* "integer", "real", "enum" and the others of docs/model.md. */
const char *hasa_kind_name(const Type *type);

/* A value that inheritance sets as a whole: anything but a struct. */
typedef struct Setting {
    const char *path; /* direction.x */
    const Field *field;
    const Value *value;
} Setting;

typedef struct Settings {
    Setting *items;
    size_t count;
} Settings;

/* A record's settings, in the order of its fields, less those that an abstract type leaves to its heirs. `record` may
 * be NULL. */
Settings hasa_settings(Arena *arena, const Fields *fields, const Value *record);

/* A link of a part, and the part that it goes to or NULL. */
typedef struct Connection {
    const char *link;
    const char *target;
} Connection;

typedef struct Connections {
    Connection *items;
    size_t count;
} Connections;

/* The links of the part's component, then those that a slot names for what is plugged later. */
Connections hasa_connections(Arena *arena, const EntityType *type, const Part *part);
/* The interface or component that a slot accepts; NULL for any other part. */
const char *hasa_slot_name(const Part *part);
/* Whether a child's declaration changes a part, or one of the child's own children, from what its type has. */
bool hasa_part_differs(const Part *declared, const Part *usual);
bool hasa_child_differs(const Child *declared, const Child *usual);

#endif
