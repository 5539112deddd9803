/* Reads YAML nodes as the values of fields, for schemas and for anything else that is written against a model. */
#ifndef HASA_SCHEMA_VALUE_H
#define HASA_SCHEMA_VALUE_H

#include "schema/syntax.h"

/* Start one as (ValueReader){.reader = reader, .model = model}. */
typedef struct ValueReader {
    Reader *reader;
    const Model *model;
    /* Reads an `entity` other than none into value->natural, or reports why not. Without it only none is allowed. */
    bool (*read_entity)(struct ValueReader *values, const Node *node, const Place *place, Value *value);
    /* Asked for a struct's `initial` while a model is being built and has none yet. It may report and give NULL. */
    const Value *(*find_initial)(struct ValueReader *values, const Type *type, Location at);
    const Header *setter; /* goes into each value that is read */
    void *user;
} ValueReader;

/* Gives `base` with the node on top: a struct changes field by field and a map key by key, lists, buffers and flags
 * take `append` and `remove`, and all else is replaced.
 * What the node leaves alone, or has an error in, is the very value that `base` has there.
 * `place` names the field. A state or condition may be any of the schema's; hasa_visit_switches checks further. */
const Value *hasa_read_value(ValueReader *values, const Node *node, const Field *field, const Value *base,
                             const Place *place);
/* The same for a record of `fields`, which are those of `owner`: a component's, a struct's, `common`... */
const Value *hasa_read_record(ValueReader *values, const Node *node, const Header *owner, const Fields *fields,
                              const Value *base, const Place *place);
/* A value of a type that is no struct, or NULL after an error. */
const Value *hasa_read_leaf(ValueReader *values, const Node *node, const Type *type, const Place *place);

/* A record, or with `field` that field's array, list, buffer or map. It borrows `items`. */
Value *hasa_compound_value(Arena *arena, const Field *field, const Value *const *items, size_t count, Location at);
/* An item of a map. */
const Value *hasa_map_item(Arena *arena, const Value *key, const Value *value);
/* A one_of that holds `chosen` in the field at position `choice`. */
Value *hasa_choice_value(Arena *arena, size_t choice, const Value *chosen, Location at);
/* Whether the field holds exactly one struct. */
bool hasa_is_record(const Field *field);
bool hasa_is_number(const Type *type);
/* For two numbers of this type; false if either is NaN. */
bool hasa_is_at_most(const Type *type, const Value *left, const Value *right);
bool hasa_values_equal(const Field *field, const Value *left, const Value *right);

typedef struct SwitchVisitor {
    void (*visit)(struct SwitchVisitor *visitor, const Type *type, const Value *value, const Place *place);
    void *user;
} SwitchVisitor;

/* Visits each state and condition other than none in a record, at any depth. */
void hasa_visit_switches(SwitchVisitor *visitor, const Fields *fields, const Value *record, const Place *place);

#endif
