/* Births of several entities that are placed one by one, and reserving room for them. */
#include "core/activation.h"
#include "core/addon.h"
#include "core/destroy.h"
#include "core/spawn.h"

bool hasa_reserve_newborns(HasaWorld *world, size_t count)
{
    HasaNewborns *newborns = &world->newborns;
    uint32_t *indices =
        hasa_grow(world, newborns->indices, &newborns->capacity, newborns->count + count, sizeof *indices);
    if (indices)
        newborns->indices = indices;
    return indices || !count;
}

uint32_t hasa_place_row(HasaWorld *world, HasaRow row, uint32_t state)
{
    assert(world->newborns.count < world->newborns.capacity);
    hasa_row_put(row, HASA_WORD_HOLLOW, true);
    return world->newborns.indices[world->newborns.count++] = hasa_take_index(world, row.chunk->table, row, state);
}

HasaResult hasa_birth_add(HasaWorld *world, const HasaBirth *birth, HasaType type, const void *def, const void *common,
                          HasaRow *row)
{
    uint32_t state;
    HasaResult result = hasa_prepare_row(world, birth->call, type, def, common, row, &state);
    if (result != HASA_OK)
        return result;
    if (!hasa_reserve_newborns(world, 1)) {
        hasa_discard_row(world, *row);
        return hasa_report_room(world, HASA_NO_MEMORY, type, birth->call);
    }
    hasa_place_row(world, *row, state);
    return HASA_OK;
}

void hasa_birth_cancel(HasaWorld *world, const HasaBirth *birth)
{
    while (world->newborns.count > birth->first)
        hasa_unplace(world, world->newborns.indices[--world->newborns.count]);
}

HasaResult hasa_birth_finish(HasaWorld *world, const HasaBirth *birth)
{
    for (size_t i = birth->first; i < world->newborns.count; i++) {
        HasaRow row = hasa_row_of_index(world, world->newborns.indices[i]);
        hasa_update_blocked(world, row);
        if (row.chunk->table->has_links)
            hasa_wire(world, row);
    }
    HasaReason outer = world->reason;
    hasa_set_reason(world, birth->reason);
    hasa_begin_factory(world);
    HasaResult result = hasa_bring_to_life(world, birth, (HasaRow){NULL, 0}, NULL);
    hasa_end_factory(world);
    hasa_set_reason(world, outer);
    HasaResult settled = hasa_leave(world);
    return result == HASA_OK ? settled : result;
}

HasaResult hasa_reserve_for(HasaWorld *world, HasaType type, size_t count, const char *call)
{
    if (!hasa_is_type(world, type))
        return hasa_fail_no_type(world, type, call);
    bool has_children = world->head.schema->types[type].child_count;
    return has_children ? world->children->reserve(world, type, count, call) : hasa_make_room(world, type, count, call);
}

HasaResult hasa_reserve(HasaWorld *world, HasaType type, size_t count)
{
    if (world->modes & (HASA_MODE_PARALLEL | HASA_MODE_FIXED))
        return hasa_permit(world, NULL, HASA_CHANGE_BUILD, "hasa_reserve");
    return hasa_reserve_for(world, type, count, "hasa_reserve");
}
