/* Which values tuning must leave alone: those that a scene gave, and those that were not their defaults at some tuning.
 * Snapshots hold this too. The hash and the wire do not.
 *
 * An epoch is the time between two tunings that change a default. A restore can bring back entities whose values follow
 * the defaults of an earlier one. They are noted here, and the next call of hasa_tune or hasa_tune_if_edited catches
 * them up. */
#ifndef HASA_FILES_PINS_H
#define HASA_FILES_PINS_H

#include "core/addon.h"

/* Some bytes of a record. */
typedef struct Pin {
    HasaEntity entity; /* null for the globals */
    HasaPart part;     /* 0 for the common fields and the globals */
    HasaTrait component;
    HasaType type;         /* that the entity had; hasa_add_pin sets it */
    uint32_t offset, size; /* a size of 0 says that the part has been made afresh */
} Pin;

/* The pins of one record. */
typedef struct Pins {
    const Pin *items;
    size_t count;
} Pins;

/* Makes room for `count` more. False, with no report, if there is no memory. */
bool hasa_reserve_pins(HasaWorld *world, size_t count);
void hasa_add_pin(HasaWorld *world, Pin pin);

/* Call this before the next three, which hold until a pin is added. It also drops those of records that are gone. */
void hasa_sort_pins(HasaWorld *world);
/* `record` gives the entity, part and component. */
Pins hasa_pins_of(const HasaWorld *world, Pin record);
bool hasa_is_pinned(Pins pins, size_t offset, size_t size);
/* The epoch whose defaults an entity's values follow, or with a null one the globals'. */
uint32_t hasa_epoch_of(const HasaWorld *world, HasaEntity entity);

uint32_t hasa_epoch(const HasaWorld *world);
bool hasa_has_stragglers(const HasaWorld *world);
/* All values now follow the present defaults, which are new if `is_new_epoch`. Pins have been reserved before. */
void hasa_end_tuning(HasaWorld *world, bool is_new_epoch);

/* follow.c. In these, `record` gives the entity, part and component. */

/* A record's own defaults. A slot's component has the type's values if it is the one that the slot starts with. */
const void *hasa_defaults_of(const HasaWorld *world, const HasaSchema *schema, Pin record);
/* Whether a field has a pinned value that equals its default, and so would look untouched without the pin. */
bool hasa_needs_pin(const HasaWorld *world, Pin record, const HasaField *field, const void *values);

#endif
