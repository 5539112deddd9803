/* Questions about a model. Each look-up gives NULL for a name that is not there. */
#ifndef HASA_SCHEMA_LOOKUP_H
#define HASA_SCHEMA_LOOKUP_H

#include "schema/model.h"

const Definition *hasa_find_definition(const Model *model, const char *name);
const Type *hasa_find_builtin_type(const char *name);
/* A built-in or a declared one. */
const Type *hasa_find_type(const Model *model, const char *name);
const Interface *hasa_find_interface(const Model *model, const char *name);
const Component *hasa_find_component(const Model *model, const char *name);
const EntityType *hasa_find_entity_type(const Model *model, const char *name);
/* In one of the model's four lists. */
const Symbol *hasa_find_symbol(const Symbols *symbols, const char *name);
const Constant *hasa_find_constant(const Type *type, const char *name);
const Link *hasa_find_link(const Component *component, const char *name);
const Part *hasa_find_part(const EntityType *type, const char *name);
const State *hasa_find_state(const EntityType *type, const char *name);

/* The type of a kind up to TYPE_ENTITY_TYPE. */
const Type *hasa_builtin_type(TypeKind kind);
/* The names that a state, condition or part value may have. NULL for any other kind. */
const Symbols *hasa_symbols_of_kind(const Model *model, TypeKind kind);

/* These three count inherited fields, as a record does. The last gives NAME_NOT_FOUND for an unknown name. */
size_t hasa_field_count(const Fields *fields);
const Field *hasa_field_at(const Fields *fields, size_t position);
size_t hasa_field_position(const Fields *fields, const char *name);

/* Whether `component` is or extends `other`. */
bool hasa_component_is(const Component *component, const Component *other);
/* NULL if the component does not implement the interface. */
const Implementation *hasa_implementation(const Component *component, const Interface *interface);
bool hasa_implements(const Component *component, const Interface *interface);

/* As a schema writes it: "create". */
const char *hasa_hook_word(Hook hook);

bool hasa_part_is_slot(const Part *part);
/* Both are false for a part that is no slot. */
bool hasa_slot_accepts(const Part *slot, const Component *component);
/* Whether the slot accepts some component that is or extends `target`. */
bool hasa_slot_could_hold(const Part *slot, const Component *target);
/* Whether a link to `target` could go to this part, now or after a plug. */
bool hasa_part_could_be(const Part *part, const Component *target);

#endif
