/* Keeps the parts that are active in step with those that should be. The rules are in hasa_lifecycle.h; here they are
 * compiled over the run-time tables, for every type. */
#ifndef HASA_ACTIVATION_H
#define HASA_ACTIVATION_H

#include "core/rows.h"

/* For the types that generated code has none for. */
extern const HasaLifecycle hasa_general_lifecycle;

/* The conditions that hold for an entity, granted or derived, as bits by their positions in the row's type. The row is
 * its own or that of its morph. */
uint64_t hasa_held_conditions(const HasaWorld *world, uint32_t index, HasaRow row);
/* Works out again which parts are blocked, after a change to an entity's flags, slots or conditions. Parts that are
 * ruled out stop being active at once. It runs no hook, and gives whether anything changed. */
bool hasa_update_blocked(HasaWorld *world, HasaRow row);
/* The same, and then the hooks run, or wait to settle. It does nothing to an entity that is doomed, or that stays
 * through a restore. */
HasaResult hasa_refresh_conditions(HasaWorld *world, uint32_t index);
/* Has an entity settled later. It needs no memory. */
void hasa_enqueue(HasaWorld *world, uint32_t index);

/* Whether a part's `activate` hook has run, and its `deactivate` has not. In a settled world that is being active. */
bool hasa_is_activated(HasaRow row, size_t part);
/* Whether a part should be active. */
bool hasa_is_wanted(const HasaWorld *world, HasaRow row, size_t part);
/* Says that a part is, or is not, activated and active, without running a hook. */
void hasa_mark_activated(HasaRow row, size_t part, bool activated);

/* These run hooks, under world->reason, so the caller has entered the world. */

/* `hook` may be NULL. */
void hasa_run_hook(HasaWorld *world, HasaRow row, size_t part, HasaHook hook);
/* Activates a part if it should be active and is not yet activated. */
void hasa_activate_part(HasaWorld *world, HasaRow row, size_t part);
/* Deactivates a part if it is activated. It stays so until its entity settles or is activated. */
void hasa_deactivate_part(HasaWorld *world, HasaRow row, size_t part);

#endif
