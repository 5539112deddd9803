/* The checked model: a schema with its imports, inheritance, masks, slots, links and values resolved.
 * It lives in an arena, and knows nothing of how C is spelled. Lists keep the order of the source, except that the
 * states and conditions of the whole schema are sorted by name. */
#ifndef HASA_SCHEMA_MODEL_H
#define HASA_SCHEMA_MODEL_H

#include "base/name_map.h"
#include "hasa_kinds.h"
#include "hasa_link_rule.h"
#include "yaml/source.h"

#include <stdbool.h>

enum {
    MAX_STATES = 64,           /* on one entity type */
    MAX_CONDITIONS = 64,       /* on one entity type */
    MAX_PARTS = 255,           /* on one entity type */
    MAX_CHILDREN = 255,        /* declared on one entity type */
    MAX_NAMES = 16000,         /* of each kind: entity types, components, interfaces, state names, part names... */
    MAX_DEPTH = 64,            /* of inheritance, imports, struct nesting and declared children */
    MAX_RECORD_SIZE = 1 << 20, /* bytes in one struct, component or whole entity, as far as the schema tells */
    MAX_PARENTS = 64,          /* in one `extends` */
    MAX_LINKS = 255,           /* of one component, with those that it inherits */
    MAX_FAMILY = 65536,        /* entities that one factory makes, through children and theirs */
    MAX_ENTRIES = 65535,       /* in one data table */
    MAX_MEMORY = 352 << 20,    /* bytes, for reading a schema or a mod, and for what is made of it but the C text */
    MAX_VALUE_WEIGHT = 1 << 24,
    MAX_VALUE_DEPTH = 4 * MAX_DEPTH,
};

typedef struct Name {
    const char *text;
    Location at;
} Name;

typedef struct Names {
    const Name *items;
    size_t count;
} Names;

/* What every definition has. */
typedef struct Header {
    const char *name;
    Location at;
    const char *doc; /* NULL without one */
    Names was;       /* earlier names, which saves may hold */
    Names retired;   /* members that were dropped on purpose; a component or entity type has its ancestors' too */
} Header;

/* A state, part, condition or child name, which the whole schema shares. `at` is its first use. */
typedef struct Symbol {
    const char *name;
    Location at;
    uint16_t id;     /* from 1: its position in the model's list, plus one */
    const char *doc; /* the first that a state or condition of this name has, or NULL */
} Symbol;

typedef struct Symbols {
    const Symbol *const *items;
    size_t count;
    NameMap by_name; /* only in the model's own four lists */
} Symbols;

typedef struct Type Type;
typedef struct Value Value;
typedef struct Dispute Dispute;
typedef struct Interface Interface;
typedef struct Component Component;
typedef struct EntityType EntityType;
typedef struct DataTable DataTable;
typedef struct DataEntry DataEntry;

/* Types and values */

/* A component or an interface, as a query, a relation or `of` names it. At most one of the two is set. */
typedef struct Term {
    Location at;
    const Component *component;
    const Interface *interface;
} Term;

typedef enum Pass { PASS_BY_VALUE, PASS_IN, PASS_OUT } Pass;

/* A field, a prop, an argument, or one kind of a one_of. At most one of `array`, `list`, `buffer` and `key` is set.
 * Text, buffers and maps lie directly in a component, `common` or `globals`; maps also directly in props or a table. */
typedef struct Field {
    Header header;    /* `was` may hold "part.field" and "common.field", in a component's fields and in `common` */
    const Type *type; /* of each item, if it has items; of a map's values */
    uint32_t array;   /* the length, or 0 */
    bool list;
    bool buffer;
    const Type *key;  /* a map's; else NULL */
    bool constant;    /* it lies directly in props or a data table, so a map is read-only */
    bool local;       /* it says `local: true`; see also hasa_is_local */
    bool required;    /* it says `required: true` */
    bool has_default; /* it says `default` */
    bool of_any;      /* a state or condition that is meant for another entity */
    Term of;          /* what an entity_type must have, if anything */
    Pass pass;
    const Value *initial; /* never NULL */
    const Value *min;     /* NULL without one; it bounds each item, or each value of a map */
    const Value *max;
} Field;

typedef struct Fields {
    const Field *items;
    size_t count;
    NameMap by_name;
    /* A component's fields continue its parent's. */
    const struct Fields *inherited;
    size_t first;    /* the position of items[0] in a record */
    bool incomplete; /* an error has hidden some */
} Fields;

typedef struct Constant {
    Header header;
    int64_t number; /* a flag's bit, as a mask */
} Constant;

/* A C type is one of four things:
 *   with `fields`          a struct
 *   with `as`              a declared type that has the kind and size of the bool or number that `as` names
 *   with `as` and `array`  a struct with one field, "items", which is that array. Its values are records of that one
 *                          field, but files hold the bare list, and in C the type has no such member
 *   a pointer, or `local`  opaque */
struct Type {
    Header header;
    HasaKind kind;
    uint32_t index;         /* a declared type's position in the model's list */
    const char *c_type;     /* `c`, or NULL */
    const char *c_header;   /* `header`, or NULL */
    const Type *as;         /* `as`, or NULL. With `array` it may be another C type that is not opaque */
    uint32_t array;         /* the `array` that goes with `as`, or 0 */
    const DataTable *table; /* of an entry */
    Fields fields;          /* a struct's; the kinds of a one_of */
    const Value *initial;   /* of a field of this type that has no default; never NULL */
    const Constant *constants;
    size_t constant_count;
    NameMap constants_by_name;
    const Constant *const *constants_by_number; /* equal ones in the order of the source; NULL in a game's model */
    size_t size;                                /* in bytes without padding, taking a pointer or an opaque type as 8 */
    bool has_local;       /* it is opaque, or holds a local or opaque field at any depth, in lists too */
    bool needs_no_values; /* it is known that no `required` field of it, at any depth, can be without a value */
};

/* A value means nothing without its field or type. Values are shared: what a definition does not change is the very
 * node that it inherits. */
struct Value {
    Location at;            /* where it was last set; no source if it never was */
    bool is_zero;           /* all of it is zero or NULL in C, which "" and -0.0 are not */
    bool has_switches;      /* it is or holds a state or condition other than none */
    uint16_t depth;         /* of the records and lists in it */
    uint32_t weight;        /* how many values it holds, at any depth, if each use of a shared one counts */
    const Dispute *dispute; /* NULL in a model without errors, except in what is abstract */
    const Header *setter;   /* the entity type or entry that last set it, or NULL for a default */
    union {
        struct {
            union {
                bool boolean;
                int64_t integer;               /* signed types and enums */
                uint64_t natural;              /* unsigned types and flags */
                double real;                   /* a float is held exactly */
                const char *string;            /* a string or text; never NULL */
                const Symbol *symbol;          /* a state, condition or part; NULL is none */
                const EntityType *entity_type; /* NULL is none */
                const DataEntry *entry;        /* NULL is none */
            };
            const char *written; /* a number as the schema has it, such as "0xf0443a"; else NULL */
        };
        /* A record has an item per field. A list or buffer has its items. An array may have fewer than its length:
         * the rest are its type's `initial`. Each item of a map has two items itself, MAP_KEY and MAP_VALUE, and they
         * are sorted by the key's number or id. */
        struct {
            const Value *const *items;
            size_t count;
        };
        /* A one_of: the position of a field of its type, and that field's value. */
        struct {
            const Value *chosen;
            size_t choice;
        };
    };
};

enum { MAP_KEY, MAP_VALUE };

/* Data */

struct DataEntry {
    Header header;
    bool abstract;
    uint16_t id; /* from 1 among those that are not abstract, else 0 */
    const DataEntry *const *parents;
    size_t parent_count;
    const Value *values; /* a record of the table's fields */
};

/* Neither of its two types is in the model's list of types. Both have the table's name. */
struct DataTable {
    Type record;                     /* the struct of an entry. Its header is the table's; `retired` names entries */
    Type reference;                  /* the type of a field that names an entry */
    uint16_t id;                     /* from 1 */
    const DataEntry *const *entries; /* by id, from 1 at position 0 */
    size_t entry_count;
    const DataEntry *const *abstract_entries;
    size_t abstract_count;
    NameMap entries_by_name, abstract_by_name; /* to positions in those two */
};

/* Behaviour */

/* How the results of all active parts become one. */
typedef enum Combine {
    COMBINE_NONE, /* only one part is asked */
    COMBINE_SUM,  /* this and the next three: the method returns a number */
    COMBINE_PRODUCT,
    COMBINE_MIN,
    COMBINE_MAX,
    COMBINE_ANY, /* this and the next: it returns a bool */
    COMBINE_ALL,
    COMBINE_COUNT,
} Combine;

typedef struct Method {
    Header header;
    const Interface *interface;
    Fields arguments;
    const Type *returns;   /* NULL for none */
    const Value *fallback; /* the result where no part answers; NULL if nothing is returned */
    bool parallel;
    bool birth_order; /* `order: birth`; never with `parallel` */
    Combine combine;
} Method;

struct Interface {
    Header header;
    uint16_t id; /* from 1 */
    const Method *methods;
    size_t method_count;
    const Component *const *implementers; /* by id; those that inherit it too */
    size_t implementer_count;
    bool incomplete; /* an error has hidden some methods */
};

typedef enum Hook { HOOK_CREATE, HOOK_DESTROY, HOOK_ACTIVATE, HOOK_DEACTIVATE, HOOK_RESTORE, HOOK_COUNT } Hook;

typedef struct Implementation {
    const Interface *interface;
    const Component *const *providers; /* per method: the component, this one or an ancestor, whose function runs */
} Implementation;

typedef struct Link {
    Header header;
    const Component *owner;
    const Component *target;
    bool optional;
    bool active;
} Link;

struct Component {
    Header header;
    uint16_t id; /* from 1 */
    const Component *parent;
    bool is_tag;                /* no fields and no links, its own or inherited; it may have props */
    bool hooks[HOOK_COUNT];     /* its own; its ancestors' run too */
    Fields fields;              /* its own */
    size_t inherited_fields;    /* how many its ancestors have */
    const Value *initial;       /* a record of all fields, the root ancestor's first */
    Fields props;               /* its own, which continue its parent's as its fields do */
    const Value *initial_props; /* a record of all props; never NULL */
    /* These include what it inherits, the root ancestor's first. */
    const Link *const *links;
    size_t link_count;
    const Implementation *implementations;
    size_t implementation_count;
    Symbols sets_states;
    size_t size;     /* like a type's, with what it inherits */
    bool incomplete; /* an error has hidden some of what it extends, implements or links to */
    /* For the questions of lookup.h. */
    const Component *const *lineage;   /* from the root ancestor to itself */
    size_t depth;                      /* its own position there */
    const uint16_t *family_interfaces; /* ascending ids of what it or any descendant implements */
    size_t family_interface_count;
};

/* Entity types */

enum { LINK_NONE = HASA_LINK_NONE };

/* A `link` entry. A slot keeps these for whatever is plugged into it. */
typedef struct Wire {
    Name link;
    int16_t part; /* a position among the type's parts, or LINK_NONE */
} Wire;

typedef struct Part {
    Header header;
    const Symbol *symbol;
    const Component *component; /* NULL in a slot that starts empty */
    /* A slot has one of these two. */
    const Interface *slot_interface;
    const Component *slot_component;
    uint64_t states;   /* bit n: active in the type's state n */
    uint64_t when;     /* bit n: needs the type's condition n */
    uint64_t when_any; /* needs one of these conditions, unless it is 0 */
    uint64_t unless;
    bool enabled;
    bool keep;
    const Value *values; /* a record shaped like component->initial; NULL without a component */
    const Value *props;  /* the same for component->initial_props */
    const Wire *wires;
    size_t wire_count;
    /* Per link of `component`: a position among the type's parts, or LINK_NONE. An optional link may go to a slot, and
     * is NULL whenever that holds nothing that fits, which may be so at the start. */
    const int16_t *targets;
} Part;

typedef struct State {
    const Symbol *symbol;
    Names was;
    uint64_t next; /* bit n: may change to the type's state n; all of them in a type without transitions */
} State;

typedef struct Child {
    Header header;
    const Symbol *symbol;
    const EntityType *type;
    const Value *common; /* the child type's, with this declaration's on top */
    size_t state;        /* a position among the child type's states */
    /* As many as the child type has, with this declaration's `parts` and `children` on top. Each is the very array
     * of the child type if the declaration lacks that key. A part may differ in `values` and `enabled`, and a slot also
     * in `component`, and with it in `props` and `targets`. */
    const Part *parts;
    const struct Child *children;
} Child;

/* An abstract type has only its header, parents and `preview`. */
struct EntityType {
    Header header;
    bool abstract;
    uint16_t id; /* from 1 among those that are not abstract, else 0 */
    const EntityType *const *parents;
    size_t parent_count;
    const State *states;
    size_t state_count;
    size_t initial_state;
    bool has_transitions;
    Symbols conditions;
    const Names *conditions_were; /* per condition: its `was` */
    const Part *parts;
    size_t part_count;
    const Child *children;
    size_t child_count;
    const Value *common; /* records shaped like the model's `common` and `props` */
    const Value *props;
    const EntityType *base; /* of a mod's variant: the compiled type. Else NULL */
    /* What an abstract type gives its heirs, for showing: states, conditions, parts, children, common and props.
     * Masks leave out names that it lacks. Parts have no wires or targets, and children only a type and `common`. A
     * part's component or a child's type may be NULL, and a value may have a dispute, where that is left to the heirs.
     */
    const EntityType *preview;
};

typedef struct Query {
    Header header;
    const Term *all;
    size_t all_count;
    const Term *none;
    size_t none_count;
    const Term *any; /* it needs one of these, if there are any */
    size_t any_count;
    const Term *optional; /* components only. Nothing is in two of `all`, `any` and `optional` */
    size_t optional_count;
    Symbols states; /* it needs one of these, if there are any */
    bool spans;
} Query;

/* An entity type may be a source or target if hasa_has_fixed_part says that it has `from` or `to`. */
typedef struct Relation {
    Header header;
    uint16_t id;          /* from 1 */
    Term from, to;        /* both unset where the key is left out: any entity will do */
    const Symbol *grants; /* a condition that every possible source has, or NULL */
    bool destroys;        /* `if_lost: destroy` */
} Relation;

typedef struct Event {
    Type record; /* a struct, perhaps with no fields, that is not in the model's list. Its header is the event's */
    uint16_t id; /* from 1 */
} Event;

typedef enum DefinitionKind {
    DEFINITION_TYPE,
    DEFINITION_INTERFACE,
    DEFINITION_COMPONENT,
    DEFINITION_ENTITY_TYPE,
    DEFINITION_QUERY,
    DEFINITION_TABLE,
    DEFINITION_RELATION,
    DEFINITION_EVENT,
    DEFINITION_KIND_COUNT,
} DefinitionKind;

/* An entry of the one namespace. */
typedef struct Definition {
    DefinitionKind kind;
    uint32_t position;    /* among those of its kind, in the order of the source */
    const Header *header; /* it lies at the start of the Type, Interface, Component and so on */
} Definition;

typedef struct Model {
    const char *stem; /* of the root file's name */
    Name prefix;
    const char *doc;
    Names retired;
    const char *const *files; /* the root, then every import, readable or not */
    size_t file_count;
    const char *const *folders; /* imported ones, without a final slash: a new file there changes the schema */
    size_t folder_count;

    const Type *const *types; /* declared ones, each after those that it holds by value */
    size_t type_count;
    Type globals, common, props; /* structs, perhaps with no fields */
    const Interface *const *interfaces;
    size_t interface_count;
    const Component *const *components; /* by id; each after its parent */
    size_t component_count;
    const EntityType *const *entity_types; /* abstract ones too */
    size_t entity_type_count;
    const Query *queries;
    size_t query_count;
    const DataTable *const *tables; /* by id, as the next two are */
    size_t table_count;
    const Relation *relations;
    size_t relation_count;
    const Event *events;
    size_t event_count;

    Symbols states, parts, conditions, children;

    const Definition *definitions;
    size_t definition_count;
    NameMap definitions_by_name;
    bool incomplete; /* an error has hidden definitions */
} Model;

#endif
