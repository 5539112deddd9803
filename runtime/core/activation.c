#include "core/activation.h"

#include "core/settle.h"

/* One row's bits in its parts' bitmaps. */
typedef struct PartBits {
    uint64_t *active;
    uint64_t *leaving;
    const uint64_t *disabled;
    uint64_t bit;
} PartBits;

static inline PartBits part_bits(HasaRow row)
{
    return (PartBits){hasa_active_words(row), hasa_leaving_words(row), hasa_disabled_words(row), hasa_bit(row)};
}

/* A hook has changed or destroyed the entity. */
static inline bool is_disturbed(HasaRow row)
{
    return *hasa_tag(row) & HASA_TAG_QUEUED_OR_DOOMED;
}

static inline void sort_activated(HasaRow row, HasaPartList parts)
{
    const HasaMember *members = row.chunk->members;
    PartBits bits = part_bits(row);
    HasaSituation situation = hasa_situation(row);
    bool restarting = *hasa_tag(row) & HASA_TAG_RESTART;
    for (size_t i = 0; i < parts.count; i++) {
        size_t part = parts.items[i];
        uint64_t activated = (bits.active[part] | bits.leaving[part]) & bits.bit;
        bool may_stay = hasa_suits(&members[part], situation) && !(restarting && members[part].inactive_in);
        uint64_t staying = may_stay ? activated & ~bits.disabled[part] : 0;
        bits.active[part] = (bits.active[part] & ~activated) | staying;
        bits.leaving[part] = (bits.leaving[part] | activated) & ~staying;
    }
}

/* Gives whether it came to the end undisturbed. */
HASA_ALWAYS_INLINE bool deactivate_leaving(HasaRow row, HasaPartList parts, HasaSelf *self)
{
    HasaWorld *world = self->world;
    PartBits bits = part_bits(row);
    for (size_t i = parts.count; i--;) {
        size_t part = parts.items[i];
        if (!(bits.leaving[part] & bits.bit))
            continue;
        bits.leaving[part] &= ~bits.bit;
        const HasaMember *member = &row.chunk->members[part];
        HasaDeparture departure;
        hasa_begin_departure(world, &departure, self->entity);
        hasa_run_hook(hasa_component_info(world, hasa_component_of(row, member))->deactivate, row, member, self);
        hasa_end_departure(world, &departure);
        if (HASA_UNLIKELY(is_disturbed(row)))
            return false;
    }
    return true;
}

/* Activates a part whose masks suit, if it is present, enabled and not yet activated. */
HASA_ALWAYS_INLINE void activate(HasaRow row, PartBits bits, size_t part, HasaSelf *self)
{
    if ((bits.active[part] | bits.disabled[part]) & bits.bit)
        return;
    const HasaMember *member = &row.chunk->members[part];
    HasaTrait component = hasa_component_of(row, member);
    if (!component)
        return;
    bits.active[part] |= bits.bit;
    hasa_run_hook(hasa_component_info(self->world, component)->activate, row, member, self);
}

HASA_ALWAYS_INLINE void reconcile(HasaWorld *world, HasaRow row, HasaPartList parts)
{
    HasaSelf self = hasa_self(world, row);
    if (!deactivate_leaving(row, parts, &self))
        return;
    *hasa_tag(row) &= ~HASA_TAG_RESTART;
    PartBits bits = part_bits(row);
    HasaSituation situation = hasa_situation(row);
    for (size_t i = 0; i < parts.count && !is_disturbed(row); i++)
        if (hasa_suits(&row.chunk->members[parts.items[i]], situation))
            activate(row, bits, parts.items[i], &self);
}

void hasa_reconcile(HasaWorld *world, HasaRow row, HasaPartList parts)
{
    reconcile(world, row, parts);
}

static void activate_from(HasaWorld *world, HasaRow row, size_t first, HasaSituation start)
{
    HasaSelf self = hasa_self(world, row);
    PartBits bits = part_bits(row);
    const HasaMember *members = row.chunk->members;
    for (size_t part = first, count = row.chunk->table->part_count; part < count; part++) {
        if (!hasa_suits(&members[part], start))
            continue;
        if (HASA_UNLIKELY(is_disturbed(row))) {
            if (*hasa_tag(row) & HASA_TAG_DOOMED)
                return;
            bool restarting = *hasa_tag(row) & HASA_TAG_RESTART && members[part].inactive_in;
            if (restarting || !hasa_suits(&members[part], hasa_situation(row)))
                continue;
        }
        activate(row, bits, part, &self);
    }
}

void hasa_activate_all(HasaWorld *world, HasaRow row)
{
    *hasa_tag(row) &= ~HASA_TAG_RESTART;
    const HasaLifecycle *lifecycle = row.chunk->table->lifecycle;
    if (lifecycle && !is_disturbed(row))
        lifecycle->activate(world, row);
    else
        activate_from(world, row, 0, hasa_situation(row));
}

void hasa_activate_rest(HasaWorld *world, HasaRow row, size_t first, uint64_t state)
{
    activate_from(world, row, first, (HasaSituation){.state = state});
}

void hasa_deactivate(HasaWorld *world, HasaRow row, HasaPartList parts)
{
    HasaSelf self = hasa_self(world, row);
    PartBits bits = part_bits(row);
    HasaDeparture departure;
    hasa_begin_departure(world, &departure, self.entity);
    for (size_t i = parts.count; i--;) {
        size_t part = parts.items[i];
        if (!((bits.active[part] | bits.leaving[part]) & bits.bit))
            continue;
        bits.active[part] &= ~bits.bit;
        bits.leaving[part] &= ~bits.bit;
        const HasaMember *member = &row.chunk->members[part];
        hasa_run_hook(hasa_component_info(world, hasa_component_of(row, member))->deactivate, row, member, &self);
    }
    hasa_end_departure(world, &departure);
}

HasaResult hasa_follow_change(HasaWorld *world, HasaRow row, HasaPartList parts)
{
    sort_activated(row, parts);
    if (world->head.depth) {
        hasa_enqueue(world, row);
        return HASA_OK;
    }
    hasa_enter(world);
    reconcile(world, row, parts);
    return hasa_leave(world);
}
