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

uint64_t hasa_held_conditions(const HasaWorld *world, uint32_t index, HasaRow row)
{
    const HasaTypeInfo *type = row.chunk->table->info;
    if (!type->condition_count)
        return 0;
    const uint16_t *grants = hasa_grants(row);
    uint64_t held = 0;
    for (size_t i = 0; i < type->condition_count; i++)
        held |= (uint64_t)(grants[i] != 0) << i;
    const HasaAddonState *state = world->head.entries[index] & HASA_ENTRY_TIED ? world->first_addon : NULL;
    for (; state; state = state->next)
        if (state->addon->derived_conditions)
            held |= state->addon->derived_conditions(world, index, type);
    return held;
}

HasaSituation hasa_situation(const HasaWorld *world, HasaRow row)
{
    return (HasaSituation){hasa_state_position(*hasa_row_entry(world, row)),
                           hasa_held_conditions(world, hasa_owner(row), row)};
}

static uint32_t blocked_parts(HasaRow row, size_t bank_number, uint64_t held)
{
    const HasaTable *table = row.chunk->table;
    const HasaBank *bank = &table->banks[bank_number];
    size_t first = bank_number * HASA_BANK_PARTS;
    uint32_t blocked = 0;
    for (size_t part = 0; part < HASA_BANK_PARTS && first + part < table->part_count; part += 8)
        blocked |= (uint32_t)hasa_disabled_bits(row)[(first + part) / 8] << part;
    for (uint32_t left = bank->slots | bank->conditional; left; left &= left - 1) {
        size_t part = hasa_lowest_bit(left);
        bool ready =
            hasa_component_of(row, first + part) && hasa_conditions_suit(&table->info->parts[first + part], held);
        blocked |= (uint32_t)!ready << part;
    }
    return blocked;
}

void hasa_update_blocked(HasaWorld *world, HasaRow row)
{
    uint64_t held = hasa_held_conditions(world, hasa_owner(row), row);
    bool restarting = *hasa_row_entry(world, row) & HASA_ENTRY_RESTART;
    for (size_t bank = 0; bank < row.chunk->bank_count; bank++) {
        HasaActor actor = hasa_any_actor(world, row, *hasa_row_entry(world, row), bank);
        uint32_t was_wanted = hasa_wanted(&actor);
        actor.blocked = blocked_parts(row, bank, held) | (restarting ? hasa_bank(&actor)->stateful : 0);
        hasa_store_masks(&actor);
        HASA_FORWARDS(hasa_flip_active, &actor, actor.activated & (was_wanted ^ hasa_wanted(&actor)));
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

static void set_reason_for(HasaWorld *world, const bool *kept, size_t part, HasaReason usual)
{
    world->reason = kept && kept[part] ? HASA_REASON_MORPH : usual;
}

/* While no hook has changed the entity, the masks say all that is needed. */
void hasa_activate_rest(HasaWorld *world, HasaRow row, size_t first, HasaSituation start, const bool *kept)
{
    const HasaReason usual = world->reason;
    const uint32_t index = hasa_owner(row);
    size_t part = first;
    while (part < row.chunk->table->part_count &&
           !(world->head.entries[index] & (HASA_ENTRY_QUEUED | HASA_ENTRY_DOOMED))) {
        HasaActor actor = hasa_any_actor(world, row, world->head.entries[index], part / HASA_BANK_PARTS);
        uint32_t arriving = hasa_wanted(&actor) & ~actor.activated, hooked = arriving & hasa_bank(&actor)->on_activate;
        arriving &= hooked ^ (hooked - 1); /* up to the first that has a hook */
        HASA_FORWARDS(hasa_flip_active, &actor, arriving);
        actor.activated |= arriving;
        hasa_store_masks(&actor);
        part = actor.bank * HASA_BANK_PARTS + (hooked ? hasa_lowest_bit(hooked) + 1 : HASA_BANK_PARTS);
        if (hooked) {
            set_reason_for(world, kept, part - 1, usual);
            hasa_run_hook(world, row, part - 1, hasa_component_info(world, hasa_component_of(row, part - 1))->activate);
        }
    }
    for (; part < row.chunk->table->part_count; part++) {
        set_reason_for(world, kept, part, usual);
        hasa_activate_if_suited(world, row, part, start);
    }
    world->reason = usual;
}

HASA_ALWAYS_INLINE size_t reconcile_row(HasaWorld *world, HasaRow row)
{
    return row.chunk->table->lifecycle.reconcile(world, row.chunk, *hasa_row_entry(world, row), hasa_owner(row), false);
}

void hasa_activate_all(HasaWorld *world, HasaRow row)
{
    HasaSituation start = hasa_begin_activation(world, row);
    size_t first = 0;
    if (HASA_UNLIKELY(*hasa_row_entry(world, row) & (HASA_ENTRY_QUEUED | HASA_ENTRY_DOOMED)) ||
        HASA_UNLIKELY(first = reconcile_row(world, row)))
        hasa_activate_rest(world, row, first, start, NULL);
}

/* Each time round, the parts down to the last one that has a hook leave. */
void hasa_deactivate_all(HasaWorld *world, HasaRow row, const bool *kept)
{
    const HasaReason usual = world->reason;
    for (size_t bank = row.chunk->bank_count; bank--;) {
        for (uint32_t hooked = 1; hooked;) {
            HasaActor actor = hasa_any_actor(world, row, 0, bank);
            hooked = actor.activated & hasa_bank(&actor)->on_deactivate;
            size_t last = hooked ? hasa_highest_bit(hooked) : 0, part = bank * HASA_BANK_PARTS + last;
            for (uint32_t left = actor.activated & UINT32_MAX << last; left; left &= left - 1)
                actor.words[HASA_WORD_ACTIVE + bank * HASA_BANK_PARTS + hasa_lowest_bit(left)] &= ~actor.bit;
            actor.activated &= ~(UINT32_MAX << last);
            hasa_store_masks(&actor);
            if (!hooked)
                break;
            set_reason_for(world, kept, part, usual);
            hasa_run_exit_hook(world, row, part, hasa_component_info(world, hasa_component_of(row, part))->deactivate);
            hooked = actor.activated;
        }
    }
    world->reason = usual;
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

HasaResult hasa_follow_change(HasaWorld *world, HasaRow row)
{
    world->head.changes++;
    hasa_update_blocked(world, row);
    if (world->head.depth) {
        hasa_enqueue(world, hasa_owner(row));
        return HASA_OK;
    }
    hasa_enter(world);
    hasa_reconcile(world, row);
    return hasa_leave(world);
}

HasaResult hasa_refresh_conditions(HasaWorld *world, uint32_t index)
{
    if (!hasa_is_living(world, index) || hasa_stays(world, index))
        return HASA_OK;
    return hasa_follow_change(world, hasa_row_of_index(world, index));
}
