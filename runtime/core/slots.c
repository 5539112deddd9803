/* Plugs and unplugs. */
#include "core/activation.h"
#include "core/addon.h"
#include "core/destroy.h"
#include "core/links.h"
#include "core/spawn.h"

static HasaTrait *occupant_of(HasaRow row, size_t slot)
{
    return &hasa_column(row.chunk, slot)->occupants[row.number];
}

/* The slot is not activated. */
static void set_occupant(HasaWorld *world, HasaRow row, size_t slot, HasaTrait component)
{
    *occupant_of(row, slot) = component;
    hasa_update_blocked(world, row);
    if (row.chunk->table->has_links)
        hasa_wire(world, row);
}

/* Its component was created as far as `created`. */
static void destroy_occupant(HasaWorld *world, HasaRow row, size_t slot, HasaTrait created)
{
    hasa_destroy_part(world, row, slot, created);
    if (row.chunk->table->has_containers)
        hasa_tend_part(world, row, slot, world->containers->release);
    set_occupant(world, row, slot, 0);
}

/* If a hook destroys the entity, the component is left to go with the other parts, in their order. */
static void empty_slot(HasaWorld *world, HasaRow row, size_t slot)
{
    hasa_deactivate_part(world, row, slot);
    if (*occupant_of(row, slot) && !hasa_is_doomed(world, hasa_owner(row)))
        destroy_occupant(world, row, slot, *occupant_of(row, slot));
}

static HasaResult start_occupant(HasaWorld *world, HasaRow row, size_t slot, HasaTrait component)
{
    HasaTrait created = hasa_create_part(world, row, slot, component);
    bool doomed = hasa_is_doomed(world, hasa_owner(row));
    if (created != component) {
        destroy_occupant(world, row, slot, created);
    } else if (!doomed) {
        if (!(*hasa_row_entry(world, row) & HASA_ENTRY_QUEUED))
            hasa_reconcile(world, row);
        return HASA_OK;
    }
    return hasa_fail(world, HASA_REFUSED, "plug: %s did not go in '%s' of %s: its create hook %s",
                     hasa_component_info(world, component)->name,
                     hasa_part_name(world, hasa_column(row.chunk, slot)->name), row.chunk->table->info->name,
                     doomed ? "destroyed its entity" : "refused");
}

static void tell_of_plug(HasaWorld *world, HasaRow row, size_t slot)
{
    const HasaAddonState *state = *hasa_row_entry(world, row) & HASA_ENTRY_TIED ? world->first_addon : NULL;
    for (; state; state = state->next)
        if (state->addon->plugged)
            state->addon->plugged(world, hasa_owner(row), hasa_column(row.chunk, slot)->name);
}

/* The command stays in line until its value has been taken, and hooks can move it meanwhile. */
static HasaResult finish_plug(HasaWorld *world)
{
    const HasaCommand *command = hasa_first_command(world);
    const HasaRow row = hasa_find_living(world, command->entity);
    const size_t slot = command->slot;
    const HasaTrait component = command->component;
    const HasaComponentInfo *info = hasa_component_info(world, component);
    if (row.chunk)
        empty_slot(world, row, slot);
    bool living = row.chunk && hasa_is_living(world, hasa_owner(row));
    void *value = hasa_first_command(world) + 1;
    if (living && info->defaults)
        hasa_copy_bytes(hasa_cell(row, slot), value, info->size);
    if (hasa_has_containers(info->shape) && living)
        world->containers->land(world, info->shape, hasa_cell(row, slot));
    else if (hasa_has_containers(info->shape))
        world->containers->release(world, info->shape, value);
    hasa_pop_command(world);
    if (!component || !living)
        return component ? HASA_STALE : HASA_OK;
    set_occupant(world, row, slot, component);
    tell_of_plug(world, row, slot);
    return start_occupant(world, row, slot, component);
}

static size_t run_plug(HasaWorld *world, size_t most)
{
    (void)most;
    finish_plug(world);
    return 1;
}

/* For plugs that have only to copy their values over other components. */
static size_t run_swaps(HasaWorld *world, size_t most)
{
    HasaCommands *commands = &world->commands;
    const unsigned char *at = commands->bytes + commands->head;
    const size_t count = most < commands->count ? most : commands->count;
    size_t left = count;
    for (HasaIndexEntry entry; left; left--, at += ((const HasaCommand *)(const void *)at)->size) {
        const HasaCommand *command = (const HasaCommand *)(const void *)at;
        if (command->run != run_swaps || !hasa_living_entry(world, command->entity, &entry))
            break;
        HasaRow row = hasa_row_at(world, entry);
        HasaTrait *occupant = occupant_of(row, command->slot);
        if (HASA_UNLIKELY(!*occupant || entry & HASA_ENTRY_TIED))
            break;
        *occupant = command->component;
        hasa_copy_bytes(hasa_cell(row, command->slot), command + 1, command->value_size);
    }
    if (left == count)
        return run_plug(world, 1);
    commands->head = (size_t)(at - commands->bytes);
    if ((commands->count -= count - left) == 0)
        commands->head = commands->end = 0;
    return count - left;
}

/* The value is copied before any hook runs, since it may be the old component's or a hook may change it. */
static HasaCommand *copy_plug(HasaWorld *world, HasaEntity entity, size_t slot, HasaTrait component, const void *value)
{
    const HasaComponentInfo *info = hasa_component_info(world, component);
    HasaCommand *command = hasa_reserve_command(world, info->size);
    if (!command)
        return NULL;
    *command = (HasaCommand){run_plug, entity, command->size, component, (uint8_t)slot, {0}};
    if (info->defaults)
        memcpy(command + 1, value ? value : info->defaults, info->size);
    return command;
}

/* The slot is looked for in the type that the entity will have when the change happens. 0 unplugs. */
HasaResult hasa_plug(HasaWorld *world, HasaEntity entity, HasaPart slot, HasaTrait component, const void *value)
{
    const char *call = component ? "plug" : "hasa_unplug";
    HasaRow row;
    HasaResult result =
        hasa_find_to_change(world, entity, component ? HASA_CHANGE_BUILD : HASA_CHANGE_SWITCH, call, &row);
    if (result != HASA_OK)
        return result;
    const HasaTable *table = hasa_latest_row(world, hasa_index(entity)).chunk->table;
    uint32_t position = hasa_part_position(table, slot);
    if (position == HASA_NOT_FOUND)
        return hasa_fail_unknown(world, call, table->info, "part", world->head.schema->parts, slot);
    result = hasa_check_plug(world, table, position, component, call);
    if (result != HASA_OK)
        return result;
    const bool waits = world->head.depth;
    if (component || waits) {
        HasaCommand *command = copy_plug(world, entity, position, component, value);
        if (!command)
            return hasa_fail(world, HASA_NO_MEMORY,
                             "%s: there is no memory to keep a change to '%s' of %s until it settles", call,
                             hasa_part_name(world, slot), table->info->name);
        const HasaShape *shape = hasa_component_info(world, component)->shape;
        result = hasa_own(world, shape, command + 1, call);
        if (result != HASA_OK)
            return result;
        if (hasa_has_containers(shape))
            world->containers->lift(world, shape, command + 1);
        hasa_push_command(world, command);
        if (waits)
            return HASA_OK;
        world->head.unsettled = false;
    }
    world->head.changes++;
    hasa_enter(world);
    if (component)
        result = finish_plug(world);
    else
        empty_slot(world, row, position);
    HasaResult settled = hasa_leave(world);
    return result == HASA_OK ? settled : result;
}

/* With no morph waiting, the entity will still have its type when its turn comes. */
HasaResult hasa_defer_swap(HasaWorld *world, HasaEntity entity, size_t slot, HasaTrait component, const void *value,
                           size_t size)
{
    HasaCommands *commands = &world->commands;
    size_t whole = hasa_align_up(sizeof(HasaCommand) + size, 8);
    if (hasa_may_refuse(world) || HASA_UNLIKELY(commands->capacity - commands->end < whole))
        return hasa_plug(world, entity, hasa_column(hasa_row_of_index(world, hasa_index(entity)).chunk, slot)->name,
                         component, value);
    HasaCommand *command = (HasaCommand *)(void *)(commands->bytes + commands->end);
    *command = (HasaCommand){run_swaps, entity, (uint32_t)whole, component, (uint8_t)slot, {(uint32_t)size}};
    hasa_push_command(world, command);
    hasa_copy_bytes(command + 1, value, size);
    return HASA_OK;
}

HasaResult hasa_unplug(HasaWorld *world, HasaEntity entity, HasaPart slot)
{
    return hasa_plug(world, entity, slot, 0, NULL);
}
