/* Entity types on their way into the model.
 *
 * Each thing that a type says, such as a part's mask or its `set`, is a claim. A type has its ancestors' claims, less
 * those that a descendant of their giver has overridden. Where rival claims are left and differ, there is a dispute,
 * which is carried along until a descendant settles it or a type that needs an answer reports it. */
#ifndef HASA_SCHEMA_DRAFT_H
#define HASA_SCHEMA_DRAFT_H

#include "schema/loader.h"

typedef enum ClaimKind {
    /* Each of these overrides earlier ones of its kind and key, and may be disputed. */
    CLAIM_PRESENCE,
    CLAIM_TYPE,
    CLAIM_SLOT,
    CLAIM_MASK, /* `flag`: the names are those of `inactive_in` */
    CLAIM_WHEN,
    CLAIM_UNLESS,
    CLAIM_ENABLED,
    CLAIM_KEEP,
    CLAIM_BEFORE,
    CLAIM_INITIAL,
    CLAIM_WIRE,       /* `key` is the link, and no name means none */
    CLAIM_TRANSITION, /* `key` is the source state; "" stands for the `transitions` key itself */
    /* This overrides, but is never disputed. */
    CLAIM_DOC,
    /* These add up. */
    CLAIM_WAS,
    CLAIM_VALUES,
    /* These cancel the ancestors' values and wires, and all of their claims. */
    CLAIM_DROP,
    CLAIM_RESET,
    CLAIM_KIND_COUNT,
} ClaimKind;

typedef struct Claim {
    ClaimKind kind;
    bool flag;
    uint32_t serial; /* higher than any ancestor's about the same member */
    Draft *giver;
    Location at;
    const char *key; /* or the text of a doc */
    /* What a type or slot names; for values and wires, the type that they were written for. May be NULL. */
    const Definition *definition;
    union {
        Names names;
        struct {
            const Value *before, *after; /* the values that it gives are those that are not the same node in both */
        };
    };
} Claim;

/* What claims are about: a part, a child, a type's `common` or `props`, or its states. Types share those that they do
 * not change. */
typedef struct Member {
    const Symbol *symbol; /* of a part or child */
    const Type *record;   /* of `common` or `props` */
    const Claim **claims; /* by serial */
    size_t count;
    const Value *values; /* NULL if it has no type */
    bool absent;         /* removed by `without` */
    bool disputed;       /* in something other than its values */
    bool broken;         /* an error has hidden its type */
} Member;

typedef struct Members {
    const Member **items;
    size_t count;
} Members;

struct Dispute {
    const Draft *givers[2];
    Location at[2];
};

/* A state or condition. */
typedef struct Entry {
    const Symbol *symbol;
    Header header;
} Entry;

typedef struct Entries {
    const Entry *items;
    size_t count;
} Entries;

typedef struct DraftNodes {
    const Node *initial, *transitions, *without, *parts, *children, *common, *props;
} DraftNodes;

struct Draft {
    EntityType type;
    Place place;
    DraftNodes nodes;
    Draft **parents;
    size_t rank;               /* its position in the loader's order */
    const uint64_t *ancestors; /* a bit per rank; NULL until it is needed */
    bool has_heirs;
    bool has_unwanted_part; /* `without` has a wrong name, so the part that it meant may make links ambiguous */
    bool broken;            /* an error has hidden some of what it has, so nothing is reported as missing */

    Entries states, conditions;
    Names without;
    const Member *machine; /* `initial` and `transitions` */
    const Member *common, *props;
    Members parts, children;
};

/* claims.c */

bool hasa_descends(Loader *loader, Draft *heir, const Draft *ancestor);
/* Whether one component or entity type is or extends another. */
bool hasa_definition_is(Loader *loader, const Definition *definition, const Definition *other);
/* The latest claim of a kind, or NULL. */
const Claim *hasa_claim_of(const Member *member, ClaimKind kind);
/* The member's component or entity type, or NULL. */
const Definition *hasa_type_of(const Member *member);
/* Whether values or a wire were written for something that the member's type is. */
bool hasa_claim_applies(Loader *loader, const Claim *claim, const Definition *type);
/* A copy to which up to `room` claims can be added. */
Member *hasa_edit_member(Loader *loader, const Member *member, size_t room);
/* Adds the latest claim, and removes those that it overrides. */
void hasa_claim(Loader *loader, Member *member, Claim claim);
/* Ends an edit. */
const Member *hasa_end_edit(Loader *loader, Member *member);
/* What a type inherits from two parents. */
const Member *hasa_merge_members(Loader *loader, const Member *left, const Member *right);
bool hasa_claims_clash(Loader *loader, const Claim *left, const Claim *right);

/* merge.c */

const Fields *hasa_fields_of(const Loader *loader, const Member *member);
/* The member's values, worked out afresh from its type and claims. */
const Value *hasa_merge_values(Loader *loader, const Member *member);

/* disputes.c */

/* True unless the draft or an ancestor has reported this already. */
bool hasa_first_in_line(Loader *loader, Draft *draft, Location at, const char *topic, const char *detail);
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

/* links.c */

void hasa_check_link_name(Loader *loader, const Part *part, Name link, const Place *place);
void hasa_resolve_links(Assembly *assembly);

/* states.c */

void hasa_finish_states(Loader *loader, Draft *draft);
/* The bits of the names among the draft's states or conditions. Unknown ones are reported, and set `failed`. */
uint64_t hasa_mask_of(Loader *loader, const Draft *draft, const Entries *entries, Names names, const Place *place,
                      bool *failed);
uint64_t hasa_all_states(const Draft *draft);
/* Checks that `owner` has the states and conditions in a record, or the states that a part's component sets. */
void hasa_check_switch_values(Loader *loader, Draft *owner, const Fields *fields, const Value *record,
                              const Place *place);
void hasa_check_sets_states(Loader *loader, Draft *draft, const Member *member, const Component *component);

#endif
