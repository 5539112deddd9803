/* Reads YAML nodes as the values of fields, for schemas and for anything else that is written against a model. */
#ifndef HASA_SCHEMA_VALUE_H
#define HASA_SCHEMA_VALUE_H

#include "schema/syntax.h"

/* From `find_field`: the key has been dealt with, and gives no field a value. */
#define FIELD_SKIPPED (NAME_NOT_FOUND - 1)

/* Start one as (ValueReader){.reader = reader, .model = model}. */
typedef struct ValueReader {
    Reader *reader;
    const Model *model;
    /* Reads an `entity` other than none into value->natural, or reports why not. Without it only none is allowed. */
    bool (*read_entity)(struct ValueReader *values, const Node *node, const Place *place, Value *value);
    /* Asked for a struct's `initial` while a model is being built and has none yet. It may report and give NULL. */
    const Value *(*find_initial)(struct ValueReader *values, const Type *type, Location at);
    /* Takes over the check of `of` while a model is being built, when entity types have no parts yet. */
    void (*defer_of)(struct ValueReader *values, const Field *field, const Value *value, const Place *place);
    /* Counts costly work, and gives false once it has reported that there is too much. May be NULL. */
    bool (*spend)(struct ValueReader *values, uint64_t steps);
    const Header *setter; /* goes into each value that is read */
    void *user;

    /* The rest is for scenes and saves. */

    /* In place of hasa_field_position, for the key of a record or one_of. */
    size_t (*find_field)(struct ValueReader *values, const Pair *pair, const Header *owner, const Fields *fields,
                         const Place *place);
    /* Comes before hasa_read_value's own work, which it leaves to go on by giving NULL. */
    const Value *(*read_field)(struct ValueReader *values, const Node *node, const Field *field, const Value *base,
                               const Place *place);
    /* In place of hasa_read_leaf. */
    const Value *(*read_leaf)(struct ValueReader *values, const Node *node, const Type *type, const Place *place);
    /* A save gives every value in full, and may hold whatever C code can write: `min`, `max`, `of`, `required` and the
     * limit on weight do not apply, and a map is replaced whole. */
    bool is_save;
    /* Goes up for each retired name that is met. The nearest list, buffer or map then drops the item that holds it. */
    size_t retired_count;
} ValueReader;

/* Gives `base` with the node on top: a struct changes field by field and a map key by key; lists, buffers and flags
 * take `append` and `remove`; all else is replaced. What the node leaves alone, or has an error in, is the very value
 * that `base` has there. `place` names the field. A state or condition may be any of the schema's;
 * hasa_visit_switches checks further. */
const Value *hasa_read_value(ValueReader *values, const Node *node, const Field *field, const Value *base,
                             const Place *place);
/* The same for a record of `fields`, which are those of `owner`: a component's, a struct's, `common`... */
const Value *hasa_read_record(ValueReader *values, const Node *node, const Header *owner, const Fields *fields,
                              const Value *base, const Place *place);
/* A part's `set`, which gives both its fields and its props. */
void hasa_read_set(ValueReader *values, const Node *node, const Component *component, const Value **fields,
                   const Value **props, const Place *place);
/* One value of the field's type, whether or not the field has items, on top of `base`. */
const Value *hasa_read_item(ValueReader *values, const Node *node, const Field *field, const Value *base,
                            const Place *place);
/* Reports an entity_type value whose type lacks what the field's `of` names. */
bool hasa_check_of(Reader *reader, const Field *field, const Value *value, const Place *place);
/* Reports each required field that a value, which was read on top of its type's `initial`, leaves out. */
void hasa_check_complete(Reader *reader, const Type *type, const Value *value, Location at, const Place *place);
/* Stamps a value that has just been put together. If it is too large, this reports that and gives `base`. */
const Value *hasa_finish_value(ValueReader *values, Value *value, const Value *base, const Place *place);
/* For a hint after too many values: whether a decimal comma may have split one. */
const char *hasa_comma_hint(const Node *list);

/* items.c: a field that has items, and flags that are edited. */
const Value *hasa_read_items(ValueReader *values, const Node *node, const Field *field, const Value *base,
                             const Place *place);
const Value *hasa_read_flag_edits(ValueReader *values, const Node *node, const Type *type, const Value *base,
                                  const Place *place);

/* leaf.c: a value of a type that is no struct or one_of, or NULL after an error. */
const Value *hasa_read_leaf(ValueReader *values, const Node *node, const Type *type, const Place *place);

static inline const Value *hasa_read_own_leaf(ValueReader *values, const Node *node, const Type *type,
                                              const Place *place)
{
    return (values->read_leaf ? values->read_leaf : hasa_read_leaf)(values, node, type, place);
}

/* value_tree.c */

/* A record, or with `field` that field's array, list, buffer or map. It borrows `items`. */
Value *hasa_compound_value(Arena *arena, const Field *field, const Value *const *items, size_t count, Location at);
/* The item itself, or a map item's value. */
const Value *hasa_item_value(const Field *field, const Value *item);
/* An item of a map. */
const Value *hasa_map_item(Arena *arena, const Value *key, const Value *value);
/* A one_of that holds `chosen` in the field at position `choice`. */
Value *hasa_choice_value(Arena *arena, size_t choice, const Value *chosen, Location at);
/* Whether the field holds exactly one struct. */
bool hasa_is_record(const Field *field);
bool hasa_is_number(const Type *type);
/* For two numbers of this type; false if either is NaN. */
bool hasa_is_at_most(const Type *type, const Value *left, const Value *right);
/* Orders two values of a type, as strcmp does. It is the order of a map's keys. */
int hasa_compare_items(const Type *type, const Value *left, const Value *right);
bool hasa_values_equal(const Field *field, const Value *left, const Value *right);

/* Maps are sorted, so several can be walked side by side, each with one of these. */
typedef struct MapCursor {
    const Value *map;
    size_t next;
} MapCursor;

/* The lowest key that any cursor is at, or NULL once all have ended. `type` is that of the keys. */
const Value *hasa_lowest_key(const Type *type, const MapCursor *cursors, size_t count);
/* Gives the key's value and moves on, or gives NULL if the cursor is at another key. */
const Value *hasa_take_value(const Type *type, MapCursor *at, const Value *key);

typedef struct SwitchVisitor {
    void (*visit)(struct SwitchVisitor *visitor, const Type *type, const Value *value, const Place *place);
    void *user;
} SwitchVisitor;

/* Visits each state and condition other than none in a record, at any depth, but not those with `of: any`. */
void hasa_visit_switches(SwitchVisitor *visitor, const Fields *fields, const Value *record, const Place *place);

typedef struct UnsetVisitor {
    void (*visit)(struct UnsetVisitor *visitor, const Field *field, const Place *place);
    void *user;
} UnsetVisitor;

/* Both visit each required field that no file has given a value. They leave out items and
 * defaults, which are checked when they are read. */
void hasa_visit_unset(UnsetVisitor *visitor, const Fields *fields, const Value *record, const Place *place);
void hasa_visit_unset_item(UnsetVisitor *visitor, const Type *type, const Value *value, const Place *place);

#endif
