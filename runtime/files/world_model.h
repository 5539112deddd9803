/* A model of a world's schema, made from its tables, for reading files against. It has what values, states, slots and
 * children need; it has no locations, docs, methods, queries, abstract types or link targets. */
#ifndef HASA_YAML_WORLD_MODEL_H
#define HASA_YAML_WORLD_MODEL_H

#include "hasa_tables.h"
#include "schema/model.h"

/* It borrows the schema's names, strings and old names. */
const Model *hasa_model_of_schema(Arena *arena, const HasaSchema *schema);

/* The same, kept with the world until its schema is another. Out of memory, it fails as `arena` does. */
const Model *hasa_world_model(HasaWorld *world, const Arena *arena);
/* For when the tables that it was made from are freed. */
void hasa_forget_model(HasaWorld *world);

/* model_types.c, for world_model.c */

typedef struct Modelling {
    Arena *arena;
    const HasaSchema *schema;
    Model *model;
    Type *types;
    EntityType *entity_types; /* by id, as the next two are */
    Component *components;
    Interface *interfaces;
} Modelling;

Names hasa_model_names(Arena *arena, HasaOldNames names);
Header hasa_model_header(Arena *arena, const char *name, HasaOldNames was, HasaOldNames retired);
/* The declared types, globals, common fields and props. The model has its symbols, and its entity types their ids. */
void hasa_model_types(Modelling *modelling);
/* A shape's own fields, which follow `inherited`. */
void hasa_model_fields(const Modelling *modelling, const HasaShape *shape, const Fields *inherited, Fields *fields);
/* Reads a record from C memory. NULL stands for all zero. */
const Value *hasa_model_record(const Modelling *modelling, const Fields *fields, const HasaShape *shape,
                               const void *record);

#endif
