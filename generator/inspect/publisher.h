/* The pieces that all of the public model's entries share. Private to inspect/. */
#ifndef HASA_INSPECT_PUBLISHER_H
#define HASA_INSPECT_PUBLISHER_H

#include "c/spelling.h"
#include "template/data.h"

typedef struct Publisher {
    Arena *arena;
    const Spelling *spelling;
    const Model *model;
    const Data **references; /* those made so far: to the built-in types by kind, then to the declared ones */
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
const char *hasa_kind_name(const Type *type);

const Data *hasa_publish_entity_type(const Publisher *publisher, const EntityType *type);

#endif
