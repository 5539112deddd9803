/* Which values tuning must leave alone: those that a scene gave, and those that were not their defaults at some tuning.
 * Snapshots and the wire hold this too. The hash does not.
 *
 * An epoch is the time between two tunings that change a default. A restore can bring back entities whose values follow
 * the defaults of an earlier one. They are noted here, and the next call of hasa_tune or hasa_tune_if_edited catches
 * them up. */
#ifndef HASA_PINS_H
#define HASA_PINS_H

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

/* Pins go by leaves. A leaf is a number, a name or a string, or a whole list, buffer, map or one_of. It is given as a
 * field whose offset is from the start of the whole record. Local fields have none. */
typedef void HasaLeafFn(void *user, const HasaField *leaf);
void hasa_visit_leaves(const HasaField *field, HasaLeafFn *visit, void *user);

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

/* For the wire */

/* Orders pins by their entity, part and component. */
int hasa_compare_pinned_records(const Pin *a, const Pin *b);
size_t hasa_most_pins(const HasaWorld *world);
/* Copies those that still hold, sorted. `memory` has room for hasa_most_pins. */
Pins hasa_copy_pins(const HasaWorld *world, Pin *memory);
/* Says that the values of a world that was built beside `world` follow the defaults that it has now. */
void hasa_date_pins(HasaWorld *built, const HasaWorld *world);

#endif
