/* Works out, once for each type and world, where a table's arrays lie and how its parts are found. */
#ifndef HASA_LAYOUT_H
#define HASA_LAYOUT_H

#include "core/world.h"

/* The type's table, made if need be. NULL if there is no memory, which is not reported. */
HasaTable *hasa_table_of(HasaWorld *world, HasaType type);
/* Makes the type's table if need be, with `count` free rows. */
HasaResult hasa_reserve_rows(HasaWorld *world, HasaType type, size_t count);
/* Their chunks must be gone. */
void hasa_free_tables(HasaWorld *world);

/* Gives a world a schema that differs from its own only in values and in having more variants. Call it also after
 * changing the world's own copy in place. Living entities keep their flags. It gives false, with no report and no
 * change, if there is no memory; that cannot happen without new variants. */
bool hasa_use_schema(HasaWorld *world, const HasaSchema *schema);

/* The first table's group for a trait, or NULL. */
static inline const HasaGroup *hasa_first_group(const HasaWorld *world, HasaTrait trait)
{
    return world->groups ? world->groups[trait].first : NULL;
}

#endif
