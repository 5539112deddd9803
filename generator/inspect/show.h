/* Definitions as entries for the template "show". */
#ifndef HASA_INSPECT_SHOW_H
#define HASA_INSPECT_SHOW_H

#include "schema/model.h"
#include "template/data.h"

const Data *hasa_show_definition(Arena *arena, const Model *model, const Definition *definition);
const Data *hasa_show_entity_type(Arena *arena, const Model *model, const EntityType *type);

#endif
