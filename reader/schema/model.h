/* The checked model: a schema with its imports, inheritance, masks, slots, links and values resolved.
 * It lives in an arena, and knows nothing of how C is spelled. Lists keep the order of the source. */
#ifndef HASA_SCHEMA_MODEL_H
#define HASA_SCHEMA_MODEL_H

#include "base/name_map.h"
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

/* Types and values */

typedef enum TypeKind {
    TYPE_BOOL,
    TYPE_INT,
    TYPE_INT8,
    TYPE_INT16,
    TYPE_INT32,
    TYPE_INT64,
    TYPE_UINT8,
    TYPE_UINT16,
    TYPE_UINT32,
    TYPE_UINT64,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_STRING,
    TYPE_ENTITY,
    TYPE_STATE,
    TYPE_CONDITION,
    TYPE_PART,
    TYPE_ENTITY_TYPE,
    TYPE_ENUM,
    TYPE_FLAGS,
    TYPE_STRUCT,
    TYPE_OPAQUE,
} TypeKind;

typedef enum Pass { PASS_BY_VALUE, PASS_IN, PASS_OUT } Pass;

/* A field or an argument. It is an array or a list, never both. */
typedef struct Field {
    Header header;
    const Type *type;
    uint32_t array; /* the length, or 0 */
    bool list;
    Pass pass;
    const Value *initial; /* never NULL */
    const Value *min;     /* NULL without one; it bounds each item of an array or list */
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

struct Type {
    Header header;
    TypeKind kind;
    uint32_t index;       /* a declared type's position in the model's list */
    const char *c_type;   /* `c`, or NULL */
    const char *c_header; /* `header`, or NULL */
    Fields fields;
    const Value *initial; /* of a field of this type that has no default; never NULL */
    const Constant *constants;
    size_t constant_count;
    NameMap constants_by_name;
    size_t size; /* in bytes without padding, taking a pointer or an opaque type as 8 */
};

/* A value means nothing without its field or type. Values are shared: what a definition does not change is the very
 * node that it inherits. */
struct Value {
    Location at;            /* where it was last set; no source if it never was */
    bool is_zero;           /* all of it is zero or NULL in C, which "" and -0.0 are not */
    bool has_switches;      /* it is or holds a state or condition other than none */
    uint16_t depth;         /* of the records and lists in it */
    uint32_t weight;        /* how many values it holds, at any depth, if each use of a shared one counts */
    const Dispute *dispute; /* NULL in a model without errors */
    union {
        bool boolean;
        int64_t integer;               /* signed types and enums */
        uint64_t natural;              /* unsigned types and flags */
        double real;                   /* a float is held exactly */
        const char *string;            /* never NULL */
        const Symbol *symbol;          /* a state or part; NULL is none */
        const EntityType *entity_type; /* NULL is none */
        /* A record has an item per field. A list has its items. An array may have fewer than its length: the rest
         * are its type's `initial`. */
        struct {
            const Value *const *items;
            size_t count;
        };
    };
};

/* Behaviour */

typedef struct Method {
    Header header;
    const Interface *interface;
    Fields arguments;
    const Type *returns;   /* NULL for none */
    const Value *fallback; /* the result where no part answers; NULL if nothing is returned */
    bool parallel;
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

typedef enum Hook { HOOK_CREATE, HOOK_DESTROY, HOOK_ACTIVATE, HOOK_DEACTIVATE, HOOK_COUNT } Hook;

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
    bool is_tag;             /* no fields and no links, its own or inherited */
    bool hooks[HOOK_COUNT];  /* its own; its ancestors' run too */
    Fields fields;           /* its own */
    size_t inherited_fields; /* how many its ancestors have */
    const Value *initial;    /* a record of all fields, the root ancestor's first */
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

enum { LINK_NONE = -1, LINK_AUTOMATIC = -2 };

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
    uint64_t states; /* bit n: active in the type's state n */
    uint64_t when;   /* bit n: needs the type's condition n */
    uint64_t unless;
    bool enabled;
    bool keep;
    const Value *values; /* a record shaped like component->initial; NULL without a component */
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
} Child;

/* An abstract type has only its header and parents. */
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
};

/* One of the two is set. */
typedef struct Term {
    Location at;
    const Component *component;
    const Interface *interface;
} Term;

typedef struct Query {
    Header header;
    const Term *all;
    size_t all_count;
    const Term *none;
    size_t none_count;
} Query;

typedef enum DefinitionKind {
    DEFINITION_TYPE,
    DEFINITION_INTERFACE,
    DEFINITION_COMPONENT,
    DEFINITION_ENTITY_TYPE,
    DEFINITION_QUERY,
    DEFINITION_KIND_COUNT,
} DefinitionKind;

/* An entry of the one namespace. */
typedef struct Definition {
    DefinitionKind kind;
    uint32_t position;    /* among those of its kind, in the order of the source */
    const Header *header; /* the first member of the Type, Interface, Component, EntityType or Query */
} Definition;

typedef struct Model {
    const char *stem; /* of the root file's name */
    Name prefix;
    const char *doc;
    Names retired;
    const char *const *files; /* the root, then every import, readable or not */
    size_t file_count;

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

    Symbols states, parts, conditions, children;

    const Definition *definitions;
    size_t definition_count;
    NameMap definitions_by_name;
    bool incomplete; /* an error has hidden definitions */
} Model;

#endif
