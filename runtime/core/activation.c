#include "core/activation.h"

#include "core/addon.h"

/* Masks */

bool hasa_is_activated(HasaRow row, size_t part)
{
    return hasa_any_actor(NULL, row, 0, part / HASA_BANK_PARTS).activated >> part % HASA_BANK_PARTS & 1;
}

bool hasa_is_wanted(const HasaWorld *world, HasaRow row, size_t part)
{
    HasaActor actor = hasa_any_actor(NULL, row, *hasa_row_entry(world, row), part / HASA_BANK_PARTS);
    return hasa_wanted(&actor) >> part % HASA_BANK_PARTS & 1;
}

void hasa_mark_activated(HasaRow row, size_t part, bool activated)
{
    HasaActor actor = hasa_any_actor(NULL, row, 0, part / HASA_BANK_PARTS);
    uint32_t bit = UINT32_C(1) << part % HASA_BANK_PARTS;
    actor.activated = activated ? actor.activated | bit : actor.activated & ~bit;
    hasa_store_masks(&actor);
    hasa_row_put(row, HASA_WORD_ACTIVE + part, activated);
}

uint64_t hasa_derived_conditions(const HasaWorld *world, uint32_t index, const HasaTypeInfo *type)
{
    uint64_t held = 0;
    for (const HasaAddonState *state = world->first_addon; state; state = state->next)
        if (state->addon->derived_conditions)
            held |= state->addon->derived_conditions(world, index, type);
    return held;
}

HasaSituation hasa_situation(const HasaWorld *world, HasaRow row)
{
    return (HasaSituation){hasa_state_position(*hasa_row_entry(world, row)),
                           hasa_held_conditions(world, hasa_owner(row), row)};
}

/* Only a slot, or a part that is blocked, disabled or conditional, can need a change. */
void hasa_update_blocked(HasaWorld *world, HasaRow row)
{
    const uint64_t held = hasa_situation(world, row).conditions;
    for (size_t bank = 0; bank < row.chunk->bank_count; bank++) {
        HasaActor actor = hasa_any_actor(world, row, *hasa_row_entry(world, row), bank);
        uint32_t among = actor.blocked | hasa_bank(&actor)->slots | hasa_bank(&actor)->conditional;
        for (size_t part = bank * HASA_BANK_PARTS;
             part / HASA_BANK_PARTS == bank && part < row.chunk->table->part_count; part += 8)
            among |= (uint32_t)hasa_disabled_bits(row)[part / 8] << part % HASA_BANK_PARTS;
        hasa_reblock(&actor, among, held);
    }
}

/* Parts, one at a time */

void hasa_run_hook(HasaWorld *world, HasaRow row, size_t part, HasaHook hook)
{
    if (!hook)
        return;
    HasaSelf self = hasa_self(world, row, hasa_row_entity(world, row), part, world->head.schema->common.size);
    const HasaFrame *outer = HASA_CALL_OUT(world);
    hook(hasa_cell(row, part), &self);
    hasa_call_returned(world, outer);
}

void hasa_run_exit_hook(HasaWorld *world, HasaRow row, size_t part, HasaHook hook)
{
    HasaDeparture departure;
    hasa_begin_departure(world, &departure, hasa_owner(row));
    hasa_run_hook(world, row, part, hook);
    hasa_end_departure(world, &departure);
}

void hasa_activate_part(HasaWorld *world, HasaRow row, size_t part)
{
    if (hasa_is_activated(row, part) || !hasa_is_wanted(world, row, part))
        return;
    hasa_mark_activated(row, part, true);
    hasa_run_hook(world, row, part, hasa_component_info(world, hasa_component_of(row, part))->activate);
}

void hasa_deactivate_part(HasaWorld *world, HasaRow row, size_t part)
{
    if (!hasa_is_activated(row, part))
        return;
    hasa_mark_activated(row, part, false);
    hasa_run_exit_hook(world, row, part, hasa_component_info(world, hasa_component_of(row, part))->deactivate);
}

/* Whole entities */

static void end_restart(HasaWorld *world, HasaRow row)
{
    if (HASA_UNLIKELY(*hasa_row_entry(world, row) & HASA_ENTRY_RESTART)) {
        *hasa_row_entry(world, row) &= ~HASA_ENTRY_RESTART;
        hasa_update_blocked(world, row);
    }
}

HasaSituation hasa_begin_activation(HasaWorld *world, HasaRow row)
{
    end_restart(world, row);
    return hasa_situation(world, row);
}

void hasa_activate_if_suited(HasaWorld *world, HasaRow row, size_t part, HasaSituation start)
{
    const HasaPartInfo *info = &row.chunk->table->info->parts[part];
    if (!(info->inactive_in >> start.state & 1) && hasa_conditions_suit(info, start.conditions) &&
        hasa_is_living(world, hasa_owner(row)))
        hasa_activate_part(world, row, part);
}

void hasa_activate_rest(HasaWorld *world, HasaRow row, size_t first, HasaSituation start, const HasaPartSet *kept)
{
    const HasaReason usual = world->reason;
    for (size_t part = first; part < row.chunk->table->part_count; part++) {
        world->reason = hasa_set_has(kept, part) ? HASA_REASON_MORPH : usual;
        hasa_activate_if_suited(world, row, part, start);
    }
    world->reason = usual;
}

HASA_ALWAYS_INLINE size_t reconcile_row(HasaWorld *world, HasaRow row)
{
    return row.chunk->table->lifecycle.reconcile(world, row.chunk, *hasa_row_entry(world, row), hasa_owner(row), false);
}

/* The type's lifecycle does it where all the hooks have one reason, and until one of them changes the entity. */
void hasa_activate_all(HasaWorld *world, HasaRow row, const HasaPartSet *kept)
{
    const HasaReason usual = world->reason;
    HasaSituation start = hasa_begin_activation(world, row);
    uint32_t moved = 0, made = 0;
    for (size_t bank = 0; kept && bank < row.chunk->bank_count; bank++) {
        moved |= row.chunk->banks[bank].on_activate & kept->banks[bank];
        made |= row.chunk->banks[bank].on_activate & ~kept->banks[bank];
    }
    size_t first = 0;
    if (!(moved && made) && HASA_LIKELY(!(*hasa_row_entry(world, row) & (HASA_ENTRY_QUEUED | HASA_ENTRY_DOOMED)))) {
        world->reason = moved ? HASA_REASON_MORPH : usual;
        first = reconcile_row(world, row);
        world->reason = usual;
        if (HASA_LIKELY(!first))
            return;
    }
    hasa_activate_rest(world, row, first, start, kept);
}

/* The parts that restart are blocked until all that leave have left. Gives whether their hooks left the entity alone.
 */
static bool leave_for_restart(HasaWorld *world, HasaRow row)
{
    for (size_t part = row.chunk->table->part_count; part--;) {
        if (!hasa_is_wanted(world, row, part))
            hasa_deactivate_part(world, row, part);
        if (*hasa_row_entry(world, row) & (HASA_ENTRY_QUEUED | HASA_ENTRY_DOOMED))
            return false;
    }
    end_restart(world, row);
    return true;
}

void hasa_reconcile(HasaWorld *world, HasaRow row)
{
    if (HASA_LIKELY(!(*hasa_row_entry(world, row) & HASA_ENTRY_RESTART)) || leave_for_restart(world, row))
        reconcile_row(world, row);
}
