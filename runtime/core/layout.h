/* Works out, once per type and world, where a table's columns lie and how its parts are found. */
#ifndef HASA_LAYOUT_H
#define HASA_LAYOUT_H

#include "core/world.h"

/* The type's table, made if need be. NULL if there is no memory, which is not reported. */
HasaTable *hasa_table_of(HasaWorld *world, HasaType type);
/* Their chunks must be gone. */
void hasa_free_tables(HasaWorld *world);

static inline const HasaGroup *hasa_table_group(const HasaTable *table, HasaTrait trait)
{
    return table->finder[hasa_finder_place(table->finder, table->finder_mask, trait)];
}

/* The first table's group for a trait, or NULL. */
static inline const HasaGroup *hasa_first_group(const HasaWorld *world, HasaTrait trait)
{
    return world->groups ? world->groups[trait].first : NULL;
}

#endif
