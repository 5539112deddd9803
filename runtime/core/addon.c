#include "core/addon.h"

/* What the core keeps by index for it. The arrays are first listed, and so first grown, once they are there. */
static bool give_index_arrays(HasaWorld *world, HasaAddonState *state)
{
    const HasaAddon *addon = state->addon;
    bool needs_list = addon->doomed && !world->doomed.next;
    if (needs_list && hasa_grow_indices(world, 1) != HASA_OK)
        return false;
    size_t capacity = world->free_indices.capacity;
    if (needs_list && !(world->doomed.next = hasa_allocate(world, capacity * sizeof(uint32_t))))
        return false;
    if (addon->reserve && !addon->reserve(world, capacity))
        return false;
    if (!capacity || !state->record_size)
        return true;
    if (state->record_size <= SIZE_MAX / 2 / capacity)
        state->records = hasa_allocate_zeroed(world, capacity * state->record_size);
    return state->records != NULL;
}

HasaAddonState *hasa_start_addon(HasaWorld *world, const HasaAddon *addon)
{
    HasaAddonState **slot = &world->head.addons[addon->slot];
    if (*slot)
        return *slot;
    HasaAddonState *state = hasa_allocate_zeroed(world, addon->state_size);
    if (!state)
        return NULL;
    state->addon = addon;
    *slot = state;
    if ((addon->start && !addon->start(world, state)) || !give_index_arrays(world, state)) {
        if (addon->free)
            addon->free(world, state);
        hasa_release(world, state, addon->state_size);
        return *slot = NULL;
    }
    HasaAddonState **place = &world->first_addon;
    while (*place && (*place)->addon->slot < addon->slot)
        place = &(*place)->next;
    state->next = *place;
    return *place = state;
}

void hasa_free_addons(HasaWorld *world)
{
    while (world->first_addon) {
        HasaAddonState **last = &world->first_addon;
        while ((*last)->next)
            last = &(*last)->next;
        HasaAddonState *state = *last;
        const HasaAddon *addon = state->addon;
        if (addon->free)
            addon->free(world, state);
        *last = world->head.addons[addon->slot] = NULL;
        hasa_release(world, state->records, world->free_indices.capacity * state->record_size);
        hasa_release(world, state, addon->state_size);
    }
}

/* Containers */

HasaResult hasa_own(HasaWorld *world, const HasaShape *shape, void *record, const char *call)
{
    return hasa_has_containers(shape) ? world->containers->own(world, shape, record, call) : HASA_OK;
}

void hasa_tend_record(HasaWorld *world, const HasaShape *shape, void *record, HasaContainerOp *op)
{
    if (hasa_has_containers(shape))
        op(world, shape, record);
}

void hasa_tend_part(HasaWorld *world, HasaRow row, size_t part, HasaContainerOp *op)
{
    hasa_tend_record(world, hasa_component_info(world, hasa_component_of(row, part))->shape, hasa_cell(row, part), op);
}

void hasa_tend_row(HasaWorld *world, HasaRow row, HasaContainerOp *op)
{
    const HasaStructInfo *common = &world->head.schema->common;
    hasa_tend_record(world, common->shape, hasa_row_common(row, common->size), op);
    for (size_t part = 0; part < row.chunk->table->part_count; part++)
        hasa_tend_part(world, row, part, op);
}

void hasa_discard_row(HasaWorld *world, HasaRow row)
{
    if (row.chunk->table->has_containers)
        hasa_tend_row(world, row, world->containers->release);
    hasa_free_row(row);
}
