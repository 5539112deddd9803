#include "core/destroy.h"

#include "core/activation.h"
#include "core/fast_path.h"
#include "core/settle.h"
#include "relations/family.h"

static inline void mark_doomed(HasaRow row)
{
    *hasa_tag(row) = (*hasa_tag(row) & ~(HASA_TAG_LIVE | HASA_TAG_RESTART)) | HASA_TAG_DOOMED;
    hasa_words(row)[HASA_WORD_LISTED] &= ~hasa_bit(row);
}

static inline void uncount(HasaWorld *world, HasaRow row)
{
    world->living--;
    row.chunk->table->living--;
}

/* Under one that is doomed already, all are. */
static void doom_descendants(HasaWorld *world, uint32_t root)
{
    for (uint32_t index = hasa_walk_tree(world, root, root, true); index;) {
        HasaRow row = hasa_row_of_index(world, index);
        bool living = *hasa_tag(row) & HASA_TAG_LIVE;
        if (living) {
            mark_doomed(row);
            uncount(world, row);
            hasa_words(row)[HASA_WORD_TOUCHED] &= ~hasa_bit(row); /* or it would pass for a parallel method's doom */
        }
        index = hasa_walk_tree(world, root, index, living);
    }
}

void hasa_finish_doom(HasaWorld *world, HasaRow row)
{
    uncount(world, row);
    if (world->has_kin)
        doom_descendants(world, hasa_index(*hasa_tag(row)));
}

void hasa_doom(HasaWorld *world, HasaRow row)
{
    world->head.changes++;
    mark_doomed(row);
    if (!(world->modes & HASA_MODE_PARALLEL))
        hasa_finish_doom(world, row);
    hasa_enqueue(world, row);
}

void hasa_destroy_part(HasaWorld *world, HasaRow row, size_t part, HasaTrait component)
{
    HasaHook hook = hasa_component_info(world, component)->destroy;
    if (!hook)
        return;
    HasaSelf self = hasa_self(world, row);
    HasaDeparture departure;
    hasa_begin_departure(world, &departure, self.entity);
    hasa_run_hook(hook, row, &row.chunk->members[part], &self);
    hasa_end_departure(world, &departure);
}

void hasa_hollow_out(HasaWorld *world, HasaRow row)
{
    HasaPartList parts = row.chunk->table->departing;
    if (*hasa_tag(row) & HASA_TAG_HOLLOW)
        return;
    *hasa_tag(row) |= HASA_TAG_HOLLOW;
    if (parts.count)
        hasa_deactivate_all(world, row);
    for (size_t i = row.chunk->table->has_destroy ? parts.count : 0; i--;)
        hasa_destroy_part(world, row, parts.items[i], hasa_component_of(row, &row.chunk->members[parts.items[i]]));
}

/* No hook can change a doomed tree, and the walk needs no stack. */
static void bury_tree(HasaWorld *world, uint32_t root)
{
    for (uint32_t index = root;;) {
        while (hasa_kin(world, index)->first_child) {
            *hasa_tag(hasa_row_of_index(world, index)) |= HASA_TAG_MOURNING;
            index = hasa_kin(world, hasa_kin(world, index)->first_child)->previous;
        }
        HasaRow row = hasa_row_of_index(world, index);
        uint32_t parent = hasa_kin(world, index)->parent;
        hasa_hollow_out(world, row);
        hasa_detach(world, index);
        hasa_free_entity(world, row);
        if (index == root)
            return;
        index = parent;
    }
}

void hasa_bury(HasaWorld *world, HasaRow row)
{
    if (HASA_UNLIKELY(world->has_kin)) {
        bury_tree(world, hasa_index(*hasa_tag(row)));
    } else {
        hasa_hollow_out(world, row);
        hasa_free_entity(world, row);
    }
}

HasaResult hasa_destroy_in_general(HasaWorld *world, HasaEntity entity)
{
    HasaRow row;
    HasaResult result = hasa_find_to_change(world, entity, HASA_CHANGE_DESTROY, "hasa_destroy", &row);
    if (result != HASA_OK)
        return result;
    if (world->head.depth) {
        hasa_doom(world, row);
        return HASA_OK;
    }
    mark_doomed(row);
    hasa_finish_doom(world, row);
    hasa_enter(world);
    hasa_bury(world, row);
    return hasa_leave(world);
}
