/* The state of one hasa_scene_read, shared by the files that do it. */
#ifndef HASA_SCHEMA_SCENE_READING_H
#define HASA_SCHEMA_SCENE_READING_H

#include "scene/format.h"
#include "scene/scene.h"
#include "schema/lookup.h"
#include "schema/value.h"

typedef enum MentionKind {
    MENTION_VALUE,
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

typedef struct Reading {
    Scene *scene;
    SceneSource source;
    Arena *arena; /* for what lasts */
    Diagnostics *diagnostics;
    size_t earlier_errors;
    bool has_head;

    Arena scratch; /* lasts for one item of `entities` */
    Reader reader; /* allocates there */
    ValueReader values;
    const EntityType *type; /* whose values are being read; NULL for globals */

    NameMap labels_by_name;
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

/* read_entity.c: an item of `entities`, with its declared children. False if there are too many to go on. */
bool hasa_read_scene_entity(Reading *reading, const Node *node);

/* read_parts.c */
void hasa_read_scene_parts(Reading *reading, const Node *node, const Place *owner, Contents *contents);
/* Like hasa_read_record, but by a save's rules in a save, where `retired` adds to the owner's. */
const Value *hasa_read_scene_record(Reading *reading, const Node *node, const Header *owner, const Fields *fields,
                                    Names retired, const Value *base, const Place *place);

/* slot_needs.c: why the type cannot satisfy the component's links or states in this slot, or NULL if it can. */
const char *hasa_unmet_need(Arena *arena, const EntityType *type, const Part *slot, const Component *component);

/* read_ids.c. Those that give a number give 0 for none, and after an error. */
LabelNumber hasa_give_id(Reading *reading, const Node *node, EntityNumber entity, const Place *place);
LabelNumber hasa_mention_id(Reading *reading, const Node *node, Mention mention, const Place *place);
/* Sets parents and roles, and reports ids that nothing has and cycles. */
void hasa_resolve_ids(Reading *reading);

/* read_names.c. In a save the look-ups follow `was`. A position is NAME_NOT_FOUND after an error, and NAME_RETIRED for
 * what the save holds and the schema has dropped. */
#define NAME_RETIRED (NAME_NOT_FOUND - 1)
typedef enum MemberKind { MEMBER_STATE, MEMBER_CONDITION, MEMBER_PART, MEMBER_CHILD } MemberKind;
/* What a value of the type `state`, `condition` or `part` names. */
MemberKind hasa_member_kind(const Type *type);
bool hasa_lists_name(Names names, const char *name);
/* These two report nothing. */
size_t hasa_search_member(const EntityType *type, MemberKind kind, const char *name, bool in_save);
const Header *hasa_search_definition(const Model *model, DefinitionKind kind, const char *name, bool in_save);
const Symbol *hasa_member_symbol(const EntityType *type, MemberKind kind, size_t position);
/* A member of reading->type. */
size_t hasa_read_member(Reading *reading, const Node *node, MemberKind kind);
/* An entity type that is not abstract, or a component. NULL after an error, or with *retired set. */
const Header *hasa_read_definition(Reading *reading, const Node *node, DefinitionKind kind, const Place *place,
                                   bool *retired);
/* Ends a message about a name that the schema lacks. */
const char *hasa_advise(Reading *reading, const Suggestion *suggestion);

/* read_saved_values.c */
const Value *hasa_read_saved_record(Reading *reading, const Node *node, const Header *owner, const Fields *fields,
                                    Names retired, const Value *base, const Place *place);

/* read_saved_scalars.c: a value of a type that is no struct, or `base` if it is retired or wrong. */
const Value *hasa_read_saved_leaf(Reading *reading, const Node *node, const Type *type, const Value *base,
                                  const Place *place);

/* read_storage.c. It follows hasa_resolve_ids. */
void hasa_read_storage(Reading *reading, const Node *node);
/* False if the save is cut short. A checksum that does not match is reported too. */
bool hasa_verify_save(Reading *reading, const Source *source);

#endif
