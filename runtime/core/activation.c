#include "core/activation.h"

#include "core/addon.h"
#include "core/layout.h"

/* The general lifecycle */

static void fill_any_row(HasaWorld *world, HasaRow row, const void *def, const void *common)
{
    const HasaChunk *chunk = row.chunk;
    const HasaTable *table = chunk->table;
    size_t common_size = table->arrays[HASA_ARRAY_COMMON].size;
    if (common)
        hasa_copy_bytes(hasa_row_common(row, common_size), common, common_size);
    else
        memset(hasa_row_common(row, common_size), 0, common_size);
    for (const HasaCopy *copy = table->copies, *end = copy + table->copy_count; copy != end; copy++)
        hasa_copy_bytes(hasa_cell(row, copy->part), (const unsigned char *)def + copy->from, copy->size);
    uint64_t *masks = (uint64_t *)chunk->part_masks + row.number * table->bank_count;
    for (size_t bank = 0; bank < table->bank_count; bank++) {
        masks[bank] = (uint64_t)table->banks[bank].blocked_at_birth << HASA_BANK_PARTS;
        for (uint32_t slots = table->banks[bank].slots; slots; slots &= slots - 1) {
            size_t part = bank * HASA_BANK_PARTS + hasa_lowest_bit(slots);
            hasa_column(chunk, part)->occupants[row.number] = table->info->parts[part].component;
        }
    }
    unsigned char *disabled = hasa_disabled_bits(row);
    for (size_t byte = 0, count = (table->part_count + 7) / 8; byte < count; byte++)
        disabled[byte] = (unsigned char)(table->banks[byte / 4].disabled_at_birth >> byte % 4 * 8);
    if (table->has_links)
        hasa_wire(world, row);
}

static size_t start_any_life(HasaWorld *world, HasaRow row, HasaEntity entity, const void *def, const void *common)
{
    fill_any_row(world, row, def, common);
    return hasa_start_life(NULL, world, row, entity, def, common);
}

static size_t reconcile_any_life(HasaWorld *world, HasaRow row, HasaEntity entity)
{
    return hasa_reconcile_life(NULL, world, row, entity);
}

static HasaResult change_any_life(HasaWorld *world, HasaRow row, HasaEntity entity, uint32_t from, uint32_t to)
{
    return hasa_change_life(NULL, world, row, entity, from, to);
}

static void end_any_life(HasaWorld *world, HasaRow row, HasaEntity entity)
{
    hasa_end_life(NULL, world, row, entity);
}

const HasaLifecycle hasa_general_lifecycle = {fill_any_row, start_any_life, reconcile_any_life, change_any_life,
                                              end_any_life};

/* Masks */

/* For its masks and bits alone. */
HASA_ALWAYS_INLINE HasaActor actor_in_bank(HasaRow row, size_t bank)
{
    HasaActor actor = hasa_actor(NULL, NULL, row, (HasaEntity){0});
    hasa_load_masks(&actor, bank);
    return actor;
}

bool hasa_is_activated(HasaRow row, size_t part)
{
    return actor_in_bank(row, part / HASA_BANK_PARTS).activated >> part % HASA_BANK_PARTS & 1;
}

bool hasa_is_wanted(const HasaWorld *world, HasaRow row, size_t part)
{
    HasaActor actor = actor_in_bank(row, part / HASA_BANK_PARTS);
    return hasa_wanted(&actor, hasa_state_position(*hasa_row_entry(world, row))) >> part % HASA_BANK_PARTS & 1;
}

void hasa_mark_activated(HasaRow row, size_t part, bool activated)
{
    HasaActor actor = actor_in_bank(row, part / HASA_BANK_PARTS);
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
    HasaSituation now = hasa_situation(world, row);
    bool restarting = *hasa_row_entry(world, row) & HASA_ENTRY_RESTART;
    for (size_t bank = 0; bank < row.chunk->bank_count; bank++) {
        HasaActor actor = actor_in_bank(row, bank);
        uint32_t was_wanted = hasa_wanted(&actor, now.state);
        actor.blocked = blocked_parts(row, bank, now.conditions) | (restarting ? hasa_bank(&actor)->stateful : 0);
        hasa_store_masks(&actor);
        HASA_FORWARDS(hasa_flip_active, &actor, actor.activated & (was_wanted ^ hasa_wanted(&actor, now.state)));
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
    hasa_begin_departure(world, &departure, (HasaEntity){hasa_owner(row)});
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

void hasa_activate_rest(HasaWorld *world, HasaRow row, size_t first, HasaSituation start)
{
    for (size_t part = first; part < row.chunk->table->part_count; part++)
        hasa_activate_if_suited(world, row, part, start);
}

void hasa_activate_all(HasaWorld *world, HasaRow row)
{
    HasaSituation start = hasa_begin_activation(world, row);
    size_t first = 0;
    if (HASA_LIKELY(!(*hasa_row_entry(world, row) & (HASA_ENTRY_QUEUED | HASA_ENTRY_DOOMED)))) {
        first = row.chunk->table->lifecycle->reconcile(world, row, hasa_row_entity(world, row));
        if (HASA_LIKELY(!first))
            return;
    }
    hasa_activate_rest(world, row, first, start);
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
        row.chunk->table->lifecycle->reconcile(world, row, hasa_row_entity(world, row));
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
