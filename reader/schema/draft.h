/* Entity types on their way into the model.
 *
 * Each thing that a type says, such as a part's mask or its `set`, is a setting. A type has its ancestors' settings,
 * except those that a more derived ancestor has overridden. Two settings that are left and differ are a dispute, which
 * heirs inherit until one of them settles it, or one that is not abstract reports it. */
#ifndef HASA_SCHEMA_DRAFT_H
#define HASA_SCHEMA_DRAFT_H

#include "schema/heirs.h"

typedef enum SettingKind {
    /* Each of these overrides earlier ones of its kind and key, and may be disputed. */
    SETTING_PRESENCE,
    SETTING_TYPE,
    SETTING_SLOT,
    SETTING_MASK, /* `flag`: the names are those of `inactive_in` */
    SETTING_WHEN,
    SETTING_WHEN_ANY,
    SETTING_UNLESS,
    SETTING_ENABLED,
    SETTING_KEEP,
    SETTING_BEFORE,
    SETTING_INITIAL,    /* of a type, or the `state` of a child */
    SETTING_WIRE,       /* `key` is the link, and no name means none */
    SETTING_TRANSITION, /* `key` is the source state; "" stands for the `transitions` key itself */
    /* This overrides, but is never disputed. */
    SETTING_DOC,
    /* These add up. */
    SETTING_WAS,
    SETTING_VALUES,   /* `flag`: they are a component's props */
    SETTING_CONTENTS, /* a child's `parts` and `children` */
    /* The first cancels what the ancestors wrote for the old type, and the second all of their settings. */
    SETTING_DROP,
    SETTING_RESET,
    SETTING_KIND_COUNT,
} SettingKind;

typedef struct Setting {
    SettingKind kind;
    bool flag;
    uint32_t serial; /* higher than any ancestor's about the same member */
    Draft *setter;
    Location at;
    const char *key; /* or the text of a doc */
    /* What a type or slot names; for values and wires, the type that they were written for. May be NULL. */
    const Definition *definition;
    union {
        Names names;
        struct {
            const Node *parts, *children;
        };
        struct {
            const Value *before, *after; /* the values that it gives are those that are not the same node in both */
        };
    };
} Setting;

/* What settings are about: a part, a child, a type's `common` or `props`, or its states. Types share those that they do
 * not change. */
typedef struct Member {
    const Symbol *symbol;     /* of a part or child */
    const Type *record;       /* of `common` or `props` */
    const Setting **settings; /* by serial */
    size_t count;
    const Value *values; /* NULL if it has no type */
    const Value *props;  /* of a part's component */
    bool absent;         /* removed by `without` */
    bool disputed;       /* in something other than its values */
    bool broken;         /* an error has hidden its type */
} Member;

typedef struct Members {
    const Member **items;
    size_t count;
} Members;

/* A state or condition. */
typedef struct Switch {
    const Symbol *symbol;
    Header header;
} Switch;

typedef struct Switches {
    const Switch *items;
    size_t count;
} Switches;

typedef struct DraftNodes {
    const Node *initial, *transitions, *without, *parts, *children, *common, *props;
} DraftNodes;

struct Draft {
    EntityType type;
    Place place;
    DraftNodes nodes;
    Draft **parents;
    Heir heir;
    bool has_heirs;
    bool has_unwanted_part; /* `without` has a wrong name, so the part that it meant may make links ambiguous */
    bool broken;            /* an error has hidden some of what it has, so nothing is reported as missing */

    Switches states, conditions;
    Names without;
    const Member *machine; /* `initial` and `transitions` */
    const Member *common, *props;
    Members parts, children;
};

/* overrides.c */

/* Whether one component or entity type is or extends another. */
bool hasa_definition_is(Loader *loader, const Definition *definition, const Definition *other);
/* The latest setting of a kind, or NULL. */
const Setting *hasa_setting_of(const Member *member, SettingKind kind);
/* The member's component or entity type, or NULL. */
const Definition *hasa_type_of(const Member *member);
/* Whether it was written for one component or child type, and lapses when another takes its place. */
bool hasa_depends_on_type(const Setting *setting);
/* Whether such a setting was written for something that the member's type is. */
bool hasa_setting_applies(Loader *loader, const Setting *setting, const Definition *type);
/* A copy to which up to `room` settings can be added. */
Member *hasa_edit_member(Loader *loader, const Member *member, size_t room);
/* Adds the latest setting, and removes those that it overrides. */
void hasa_add_setting(Loader *loader, Member *member, Setting setting);
/* Ends an edit. */
const Member *hasa_end_edit(Loader *loader, Member *member);
/* What a type inherits from two parents. */
const Member *hasa_merge_members(Loader *loader, const Member *left, const Member *right);
bool hasa_settings_clash(Loader *loader, const Setting *left, const Setting *right);
const Fields *hasa_fields_of(const Loader *loader, const Member *member);
/* Works out the member's values and props afresh from its type and settings. */
void hasa_merge_values(Loader *loader, Member *member);

/* disputes.c */

void hasa_report_disputes(Loader *loader, Draft *draft);

/* members.c */

/* Each gives `inherited` with the draft's own statement on top. */
const Member *hasa_read_part(Loader *loader, Draft *draft, const Member *inherited, const Pair *pair);
const Member *hasa_read_child(Loader *loader, Draft *draft, const Member *inherited, const Pair *pair);
const Member *hasa_read_machine(Loader *loader, Draft *draft, const Member *inherited);
const Member *hasa_read_own_values(Loader *loader, Draft *draft, const Member *inherited, const Node *node);

/* parts.c */

Header hasa_header_of(Loader *loader, const Member *member);
/* Sets the part's component and slot, and checks that they go together. */
void hasa_shape_part(Loader *loader, const Draft *draft, const Member *member, Part *part);

/* A type that is not abstract, while its parts are checked. */
typedef struct Assembly {
    Loader *loader;
    Draft *draft;
    Part *parts;
    const Member *members[MAX_PARTS]; /* in the order of `parts` */
    bool unsure[MAX_PARTS];           /* an error has left something about the part open */
    bool any_unsure;                  /* about what some part is */
    bool order_unsure;
} Assembly;

void hasa_assemble_parts(Loader *loader, Draft *draft);
/* The position of the part with this name, or NAME_NOT_FOUND. It works while the parts are being assembled. */
size_t hasa_part_position(const Assembly *assembly, const char *name);
void hasa_report_unknown_part(const Assembly *assembly, Name name, const Place *place);

/* children.c */

/* Gives the type its children with their types and `common`. The rest must wait until all types have their parts. */
void hasa_list_children(Loader *loader, Draft *draft);

/* links.c */

void hasa_check_link_name(Loader *loader, const Part *part, Name link, const Place *place);
void hasa_resolve_links(Assembly *assembly);

/* states.c */

void hasa_finish_states(Loader *loader, Draft *draft);
/* The bits of the names among the draft's states or conditions. Unknown ones are reported, and set `failed`. */
uint64_t hasa_mask_of(Loader *loader, const Draft *draft, const Switches *switches, Names names, const Place *place,
                      bool *failed);
uint64_t hasa_all_states(const Draft *draft);
/* Checks that `owner` has the states and conditions in a record, or the states that a part's component sets. */
void hasa_check_switch_values(Loader *loader, Draft *owner, const Fields *fields, const Value *record,
                              const Place *place);
void hasa_check_sets_states(Loader *loader, Draft *draft, const Member *member, const Component *component);

#endif
