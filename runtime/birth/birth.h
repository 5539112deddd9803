/* The order in which entities were made. A world keeps it only if its schema has a method with `order: birth`. */
#ifndef HASA_BIRTH_BIRTH_H
#define HASA_BIRTH_BIRTH_H

#include "hasa_relations.h"

/* NULL if the world does not keep it. */
const HasaBirths *hasa_births(const HasaWorld *world);
/* For a world that is being built: makes a living entity the youngest so far, unless it has its place already. A loader
 * calls it for every entity, first for those that the save lists and then for the rest. It cannot fail, and does
 * nothing if the world does not keep the order. */
void hasa_rebuild_birth(HasaWorld *world, HasaEntity entity);
/* Has some entities that were just born take, in this order, the places that they hold between them. None is named
 * twice, but some may be dead. It too cannot fail, and does nothing if the world does not keep the order. */
void hasa_reorder_births(HasaWorld *world, const HasaEntity *entities, size_t count);

#endif
