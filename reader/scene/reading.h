/* The state of one hasa_scene_read, shared by the files that do it. `hasa diff` asks the same functions, so that it
 * agrees with a load. */
#ifndef HASA_SCENE_READING_H
#define HASA_SCENE_READING_H

#include "scene/format.h"
#include "scene/scene.h"
#include "schema/lookup.h"
#include "schema/retired.h"
#include "schema/value.h"
#include "yaml/words.h"

typedef enum MentionKind {
    MENTION_VALUE,
    MENTION_TARGET, /* of a relation */
    MENTION_PARENT, /* of `entity` */
    MENTION_CHILD,  /* of `entity`, in a save */
} MentionKind;

/* A use of an id, which is followed up once all entities are known. */
typedef struct Mention {
    Location at;
    const Symbol *role; /* a child's; NULL if it is retired */
    LabelNumber label;
    EntityNumber entity;
    MentionKind kind;
} Mention;

/* The component, common fields or globals that are being read. */
typedef struct OpenRecord {
    const Fields *fields;
    const Fields *props; /* that a field may have become, or NULL */
    Names retired;       /* besides those of its owner */
    const char *section; /* by which those may be narrowed to it */
    bool drops_unknown;  /* the save's component is retired */
    /* What a `was` elsewhere in the entity may call it: its name in the file and its present one. NULL for globals. */
    const char *names[2];
} OpenRecord;

/* A value that the file gives in one record, for a field that is now in another. */
typedef struct MovedValue {
    const char *from; /* the file's name for the part, or "common" */
    const Pair *pair;
    SceneRecord *record;
    const Fields *fields;
    size_t position;
} MovedValue;

/* A declared child that the file does not mention, and that is made only when all entities have been counted. */
typedef struct LateChild {
    const Child *declared;
    EntityNumber parent;
} LateChild;

typedef struct SharedUse SharedUse;

typedef struct Reading {
    Scene *scene;
    const Model *model;
    SceneSource source;
    Arena *arena; /* for what lasts */
    Diagnostics *diagnostics;
    size_t earlier_errors;
    bool has_head;
    bool all_outside; /* every id is one outside */

    Arena scratch; /* lasts for one item of `entities` */
    Reader reader; /* allocates there */
    ValueReader values;
    const EntityType *type; /* whose values are being read; NULL for globals */
    Contents *contents;     /* the same entity's */
    OpenRecord record;
    MovedValue *moved;
    size_t moved_count;

    Items shared;
    SharedUse **shared_uses; /* per item */
    size_t shared_depth;
    size_t type_questions; /* goes up whenever a name's meaning depends on `type` */
    NameMap *old_entries;  /* per table, made when needed: from a `was` to the entry's position */

    size_t written_count; /* of the items of `entities` */
    size_t implied_count; /* of the children that were made without a mention */
    bool makes_all;       /* the counting is over */
    LateChild *late;
    size_t late_count;
    size_t promised; /* the entities that those will be, with their own children */
    NameMap labels_by_name, outside_by_name;
    Mention *mentions;
    size_t mention_count;
} Reading;

static inline SceneEntity *entity_at(const Reading *reading, EntityNumber number)
{
    return &reading->scene->entities[number - 1];
}

static inline bool has_failed(const Reading *reading)
{
    return reading->diagnostics->error_count > reading->earlier_errors;
}

/* read_values.c */

/* The reading must not move afterwards. Its reader allocates in `arena` until it is told otherwise. */
void hasa_start_reading(Reading *reading, Scene *scene, Arena *arena, Diagnostics *diagnostics);
/* Puts the node's values on top of the record's. */
void hasa_read_scene_record(Reading *reading, const Node *node, const Header *owner, OpenRecord open,
                            SceneRecord *record, const Place *place);
/* Reports the states and conditions that a scene gives in a record, and that reading->type lacks. */
void hasa_check_switches(Reading *reading, const Fields *fields, const Value *record, const Place *place);
/* Whether the schema drops a saved field that the record lacks, because it is retired or now a prop. */
bool hasa_drops_field(const Header *owner, const OpenRecord *open, const char *name);

/* read_leaves.c: a value of a type that has no fields. NULL after an error, and for a name that is retired. */
const Value *hasa_read_scene_leaf(Reading *reading, const Node *node, const Type *type, const Place *place);

/* name_rules.c, for saves */

/* Whether the field allows only some entity types, or only the states or conditions of its entity's type. */
bool hasa_has_name_rule(const Reading *reading, const Field *field);
/* For one item of such a field in reading->type: NULL, or what it is and why it is not allowed. */
const char *hasa_name_problem(Reading *reading, const Field *field, const Value *value);
/* Reads such a field, and reports those items. */
const Value *hasa_read_ruled_names(Reading *reading, const Node *node, const Field *field, const Value *base,
                                   const Place *place);

/* read_entity.c. These give false if there are too many entities to go on. */

bool hasa_has_room_for(Reading *reading, size_t count, Location at);
/* An item of `entities`, with its declared children. */
bool hasa_read_scene_entity(Reading *reading, const Node *node);
/* It follows the last item. */
bool hasa_make_late_children(Reading *reading);
/* Makes a declared child whose saved type is retired as the schema now declares it. */
bool hasa_replace_child(Reading *reading, EntityNumber number);

/* read_parts.c */

/* Reads an entity's `common` and `parts` into reading->contents, which holds what the schema gives. */
void hasa_read_records(Reading *reading, const Node *common, const Node *parts, const Place *owner);
/* Notes a pair that the open record has no field for, if a `was` elsewhere in the entity claims it. */
bool hasa_move_value(Reading *reading, const Pair *pair);
/* A save's `pinned`: an entity's "part.field" and "common.field", or with no reading->type the globals' names. */
void hasa_read_pinned(Reading *reading, const Node *node, const Place *place);

/* read_ids.c. Those that give a number give 0 for none, and after an error. */

LabelNumber hasa_give_id(Reading *reading, const Node *node, EntityNumber entity, const Place *place);
LabelNumber hasa_mention_id(Reading *reading, const Node *node, Mention mention, const Place *place);
/* Sets parents and roles, reports ids that nothing has and cycles, and follows up what is retired. */
void hasa_resolve_ids(Reading *reading);

/* read_relations.c */

/* `ranks` is a save's `related`. Either node may be NULL. */
void hasa_read_relations(Reading *reading, const Node *node, const Node *ranks, EntityNumber source,
                         const Place *owner);
/* Checks their targets. It follows hasa_resolve_ids. */
void hasa_resolve_relations(Reading *reading);

/* read_names.c. The look-ups follow `was`. A position is NAME_NOT_FOUND for an unknown name, and NAME_RETIRED for one
 * that the schema has dropped. */

#define NAME_RETIRED (NAME_NOT_FOUND - 1)
typedef enum MemberKind { MEMBER_STATE, MEMBER_CONDITION, MEMBER_PART, MEMBER_CHILD } MemberKind;

/* What a value of the type `state`, `condition` or `part` names. */
MemberKind hasa_member_kind(const Type *type);
const char *hasa_member_noun(MemberKind kind);
/* The key that holds such members in a schema. */
const char *hasa_member_section(MemberKind kind);
size_t hasa_member_count(const EntityType *type, MemberKind kind);
const Symbol *hasa_member_symbol(const EntityType *type, MemberKind kind, size_t position);
bool hasa_lists_name(Names names, const char *name);

/* These report nothing. */
size_t hasa_search_member(const EntityType *type, MemberKind kind, const char *name);
/* Never NAME_RETIRED, as the next. */
size_t hasa_search_field(const Fields *fields, const char *name);
/* The field that says `was: part.field`, for either name of the record that the file has it in. */
size_t hasa_search_moved_field(const Fields *fields, const OpenRecord *from, const char *field);
/* An entity type that is not abstract, a component or a relation; or NULL. */
const Header *hasa_search_definition(const Model *model, DefinitionKind kind, const char *name);

/* Whether the schema retires such a definition. */
bool hasa_retires_definition(const Model *model, DefinitionKind kind, const char *name);

/* A member of reading->type. Only a save may name a retired one. */
size_t hasa_read_member(Reading *reading, const Node *node, MemberKind kind);
/* NULL after an error, or with *retired set. */
const Header *hasa_read_definition(Reading *reading, const Node *node, DefinitionKind kind, const Place *place,
                                   bool *retired);
/* Ends a message about a name that the schema lacks. */
const char *hasa_advise(Reading *reading, const Suggestion *suggestion);

/* read_save.c */

typedef struct SaveNodes {
    const Node *of, *mods, *shared, *pinned, *ids, *world_ids, *scenes, *storage, *checksum;
} SaveNodes;

/* What comes before a save's entities. False if nothing more can be made of the file. */
bool hasa_read_save_head(Reading *reading, const Node *head);
/* The rest of what only a save has. It comes before hasa_resolve_ids. */
void hasa_read_save_rest(Reading *reading, const SaveNodes *nodes);
/* A row or a place in an order. NOT_GIVEN for a NULL node. */
uint32_t hasa_read_rank(Reading *reading, const Node *node, const Place *place);

#endif
