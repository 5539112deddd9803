/* Keeps the parts that are active in step with those that should be, and runs their hooks. */
#ifndef HASA_ACTIVATION_H
#define HASA_ACTIVATION_H

#include "core/rows.h"

/* What the parts' masks are tested against. */
typedef struct HasaSituation {
    uint64_t state; /* as a bit */
    uint64_t conditions;
} HasaSituation;

static inline HasaSituation hasa_situation(HasaRow row)
{
    return (HasaSituation){
        .state = UINT64_C(1) << hasa_state_position(*hasa_tag(row)),
        .conditions = row.chunk->table->conditions.size ? hasa_conditions(row)->held : 0,
    };
}

static inline bool hasa_suits(const HasaMember *member, HasaSituation situation)
{
    return !((member->inactive_in & situation.state) | ((situation.conditions & member->tested) ^ member->when));
}

/* The caller fills in `part`. */
static inline HasaSelf hasa_self(HasaWorld *world, HasaRow row)
{
    return (HasaSelf){
        .world = world,
        .entity = hasa_handle(*hasa_tag(row)),
        .common = hasa_row_common(row, row.chunk->table->common.size),
        .props = row.chunk->props,
    };
}

/* `hook` may be NULL. */
static inline void hasa_run_hook(HasaHook hook, HasaRow row, const HasaMember *member, HasaSelf *self)
{
    if (hook) {
        self->part = member->name;
        hook(hasa_cell(row, member->column), self);
    }
}

/* All of these run hooks, so the caller has entered the world. */

/* Deactivates those of `parts` that are leaving, then activates those that should be active. It stops after a hook
 * that changes the entity, which then waits to settle again. */
void hasa_reconcile(HasaWorld *world, HasaRow row, HasaPartList parts);
/* Activates the parts of an entity that has none active. If a hook changes it, the parts that only then should be
 * active are left for settling, to follow the deactivations. */
void hasa_activate_all(HasaWorld *world, HasaRow row);
/* Deactivates those of `parts` that have been activated, whatever the hooks do. Until the entity is reconciled they
 * stay so. */
void hasa_deactivate(HasaWorld *world, HasaRow row, HasaPartList parts);

static inline void hasa_deactivate_all(HasaWorld *world, HasaRow row)
{
    const HasaTable *table = row.chunk->table;
    if (table->lifecycle)
        table->lifecycle->deactivate(world, row);
    else
        hasa_deactivate(world, row, *hasa_tag(row) & HASA_TAG_LIVE ? table->all : table->departing);
}

/* Reconciles an entity at once if nothing else is waiting for it; settling will do so otherwise. */
static inline void hasa_resume(HasaWorld *world, HasaRow row, HasaPartList parts)
{
    if ((*hasa_tag(row) & (HASA_TAG_LIVE | HASA_TAG_QUEUED)) == HASA_TAG_LIVE)
        hasa_reconcile(world, row, parts);
}

/* Follows a change to what `parts` depend on. At once, it sorts those that have been activated into active and
 * leaving. Then it runs their hooks, or leaves that to settling. */
HasaResult hasa_follow_change(HasaWorld *world, HasaRow row, HasaPartList parts);

#endif
