/* The start of an entity, from a factory or a morph: it is placed with its declared children, then all of them are
 * created, then activated. */
#ifndef HASA_SPAWN_H
#define HASA_SPAWN_H

#include "core/settle.h"

enum { HASA_MAX_BIRTHS = 1000 };

/* Whether nothing stands in the way of one more entity. */
static inline bool hasa_may_spawn(const HasaWorld *world)
{
    return !world->modes && world->living < world->max_living && world->births < HASA_MAX_BIRTHS;
}

static inline HasaState hasa_state_in_def(const HasaTypeInfo *info, const void *def)
{
    HasaState state;
    memcpy(&state, (const unsigned char *)def + info->state_offset, sizeof state);
    return state;
}

/* The position of the state that a def names, or the type's initial one for none. Reports one that the type lacks,
 * and gives HASA_NOT_FOUND. */
uint32_t hasa_def_state(HasaWorld *world, HasaType type, const void *def, const char *call);
/* Reports that `count` more entities would pass the limit. */
HasaResult hasa_check_population(HasaWorld *world, size_t count, HasaType type, const char *call);

/* Gives a row that was just taken its parts' values, its slots' components and its flags. */
void hasa_fill_row(HasaRow row, const void *def);

/* Gives a living entity a row and an index in a table that has room. `flags` are the rest of its tag. */
HASA_ALWAYS_INLINE HasaRow hasa_take_place(HasaWorld *world, HasaTable *table, uint64_t flags)
{
    HasaRow row = hasa_take_row(table);
    *hasa_tag(row) = hasa_take_index(world, row).bits | HASA_TAG_LIVE | flags;
    table->living++;
    world->living++;
    return row;
}

/* A factory's hooks run between these two. */
static inline void hasa_begin_birth(HasaWorld *world)
{
    hasa_enter(world);
    world->births++;
}

HASA_ALWAYS_INLINE void hasa_end_birth(HasaWorld *world, HasaRow row)
{
    if (--world->births == 0)
        world->modes &= ~(uint32_t)HASA_MODE_TOO_DEEP;
    bool living = *hasa_tag(row) & HASA_TAG_LIVE;
    if (living && world->head.depth == 1)
        hasa_words(row)[HASA_WORD_LISTED] |= hasa_bit(row);
    else if (living)
        hasa_enqueue(world, row);
    hasa_leave(world);
}

/* Places, in the nursery, the declared children that an entity lacks. Their tables have room. */
void hasa_place_children(HasaWorld *world, HasaRow parent);

/* These run hooks, so the caller has entered the world. */

/* Creates a part that holds `component`, its ancestors first. If one refuses, or the entity is destroyed, it stops.
 * Gives the component as far as which it was created: 0 for none of it. */
HasaTrait hasa_create_part(HasaWorld *world, HasaRow row, size_t part, HasaTrait component);
/* Creates and activates a hollow entity and the children in the nursery from `first_child` on. `kept`, which may be
 * NULL, marks the parts that are created already. After a refusal, which is reported, all of them are doomed. */
HasaResult hasa_bring_to_life(HasaWorld *world, HasaRow row, const bool *kept, size_t first_child);
/* The same for those in the nursery alone. */
HasaResult hasa_bring_nursery_to_life(HasaWorld *world, size_t first);

#endif
