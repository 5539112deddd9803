/* What the passes of this folder share while they build a model. Nothing outside it includes this. */
#ifndef HASA_SCHEMA_LOADER_H
#define HASA_SCHEMA_LOADER_H

#include "schema/lookup.h"
#include "schema/value.h"

typedef struct Draft Draft;
typedef struct Heir Heir;
typedef struct TableDraft TableDraft;
typedef struct TypePass TypePass;

enum { RECORD_GLOBALS, RECORD_COMMON, RECORD_PROPS, RECORD_COUNT };

/* The sections of one file. */
typedef struct File {
    const Node *definitions[DEFINITION_KIND_COUNT];
    const Node *records[RECORD_COUNT];
} File;

/* The definitions of one kind, by position. */
typedef struct Declared {
    const Pair **pairs;
    size_t count;
} Declared;

/* A list of the model's while it grows. */
typedef struct SymbolTable {
    Symbols *list;
    const char *noun;
    Symbol **items;
    bool full;
} SymbolTable;

/* The links that share a name. */
typedef struct LinksOfName {
    const Link **links;
    size_t count;
} LinksOfName;

/* An error about an entity type or entry, which is not repeated for its heirs. */
typedef struct Reported {
    const char *key;
    const Heir *heir;
} Reported;

/* An entity_type value whose `of` is checked once all types have their parts. */
typedef struct PendingOf {
    const Field *field;
    const Value *value;
    const char *place;
} PendingOf;

typedef struct Loader {
    Reader *reader;
    Arena *arena;
    Diagnostics *diagnostics;
    Model *model;
    ValueReader values;

    File *files; /* each after its imports */
    size_t file_count;
    Declared declared[DEFINITION_KIND_COUNT];
    /* By position. */
    Type *types;
    Interface *interfaces;
    Component *components;
    Draft *drafts;
    Query *queries;
    DataTable *tables;
    Relation *relations;
    Event *events;

    TableDraft *table_drafts;
    TypePass *type_pass; /* while types are read */
    PendingOf *pending_ofs;
    size_t pending_of_count;
    bool has_required, has_moved_fields; /* some field has the key */

    Draft **draft_order; /* parents first */
    SymbolTable states, parts, conditions, children;
    LinksOfName *links_of_name;
    NameMap link_names;
    uint32_t setting_count;
    size_t ancestor_count; /* of the entity types and entries that have heirs */
    /* Scratch, by symbol id: a position in the list at hand, plus one. Whoever fills it clears it. */
    uint32_t *positions;

    NameMap reported;
    NameMap defined_twice;
    Reported *reports;
    size_t report_count;
    const Header *current; /* what is blamed if the schema is too large */
    uint64_t steps;
    bool is_mod;
    bool is_quiet;  /* a preview is being made, whose faults are for the heirs to report */
    bool exhausted; /* a limit on the whole schema is passed and reported, so nothing more is resolved */
} Loader;

/* The passes, in order. */
void hasa_load_files(Loader *loader, const char *path, const Node *root);
void hasa_declare(Loader *loader);
void hasa_outline_entities(Loader *loader);
void hasa_outline_tables(Loader *loader);
void hasa_load_types(Loader *loader);
void hasa_load_tables(Loader *loader);
void hasa_load_events(Loader *loader);
void hasa_load_interfaces(Loader *loader);
void hasa_load_components(Loader *loader);
void hasa_load_queries(Loader *loader);
void hasa_inherit_entities(Loader *loader);
void hasa_finish_entities(Loader *loader);
void hasa_finish_children(Loader *loader);
void hasa_check_pending_ofs(Loader *loader);
void hasa_load_relations(Loader *loader);
void hasa_check_definition_history(Loader *loader);
void hasa_check_retired_constants(Loader *loader);

/* loader.c */

/* Runs the passes. False if they needed more than MAX_MEMORY, which is then reported, and left the model half built.
 * In an arena that had a limit, the rest of that memory is what is left for later work. */
bool hasa_run_within_limits(Loader *loader, void (*work)(void *context), void *context);
/* Counts work that inheritance multiplies, and gives false once that has passed its limit. */
bool hasa_spend(Loader *loader, uint64_t steps);
/* Text that is the same for the same place. */
const char *hasa_location_key(Loader *loader, Location at, const char *topic, const char *detail);
/* True the first time for this place and topic, so that a fault which many types inherit is reported once. */
bool hasa_first_time(Loader *loader, Location at, const char *topic, const char *detail);
/* Adds the name unless it is there. NULL if it cannot be added. */
Symbol *hasa_intern(Loader *loader, SymbolTable *table, Name name);
/* Puts the names in order, with `default` last, so that their ids do not depend on which entity type comes first. */
void hasa_number_by_name(Loader *loader, SymbolTable *table);
/* A state or condition that some entity type has; else it reports and gives NULL. */
const Symbol *hasa_resolve_symbol(Loader *loader, const SymbolTable *table, Name name, const Place *place);
/* `first` and then the rest of `second`. It is one of the two where it can be. */
Names hasa_join_names(Loader *loader, Names first, Names second);

/* declare.c */

/* The definition that a name refers to, if its kind's bit is in `wanted`; else it reports and gives NULL. */
const Definition *hasa_resolve(Loader *loader, Name name, unsigned wanted, const Place *place);
const Definition *hasa_resolve_node(Loader *loader, const Node *node, unsigned wanted, const Place *place);
const Type *hasa_resolve_type(Loader *loader, const Node *node, const Place *place);
/* A component or an interface. It is not set after an error. */
Term hasa_resolve_term(Loader *loader, const Node *node, const Place *place);

#define KIND(kind) (1U << (kind))

/* fields.c */

typedef struct FieldNodes {
    const Node *type, *initial, *min, *max, *map, *of;
} FieldNodes;

/* What holds a list of fields, which decides the keys and types that they may have. */
typedef enum FieldHome {
    HOME_STRUCT,
    HOME_ONE_OF,
    HOME_COMPONENT,
    HOME_COMMON,
    HOME_GLOBALS,
    HOME_PROPS,
    HOME_TABLE,
    HOME_EVENT,
    HOME_ARGUMENTS,
} FieldHome;

/* Fields while they are read: first their shapes, and their values once all types have shapes. */
typedef struct FieldList {
    Fields *fields;
    const Place *owner;
    FieldHome home;
    Field *items;
    FieldNodes *nodes;
    size_t node_count;
} FieldList;

void hasa_read_field_shapes(Loader *loader, FieldList *list, const Node *map, const Place *place);
/* Gives the fields' size on top of `inherited` bytes. A field that passes the limit is reported, and loses its type. */
size_t hasa_measure_fields(Loader *loader, FieldList *list, size_t inherited);
/* Reads defaults and bounds, and gives the record of the defaults after those of `inherited`, which may be NULL. */
const Value *hasa_read_field_values(Loader *loader, FieldList *list, const Value *inherited);
/* Those two steps for a struct that no field can hold, such as `common`, once it has its shapes. */
void hasa_read_record_type(Loader *loader, Type *type, FieldList *list);
/* The words for one of the fields, such as "argument 'dt' of method 'move'". */
Place hasa_field_place(const FieldList *list, const Field *field);

/* field_rules.c */

/* Whether the field's keys and type go together and suit its home. It needs the kinds of all types. */
bool hasa_check_field(Loader *loader, const FieldList *list, const Field *field, const FieldNodes *nodes);
/* Sets `has_local` in every declared type. */
void hasa_find_local_types(Loader *loader);

/* history.c */

/* The names of a set of siblings, to check their `was` and their owner's `retired` against. */
typedef struct History {
    const char *noun; /* "a field" */
    /* Where one `retired` covers several kinds, the key that holds this kind, such as "parts". Else NULL. */
    const char *section;
    const Header **headers;
    size_t count;
} History;

/* Checks the sections that some of the names have before them, as in "parts.shield". */
void hasa_check_sections(Loader *loader, Names retired);
void hasa_add_history(Loader *loader, History *history, const Header *header);
void hasa_check_history(Loader *loader, const History *history, Names retired);
/* `props` are those that go with a component's fields, or NULL. */
void hasa_check_field_history(Loader *loader, const Fields *fields, const Fields *props, Names retired,
                              const char *section);

/* constants.c */

void hasa_read_constants(Loader *loader, Type *type, const Node *node, const Place *owner);

/* methods.c */

/* Fills in the component's implementations. `hooks` are its own. */
void hasa_implement(Loader *loader, Component *component, const Node *implements, const Node *overrides, Names hooks);
/* Fills in the interfaces' implementers and the components' family interfaces. */
void hasa_index_implementers(Loader *loader);

#endif
