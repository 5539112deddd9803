/* Finds the targets of links and points the links at them, and checks what a slot can take. */
#ifndef HASA_LINKS_H
#define HASA_LINKS_H

#include "core/world.h"

/* Fills in the table's joins. */
void hasa_plan_joins(const HasaSchema *schema, HasaTable *table);
/* Whether the type can satisfy a component's links and `sets_states` in this slot. A failure is reported as one of
 * `call`, unless that is NULL. */
HasaResult hasa_check_needs(HasaWorld *world, const HasaTable *table, size_t slot, HasaTrait component,
                            const char *call);
/* Reports, as a failure of `call`, unless the part at this position is a slot that can take the component, or 0. */
HasaResult hasa_check_plug(HasaWorld *world, const HasaTable *table, size_t slot, HasaTrait component,
                           const char *call);

#endif
