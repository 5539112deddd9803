/* The pieces that all of the public model's entries share. Private to inspect/. */
#ifndef HASA_INSPECT_PUBLISHER_H
#define HASA_INSPECT_PUBLISHER_H

#include "c/spelling.h"
#include "template/data.h"

typedef struct Publisher {
    Arena *arena;
    const Spelling *spelling;
    const Model *model;
    const Data **references; /* those made so far: to built-in types by kind, to declared ones, then to tables */
} Publisher;

Publisher hasa_publisher(const Spelling *spelling);

/* Relative to the root file's folder, so that the model is the same wherever hasa runs. */
const char *hasa_publish_path(const Publisher *publisher, const char *path);
/* An object with `name`, `doc` and `at`. */
Data *hasa_publish_header(const Publisher *publisher, const Header *header);
const Data *hasa_publish_names(const Publisher *publisher, Names names);
/* These two give NULL for NULL. */
const Data *hasa_publish_reference(const Publisher *publisher, const Type *type);
const Data *hasa_publish_value(const Publisher *publisher, const Field *field, const Value *value);
const Data *hasa_publish_settings(const Publisher *publisher, const Fields *fields, const Value *record);
/* What a field and an argument share. */
Data *hasa_publish_variable(const Publisher *publisher, const Field *field);
/* Sets `owner` and `c_member`. */
void hasa_publish_ownership(const Publisher *publisher, Data *data, const char *owner, const char *route,
                            const Header *member);
/* Adds to `list`. `route` leads from the C struct to the one that declares them: "" or "mover.". */
void hasa_publish_fields(const Publisher *publisher, Data *list, const Fields *fields, const char *owner,
                         const char *route);
/* A header with `was` and `retired`. */
Data *hasa_publish_history(const Publisher *publisher, const Header *header);
/* Sets `c_type`, which is the definition's C name and a suffix, and `c_prefix`. */
void hasa_publish_c_names(const Publisher *publisher, Data *data, const char *name, const char *type_suffix);

const Data *hasa_publish_entity_type(const Publisher *publisher, const EntityType *type);
const Data *hasa_publish_table(const Publisher *publisher, const DataTable *table);
const Data *hasa_publish_relation(const Publisher *publisher, const Relation *relation);
const Data *hasa_publish_event(const Publisher *publisher, const Event *event);

#endif
