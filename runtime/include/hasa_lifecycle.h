/* For generated code and the runtime only: births, deaths and state changes of small entity types.
 *
 * The types that come and go in thousands have few parts. For such a type the generator calls these functions with
 * its constant tables, and the compiler turns them into straight code with the hooks inside. They follow the same
 * rules as the runtime's general code, and leave the rest to it as soon as a hook changes its entity. */
#ifndef HASA_LIFECYCLE_H
#define HASA_LIFECYCLE_H

#include "hasa_storage.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Shared by types whose parts have the same components and masks. They have no conditions, and no slot with a mask.
 * The runtime has entered the world. */
struct HasaLifecycle {
    /* Gives a row its values and links, and activates its parts. No part has a `create` hook or starts disabled. */
    void (*start)(HasaWorld *world, HasaRow row, const void *def, const void *common);
    /* Follows a change of state; the tag has the new one. It leaves the world. */
    HasaResult (*change)(HasaWorld *world, HasaRow row, uint32_t old_state);
    /* Deactivates and destroys the parts of a doomed entity, and clears its bits. */
    void (*end)(HasaWorld *world, HasaRow row);
    /* As hasa_activate_all, for an entity that no hook has changed yet, and hasa_deactivate_all. */
    void (*activate)(HasaWorld *world, HasaRow row);
    void (*deactivate)(HasaWorld *world, HasaRow row);
};

/* The generator keeps to this many parts. The steps are written out, since hooks inline only if they are known before
 * loops are unrolled. */
#define HASA_FORWARDS(step, actor)                                                                                   \
    (step(actor, 0), step(actor, 1), step(actor, 2), step(actor, 3), step(actor, 4), step(actor, 5), step(actor, 6), \
     step(actor, 7))
#define HASA_BACKWARDS(step, actor)                                                                                  \
    (step(actor, 7), step(actor, 6), step(actor, 5), step(actor, 4), step(actor, 3), step(actor, 2), step(actor, 1), \
     step(actor, 0))

/* Constants. */
typedef struct HasaPlan {
    const HasaPartInfo *parts;
    size_t part_count;
    const HasaComponentInfo *components;
    size_t common_size;
} HasaPlan;

typedef struct HasaActor {
    const HasaPlan *plan;
    HasaWorld *world;
    HasaRow row;
    uint64_t *tag;
    uint64_t *active, *leaving, *disabled;
    uint64_t bit;
    uint64_t state, old_state; /* as bits */
    const unsigned char *def;
    size_t stopped_at; /* the part whose hook changed the entity, plus one; 0 while none has */
} HasaActor;

/* Sets every link of an entity, after it has been placed or moved or a slot has changed. */
void hasa_wire(const HasaWorld *world, HasaRow row);
/* Goes on with the activation, from part `first`, of a new entity that was in `state` before a hook changed it. */
void hasa_activate_rest(HasaWorld *world, HasaRow row, size_t first, uint64_t state);

HASA_ALWAYS_INLINE HasaActor hasa_actor(const HasaPlan *plan, HasaWorld *world, HasaRow row)
{
    uint64_t *tag = &row.chunk->tags[row.number];
    uint64_t *active =
        row.chunk->words + row.number / HASA_WORD_ROWS * hasa_stride(plan->part_count) + HASA_WORD_ACTIVE;
    HasaActor actor = {plan,
                       world,
                       row,
                       tag,
                       active,
                       active + plan->part_count,
                       active + 2 * plan->part_count,
                       hasa_bit(row),
                       UINT64_C(1) << (*tag >> HASA_STATE_SHIFT),
                       0,
                       NULL,
                       0};
    return actor;
}

/* Past the last part, and for a slot, the component that is none: it has no hooks. */
HASA_ALWAYS_INLINE const HasaComponentInfo *hasa_fixed_component(const HasaPlan *plan, size_t part)
{
    return &plan->components[part < plan->part_count && !plan->parts[part].slot ? plan->parts[part].component : 0];
}

HASA_ALWAYS_INLINE uint64_t hasa_inactive_in(const HasaPlan *plan, size_t part)
{
    return part < plan->part_count ? plan->parts[part].inactive_in : 0;
}

HASA_ALWAYS_INLINE void hasa_act(HasaActor *actor, size_t part, HasaHook hook)
{
    if (!hook)
        return;
    const HasaChunk *chunk = actor->row.chunk;
    HasaSelf self = {actor->world, hasa_handle(*actor->tag), chunk->members[part].name,
                     hasa_row_common(actor->row, actor->plan->common_size), chunk->props};
    hook(hasa_cell(actor->row, chunk->members[part].column), &self);
    if (HASA_UNLIKELY(*actor->tag & HASA_TAG_QUEUED_OR_DOOMED))
        actor->stopped_at = part + 1;
}

HASA_ALWAYS_INLINE void hasa_fill_part(HasaActor *actor, size_t part)
{
    if (part >= actor->plan->part_count)
        return;
    const HasaPartInfo *info = &actor->plan->parts[part];
    const HasaMember *member = &actor->row.chunk->members[part];
    uint32_t size = actor->plan->components[info->component].size;
    HasaColumn column = {member->column.offset, info->slot ? member->column.size : size};
    if (info->def_offset)
        memcpy(hasa_cell(actor->row, column), actor->def + info->def_offset, size);
    if (info->slot)
        *hasa_occupant(actor->row, member) = info->component;
}

HASA_ALWAYS_INLINE void hasa_start_part(HasaActor *actor, size_t part)
{
    const HasaPlan *plan = actor->plan;
    if (part >= plan->part_count || !plan->parts[part].component || actor->stopped_at ||
        plan->parts[part].inactive_in & actor->state)
        return;
    actor->active[part] |= actor->bit;
    hasa_act(actor, part, hasa_fixed_component(plan, part)->activate);
}

HASA_ALWAYS_INLINE void hasa_start_life(const HasaPlan *plan, HasaWorld *world, HasaRow row, const void *def,
                                        const void *common, bool has_links)
{
    HasaActor actor = hasa_actor(plan, world, row);
    actor.def = (const unsigned char *)def;
    memcpy(hasa_row_common(row, plan->common_size), common, plan->common_size);
    HASA_FORWARDS(hasa_fill_part, &actor);
    if (has_links)
        hasa_wire(world, row);
    HASA_FORWARDS(hasa_start_part, &actor);
    if (actor.stopped_at)
        hasa_activate_rest(world, row, actor.stopped_at, actor.state);
}

/* A morph may have brought a slot another component, or none, and a hook may have switched a part off. */
HASA_ALWAYS_INLINE void hasa_activate_part(HasaActor *actor, size_t part)
{
    const HasaPlan *plan = actor->plan;
    if (part >= plan->part_count || actor->stopped_at || plan->parts[part].inactive_in & actor->state ||
        actor->disabled[part] & actor->bit)
        return;
    if (plan->parts[part].slot && !*hasa_occupant(actor->row, &actor->row.chunk->members[part]))
        return;
    actor->active[part] |= actor->bit;
    hasa_act(actor, part, hasa_fixed_component(plan, part)->activate);
}

HASA_ALWAYS_INLINE void hasa_activate_life(const HasaPlan *plan, HasaWorld *world, HasaRow row)
{
    HasaActor actor = hasa_actor(plan, world, row);
    HASA_FORWARDS(hasa_activate_part, &actor);
    if (actor.stopped_at)
        hasa_activate_rest(world, row, actor.stopped_at, actor.state);
}

HASA_ALWAYS_INLINE void hasa_deactivate_part(HasaActor *actor, size_t part)
{
    if (part >= actor->plan->part_count || !((actor->active[part] | actor->leaving[part]) & actor->bit))
        return;
    actor->active[part] &= ~actor->bit;
    actor->leaving[part] &= ~actor->bit;
    hasa_act(actor, part, hasa_fixed_component(actor->plan, part)->deactivate);
}

HASA_ALWAYS_INLINE void hasa_deactivate_life(const HasaPlan *plan, HasaWorld *world, HasaRow row)
{
    HasaActor actor = hasa_actor(plan, world, row);
    HasaDeparture departure;
    hasa_begin_departure(world, &departure, hasa_handle(*actor.tag));
    HASA_BACKWARDS(hasa_deactivate_part, &actor);
    hasa_end_departure(world, &departure);
}

HASA_ALWAYS_INLINE void hasa_cut_off_part(HasaActor *actor, size_t part)
{
    if (hasa_inactive_in(actor->plan, part) & actor->state) {
        uint64_t was_active = actor->active[part] & actor->bit;
        actor->active[part] ^= was_active;
        actor->leaving[part] |= was_active;
    }
}

HASA_ALWAYS_INLINE void hasa_switch_part_off(HasaActor *actor, size_t part)
{
    if (hasa_inactive_in(actor->plan, part) & actor->state && !actor->stopped_at && actor->leaving[part] & actor->bit) {
        actor->leaving[part] &= ~actor->bit;
        hasa_act(actor, part, hasa_fixed_component(actor->plan, part)->deactivate);
    }
}

HASA_ALWAYS_INLINE void hasa_switch_part_on(HasaActor *actor, size_t part)
{
    uint64_t inactive_in = hasa_inactive_in(actor->plan, part);
    if (!(inactive_in & actor->state) && inactive_in & actor->old_state && !actor->stopped_at &&
        HASA_LIKELY(!(actor->disabled[part] & actor->bit))) {
        actor->active[part] |= actor->bit;
        hasa_act(actor, part, hasa_fixed_component(actor->plan, part)->activate);
    }
}

HASA_ALWAYS_INLINE HasaResult hasa_change_life(const HasaPlan *plan, HasaWorld *world, HasaRow row, uint32_t old_state)
{
    HasaActor actor = hasa_actor(plan, world, row);
    HasaDeparture departure;
    actor.old_state = UINT64_C(1) << old_state;
    HASA_FORWARDS(hasa_cut_off_part, &actor);
    hasa_begin_departure(world, &departure, hasa_handle(*actor.tag));
    HASA_BACKWARDS(hasa_switch_part_off, &actor);
    hasa_end_departure(world, &departure);
    HASA_FORWARDS(hasa_switch_part_on, &actor);
    return hasa_leave(world);
}

HASA_ALWAYS_INLINE void hasa_stop_part(HasaActor *actor, size_t part)
{
    if (part >= actor->plan->part_count)
        return;
    bool was_active = actor->active[part] & actor->bit;
    actor->active[part] &= ~actor->bit;
    if (was_active)
        hasa_act(actor, part, hasa_fixed_component(actor->plan, part)->deactivate);
}

HASA_ALWAYS_INLINE void hasa_end_part(HasaActor *actor, size_t part)
{
    hasa_act(actor, part, hasa_fixed_component(actor->plan, part)->destroy);
}

HASA_ALWAYS_INLINE void hasa_enable_part(HasaActor *actor, size_t part)
{
    if (part < actor->plan->part_count)
        actor->disabled[part] &= ~actor->bit;
}

HASA_ALWAYS_INLINE void hasa_end_life(const HasaPlan *plan, HasaWorld *world, HasaRow row)
{
    HasaActor actor = hasa_actor(plan, world, row);
    HasaDeparture departure;
    uint64_t *words = actor.active - HASA_WORD_ACTIVE;
    words[HASA_WORD_LISTED] &= ~actor.bit;
    hasa_begin_departure(world, &departure, hasa_handle(*actor.tag));
    HASA_BACKWARDS(hasa_stop_part, &actor);
    HASA_BACKWARDS(hasa_end_part, &actor);
    hasa_end_departure(world, &departure);
    HASA_FORWARDS(hasa_enable_part, &actor);
    words[HASA_WORD_ASLEEP] &= ~actor.bit;
}

#ifdef __cplusplus
}
#endif

#endif
