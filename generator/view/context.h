/* What the parts of the view share. */
#ifndef HASA_VIEW_CONTEXT_H
#define HASA_VIEW_CONTEXT_H

#include "c/literals.h"
#include "schema/lookup.h"
#include "template/data.h"

enum { LINE_WIDTH = 120, INDENT = 4 };

/* The spellings of a component that entity types repeat. */
typedef struct ComponentNames {
    const char *c_type; /* ArcadeMover */
    const char *snake;  /* mover */
    const char *id;     /* ARCADE_WORLD_COMPONENT_MOVER */
    bool has_fields;    /* its own or inherited */
    bool is_fixed_part; /* of some entity type, outside a slot */
} ComponentNames;

/* The arrays are indexed by id. */
typedef struct View {
    Arena *arena;
    const Spelling *spelling;
    const Model *model;
    Literals literals;
    Data *root;
    ComponentNames *components;
    const char **interface_ids;
    const char **state_constants;
    const char **part_constants;
    NameMap lifecycles; /* from what decides a lifecycle to the id of the entity type that owns it */
    const char **lifecycle_names;
    bool *opaque_types;          /* by index: it is or holds an opaque value */
    uint8_t *own_needs;          /* by component: what restoring one takes, as RestoreNeeds */
    uint8_t *heirs_needs;        /* by component: the same for it and all that extend it */
    uint8_t *implementers_needs; /* by interface */
} View;

View hasa_view_start(const Spelling *spelling);

/* The words joined by underscores. */
const char *hasa_view_join(const View *view, const char *first, const char *second);
/* arcade_world_KIND_NAME, for what is private to the generated file. No kind is the start of another. */
const char *hasa_view_private_name(const View *view, const char *kind, const char *name);
/* Sets `key` to a list of lines, or to null if there are none. */
void hasa_view_set_lines(Data *object, const char *key, Lines lines);
/* Sets `doc` to the lines of a comment, for a place that is indented `depth` times. */
void hasa_view_set_doc(const View *view, Data *object, const char *text, size_t depth);
/* Sets `key` to the lines of an initialiser that follows `lead` on its first line. */
void hasa_view_set_initialiser(const View *view, Data *object, const char *key, const char *lead, const char *value,
                               size_t depth);
/* The same, into an object of the caller's. */
void hasa_view_fill_initialiser(const View *view, Data *initialiser, const char *lead, const char *value, size_t depth);
/* Sets `key` to a list of the symbols' constants in a group, such as "State". */
void hasa_view_set_constants(const View *view, Data *object, const char *key, const char *group, Symbols symbols);

/* Each adds its keys to the root. The first must run before the entity types. */
void hasa_view_shapes(View *view);
void hasa_view_types(View *view);
void hasa_view_behaviour(View *view);
void hasa_view_components(View *view);
void hasa_view_entity_types(View *view);
void hasa_view_queries(View *view);

/* ARCADE_WORLD_SHAPE_VEC2, a position among the shapes. */
const char *hasa_view_shape_id(const View *view, const char *name);
/* Sets `lifecycle`, `owns_lifecycle` and `has_links`. */
void hasa_view_set_lifecycle(View *view, Data *object, const EntityType *type);

/* Bit n: the part is not active in the type's state n. */
static inline uint64_t hasa_view_inactive_in(const EntityType *type, const Part *part)
{
    return type->state_count < MAX_STATES ? ~part->states & ((UINT64_C(1) << type->state_count) - 1) : ~part->states;
}

/* Sets `notes` to the members of a table's entry that hold a definition's `doc`, `was` and `retired`. */
void hasa_view_set_notes(View *view, Data *object, const Header *header);
bool hasa_view_has_notes(const Header *header);
/* The same for an entity type, with its states' and conditions' `was`; and what restoring it takes. */
void hasa_view_set_type_notes(View *view, Data *object, const EntityType *type);

/* Adds an item with `declaration` and `doc` to `members` for each field. */
void hasa_view_push_fields(const View *view, Data *members, Fields fields);
/* mover_on_move: the name of the function that the user writes, less the prefix. */
const char *hasa_view_user_function(const View *view, const Component *provider, const Method *method);
/* arcade_world_call_mover_on_move, the vtable entry of the component that provides a method. */
const char *hasa_view_entry_name(const View *view, const Component *provider, const Method *method);
/* The keys that describe a method's parameters and result, shared by every function that has them. */
void hasa_view_set_signature(const View *view, Data *object, const Method *method);

#endif
