/* toy.yaml, restated by hand. It takes only the numbers of names from the generated header, so a wrong generated table
 * shows as a difference between the runtime and the model. */
#ifndef HASA_TESTS_MODEL_CATALOG_H
#define HASA_TESTS_MODEL_CATALOG_H

#include "toy.gen.h"

enum { MAX_PARTS = 10, MAX_STATES = 3, MAX_CHILDREN = 2, NO_POSITION = -1, AMBIGUOUS = -2 };
enum { COMPILED_TYPES = 15, WHELP, BALE, TYPE_COUNT = BALE };
enum { STATE_COUNT = 5, PART_COUNT = 10, CONDITION_COUNT = 2, CHILD_COUNT = 2, RELATION_COUNT = 2 };
/* A weapon's range is its id. */
enum { WEAPON_COUNT = 3, DEFAULT_LABEL = 3, DEFAULT_CACHE = 7 };

/* Every world loads this. It adds the variants Whelp and Bale, and the third weapon. */
extern const char toy_mod[];

/* A component, or after them an interface. */
typedef enum Trait { NOTHING, BASE, DERIVED, LINKER, NEEDY, PLAIN, BELL, SACK, PELT, INK, TAG, TICKING, ASKING } Trait;

/* Where the runtime hands control to the program. */
typedef enum Site {
    ON_CREATE,
    ON_ACTIVATE,
    ON_DEACTIVATE,
    ON_DESTROY,
    ON_RESTORE,
    ON_TICK,
    ON_ASK,
    ON_VISIT,
    OUTSIDE
} Site;

typedef struct PartSpec {
    HasaPart name;
    Trait component, slot;
    int value;
    int grade; /* 0 for the component's own */
    HasaState only_in, never_in;
    HasaCondition when, unless;
    HasaPart link;
    bool keep, disabled, when_any;
} PartSpec;

typedef struct ChildSpec {
    HasaChild name;
    HasaType type;
    int mark;
    HasaState state;   /* 0 for the initial one */
    int first_value;   /* of its first part; 0 for the type's */
    HasaPart disabled; /* or 0 */
} ChildSpec;

/* Each list ends at its first zero. */
typedef struct TypeSpec {
    const char *name;
    int code, mark;
    HasaType base;                    /* of a variant */
    HasaState states[MAX_STATES + 1]; /* the initial one first */
    HasaState transitions[5][2];
    bool conditions[CONDITION_COUNT + 1];
    PartSpec parts[MAX_PARTS + 1];
    ChildSpec children[MAX_CHILDREN + 1];
} TypeSpec;

/* NULL for a number that is no type. */
const TypeSpec *type_spec(HasaType type);
HasaType base_type(HasaType type);
/* In the parts that it starts with. */
bool has_containers(HasaType type);
/* With its declared descendants; 0 for a number that is no type. */
uint32_t family_size(HasaType type);
int part_count(HasaType type);
int part_position(HasaType type, HasaPart name);
bool type_has_state(HasaType type, HasaState state);
bool type_has_condition(HasaType type, HasaCondition condition);
bool type_allows_change(HasaType type, HasaState from, HasaState to);
bool mask_has_state(const PartSpec *part, HasaState state);
/* The position that the link of `component` goes to from `position`: or NO_POSITION, or AMBIGUOUS. */
int link_target(HasaType type, int position, Trait component);
bool can_plug(HasaType type, int position, Trait component);
bool can_be_source(HasaType type, HasaRelation relation);
bool can_be_target(HasaType type);
/* The prop of a part that holds a Plain or a Sack. */
int part_grade(const PartSpec *part, Trait component);

const char *trait_name(Trait trait);
/* Whether `component` is, extends or implements `trait`. */
bool component_fits(Trait component, Trait trait);
bool component_has_hook(Trait component, Site hook);
bool component_has_value(Trait component);
int component_default(Trait component);
/* What the component links to, or NOTHING. */
Trait component_link(Trait component);

#endif
