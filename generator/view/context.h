/* What the parts of the view share. Each part adds its keys to one tree of data, which the templates lay out. */
#ifndef HASA_VIEW_CONTEXT_H
#define HASA_VIEW_CONTEXT_H

#include "c/collections.h"
#include "c/literals.h"
#include "schema/lookup.h"
#include "template/data.h"

enum { LINE_WIDTH = 120, INDENT = 4 };

/* The spellings of a component that entity types repeat. */
typedef struct ComponentNames {
    const char *c_type;     /* ArcadeMover */
    const char *props_type; /* ArcadeMoverProps, or NULL if it has no props */
    const char *snake;      /* mover */
    const char *id;         /* ARCADE_WORLD_COMPONENT_MOVER */
    bool has_fields;        /* its own or inherited */
    bool has_heirs;         /* another component extends it */
    bool is_fixed_part;     /* of some entity type, outside a slot */
} ComponentNames;

/* What a part asks of a lifecycle. A slot asks what any component that it accepts does. */
typedef struct PartNeeds {
    bool has_hooks, has_links;
} PartNeeds;

typedef struct Holdings Holdings;

/* The arrays are indexed by id. */
typedef struct View {
    Arena *arena;
    const Spelling *spelling;
    const Model *model;
    Literals literals;
    Collections collections;
    const Holdings *holdings; /* see holds.h */
    NameMap shape_positions;  /* by the address that hasa_view_shape gives */
    Data *root;
    Memo *shared; /* the Data that was made for a doc, a part's symbol or a component, to be used again */
    ComponentNames *components;
    const char **interface_ids;
    const char **state_constants;
    const char **part_constants;
    bool split;
    bool has_part_props; /* some component has props */
    NameMap lifecycles;  /* from what decides a lifecycle to the id of the entity type that owns it */
    const char **lifecycle_names;
    PartNeeds *component_slots, *interface_slots; /* by what the slot names */
} View;

View hasa_view_start(const Spelling *spelling);

/* Each adds its keys to the root. view.c calls them in turn. */
void hasa_view_shapes(View *view);
void hasa_view_types(View *view);
void hasa_view_collections(View *view);
void hasa_view_tables(View *view);
void hasa_view_behaviour(View *view);
void hasa_view_components(View *view);
void hasa_view_entity_types(View *view);
void hasa_view_queries(View *view);
void hasa_view_relations(View *view);
void hasa_view_events(View *view);
void hasa_view_schema(View *view);

/* Names */

/* The words joined by underscores. */
const char *hasa_view_join(const View *view, const char *first, const char *second);
/* arcade_world_KIND_NAME, for what is private to the generated file. No kind is the start of another. */
const char *hasa_view_private_name(const View *view, const char *kind, const char *name);
/* mover_on_move: the name of the function that the user writes, less the prefix. */
const char *hasa_view_user_function(const View *view, const Component *provider, const Method *method);
/* arcade_world_call_mover_on_move, the vtable entry of the component that provides a method. */
const char *hasa_view_entry_name(const View *view, const Component *provider, const Method *method);
/* The constant of a component or interface; NULL for a term that is not set. */
const char *hasa_view_trait(const View *view, Term term);
/* The address of a shape in the generated tables. `group` is "Shape", or "PropsShape", "IdShape" or "ItemShape". */
const char *hasa_view_shape(const View *view, const char *group, const char *name);
/* The same for the shape of a field's items, which may be built in. */
const char *hasa_view_item_shape(const View *view, const Field *field);
/* FLOAT, for HASA_KIND_FLOAT. */
const char *hasa_view_kind_name(const View *view, const Type *type);

/* Text */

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
/* Adds an item with `declaration` and `doc` to `members` for each field. */
void hasa_view_push_fields(const View *view, Data *members, Fields fields);
/* The initialiser of a struct that may have no fields. */
const char *hasa_view_record(View *view, const Type *type, const Value *value, const char *place);

/* The optional members of a table's row, such as `.doc = "..."`: notes.c */

/* Adds `.member = value` to the list, unless `value` is NULL. */
void hasa_view_push_note(const View *view, Data *notes, const char *member, const char *value);
/* Adds a definition's `doc`, `was` and `retired`. */
void hasa_view_push_notes(View *view, Data *notes, const Header *header);
/* Sets `notes` to a list of those three. */
void hasa_view_set_notes(View *view, Data *object, const Header *header);
/* NULL if there are none. */
const char *hasa_view_old_names(View *view, Names names);
/* An array with an item for each of `count` lists, or NULL if all are empty. */
const char *hasa_view_old_names_of_each(View *view, const Names *lists, size_t count);

/* Definitions */

/* The keys that describe a method's parameters and result, shared by every function that has them. */
void hasa_view_set_signature(const View *view, Data *object, const Method *method);
/* Sets `children` and `child_count`. */
void hasa_view_set_children(View *view, Data *object, const EntityType *type);
/* Fills in `component_slots` and `interface_slots`, which the next needs. */
void hasa_view_survey_slots(View *view);
/* Sets `lifecycle`, `owns_lifecycle` and `has_links`. */
void hasa_view_set_lifecycle(View *view, Data *object, const EntityType *type);

static inline uint64_t hasa_view_all_states(const EntityType *type)
{
    return type->state_count < MAX_STATES ? (UINT64_C(1) << type->state_count) - 1 : UINT64_MAX;
}

/* Bit n: the part is not active in the type's state n. */
static inline uint64_t hasa_view_inactive_in(const EntityType *type, const Part *part)
{
    return ~part->states & hasa_view_all_states(type);
}

#endif
