/* A model of a world's schema, made from its tables, for reading files against. It has what values, states, slots and
 * children need; it has no locations, docs, methods, queries, abstract types or link targets. */
#ifndef HASA_FILES_WORLD_MODEL_H
#define HASA_FILES_WORLD_MODEL_H

#include "hasa_tables.h"
#include "scene/scene.h"

/* It is kept with the world until its tables change. Out of memory, it fails as `arena` does. */
ModdedModel hasa_world_model(HasaWorld *world, const Arena *arena);

/* model_values.c: reads C memory into Values. */

typedef struct ValueLoader {
    Arena *arena;
    const Model *model;
    size_t depth;
    bool too_deep; /* a list holds itself, and the result is not whole */
} ValueLoader;

/* A NULL address stands for all zero. Wherever a record equals `base`, which may be NULL, it has the very Value that
 * `base` has. */
const Value *hasa_load_item(ValueLoader *loader, const Type *type, const HasaShape *shape, const void *address);
const Value *hasa_load_field(ValueLoader *loader, const Field *field, const HasaField *place, const void *record);
const Value *hasa_load_record(ValueLoader *loader, const Fields *fields, const HasaShape *shape, const void *record,
                              const Value *base);

/* model_types.c, for world_model.c */

/* The model's definitions while they are filled in. The arrays but the first are by id. */
typedef struct Modelling {
    Arena *arena;
    const HasaSchema *schema;
    Model *model;
    ValueLoader values;
    Type *types;
    EntityType *entity_types;
    Component *components;
    Interface *interfaces;
    DataTable *tables;
} Modelling;

Names hasa_model_names(Arena *arena, HasaOldNames names);
Header hasa_model_header(Arena *arena, const char *name, HasaOldNames was, HasaOldNames retired);
/* The declared types, data tables, globals, common fields and props. All definitions have their names and ids. */
void hasa_model_types(Modelling *modelling);
/* A shape's own fields, which follow `inherited`. `shape` may be NULL. */
void hasa_model_fields(Modelling *modelling, const HasaShape *shape, const Fields *inherited, Fields *fields);
/* Gives a record's defaults, and makes them its own fields' `initial`. */
const Value *hasa_model_defaults(Modelling *modelling, const Fields *fields, const HasaShape *shape,
                                 const void *defaults);

#endif
