/* Changes to a finished entity type, as a declared child or a mod makes them. They need nothing but a model.
 * Each gives what it was given if the node is NULL, and values->setter tells new values from old ones. */
#ifndef HASA_SCHEMA_CHANGES_H
#define HASA_SCHEMA_CHANGES_H

#include "schema/value.h"

typedef enum ChangeScope {
    CHANGE_OF_ENTITY, /* it may plug a slot, but not set a prop */
    CHANGE_OF_TYPE,   /* the reverse */
} ChangeScope;

/* `parts` are the type's own or an earlier result. */
const Part *hasa_change_parts(ValueReader *values, const Node *node, const EntityType *type, const Part *parts,
                              ChangeScope scope, const Place *owner);
/* `record` is the model's `common` or `props`. */
const Value *hasa_change_record(ValueReader *values, const Node *node, const EntityType *type, const Type *record,
                                const Value *base, const Place *place);
/* Both give a position among the type's states, or `otherwise` after an error. */
size_t hasa_change_state(Reader *reader, const Node *node, const EntityType *type, size_t otherwise,
                         const Place *place);
size_t hasa_find_own_state(Reader *reader, Name name, const EntityType *type, size_t otherwise, const Place *place);

/* The values that a component starts with in a slot: the slot's own, as far as it is or extends what is there. */
const Value *hasa_plugged_values(Arena *arena, const Part *slot, const Component *component);
/* `choices` has been offered the type's parts or children. */
void hasa_report_unknown_member(Reader *reader, const Node *key, const EntityType *type, const char *noun,
                                const Choices *choices, const Place *place);
/* As hasa_read_keys, but says of each key in `compiled`, which ends in NULL, that a mod cannot give it. */
void hasa_read_mod_keys(Reader *reader, const Node *node, const Place *place, const Key *keys, size_t count,
                        const char *const *compiled);

#endif
