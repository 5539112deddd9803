/* Keeps the parts that are active in step with those that should be. The rules are in hasa_lifecycle.h; this applies
 * them to an entity of any type, or to one part at a time. */
#ifndef HASA_ACTIVATION_H
#define HASA_ACTIVATION_H

#include "core/waiting.h"

/* An actor for a row of any type, with the masks of one bank loaded. Only the state in `entry` is read, and only by
 * hasa_wanted. */
HASA_ALWAYS_INLINE HasaActor hasa_any_actor(HasaWorld *world, HasaRow row, HasaIndexEntry entry, size_t bank)
{
    static const HasaPlan any = {.has_banks = true};
    HasaActor actor = {.plan = &any,
                       .is_small = row.chunk->banks->is_small,
                       .world = world,
                       .row = row,
                       .entry = entry,
                       .words = hasa_words(row),
                       .bit = hasa_bit(row)};
    hasa_load_masks(&actor, bank);
    return actor;
}

static inline bool hasa_conditions_suit(const HasaPartInfo *part, uint64_t held)
{
    return !(part->when & ~held) && !(part->unless & held) && (!part->when_any || part->when_any & held);
}

/* Those that the add-ons hold for a tied entity. */
uint64_t hasa_derived_conditions(const HasaWorld *world, uint32_t index, const HasaTypeInfo *type);

/* The conditions that hold for an entity, granted or derived, as bits by their positions in the row's type. The row is
 * its own or that of its morph. */
HASA_ALWAYS_INLINE uint64_t hasa_held_conditions(const HasaWorld *world, uint32_t index, HasaRow row)
{
    const HasaTypeInfo *type = row.chunk->table->info;
    if (!type->condition_count)
        return 0;
    const uint16_t *grants = hasa_grants(row);
    uint64_t held = 0;
    for (size_t i = type->condition_count; i--;)
        held = held * 2 + (grants[i] != 0);
    return world->head.entries[index] & HASA_ENTRY_TIED ? held | hasa_derived_conditions(world, index, type) : held;
}

/* Works out again whether the parts in `among` are blocked, in the actor's bank. */
HASA_ALWAYS_INLINE void hasa_reblock(HasaActor *actor, uint32_t among, uint64_t held)
{
    const HasaPartInfo *parts = actor->row.chunk->table->info->parts;
    const uint32_t was_wanted = hasa_wanted(actor);
    actor->blocked &= ~among;
    if (HASA_UNLIKELY(actor->entry & HASA_ENTRY_RESTART))
        actor->blocked |= hasa_bank(actor)->stateful;
    for (uint32_t left = among; left; left &= left - 1) {
        size_t part = actor->bank * HASA_BANK_PARTS + hasa_lowest_bit(left);
        if (!hasa_conditions_suit(&parts[part], held) || hasa_is_disabled(actor->row, part) ||
            !hasa_component_of(actor->row, part))
            actor->blocked |= left & (0 - left);
    }
    hasa_store_masks(actor);
    hasa_flip_active(actor, actor->activated & (was_wanted ^ hasa_wanted(actor)));
}

/* Works out again which parts are blocked, after a change to an entity's flags, slots or conditions. Parts that are
 * ruled out stop being active at once. It runs no hook. */
void hasa_update_blocked(HasaWorld *world, HasaRow row);
/* The same after a change to conditions alone; and then the hooks run, or wait to settle. It does nothing to an entity
 * that is doomed, or that stays through a restore. */
HasaResult hasa_refresh_conditions(HasaWorld *world, uint32_t index);

/* Whether a part's `activate` hook has run, and its `deactivate` has not. In a settled world that is being active. */
bool hasa_is_activated(HasaRow row, size_t part);
/* Whether a part should be active. */
bool hasa_is_wanted(const HasaWorld *world, HasaRow row, size_t part);
/* Says that a part is, or is not, activated and active, without running a hook. */
void hasa_mark_activated(HasaRow row, size_t part, bool activated);

/* These run hooks, under world->reason, so the caller has entered the world. */

/* Does what settling does for a living entity that does not wait. */
void hasa_reconcile(HasaWorld *world, HasaRow row);
/* Activates the parts of an entity that has none activated. If a hook changes it, the parts that only then should be
 * active are left for settling, to follow the deactivations. Those in `kept`, which may be NULL, get HASA_REASON_MORPH.
 */
void hasa_activate_all(HasaWorld *world, HasaRow row, const HasaPartSet *kept);

/* What the parts' states and conditions were tested against when an activation began. */
typedef struct HasaSituation {
    uint32_t state;
    uint64_t conditions;
} HasaSituation;

HasaSituation hasa_situation(const HasaWorld *world, HasaRow row);
/* The same activation, a part at a time: begin it, and then take the parts in order. */
HasaSituation hasa_begin_activation(HasaWorld *world, HasaRow row);
void hasa_activate_if_suited(HasaWorld *world, HasaRow row, size_t part, HasaSituation start);
/* Goes on with it from the part `first`. */
void hasa_activate_rest(HasaWorld *world, HasaRow row, size_t first, HasaSituation start, const HasaPartSet *kept);

/* `hook` may be NULL. */
void hasa_run_hook(HasaWorld *world, HasaRow row, size_t part, HasaHook hook);
/* The same for `deactivate` and `destroy`, during which a destroyed entity still answers. */
void hasa_run_exit_hook(HasaWorld *world, HasaRow row, size_t part, HasaHook hook);
/* Activates a part if it should be active and is not yet activated. */
void hasa_activate_part(HasaWorld *world, HasaRow row, size_t part);
/* Deactivates a part if it is activated. It stays so until its entity settles or is activated. */
void hasa_deactivate_part(HasaWorld *world, HasaRow row, size_t part);

#endif
