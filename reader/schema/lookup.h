/* Questions about a model. Each look-up gives NULL for a name that is not there. */
#ifndef HASA_SCHEMA_LOOKUP_H
#define HASA_SCHEMA_LOOKUP_H

#include "schema/model.h"
#include "yaml/diagnostics.h"

const Definition *hasa_find_definition(const Model *model, const char *name);
const Type *hasa_find_builtin_type(const char *name);
/* A declared one, the reference to a data table, or a built-in one. */
const Type *hasa_find_type(const Model *model, const char *name);
const Interface *hasa_find_interface(const Model *model, const char *name);
const Component *hasa_find_component(const Model *model, const char *name);
const EntityType *hasa_find_entity_type(const Model *model, const char *name);
const DataTable *hasa_find_table(const Model *model, const char *name);
const Relation *hasa_find_relation(const Model *model, const char *name);
/* An abstract one too. */
const DataEntry *hasa_find_entry(const DataTable *table, const char *name);
/* The table of a type of HASA_KIND_ENTRY as this model has it, which after a mod is newer than type->table. */
const DataTable *hasa_current_table(const Model *model, const Type *type);
/* In one of the model's four lists. */
const Symbol *hasa_find_symbol(const Symbols *symbols, const char *name);
const Constant *hasa_find_constant(const Type *type, const char *name);
const Link *hasa_find_link(const Component *component, const char *name);
const Part *hasa_find_part(const EntityType *type, const char *name);
const State *hasa_find_state(const EntityType *type, const char *name);
bool hasa_declares_condition(const EntityType *type, const Symbol *condition);
/* Whether the name is under its `was`. */
bool hasa_was_named(const Header *header, const char *name);

/* NULL for a kind that only declared types have. */
const Type *hasa_builtin_type(HasaKind kind);
void hasa_suggest_builtin_types(Suggestion *suggestion);
bool hasa_is_builtin(const Type *type);
/* Whether a field's type is one of the model's `types`: neither built in nor a data table. */
bool hasa_is_declared(const Type *type);
/* The C type of a built-in type's kind, such as "uint8_t" or "const char *". */
const char *hasa_builtin_c_type(HasaKind kind);
/* The names that a state, condition or part value may have. NULL for any other kind. */
const Symbols *hasa_symbols_of_kind(const Model *model, HasaKind kind);

/* These count inherited fields, as a record does. The position of an unknown name is NAME_NOT_FOUND. */
size_t hasa_field_count(const Fields *fields);
const Field *hasa_field_at(const Fields *fields, size_t position);
size_t hasa_field_position(const Fields *fields, const char *name);
const Field *hasa_find_field(const Fields *fields, const char *name);

/* Whether it is an array, list, buffer or map. */
bool hasa_has_items(const Field *field);
/* Whether it is a text, a buffer, or a map that is not constant. */
bool hasa_owns_memory(const Field *field);
/* Whether it says `local: true` or its type is opaque. */
bool hasa_is_local(const Field *field);

/* Whether `component` is or extends `other`. */
bool hasa_component_is(const Component *component, const Component *other);
/* NULL if the component does not implement the interface. */
const Implementation *hasa_implementation(const Component *component, const Interface *interface);
bool hasa_implements(const Component *component, const Interface *interface);
/* Whether it is, extends or implements the term. Every component fits a term that is not set. */
bool hasa_fits_term(const Component *component, Term term);
/* Whether a part starts with something that fits the term, as `of` asks. True for a term that is not set. */
bool hasa_has_fitting_part(const EntityType *type, Term term);
/* Whether a part that is no slot fits the term, as relations ask. True for a term that is not set. */
bool hasa_has_fixed_part(const EntityType *type, Term term);
/* NULL for a term that is not set. */
const char *hasa_term_name(Term term);

/* As a schema writes them: "create", "sum". COMBINE_NONE gives NULL. */
const char *hasa_hook_word(Hook hook);
/* HOOK_COUNT if no hook has this name. */
Hook hasa_find_hook(const char *name);
const char *hasa_combine_word(Combine combine);

bool hasa_part_is_slot(const Part *part);
/* Both are false for a part that is no slot. */
bool hasa_slot_accepts(const Part *slot, const Component *component);
/* Whether the slot accepts some component that is or extends `target`. */
bool hasa_slot_could_hold(const Part *slot, const Component *target);
/* Whether a link to `target` could go to this part, now or after a plug. */
bool hasa_part_could_be(const Part *part, const Component *target);

#endif
