#include "core/slots.h"

#include "core/activation.h"
#include "core/destroy.h"
#include "core/links.h"
#include "core/settle.h"
#include "core/spawn.h"

static HasaPartList only_part(HasaRow row, uint32_t part)
{
    return (HasaPartList){&row.chunk->table->all.items[part], 1};
}

static inline void set_occupant(const HasaWorld *world, HasaRow row, uint32_t slot, HasaTrait component)
{
    *hasa_occupant(row, &row.chunk->members[slot]) = component;
    if (row.chunk->table->has_links)
        hasa_wire(world, row);
}

static void empty_slot(HasaWorld *world, HasaRow row, uint32_t slot)
{
    HasaTrait old = *hasa_occupant(row, &row.chunk->members[slot]);
    if (!old)
        return;
    hasa_deactivate(world, row, only_part(row, slot));
    if (*hasa_tag(row) & HASA_TAG_DOOMED) /* it will be destroyed with the other parts, in their order */
        return;
    hasa_destroy_part(world, row, slot, old);
    set_occupant(world, row, slot, 0);
}

static inline void copy_into_slot(const HasaWorld *world, HasaRow row, uint32_t slot, HasaTrait component,
                                  const void *value)
{
    if (value)
        hasa_copy_bytes(hasa_cell(row, row.chunk->members[slot].column), value,
                        hasa_component_info(world, component)->size);
    set_occupant(world, row, slot, component);
}

/* The slot's old component has left. */
static HasaResult fill_slot(HasaWorld *world, HasaRow row, uint32_t slot, HasaTrait component, const void *value)
{
    copy_into_slot(world, row, slot, component, value);
    HasaTrait created = hasa_create_part(world, row, slot, component);
    bool doomed = *hasa_tag(row) & HASA_TAG_DOOMED;
    if (created != component) {
        hasa_destroy_part(world, row, slot, created);
        set_occupant(world, row, slot, 0);
    } else if (!doomed) {
        hasa_resume(world, row, only_part(row, slot));
        return HASA_OK;
    }
    return hasa_fail(world, HASA_REFUSED, "plug: %s did not go in '%s' of %s: its create hook %s",
                     hasa_component_info(world, component)->name, hasa_part_name(world, row.chunk->members[slot].name),
                     row.chunk->table->info->name, doomed ? "destroyed its entity" : "refused");
}

HasaResult hasa_finish_plug(HasaWorld *world, HasaRow row, uint32_t slot, HasaTrait component)
{
    empty_slot(world, row, slot);
    if (!component)
        return HASA_OK;
    if (*hasa_tag(row) & HASA_TAG_DOOMED)
        return HASA_STALE;
    bool has_value = hasa_component_info(world, component)->defaults != NULL;
    return fill_slot(world, row, slot, component, has_value ? hasa_command_value(world) : NULL);
}

/* Finds the slot in the type that the entity will have when the change happens. */
HASA_ALWAYS_INLINE HasaResult find_slot(HasaWorld *world, const HasaTable *table, HasaPart name, const char *call,
                                        uint32_t *slot)
{
    *slot = hasa_part_position(table, name);
    if (HASA_UNLIKELY(*slot == HASA_NOT_FOUND))
        return hasa_fail_unknown(world, call, table->info, "part", world->head.schema->parts, name);
    if (HASA_UNLIKELY(table->members[*slot].component))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "%s: part '%s' of %s is not a slot", call,
                         hasa_part_name(world, name), table->info->name);
    return HASA_OK;
}

static HasaResult defer_plug(HasaWorld *world, const HasaTable *table, HasaCommand command, const void *value)
{
    if (!hasa_reserve_command(world, command.size))
        return hasa_fail(world, HASA_NO_MEMORY,
                         "%s: there is no memory to keep a change to '%s' of %s until it settles",
                         command.component ? "plug" : "hasa_unplug",
                         hasa_part_name(world, table->members[command.slot].name), table->info->name);
    hasa_add_command(world, command, value);
    return HASA_OK;
}

HasaResult hasa_unplug(HasaWorld *world, HasaEntity entity, HasaPart slot)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_SWITCH, "hasa_unplug", &row);
    if (result != HASA_OK)
        return result;
    const HasaTable *table = hasa_latest_row(world, row).chunk->table;
    uint32_t position;
    result = find_slot(world, table, slot, "hasa_unplug", &position);
    if (result != HASA_OK)
        return result;
    if (world->head.depth)
        return defer_plug(world, table, (HasaCommand){.entity = entity, .slot = (uint8_t)position}, NULL);
    hasa_enter(world);
    empty_slot(world, row, position);
    return hasa_leave(world);
}

/* The value is copied before any hook runs, since it may be the old component's or a hook may change it. */
static HasaResult plug_with_hooks(HasaWorld *world, HasaRow row, HasaCommand command, const void *value)
{
    HasaResult result = defer_plug(world, hasa_latest_row(world, row).chunk->table, command, value);
    if (result != HASA_OK || world->head.depth)
        return result;
    hasa_enter(world);
    result = hasa_run_command(world);
    HasaResult settled = hasa_leave(world);
    return result == HASA_OK ? settled : result;
}

static inline bool may_have_hooks(const HasaComponentInfo *component)
{
    return component->parent || component->create || component->destroy || component->activate || component->deactivate;
}

HasaResult hasa_plug(HasaWorld *world, HasaEntity entity, HasaPart slot, HasaTrait component, const void *value)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_BUILD, "plug", &row);
    if (result != HASA_OK)
        return result;
    const HasaTable *table = hasa_latest_row(world, row).chunk->table;
    uint32_t position;
    result = find_slot(world, table, slot, "plug", &position);
    if (result != HASA_OK)
        return result;
    const HasaSchema *schema = world->head.schema;
    const HasaComponentInfo *info = &schema->components[component];
    HasaTrait accepted = table->info->parts[position].slot;
    if (HASA_UNLIKELY(!hasa_has_trait(schema, component, accepted)))
        return hasa_fail(world, HASA_BAD_ARGUMENT, "plug: %s cannot go in '%s' of %s, which takes %s", info->name,
                         hasa_part_name(world, slot), table->info->name, hasa_trait_name(schema, accepted));
    if (HASA_UNLIKELY(info->link_count || info->state_count)) {
        result = hasa_check_needs(world, table, position, component);
        if (result != HASA_OK)
            return result;
    }
    if (!value || !info->defaults)
        value = info->defaults;

    /* Between two components without hooks, the slot is as active as it was. */
    HasaTrait old = world->head.depth ? 0 : *hasa_occupant(row, &table->members[position]);
    if (old && !may_have_hooks(&schema->components[old]) && !may_have_hooks(info)) {
        copy_into_slot(world, row, position, component, value);
        return HASA_OK;
    }
    HasaCommand command = {.entity = entity, .component = component, .slot = (uint8_t)position};
    command.size = value ? info->size : 0;
    return plug_with_hooks(world, row, command, value);
}
